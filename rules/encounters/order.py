"""Whose turn it is."""

from dataclasses import replace

from rules.encounters.scene import Combatant, Scene, Side, StateT
from rules.encounters.turn import Turn, TurnRules

SURPRISED_WAIT = "Those who are surprised wait until round 1 is over."


def _leading_side(order: list[Combatant[StateT]]) -> Side | None:
    """Return the side of the first in an order, passing over the party's animals and carts if it has people.

    Those leave the order when someone gets on them, and the sides would then change places in mid-round.
    """
    has_people = any(who.side is Side.PARTY and not who.is_baggage for who in order)
    return next((who.side for who in order if not (has_people and who.is_baggage)), None)


def in_order(rules: TurnRules[StateT], scene: Scene[StateT]) -> list[Combatant[StateT]]:
    """Return the combatants in turn order: the system's if it has one, or else the GM's.

    If turns go by side, the side of the first who is in sight comes first.
    """
    order = sorted(scene.combatants, key=rules.precedence) if rules.precedence else list(scene.combatants)
    if scene.is_by_side:
        first = _leading_side([who for who in order if not who.hidden])
        order.sort(key=lambda who: who.side is not first)
    return order


def next_round(rules: TurnRules[StateT], who: Combatant[StateT]) -> int:
    """Return the round in which a combatant next has a turn."""
    return max(who.round, rules.first_round(who.state))


def is_surprised(rules: TurnRules[StateT], who: Combatant[StateT]) -> bool:
    """Return whether a combatant has lost round 1, and has had no turn since."""
    return who.round < rules.first_round(who.state)


def _has_first_round_left(rules: TurnRules[StateT], scene: Scene[StateT]) -> bool:
    return any(next_round(rules, who) == 1 for who in scene.active)


def _is_held_by_ambush(rules: TurnRules[StateT], scene: Scene[StateT]) -> bool:
    return scene.is_ambush_open and any(is_surprised(rules, who) for who in scene.active)


def round_of(rules: TurnRules[StateT], scene: Scene[StateT]) -> int:
    """Return the present round, which is the earliest in which anyone still has a turn."""
    if _is_held_by_ambush(rules, scene):
        return 1
    return min((next_round(rules, who) for who in scene.active), default=1)


def _next_up(rules: TurnRules[StateT], scene: Scene[StateT]) -> list[Combatant[StateT]]:
    order = [who for who in in_order(rules, scene) if who.takes_turns]
    soonest = min((next_round(rules, who) for who in order), default=1)
    return [who for who in order if next_round(rules, who) == soonest]


def awaited(rules: TurnRules[StateT], scene: Scene[StateT]) -> str:
    """Return why no turn can be taken yet, or "" if one can."""
    is_held = _is_held_by_ambush(rules, scene) and not _has_first_round_left(rules, scene)
    return rules.awaited(scene) or (SURPRISED_WAIT if is_held else "")


def ready(rules: TurnRules[StateT], scene: Scene[StateT]) -> list[Combatant[StateT]]:
    """Return who may act now: the next in order or, if turns go by side, all that are left of that side."""
    next_up = [] if awaited(rules, scene) else _next_up(rules, scene)
    return [who for who in next_up if who.side is next_up[0].side] if scene.is_by_side else next_up[:1]


def in_sight(rules: TurnRules[StateT], scene: Scene[StateT]) -> Scene[StateT]:
    """Return the scene as the players see it, knowing no more than whether round 1 is over."""
    seen = scene.public
    if seen is not scene and _has_first_round_left(rules, scene) and not _has_first_round_left(rules, seen):
        return replace(seen, is_ambush_open=True)
    return seen


def turn_of(rules: TurnRules[StateT], scene: Scene[StateT], who: Combatant[StateT]) -> Turn[StateT]:
    """Return a combatant's view of the scene, holding only what it may know, in turn or out of it."""
    known = scene if who.hidden else in_sight(rules, scene)
    is_own = any(other.id == who.id for other in ready(rules, known))
    return Turn(rules, known, known.find(who.id) or who, is_own)
