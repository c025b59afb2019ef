"""Timing a plan leg by leg for a party, with its hazards, but with no mishap, rest or rounding."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property

from rules.calculators import dice
from rules.calculators.calculator import Step, ruling
from rules.calculators.ruleset import BOOK, Ruleset
from rules.journeys import hiring
from rules.journeys.legs import (
    MAX_DAYS,
    AnyConditions,
    Hazard,
    Impassable,
    Leg,
    LegTiming,
    StageKey,
    TravelConditions,
    TravelOptions,
    times_in_words,
    too_long,
)
from rules.journeys.remaining import RemainingJourney, RemainingLeg
from rules.journeys.weather import NO_WEATHER, WEATHER, WeatherAhead
from rules.loads.gear import total
from rules.loads.group_speed import GroupSpeed, TravelMode
from rules.loads.party import Bearer, Party
from rules.loads.stats import Kind
from rules.text import words


@dataclass(frozen=True)
class PlannedLeg:
    """A leg of a plan, with the group that travels it and what they take along."""

    leg: Leg
    group: int | None
    name: str = ""
    vessel: Bearer | None = None  # one of the party, or a hired one with an id of its own
    extra_load: Fraction = Fraction(0)
    hire: hiring.Hire | None = None  # by land; it is no part of what makes a stage
    is_damaged: bool = False

    @property
    def stage(self) -> StageKey:
        return StageKey(self.leg.slug, (self.vessel.id or self.vessel.type) if self.vessel else None)

    def sets_out_like(self, other: "PlannedLeg") -> bool:
        """Return whether two legs have the same travel mode, group, vessel, hire and extra load."""
        ours, theirs = (
            (planned.leg.mode, planned.group, planned.vessel, planned.extra_load) for planned in (self, other)
        )
        return ours == theirs and self.hire == other.hire


@dataclass
class TimedLeg:
    """A planned leg with its timing, or else the problem that stops it."""

    plan: PlannedLeg
    conditions: AnyConditions | None = None
    timing: LegTiming | None = None
    problem: str = ""  # why it has no timing
    steps: list[Step] = field(default_factory=list)  # how the group's speed came about
    warnings: list[str] = field(default_factory=list)
    mornings: int | None = (
        None  # how many days of progress begin on it; not counted past the limit, or in weather
    )

    @property
    def title(self) -> str:
        return self.plan.name or self.plan.leg.title

    @property
    def working(self) -> list[Step]:
        """The steps that explain the group's speed, and then the leg's time."""
        return [*self.steps, *self.timing.steps] if self.timing else self.steps

    @property
    def hazards(self) -> list[tuple[Hazard, Fraction | None]]:
        """Each hazard, with the chance of meeting it at least once on this leg where that is known."""
        return [(hazard, self._overall(hazard)) for hazard in self.timing.hazards] if self.timing else []

    def _overall(self, hazard: Hazard) -> Fraction | None:
        if hazard.per_day_of_progress is None or self.mornings is None:
            return None
        return dice.at_least_once(hazard.per_day_of_progress, self.mornings)


@dataclass(frozen=True)
class Itinerary:
    """A plan with each of its legs timed."""

    legs: Sequence[TimedLeg]
    options: TravelOptions

    @cached_property
    def travel_days(self) -> Fraction:
        return total(leg.timing.days for leg in self.legs if leg.timing)

    @property
    def times(self) -> list[str]:
        """Each leg's time in words. It is empty for a leg that cannot be travelled."""
        times = iter(times_in_words([leg.timing.days for leg in self.legs if leg.timing]))
        return [next(times) if leg.timing else "" for leg in self.legs]

    @property
    def miles(self) -> Fraction:
        return total(leg.timing.miles for leg in self.legs if leg.timing)

    @property
    def problem(self) -> str:
        """Why the plan as a whole has no travel time; empty if it has one."""
        for place, leg in enumerate(self.legs, 1):
            if leg.problem:
                return f"Leg {place} ({leg.title}) cannot be travelled. {leg.problem}"
        return too_long(self.travel_days) if self.travel_days > MAX_DAYS else ""

    def remaining(self, weather: WeatherAhead = NO_WEATHER) -> RemainingJourney:
        """Return the plan as a journey with every leg still ahead. Only for a plan with no problem."""
        remaining_legs = [
            RemainingLeg(place, leg.title, leg.plan.leg, leg.conditions, leg.timing, leg.plan.stage)
            for place, leg in enumerate(self.legs)
            if leg.conditions and leg.timing
        ]
        return RemainingJourney(remaining_legs, self.options, weather=weather)


