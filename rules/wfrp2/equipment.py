"""Encumbrance, in points. The source lists none, so this is the 1st edition's, with a suit of plate."""

from rules.gear import Equipment, State
from rules.wfrp1 import equipment as first_edition

FULL_PLATE = Equipment("Full plate armour", 395, state=State.WORN)
CROWNS = first_edition.CROWNS
EQUIPMENT = {FULL_PLATE.name: FULL_PLATE, **first_edition.EQUIPMENT}
