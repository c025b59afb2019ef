"""The legs of a journey: by land, sea, river and air."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Annotated, Any, Self

from rules.calculators import dice
from rules.calculators.calculator import Step, added, core, ruling
from rules.calculators.inputs import Exact, Flag, Whole
from rules.calculators.ruleset import BOOK, Ruleset
from rules.calculators.tables import SingleFigure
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
from rules.systems.becmi.calculators.sea_tables import EXTREME_WINDS, GALE, SHIPPING_WATER
from rules.systems.becmi.calculators.speed import FASTEST, daily, miles_per_day
from rules.systems.becmi.calculators.wilderness import (
    FOOD_CHANCES,
    OFF_LAND_ENCOUNTERS,
    TERRAINS,
    Guide,
    Road,
    TerrainName,
    WildernessResult,
    hunting_step,
    off_land_encounter_chance,
    wilderness_day,
)
from rules.systems.becmi.journeys.sea_pace import WIND_ODDS, pace_step, sea_pace, wind_steps
from rules.systems.becmi.loads.vessels import VesselStats
from rules.text import words

DAYS_BEFORE_REST = SingleFigure(
    "days_before_rest", Whole("A day of rest comes after", "days on the move", least=1, most=100), 6
)


def rest_step(ruleset: Ruleset) -> Step:
    step = added(
        f"A party may rest for a day after every {words.count(ruleset[DAYS_BEFORE_REST], 'day')} of travel "
        "by land, counting any on which it was lost."
    )
    return DAYS_BEFORE_REST.mark(step, ruleset)


def _rest_wording(ruleset: Ruleset) -> dict[str, Any]:
    days = ruleset[DAYS_BEFORE_REST]
    marching = "day" if days == 1 else f"{words.spelt(days)} days"
    return {
        "label": f"Rest one day in {words.spelt(days + 1)}",
        "help": f"After every {marching} on the move by land.",
    }


def _off_land_step(ruleset: Ruleset) -> Step:
    step = added(
        f"On water and in the air, the chance of an encounter is {ruleset[OFF_LAND_ENCOUNTERS]} in 6 each "
        "day."
    )
    return OFF_LAND_ENCOUNTERS.mark(step, ruleset)


def _off_land_hazards(ruleset: Ruleset) -> list[Hazard]:
    chance = off_land_encounter_chance(ruleset)
    return [Hazard("Encounter", chance, "a day", chance)] if chance else []


# The one option for a whole journey: whether the party takes days of rest.
class Rests(TravelOptions):
    rest_days: Annotated[bool, Flag(follows=_rest_wording, **_rest_wording(BOOK))] = False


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
        if isinstance(options, Rests) and options.rest_days and conditions.ruleset.changes(DAYS_BEFORE_REST):
            steps = [*steps, rest_step(conditions.ruleset)]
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
        vessel, ruleset = conditions.vessel, conditions.ruleset
        pace = sea_pace(vessel, ruleset)
        if not (usual := pace.usual):
            raise Impassable("No wind ever moves the vessel, and it has no oars.")
        wreck, why = wind.gale_wreck(vessel, self, ruleset)
        slower = [roll for roll, miles in pace.by_roll.items() if miles < usual]
        leak = WIND_ODDS[EXTREME_WINDS] * wind.shipping_water_chance(vessel, ruleset)
        hazards = [
            Hazard("Slack wind", dice.chance(WIND_ODDS, slower.__contains__), "a day"),
            Hazard("Shipping water", leak, "a day"),
            Hazard("Gale", WIND_ODDS[GALE], "a day"),
            Hazard("Wreck", wreck, "in a gale"),
            # The wind decides how many days the leg takes, so there is no fixed number of rolls.
            Hazard("Encounter", off_land_encounter_chance(ruleset), "a day"),
        ]
        steps = [pace_step(vessel, ruleset), *wind_steps(vessel, ruleset), why, _off_land_step(ruleset)]
        if conditions.is_damaged:
            usual *= ruleset[SHIPPING_WATER].speed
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
        step = ruling(
            f"The vessel makes {daily(own)}, and the current changes that by {words.signed(self.current)}."
        )
        steps = [step, _off_land_step(conditions.ruleset)]
        return LegTiming.covering(
            self.miles, own + self.current, steps, _off_land_hazards(conditions.ruleset)
        )


# A leg by air, which ignores the terrain.
class AirLeg(Leg):
    slug = "air"
    title = "By air"
    mode = TravelMode.AIR

    miles: Miles

    def travel(self, conditions: TravelConditions[None], options: TravelOptions) -> LegTiming:
        steps = [ruling("Flyers ignore terrain, and do not get lost."), _off_land_step(conditions.ruleset)]
        return LegTiming.covering(
            self.miles, miles_per_day(conditions.rate), steps, _off_land_hazards(conditions.ruleset)
        )


# Days in one place, which may be spent hunting.
class HuntingStay(Stay):
    hunt: Annotated[bool, Flag("Hunting")] = False

    def travel(self, conditions: TravelConditions[None], options: TravelOptions) -> LegTiming:
        timing = super().travel(conditions, options)
        if not self.hunt:
            return timing
        chance = conditions.ruleset[FOOD_CHANCES].big_game_chance
        return replace(
            timing,
            steps=[*timing.steps, hunting_step("Hunters find the day’s food", conditions.ruleset)],
            hazards=[Hazard("Bigger game", chance, "a day", chance)] if chance else [],
        )
