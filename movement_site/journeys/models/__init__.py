"""A journey's plan, and the days played of it."""

from movement_site.journeys.models.days import LONGEST_NOTE, Day, Hunger, Meal, Told
from movement_site.journeys.models.plans import Journey, Leg, Stop, new_key
from movement_site.journeys.models.weather import ChosenWeather

__all__ = [
    "LONGEST_NOTE",
    "ChosenWeather",
    "Day",
    "Hunger",
    "Journey",
    "Leg",
    "Meal",
    "Stop",
    "Told",
    "new_key",
]