class _GroupAshore:
    """A group off its vessels: what every leg that it travels needs to know about it."""

    def __init__(self, party: Party, group: int) -> None:
        landed = party.ashore(group)
        self.leaders = landed.leaders(group)
        self.people, self.carried = landed.people, landed.bearers.keys()
        self.vehicles = [leader.name for leader in self.leaders if leader.bearer.kind is Kind.VEHICLE]
        self.speeds = {mode: GroupSpeed(self.leaders, mode) for mode in (TravelMode.LAND, TravelMode.AIR)}
        self.weight = total(leader.weight for leader in self.leaders)
        self.by_id = {leader.bearer.id: leader for leader in self.leaders}


def plan(
    party: Party, legs: Sequence[PlannedLeg], options: TravelOptions, ruleset: Ruleset = BOOK
) -> Itinerary:
    """Return the itinerary of these legs. A leg that cannot be travelled has a problem and no timing.

    Each group is weighed once for the whole plan, and a leg that sets out like the one before it shares that
    leg's conditions.
    """
    group_ids = {planned.group for planned in legs if planned.group is not None}
    groups = {group_id: _GroupAshore(party, group_id) for group_id in group_ids}
    itinerary = Itinerary([TimedLeg(planned) for planned in legs], options)
    for before, timed in zip([None, *itinerary.legs], itinerary.legs, strict=False):
        try:
            if timed.plan.group is None:
                raise Impassable("No group is chosen to travel it.")
            if before and before.conditions and before.plan.sets_out_like(timed.plan):
                timed.conditions, timed.steps, timed.warnings = (
                    before.conditions,
                    before.steps,
                    before.warnings,
                )
            else:
                conditions = _conditions(timed, groups[timed.plan.group], party)
                timed.conditions = replace(conditions, ruleset=ruleset)
            if timed.conditions.is_damaged != timed.plan.is_damaged:
                timed.conditions = replace(timed.conditions, is_damaged=timed.plan.is_damaged)
            timed.timing = timed.plan.leg.travel(timed.conditions, options)
        except Impassable as cause:
            timed.problem = str(cause)
    if itinerary.travel_days <= MAX_DAYS and not ruleset[WEATHER].is_on:
        _count_mornings(itinerary.legs)
    return itinerary


def _conditions(timed: TimedLeg, group: _GroupAshore, party: Party) -> AnyConditions:
    """Return the conditions in which a leg is begun, and add the working to `timed`. Raises Impassable."""
    match timed.plan.leg.mode:
        case None:
            return TravelConditions(Fraction(0), None, group.people)
        case TravelMode.WATER:
            if (vessel := timed.plan.vessel) is None:
                raise Impassable("It needs a vessel.")
            return TravelConditions(_laden_rate(timed, vessel, group, party), vessel.stats, group.people)
        case TravelMode.LAND if timed.plan.hire:
            return _hired_conditions(timed, timed.plan.hire, group, party)
        case mode:
            return TravelConditions(
                _steady_rate(timed, group.speeds[mode]), None, group.people, group.vehicles
            )


