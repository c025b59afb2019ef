"""What a player is sent of a picture, tested on its pixels."""

import re

import numpy as np
import pytest
from PIL import Image

from movement_site.maps.models import Map
from movement_site.pictures import pyramid
from movement_site.pictures.models import Picture
from rules.maps.geometry import read_hex
from rules.maps.layout import Layout
from rules.pictures.placement import Placement
from tests.site.maps.map_table import add_map, draw, put, rectangle
from tests.site.pictures.drawn import give_picture, noise, pixels_of

PLACEMENT = Placement(0.3, 0.02, -0.01, 0.31, 11, 7)
SIZE = (1101, 603)
REVEALED = "0302 0303 0402 0403 0503 0504 0604 0902 1106 0101"


def lined_up(table, image, layout=None):
    map = add_map(table, rectangle(12, 8))
    give_picture(table, map, image)
    draw(table, map, "reveal", REVEALED)
    Map.objects.filter(pk=map.pk).update(placement_figures=[*PLACEMENT], layout_figures=layout or {})
    return Map.objects.get(pk=map.pk)


def every_tile(table, map):
    shape = Picture.objects.get(key=map.picture).pyramid
    squares = [square for level in range(shape.top + 1) for square in shape.squares(level)]
    return {square: table.get("map_picture_tile", map, *square).content for square in squares}


def coarse_address(table, map):
    return re.search(r'data-coarse="([^"]+)"', table.get("map", map).text)[1]


def alpha_at(table, map, number):
    x, y = PLACEMENT.on_picture(map.layout.centre(read_hex(number)))
    alpha = pixels_of(table.get("map_picture_tile", map, 2, 0, 0).content, "RGBA")[..., 3]
    return alpha[int(y / 4), int(x / 4)]


@pytest.mark.parametrize(
    ("exact_pixels", "layout"), [(10**7, {}), (200_000, {"is_pointy": True}), (50_000, {})]
)
def test_pictures_that_differ_only_where_hidden_give_a_player_the_same_bytes(
    table, player, monkeypatch, exact_pixels, layout
):
    monkeypatch.setattr(pyramid, "MAX_EXACT_PIXELS", exact_pixels)  # so that none, one or two levels are JPEG
    known, hex_under = {*map(read_hex, REVEALED.split())}, Layout(**layout).hex_under
    seen = [
        [hex_under(PLACEMENT.on_map((x + 0.5, y + 0.5))) in known for x in range(SIZE[0])]
        for y in range(SIZE[1])
    ]
    first = noise(*SIZE)
    second = Image.composite(first, noise(*SIZE, seed=1), Image.fromarray(np.array(seen)))
    one, other = (lined_up(table, image, layout) for image in (first, second))
    sent = every_tile(player, one)
    assert sent == every_tile(player, other)
    assert every_tile(table, one)[0, 0, 0] != every_tile(table, other)[0, 0, 0]
    shown = pixels_of(sent[0, 0, 0], "RGBA")[..., 3] > 127
    assert shown.sum() > 0.85 * np.array(seen)[:512, :512].sum()


def test_a_gm_who_looks_as_a_player_gets_the_players_tiles(table, player):
    map = lined_up(table, noise(*SIZE))
    address = table.url("map_picture_tile", map, 0, 0, 0)
    assert table.client.get(f"/as/player{address}").content == player.client.get(address).content
    assert f'href="/as/player{table.url("map", map)}picture/' in (
        table.client.get(f"/as/player{table.url('map', map)}").text
    )


def test_revealing_and_exploring_show_more_at_a_new_address(table, player):
    table.add("Scout")
    map = lined_up(table, noise(*SIZE))
    addresses = [coarse_address(player, map)]
    assert (alpha_at(player, map, "0802"), alpha_at(player, map, "0804")) == (0, 0)
    draw(table, map, "reveal", "0802")
    addresses.append(coarse_address(player, map))
    put(table, map, "0804")
    addresses.append(coarse_address(player, map))
    assert (alpha_at(player, map, "0802"), alpha_at(player, map, "0804")) == (255, 255)
    assert len(set(addresses)) == 3


def test_only_the_present_address_may_be_kept(table, player):
    map = lined_up(table, noise(*SIZE))
    address = coarse_address(player, map)
    assert player.client.get(address)["Cache-Control"] == "private, max-age=31536000, immutable"
    draw(table, map, "reveal", "0802")
    assert "no-store" in player.client.get(address)["Cache-Control"]


def test_the_gms_address_gives_a_player_no_more(table, player):
    map = lined_up(table, noise(*SIZE))
    own, gms = (player.client.get(coarse_address(seat, map)) for seat in (player, table))
    assert own.content == gms.content


def test_a_picture_that_is_not_lined_up_shows_a_player_nothing(table, player):
    map = add_map(table, rectangle(12, 8))
    draw(table, map, "reveal", REVEALED)
    give_picture(table, map)
    assert not pixels_of(player.get("map_picture_tile", map, 0, 0, 0).content, "RGBA")[..., 3].any()


def test_a_hidden_map_and_a_square_off_the_picture_have_no_tiles(table, player):
    map = lined_up(table, noise(*SIZE))
    for square in ((3, 0, 0), (0, 3, 0), (10**30, 0, 0)):
        assert table.get("map_picture_tile", map, *square).status_code == 404
    Map.objects.update(hidden=True)
    assert player.get("map_picture_tile", map, 0, 0, 0).status_code == 404
