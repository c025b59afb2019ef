"""Getting on and off a mount, a vehicle or a vessel. A system says only what that costs."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from rules.encounters.features import FeatureKind
from rules.encounters.grid import Grid
from rules.encounters.options import Boarding, Option, always, barred
from rules.encounters.places import Place
from rules.encounters.scene import Combatant, StateT
from rules.encounters.turn import Turn
from rules.loads.party import Bearer, LoadedBearer
from rules.loads.stats import Kind

GETTING_ON = "Mount or get on"
# What a rider would sooner step down on to comes first. None is bare ground.
FOOTING = (None, FeatureKind.ROUGH, FeatureKind.WATER)


class _Mounting(NamedTuple):
    """One way of getting on or off, before its cost is known."""

    key: str
    label: str
    told: str
    to: Place
    boarding: Boarding
    objection: str = ""
    fold: str = ""
    warning: str = ""


def options(
    turn: Turn[StateT], *, figure: str = "", note: str = "", ends: bool = True, **state: object
) -> Iterator[Option]:
    """Yield a character's options to get off what they are on, or on to what their side has next to them.

    Each costs what the other arguments say: whether it `ends` the turn, and changes to the `state`.
    """
    me, scene = turn.me, turn.scene
    if me.own.bearer.kind is not Kind.CHARACTER or me.bearer in scene.fixed_bearers or not turn.is_own:
        return
    for mounting in (*_getting_off(turn), *_getting_on(turn)):
        if mounting.objection:
            yield barred(mounting.key, mounting.label, mounting.objection)
            continue
        result = turn.with_state(**state).action_result(mounting.told, to=mounting.to, ends=ends)
        play = always(replace(result, boarding=mounting.boarding))
        yield Option(
            mounting.key,
            mounting.label,
            play,
            figure=figure,
            note=f"{mounting.warning} {note}".strip(),
            fold=mounting.fold,
            is_deliberate=True,
        )


def _getting_off(turn: Turn[StateT]) -> Iterator[_Mounting]:
    me, scene, bearers = turn.me, turn.scene, turn.scene.party.bearers
    carrier = bearers.get(me.own.bearer.carried_by or 0)
    if carrier is None or carrier.kind is Kind.CHARACTER:
        return
    label, told = f"Get off {carrier.name}", f"Gets off {carrier.name}"
    if carrier.kind is Kind.MOUNT:
        label, told = f"Dismount from {carrier.name}", f"Dismounts from {carrier.name}"
    if deck := bearers.get(bearers.get(carrier.hitched_to or 0, carrier).carried_by or 0):
        yield _Mounting("get_off", label, f"{told}, on to {deck.name}.", me.at, Boarding(deck.id))
        return
    mover = me.mover.bearer
    is_left_alone = not any(who.id != me.id and who.mover.bearer.id == mover.id for who in scene.combatants)
    to, objection = _beside(turn), ""
    if turn.rules.is_aloft(scene.driver_of(me)):
        objection = f"{mover.name} must land first."
    elif to is None:
        objection = f"There is no free cell next to {mover.name}."
    to = me.at if to is None else to
    if to != me.at:
        told += f", to {scene.board.name_of(to)}"
    if scene.board.under(to, FeatureKind.WATER):
        label, told = f"{label}, into the water", f"{told}, into the water"
    boarding = Boarding(None, left=mover.id if is_left_alone else None)
    yield _Mounting("get_off", label, f"{told}.", to, boarding, objection)


def _beside(turn: Turn[StateT]) -> Place | None:
    """Return where a rider steps down: on the spot, or on a grid the best free cell that touches."""
    grid, at = turn.scene.board, turn.me.at
    if not isinstance(grid, Grid):
        return at
    taken = {who.at for who in turn.scene.combatants}
    free = [cell for cell in grid.touching(int(at)) if cell in grid.floor and cell not in taken]
    kinds = {cell: feature.kind if (feature := grid.ground_at(cell)) else None for cell in free}
    return next((Place(cell) for kind in FOOTING for cell in free if kinds[cell] is kind), None)


def _getting_on(turn: Turn[StateT]) -> Iterator[_Mounting]:
    me, scene = turn.me, turn.scene
    found = _carriers_at_hand(turn)
    for carrier, there in found:
        verb, told = ("Mount", "Mounts") if carrier.kind is Kind.MOUNT else ("Get on", "Gets on")
        others = (who for who in scene.standing.get(there.at, ()) if who.mover is not there.mover)
        own_token = next((who for who in scene.combatants if who.bearer == carrier.id), None)
        objection = ""
        if own_token and own_token.is_out:
            objection = f"{carrier.name} is out of action."
        elif carrier.group != me.own.bearer.group:
            objection = f"{carrier.name} is with another group. Change that on the roster first."
        elif isinstance(scene.board, Grid) and (blocker := next((o for o in others if o.id != me.id), None)):
            objection = f"{blocker.name} is in the way."
        yield _Mounting(
            f"get_on-{carrier.id}",
            f"{verb} {carrier.name}",
            f"{told} {carrier.name}.",
            there.at,
            Boarding(carrier.id, replaces=own_token.id if own_token else None),
            objection,
            GETTING_ON if len(found) > 1 else "",
            _overload_warning(scene.party.loaded_bearers[carrier.id], me.own),
        )


def _overload_warning(carrier: LoadedBearer, rider: LoadedBearer) -> str:
    """Return what a rider's weight would do to a mount or a craft, or "" if it is within its limit."""
    load, mobility = carrier.load + rider.weight, carrier.mobility
    rate, speed = mobility.bands.at(load), carrier.bearer.stats.speed
    effects = []
    if mobility.limits and load > mobility.limits[0]:
        effects.append(f"be {carrier.weighed(load - mobility.limits[0])} over its limit")
    if rate < carrier.rate:
        slowed = f"slow from {carrier.speed.headline} to {speed(rate).headline}"
        effects.append(slowed if rate else "be unable to move")
    return f"With {rider.name} on it, {carrier.name} would {', and '.join(effects)}." if effects else ""


def _carriers_at_hand(turn: Turn[StateT]) -> list[tuple[Bearer, Combatant[StateT]]]:
    """Return what a character could get on, each with a combatant who shows where it is."""
    me, scene, rules = turn.me, turn.scene, turn.rules
    if deck := scene.party.loaded_bearers.get(me.own.bearer.carried_by or 0):
        return [(other.bearer, me) for other in deck.riders if other.bearer.kind is Kind.MOUNT]
    shown_by = {
        who.mover.bearer.id: who
        for who in scene.combatants
        if who.side is me.side
        and who.mover.bearer.kind is not Kind.CHARACTER
        and who.mover.bearer.id not in scene.fixed_bearers
        and not rules.is_aloft(scene.driver_of(who))
    }
    if not shown_by or rules.is_aloft(me):
        return []
    places = {who.at for who in shown_by.values()}
    near = {me.at, *scene.board.next_to(me.at, places, max(rules.reach, int(rules.cell)))}
    return [(who.mover.bearer, who) for who in shown_by.values() if who.at in near]
