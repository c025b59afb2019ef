"""Actors exported from Foundry VTT's Old-School Essentials."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from html.parser import HTMLParser
from typing import Any

from rules.calculators.inputs import Exact, to_json
from rules.calculators.ruleset import Ruleset
from rules.importing.names import gist, quoted, tidy, type_index
from rules.interface.records import MAX_ROWS, EntryRecord, ForeignFile, ItemRecord, LooksUp, RosterRecord
from rules.loads.gear import DEAREST, HEAVIEST, MAX_IN_A_STACK, SCALE, State
from rules.loads.nesting import tangled
from rules.loads.stats import Kind
from rules.systems.becmi.calculators.speed import FASTEST, LOAD_BANDS
from rules.systems.becmi.foundry.games import other_game
from rules.systems.becmi.loads.stat_blocks import CHARACTERS, MOUNTS
from rules.systems.becmi.presets import BX, BX_LOAD_BANDS
from rules.text import words
from rules.text.files import Unreadable
from rules.text.limits import LONGEST_NAME, MAX_ENTRIES
from rules.text.typed import read_number

Document = Mapping[str, Any]

ACTORS = ("character", "monster")
THINGS = ("item", "weapon", "armour", "container")
NOT_THINGS = ("spell", "ability")
LONGEST_DESCRIPTION = 20_000
FLYING = re.compile(r"\bfl(?:y|ying|ies|ight)\b", re.IGNORECASE)
FEET = re.compile(r"\d+(?:,\d{3})*")
IN_BRACKETS = re.compile(r"\(\s*\d[\d\s'’\u2032]*(?:ft\.?)?\)")
BETWEEN_SPEEDS = re.compile(r"[/;\n]|,(?!\d{3})|\bor\b")


def read(documents: Sequence[object], look_up: LooksUp, ruleset: Ruleset) -> RosterRecord:
    """Return the roster in a file of Foundry actors, or raise Unreadable."""
    actors = [_checked_actor(document) for document in documents]
    if not actors:
        raise Unreadable("The file has no actors.")
    if len(actors) > MAX_ENTRIES or sum(len(actor.get("items") or ()) for actor in actors) > MAX_ROWS:
        most = f"{words.number(MAX_ENTRIES)} actors or {words.number(MAX_ROWS)} items"
        raise Unreadable(f"The file has more than {most}.")
    warnings, types = _band_warnings(ruleset), _Types(ruleset)
    return RosterRecord(
        [_entry(actor, str(index), look_up, types, warnings) for index, actor in enumerate(actors)],
        warnings=warnings,
    )


def _band_warnings(ruleset: Ruleset) -> list[str]:
    """Return a warning that speeds will differ from Foundry's, unless the load bands are that game's."""
    if ruleset[LOAD_BANDS] == BX_LOAD_BANDS:
        return []
    whose = "this campaign’s" if ruleset.changes(LOAD_BANDS) else "BECMI’s"
    return [
        f"Old-School Essentials has other load bands, so each speed is recomputed by {whose}. "
        f"The {BX.title} preset of house rules has that game’s bands."
    ]


class _Types:
    """A campaign's species and animals, by name."""

    def __init__(self, ruleset: Ruleset) -> None:
        mounts = MOUNTS.under(ruleset)
        self.species = type_index({Kind.CHARACTER: CHARACTERS.under(ruleset)})
        self.animals = type_index({Kind.MOUNT: mounts})
        self.flyers = {type for type, listing in mounts.listings.items() if listing.stats.mobility([]).flying}


def _checked_actor(document: object) -> Document:
    """Return the document if it is an Old-School Essentials actor, or raise Unreadable."""
    if isinstance(document, dict) and _part(document) is not None and (game := other_game(document)):
        raise Unreadable(f"{_name(document)} is from {game}. Only Old-School Essentials actors can be read.")
    if isinstance(document, dict) and _type(document) in (*THINGS, *NOT_THINGS):
        raise Unreadable(f"{_name(document)} is a Foundry item, not an actor. Export the actor that has it.")
    if not (isinstance(document, dict) and _type(document) in ACTORS and _part(document) is not None):
        raise Unreadable("This JSON is not a Foundry character or monster from Old-School Essentials.")
    items = document.get("items") or []
    if not (isinstance(items, list) and all(isinstance(item, dict) for item in items)):
        raise Unreadable(f"{_name(document)}’s items are not a list of Foundry items.")
    return document


