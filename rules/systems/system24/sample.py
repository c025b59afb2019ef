"""The sample campaign. A lame knight, too proud to ride the mule, holds the party back."""

from fractions import Fraction

from rules.interface.sample import Sample, SampleEntry, SampleItem, SampleLeg, SampleStop, from_list
from rules.journeys.legs import Stay
from rules.loads.equipment import Equipment
from rules.loads.gear import State
from rules.loads.stats import Kind
from rules.systems.system24.journeys.legs import BoatLeg, OverlandLeg
from rules.systems.system24.loads.equipment import COINS, EQUIPMENT
from rules.systems.system24.sample_map import MAP, SITE

_listed = from_list(EQUIPMENT)

_PARTY = [
    SampleEntry(
        "Wren Talloway",
        Kind.CHARACTER,
        "scout",
        [
            _listed("Leather armour (light armour)"),
            _listed("Bow"),
            _listed("Arrow", 20),
            _listed("Backpack", 1, _listed("Rope (50 ft)"), _listed("Piton", 6)),
        ],
        {"athletics": 4, "stamina": 4, "acrobatic_finesse": True, "body": 130},
    ),
    SampleEntry(
        "Captain Idrith",
        Kind.CHARACTER,
        "knight",
        [
            _listed("Plate harness (heavy armour)"),
            SampleItem(EQUIPMENT["Greatsword"], state=State.KEPT),
            SampleItem(COINS, 300, State.STORED, "the chapter house"),
        ],
        {"athletics": 2, "leg_injuries": 1},
    ),
    SampleEntry(
        "Big Tam",
        Kind.CHARACTER,
        "porter",
        [_listed("Staff"), _listed("Backpack", 1, _listed("Tent"), _listed("Rations (a week)", 4))],
        {"stamina": 5, "body": 230},
    ),
    SampleEntry("Thimble", Kind.MOUNT, "pony"),
    SampleEntry(
        "Master Oake",
        Kind.CHARACTER,
        "human",
        [
            _listed("Cloak"),
            _listed("Healer’s kit"),
            _listed("Lantern"),
            _listed("Oil (a pint)", 3),
            SampleItem(COINS, 40),
        ],
        {"stamina": 2, "body": 150},
        carried_by="Thimble",
    ),
    SampleEntry(
        "Barnacle",
        Kind.MOUNT,
        "mule",
        [
            SampleItem(Equipment("Great lens, crated", 90, worth=150)),
            _listed("Saddlebags", 1, _listed("Rations (a week)", 11), _listed("Cooking pot")),
        ],
    ),
    SampleEntry(
        "Spearman",
        Kind.CHARACTER,
        "soldier",
        [_listed("Mail shirt (medium armour)"), _listed("Spear"), _listed("Rations (a week)", 2)],
        copies=2,
    ),
]
_MOORED = [
    SampleEntry(
        "Patient Otter", Kind.VESSEL, "river_barge", [SampleItem(Equipment("Cask of cider", 120, 4), 30)]
    )
]
_CARTERS = [
    SampleEntry("Peat wagon", Kind.VEHICLE, "wagon", [SampleItem(Equipment("Sack of peat", 56, 2), 40)]),
    SampleEntry("Wagon ox", Kind.MOUNT, "ox", hitched_to="Peat wagon", copies=2),
    SampleEntry("Mother Ansa", Kind.CHARACTER, "human", [_listed("Crossbow")], carried_by="Peat wagon"),
]
_MESSENGER = [SampleEntry("Pell Ashwing", Kind.CHARACTER, "scout", [_listed("Dagger")], {"winged_mr": 12})]

SAMPLE = Sample(
    "The Last Lighthouse",
    {
        "The lamplighters": _PARTY,
        "At the landing": _MOORED,
        "The peat cutters": _CARTERS,
        "The messenger": _MESSENGER,
    },
    "Out to Skerry Light",
    [
        SampleLeg("The drovers’ road", OverlandLeg(miles=Fraction(28))),
        SampleLeg("Down the Wend", BoatLeg(miles=Fraction(48), current=1), vessel="Patient Otter"),
        SampleLeg("Finding a guide at Eel Hythe", Stay(days=1)),
        SampleLeg(
            "Through the alder woods",
            OverlandLeg(miles=Fraction(10), terrain_penalty=1),
            stops=[SampleStop("Mud flats", 8, "check", {"terrain": "ice_or_mud"})],
        ),
        SampleLeg(
            "The broken causeway",
            OverlandLeg(miles=Fraction(6), terrain_penalty=2),
            stops=[SampleStop("The breach", 3, "leap", {"feet": 8})],
        ),
    ],
    MAP,
    site=SITE,
    site_note="Wreckers broke the old lens, and store their takings in the sea caves under the tower. "
    "The only stair to the lamp room starts down there, and is dry for three hours of each tide.",
    hoard=[
        SampleItem(COINS, 1500),
        SampleItem(Equipment("Bale of salvaged silk", 40, worth=60), 10),
        SampleItem(Equipment("Cask of brandy", 80, worth=25), 5),
    ],
    calendar="",
    tables={
        SITE: "1-3 1d6 pirates\n4-5 2d4 giant rats\n6 1d4 skeletons",
    },
)
