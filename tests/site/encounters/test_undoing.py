"""Undo from here, and a player's undo of their own last step."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from movement_site.campaigns.models import Event
from movement_site.encounters.models import Combatant, EncounterStep
from tests.site.routes.encounters import begin, choose, make, overrule, place
from tests.site.table import everything_stored, sent_by, sign_up, text_of


def stay_put(table, fight, times=1):
    """Take some steps, and return the first."""
    choose(table, fight, "end")
    first = EncounterStep.objects.latest("pk")
    for _ in range(times - 1):
        choose(table, fight, "end")
    return first


def undo_from(table, step):
    address = table.url("take_back_step", step.encounter_id, step)
    return table.client.post(address, sent_by(table.client.get(address), "take-back"), follow=True)


def own_undo(player, fight):
    """Return a function that presses the Undo which the player's tracker has now."""
    sent = sent_by(player.get("encounter", fight), "take-back-own")
    address = player.url("take_back_own_step", EncounterStep.objects.get(pk=sent["step"]).combatant_id)
    return lambda: text_of(player.client.post(address, sent, follow=True))


def test_it_asks_first_and_says_how_many_go_and_back_to_what(table):
    table.add("Ann")
    fight = begin(table, copies=1)
    stay_put(table, fight)
    step = stay_put(table, fight, 7)
    question = text_of(table.get("take_back_step", fight, step))
    assert "Undo 7 steps? Fight goes back to just after this, in round 1: Ann: Stays put." in question
    assert "and 2 more" in question
    assert fight.steps.count() == 8


@pytest.mark.postgres
def test_going_back_is_one_change_that_can_be_undone_and_made_again(table):
    table.add("Ann")
    fight = begin(table, copies=1)
    start = everything_stored()
    step = stay_put(table, fight, 2)
    overrule(table, make(table, fight, "Latecomer"), hidden="true")
    table.do("remove_combatant", Combatant.objects.get(name="Bandit"))
    end, events = everything_stored(), Event.objects.count()

    assert "Undid 5 steps." in text_of(undo_from(table, step))
    assert (everything_stored(), Event.objects.count()) == (start, events + 1)
    assert text_of(table.get("log")).count("(undone)") == 5
    assert "undone already" in table.undo(table.campaign.events.get(revision=step.event_number + 1))
    table.undo()
    assert everything_stored() == end
    assert text_of(table.get("log")).count("(undone)") == 1
    undo_from(table, step)
    assert everything_stored() == start


def test_a_change_between_two_steps_is_not_written_over(table):
    ann = table.add("Ann")
    gold, fight = table.give(ann, "Gold coins", 900), begin(table, foes="")
    choose(table, fight, f"drop-{gold.pk}-100")
    step = EncounterStep.objects.latest("pk")
    gold.refresh_from_db()
    table.restack(gold, quantity=500)
    choose(table, fight, f"drop-{gold.pk}-100")
    before = everything_stored()
    assert "Gold coins has changed since" in text_of(undo_from(table, step))
    assert everything_stored() == before


@pytest.mark.parametrize("seen", [0, 1, 2])
def test_its_line_tells_a_player_nothing_of_hidden_steps(table, player, seen):
    table.add("Ann")

    def new_lines(has_secrets):
        fight, known = begin(table, foes=""), set(player.seat.events())
        if has_secrets:
            make(table, fight, "Spy", hidden="true")
        for _ in range(seen):
            choose(table, fight, "end")
            if has_secrets:
                choose(table, fight, "end")
        if first := fight.steps.last():
            undo_from(table, first)
        return [event.sentence for event in player.seat.events() if event not in known]

    plain = new_lines(False)
    assert len(plain) == (0, 2, 3)[seen]
    assert new_lines(True) == plain


def test_going_back_and_returning_take_no_more_queries_for_more_steps(wfrp_table):
    table = wfrp_table
    table.add("Ann", wounds=90)

    def queries(turns):
        fight = begin(table, foes="")
        place(table, fight, "rough", 0, length=10_000)
        for _ in range(turns):
            choose(table, fight, "standard-right")
        assert fight.steps.exclude(roll=None).count() == turns
        with CaptureQueriesContext(connection) as captured:
            undo_from(table, fight.steps.last())
            assert not fight.steps.exists()
            table.undo()
        return len(captured)

    assert queries(20) <= queries(2) + 12  # a wound, which may come in either, has its own few


def test_a_player_undoes_their_own_last_step_and_can_bring_it_back(table, player):
    player.add("Ann")
    fight = begin(table, copies=1)
    before = everything_stored()
    stay_put(player, fight)
    after, press = everything_stored(), own_undo(player, fight)
    assert "Undid 1 step." in press()
    assert everything_stored() == before
    player.undo()
    assert everything_stored() == after


def test_a_player_cannot_undo_once_a_step_that_they_can_see_has_followed(table, player):
    player.add("Ann")
    fight = begin(table, copies=1)
    stay_put(player, fight)
    press = own_undo(player, fight)
    stay_put(table, fight)
    assert "take-back" not in player.get("encounter", fight).text
    assert "Nothing was undone" in press()
    assert fight.steps.count() == 2


def test_nothing_hidden_stops_a_players_undo_or_goes_with_it(table, player):
    player.add("Ann")
    fight = begin(table, foes="")
    spy = make(table, fight, "Spy", hidden="true")
    stay_put(player, fight)
    spys_turn = stay_put(table, fight)
    table.do("reorder_combatant", spy, earlier="yes")
    assert "Undid 1 step." in own_undo(player, fight)()
    assert [(str(row), row.round) for row in fight.combatants.all()] == [("Spy", 2), ("Ann", 1)]
    undo_from(table, spys_turn)
    assert [(str(row), row.round) for row in fight.combatants.all()] == [("Ann", 1), ("Spy", 1)]


def test_a_player_cannot_undo_what_the_gm_did_for_them(table, player):
    player.add("Ann")
    fight = begin(table, foes="")
    step = stay_put(table, fight)
    assert "take-back" not in player.get("encounter", fight).text
    player.do("take_back_own_step", step.combatant, step=step.pk)
    assert "Someone else took that step" in text_of(player.get("encounter", fight))


def test_a_step_that_rolled_dice_is_the_gms_to_undo_from_the_tracker_or_the_log(wfrp_table):
    player = wfrp_table.seat_player(sign_up("wren"))
    player.add("Ann")
    fight = begin(wfrp_table, foes="")
    place(wfrp_table, fight, "rough", 0, length=100)
    assert "Only the GM can undo a roll." in text_of(choose(player, fight, "running-right"))
    step = EncounterStep.objects.latest("pk")
    player.do("take_back_own_step", step.combatant, step=step.pk)
    assert "That rolled dice, so only a GM can undo it." in text_of(player.get("encounter", fight))
    assert "That rolled dice, so only a GM can undo it." in player.undo()
    assert "Undid 1 step." in text_of(undo_from(wfrp_table, step))
