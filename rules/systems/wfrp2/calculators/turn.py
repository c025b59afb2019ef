"""What fits in one turn."""

from collections.abc import Sequence
from typing import Annotated

from rules.calculators.calculator import Answer, Calculator, added, core
from rules.calculators.inputs import Choice, Flag, Inputs
from rules.calculators.lists import RowsOf
from rules.calculators.results import Figure, Result, Table, YesNo
from rules.calculators.ruleset import Ruleset
from rules.systems.wfrp2.calculators.actions import ACTIONS, HALF_ACTIONS, LABELS, LENGTHS, VARYING
from rules.systems.wfrp2.calculators.move import LEAVING_MELEE, charging_step
from rules.text.words import count, number

HALF_ACTIONS_A_TURN = 2
MAX_ACTIONS = 100

TURN_STEP = core("A turn holds one full action or two half actions, and free actions besides.")
ONCE_STEP = core("A turn may hold only one action with “attack” in its name, and only one Cast.")
HELPLESS_STEP = core("Anyone who is surprised can take no action, not even a free one.")
FREE_ACTIONS = "Free actions, such as a warning or a battle cry, have no limit but the GM’s judgement."
KEEP_TO_BASICS = "New players do best to keep to the eleven basic actions."
NOTES = {"move": LEAVING_MELEE, "run": LEAVING_MELEE, "free": FREE_ACTIONS}


# One action of a turn. `length` counts only for an action whose length varies.
class Taken(Inputs):
    action: Annotated[str, Choice("Action", LABELS, example="move")]
    length: Annotated[str, Choice("Takes", LENGTHS, when={"action": VARYING})] = "half"

    @property
    def half_actions(self) -> int:
        return HALF_ACTIONS[self.length if self.action in VARYING else ACTIONS[self.action].length]


def half_actions_left(actions: Sequence[Taken], surprised: bool) -> int:
    return 0 if surprised else HALF_ACTIONS_A_TURN - sum(taken.half_actions for taken in actions)


def objections(actions: Sequence[Taken], surprised: bool) -> list[str]:
    """Return the reasons why these actions are not a legal turn, or none if they are."""
    if surprised:
        return ["You are surprised, and can do nothing at all."] if actions else []
    found = []
    if (spent := sum(taken.half_actions for taken in actions)) > HALF_ACTIONS_A_TURN:
        found.append(f"That takes {count(spent, 'half action')}, and a turn has {HALF_ACTIONS_A_TURN}.")
    if sum(ACTIONS[taken.action].is_attack for taken in actions) > 1:
        found.append("You may take only one attack action in a turn.")
    if sum(taken.action == "cast" for taken in actions) > 1:
        found.append("You may cast only once in a turn.")
    return found


EXAMPLE = [{"action": "move"}, {"action": "standard_attack"}, {"action": "free"}]


# The actions that someone means to take in one turn.
class TurnInput(Inputs):
    actions: Annotated[
        tuple[Taken, ...], RowsOf("Actions", "action", Taken, least=0, most=MAX_ACTIONS, example=EXAMPLE)
    ]
    surprised: Annotated[bool, Flag("Surprised")] = False


# Whether they are allowed and, if so, the time left over.
class TurnResult(Result):
    legal: Annotated[bool, YesNo("Allowed")]
    half_actions_left: Annotated[int | None, Figure("Half actions left")]


def turn(given: TurnInput, ruleset: Ruleset) -> Answer[TurnResult]:
    """Return whether the actions fit in one turn."""
    against = objections(given.actions, given.surprised)
    left = half_actions_left(given.actions, given.surprised)
    if against:
        sentence = " ".join(against)
    elif given.surprised:
        sentence = "You are surprised, and lose this turn."
    elif not given.actions:
        sentence = "You have the whole turn: one full action, or two half actions."
    elif left:
        sentence = f"You can do that, with {count(left, 'half action')} to spare."
    else:
        sentence = "You can do that, and it fills your turn."

    said = NOTES | {"charge_attack": charging_step(ruleset).text}
    notes = list(dict.fromkeys(said[taken.action] for taken in given.actions if taken.action in said))
    if any(ACTIONS[taken.action].advanced for taken in given.actions):
        notes.append(f"This turn has an advanced action. {KEEP_TO_BASICS}")
    rows = [[LABELS[taken.action], number(taken.half_actions)] for taken in given.actions]
    steps = [
        TURN_STEP,
        *([added("Each action’s length is from the action lists.")] if rows else []),
        ONCE_STEP,
    ]
    return Answer(
        TurnResult(legal=not against, half_actions_left=None if against else left),
        "Not allowed" if against else "Turn lost" if given.surprised else "Allowed",
        sentence,
        [HELPLESS_STEP] if given.surprised else steps,
        [] if given.surprised else notes,
        tables=[Table(("Action", "Half actions"), rows)] if rows else [],
    )


TURN = Calculator(
    "turn",
    "Turn",
    "Can I do all that in one turn?",
    TurnInput,
    TurnResult,
    turn,
    keywords="actions half full free attack cast spell aim feint stance legal surprised combat round",
)
