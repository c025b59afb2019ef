"""The sample campaign. A bronze bell encumbers the cleric, and a wound has cut the barbarian's endurance."""

from fractions import Fraction

from rules.interface.sample import Sample, SampleEntry, SampleItem, SampleLeg, SampleStop, from_list
from rules.journeys.legs import Stay
from rules.loads.equipment import Equipment
from rules.loads.gear import State
from rules.loads.stats import Kind
from rules.systems.adnd.journeys.legs import BoatLeg, OverlandLeg
from rules.systems.adnd.loads.equipment import EQUIPMENT, GOLD
from rules.systems.adnd.sample_map import MAP, SITE

_listed = from_list(EQUIPMENT)

_PARTY = [
    SampleEntry(
        "Yrsa",
        Kind.CHARACTER,
        "human",
        [_listed("Studded leather"), _listed("Battle axe"), _listed("Rope (50 ft)")],
        {
            "character_class": "barbarian",
            "dexterity": 15,
            "constitution": 17,
            "max_hp": 45,
            "damage": 23,
            "max_load": 155,
        },
    ),
    SampleEntry(
        "Fennick",
        Kind.CHARACTER,
        "halfling",
        [
            _listed("Leather armour"),
            _listed("Boots of Elvenkind"),
            _listed("Short sword"),
            _listed("Belt pouch", 1, _listed("Thieves’ tools"), SampleItem(GOLD, 40)),
        ],
        {
            "character_class": "thief",
            "elven_boots": True,
            "dexterity": 18,
            "max_hp": 17,
            "max_load": 70,
        },
    ),
    SampleEntry("Bellwether", Kind.MOUNT, "heavy_warhorse", [_listed("Saddle")]),
    SampleEntry(
        "Dame Orsolya",
        Kind.CHARACTER,
        "human",
        [
            _listed("Plate mail"),
            _listed("Large shield"),
            SampleItem(EQUIPMENT["Long sword"], state=State.KEPT),
            SampleItem(GOLD, 600, State.STORED, "the abbey’s strongroom"),
        ],
        {"constitution": 15, "max_hp": 38, "max_load": 140},
        carried_by="Bellwether",
    ),
    SampleEntry(
        "Brother Tolm",
        Kind.CHARACTER,
        "dwarf",
        [
            _listed("Chain mail"),
            _listed("Mace"),
            SampleItem(Equipment("Bronze bell", 70, worth=250)),
            _listed("Backpack", 1, _listed("Lantern"), _listed("Food (a day)", 2)),
        ],
        {"dexterity": 8, "constitution": 16, "max_hp": 29, "max_load": 115},
    ),
    SampleEntry(
        "Ilvane",
        Kind.CHARACTER,
        "elf",
        [
            _listed("Ordinary clothing"),
            _listed("Quarterstaff"),
            SampleItem(EQUIPMENT["Spell book"], state=State.KEPT),
        ],
        {"dexterity": 16, "constitution": 9, "max_hp": 12, "max_load": 90},
    ),
    SampleEntry(
        "Deacon",
        Kind.MOUNT,
        "mule",
        [_listed("Tent"), _listed("Saddlebags", 1, _listed("Iron rations (a week)", 24))],
    ),
    SampleEntry(
        "Porter",
        Kind.CHARACTER,
        "human",
        [_listed("Leather armour"), _listed("Spear"), _listed("Torch", 4), _listed("Oil (a flask)")],
        {"max_hp": 5},
        copies=2,
    ),
]
_MOORED = [
    SampleEntry("Grey Heron", Kind.VESSEL, "keelboat", [SampleItem(Equipment("Cask of eels", 90, 4), 12)])
]
_CARTER = [
    SampleEntry("Salt wagon", Kind.VEHICLE, "wagon", [SampleItem(Equipment("Sack of salt", 50, 5), 40)]),
    SampleEntry("Wagon horse", Kind.MOUNT, "draft_horse", hitched_to="Salt wagon", copies=2),
    SampleEntry(
        "Mother Quill", Kind.CHARACTER, "gnome", [_listed("Light crossbow")], carried_by="Salt wagon"
    ),
]

SAMPLE = Sample(
    "The Drowned Abbey",
    {"The bell-bearers": _PARTY, "At the landing": _MOORED, "The salt carter": _CARTER},
    "To Harrowmere",
    [
        SampleLeg("The pilgrims’ road", OverlandLeg(miles=Fraction(12))),
        SampleLeg(
            "Down the Sallow", BoatLeg(miles=Fraction(54), current_factor=Fraction(3, 2)), vessel="Grey Heron"
        ),
        SampleLeg("Waiting out the fog", Stay(days=1)),
        SampleLeg(
            "Over the mere, in rain",
            OverlandLeg(miles=Fraction(3), terrain_factor=Fraction(1, 2), weather_factor=Fraction(3, 4)),
            stops=[SampleStop("Chased along the causeway", 1, "combat_move")],
        ),
    ],
    MAP,
    site=SITE,
    site_note="The sacristy is 500 ft in, beyond a nave that is knee-deep in the mere. "
    "The dead monks guard its plate until their bell is hung and rung again.",
    hoard=[
        SampleItem(GOLD, 6000),
        SampleItem(Equipment("Silver altar plate", 10, worth=60), 50),
        SampleItem(Equipment("Gilded candlestick", 40, worth=200), 12),
    ],
    calendar="Greyhawk",
    tables={
        SITE: "1-3 2d4 skeletons\n4-5 2d6 giant rats\n6 1 ogre",
    },
)
