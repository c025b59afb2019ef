"""The weather that a GM has set for a date."""

from fractions import Fraction

from django.db import models

from movement_site.campaigns.columns import MALFORMED, FractionField, refusing_invalid
from movement_site.campaigns.models import Campaign, Tracked
from rules.dates.calendar import LAST_DAY
from rules.journeys.weather import LONGEST_KIND, Weather
from rules.text.refusals import require


class ChosenWeather(Tracked):
    """One date's weather, for every group, in place of what the campaign's seed gives.

    It has its own name and speed, so that it outlasts a change to the tables. Players learn of it only as
    the weather of their own group's date, so a line of the log that tells of it is secret.
    """

    date = models.PositiveIntegerField()
    name = models.CharField(max_length=LONGEST_KIND)
    speed = FractionField()

    max_per_campaign = 20_000

    class Meta:
        ordering = ["date"]
        verbose_name = "day of weather"
        verbose_name_plural = "days of weather"

    def __str__(self) -> str:
        return self.name

    @property
    def weather(self) -> Weather:
        return Weather(name=self.name, weight=1, speed=Fraction(self.speed))

    def clean(self) -> None:
        require(1 <= self.date <= LAST_DAY, "Its date cannot be read.")
        require(FractionField.accepts(self.speed, digits=2), MALFORMED)
        with refusing_invalid():
            _ = self.weather

    @classmethod
    def check_arrangement(cls, campaign: Campaign) -> None:
        chosen = ChosenWeather.objects.filter(campaign=campaign).order_by()
        require(
            chosen.values("date").distinct().count() == chosen.count(),
            "That day’s weather has been set again since.",
        )
