"""Time underground."""

from rules.calculators.calculator import ruling
from rules.delving.turns import DelveRules, Movement
from rules.text.units import FEET

ONLY_TIME = Movement(
    {}, ruling("The playtest has no speed for exploring, so underground the site keeps only the time.")
)

DELVING = DelveRules(FEET, lambda ruleset: ONLY_TIME)
