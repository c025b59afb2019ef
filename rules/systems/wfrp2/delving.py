"""Time underground."""

from typing import Any

from rules.calculators.calculator import added
from rules.calculators.ruleset import BOOK, Ruleset
from rules.delving.turns import MINUTES_IN_A_TURN, DelveRules, Pace
from rules.systems.wfrp2.calculators.move import YARDS_A_MINUTE
from rules.text.units import YARDS


def _pace_fields(ruleset: Ruleset) -> dict[str, Any]:
    """Return the one pace and its rule, which follow the table of yards a minute."""
    yards = ruleset[YARDS_A_MINUTE].hampered
    step = added(f"Underground, movement is hampered: {yards} × M yards a minute.")
    return {
        "paces": {"hampered": Pace("Hampered", yards * MINUTES_IN_A_TURN)},
        "move_step": YARDS_A_MINUTE.mark(step, ruleset, "hampered"),
    }


class Delving(DelveRules):
    """Time underground, at a campaign's own pace."""

    def fields_under(self, ruleset: Ruleset) -> dict[str, Any]:
        return super().fields_under(ruleset) | _pace_fields(ruleset)


DELVING = Delving(
    YARDS,
    **_pace_fields(BOOK),
    counts_minutes=True,
)
