"""The sample campaign's map: the river Murr, from the toll road down to the fen below the old mine."""

from fractions import Fraction

from rules.interface.sample import SamplePlace, SampleRoad, SampleRoadMap
from rules.maps.hexmap import RIVER, TRAIL
from rules.maps.roadmap import SEA

SITE = "The old mine"

_PLACES = {
    "Tollstadt": SamplePlace((170, 330), "The tollkeeper’s widow pays 50 crowns for his ledger."),
    "Murr Wharf": SamplePlace((570, 410), "The wharfinger wants a crown a day for the River Widow’s berth."),
    "Fenwick Lock": SamplePlace((1400, 900), "The lock-keeper saw the tollkeeper go east, with two mules."),
    "Fen’s End": SamplePlace((1510, 830)),
    SITE: SamplePlace((1650, 700), is_secret=True),
    "Gerstheim": SamplePlace((380, 730)),
    "Roggendorf": SamplePlace((920, 1060)),
    "Murrmouth": SamplePlace((1560, 1210)),
    "Gull Haven": SamplePlace((1870, 1080)),
    "Oberwald": SamplePlace((720, 130)),
    "Charcoal camp": SamplePlace((210, 1110)),
    "Witch’s Tarn": SamplePlace((1330, 230), "The witch sells a charm against rotten props.", is_secret=True),
}
_JOURNEY = [
    SampleRoad(
        "Tollstadt", "Murr Wharf", 28, name="The toll road", bends=[(280, 320), (400, 385), (490, 385)]
    ),
    SampleRoad(
        "Murr Wharf",
        "Fenwick Lock",
        68,
        RIVER,
        name="The Murr",
        bends=[(620, 500), (740, 570), (880, 560), (1010, 590), (1070, 680), (1090, 770), (1230, 860)],
    ),
    SampleRoad("Fenwick Lock", "Fen’s End", 8, TRAIL, "swamp", bends=[(1445, 850)]),
    SampleRoad("Fen’s End", SITE, 12, terrain="hills", name="The ore road", bends=[(1590, 790), (1600, 730)]),
]
_OTHER_ROADS = [
    SampleRoad("Oberwald", "Murr Wharf", 22, RIVER, name="The Murr", bends=[(650, 200), (640, 300)]),
    SampleRoad("Fenwick Lock", "Murrmouth", 25, RIVER, name="The Murr", bends=[(1470, 990), (1470, 1110)]),
    SampleRoad("Murrmouth", "Gull Haven", 26, SEA, name="The Murrsee", bends=[(1690, 1260), (1820, 1200)]),
    SampleRoad("Tollstadt", "Gerstheim", 32, name="The corn road", bends=[(200, 480), (310, 600)]),
    SampleRoad("Gerstheim", "Roggendorf", 44, name="The corn road", bends=[(540, 790), (680, 950)]),
    SampleRoad("Roggendorf", "Fenwick Lock", 36, name="The corn road", bends=[(1100, 1080), (1290, 1010)]),
    SampleRoad("Gerstheim", "Charcoal camp", 29, TRAIL, "forest", bends=[(290, 850), (290, 990)]),
    SampleRoad("Tollstadt", "Oberwald", 42, TRAIL, "hills", bends=[(300, 180), (520, 110)]),
    SampleRoad("Oberwald", "Witch’s Tarn", 43, TRAIL, "forest", bends=[(920, 190), (1130, 150)]),
]

MAP = SampleRoadMap(
    "The Vale of the Murr", Fraction(1, 15), _PLACES, _JOURNEY, _OTHER_ROADS, uncharted=["Charcoal camp"]
)
