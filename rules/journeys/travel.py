"""A system's rules for the days of a journey: what is rolled each morning, and the odds that follow."""

from math import ceil
from typing import ClassVar

from rules.calculators.rolling import DiceRoller
from rules.journeys.forecast import Forecast, Stage, exactly
from rules.journeys.morning import Activity, Morning
from rules.journeys.remaining import RemainingJourney


class Travel:
    """The rules of a system that has no daily dice. One that has them overrides these methods."""

    whole_days: ClassVar[bool] = False  # whether each stage starts on a new morning
    has_dice: ClassVar[bool] = False

    def stages(self, journey: RemainingJourney) -> list[Stage]:
        """Return the odds for each stage that is still ahead."""
        return [Stage(exactly(ceil(journey.travel_days)))]

    def forecast(self, journey: RemainingJourney) -> Forecast:
        return Forecast(self.stages(journey))

    def activities(self, journey: RemainingJourney) -> list[Activity]:
        """Return what the party can do with its next day. The first is what the plan has it do."""
        return [Activity.TRAVEL, Activity.REST]

    def spent_on(self, journey: RemainingJourney, activity: Activity) -> RemainingJourney:
        """Return the journey with its legs timed for a day of this activity."""
        return journey

    def morning(self, journey: RemainingJourney, activity: Activity, dice_roller: DiceRoller) -> Morning:
        """Make the rolls for the next day, which depend on the leg where the party wakes."""
        return Morning(activity)
