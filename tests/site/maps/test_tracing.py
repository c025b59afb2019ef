"""Making a map of places and roads, by tracing or from a table, and measuring on it."""

import io
from fractions import Fraction

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from movement_site.maps.loading import load_visible_map
from movement_site.maps.models import Map, Marker, Road
from movement_site.roster.models import Place
from rules.maps.geometry import hex_number
from rules.maps.layout import USUAL_LAYOUT
from rules.maps.road_rows import rows_of
from rules.text.refusals import Refused
from tests.site.maps.map_table import add_map
from tests.site.table import Table, everything_stored, message_beside, sent_by, sign_up, text_of

TABLE = "From,To,Miles,By\nOakby,Fenwick,28,coach\nFenwick,Saltby,60,barge\n"


def save_table(table, text, map=None, **fields):
    view, arguments = ("add_road_table", [map]) if map else ("new_road_table", [])
    preview = table.post(view, *arguments, text=text)
    table.do(
        view, *arguments, **sent_by(preview, "road-table") | {"save": preview.context["form"].mark} | fields
    )
    return map or Map.objects.latest("pk")


def use(table, map, tool, **fields):
    response = table.post("draw_map", map, tool=tool, **fields)
    assert response.status_code == 200, text_of(response)
    return response


def act_on(table, map, picked, act, **fields):
    key, prefix = (f"road-{picked.pk}", "road") if isinstance(picked, Road) else (picked.spot, "place")
    sent = sent_by(table.get("draw_map", map, picked=key), prefix := f"{prefix}{picked.pk}")
    sent |= {f"{prefix}-{name}": value for name, value in fields.items()}
    return table.client.post(f"{table.url('draw_map', map)}?picked={key}", sent | {"act": act})


def roads_seen(table, map):
    map.refresh_from_db()
    return [row[:4] for row in rows_of(load_visible_map(table.seat, map).road_map)]


def undo_the_last(table, map):
    table.undo(table.get("draw_map", map).context["last_stroke"])


@pytest.fixture
def vale(table):
    """A map with two places 1,000 units apart, at ten units to the mile."""
    map = save_table(table, "From,To,Miles\nOakby")
    table.do("set_up_roads", map, points="0,0 1000,0", miles="100")
    use(table, map, "move", name="Oakby", at="100,100")
    use(table, map, "place", name="Fenwick", at="900,700", note="A sly miller")
    return map


def trace(table, map, tool="road", **fields):
    use(table, map, tool, **{"start": "Oakby", "end": "Fenwick", "terrain": "hills"} | fields)
    return Road.objects.latest("pk")


def test_a_new_scale_changes_measured_lengths_and_not_typed_ones(table, vale):
    trace(table, vale, bends="900,100")
    trace(table, vale, "trail", miles="33")
    assert [road[2] for road in roads_seen(table, vale)] == [140, 33]
    table.do("set_up_roads", vale, points="0,0 1000,0", miles="50")
    assert [road[2] for road in roads_seen(table, vale)] == [70, 33]


def test_a_length_is_overtyped_and_measured_again_when_emptied(table, vale):
    road = trace(table, vale)
    act_on(table, vale, road, "save", miles="12.5")
    assert roads_seen(table, vale) == [("Oakby", "Fenwick", Fraction("12.5"), "road")]
    act_on(table, vale, road, "save", miles="")
    assert roads_seen(table, vale) == [("Oakby", "Fenwick", 100, "road")]


def test_a_turned_river_keeps_its_course(table, vale):
    act_on(table, vale, trace(table, vale, "river", bends="200,100 900,100"), "turn")
    assert Road.objects.get().points == [(900, 700), (900, 100), (200, 100), (100, 100)]


def test_a_junction_shares_a_typed_length_between_the_halves(table, vale):
    trace(table, vale, miles="40")
    use(table, vale, "junction", at="297,254")
    assert roads_seen(table, vale) == [
        ("Oakby", "Junction 1", 10, "road"),
        ("Junction 1", "Fenwick", 30, "road"),
    ]


def test_undo_steps_back_through_a_removal_a_renaming_and_a_road(table, vale):
    trace(table, vale)
    fenwick = Marker.objects.get(place__name="Fenwick")
    act_on(table, vale, fenwick, "save", name="Fenby")
    act_on(table, vale, fenwick, "remove")
    seen = []
    for _ in range(3):
        undo_the_last(table, vale)
        seen.append([road[1] for road in roads_seen(table, vale)])
    assert seen == [["Fenby"], ["Fenwick"], []]


@pytest.mark.parametrize(
    ("fields", "field", "message"),
    [
        ({"tool": "place", "name": "oakby", "at": "5,5"}, "name", "on this map already"),
        ({"tool": "place", "name": "Tor", "at": "5,5000"}, "at", "off the map"),
        ({"tool": "sea", "start": "Oakby", "end": "Oakby"}, "end", "another place"),
        ({"tool": "sea", "start": "Tor", "end": "Oakby"}, "start", "no place called"),
        ({"tool": "junction", "at": "5,5"}, "at", "no road"),
    ],
)
def test_a_refused_tool_says_why_and_saves_nothing(table, vale, fields, field, message):
    before = everything_stored()
    assert message in message_beside(table.post("draw_map", vale, **fields), field)
    assert everything_stored() == before


@pytest.mark.parametrize(
    "values",
    [{"kind": "air"}, {"terrain": "lava"}, {"terrain": "water"}, {"bends": [[1]]}, {"bends": [[1, 10**9]]}],
)
def test_a_damaged_road_is_refused(table, vale, values):
    road = trace(table, vale)
    vars(road).update(values)
    with pytest.raises(Refused):
        road.clean()


