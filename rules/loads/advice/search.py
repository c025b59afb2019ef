"""The few changes that gain a group the most speed.

It climbs: the cheapest plan that beats the present rate, then the cheapest that beats that plan's, and so on.
Fitting things to bearers has no quick exact method, so a plan is the best of a few greedy ones. Those are
built to find any gain that a single move gives.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice

from rules.loads.advice import seating
from rules.loads.advice.finishing import least_moves
from rules.loads.advice.goods import Goods
from rules.loads.advice.handing import hand_on
from rules.loads.advice.harness import reharness
from rules.loads.advice.layout import Layout
from rules.loads.advice.leaving import leave_behind
from rules.loads.advice.moves import MAX_MOVES, Advice, Handover, Move, after, cost
from rules.loads.advice.obstacles import obstacles
from rules.loads.gear import on_hand
from rules.loads.group_speed import GroupSpeed, TravelMode
from rules.loads.limits import Goal, limits_to_try
from rules.loads.members import members_of
from rules.loads.stats import Kind
from rules.loads.worth import PricedStack

MAX_STEPS = 12
MOVERS_COMPARED = 400  # over all the plans for one step: the larger a group, the fewer plans
MAX_OFFERED = 3  # of each sort
FEW_INSTRUCTIONS = 12  # and one for each member. A longer plan is offered only if it is the first to gain
NONE_FOUND = "No short list of changes was found that makes the group any faster."

# Ends the overloads in a layout, and returns whether it could: `hand_on` or `leave_behind`.
Method = Callable[[Layout], bool]


@dataclass(frozen=True)
class GroupAdvice:
    """All the advice for one group. Each piece starts from the group as it is, so only one can be taken."""

    free: Sequence[Advice]  # these lose nothing; fastest first
    costly: Sequence[Advice]  # these are faster still, but leave things behind; least loss first
    obstacles: Sequence[str]  # to going faster than any of them

    @property
    def advice(self) -> list[Advice]:
        return [*self.free, *self.costly]


def advise(
    group_speed: GroupSpeed, things: Sequence[PricedStack], *, may_move_weapons: bool = False
) -> GroupAdvice:
    """Return the plans that would make a group faster, and why it could go no faster than those."""
    members = members_of(group_speed)
    things = [thing for thing in things if thing.stack.bearer in members]
    # A plan reckons with weights alone, so it must move nothing that would change a stat.
    fixed_roles = {role for member in members.values() for role in member.bearer.stats.unworn_roles}
    armed = set() if may_move_weapons else _armed(group_speed, things)
    goods = Goods(things, fixed_roles, armed)
    found: list[Advice] = []
    goal, reasons = Goal(group_speed.rate, group_speed.mode), [NONE_FOUND]
    for _ in range(MAX_STEPS):
        must_leave = found and found[-1].weight_left
        advice = None if must_leave else _best(group_speed, goods, goal.to_beat, hand_on)
        advice = advice or _best(group_speed, goods, goal.to_beat, leave_behind)
        if advice is None:
            reasons = (
                obstacles(group_speed, goods, goal)
                or obstacles(group_speed, goods, goal._replace(mode=group_speed.mode))
                or reasons
            )
            break
        if found and len(advice.instructions) > FEW_INSTRUCTIONS + len(members):
            break
        found = [*(plan for plan in found if not _outdoes(advice, plan)), advice]
        goal = Goal(advice.rate, advice.mode)
    free = _few([plan for plan in found if not plan.weight_left])
    if armed:
        rates = free[-1].rate if free else group_speed.rate, goal.to_beat
        reasons = [*reasons, *_weapons_in_the_way(group_speed, goods, Goods(things, fixed_roles), *rates)]
    return GroupAdvice(free[::-1], _few([plan for plan in found if plan.weight_left]), reasons)


def _armed(group_speed: GroupSpeed, things: Sequence[PricedStack]) -> set[int]:
    """Return the ids of the characters who have a weapon on hand. Anyone else's weapons are cargo."""
    members, weapons = members_of(group_speed), {thing.stack.id for thing in things if thing.is_weapon}
    return {
        stack.bearer
        for stack in on_hand([thing.stack for thing in things])
        if stack.id in weapons and stack.quantity and members[stack.bearer].bearer.kind is Kind.CHARACTER
    }


