"""Time underground."""

from rules.calculators.calculator import added
from rules.delving.turns import MINUTES_IN_A_TURN, DelveRules, Pace
from rules.systems.wfrp2.calculators.move import YARDS_A_MINUTE_PER_MOVEMENT
from rules.text.units import YARDS

HAMPERED = YARDS_A_MINUTE_PER_MOVEMENT["hampered"]

DELVING = DelveRules(
    YARDS,
    {"hampered": Pace("Hampered", HAMPERED * MINUTES_IN_A_TURN)},
    added(f"Underground, movement is hampered: {HAMPERED} × M yards a minute."),
    counts_minutes=True,
)
