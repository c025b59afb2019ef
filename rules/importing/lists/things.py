"""What a row of a pasted equipment list is about: one of which thing, and of how many its figures are."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from rules.importing.gear.figures import Figures, figures_of
from rules.importing.gear.index import is_plural_name
from rules.importing.gear.phrases import parse
from rules.importing.gear.reader import GearReader, gear_index
from rules.importing.gear.vocabulary import MEASURES
from rules.importing.names import before_brackets, is_plural, name_forms, quoted, stems
from rules.importing.sheets.items import QUANTITY
from rules.importing.sheets.table import SpreadsheetRow
from rules.interface.system import System
from rules.loads.equipment import Equipment
from rules.loads.equipment_table import figures_of as columns_of
from rules.loads.synonyms import SAME
from rules.text.files import Unreadable
from rules.text.nouns import singular_of
from rules.text.spelt_numbers import MULTIPLIERS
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
# Such a measure says how big one thing is, and not how many there are.
_VOLUME_OR_WEIGHT = re.compile(
    r"(?:\d+ ?|\b)(?:pints?|quarts?|gallons?|gal|lit(?:re|er)s?|ounces?|oz|pounds?|lbs?|kg)\b", re.IGNORECASE
)
# No more than a quart, which is what the lists' wine, ale and oil come in.
_FLASKFUL = r"(?:(?:[12]|a|one|two|per) ?)?pints?|(?:(?:1|a|one|per) ?)?quart"
_A_FLASKFUL = re.compile(
    rf"[(\[](?:{_FLASKFUL})[)\]]$|, (?:{_FLASKFUL})$|^(?:{_FLASKFUL})(?: of)? ", re.IGNORECASE
)
_SAME = [{form for name in row.split(", ") for form in name_forms(name)} for row in SAME]


class PastedThing(NamedTuple):
    """One row, as one thing."""

    name: str
    figures: dict[str, Any]
    like: dict[str, Any]  # the figures that it starts with, if it is new to the list


class PastedThings:
    """Reads the rows of one list as things. What it takes each for is added to `warnings`."""

    def __init__(self, rows: Sequence[SpreadsheetRow], system: System, warnings: list[str]) -> None:
        self.system, self.warnings = system, warnings
        # A list that has both “Sword” and “Long sword” means two things by them.
        named = (_named(_without_count(row, system)[0], system) for row in rows)
        self._spoken_for = {thing.key: thing.name for thing in named if thing}

    def read(self, row: SpreadsheetRow, figures: dict[str, Any]) -> PastedThing:
        """Return a row's thing. Its name is the list's, if it is plainly the same thing."""
        name, count = _without_count(row, self.system)
        listed, lengths = self._listed(row, name)
        count *= lengths
        like = {} if listed else _like(name, self.system)
        if not listed and (kin := _kin(name, self.system)):
            self._note(row, f"{quoted(name)} was added as a new thing, like {quoted(kin.name)}.")
        if count > 1:
            figures |= {column: figures[column] / count for column in SHARED_OUT if column in figures}
            self._note(row, f"{quoted(row['name'])} is {number(count)}, so its figures were shared out.")
            name, like = singular_of(name), like | {"is_supply": True}
        elif listed and _is_several(name) and not is_plural_name(listed.name):
            self._note(row, f"the figures for {quoted(name)} were taken to be for one.")
        return PastedThing(listed.name if listed else name, figures, like)

    def _listed(self, row: SpreadsheetRow, name: str) -> tuple[Equipment | None, int]:
        """Return the list's thing that a name plainly means, and how many of it."""
        if listed := _named(name, self.system):
            return listed, 1
        if not _VOLUME_OR_WEIGHT.search(name) and (measured := _measured(name, self.system)):
            if "(" in measured[0].name and not re.search(r"[\d(]", name):
                self._note(row, f"{quoted(name)} was taken for {quoted(measured[0].name)}.")
            return measured
        listed = _same_thing(_A_FLASKFUL.sub("", name).strip(), self.system)
        if not listed or self._spoken_for.setdefault(listed.key, name) != name:
            return None, 1
        self._note(row, f"{quoted(name)} was taken for {quoted(listed.name)}.")
        return listed, 1

    def _note(self, row: SpreadsheetRow, note: str) -> None:
        self.warnings.append(f"Row {row.number}: {note}")


