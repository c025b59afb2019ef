"""Lining up a grid with a map's picture."""

import io
import math

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from movement_site.maps.loading import load_visible_map
from movement_site.maps.models import Map
from tests.site.maps.map_table import draw, put
from tests.site.table import everything_stored, message_beside, text_of

COLUMN = 20 * math.sqrt(3)  # of flat hexes that are 40 pixels high


def pixel(column, row):
    return f"{column * COLUMN - 15:.1f}, {row * 40 - 25 + 20 * (1 - column % 2)}"


CORNERS = {"method": "numbered", "tops": "flat", "scale": "8"}
CORNERS |= {"centre_1": pixel(1, 1), "number_1": "0101", "centre_2": pixel(10, 7), "number_2": "1007"}


@pytest.fixture
def map(table):
    file = io.BytesIO()
    Image.new("RGB", (350, 280), "olive").save(file, "PNG")
    table.do("upload_map", file=SimpleUploadedFile("vale.png", file.getvalue()))
    return Map.objects.get()


def terrain(table, map):
    map.refresh_from_db()
    hex_map = load_visible_map(table.seat, map).hex_map
    return {hex_map.layout.number(place): kind for place, kind in hex_map.terrain.items()}


def test_saving_fills_the_picture_with_clear_hexes_and_is_one_undo(table, map):
    before = everything_stored()
    assert "70 hexes" in text_of(table.get("align_map", map, **CORNERS))
    table.do("align_map", map, **CORNERS)
    assert terrain(table, map) == {f"{x:02}{y:02}": "clear" for x in range(1, 11) for y in range(1, 8)}
    assert (map.hex_miles, map.layout_figures) == (8, {})
    table.undo()
    assert everything_stored() == before


def test_new_numbers_leave_what_is_drawn_where_it_is_on_the_picture(table, map):
    table.add("Scout")
    table.do("align_map", map, **CORNERS)
    draw(table, map, "forest", "0203")
    draw(table, map, "erase", "1007")
    put(table, map, "0505")
    table.do("align_map", map, **CORNERS | {"number_1": "1221", "number_2": "2127"})
    after = terrain(table, map)
    assert (len(after), after["1323"], "2127" in after) == (69, "forest", False)
    assert "in hex 1625" in text_of(table.today())


def test_a_coarser_grid_drops_the_spare_hexes_but_not_the_painted_ones(table, map):
    fine = {"method": "none", "tops": "flat", "scale": "6"}
    table.do("align_map", map, **fine, columns="60")
    draw(table, map, "hills", "0101")
    table.do("align_map", map, **fine, columns="5")
    assert sorted(terrain(table, map).values()) == ["clear"] * 18 + ["hills"]


def test_the_saved_grid_can_be_nudged(table, map):
    table.do("align_map", map, **CORNERS)
    x, y = Map.objects.get().placement.on_picture((90, 68))
    table.do("align_map", map, method="now", scale="8", right="3", down="-1.5")
    assert Map.objects.get().placement.on_picture((90, 68)) == pytest.approx((x + 3, y - 1.5))


def test_the_tops_can_be_changed_only_until_something_is_drawn(table, map):
    counted = {"method": "none", "columns": "8", "scale": "6"}
    table.do("align_map", map, **counted, tops="flat")
    table.do("align_map", map, **counted, tops="pointy")
    draw(table, map, "forest", "0202")
    assert "with pointy tops" in text_of(table.post("align_map", map, **counted, tops="flat"))
    assert Map.objects.get().layout.is_pointy


@pytest.mark.parametrize(
    ("field", "text", "message"),
    [
        ("centre_2", "here", "Give pixels from the left and from the top, such as 120, 85."),
        ("centre_2", "900, 20", "That is off the picture."),
        ("number_2", "A7", "A hex’s number is its column and then its row, such as 0203."),
        ("number_2", "", "Type this hex’s number."),
        ("scale", "", "Enter a number."),
    ],
)
def test_a_bad_box_is_named_and_nothing_is_saved(table, map, field, text, message):
    assert message_beside(table.post("align_map", map, **CORNERS | {field: text}), field) == message
    assert terrain(table, map) == {}


def test_showing_the_grid_without_a_script_saves_nothing(table, map):
    assert "70 hexes" in text_of(table.post("align_map", map, **CORNERS, preview=""))
    assert terrain(table, map) == {}


def test_a_map_with_no_picture_cannot_be_lined_up(table, map):
    table.do("remove_map_picture", map)
    assert table.post("align_map", map, **CORNERS).url == table.url("map_settings", map)


INNER = CORNERS | {"centre_1": pixel(2, 2), "centre_2": pixel(9, 6), "number_2": "0805", "is_trimmed": "true"}


def block(columns, rows):
    return {f"{x:02}{y:02}" for x in range(1, columns + 1) for y in range(1, rows + 1)}


def test_the_margin_is_left_out_to_begin_with_and_a_nudge_does_not_bring_it_back(table, map):
    asked = {name: value for name, value in INNER.items() if name != "is_trimmed"}
    assert "40 hexes From 0101 to 0805, leaving out 30" in text_of(table.get("align_map", map, **asked))
    assert "70 hexes" in text_of(table.get("align_map", map, **asked, is_trimmed="false"))
    table.do("align_map", map, **INNER)
    table.do("align_map", map, method="now", scale="8", right="1")
    assert terrain(table, map).keys() == block(8, 5)


def test_a_typed_first_and_last_hex_trim_a_saved_grid_or_widen_it(table, map):
    table.do("align_map", map, **CORNERS)
    draw(table, map, "forest", "1007")
    table.do("align_map", map, method="now", scale="8", first="0101", last="0403")
    assert terrain(table, map).keys() == block(4, 3) | {"1007"}
    draw(table, map, "erase", "1007")
    table.do("align_map", map, method="now", scale="8", first="0101", last="0504")
    assert terrain(table, map).keys() == block(5, 4)
    assert "Give both" in text_of(table.post("align_map", map, **CORNERS, first="0101"))
    assert "No hex from 2020" in text_of(table.post("align_map", map, **CORNERS, first="2020", last="3030"))


def test_hexes_that_are_not_corners_trim_nothing(table, map):
    page = table.get("align_map", map, **CORNERS | {"centre_2": pixel(10, 1), "number_2": "1001"})
    assert "70 hexes Those are not opposite corners" in text_of(page)


def test_clicks_that_fit_the_other_tops_say_so(table, map):
    assert "Those hexes fit" not in text_of(table.get("align_map", map, **CORNERS))
    page = table.get("align_map", map, **CORNERS | {"tops": "pointy"})
    assert "Those hexes fit flat tops. Choose Flat under Hex tops." in text_of(page)


def test_a_players_frame_fits_what_they_know(table, map, player):
    table.do("align_map", map, **CORNERS)
    draw(table, map, "reveal", "0303 0403")
    assert 'data-frame="-25 10 260 200"' in player.get("map", map).text
