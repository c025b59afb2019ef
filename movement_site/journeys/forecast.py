"""All that can be said of what lies ahead: the forecast, the stops and their odds, and the supplies."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, cached_property
from urllib.parse import urlencode

from django.urls import reverse

from movement_site.journeys.figures import Figures, sorted_figures
from movement_site.journeys.food import messes_on
from movement_site.journeys.loading import Plan
from movement_site.journeys.models import Leg, Stop
from movement_site.journeys.weather import CampaignWeather
from movement_site.roster.clocks import FIRST_MORNING
from movement_site.roster.loading import Roster
from movement_site.roster.models import Group
from movement_site.ui.fields import as_text
from rules.calculators.calculator import Answer, difference
from rules.journeys.arrival import ArrivalResult
from rules.journeys.dated import DaysAhead, dated_arrival
from rules.journeys.forecast import Forecast
from rules.journeys.itinerary import TimedLeg
from rules.journeys.remaining import RemainingJourney
from rules.journeys.spells import Catering, spells
from rules.journeys.supplies import Supplies
from rules.loads.group_answers import GroupAnswers, Member, able, answer_for_group, members
from rules.text import words


@dataclass(frozen=True)
class StopSummary:
    """A stop, and if it is a hazard, each traveller's odds."""

    title: str
    where: str
    hidden: bool
    group_answers: GroupAnswers | None = None
    address: str = ""  # where it is rolled