def _is_several(name: str) -> bool:
    return is_plural(before_brackets(_A_FLASKFUL.sub("", name)))


def _same_thing(name: str, system: System) -> Equipment | None:
    """Return the listed thing of which a name is just another name, with perhaps a gloss in brackets."""
    head = before_brackets(name)
    gloss = name.removeprefix(head)
    for words in (name, head):
        listed = _named(words, system) or _kin(words, system)
        if not listed:
            continue
        own = {form for known in listed.names for form in name_forms(before_brackets(known))}
        names = own.union(*(row for row in _SAME if row & own))
        is_about_it = MEASURES.issuperset(stems(gloss)) or stems(gloss)[:1] in (("hold",), ("capacity",))
        is_gloss = words == name or is_about_it or names.intersection(name_forms(gloss))
        if is_gloss and names.intersection(name_forms(words)):
            return listed
    return None


def _kin(name: str, system: System) -> Equipment | None:
    """Return the listed thing that a name has meant until now. A coin has no kin."""
    thing = GearReader(system).recognise(name)
    return thing.listed if thing and thing.listed and not thing.listed.is_coin else None


def _without_count(row: SpreadsheetRow, system: System) -> tuple[str, int]:
    """Return “Torches” and 6 for “Torches (6)”, or for a row with that quantity."""
    name, quantity = row["name"].rstrip("*†‡ "), row.answer("quantity", QUANTITY) or 1
    bundle = next(filter(None, (form.fullmatch(name) for form in _BUNDLES)), None)
    if not bundle or _named(name, system) or _VOLUME_OR_WEIGHT.match(name):
        return name, quantity
    like = _like(bundle["name"], system)
    if like.get("food_days", 0) > 1:
        raise row.fault("name", "Say whether that number is of days or of weeks.")
    is_said_to_be_a_count = re.search(r"\d ?[x×] |\b(?:of|per|x|dozen|score)(?![a-z])|×", name.lower())
    if not (is_said_to_be_a_count or like.get("is_supply") or is_plural(before_brackets(bundle["name"]))):
        if _named(bundle["name"], system) or like.get("feet"):
            raise row.fault("name", "That number could be a count or a size. Write it as “x6” or “50 ft”.")
        return name, quantity  # “2 person tent”
    count = int(MULTIPLIERS.get(bundle["count"].lower().split()[-1]) or bundle["count"])
    if quantity not in (1, count):
        raise row.fault("name", f"Its quantity says {number(quantity)}. Give the number once.")
    return bundle["name"], count


def _measured(name: str, system: System) -> tuple[Equipment, int] | None:
    """Return the listed thing that a name only measures out, and how many: “Rope (100 ft)” is two lengths."""
    # With no count, the reader would ask how many “gold pieces” are. But “a crown” need be no coin.
    needs_count = (is_plural(name) or " " in name) and not any(map(str.isdigit, name))
    things, is_sure = GearReader(system).try_out(f"1 {name}" if needs_count else name)
    if not (is_sure and len(things) == 1 and not things[0].contents):
        return None
    listed, item = things[0].listed, things[0].item
    return (listed, item.quantity) if listed and item.name == listed.name and item.quantity else None


def _named(name: str, system: System) -> Equipment | None:
    """Return the thing that has these very words for its name, or had them in the book, in any order."""
    return next(filter(None, map(_things_by_name(system).get, name_forms(name))), None)


@lru_cache(maxsize=8)
def _things_by_name(system: System) -> Mapping[str, Equipment]:
    named = [(thing.book_name, thing) for thing in system.equipment if thing.book_name]
    named += [(thing.name, thing) for thing in system.equipment]
    return {form: thing for name, thing in named for form in name_forms(name)}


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
