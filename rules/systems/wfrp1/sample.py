"""The sample campaign. An anvil holds the party back, and a rider in mail tires his horse."""

from fractions import Fraction

from rules.interface.sample import Sample, SampleEntry, SampleItem, SampleLeg, SampleStop, from_list
from rules.journeys.legs import Stay
from rules.loads.equipment import Equipment
from rules.loads.gear import State
from rules.loads.stats import Kind
from rules.systems.wfrp1.journeys.legs import BoatLeg, OverlandLeg
from rules.systems.wfrp1.loads.equipment import CROWNS, EQUIPMENT
from rules.systems.wfrp1.sample_map import MAP, SITE

_listed = from_list(EQUIPMENT)

_PARTY = [
    SampleEntry(
        "Mirelle",
        Kind.CHARACTER,
        "elf",
        [_listed("Leather jerkin"), _listed("Longbow"), _listed("Arrow", 12), _listed("Rope (a yard)", 10)],
        {"movement": 5, "can_swim": True, "acrobatics": True, "scale_sheer_surface": True},
    ),
    SampleEntry("Nettle", Kind.MOUNT, "riding_horse"),
    SampleEntry(
        "Anselm",
        Kind.CHARACTER,
        "human",
        [
            _listed("Sleeved mail coat"),
            SampleItem(EQUIPMENT["Two-handed sword"], state=State.KEPT),
            SampleItem(CROWNS, 120, State.STORED, "the counting house"),
        ],
        {"can_swim": True},
        carried_by="Nettle",
    ),
    SampleEntry(
        "Hargin",
        Kind.CHARACTER,
        "dwarf",
        [
            _listed("Mail shirt"),
            _listed("Warhammer"),
            SampleItem(Equipment("Travelling anvil", 480, worth=20)),
        ],
    ),
    SampleEntry(
        "Lisbet",
        Kind.CHARACTER,
        "halfling",
        [_listed("Sling"), _listed("Backpack", 1, _listed("Cooking pot"), _listed("Food (a day)", 6))],
    ),
    SampleEntry(
        "Patience", Kind.MOUNT, "mule", [_listed("Saddlebag", 1, _listed("Iron rations (a week)", 12))]
    ),
    SampleEntry(
        "Prudence", Kind.MOUNT, "mule", [_listed("Saddlebag", 1, _listed("Iron rations (a week)", 12))]
    ),
    SampleEntry(
        "Guard",
        Kind.CHARACTER,
        "human",
        [_listed("Leather jacket"), _listed("Halberd"), _listed("Torch", 2)],
        copies=3,
    ),
]
_MOORED = [
    SampleEntry(
        "River Widow", Kind.VESSEL, "small_sailing_boat", [SampleItem(Equipment("Bale of wool", 250, 6), 8)]
    )
]
_COACH = [
    SampleEntry("Night coach", Kind.VEHICLE, "coach"),
    SampleEntry("Coach horse", Kind.MOUNT, "draft_horse", hitched_to="Night coach", copies=2),
    SampleEntry("Old Gerrit", Kind.CHARACTER, "human", [_listed("Pistol")], carried_by="Night coach"),
]

SAMPLE = Sample(
    "The Tollkeeper’s Debt",
    {"The company": _PARTY, "At the wharf": _MOORED, "The coach party": _COACH},
    "Downriver to the old mine",
    [
        SampleLeg("The toll road", OverlandLeg(miles=Fraction(28)), stops=[SampleStop("The toll gate", 20)]),
        SampleLeg(
            "Down to Fenwick Lock",
            BoatLeg(miles=Fraction(68), current="with"),
            vessel="River Widow",
            stops=[
                SampleStop("The weir", 24, "risk", {"modifier": 30}),
                SampleStop("Wreckers at the narrows", 44, hidden=True),
            ],
        ),
        SampleLeg("Asking questions", Stay(days=1)),
        SampleLeg("Across the fen", OverlandLeg(miles=Fraction(8), difficult_ground=True)),
        SampleLeg("Up the ore road", OverlandLeg(miles=Fraction(12))),
    ],
    MAP,
    site=SITE,
    site_note="The tollkeeper hid his silver in the lowest gallery, 400 yards from the adit. "
    "Goblins have moved in above it, and know which props are rotten.",
    hoard=[
        SampleItem(Equipment("Silver ingot", 100, worth=25), 20),
        SampleItem(CROWNS, 230),
        SampleItem(Equipment("The tollkeeper’s ledger", 20)),
    ],
    calendar="Imperial",
    tables={
        SITE: "1-3 2d4 goblins\n4-5 2d6 giant rats\n6 1d3 orcs",
    },
)
