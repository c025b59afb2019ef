"""A map with pointy tops, another stagger or its own numbers, through its pages."""

import re

import pytest

from movement_site.maps import shapes
from movement_site.maps.models import Map
from rules.maps.geometry import neighbours
from rules.maps.layout import Layout
from rules.text.refusals import Refused
from tests.site.maps.map_table import draw, plan_route, put, step
from tests.site.table import message_beside, text_of


def blank(table, hexes, **figures):
    table.do("new_map", name="Vale", scale=6, columns=9, rows=6, terrain="clear", hexes=hexes)
    map = Map.objects.latest("pk")
    Map.objects.filter(pk=map.pk).update(layout_figures=map.layout_figures | figures)
    return Map.objects.get(pk=map.pk)


def compass(table):
    return dict(re.findall(r'id="go-([a-z-]+)"[^>]*data-hex="(\d+)"', table.today().text))


@pytest.mark.parametrize(
    ("hexes", "around"),
    [
        ("flat-odd", "north-west 0203 north 0302 north-east 0403 south-west 0204 south 0304 south-east 0404"),
        ("pointy", "north-west 0202 north-east 0302 west 0203 east 0403 south-west 0204 south-east 0304"),
        ("pointy-odd", "north-west 0302 north-east 0402 west 0203 east 0403 south-west 0304 south-east 0404"),
    ],
)
def test_the_compass_follows_the_layout(table, hexes, around):
    table.add("Scout")
    put(table, blank(table, hexes), "0303")
    assert " ".join(f"{way} {number}" for way, number in compass(table).items()) == around


def test_a_party_that_is_lost_going_east_veers_right_to_the_south_east(table):
    table.add("Scout")
    put(table, blank(table, "pointy", across=10, down=20), "1323")
    assert "Put The party at 1323 on Vale." in text_of(table.get("log"))
    step(table, "south", 1, 6, 5)  # lost, nothing met, and to the right
    page = text_of(table.today())
    assert "in hex 1324" in page
    assert "They think that they are at 1423" in page
    assert "South-east to 1324." in text_of(table.get("chronicle"))


def test_drawing_and_routes_take_and_give_the_maps_own_numbers(table):
    table.add("Scout")
    map = blank(table, "pointy-odd", across=10, down=20)
    assert "Painted 1221 as water" in text_of(draw(table, map, "water", "1221"))
    assert "Named 1121 Oakby" in text_of(draw(table, map, "name", "1121", name="Oakby"))
    assert "Drew a road from 1122 to 1522" in text_of(draw(table, map, "road", "1122 1522"))
    assert 'value="Oakby (1121)"' in table.get("map", map).text
    assert "At 1221:" in text_of(table.get("map", map, start="Oakby", end="1221"))
    assert message_beside(table.get("map", map, start="0101"), "start") == "There is no hex 0101 on the map."
    assert plan_route(table, map, start="1122", end="1522").journey.name == "1122 to 1522"


def test_a_hex_too_far_out_to_be_stored_is_refused(table):
    page = table.post("draw_map", blank(table, "flat", across=-50), tool="road", hexes="9990.1 9991.1")
    assert message_beside(page, "hexes") == "That is further out than a map can reach."


@pytest.mark.parametrize("figures", [[], {"tops": 1}, {"across": "1"}, {"is_pointy": 1}, {"down": 10**6}])
def test_a_layout_that_cannot_be_read_is_refused(figures):
    with pytest.raises(Refused, match="layout"):
        Map(name="Vale", scale=6000, layout_figures=figures).clean()


def test_a_pointy_outline_goes_round_the_hexs_corners():
    layout = Layout(is_pointy=True)
    assert shapes.outline([layout.read("0101")], layout) == "M34 10l-17 10v20l17 10l17-10v-20z"
    assert shapes.outline(neighbours(layout.read("0101")), layout).count("z") == 2
