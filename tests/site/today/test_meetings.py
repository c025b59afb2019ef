"""An encounter, from the moment that it comes up until the chronicle has its line."""

import re

import pytest

from movement_site.encounters.models import Encounter
from movement_site.today.models import Happening, Meeting
from rules.registry import SYSTEMS
from rules.systems.becmi.calculators.evasion import SEA_EVASION
from tests.site.journeys.journey_table import FOREST, MET, ON_COURSE, QUIET, SEA, planned
from tests.site.maps.map_table import add_map, put, rectangle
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
    assert "Wolf 2 foes, at the 0-ft mark 60 or 180 ft a round" in tracker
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
    assert "An encounter: Wolves" in text_of(player.today())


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


def tracker_of(table, **data):
    """Take what is met to the tracker, and return that page's text."""
    return text_of(table.client.get(table.do("track_meeting", Meeting.objects.get(), **data).url))


def order_of_turns():
    return [str(row) for row in Encounter.objects.get().combatants.all()]


def meet_below(table, met, **entering):
    table.do("enter_place", table.group, **{"enter-name": "The crypt"}, **entering)
    table.do("call_for_meeting", table.group)
    describe(table, met)


def test_animals_left_outside_meet_nothing_and_nobody_rides_them(table):
    table.seat_on(table.add("Ysolde"), table.add("Star", "mount", "riding_horse"))
    table.add("Old Tam", "mount", "mule")
    meet_below(table, "3 orcs")
    assert "Evade: 70% to get away" in text_of(table.today())  # on the horse, it would be 95%
    assert re.search(r"Ysolde party, at [A-Z]+\d+ 40 or 120 ft a round", tracker_of(table))
    assert order_of_turns() == ["Ysolde", "Orc 1", "Orc 2", "Orc 3"]


def test_animals_that_go_in_are_ridden_but_the_ship_stays_outside(table):
    horse = table.add("Star", "mount", "riding_horse")
    table.seat_on(table.add("Ysolde"), horse)
    table.seat_on(horse, table.add("Gull", "vessel", "small_sailing_ship"))
    meet_below(table, "3 orcs", **{"enter-with_animals": "on"})
    assert "Evade: 95% to get away" in text_of(table.today())
    assert "On Star" in tracker_of(table)


@pytest.mark.parametrize(
    ("surprise", "quarry", "first", "words"),
    [
        ("party", "", "Ogre", "The party is surprised."),
        ("party", "party", "Ogre", "The party is surprised."),
        ("foes", "foes", "Ysolde", "The foes are surprised."),
        ("both", "", "Ysolde", "Both sides are surprised."),
    ],
)
def test_whoever_is_not_surprised_goes_first(table, player, meeting, surprise, quarry, first, words):
    describe(table, "1 ogre", surprise=surprise)
    assert f"Round 1 {first}’s turn {words}" in tracker_of(table, quarry=quarry)
    assert words in text_of(player.get("encounter", Encounter.objects.get()))


def test_surprise_is_told_only_in_round_1(table, meeting):
    describe(table, "1 ogre", surprise="party")
    tracker_of(table)
    Encounter.objects.get().combatants.update(round=2)
    assert "surprised" not in text_of(table.get("encounter", Encounter.objects.get()))


def test_a_creature_from_a_table_with_no_speed_asks_for_one_at_once(table):
    table.add("Ysolde")
    add_table(table, "1-6 2 bog wights")
    table.do("call_for_meeting", table.group)
    page = text_of(table.today())
    assert "“bog wights” is new to this campaign. Give its speed below" in page
    assert "Needed for “bog wights”. It will be remembered." in page
    describe(table, "2 bog wights", speed=90)
    assert "Give its speed" not in text_of(table.today())


def test_the_tracker_tells_of_a_failed_evasion_and_offers_no_second_roll(table, meeting):
    describe(table, "3 orcs")
    table.roll("evade_meeting", meeting, 71)
    tracker = tracker_of(table, quarry="party")
    assert "Evasion has failed. The party failed its evasion roll" in tracker
    assert "Roll evasion" not in tracker


def test_foes_who_flee_may_evade_though_the_party_failed_to(table, meeting):
    describe(table, "3 orcs")
    table.roll("evade_meeting", meeting, 71)
    assert "Roll evasion" in tracker_of(table, quarry="foes")


SHORT_WOOD, SWAMP = FOREST | {"miles": 8}, FOREST | {"key": "swamp", "terrain": "swamp"}


