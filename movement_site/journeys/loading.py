"""A journey's rows, saved or drafted, and the plain values that `rules` makes of what is left of it."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from itertools import takewhile

from django.db.models import OuterRef, Q, QuerySet, Subquery

from movement_site.campaigns.access import Seat
from movement_site.journeys.models import Day, Journey, Leg, Stop
from movement_site.roster.loading import Roster
from movement_site.roster.models import Group
from rules.dates.clock import Clock
from rules.interface.system import System
from rules.journeys import legs as leg_rules
from rules.journeys.dated import DaysAhead
from rules.journeys.hiring import Hire, hire
from rules.journeys.itinerary import Itinerary, PlannedLeg
from rules.journeys.itinerary import plan as time_legs
from rules.journeys.remaining import Mishap, RemainingJourney
from rules.journeys.weather import NO_WEATHER, WeatherAhead
from rules.loads.gear import from_thousandths
from rules.loads.party import Bearer
from rules.loads.stats import Kind

NEW_NAME = "New journey"
HIRED = 0  # no entry has this id


@dataclass(frozen=True)
class Plan:
    """A journey with its legs, its stops and the last day played."""

    system: System
    journey: Journey
    legs: Sequence[Leg]
    stops: Mapping[str, Sequence[Stop]] = field(default_factory=dict)  # by their leg's key
    last_day: Day | None = None
    have_played_today: Collection[int] = ()  # the ids of the groups whose present date has its day

    @cached_property
    def whole(self) -> dict[str, leg_rules.Leg]:
        """Each leg at its full length, as `rules` knows it, by key."""
        return {leg.key: self.system.leg_kinds[leg.kind].model_validate(leg.details) for leg in self.legs}

    @cached_property
    def done(self) -> Mapping[str, Fraction]:
        """How far along each leg the party is, by key."""
        return defaultdict(Fraction, self.last_day.progress if self.last_day else {})

    @cached_property
    def ahead(self) -> list[Leg]:
        """The legs that are not finished."""
        return [leg for leg in self.legs if self.done[leg.key] < self.whole[leg.key].length]

    @property
    def behind(self) -> list[Leg]:
        """The legs that are finished."""
        return [leg for leg in self.legs if self.done[leg.key] >= self.whole[leg.key].length]

    @property
    def is_untouched(self) -> bool:
        """Whether it is still as "Plan a journey" made it, with nothing saved or played since."""
        is_as_made = self.journey.name == NEW_NAME and [leg.version for leg in self.legs] == [1]
        return is_as_made and self.journey.version == 1 and not (self.last_day or any(self.stops.values()))

    @property
    def days_played(self) -> int:
        return self.last_day.number if self.last_day else 0

    @property
    def yesterday(self) -> Day | None:
        """The last day, if the party is still on the stage where that left it."""
        last = self.last_day
        return last if last and self.ahead and self.ahead[0].stage == last.stage else None

    @property
    def ending(self) -> str:
        """Either "Arrived" or "Wrecked", if the journey is over.

        Empty while it can go on. After a wreck it can, by other means.
        """
        if self.yesterday and Mishap.WRECK in self.yesterday.events:
            return "Wrecked"
        return "Arrived" if self.last_day and not self.ahead else ""

    def next_start(self, *groups: Group) -> Clock:
        """Return when some groups can begin their next day together."""
        return max(
            group.clock.next_start(has_played_today=group.pk in self.have_played_today) for group in groups
        )

    def title_of(self, leg: Leg) -> str:
        return leg.name or self.whole[leg.key].title

    def place_of(self, stop: Stop, leg: Leg) -> Fraction:
        """Return how far along its leg a stop is."""
        length = self.whole[leg.key].length
        return length if stop.at is None else min(from_thousandths(stop.at), length)

    def stops_between(
        self, before: Mapping[str, Fraction], after: Mapping[str, Fraction]
    ) -> list[tuple[Leg, Stop]]:
        """Return the stops that are met between two states of progress.

        They are in order. One at the very start of a leg is met on setting out.
        """
        return [
            (leg, stop)
            for leg in self.legs
            if (end := after.get(leg.key, 0)) > (start := before.get(leg.key, 0))
            for stop in sorted(self.stops.get(leg.key, ()), key=lambda stop: self.place_of(stop, leg))
            if (start < self.place_of(stop, leg) or not start) and self.place_of(stop, leg) <= end
        ]

    def itinerary(self, roster: Roster, extra_load: Fraction = Fraction(0)) -> Itinerary:
        """Time what is left of each leg, with the roster as it is now, and any damage to the vessel."""
        damaged = []
        if (last := self.yesterday) and last.damaged:
            damaged = list(takewhile(lambda leg: leg.stage == last.stage, self.ahead))
        planned = [
            PlannedLeg(
                leg=self.whole[leg.key].without(self.done[leg.key]),
                group=leg.group_id or self.journey.group_id,
                name=leg.name,
                vessel=_vessel(roster, leg),
                extra_load=from_thousandths(leg.extra_load) + extra_load,
                hire=_hire(roster, leg),
                is_damaged=any(leg is other for other in damaged),
            )
            for leg in self.ahead
        ]
        options = self.system.travel_options.model_validate(self.journey.options)
        return time_legs(roster.party, planned, options, roster.system.ruleset)

    def remaining(self, timed: Itinerary, weather: WeatherAhead = NO_WEATHER) -> RemainingJourney:
        """Return the rest of the journey, with the fatigue and damage that yesterday left."""
        remaining = timed.remaining(weather)
        if self.last_day and self.last_day.has_day_in_hand:
            remaining = replace(remaining, has_day_in_hand=True)
        if not self.yesterday:
            return remaining
        return replace(remaining, marched=self.yesterday.marched, damaged=self.yesterday.damaged)


def _vessel(roster: Roster, leg: Leg) -> Bearer | None:
    if not leg.hired_vessel:
        return roster.party.bearers.get(leg.vessel_id or HIRED)
    return hired_vessel(roster, leg.hired_vessel)


def _hire(roster: Roster, leg: Leg) -> Hire | None:
    catalogues = roster.system.catalogues
    return hire(catalogues, leg.hired_transport) if leg.hired_transport else None


def hired_vessel(roster: Roster, type: str) -> Bearer:
    """Return a vessel from the catalogue, which is not on the roster."""
    catalogue = roster.system.catalogues[Kind.VESSEL]
    name = f"The {catalogue.labels[type].lower()}"
    stats, limit = catalogue.stats(type), catalogue.stated_capacity(type)
    return Bearer(HIRED, name, Kind.VESSEL, stats, type=type, stated_capacity=limit)


def read_days(seat: Seat, days: QuerySet[Day]) -> list[Day]:
    """Return days as the seat may know them.

    Days are read only through this, so that a player gets no more than the party knows.
    """
    found = list(days)
    for day in () if seat.is_gm else found:
        day.keep_secrets()
    return found


def load_plans(seat: Seat, journeys: Sequence[Journey]) -> list[Plan]:
    """Return each journey's plan as the seat may see it, in three queries for them all."""
    legs: dict[int, list[Leg]] = defaultdict(list)
    stops: dict[int, list[Stop]] = defaultdict(list)
    for leg in seat.visible(Leg).filter(journey__in=journeys):
        legs[leg.journey_id].append(leg)
    for stop in seat.visible(Stop).filter(leg__journey__in=journeys):
        stops[stop.leg_id].append(stop)
    # A clock may have been put back, so a group has played today only if its latest day says so.
    own = seat.visible(Day).filter(Q(group=OuterRef("pk")) | Q(borrowed=OuterRef("pk")))
    latest_ids = (
        seat.visible(Group).annotate(latest=Subquery(own.reverse().values("pk")[:1])).values("latest")
    )
    wanted = Q(journey__in=journeys, following=None) | Q(pk__in=latest_ids)
    days = read_days(seat, seat.visible(Day).filter(wanted).select_related("group", "borrowed"))
    last = {day.journey_id: day for day in sorted(days, key=lambda day: day.number)}
    latest = {group: day for day in days for group in (day.group, day.borrowed) if group}
    have_played = {group.pk for group, day in latest.items() if day.date == group.day}
    return [
        Plan(
            seat.system,
            journey,
            legs[journey.pk],
            {leg.key: stops[leg.pk] for leg in legs[journey.pk]},
            last.get(journey.pk),
            have_played,
        )
        for journey in journeys
    ]


def load_plan(seat: Seat, journey: Journey) -> Plan:
    return load_plans(seat, [journey])[0]


def days_of(seat: Seat, group: Group) -> QuerySet[Day]:
    """Return the days that a group has played, in order, with those on which a leg borrowed it."""
    return seat.visible(Day).filter(Q(group=group) | Q(borrowed=group))


def days_ahead_of(seat: Seat, group: Group) -> DaysAhead:
    """Return the dates on which a group would travel, if it set out as soon as it can."""
    last_date = days_of(seat, group).values_list("date", flat=True).last()
    start = group.clock.next_start(has_played_today=last_date == group.day)
    return DaysAhead(seat.campaign.calendar, group.day, start.day)
