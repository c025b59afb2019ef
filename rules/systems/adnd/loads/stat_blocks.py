"""The base classes of the stat blocks."""

from abc import abstractmethod
from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated

from rules.calculators.calculator import Step, ruling
from rules.calculators.inputs import Exact
from rules.loads.bands import Bands
from rules.loads.stats import DraughtAnimal, Mobility, Situation, Speed, StatBlock
from rules.systems.adnd.calculators.combat_move import reach_at
from rules.systems.adnd.calculators.measures import (
    FEET_PER_MINUTE,
    MILES_PER_INCH,
    inch_step,
    inches,
    miles_per_day,
)
from rules.systems.adnd.calculators.rate import OTHER_RATES
from rules.text.words import count, number

HEAVIEST = 100_000_000

Body = Annotated[Fraction, Exact("Weight when carried", "lb", most=HEAVIEST, rare=True)]
MaxLoad = Annotated[
    Fraction, Exact("Maximum load", "lb", above=0, most=HEAVIEST, help="This much or more is encumbered.")
]


class Stats(StatBlock):
    """What every stat block has: a weight when carried, and a speed in inches."""

    body: Body = Fraction(300)

    def cargo_weight(self) -> Fraction:
        return self.body

    def speed(self, rate: Fraction) -> Speed:
        feet, miles = number(rate * FEET_PER_MINUTE), count(miles_per_day(rate, self.ruleset), "mile")
        return Speed(inches(rate), f"{feet} ft a round, {miles} a day")

    def mileage_steps(self) -> list[Step]:
        """Return the step for an inch's worth in miles, if that is a house rule."""
        return [inch_step(self.ruleset)] if self.ruleset.changes(MILES_PER_INCH) else []


class CreatureStats(Stats):
    """What characters and mounts share: at the maximum load they are encumbered."""

    max_load: MaxLoad = Fraction(105)

    @abstractmethod
    def unladen_rate(self) -> Fraction:
        """Return its rate when it is not encumbered."""

    def mobility(self, team: Sequence[DraughtAnimal]) -> Mobility:
        rate, encumbered = self.unladen_rate(), self.ruleset[OTHER_RATES].encumbered
        return Mobility(Bands({self.max_load: rate}, above=min(rate, encumbered), exclusive=True))

    def load_step(self) -> Step:
        return ruling(f"The GM sets the maximum load: {number(self.max_load)} lb or more is encumbered.")

    def known_inputs(self, situation: Situation) -> dict[str, object]:
        # The rate that its load leaves, and a straight run at that rate.
        return {
            **dict(self),
            "rate": situation.rate,
            "hexes": reach_at(situation.rate, self.ruleset).running,
            "turn_around": False,
        }
