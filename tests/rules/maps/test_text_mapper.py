from dataclasses import replace
from itertools import product

import pytest

from rules.maps.geometry import hex_at, neighbours
from rules.maps.imported import ImportedMap
from rules.maps.layout import Layout
from rules.maps.text_mapper import is_map, read, write
from rules.text.files import Unreadable
from tests.rules.maps.hex_worlds import random_map


def preview(*lines):
    return read("\n".join(lines)).as_json()


@pytest.mark.parametrize(
    ("words", "terrain"),
    [
        ("dark-green forest village", "forest"),
        ("forest-hill", "hills"),
        ("fir_mountains", "mountain"),
        ("mountain lake", "water"),
        ("swamp2", "swamp"),
        ("bushes", "grassland"),
        ("grass", "grassland"),
        ("Volcanoes", "mountain"),
        ("snow", "broken"),
        ("light-soil large-town", "clear"),
        ('"Forest of the Sea"', "clear"),
        ("desert # by the lake", "desert"),
        ('jungle <circle class="sea"/>', "jungle"),
        ("", "clear"),
        ("coast", "water"),
        ("coastal", "water"),
        ("coastal hills", "hills"),
        ("grassland", "grassland"),
        ("fen", "swamp"),
        ("bogs", "swamp"),
        ("woods", "forest"),
        ("dunes", "desert"),
        ("sand", "desert"),
        ("sand grass", "grassland"),
        ("ice", "broken"),
        ("barren", "broken"),
    ],
)
def test_the_first_row_that_any_word_matches_gives_the_terrain(words, terrain):
    assert preview(f"0203 {words}") == {
        "terrain": {"2,3": terrain},
        "labels": {"2,3": "Forest of the Sea"} if "Sea" in words else {},
        "paths": [],
        "warnings": [],
    }


def test_coordinates_may_be_negative_large_or_levelled():
    found = preview("-01-01 swamp", "100.100 hill", "020300 sea", "020301 forest", "100.100.01 desert")
    assert found["terrain"] == {"-1,-1": "swamp", "100,100": "hills", "2,3": "water"}
    assert found["warnings"] == ["Only level 0 is read. These levels were left out: 1."]


def test_a_hex_listed_twice_merges():
    found = preview("0101 hill “Tor #2” 30", "0101 forest")
    assert (found["terrain"], found["labels"]) == ({"1,1": "hills"}, {"1,1": "Tor #2"})


def test_paths_run_through_their_waypoints_and_may_leave_the_map():
    found = preview("0101 grass", '0101-0103-0203 road "King\'s Way"', "0100--01-01 river", "0101-0105 cliff")
    assert found["paths"] == [
        {"kind": "road", "hexes": ["1,1", "1,2", "1,3", "2,3"]},
        {"kind": "river", "hexes": ["1,0", "0,-1", "-1,-1"]},
    ]
    assert found["warnings"] == ["Only roads, trails and rivers are read. These paths were left out: cliff."]


def test_styling_is_skipped_and_strange_words_are_listed_once():
    found = preview(
        "include https://example.invalid/map.txt",
        'forest attributes fill="green"',
        "<script>alert(1)</script>",
        "0101 fungus",
        "0102 fungus2 green",
        "103 forest",
    )
    assert found["terrain"] == {"1,1": "clear", "1,2": "clear"}
    assert found["warnings"] == [
        "These lines begin with neither a hex nor a path, and were skipped: 6.",
        "These words were not understood: fungus. A hex with no terrain is clear.",
    ]


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["0101\tForest", "0102\tClear\tLake House"], "Line 2: this looks like a hex key"),
        (["10000.01 hill"], "Line 1: columns and rows go no further than 9,999"),
        (["# nothing"], "no hexes"),
        (["010101 hill"], "no hexes on level 0"),
        (
            [f"{x:03}.{y:03}" for x in range(201) for y in range(200)],
            "Line 40001: a map holds at most 40,000",
        ),
        (["0101", *["0101-9999.01 road"] * 11], "Line 12: a map holds at most 5,000 paths, 100,000 hexes"),
        ([f"{16 * x:03}.{16 * y:03}" for x in range(40) for y in range(40)], "scattered"),
    ],
)
def test_a_refusal_names_its_cause(lines, cause):
    with pytest.raises(Unreadable, match=cause):
        preview(*lines)


