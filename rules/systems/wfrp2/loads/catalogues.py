"""Starting figures. Transport has the 1st edition's M; the rest are typical values of our choosing."""

from typing import NamedTuple

from rules.loads.stats import Catalogue, Kind, Listing
from rules.systems.wfrp1.loads import stat_blocks as first_edition
from rules.systems.wfrp1.loads import transport_types
from rules.systems.wfrp2.loads.stat_blocks import CharacterStats, CreatureStats, Stats, VehicleStats


class Build(NamedTuple):
    """The starting figures of a species or an animal, apart from its M."""

    agility: int
    toughness_bonus: int
    wounds: int
    body: int


SPECIES = {
    "human": (4, Build(30, 3, 11, 600)),
    "dwarf": (3, Build(20, 4, 12, 700)),
    "elf": (5, Build(40, 3, 10, 600)),
    "halfling": (4, Build(40, 2, 9, 400)),
}
ANIMALS = {
    "riding_horse": Build(30, 3, 12, 3000),
    "warhorse": Build(30, 4, 18, 4000),
    "draft_horse": Build(25, 4, 14, 4500),
    "pony": Build(35, 3, 12, 1800),
    "mule": Build(30, 3, 12, 2400),
}
# A ruling: a hired animal is fit for the rider and gear that it could bear in the 1st edition.
MOUNT_CAPACITIES = {kind: int(first_edition.MOUNTS.stats(kind).mobility([]).limits[0]) for kind in ANIMALS}
CARGO_WEIGHTS = {
    "cart": 2000,
    "wagon": 5000,
    "coach": 6000,
    "rowing_boat": 900,
    "small_sailing_boat": 6000,
    "barge": 60_000,
    "sailing_ship": 400_000,
}


def _transport(stat_block: type[Stats], kind: str, **figures: object) -> Listing:
    """Return the listing of a mount, vehicle or boat, with its M from the 1st edition."""
    stats = stat_block.model_validate({"movement": transport_types.MOVEMENTS[kind], **figures})
    return Listing(transport_types.LABELS[kind], stats)


CHARACTERS = Catalogue(
    Kind.CHARACTER,
    CharacterStats,
    {
        species: Listing(species.capitalize(), CharacterStats(movement=movement, **build._asdict()))
        for species, (movement, build) in SPECIES.items()
    },
    type_label="Species",
)
MOUNTS = Catalogue(
    Kind.MOUNT,
    CreatureStats,
    {kind: _transport(CreatureStats, kind, **build._asdict()) for kind, build in ANIMALS.items()},
    stated_capacities=MOUNT_CAPACITIES,
)
VEHICLES = Catalogue(
    Kind.VEHICLE,
    VehicleStats,
    {kind: _transport(VehicleStats, kind, body=CARGO_WEIGHTS[kind]) for kind in transport_types.VEHICLES},
    hired_teams=first_edition.HIRED_TEAMS,
    stated_capacities=first_edition.STATED_CAPACITIES,
)
BOATS = Catalogue(
    Kind.VESSEL,
    Stats,
    {kind: _transport(Stats, kind, body=CARGO_WEIGHTS[kind]) for kind in transport_types.BOATS},
    stated_capacities=first_edition.STATED_CAPACITIES,
)
