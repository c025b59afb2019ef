"""Moving in a fight."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated, NamedTuple

from rules.calculators.calculator import Answer, Calculator, Step, core, ruling
from rules.calculators.inputs import Flag, Inputs, Whole
from rules.calculators.results import Chance, Figure, Result, YesNo
from rules.calculators.rolling import DiceRoller, Outcome
from rules.calculators.ruleset import BOOK, Ruleset
from rules.calculators.tables import OrderedTable, SingleFigure
from rules.systems.adnd.calculators.checks import (
    CHECK_DICE,
    Dexterity,
    check_step,
    fail_chance,
    fails,
    mark_dice,
)
from rules.systems.adnd.calculators.distance import FEET_PER_HEX, FURTHEST, HEX_STEP, in_feet, in_hexes
from rules.systems.adnd.calculators.measures import Rate, inches
from rules.text.refusals import Refused
from rules.text.words import Number, percent

MAX_HEXES = 100  # in one round


class Reach(NamedTuple):
    """The most hexes in a round: with a blow or shot, moving only, and running."""

    acting: int
    moving: int
    running: int


class CombatMoveRow(Inputs):
    rate: Rate
    acting: Annotated[int, Whole("With a blow or shot", "hexes", most=MAX_HEXES)]
    moving: Annotated[int, Whole("Moving only", "hexes", most=MAX_HEXES)]
    running: Annotated[int, Whole("Running", "hexes", most=MAX_HEXES)]


def _check_combat_moves(rows: Sequence[CombatMoveRow]) -> None:
    for index, row in enumerate(rows):
        if index and row.rate >= (above := rows[index - 1].rate):
            raise Refused(
                f"Each rate must be less than the last. The row above has {inches(above)}.", index, "rate"
            )
        if row.moving < row.acting:
            raise Refused("Moving only cannot be less than moving with a blow or shot.", index, "moving")
        if row.running <= row.moving:
            raise Refused("Running must be more than moving only.", index, "running")


COMBAT_MOVES = OrderedTable(
    "combat_moves",
    "Moves in a fight",
    CombatMoveRow,
    [(15, 4, 5, 6), (12, 3, 4, 5), (9, 2, 3, 4), (6, 1, 2, 3), (4, 0, 1, 2)],
    most=20,
    help="The most hexes or squares in a round, with the fastest rate first.",
    check=_check_combat_moves,
)
TURNING_HEXES = SingleFigure("turning_hexes", Whole("Turning around", "hexes", most=MAX_HEXES), 1)

ROWS_WITHOUT_DICE = COMBAT_MOVES.book[-2:]
SLOW_RUN_STEP = ruling(
    "The source gives no dice for running at the two slowest rates, so we use the same Dexterity check."
)


def turn_step(ruleset: Ruleset) -> Step:
    step = core(f"Turning around costs {in_hexes(ruleset[TURNING_HEXES])}.")
    return TURNING_HEXES.mark(step, ruleset, book=in_hexes(TURNING_HEXES.book))


def run_step(ruleset: Ruleset) -> Step:
    return mark_dice(
        core(f"A runner must pass a Dexterity check on {ruleset[CHECK_DICE].text}, or fall."), ruleset
    )


def row_for(rate: Number, ruleset: Ruleset) -> CombatMoveRow:
    """Return the row of `COMBAT_MOVES` for a rate: the nearest at or below it, or else the slowest."""
    rows = ruleset[COMBAT_MOVES]
    return next((row for row in rows if row.rate <= rate), rows[-1])


def reach_at(rate: Number, ruleset: Ruleset) -> Reach:
    row = row_for(rate, ruleset)
    return Reach(row.acting, row.moving, row.running)


def row_steps(rate: Number, ruleset: Ruleset) -> list[Step]:
    """Return a step that names the row used, if the rate has no row of its own."""
    if (used := row_for(rate, ruleset).rate) == rate:
        return []
    step = ruling(f"In a fight, {inches(rate)} uses the row for {inches(used)}.")
    if (by_the_book := row_for(rate, BOOK).rate) != used:
        step = COMBAT_MOVES.mark(step, ruleset, book=f"the row for {inches(by_the_book)}")
    return [step]


class CombatMoveInput(Inputs):
    rate: Rate
    hexes: Annotated[int, Whole("Hexes or squares to move", most=FURTHEST, example=5)]
    dexterity: Dexterity
    turn_around: Annotated[bool, Flag("Also turning around")] = False

    def hexes_spent(self, ruleset: Ruleset) -> int:
        return self.hexes + ruleset[TURNING_HEXES] if self.turn_around else self.hexes

    def is_run(self, ruleset: Ruleset) -> bool:
        reach = reach_at(self.rate, ruleset)
        return reach.moving < self.hexes_spent(ruleset) <= reach.running


class CombatMoveResult(Result):
    legal: Annotated[bool, YesNo("Allowed")]
    can_act: Annotated[bool, YesNo("May strike or shoot")]
    running: Annotated[bool, YesNo("Running")]
    fall_chance: Annotated[Fraction, Chance("Chance of falling")]
    feet: Annotated[Fraction, Figure("Distance", "ft")]


def _reach_step(rate: Number, ruleset: Ruleset) -> Step:
    row, book = row_for(rate, ruleset), reach_at(rate, BOOK)
    step = core(
        f"At {inches(row.rate)}, a round allows {in_hexes(row.acting)} with a blow or shot, "
        f"{row.moving} without, or {row.running} at a run."
    )
    if reach_at(rate, ruleset) == book:
        return step
    return COMBAT_MOVES.mark(step, ruleset, book=f"{book.acting}, {book.moving} and {book.running}")


def _steps(given: CombatMoveInput, ruleset: Ruleset) -> list[Step]:
    steps = [*row_steps(given.rate, ruleset), _reach_step(given.rate, ruleset)]
    if given.turn_around:
        steps.append(turn_step(ruleset))
    if given.is_run(ruleset):
        steps.append(run_step(ruleset))
        if row_for(given.rate, ruleset) in ROWS_WITHOUT_DICE:
            steps.append(SLOW_RUN_STEP)
        steps.append(check_step(given.dexterity, ruleset))
    return [*steps, HEX_STEP]


def combat_move(given: CombatMoveInput, ruleset: Ruleset) -> Answer[CombatMoveResult]:
    """Return whether a move is allowed, whether it leaves a blow, and the chance of a fall."""
    reach, spent = reach_at(given.rate, ruleset), given.hexes_spent(ruleset)
    result = CombatMoveResult(
        legal=spent <= reach.running,
        can_act=spent <= reach.acting,
        running=given.is_run(ruleset),
        fall_chance=fail_chance(given.dexterity, ruleset) if given.is_run(ruleset) else Fraction(0),
        feet=given.hexes * FEET_PER_HEX,
    )
    distance = f"{in_hexes(given.hexes)} ({in_feet(given.hexes)})"
    turn = "turn around and " if given.turn_around else ""
    move = f"{turn}move {distance}" if given.hexes else f"{turn}stay where you are"
    if not result.legal:
        figure = "Too far"
        sentence = (
            f"That takes {in_hexes(spent)}{', with the turn' if turn else ''}; "
            f"even a run allows only {reach.running}."
        )
    elif result.running:
        figure = f"{percent(result.fall_chance)} to fall"
        sentence = f"You {turn}run {distance}, with no blow or shot. Pass a Dexterity check, or you fall."
    elif result.can_act:
        figure, sentence = "Move and strike", f"You {move}, and may strike or shoot."
    else:
        figure, sentence = "Move only", f"You {move}, but may not strike or shoot."
    return Answer(result, figure, sentence, _steps(given, ruleset), mishap=result.fall_chance)


def resolve(given: CombatMoveInput, ruleset: Ruleset, dice_roller: DiceRoller) -> Outcome | None:
    """Roll a runner's Dexterity check, or return None if the move is not a run."""
    if not given.is_run(ruleset):
        return None
    if fails(dice_roller, "Dexterity check", given.dexterity, ruleset):
        return Outcome("Runs, and falls.", failed=True)
    return Outcome(f"Runs {in_hexes(given.hexes)} without falling.")


COMBAT_MOVE = Calculator(
    "combat_move",
    "Move or run in a fight",
    "Can I get there and still strike?",
    CombatMoveInput,
    CombatMoveResult,
    combat_move,
    keywords="combat melee round hexes squares run charge attack shoot turn dexterity fall trip",
    resolve=resolve,
    # When a group runs, each goes as far as their own rate allows.
    personal=["rate", "dexterity", "hexes", "turn_around"],
)
