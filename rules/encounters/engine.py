"""What a combatant may do, and the step from one scene to the next."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Generic, NamedTuple, cast

from rules.calculators.rolling import DiceRoller, affected
from rules.encounters.cells import Cell
from rules.encounters.grid import Grid
from rules.encounters.intents import Aim, Intent
from rules.encounters.involvement import involved_in
from rules.encounters.line import Line
from rules.encounters.loads import without
from rules.encounters.options import ActionResult, Given, Option
from rules.encounters.order import awaited, next_round, round_of, turn_of
from rules.encounters.places import LEFT, RIGHT
from rules.encounters.reach import Reach
from rules.encounters.scene import LAST_ROUND, Combatant, Scene, StateT
from rules.encounters.turn import Turn, TurnRules
from rules.loads.party import Bearer
from rules.text.refusals import Refused

HEADING_NAMES = {RIGHT: "right", LEFT: "left"}
BACKWARDS_FOLD = "The other way"


@dataclass(frozen=True)
class Action:
    """A request to take one option, with the answers to whatever it asks."""

    who: int | None  # None for one of the GM's own calls
    key: str
    given: Given = field(default_factory=dict)
    limit: Fraction | None = None  # on the line, the furthest that it wants to go
    through: Sequence[Cell] = ()  # on a grid, any waypoints and then the cell to go to


class Played(NamedTuple, Generic[StateT]):
    """One action or several that have been taken: the scene after them, and their results."""

    scene: Scene[StateT]
    action_results: Sequence[ActionResult]


class Offer(Generic[StateT]):
    """All that one combatant may do now, on either board."""

    def __init__(self, turn: Turn[StateT]) -> None:
        self.turn, me = turn, turn.me
        self.is_open = me.takes_turns and (turn.is_own or turn.rules.may_react(me))
        self.may_move = self.is_open and turn.scene.drives(me)

    @cached_property
    def reach(self) -> Reach[StateT] | None:
        """Its moves, if it is on a grid and may make any."""
        board = self.turn.scene.board
        return Reach(self.turn, board) if self.may_move and isinstance(board, Grid) else None

    @cached_property
    def actions(self) -> list[Option]:
        return [*self.turn.rules.actions(self.turn)] if self.is_open else []

    def moves_along_the_line(self, heading: int, limit: Fraction | None = None) -> list[Option]:
        turn, line = self.turn, self.turn.scene.board
        if not (self.may_move and isinstance(line, Line)):
            return []
        found = turn.rules.moves(turn.along(line.straight_way(turn.mover, heading, limit)))
        return [replace(option, key=f"{option.key}-{HEADING_NAMES[heading]}") for option in found]

    def options(self, limit: Fraction | None = None, through: Sequence[Cell] = ()) -> list[Option]:
        """Return its options: moves ahead or to a cell, then actions, then the rest. Some may be barred."""
        if self.reach:
            return [
                *(self.reach.options_to(through) if through else ()),
                *self.actions,
                *self.reach.on_the_spot,
            ]
        heading = self.turn.me.heading
        back = [replace(option, fold=BACKWARDS_FOLD) for option in self.moves_along_the_line(-heading, limit)]
        return [*self.moves_along_the_line(heading, limit), *self.actions, *back]


def act(
    rules: TurnRules[StateT], scene: Scene[StateT], action: Action, dice_roller: DiceRoller
) -> Played[StateT]:
    """Take an action, and return what came of it. Raises Refused if it is not on offer or is ill answered."""
    if action.who is None:
        turn, offered = None, list(rules.calls(scene))
    elif who := scene.find(action.who):
        turn = turn_of(rules, scene, who)
        offered = Offer(turn).options(action.limit, action.through)
    else:
        raise Refused("There is no such combatant.")

    return take(rules, scene, turn, named(offered, action.key, turn), action.given, dice_roller)


def named(offered: Sequence[Option], key: str, turn: Turn[StateT] | None) -> Option:
    """Return the option with this key. Raises Refused if there is none, or it is barred."""
    option = min(
        (option for option in offered if option.key == key), key=lambda option: option.barred, default=None
    )
    if option is None or option.barred:
        raise Refused(option.barred if option else _why_not(turn))
    return option


def take(
    rules: TurnRules[StateT],
    scene: Scene[StateT],
    turn: Turn[StateT] | None,
    option: Option,
    answers: Given,
    dice_roller: DiceRoller,
) -> Played[StateT]:
    """Play an option that is on offer in a turn, or with none to the GM."""
    given = {}
    for name, spec in option.input_specs.items():
        try:
            answer = answers.get(name, spec.example)
            given[name] = None if answer is None and spec.example is None else spec.check(answer)
        except ValueError as error:
            raise Refused(f"{spec.label}: {error}") from None

    earlier_throws, round = len(dice_roller.throws), round_of(rules, turn.scene if turn else scene)
    action_results = [
        replace(
            result,
            round=round,
            involved=involved_in(rules, scene, option, result),
            path=_walked(option, result),
        )
        for result in option.action_results(dice_roller, given)
    ]
    if len(action_results) == 1:
        dice = "; ".join(throw.text for throw in dice_roller.throws[earlier_throws:])
        action_results = [replace(action_results[0], dice=dice)]
    for action_result in action_results:
        scene = _after(rules, scene, action_result)
    if turn and turn.is_own and (actor := scene.find(turn.me.id)):
        scene = scene.with_intents({actor.id: _intent_shown(turn, option, actor)})
    return Played(scene.gathered(), action_results)


def pace_of(option: Option) -> str:
    """Return an option's key, without the direction that the line adds to a move's."""
    return option.key.partition("-")[0]


def _intent_shown(turn: Turn[StateT], option: Option, after: Combatant[StateT]) -> Intent:
    """Return what a combatant is up to this round, going by the step that it has just taken."""
    me, round = turn.me, next_round(turn.rules, turn.me)
    if after.at == me.at or option.to is None:
        so_far = me.intent if me.intent.round == round and not me.intent.is_order else Intent(round=round)
        return (
            so_far.model_copy(update={"is_fighting": True})
            if turn.adjacent and not option.is_idle
            else so_far
        )
    before, now = (turn.scene.distance_to_enemy(me, at) for at in (me.at, after.at))
    if before is None or now is None:
        aim = Aim.FLEE
    else:
        aim = Aim.HOLD if now == before else Aim.CLOSE if now < before else Aim.FLEE
    return Intent(round=round, aim=aim, pace=pace_of(option), takes_risks=bool(option.mishap))


def _walked(option: Option, result: ActionResult) -> Sequence[Cell]:
    """Return as much of an option's path as was gone through, which is less after a slip or a fall."""
    path = [*option.path]
    while path and result.who and path[-1] != result.who.at:
        path.pop()
    return path


