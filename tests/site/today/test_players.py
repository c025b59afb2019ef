"""What the players see of a journey, and when they may move the party."""

import re
from itertools import pairwise

import pytest

from movement_site.journeys.models import Day
from movement_site.maps.loading import load_visible_map
from rules.journeys.morning import Morning
from rules.journeys.remaining import Mishap
from rules.maps.geometry import distance
from rules.systems.becmi.journeys import land_stage
from tests.site.journeys.journey_table import (
    FOREST,
    LEFT,
    LOST,
    MET,
    ON_COURSE,
    QUIET,
    ROAD,
    planned,
)
from tests.site.maps.map_table import (
    add_map,
    all_that_is_shown,
    plan_route,
    put,
    rectangle,
    step,
)
from tests.site.table import sent_by, sign_up, text_of
from tests.site.today.groups import hand_to


@pytest.fixture
def mover(table, player):
    """A player with a character in the party, whom the GM lets move it."""
    hand_to(table, table.add("Ann"), player)
    table.do("let_players_move", table.group, yes="")
    return player


def test_players_move_the_party_only_while_the_gm_allows_it(table, mover):
    table.do("set_out_on", planned(table, ROAD))
    mover.do("play_day", table.group, **sent_by(mover.today(), "play"))
    assert Day.objects.get().progress == {"road": 36}

    table.pass_by()
    table.do("let_players_move", table.group)
    assert 'id="play"' not in mover.today().text
    assert mover.post("play_day", table.group).status_code == 403
    assert mover.post("let_players_move", table.group, yes="").status_code == 403
    assert Day.objects.count() == 1


def test_a_player_with_nobody_in_the_party_cannot_move_it(table, mover):
    table.do("set_out_on", planned(table, ROAD))
    onlooker = table.seat_player(sign_up("onlooker"))
    assert 'id="play"' not in onlooker.today().text
    assert onlooker.post("play_day", table.group).status_code == 403


def test_a_player_explores_country_that_they_have_not_seen(table, mover):
    put(table, add_map(table, rectangle(1, 3) + "0103 lake"), "0101")
    assert "South Unknown" in text_of(mover.today())
    mover.do("explore", table.group, **sent_by(mover.today(), "explore"), heading="south")
    table.pass_by()
    assert ", in hex 0102" in text_of(mover.today())
    page = mover.client.post(mover.url("explore", table.group), {"heading": "south"}, follow=True)
    assert "They cannot go that way." in text_of(page)


def test_players_wait_for_the_gm_to_settle_an_encounter(table, mover):
    table.play(planned(table, ROAD), MET)
    assert "Wait for the GM." in text_of(mover.client.post(mover.url("play_day", table.group), follow=True))
    assert Day.objects.count() == 1


def test_being_lost_does_not_stop_a_player_who_goes_on_until_something_happens(table, mover, monkeypatch):
    mornings = iter([Morning(mishaps=frozenset({Mishap.LOST})), *[Morning()] * 3])
    monkeypatch.setattr(land_stage, "morning", lambda *_: next(mornings))
    table.do("set_out_on", planned(table, FOREST))
    mover.do("play_day", table.group, until="yes")
    assert Day.objects.count() == 4


def test_a_lost_party_believes_that_it_is_short_of_the_end_and_every_day_reads_alike(table, player, ann):
    map = add_map(table, rectangle(1, 7, "forest"), is_revealed="true")
    journey = plan_route(table, map, start="0101", end="0107").journey
    for _ in range(4):
        table.play(journey, LOST, QUIET)
    page = text_of(player.today())
    assert ", in hex 0106" in page
    assert page.count("Forest 16 miles covered. There is nothing to eat.") == 4
    assert not re.search("[Ll]ost|Arrived", page)
    assert re.search(", in hex 0101 .* think that they are at 0106", text_of(table.today()))

    table.do("reveal_loss", table.group)
    page = text_of(player.today())
    assert (", in hex 0101" in page, page.count("Lost: no progress.")) == (True, 4)


def test_a_party_that_is_lost_on_a_route_is_shown_just_what_it_would_be_if_it_were_not(table, player, ann):
    map = add_map(table, rectangle(1, 12, "forest"), is_revealed="true")
    table.do("set_out_on", plan_route(table, map, start="0101", end="0112").journey)
    table.roll("play_day", table.group, ON_COURSE, QUIET)
    on_course = all_that_is_shown(player, map)
    table.undo(event := table.campaign.events.first())
    table.campaign.events.filter(revision__gte=event.revision).delete()
    table.roll("play_day", table.group, LOST, QUIET)
    assert all_that_is_shown(player, map) == on_course


def test_a_lost_party_that_leaves_its_route_and_takes_it_up_again_is_none_the_wiser(table, player, ann):
    map = add_map(table, rectangle(3, 12), is_revealed="true")
    journey = plan_route(table, map, start="0201", end="0212").journey
    table.play(journey, LOST, QUIET)
    table.do("leave_the_route", table.group)
    step(table, "south", ON_COURSE, QUIET)
    assert ", in hex 0206" in text_of(player.today())
    table.do("set_out_on", journey)
    assert ", in hex 0206" in text_of(player.today())
    table.play(journey, ON_COURSE, QUIET)
    assert re.search(", in hex 0206 .* think that they are at 0210", text_of(table.today()))
    assert ", in hex 0210" in text_of(player.today())


def test_days_lost_in_a_swamp_read_at_its_pace_whatever_lies_beyond(table, player, ann):
    journey = planned(
        table, FOREST | {"name": "Swamp", "terrain": "swamp", "miles": 24}, ROAD | {"miles": 18}
    )
    days = [table.play(journey, face, QUIET) for face in [LOST] * 5 + [ON_COURSE]]
    assert {(day.place, day.players_account) for day in days} == {
        ("Swamp", "12 miles covered. There is nothing to eat.")
    }


@pytest.mark.parametrize("face", [LOST, ON_COURSE])
def test_a_day_of_foraging_ends_in_the_same_hex_for_the_players_lost_or_not(table, player, ann, face):
    map = add_map(table, rectangle(1, 12), is_revealed="true")
    table.play(plan_route(table, map, start="0101", end="0112").journey, face, 6, QUIET, activity="forage")
    assert re.search(", in hex 0104 .* 16 miles covered", text_of(player.today()))


def test_a_party_lost_off_its_route_finds_its_way_when_it_takes_the_route_up(table, player, ann):
    map = add_map(table, rectangle(6, 12), is_revealed="true")
    journey = plan_route(table, map, start="0301", end="0312").journey
    table.play(journey, ON_COURSE, QUIET)
    table.do("leave_the_route", table.group)
    step(table, "south-west", LOST, QUIET, LEFT)
    step(table, "south-west")
    step(table, "south-west")
    table.play(journey, ON_COURSE, QUIET)
    assert re.search("They have been lost, and now find their way again", text_of(player.today()))
    assert "Lost: they veer left" in text_of(player.get("chronicle"))
    (track,) = load_visible_map(player.seat, map).tracks
    assert {distance(*pair) for pair in pairwise(track.passed)} == {1}
