"""Sharing out a haul. Only the haul is placed: what the group already carries stays where it is."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from rules.loads.gear import SCALE, on_hand, to_thousandths
from rules.loads.group_speed import GroupSpeed
from rules.loads.limits import NO_LIMIT, Goal, Limits, limits_for_more, limits_that_slow_nobody, scaled
from rules.loads.loot import Loot, room_in_bags, weight_of, worth_of
from rules.loads.members import holds_of, members_of, speed_after
from rules.loads.packing import Packer, Pile, Placement
from rules.loads.party import LoadedBearer
from rules.loads.stats import Speed
from rules.loads.worth import leaving_order


class Bag(NamedTuple):
    """A bag of holding that takes some of a haul."""

    id: int  # of its stack; or its key, if it is part of the haul
    is_found: bool = False


@dataclass(frozen=True)
class Share:
    """The part of a haul that one bearer takes, or that goes in a bag of theirs, and their load and speed."""

    taker: LoadedBearer
    loot: Sequence[Loot]
    load: Fraction  # afterwards
    speed: Speed
    bag: Bag | None = None

    @property
    def weight(self) -> Fraction:
        return weight_of(self.loot)

    @property
    def warning(self) -> str:
        """A sentence if it takes its bearer past the last limit of a table that then has no end."""
        bands = self.taker.mobility.bands
        if self.bag or not (bands.above and bands.rows) or self.load <= (last := bands.rows[-1][0]):
            return ""
        over, limit = self.taker.weighed(self.load - last), self.taker.weighed(last)
        return f"That is {over} over the limit of {limit}. The rules do not say how much is too much to lift."


@dataclass(frozen=True)
class ShareOut:
    """A haul once it is shared out: the group's speed, who takes what, and what is left behind."""

    rate: Fraction
    speed: Speed
    shares: Sequence[Share]  # a bag that was found is in an earlier share than what goes in it
    left: Sequence[Loot]

    @property
    def weight_taken(self) -> Fraction:
        return weight_of([loot for share in self.shares for loot in share.loot])

    @property
    def worth_taken(self) -> Fraction:
        return worth_of([loot for share in self.shares for loot in share.loot])

    def slowing_of(self, whole_group: GroupSpeed | None, takers: GroupSpeed) -> GroupSpeed | None:
        """Return the speed to which the haul slows a group of which the `takers` are only a part.

        It is None if the group is not slowed, or is slowed just as the takers are.
        """
        if whole_group is None:
            return None
        members, gained = members_of(whole_group), Counter[int]()
        for share in self.shares:
            if not share.bag and share.taker.bearer.id in members:
                gained[share.taker.bearer.id] += to_thousandths(share.weight)
        after = speed_after(whole_group, gained)
        is_news = (whole_group.rate, after.rate) != (takers.rate, self.rate)
        return after if after.rate < whole_group.rate and is_news else None

    @property
    def weight_left(self) -> Fraction:
        return weight_of(self.left)

    @property
    def worth_left(self) -> Fraction:
        return worth_of(self.left)


def share_out(
    group_speed: GroupSpeed, haul: Sequence[Loot], keep: Fraction | None = None, idle: Collection[int] = ()
) -> ShareOut:
    """Return the sharing that takes as much as the rate `keep` allows, and then is as fast as it can be.

    By default, any rate above 0 will do. The bearers whose ids are in `idle` take nothing.
    """
    mode = group_speed.mode
    goal = Goal.at_least(keep, mode) if keep else Goal(Fraction(0), mode)
    loading = _Loading(group_speed, haul, idle)
    if group_speed.rate <= goal.to_beat or not loading.holds:
        return ShareOut(group_speed.rate, group_speed.speed, [], haul)
    loading.take_most(limits_for_more(goal, group_speed))
    # Best of all is to slow nobody, not even those who could be slower and still keep up.
    if loading.rearrange([unslowed := limits_that_slow_nobody(group_speed)]):
        loading.spare_the_overloaded(unslowed)
    else:
        while (rate := loading.speed().rate) < group_speed.rate:
            if not loading.rearrange(limits_for_more(Goal(rate, mode), group_speed)):
                break
    return loading.outcome()