def _why_not(turn: Turn[StateT] | None) -> str:
    if turn is None:
        return "That cannot be done now."
    if turn.is_own:
        return f"{turn.me.name} cannot do that now."
    return awaited(turn.rules, turn.scene) or f"It is not {turn.me.name}’s turn."


def changed_stats(action_result: ActionResult) -> dict[str, object]:
    """Return the stats that a result changes, on whatever does the combatant's moving."""
    return (
        {**affected(action_result.who.stats, action_result.outcome.effects), **action_result.stats}
        if action_result.who
        else {}
    )


def _after(rules: TurnRules[StateT], scene: Scene[StateT], action_result: ActionResult) -> Scene[StateT]:
    """Return the scene with one result applied: position, round, stats, gear states, drops and boarding."""
    if action_result.who is None:
        return scene
    who = cast(Combatant[StateT], action_result.who)  # these rules made the result, from this scene
    round = min(next_round(rules, who) + 1, LAST_ROUND) if action_result.ends_turn else who.round
    now = replace(who, round=round, party=scene.party)
    scene = replace(scene, combatants=[now if other.id == who.id else other for other in scene.combatants])

    changed: dict[int, Bearer] = {}
    if stats := changed_stats(action_result):
        changed[who.mover.bearer.id] = replace(who.mover.bearer, stats=who.stats.model_copy(update=stats))
    if action_result.gear_states:
        mover = who.mover.bearer
        changed[mover.id] = changed.get(mover.id, mover).with_states(action_result.gear_states)
    for bearer_id, load, quantity in action_result.drops:
        bearer = changed.get(bearer_id, scene.party.bearers[bearer_id])
        changed[bearer_id] = replace(bearer, gear=bearer.gear - load.weight * quantity)
        scene = replace(
            scene, loads={**scene.loads, bearer_id: without(scene.loads[bearer_id], load, quantity)}
        )
    if boarding := action_result.boarding:
        changed[who.bearer] = replace(changed.get(who.bearer, who.own.bearer), carried_by=boarding.carrier)
    return scene.with_bearers((scene.party.bearers | changed).values()) if changed else scene
