"""The roster's places on a map: putting them there, finding them, and what Today says of them."""

import pytest

from movement_site.journeys.models import Day
from movement_site.maps.models import Marker
from movement_site.roster.models import Place
from movement_site.today.models import Meeting
from tests.site.journeys.journey_table import LEFT, LOST, ON_COURSE, QUIET
from tests.site.maps.map_table import (
    add_map,
    all_that_is_shown,
    draw,
    plan_route,
    put,
    put_place,
    rectangle,
    step,
    terrain_seen,
)
from tests.site.maps.test_tracing import save_table
from tests.site.routes.encounters import add_table
from tests.site.table import message_beside, sent_by, text_of
from tests.site.transfer.test_campaign import exported, imported


@pytest.fixture
def vale(table):
    table.add("Ann")
    map = add_map(table, rectangle(5, 9, "forest") + '0202 "Oakby"', is_revealed="true")
    put(table, map, "0305")
    return map


@pytest.fixture
def tomb(table, vale):
    return put_place(table, vale, "0304", "Barrow", note="Three wights.", is_secret="true")


def is_hidden(marker):
    return Place.objects.get(pk=marker.place_id).hidden


def test_a_secret_place_changes_nothing_that_a_player_sees(table, player, vale):
    before = all_that_is_shown(player, vale)
    put_place(table, vale, "0304", "Barrow", note="Three wights.", is_secret="true")
    assert all_that_is_shown(player, vale) == before
    assert 'class="is-secret"' in table.get("map", vale).text


def test_a_plain_name_becomes_a_place_and_undo_gives_it_back(table, player, vale):
    marker = put_place(table, vale, "0202", "", is_secret="true")
    assert (marker.place.name, "Oakby" in player.get("export_map", vale).text) == ("Oakby", False)
    assert table.get("draw_map", vale).context["last_stroke"] == table.campaign.events.first()
    table.undo()
    assert (Place.objects.count(), "Oakby" in player.get("export_map", vale).text) == (0, True)


def test_a_place_is_moved_renamed_and_taken_off(table, vale):
    bank = table.new_place("The bank", note="Old.")
    marker = put_place(table, vale, "0101", "the bank", note="New.")
    assert (marker.place, marker.place.note) == (bank, "Old.\n\nNew.")
    assert put_place(table, vale, "0102", "The bank").spot == "0102"
    sent = sent_by(table.get("map_place", marker), "place")
    assert "no hex at 0909" in message_beside(
        table.post("map_place", marker, **sent | {"hex": "0909"}), "hex"
    )
    table.do("map_place", marker, **sent | {"hex": "0103", "name": "The vault"})
    assert '0103 green forest "The vault"' in table.get("export_map", vale).text
    table.do("take_place_off", marker)
    assert (Marker.objects.count(), Place.objects.get().name) == (0, "The vault")


def test_erasing_a_hex_takes_its_place_off_the_map(table, vale, tomb):
    draw(table, vale, "erase", "0304")
    assert (Marker.objects.count(), Place.objects.count()) == (0, 1)


def test_arriving_finds_a_place_and_only_the_gm_reads_its_note(table, player, tomb):
    table.do("new_item_at_place", tomb.place, name="Torch", quantity=3)
    step(table, "north", ON_COURSE, QUIET)
    theirs = text_of(player.today())
    assert "Three wights." in text_of(table.today())
    assert all(text in theirs for text in ("at Barrow (0304)", "Found Barrow.", "Stored here: 3 × Torch"))
    assert "wights" not in theirs + player.get("map", tomb.map, end="Barrow").text + player.get("log").text


@pytest.mark.parametrize("how", ["undo", "take back"])
def test_going_back_hides_it_again(table, player, tomb, how):
    step(table, "north", ON_COURSE, QUIET)
    if how == "undo":
        table.undo()
    else:
        table.do("take_back_day", Day.objects.last())
    assert "Barrow" not in str(all_that_is_shown(player, tomb.map))
    step(table, "north", ON_COURSE, QUIET)
    assert not is_hidden(tomb)


def test_a_campaigns_file_remembers_which_day_found_it(table, tomb):
    step(table, "north", ON_COURSE, QUIET)
    copy = imported(exported(table))
    copy.do("take_back_day", Day.objects.filter(campaign=copy.campaign).last())
    assert (Place.objects.get(campaign=copy.campaign).hidden, is_hidden(tomb)) == (True, False)


