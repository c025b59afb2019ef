"""How far and how fast: in combat, and out of it."""

import math
from fractions import Fraction
from typing import Annotated

from rules.calculators.calculator import Answer, Calculator, Step, added, ruling
from rules.calculators.inputs import Exact, Flag, Inputs, Whole
from rules.calculators.results import Figure, Result, Table
from rules.calculators.ruleset import BOOK, Ruleset
from rules.calculators.tables import FigureSet, SingleFigure
from rules.systems.wfrp1.calculators.speeds import MAX_MPH, mph_table, require_paces_in_order
from rules.systems.wfrp2.calculators.profile import FASTEST, Plate
from rules.text.words import Number, count, number, numbers, scales

YARDS_PER_SQUARE = 2
MOVES = ("move", "disengage", "charge", "run")
PACES = ("hampered", "standard")
MAX_SQUARES = 20


# How far the movement actions go.
class CombatMoves(Inputs):
    move: Annotated[int, Whole("Move or Disengage", "× M squares", least=1, most=MAX_SQUARES)] = 1
    charge: Annotated[int, Whole("Charge", "× M squares", least=1, most=MAX_SQUARES)] = 2
    run: Annotated[int, Whole("Run", "× M squares", least=1, most=MAX_SQUARES)] = 3
    least_charge: Annotated[int, Whole("Shortest charge", "yards", least=1, most=100)] = 4
    difficult_terrain: Annotated[Fraction, Exact("Difficult terrain", "× a Move", above=0, most=1)] = (
        Fraction(1, 2)
    )


# The yards that each point of M covers in a minute, out of combat.
class YardsAMinute(Inputs):
    hampered: Annotated[int, Whole("Hampered", "× M yards", least=1, most=1000)] = 12
    standard: Annotated[int, Whole("Standard", "× M yards", least=1, most=1000)] = 24


# The miles per hour of one M, at each pace.
class MphRow(Inputs):
    hampered: Annotated[Fraction, Exact("Hampered", "mph", above=0, most=MAX_MPH)]
    standard: Annotated[Fraction, Exact("Standard", "mph", above=0, most=MAX_MPH)]


COMBAT_MOVES = FigureSet("combat_moves", "Moves in combat", CombatMoves)
PLATE_COST = SingleFigure("plate_cost", Whole("Plate armour costs", "M", most=FASTEST), 1)
YARDS_A_MINUTE = FigureSet(
    "yards_a_minute",
    "Yards a minute",
    YardsAMinute,
    help="Miles per hour have a table of their own, and do not follow these.",
    check=lambda figures: require_paces_in_order(figures, PACES),
)
MPH = mph_table(
    MphRow,
    {
        1: (0.5, 1),
        2: (1, 2),
        3: (1.25, 2.5),
        4: (1.75, 3.5),
        5: (2.25, 4.5),
        6: (2.75, 5.5),
        7: (3, 6),
        8: (3.5, 7),
        9: (4, 8),
        10: (4.5, 9),
    },
)

PLATE_FLOOR_STEP = ruling("Plate armour never takes Movement below 1.")
LEAVING_MELEE = "Leave a melee without a Disengage, and each opponent gets a free attack."


def plate_step(ruleset: Ruleset) -> Step:
    step = added(f"Plate armour costs {ruleset[PLATE_COST]} M, unless its wearer has the Sturdy talent.")
    return PLATE_COST.mark(step, ruleset)


def squares_step(ruleset: Ruleset) -> Step:
    def multiples(moves: CombatMoves) -> str:
        move = "M" if moves.move == 1 else f"{moves.move} × M"
        return f"{move} squares, Charge {moves.charge} × M and Run {moves.run} × M"

    step = added(
        f"Move and Disengage cover {multiples(ruleset[COMBAT_MOVES])}. A square is {YARDS_PER_SQUARE} yards."
    )
    return COMBAT_MOVES.mark(step, ruleset, "move", "charge", "run", book=multiples(COMBAT_MOVES.book))


def terrain_step(ruleset: Ruleset) -> Step:
    step = added(
        f"Difficult terrain {scales('Move and Disengage', ruleset[COMBAT_MOVES].difficult_terrain)}, "
        "rounding squares up, and rules out a Run. It does not shorten a Charge."
    )
    return COMBAT_MOVES.mark(step, ruleset, "difficult_terrain")


def minute_step(ruleset: Ruleset) -> Step:
    def multiples(figures: YardsAMinute) -> str:
        return f"{number(figures.standard)} × M yards, or {number(figures.hampered)} × M when hampered"

    step = added(f"In a minute out of combat, a character covers {multiples(ruleset[YARDS_A_MINUTE])}.")
    return YARDS_A_MINUTE.mark(step, ruleset, book=multiples(YARDS_A_MINUTE.book))


def charging_step(ruleset: Ruleset) -> Step:
    least = ruleset[COMBAT_MOVES].least_charge
    step = added(
        f"A charge must cover {count(least, 'yard')} or more, "
        f"and its last {count(least, 'yard')} must be in a straight line."
    )
    return COMBAT_MOVES.mark(step, ruleset, "least_charge")


