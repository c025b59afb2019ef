"""The sample campaign's map: the Grey Sound, with the barrow isle at its far end."""

from rules.interface.sample import SampleMap
from rules.maps.geometry import hex_at
from rules.maps.hexmap import RIVER, ROAD, TRAIL
from rules.maps.sketches import read_hexes, read_path, read_sketch

SITE = "The barrow"

_PICTURE = """
MMMMMMMMMMhMMMMMMMMbbbbbbb~~~~~~~~~~~~~~~~~~~~
MMMhhMMMMhhhMMMMMMhbbbMMbbb~~~~~~~~~~~~~~~~~~~
MhhhfhhMhhffhhMMhhhhbbMbbb~~~~bb~~~~~~~~~~~~~~
hhfffffhhfffffhhhffhhbbb~~~~~bMb~~~~~~~~~~~~~~
hffffff,,ffffffhfff,,hb~~~~~~~~~~~~~~~~~~~~~~~
ffffff,,,,fff,,,ff,,~~~~~~~~~~~~~~~~~~~hM~~~~~
fffff,,..,,f,...~~,~~~~~~~~~~~~~~~~~~hhMMMh~~~
,fff,,........~~~~~~~~~~~~~~~~~~~~~~ffhhMMhh~~
,,f,,.......~~~~~~~~~~~~~~~~~~~~~~~~~fffhhhbb~
,,,,.......~~~~~~~~~~h,~~~~~~~~~~~~~~~fffffbb~
h,,.......~~~~~~~~~~,hh,~~~~~~~~~~~~~~~fffffb~
hh,,.....~~~~~~~~~~~~,,~~~~~~~~~~~~~~~~ffffff~
Mhh,,....~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~ffffss~
Mhh,,,..ss~~~~~~~~~~~~~~~~~~~~~~~~~~~~ffffss~~
hh,,,,.ssss~~~~~~~~~~~~~~~~~~~~~~~~~~~~ffs~~~~
h,,ff,,sssss~~~~~~~~~~~~~~~~~~b~~~~~~~~~~~~~~~
,,ffff,,sss,,,~~~~~~~~~~~~~~~bb~~~~~~~~~~~~~~~
,ff~~ff,,,,,,,,,~~~~,.~~~~~~~~~~~~~~~~~~~~~~~~
,ff~ff,,hh,,,,,,,,,,...j~~~~~~~~~~~~~~~~~~~~~~
,,fff,,hhhhbb,,,hh,,,jjjjj~~~~~~~~~~jj~~~~~~~~
b,,,,,bhhMMhbbdbhhhjjjjjjjj~~~~~~~~jjM~~~~~~~~
bbb,bbddbMMbddddbhMhjjjjjs~~~~~~~~~~j~~~~~~~~~
dbbbdddddbbddddddbMMhjjjss~~~~~~~~~~~~~~~~~~~~
"""
_PLACES = {
    "1407": "Highgate",
    "1109": "Toll bridge",
    "1011": "Saltmere",
    "0510": "Aldercross",
    "0403": "Wolf Pass",
    "2104": "Skarn Light",
    "2211": "Gull Rock",
    "1015": "Eel Fen",
    "0618": "Mere Abbey",
    "2218": "Port Amber",
    "1422": "The Glass Waste",
    "3017": "The Teeth",
    "3821": "Cinder Isle",
    "3910": "Thornwood",
    "4412": SITE,
    "4108": "King’s Seat",
}
_UNCHARTED_FROM = 33  # the players' chart ends at this column, except along their planned route
_PATHS = [
    read_path(RIVER, "0803 0904 0905 1005 1006 0907 1007 1008 1109 1209 1310", "The Silverwash"),
    read_path(RIVER, "0212 0313 0412 0513 0613 0714 0814 0915 1014 1114", "The Eel"),
    read_path(RIVER, "1603 1704 1705 1805 1806 1807"),
    read_path(RIVER, "1921 2020 2121 2220 2320 2419 2519"),
    read_path(RIVER, "4209 4210 4311 4312 4313 4314 4315"),
    read_path(ROAD, "1407 1308 1208 1109 1110 1010 1011", "The coast road"),
    read_path(ROAD, "1011 0911 0810 0711 0610 0510 0409 0310 0209 0110", "The king’s road"),
    read_path(ROAD, "0711 0712 0713 0714 0715 0716 0817 1018 1319 1619 1919 2119 2218", "The amber road"),
    read_path(TRAIL, "0510 0508 0606 0505 0403"),
    read_path(TRAIL, "1407 1606 1705 1905 2104"),
    read_path(TRAIL, "0716 0717 0618"),
    read_path(TRAIL, "1319 1320 1420 1422"),
]
_HEX_MAP = read_sketch(_PICTURE, _PLACES, _PATHS)

MAP = SampleMap(
    "The Grey Sound",
    9,
    _HEX_MAP,
    waypoints=read_hexes("1407 1308 1208 1109 1110 1010 1011 1614 2414 3412 3912 4012 4412"),
    revealed=[place for place in _HEX_MAP.terrain if place < hex_at(_UNCHARTED_FROM, 0)],
)
