"""What each armour weighs, and the rate that it allows."""

from typing import NamedTuple

from rules.calculators.inputs import Inputs
from rules.calculators.keyed_tables import KeyedRows, KeyedTable
from rules.calculators.ruleset import Ruleset
from rules.systems.adnd.calculators.measures import Rate
from rules.text.words import capitalised


class Armour(NamedTuple):
    """One armour, as the book has it. Rules read its rate from `ARMOUR_RATES`."""

    name: str
    rate: int  # in inches
    weight: int  # in pounds

    @property
    def label(self) -> str:
        return capitalised(self.name)


ARMOURS = {
    "clothing": Armour("ordinary clothing", 15, 3),
    "bracers": Armour("Bracers of Defense", 15, 1),
    "leather": Armour("leather armour", 12, 15),
    "elfin_chain": Armour("elfin chain", 12, 15),
    "banded": Armour("banded mail", 9, 35),
    "chain": Armour("chain mail", 9, 30),
    "padded": Armour("padded armour", 9, 10),
    "ring": Armour("ring mail", 9, 25),
    "studded": Armour("studded leather", 9, 20),
    "bronze_plate": Armour("bronze plate", 6, 45),
    "field_plate": Armour("field plate", 6, 55),
    "full_plate": Armour("full plate", 6, 65),
    "plate": Armour("plate mail", 6, 45),
    "scale": Armour("scale mail", 6, 40),
    "splint": Armour("splint mail", 6, 40),
}
TRUE_ARMOURS = [armour for armour in ARMOURS if armour not in ("clothing", "bracers")]

GEAR_ROLES = {slug: armour.label for slug, armour in ARMOURS.items()}


class ArmourRate(Inputs):
    rate: Rate


ARMOUR_RATES = KeyedTable(
    "armour_rates",
    "Armour rates",
    ArmourRate,
    KeyedRows.of(
        ArmourRate, ["rate"], {slug: (armour.label, armour.rate) for slug, armour in ARMOURS.items()}
    ),
    noun="armour",
)


def armour_name(slug: str, ruleset: Ruleset) -> str:
    """Return an armour's name as it stands within a sentence."""
    label = ruleset[ARMOUR_RATES].labels[slug]
    return ARMOURS[slug].name if label == ARMOURS[slug].label else label
