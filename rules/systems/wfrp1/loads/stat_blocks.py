"""Stat blocks and catalogues."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Annotated, Any, ClassVar

from rules.calculators.calculator import Step, core, ruling
from rules.calculators.inputs import Choice, Exact
from rules.calculators.ruleset import BOOK, Ruleset
from rules.loads.gear import Stack, worn
from rules.loads.stats import (
    TEAM_STEP,
    Catalogue,
    DraughtAnimal,
    Kind,
    Listing,
    Mobility,
    SelfMoving,
    Situation,
    Speed,
    StatBlock,
    behind,
)
from rules.systems.wfrp1.calculators import profile
from rules.systems.wfrp1.calculators.flight import FLYERS
from rules.systems.wfrp1.calculators.load import (
    CARRIERS,
    OVERLOAD_STEP,
    body_formula,
    body_of,
    capacity_of,
    capacity_steps,
    load_bands,
    overload_step,
)
from rules.systems.wfrp1.calculators.speeds import mph, yards_per_round
from rules.systems.wfrp1.loads import transport_types
from rules.text.words import number

Carrier = Annotated[str, Choice("Carries like a", CARRIERS, rare=True)]


def _body_help(ruleset: Ruleset) -> dict[str, Any]:
    return {"help": f"Empty is {body_formula(ruleset)}."}


# What every stat block of this system has: a Movement score.
class Stats(StatBlock):
    movement: profile.Movement = 4

    def speed(self, rate: Fraction) -> Speed:
        yards = number(self.standard_yards(rate))
        return Speed(f"M {rate}", f"{number(mph(self.ruleset, rate, 'standard'))} mph, {yards} yd a round")

    def standard_yards(self, rate: Fraction) -> Fraction:
        """Return the yards covered in a round at standard pace."""
        return yards_per_round(self.ruleset, rate, "standard")


# The profile that characters and mounts share.
class CreatureStats(Stats):
    gear_stats: ClassVar[Sequence[str]] = ("armour_points",)
    passing_stats: ClassVar[Sequence[str]] = ("wounds_lost",)

    strength: profile.Strength = 3
    toughness: profile.Toughness = 3
    wounds: profile.Wounds = 7
    wounds_lost: profile.WoundsLost = 0
    armour_points: profile.ArmourPoints = 0
    can_swim: profile.Swim = False
    carrier: Carrier = "human"
    flyer: Annotated[str | None, FLYERS.choice("Flies as a", rare=True)] = None
    capacity: Annotated[
        Fraction | None,
        Exact("Capacity", "enc", most=profile.HEAVIEST, rare=True, help="Empty goes by Strength."),
    ] = None
    body: Annotated[
        Fraction | None,
        Exact(
            "Weight when carried",
            "enc",
            most=profile.HEAVIEST,
            rare=True,
            follows=_body_help,
            **_body_help(BOOK),
        ),
    ] = None

    def from_gear(self, stacks: Sequence[Stack]) -> dict[str, object]:
        pieces = sum(stack.quantity for stack in worn(stacks) if stack.counts_as == "metal_armour")
        return {"armour_points": min(pieces, profile.MAX_ARMOUR_POINTS)} if pieces else {}

    def mobility(self, team: Sequence[DraughtAnimal]) -> Mobility:
        capacity = (
            capacity_of(self.ruleset, self.strength, self.carrier) if self.capacity is None else self.capacity
        )
        return Mobility(load_bands(self.movement, capacity, self.ruleset[OVERLOAD_STEP]))

    def cargo_weight(self) -> Fraction:
        return (
            Fraction(body_of(self.ruleset, self.strength, self.toughness)) if self.body is None else self.body
        )

    def summary(self) -> str:
        scores = f"M {self.movement} · S {self.strength} · T {self.toughness} · W {self.wounds}"
        return f"{scores} · Swim" if self.can_swim else scores

    def working(self, team: Sequence[DraughtAnimal]) -> list[Step]:
        if self.capacity is None:
            return [*capacity_steps(self.ruleset, self.strength, self.carrier), overload_step(self.ruleset)]
        return [_capacity_given(self.capacity), overload_step(self.ruleset)]

    def warnings(self) -> list[str]:
        return wound_warnings(self.wounds, self.wounds_lost)

    def calculators(self) -> Sequence[str]:
        return ("fall", "leap", "swim", "climb", "pace", "run", "risk", *(["flight"] if self.flyer else []))

    def known_inputs(self, situation: Situation) -> dict[str, object]:
        # The M that its load leaves, and the W that it has left.
        return {**dict(self), "movement": situation.rate, "wounds": max(self.wounds - self.wounds_lost, 0)}


def wound_warnings(wounds: int, lost: int) -> list[str]:
    """Return a warning of the wounds left, or no warning if none are lost."""
    return [f"Hurt: {number(max(wounds - lost, 0))} of {number(wounds)} W left."] if lost else []


# A creature that can have skills.
class CharacterStats(CreatureStats):
    acrobatics: profile.Acrobatics = False
    scale_sheer_surface: profile.ScaleSheerSurface = False

    def summary(self) -> str:
        skills = {"Acrobatics": self.acrobatics, "Scale Sheer Surface": self.scale_sheer_surface}
        return " · ".join([super().summary(), *(skill for skill, known in skills.items() if known)])


# A creature that carries as a horse does.
class MountStats(CreatureStats):
    carrier: Carrier = "horse"


# What vehicles and boats share. Neither has a load limit until the GM sets one.
class CraftStats(Stats):
    capacity: Annotated[
        Fraction | None, Exact("Capacity", "enc", most=profile.HEAVIEST, help="Empty means no limit.")
    ] = None
    body: Annotated[Fraction, Exact("Weight as cargo", "enc", most=profile.HEAVIEST, rare=True)] = Fraction(0)

    def mobility(self, team: Sequence[DraughtAnimal]) -> Mobility:
        return Mobility(load_bands(self.movement, self.capacity, self.ruleset[OVERLOAD_STEP]))

    def cargo_weight(self) -> Fraction:
        return self.body

    def summary(self) -> str:
        limit = "no load limit" if self.capacity is None else f"capacity {number(self.capacity)} enc"
        return f"M {self.movement} · {limit}"

    def working(self, team: Sequence[DraughtAnimal]) -> list[Step]:
        if self.capacity is None:
            return [core(f"It has M {self.movement}."), ruling("It has no load limit until the GM sets one.")]
        return [_capacity_given(self.capacity), overload_step(self.ruleset)]


# A cart, wagon or coach, which needs a team unless it moves by itself.
class VehicleStats(CraftStats):
    self_moving: SelfMoving = False

    def mobility(self, team: Sequence[DraughtAnimal]) -> Mobility:
        return behind(team, super().mobility(team), self.self_moving)

    def working(self, team: Sequence[DraughtAnimal]) -> list[Step]:
        return [*super().working(team), TEAM_STEP]


# A boat, which feels the wind only if it has a sail.
class BoatStats(CraftStats):
    driven_by: Annotated[str, Choice("Driven by", {"oars": "Oars, poles or a tow", "sail": "Sail"})] = "oars"
    round_factor: Fraction = Fraction(1)  # only a switch changes it

    def standard_yards(self, rate: Fraction) -> Fraction:
        return super().standard_yards(rate) * self.round_factor


def _boat_as_read(type: str, ruleset: Ruleset) -> Mapping[str, object]:
    """Return the figures of a type of boat that the campaign's readings change."""
    if type == "sailing_ship" and ruleset[transport_types.SHIP_ROUND_RATE] == "printed":
        return {
            "round_factor": transport_types.PRINTED_SHIP_YARDS
            / yards_per_round(BOOK, transport_types.BOATS[type], "standard")
        }
    return {}


