"""A grid's size and shape, and the floor plan under it."""

import numpy as np
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from movement_site.encounters.models import Combatant, Encounter, Feature
from movement_site.pictures import storing
from movement_site.pictures.models import Picture
from rules.encounters.cells import CellShape, Paper
from rules.pictures.placement import Placement
from tests.site.encounters.grids import paint
from tests.site.pictures.drawn import file_of, give_plan, noise, pixels_of, upload_plan
from tests.site.pictures.test_export import exported, imported
from tests.site.routes.encounters import begin
from tests.site.table import Table, everything_stored, message_beside, sent_by, sign_up, text_of

SQUARES, HEX_ROWS, HEX_COLUMNS = CellShape


@pytest.fixture
def fight(table):
    table.add("Ann")
    return begin(table, "", gap=30, copies=2)


@pytest.fixture
def hex_table(db):
    return Table.new_campaign(sign_up("hexer"), "adnd")


def stored(fight):
    return Encounter.objects.get(pk=fight.pk)


def cells(fight):
    shape = stored(fight).paper.shape
    return {str(row): shape.name_of(int(row.at)) for row in fight.combatants.all()}


def stand(fight, *names, **values):
    """Put the combatants, in their order, on these cells, in the middle of a fight."""
    for row, cell in zip(fight.combatants.all(), stored(fight).paper.read(" ".join(names)), strict=True):
        Combatant.objects.filter(pk=row.pk).update(at=str(cell), round=2, **values)


def resize(table, fight, **fields):
    return table.post(
        "encounter_grid", fight, **sent_by(table.get("encounter_grid", fight), "paper") | fields
    )


def line_up(table, fight, **fields):
    return table.post("line_up_plan", fight, **sent_by(table.get("line_up_plan", fight), "line-up") | fields)


def test_a_smaller_grid_brings_in_only_those_who_would_be_off_it(table, fight):
    stand(fight, "M2", "E2", "B3")
    before = everything_stored()
    resize(table, fight, columns=5, rows=3)
    assert stored(fight).paper == Paper(SQUARES, 5, 3)
    now = cells(fight)
    assert now.pop("Ann") in ("E1", "E3", "D2")
    assert now == {"Bandit 1": "E2", "Bandit 2": "B3"}
    table.undo()
    assert everything_stored() == before


def test_nobody_is_brought_into_a_wall_and_paint_that_falls_off_is_kept(table, fight):
    stand(fight, "M1", "A1", "B1")
    wall = Feature.objects.create(campaign=table.campaign, encounter=fight, ground="solid", cells="0:3-9")
    resize(table, fight, columns=5, rows=1)
    assert cells(fight)["Ann"] == "C1"
    assert table.get("encounter", fight).status_code == 200
    assert Feature.objects.get(pk=wall.pk).cells == "0:3-9"
    resize(table, fight, rows=2)
    paint(table, fight, "solid", "A2")
    assert Feature.objects.get(pk=wall.pk).cells == "0:3-9 1:0-0"


def test_someone_hidden_gives_way_and_the_players_see_no_sign_of_it(table, fight):
    stand(fight, "M1", "E1", "A1")
    fight.combatants.filter(name="Bandit 1").update(hidden=True)
    resize(table, fight, columns=5, rows=1)
    assert cells(fight) == {"Ann": "E1", "Bandit 1": "D1", "Bandit 2": "A1"}


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"columns": 0}, "Enter 1 or more"),
        ({"rows": 201}, "at most 200"),
        ({"columns": 2, "rows": 1}, "no free cell"),
    ],
)
def test_a_size_that_cannot_be_changes_nothing(table, fight, fields, reason):
    before = everything_stored()
    reply = resize(table, fight, **fields)
    assert reply.status_code == 422
    assert reason in text_of(reply)
    assert everything_stored() == before


def test_a_shape_is_offered_only_where_the_system_has_several(table, fight):
    assert "cell_shape" not in sent_by(table.get("encounter_grid", fight), "paper")
    resize(table, fight, cell_shape="hex_rows")
    assert stored(fight).paper.shape is SQUARES


