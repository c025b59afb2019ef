"""The sample campaign's map: the river Sallow, from the pilgrims' road down to Harrowmere."""

from rules.interface.sample import SampleMap
from rules.maps.hexmap import RIVER, ROAD, TRAIL
from rules.maps.sketches import country_around, read_hexes, read_path, read_sketch

SITE = "The drowned abbey"

_PICTURE = """
bbhhMMMMhhffffffhhh,,,..,h
bbbhhMMhhffffffffh,,.....,
,bbhhhhhfffffffff,,......,
,,,,hhffffff~ffff,,.....,,
,,,,,fffffffffff,,,...,,,h
,,ss,,fffffff,,,,,...,,,hh
,ssss,,ffff,,,,..,,,,,hhhM
sssssss,,,,,,....,,ffhhhMM
ss~sssss,,,....,,,ffffhhMM
s~~~sssss,,..,,,,ffffffhhM
~~~~ssssss,,,,,hh,ffffffhh
~~~~ssssss,,,,hhhh,fffffff
~~~~~sssss,,,hhbbhh,ffffff
s~~~~~~sss,,,hbbbbh,,ff~ff
ss~~~~sssff,,,hbbh,,,,ffff
sss~~sssffff,,,hh,,,,,,fff
"""
_PLACES = {
    "2402": "Saint Orrin’s",
    "2004": "Pilgrims’ Landing",
    "1408": "Osier Ford",
    "0910": "Eelmarket",
    "0512": SITE,
    "0314": "Harrowmere",
    "1304": "The Green Pool",
    "0602": "Harrow Fell",
    "1614": "The salt pans",
    "2211": "Owl Wood",
    "2508": "The Nine Sisters",
}
# The hexes of the journey, leg by leg.
_BY_ROAD = "2402 2303 2203 2104 2004"
_BY_BOAT = "2004 2005 1906 1806 1706 1605 1506 1406 1407 1408 1309 1209 1109 1009 0910 0911 0811 0712 0612"
_OVER_THE_MERE = "0612 0512"
_PATHS = [
    read_path(RIVER, f"1801 1902 1903 2003 {_BY_BOAT} 0613 0614", "The Sallow"),
    read_path(RIVER, "1304 1305 1405 1406"),
    read_path(RIVER, "0603 0605 0506 0507 0408 0309"),
    read_path(RIVER, "2308 2108 2007 1907 1906"),
    read_path(ROAD, f"2601 2502 {_BY_ROAD}", "The pilgrims’ road"),
    read_path(ROAD, "2104 2106 1908 1708 1508 1408 1410 1412 1513 1614", "The salt road"),
    read_path(TRAIL, "1408 1208 1008 0909 0910"),
    read_path(TRAIL, "2402 2404 2406 2508"),
    read_path(TRAIL, "1908 2009 2211"),
]
_HEX_MAP = read_sketch(_PICTURE, _PLACES, _PATHS)

MAP = SampleMap(
    "The Sallow and the Mere",
    3,
    _HEX_MAP,
    waypoints=read_hexes(f"{_BY_ROAD} {_BY_BOAT} {_OVER_THE_MERE}"),
    revealed=country_around(_HEX_MAP, "2303 1806 1410 0811", 4),
)
