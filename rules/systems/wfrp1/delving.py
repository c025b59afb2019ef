"""Time underground."""

from rules.calculators.calculator import core
from rules.calculators.inputs import Exact
from rules.calculators.tables import SingleFigure
from rules.delving.turns import MINUTES_IN_A_TURN, DelveRules, Pace
from rules.systems.wfrp1.calculators.pace import ROUNDS_PER_TURN, RUNNING_MODIFIER, YARDS_PER_MOVEMENT
from rules.systems.wfrp1.calculators.risk import pass_chance
from rules.text.units import YARDS
from rules.text.words import number, percent

# The game's own turn is a minute.
YARDS_A_MINUTE = {pace: yards * ROUNDS_PER_TURN for pace, yards in YARDS_PER_MOVEMENT.items()}
RISKS = {
    "cautious": "",
    "standard": f"Each round takes a Risk test at {percent(pass_chance(0))}, which the GM may waive.",
    "running": f"Each round takes a Risk test at {percent(pass_chance(RUNNING_MODIFIER))}.",
}

DELVING = DelveRules(
    YARDS,
    {
        pace: Pace(pace.capitalize(), yards * MINUTES_IN_A_TURN, RISKS[pace])
        for pace, yards in YARDS_A_MINUTE.items()
    },
    lambda yards: core(
        f"Below ground the usual pace is cautious, at {number(yards)} × M yards a minute. "
        "Anything faster brings Risk tests."
    ),
    move=SingleFigure(
        "underground_move",
        Exact(
            "Cautious pace underground",
            "× M yards a minute",
            above=0,
            most=1000,
            help="The faster paces keep in proportion.",
        ),
        YARDS_A_MINUTE["cautious"],
    ),
    counts_minutes=True,
)
