"""What Today says of one group. Each part is worked out when the template asks for it."""

from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from movement_site.encounters.models import Encounter
from movement_site.journeys.forecast import StopSummary
from movement_site.journeys.loading import days_of
from movement_site.journeys.models import ChosenWeather, Stop
from movement_site.maps.models import Map
from movement_site.maps.tracks import hex_known_to
from movement_site.rolls.models import Roll
from movement_site.today import chronicle
from movement_site.today.compass import Bearing, as_far_as_known, compass, why_stuck
from movement_site.today.figures import GroupFigures
from movement_site.today.loading import Situation, load_situation
from movement_site.today.meetings import MeetingSides
from movement_site.today.models import Meeting
from movement_site.today.operations.setting_out import can_turn_back
from movement_site.today.whereabouts import GroupWhereabouts
from rules.journeys.morning import Activity
from rules.loads.group_speed import GroupSpeed
from rules.text import words

THINGS_LATELY = 5
MAX_WEATHER_LISTED = 10


class LegProgress(NamedTuple):
    """One leg in the drawing of a journey that has no map."""

    title: str
    mode: str
    length: str
    percent_done: int
    is_here: bool


class TodayPage:
    """One group's picture for one seat. A player's is what the party believes."""

    def __init__(self, situation: Situation, wanted_map: Map | None = None) -> None:
        """`wanted_map` is one on which the GM is about to put the group."""
        self.situation, self.figures = situation, GroupFigures(situation)
        self.whereabouts = GroupWhereabouts(situation, wanted_map)
        self.seat, self.roster, self.group = situation.seat, situation.roster, situation.group
        self.system, self.calendar = situation.system, situation.seat.campaign.calendar

    # The date and the weather

    @property
    def date(self) -> str:
        return ", ".join(
            filter(None, [self.calendar.weekday(self.group.day), self.calendar.dated(self.group.day)])
        )

    @property
    def next_day(self) -> int:
        """The next day that can be played."""
        start = self.group.clock.next_start(has_played_today=self.situation.has_played_today)
        forecast = self.situation.forecast if self.situation.has_way_ahead else None
        return forecast.days_ahead.first if forecast else start.day

    @property
    def next_date(self) -> str:
        return self.calendar.date_in_a_sentence(self.next_day, self.group.day)

    @property
    def season(self) -> str:
        return self.seat.campaign.season_on(self.group.day)

    @cached_property
    def weather(self) -> str:
        """The weather of the group's date as a sentence: as it was played, if it has been. Empty if off."""
        situation = self.situation
        if not self.system.has_weather:
            return ""
        if situation.has_played_today and situation.last_day and situation.last_day.sky:
            return situation.last_day.sky
        weather, leg = situation.weather.on(self.group.day), situation.present_leg
        assert weather
        is_ahead = not (situation.has_played_today or situation.delve)
        return weather.told(is_felt=is_ahead and (not leg or self.system.travel.feels_weather(leg.plan.leg)))

    @cached_property
    def weather_chosen(self) -> list[ChosenWeather]:
        """For the GM, the next few dates whose weather has been set."""
        later = self.seat.visible(ChosenWeather).filter(date__gt=self.group.day)
        return list(later[:MAX_WEATHER_LISTED]) if self.seat.is_gm else []

    # The way so far

    @property
    def has_been_lost(self) -> bool:
        """Whether the GM has a loss to reveal."""
        return self.seat.is_gm and days_of(self.seat, self.group).filter(is_secret=True).exists()

    @property
    def legs(self) -> list[LegProgress]:
        """The legs of its journey, each with how much of it is behind."""
        if not (plan := self.situation.plan):
            return []
        return [
            LegProgress(
                plan.title_of(leg),
                (whole := plan.whole[leg.key]).mode or "none",
                _length_told(plan.done[leg.key], whole.length, whole.measure.removesuffix("s")),
                min(int(100 * plan.done[leg.key] / whole.length), 100),
                leg == (plan.ahead or plan.legs[-1:])[0],
            )
            for leg in plan.legs
        ]

    @cached_property
    def group_speed(self) -> GroupSpeed | None:
        return self.roster.group_speed(self.group.pk)

    @cached_property
    def lately(self) -> list[chronicle.StoryPart]:
        return chronicle.lately(self.seat, self.group, THINGS_LATELY)

    @property
    def hazards_reached(self) -> list[tuple[StopSummary, bool]]:
        """The hazards that the last day came to, with each traveller's odds, and whether each was rolled."""
        plan, day, forecast = self.situation.plan, self.situation.last_day, self.situation.forecast
        if not (plan and day and forecast and self.seat.is_gm and plan.last_day == day):
            return []
        stops = plan.stops_between(day.previous.progress if day.previous else {}, day.progress)
        # A roll does not say which of two like hazards it was for, so it counts for the first.
        firsts = {stop.hazard: stop for _, stop in reversed(stops)}
        return [
            (forecast.stop_summary(leg, stop), stop is firsts[stop.hazard] and self._is_rolled(stop))
            for leg, stop in stops
            if stop.hazard
        ]

    def _is_rolled(self, stop: Stop) -> bool:
        """Whether a roll of a hazard's kind has been kept for the group since its last day ended."""
        calculator = self.system.calculator(stop.hazard)
        rolls = self.seat.visible(Roll).filter(entry__group=self.group, steps=None)
        since = {"day": self.group.day, "minute": self.group.minute}
        return calculator is not None and rolls.filter(title=calculator.title, **since).exists()

    # What comes next

    @cached_property
    def truth(self) -> Situation | None:
        """What a viewer who may move the group acts on. Only the page's buttons depend on it."""
        if self.seat.is_gm:
            return self.situation
        is_theirs = any(
            entry.group_id == self.group.pk and entry.owner_id == self.seat.user.pk
            for entry in self.roster.entries.values()
        )
        if not (self.group.players_may_move and is_theirs):
            return None
        return load_situation(self.seat.with_all_sight(), self.group, self.situation.by)

    @property
    def activities(self) -> list[Activity]:
        return self.truth.activities if self.truth else []

    @cached_property
    def bearings(self) -> list[Bearing]:
        """The six ways on, for a group that is on the map and on no route."""
        truth, step, shown = self.truth, self.situation.step, self.whereabouts.visible_map
        if not (truth and step and shown and self.whereabouts.is_on_the_map_shown):
            return []
        if shown.road_map or truth.has_way_ahead or truth.delve:
            return []
        here = hex_known_to(self.seat, step)
        found = compass(shown.hex_map, self.situation.travellers, here, self.situation.position)
        return found if self.seat.is_gm else as_far_as_known(found)

    @property
    def stuck(self) -> str:
        return why_stuck(self.bearings) if self.bearings and self.seat.is_gm else ""

    @cached_property
    def offers_entering(self) -> bool:
        """Whether the next step is to name a place and go in: it has arrived, at no place that is known."""
        plan, whereabouts = self.situation.plan, self.whereabouts
        has_arrived = plan is not None and plan.ending == "Arrived" and not self.situation.meeting
        return has_arrived and not (whereabouts.wanted_map or whereabouts.is_at_a_site)

    @property
    def can_turn_back(self) -> bool:
        return can_turn_back(self.situation)

    @cached_property
    def meeting(self) -> MeetingSides | None:
        return MeetingSides(self.roster, self.situation.meeting) if self.situation.meeting else None

    @cached_property
    def encounter(self) -> Encounter | None:
        """The chase or fight that the group is in, if the seat may see it."""
        if self.seat.is_gm:
            return self.situation.meeting.encounter if self.situation.meeting else None
        under_way = Meeting.objects.filter(group=self.group).values("encounter")
        return self.seat.visible(Encounter).filter(pk__in=under_way).first()


def _length_told(done: Fraction, length: Fraction, unit: str) -> str:
    """Return "30 miles", or "8 of 30 miles" for a leg that is partly done."""
    whole = words.about(length, unit)
    return f"{words.rounded(done)} of {whole}" if 0 < done < length else whole