def _weapons_in_the_way(
    group_speed: GroupSpeed, goods: Goods, with_weapons: Goods, free_rate: Fraction, best_rate: Fraction
) -> list[str]:
    """Return a sentence on what moving weapons would gain, if it would gain anything.

    Without that, advice reaches `free_rate` with nothing left behind, and `best_rate` at most.
    """
    movable = {lot.thing.stack.id for lots in goods.lots.values() for lot in lots}
    for to_beat, method in ((free_rate, hand_on), (best_rate, leave_behind)):
        advice = _best(group_speed, with_weapons, to_beat, method)
        if advice and any(isinstance(move, Handover) and move.stack not in movable for move in advice.moves):
            how = "by leaving something behind" if advice.weight_left else "with nothing left behind"
            gain = f"if they could be moved, it could make {advice.speed.headline} {how}"
            return [f"Weapons stand in the way: {gain}."]
    return []


def _outdoes(faster: Advice, slower: Advice) -> bool:
    """Return whether the faster plan loses no more than the slower, and takes no more moves."""
    return cost(faster.moves)[:3] <= cost(slower.moves)[:3]


def _few(slowest_first: list[Advice]) -> list[Advice]:
    """Return the plans to offer: the simplest few, and the fastest."""
    return slowest_first[:-1][: MAX_OFFERED - 1] + slowest_first[-1:]


def _best(group_speed: GroupSpeed, goods: Goods, to_beat: Fraction, method: Method) -> Advice | None:
    """Return the cheapest plan that beats a rate, from the first batch of plans that has one."""
    plans = _plans(group_speed, goods, to_beat, method)
    while batch := list(islice(plans, 1 + MOVERS_COMPARED // len(group_speed.movers))):
        for moves in sorted(batch, key=cost):
            if len(moves) <= MAX_MOVES and (result := after(group_speed, moves)).rate > to_beat:
                return Advice(moves, result.rate, result.speed, result.mode)
    return None


def _plans(group_speed: GroupSpeed, goods: Goods, to_beat: Fraction, method: Method) -> Iterator[list[Move]]:
    """Yield a plan for each mode of travel, choice of teams, set of limits and seating that works."""
    for mode in _modes(group_speed):
        goal = Goal(to_beat, mode)
        for team_changes in (harness, []) if (harness := reharness(goal, group_speed)) else ([],):
            start = after(group_speed, team_changes) if team_changes else group_speed
            for limits in limits_to_try(goal, start):
                for layout in _seatings(Layout(start, goods, goal, limits)):
                    if method(layout):
                        yield [*team_changes, *least_moves(layout)]


def _modes(group_speed: GroupSpeed) -> list[TravelMode]:
    """Return the modes of travel to try.

    A change of seat may take a group into the air or out of it, but never puts it afloat or ashore.
    """
    if group_speed.mode is TravelMode.WATER or group_speed.is_partly_afloat:
        return [group_speed.mode]
    if any(mover.mobility.flying for mover in group_speed.movers):
        return [TravelMode.LAND, TravelMode.AIR]
    return [group_speed.mode]


def _seatings(start: Layout) -> Iterator[Layout]:
    """Yield a copy of the layout for each different seating that is worth trying."""
    if not seating.seat_those_who_must(start):
        return
    yield start.copy()
    tried = [start.carrier]
    for reseat in (seating.seat_readily, seating.walk_if_able, seating.walk_and_lead):
        reseat(layout := start.copy())
        if layout.carrier not in tried:
            tried.append(dict(layout.carrier))
            yield layout
