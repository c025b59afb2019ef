"""What a row of a pasted equipment list is about: one of which thing, and of how many its figures are."""

import re
from typing import Any, NamedTuple

from rules.importing.gear.figures import Figures, figures_of
from rules.importing.gear.index import is_plural_name
from rules.importing.gear.phrases import parse
from rules.importing.gear.reader import GearReader, gear_index
from rules.importing.names import before_brackets, is_plural, quoted, stems
from rules.importing.sheets.items import QUANTITY
from rules.importing.sheets.table import SpreadsheetRow
from rules.interface.system import System
from rules.loads.equipment import Equipment
from rules.loads.equipment_table import figures_of as columns_of
from rules.text.files import Unreadable
from rules.text.nouns import singular_of
from rules.text.words import number

SHARED_OUT = ("weight", "cost", "food_days")  # among the things of a bundle
_COUNT = r"(?P<count>[1-9]\d{0,3}|(?:a |per )?(?:dozen|score))"
_OF = r"(?:(?:[a-z]+ of|per|[x×]) ?)?"
_BUNDLES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?P<name>.+?) ?[(\[]{_OF}{_COUNT}[)\]]",
        rf"(?P<name>.+?)(?:[,:] {_OF}| [x×] ?){_COUNT}",
        rf"{_COUNT} ?[x×]? (?P<name>(?!(?:f(?:ee|oo)?t|days?|weeks?|yards?|pints?|lbs?)\b)[^\W\d].*)",
    )
]


class PastedThing(NamedTuple):
    """One row, as one thing."""

    name: str
    figures: dict[str, Any]
    like: dict[str, Any]  # the figures that it starts with, if it is new to the list


def pasted_thing(
    row: SpreadsheetRow, figures: dict[str, Any], system: System, warnings: list[str]
) -> PastedThing:
    """Return a row's thing. Its name is the list's, if the row's words add nothing to that."""
    name, count = row["name"].rstrip("*†‡ "), row.answer("quantity", QUANTITY) or 1
    listed = _named(name, system)
    if not listed and (bundle := next(filter(None, (form.fullmatch(name) for form in _BUNDLES)), None)):
        named = (
            int(bundle["count"])
            if bundle["count"].isdecimal()
            else 12
            if "z" in bundle["count"].lower()
            else 20
        )
        if count not in (1, named):
            raise row.fault("name", f"Its quantity says {number(count)}. Give the number once.")
        name, count = bundle["name"], named
        listed = _named(name, system)
    like: dict[str, Any] = {}
    if not listed:
        is_bare_plural = is_plural(name) and not any(map(str.isdigit, name))  # or the reader asks how many
        things, is_sure = GearReader(system).try_out(f"1 {name}" if is_bare_plural else name)
        thing = things[0] if len(things) == 1 and not things[0].contents else None
        if (
            is_sure
            and thing
            and thing.listed
            and thing.item.name == thing.listed.name
            and thing.item.quantity
        ):
            listed, count = thing.listed, count * thing.item.quantity  # “Rope (100 ft)” is two lengths
        else:
            like = _like(name, system)
    if count > 1:
        figures |= {column: figures[column] / count for column in SHARED_OUT if column in figures}
        warnings.append(
            f"Row {row.number}: {quoted(row['name'])} is {number(count)}, so its figures were shared out."
        )
        name = singular_of(name)
    elif listed and is_plural(before_brackets(name)) and not is_plural_name(listed.name):
        warnings.append(f"Row {row.number}: the figures for {quoted(name)} were taken to be for one.")
    if not listed and count > 1:
        like["is_supply"] = True
    return PastedThing(listed.name if listed else name, figures, like)


def _named(name: str, system: System) -> Equipment | None:
    """Return the thing that has these very words for its name, or had them in the book, in any order."""
    index, words = gear_index(system), stems(name)
    if name in index.by_name:
        return index.by_name[name]
    found = [
        (at, thing)
        for thing in system.equipment
        for at, own in enumerate(map(stems, thing.names))
        if "".join(own) == "".join(words) or sorted(own) == sorted(words)
    ]
    return min(found, key=lambda pair: pair[0])[1] if found else None


def _like(name: str, system: System) -> dict[str, Any]:
    """Return the figures of what a name has meant until now, so that “Plate mail” is still armour."""
    like: dict[str, Any] = {}
    thing = GearReader(system).recognise(name)
    if thing and thing.listed and not thing.listed.is_coin:
        like = columns_of(thing.listed) | {"is_magic": thing.item.is_magic}
    measures = _measures(name, system)
    if measures.length and (like.get("feet") or not like):
        like["feet"] = measures.length.value
    if measures.days and (like.get("food_days") or "ration" in stems(name)):
        like["food_days"] = measures.days.value
    return {column: figure for column, figure in like.items() if figure}


def _measures(name: str, system: System) -> Figures:
    try:
        phrases = parse(gear_index(system).scanner.tokens(name))
    except Unreadable:
        return Figures()
    parts = [part for phrase in phrases for part in (phrase, *phrase.asides)]
    return figures_of(parts[0], parts[1:]) if parts else Figures()
