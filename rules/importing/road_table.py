"""A table of `From,To,Miles,By`, read and written."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from difflib import get_close_matches
from fractions import Fraction

from rules.importing.lists.sheet import open_list
from rules.importing.names import Index, gist, is_absent, likeness, quoted, stems, word_set
from rules.importing.opening import shortened, workbook_or_text
from rules.importing.sheets import grid
from rules.importing.sheets.table import SpreadsheetRow
from rules.importing.sheets.writer import Cell, as_csv
from rules.maps.hexmap import CLEAR, LONGEST_LABEL, RIVER, ROAD, TRAIL, WATER
from rules.maps.road_rows import RoadRow, rows_of
from rules.maps.roadmap import LONGEST_ROAD, MAX_PLACES, MAX_ROADS, SEA, RoadMap
from rules.maps.vocabulary import Vocabulary
from rules.text import words
from rules.text.files import Unreadable

EXAMPLE = ("From", "To", "Miles", "By")
HEADINGS = {
    "from": word_set("from start origin source departure fromtown fromplace startplace von"),
    "to": word_set("to end destination arrival totown toplace endplace nach"),
    "miles": word_set("distance dist length"),
    "by": word_set("by kind type mode way travel travelby transport routetype roadtype mean method"),
    "terrain": word_set("terrain ground country"),
    "name": word_set("name roadname routename label"),
}
MILES_IN = {
    **dict.fromkeys(("mile", "mi"), Fraction(1)),
    **dict.fromkeys(("km", "kilometre", "kilometer"), Fraction(1_000_000, 1_609_344)),
    **dict.fromkeys(("league", "lg"), Fraction(3)),
}
KIND_WORDS = {
    ROAD: word_set("road coach stagecoach highway turnpike carriage cart wagon street"),
    TRAIL: word_set("trail track path footpath bridleway pass"),
    RIVER: word_set("river barge riverboat canal stream downriver downstream upriver upstream"),
    SEA: word_set("sea ship sail ocean sealane seaway lake ferry voyage"),
}
# These say how one goes, and give a kind only where no other word does.
VAGUE_WORDS = {
    **dict.fromkeys(word_set("foot walk walking horse horseback ride riding land overland"), ROAD),
    **dict.fromkeys(("boat", "water"), RIVER),
}
FILLERS = word_set("by on or and the a via lane route old main toll high mountain forest coastal coast")
NEAR = 0.8  # how alike two names are, from 0 to 1, before they may be one place


@dataclass(frozen=True)
class RoadTable:
    """The places and roads in a table, and what had to be guessed or left out."""

    places: list[str]
    roads: list[RoadRow]
    warnings: list[str]


def column_of(heading: str) -> str | None:
    """Return the column that a heading means. That of distances may name its unit, and nothing else."""
    parts = set(stems(heading)) - {"in"}
    if len(parts & MILES_IN.keys()) == 1 and parts <= HEADINGS["miles"] | MILES_IN.keys():
        return "miles"
    return next((column for column, known in HEADINGS.items() if gist(heading) in known), None)


def is_road_table(data: bytes) -> bool:
    """Return whether a file has a header with both From and To, whatever else may be wrong with it."""
    rule = grid.HeaderRule(
        lambda line, below: {"from", "to"} <= {*map(column_of, line.cells)}, "", may_change=True
    )
    try:
        opened = workbook_or_text(data, rule)
    except Unreadable:
        return False
    if not isinstance(opened, str):
        return True
    with suppress(Unreadable):
        # Only its opening lines, with no quotation left open by the cut.
        return bool(grid.from_text("\n".join(opened.replace('"', "").split("\n", 100)[:100]), rule))
    return False


def read(data: bytes | str, terrains: Mapping[str, str], known: Collection[str] = ()) -> RoadTable:
    """Return a table's places and roads. Raises Unreadable, which names the row and the cause.

    `terrains` has the campaign's terrains by key, and `known` the names of the places that it has already.
    """
    rows, warnings = open_list(data, column_of, "from", EXAMPLE)
    reader = _Reader(terrains, known, warnings)
    for row in rows:
        reader.add(row)
    if not reader.roads and len(rows) > len(reader.places):
        raise Unreadable("No row has a From, a To and a distance.")
    return RoadTable(
        [*reader.places], [road for _, road in reader.roads], shortened([*dict.fromkeys(warnings)])
    )


def write(places: Iterable[str], roads: Sequence[RoadRow], terrains: Mapping[str, str]) -> bytes:
    """Return a CSV file that `read` reads back. A place with no road has a row to itself."""
    rows: list[Sequence[Cell]] = [(*EXAMPLE, "Terrain", "Name")]
    for start, end, miles, kind, terrain, name in roads:
        # As text, so that no reader has to ask whether 1.250 is over a thousand.
        figure = f"{float(miles):.3f}".rstrip("0").rstrip(".")
        rows.append((start, end, figure, kind, terrains[terrain] if kind in (ROAD, TRAIL) else "", name))
    joined = {place for road in roads for place in (road.start, road.end)}
    return as_csv([*rows, *((place, "", "", "", "", "") for place in places if place not in joined)])


def without_repeats(table: RoadTable, road_map: RoadMap) -> RoadTable:
    """Return a table less the roads that a map has already, with warnings of any that it has otherwise."""

    def between(road: RoadRow) -> tuple[frozenset[str], str]:
        return frozenset([likeness(road.start), likeness(road.end)]), road.kind

    drawn = rows_of(road_map)
    lengths = {between(road): road.miles for road in drawn}
    same = {(between(road), road.miles) for road in drawn}
    new = [road for road in table.roads if (between(road), road.miles) not in same]
    warnings = [
        f"The map has a {road.kind} between {road.start} and {road.end} already, of "
        f"{words.about(lengths[between(road)], 'mile')}. It will have both."
        for road in new
        if between(road) in lengths
    ]
    if repeats := len(table.roads) - len(new):
        warnings.insert(0, f"The map has {words.number(repeats)} of these roads already.")
    return replace(table, roads=new, warnings=shortened([*warnings, *table.warnings]))


class _Reader:
    """The places and roads of a table, as its rows are read."""

    def __init__(self, terrains: Mapping[str, str], known: Collection[str], warnings: list[str]) -> None:
        self.warnings = warnings
        self.terrains = {key: name for key, name in terrains.items() if key != WATER}
        self.by_name = Index((text, key) for key, name in self.terrains.items() for text in (name, key))
        self.vocabulary = Vocabulary(terrains)
        self.spellings = {likeness(name): name for name in known}
        self.places: dict[str, None] = {}
        self.roads: list[tuple[int, RoadRow]] = []  # each with its row's number
        self.between: dict[tuple[frozenset[str], str], list[tuple[int, RoadRow]]] = {}

    def add(self, row: SpreadsheetRow) -> None:
        for column, label in (("to", "To"), ("miles", "Miles")):
            if column not in row.table.headings:
                raise Unreadable(
                    f"There is no column “{label}”. Name the columns as “{','.join(EXAMPLE)}” does. "
                    "Distances may be in miles, km or leagues."
                )
        filled = [*row.filled(*row.cells)]
        if not filled or (row["from"].startswith("# ") and len(filled) == 1):
            return
        if "to" not in filled and gist(row["from"]) in ("total", "subtotal", "sum"):
            self._warn(row, "It was taken for totals, and left out.")
        elif filled == ["from"]:
            self._warn(row, f"{quoted(self._place(row, 'from'))} was read as a place, with no road.")
        else:
            self._add_road(row)

    def _warn(self, row: SpreadsheetRow, warning: str) -> None:
        self.warnings.append(f"Row {row.number}: {warning}")

    def _add_road(self, row: SpreadsheetRow) -> None:
        for column, what in (("from", "place"), ("to", "place"), ("miles", "distance")):
            if is_absent(row[column]):
                raise Unreadable(f"Row {row.number} has no {what} under {row.table.headings[column]}.")
        start, end = self._place(row, "from"), self._place(row, "to")
        if start == end:
            raise row.fault("to", "A road must lead to another place.")
        if len(name := "" if is_absent(row["name"]) else row["name"]) > LONGEST_LABEL:
            raise row.fault("name", f"Use at most {LONGEST_LABEL} characters.")
        if not {"upriver", "upstream"}.isdisjoint(stems(row["by"])):
            start, end = end, start
        miles = self._miles(row)
        for kind in self._kinds(row):
            terrain = self._terrain(row) if kind in (ROAD, TRAIL) else CLEAR
            self._keep(row, RoadRow(start, end, miles, kind, terrain, name))

    def _keep(self, row: SpreadsheetRow, road: RoadRow) -> None:
        """Add a road, unless it is one that an earlier row gave."""
        alike = self.between.setdefault((frozenset([road.start, road.end]), road.kind), [])
        for number, earlier in alike:
            if (earlier.miles, earlier.terrain, earlier.name) == (road.miles, road.terrain, road.name):
                flow = f" The river flows from {earlier.start}." if road.kind == RIVER else ""
                return self._warn(row, f"It repeats row {number}, and was left out.{flow}")
        if alike:
            number, earlier = alike[0]
            self._warn(
                row,
                f"Row {number} also joins {road.start} and {road.end} by {road.kind}, in "
                f"{words.about(earlier.miles, 'mile')}. Both were kept; delete one if it is a mistake.",
            )
        alike.append((row.number, road))
        self.roads.append((row.number, road))
        if len(self.roads) > MAX_ROADS:
            raise Unreadable(f"A map holds at most {MAX_ROADS:,} roads.")
        return None

    def _place(self, row: SpreadsheetRow, column: str) -> str:
        """Return a place's name as it was first spelt. Only case, and the like, is taken to be no matter."""
        name = row.name(column)
        if likeness(name) not in self.spellings:
            if near := self._near(name):
                self._warn(
                    row,
                    f"{quoted(name)} and {quoted(near)} were read as two places. "
                    "If they are one, spell them alike.",
                )
            self.spellings[likeness(name)] = name
        name = self.spellings[likeness(name)]
        self.places[name] = None
        if len(self.places) > MAX_PLACES:
            raise Unreadable(f"A map holds at most {MAX_PLACES:,} places.")
        return name

    def _near(self, name: str) -> str | None:
        """Return an earlier name that may be the same place's. Names with other numbers in them are not."""
        digits = re.findall(r"\d+", name)
        others = {
            gist(other).removeprefix("the"): other
            for other in self.spellings.values()
            if re.findall(r"\d+", other) == digits
        }
        found = get_close_matches(gist(name).removeprefix("the"), others, 1, NEAR)
        return others[found[0]] if found else None

    def _miles(self, row: SpreadsheetRow) -> Fraction:
        """Return a row's distance, to a thousandth of a mile. A unit in the cell wins over the heading's."""
        in_cell = re.search(r"[^\W\d_¼-¾⅐-⅞]+(?=\.?$)", row["miles"])
        named = [*(stems(in_cell[0]) if in_cell else ()), *stems(row.table.headings["miles"])]
        unit = next((word for word in named if word in MILES_IN), "")
        if not unit:
            self.warnings.append(f"The column {quoted(row.table.headings['miles'])} was read as miles.")
        elif MILES_IN[unit] != 1:
            how = "Leagues were converted, at 3 miles each."
            self.warnings.append(how if MILES_IN[unit] == 3 else "Kilometres were converted to miles.")
        miles = (row.figure("miles", "miles" if unit in ("", "mile") else unit) or 0) * MILES_IN[
            unit or "mile"
        ]
        miles = round(miles, 1 if MILES_IN[unit or "mile"] < 1 <= miles else 3)
        if not 0 < miles <= LONGEST_ROAD:
            raise row.fault("miles", f"Give more than 0 miles, and at most {LONGEST_ROAD:,}.")
        return miles

    def _kinds(self, row: SpreadsheetRow) -> list[str]:
        """Return the kinds of way that a row gives: two for “road or river”, but one for “cart track”."""
        if is_absent(row["by"]):
            self.warnings.append("A row that does not say what it goes by was read as a road.")
            return [ROAD]
        kinds = [
            self._kind(row, part)
            for part in re.split(r"(?i)[/,;&+]|\b(?:or|and)\b", row["by"])
            if part.strip()
        ]
        if len(kinds := [*dict.fromkeys(kinds)]) > 1:
            self._warn(row, f"{quoted(row['by'])} was read as {len(kinds)} ways, each of that length.")
        return kinds or [self._kind(row, "")]

    def _kind(self, row: SpreadsheetRow, text: str) -> str:
        parts = stems(text)
        plain = [kind for word in parts for kind, known in KIND_WORDS.items() if word in known]
        vague = [VAGUE_WORDS[word] for word in parts if word in VAGUE_WORDS]
        is_understood = FILLERS.union(VAGUE_WORDS, *KIND_WORDS.values()).issuperset(parts)
        if not (plain or vague) or {"no", "not", "off"} & {*parts}:
            raise row.fault("by", "Write road, trail, river or sea.")
        kind = (plain or vague)[-1]  # the last word is the noun: a river road is a road
        if "river" in parts and kind == SEA:  # a river ferry
            kind = RIVER
        if not (plain and is_understood):
            self.warnings.append(f"{quoted(text.strip())} was read as “{kind}”.")
        if kind == RIVER:
            self.warnings.append("A river flows from its From to its To. You can turn it on the map.")
        return kind

    def _terrain(self, row: SpreadsheetRow) -> str:
        if is_absent(text := row["terrain"]):
            return CLEAR
        exact = next((key for key, name in self.terrains.items() if likeness(name) == likeness(text)), None)
        if key := exact or self.by_name.find(text):
            return key
        reading = self.vocabulary.read(text.casefold().split())
        if reading.unknown or reading.lacking or reading.terrain in (CLEAR, WATER):
            names = [*self.terrains.values()]
            raise row.fault("terrain", f"The choices are {words.listed(names, len(names))}.")
        self.warnings.append(f"The terrain {quoted(text)} was read as {self.terrains[reading.terrain]}.")
        return reading.terrain