@pytest.mark.parametrize("seed", range(3))
def test_an_export_reads_back_the_same(seed):
    hex_map = random_map(seed, 12)
    hex_map = replace(
        hex_map,
        terrain={**hex_map.terrain, hex_at(-4, -120): "jungle"},
        labels={hex_at(2, 3): 'Kastan-ür <b> #1 &amp; [[a|b]] "c"'},
        paths=[path._replace(name="The Way") for path in hex_map.paths],
    )
    assert read(write(hex_map, "A map\n0101 sea")) == (hex_map, [], {})


@pytest.mark.parametrize(
    "line",
    ['"Places/Oakby|Oakby"', '"Places/Oakby\\|Oakby"', '"[[Oakby]]"', 'note="lake lair" name="Oakby" 30'],
)
def test_a_label_is_what_its_link_or_its_attribute_shows(line):
    found = preview(f"0101 grass {line}")
    assert (found["terrain"], found["labels"], found["warnings"]) == (
        {"1,1": "grassland"},
        {"1,1": "Oakby"},
        [],
    )


def test_a_note_is_no_label_and_other_attributes_are_pointed_out():
    found = preview('0101 grass note="lair" ruler="Ann"')
    assert (found["labels"], found["notes"]) == ({}, {"1,1": "lair"})
    assert found["warnings"] == ["Only the attributes name and note are read. These were left out: ruler."]


@pytest.mark.parametrize(
    ("options", "beside_0202", "path"),
    [
        ([], "0102 0103 0201 0203 0302 0303", "1,1 2,1 3,2 3,3"),
        (["swap-even-odd"], "0101 0102 0201 0203 0301 0302", "1,1 2,2 3,2 3,3"),
        (["horizontal"], "0102 0201 0203 0301 0302 0303", "1,1 2,1 2,2 3,3"),
        (["horizontal", "swap-even-odd"], "0101 0102 0103 0201 0203 0302", "1,1 2,2 3,2 3,3"),
    ],
)
def test_options_give_the_neighbours_and_the_paths(options, beside_0202, path):
    imported = read("\n".join(["0202 hill", "0101-0303 road", *(f"option {option}" for option in options)]))
    layout, found = imported.hex_map.layout, imported.as_json()
    assert sorted(map(layout.number, neighbours(layout.read("0202")))) == beside_0202.split()
    assert found["paths"][0]["hexes"] == path.split()
    assert (found["terrain"], found.get("layout", [])) == ({"2,2": "hills"}, options)


@pytest.mark.parametrize("figures", [*product((False, True), (False, True), (0, 95), (0, -3))])
def test_an_export_keeps_a_maps_own_numbers_and_its_paths(figures):
    hex_map = replace(random_map(1, 8), layout=Layout(*figures))
    assert read(write(hex_map, "")).as_json() == ImportedMap(hex_map, []).as_json()


def test_an_export_has_what_text_mapper_needs_to_draw_it():
    lines = write(read('9999 jungle "A & B"\n100.99 badland\n99.99-100.99 road').hex_map, "").split("\n")
    assert {"99.99-100.99 road", '9999 dark-green jungle "A &amp; B"'} <= {*lines}
    styled = {line.split()[0] for line in lines if " attributes " in line}
    assert styled == {"road", "jungle", "badland", "rock"}


def test_a_map_is_told_from_a_sheet():
    assert is_map("# A vale\n0101 hill\nhill attributes fill='red'\ninclude default.txt")
    assert not is_map("2024 roster\nname,item\nAnn,Sword")
    assert not is_map("# nothing")
