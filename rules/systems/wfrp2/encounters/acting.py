"""Half, full, free and extended actions."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from rules.calculators.inputs import Choice
from rules.calculators.rolling import DiceRoller, Outcome
from rules.encounters import dropping, riding
from rules.encounters.options import ActionResult, Given, Option, always, barred
from rules.encounters.order import round_of
from rules.encounters.turn import Turn
from rules.systems.wfrp2.calculators.actions import ACTIONS, HALF_ACTIONS, LABELS, LENGTHS, VARYING
from rules.systems.wfrp2.calculators.extended import Task
from rules.systems.wfrp2.calculators.turn import HALF_ACTIONS_A_TURN, Taken, half_actions_left, objections
from rules.systems.wfrp2.encounters.state import CombatantState
from rules.systems.wfrp2.loads.stat_blocks import CreatureStats
from rules.text.words import count, listed, number

MOVES = ("move", "disengage", "charge_attack", "run", "jump_leap")
ADVANCED = "Advanced actions"
USUAL_HALVES = {"reload": 4, "cast": 2, "use_skill": 1}  # the reload is a pistol's
LONGEST_OFFERED = 20
TASKS = {"reload": "the reload", "cast": "the spell", "use_skill": "the task"}


def _taken_this_turn(state: CombatantState) -> list[Taken]:
    return [Taken(action=state.taken)] if state.taken else []


def halves_left(state: CombatantState) -> int:
    """Return the number of half actions left in this turn."""
    return half_actions_left(_taken_this_turn(state), surprised=False)


def _objection(state: CombatantState, taken: Taken) -> str:
    """Return why an action does not fit in this turn, or "" if it does."""
    return " ".join(objections([*_taken_this_turn(state), taken], surprised=False))


def _spend_time(state: CombatantState, taken: Taken, action_result: ActionResult) -> ActionResult:
    """Return the result with the action's time spent, which ends the turn if none is left."""
    assert action_result.who
    is_over = taken.half_actions == halves_left(state)
    return replace(
        action_result,
        who=action_result.who.with_state(taken=None if is_over else taken.action),
        ends_turn=is_over,
    )


def _abandoning(state: CombatantState, option: Option) -> Option:
    """Return the option, changed so that taking it abandons any extended action under way."""
    if not state.task:
        return option
    task, lost = TASKS[state.task], count(state.work.progress, "half action")

    def abandon(action_result: ActionResult) -> ActionResult:
        assert action_result.who
        wasted = action_result.who.with_state(wasted=state.work.after("other").wasted)
        return replace(action_result, who=wasted).after(Outcome(f"Abandons {task}, wasting {lost}."))

    return option.then(abandon, f"Abandons {task}: {lost} wasted.")


def without_task(turn: Turn[CombatantState]) -> Turn[CombatantState]:
    """Return the turn with any extended action forgotten."""
    return turn.with_state(task=None, progress=0)


def as_action(state: CombatantState, action: str, option: Option) -> Option:
    """Return the option, made to cost one of the listed actions, or barred if that does not fit.

    The option must be built from `without_task(turn)`, since taking it abandons any extended action.
    """
    taken = Taken(action=action, length="full")
    if option.barred:
        return option
    if reason := _objection(state, taken):
        return replace(barred(option.key, option.label, reason), is_crossing=option.is_crossing)
    length = LENGTHS["half" if taken.half_actions == HALF_ACTIONS["half"] else "full"]
    figure = f"{option.figure} · {length.lower()}" if option.figure else length
    return _abandoning(state, replace(option, figure=figure).then(partial(_spend_time, state, taken)))


