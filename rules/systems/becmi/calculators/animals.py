"""Riding and pack animals."""

from fractions import Fraction
from typing import Annotated, Any

from rules.calculators.calculator import Answer, Calculator, core
from rules.calculators.inputs import Exact, Flag, Inputs
from rules.calculators.results import Figure, Result
from rules.calculators.ruleset import BOOK, Ruleset
from rules.systems.becmi.calculators.speed import (
    HEAVIEST,
    FeetPerTurn,
    MilesPerDay,
    daily,
    feet_per_round,
    miles_per_day,
)
from rules.systems.becmi.loads.animals import MULE_ROUND_RATE
from rules.systems.becmi.loads.overload import OVERLOAD, burden_bands, burden_steps
from rules.systems.becmi.loads.stat_blocks import CHARACTERS, MOUNTS, mount_types
from rules.text.words import number


def _for_flyers(ruleset: Ruleset) -> dict[str, Any]:
    return {
        "when": {"kind": [kind for kind, stats in mount_types(ruleset).items() if stats.flying_feet_per_turn]}
    }


def _rider_help(ruleset: Ruleset) -> dict[str, Any]:
    human = ruleset[CHARACTERS.table].get("human")
    return {"help": f"A human rider weighs {number(human.cargo_weight())} cn." if human else ""}


class AnimalInput(Inputs):
    kind: Annotated[str, MOUNTS.table.choice("Animal")]
    load: Annotated[
        Fraction, Exact("Load", "cn", most=HEAVIEST, example=2400, follows=_rider_help, **_rider_help(BOOK))
    ] = Fraction(0)
    flying: Annotated[bool, Flag("Flying", follows=_for_flyers, **_for_flyers(BOOK))] = False


class AnimalResult(Result):
    capacity: Annotated[Fraction, Figure("Capacity", "cn")]
    feet_per_turn: FeetPerTurn
    feet_per_round: Annotated[Fraction, Figure("Encounter speed", "ft a round")]
    miles_per_day: MilesPerDay


def animal(given: AnimalInput, ruleset: Ruleset) -> Answer[AnimalResult]:
    """Return an animal's speeds under a load."""
    row, label = mount_types(ruleset)[given.kind], ruleset[MOUNTS.table].labels[given.kind]
    flies = given.flying and row.flying_feet_per_turn > 0
    best = row.flying_feet_per_turn if flies else row.feet_per_turn
    feet = burden_bands(row.capacity, best, ruleset).at(given.load)
    if not feet:
        pace = "cannot move"
    else:
        pace = "keeps its full speed" if feet == best else f"goes at {ruleset[OVERLOAD].pace}"
    full_speed = core(f"Its full speed is {number(best)} ft a turn.")
    speed_column = "flying_feet_per_turn" if flies else "feet_per_turn"
    steps = [MOUNTS.table.mark(full_speed, ruleset, speed_column, row=given.kind)]
    if (in_the_book := mount_types(BOOK).get(given.kind)) and in_the_book.capacity != row.capacity:
        capacity = core(f"Its capacity is {number(row.capacity)} cn.")
        steps.append(MOUNTS.table.mark(capacity, ruleset, "capacity", row=given.kind))
    return Answer(
        AnimalResult(
            capacity=row.capacity,
            feet_per_turn=feet,
            feet_per_round=feet_per_round(feet) if flies else row.encounter_speed(feet),
            miles_per_day=miles_per_day(feet),
        ),
        daily(miles_per_day(feet)),
        f"Carrying {number(given.load)} cn, the {label.lower()} {pace}.",
        [*steps, *burden_steps(row.capacity, ruleset)],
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
