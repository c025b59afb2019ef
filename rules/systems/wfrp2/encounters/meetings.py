"""How an encounter opens."""

from rules.calculators.inputs import Whole
from rules.encounters.meetings import MeetingRules
from rules.systems.wfrp2.calculators.profile import FASTEST
from rules.systems.wfrp2.encounters import ROUNDS
from rules.systems.wfrp2.encounters.creatures import CREATURES
from rules.systems.wfrp2.loads.catalogues import BOATS

MEETINGS = MeetingRules(
    ROUNDS,
    CREATURES,
    Whole("Movement", "M", least=1, most=FASTEST, example=4),
    lambda creature: {"movement": creature.speed},
    surprised={"surprised": True},
    vessels=BOATS,
)
