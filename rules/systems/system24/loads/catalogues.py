"""Starting types of mount, vehicle and vessel. The playtest gives none, so the figures are ours."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from rules.loads.stats import Catalogue, Kind, Listing
from rules.systems.system24.loads.stat_blocks import MountStats, Stats, VehicleStats


class Carrier(NamedTuple):
    """The starting figures of a mount, vehicle or vessel. Weights are in pounds."""

    label: str
    base_mr: int
    capacity: int
    body: int


ANIMALS = {
    "riding_horse": Carrier("Riding horse", 10, 300, 1000),
    "warhorse": Carrier("Warhorse", 9, 400, 1400),
    "draught_horse": Carrier("Draught horse", 7, 450, 1700),
    "pony": Carrier("Pony", 7, 200, 600),
    "mule": Carrier("Mule", 6, 300, 900),
    "ox": Carrier("Ox", 4, 450, 1800),
}
WHEELED = {
    "cart": Carrier("Cart", 5, 1000, 400),
    "wagon": Carrier("Wagon", 4, 4000, 1200),
    "coach": Carrier("Coach", 7, 1500, 1600),
}
BOATS = {
    "raft": Carrier("Raft", 2, 2000, 800),
    "rowing_boat": Carrier("Rowing boat", 4, 1200, 250),
    "river_barge": Carrier("River barge", 4, 40_000, 20_000),
    "sailing_boat": Carrier("Sailing boat", 9, 8000, 5000),
    "sailing_ship": Carrier("Sailing ship", 18, 200_000, 200_000),
}


def _catalogue(kind: Kind, block: type[Stats], carriers: Mapping[str, Carrier]) -> Catalogue:
    listings = {
        slug: Listing(label, block(base_mr=mr, capacity=Fraction(capacity), body=Fraction(body)))
        for slug, (label, mr, capacity, body) in carriers.items()
    }
    return Catalogue(kind, block, listings)


MOUNTS = _catalogue(Kind.MOUNT, MountStats, ANIMALS)
HIRED_TEAMS = {"cart": ("draught_horse", 1), "wagon": ("draught_horse", 2), "coach": ("draught_horse", 4)}
VEHICLES = replace(_catalogue(Kind.VEHICLE, VehicleStats, WHEELED), hired_teams=HIRED_TEAMS)
VESSELS = _catalogue(Kind.VESSEL, Stats, BOATS)
