"""Hex keys and Obsidian notes, through the pages that take them."""

from movement_site.maps.models import Map, Marker
from movement_site.roster.models import Place
from tests.site.maps.map_table import add_map, all_that_is_shown, draw, rectangle, terrain_seen, upload
from tests.site.table import message_beside, sent_by, text_of

KEY = """Hex\tTerrain\tName\tNotes
0101\tHills\tRuins\tA "ghoul" & <b>
0102\tClear\tLake House\t
0201\tWoods\tRuins\tRats
0202\tFen\t\tQuicksand
"""


def places():
    return {marker.spot: (marker.place.name, marker.place.note) for marker in Marker.objects.all()}


def test_a_keys_notes_become_places_that_are_secret_until_found(table, player):
    map = add_map(table, KEY)
    assert terrain_seen(table, map) == {"0101": "hills", "0102": "clear", "0201": "forest", "0202": "swamp"}
    assert places() == {
        "0101": ("Ruins", 'A "ghoul" & <b>'),
        "0201": ("Ruins at 0201", "Rats"),
        "0202": ("Hex 0202", "Quicksand"),
    }
    assert all(marker.is_secret_until_found for marker in Marker.objects.all())
    assert "Added the map" in text_of(player.get("log"))
    draw(table, map, "reveal", "0101")
    shown = str(all_that_is_shown(player, map))
    assert ("Ruins" in shown, "ghoul" in shown, "Lake House" in shown) == (True, False, False)


def test_the_gm_says_how_a_keys_hexes_lie(table):
    map = add_map(table, KEY, hexes="pointy-odd")
    exported = table.get("export_map", map).text
    assert "option horizontal\noption swap-even-odd\n" in exported
    assert '0102 light-soil "Lake House"' in exported
    assert map.layout.number(Marker.objects.get(place__name="Hex 0202").hex) == "0202"


def test_a_key_is_laid_by_a_maps_own_numbers_and_twice_is_as_once(table):
    map = add_map(table, rectangle(2, 2) + '0102 "Tor"')
    Map.objects.update(layout_figures={"across": 10})
    key = "Hex,Terrain,Name,Notes\n1101,Lake,Mere,\n1102,,,Harpies\n0101,Hill,,"
    assert "Row 4 was left out" in text_of(table.post("lay_key", map, text=key))
    table.post("lay_key", map, text=key)
    assert terrain_seen(table, map) == {"0101": "water"} | dict.fromkeys(
        ["0102", "0201", "0202"], "grassland"
    )
    assert places() == {"0102": ("Tor", "Harpies")}
    table.undo()
    assert (terrain_seen(table, map)["0101"], Place.objects.count()) == ("grassland", 0)
    assert "No header" in message_beside(table.post("lay_key", map, text="1101 hill"), "text")


def test_a_note_with_two_maps_asks_which(table):
    note = "# Above\n```text-mapper\n0101 hill\n```\n# Below\n```text-mapper\n0101 bog\n0102 ice\n```"
    chosen = table.post("upload_map", **sent_by(upload(table, note, "vale.md"), "block-2"))
    table.do("import_map", **sent_by(chosen, "import"))
    map = Map.objects.get()
    assert (map.name, terrain_seen(table, map)) == ("Below", {"0101": "swamp", "0102": "broken"})
