"""A campaign's weather, date by date."""

from dataclasses import replace
from functools import cache

from movement_site.campaigns.access import Seat
from movement_site.journeys.models import ChosenWeather
from rules.journeys.dated import DaysAhead
from rules.journeys.weather import NO_WEATHER, Weather, WeatherAhead, seeded_weather


class CampaignWeather:
    """The weather of any date, which depends on no group and on nothing that was played.

    A page may show only that of its group's own date. While weather is off, it makes no query.
    """

    def __init__(self, seat: Seat) -> None:
        self.seat, self.campaign = seat, seat.campaign
        self.chosen_for = cache(self._read_chosen)

    def _read_chosen(self, date: int) -> ChosenWeather | None:
        return self.seat.visible(ChosenWeather).filter(date=date).first()

    def on(self, date: int) -> Weather | None:
        """Return a date's weather, or None if weather is off."""
        if not (kinds := self.campaign.kinds_of_weather(date)):
            return None
        chosen = self.chosen_for(date)
        return chosen.weather if chosen else seeded_weather(kinds, self.campaign.weather_seed, date)

    def ahead(self, days_ahead: DaysAhead) -> WeatherAhead:
        """Return what a forecast may know: today's season, and today's weather unless that is spent."""
        today = days_ahead.today
        if not (kinds := self.campaign.kinds_of_weather(today)):
            return NO_WEATHER
        unknown = WeatherAhead(kinds, self.campaign.season_on(today))
        return replace(unknown, first=self.on(today)) if days_ahead.first == today else unknown