def test_a_days_encounter_is_in_the_terrain_where_the_day_began(table, ann):
    table.play(planned(table, SHORT_WOOD, SWAMP), ON_COURSE, MET)
    assert "The terrain is forest, where the day began." in text_of(table.today())


def test_so_is_one_that_the_gm_adds_by_overruling_the_day(table, ann):
    day = table.play(planned(table, SHORT_WOOD, SWAMP), ON_COURSE, QUIET)
    table.do("overrule_day", day, mishaps="encounter")
    assert Meeting.objects.get().terrain == "forest"


@pytest.mark.parametrize("met", ["4 mutants and a beastman", "4 orcs and 2 ogres", "4 orcs, 2 ogres"])
def test_one_kind_is_met_at_a_time(table, meeting, met):
    refusal = message_beside(describe(table, met), "met")
    assert refusal.startswith(
        "One kind of creature is met at a time. Name one, and add the others on the tracker."
    )


def test_a_creature_may_have_and_in_its_name(table, meeting):
    describe(table, "2 black and tan hounds", speed=180)
    describe(table, "3 black and tan hounds")
    assert "3 black and tan hounds, 100 yards off" in text_of(table.today())


@pytest.mark.parametrize("afloat", ["hired", "own", "exploring"])
def test_a_ship_is_evaded_at_the_seas_odds(table, ann, afloat):
    if afloat == "hired":
        table.do("set_out_on", planned(table, SEA))
    elif afloat == "own":
        gull = table.add("Gull", "vessel", "small_sailing_ship")
        table.do("set_out_on", planned(table, SEA | {"vessel": gull.pk}))
    else:
        table.add("Gull", "vessel", "small_sailing_ship")
        put(table, add_map(table, rectangle(2, 2, "water")), "0101")
    table.do("call_for_meeting", table.group)
    describe(table, "1 pirate ship")
    assert "Evade: 80% to get away" in text_of(table.today())
    assert "80% for the party" in tracker_of(table, quarry="party")


@pytest.mark.parametrize("face", [1, 6])
def test_the_sample_meets_only_vessels_at_sea(db, face):
    table = Table.new_campaign(sign_up("gm"), "becmi", sample=True)
    table.do("set_out_on", planned(table, SEA))
    table.roll("call_for_meeting", table.group, face)
    assert table.today().context["page"].meeting.evasion.title == SEA_EVASION.title


@pytest.mark.parametrize("surprise", ["party", "foes"])
@pytest.mark.parametrize("quarry", ["", "party", "foes"])
def test_those_who_surprise_the_others_have_round_1_in_wfrp2(db, surprise, quarry):
    table = Table.new_campaign(sign_up("gm"), "wfrp2")
    table.add("Ysolde")
    table.do("call_for_meeting", table.group)
    describe(table, "2 orcs", surprise=surprise)
    assert "Round 1 " in tracker_of(table, quarry=quarry)


@pytest.mark.parametrize(("quarry", "party"), [("party", ["Gull"]), ("", ["Ann"])])
def test_afloat_the_vessel_runs_a_chase_and_a_fight_is_on_its_deck(table, ann, quarry, party):
    gull = table.add("Gull", "vessel", "small_sailing_ship")
    table.do("set_out_on", planned(table, SEA | {"vessel": gull.pk}))
    table.do("call_for_meeting", table.group)
    describe(table, "2 orcs")
    table.do("track_meeting", Meeting.objects.get(), quarry=quarry)
    assert [str(row) for row in Encounter.objects.get().combatants.filter(side="party")] == party


def test_no_count_gives_away_a_foe_who_is_hidden(table, meeting):
    describe(table, "3 orcs")
    table.do("track_meeting", meeting)
    fight = Encounter.objects.get()
    fight.combatants.filter(name="Orc 3").update(hidden=True)
    table.do("end_meeting", meeting, own_words="ran off")
    assert (fight.name, Happening.objects.get().text) == ("Orcs", "Met 2 orcs: ran off.")


def test_a_day_whose_encounter_is_ignored_tells_the_players_of_none(table, ann):
    player = table.seat_player(sign_up("player"))
    table.do("set_out_on", planned(table, FOREST))
    table.roll("play_day", table.group, ON_COURSE, MET, 6, 6, 1, 1, 1, 1)
    assert "An encounter!" in text_of(player.today())
    table.do("end_meeting", Meeting.objects.get(), ending="ignored")
    assert "An encounter!" not in text_of(player.today())
    assert "An encounter!" in text_of(table.today())
