"""The GM's tools. Each writes only the chunks or lines that it touches."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from movement_site.campaigns.changes import Change
from movement_site.maps.loading import load_markers
from movement_site.maps.models import PAINTED, Chunk, Line, Map, as_numbers
from movement_site.maps.operations.maps import add_paths, marks
from rules.maps import chunks
from rules.maps.geometry import Hex, hex_number
from rules.maps.hexmap import (
    MAX_HEXES,
    MAX_PATH_HEXES,
    MAX_PATHS,
    PATHS,
    RIVER,
    TOO_MANY_HEXES,
    TOO_MANY_PATHS,
    Path,
)
from rules.text import words
from rules.text.refusals import Refused, require

ERASE, NAME, CUT, TURN, REVEAL, CONCEAL = "erase", "name", "cut", "turn", "reveal", "conceal"
PLACE, PAINT = "place", "paint:"


def brush_for(terrain: str) -> str:
    """Return the tool that paints a terrain. That is its key, unless another tool has the same name."""
    return PAINT + terrain if terrain in (ERASE, NAME, PLACE, CUT, TURN, REVEAL, CONCEAL, *PATHS) else terrain


def apply(change: Change, map: Map, tool: str, hexes: Sequence[Hex], name: str) -> str:
    """Use one of the GM's tools on some hexes."""
    map = change.fresh(map)
    change.is_secret = True  # or the log would tell players of country that they have not seen
    if tool in PATHS:
        done = _draw(
            change, map, Path(tool, list(islice(map.layout.through(hexes), MAX_PATH_HEXES + 1)), name)
        )
    elif tool in (CUT, TURN):
        done = (_cut if tool == CUT else _turn)(change, map, set(hexes))
    elif tool in (REVEAL, CONCEAL):
        done = _reveal(change, map, hexes, tool == REVEAL)
    elif tool == NAME:
        done = _name(change, map, hexes[0], name)
    else:
        done = _paint(change, map, hexes, "" if tool == ERASE else tool.removeprefix(PAINT))
    return f"{done} on {map}."


def _touched(change: Change, map: Map, hexes: Sequence[Hex]) -> Iterator[tuple[Chunk, list[Hex]]]:
    """Yield each chunk that holds any of the hexes, unsaved if it is new, with the hexes in it."""
    stored = {chunk.square: chunk for chunk in change.seat.visible(Chunk).filter(map=map)}
    for square, inside in chunks.by_square(hexes).items():
        yield stored.get(square) or Chunk(map=map, across=square[0], down=square[1]), inside


def _counted(map: Map, hexes: Sequence[Hex]) -> str:
    """Return "3 hexes", or the number of a single hex."""
    return f"{words.number(len(hexes))} hexes" if hexes[1:] else map.layout.number(hexes[0])


def _paint(change: Change, map: Map, hexes: Sequence[Hex], key: str) -> str:
    """Paint hexes with the terrain of this key, or with none erase them."""
    terrain_rules = change.campaign.system.terrain
    require(not key or key in terrain_rules.names, "That terrain has just been removed.")
    for chunk, inside in _touched(change, map, hexes):
        painted = chunk.hexes | dict.fromkeys(inside, key)
        if (terrain := {place: kind for place, kind in painted.items() if kind}) or chunk.pk:
            numbers = {hex_number(place) for place in terrain}
            labels = {number: label for number, label in chunk.labels.items() if number in numbers}
            origins = chunk.origins_with(dict.fromkeys(inside, PAINTED))
            change.save(chunk, terrain=chunks.pack(chunk.square, terrain), labels=labels, origins=origins)
    packed = change.seat.visible(Chunk).filter(map=map).values_list("terrain", flat=True)
    if len(packed) > chunks.MAX_CHUNKS:
        raise Refused(chunks.TOO_SCATTERED)
    if sum(chunks.count_hexes(text).total() for text in packed) > MAX_HEXES:
        raise Refused(TOO_MANY_HEXES)
    if not key:
        erased = {*hexes}
        change.delete(*(marker for marker in load_markers(change.seat, map) if marker.hex in erased))
        return f"Erased {_counted(map, hexes)}"
    return f"Painted {_counted(map, hexes)} as {terrain_rules.in_words(key)}"