def _part(document: Document, *path: str) -> object:
    """Return what is at a path in its game's own fields. Before Foundry 10, `system` was `data`."""
    found: object = document.get("system", document.get("data"))
    found = found if isinstance(found, dict) else None
    for step in path:
        found = found.get(step) if isinstance(found, dict) else None
    return found


def _type(document: Document) -> str:
    return gist(str(document.get("type")))


def _name(document: Document) -> str:
    name = document.get("name")
    if not (isinstance(name, str) and tidy(name)):
        raise Unreadable("An actor or an item in the file has no name.")
    return tidy(name)[:LONGEST_NAME].rstrip()


def _number(document: Document, value: object, what: str, most: int) -> Fraction | None:
    """Return a value as a number from 0 to `most`, or None if it is blank. `what` names it in errors."""
    if value is None or (isinstance(value, str) and not value.strip()):
        return None
    try:
        return Fraction(Exact(what, most=most).check(read_number(value) if isinstance(value, str) else value))
    except ValueError as error:
        raise Unreadable(f"{_name(document)} has a {what} of {quoted(str(value))}. {error}") from None


def _entry(actor: Document, source: str, look_up: LooksUp, types: _Types, warnings: list[str]) -> EntryRecord:
    """Return an actor as a roster entry, adding to `warnings` whatever had to be guessed."""
    name = _name(actor)
    if _type(actor) == "character":
        species = types.species.find(str(_part(actor, "details", "class"))) or types.species.find("human")
        entry = EntryRecord(name, *species or (Kind.CHARACTER, ""))
    elif animal := types.animals.find(name):
        entry = EntryRecord(name, *animal)
    else:
        feet = _number(actor, _part(actor, "movement", "base"), "speed", FASTEST)
        entry = EntryRecord(
            name, Kind.MOUNT, overrides={} if feet is None else {"feet_per_turn": to_json(feet)}
        )
        unknown = "speed, capacity and weight" if feet is None else "capacity and weight"
        warnings.append(f"{name} is not one of our animals, so it is a made-up mount. Check its {unknown}.")
    if entry.kind is Kind.MOUNT and entry.type not in types.flyers:  # those keep their type's figures
        _add_flight(entry, actor, warnings)
    entry.description = _text_of(_part(actor, "details", "biography"))
    things = [item for item in actor.get("items") or () if _is_thing(item, actor, warnings)]
    items = [_item(thing, name, look_up, warnings) for thing in things]
    entry.source = source
    entry.items = [replace(item, source=f"{source}.{index}") for index, item in enumerate(items) if item]
    _pack(entry, [thing for thing, item in zip(things, items, strict=True) if item])
    return entry


def _add_flight(entry: EntryRecord, actor: Document, warnings: list[str]) -> None:
    """Give a mount the flying speed in a note such as “120' (40') / 360' (120') flying”."""
    note = _part(actor, "details", "movement")
    if not isinstance(note, str):
        return
    flight = next(filter(FLYING.search, BETWEEN_SPEEDS.split(note[:LONGEST_DESCRIPTION])), None)
    if flight is None:
        return
    # The figure in brackets is feet a round. The speed may follow the word, or come before it.
    before, after = FLYING.split(IN_BRACKETS.sub(" ", flight), maxsplit=1)
    figures = FEET.findall(before)[-1:] if not FEET.search(after) else FEET.findall(after)[:1]
    if figures and (feet := _number(actor, figures[0].replace(",", ""), "flying speed", FASTEST)):
        entry.overrides["flying_feet_per_turn"] = to_json(feet)
    else:
        warnings.append(f"{entry.name} flies, but {quoted(tidy(note))} gives no speed. Set it in its stats.")


def _weight(thing: Document) -> Fraction | None:
    return _number(thing, _part(thing, "weight"), "weight", HEAVIEST)


def _is_thing(item: Document, actor: Document, warnings: list[str]) -> bool:
    """Return whether an item is something carried, and not a spell, an ability or a claw."""
    if _type(item) not in (*THINGS, *NOT_THINGS):
        warnings.append(f"{_name(actor)}’s {_name(item)} is of a type that is not known, and was left out.")
    is_natural = _type(actor) == "monster" and _type(item) == "weapon" and not _weight(item)
    return _type(item) in THINGS and not is_natural


