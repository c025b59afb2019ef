"""The sample campaign. Twelve silver rings cost the whole party six miles a day."""

from fractions import Fraction

from rules.interface.sample import Sample, SampleEntry, SampleItem, SampleLeg, SampleStop, from_list
from rules.loads.equipment import Equipment
from rules.loads.gear import State
from rules.loads.stats import Kind
from rules.systems.becmi.journeys.legs import LandLeg, SeaLeg
from rules.systems.becmi.loads.equipment import EQUIPMENT
from rules.systems.becmi.sample_map import MAP, SITE

_listed = from_list(EQUIPMENT)

_PARTY = [
    SampleEntry(
        "Ysolde",
        Kind.CHARACTER,
        "elf",
        [
            _listed("Leather armour"),
            _listed("Long bow"),
            SampleItem(Equipment("Arrows", Fraction(1, 2)), 20),
            SampleItem(Equipment("Spell book", 60, worth=500), state=State.KEPT),
            _listed("Backpack", 1, _listed("Tinderbox"), _listed("Rope (50 ft)")),
        ],
    ),
    SampleEntry("Cinder", Kind.MOUNT, "riding_horse", [_listed("Saddle")]),
    SampleEntry(
        "Brannoc",
        Kind.CHARACTER,
        "human",
        [
            _listed("Plate armour"),
            _listed("Sword"),
            _listed("Gold coins", 310),
            SampleItem(EQUIPMENT["Gold coins"], 2000, State.STORED, "the temple at Saltmere"),
        ],
        carried_by="Cinder",
    ),
    SampleEntry(
        "Durgan",
        Kind.CHARACTER,
        "dwarf",
        [_listed("Chain mail"), SampleItem(Equipment("Silver ring", 1, worth=5), 12)],
    ),
    SampleEntry(
        "Old Tam",
        Kind.MOUNT,
        "mule",
        [
            _listed("Saddlebags", 1, _listed("Torch", 12)),
            _listed("Iron rations (a week)", 20),
            SampleItem(Equipment("Sack of grain", 1200, worth=2)),
        ],
    ),
    SampleEntry(
        "Porter",
        Kind.CHARACTER,
        "human",
        [_listed("Staff"), _listed("Backpack", 1, _listed("Iron rations (a week)", 3), _listed("Torch"))],
        copies=4,
    ),
]
_HARBOUR = [
    SampleEntry(
        "Grey Gull",
        Kind.VESSEL,
        "small_sailing_ship",
        [SampleItem(Equipment("Barrel of salt fish", 500, worth=3), 40)],
    ),
    SampleEntry("Gull’s boat", Kind.VESSEL, "lifeboat", carried_by="Grey Gull"),
]
_CARTERS = [
    SampleEntry("Supply cart", Kind.VEHICLE, "cart", [SampleItem(Equipment("Cask of ale", 800, worth=4), 2)]),
    SampleEntry("Bramble", Kind.MOUNT, "draught_horse", hitched_to="Supply cart"),
    SampleEntry("Wick", Kind.CHARACTER, "halfling", [_listed("Sling")], carried_by="Supply cart"),
]

SAMPLE = Sample(
    "The Drowned King’s Hoard",
    {"The company": _PARTY, "In harbour": _HARBOUR, "The carters": _CARTERS},
    "To the barrow isle",
    [
        SampleLeg(
            "The coast road",
            LandLeg(miles=Fraction(54), terrain="clear", road=True),
            stops=[SampleStop("The toll bridge", 30)],
        ),
        SampleLeg("Across the Grey Sound", SeaLeg(miles=Fraction(270), coast=2), vessel="Grey Gull"),
        SampleLeg(
            "Into the Thornwood",
            LandLeg(miles=Fraction(36), terrain="forest"),
            stops=[SampleStop("Goblins in ambush", 24, hidden=True)],
        ),
    ],
    MAP,
    site=SITE,
    site_note="The drowned king lies 600 ft in, past a stair that floods at high tide. "
    "His oarsmen rise as skeletons when the first coin is lifted.",
    hoard=[
        _listed("Gold coins", 4000),
        _listed("Silver coins", 4000),
        SampleItem(Equipment("Whalebone throne", 950, worth=1500)),
        SampleItem(Equipment("Crown of the drowned king", 50, worth=3000)),
    ],
    calendar="Thyatian",
    tables={
        "clear": "1-3 2d4 bandits\n4-5 1d6 wolves\n6 2d4 goblins",
        "grassland": "1-2 2d4 bandits\n3-4 2d4 orcs\n5-6 2d4 wolves",
        "forest": "1-3 2d6 goblins\n4-5 2d4 wolves\n6 1 bear",
        "hills": "1-3 2d4 orcs\n4-5 2d4 wolves\n6 1 ogre",
        "water": "1-4 1 pirate ship\n5-6 1 longship",
        SITE: "1-3 2d4 skeletons\n4-5 3d6 giant rats\n6 1 ogre",
    },
)
