"""The three paces: cautious, standard and running."""

from fractions import Fraction
from typing import Annotated

from rules.calculators.calculator import Answer, Calculator, added, core, ruling
from rules.calculators.inputs import Choice, Flag, Inputs
from rules.calculators.results import Chance, Figure, Result
from rules.calculators.rolling import DiceRoller, Outcome
from rules.calculators.ruleset import Ruleset
from rules.systems.wfrp1.calculators.profile import Movement, why_immobile
from rules.systems.wfrp1.calculators.risk import pace_modifier, pass_chance, risk_step, take_tests
from rules.systems.wfrp1.calculators.speeds import (
    DIFFICULT_GROUND_SPEED,
    OBSTACLE_SPEED,
    PACES,
    ROUNDS_PER_TURN,
    YARDS_PER_INCH,
    changed_mph_steps,
    difficult_ground_step,
    is_rebuilt,
    mph,
    yards_per_round,
)
from rules.text.words import count, number, percent, scales

SteadyPace = Annotated[str, Choice("Pace", {"standard": "Standard", "cautious": "Cautious"})]
DifficultGround = Annotated[
    bool,
    Flag("Difficult ground", help="Anything wet, overgrown, loose or steep: bog, woodland, rubble, stairs."),
]
YardsPerRound = Annotated[Fraction, Figure("Distance in a round", "yards")]
YardsPerTurn = Annotated[Fraction, Figure("Distance in a turn", "yards")]
Mph = Annotated[Fraction, Figure("Speed", "mph")]


# One round's move: who makes it, at what pace and over what.
class PaceInput(Inputs):
    movement: Movement
    pace: Annotated[
        str, Choice("Pace", {"standard": "Standard", "cautious": "Cautious", "running": "Running"})
    ] = "standard"
    difficult_ground: DifficultGround = False
    obstacle: Annotated[
        bool,
        Flag("An obstacle", help="A ditch, a low wall, a door or a window, or getting on or off a mount."),
    ] = False
    underground: Annotated[bool, Flag("Underground")] = False

    @property
    def risk_tests(self) -> int:
        """The number of Risk tests this round: one for each hazard, and none at cautious pace."""
        hazards = [self.underground, self.difficult_ground, self.obstacle]
        return 0 if self.pace == "cautious" else hazards.count(True)


# The distance and speed at a pace, and the Risk tests that it calls for.
class PaceResult(Result):
    yards_per_round: YardsPerRound
    inches_per_round: Annotated[Fraction, Figure("On the tabletop", "inches")]
    yards_per_turn: YardsPerTurn
    mph: Mph
    risk_tests: Annotated[int, Figure("Risk tests this round")]
    pass_chance: Annotated[Fraction | None, Chance("Chance to pass each test")]


def pace(given: PaceInput, ruleset: Ruleset) -> Answer[PaceResult]:
    """Return the distance covered in one round, and the risk of covering it."""
    yards = yards_per_round(ruleset, given.movement, given.pace)
    speed, multiple = mph(ruleset, given.movement, given.pace), getattr(ruleset[PACES], given.pace)
    step = core(f"{given.pace.capitalize()} pace is {multiple} × M: {count(yards, 'yard')} a round.")
    steps = [PACES.mark(step, ruleset, given.pace), *changed_mph_steps(ruleset, given.movement, given.pace)]
    if is_rebuilt(ruleset, given.movement, given.pace):
        source = "those yards" if multiple == getattr(PACES.book, given.pace) else "the book’s yards"
        steps.append(
            added(
                "The source text lacks this speed in mph, "
                f"so we worked out {number(speed)} mph from {source}."
            )
        )
    if given.difficult_ground:
        factor = ruleset[DIFFICULT_GROUND_SPEED]
        yards, speed = yards * factor, speed * factor
        steps.append(difficult_ground_step(ruleset, "speed"))
    this_round = yards
    if given.obstacle:
        this_round *= ruleset[OBSTACLE_SPEED]
        step = core(f"An obstacle {scales('this one round’s move', ruleset[OBSTACLE_SPEED])}.")
        steps.append(OBSTACLE_SPEED.mark(step, ruleset))

    tests, chance = given.risk_tests, pass_chance(ruleset, pace_modifier(ruleset, given.pace))
    danger = "no Risk test"
    if tests:
        danger = f"{count(tests, 'Risk test')} to take, at {percent(chance)} to pass"
        steps += [
            ruling("Being underground, difficult ground and an obstacle each call for a test."),
            risk_step(ruleset, pace=given.pace),
        ]
    notes = []
    if given.underground and given.pace == "standard":
        notes.append("The GM may waive the test for standard pace underground.")
    if given.pace == "running":
        notes.append("Runners are wide open to traps and ambush.")
    return Answer(
        PaceResult(
            yards_per_round=this_round,
            inches_per_round=this_round / YARDS_PER_INCH,
            yards_per_turn=yards * ROUNDS_PER_TURN,
            mph=speed,
            risk_tests=tests,
            pass_chance=chance if tests else None,
        ),
        count(this_round, "yard"),
        f"You cover {count(this_round, 'yard')} this round, with {danger}.",
        steps,
        notes,
        mishap=1 - chance**tests if tests else None,
    )


def resolve(given: PaceInput, ruleset: Ruleset, dice_roller: DiceRoller) -> Outcome | None:
    """Roll the round's Risk tests, if it has any."""
    return take_tests(ruleset, dice_roller, pace_modifier(ruleset, given.pace), given.risk_tests)


PACE = Calculator(
    "pace",
    "Pace",
    "How far do I move in a round?",
    PaceInput,
    PaceResult,
    pace,
    keywords="walk cautious standard sprint speed mph obstacle door wall difficult ground underground",
    resolve=resolve,
    personal=["movement"],
    barred=lambda given: why_immobile(given.movement),
)