def _quantity(thing: Document) -> int | None:
    """Return how many there are. A weapon, armour or a container counts once, whatever it says."""
    given = _part(thing, "quantity") if _type(thing) == "item" else None
    quantity = _number(
        thing, given.get("value") if isinstance(given, dict) else given, "quantity", MAX_IN_A_STACK
    )
    if quantity is not None and quantity.denominator != 1:
        raise Unreadable(f"{_name(thing)} has a quantity of {words.number(quantity)}. Enter a whole number.")
    return None if quantity is None else int(quantity)


def _item(thing: Document, owner: str, look_up: LooksUp, warnings: list[str]) -> ItemRecord | None:
    """Return a Foundry item as one of ours, with the catalogue's figures where it has none."""
    name, weight, quantity = _name(thing), _weight(thing), _quantity(thing)
    if not (found := look_up(name, is_weighed=bool(weight) or quantity == 0)):
        return None
    item = found.item
    if quantity == 1 and not weight and re.search(r"\d", name):
        quantity = None  # one of “Torches (6)” is six
    if item.food_days > SCALE and quantity is not None:
        quantity = _count_rations(item, quantity, weight)
    # With no weight of its own, a lantern's quantity is its hours of light, and a rope's its feet.
    if quantity is not None and (weight or found.is_counted or quantity == 0):
        item.quantity = quantity
    if weight:
        item.weight, item.needs_weight = round(weight * SCALE), False
        item.quantity = 1 if quantity is None else quantity
    elif item.quantity and item.weight and not item.needs_weight:
        assumed = f"{words.number(Fraction(item.weight, SCALE))} cn{' each' if item.quantity > 1 else ''}"
        warnings.append(f"{owner}’s {name} has no weight, so it has the catalogue’s {assumed}.")
    # Its cost is what a shop asks; only treasure is sure to fetch that.
    if _part(thing, "treasure") and (cost := _number(thing, _part(thing, "cost"), "cost", DEAREST)):
        item.worth = round(cost * SCALE)
    item.state = State.WORN if _type(thing) == "armour" else item.state
    item.is_container |= _type(thing) == "container"
    return item


def _count_rations(item: ItemRecord, days: int, weight: Fraction | None) -> int:
    """Return how many rations Foundry's count of days comes to. Odd days turn our week's into a day's."""
    is_weighed_by_the_week = weight and 2 * weight * SCALE > item.weight
    if is_weighed_by_the_week:
        return days
    days_in_one = item.food_days // SCALE
    if not weight and days % days_in_one == 0:
        return days // days_in_one
    item.weight, item.food_days = round(item.weight / days_in_one), SCALE
    return days


def _pack(entry: EntryRecord, things: Sequence[Document]) -> None:
    """Put each of the entry's items inside the container that Foundry names for it."""
    places = {thing["_id"]: index for index, thing in enumerate(things) if isinstance(thing.get("_id"), str)}
    for item, thing in zip(entry.items, things, strict=True):
        if (container := _part(thing, "containerId")) and str(container) in places:
            item.inside, item.state = places[str(container)], State.CARRIED
            entry.items[item.inside].is_container = True
    if (culprit := tangled({index: item.inside for index, item in enumerate(entry.items)})) is not None:
        raise Unreadable(f"{entry.name}’s {entry.items[culprit].name} is inside itself, or packed too deep.")


class _TextCollector(HTMLParser):
    """Collects the visible text of some HTML."""

    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag not in ("a", "b", "i", "em", "span", "strong"):
            self.pieces.append(" ")

    def handle_data(self, data: str) -> None:
        if self.cdata_elem is None:  # not a script or a style
            self.pieces.append(data)


def _text_of(html: object) -> str:
    parser = _TextCollector()
    parser.feed(html[:LONGEST_DESCRIPTION].replace("<![", "") if isinstance(html, str) else "")
    parser.close()
    return tidy("".join(parser.pieces))


FOUNDRY = ForeignFile("an actor from Foundry VTT’s Old-School Essentials", read)
