"""BECMI as the site sees it: the `System` that gathers everything in this folder."""

from rules.interface.system import System
from rules.loads.stats import by_kind
from rules.systems.becmi.calculators.animals import ANIMAL
from rules.systems.becmi.calculators.evasion import EVASION, SEA_EVASION
from rules.systems.becmi.calculators.shipyard import VESSEL
from rules.systems.becmi.calculators.speed import SPEED
from rules.systems.becmi.calculators.wilderness import WILDERNESS
from rules.systems.becmi.calculators.wind import WIND
from rules.systems.becmi.delving import DELVE, DELVING
from rules.systems.becmi.encounters import ROUNDS
from rules.systems.becmi.encounters.meetings import MEETINGS
from rules.systems.becmi.foundry.actors import FOUNDRY
from rules.systems.becmi.journeys.calculator import JOURNEY
from rules.systems.becmi.journeys.daily_travel import TRAVEL
from rules.systems.becmi.journeys.legs import AirLeg, HuntingStay, LandLeg, Rests, RiverLeg, SeaLeg
from rules.systems.becmi.loads.equipment import EQUIPMENT, KITS
from rules.systems.becmi.loads.stat_blocks import CHARACTERS, MOUNTS, VEHICLES
from rules.systems.becmi.loads.vessels import VESSEL_CATALOGUE
from rules.systems.becmi.presets import PRESETS
from rules.systems.becmi.sample import SAMPLE
from rules.systems.becmi.screen import panels
from rules.systems.becmi.terrain import TERRAIN

BECMI = System(
    slug="becmi",
    name="BECMI D&D",
    short_name="BECMI",
    credit="From Mark Wooding’s movement tables.",
    weight_unit="cn",
    money_unit="gp",
    calculators=[SPEED, ANIMAL, WILDERNESS, EVASION, VESSEL, WIND, SEA_EVASION, DELVE, JOURNEY],
    catalogues=by_kind(CHARACTERS, MOUNTS, VEHICLES, VESSEL_CATALOGUE),
    equipment=list(EQUIPMENT.values()),
    coin=EQUIPMENT["Gold coins"],
    kits=KITS,
    legs=[LandLeg, SeaLeg, RiverLeg, AirLeg, HuntingStay],
    travel_options=Rests,
    travel=TRAVEL,
    terrain=TERRAIN,
    rounds=ROUNDS,
    meetings=MEETINGS,
    delving=DELVING,
    panels=panels,
    sample=SAMPLE,
    foreign_file=FOUNDRY,
    presets=PRESETS,
    quick_party=[("elf", 340), ("dwarf", 520), ("mule", 2400)],
)