@pytest.mark.parametrize("old", CellShape)
@pytest.mark.parametrize("new", CellShape)
def test_a_new_shape_keeps_every_column_and_row_and_the_nearest_heading(hex_table, old, new):
    fight = begin(hex_table, "", party="", copies=2, gap=10)
    resize(hex_table, fight, cell_shape=old.value)
    stand(fight, "C7", "H4", heading=next(step for step, to in old.directions.items() if to == "south-west"))
    resize(hex_table, fight, cell_shape=new.value)
    assert (stored(fight).paper.shape, [*cells(fight).values()]) == (new, ["C7", "H4"])
    assert {new.directions[row.heading] for row in fight.combatants.all()} == {"south-west"}


def test_a_plans_name_sizes_the_grid_and_the_sides_stand_in_its_middle(table, fight):
    reply = upload_plan(table, fight, file_of(noise(600, 400)), "crypt 60x40.png")
    assert reply.url == table.url("line_up_plan", fight)
    assert stored(fight).paper == Paper(SQUARES, 60, 40)
    ann, bandit, _ = (SQUARES.column_row(int(row.at)) for row in fight.combatants.all())
    assert bandit[0] - ann[0] == 6
    assert abs((ann[0] + bandit[0]) / 2 - 29.5) <= 1
    assert abs(ann[1] - 19.5) <= 1


def test_a_count_resizes_the_grid_and_keeps_the_gap(table, fight):
    give_plan(table, fight, noise(600, 400))
    assert stored(fight).paper == Paper(SQUARES, 30, 20)
    for columns in (3, 12):
        assert line_up(table, fight, columns=columns).url == fight.get_absolute_url()
    assert stored(fight).paper == Paper(SQUARES, 12, 8)
    assert Placement(*stored(fight).placement_figures).on_map((600, 400)) == pytest.approx((408, 272))
    ann, bandit, _ = (SQUARES.column_row(int(row.at)) for row in fight.combatants.all())
    assert bandit[0] - ann[0] == 6


def test_a_plan_that_comes_late_moves_nobody_who_is_on_it(table, fight):
    stand(fight, "A1", "B2", "C3")
    give_plan(table, fight, noise(600, 400))
    assert [*cells(fight).values()] == ["A1", "B2", "C3"]


def test_clicks_are_shown_before_they_are_saved(table, fight):
    give_plan(table, fight, noise(520, 310))
    clicks = {"method": "clicks", "centre_1": "260, 155", "centre_2": "285, 155", "centre_3": "360, 230"}
    assert "21 × 12 squares" in text_of(table.get("line_up_plan", fight, **clicks | {"right": "-5"}))
    assert line_up(table, fight, **clicks, preview="").status_code == 200
    assert stored(fight).columns == 30
    line_up(table, fight, **clicks)
    assert stored(fight).paper == Paper(SQUARES, 20, 12)
    assert Placement(*stored(fight).placement_figures).on_map((10, 5)) == pytest.approx((0, 0), abs=1e-6)


def test_a_nudge_moves_the_plan_and_nobody_on_it(table, fight):
    give_plan(table, fight, noise(600, 400))
    stand(fight, "A1", "B2", "C3")
    fight.combatants.update(round=1)
    line_up(table, fight, right="5")
    assert Placement(*stored(fight).placement_figures).on_map((5, 0)) == pytest.approx((0, 0))
    assert [*cells(fight).values()] == ["A1", "B2", "C3"]
    assert sent_by(table.get("line_up_plan", fight), "line-up")["method"] == "now"


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"columns": 101}, "would need 101 × 202 cells"),
        ({"method": "clicks", "centre_1": "5, 5"}, "Click two corners or more"),
        ({"method": "clicks", "centre_1": "5, 5", "centre_2": "999, 5"}, "off the picture"),
    ],
)
def test_a_grid_that_cannot_be_lined_up_says_why(table, fight, fields, reason):
    give_plan(table, fight, noise(400, 800))
    before = everything_stored()
    assert reason in text_of(line_up(table, fight, **fields))
    assert everything_stored() == before


