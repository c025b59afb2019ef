"""What a new campaign starts with: one empty group, or the system's sample."""

from collections.abc import Sequence
from dataclasses import asdict

from movement_site.campaigns.changes import Change
from movement_site.campaigns.operations import campaigns
from movement_site.encounters.models import EncounterTable
from movement_site.house_rules.operations import import_rules
from movement_site.house_rules.proposal import Proposal
from movement_site.journeys.loading import Plan
from movement_site.journeys.models import Journey, Leg, Stop
from movement_site.journeys.operations import plans
from movement_site.maps.operations import routes
from movement_site.maps.operations.samples import fill_roads
from movement_site.roster.models import Entry, Group, Item, Place
from movement_site.roster.operations import entries
from movement_site.roster.operations.items import settle
from rules.dates.presets import PRESETS
from rules.importing.house_rules import read_house_rules
from rules.interface.sample import SampleItem, SampleRoadMap
from rules.interface.system import Preset
from rules.loads.gear import to_thousandths
from rules.loads.stats import Kind


def start_empty(change: Change, preset: Preset | None = None) -> str:
    change.save(Group(name="The party"))
    if not preset:
        return "Began the campaign, with one empty group."
    rules = read_house_rules(preset.text, change.seat.system)
    import_rules(change, Proposal(change.seat, rules.ruleset, {}), rules)
    return f"Began the campaign, with one empty group and the house rules “{preset.title}”."


def fill_with_sample(change: Change) -> str:
    """Fill a new campaign with its system's sample: its calendar, groups, journey, map, hoard and tables."""
    system = change.seat.system
    sample, made = system.sample, dict[str, Entry]()
    if sample.calendar:
        campaigns.set_calendar(change, PRESETS[sample.calendar])
    groups = [change.save(Group(name=name)) for name in sample.groups]
    for group in groups:
        for member in sample.groups[group.name]:
            made[member.name] = entry = Entry(
                name=member.name,
                kind=member.kind.value,
                type=member.type,
                overrides=member.stats,
                group=group,
                is_shared=group is groups[0] and member.kind is not Kind.CHARACTER,
                carried_by=made.get(member.carried_by),
                hitched_to=made.get(member.hitched_to),
            )
            entries.add(change, entry)
            _add_items(change, member.items, bearer=entry)
            if member.copies > 1:
                entries.multiply(change, entry, member.copies - 1)
    legs = [
        Leg(
            name=sample_leg.name,
            kind=sample_leg.leg.slug,
            details=sample_leg.leg.model_dump(),
            vessel=made.get(sample_leg.vessel),
            extra_load=to_thousandths(sample_leg.extra_load),
        )
        for sample_leg in sample.legs
    ]
    journey = Journey(name=sample.journey, group=groups[0], options=system.travel_options().model_dump())
    stops = {
        leg.key: [Stop(**asdict(stop) | {"at": to_thousandths(stop.at)}) for stop in sample_leg.stops]
        for leg, sample_leg in zip(legs, sample.legs, strict=True)
    }
    plans.create(change, plan := Plan(system, journey, legs, stops))
    site = change.save(Place(name=sample.site, note=sample.site_note, hidden=True))
    if isinstance(sample.map, SampleRoadMap):
        fill_roads(change, sample.map, plan)
    else:
        routes.fill(change, sample.map, plan)
    _add_items(change, sample.hoard, place=site)
    for where, text in sample.tables.items():
        if where == sample.site:
            change.save(EncounterTable(place=site, text=text))
        else:
            change.save(EncounterTable(terrain=where, text=text))
    return "Began the campaign, with the sample party and its journey."


def _add_items(
    change: Change,
    items: Sequence[SampleItem],
    *,
    bearer: Entry | None = None,
    place: Place | None = None,
    inside: Item | None = None,
) -> None:
    """Add sample items, with all that is inside them, to a bearer, a place or a container."""
    for sample_item in items:
        state = (sample_item.state or sample_item.equipment.state).value
        item = Item.from_equipment(
            sample_item.equipment,
            bearer=bearer,
            place=place,
            inside=inside,
            quantity=sample_item.quantity,
            state=state,
        )
        settle(change, item, sample_item.place)
        _add_items(change, sample_item.contents, bearer=bearer, place=place, inside=change.save(item))