def _hired_conditions(timed: TimedLeg, hire: hiring.Hire, group: _GroupAshore, party: Party) -> AnyConditions:
    """Return the conditions of a land leg on hired transport, and add the working to `timed`."""
    planned = replace(timed.plan, hire=None)
    if group.leaders and (hired := hiring.take_up(party, planned.group, hire, planned.extra_load)):
        assert planned.group is not None
        timed.steps.append(hired.step)
        timed.warnings += hired.warnings
        group, planned = _GroupAshore(hired.party, planned.group), replace(planned, extra_load=Fraction(0))
    else:
        timed.steps.append(ruling("Nobody is on foot, so nothing is hired."))
    return _conditions(replace(timed, plan=planned), group, party)


def _steady_rate(timed: TimedLeg, group_speed: GroupSpeed) -> Fraction:
    """Return the rate that a group can keep up all day by land or air, with the leg's extra load."""
    if not (leaders := group_speed.movers):
        raise Impassable("There is nobody in the group to travel it.")
    if group_speed.mode is TravelMode.AIR and (
        grounded := [leader.name for leader in leaders if not leader.mobility.flying]
    ):
        raise Impassable(f"{words.listed(grounded)} cannot fly.")
    why = " ".join(group_speed.explanation())
    if not group_speed.rate:
        raise Impassable(why)
    timed.steps.append(ruling(f"The group makes {group_speed.speed.headline}. {why}"))
    rate = group_speed.rate_with(timed.plan.extra_load)
    if timed.plan.extra_load:
        extra = leaders[0].weighed(timed.plan.extra_load)
        if not rate:
            most = leaders[0].weighed(group_speed.room(group_speed.rates[-1]).spare or 0)
            raise Impassable(f"The group cannot move with {extra} more; it has room for {most}.")
        effect = (
            f"slows the group to {group_speed.speed_at(rate).headline}"
            if rate < group_speed.rate
            else "slows nobody down"
        )
        timed.steps.append(ruling(f"Shared out, the extra {extra} {effect}."))
    first_to_tire = min(leaders, key=lambda leader: leader.bearer.stats.steady(rate))
    if (steady := first_to_tire.bearer.stats.steady(rate)) < rate:
        pace = group_speed.speed_at(steady).headline
        tiring = ruling(f"{first_to_tire.name} cannot keep that up all day: a steady {pace}.")
        timed.steps.append(first_to_tire.bearer.stats.mark_steady(tiring))
    return steady


def _laden_rate(timed: TimedLeg, bearer: Bearer, group: _GroupAshore, party: Party) -> Fraction:
    """Return the vessel's rate with the whole group aboard, on top of all that it holds already."""
    vessel = party.loaded_bearers.get(bearer.id) or Party([bearer], party.unit).loaded_bearers[bearer.id]
    aboard = [
        group.by_id[id] for loaded in vessel.with_all_aboard() if (id := loaded.bearer.id) in group.by_id
    ]
    load = vessel.load + group.weight - total(loaded.weight for loaded in aboard) + timed.plan.extra_load
    if bearer.id in group.carried:
        load -= vessel.weight  # a portaged boat does not carry itself
    timed.steps.append(ruling(f"With everything aboard, {vessel.name} carries {vessel.weighed(load)}."))
    timed.warnings += [f"{vessel.name}: {warning}" for warning in vessel.warnings(load)]
    timed.warnings += hiring.stated_capacity_warnings(vessel, load)
    if not (rate := vessel.mobility.bands.at(load)):
        raise Impassable(f"{vessel.name} cannot move with {vessel.weighed(load)} aboard.")
    return rate


def _count_mornings(legs: Sequence[TimedLeg]) -> None:
    """Set on each leg how many days begin on it.

    Neighbouring legs of one kind on one vessel form a stage, within which days run on.
    """
    stage, elapsed = None, Fraction(0)
    for timed in legs:
        if timed.timing is None:
            stage = None
            continue
        if timed.plan.stage != stage:
            stage, elapsed = timed.plan.stage, Fraction(0)
        timed.mornings = math.ceil(elapsed + timed.timing.days) - math.ceil(elapsed)
        elapsed += timed.timing.days
