"""Time underground."""

from rules.calculators.calculator import ruling
from rules.delving.turns import DelveRules
from rules.text.units import FEET

DELVING = DelveRules(
    FEET, {}, lambda _: ruling("The playtest has no speed for exploring, so only time is kept below.")
)
