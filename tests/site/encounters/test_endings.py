"""Ending an encounter, from the tracker or from Today, and reopening it."""

import re

import pytest

from movement_site.encounters.models import Encounter
from movement_site.today.models import Happening, Meeting
from tests.site.routes.encounters import begin, panel
from tests.site.table import everything_stored, sent_by, text_of


@pytest.fixture
def chase(table, player):
    """One that came up on Today."""
    player.add("Ann")
    table.do("call_for_meeting", table.group)
    table.do(
        "describe_meeting", Meeting.objects.get(), **{"meeting-met": "2 wolves", "meeting-distance": 100}
    )
    table.do("track_meeting", Meeting.objects.get(), quarry="party")
    return Encounter.objects.get()


def chronicle():
    return [line.text for line in Happening.objects.all()]


def test_an_ended_encounter_says_how_first_and_cannot_be_played(table, player):
    player.add("Ann")
    fight = begin(table)
    address, sent = panel(player, fight)
    table.do("end_encounter", fight, own_words="They took the toll.")
    for member in (table, player):
        page = member.get("encounter", fight)
        assert "Over, in round 1 They took the toll" in text_of(page)
        assert not re.search('name="(option|earlier|ending)"', page.text)
    before = everything_stored()
    assert "“Fight” is over." in text_of(player.client.post(address, sent | {"option": "end"}, follow=True))
    assert (everything_stored(), chronicle()) == (before, [])


def test_the_list_has_those_under_way_first_and_the_rest_folded(table):
    begin(table, party="", name="Old brawl")
    table.do("end_encounter", begin(table, party="", name="New brawl"), ending="won")
    assert "Old brawl A fight 1 that is over New brawl The party won" in text_of(table.get("encounters"))


@pytest.mark.parametrize(
    ("sent", "fault"),
    [({}, "Say how it ended."), ({"own_words": "."}, "Say how it ended."), ({"own_words": "x" * 201}, "200")],
)
def test_an_ending_that_will_not_do_is_answered_and_kept_in_its_box(table, sent, fault):
    page = table.post("end_encounter", begin(table, party=""), **sent)
    assert page.status_code == 422
    assert fault in re.search('class="fault" role="alert">([^<]*)', page.text)[1]
    assert sent_by(page, "end-encounter")["own_words"] == sent.get("own_words", "")
    assert not Encounter.objects.get().ending


@pytest.mark.parametrize("where", ["tracker", "today"])
def test_ending_it_in_either_place_ends_both_with_one_line_and_one_undo(table, player, chase, where):
    before = everything_stored()
    view, row = ("end_encounter", chase) if where == "tracker" else ("end_meeting", Meeting.objects.get())
    table.do(view, row, ending="escaped")
    table.do("end_encounter", chase, ending="won")
    assert "“Wolves” is over already." in text_of(table.get("encounter", chase))
    assert (Encounter.objects.get().ending, chronicle()) == (
        "The party got away",
        ["Met 2 wolves: got away."],
    )
    assert not Meeting.objects.exists()
    assert "Open the tracker" not in text_of(player.today())
    assert "The party got away Back to Today" in text_of(player.get("encounter", chase))
    table.undo()
    assert everything_stored() == before


def test_reopening_lets_play_go_on_and_the_chronicles_one_line_follows(table, chase):
    table.do("end_encounter", chase, ending="escaped")
    table.do("reopen_encounter", chase)
    assert panel(table, chase)
    assert chronicle() == ["Met 2 wolves: it is not over yet."]
    table.do("end_encounter", chase, ending="lost")
    assert chronicle() == ["Met 2 wolves: lost the fight."]


def test_one_that_is_on_the_tracker_cannot_be_ignored(table, chase):
    table.post("end_meeting", Meeting.objects.get(), ending="ignored")
    assert (Encounter.objects.get().ending, chronicle()) == ("", [])


def test_passing_by_from_a_page_that_is_out_of_date_ends_both(table, chase):
    table.do("end_meeting", Meeting.objects.get(), ending="passed")
    assert (Encounter.objects.get().ending, chronicle()) == (
        "Passed them by",
        ["Met 2 wolves: passed them by."],
    )
