"""How an encounter opens."""

from rules.calculators.inputs import Exact
from rules.encounters.meetings import MeetingRules, RolledOpening
from rules.systems.adnd.calculators.distance import FEET_PER_HEX
from rules.systems.adnd.calculators.measures import FASTEST
from rules.systems.adnd.encounters import ROUNDS
from rules.systems.adnd.encounters.creatures import CREATURES
from rules.systems.adnd.loads.transport import VESSELS

MEETINGS = MeetingRules(
    ROUNDS,
    CREATURES,
    Exact("Movement rate", "inches", above=0, most=FASTEST, example=12),
    lambda creature: {"rate": creature.speed},
    rolled=RolledOpening(feet_per_unit=FEET_PER_HEX),
    vessels=VESSELS,
)
