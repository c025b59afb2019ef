"""What a roster that has been read comes to: each entry's load and speed."""

from fractions import Fraction

from rules.calculators.inputs import Choice, input_specs
from rules.interface.records import EntryRecord, ItemRecord, RosterRecord
from rules.interface.system import System
from rules.journeys.legs import Impassable, TravelConditions
from rules.loads import gear
from rules.loads.group_speed import GroupSpeed, TravelMode
from rules.loads.outfit import Outfit
from rules.loads.party import Bearer, LoadedBearer, Party


def loaded_bearers(roster: RosterRecord, system: System) -> list[LoadedBearer]:
    """Return each entry's load and speed, in the roster's order."""
    bearers = [_bearer(at + 1, entry, system) for at, entry in enumerate(roster.entries)]
    party = Party(bearers, system.weight_unit)
    return [party.loaded_bearers[bearer.id] for bearer in bearers]


def _bearer(id: int, entry: EntryRecord, system: System) -> Bearer:
    stacks = [_stack(at, id, item) for at, item in enumerate(entry.items)]
    outfit = Outfit(system.catalogues[entry.kind], entry.type, entry.overrides, stacks)
    return Bearer(
        id=id,
        name=entry.name,
        kind=entry.kind,
        stats=outfit.stats,
        gear=gear.loads(stacks).get(id, Fraction(0)),
        carried_by=None if entry.carried_by is None else entry.carried_by + 1,
        hitched_to=None if entry.hitched_to is None else entry.hitched_to + 1,
        outfit=outfit,
    )


def _stack(id: int, bearer: int, item: ItemRecord) -> gear.Stack:
    figures = {name: getattr(item, name) for name in gear.Stack._fields if name not in ("id", "bearer")}
    return gear.Stack(id, bearer, **figures)


def item_load(item: ItemRecord, entry: EntryRecord) -> Fraction:
    """Return what an entry's item weighs on it, without its contents: nothing, in a bag of holding."""
    container = item
    while container.inside is not None:
        container = entry.items[container.inside]
        if container.has_weightless_contents:
            return Fraction(0)
    return gear.from_thousandths(_stack(0, 0, item).load)


def food_days(entry: EntryRecord) -> Fraction:
    """Return the days of food for one person that an entry has on hand."""
    on_hand = gear.on_hand([_stack(at, 0, item) for at, item in enumerate(entry.items)])
    items = (entry.items[stack.id] for stack in on_hand)
    return gear.from_thousandths(sum(max(item.quantity * item.food_days - item.eaten, 0) for item in items))


def miles_per_day(loaded: LoadedBearer, system: System) -> Fraction:
    """Return a day's miles on its own, flying if it can, on a leg that takes the first of every choice."""
    group_speed = GroupSpeed.alone(loaded)
    stats, mode = loaded.bearer.stats, group_speed.mode
    kind = next(leg for leg in system.legs if leg.mode is mode)
    choices = {
        name: next(iter(ask.options))
        for name, ask in input_specs(kind).items()
        if isinstance(ask, Choice) and kind.model_fields[name].is_required()
    }
    conditions = TravelConditions(
        stats.steady(group_speed.rate),
        stats if mode is TravelMode.WATER else None,
        people=1,
        ruleset=system.ruleset,
    )
    try:
        timing = kind.model_validate({"miles": 1, **choices}).travel(conditions, system.travel_options())
    except Impassable:
        return Fraction(0)
    return timing.miles / timing.days
