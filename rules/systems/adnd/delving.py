"""Time underground, and the calculator for the way out."""

from typing import ClassVar

from rules.calculators.calculator import core
from rules.calculators.inputs import Exact
from rules.calculators.ruleset import Ruleset
from rules.calculators.tables import SingleFigure
from rules.delving.calculator import DelveInput, delve_calculator
from rules.delving.tables import RESTS, wandering_checks
from rules.delving.turns import MINUTES_IN_A_TURN, DelveRules, Movement, Pace
from rules.systems.adnd.calculators.measures import FEET_PER_MINUTE, Rate
from rules.text.units import FEET

MOVE = SingleFigure(
    "underground_move",
    Exact("Move underground, for each inch", "ft a minute", above=0, most=1000),
    FEET_PER_MINUTE,
)


def _movement(ruleset: Ruleset) -> Movement:
    feet, in_a_turn = ruleset[MOVE], ruleset[MOVE] * MINUTES_IN_A_TURN
    step = core(
        f"Underground, each inch of movement rate covers {FEET.text(feet)} a minute, "
        f"or {FEET.text(in_a_turn)} a turn."
    )
    return Movement({"normal": Pace("Normal", in_a_turn)}, MOVE.mark(step, ruleset))


DELVING = DelveRules(
    FEET,
    _movement,
    move_table=MOVE,
    rests=RESTS,
    checks=wandering_checks(every=3),
    rate_input="rate",
)


class AdndDelveInput(DelveInput):
    book_rules: ClassVar[DelveRules] = DELVING

    rate: Rate


DELVE = delve_calculator(AdndDelveInput)