def test_a_player_sees_and_exports_a_road_once_both_ends_are_revealed(table, vale):
    trace(table, vale)
    player = table.seat_player(sign_up("pat"))
    first, second = (hex_number(USUAL_LAYOUT.hex_under(point)) for point in [(100, 100), (900, 700)])
    use(table, vale, "reveal", hexes=first, reach="2")
    assert player.get("export_map", vale).content.decode("utf-8-sig").splitlines()[1:] == ["Oakby,,,,,"]
    assert "Fenwick" not in player.get("map", vale).content.decode()
    use(table, vale, "reveal", hexes=second, reach="0")
    assert "Oakby,Fenwick,100,road,Hills," in player.get("export_map", vale).content.decode()
    use(table, vale, "conceal", hexes=first, reach="0")
    assert roads_seen(player, vale) == []


def test_the_upload_box_previews_a_table_and_saves_nothing(table):
    before = everything_stored()
    preview = table.post("upload_map", file=SimpleUploadedFile("salt-road.csv", TABLE.encode()))
    assert "3 places, 2 roads" in text_of(preview)
    assert sent_by(preview, "road-table")["name"] == "Salt road"
    assert everything_stored() == before


def test_a_table_that_was_changed_after_its_preview_is_shown_again(table):
    mark = table.post("new_road_table", text=TABLE).context["form"].mark
    assert "The table has changed" in text_of(
        table.post("new_road_table", text=TABLE + "A,B,3,sea", save=mark)
    )
    assert not Map.objects.exists()


def test_a_table_adds_only_what_a_map_lacks(table):
    map = save_table(table, TABLE)
    save_table(table, table.get("export_map", map).content.decode("utf-8-sig") + "saltby,Gull,9,ship,,", map)
    assert roads_seen(table, map) == [
        ("Oakby", "Fenwick", 28, "road"),
        ("Fenwick", "Saltby", 60, "river"),
        ("Saltby", "Gull", 9, "sea"),
    ]


def test_a_picture_becomes_a_map_of_roads_when_its_scale_is_set(table):
    Image.new("RGB", (300, 400), "tan").save(file := io.BytesIO(), "PNG")
    table.do("upload_map", file=SimpleUploadedFile("vale.png", file.getvalue()))
    map = Map.objects.get()
    assert "Click two points" in text_of(table.get("set_up_roads", map))
    table.do("set_up_roads", map, points="0,0 300,400", miles="25")
    use(table, map, "place", name="Southby", at="700,1900")
    map.refresh_from_db()
    assert (map.has_hexes, map.unit_miles) == (False, Fraction(1, 20))


def test_a_secret_place_and_its_junction_are_on_no_page_of_a_players(table, vale):
    table.do("map_settings", vale, name="Vale", is_revealed="true")
    use(table, vale, "place", name="Lair", at="100,900", is_secret="true")
    trace(table, vale, end="Lair", road_name="Lair lane")
    use(table, vale, "junction", at="100,500")
    player = table.seat_player(sign_up("pat"))
    for view in ("map", "map_ruler", "map_tiles", "export_map"):
        page = player.get(view, vale).content.decode()
        assert [word in page for word in ("Oakby", "Lair", "Junction")] == [True, False, False]


def test_a_painted_hex_map_cannot_become_one_of_roads(table):
    map = add_map(table, "0101 grass")
    table.post("set_up_roads", map, points="0,0 9,0", miles="1")
    assert Map.objects.get().has_hexes


def test_the_ruler_says_what_ground_it_assumes(table, vale):
    table.add("Dorn")
    text = text_of(table.get("map_ruler", vale, points="0,0 480,0", ground="forest"))
    assert "48 miles, 3 days" in text
    assert "taken to be forest" in text


def test_a_players_ruler_knows_nothing_of_unrevealed_terrain(table):
    table.add("Dorn")
    map, asked = add_map(table, "0101 mountain\n0102 mountain\n0103 mountain"), {"points": "30,34 30,102"}
    assert "12 miles, 1 day" in text_of(table.get("map_ruler", map, **asked))
    assert "12 miles, ½ day" in text_of(table.seat_player(sign_up("pat")).get("map_ruler", map, **asked))


@pytest.mark.parametrize("system", ["wfrp1", "wfrp2"])
def test_a_wfrp_sample_keeps_its_site_from_the_players(db, system):
    table = Table.new_campaign(sign_up("gwen"), system, sample=True)
    map, sample = Map.objects.get(), table.seat.system.sample
    for row in (*map.roads.all(), *map.routes.all()):
        row.clean()
    assert sample.site in table.get("map", map).content.decode()
    page = table.seat_player(sign_up("pat")).get("map", map).content.decode()
    assert sample.map.journey[0].start in page
    assert sample.site not in page


def test_the_preview_of_a_table_draws_secret_places_hollow(table, vale):
    Map.objects.update(is_revealed=True)
    use(table, vale, "place", name="Shrine", at="500,500", is_secret="true")
    Place.objects.create(campaign=vale.campaign, name="Lair", hidden=True)
    preview = table.post("add_road_table", vale, text="From,To,Miles\nOakby,Lair,20\nOakby,Saltby,30")
    names = preview.context["tiles"][0].names
    assert {name.text for name in names if "is-unseen" in name.kind} == {"Shrine", "Lair"}


def test_a_place_says_how_to_get_a_vessel_to_moor_when_there_is_none(table, vale):
    assert "There is no vessel to moor" in text_of(table.get("map_place", Marker.objects.first()))
