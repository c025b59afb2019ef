"""Time underground."""

from rules.calculators.calculator import added
from rules.calculators.inputs import Exact
from rules.calculators.tables import SingleFigure
from rules.delving.turns import MINUTES_IN_A_TURN, DelveRules, Pace
from rules.systems.wfrp2.calculators.move import YARDS_A_MINUTE_PER_MOVEMENT
from rules.text.units import YARDS
from rules.text.words import number

HAMPERED = YARDS_A_MINUTE_PER_MOVEMENT["hampered"]

DELVING = DelveRules(
    YARDS,
    {"hampered": Pace("Hampered", HAMPERED * MINUTES_IN_A_TURN)},
    lambda yards: added(f"Underground, movement is hampered: {number(yards)} × M yards a minute."),
    move=SingleFigure(
        "underground_move", Exact("Move underground", "× M yards a minute", above=0, most=1000), HAMPERED
    ),
    counts_minutes=True,
)
