"""AD&D as the site sees it: the `System` that gathers everything in this folder."""

from rules.interface.system import System
from rules.journeys.legs import Stay, TravelOptions
from rules.journeys.travel import Travel
from rules.loads.stats import by_kind
from rules.systems.adnd.calculators.combat_move import COMBAT_MOVE
from rules.systems.adnd.calculators.distance import DISTANCE
from rules.systems.adnd.calculators.endurance import ENDURANCE
from rules.systems.adnd.calculators.rate import RATE
from rules.systems.adnd.delving import DELVE, DELVING
from rules.systems.adnd.encounters import ROUNDS
from rules.systems.adnd.encounters.meetings import MEETINGS
from rules.systems.adnd.journeys.calculator import JOURNEY
from rules.systems.adnd.journeys.legs import BoatLeg, OverlandLeg
from rules.systems.adnd.loads.armour import GEAR_ROLES, TRUE_ARMOURS
from rules.systems.adnd.loads.characters import CHARACTERS
from rules.systems.adnd.loads.equipment import EQUIPMENT, GOLD, KITS
from rules.systems.adnd.loads.transport import MOUNTS, VEHICLES, VESSELS
from rules.systems.adnd.sample import SAMPLE
from rules.systems.adnd.screen import panels
from rules.systems.adnd.terrain import TERRAIN

ADND = System(
    slug="adnd",
    name="AD&D 1st edition, house rules",
    short_name="AD&D",
    credit="From the Crest of a Star campaign’s page on movement.",
    weight_unit="lb",
    money_unit="gp",
    calculators=[RATE, COMBAT_MOVE, DISTANCE, ENDURANCE, DELVE, JOURNEY],
    catalogues=by_kind(CHARACTERS, MOUNTS, VEHICLES, VESSELS),
    equipment=list(EQUIPMENT.values()),
    coin=GOLD,
    kits=KITS,
    gear_roles=GEAR_ROLES,
    magic_roles=TRUE_ARMOURS,
    legs=[OverlandLeg, BoatLeg, Stay],
    travel_options=TravelOptions,
    travel=Travel(),
    terrain=TERRAIN,
    rounds=ROUNDS,
    meetings=MEETINGS,
    delving=DELVING,
    panels=panels,
    sample=SAMPLE,
    hazards={"combat_move": "Run", "endurance": "Forced pace"},
    quick_party=[("elf", 40), ("dwarf", 110), ("mule", 300)],
    quick_stats=["armour", "max_load"],
)
