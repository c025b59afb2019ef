"""Actions that run over several turns."""

from collections.abc import Iterator, Sequence
from typing import Annotated, NamedTuple

from rules.calculators.calculator import Answer, Calculator, core
from rules.calculators.inputs import Choice, Inputs, Whole
from rules.calculators.lists import ListOf
from rules.calculators.results import Figure, Result, Table, YesNo
from rules.calculators.ruleset import Ruleset
from rules.systems.wfrp2.calculators.actions import HALF_ACTIONS
from rules.text.words import count, number, numbers

LONGEST = 1000
STEPS = {"half": "A half action on it", "full": "A full action on it", "other": "Something else"}

UNBROKEN_STEP = core("An extended action runs over several turns, with no other action in between.")
ABANDONED_STEP = core(
    "Taking any other action abandons it. The time spent is wasted, and it must be started again."
)
FREE_ACTIONS_PASS = "Free actions neither interrupt an extended action nor count towards it."


class Task(NamedTuple):
    """The state of an extended action, counted in half actions."""

    needed: int
    progress: int = 0
    wasted: int = 0

    @property
    def finished(self) -> bool:
        return self.progress == self.needed

    def after(self, step: str) -> "Task":
        """Return the task after one of `STEPS`. Any other action wastes all progress."""
        if step == "other":
            return Task(self.needed, 0, self.wasted + self.progress)
        return Task(self.needed, min(self.progress + HALF_ACTIONS[step], self.needed), self.wasted)


def worked_at(task: Task, steps: Sequence[str]) -> Iterator[Task]:
    """Yield the task after each step, up to the one that finishes it."""
    for step in steps:
        if task.finished:
            return
        yield (task := task.after(step))


# How long an extended action takes, and what has been done since it began.
class ExtendedInput(Inputs):
    half_actions_needed: Annotated[
        int,
        Whole(
            "Time needed",
            "half actions",
            least=1,
            most=LONGEST,
            example=4,
            help="Reloading a pistol takes 4.",
        ),
    ]
    steps: Annotated[
        tuple[str, ...],
        ListOf(
            "Done so far",
            "action",
            Choice("Action", STEPS, example="full"),
            least=0,
            most=LONGEST,
            example=["full", "other", "half", "full"],
        ),
    ]


# How far the action has got, and the time wasted by breaking off.
class ExtendedResult(Result):
    finished: Annotated[bool, YesNo("Finished")]
    progress: Annotated[int, Figure("Progress, in half actions")]
    wasted: Annotated[int, Figure("Wasted, in half actions")]


def extended(given: ExtendedInput, ruleset: Ruleset) -> Answer[ExtendedResult]:
    """Return the progress of an extended action."""
    start = Task(given.half_actions_needed)
    history = list(worked_at(start, given.steps))
    task = history[-1] if history else start
    counted = given.steps[: len(history)]

    said = [
        "It is done."
        if task.finished
        else f"You have {count(task.needed - task.progress, 'half action')} to go."
    ]
    if task.wasted:
        said.append(f"Breaking off wasted {count(task.wasted, 'half action')}.")
    notes = [FREE_ACTIONS_PASS]
    if ignored := len(given.steps) - len(counted):
        notes.append(f"This leaves out {count(ignored, 'action')} taken after the task was finished.")
    rows = [
        [f"{place}. {STEPS[step]}", *numbers(then.progress, then.wasted)]
        for place, (step, then) in enumerate(zip(counted, history, strict=True), 1)
    ]
    return Answer(
        ExtendedResult(finished=task.finished, progress=task.progress, wasted=task.wasted),
        "Finished" if task.finished else f"{number(task.progress)} of {count(task.needed, 'half action')}",
        " ".join(said),
        [UNBROKEN_STEP, *([ABANDONED_STEP] if "other" in counted else [])],
        notes,
        tables=[Table(("Action", "Progress", "Wasted"), rows, "Running totals, in half actions")]
        if rows
        else [],
    )


EXTENDED = Calculator(
    "extended",
    "Extended action",
    "Have I finished reloading?",
    ExtendedInput,
    ExtendedResult,
    extended,
    keywords="reload pistol crossbow long spell interrupt abandon progress several turns",
)
