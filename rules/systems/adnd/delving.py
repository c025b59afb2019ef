"""Time underground, and the calculator for the way out."""

from typing import ClassVar

from rules.calculators.calculator import Step, core
from rules.calculators.inputs import Exact
from rules.calculators.tables import SingleFigure
from rules.delving.calculator import DelveInput, delve_calculator
from rules.delving.tables import RESTS, wandering_checks
from rules.delving.turns import MINUTES_IN_A_TURN, DelveRules, Pace
from rules.systems.adnd.calculators.measures import FEET_PER_MINUTE, Rate
from rules.text.units import FEET
from rules.text.words import Number, number

MOVE = SingleFigure(
    "underground_move",
    Exact("Move underground, for each inch", "ft a minute", above=0, most=1000),
    FEET_PER_MINUTE,
)


def _move_rule(feet: Number) -> Step:
    in_a_turn = number(feet * MINUTES_IN_A_TURN)
    return core(f"Underground, each inch covers {FEET.text(feet)} a minute, or {in_a_turn} a turn.")


DELVING = DelveRules(
    FEET,
    {"normal": Pace("Normal", MOVE.book * MINUTES_IN_A_TURN)},
    _move_rule,
    move=MOVE,
    rests=RESTS,
    checks=wandering_checks(every=3),
    rate_input="rate",
)


class AdndDelveInput(DelveInput):
    book_rules: ClassVar[DelveRules] = DELVING

    rate: Rate


DELVE = delve_calculator(AdndDelveInput)
