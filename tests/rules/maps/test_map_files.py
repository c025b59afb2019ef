import pytest

from rules.importing import hex_key
from rules.importing.map_files import blocks_in, read, read_if_a_map
from rules.importing.sheets import xlsx
from rules.maps.hexmap import HexMap
from rules.maps.layout import Layout
from rules.maps.terrain_table import USUAL_NAMES
from rules.text.files import Unreadable

ROWS = [
    ["Hex", "Terrain", "Name", "Notes"],
    ["0102", "Clear", "Lake House", "A hermit by the sea"],
    ["1203", "Broken land", "", ""],
]
NOTE = """---
tags: [map]
---
# The Vale
0909 is where the story began.

```text-mapper
0101 forest
103 hill
```

## Below
> [!note]
> ~~~text-mapper
> option horizontal
> 0101 swamp
> ~~~
"""


def joined(delimiter, rows=ROWS):
    return "\n".join(delimiter.join(row) for row in rows).encode()


@pytest.mark.parametrize(
    "data",
    [
        joined(","),
        joined("\t"),
        b"The Vale\n\n" + joined(";"),
        joined(",").replace(b"0102", b"102"),
        joined("\t").replace(b"0102", b"102").replace(b"1203", b"1,203"),
        b"Prose.\n\n"
        + joined(" | ", [ROWS[0], ["---"] * 4, *ROWS[1:]]).replace(b"Lake House", b"[[a\\|Lake House]]"),
        xlsx.write([ROWS[0], [102, *ROWS[1][1:]], [1203, *ROWS[2][1:]]], "Key"),
    ],
    ids=["commas", "tabs", "title", "no zero", "thousands", "Markdown", "workbook"],
)
def test_a_key_is_read_by_its_columns(data):
    assert read_if_a_map(data).as_json() == {
        "terrain": {"1,2": "clear", "12,3": "broken"},
        "labels": {"1,2": "Lake House"},
        "paths": [],
        "warnings": [],
        "notes": {"1,2": "A hermit by the sea"},
    }


def test_what_a_key_leaves_out_is_said():
    found = read(
        b"Hex,Terrain,Name,Ruler\nThe north,,,\n0101,Fungus,,\n0102,Hill,Tor,\n0102,Sea,Cairn,"
    ).as_json()
    assert (found["terrain"], found["notes"]) == ({"1,1": "clear", "1,2": "hills"}, {"1,2": "Cairn"})
    assert found["warnings"] == [
        "These words were not understood: fungus. A hex with no terrain is clear.",
        "The column “Ruler” is not known, and was left out.",
        "Row 2 names no hex, and was left out.",
        "Row 5 gives 0102 another terrain. The first was kept.",
    ]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("B4,Hill", "Row 2: “B4” is not a hex"),
        ("1,Hill\n2,Sea", "Row 2: “1” is not a hex"),
        ("1.09,Hill\n1.1,Sea", "Row 3: “1.1” could be in row 1 or row 10"),
        ("0101,Hill,Tor", "Row 2 has more cells"),
        ("", "no rows"),
    ],
)
def test_a_key_that_could_be_misread_is_refused(rows, cause):
    with pytest.raises(Unreadable, match=cause):
        read(f"Hex,Terrain\n{rows}".encode())


def test_a_key_goes_by_the_numbers_of_the_map_that_it_is_laid_over():
    layout = Layout(is_pointy=True, across=10)
    place = layout.read("1102")
    key = hex_key.read(
        "Hex,Terrain,Name\n1102,,Tor\n0101,Sea,", USUAL_NAMES, HexMap({place: "hills"}, layout=layout)
    )
    assert (key.hex_map.terrain, key.hex_map.labels) == ({place: "hills"}, {place: "Tor"})
    assert key.warnings == ["Row 3 was left out, since the map has no hex 0101."]


def test_a_note_has_a_map_in_each_block():
    assert [block.heading for block in blocks_in(NOTE.encode())] == ["The Vale", "Below"]
    assert read_if_a_map(NOTE.encode()).as_json() == {
        "terrain": {"1,1": "forest"},
        "labels": {},
        "paths": [],
        "warnings": [
            "The note has 2 maps. Only the first was read.",
            "These lines begin with neither a hex nor a path, and were skipped: 9.",
        ],
    }


def test_a_roster_is_no_map():
    assert read_if_a_map(b"Name,Item,Qty\nAnn,Sword,1") is None
    assert read_if_a_map(xlsx.write([["Name", "Item"], ["Ann", "Sword"]], "Roster")) is None
