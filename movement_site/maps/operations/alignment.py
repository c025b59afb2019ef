"""Laying a grid of hexes over a map's picture."""

from movement_site.campaigns.changes import Change
from movement_site.maps.backdrop import MapBackdrop, load_backdrop
from movement_site.maps.models import GUESSED, PAINTED, Chunk, Line, Map, Marker, Route, Step, as_hexes
from movement_site.maps.operations.maps import marks
from rules.maps import alignment, chunks
from rules.maps.alignment import Bounds, Grid
from rules.maps.geometry import Hex, read_hex
from rules.maps.hexmap import CLEAR, MAX_HEXES, TOO_MANY_HEXES
from rules.text import words
from rules.text.refusals import Refused, require


def present_grid(backdrop: MapBackdrop) -> Grid | None:
    """Return the grid over a picture, or None if it has never been lined up."""
    is_over_hexes = backdrop.row.has_hexes and backdrop.is_lined_up
    return Grid(backdrop.row.layout, backdrop.placement) if is_over_hexes else None


def line_up(change: Change, map: Map, grid: Grid, scale: int, bounds: Bounds | None = None) -> str:
    """Put a grid over the picture, and fill it with clear hexes. Whatever has been drawn is kept.

    Beyond any `bounds` no hex is added, and terrain that was only guessed is dropped.
    """
    picture, map = map.picture, change.fresh(map)
    backdrop = load_backdrop(change.seat, map)
    if backdrop is None or map.picture != picture or not map.has_hexes:
        raise Refused("The map has just been changed. Load this page again.")
    size, old = (backdrop.picture.width, backdrop.picture.height), present_grid(backdrop)
    stored = {chunk.square: chunk for chunk in change.seat.visible(Chunk).filter(map=map)}
    terrain = {place: kind for chunk in stored.values() for place, kind in chunk.hexes.items()}
    by_hand = _drawn_on(change, map, stored)
    drawn = by_hand | {place for place, kind in terrain.items() if kind != CLEAR}
    if grid.layout.is_pointy != map.layout.is_pointy:
        tops = "pointy" if map.layout.is_pointy else "flat"
        require(
            not drawn,
            f"This map has been drawn or played on with {tops} tops, and that cannot be turned. "
            "Start a new map from the picture.",
        )
        old, terrain = None, {}
    grid = alignment.keeping_places(grid, old, size) if old else alignment.keeping_numbers(grid, map.layout)
    covered = alignment.hexes_on(grid, size)
    if bounds:
        covered, drawn = bounds.within(grid.layout, covered), bounds.within(grid.layout, drawn) | by_hand
    # A gap in the old grid was erased on purpose.
    gaps = {place for place in covered - terrain.keys() if old and alignment.is_on(old, size, place)}
    if bounds and terrain:  # but wider bounds bring back what narrower ones left out
        gaps = Bounds.between([grid.layout.column_row(place) for place in terrain]).within(grid.layout, gaps)
    added = covered - terrain.keys() - gaps
    kept = {place: kind for place, kind in terrain.items() if place in covered or place in drawn}
    alignment.require_in_bounds(grid, added | kept.keys())
    require(len(added) + len(kept) <= MAX_HEXES, TOO_MANY_HEXES)
    change.save(map, scale=scale, layout_figures=grid.layout.figures, placement_figures=[*grid.placement])
    _store(change, map, stored, kept, added)
    change.is_secret = True  # or the log would tell players how large the country is
    return f"Lined up {words.number(len(covered))} hexes with the picture of {map}."


def _drawn_on(change: Change, map: Map, stored: dict[chunks.Square, Chunk]) -> set[Hex]:
    """Return the hexes that were painted by hand or named, or that a path, a place or a group is in."""
    hexes = {place for chunk in stored.values() for place in chunk.hexes_from(PAINTED)}
    hexes |= {read_hex(number) for chunk in stored.values() for number in chunk.labels}
    visible = change.seat.visible
    stored_numbers = [
        *visible(Line).filter(map=map).values_list("hexes", flat=True),
        *visible(Route).filter(map=map).values_list("hexes", flat=True),
        *visible(Marker).filter(map=map).values_list("spot", flat=True),
        *visible(Step).filter(map=map).values_list("place", flat=True),
    ]
    return hexes | {place for numbers in stored_numbers for place in as_hexes(numbers)}


def _store(
    change: Change, map: Map, stored: dict[chunks.Square, Chunk], kept: dict[Hex, str], added: set[Hex]
) -> None:
    """Write the chunks of a map that has only these hexes. Those that are added wait to be guessed."""
    terrain, origins = kept | dict.fromkeys(added, CLEAR), dict.fromkeys(added, GUESSED)
    squares = chunks.by_square(terrain).keys()
    require(len(squares) <= chunks.MAX_CHUNKS, chunks.TOO_SCATTERED)
    change.delete(*(chunk for square, chunk in stored.items() if square not in squares))
    for square in sorted(squares):
        chunk = stored.get(square) or Chunk(map=map, across=square[0], down=square[1])
        change.save(
            chunk,
            terrain=chunks.pack(square, terrain),
            origins=chunk.origins_with(origins),
            revealed=marks(square, {place for place in chunk.revealed_hexes if place in kept}),
        )
