"""“Fill in the rest”, on the drawing page."""

from functools import partial

import pytest
from django.db import connection
from PIL import Image, ImageDraw

from movement_site.campaigns.changes import commit
from movement_site.maps.models import Chunk
from movement_site.maps.operations import guessing
from rules.text.refusals import Refused
from tests.site.house_rules_table import set_tables
from tests.site.maps.map_table import add_map, all_that_is_shown, draw, rectangle, terrain_seen
from tests.site.pictures.drawn import add_picture_map, file_of
from tests.site.table import everything_stored, text_of

GRID = {"method": "numbered", "tops": "flat", "scale": "6"}
GRID |= {"centre_1": "20, 15", "number_1": "0101", "centre_2": "331.8, 275", "number_2": "1007"}


def three_bands():
    """Of 10 × 7 hexes, columns 1 to 4 are pale, 5 to 8 are green and the others are blue."""
    picture = Image.new("RGB", (350, 280), "#e0e8b0")
    ImageDraw.Draw(picture).rectangle((141, 0, 280, 280), "#3f8a40")
    ImageDraw.Draw(picture).rectangle((280, 0, 350, 280), "#5090e0")
    return file_of(picture)


@pytest.fixture
def map(table):
    map = add_picture_map(table, three_bands())
    table.do("align_map", map, **GRID)
    draw(table, map, "clear", "0202")
    draw(table, map, "forest", "0603")
    map.refresh_from_db()
    return map


def fill_in(table, map):
    return text_of(table.post("draw_map", map, fill_in="yes"))


def row_four(table, map):
    terrain = terrain_seen(table, map)
    return [terrain[f"{column:02}04"] for column in range(1, 11)]


def test_the_rest_is_filled_in_as_one_change_that_can_be_undone(table, map):
    draw(table, map, "water", "1002")
    before = everything_stored()
    assert "67 guessed, 0 of them unsure." in fill_in(table, map)
    assert row_four(table, map) == ["clear"] * 4 + ["forest"] * 4 + ["water"] * 2
    table.undo()
    assert everything_stored() == before


def test_unsure_hexes_are_marked_until_they_are_painted(table, map):
    assert "68 guessed, 14 of them unsure." in fill_in(table, map)
    assert "an unsure guess: 0901, 0902," in text_of(table.get("draw_map", map))
    assert 'class="unsure"' in table.get("draw_map", map).text
    draw(table, map, "forest", " ".join(f"{x:02}{y:02}" for x in (9, 10) for y in range(1, 8)))
    assert 'class="unsure"' not in table.get("draw_map", map).text


def test_pressing_again_guesses_afresh_all_but_what_was_painted_or_erased(table, map):
    fill_in(table, map)
    draw(table, map, "water", "1002")
    draw(table, map, "erase", "0101")
    draw(table, map, "hills", "0201")
    fill_in(table, map)
    terrain = terrain_seen(table, map)
    assert (terrain["0905"], terrain["0201"], terrain["0202"]) == ("water", "hills", "clear")
    assert "0101" not in terrain


def test_pressing_again_with_nothing_new_says_so(table, map):
    fill_in(table, map)
    assert "The guesses are the same as before." in fill_in(table, map)


def test_a_campaigns_own_terrain_is_guessed(table, map):
    set_tables(table, terrains={"glacier": {"name": "Ice"}})
    draw(table, map, "glacier", "1002")
    fill_in(table, map)
    assert row_four(table, map)[-2:] == ["glacier"] * 2


def test_one_painted_terrain_is_refused_though_the_rest_is_clear(table, map):
    draw(table, map, "forest", "0202")
    before = everything_stored()
    assert "at least two terrains" in fill_in(table, map)
    assert everything_stored() == before


def test_a_map_with_no_picture_is_refused(table):
    map = add_map(table, rectangle(2, 2))
    assert "Fill in the rest" not in text_of(table.get("draw_map", map))
    assert "no hexes lined up on a picture" in fill_in(table, map)


def test_players_see_nothing_of_which_hexes_are_unsure(table, player, map):
    draw(table, map, "reveal", "0101 0102 0103 0901")
    fill_in(table, map)
    shown = all_that_is_shown(player, map)
    Chunk.objects.update(origins="p" * 256)
    assert all_that_is_shown(player, map) == shown
    assert "Filled in" not in text_of(player.get("log"))


def test_the_picture_is_read_outside_any_transaction(table, map, monkeypatch):
    depths, outside, open_picture = [], len(connection.atomic_blocks), guessing.open_picture

    def watched(*arguments):
        depths.append(len(connection.atomic_blocks))
        return open_picture(*arguments)

    monkeypatch.setattr(guessing, "open_picture", watched)
    fill_in(table, map)
    assert depths == [outside]


def test_a_hex_painted_while_the_picture_is_read_stays(table, map):
    guesses = guessing.guess(table.seat, map)
    draw(table, map, "swamp", "0104")
    commit(table.seat, partial(guessing.fill_in, map=map, guesses=guesses))
    assert row_four(table, map)[:5] == ["swamp", "clear", "clear", "clear", "forest"]


def test_guesses_for_a_grid_that_has_since_moved_are_refused(table, map):
    guesses = guessing.guess(table.seat, map)
    table.do("align_map", map, method="now", scale="6", right="9")
    with pytest.raises(Refused, match="has just been changed"):
        commit(table.seat, partial(guessing.fill_in, map=map, guesses=guesses))


@pytest.mark.parametrize("origins", ["", "x" * 256])
def test_a_chunk_whose_origins_cannot_be_read_is_refused(map, origins):
    chunk = Chunk.objects.get()
    chunk.origins = origins
    with pytest.raises(Refused, match="cannot be read"):
        chunk.clean()
