"""A group on the move: how fast, who is slowest and why, and how much more it could carry."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from functools import cached_property

from rules.loads.bands import Bands
from rules.loads.gear import total
from rules.loads.party import LoadedBearer
from rules.loads.stats import Kind, Speed
from rules.text import words

MAX_REASONS = 3


class TravelMode(StrEnum):
    """Whether a group travels by land, air or water."""

    LAND = "land"
    AIR = "air"
    WATER = "water"


@dataclass(frozen=True)
class CarryingRoom:
    """How much more a group could carry at one rate, or how much it would have to shed."""

    rate: Fraction
    speed: Speed
    spare: Fraction | None  # what those within their limit could still take; None without a limit
    excess: Fraction  # what those over their limit would have to shed


@dataclass(frozen=True)
class GroupSpeed:
    """A group's speed, which is that of its slowest mover, with the reasons and the room to spare."""

    movers: Sequence[LoadedBearer]  # those that move under their own power
    mode: TravelMode
    _rooms: dict[Fraction, CarryingRoom] = field(default_factory=dict, init=False, repr=False, compare=False)

    @classmethod
    def of(cls, leaders: Sequence[LoadedBearer]) -> "GroupSpeed | None":
        """Return a group's speed, or None if it is empty.

        It goes by air if all fly, and by water if nobody is ashore.
        While some are ashore, a vessel counts only if it has anyone aboard.
        """
        if all(leader.is_vessel for leader in leaders):
            return cls(leaders, TravelMode.WATER) if leaders else None
        movers = [leader for leader in leaders if not leader.is_vessel or leader.has_anyone_aboard]
        all_fly = all(mover.mobility.flying and not mover.is_vessel for mover in movers)
        return cls(movers, TravelMode.AIR if all_fly else TravelMode.LAND)

    @classmethod
    def alone(cls, mover: LoadedBearer) -> "GroupSpeed":
        """Return the speed of one mover on its own, which flies if it can."""
        if mover.is_vessel:
            return cls([mover], TravelMode.WATER)
        return cls([mover], TravelMode.AIR if mover.mobility.flying else TravelMode.LAND)

    @cached_property
    def is_partly_afloat(self) -> bool:
        return self.mode is TravelMode.LAND and any(mover.is_vessel for mover in self.movers)

    @property
    def mode_label(self) -> str:
        """How the group goes, in words; nothing if it is wholly on land."""
        if self.is_partly_afloat:
            return "partly afloat"
        return {TravelMode.LAND: "", TravelMode.AIR: "flying", TravelMode.WATER: "afloat"}[self.mode]

    def bands(self, mover: LoadedBearer) -> Bands:
        """Return a mover's table of rate by load, for the group's mode of travel."""
        return (self.mode is TravelMode.AIR and mover.mobility.flying) or mover.mobility.bands

    def rate_of(self, mover: LoadedBearer) -> Fraction:
        flying = self.mode is TravelMode.AIR and mover.mobility.flying
        return flying.at(mover.load) if flying else mover.rate

    @cached_property
    def rate(self) -> Fraction:
        return min(map(self.rate_of, self.movers))

    @cached_property
    def slowest(self) -> list[LoadedBearer]:
        return [mover for mover in self.movers if self.rate_of(mover) == self.rate]

    @cached_property
    def speed(self) -> Speed:
        return self.speed_at(self.rate)

    def speed_at(self, rate: Fraction) -> Speed:
        """Return a rate in words, as the mover who sets the pace would put it."""
        pacer = self.slowest[0]
        if self.is_partly_afloat and rate != self.rate:  # only those ashore are slowed by a load
            pacer = next(mover for mover in self.movers if not mover.is_vessel)
        return pacer.bearer.stats.speed(rate)

    @cached_property
    def laggards(self) -> list[LoadedBearer]:
        """The slowest, unless all keep the same pace with nothing holding them back."""
        level = len(self.slowest) == len(self.movers) and not any(map(self._hindrance, self.movers))
        return [] if level else self.slowest

    @property
    def singled_out(self) -> list[LoadedBearer]:
        """The slowest, if they are few enough to be worth pointing at: no more than half of the movers."""
        return self.slowest if 2 * len(self.slowest) <= len(self.movers) else []

    def explanation(self) -> list[str]:
        """Return sentences that say who is slowest, and then why."""
        return list(self._explanation)

    @cached_property
    def _explanation(self) -> list[str]:
        if not self.laggards:
            if len(self.movers) == 1:
                return [f"{self.movers[0].name} sets the pace.", "Load costs no speed."]
            return ["Nobody lags.", "All keep the same pace, and load slows none of them."]
        unhindered = "That is full speed, so a lighter load would not help."
        if len(self.slowest) == 1:
            return [f"{self.slowest[0].name} is slowest.", self._hindrance(self.slowest[0]) or unhindered]
        reasons = [f"{mover.name}: {why}" for mover in self.slowest if (why := self._hindrance(mover))]
        if len(reasons) > MAX_REASONS:
            reasons[MAX_REASONS - 1 :] = [f"{len(reasons) - MAX_REASONS + 1} more are held back too."]
        return [
            f"{words.listed([mover.name for mover in self.slowest])} are slowest.",
            *(reasons or [unhindered]),
        ]

    def _hindrance(self, mover: LoadedBearer) -> str:
        """Return a sentence on what slows a mover: its load, its team or its stats. Empty if nothing does."""
        if overload := _overload(mover, self.bands(mover)):
            return overload
        if mover.team and mover.rate < mover.rate_with_team_unladen():
            laggard = min(mover.team, key=lambda animal: animal.rate)
            return f"{laggard.name} holds it back: {_overload(laggard, laggard.mobility.bands)}"
        if lame := [
            animal for animal in mover.team if animal.rate == mover.rate and animal.bearer.stats.hindrance()
        ]:
            return f"{lame[0].name} holds it back: {lame[0].bearer.stats.hindrance()}"
        if not self.bands(mover).best:
            lacks_team = mover.bearer.kind is Kind.VEHICLE and not mover.team
            if lacks_team:
                return "It has no team."
            return mover.bearer.stats.hindrance() or "Even unladen, the speed is 0."
        return mover.bearer.stats.hindrance()

    @cached_property
    def rates(self) -> list[Fraction]:
        """Every rate that some load would give the group, fastest first."""
        best = min(self.bands(mover).best for mover in self.movers)
        possible = set().union(*(self.bands(mover).values for mover in self.movers))
        return sorted((rate for rate in possible if 0 < rate <= best), reverse=True)

    @property
    def keepable_rates(self) -> list[Fraction]:
        """The rates that the group can make with all that it carries now, fastest first."""
        return [rate for rate in self.rates if rate <= self.rate]

    def margin(self, mover: LoadedBearer, rate: Fraction) -> Fraction | None:
        """Return what a mover could take on and keep `rate`: negative if over, None without a limit."""
        limit, capacity = self.bands(mover).limit_for(rate), mover.mobility.capacity
        if capacity is not None:
            limit = capacity if limit is None else min(limit, capacity)
        return None if limit is None else limit - mover.load

    def room(self, rate: Fraction) -> CarryingRoom:
        if rate not in self._rooms:
            self._rooms[rate] = self._work_out_room(rate)
        return self._rooms[rate]

    def _work_out_room(self, rate: Fraction) -> CarryingRoom:
        margins = [margin for mover in self.movers if (margin := self.margin(mover, rate)) is not None]
        spare = total(margin for margin in margins if margin.numerator > 0)
        excess = -total(margin for margin in margins if margin.numerator < 0)
        return CarryingRoom(
            rate, self.speed_at(rate), spare if len(margins) == len(self.movers) else None, excess
        )

    def room_text(self, room: CarryingRoom) -> str:
        """Return the room in words, such as "room for 200 cn" or "shed 50 cn"."""
        weighed = self.movers[0].weighed
        if room.spare is None and not room.excess:
            return "no limit"
        if not any(self.bands(mover).exclusive for mover in self.movers):
            return f"shed {weighed(room.excess)}" if room.excess else f"room for {weighed(room.spare or 0)}"
        # Such room stops a hair short of a round figure, and "under 20" reads better than 19.999.
        if not room.excess:
            return f"room for under {weighed(Fraction(math.floor((room.spare or 0) * 10) + 1, 10))}"
        tenths = math.ceil(room.excess * 10) - 1
        return f"shed over {weighed(Fraction(tenths, 10))}" if tenths else "shed anything"

    def rooms(self) -> list[CarryingRoom]:
        """Return the room at each rate, down to the first at which the group has no limit."""
        return self._rooms_at(self.rates)

    def _rooms_at(self, rates: Sequence[Fraction]) -> list[CarryingRoom]:
        rooms = []
        for rate in rates:
            rooms.append(self.room(rate))
            if rooms[-1].spare is None and not rooms[-1].excess:
                break
        return rooms

    def neighbouring_rooms(self) -> list[CarryingRoom]:
        """Return the room at the present rate, and at the next faster and the next slower."""
        present = sum(rate > self.rate for rate in self.rates)
        return self._rooms_at(self.rates[max(present - 1, 0) : present + 2])

    def rate_with(self, extra: Fraction) -> Fraction:
        """Return the best rate left once a divisible load is shared out, and nothing else is moved."""
        if not extra:
            return self.rate
        for rate in self.keepable_rates:
            if (spare := self.room(rate).spare) is None or spare >= extra:
                return rate
        return Fraction(0)


def _overload(mover: LoadedBearer, bands: Bands) -> str:
    """Return a sentence on how far a mover is over the limit for its next better speed, if it has one."""
    if not (passed := bands.last_passed(mover.load)):
        return ""
    limit, rate = passed
    better = mover.bearer.stats.speed(rate).headline
    if bands.exclusive:
        return f"The load is {mover.weighed(mover.load)}; {better} needs one under {mover.weighed(limit)}."
    return f"{mover.weighed(mover.load)} is {mover.weighed(mover.load - limit)} too much for {better}."
