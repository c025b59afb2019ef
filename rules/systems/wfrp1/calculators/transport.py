"""Mounts, vehicles and boats."""

from fractions import Fraction
from typing import Annotated, NamedTuple

from rules.calculators.calculator import Answer, Calculator, Step, Switch, core, ruling
from rules.calculators.inputs import Choice, Inputs
from rules.calculators.results import Figure, Result
from rules.calculators.ruleset import Ruleset
from rules.systems.wfrp1.calculators.pace import (
    ROUNDS_PER_TURN,
    Mph,
    SteadyPace,
    YardsPerRound,
    YardsPerTurn,
    mph,
    yards_per_round,
)
from rules.text.words import count, number


class Animal(NamedTuple):
    """A mount's row in the table of profiles."""

    movement: int
    strength: int
    wounds: int


ANIMALS = {
    "riding_horse": Animal(8, 3, 5),
    "warhorse": Animal(8, 5, 11),
    "draft_horse": Animal(6, 4, 5),
    "pony": Animal(7, 2, 5),
    "mule": Animal(7, 2, 5),
}
VEHICLES = {"cart": 6, "wagon": 3, "coach": 4}
BOATS = {"rowing_boat": 3, "small_sailing_boat": 4, "barge": 2, "sailing_ship": 5}
UNDER_SAIL = ("small_sailing_boat", "sailing_ship")
MOVEMENTS = {kind: animal.movement for kind, animal in ANIMALS.items()} | VEHICLES | BOATS
LABELS = {kind: kind.replace("_", " ").capitalize() for kind in MOVEMENTS}

SPEED_CHANGES = {"none": Fraction(0), "with": Fraction(1, 4), "against": Fraction(-1, 4)}
DIRECTIONS = {"none": "None", "with": "With us", "against": "Against us"}
PRINTED_SHIP_YARDS = 50

SHIP_ROUND_RATE = Switch(
    "ship_round_rate",
    "The sailing ship’s speed a round",
    {"corrected": "20 yards, as its M implies", "printed": "50 yards, as the source prints it"},
    "The source’s figure for a round agrees with neither the ship’s M nor its 120 yards a turn.",
)


def speed_factor(pace: str, current: str = "none", wind: str = "none") -> tuple[Fraction, list[Step]]:
    """Return what pace, current and wind multiply the standard speed by, and the working."""
    factor = 1 + SPEED_CHANGES[current] + SPEED_CHANGES[wind]
    steps = []
    if (current, wind) != ("none", "none"):
        steps.append(core(f"Current and wind each add or take off a quarter: × {number(factor)}."))
    if pace == "cautious":
        factor /= 2
        steps.append(core("Cautious pace halves it."))
    return factor, steps


# A mount, vehicle or boat, with its pace and any current or wind.
class TransportInput(Inputs):
    kind: Annotated[str, Choice("Transport", LABELS)]
    pace: SteadyPace = "standard"
    current: Annotated[str, Choice("Current", DIRECTIONS, when={"kind": BOATS})] = "none"
    wind: Annotated[str, Choice("Wind", DIRECTIONS, when={"kind": UNDER_SAIL})] = "none"


# Its speed by the round, the turn and the hour.
class TransportResult(Result):
    movement: Annotated[int, Figure("Movement")]
    yards_per_round: YardsPerRound
    yards_per_turn: YardsPerTurn
    mph: Mph


def transport(given: TransportInput, ruleset: Ruleset) -> Answer[TransportResult]:
    """Return the speed of a mount, vehicle or boat."""
    movement = MOVEMENTS[given.kind]
    factor, steps = speed_factor(
        given.pace,
        given.current if given.kind in BOATS else "none",
        given.wind if given.kind in UNDER_SAIL else "none",
    )
    standard = yards_per_round(movement, "standard")
    as_printed = given.kind == "sailing_ship" and ruleset[SHIP_ROUND_RATE] == "printed"
    result = TransportResult(
        movement=movement,
        yards_per_round=(PRINTED_SHIP_YARDS if as_printed else standard) * factor,
        yards_per_turn=standard * ROUNDS_PER_TURN * factor,
        mph=mph(movement, "standard") * factor,
    )
    return Answer(
        result,
        f"{number(result.mph)} mph",
        f"The {LABELS[given.kind].lower()} makes {count(result.yards_per_round, 'yard')} a round.",
        [core(f"It has M {movement}."), ruling("Its miles per hour are a walker’s of the same M."), *steps],
    )


TRANSPORT = Calculator(
    "transport",
    "Transport",
    "How fast is a mount, coach or boat?",
    TransportInput,
    TransportResult,
    transport,
    [SHIP_ROUND_RATE],
    keywords="horse pony mule cart wagon barge ship river current wind ride sail",
)
