"""The 24-System playtest as the engine sees it: all of this package, gathered into one `System`."""

from rules.interface.system import System
from rules.journeys.legs import Stay
from rules.journeys.travel import Travel
from rules.loads.stats import by_kind
from rules.systems.system24.calculators.check import CHECK
from rules.systems.system24.calculators.climb import CLIMB
from rules.systems.system24.calculators.leap import LEAP
from rules.systems.system24.calculators.move import MOVE
from rules.systems.system24.calculators.profile import GEAR_ROLES
from rules.systems.system24.calculators.swim import SWIM
from rules.systems.system24.delving import DELVING
from rules.systems.system24.encounters import ROUNDS
from rules.systems.system24.encounters.meetings import MEETINGS
from rules.systems.system24.journeys.calculator import JOURNEY
from rules.systems.system24.journeys.legs import AirLeg, BoatLeg, DailyMiles, OverlandLeg
from rules.systems.system24.loads.catalogues import MOUNTS, VEHICLES, VESSELS
from rules.systems.system24.loads.equipment import COINS, EQUIPMENT, KITS
from rules.systems.system24.loads.stat_blocks import CHARACTERS
from rules.systems.system24.sample import SAMPLE
from rules.systems.system24.screen import panels
from rules.systems.system24.terrain import TERRAIN

SYSTEM24 = System(
    slug="system24",
    name="24-System playtest",
    short_name="24-System",
    credit="From Joseph Weaver’s movement playtest.",
    weight_unit="lb",
    money_unit="gp",
    calculators=[CHECK, MOVE, SWIM, CLIMB, LEAP, JOURNEY],
    catalogues=by_kind(CHARACTERS, MOUNTS, VEHICLES, VESSELS),
    equipment=list(EQUIPMENT.values()),
    coin=COINS,
    kits=KITS,
    gear_roles=GEAR_ROLES,
    legs=[OverlandLeg, BoatLeg, AirLeg, Stay],
    travel_options=DailyMiles,
    travel=Travel(),
    terrain=TERRAIN,
    rounds=ROUNDS,
    meetings=MEETINGS,
    delving=DELVING,
    panels=panels,
    sample=SAMPLE,
    hazards={"swim": "Swim", "climb": "Climb", "leap": "Leap", "check": "Dangerous terrain"},
    quick_party=[("scout", 30), ("knight", 70), ("mule", 200)],
    quick_stats=["armour", "pack"],
)
