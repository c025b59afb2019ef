"""The sample campaign's map: the turnpike from Aschenau, Gallows Wood, and the river down to Erzfurt."""

from fractions import Fraction

from rules.interface.sample import SamplePlace, SampleRoad, SampleRoadMap
from rules.maps.hexmap import RIVER, TRAIL

SITE = "The foundry vaults"

_PLACES = {
    "Aschenau": SamplePlace((250, 1170), "The reeve sets out two days after the bell is missed."),
    "Gallows Wood": SamplePlace((860, 980), "Three of the five gibbets are empty, and newly greased."),
    "Otter Landing": SamplePlace((1100, 950), "The bargemaster asks 12 crowns, and will take 7."),
    "Erzfurt": SamplePlace((1430, 420)),
    SITE: SamplePlace((1590, 380), is_secret=True),
    "Lindenhof": SamplePlace((330, 740)),
    "Hagstein": SamplePlace((690, 440)),
    "Black Moss": SamplePlace((1010, 170)),
    "Erzmund": SamplePlace((1370, 100)),
    "High Sawmills": SamplePlace((1310, 1270)),
    "The slag heaps": SamplePlace((1820, 640)),
    "Hermit’s cell": SamplePlace((1560, 1030), "He cast bells once, and knows this one.", is_secret=True),
}
_JOURNEY = [
    SampleRoad(
        "Aschenau",
        "Gallows Wood",
        40,
        name="The Aschenau turnpike",
        bends=[(390, 1100), (570, 1110), (720, 1020)],
    ),
    SampleRoad("Gallows Wood", "Otter Landing", 15, TRAIL, "forest", bends=[(940, 940), (1020, 970)]),
    SampleRoad(
        "Otter Landing",
        "Erzfurt",
        40,
        RIVER,
        name="The Erz",
        bends=[(1110, 850), (1190, 780), (1210, 650), (1330, 560)],
    ),
    SampleRoad("Erzfurt", SITE, 10, terrain="hills", name="The foundry road", bends=[(1510, 380)]),
]
_OTHER_ROADS = [
    SampleRoad(
        "High Sawmills", "Otter Landing", 25, RIVER, name="The Erz", bends=[(1200, 1190), (1170, 1060)]
    ),
    SampleRoad("Erzfurt", "Erzmund", 21, RIVER, name="The Erz", bends=[(1440, 310), (1370, 220)]),
    SampleRoad("Aschenau", "Lindenhof", 28, name="The north road", bends=[(230, 1010), (310, 880)]),
    SampleRoad(
        "Lindenhof", "Hagstein", 34, terrain="forest", name="The north road", bends=[(400, 600), (560, 530)]
    ),
    SampleRoad(
        "Hagstein", "Black Moss", 32, terrain="swamp", name="The north road", bends=[(760, 300), (900, 250)]
    ),
    SampleRoad("Black Moss", "Erzfurt", 36, name="The north road", bends=[(1130, 300), (1290, 340)]),
    SampleRoad("Lindenhof", "Gallows Wood", 37, TRAIL, "hills", bends=[(520, 770), (700, 860)]),
    SampleRoad("Erzfurt", "The slag heaps", 29, TRAIL, "broken", bends=[(1540, 550), (1690, 570)]),
    SampleRoad("Otter Landing", "Hermit’s cell", 30, TRAIL, "forest", bends=[(1270, 930), (1420, 1020)]),
]

MAP = SampleRoadMap(
    "The Erzfurt Marches", Fraction(1, 16), _PLACES, _JOURNEY, _OTHER_ROADS, uncharted=["The slag heaps"]
)
