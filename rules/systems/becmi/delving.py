"""Time underground, and the calculator for the way out."""

from fractions import Fraction
from typing import Annotated, ClassVar

from rules.calculators.calculator import core
from rules.calculators.inputs import Exact
from rules.calculators.ruleset import Ruleset
from rules.calculators.tables import SingleFigure
from rules.delving.calculator import DelveInput, delve_calculator
from rules.delving.tables import RESTS, wandering_checks
from rules.delving.turns import DelveRules, Movement, Pace
from rules.systems.becmi.calculators.speed import FASTEST
from rules.text.units import FEET
from rules.text.words import number

MOVE = SingleFigure(
    "underground_move", Exact("A turn’s move underground", "× speed", above=0, most=100), Fraction(1)
)


def _movement(ruleset: Ruleset) -> Movement:
    factor = ruleset[MOVE]
    times = "" if factor == 1 else f"{number(factor)} × "
    step = core(f"Underground, a group covers {times}its normal speed in feet each turn.")
    return Movement({"normal": Pace("Normal", factor)}, MOVE.mark(step, ruleset))


DELVING = DelveRules(
    FEET,
    _movement,
    move_table=MOVE,
    rests=RESTS,
    checks=wandering_checks(every=2),
    rate_input="feet_per_turn",
)


class BecmiDelveInput(DelveInput):
    book_rules: ClassVar[DelveRules] = DELVING

    feet_per_turn: Annotated[
        Fraction, Exact("The party’s speed", "ft a turn", above=0, most=FASTEST, example=90)
    ]


DELVE = delve_calculator(BecmiDelveInput)
