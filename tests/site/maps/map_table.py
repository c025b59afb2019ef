"""What a GM does to a map, through its pages."""

import re

from django.core.files.uploadedfile import SimpleUploadedFile

from movement_site.maps.loading import load_visible_map
from movement_site.maps.models import Map, Marker, Route
from rules.maps.geometry import hex_number
from tests.site.table import sent_by, text_of


def rectangle(columns, rows, word="grass"):
    return "".join(f"{x:02}.{y:02} {word}\n" for x in range(1, columns + 1) for y in range(1, rows + 1))


def upload(table, text, name="the-vale.txt"):
    return table.post("upload_map", file=SimpleUploadedFile(name, text.encode()))


def add_map(table, text, **fields):
    table.do("import_map", **sent_by(upload(table, text), "import") | fields)
    return Map.objects.latest("pk")


def draw(table, map, tool, hexes, **fields):
    response = table.post("draw_map", map, tool=tool, hexes=hexes, **fields)
    assert response.status_code == 200, text_of(response)
    return response


def put_place(table, map, number, name, **fields):
    draw(table, map, "place", number, name=name, **fields)
    return Marker.objects.latest("pk")


def plan_route(table, map, **asked):
    table.do("plan_route", map, group=table.group.pk, **asked)
    return Route.objects.latest("pk")


def put(table, map, place, group=None):
    table.do("put_at", group or table.group, map, **{"put-place": place, "put-with_vessels": "true"})


def step(table, heading, *faces, group=None, **data):
    """Move a group one hex with these real dice, passing by whatever is met first."""
    table.pass_by()
    table.roll("explore", group or table.group, *faces, heading=heading, **data)


def terrain_seen(table, map):
    map.refresh_from_db()
    return {
        hex_number(place): kind for place, kind in load_visible_map(table.seat, map).hex_map.terrain.items()
    }


def all_that_is_shown(player, map):
    """Return a player's pages, less what differs from one request, or one campaign, to the next."""
    pages = [("map", map), ("map_tiles", map), ("export_map", map), ("today",), ("log",)]
    pages += [("chronicle",), ("journeys",)]
    texts = [player.get(*page).text for page in pages]
    texts.append(player.get("map_tiles", map, fog="yes").text)
    texts.append(player.get("map", map, start="0101", end="0103", vessel="canoe").text)
    noise = (
        r'(token|request_key|version)" value="\w+"'
        r'|data-(revision|seen)="\d+"|<time.*?</time>|(?<=[/-])\d+(?=[/"])'
    )
    return [re.sub(noise, "", text, flags=re.DOTALL) for text in texts]