def mph_step(ruleset: Ruleset, movement: Number, pace: str) -> Step:
    step = added(f"M {movement} at {pace} pace is {number(mph(ruleset, movement, pace))} mph.")
    return MPH.mark(step, ruleset, pace, row=str(int(movement)))


def armoured(ruleset: Ruleset, movement: int, plate: bool, sturdy: bool) -> int:
    """Return the M that is left after plate armour."""
    return max(movement - ruleset[PLATE_COST], 1) if plate and not sturdy and movement else movement


def armour_steps(ruleset: Ruleset, movement: int, plate: bool, sturdy: bool) -> list[Step]:
    if not plate:
        return []
    cost, left = ruleset[PLATE_COST], armoured(ruleset, movement, plate, sturdy)
    step = plate_step(ruleset)
    if left < movement:
        step = PLATE_COST.mark(added(f"Plate armour costs {cost} M: M {movement} becomes M {left}."), ruleset)
    return [step] if sturdy or movement - left == cost else [step, PLATE_FLOOR_STEP]


def squares(ruleset: Ruleset, movement: int, action: str, difficult_terrain: bool = False) -> int:
    """Return the squares that a movement action covers."""
    moves = ruleset[COMBAT_MOVES]
    in_the_open = movement * {"charge": moves.charge, "run": moves.run}.get(action, moves.move)
    if not difficult_terrain or action == "charge":
        return in_the_open
    return 0 if action == "run" else math.ceil(in_the_open * moves.difficult_terrain)


def yards(ruleset: Ruleset, movement: int, action: str, difficult_terrain: bool = False) -> int:
    return squares(ruleset, movement, action, difficult_terrain) * YARDS_PER_SQUARE


def yards_per_minute(ruleset: Ruleset, movement: int, pace: str) -> int:
    per_movement: int = getattr(ruleset[YARDS_A_MINUTE], pace)
    return movement * per_movement


def mph(ruleset: Ruleset, movement: Number, pace: str) -> Fraction:
    return Fraction(getattr(ruleset[MPH][str(int(movement))], pace) if movement >= 1 else 0)


# A Movement score, with the armour and terrain that cut it.
class MoveInput(Inputs):
    movement: Annotated[
        int,
        Whole("Movement", "M", least=1, most=FASTEST, example=4, help="Before any penalty for plate armour."),
    ]
    difficult_terrain: Annotated[bool, Flag("Difficult terrain")] = False
    plate: Plate = False
    sturdy: Annotated[bool, Flag("Sturdy talent", when={"plate": [True]})] = False


# The yards of each movement action, and the speeds out of combat.
class MoveResult(Result):
    movement: Annotated[int, Figure("Movement")]
    move_yards: Annotated[int, Figure("Move or Disengage", "yards")]
    charge_yards: Annotated[int, Figure("Charge", "yards")]
    run_yards: Annotated[int, Figure("Run", "yards")]
    hampered_yards_per_minute: Annotated[int, Figure("In a minute, at hampered pace", "yards")]
    standard_yards_per_minute: Annotated[int, Figure("In a minute, at standard pace", "yards")]
    hampered_mph: Annotated[Fraction, Figure("Hampered speed", "mph")]
    standard_mph: Annotated[Fraction, Figure("Standard speed", "mph")]


def move(given: MoveInput, ruleset: Ruleset) -> Answer[MoveResult]:
    """Return how far someone moves, in combat and out of it."""
    movement = armoured(ruleset, given.movement, given.plate, given.sturdy)
    difficult = given.difficult_terrain
    result = MoveResult(
        movement=movement,
        move_yards=yards(ruleset, movement, "move", difficult),
        charge_yards=yards(ruleset, movement, "charge", difficult),
        run_yards=yards(ruleset, movement, "run", difficult),
        hampered_yards_per_minute=yards_per_minute(ruleset, movement, "hampered"),
        standard_yards_per_minute=yards_per_minute(ruleset, movement, "standard"),
        hampered_mph=mph(ruleset, movement, "hampered"),
        standard_mph=mph(ruleset, movement, "standard"),
    )
    reach, charge = count(result.move_yards, "yard"), count(result.charge_yards, "yard")
    on_the_grid = numbers(*(squares(ruleset, movement, action, difficult) for action in MOVES))
    changed_paces = [pace for pace in PACES if mph(ruleset, movement, pace) != mph(BOOK, movement, pace)]
    return Answer(
        result,
        reach,
        f"You can move {reach} or charge {charge}, but the ground is too bad for running."
        if difficult
        else f"You can move {reach}, charge {charge} or run {count(result.run_yards, 'yard')}.",
        [
            *armour_steps(ruleset, given.movement, given.plate, given.sturdy),
            squares_step(ruleset),
            *([terrain_step(ruleset)] if difficult else []),
            minute_step(ruleset),
            *(mph_step(ruleset, movement, pace) for pace in changed_paces),
        ],
        [charging_step(ruleset).text, LEAVING_MELEE],
        tables=[Table(("On a grid", *map(str.capitalize, MOVES)), [["Squares", *on_the_grid]])],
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
