"""The GM's brush and hand on a grid."""

import re

import pytest

from movement_site.encounters.models import Encounter, Feature
from rules.registry import SYSTEMS
from tests.site.encounters.grids import cell_of, empty_grid, paint, painted, put, stand
from tests.site.table import Table, everything_stored, message_beside, sent_by, sign_up, text_of


@pytest.fixture
def grid(table):
    return empty_grid(table)


def own_brush(encounter, name, kind, hidden=False):
    return Feature.objects.create(
        campaign=encounter.campaign, encounter=encounter, ground=kind, name=name, hidden=hidden
    )


def set_hidden(table, feature, hidden):
    table.do("feature", feature, **sent_by(table.get("feature", feature), "feature") | {"hidden": hidden})


def board_seen_by(table, encounter):
    return re.search(r'<figure id="board".*?</figure>', table.get("encounter", encounter).text, re.DOTALL)[0]


def test_strokes_of_a_plain_brush_add_to_one_feature(table, grid):
    paint(table, grid, "solid", "A1 B1")
    paint(table, grid, "solid", "b1, c1")
    assert painted(grid) == {"Wall": "A1 B1 C1"}
    assert grid.features.count() == 1


@pytest.mark.parametrize(
    ("stroke", "cells"), [("outline", "B2 C2 D2 B3 D3 B4 C4 D4"), ("block", "B2 C2 D2 B3 C3 D3 B4 C4 D4")]
)
def test_a_rectangle_is_given_by_any_two_opposite_corners(table, grid, stroke, cells):
    paint(table, grid, "water", "D2 B4", stroke)
    assert painted(grid) == {"Water": cells}


def test_a_stroke_over_other_ground_is_one_undo_and_no_line_of_the_story(table, grid):
    paint(table, grid, "solid", "A1 B1 C1")
    before, told = everything_stored(), grid.steps.count()
    assert f"Painted 1 cell of {grid}: Door." in text_of(paint(table, grid, "door", "B1"))
    assert painted(grid) == {"Wall": "A1 C1", "Door": "B1"}
    assert grid.steps.count() == told
    table.undo()
    assert everything_stored() == before


def test_a_secret_door_leaves_the_players_wall_whole_until_it_is_revealed(table, player, grid):
    paint(table, grid, "solid", "A1 B1 C1")
    before = board_seen_by(player, grid)
    door = own_brush(grid, "Bookcase", "door", hidden=True)
    paint(table, grid, door, "B1")
    assert board_seen_by(player, grid) == before
    assert "Bookcase" not in player.get("encounter", grid).text + player.get("log").text
    assert 'data-ground="Bookcase (hidden)"' in board_seen_by(table, grid)

    set_hidden(table, door, "false")
    assert painted(grid) == {"Wall": "A1 C1", "Bookcase": "B1"}


def test_visible_ground_is_painted_under_what_is_hidden(table, grid):
    paint(table, grid, own_brush(grid, "Pit", "gap", hidden=True), "B1 C1")
    paint(table, grid, "rough", "A1 B1")
    paint(table, grid, own_brush(grid, "Snare", "rough", hidden=True), "C1")
    assert painted(grid) == {"Pit": "B1", "Rough ground": "A1 B1", "Snare": "C1"}


def test_the_eraser_takes_the_topmost_in_each_cell(table, grid):
    paint(table, grid, "water", "A1 B1")
    paint(table, grid, own_brush(grid, "Pit", "gap", hidden=True), "B1")
    paint(table, grid, "eraser", "A1 B1 C1")
    assert painted(grid) == {"Water": "B1"}


def test_nobody_is_walled_in(table, grid):
    stand(table, grid, "Orc", "B1")
    assert "nobody can be walled in" in text_of(paint(table, grid, "solid", "B1"))
    paint(table, grid, "solid", "A1 B1 C1")
    assert painted(grid) == {"Wall": "A1 C1"}


def test_a_wall_has_no_gap_where_someone_hidden_stood(table, grid):
    lurker = stand(table, grid, "Lurker", "A1", hidden="true")
    paint(table, grid, "solid", "A1 B1 B2")
    assert painted(grid) == {"Wall": "A1 B1 B2"}
    assert cell_of(lurker) == "A2"


def test_a_wall_that_is_revealed_puts_out_whoever_has_walked_into_it(table, grid):
    wall = own_brush(grid, "Glass", "solid", hidden=True)
    paint(table, grid, wall, "A1 B1")
    orc = stand(table, grid, "Orc", "B1")
    set_hidden(table, wall, "false")
    assert painted(grid) == {"Glass": "A1 B1"}
    assert cell_of(orc) == "C1"


