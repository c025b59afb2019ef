"""Importing, drawing and exporting maps, and what that costs."""

import json
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from movement_site.journeys.models import Day
from movement_site.maps.models import Chunk, Line, Map, Route, Step
from movement_site.transfer.preview import preview
from rules.maps import text_mapper
from rules.text.refusals import Refused
from tests.site.journeys.journey_table import ON_COURSE, QUIET
from tests.site.maps.map_table import (
    add_map,
    draw,
    plan_route,
    put,
    rectangle,
    step,
    terrain_seen,
    upload,
)
from tests.site.table import HTMX, Table, everything_stored, message_beside, sent_by, sign_up, text_of

VALE = """
0101 green forest "Oakhurst"
0102 hills
0103 fungus
0201 lake
0101-0103 road "King's Way"
"""


def exported(table, map):
    return text_mapper.read(table.get("export_map", map).text).as_json()


def marks_in(page):
    return " ".join(set(re.findall(r'data-tile="(\w+)"', page.text)))


def test_an_import_shows_what_it_read_before_it_saves(table):
    page = upload(table, VALE)
    assert "4 hexes With 1 named place and 1 path." in text_of(page)
    assert "not understood: fungus" in text_of(page)
    assert not Map.objects.exists()
    assert (sent_by(page, "import")["name"], sent_by(page, "import")["scale"]) == ("The vale", "6")


@pytest.mark.postgres
def test_an_imported_map_is_exported_as_it_came(table):
    assert exported(table, add_map(table, VALE)) == text_mapper.read(VALE).as_json() | {"warnings": []}


def test_the_command_previews_a_map(tmp_path):
    (file := tmp_path / "vale.csv").write_bytes(VALE.replace("\n", "\r\n").encode("utf-16"))
    assert preview(file, None)["paths"] == [{"kind": "road", "hexes": ["1,1", "1,2", "1,3"]}]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("name,item\nAnn,Sword", "no hexes"), ("0101\tClear\tLake House", "Line 1"), ("", "empty")],
)
@pytest.mark.postgres
def test_a_file_that_cannot_be_read_says_why(table, text, cause):
    assert cause in message_beside(upload(table, text), "file")


@pytest.mark.parametrize("packed", ["", "not base 64!", "AAAA"])
@pytest.mark.postgres
def test_a_damaged_confirmation_saves_nothing(table, packed):
    assert table.post("import_map", name="Vale", scale=6, packed=packed).status_code == 422
    assert not Map.objects.exists()


def test_a_files_markup_is_never_rendered(table):
    map = add_map(table, '0101 hill "<script>alert(1)</script>"\nother <script>alert(2)</script>')
    assert "<script>alert" not in table.get("map", map).text + table.get("map_tiles", map).text


def test_a_blank_map_has_bounds(table):
    blank = {"name": "Waste", "scale": "2.5", "terrain": "desert"}
    assert "40,000" in message_beside(table.post("new_map", columns=201, rows=200, **blank), "rows")
    table.do("new_map", columns=2, rows=1, **blank)
    assert terrain_seen(table, Map.objects.get()) == {"0101": "desert", "0201": "desert"}


@pytest.mark.postgres
def test_each_tool_changes_the_map_and_can_be_undone(table):
    map = add_map(table, rectangle(2, 5))
    before = everything_stored()
    draw(table, map, "swamp", "0101 -01-01")
    draw(table, map, "erase", "0205")
    draw(table, map, "name", "0102", name="Tor")
    draw(table, map, "river", "0101 0105")
    draw(table, map, "turn", "0102")
    page = draw(table, map, "cut", "0103")

    found = exported(table, map)
    assert (found["terrain"]["1,1"], found["terrain"]["-1,-1"]) == ("swamp", "swamp")
    assert "2,5" not in found["terrain"]
    assert found["labels"] == {"1,2": "Tor"}
    assert [path["hexes"] for path in found["paths"]] == [["1,5", "1,4"], ["1,2", "1,1"]]

    for _ in range(6):
        address = re.search(r'id="undo-stroke" method="post" action="([^"]+)"', page.text)[1]
        page = table.client.post(address, sent_by(page, "undo-stroke"), follow=True)
    assert everything_stored() == before
    assert 'id="undo-stroke"' not in page.text


def test_the_wide_brush_takes_the_six_neighbours_too(table):
    map = add_map(table, rectangle(5, 5))
    draw(table, map, "hills", "0303", is_wide="true")
    assert list(terrain_seen(table, map).values()).count("hills") == 7


@pytest.mark.parametrize(
    ("tool", "hexes", "cause"),
    [
        ("forest", "", "Pick a hex"),
        ("forest", "north", "column and then its row"),
        ("forest", "0101 " * 2001, "at most 2,000"),
        ("name", "0909", "no hex at 0909"),
        ("road", "0101 0101", "two hexes or more"),
        ("road", "-9999.01 9999.01 " * 4, "100,000 hexes long"),
        ("turn", "0101", "No river"),
        ("cut", "0101", "No road"),
    ],
    ids=range(8),
)
@pytest.mark.postgres
def test_a_stroke_that_makes_no_sense_says_why(table, tool, hexes, cause):
    response = table.post("draw_map", add_map(table, "0101 hill"), tool=tool, hexes=hexes)
    assert response.status_code == 422
    assert cause in text_of(response)


