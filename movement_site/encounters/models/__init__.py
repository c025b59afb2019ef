"""What is stored about encounters: those on the tracker, and the GM's creatures and tables."""

from movement_site.encounters.models.bestiary import (
    NOT_TERRAINS,
    SET_ASIDE,
    UNDERGROUND,
    Creature,
    EncounterTable,
)
from movement_site.encounters.models.board import (
    ANIMALS_OUTSIDE,
    CRAFT_OUTSIDE,
    FIRST_STAND_IN_ID,
    HEADINGS,
    LEFT_OUTSIDE,
    LONGEST_ENDING,
    SIDES,
    SURPRISED,
    Combatant,
    Encounter,
    Feature,
    as_json,
    distance_text,
)
from movement_site.encounters.models.story import EncounterStep, Mention

__all__ = [
    "ANIMALS_OUTSIDE",
    "CRAFT_OUTSIDE",
    "FIRST_STAND_IN_ID",
    "HEADINGS",
    "LEFT_OUTSIDE",
    "LONGEST_ENDING",
    "NOT_TERRAINS",
    "SET_ASIDE",
    "SIDES",
    "SURPRISED",
    "UNDERGROUND",
    "Combatant",
    "Creature",
    "Encounter",
    "EncounterStep",
    "EncounterTable",
    "Feature",
    "Mention",
    "as_json",
    "distance_text",
]
