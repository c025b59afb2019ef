"""WFRP 2nd edition as the engine sees it: all of this package, gathered into one `System`."""

from rules.interface.system import System
from rules.journeys.legs import Stay
from rules.journeys.travel import Travel
from rules.loads.stats import by_kind
from rules.systems.wfrp2.calculators.extended import EXTENDED
from rules.systems.wfrp2.calculators.fall import FALL
from rules.systems.wfrp2.calculators.initiative import INITIATIVE
from rules.systems.wfrp2.calculators.move import MOVE
from rules.systems.wfrp2.calculators.profile import GEAR_ROLES
from rules.systems.wfrp2.calculators.turn import TURN
from rules.systems.wfrp2.delving import DELVING
from rules.systems.wfrp2.encounters import ROUNDS
from rules.systems.wfrp2.encounters.meetings import MEETINGS
from rules.systems.wfrp2.journeys.calculator import JOURNEY
from rules.systems.wfrp2.journeys.legs import BoatLeg, Hours, OverlandLeg
from rules.systems.wfrp2.loads.catalogues import BOATS, CHARACTERS, MOUNTS, VEHICLES
from rules.systems.wfrp2.loads.equipment import CROWNS, EQUIPMENT, KITS, SMALL_CHANGE
from rules.systems.wfrp2.sample import SAMPLE
from rules.systems.wfrp2.screen import panels
from rules.systems.wfrp2.terrain import TERRAIN

WFRP2 = System(
    slug="wfrp2",
    name="Warhammer Fantasy Roleplay, 2nd edition",
    short_name="WFRP 2e",
    credit="From the WFRP 2e core book, chapter VI, page 126.",
    weight_unit="enc",
    money_unit="GC",
    calculators=[INITIATIVE, TURN, EXTENDED, MOVE, FALL, JOURNEY],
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
    hazards={"fall": "Fall"},
    quick_party=[("elf", 180), ("dwarf", 320), ("mule", 500)],
    quick_stats=["movement", "capacity"],
)