class JourneyForecast:
    """What lies ahead of one plan, with the roster as it is now. Each part is worked out when asked for."""

    def __init__(self, roster: Roster, plan: Plan, weather: CampaignWeather | None = None) -> None:
        """Forecasts that share their `weather` read each date's only once."""
        self.weather = weather or CampaignWeather(roster.seat)
        self.roster, self.plan, self.system = roster, plan, plan.system
        self.itinerary = plan.itinerary(roster)
        self._travellers = cache(self._find_travellers)

    @property
    def group(self) -> Group | None:
        return self.roster.groups.get(self.plan.journey.group_id or 0)

    @property
    def is_open(self) -> bool:
        """Whether there is a way ahead to speak of."""
        return bool(self.itinerary.legs and not self.itinerary.problem and not self.plan.ending)

    @cached_property
    def remaining(self) -> RemainingJourney:
        return self.plan.remaining(self.itinerary, self.weather.ahead(self.days_ahead))

    @cached_property
    def forecast(self) -> Forecast:
        return self.system.travel.forecast(self.remaining)

    @cached_property
    def _arrival(self) -> Answer[ArrivalResult]:
        journey, remaining = self.plan.journey, self.remaining
        return dated_arrival(remaining, self.forecast, self.days_ahead, journey.deadline, journey.occasion)

    @cached_property
    def days_ahead(self) -> DaysAhead:
        """The dates of the days still to travel. A group that the next leg borrows is waited for."""
        ids = [self.plan.journey.group_id, *(leg.group_id for leg in self.plan.ahead[:1])]
        groups = [self.roster.groups[pk] for pk in ids if pk in self.roster.groups]
        calendar = self.roster.seat.campaign.calendar
        if not groups:
            return DaysAhead(calendar, FIRST_MORNING.day, FIRST_MORNING.day)
        in_step = [group for group in groups if groups[0].hidden or not group.hidden]
        return DaysAhead(calendar, groups[0].day, self.plan.next_start(*in_step).day)

    @cached_property
    def answer(self) -> Answer[ArrivalResult] | None:
        """When the party arrives, or None if there is no way ahead."""
        return self._arrival if self.is_open else None

    @cached_property
    def notes(self) -> list[str]:
        """The forecast's notes, and one for each other reading of a rule that would change it."""
        notes = list(self._arrival.notes)
        for switch, reading, roster in self.roster.read_otherwise(
            [switch for switch in self.system.switches if switch.affects_journeys]
        ):
            other = JourneyForecast(roster, self.plan, self.weather)
            if problem := other.itinerary.problem:
                notes.append(f"{switch.note(reading, 'no way there')} {problem}")
            elif effect := difference(self._arrival.result, other._arrival.result):
                notes.append(switch.note(reading, effect))
        return notes

    @cached_property
    def legs(self) -> list[tuple[TimedLeg, str, Sequence[StopSummary]]]:
        """Each leg ahead, with its time in words and the stops still to come on it."""
        plan = self.plan
        summaries: dict[str, list[StopSummary]] = {leg.key: [] for leg in plan.ahead}
        for leg, stop in plan.stops_between(plan.done, {key: plan.whole[key].length for key in summaries}):
            summaries[leg.key].append(self.stop_summary(leg, stop))
        return list(zip(self.itinerary.legs, self.itinerary.times, summaries.values(), strict=True))

    @cached_property
    def figures(self) -> Figures | None:
        """The forecast's figures: the main risks, and the rest."""
        return sorted_figures(self.answer.result) if self.answer else None

    @property
    def warnings(self) -> list[str]:
        """What is amiss on any leg ahead, such as an overloaded boat."""
        return list(dict.fromkeys(warning for leg in self.itinerary.legs for warning in leg.warnings))

    def stop_summary(self, leg: Leg, stop: Stop) -> StopSummary:
        title = stop.name or self.system.hazards.get(stop.hazard, "A stop")
        unit = self.plan.whole[leg.key].measure.removesuffix("s")
        stop_summary = StopSummary(
            title, f"{unit} {words.number(self.plan.place_of(stop, leg))}", stop.hidden
        )
        if (calculator := self.system.calculator(stop.hazard)) is None:
            return stop_summary
        who = self._travellers(leg.group_id or self.plan.journey.group_id, stop.hazard, stop.with_animals)
        query = {name: as_text(value) for name, value in stop.details.items()} | {
            "who": as_text([member.id for member in who])
        }
        address = reverse("group_calculator", args=[self.roster.seat.campaign.pk, stop.hazard])
        odds = answer_for_group(calculator, who, stop.details)
        return replace(stop_summary, group_answers=odds, address=f"{address}?{urlencode(query)}")

    def _find_travellers(self, group: int | None, hazard: str, with_animals: bool) -> list[Member]:
        return members(self.roster.party, able(self.roster.party, group, hazard, animals=with_animals))

    @cached_property
    def supplies(self) -> Supplies | None:
        """The food carried against the days ahead, or None if nobody eats or there is no forecast."""
        if not self.is_open:
            return None
        messes = messes_on(self.roster, self.plan.journey, self.plan.ahead)
        caterings = [Catering(mess.count, frozenset(food.id for food in mess.food)) for mess in messes]
        ahead = spells(self.system.travel, self.remaining, caterings)
        if not any(spell.catering.eater_count for spell in ahead):
            return None
        reached = {pk for spell in ahead for pk in spell.catering.reach}
        food = sorted({food for mess in messes for food in mess.food if food.id in reached})
        return Supplies(food, self.roster.party, ahead, self.days_ahead.date_in_a_sentence)

    @cached_property
    def shortfall(self) -> str:
        """Advice on how much food to add, and whether carrying that would slow the group."""
        if not (self.supplies and self.supplies.shortfall):
            return ""
        food, pieces = self.supplies.to_buy(self.system.equipment)
        weight = Fraction(food.weight * pieces)
        laden, now = self.plan.itinerary(self.roster, weight), self.itinerary.travel_days
        if laden.problem:
            effect = "The group could not make the journey with that."
        elif laden.travel_days > now:
            slower = words.about(laden.travel_days, "day")
            effect = f"Carrying that slows the group: {slower}, up from {words.rounded(now)}."
        elif overloaded := [
            leg
            for leg, before in zip(laden.legs, self.itinerary.legs, strict=True)
            if len(leg.warnings) > len(before.warnings)
        ]:
            effect = f"That would overload {'what is hired' if overloaded[0].plan.hire else 'the vessel'}."
        else:
            effect = "Carrying that would not slow the group."
        more = f"{words.number(pieces)} × {food.name}"
        return f"To be safe, add {more}: {self.system.weighed(weight)}. {effect}"


def forecasts_of(roster: Roster, plans: Sequence[Plan]) -> list[JourneyForecast]:
    weather = CampaignWeather(roster.seat)
    return [JourneyForecast(roster, plan, weather) for plan in plans]
