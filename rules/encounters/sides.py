"""Moving a whole side at once, and repeating the last round.

An order waits for each combatant's turn, so the result is what playing them one by one would give.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any

from rules.calculators.rolling import DiceRoller, Outcome
from rules.encounters import order
from rules.encounters.cells import Cell
from rules.encounters.engine import Offer, Played, pace_of, take
from rules.encounters.features import FeatureKind
from rules.encounters.grid import Grid
from rules.encounters.intents import Aim, Intent
from rules.encounters.options import ActionResult, Involved, Option
from rules.encounters.paces import Effort
from rules.encounters.places import LEFT, RIGHT
from rules.encounters.reach import Reach
from rules.encounters.scene import Combatant, Scene, Side, StateT
from rules.encounters.turn import TurnRules
from rules.text.refusals import Refused

MAX_MOVES = 4  # in one turn: to a door, through it, on, and a sprint
WAITS_TO_CROSS = "Can {aim} only by a leap, a climb or the like, so waits for you to choose."
WAITS_AT_THE_EDGE = "Can flee no further on this grid, so waits for you to choose."
WAITS_IN_MELEE = "Is next to an enemy already, so waits for you to choose."
STOPS_AT_THE_EDGE = "That is the edge of the grid."
VERBS = {
    Side.PARTY: {Aim.FLEE: "flees", Aim.CLOSE: "closes in", Aim.HOLD: "holds"},
    Side.FOES: {Aim.FLEE: "flee", Aim.CLOSE: "close in", Aim.HOLD: "hold"},
}


def still_to_act(rules: TurnRules[StateT], scene: Scene[StateT]) -> list[Combatant[StateT]]:
    """Return those who have a turn left in this round. Nobody in sight waits for the hidden to catch up."""
    if order.awaited(rules, scene):
        return []
    now = max(order.round_of(rules, view) for view in (scene, order.in_sight(rules, scene)))
    return [who for who in scene.active if order.next_round(rules, who) <= now]


def _is_stopped_by_the_edge(scene: Scene[StateT], who: Combatant[StateT]) -> bool:
    """Return whether every step that leads further from the enemy is off the grid, or into a taken cell."""
    grid = scene.board
    if not isinstance(grid, Grid):
        return False
    here = int(who.at)
    around = {here + step for step in grid.shape.directions}
    if not (outside := {cell for cell in around if not grid.paper.holds(cell)}):
        return False
    if not (enemies := {int(enemy.at) for enemy in scene.enemies_of(who)}):
        return True

    def lead(cell: Cell) -> int:
        return min(grid.shape.steps_between(cell, enemy) for enemy in enemies)

    further = {cell for cell in around if lead(cell) > lead(here) and cell not in scene.standing}
    return bool(further & outside) and not further & grid.floor


def fled_to_the_edge(scene: Scene[StateT]) -> dict[Side, list[Combatant[StateT]]]:
    """Return those who are fleeing and whom the edge of a grid stops, for each side that has any."""
    stopped: dict[Side, list[Combatant[StateT]]] = {}
    for who in scene.active:
        if who.intent.aim is Aim.FLEE and _is_stopped_by_the_edge(scene.known_to(who), who):
            stopped.setdefault(who.side, []).append(who)
    return stopped


def lying_in_wait(scene: Scene[StateT]) -> list[Combatant[StateT]]:
    """Return the hidden who hold under any order, because others of their side are in sight."""
    sides_in_sight = {who.side for who in scene.active if not who.hidden}
    return [who for who in scene.active if who.hidden and who.side in sides_in_sight]


def has_order(rules: TurnRules[StateT], who: Combatant[StateT]) -> bool:
    return who.intent.is_order and who.intent.round == order.next_round(rules, who)


def can_repeat(rules: TurnRules[StateT], scene: Scene[StateT]) -> bool:
    """Return whether there is a last round to repeat, or an order to carry on with."""
    return any(who.intent.round for who in still_to_act(rules, scene))


def order_side(
    rules: TurnRules[StateT],
    scene: Scene[StateT],
    dice_roller: DiceRoller,
    *,
    side: Side,
    aim: Aim,
    takes_risks: bool = False,
) -> Played[StateT]:
    """Give an order to those of a side who have a turn left, and play as far as there are orders.

    Those who are hidden hold, unless all of them are: an ambush is not sprung by accident.
    The party's riderless animals and vehicles flee with it, but hold while it closes in.
    """
    members = [who for who in still_to_act(rules, scene) if who.side is side]
    if not members:
        raise Refused(f"Nobody of {side.label.lower()} has a turn left in this round.")
    ambushers = {who.id for who in lying_in_wait(scene)}

    def aim_of(who: Combatant[StateT]) -> Aim:
        stays_back = who.id in ambushers or (who.is_baggage and aim is Aim.CLOSE)
        return Aim.HOLD if stays_back else aim

    orders = {who.id: Intent(aim=aim_of(who), takes_risks=takes_risks) for who in members}
    return _play_orders(rules, scene, orders, f"{side.label} {VERBS[side][aim]}.", dice_roller)


def repeat_round(rules: TurnRules[StateT], scene: Scene[StateT], dice_roller: DiceRoller) -> Played[StateT]:
    """Have everyone with a turn left do as they last did, or as they have since been ordered."""
    if not can_repeat(rules, scene):
        raise Refused("There is no round to repeat yet.")
    orders = {who.id: who.intent for who in still_to_act(rules, scene)}
    return _play_orders(rules, scene, orders, "Everyone does as before.", dice_roller)


def go_on(rules: TurnRules[StateT], scene: Scene[StateT], dice_roller: DiceRoller) -> Played[StateT]:
    """Carry out the orders that were waiting for their turn."""
    if not can_go_on(rules, scene):
        raise Refused("No order is waiting to be carried out.")
    return _carry_out(rules, scene, dice_roller)


def can_go_on(rules: TurnRules[StateT], scene: Scene[StateT]) -> bool:
    return _next_with_an_order(rules, scene) is not None


def _play_orders(
    rules: TurnRules[StateT],
    scene: Scene[StateT],
    orders: Mapping[int, Intent],
    headline: str,
    dice_roller: DiceRoller,
) -> Played[StateT]:
    ordered = [who for who in scene.combatants if who.id in orders]
    secret = [who.id for who in ordered] if all(who.hidden for who in ordered) else []
    round = max(order.next_round(rules, who) for who in ordered)
    first = ActionResult(None, Outcome(headline), round=round, involved=Involved(secret))
    scene = scene.with_intents(
        {
            who.id: orders[who.id].model_copy(
                update={"round": order.next_round(rules, who), "is_order": True}
            )
            for who in ordered
        }
    )
    scene, results = _carry_out(rules, scene, dice_roller)
    return Played(scene, [first, *results])


def _carry_out(rules: TurnRules[StateT], scene: Scene[StateT], dice_roller: DiceRoller) -> Played[StateT]:
    results: list[ActionResult] = []
    while who := _next_with_an_order(rules, scene):
        with dice_roller.prefixed(who.name):
            scene, taken = _obey(rules, scene, who, dice_roller)
        results += taken
    return Played(scene, results)


def _next_with_an_order(rules: TurnRules[StateT], scene: Scene[StateT]) -> Combatant[StateT] | None:
    hidden = [who for who in order.ready(rules, scene) if who.hidden]
    seen = order.ready(rules, order.in_sight(rules, scene))
    return next((who for who in [*hidden, *seen] if has_order(rules, who)), None)


def _obey(
    rules: TurnRules[StateT], scene: Scene[StateT], who: Combatant[StateT], dice_roller: DiceRoller
) -> Played[StateT]:
    """Play one combatant's turn by its order.

    One who cannot obey without a choice being made keeps the turn, for someone to decide.
    """
    intent, results = who.intent, list[ActionResult]()
    for _ in range(MAX_MOVES + 1):
        offer = Offer(turn := order.turn_of(rules, scene, scene.find(who.id) or who))
        if order.next_round(rules, turn.me) != intent.round or turn.me.is_out:
            break
        moves = _moves_towards(offer, intent) if len(results) < MAX_MOVES else []
        usual = [option for option in moves if not option.is_deliberate]
        move = next((option for option in usual if _is_acceptable(option, intent)), next(iter(usual), None))
        idle = next((option for option in offer.actions if option.is_idle and not option.barred), None)
        reason = "" if move or results else _reason_to_wait(offer, intent, has_moves=bool(moves))
        if (option := move or idle) is None or reason:
            told = Outcome(reason or WAITS_TO_CROSS.format(aim=intent.aim.label), failed=True)
            results.append(ActionResult(turn.me, told, round=intent.round))
            break
        if move and intent.aim is Aim.FLEE:
            option = option.then(partial(_telling_of_the_edge, turn.scene))
        scene, taken = take(rules, scene, turn, option, {}, dice_roller)
        if move or not results:  # that a turn ends after its move goes without saying
            results += taken
    return Played(scene.with_intents({who.id: intent.model_copy(update={"is_order": False})}), results)


def _reason_to_wait(offer: Offer[StateT], intent: Intent, *, has_moves: bool) -> str:
    """Return why one whom an order does not move keeps the turn, or "" if the turn is simply spent."""
    turn = offer.turn
    if has_moves:
        return WAITS_TO_CROSS.format(aim=intent.aim.label)
    could_move = offer.reach is not None and bool(offer.reach.paces)
    if intent.aim is Aim.FLEE and could_move and _is_stopped_by_the_edge(turn.scene, turn.me):
        return WAITS_AT_THE_EDGE
    if (intent.aim is Aim.CLOSE or intent.is_fighting) and turn.adjacent and turn.rules.can_act(turn):
        return WAITS_IN_MELEE
    return ""


def _telling_of_the_edge(scene: Scene[Any], result: ActionResult) -> ActionResult:
    """Return the result of a move in flight, with a sentence more if the edge of the grid ends it."""
    if result.who and _is_stopped_by_the_edge(scene, result.who):
        return replace(
            result, outcome=replace(result.outcome, sentence=f"{result.outcome.sentence} {STOPS_AT_THE_EDGE}")
        )
    return result


def _is_acceptable(option: Option, intent: Intent) -> bool:
    return not option.is_deliberate and (intent.takes_risks or not option.mishap)


def _moves_towards(offer: Offer[StateT], intent: Intent) -> list[Option]:
    """Return moves that serve an aim, the best first: at the pace that is asked for, if that will do."""
    turn = offer.turn
    if intent.aim is Aim.HOLD or not offer.may_move:
        return []
    if intent.aim is Aim.CLOSE and (turn.adjacent or not turn.scene.enemies_of(turn.me)):
        return []
    if offer.reach:
        return [*_across_the_grid(offer.reach, intent)]
    return _along_the_line(offer, intent)


def _along_the_line(offer: Offer[StateT], intent: Intent) -> list[Option]:
    turn, me = offer.turn, offer.turn.me
    nearest = min(
        (enemy.at for enemy in turn.scene.enemies_of(me)), key=lambda at: abs(at - me.at), default=None
    )
    if nearest is None:
        heading = me.heading
    elif nearest == me.at:
        heading = RIGHT if (me.side is (turn.scene.quarry or Side.FOES)) == (intent.aim is Aim.FLEE) else LEFT
    else:
        heading = RIGHT if (nearest > me.at) == (intent.aim is Aim.CLOSE) else LEFT
    efforts = {pace.key: pace.effort for pace in turn.rules.paces(turn)}

    def shortfall(to: Fraction) -> Fraction:
        if intent.aim is Aim.FLEE or nearest is None:
            return -to * heading
        return max(abs(nearest - to), Fraction(turn.rules.reach))

    ranked = [
        (
            (pace_of(option) != intent.pace, shortfall(option.to), efforts.get(pace_of(option), Effort.MOVE)),
            option,
        )
        for option in offer.moves_along_the_line(heading)
        if option.to is not None and not option.barred and shortfall(option.to) < shortfall(me.at)
    ]
    return [option for _, option in sorted(ranked, key=lambda pair: pair[0])]


def _across_the_grid(reach: Reach[StateT], intent: Intent) -> Iterator[Option]:
    """Yield the best move at each pace, and each crossing, as far as the first that an order may take."""
    goals = [(pace.key, pace.effort, reach.cells_at(pace)) for pace in reach.paces]
    goals += [(option.key, option.effort, {option.path[-1]}) for option in reach.crossings if option.path]
    steps = _steps_from_the_enemy(reach, {reach.start}.union(*(cells for _, _, cells in goals)))
    sign = 1 if intent.aim is Aim.CLOSE else -1
    ranked: list[tuple[bool, int, int, int, str, Cell]] = []

    def shortfall(cell: Cell) -> tuple[int, int]:
        right, down = reach.grid.shape.offset(cell - reach.start)
        return sign * steps[cell], right**2 + down**2

    for key, effort, cells in goals if reach.start in steps else ():
        best = min(cells & steps.keys(), key=shortfall, default=reach.start)
        if shortfall(best)[0] < shortfall(reach.start)[0]:
            # One whom the edge stops is still in full flight, and a chase is forecast from that pace.
            is_cut_short = intent.aim is Aim.FLEE and _is_stopped_by_the_edge(
                reach.turn.scene, replace(reach.turn.me, at=Fraction(best))
            )
            rank = -effort.value if is_cut_short else effort.value
            ranked.append((key != intent.pace, shortfall(best)[0], rank, len(ranked), key, best))
    for *_, key, cell in sorted(ranked):
        for option in reach.options_to([cell]):
            if option.key == key and not option.barred:
                yield option
                if _is_acceptable(option, intent):
                    return


def _steps_from_the_enemy(reach: Reach[StateT], wanted: set[Cell]) -> dict[Cell, int]:
    """Return how many steps some cells are from the nearest enemy, round gaps and water if possible."""
    grid, turn = reach.grid, reach.turn
    enemies = {int(enemy.at) for enemy in turn.scene.enemies_of(turn.me)}
    steps: dict[Cell, int] = {}
    for over in (grid.floor - grid.cells_of(FeatureKind.GAP, FeatureKind.WATER), grid.floor):
        steps, unreached = {}, wanted & over
        for count, ring in enumerate(grid.rings(enemies, over)):
            steps.update(dict.fromkeys(ring & unreached, count))
            if not (unreached := unreached - ring):
                break
        if reach.start in steps:
            break
    return steps