def actions(turn: Turn[CombatantState]) -> Iterator[Option]:
    """Yield every action that is not a move, and the option to end the turn."""
    state, idle = turn.state, without_task(turn)
    if state.task:
        yield _continue_task(turn, state.task)
    yield from (as_action(state, "stand_mount", option) for option in riding.options(idle))
    for slug, action in ACTIONS.items():
        if slug in VARYING:
            yield _begin_task(turn, slug)
        elif action.length == "free":
            yield Option(
                slug,
                action.label,
                always(turn.action_result(f"{action.label}.", ends=False)),
                figure="Free action",
            )
        elif slug not in MOVES:
            play = always(idle.action_result(f"{action.label}."))
            fold = ADVANCED if action.advanced else ""
            yield as_action(state, slug, Option(slug, action.label, play, fold=fold))
    # A turn that ends with none of an extended action done abandons it.
    is_abandoned = state.task and state.taken != state.task
    ended = (idle if is_abandoned else turn).action_result("Ends the turn.", taken=None)
    ending = Option("end", "End the turn", always(ended), is_idle=True)
    yield _abandoning(state, ending) if is_abandoned else ending
    yield from dropping.while_slowed(turn)


def _work_at_task(turn: Turn[CombatantState], slug: str, task: Task) -> ActionResult:
    """Return the result of giving a task as much of this turn as it can use."""
    step = "full" if min(task.needed - task.progress, halves_left(turn.state)) > 1 else "half"
    task = task.after(step)
    if task.finished:
        told = f"Finishes {TASKS[slug]}." if task.needed > HALF_ACTIONS_A_TURN else f"{LABELS[slug]}."
        action_result = without_task(turn).action_result(told)
    else:
        told = f"Works at {TASKS[slug]}: {_progress(task)}."
        action_result = turn.action_result(told, task=slug, needed=task.needed, progress=task.progress)
    return _spend_time(turn.state, Taken(action=slug, length=step), action_result)


def _progress(task: Task) -> str:
    return f"{number(task.progress)} of {count(task.needed, 'half action')}"


def _continue_task(turn: Turn[CombatantState], slug: str) -> Option:
    """Return the option to go on with the extended action under way."""
    if reason := _objection(turn.state, Taken(action=slug)):
        return barred("go_on", f"Go on with {TASKS[slug]}", reason)
    work = turn.state.work
    action_result = _work_at_task(turn, slug, work)
    return Option(
        "go_on",
        f"Go on with {TASKS[slug]}",
        always(action_result),
        figure=f"{_progress(work)} done",
        is_idle=True,
    )


def _begin_task(turn: Turn[CombatantState], slug: str) -> Option:
    """Return the option to begin an action of varying length, which asks how long it takes.

    One that takes longer than a turn is extended, and may begin with the half action that is left.
    """
    if reason := _objection(turn.state, Taken(action=slug)):
        return barred(slug, LABELS[slug], reason)
    lengths = {
        str(HALF_ACTIONS[length]): label
        for length, label in LENGTHS.items()
        if not _objection(turn.state, Taken(action=slug, length=length))
    }
    for halves in range(HALF_ACTIONS_A_TURN + 1, LONGEST_OFFERED + 1):
        lengths[str(halves)] = (
            count(halves, "half action") if halves % 2 else count(halves // 2, "full action")
        )
    usual = str(USUAL_HALVES[slug])

    def play(dice_roller: DiceRoller, given: Given) -> ActionResult:
        return _work_at_task(turn, slug, Task(int(given["length"])))

    length_spec = Choice("It takes", lengths, example=usual if usual in lengths else "1")
    return _abandoning(turn.state, Option(slug, LABELS[slug], play, input_specs={"length": length_spec}))


def can_act(turn: Turn[CombatantState]) -> bool:
    """Return whether the combatant has any Wounds left."""
    stats = turn.me.own.bearer.stats
    return not isinstance(stats, CreatureStats) or stats.wounds_lost < stats.wounds


def marks(turn: Turn[CombatantState]) -> Iterator[str]:
    """Yield the short labels that describe a combatant's state, such as "A half action left"."""
    state = turn.state
    if state.initiative is not None:
        yield f"Initiative {number(state.initiative)}"
    if state.surprised and round_of(turn.rules, turn.scene) == 1:
        yield "Surprised: loses round 1"
    if state.taken:
        yield "A half action left"
    if state.task:
        yield f"{LABELS[state.task]}: {_progress(state.work)}"
    if state.wasted:
        yield f"{count(state.wasted, 'half action')} lost on abandoned actions"
    if turn.adjacent:
        yield f"In melee with {listed([enemy.name for enemy in turn.adjacent])}"
