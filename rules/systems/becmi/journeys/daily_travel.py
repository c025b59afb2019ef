"""Forecasting a journey or rolling its next morning, by handing each stage to the rules for its kind of leg.

A stage takes whole days, and where the party wakes decides the day's rolls.
"""

from dataclasses import replace
from fractions import Fraction
from math import ceil

from rules.calculators.calculator import ruling
from rules.calculators.rolling import DiceRoller
from rules.journeys.forecast import Stage, exactly, mean_days
from rules.journeys.legs import Leg
from rules.journeys.morning import Activity, Morning
from rules.journeys.remaining import Mishap, RemainingJourney, RemainingLeg
from rules.journeys.travel import Travel
from rules.journeys.weather_chain import days_in_weather
from rules.systems.becmi.calculators.wilderness import FOOD_CHANCES, off_land_encounter_chance, roll_for_food
from rules.systems.becmi.journeys import land_stage, sea_stage
from rules.systems.becmi.journeys.legs import HuntingStay, LandLeg, SeaLeg


class DailyTravel(Travel):
    """BECMI's days of travel, each of which has its own rolls."""

    whole_days = True
    has_dice = True
    weather_step = ruling(
        "Weather changes neither a stay nor a leg by sea, which has the wind. Getting lost is rolled apart "
        "from it, and a day that makes no progress still counts towards a day of rest."
    )

    def stages(self, journey: RemainingJourney) -> list[Stage]:
        journey_days = journey.travel_days
        return [_forecast(stage, journey_days) for stage in journey.stages()]

    def feels_weather(self, leg: Leg) -> bool:
        return super().feels_weather(leg) and not isinstance(leg, SeaLeg)

    def activities(self, journey: RemainingJourney) -> list[Activity]:
        match journey.remaining_legs[0].leg:
            case LandLeg():
                return land_stage.activities(journey)
            case HuntingStay(hunt=True):
                return [Activity.HUNT, Activity.REST]
            case HuntingStay():
                return [Activity.TRAVEL, Activity.HUNT]
        return super().activities(journey)

    def spent_on(self, journey: RemainingJourney, activity: Activity) -> RemainingJourney:
        is_by_land = isinstance(journey.remaining_legs[0].leg, LandLeg)
        return land_stage.spent_on(journey, activity) if is_by_land else journey

    def morning(self, journey: RemainingJourney, activity: Activity, dice_roller: DiceRoller) -> Morning:
        if activity is Activity.REST:
            return Morning(activity)
        ruleset = journey.remaining_legs[0].conditions.ruleset
        match journey.remaining_legs[0].leg:
            case LandLeg():
                return land_stage.morning(journey, activity, dice_roller)
            case HuntingStay():
                food = ruleset[FOOD_CHANCES]
                fed, big_game = roll_for_food(food.food_chance(activity), food.big_game_chance, dice_roller)
                return Morning(activity, fed=fed, big_game=big_game)
            case SeaLeg():
                morning = sea_stage.morning(journey, dice_roller)
            case _:
                morning = Morning(activity)
        if Mishap.WRECK in morning.mishaps or not dice_roller.happens(
            "An encounter", off_land_encounter_chance(ruleset), 6
        ):
            return morning
        return replace(morning, mishaps=morning.mishaps | {Mishap.ENCOUNTER})


def _forecast(stage: RemainingJourney, journey_days: Fraction) -> Stage:
    """Return the odds for one stage. `journey_days` limits how much work a stage by sea may take."""
    days, ruleset = ceil(stage.travel_days), stage.remaining_legs[0].conditions.ruleset
    match stage.remaining_legs[0].leg:
        case LandLeg():
            return land_stage.forecast(stage)
        case SeaLeg():
            return sea_stage.forecast(stage, journey_days)
        case HuntingStay():
            days_hunting = sum(stay.left for stay in stage.remaining_legs if _hunts(stay))
            return Stage(exactly(days), days_fed=float(days_hunting * ruleset[FOOD_CHANCES].hunt))
    taken = days_in_weather([stage.travel_days], stage.weather).days if stage.weather else exactly(days)
    return Stage(taken, encounters=mean_days(taken) * float(off_land_encounter_chance(ruleset)))


def _hunts(remaining_leg: RemainingLeg) -> bool:
    return isinstance(remaining_leg.leg, HuntingStay) and remaining_leg.leg.hunt


TRAVEL = DailyTravel()
