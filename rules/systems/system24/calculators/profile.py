"""The figures that several rules ask for."""

from fractions import Fraction
from typing import Annotated

from rules.calculators.inputs import Choice, Flag, Whole
from rules.calculators.results import Chance, Figure
from rules.systems.system24.calculators.ranks import POOLS

FASTEST = 1000
HARDEST = 1000
MAX_STAMINA = 1000

CLASSES = {"none": "None", "light": "Light", "medium": "Medium", "heavy": "Heavy"}
RANKS = {rank: f"{rank} ({pool.text})" for rank, pool in POOLS.items()}

Armour = Annotated[str, Choice("Armour", CLASSES)]
Pack = Annotated[str, Choice("Pack", CLASSES)]
LegInjuries = Annotated[int, Whole("Leg injuries", most=1000)]
TerrainPenalty = Annotated[
    int, Whole("Difficult terrain", "MR off", most=FASTEST, help="The GM decides how much it takes off MR.")
]
Immobilized = Annotated[bool, Flag("Immobilised", rare=True)]
AcrobaticFinesse = Annotated[
    bool, Flag("Acrobatic Finesse", rare=True, help="Or any trait that keeps Dodge after a sprint or leap.")
]
Athletics = Annotated[int, Whole("Athletics rank", most=max(POOLS), names=RANKS, example=1)]
Stamina = Annotated[int, Whole("Stamina", least=-MAX_STAMINA, most=MAX_STAMINA, example=3)]
DoublePressure = Annotated[bool, Flag("Each point of Pressure adds 2 to the DC", rare=True)]
OwnDc = Annotated[
    int | None,
    Whole("The GM’s own DC", most=HARDEST, rare=True, help="Leave it empty to use the table’s DC."),
]

Mr = Annotated[int, Figure("MR")]
Dc = Annotated[int | None, Figure("DC")]
Success = Annotated[Fraction, Chance("Chance of success")]

GEAR_ROLES = {
    "light_armour": "Light armour",
    "medium_armour": "Medium armour",
    "heavy_armour": "Heavy armour",
    "pack": "A pack, classed by its weight",
    "light_pack": "A light pack",
    "medium_pack": "A medium pack",
    "heavy_pack": "A heavy pack",
}
