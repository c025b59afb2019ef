"""Time underground, and the calculator for the way out."""

from typing import ClassVar

from rules.calculators.calculator import core
from rules.delving.calculator import TURNS_BEFORE_REST, DelveInput, delve_calculator
from rules.delving.turns import MINUTES_IN_A_TURN, DelveRules, Pace
from rules.systems.adnd.calculators.measures import FEET_PER_MINUTE, Rate
from rules.text.units import FEET

FEET_PER_TURN = FEET_PER_MINUTE * MINUTES_IN_A_TURN  # for each inch

DELVING = DelveRules(
    FEET,
    {"normal": Pace("Normal", FEET_PER_TURN)},
    core(f"Underground, each inch covers {FEET.text(FEET_PER_MINUTE)} a minute, or {FEET_PER_TURN} a turn."),
    turns_before_rest=TURNS_BEFORE_REST,
    turns_between_checks=3,
    met_in_six=1,
    rate_input="rate",
)


class AdndDelveInput(DelveInput):
    rules: ClassVar[DelveRules] = DELVING

    rate: Rate


DELVE = delve_calculator(AdndDelveInput)
