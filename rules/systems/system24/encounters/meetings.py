"""How an encounter opens."""

from rules.calculators.inputs import Whole
from rules.encounters.meetings import MeetingRules
from rules.systems.system24.calculators.profile import FASTEST
from rules.systems.system24.calculators.rate import HUMAN_MR
from rules.systems.system24.encounters import ROUNDS
from rules.systems.system24.encounters.creatures import CREATURES
from rules.systems.system24.loads.catalogues import VESSELS

MEETINGS = MeetingRules(
    ROUNDS,
    CREATURES,
    Whole("Speed", "MR", least=1, most=FASTEST, example=HUMAN_MR),
    lambda creature: {"base_mr": creature.speed},
    vessels=VESSELS,
)
