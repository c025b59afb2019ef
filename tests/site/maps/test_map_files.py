"""Hex keys and Obsidian notes, through the pages that take them."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from movement_site.maps.models import Map, Marker
from movement_site.roster.models import Place
from tests.site.maps.map_table import add_map, all_that_is_shown, draw, put, rectangle, terrain_seen, upload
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
    assert ("Ruins" in shown, "ghoul" in shown, "Lake House" in shown) == (False, False, False)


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


def names_read(player, map, *names):
    shown = str([*all_that_is_shown(player, map), player.get("roster").text])
    return [name for name in names if name in shown]


def test_only_a_name_that_was_read_before_a_key_was_laid_stays_public(table, player):
    map = add_map(table, rectangle(2, 3) + '0102 "Oakby"\n0103 "Dark Wood"\n0202 "Barrow"')
    draw(table, map, "reveal", "0101 0102 0103")
    rows = ["0101,,Vampire Crypt,a", "0102,,Oakby,b", "0103,,Witch Hut,c", "0201,,Troll Cave,d", "0202,,,e"]
    for key in (rows, rows, ["0201,,Troll Cave,", "0203,,Mill,"]):
        table.post("lay_key", map, text="\n".join(["Hex,Terrain,Name,Notes", *key]))
    draw(table, map, "reveal", "0201 0202 0203")
    names = "Vampire Crypt", "Oakby", "Dark Wood", "Witch Hut", "Troll Cave", "Barrow", "Mill"
    assert names_read(player, map, *names) == ["Oakby", "Dark Wood", "Mill"]
    table.add("Scout")
    put(table, map, "0201")
    assert names_read(player, map, *names) == ["Oakby", "Dark Wood", "Troll Cave", "Mill"]


def test_a_new_map_that_is_all_revealed_keeps_its_keys_secrets(table, player):
    map = add_map(table, KEY, is_revealed="true")
    assert names_read(player, map, "Ruins", "Lake House") == ["Lake House"]


@pytest.mark.parametrize("name", ["vale.pdf", "vale"])
def test_a_pdf_is_to_be_saved_as_a_picture(table, name):
    page = table.post("upload_map", file=SimpleUploadedFile(name, b"%PDF-1.7 ..."))
    assert message_beside(page, "file") == "This is a PDF. Save its page as a PNG or JPEG picture."
