"""The sample campaign's map: the river Murr, from the toll road down to the fen below the old mine."""

from rules.interface.sample import SampleMap
from rules.maps.hexmap import RIVER, ROAD, TRAIL
from rules.maps.sketches import country_around, read_hexes, read_path, read_sketch

SITE = "The old mine"

_PICTURE = """
ffffhhMMMhMMMMhhffffffhhMMMM
ff,,fhhMhhhMMhhffffffffhhMMM
f,..,,fhhhhhhffffff~~fffhhMM
,.....,,,,fhffffff~~fffhhMMh
,.........,,fffffffffffhhMMM
,,........,,,ff,,ffffffhhhMM
f,,,.......,,,,,hhfff,,hhMMM
ff,,,,,.....,,,hhhh,,,,hhhMM
fff,,hh,,....,,hhh,,,sshhhhM
ffffhhhh,,,..,,,,,,,ssshhbbh
fffffhMhh,,,,,..,,,ssssshbbb
ffffffhhfff,,,....,sssssssbb
f~~fffffffff,,,....,sssssss,
ff~ffffffffff,,,,.,,,ss~~~s,
fffffssffffffff,,,,,,s~~~~~s
ffffssssfffffffff,,,ss~~~~~~
"""
_PLACES = {
    "0204": "Tollstadt",
    "0705": "Toll gate",
    "0906": "Murr Wharf",
    "1407": "The weir",
    "1609": "The narrows",
    "2112": "Fenwick Lock",
    "2509": SITE,
    "0508": "Gerstheim",
    "1612": "Roggendorf",
    "1903": "Witch’s Tarn",
    "0711": "Raven Crag",
    "0313": "Charcoal camp",
    "2515": "The Murrsee",
}
# The hexes of the journey, leg by leg.
_BY_ROAD = "0204 0304 0404 0505 0605 0705 0805 0906"
_BY_BOAT = "0906 0907 1007 1108 1208 1308 1407 1507 1607 1708 1709 1609 1610 1711 1811 1912 2012 2112"
_OVER_THE_FEN = "2112 2211 2311"
_TO_THE_MINE = "2311 2410 2409 2509"
_PATHS = [
    read_path(RIVER, f"1001 1002 0903 0905 {_BY_BOAT} 2212 2313 2314 2414", "The Murr"),
    read_path(RIVER, "1904 1805 1706 1606 1607"),
    read_path(RIVER, "0711 0810 0910 1009 1109 1108"),
    read_path(ROAD, f"0104 {_BY_ROAD}", "The toll road"),
    read_path(ROAD, "0505 0508 0708 0909 1110 1311 1512 1612 1813 2013 2113 2112", "The corn road"),
    read_path(ROAD, _TO_THE_MINE, "The ore road"),
    read_path(TRAIL, "0508 0409 0411 0313"),
    read_path(TRAIL, "0906 1105 1304 1503 1703 1903"),
]
_HEX_MAP = read_sketch(_PICTURE, _PLACES, _PATHS)

MAP = SampleMap(
    "The Vale of the Murr",
    4,
    _HEX_MAP,
    waypoints=read_hexes(f"{_BY_ROAD} {_BY_BOAT} {_OVER_THE_FEN} {_TO_THE_MINE}"),
    revealed=country_around(_HEX_MAP, "0404 0905 1308 1711 2012", 4),
)
