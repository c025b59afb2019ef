"""WFRP 1st edition as the engine sees it: all of this package, gathered into one `System`."""

from rules.interface.system import System
from rules.journeys.legs import Stay
from rules.journeys.travel import Travel
from rules.loads.stats import by_kind
from rules.systems.wfrp1.calculators.climb import CLIMB
from rules.systems.wfrp1.calculators.fall import FALL, LEAP
from rules.systems.wfrp1.calculators.flight import FLIGHT
from rules.systems.wfrp1.calculators.groups import GROUPS
from rules.systems.wfrp1.calculators.load import LOAD
from rules.systems.wfrp1.calculators.pace import PACE
from rules.systems.wfrp1.calculators.profile import GEAR_ROLES
from rules.systems.wfrp1.calculators.risk import RISK
from rules.systems.wfrp1.calculators.run import RUN
from rules.systems.wfrp1.calculators.swim import SWIM
from rules.systems.wfrp1.calculators.transport import TRANSPORT
from rules.systems.wfrp1.delving import DELVING
from rules.systems.wfrp1.encounters import ROUNDS
from rules.systems.wfrp1.encounters.meetings import MEETINGS
from rules.systems.wfrp1.journeys.calculator import JOURNEY
from rules.systems.wfrp1.journeys.legs import BoatLeg, Hours, OverlandLeg
from rules.systems.wfrp1.loads.equipment import CROWNS, EQUIPMENT, KITS, SMALL_CHANGE
from rules.systems.wfrp1.loads.stat_blocks import BOATS, CHARACTERS, MOUNTS, VEHICLES
from rules.systems.wfrp1.sample import SAMPLE
from rules.systems.wfrp1.screen import panels
from rules.systems.wfrp1.terrain import TERRAIN

WFRP1 = System(
    slug="wfrp1",
    name="Warhammer Fantasy Roleplay, 1st edition",
    short_name="WFRP 1e",
    credit="From the WFRP 1e wiki’s page on moving.",
    weight_unit="enc",
    money_unit="GC",
    calculators=[PACE, RUN, LOAD, TRANSPORT, FALL, LEAP, CLIMB, SWIM, RISK, FLIGHT, GROUPS, JOURNEY],
    catalogues=by_kind(CHARACTERS, MOUNTS, VEHICLES, BOATS),
    equipment=list(EQUIPMENT.values()),
    coin=CROWNS,
    small_change=SMALL_CHANGE,
    kits=KITS,
    gear_roles=GEAR_ROLES,
    legs=[OverlandLeg, BoatLeg, Stay],
    travel_options=Hours,
    travel=Travel(),
    terrain=TERRAIN,
    rounds=ROUNDS,
    meetings=MEETINGS,
    delving=DELVING,
    panels=panels,
    sample=SAMPLE,
    hazards={"swim": "Swim", "climb": "Climb", "leap": "Leap", "fall": "Drop", "risk": "Risk test"},
    quick_party=[("elf", 240), ("human", 340), ("mule", 500)],
    quick_stats=["movement", "strength"],
)
