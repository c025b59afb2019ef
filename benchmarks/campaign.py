"""The campaign that is measured. The tests of query counts use it too."""

from dataclasses import dataclass
from itertools import cycle, islice
from random import Random

from movement_site.accounts.models import User
from movement_site.campaigns.models import Campaign, Event, Role
from movement_site.journeys.models import Journey, Leg
from movement_site.roster.models import Entry, Group, Item, Place
from rules.loads.gear import SCALE
from rules.registry import SYSTEMS

SYSTEM = SYSTEMS["becmi"]
ITEMS_EACH, LOG_LINES = 20, 1000
# 30 entries. The first group, of 12, is the one that travels, takes advice and fights.
GROUPS = {
    "The company": ["human"] * 5 + ["dwarf", "dwarf", "elf", "halfling", "riding_horse", "mule", "mule"],
    "The rivals": ["human"] * 8 + ["riding_horse"] * 3,
    "In harbour": ["human"] * 5 + ["small_sailing_ship", "large_galley"],
}
LEGS = [
    ("land", {"miles": 54, "terrain": "clear", "road": True}),
    ("land", {"miles": 24, "terrain": "forest"}),
    ("sea", {"miles": 180, "coast": 3}),
    ("sea", {"miles": 90, "coast": 0}),
    ("land", {"miles": 12, "terrain": "hills", "forage": True}),
] * 2


@dataclass(frozen=True)
class Furnished:
    campaign: Campaign
    gm: User
    company: Group
    journey: Journey
    item: Item


def build_campaign(size: int = 1, legs: int | None = None) -> Furnished:
    """`size` multiplies the entries, the items, the log, the company and, unless given, the legs."""
    random = Random(size)
    gm = User.objects.create_user(f"gm{User.objects.count()}")
    campaign = Campaign.objects.create(name="Measured", system_slug=SYSTEM.slug, revision=LOG_LINES * size)
    campaign.memberships.create(user=gm, role=Role.GM)
    groups = [Group.objects.create(campaign=campaign, name=name) for name in GROUPS]
    kinds = {type: kind.value for kind, catalogue in SYSTEM.catalogues.items() for type in catalogue.listings}
    entries = Entry.objects.bulk_create(
        Entry(
            campaign=campaign,
            name=f"Name{random.getrandbits(24):x}x",
            kind=kinds[type],
            type=type,
            group=group,
        )
        for group in groups
        for type in GROUPS[group.name] * size
    )
    items = Item.objects.bulk_create(
        Item(
            campaign=campaign,
            bearer=entry,
            name=f"Thing {number}" if number else "Biscuit",
            quantity=random.randint(1, 4),
            weight=random.randint(1, 16) * SCALE,
            worth=random.randint(0, 50) * SCALE,
            food_days=0 if number else 7 * SCALE,
        )
        for entry in entries
        for number in range(ITEMS_EACH)
    )
    hoard = Place.objects.create(campaign=campaign, name="The hoard")
    Item.objects.bulk_create(
        Item(campaign=campaign, place=hoard, state="stored", name=f"Treasure {number}", weight=SCALE)
        for number in range(ITEMS_EACH * size)
    )
    Event.objects.bulk_create(
        Event(
            campaign=campaign,
            revision=line,
            actor=gm,
            sentence=f"Line {line}.",
            rows=[],
            request_key=str(line),
        )
        for line in range(1, LOG_LINES * size + 1)
    )
    journey = Journey.objects.create(
        campaign=campaign, name="There", group=groups[0], options=SYSTEM.travel_options().model_dump()
    )
    Leg.objects.bulk_create(
        Leg(
            campaign=campaign,
            journey=journey,
            position=position,
            kind=kind,
            details=SYSTEM.leg_kinds[kind](**details).model_dump(),
            hired_vessel="large_sailing_ship" * (kind == "sea"),
        )
        for position, (kind, details) in enumerate(islice(cycle(LEGS), legs or len(LEGS) * size))
    )
    return Furnished(campaign, gm, groups[0], journey, items[1])