def test_a_sharper_copy_lies_where_the_plan_did_unless_its_name_differs(table, fight):
    give_plan(table, fight, noise(300, 200))
    line_up(table, fight, columns=15, right="5")
    give_plan(table, fight, noise(600, 400), "sharper 15x10.png")
    assert Placement(*stored(fight).placement_figures).on_map((10, 0)) == pytest.approx((0, 0))
    give_plan(table, fight, noise(600, 400), "cave 45x30.png")
    assert stored(fight).paper == Paper(SQUARES, 45, 30)


@pytest.mark.parametrize(
    ("data", "name", "reason"),
    [
        (b"text", "plan.png", "not a PNG"),
        (b"%PDF-1.7", "plan.pdf", "This is a PDF"),
        (file_of(noise(900, 30)), "road 300x10.png", "would need 300 × 10 cells"),
    ],
    ids=["text", "pdf", "too many cells"],
)
def test_a_refused_plan_leaves_the_old_one(table, fight, data, name, reason):
    give_plan(table, fight)
    assert reason in message_beside(upload_plan(table, fight, data, name), "file")
    assert Picture.objects.get().key == stored(fight).picture


def test_a_plan_may_be_as_large_as_a_maps_picture(table, fight):
    padded = file_of(noise(60, 40)) + bytes(25 << 20)
    assert upload_plan(table, fight, padded).status_code == 302
    reply = table.post("floor_plan", fight, file=SimpleUploadedFile("plan.png", bytes(37 << 20)))
    assert (reply.status_code, "A picture can be at most 30" in text_of(reply)) == (413, True)


def test_a_player_sees_all_of_the_plan_until_the_encounter_is_hidden(table, player, fight):
    give_plan(table, fight, noise(60, 40))
    address = table.url("floor_plan_tile", fight, 0, 0, 0)
    assert address in player.get("encounter", fight).text
    assert player.client.get(address).content == table.client.get(address).content
    assert pixels_of(player.client.get(address).content, "RGBA")[..., 3].all()
    assert table.get("floor_plan_tile", fight, 0, 1, 0).status_code == 404
    Encounter.objects.update(hidden=True)
    assert (player.client.get(address).status_code, table.client.get(address).status_code) == (404, 200)


def test_an_encounter_on_the_line_has_no_grid_to_change(table):
    chase = begin(table, quarry="party")
    before = everything_stored()
    upload_plan(table, chase, file_of(noise(60, 40)))
    table.post("encounter_grid", chase, columns=5, rows=5)
    assert "is on the line" in text_of(table.client.get(table.url("encounter_grid", chase), follow=True))
    assert (everything_stored(), Picture.objects.count()) == (before, 0)


@pytest.mark.postgres
def test_a_removed_plan_takes_room_until_it_is_freed_and_then_cannot_come_back(table, fight, monkeypatch):
    give_plan(table, fight)
    monkeypatch.setattr(storing, "MAX_CAMPAIGN_BYTES", Picture.objects.get().stored_bytes + 100)
    table.post("free_picture_room")
    table.do("remove_floor_plan", fight)
    assert table.get("floor_plan_tile", fight, 0, 0, 0).status_code == 404
    table.undo()
    assert table.get("floor_plan_tile", fight, 0, 0, 0).status_code == 200
    table.do("remove_floor_plan", fight)
    removal = table.campaign.events.first()
    assert "free the room" in message_beside(upload_plan(table, fight, file_of(noise(60, 40))), "file")
    assert "Delete removed pictures for good" in text_of(table.get("maps"))
    table.do("free_picture_room")
    assert "deleted for good" in table.undo(removal)
    give_plan(table, fight)


def test_a_plan_goes_out_in_the_campaigns_file_and_comes_back(table, other_table, fight):
    give_plan(table, fight, noise(90, 60))
    copy = imported(other_table, exported(table))
    twin = Encounter.objects.get(campaign=copy.campaign)
    assert (twin.paper, twin.placement_figures) == (stored(fight).paper, stored(fight).placement_figures)
    assert np.array_equal(storing.open_picture(copy.campaign, twin.picture, 100), noise(90, 60))
