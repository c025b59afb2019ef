"""Opening a fight on a grid, taking turns on it, and moving between the boards."""

import re

import pytest

from movement_site.encounters.loading import load_encounter
from movement_site.encounters.models import Combatant, Encounter, Feature
from movement_site.encounters.tracker import Tracker
from rules.encounters.cells import pack
from rules.encounters.turn import Turn
from rules.registry import SYSTEMS
from tests.site.routes.encounters import begin, choose, make, open_fight, overrule, panel, place
from tests.site.table import Table, everything_stored, message_beside, sent_by, sign_up, text_of


def on_grid(table, **fields):
    return begin(table, board="", **{"gap": 30, "copies": 1, "foe_name": "Orc", **fields})


def cells(encounter):
    encounter.refresh_from_db()
    return {str(row): encounter.paper.shape.name_of(int(row.at)) for row in encounter.combatants.all()}


def paint(encounter, kind, names, **columns):
    packed = pack(encounter.paper.shape, encounter.paper.read(names))
    return Feature.objects.create(
        campaign=encounter.campaign, encounter=encounter, ground=kind, cells=packed, **columns
    )


def look(table, encounter, to):
    address, sent = panel(table, encounter)
    return table.client.post(address, sent | {"to": to})


@pytest.mark.parametrize("slug", SYSTEMS)
def test_a_new_fight_opens_on_a_grid_at_its_distance_and_both_sides_can_close_in(db, slug):
    table = Table.new_campaign(sign_up("gm"), slug, sample=True)
    fight = begin(table, board="")
    rules = table.campaign.system.rounds
    assert f"The sides are {rules.unit.text(rules.usual_gap)} apart." in text_of(
        table.get("encounter", fight)
    )
    open_fight(table, fight)
    before = cells(fight)
    for side in ("party", "foes"):
        sent = sent_by(table.get("encounter", fight), "sides")
        table.do("order_side", fight, **sent | {"order": f"{side} close"})
    assert cells(fight) != before
    for _ in range(fight.combatants.count()):
        tracker = Tracker(load_encounter(table.seat, fight))
        if tracker.can_go_on:
            table.do(
                "order_side", fight, **sent_by(table.get("encounter", fight), "sides") | {"order": "go_on"}
            )
            tracker = Tracker(load_encounter(table.seat, fight))
        if tracker.round == 1:  # only one who is in melee has kept the turn
            assert Turn(rules, tracker.scene, tracker.current).adjacent
            choose(table, fight, "end")
    assert not fight.combatants.filter(round=1).exists()


def test_a_chase_and_a_fight_that_no_grid_holds_open_on_the_line(table):
    table.add("Ann")
    assert [on_grid(table, **fields).is_on_grid for fields in ({}, {"quarry": "party"}, {"gap": 1000})] == [
        True,
        False,
        False,
    ]


def test_a_far_fight_moves_to_a_grid_once_the_sides_have_closed_and_back_again(table):
    table.add("Ann")
    fight = on_grid(table, gap=1100)
    place(table, fight, "water", 600, length=10)
    assert "too far apart for a grid of 200 cells" in text_of(
        table.client.post(table.url("change_board", fight), {"board": "grid"}, follow=True)
    )
    choose(table, fight, "running-right")
    table.do("change_board", fight, board="grid")
    assert cells(fight) == {"Ann": "B11", "Orc": "GQ11"}
    assert Feature.objects.get().cells.split()[:2] == ["0:98-99", "1:98-99"]
    table.do("change_board", fight, board="line")
    assert [row.at for row in fight.combatants.all()] == ["0", "985"]


def test_a_player_looks_at_a_cell_and_then_goes_there(table, player):
    player.add("Ann")
    fight = on_grid(table)
    stored = everything_stored()
    assert "Encounter speed 25 ft Stops at Q11, next to Orc." in text_of(look(player, fight, "r11"))
    assert everything_stored() == stored
    assert "Ann: Moves 25 ft, to Q11, next to Orc." in text_of(choose(player, fight, "encounter", to="R11"))
    assert cells(fight)["Ann"] == "Q11"


