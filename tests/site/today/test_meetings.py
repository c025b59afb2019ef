"""An encounter, from the moment that it comes up until the chronicle has its line."""

import pytest

from movement_site.encounters.models import Encounter
from movement_site.today.models import Happening, Meeting
from rules.registry import SYSTEMS
from tests.site.routes.encounters import add_table
from tests.site.table import Table, message_beside, sign_up, text_of


@pytest.fixture
def meeting(table):
    """Something unnamed, met by two who walk at 120 ft a turn."""
    for name in ("Ysolde", "Brannoc"):
        table.add(name)
    table.do("call_for_meeting", table.group)
    return Meeting.objects.get()


def describe(table, met, **more):
    fields = {"met": met, "distance": 100, **more}
    sent = {f"meeting-{name}": value for name, value in fields.items()}
    return table.post("describe_meeting", Meeting.objects.get(), **sent)


def test_a_table_says_what_and_how_many_and_the_dice_how_far_and_who_is_surprised(table):
    table.add("Ysolde")
    add_table(table, "1-2 2d6 gnolls\n3-6 1 ogre")
    # Gnolls; 3 and 4 of them; only the party is surprised; so the distance is 1d4 × 10.
    table.roll("call_for_meeting", table.group, 2, 3, 4, 1, 5, 3)
    assert "7 gnolls, 30 yards off The party is surprised. Their speed is 90 ft a turn." in text_of(
        table.today()
    )


def test_with_no_table_the_gm_is_asked_what_it_is(table, meeting):
    assert "Say what is met" in text_of(table.today())
    table.post("track_meeting", meeting)
    assert not Encounter.objects.exists()
    describe(table, "3 Wolves")
    assert "3 wolves, 100 yards off" in text_of(table.today())


def test_a_new_creature_needs_a_speed_once(table, meeting):
    assert "“snarks” is new to this campaign" in message_beside(describe(table, "2 snarks"), "speed")
    describe(table, "2 snarks", speed=150)
    describe(table, "1 snark")
    assert "1 snark, 100 yards off Nobody is surprised. Their speed is 150 ft a turn." in text_of(
        table.today()
    )


def test_an_evasion_that_succeeds_ends_it_with_one_line(table, meeting):
    describe(table, "3 orcs")
    assert "Evade: 70% to get away" in text_of(table.today())
    table.roll("evade_meeting", meeting, 70)
    assert not Meeting.objects.exists()
    assert [line.text for line in Happening.objects.all()] == ["Met 3 orcs: got away."]


def test_an_evasion_that_fails_is_not_rolled_again(table, meeting):
    describe(table, "3 orcs")
    table.roll("evade_meeting", meeting, 71)
    table.post("evade_meeting", meeting)
    assert "There is no roll to get away from this." in text_of(table.today())
    assert Meeting.objects.get().evasion_failed


def test_a_chase_opens_filled_in_and_ending_it_leads_back_to_today(table, meeting):
    describe(table, "2 wolves")
    opened = table.do("track_meeting", meeting, quarry="party")
    tracker = text_of(table.client.get(opened.url))
    assert "The sides are 300 ft apart." in tracker
    assert "Wolf 2 foes, at 0 60 or 180 ft a round" in tracker
    ended = table.do("end_meeting", meeting, own_words="Brannoc lost a boot.")
    assert ended.url.startswith(table.url("today"))
    assert "Met 2 wolves: Brannoc lost a boot." in text_of(table.get("chronicle"))


def test_a_second_press_opens_no_second_fight(table, meeting):
    describe(table, "2 wolves")
    for _ in range(2):
        table.do("track_meeting", meeting)
    assert Encounter.objects.count() == 1


def test_a_host_too_large_for_the_tracker_sends_as_many_as_fit(table, meeting):
    describe(table, "300 orcs")
    table.do("track_meeting", meeting)
    assert Encounter.objects.get().combatants.count() == 150


def test_players_learn_what_it_is_only_once_it_is_on_the_tracker(table, player, meeting):
    describe(table, "2 wolves")
    assert "wolves" not in text_of(player.today()) + text_of(player.get("log"))
    table.do("track_meeting", meeting)
    assert "An encounter: 2 wolves" in text_of(player.today())


def test_players_are_never_told_of_an_encounter_that_the_gm_ignores(table, player, meeting):
    describe(table, "2 wolves")
    table.do("end_meeting", meeting, ending="ignored")
    assert "Met 2 wolves: ignored by the GM." in text_of(table.today())
    assert "wolves" not in text_of(player.today()) + text_of(player.get("log"))


def test_an_encounter_whose_fight_is_removed_can_be_set_up_again(table, meeting):
    describe(table, "2 wolves")
    table.do("track_meeting", meeting)
    table.do("remove_encounter", Encounter.objects.get())
    assert "Flee, in a chase" in text_of(table.today())


@pytest.mark.parametrize("slug", SYSTEMS)
@pytest.mark.parametrize("quarry", ["party", "foes", ""])
def test_every_sample_can_meet_something_and_take_it_to_the_tracker(db, slug, quarry):
    table = Table.new_campaign(sign_up("gm"), slug, sample=True)
    table.do("call_for_meeting", table.group)
    describe(table, "3 wolves", surprise="foes")
    opened = table.do("track_meeting", Meeting.objects.get(), quarry=quarry)
    assert "Wolf 3" in text_of(table.client.get(opened.url))