def _reveal(change: Change, map: Map, hexes: Sequence[Hex], is_seen: bool) -> str:
    if map.is_revealed:
        raise Refused("The players see all of this map. Change that in its settings first.")
    for chunk, inside in _touched(change, map, hexes):
        if chunk.pk:
            before, chosen = chunk.revealed_hexes, chunk.hexes.keys() & inside
            change.save(chunk, revealed=marks(chunk.square, before | chosen if is_seen else before - chosen))
    return f"{'Revealed' if is_seen else 'Concealed'} {_counted(map, hexes)}"


def _name(change: Change, map: Map, place: Hex, name: str) -> str:
    chunk, number = next(_touched(change, map, [place]))[0], map.layout.number(place)
    if place not in chunk.hexes:
        raise Refused(f"There is no hex at {number}. Paint it first.", "hexes")
    for marker in load_markers(change.seat, map):
        if marker.hex == place and not marker.place.hidden:
            raise Refused(f"{number} is named for the place {marker.place}. Edit that instead.", "name")
    set_labels(change, map, {place: name})
    return f"Named {number} {name}" if name else f"Took the name off {number}"


def set_labels(change: Change, map: Map, names: Mapping[Hex, str]) -> None:
    """Give hexes of a map their plain names. An empty one takes the name off."""
    for chunk, inside in _touched(change, map, list(names)):
        labels = chunk.labels | {hex_number(place): names[place] for place in inside}
        change.save(chunk, labels={number: label for number, label in labels.items() if label})


def _draw(change: Change, map: Map, path: Path) -> str:
    if len(path.hexes) < 2:
        raise Refused(f"A {path.kind} needs two hexes or more.", "hexes")
    add_paths(change, map, [path])
    _check_room_for_paths(change, map)
    start, end = map.layout.number(path.hexes[0]), map.layout.number(path.hexes[-1])
    return f"Drew a {path.kind} from {start} to {end}"


def _check_room_for_paths(change: Change, map: Map) -> None:
    drawn = change.seat.visible(Line).filter(map=map).values_list("hexes", flat=True)
    if len(drawn) > MAX_PATHS or sum(numbers.count(" ") + 1 for numbers in drawn) > MAX_PATH_HEXES:
        raise Refused(TOO_MANY_PATHS)


def _crossing(change: Change, map: Map, hexes: set[Hex]) -> list[Line]:
    """Return the lines that run through any of the hexes."""
    lines = change.seat.visible(Line).filter(map=map)
    return [line for line in lines if not hexes.isdisjoint(line.path.hexes)]


def _cut(change: Change, map: Map, hexes: set[Hex]) -> str:
    """Erase the parts of paths that lie in the hexes."""
    if not (lines := _crossing(change, map, hexes)):
        raise Refused("No road, trail or river runs there.", "hexes")
    rest = [piece for line in lines for piece in line.path.within(set(line.path.hexes) - hexes)]
    change.delete(*lines)
    add_paths(change, map, rest)
    _check_room_for_paths(change, map)
    return f"Erased the paths in {_counted(map, list(hexes))}"


def _turn(change: Change, map: Map, hexes: set[Hex]) -> str:
    """Reverse the flow of the rivers that run through the hexes."""
    if not (rivers := [line for line in _crossing(change, map, hexes) if line.kind == RIVER]):
        raise Refused("No river runs there.", "hexes")
    for river in rivers:
        change.save(river, hexes=as_numbers(river.path.hexes[::-1]))
    return f"Turned {words.count(len(rivers), 'river')}"
