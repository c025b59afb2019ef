"""Encumbrance."""

from fractions import Fraction
from functools import lru_cache
from typing import Annotated

from rules.calculators.calculator import Answer, Calculator, Step, core, ruling
from rules.calculators.inputs import Choice, Exact, Inputs
from rules.calculators.results import Figure, Result
from rules.calculators.ruleset import Ruleset
from rules.loads.bands import Bands
from rules.systems.wfrp1.calculators.profile import HEAVIEST, Movement, Strength, Toughness
from rules.text.words import Number, number

CAPACITY_PER_STRENGTH = {"human": 100, "dwarf": 200, "horse": 300}
POINTS_PER_MOVEMENT = 50

CARRIERS = {"human": "Human, elf or halfling", "dwarf": "Dwarf", "horse": "Horse, pony or mule"}
COUNTED_AS = {"human": "Elves and halflings count as humans.", "horse": "Ponies and mules count as horses."}
OVERLOAD_STEP = core(f"Each started {POINTS_PER_MOVEMENT} points above capacity costs 1 M.")


def capacity_of(strength: int, carrier: str) -> int:
    """Return the points of encumbrance that can be carried with no loss of M."""
    return strength * CAPACITY_PER_STRENGTH[carrier]


def capacity_steps(strength: int, carrier: str) -> list[Step]:
    capacity = number(capacity_of(strength, carrier))
    step = core(f"Capacity is S {strength} × {CAPACITY_PER_STRENGTH[carrier]}: {capacity} points.")
    return [step, ruling(COUNTED_AS[carrier])] if carrier in COUNTED_AS else [step]


def body_of(strength: int, toughness: int) -> int:
    """Return what a creature weighs when it is carried, in points of encumbrance."""
    return (strength + toughness) * 100


@lru_cache(maxsize=1024)
def load_bands(movement: int, capacity: Number | None) -> Bands:
    """Return the M left at each load. With no capacity, load never slows."""
    if capacity is None:
        return Bands({}, above=movement)
    return Bands(
        {capacity + POINTS_PER_MOVEMENT * lost: movement - lost for lost in range(movement)}, above=0
    )


# A creature and its load.
class LoadInput(Inputs):
    movement: Movement
    strength: Strength
    toughness: Toughness
    load: Annotated[Fraction, Exact("Load", "points", most=HEAVIEST, example=340)]
    carrier: Annotated[str, Choice("Carrier", CARRIERS)] = "human"


# What the creature can carry, the M left to it, and its own weight.
class LoadResult(Result):
    capacity: Annotated[int, Figure("Capacity", "points")]
    movement: Annotated[Fraction, Figure("Movement")]
    body: Annotated[int, Figure("Weight when carried", "points")]


def load(given: LoadInput, ruleset: Ruleset) -> Answer[LoadResult]:
    """Return the M that a load leaves."""
    capacity = capacity_of(given.strength, given.carrier)
    movement = load_bands(given.movement, capacity).at(given.load)
    if given.load > capacity:
        sentence = (
            f"That is {number(given.load - capacity)} over capacity, and costs {given.movement - movement} M."
        )
    else:
        sentence = f"That is within capacity, with {number(capacity - given.load)} to spare."
    return Answer(
        LoadResult(capacity=capacity, movement=movement, body=body_of(given.strength, given.toughness)),
        f"M {movement}",
        sentence,
        [
            *capacity_steps(given.strength, given.carrier),
            OVERLOAD_STEP,
            core("Carried, a body weighs (S + T) × 100."),
        ],
    )


LOAD = Calculator(
    "load",
    "Encumbrance",
    "Does this load slow me down?",
    LoadInput,
    LoadResult,
    load,
    keywords="weight carry capacity strength burden body",
)
