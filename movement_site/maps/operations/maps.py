"""Making, changing and deleting a whole map."""

from collections.abc import Collection, Iterable

from movement_site.campaigns.changes import Change
from movement_site.maps.models import SEEN, UNSEEN, Chunk, Line, Map, as_numbers
from rules.maps import chunks
from rules.maps.geometry import Hex, hex_number
from rules.maps.hexmap import HexMap, Path


def create(change: Change, map: Map, hex_map: HexMap, revealed: Collection[Hex] = ()) -> str:
    """Save a new map, with its chunks and paths."""
    change.save(map, layout_figures=hex_map.layout.figures)
    change.create(
        [
            Chunk(
                map=map,
                across=square[0],
                down=square[1],
                terrain=chunks.pack(square, hex_map.terrain),
                revealed=marks(square, revealed),
                labels={
                    hex_number(place): hex_map.labels[place] for place in hexes if place in hex_map.labels
                },
            )
            for square, hexes in chunks.by_square(hex_map.terrain).items()
        ]
    )
    add_paths(change, map, hex_map.paths)
    return f"Added the map {map}."


def marks(square: chunks.Square, revealed: Collection[Hex]) -> str:
    """Return a chunk's `revealed` column, which has a letter for each hex of its square."""
    return "".join(SEEN if place in revealed else UNSEEN for place in chunks.hexes_of(square))


def add_paths(change: Change, map: Map, paths: Iterable[Path]) -> None:
    change.create(
        [Line(map=map, kind=kind, name=name, hexes=as_numbers(hexes)) for kind, hexes, name in paths]
    )


def edit(change: Change, map: Map, **values: object) -> str:
    """Change a map's settings."""
    map = change.save(change.claim(map, as_loaded=True), **values)
    return f"Changed the map {map}."


def remove(change: Change, map: Map) -> str:
    change.delete(change.fresh(map))
    return f"Deleted the map {map}."
