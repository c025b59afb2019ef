"""A campaign's own terrains on its maps, on Today and in its encounter tables."""

import pytest

from movement_site.encounters.models import EncounterTable
from movement_site.journeys.models import Day
from movement_site.maps.models import Map
from movement_site.today.models import Meeting
from movement_site.ui.fields import field_for
from rules.calculators.inputs import Colour
from tests.site.house_rules_table import set_tables
from tests.site.journeys.journey_table import MET, ON_COURSE
from tests.site.maps.map_table import add_map, draw, plan_route, put, rectangle, step, terrain_seen, upload
from tests.site.table import sent_by, text_of

GLACIER = {"name": "Ice & <Snow>", "speed": 0.25, "colour": "#DDEEFF"}


@pytest.fixture
def ice(table):
    set_tables(table, terrains={"glacier": GLACIER, "road": {}, "swamp": None})
    table.add("Ann")
    return add_map(table, rectangle(3, 3, "glacier"))


def test_an_own_terrain_is_drawn_in_its_colour_and_named_in_the_legend(table, ice):
    page = table.get("map", ice).text
    assert '<pattern id="terrain-glacier" class="ink-darker" color="#ddeeff"' in page
    assert '<pattern id="terrain-forest" class="ink-forest" color="#a3bf82"' in page
    assert "Ice &amp; &lt;Snow&gt;</li>" in page


def test_a_terrain_with_a_tools_name_can_be_painted(table, ice):
    draw(table, ice, "paint:road", "0101")
    assert table.campaign.events.first().sentence == "Painted 0101 as road on The vale."
    assert terrain_seen(table, ice)["0101"] == "road"


def test_a_removed_terrain_cannot_be_painted(table, ice):
    assert 'value="swamp"' not in table.get("draw_map", ice).text
    assert "may have been removed" in text_of(table.post("draw_map", ice, tool="swamp", hexes="0101"))


def test_an_own_terrain_fills_a_new_map_and_is_exported(table, ice):
    table.do("new_map", name="North", scale=6, columns=1, rows=1, terrain="glacier")
    assert "\n0101 glacier\n" in table.get("export_map", Map.objects.latest("pk")).text


def test_a_map_is_shown_again_if_its_terrain_went_after_the_preview(table):
    sent = sent_by(upload(table, "0101 swamp"), "import")
    set_tables(table, terrains={"swamp": None})
    page = table.post("import_map", **sent)
    assert "no swamp, so clear took its place in 1 hex" in text_of(page)
    table.do("import_map", **sent_by(page, "import"))
    assert terrain_seen(table, Map.objects.get()) == {"0101": "clear"}


def test_a_route_makes_a_leg_of_it(table, ice):
    leg = plan_route(table, ice, start="0101", end="0103").journey.legs.get()
    assert (leg.name, leg.details["terrain"]) == ("Ice & <Snow>", "glacier")


def test_exploring_it_names_it_and_rolls_its_table(table, ice):
    table.do("new_encounter_table", where="glacier", text="1-6 an ogre")
    put(table, ice, "0101")
    assert "in hex 0101 (Ice & <Snow>)" in text_of(table.today())
    step(table, "south", ON_COURSE, MET)
    assert Day.objects.get().place == str(EncounterTable.objects.get()) == "Ice & <Snow>"
    assert Meeting.objects.values_list("terrain", "name").get() == ("glacier", "ogre")
    assert "The terrain is Ice & <Snow>" in text_of(table.today())


def test_a_colour_box_that_is_left_alone_gives_no_colour():
    field = field_for(Colour("Colour"), required=False)
    assert field.widget.input_type == "color"
    assert field.clean(field.prepare_value(None)) is None
    assert field.clean("#AA0000") == "#aa0000"
