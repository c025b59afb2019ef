"""What someone weighs, which a sheet may give in the same words as what they carry."""

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from rules.calculators.inputs import input_specs, to_json
from rules.importing.gear.reader import GearReader
from rules.importing.gear.vocabulary import POUNDS, WEIGHT_UNITS
from rules.importing.names import quoted, word_set
from rules.importing.sheets.columns import unit_of
from rules.importing.text.labels import LONGEST_FIELDS, Part
from rules.importing.text.lines import TextLine
from rules.importing.text.parts import Section, Sheet
from rules.importing.text.stats import BODY, count_scores
from rules.interface.records import EntryRecord
from rules.loads.stats import Kind
from rules.text import words
from rules.text.typed import read_number

POUNDS_IN_A_STONE = 14
MAX_WEIGHTS = 5  # that are looked at on one sheet
_OF_A_LOAD = word_set("carried carry carrying current enc equipment gear load max maximum pack total")
_UNITS = {pattern: unit for pattern, unit in WEIGHT_UNITS.items() if unit in POUNDS}
_WEIGHT = re.compile(
    rf"""\b(?P<body>body[ ]?)?(?:weight|weighs|wt|wgt)\b\.?[ \t:=]{{0,6}}
    (?:\d['’][^/,]{{0,5}}[/,][ ]?)?  # the height in “Height/Weight: 6' / 190 lbs”
    (?P<figure>\d{{1,6}}(?:,\d{{3}})?(?:\.\d{{1,3}})?)[ ]?
    (?:(?P<stone>st|stones?)\b(?:[ ](?P<pounds>\d\d?)\b(?:[ ]?lbs?)?)?
    | (?P<unit>(?-x:{"|".join(_UNITS)}))(?!\w))?""",
    re.IGNORECASE | re.VERBOSE,
)
_LOOKS = re.compile(r"\b(?:height|ht|hgt|age|sex|gender|hair|eyes|male|female|tall)\b", re.IGNORECASE)
_BEGINS_WITH_LOOKS = re.compile(
    r"(?:height|ht|hgt|age|(?:body ?)?weight|wt|wgt)(?:/(?:weight|wt))?\.?[ \t:=]{1,6}\d"
    r"|(?:sex|gender) (?:m|f|male|female)\b|(?:fe)?male,.{0,60}\b(?:weight|weighs|wt)\b",
    re.IGNORECASE,
)


class StatedWeight(NamedTuple):
    """The words “Weight: 190 lbs”, and where they stand."""

    section: Section
    line: TextLine
    found: re.Match[str]


def is_about_looks(text: str) -> bool:
    """Return whether it is such a line as “Ht 6', Wt 190 lbs, Age 30”."""
    return bool(_BEGINS_WITH_LOOKS.match(text))


def add_body_weight(entry: EntryRecord, sheet: Sheet, reader: GearReader, warnings: list[str]) -> None:
    """Give an entry the body weight that its sheet states, asking where that may be a load."""
    catalogue = reader.system.catalogues[entry.kind]
    spec = input_specs(catalogue.stat_block).get(BODY)
    if not spec or unit_of(spec) not in POUNDS:  # points of encumbrance measure bulk as well
        return
    unit, usual = unit_of(spec), getattr(catalogue.listings[entry.type].stats, BODY)
    for stated in islice(_weights_in(sheet), MAX_WEIGHTS):
        section, line, found = stated
        weight = _in_unit(found, unit, usual)
        is_likely = entry.kind is Kind.CHARACTER and usual / 2 <= weight <= usual * 2
        guess, is_sure = _meaning(stated, sheet, is_likely=is_likely)
        if not is_sure or not (found["unit"] or found["stone"] or unit == "lb"):
            options = {
                "body": f"A body weight of {words.number(weight)} {unit}",
                "load": "The weight of the gear",
            }
            about = f"{entry.name}, {found[0].strip()}"
            guess = reader.answers.ask("body", about, "Which weight is that?", options, guess=guess).answer
        if guess == "body":
            try:
                entry.overrides[BODY] = to_json(spec.check(weight))
            except ValueError as error:
                warnings.append(f"Line {line.number}: {quoted(found[0])} was left out. {error}")
            if section.part is Part.OTHER and len(section.lines) == 1 and is_about_looks(found.string):
                section.part = Part.DEFENCE  # as scores are, so that it is not listed as left out
            return
        if found[0] == found.string and len(section.lines) == 1:
            section.part, section.label, section.is_one_line = Part.LOAD, "Weight", True
            section.lines = [replace(line, text=found.string[found.start("figure") :])]


def _meaning(stated: StatedWeight, sheet: Sheet, *, is_likely: bool) -> tuple[str, bool]:
    """Return “body” or “load”, and whether it is sure. `is_likely` says that a body may weigh that much."""
    number = stated.line.number
    is_among_scores = any(line.number == number and count_scores(line.text) for line in sheet.scores)
    if stated.found["body"] or _is_beside_looks(stated.line, sheet) or (is_likely and is_among_scores):
        return "body", True
    is_under_gear = any(
        line.number == number - 1 for line in sheet.lines_under(Part.GEAR, Part.SOME_GEAR, None)
    )
    return "body" if is_likely and not is_under_gear else "load", False


def _weights_in(sheet: Sheet) -> Iterator[StatedWeight]:
    """Yield the weights that are outside a sheet's gear, and are not said to be of a load."""
    for section in sheet.under(Part.OTHER, Part.DEFENCE, Part.TYPE, Part.NAME):
        for line in section.lines:
            label = f"{section.label}: " if section.label and line is section.lines[0] else ""
            text = label + line.text[:LONGEST_FIELDS]
            for found in _WEIGHT.finditer(text):
                before = "".join(text[: found.start()].split()[-1:])
                if before.lower().strip("(.") not in _OF_A_LOAD:
                    yield StatedWeight(section, line, found)


def _is_beside_looks(line: TextLine, sheet: Sheet) -> bool:
    """Return whether a height, an age or the like is on a line, or on one next to it."""
    return any(
        abs(other.number - line.number) <= 1 and _LOOKS.search(f"{section.label} {other.text}")
        for section in sheet.under(Part.OTHER, Part.DEFENCE)
        for other in section.lines
    )


def _in_unit(found: re.Match[str], unit: str, usual: Fraction) -> Fraction:
    """Return a weight in the system's unit. A bare figure is in that or in pounds, whichever is likelier."""
    figure = read_number(found["figure"])
    if found["stone"]:
        return (figure * POUNDS_IN_A_STONE + int(found["pounds"] or 0)) / POUNDS[unit]
    if not found["unit"]:
        return min(figure, figure / POUNDS[unit], key=lambda weight: abs(weight - usual))
    written = next(name for pattern, name in _UNITS.items() if re.fullmatch(pattern, found["unit"].lower()))
    return figure * POUNDS[written] / POUNDS[unit]
