"""The table of terrains that every system has: their names and colours, and what no campaign may change."""

from collections.abc import Mapping, Sequence
from colorsys import hls_to_rgb
from typing import Annotated, Any, TypeVar

from rules.calculators.inputs import Colour, Inputs
from rules.calculators.keyed_tables import KeyedRows, KeyedTable
from rules.maps.hexmap import CLEAR, WATER
from rules.text.refusals import Refused
from rules.text.words import plain

MAX_OWN_TERRAINS = 40
WATER_NAME, WATER_COLOUR = "Water", "#b1d0d6"
# The name and colour of the land that every system's table starts with, in the order of a map's legend.
USUAL_LAND = {
    CLEAR: ("Clear", "#ece2b6"),
    "grassland": ("Grassland", "#d3dba0"),
    "forest": ("Forest", "#a3bf82"),
    "hills": ("Hills", "#dcc48e"),
    "mountain": ("Mountain", "#c2b4a2"),
    "swamp": ("Swamp", "#a9bba4"),
    "jungle": ("Jungle", "#77a878"),
    "desert": ("Desert", "#f2d79b"),
    "broken": ("Broken land", "#cfb49c"),
}
USUAL_NAMES = {key: name for key, (name, _) in USUAL_LAND.items()} | {WATER: WATER_NAME}


def _muted(hue: int, lightness: float) -> str:
    return "#" + bytes(round(255 * part) for part in hls_to_rgb(hue / 360, lightness, 0.38)).hex()


# For terrains that are given no colour. The hues keep clear of the usual greens and tans, and of water.
SPARE_COLOURS = [
    _muted(hue, lightness)
    for lightness in (0.76, 0.64, 0.86, 0.54)
    for hue in (265, 5, 222, 160, 325, 290, 20, 243, 345, 305, 60)
]


# The base of each system's figures for one terrain.
class TerrainRow(Inputs):
    colour: Annotated[str | None, Colour("Colour")] = None  # the table gives one to a row that has none


RowT = TypeVar("RowT", bound=TerrainRow)


class TerrainTable(KeyedTable[RowT]):
    """A system's kinds of land. Water is on every map, and is not one of its rows."""

    def __init__(
        self,
        schema: type[RowT],
        columns: Sequence[str],
        figures: Mapping[str, Sequence[Any]],
        *,
        more_land: Mapping[str, tuple[str, str]] | None = None,
    ) -> None:
        """`figures` has those `columns` by key. `more_land` is as `USUAL_LAND`, for any other keys."""
        land = {**USUAL_LAND, **(more_land or {})}
        book = KeyedRows.of(
            schema, ("colour", *columns), {key: (*land[key], *figures[key]) for key in figures}
        )
        super().__init__(
            "terrains", "Terrains", schema, book, noun="terrain", most_own=MAX_OWN_TERRAINS, kept=[CLEAR]
        )

    def _read(self, given: object) -> KeyedRows[RowT]:
        reason = "Water is on every map already, and is crossed by vessel. Choose another name."
        rows = super()._read(given)
        for key, name in rows.labels.items():
            if WATER in (key, plain(name)):
                raise Refused(reason, key, "name")
        return self._coloured(rows)

    def _coloured(self, rows: KeyedRows[RowT]) -> KeyedRows[RowT]:
        """Return the rows, with the book's colour, or else one that no other has, for each that has none."""
        labelled, taken = dict(rows.labelled), {row.colour for row in rows.values()}
        spare = (colour for colour in SPARE_COLOURS if colour not in taken)
        for key, (name, row) in rows.labelled.items():
            if row.colour is None:
                colour = self.book[key].colour if key in self.book else next(spare, SPARE_COLOURS[0])
                labelled[key] = name, row.model_copy(update={"colour": colour})
        return KeyedRows(labelled)


def within_sentence(name: str) -> str:
    """Return a terrain's name as it stands in a sentence. "Salt Flats" keeps its capitals."""
    return name.lower() if name[1:].islower() else name
