"""Orders to a whole side, and turns by side."""

import re

from movement_site.encounters.models import Encounter
from tests.site.routes.encounters import begin, choose, make, panel
from tests.site.table import HTMX, sent_by, text_of


def tell(table, encounter, order):
    sent = sent_by(table.get("encounter", encounter), "sides")
    return table.client.post(table.url("order_side", encounter), sent | {"order": order}, follow=True)


def eight_against_eight(table):
    for number in range(8):
        table.add(f"Hero {number}")
    return begin(table, quarry="party", gap=200, copies=8)


def places(encounter):
    return {(row.side, row.at, row.round) for row in encounter.combatants.all()}


def test_eight_against_eight_takes_two_taps_for_the_first_round_and_one_for_the_next(table):
    chase = eight_against_eight(table)
    tell(table, chase, "party flee"), tell(table, chase, "foes close")
    assert places(chase) == {("party", "320", 2), ("foes", "120", 2)}
    tell(table, chase, "repeat")
    assert places(chase) == {("party", "440", 3), ("foes", "240", 3)}
    assert table.campaign.events.latest("revision").sentence.endswith("11 more steps followed.")
    table.undo()
    assert places(chase) == {("party", "320", 2), ("foes", "120", 2)}


def test_an_order_from_a_screen_that_is_behind_is_refused(table):
    chase = eight_against_eight(table)
    sent = sent_by(table.get("encounter", chase), "sides")
    tell(table, chase, "party flee")
    reply = table.client.post(table.url("order_side", chase), sent | {"order": "foes close"}, follow=True)
    assert "A step has just been taken. Look again." in text_of(reply)
    assert places(chase) == {("party", "320", 2), ("foes", "0", 1)}


def test_an_order_to_the_hidden_leaves_no_trace_for_a_player(table, player):
    player.add("Ann")
    chase = begin(table, quarry="party", foes="")
    make(table, chase, "Lurker", hidden="true")
    choose(player, chase, "running-right")
    before = [text_of(player.get(*view)) for view in (["encounter", chase], ["log"])]
    assert "Lurker: Runs 120 ft" in text_of(tell(table, chase, "foes close"))
    assert [text_of(player.get(*view)) for view in (["encounter", chase], ["log"])] == before


def test_by_side_each_player_has_their_buttons_at_once_and_the_gm_picks_anyone(table, player):
    table.add("Ann"), player.add("Bo")
    fight = begin(table, copies=1)
    bo = fight.combatants.get(entry__name="Bo")
    assert panel(player, fight) is None
    Encounter.objects.update(is_by_side=True)
    assert "Bo’s turn" in text_of(player.get("encounter", fight))
    assert "Bo’s turn" in text_of(table.get("encounter", fight, who=bo.pk))
    assert "Ann’s turn" in text_of(choose(player, fight, "end"))


def test_a_pick_leaves_the_address_once_that_turn_is_over(table, player):
    table.add("Ann"), player.add("Bo")
    fight = begin(table, copies=1)
    Encounter.objects.update(is_by_side=True)
    picking = f"{fight.get_absolute_url()}?who={fight.combatants.get(entry__name='Bo').pk}"
    address, sent = panel(player, fight)
    reply = table.client.post(address, sent | {"option": "end"}, headers=HTMX | {"HX-Current-URL": picking})
    assert reply["HX-Replace-Url"] == fight.get_absolute_url()


def test_an_order_that_waited_for_a_players_turn_is_one_tap_away(table, player):
    player.add("Ann")
    fight = begin(table, gap=500, copies=2)
    assert "Go on with the orders" not in text_of(tell(table, fight, "foes close"))
    choose(player, fight, "end")
    assert "Go on with the orders" in text_of(table.get("encounter", fight))
    tell(table, fight, "go_on")
    assert places(fight) == {("party", "0", 2), ("foes", "380", 2)}


def order_buttons(table, encounter):
    return re.findall(r'name="order" value="(\w+ flee|go_on)"', table.get("encounter", encounter).text)


def test_the_rows_of_orders_keep_their_places_whoever_goes_first(table, player):
    player.add("Ann")
    fight = begin(table, gap=500, copies=1)
    tell(table, fight, "foes close")
    choose(player, fight, "end")
    assert order_buttons(table, fight) == ["party flee", "foes flee", "go_on"]
    table.do("reorder_combatant", fight.combatants.get(side="party"), before="end")
    assert order_buttons(table, fight) == ["party flee", "foes flee", "go_on"]


def test_a_flight_that_the_edge_of_the_grid_stops_goes_on_as_a_chase(table):
    table.add("Ann")
    fight = begin(table, board="", gap=660, copies=1)
    assert "The edge of the grid stops Ann." in text_of(tell(table, fight, "party flee"))
    table.do("change_board", fight, quarry="party")
    assert places(fight) == {("party", "690", 2), ("foes", "0", 1)}
    assert "Nobody ever catches Ann." in text_of(table.get("encounter", fight))
    table.undo()
    fight.refresh_from_db()
    assert (fight.is_on_grid, fight.quarry) == (True, "")


def test_only_the_gm_is_told_that_orders_leave_the_hidden_where_they_are(table, player):
    player.add("Ann")
    fight = begin(table, copies=1)
    make(table, fight, "Lurker", hidden="true")
    assert "Orders leave Lurker in hiding." in text_of(table.get("encounter", fight))
    assert "in hiding" not in text_of(player.get("encounter", fight))
