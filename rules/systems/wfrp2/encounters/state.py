"""What is kept about a combatant during an encounter."""

from typing import Annotated

from rules.calculators.inputs import Choice, Flag, Inputs, Whole
from rules.systems.wfrp2.calculators.actions import ACTIONS, LABELS, VARYING
from rules.systems.wfrp2.calculators.extended import LONGEST, Task

HALVES = {slug: action.label for slug, action in ACTIONS.items() if action.length in ("half", "varies")}
AT_TASK = {"task": VARYING}


# A combatant's initiative, the half action taken this turn, and any extended action under way.
class CombatantState(Inputs):
    initiative: Annotated[int | None, Whole("Initiative", most=2000, help="Leave it empty to roll it.")] = (
        None
    )
    surprised: Annotated[bool, Flag("Surprised")] = False
    # A second half action ends the turn, so there is never more than one to remember.
    taken: Annotated[str | None, Choice("Half action taken this turn", HALVES)] = None
    task: Annotated[str | None, Choice("Extended action", {slug: LABELS[slug] for slug in VARYING})] = None
    needed: Annotated[int, Whole("Time needed", "half actions", least=1, most=LONGEST, when=AT_TASK)] = 4
    progress: Annotated[int, Whole("Done so far", "half actions", most=LONGEST, when=AT_TASK)] = 0
    wasted: Annotated[int, Whole("Lost on abandoned actions", "half actions", most=100 * LONGEST)] = 0
    is_running: Annotated[bool, Flag("The chase forecast assumes a Run")] = True

    @property
    def work(self) -> Task:
        """The extended action under way, which is never counted as finished."""
        return Task(self.needed, min(self.progress, self.needed - 1), self.wasted)
