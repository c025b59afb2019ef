"""Time underground, and the calculator for the way out."""

from fractions import Fraction
from typing import Annotated, ClassVar

from rules.calculators.calculator import core
from rules.calculators.inputs import Exact
from rules.delving.calculator import TURNS_BEFORE_REST, DelveInput, delve_calculator
from rules.delving.turns import DelveRules, Pace
from rules.systems.becmi.calculators.speed import FASTEST
from rules.text.units import FEET

DELVING = DelveRules(
    FEET,
    {"normal": Pace("Normal", 1)},
    core("Underground, a group covers its normal speed in feet each turn."),
    turns_before_rest=TURNS_BEFORE_REST,
    turns_between_checks=2,
    met_in_six=1,
    rate_input="feet_per_turn",
)


class BecmiDelveInput(DelveInput):
    rules: ClassVar[DelveRules] = DELVING

    feet_per_turn: Annotated[
        Fraction, Exact("The party’s speed", "ft a turn", above=0, most=FASTEST, example=90)
    ]


DELVE = delve_calculator(BecmiDelveInput)