def test_a_cell_that_is_mistyped_or_out_of_reach_says_so_and_nobody_moves(table):
    table.add("Ann", load=1700)
    fight = on_grid(table)
    assert "“north” is no cell".upper() in message_beside(look(table, fight, "north"), "to").upper()
    assert "Ann cannot get to A1 this turn." in text_of(look(table, fight, "A1"))
    assert "Ann cannot do that now." in text_of(choose(table, fight, "running", to="A1"))
    assert cells(fight)["Ann"] == "L11"


def test_a_hidden_enemy_on_a_players_path_is_moved_aside_and_only_the_gm_is_told(table, player):
    player.add("Ann")
    fight = on_grid(table, gap=60)
    unsuspecting = text_of(look(player, fight, "L11"))
    make(table, fight, "Lurker", hidden="true", at="K11")
    paint(fight, "gap", "J11", name="a pit", hidden=True)
    assert text_of(look(player, fight, "L11")) == unsuspecting
    assert "Hidden, and within reach: a pit and Lurker." in text_of(look(table, fight, "L11"))

    seen = text_of(choose(player, fight, "encounter", to="L11")) + text_of(player.get("log"))
    assert cells(fight) == {"Ann": "L11", "Orc": "U11", "Lurker": "K10"}
    assert "Ann has passed what is still hidden: Lurker and a pit. Lurker is moved aside, to K10." in text_of(
        table.get("encounter", fight)
    )
    assert "Ann: Moves 15 ft, to L11." in seen
    assert not re.search("Lurker|a pit", seen)


def test_newcomers_and_the_overruled_get_cells_of_their_own(table):
    table.add("Ann")
    fight = on_grid(table)
    make(table, fight, "Imp", copies=3)
    assert len({*cells(fight).values()}) == 5
    overrule(table, Combatant.objects.get(name="Orc"), at="L11")
    assert (cells(fight)["Ann"], cells(fight)["Orc"]) == ("L11", "L10")


def test_a_fight_that_becomes_a_chase_before_it_begins_lines_up_on_the_line(table):
    table.add("Ann")
    fight = on_grid(table)
    table.do(
        "encounter_settings",
        fight,
        **sent_by(table.get("encounter_settings", fight), "settings") | {"quarry": "party"},
    )
    assert (Encounter.objects.get().is_on_grid, [row.at for row in fight.combatants.all()]) == (
        False,
        ["30", "0"],
    )


def test_a_surprised_player_has_no_buttons_until_hidden_ambushers_have_had_round_1(db):
    table = Table.new_campaign(sign_up("gm"), "wfrp2")
    player = table.seat_player(sign_up("pat"))
    player.add("Ann")
    fight = on_grid(table, foes="")
    make(table, fight, "Lurker", hidden="true")
    choose(table, fight, "surprise-party", "calls")
    choose(table, fight, "initiative", "calls")
    assert panel(player, fight) is None
    assert "Round 1 Waiting for the GM Those who are surprised wait" in text_of(
        player.get("encounter", fight)
    )
    choose(table, fight, "end")
    assert "Round 2 Ann’s turn" in text_of(player.get("encounter", fight))


def test_the_gm_is_told_when_a_player_leaves_hidden_foes_and_reveals_them_with_one_button(table, player):
    player.add("Ann")
    fight = on_grid(table, gap=5, copies=2, foes_hidden="true")
    assert "Orc" not in text_of(player.get("encounter", fight))
    what = re.search(
        r'value="(combatants [\d ]+)">Reveal Orc 1 and Orc 2', table.get("encounter", fight).text
    )[1]
    choose(player, fight, "encounter", to="H11")
    assert "Ann has passed what is still hidden: Orc 1 and Orc 2." in text_of(table.get("encounter", fight))
    table.do("reveal_in_encounter", fight, what=what)
    assert "Orc 2" in text_of(player.get("encounter", fight))


def test_a_hidden_friend_is_passed_through_and_left_where_they_are(table):
    table.add("Ann")
    fight = on_grid(table, gap=60)
    make(table, fight, "Scout", hidden="true", side="party", at="K11")
    choose(table, fight, "encounter", to="L11")
    assert cells(fight)["Scout"] == "K11"