@pytest.mark.parametrize(
    ("cells", "stroke", "message"),
    [
        ("A1 M1", "freehand", "M1 is off the grid, which runs from A1 to L10."),
        ("A1 there", "freehand", "“THERE” is no cell. Give its column and then its row, such as C7."),
        ("", "freehand", "Name a cell, such as C7."),
        ("A1 B2 C3", "block", "Give two opposite corners, such as B2 F6."),
    ],
)
def test_bad_cells_are_refused_and_kept_with_no_script(table, grid, cells, stroke, message):
    page = table.post("paint_grid", grid, brush="water", stroke=stroke, cells=cells)
    assert message_beside(page, "cells") == message
    assert sent_by(page, "cells")["cells"] == cells
    assert painted(grid) == {}


def test_a_new_brush_is_refused_past_the_limit_on_features(table, grid):
    for number in range(Feature.max_per_encounter):
        own_brush(grid, f"Ice {number}", "rough")
    assert "An encounter holds at most 40 features." in text_of(paint(table, grid, "water", "A1"))
    assert painted(grid) == {}


def test_the_line_takes_no_paint(table, grid):
    Encounter.objects.filter(pk=grid.pk).update(is_on_grid=False)
    assert "so it has no cells" in text_of(paint(table, grid, "water", "A1"))
    assert painted(grid) == {}


@pytest.mark.parametrize("shape", ["squares", "hex_rows", "hex_columns"])
def test_the_largest_grid_under_water_is_a_small_drawing(table, shape):
    grid = empty_grid(table, shape, 200, 200)
    paint(table, grid, "water", "A1 GR200", "block")
    assert len(painted(grid)["Water"].split()) == 40_000
    assert len(board_seen_by(table, grid)) < 70_000


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_plain_brush_makes_a_sound_feature(db, system):
    table = Table.new_campaign(sign_up("gm"), system)
    grid = empty_grid(table)
    keys = re.findall(r'name="brush" value="(?!eraser)(\w+)"', table.get("encounter", grid).text)
    for column, key in zip("ABCDEF", keys, strict=False):
        paint(table, grid, key, f"{column}1")
        paint(table, grid, key, f"{column}2")
    assert grid.features.count() == (6 if table.campaign.system.rounds.dangerous_ground else 5)
    for feature in grid.features.all():
        feature.clean()


def test_a_drag_is_one_line_of_the_story_and_one_undo(table, player, grid):
    orc = stand(table, grid, "Orc", "B1")
    before = everything_stored()
    put(table, grid, orc, "k9")
    assert cell_of(orc) == "K9"
    assert "The GM moves Orc to K9." in text_of(player.get("encounter", grid))
    table.undo()
    assert everything_stored() == before


def test_dragging_someone_hidden_shows_a_player_nothing(table, player, grid):
    lurker = stand(table, grid, "Lurker", "B1", hidden="true")
    before = board_seen_by(player, grid)
    put(table, grid, lurker, "C3")
    assert cell_of(lurker) == "C3"
    assert board_seen_by(player, grid) == before
    assert "Lurker" not in player.get("encounter", grid).text + player.get("log").text


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        ("A1", "A1 is a wall."),
        ("C1", "Troll is in C1 already."),
        ("A11", "is off the grid"),
        ("D1 D2", "Name one cell"),
    ],
)
def test_a_drag_needs_one_free_cell(table, grid, cell, message):
    orc = stand(table, grid, "Orc", "B1")
    stand(table, grid, "Troll", "C1")
    paint(table, grid, "solid", "A1")
    assert message in text_of(put(table, grid, orc, cell))
    assert cell_of(orc) == "B1"


def test_riders_share_a_token_and_are_dragged_together(table, grid):
    horse, knight, page = table.add("Dobbin", "mount", "riding_horse"), table.add("Knight"), table.add("Page")
    for rider in (knight, page):
        table.seat_on(rider, horse)
    table.do("enlist", grid, entries=f"{knight.pk},{page.pk}", side="party")
    put(table, grid, grid.combatants.get(entry=page), "H8")
    assert [cell_of(row) for row in grid.combatants.all()] == ["H8", "H8"]
    assert re.findall(r'data-about="([^"]*)"', board_seen_by(table, grid)) == [
        "Knight, Page and Dobbin (party)"
    ]


def test_names_stay_text_in_the_drawing(table, grid):
    stand(table, grid, '<b>"Orc', "B1")
    paint(table, grid, own_brush(grid, '<b>"Ice', "rough"), "A1")
    assert '<b>"' not in board_seen_by(table, grid)
    assert "&lt;b&gt;&quot;Ice" in board_seen_by(table, grid)
