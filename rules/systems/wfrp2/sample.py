"""The sample campaign. A knight who has lost her horse, and will not leave her plate, holds everyone back."""

from fractions import Fraction

from rules.interface.sample import Sample, SampleEntry, SampleItem, SampleLeg, SampleStop, from_list
from rules.journeys.legs import Stay
from rules.loads.equipment import Equipment
from rules.loads.gear import State
from rules.loads.stats import Kind
from rules.systems.wfrp2.journeys.legs import BoatLeg, OverlandLeg
from rules.systems.wfrp2.loads.equipment import CROWNS, EQUIPMENT
from rules.systems.wfrp2.sample_map import MAP, SITE

_listed = from_list(EQUIPMENT)

_ESCORT = [
    SampleEntry(
        "Ilvaneth",
        Kind.CHARACTER,
        "elf",
        [_listed("Leather jerkin"), _listed("Longbow"), _listed("Arrow", 20)],
        {"agility": 47},
    ),
    SampleEntry(
        "Dame Ortrud",
        Kind.CHARACTER,
        "human",
        [
            _listed("Full plate armour"),
            SampleItem(EQUIPMENT["Sword"], state=State.KEPT),
            SampleItem(Equipment("Saddle, with no horse", 50, worth=5)),
            SampleItem(CROWNS, 80, State.STORED, "the chapter house"),
        ],
        {"agility": 33, "toughness_bonus": 4, "wounds": 14, "capacity": 550},
    ),
    SampleEntry(
        "Jost the rat catcher",
        Kind.CHARACTER,
        "human",
        [
            _listed("Sling"),
            _listed(
                "Backpack", 1, _listed("Lantern"), _listed("Oil (a pint)", 3), _listed("Food (a day)", 4)
            ),
        ],
        {"agility": 36, "wounds_lost": 3, "capacity": 300},
    ),
    SampleEntry(
        "The bell cart",
        Kind.VEHICLE,
        "cart",
        [
            SampleItem(Equipment("Cracked temple bell", 1500, worth=200), state=State.KEPT),
            _listed("Sack", 1, _listed("Iron rations (a week)", 16)),
        ],
        {"capacity": 3600},
    ),
    SampleEntry("Sexton", Kind.MOUNT, "mule", hitched_to="The bell cart"),
    SampleEntry(
        "Brodrik",
        Kind.CHARACTER,
        "dwarf",
        [_listed("Full plate armour"), _listed("Warhammer")],
        {"sturdy": True},
        carried_by="The bell cart",
    ),
    SampleEntry(
        "Dumpling", Kind.MOUNT, "pony", [_listed("Saddlebag", 1, _listed("Cooking pot"))], {"capacity": 600}
    ),
    SampleEntry(
        "Tansy",
        Kind.CHARACTER,
        "halfling",
        [_listed("Dagger"), SampleItem(CROWNS, 23)],
        carried_by="Dumpling",
    ),
]
_MOORED = [
    SampleEntry("Honest Margrit", Kind.VESSEL, "barge", [SampleItem(Equipment("Cask of eels", 200, 3), 10)])
]
_PURSUIT = [
    SampleEntry("Reeve Kaltbach", Kind.CHARACTER, "human", [_listed("Pistol", 2)], {"agility": 42}),
    SampleEntry(
        "Bailiff", Kind.CHARACTER, "human", [_listed("Leather jacket"), _listed("Crossbow")], copies=3
    ),
]

SAMPLE = Sample(
    "The Bell of Aschenau",
    {"The escort": _ESCORT, "At the landing": _MOORED, "The reeve’s men": _PURSUIT},
    "To the bell foundry",
    [
        SampleLeg("The Aschenau turnpike", OverlandLeg(miles=Fraction(40))),
        SampleLeg(
            "Through Gallows Wood",
            OverlandLeg(miles=Fraction(15), hampered=True),
            stops=[
                SampleStop("A rotten footbridge", 6, "fall", {"yards": 3}),
                SampleStop("The reeve’s ambush", 11, hidden=True),
            ],
        ),
        SampleLeg("Haggling for passage", Stay(days=1)),
        SampleLeg("Down to Erzfurt", BoatLeg(miles=Fraction(40)), vessel="Honest Margrit"),
        SampleLeg("Up the foundry road", OverlandLeg(miles=Fraction(10))),
    ],
    MAP,
    site=SITE,
    site_note="The founder has barred himself into the casting pit, 300 yards down the vaults. "
    "He will recast the bell, and give up his bronze, to whoever clears out what came up the drain.",
    hoard=[
        SampleItem(Equipment("Ingot of bell bronze", 150, worth=12), 20),
        SampleItem(CROWNS, 200),
        SampleItem(Equipment("Silver handbell", 15, worth=40)),
    ],
    calendar="Imperial",
    tables={
        SITE: "1-3 2d6 giant rats\n4-5 1d6 bandits\n6 1d4 skeletons",
    },
)
