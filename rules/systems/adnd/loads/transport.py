"""Mounts, vehicles and vessels. The source leaves their figures to the GM, so these are only a start."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Annotated, NamedTuple

from rules.calculators.calculator import Step, ruling
from rules.calculators.inputs import Exact
from rules.calculators.ruleset import Ruleset
from rules.loads.bands import Bands
from rules.loads.stats import TEAM_STEP, Catalogue, DraughtAnimal, Kind, Listing, Mobility, SelfMoving, behind
from rules.systems.adnd.calculators.checks import Dexterity
from rules.systems.adnd.calculators.combat_move import row_steps
from rules.systems.adnd.calculators.measures import Rate, inches
from rules.systems.adnd.calculators.rate import OTHER_RATES
from rules.systems.adnd.loads.stat_blocks import HEAVIEST, Body, CreatureStats, MaxLoad, Stats
from rules.text.words import number


class TransportRow(NamedTuple):
    """The starting figures for one type: its rate in inches, and its load and own weight in pounds."""

    label: str
    rate: int
    load: int
    body: int


ANIMALS = {
    "riding_horse": TransportRow("Riding horse", 24, 400, 900),
    "light_warhorse": TransportRow("Light warhorse", 24, 500, 1000),
    "medium_warhorse": TransportRow("Medium warhorse", 18, 650, 1200),
    "heavy_warhorse": TransportRow("Heavy warhorse", 15, 750, 1500),
    "draft_horse": TransportRow("Draught horse", 12, 800, 1600),
    "pony": TransportRow("Pony", 12, 300, 500),
    "mule": TransportRow("Mule", 12, 600, 800),
}
CARRIAGES = {
    "cart": TransportRow("Cart", 12, 1000, 300),
    "wagon": TransportRow("Wagon", 9, 4000, 1000),
    "chariot": TransportRow("Chariot", 18, 600, 200),
}
HIRED_TEAMS = {"cart": ("draft_horse", 1), "wagon": ("draft_horse", 2), "chariot": ("light_warhorse", 2)}
BOATS = {
    "rowing_boat": TransportRow("Rowing boat", 15, 1500, 200),
    "barge": TransportRow("Barge", 12, 40_000, 15_000),
    "keelboat": TransportRow("Keelboat", 24, 12_000, 6000),
    "galley": TransportRow("Galley", 36, 60_000, 80_000),
    "merchant_ship": TransportRow("Merchant ship", 48, 200_000, 150_000),
}

CAPACITY_STEP = ruling("A vehicle or vessel that is over its capacity gets a warning, and keeps its rate.")


def laden_mount_step(ruleset: Ruleset) -> Step:
    step = ruling(
        f"An encumbered animal slows to {inches(ruleset[OTHER_RATES].encumbered)}, as a character does."
    )
    return OTHER_RATES.mark(step, ruleset, "encumbered", book=inches(OTHER_RATES.book.encumbered))


def _rate_steps(rate: Fraction, ruleset: Ruleset) -> list[Step]:
    return [ruling(f"Its rate is the GM’s to set: {inches(rate)}."), *row_steps(rate, ruleset)]


class MountStats(CreatureStats):
    """A riding, pack or draught animal."""

    rate: Rate = Fraction(12)
    max_load: MaxLoad = Fraction(400)
    dexterity: Dexterity = 14
    body: Body = Fraction(900)

    def unladen_rate(self) -> Fraction:
        return self.rate

    def summary(self) -> str:
        return f"{inches(self.rate)} · Dex {self.dexterity} · maximum load {number(self.max_load)} lb"

    def working(self, team: Sequence[DraughtAnimal]) -> list[Step]:
        return [
            *_rate_steps(self.rate, self.ruleset),
            self.load_step(),
            laden_mount_step(self.ruleset),
            *self.mileage_steps(),
        ]

    def calculators(self) -> Sequence[str]:
        return ("combat_move",)


class CraftStats(Stats):
    """A vessel, and the base of a vehicle. Its load does not change its rate."""

    rate: Rate = Fraction(12)
    capacity: Annotated[Fraction, Exact("Capacity", "lb", above=0, most=HEAVIEST)] = Fraction(1000)

    def mobility(self, team: Sequence[DraughtAnimal]) -> Mobility:
        return Mobility(Bands({}, above=self.rate), capacity=self.capacity)

    def summary(self) -> str:
        return f"{inches(self.rate)} · capacity {number(self.capacity)} lb"

    def working(self, team: Sequence[DraughtAnimal]) -> list[Step]:
        return [*_rate_steps(self.rate, self.ruleset), CAPACITY_STEP, *self.mileage_steps()]


class VehicleStats(CraftStats):
    """A cart, wagon or chariot, which is never faster than its team."""

    self_moving: SelfMoving = False

    def mobility(self, team: Sequence[DraughtAnimal]) -> Mobility:
        return behind(team, super().mobility(team), self.self_moving)

    def working(self, team: Sequence[DraughtAnimal]) -> list[Step]:
        return [*super().working(team), TEAM_STEP]


def _catalogue(
    kind: Kind, stat_block: type[Stats], table: Mapping[str, TransportRow], load_field: str
) -> Catalogue:
    """Return a table as a catalogue. `load_field` names the stat that takes each row's load."""
    listings = {
        type: Listing(
            row.label, stat_block.model_validate({"rate": row.rate, load_field: row.load, "body": row.body})
        )
        for type, row in table.items()
    }
    return Catalogue(kind, stat_block, listings)


MOUNTS = _catalogue(Kind.MOUNT, MountStats, ANIMALS, "max_load")
VEHICLES = replace(_catalogue(Kind.VEHICLE, VehicleStats, CARRIAGES, "capacity"), hired_teams=HIRED_TEAMS)
VESSELS = _catalogue(Kind.VESSEL, CraftStats, BOATS, "capacity")