def test_a_large_map_is_sent_once(table):
    table.add("Ann")
    map = add_map(table, rectangle(100, 100, "forest"))
    whole = table.get("map", map)
    assert whole.text.count('<path class="terrain-forest" d="M') == 49 + 1
    assert len(whole.content) < 70_000

    painted = table.post("draw_map", map, headers=HTMX, tool="swamp", hexes="5050")
    asked = {"start": "0101", "end": "100.100"}
    routed = table.client.get(table.url("map", map), asked, headers=HTMX)
    refreshed = table.client.get(table.url("map", map), headers={"HX-Current-URL": "/"})
    assert "path-fastest" in routed.text
    assert "data-tile=" not in painted.text
    assert "data-tile=" not in routed.text
    assert "data-tile=" not in refreshed.text
    assert len(json.dumps(table.campaign.events.first().rows)) < 2000

    update = table.get("map_tiles", map, have=marks_in(whole)).json()
    assert (len(update["marks"]), update["layers"]["ground"].count("data-tile")) == (49, 1)
    assert "terrain-swamp" in update["layers"]["ground"]


def test_the_gm_draws_with_what_the_players_have_not_seen_marked(table):
    map = add_map(table, "0101 hill")
    assert 'class="unseen"' in table.get("draw_map", map).text
    assert 'class="unseen"' not in draw(table, map, "reveal", "0101").text
    assert 'class="unseen"' in draw(table, map, "conceal", "0101").text


def test_queries_do_not_grow_with_a_maps_rows(table, player):
    table.add("Ann")
    map = add_map(table, rectangle(40, 4), is_revealed="true")

    def queries():
        draw(table, map, "road", "0101 4004")
        put(table, map, "0101")
        table.play(plan_route(table, map, start="0101", end="4004").journey, QUIET)
        put(table, map, "2002")
        step(table, "north", ON_COURSE, QUIET)
        table.pass_by()
        with CaptureQueriesContext(connection) as captured:
            for who in (table, player):
                for page in [("map", map), ("today",), ("map_tiles", map)]:
                    assert who.get(*page).status_code == 200
        return len(captured)

    assert queries() == queries()


@pytest.mark.parametrize(
    ("model", "damage"),
    [
        (Map, {"scale": 0}),
        (Chunk, {"terrain": "f"}),
        (Chunk, {"terrain": "?" * 256}),
        (Chunk, {"revealed": ""}),
        (Chunk, {"across": 10**6}),
        (Chunk, {"labels": ["Tor"]}),
        (Chunk, {"labels": {"9999": "Tor"}}),
        (Chunk, {"labels": {"0101": 7}}),
        (Line, {"kind": "cliff"}),
        (Line, {"hexes": "0101 0505"}),
        (Route, {"hexes": ""}),
        (Route, {"legs": [["key", "2"]]}),
        (Route, {"legs": [["key", 8]]}),
        (Step, {"began_at": "1/0"}),
        (Step, {"along": "1/0"}),
        (Step, {"believed": "nowhere"}),
        (Day, {"veer": 3}),
    ],
)
@pytest.mark.postgres
def test_a_damaged_row_does_not_pass_for_sound(table, model, damage):
    table.add("Ann")
    map = add_map(table, VALE)
    plan_route(table, map, start="0101", end="0102")
    put(table, map, "0101")
    table.do("explore", table.group, heading="south")
    row = model.objects.latest("pk")
    row.full_clean(
        exclude=[field.name for field in model._meta.fields if getattr(row, field.name) in (None, {}, [])]
    )
    vars(row).update(damage)
    with pytest.raises(Refused):
        row.clean()


def test_the_samples_journey_fits_its_map(db):
    table = Table.new_campaign(sign_up("gm"), "becmi", sample=True)
    route, terrain = Route.objects.get(), terrain_seen(table, Map.objects.get())
    route.full_clean()
    crossed = [terrain[number] for number in route.hexes.split()]
    assert crossed == ["clear"] * 7 + ["water"] * 29 + ["forest"] * 5


def test_removing_a_hidden_map_costs_no_more_queries_for_more_days_on_it(table):
    table.add("Ann")

    def queries_after(days):
        map = add_map(table, rectangle(3, 40))
        put(table, map, "0201")
        Map.objects.update(hidden=True)
        while Day.objects.filter(steps__map=map).distinct().count() < days:
            step(table, "south", ON_COURSE, QUIET)
            table.do("set_clock", table.group, **{"clock-date": "tomorrow"})
        with CaptureQueriesContext(connection) as queries:
            table.do("remove_map", map)
        assert not Day.objects.filter(hidden=False).exists()
        return len(queries)

    assert queries_after(2) == queries_after(5)
