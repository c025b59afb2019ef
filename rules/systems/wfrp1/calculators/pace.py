"""The three paces: cautious, standard and running."""

from fractions import Fraction
from typing import Annotated

from rules.calculators.calculator import Answer, Calculator, added, core, ruling
from rules.calculators.inputs import Choice, Flag, Inputs
from rules.calculators.results import Chance, Figure, Result
from rules.calculators.ruleset import Ruleset
from rules.systems.wfrp1.calculators.profile import Movement
from rules.systems.wfrp1.calculators.risk import pass_chance, risk_step, take_tests
from rules.text.words import Number, count, number, percent

YARDS_PER_MOVEMENT = {"cautious": 2, "standard": 4, "running": 16}
ROUNDS_PER_TURN = 6
YARDS_PER_INCH = 2
RUNNING_MODIFIER = -10

# By M: cautious, standard, running.
MPH = {
    0: (0, 0, 0),
    1: (0.5, 1, 3.5),
    2: (1, 1.75, 7.25),
    3: (1.25, 2.75, 10.75),
    4: (1.75, 3.5, 14.25),
    5: (2.25, 4.5, 18),
    6: (2.75, 5.25, 21.5),
    7: (3, 6.25, 25),
    8: (3.5, 7.25, 28.75),
    9: (4, 8, 32.25),
    10: (4.5, 9, 35.75),
    11: (5, 9.75, 39.5),
    12: (5.25, 10.75, 43),
    13: (5.75, 11.75, 46.5),
    14: (6.25, 12.5, 50),
    15: (6.75, 13.5, 53.75),
    16: (7.25, 14.25, 57.25),
    17: (7.75, 15.25, 60.75),
    18: (8, 16, 64.5),
    19: (8.5, 17, 68),
    20: (9, 18, 71.5),
}
# The cells lost from the source, which are rebuilt as yards a round × 360 / 1609.344, to the nearest quarter.
REBUILT = {
    "cautious": {3, 4, 5, 6, 8, 10, 12, 13, 14, 15, 16, 19},
    "standard": {2, 3, 4, 5, 6, 7, 8, 11},
    "running": {1, 2},
}

SteadyPace = Annotated[str, Choice("Pace", {"standard": "Standard", "cautious": "Cautious"})]
DifficultGround = Annotated[
    bool,
    Flag("Difficult ground", help="Anything wet, overgrown, loose or steep: bog, woodland, rubble, stairs."),
]
YardsPerRound = Annotated[Fraction, Figure("A round", "yards")]
YardsPerTurn = Annotated[Fraction, Figure("A turn", "yards")]
Mph = Annotated[Fraction, Figure("Speed", "mph")]


def yards_per_round(movement: Number, pace: str) -> Fraction:
    return Fraction(movement * YARDS_PER_MOVEMENT[pace])


def mph(movement: Number, pace: str) -> Fraction:
    # Quarters are exact in binary, so these floats lose nothing.
    return Fraction(MPH[int(movement)][list(YARDS_PER_MOVEMENT).index(pace)])


# One round's move: who makes it, at what pace and over what.
class PaceInput(Inputs):
    movement: Movement
    pace: Annotated[
        str, Choice("Pace", {"standard": "Standard", "cautious": "Cautious", "running": "Running"})
    ] = "standard"
    difficult_ground: DifficultGround = False
    obstacle: Annotated[
        bool, Flag("An obstacle", help="A ditch, a low wall, a door or window; mounting up.")
    ] = False
    underground: Annotated[bool, Flag("Underground")] = False

    @property
    def risk_tests(self) -> int:
        """The number of Risk tests this round: one for each hazard, and none at cautious pace."""
        hazards = [self.underground, self.difficult_ground, self.obstacle]
        return 0 if self.pace == "cautious" else hazards.count(True)

    @property
    def modifier(self) -> int:
        return RUNNING_MODIFIER if self.pace == "running" else 0


# The distance and speed at a pace, and the Risk tests that it calls for.
class PaceResult(Result):
    yards_per_round: YardsPerRound
    inches_per_round: Annotated[Fraction, Figure("On the tabletop", "inches")]
    yards_per_turn: YardsPerTurn
    mph: Mph
    risk_tests: Annotated[int, Figure("Risk tests this round")]
    pass_chance: Annotated[Fraction | None, Chance("Passing one test")]


def pace(given: PaceInput, ruleset: Ruleset) -> Answer[PaceResult]:
    """Return the distance covered in one round, and the risk of covering it."""
    yards, speed = yards_per_round(given.movement, given.pace), mph(given.movement, given.pace)
    steps = [
        core(
            f"{given.pace.capitalize()} pace is {YARDS_PER_MOVEMENT[given.pace]} × M: {count(yards, 'yard')}."
        )
    ]
    if given.movement in REBUILT[given.pace]:
        steps.append(added(f"Its {number(speed)} mph is lost from the source, and rebuilt from that."))
    if given.difficult_ground:
        yards, speed = yards / 2, speed / 2
        steps.append(core("Difficult ground halves every figure."))
    this_round = yards / 2 if given.obstacle else yards
    if given.obstacle:
        steps.append(core("An obstacle halves this one round’s move."))

    tests, modifier = given.risk_tests, given.modifier
    danger = "no Risk test"
    if tests:
        danger = f"{count(tests, 'Risk test')} at {percent(pass_chance(modifier))}"
        steps += [
            ruling("Being underground, difficult ground and an obstacle each call for a test."),
            risk_step(modifier),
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
            pass_chance=pass_chance(modifier) if tests else None,
        ),
        count(this_round, "yard"),
        f"You cover {count(this_round, 'yard')} this round, with {danger}.",
        steps,
        notes,
        mishap=1 - pass_chance(modifier) ** tests if tests else None,
    )


PACE = Calculator(
    "pace",
    "Pace",
    "How far do I move in a round?",
    PaceInput,
    PaceResult,
    pace,
    keywords="walk cautious standard sprint speed mph obstacle door wall difficult ground underground",
    resolve=lambda given, ruleset, dice_roller: take_tests(dice_roller, given.modifier, given.risk_tests),
    personal=["movement"],
)
