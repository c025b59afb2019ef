"""Riding and pack animals."""

from fractions import Fraction
from typing import Annotated, NamedTuple

from rules.calculators.calculator import Answer, Calculator, Origin, Step, Switch, core, ruling
from rules.calculators.inputs import Choice, Exact, Flag, Inputs
from rules.calculators.results import Figure, Result
from rules.calculators.ruleset import Ruleset
from rules.loads.bands import Bands
from rules.systems.becmi.calculators.speed import (
    HEAVIEST,
    FeetPerTurn,
    MilesPerDay,
    daily,
    feet_per_round,
    miles_per_day,
)
from rules.text.words import Number, number


class Animal(NamedTuple):
    """One row of the animal table. Weights are in cn, and the price in gp."""

    label: str
    price: int
    capacity: int
    feet_per_turn: int
    body: int
    flying_feet_per_turn: int = 0


ANIMALS = {
    "riding_horse": Animal("Riding horse", 75, 3000, 240, 10_000),
    "war_horse": Animal("War horse", 250, 4000, 120, 10_000),
    "draught_horse": Animal("Draught horse", 40, 4500, 90, 10_000),
    "mule": Animal("Mule", 30, 3000, 120, 8000),
    "pony": Animal("Pony", 35, 2000, 210, 5000),
    "camel": Animal("Camel", 100, 3000, 150, 12_000),
    "pegasus": Animal("Pegasus", 0, 3000, 240, 10_000, flying_feet_per_turn=480),
    "unicorn": Animal("Unicorn", 0, 2000, 240, 10_000),
}
FLYERS = [kind for kind, animal in ANIMALS.items() if animal.flying_feet_per_turn]

MULE_ROUND_RATE = Switch(
    "mule_round_rate",
    "The mule’s speed a round",
    {"corrected": "40 ft, as in the published game", "printed": "60 ft, as the source prints it"},
    "Every other animal makes a third of its feet a turn, but the source gives the mule half.",
)
PRINTED_MULE_FEET = 60


def burden_bands(capacity: Number, feet_per_turn: Number) -> Bands:
    """Return speed by load: full up to the capacity, half up to twice that, and then none."""
    return Bands({capacity: feet_per_turn, 2 * capacity: Fraction(feet_per_turn, 2)}, above=0)


def burden_steps(capacity: Number, origin: Origin = Origin.CORE) -> list[Step]:
    """Return the working that explains `burden_bands`."""
    return [
        Step(
            f"Full speed up to {number(capacity)} cn, and half speed up to {number(2 * capacity)} cn.", origin
        ),
        ruling("Above that, it does not move."),
    ]


class AnimalInput(Inputs):
    kind: Annotated[str, Choice("Animal", {kind: row.label for kind, row in ANIMALS.items()})]
    load: Annotated[
        Fraction, Exact("Load", "cn", most=HEAVIEST, example=2400, help="A human rider weighs 1,500 cn.")
    ] = Fraction(0)
    flying: Annotated[bool, Flag("Flying", when={"kind": FLYERS})] = False


class AnimalResult(Result):
    capacity: Annotated[int, Figure("Capacity", "cn")]
    feet_per_turn: FeetPerTurn
    feet_per_round: Annotated[Fraction, Figure("Encounter speed", "ft a round")]
    miles_per_day: MilesPerDay


def animal(given: AnimalInput, ruleset: Ruleset) -> Answer[AnimalResult]:
    """Return an animal's speeds under a load."""
    row = ANIMALS[given.kind]
    best = (given.flying and row.flying_feet_per_turn) or row.feet_per_turn
    feet = burden_bands(row.capacity, best).at(given.load)
    as_printed = given.kind == "mule" and ruleset[MULE_ROUND_RATE] == "printed"
    pace = "keeps its full speed" if feet == best else "goes at half speed" if feet else "cannot move"
    return Answer(
        AnimalResult(
            capacity=row.capacity,
            feet_per_turn=feet,
            feet_per_round=feet * PRINTED_MULE_FEET / best if as_printed else feet_per_round(feet),
            miles_per_day=miles_per_day(feet),
        ),
        daily(miles_per_day(feet)),
        f"Under {number(given.load)} cn, the {row.label.lower()} {pace}.",
        [core(f"Its full speed is {best} ft a turn."), *burden_steps(row.capacity)],
    )


ANIMAL = Calculator(
    "animal",
    "Animals",
    "How fast is a laden animal?",
    AnimalInput,
    AnimalResult,
    animal,
    [MULE_ROUND_RATE],
    keywords="horse mule pony camel pegasus unicorn mount ride fly pack encumbrance",
)
