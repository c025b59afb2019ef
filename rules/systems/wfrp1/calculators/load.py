"""Encumbrance."""

from fractions import Fraction
from functools import lru_cache
from typing import Annotated

from rules.calculators.calculator import Answer, Calculator, Step, core, ruling
from rules.calculators.inputs import Choice, Exact, Inputs, Whole
from rules.calculators.results import Figure, Result
from rules.calculators.ruleset import BOOK, Ruleset
from rules.calculators.tables import FigureSet, SingleFigure
from rules.loads.bands import Bands
from rules.systems.wfrp1.calculators.profile import HEAVIEST, Movement, Strength, Toughness
from rules.text.words import Number, count, number

MAX_POINTS = 10_000

CARRIERS = {"human": "Human, elf or halfling", "dwarf": "Dwarf", "horse": "Horse, pony or mule"}
COUNTED_AS = {"human": "Elves and halflings count as humans.", "horse": "Ponies and mules count as horses."}


# The points of encumbrance that each point of S can carry.
class CapacityFigures(Inputs):
    human: Annotated[int, Whole(CARRIERS["human"], "× S", least=1, most=MAX_POINTS)] = 100
    dwarf: Annotated[int, Whole(CARRIERS["dwarf"], "× S", least=1, most=MAX_POINTS)] = 200
    horse: Annotated[int, Whole(CARRIERS["horse"], "× S", least=1, most=MAX_POINTS)] = 300


CAPACITY = FigureSet("capacity", "Capacity per point of Strength", CapacityFigures)
OVERLOAD_STEP = SingleFigure(
    "overload_step", Whole("Overload that costs 1 M", "enc", least=1, most=MAX_POINTS), 50
)
BODY_WEIGHT = SingleFigure("body_weight", Whole("Weight of a body", "× (S + T)", most=MAX_POINTS), 100)


def capacity_of(ruleset: Ruleset, strength: int, carrier: str) -> int:
    """Return the points of encumbrance that can be carried with no loss of M."""
    per_strength: int = getattr(ruleset[CAPACITY], carrier)
    return strength * per_strength


def capacity_steps(ruleset: Ruleset, strength: int, carrier: str) -> list[Step]:
    capacity, per_strength = capacity_of(ruleset, strength, carrier), getattr(ruleset[CAPACITY], carrier)
    step = core(f"Capacity is S {strength} × {number(per_strength)}: {number(capacity)} points.")
    step = CAPACITY.mark(step, ruleset, carrier)
    return [step, ruling(COUNTED_AS[carrier])] if carrier in COUNTED_AS else [step]


def overload_step(ruleset: Ruleset) -> Step:
    step = core(
        f"A carrier loses 1 M for every {count(ruleset[OVERLOAD_STEP], 'point')} over capacity, rounding up."
    )
    return OVERLOAD_STEP.mark(step, ruleset, book=count(OVERLOAD_STEP.book, "point"))


def body_of(ruleset: Ruleset, strength: int, toughness: int) -> int:
    """Return what a creature weighs when it is carried, in points of encumbrance."""
    return (strength + toughness) * ruleset[BODY_WEIGHT]


def body_formula(ruleset: Ruleset) -> str:
    return f"(S + T) × {number(ruleset[BODY_WEIGHT])}"


def body_step(ruleset: Ruleset, subject: str) -> Step:
    """Return what a carried creature weighs, in a sentence that opens with `subject`."""
    return BODY_WEIGHT.mark(
        core(f"{subject} weighs {body_formula(ruleset)} points."), ruleset, book=body_formula(BOOK)
    )


@lru_cache(maxsize=1024)
def load_bands(movement: int, capacity: Number | None, points_per_movement: int) -> Bands:
    """Return the M left at each load. With no capacity, load never slows."""
    if capacity is None:
        return Bands({}, above=movement)
    return Bands(
        {capacity + points_per_movement * lost: movement - lost for lost in range(movement)}, above=0
    )


# A creature and its load.
class LoadInput(Inputs):
    movement: Movement
    strength: Strength
    toughness: Toughness
    load: Annotated[Fraction, Exact("Load", "encumbrance points", most=HEAVIEST, example=340)]
    carrier: Annotated[str, Choice("Carrier", CARRIERS)] = "human"


# What the creature can carry, the M left to it, and its own weight.
class LoadResult(Result):
    capacity: Annotated[int, Figure("Capacity", "points")]
    movement: Annotated[Fraction, Figure("Movement")]
    body: Annotated[int, Figure("Weight when carried", "points")]


def load(given: LoadInput, ruleset: Ruleset) -> Answer[LoadResult]:
    """Return the M that a load leaves."""
    capacity = capacity_of(ruleset, given.strength, given.carrier)
    movement = load_bands(given.movement, capacity, ruleset[OVERLOAD_STEP]).at(given.load)
    if given.load > capacity:
        sentence = (
            f"The load is {count(given.load - capacity, 'point')} over capacity, "
            f"and costs {given.movement - movement} M."
        )
    else:
        sentence = f"The load is within capacity, with {count(capacity - given.load, 'point')} to spare."
    return Answer(
        LoadResult(
            capacity=capacity, movement=movement, body=body_of(ruleset, given.strength, given.toughness)
        ),
        f"M {movement}",
        sentence,
        [
            *capacity_steps(ruleset, given.strength, given.carrier),
            overload_step(ruleset),
            body_step(ruleset, "A creature that is carried"),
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