class _Loading:
    """How many pieces of each pile a group takes, and where they go.

    The columns of its placement are the holds, the group's own bags, and then the found bags that are used.
    """

    def __init__(self, group_speed: GroupSpeed, haul: Sequence[Loot], idle: Collection[int]) -> None:
        self.group_speed, self.haul = group_speed, haul
        self.holds = [hold for hold in holds_of(group_speed) if hold.bearer.id not in idle]
        self.own_bags = [
            (member, Bag(stack.id), rooms[stack.id])
            for member in members_of(group_speed).values()
            if member.bearer.id not in idle and (rooms := room_in_bags(member.bearer.stacks))
            for stack in on_hand(member.bearer.stacks)
            if rooms.get(stack.id)
        ]
        # A bag of holding is filled first. With none, all take a share, so that nobody is left at a limit.
        self.packer = Packer(prefers_even=not (self.own_bags or any(loot.room for loot in haul)))
        self.found_bags: list[int] = []  # by their place in the haul
        self.piles = [Pile(loot.pile.weight, 0) for loot in haul]
        self.placement: Placement = [[0] * (len(self.holds) + len(self.own_bags)) for _ in haul]

    def take_most(self, choices: Sequence[Limits]) -> None:
        """Take all of the haul if it fits; else as much of each thing as fits, the last to be left first."""
        order = sorted(range(len(self.haul)), key=lambda at: _leaving_order(self.haul[at]), reverse=True)
        # A bag that makes more room than it takes up comes before everything else.
        for at in order:
            if self.haul[at].room > self.haul[at].pile.weight:
                self.found_bags.append(at)
                if not self._take(at, 1, choices):
                    self.found_bags.pop()
        if self._load([loot.pile for loot in self.haul], choices):
            return
        for at in order:
            # Each success of the bisection is for more pieces than the last, so the last one is kept.
            more = range(self.piles[at].pieces + 1, self.haul[at].pile.pieces + 1)
            bisect_left(more, True, key=lambda pieces: not self._take(at, pieces, choices))

    def rearrange(self, choices: Sequence[Limits]) -> bool:
        """Place what is taken within one of these sets of limits, and return whether that worked."""
        return self._load(self.piles, choices)

    def spare_the_overloaded(self, limits: Limits) -> None:
        """Give the least that will do to those who have no limit only because they can go no slower."""
        in_all = sum(pile.weight * pile.pieces for pile in self.piles)
        loads = {
            hold.bearer.id: scaled(hold.load)
            for hold in self.holds
            if limits[hold.bearer.id] == NO_LIMIT and hold.mobility.bands.rows
        }

        def fits(extra: int) -> bool:
            return self.rearrange([limits | {id: load + extra for id, load in loads.items()}])

        if loads:  # each success of the bisection is for less than the last, so the last one is kept
            bisect_left(range(0, in_all + SCALE, SCALE), True, key=fits)

    def _take(self, at: int, pieces: int, choices: Sequence[Limits]) -> bool:
        piles = [*self.piles]
        piles[at] = Pile(piles[at].weight, pieces)
        return self._load(piles, choices)

    def _load(self, piles: list[Pile], choices: Sequence[Limits]) -> bool:
        for limits in choices:
            if (placement := self._placed(piles, limits)) is not None:
                self.piles, self.placement = piles, placement
                return True
        return False

    def _placed(self, piles: Sequence[Pile], limits: Limits) -> Placement | None:
        """Return a placement within the limits, if one is found. Bags go first, as none can hold itself."""
        rooms = [int(limits[hold.bearer.id] - scaled(hold.load)) for hold in self.holds]
        if (bag_rows := self.packer.pack([piles[at] for at in self.found_bags], rooms)) is None:
            return None
        rest = [*piles]
        for at, row in zip(self.found_bags, bag_rows, strict=True):
            rooms[row.index(1)] -= piles[at].weight
            rest[at] = Pile(piles[at].weight, 0)
        rooms += [room for _, _, room in self.own_bags] + [self.haul[at].room for at in self.found_bags]
        if (placement := self.packer.pack(rest, rooms)) is not None:
            for at, row in zip(self.found_bags, bag_rows, strict=True):
                placement[at][row.index(1)] = 1
        return placement

    def speed(self) -> GroupSpeed:
        """Return the group's speed with what it has taken."""
        gained: Counter[int] = Counter()
        for pile, row in zip(self.piles, self.placement, strict=True):
            for hold, pieces in zip(self.holds, row, strict=False):  # what is in the bags weighs nothing
                if pieces:
                    gained[hold.bearer.id] += pile.weight * pieces
        return speed_after(self.group_speed, gained)

    def outcome(self) -> ShareOut:
        after = self.speed()
        members = members_of(after)
        columns: list[tuple[LoadedBearer, Bag | None]] = [(hold, None) for hold in self.holds]
        columns += [(owner, bag) for owner, bag, _ in self.own_bags]
        for at in self.found_bags:
            columns.append((self.holds[self.placement[at].index(1)], Bag(self.haul[at].key, is_found=True)))
        rows = list(zip(self.haul, self.placement, strict=True))
        shares = []
        for column, (taker, bag) in enumerate(columns):
            if taken := [loot.part(row[column]) for loot, row in rows if row[column]]:
                laden = members[taker.bearer.id]
                speed = taker.bearer.stats.speed(after.rate_of(laden))
                shares.append(Share(taker, taken, laden.load, speed, bag))
        left = [loot.part(pieces) for loot, row in rows if (pieces := loot.pile.pieces - sum(row))]
        return ShareOut(after.rate, after.speed, shares, left)


def _leaving_order(loot: Loot) -> tuple[Fraction, int]:
    return leaving_order(loot.pile.pieces, loot.pile.weight, loot.loss)
