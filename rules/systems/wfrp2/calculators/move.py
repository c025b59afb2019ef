"""How far and how fast: in combat, and out of it."""

import math
from fractions import Fraction
from typing import Annotated

from rules.calculators.calculator import Answer, Calculator, Step, added, ruling
from rules.calculators.inputs import Flag, Inputs, Whole
from rules.calculators.results import Figure, Result, Table
from rules.calculators.ruleset import Ruleset
from rules.systems.wfrp2.calculators.profile import FASTEST, Plate
from rules.text.words import Number, count, number, numbers

YARDS_PER_SQUARE = 2
SQUARES_PER_MOVEMENT = {"move": 1, "disengage": 1, "charge": 2, "run": 3}
YARDS_A_MINUTE_PER_MOVEMENT = {"hampered": 12, "standard": 24}
# By M, from 0. Quarters are exact in binary, so these floats lose nothing.
MPH = {
    "hampered": (0, 0.5, 1, 1.25, 1.75, 2.25, 2.75, 3, 3.5, 4, 4.5),
    "standard": (0, 1, 2, 2.5, 3.5, 4.5, 5.5, 6, 7, 8, 9),
}

PLATE_STEP = added("Plate armour costs 1 M, unless its wearer is Sturdy.")
PLATE_FLOOR_STEP = ruling("Plate armour never takes Movement below 1.")
SQUARES_STEP = added(
    f"Move and Disengage cover M squares, Charge {SQUARES_PER_MOVEMENT['charge']} × M and "
    f"Run {SQUARES_PER_MOVEMENT['run']} × M. A square is {YARDS_PER_SQUARE} yards."
)
TERRAIN_STEP = added(
    "Difficult terrain halves Move and Disengage, rounding squares up, and rules out a Run. "
    "Nothing else changes."
)
MINUTE_STEP = added(
    f"Out of combat, a minute covers {YARDS_A_MINUTE_PER_MOVEMENT['standard']} × M yards, "
    f"or {YARDS_A_MINUTE_PER_MOVEMENT['hampered']} × M when hampered."
)
CHARGING = "A charge must cover 4 yards or more, and its last 4 must be in a straight line."
LEAVING_MELEE = "Leave a melee without a Disengage, and each opponent gets a free attack."


def armoured(movement: int, plate: bool, sturdy: bool) -> int:
    """Return the M that is left after plate armour."""
    return movement - 1 if plate and not sturdy and movement > 1 else movement


def armour_steps(movement: int, plate: bool, sturdy: bool) -> list[Step]:
    if not plate:
        return []
    if (left := armoured(movement, plate, sturdy)) < movement:
        return [added(f"Plate armour costs 1 M: M {movement} becomes M {left}.")]
    return [PLATE_STEP] if sturdy else [PLATE_STEP, PLATE_FLOOR_STEP]


def squares(movement: int, action: str, difficult_terrain: bool = False) -> int:
    """Return the squares that a movement action covers."""
    in_the_open = movement * SQUARES_PER_MOVEMENT[action]
    if not difficult_terrain or action == "charge":
        return in_the_open
    return 0 if action == "run" else math.ceil(Fraction(in_the_open, 2))


def yards(movement: int, action: str, difficult_terrain: bool = False) -> int:
    return squares(movement, action, difficult_terrain) * YARDS_PER_SQUARE


def yards_per_minute(movement: int, pace: str) -> int:
    return movement * YARDS_A_MINUTE_PER_MOVEMENT[pace]


def mph(movement: Number, pace: str) -> Fraction:
    return Fraction(MPH[pace][int(movement)])


# A Movement score, with the armour and terrain that cut it.
class MoveInput(Inputs):
    movement: Annotated[int, Whole("Movement", "M", least=1, most=FASTEST, example=4, help="Before armour.")]
    difficult_terrain: Annotated[bool, Flag("Difficult terrain")] = False
    plate: Plate = False
    sturdy: Annotated[bool, Flag("Sturdy talent", when={"plate": [True]})] = False


# The yards of each movement action, and the speeds out of combat.
class MoveResult(Result):
    movement: Annotated[int, Figure("Movement")]
    move_yards: Annotated[int, Figure("Move or Disengage", "yards")]
    charge_yards: Annotated[int, Figure("Charge", "yards")]
    run_yards: Annotated[int, Figure("Run", "yards")]
    hampered_yards_per_minute: Annotated[int, Figure("A minute, hampered", "yards")]
    standard_yards_per_minute: Annotated[int, Figure("A minute, standard", "yards")]
    hampered_mph: Annotated[Fraction, Figure("Hampered speed", "mph")]
    standard_mph: Annotated[Fraction, Figure("Standard speed", "mph")]


def move(given: MoveInput, ruleset: Ruleset) -> Answer[MoveResult]:
    """Return how far someone moves, in combat and out of it."""
    movement, difficult = armoured(given.movement, given.plate, given.sturdy), given.difficult_terrain
    result = MoveResult(
        movement=movement,
        move_yards=yards(movement, "move", difficult),
        charge_yards=yards(movement, "charge", difficult),
        run_yards=yards(movement, "run", difficult),
        hampered_yards_per_minute=yards_per_minute(movement, "hampered"),
        standard_yards_per_minute=yards_per_minute(movement, "standard"),
        hampered_mph=mph(movement, "hampered"),
        standard_mph=mph(movement, "standard"),
    )
    reach, charge = count(result.move_yards, "yard"), number(result.charge_yards)
    on_the_grid = numbers(*(squares(movement, action, difficult) for action in SQUARES_PER_MOVEMENT))
    return Answer(
        result,
        reach,
        f"You can move {reach} or charge {charge}, but the ground is too bad for running."
        if difficult
        else f"You can move {reach}, charge {charge} or run {number(result.run_yards)}.",
        [
            *armour_steps(given.movement, given.plate, given.sturdy),
            SQUARES_STEP,
            *([TERRAIN_STEP] if difficult else []),
            MINUTE_STEP,
        ],
        [CHARGING, LEAVING_MELEE],
        tables=[
            Table(("On a grid", *map(str.capitalize, SQUARES_PER_MOVEMENT)), [["Squares", *on_the_grid]])
        ],
    )


MOVE = Calculator(
    "move",
    "Move",
    "How far can I move, charge or run?",
    MoveInput,
    MoveResult,
    move,
    keywords="disengage squares yards speed mph hampered difficult terrain plate armour sturdy",
    personal=["movement", "plate", "sturdy"],
)
