"""Running for several rounds, and tiring."""

from typing import Annotated

from rules.calculators.calculator import Answer, Calculator, core
from rules.calculators.inputs import Inputs, Whole
from rules.calculators.results import Figure, Result, Series, Table
from rules.calculators.ruleset import BOOK, Ruleset
from rules.systems.wfrp1.calculators.profile import Movement
from rules.systems.wfrp1.calculators.speeds import (
    PACES,
)
from rules.text.words import count, number

MAX_ROUNDS = 1000


def yards_in_round(ruleset: Ruleset, movement: int, already_run: int) -> int:
    """Return the yards run in a round: fewer for each round already run, down to standard pace."""
    paces = ruleset[PACES]
    return max(movement * paces.running - already_run * paces.tiring, movement * paces.standard)


def yards_lost(ruleset: Ruleset) -> str:
    """Return, in words, how much shorter each round of a run is than the last."""
    tiring = ruleset[PACES].tiring
    return "a yard" if tiring == 1 else count(tiring, "yard")


# A runner, and how long the run lasts.
class RunInput(Inputs):
    movement: Movement
    rounds: Annotated[int, Whole("Rounds of running", least=1, most=MAX_ROUNDS, example=6)]


# The yards covered in each round, and in all.
class RunResult(Result):
    yards_by_round: Annotated[list[int], Series("Yards in each round", of={"type": "integer"})]
    total_yards: Annotated[int, Figure("Total distance", "yards")]


def run(given: RunInput, ruleset: Ruleset) -> Answer[RunResult]:
    """Return the distance run over several rounds."""
    yards = [yards_in_round(ruleset, given.movement, before) for before in range(given.rounds)]
    rows = [
        [str(round_number), number(distance), number(sum(yards[:round_number]))]
        for round_number, distance in enumerate(yards, 1)
    ]
    first = core(
        f"The first round of running covers {ruleset[PACES].running} × M: {count(yards[0], 'yard')}."
    )
    later = core(f"Each further round is {yards_lost(ruleset)} shorter, until it is down to standard pace.")
    book = f"{yards_lost(BOOK)} shorter, down to {PACES.book.standard} × M"
    return Answer(
        RunResult(yards_by_round=yards, total_yards=sum(yards)),
        count(sum(yards), "yard"),
        f"You run {count(sum(yards), 'yard')} in {count(given.rounds, 'round')}, "
        f"and cover {count(yards[-1], 'yard')} in the last round.",
        [
            PACES.mark(first, ruleset, "running"),
            PACES.mark(later, ruleset, "tiring", "standard", book=book),
        ],
        ["Runners are wide open to traps and ambush."],
        tables=[Table(("Round", "Yards run", "Total yards"), rows)],
    )


RUN = Calculator(
    "run",
    "Run",
    "How far can I run before I tire?",
    RunInput,
    RunResult,
    run,
    keywords="sprint flee chase tiring fatigue",
    personal=["movement"],
)