def test_a_lost_party_finds_what_is_where_it_really_is(table, vale, tomb):
    cave = put_place(table, vale, "0204", "Cave", is_secret="true")
    step(table, "north", LOST, QUIET, LEFT)
    assert (is_hidden(tomb), is_hidden(cave)) == (True, False)


def test_a_hidden_group_finds_nothing_for_the_players(table, tomb):
    type(table.group).objects.update(hidden=True)
    step(table, "north", ON_COURSE, QUIET)
    assert is_hidden(tomb)


def test_a_hoard_that_is_only_hidden_waits_for_the_gms_word(table, player, vale):
    table.new_place("Buried gold", hidden="true")
    hoard = put_place(table, vale, "0304", "Buried gold")
    put_place(table, vale, "0304", "Elmham")
    step(table, "north", ON_COURSE, QUIET)
    assert "Buried" not in str(all_that_is_shown(player, vale))
    assert "Reveal it to the players" in text_of(table.today())
    table.do("find_place", table.group, hoard)
    assert "Buried gold" in text_of(player.today())


def test_a_journey_to_a_secret_place_does_not_name_it(table, player, vale, tomb):
    table.do("head_for", table.group, **{"head-place": "Barrow"})
    assert "Barrow" not in str(all_that_is_shown(player, vale))
    table.roll("play_day", table.group, ON_COURSE, QUIET)
    assert not is_hidden(tomb)
    table.do("overrule_day", Day.objects.get(), miles=1)
    assert "Barrow" not in str(all_that_is_shown(player, vale))


def test_on_roads_a_place_is_found_at_the_end_of_the_road_and_not_near_it(wfrp_table):
    table = wfrp_table
    table.add("Ann")
    map = save_table(table, "From,To,Miles\nOakby,Fenwick,30")
    marker = Marker.objects.get(place__name="Fenwick")
    table.do("map_place", marker, name="Fenwick", note="A sly miller.", is_secret="true")
    table.do("set_out_on", plan_route(table, map, start="Oakby", end="Fenwick").journey)
    table.do("play_day", table.group)
    assert (table.group.steps.last().place, is_hidden(marker)) == (marker.spot, True)
    assert "miller" not in text_of(table.today())
    table.do("play_day", table.group, until="yes")
    assert not is_hidden(marker)
    assert "Fenwick A sly miller." in text_of(table.today())


@pytest.mark.parametrize(("note", "days"), [("A toll.", 1), ("", 3)])
def test_a_run_of_days_halts_for_a_note(wfrp_table, note, days):
    table = wfrp_table
    table.add("Ann")
    map = add_map(table, rectangle(1, 11))
    put_place(table, map, "0102", "Bridge", note=note)
    table.do("set_out_on", plan_route(table, map, start="0101", end="0111").journey)
    table.do("play_day", table.group, until="yes")
    assert Day.objects.count() == days
    assert ("Passed on the way Bridge A toll." in text_of(table.today())) == bool(note)


def test_a_vessel_moored_by_hand_reveals_no_country(table, player):
    table.add("Ann")
    boat = table.add("Otter", kind="vessel", type="canoe")
    map = add_map(table, rectangle(2, 2))
    quay, ford = put_place(table, map, "0101", "Quay"), put_place(table, map, "0202", "Ford")
    put(table, map, "0101")
    assert "Moored here: Otter." in text_of(player.get("map", map, place=quay.place_id))
    table.do("moor_vessel", ford, vessel=boat.pk)
    assert "Moored here" not in text_of(table.today())
    assert "Moored here: Otter." in text_of(table.get("map", map, place=ford.place_id))
    assert list(terrain_seen(player, map)) == ["0101"]
    assert "See it on" in text_of(player.get("place", quay.place))
    assert "See it on" not in text_of(player.get("place", ford.place))


def test_the_place_at_hand_comes_first_and_its_table_applies(table, vale):
    table.new_place("Afar")
    inn = put_place(table, vale, "0305", "Inn").place
    add_table(table, "1 1 gnolls", where=f"place-{inn.pk}")
    assert sent_by(table.today(), "enter")["enter-name"] == "Inn"
    assert table.get("stores", table.group).context["places"][0] == inn
    assert table.get("haul", table.group).context["form"]["place"].value() == "Inn"
    table.do("call_for_meeting", table.group)
    assert Meeting.objects.get().name == "gnolls"
