"""Some legs of BECMI, the faces of its daily dice, and how a GM saves a plan."""

from movement_site.ui.rows import as_data

ROAD = {"key": "road", "kind": "land", "miles": 108, "terrain": "clear", "road": "true"}  # 36 miles a day
FOREST = {"key": "wood", "kind": "land", "miles": 48, "terrain": "forest"}  # 16
SEA = {"key": "sea", "kind": "sea", "miles": 270, "vessel": "small_sailing_ship"}  # 90
ON_COURSE, LOST = 6, 1
QUIET, MET = 6, 1  # on the die for an encounter
LEFT, RIGHT = 1, 6  # on the die for a lost party's veering


def planned(table, *legs, journey=None, **fields):
    journey = journey or table.new_journey()
    fields = {"name": "Trip", "group": table.group.pk, **fields}
    table.do("journey", journey, save="yes", **as_data("legs", legs), **fields)
    return journey
