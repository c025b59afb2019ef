"""Why a group can go no faster than it would with all the advice taken."""

from collections.abc import Sequence
from fractions import Fraction

from rules.loads.advice.goods import Goods
from rules.loads.advice.harness import reharness
from rules.loads.advice.layout import Layout
from rules.loads.advice.moves import MAX_MOVES, after
from rules.loads.advice.seating import seat_those_who_must
from rules.loads.gear import SCALE
from rules.loads.group_speed import GroupSpeed, TravelMode
from rules.loads.limits import TOO_SLOW, Goal, limits_to_try
from rules.loads.party import LoadedBearer
from rules.loads.stats import Kind
from rules.text import words


def obstacles(group_speed: GroupSpeed, goods: Goods, goal: Goal) -> list[str]:
    """Return sentences on why a group cannot meet a goal. Empty if it would only take too many changes."""
    if team_changes := reharness(goal, group_speed):
        group_speed = after(group_speed, team_changes)
    layout = Layout(group_speed, goods, goal, limits_to_try(goal, group_speed)[-1])
    stuck = [layout.loaded_bearers[hold] for hold in layout.room if layout.fixed[hold] > layout.limits[hold]]
    too_slow = [loaded for loaded in stuck if layout.limits[loaded.bearer.id] == TOO_SLOW]
    # A vehicle is not to blame for its team.
    too_slow = [loaded for loaded in too_slow if not set(loaded.team) & set(too_slow)]
    walkers = [loaded for loaded in too_slow if loaded.bearer.kind is Kind.CHARACTER]
    teamless = [loaded for loaded in too_slow if loaded.bearer.kind is Kind.VEHICLE and not loaded.team]
    teamless = [loaded for loaded in teamless if not loaded.mobility.bands.best]
    others = [loaded for loaded in too_slow if loaded not in {*walkers, *teamless}]
    burdened = [loaded for loaded in stuck if layout.limits[loaded.bearer.id] != TOO_SLOW]

    reasons = []
    if others:
        reasons.append(_at_full_speed(others))
    if group_speed.is_partly_afloat and any(loaded.is_vessel for loaded in others):
        reasons.append("The group is partly afloat, and advice puts nobody ashore.")
    if teamless and any(mover.bearer.kind is Kind.MOUNT for mover in group_speed.movers):
        reasons.append(f"None of the group’s spare animals could draw {_names(teamless)} any faster.")
    elif teamless:
        verb = "has" if len(teamless) == 1 else "have"
        reasons.append(f"{_names(teamless)} {verb} no team, and the group has no animal to spare.")
    if reasons:
        return reasons
    if walkers:
        reasons.append(_at_full_speed(walkers))
    reasons += [_burden(layout, loaded) for loaded in burdened[:2]]
    if len(burdened) > 2:
        reasons.append(f"The same goes for {_names(burdened[2:])}.")
    has_seats = any(
        layout.kind(hold) is not Kind.CHARACTER and layout.may_reseat(hold) for hold in layout.room
    )
    if (has_seats and len(walkers) > MAX_MOVES) or seat_those_who_must(layout):
        return []
    if goal.mode is TravelMode.WATER:
        return [*reasons, "No other vessel has the room."]
    if group_speed.is_partly_afloat:
        reasons.append("The group is partly afloat, and advice puts nobody aboard.")
    if not has_seats:
        return [*reasons, "The group has nothing to ride."]
    return [*reasons, "The mounts and vehicles have too little room to make up for that."]


def _names(loaded_bearers: Sequence[LoadedBearer]) -> str:
    return words.listed([loaded.name for loaded in loaded_bearers])


def _at_full_speed(loaded_bearers: Sequence[LoadedBearer]) -> str:
    """Return sentences on those who are too slow even unladen, or who are slowed by a pack."""
    if packed := [loaded for loaded in loaded_bearers if _is_slowed_by_pack(loaded)]:
        others = [loaded for loaded in loaded_bearers if loaded not in packed]
        sentence = f"{_names(packed)} would be faster with a lighter pack, or none."
        return f"{sentence} {_at_full_speed(others)}" if others else sentence
    sentence = f"{_names(loaded_bearers)} can go no faster, even unladen."
    hindrances = {loaded.bearer.stats.hindrance() for loaded in loaded_bearers}
    return f"{sentence} {hindrances.pop()}".strip() if len(hindrances) == 1 else sentence


def _is_slowed_by_pack(loaded: LoadedBearer) -> bool:
    bearer = loaded.bearer
    return bearer.without_packs().stats.mobility([]).bands.best > bearer.stats.mobility([]).bands.best


def _burden(layout: Layout, hold: LoadedBearer) -> str:
    """Return a sentence on the weight that a hold cannot be rid of."""
    parts = ["riders"] if hold.riders else []
    if any(loaded.bearer.id in layout.goods.armed for loaded in hold.with_all_aboard()):
        parts.append("weapons")
    what = f"in {words.listed([*parts, 'what is worn or kept'])}" if parts else "that is worn or kept"
    return (
        f"{hold.name} is held back by {hold.weighed(Fraction(layout.fixed[hold.bearer.id], SCALE))} {what}."
    )
