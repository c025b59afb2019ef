"""Moving in a fight."""

from fractions import Fraction
from typing import Annotated, NamedTuple

from rules.calculators.calculator import Answer, Calculator, Step, core, ruling
from rules.calculators.inputs import Flag, Inputs, Whole
from rules.calculators.results import Chance, Figure, Result, YesNo
from rules.calculators.rolling import DiceRoller, Outcome
from rules.calculators.ruleset import Ruleset
from rules.systems.adnd.calculators.checks import CHECK, Dexterity, check_step, fail_chance, fails
from rules.systems.adnd.calculators.distance import FEET_PER_HEX, FURTHEST, HEX_STEP, in_feet, in_hexes
from rules.systems.adnd.calculators.measures import Rate, inches
from rules.text.words import Number, percent


class Reach(NamedTuple):
    """The most hexes in a round: with a blow or shot, moving only, and running."""

    acting: int
    moving: int
    running: int


REACH = {15: Reach(4, 5, 6), 12: Reach(3, 4, 5), 9: Reach(2, 3, 4), 6: Reach(1, 2, 3), 4: Reach(0, 1, 2)}
ROWS_WITHOUT_DICE = (6, 4)
TURNING_HEXES = 1

TURN_STEP = core(f"Turning around costs {in_hexes(TURNING_HEXES)}.")
RUN_STEP = core(f"A runner falls unless a Dexterity check on {CHECK} passes.")
SLOW_RUN_STEP = ruling("The source names no dice for the two slowest rows; they take the same check.")


def row_for(rate: Number) -> int:
    """Return the row of `REACH` for a rate: the nearest at or below it, or else the slowest."""
    return max((row for row in REACH if row <= rate), default=min(REACH))


def reach_at(rate: Number) -> Reach:
    return REACH[row_for(rate)]


def row_steps(rate: Number) -> list[Step]:
    """Return a step that names the row used, if the rate has no row of its own."""
    if rate in REACH:
        return []
    return [ruling(f"In a fight, {inches(rate)} uses the row for {inches(row_for(rate))}.")]


class CombatMoveInput(Inputs):
    rate: Rate
    hexes: Annotated[int, Whole("Hexes or squares to move", most=FURTHEST, example=5)]
    dexterity: Dexterity
    turn_around: Annotated[bool, Flag("Turning around too")] = False

    @property
    def hexes_spent(self) -> int:
        return self.hexes + TURNING_HEXES if self.turn_around else self.hexes

    @property
    def is_run(self) -> bool:
        return self.hexes_spent == reach_at(self.rate).running


class CombatMoveResult(Result):
    legal: Annotated[bool, YesNo("Allowed")]
    can_act: Annotated[bool, YesNo("May strike or shoot")]
    running: Annotated[bool, YesNo("Running")]
    fall_chance: Annotated[Fraction, Chance("Falling")]
    feet: Annotated[Fraction, Figure("Distance", "ft")]


def _steps(given: CombatMoveInput) -> list[Step]:
    row, reach = row_for(given.rate), reach_at(given.rate)
    steps = row_steps(given.rate)
    steps.append(
        core(
            f"At {inches(row)}, a round allows {in_hexes(reach.acting)} with a blow or shot, "
            f"{reach.moving} without, or {reach.running} at a run."
        )
    )
    if given.turn_around:
        steps.append(TURN_STEP)
    if given.is_run:
        steps.append(RUN_STEP)
        if row in ROWS_WITHOUT_DICE:
            steps.append(SLOW_RUN_STEP)
        steps.append(check_step(given.dexterity))
    return [*steps, HEX_STEP]


def combat_move(given: CombatMoveInput, ruleset: Ruleset) -> Answer[CombatMoveResult]:
    """Return whether a move is allowed, whether it leaves a blow, and the chance of a fall."""
    reach = reach_at(given.rate)
    result = CombatMoveResult(
        legal=given.hexes_spent <= reach.running,
        can_act=given.hexes_spent <= reach.acting,
        running=given.is_run,
        fall_chance=fail_chance(given.dexterity) if given.is_run else Fraction(0),
        feet=given.hexes * FEET_PER_HEX,
    )
    distance = f"{in_hexes(given.hexes)} ({in_feet(given.hexes)})"
    turn = "turn around and " if given.turn_around else ""
    move = f"{turn}move {distance}" if given.hexes else f"{turn}stay where you are"
    if not result.legal:
        figure = "Too far"
        sentence = (
            f"That takes {in_hexes(given.hexes_spent)}{', with the turn' if turn else ''}; "
            f"even a run allows only {reach.running}."
        )
    elif result.running:
        figure = f"{percent(result.fall_chance)} to fall"
        sentence = f"You {turn}run {distance}, with no blow or shot. Check Dexterity, or fall."
    elif result.can_act:
        figure, sentence = "Move and strike", f"You {move}, and may strike or shoot."
    else:
        figure, sentence = "Move only", f"You {move}, but may not strike or shoot."
    return Answer(result, figure, sentence, _steps(given), mishap=result.fall_chance)


def resolve(given: CombatMoveInput, ruleset: Ruleset, dice_roller: DiceRoller) -> Outcome | None:
    """Roll a runner's Dexterity check, or return None if the move is not a run."""
    if not given.is_run:
        return None
    if fails(dice_roller, "Dexterity check", given.dexterity):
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
