"""Time underground."""

from rules.calculators.calculator import core
from rules.calculators.ruleset import Ruleset
from rules.delving.turns import MINUTES_IN_A_TURN, DelveRules, Movement, Pace
from rules.systems.wfrp1.calculators.risk import pace_modifier, pass_chance
from rules.systems.wfrp1.calculators.speeds import (
    PACE_NAMES,
    PACES,
    ROUNDS_PER_TURN,
)
from rules.text.units import YARDS
from rules.text.words import percent


def _movement(ruleset: Ruleset) -> Movement:
    """Return the paces and their rule, which follow the tables of paces and of Risk tests."""
    # The game's own turn is a minute.
    a_minute = {pace: getattr(ruleset[PACES], pace) * ROUNDS_PER_TURN for pace in PACE_NAMES}
    chances = {pace: percent(pass_chance(ruleset, pace_modifier(ruleset, pace))) for pace in PACE_NAMES}
    risks = {
        "cautious": "",
        "standard": f"Each round takes a Risk test at {chances['standard']}, which the GM may waive.",
        "running": f"Each round takes a Risk test at {chances['running']}.",
    }
    step = core(
        f"Below ground the usual pace is cautious, at {a_minute['cautious']} × M yards a minute. "
        "A faster pace calls for a Risk test every round."
    )
    paces = {
        pace: Pace(pace.capitalize(), yards * MINUTES_IN_A_TURN, risks[pace])
        for pace, yards in a_minute.items()
    }
    book = f"{PACES.book.cautious * ROUNDS_PER_TURN} × M"
    return Movement(paces, PACES.mark(step, ruleset, "cautious", book=book))


DELVING = DelveRules(YARDS, _movement, counts_minutes=True, move_table=PACES)
