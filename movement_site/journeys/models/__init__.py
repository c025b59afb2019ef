"""A journey's plan, and the days played of it."""

from movement_site.journeys.models.days import LONGEST_NOTE, Day, Hunger, Meal, Told
from movement_site.journeys.models.plans import Journey, Leg, Stop, new_key

__all__ = ["LONGEST_NOTE", "Day", "Hunger", "Journey", "Leg", "Meal", "Stop", "Told", "new_key"]
