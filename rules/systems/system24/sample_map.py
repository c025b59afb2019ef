"""The sample campaign's map: the river Wend, from the drovers' road out to the last light on the coast."""

from rules.interface.sample import SampleMap
from rules.maps.hexmap import RIVER, ROAD, TRAIL
from rules.maps.sketches import country_around, read_hexes, read_path, read_sketch

SITE = "Skerry Light"

_PICTURE = """
MMhhhhhhh,,fffffhhbb~~~~~~
Mhh,,hh,,,,ffffffhb~~~~~b~
h,..,,,,..,,fffff,,~~~~bb~
h,....,....,,fff,,~~~~~~~~
hh,,...,,...,,,,,,~~~~~~~~
Mhh,,,,,,,...,,,,,,~~~~~~~
Mhhss,,ff,,....,,ff~~~~~~~
hhssss,fff,,....ffff~~~~~~
h,sss,,ffff,,,..fff~~~~~~~
,,,s,,ffffff,,,sfffs~~~~b~
,,,,,fff~ffff,sss~~~s~~~~~
,hh,,fffffff,,ss~~~~~~~~~~
hhhh,,ffff,,,ss~~~~~~~~~~~
hMMhh,,,,,,..~~~~~~~hh~~~~
MMMhhh,,,...~~~~~~~hMh~~~~
MMMMhhb,,,.~~~~~~~~~h~~~~~
"""
_PLACES = {
    "0203": "Highfold",
    "0903": "Wend Bridge",
    "1308": "Cider Quay",
    "1710": "Eel Hythe",
    "2111": SITE,
    "0408": "The peat hags",
    "1214": "Herring Staithe",
    "1902": "Gannet Head",
    "2115": "Seal Island",
    "2510": "The Widow",
    "0911": "Stag Pool",
}
# The hexes of the journey, leg by leg.
_BY_ROAD = "0203 0303 0403 0504 0604 0704 0803 0903"
_BY_BOAT = "0903 0904 1004 1105 1106 1107 1207 1308 1408 1508 1608 1709 1710"
_TO_THE_LIGHT = "1710 1810 1910 2010 2111"
_PATHS = [
    read_path(RIVER, f"0701 0801 0902 {_BY_BOAT} 1711 1712", "The Wend"),
    read_path(RIVER, "0407 0507 0606 0806 1006 1107"),
    read_path(RIVER, "0911 1011 1112 1212 1313 1413 1414"),
    read_path(ROAD, f"0103 {_BY_ROAD} 1103 1304 1505 1705", "The drovers’ road"),
    read_path(ROAD, "1304 1306 1308 1310 1312 1213 1214", "The herring road"),
    read_path(TRAIL, "0504 0506 0407 0408"),
    read_path(TRAIL, "1705 1803 1902"),
    read_path(TRAIL, _TO_THE_LIGHT, "The causeway"),
]
_HEX_MAP = read_sketch(_PICTURE, _PLACES, _PATHS)

MAP = SampleMap(
    "The Wend Estuary",
    4,
    _HEX_MAP,
    waypoints=read_hexes(f"{_BY_ROAD} {_BY_BOAT} {_TO_THE_LIGHT}"),
    revealed=country_around(_HEX_MAP, "0404 0904 1407 1910", 4),
)
