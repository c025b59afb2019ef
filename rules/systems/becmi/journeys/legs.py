"""The legs of a journey: by land, sea, river and air."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Annotated, Self

from rules.calculators import dice
from rules.calculators.calculator import Step, added, core, ruling
from rules.calculators.inputs import Exact, Flag
from rules.journeys.legs import (
    AnyConditions,
    Hazard,
    Impassable,
    Leg,
    LegTiming,
    Miles,
    Stay,
    TravelConditions,
    TravelOptions,
)
from rules.journeys.morning import Activity
from rules.loads.group_speed import TravelMode
from rules.systems.becmi.calculators import wind
from rules.systems.becmi.calculators.speed import FASTEST, daily, miles_per_day
from rules.systems.becmi.calculators.wilderness import (
    BIG_GAME_CHANCE,
    OFF_LAND_ENCOUNTER_CHANCE,
    TERRAINS,
    Guide,
    Road,
    TerrainName,
    WildernessResult,
    wilderness_day,
)
from rules.systems.becmi.loads.vessels import VesselStats
from rules.text import words

WIND_ODDS = dice.odds(2, 6)
OFF_LAND_STEP = added("On water and in the air, an encounter comes 2 in 6.")
OFF_LAND_ENCOUNTER = Hazard("Encounter", OFF_LAND_ENCOUNTER_CHANCE, "a day", OFF_LAND_ENCOUNTER_CHANCE)


# The one option for a whole journey: whether the party takes days of rest.
class Rests(TravelOptions):
    rest_days: Annotated[
        bool, Flag("Rest one day in seven", help="After every six days on the move by land.")
    ] = False


# A leg over one terrain, with or without a road or a guide.
class LandLeg(Leg):
    slug = "land"
    title = "Overland"
    mode = TravelMode.LAND

    miles: Miles
    terrain: TerrainName
    road: Road = False
    guide: Guide = False
    forage: Annotated[bool, Flag("Foraging")] = False

    @property
    def activity(self) -> Activity:
        return Activity.FORAGE if self.forage else Activity.TRAVEL

    def day(
        self, conditions: AnyConditions, activity: Activity | None = None
    ) -> tuple[WildernessResult, Sequence[Step]]:
        """Return one day's miles and odds on this leg, with the working. By default it is as planned."""
        activity = activity or self.activity
        return wilderness_day(
            conditions.ruleset,
            conditions.rate,
            self.terrain,
            road=self.road,
            guide=self.guide,
            activity=activity,
        )

    def travel(self, conditions: TravelConditions[None], options: TravelOptions) -> LegTiming:
        terrains = conditions.ruleset[TERRAINS]
        if conditions.vehicles and terrains[self.terrain].stops_wheels and not self.road:
            terrain = terrains.labels[self.terrain].lower()
            raise Impassable(f"{words.listed(conditions.vehicles)} cannot cross {terrain} without a road.")
        day, steps = self.day(conditions)
        lost, met = day.lost_chance, day.encounter_chance
        # Lost days bring encounters too, so a day's progress may take several rolls.
        met_before_progress = met / (1 - lost * (1 - met))
        hazards = [
            Hazard("Lost", lost, "a day", lost),
            Hazard("Encounter", met, "a day", met_before_progress),
            Hazard("Food found", day.food_chance, "a day"),
        ]
        return LegTiming.covering(
            self.miles, day.miles_per_day, steps, [hazard for hazard in hazards if hazard.chance]
        )


# A leg by sea. Its timing is for normal winds; `sea_stage` allows for the others.
class SeaLeg(Leg):
    slug = "sea"
    title = "By sea"
    mode = TravelMode.WATER

    miles: Miles
    coast: wind.Coast = 0
    gale: wind.GaleTactic = "run"
    open_shore: wind.OpenShore = False

    def travel(self, conditions: TravelConditions[VesselStats], options: TravelOptions) -> LegTiming:
        vessel, usual = conditions.vessel, miles_per_day(conditions.rate)
        wreck, why = wind.gale_wreck(vessel, self)
        slower = [
            roll for roll in wind.WINDS if max(wind.sail_and_oars(vessel, roll, conditions.ruleset)) < usual
        ]
        hazards = [
            Hazard("Slack wind", dice.chance(WIND_ODDS, slower.__contains__), "a day"),
            Hazard(
                "Shipping water", WIND_ODDS[wind.EXTREME_WINDS] * wind.shipping_water_chance(vessel), "a day"
            ),
            Hazard("Gale", WIND_ODDS[wind.GALE], "a day"),
            Hazard("Wreck", wreck, "in a gale"),
            # The wind decides how many days the leg takes, so there is no fixed number of rolls.
            replace(OFF_LAND_ENCOUNTER, per_day_of_progress=None),
        ]
        steps = [
            core(f"In normal winds it makes {daily(usual)}."),
            core("The wind is 2d6 a day: 5 or less slows a sail, 11 may ship water, and 12 is a gale."),
            why,
            OFF_LAND_STEP,
        ]
        if conditions.is_damaged:
            usual *= wind.DAMAGED_SPEED
            steps.insert(1, core(f"It has shipped water, which cuts that to {daily(usual)}."))
        return LegTiming.covering(self.miles, usual, steps, [hazard for hazard in hazards if hazard.chance])


# A leg by river, where the current counts and the wind does not.
class RiverLeg(Leg):
    slug = "river"
    title = "By river"
    mode = TravelMode.WATER

    miles: Miles
    current: Annotated[
        Fraction,
        Exact("Current", "miles a day", least=-FASTEST, most=FASTEST, help="Negative when going upstream."),
    ] = Fraction(0)

    def in_reverse(self) -> Self:
        return self.model_copy(update={"current": -self.current})

    def travel(self, conditions: TravelConditions[VesselStats], options: TravelOptions) -> LegTiming:
        own = conditions.vessel.rowing_miles_per_day or conditions.vessel.sailing_miles_per_day
        if own + self.current <= 0:
            raise Impassable(
                f"At {daily(own)}, the vessel makes no way against a current of {daily(-self.current)}."
            )
        step = ruling(f"The vessel makes {daily(own)}, and the current adds {words.number(self.current)}.")
        return LegTiming.covering(self.miles, own + self.current, [step, OFF_LAND_STEP], [OFF_LAND_ENCOUNTER])


# A leg by air, which ignores the terrain.
class AirLeg(Leg):
    slug = "air"
    title = "By air"
    mode = TravelMode.AIR

    miles: Miles

    def travel(self, conditions: TravelConditions[None], options: TravelOptions) -> LegTiming:
        steps = [ruling("Flyers ignore terrain, and do not get lost."), OFF_LAND_STEP]
        return LegTiming.covering(self.miles, miles_per_day(conditions.rate), steps, [OFF_LAND_ENCOUNTER])


# Days in one place, which may be spent hunting.
class HuntingStay(Stay):
    hunt: Annotated[bool, Flag("Hunting")] = False

    def travel(self, conditions: TravelConditions[None], options: TravelOptions) -> LegTiming:
        timing = super().travel(conditions, options)
        if not self.hunt:
            return timing
        return replace(
            timing,
            steps=[*timing.steps, core("Hunters find the day’s food, and bigger game 1 time in 4.")],
            hazards=[Hazard("Bigger game", BIG_GAME_CHANCE, "a day", BIG_GAME_CHANCE)],
        )