def _capacity_given(capacity: Fraction) -> Step:
    return ruling(f"The GM gave it a capacity of {number(capacity)} points.")


# A ruling, for what is hired: the passengers that each type takes, and its cargo in points besides.
PASSENGERS_AND_CARGO = {
    "cart": (4, 1000),
    "wagon": (8, 6000),
    "coach": (8, 1500),
    "rowing_boat": (6, 500),
    "small_sailing_boat": (10, 5000),
    "barge": (20, 60_000),
    "sailing_ship": (60, 300_000),
}
LADEN_PASSENGER = 900  # an average human, with all that they can carry at full speed
STATED_CAPACITIES = {
    kind: passengers * LADEN_PASSENGER + cargo for kind, (passengers, cargo) in PASSENGERS_AND_CARGO.items()
}
HIRED_TEAMS = {"cart": ("draft_horse", 1), "wagon": ("draft_horse", 2), "coach": ("draft_horse", 4)}

CHARACTERS = Catalogue(
    Kind.CHARACTER,
    CharacterStats,
    {
        "human": Listing("Human", CharacterStats()),
        "dwarf": Listing("Dwarf", CharacterStats(movement=3, toughness=4, wounds=8, carrier="dwarf")),
        "elf": Listing("Elf", CharacterStats(wounds=6)),
        "halfling": Listing("Halfling", CharacterStats(movement=3, strength=2, toughness=2, wounds=5)),
    },
    type_label="Species",
)
MOUNTS = Catalogue(
    Kind.MOUNT,
    MountStats,
    {
        kind: Listing(transport_types.LABELS[kind], MountStats(**row._asdict()))
        for kind, row in transport_types.ANIMALS.items()
    },
)
VEHICLES = Catalogue(
    Kind.VEHICLE,
    VehicleStats,
    {
        kind: Listing(transport_types.LABELS[kind], VehicleStats(movement=movement))
        for kind, movement in transport_types.VEHICLES.items()
    },
    hired_teams=HIRED_TEAMS,
    stated_capacities=STATED_CAPACITIES,
)
BOATS = Catalogue(
    Kind.VESSEL,
    BoatStats,
    {
        kind: Listing(
            transport_types.LABELS[kind],
            BoatStats(movement=movement, driven_by="sail" if kind in transport_types.UNDER_SAIL else "oars"),
        )
        for kind, movement in transport_types.BOATS.items()
    },
    as_read=_boat_as_read,
    stated_capacities=STATED_CAPACITIES,
)
