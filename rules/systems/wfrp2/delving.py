"""Time underground."""

from rules.calculators.calculator import added
from rules.calculators.ruleset import Ruleset
from rules.delving.turns import MINUTES_IN_A_TURN, DelveRules, Movement, Pace
from rules.systems.wfrp2.calculators.move import YARDS_A_MINUTE
from rules.text.units import YARDS


def _movement(ruleset: Ruleset) -> Movement:
    """Return the one pace and its rule, which follow the table of yards a minute."""
    yards = ruleset[YARDS_A_MINUTE].hampered
    step = added(f"Underground, movement is hampered: {yards} × M yards a minute.")
    paces = {"hampered": Pace("Hampered", yards * MINUTES_IN_A_TURN)}
    return Movement(paces, YARDS_A_MINUTE.mark(step, ruleset, "hampered"))


DELVING = DelveRules(YARDS, _movement, counts_minutes=True, move_table=YARDS_A_MINUTE)
