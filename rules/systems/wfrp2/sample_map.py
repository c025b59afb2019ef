"""The sample campaign's map: the turnpike from Aschenau, Gallows Wood, and the river down to Erzfurt."""

from rules.interface.sample import SampleMap
from rules.maps.hexmap import RIVER, ROAD, TRAIL
from rules.maps.sketches import country_around, read_hexes, read_path, read_sketch

SITE = "The foundry vaults"

_PICTURE = """
MMMhhffffffss,,..,,hhMMM
MMhhffffffsss,,...,hhhMM
Mhhfff~~ffss,,....,hhMMM
hhffff~fff,,,......hhhMM
hfffffffff,,,......hhhhM
ffffhhffff,,,,....,,hhbb
,ffhhMhffff,,,...,,,,bbb
,,fhhhffffff,,,,,,,,,,bb
,,,,,,,,ffffff,,,ff,,,,h
,,..,,,,,ffffffffffff,hh
,.....,,,,fffffffffffhhh
.........,fffffffffffhhM
.......,,,ffffffffffhhMM
......,,,,,ffffffhhhhMMM
,...,,,~~,,,fffhhhhMMMMM
,,,,,,s~~s,,,ffhhMMMMMMM
"""
_PLACES = {
    "0314": "Aschenau",
    "0713": "The Three Bells",
    "1111": "Gallows Wood",
    "1411": "Otter Landing",
    "1805": "Erzfurt",
    "2005": SITE,
    "0410": "Lindenhof",
    "0607": "The Hag’s Tooth",
    "1202": "Black Moss",
    "1912": "Hermit’s cell",
    "2307": "The slag heaps",
    "0815": "Carp Mere",
}
# The hexes of the journey, leg by leg.
_BY_ROAD = "0314 0413 0513 0613 0713 0812 0912 1011 1111"
_THROUGH_THE_WOOD = "1111 1211 1311 1411"
_BY_BOAT = "1411 1410 1510 1509 1508 1607 1707 1806 1805"
_TO_THE_FOUNDRY = "1805 1905 2005"
_PATHS = [
    read_path(RIVER, f"1716 1615 1515 1414 1412 {_BY_BOAT} 1804 1704 1702 1601", "The Erz"),
    read_path(RIVER, "0703 0803 0904 1104 1305 1406 1507 1607"),
    read_path(RIVER, "0508 0510 0611 0612 0713 0714 0814 0815", "The Asch"),
    read_path(ROAD, f"0115 0214 {_BY_ROAD}", "The Aschenau turnpike"),
    read_path(ROAD, "0314 0312 0311 0410 0309 0108"),
    read_path(ROAD, f"1301 1503 1604 1705 {_TO_THE_FOUNDRY}", "The foundry road"),
    read_path(TRAIL, _THROUGH_THE_WOOD),
    read_path(TRAIL, "1411 1611 1812 1912"),
    read_path(TRAIL, "2005 2106 2206 2307"),
]
_HEX_MAP = read_sketch(_PICTURE, _PLACES, _PATHS)

MAP = SampleMap(
    "The Erzfurt Marches",
    5,
    _HEX_MAP,
    waypoints=read_hexes(f"{_BY_ROAD} {_THROUGH_THE_WOOD} {_BY_BOAT} {_TO_THE_FOUNDRY}"),
    revealed=country_around(_HEX_MAP, "0313 0812 1310 1705", 4),
)
