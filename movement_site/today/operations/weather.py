"""Settling the weather of a day that is played, and the GM's word on any day's."""

from django.db.models import Max

from movement_site.campaigns.changes import Change
from movement_site.journeys.loading import days_of
from movement_site.journeys.models import ChosenWeather
from movement_site.journeys.weather import CampaignWeather
from movement_site.roster.models import Group
from movement_site.today.loading import Situation
from rules.calculators.rolling import DiceRoller
from rules.journeys.weather import Weather, roll_weather
from rules.text.refusals import Refused


class WeatherInPlay:
    """The weather of the dates that one order plays. Make it before any clock moves.

    With `real_dice`, the GM is asked for the die of a date that no group has come to, and it is kept for
    them all. Any other date's weather has been shown or played already, and so stands.
    """

    def __init__(self, change: Change, dice_roller: DiceRoller, *, real_dice: bool = False) -> None:
        self.change, self.dice_roller, self.last_seen = change, dice_roller, None
        if real_dice and change.seat.system.has_weather:
            self.last_seen = change.seat.visible(Group).aggregate(last=Max("day"))["last"]

    def on(self, date: int) -> Weather | None:
        weather = CampaignWeather(self.change.seat.with_all_sight())
        if self.last_seen is None or date <= self.last_seen or weather.chosen_for(date):
            return weather.on(date)
        rolled = roll_weather(self.change.campaign.kinds_of_weather(date), self.dice_roller)
        self.change.save(ChosenWeather(date=date, name=rolled.name, speed=str(rolled.speed)))
        return rolled


def choose(change: Change, situation: Situation, date: int, weather: Weather | None) -> str:
    """Set a date's weather for every group, or with None leave it to the campaign's seed again."""
    when = change.campaign.calendar.date_in_a_sentence(date, situation.group.day)
    if days_of(change.seat, situation.group).filter(date=date).exists():
        raise Refused(f"The group has played {when}. Undo that day first, to change it.", "date")
    change.is_secret = True
    chosen = change.seat.visible(ChosenWeather).filter(date=date).first()
    if weather is None:
        change.delete(*filter(None, [chosen]))
        return f"Left the weather of {when} to chance."
    change.save(chosen or ChosenWeather(date=date), name=weather.name, speed=str(weather.speed))
    return f"Set the weather of {when}: {weather.name}."
