"""Who may use each address of the maps app, and the rows that those addresses need."""

from movement_site.maps.models import Map
from tests.site.maps.map_table import add_map, draw, plan_route, put, put_place
from tests.site.pictures.drawn import give_picture
from tests.site.routes import GM, MEMBER, both

ROUTES = {
    "maps": {"GET": MEMBER},
    "new_map": {"POST": GM},
    "upload_map": {"POST": GM},
    "import_map": {"POST": GM},
    "map": {"GET": MEMBER},
    "map_tiles": {"GET": MEMBER},
    "plan_route": {"POST": MEMBER},
    "align_map": both(GM),
    "draw_map": both(GM),
    "map_place": both(GM),
    "moor_vessel": {"POST": GM},
    "take_place_off": {"POST": GM},
    "lay_key": both(GM),
    "new_road_table": both(GM),
    "add_road_table": both(GM),
    "set_up_roads": both(GM),
    "map_ruler": {"GET": MEMBER},
    "map_settings": both(GM),
    "remove_map": {"POST": GM},
    "map_ways": {"GET": GM},
    "map_picture": both(GM),
    "remove_map_picture": {"POST": GM},
    "free_picture_room": {"POST": GM},
    "map_picture_tile": {"GET": MEMBER},
    "export_map": {"GET": MEMBER},
}


def make_rows(table, player):
    map = add_map(table, "0101 grass\n0102 hill")
    give_picture(table, map)
    table.add("Guide")
    inn = put_place(table, map, "0101", "The inn")
    return {
        "marker_id": inn.pk,
        "level": 0,
        "across": 0,
        "down": 0,
        "map_id": map.pk,
        "route_id": plan_route(table, map, start="0101", end="0102").pk,
    }


def hide_secrets(table, player, marker):
    def explore(heading):
        table.pass_by()
        table.do("explore", table.group, heading=heading)

    table.add("Scout")
    lines = ["0101 grass", "0102 grass", "0103 hill", f'0104 hill "{marker} lair"', "0105 hill"]
    shown = add_map(table, "\n".join([*lines, f'0103-0105 road "{marker} road"']))
    draw(table, shown, "reveal", "0101 0102 0103")
    draw(table, shown, "name", "0105", name=f"{marker} tower")
    tomb = put_place(table, shown, "0102", f"{marker} tomb", note=f"{marker} wights", is_secret="true")
    put_place(table, shown, "0103", "The ford", note=f"{marker} troll")
    plan_route(table, shown, start="0101", end="0102")
    plan_route(table, shown, start="0101", end="0104")

    add_map(table, f'0101 grass "{marker} gate"\n0102 grass', name=f"{marker} underworld", is_revealed="true")
    secret = Map.objects.latest("pk")
    put(table, secret, "0101")
    explore("south")
    table.do("map_settings", secret, name=secret.name, scale=6, is_revealed="true", hidden="true")
    route = plan_route(table, secret, start="0102", end="0101")
    explore("north")
    return {"marker_id": tomb.pk, "map_id": secret.pk, "route_id": route.pk}
