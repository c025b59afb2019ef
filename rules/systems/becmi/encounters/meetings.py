"""How an encounter opens."""

from fractions import Fraction

from rules.calculators.inputs import Exact
from rules.encounters.meetings import Creature, MeetingRules, RolledOpening
from rules.loads.stats import Kind
from rules.systems.becmi.calculators.speed import FASTEST
from rules.systems.becmi.encounters import ROUNDS
from rules.systems.becmi.encounters.creatures import CREATURES
from rules.systems.becmi.encounters.evading import evasion_in
from rules.systems.becmi.loads.vessels import VESSEL_CATALOGUE

VESSEL_SPEEDS = (
    "sailing_miles_per_day",
    "sailing_feet_per_round",
    "rowing_miles_per_day",
    "rowing_feet_per_round",
)
COVER_BY_TERRAIN = {"forest": "wooded", "jungle": "wooded", "desert": "featureless"}


def _speed_stats(creature: Creature) -> dict[str, Fraction]:
    """Return the stats that give a creature its speed. All of a vessel's speeds change in proportion."""
    if creature.kind is not Kind.VESSEL:
        return {"feet_per_turn": creature.speed}
    usual = VESSEL_CATALOGUE.stats(creature.type, creature.stats)
    factor = creature.speed / usual.mobility([]).bands.best
    return {name: min(getattr(usual, name) * factor, Fraction(FASTEST)) for name in VESSEL_SPEEDS}


MEETINGS = MeetingRules(
    ROUNDS,
    CREATURES,
    Exact("Speed", "ft a turn", above=0, most=FASTEST, example=120),
    _speed_stats,
    rolled=RolledOpening(feet_per_unit=1),
    settings={terrain: {"cover": cover} for terrain, cover in COVER_BY_TERRAIN.items()},
    evasion=evasion_in,
    after_failed_evasion={"evasion_failed": True},
    vessels=VESSEL_CATALOGUE,
)
