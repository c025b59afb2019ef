"""Whole requests on a map of 200 × 200 hexes, all of them revealed, made in this process."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import cycle

from movement_site.campaigns.changes import commit
from movement_site.maps.models import Map
from movement_site.maps.operations import maps
from rules.loads.gear import to_thousandths
from rules.maps.geometry import hex_at
from rules.maps.hexmap import CLEAR, WATER
from tests.rules.maps.hex_worlds import random_map
from tests.site.maps.map_table import put
from tests.site.table import HTMX, Table, sign_up, text_of

SIDE = 200
WAYPOINTS = [(40, 10), (30, 60), (80, 50), (100, 100), (70, 140), (130, 130), (140, 180), (180, 160)]
VIA = "; ".join(f"{x}.{y}" for x, y in WAYPOINTS)


def requests() -> Iterator[tuple[str, Callable[[], object]]]:
    """Yield each request's title, and a function that makes it."""
    gm = Table.new_campaign(sign_up("cartographer"), "becmi")
    player = gm.seat_player(sign_up("explorer"))
    gm.add("Scout")
    hex_map, map = random_map(2, SIDE, water=0.1, paths=400), Map(name="Wide", scale=to_thousandths(6))
    ends = [hex_at(1, 1), hex_at(SIDE, SIDE), *(hex_at(x, y) for x in range(98, 103) for y in range(90, 111))]
    terrain = {
        **hex_map.terrain,
        **dict.fromkeys([*ends, hex_at(1, 2), *(hex_at(*stop) for stop in WAYPOINTS)], CLEAR),
        hex_at(2, 1): WATER,
    }
    hex_map = replace(hex_map, terrain=terrain)
    commit(gm.seat, partial(maps.create, map=map, hex_map=hex_map, revealed=terrain))

    def route(table: Table, headers: dict[str, str] | None, **more: str) -> None:
        query = {"start": "0101", "end": f"{SIDE}.{SIDE}", "group": gm.group.pk, **more}
        reply = table.client.get(table.url("map", map), query, headers=headers)
        assert "a journey" in reply.text, text_of(reply)

    yield "a route from corner to corner", partial(route, gm, HTMX)
    yield "the same for a player", partial(route, player, HTMX)
    yield "the same with a canoe", partial(route, gm, HTMX, vessel="canoe")
    yield "the same by way of the middle and 7 more", partial(route, gm, HTMX, via=VIA)
    yield "the same as a whole page, with the map", partial(route, gm, None)

    headings = cycle(["north", "south"])

    def step() -> None:
        gm.pass_by()
        before = map.steps.count()
        address = gm.url("explore", gm.group)
        reply = gm.client.post(address, {"heading": next(headings)}, headers=HTMX, follow=True)
        assert reply.status_code == 200
        assert map.steps.count() > before

    put(gm, map, "100.100")
    yield "an exploring step, with the Today that answers it", step
    yield "the check for changed tiles that follows it", partial(player.get, "map_tiles", map)
    yield "Today as a whole page, for a player", player.today
