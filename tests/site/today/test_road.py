"""Playing a planned journey from Today."""

import pytest

from movement_site.journeys.models import Day, Journey
from movement_site.today.models import Meeting
from movement_site.ui.rows import as_data
from rules.registry import SYSTEMS
from tests.site.journeys.journey_table import FOREST, QUIET, ROAD, SEA, planned
from tests.site.table import Table, forms_in, sent_by, sign_up, text_of, with_dice
from tests.site.today.groups import time_of


def test_real_dice_decide_the_day_and_the_forecast_starts_from_there(table, ann):
    journey = planned(table, FOREST)
    assert table.play(journey, 2, QUIET).account == "Lost: no progress. There is nothing to eat."
    assert table.play(journey, 3, 1).account.startswith("16 miles covered. An encounter!")
    for pursuers, chance in [(1, "100%"), (3, "95%"), (4, "75%")]:  # with 25 more for the forest's cover
        met = {"meeting-met": f"{pursuers} orcs", "meeting-distance": 100, "meeting-surprise": ""}
        table.do("describe_meeting", Meeting.objects.get(), **met)
        assert f"Evade: {chance} to get away" in text_of(table.today())
    table.pass_by()
    # Two days of progress remain, and 20 times in 27 at most one more is lost.
    assert "Arrive by day 5 half the time" in text_of(table.today())
    assert "32 miles at 16" in text_of(table.get("journey", journey))
    assert time_of(table.group) == (2, "18:00")


def test_a_way_that_the_group_cannot_take_leads_to_its_plan(table, ann):
    table.seat_on(table.add("Mule", "mount", "mule"), table.add("Cart", "vehicle", "cart"), "hitched_to")
    table.do("set_out_on", planned(table, FOREST))
    assert "cannot cross forest without a road. Change the plan" in text_of(table.today())


def test_the_days_ahead_go_at_the_present_speed_and_past_days_stay(table, ann):
    journey = planned(table, ROAD)
    first = table.play(journey, QUIET)
    table.give(ann, "Anvil", weight=900)
    assert table.play(journey, QUIET).account.startswith("18 miles covered.")
    assert Day.objects.get(pk=first.pk).account == first.account
    assert "Arrive on day 5: 54 miles in 3 days" in text_of(table.today())


@pytest.mark.postgres
def test_a_repeated_or_stale_request_advances_one_day(table, ann):
    table.do("set_out_on", planned(table, FOREST))
    sent = sent_by(table.today(), "play")
    for key in ("same", "same", "from another tab"):
        table.post("play_day", table.group, **sent | {"request_key": key})
        table.pass_by()
    assert Day.objects.count() == 1


def test_play_runs_on_until_a_stop(table):
    table = Table.new_campaign(table.user, "wfrp1")
    table.add("Ann")
    legs = {"kind": "travel", "miles": 280, **as_data("stops", [{"stop_name": "The lock", "at": 84}])}
    table.do("set_out_on", planned(table, legs))
    table.do("play_day", table.group, until="yes")
    assert Day.objects.count() == 3
    assert "Reached: The lock." in Day.objects.last().account
    table.do("play_day", table.group, until="yes")
    assert time_of(table.group)[0] == 10
    assert "Arrived Enter a place" in text_of(table.today())


def test_food_handed_on_or_renamed_is_still_food(table, ann):
    bo, rations = table.add("Bo"), table.give(ann, "Iron rations (a week)", 2)
    table.do(
        "item",
        rations,
        **sent_by(table.get("item", rations), f"details-{rations.pk}") | {"name": "Hard tack"},
    )
    table.do("give_item", rations, to=f"bearer:{bo.pk}", quantity=1)
    assert "Rations carried 14" in text_of(table.get("journey", planned(table, ROAD)))


def test_the_remaining_legs_change_and_the_finished_ones_do_not(table, ann):
    journey = planned(table, ROAD | {"miles": 18}, FOREST)
    table.play(journey, QUIET)  # the road, and 8 miles of forest
    page = table.get("journey", journey)
    assert "The party has done 8 miles of it" in text_of(page)
    assert 'value="road"' not in page.text
    planned(table, {"kind": "stay", "days": 1}, FOREST | {"miles": 24}, journey=journey)
    assert [leg.kind for leg in journey.legs.all()] == ["land", "stay", "land"]
    assert "16 miles at 16 miles a day" in text_of(table.get("journey", journey))


def test_a_day_that_is_partly_a_stay_says_so(db):
    table = Table.new_campaign(sign_up("gm"), "system24")
    table.add("Ann")  # 24 miles a day
    journey = planned(table, {"kind": "travel", "miles": 6}, {"kind": "stay", "days": 1})
    assert table.play(journey).account.startswith("6 miles covered, and ¾ day spent at a halt.")


def test_the_seventh_day_is_one_of_rest_across_requests(table, ann):
    journey = planned(table, ROAD | {"miles": 360}, rest_days="true")
    for _ in range(6):
        table.play(journey, QUIET)
    assert table.play(journey).account.startswith("A day of rest.")


@pytest.mark.postgres
def test_the_chronicle_downloads_as_markdown_in_which_text_stays_text(table, ann):
    journey = planned(table, ROAD | {"name": "[x](y) <b>"})
    table.do("day", table.play(journey, QUIET), note="# Rain\r\n1. *mud*")
    response = table.get("download_chronicle")
    assert response["Content-Disposition"] == 'attachment; filename="gms-game.md"'
    assert response.text.splitlines()[2:] == [
        "## Day 1",
        "",
        r"**Trip, day 1: \[x\](y) \<b\>.** 36 miles covered. There is nothing to eat.",
        "",
        "**(Secret)** *(An encounter on 1: rolled 6)*",
        "",
        r"> \# Rain",
        r"> 1\. \*mud\*",
    ]


@pytest.mark.parametrize("system", SYSTEMS)
def test_each_samples_journey_plays_to_its_end(table, system):
    table = Table.new_campaign(table.user, system, sample=True)
    journey = Journey.objects.get(campaign=table.campaign)
    table.do("set_out_on", journey)
    while 'id="play"' in (page := table.today(journey.group)).text:
        played = Day.objects.count()
        table.do("play_day", journey.group, **sent_by(page, "play"), until="yes")
        table.pass_by()
        assert Day.objects.count() > played
    assert "<h2>Arrived</h2>" in page.text or "<h2>Wrecked</h2>" in page.text


@pytest.mark.parametrize("system", SYSTEMS)
def test_each_sample_sets_out_on_its_map_with_food_for_the_way(table, system):
    table = Table.new_campaign(table.user, system, sample=True)
    journey = Journey.objects.get(campaign=table.campaign)
    table.do("set_out_on", journey)
    assert journey.group.steps.get().route.journey == journey
    assert "Even with no mishap" not in text_of(table.today(journey.group))


def test_a_hired_coach_sets_the_speed_that_today_shows(wfrp_table):
    wfrp_table.add("Ann")
    journey = planned(wfrp_table, {"kind": "travel", "miles": 280, "hired_transport": "coach"})
    miles = wfrp_table.play(journey).account.split(" covered")[0]
    assert f"Speed {miles} a day Food None Light None By hired coach." in text_of(wfrp_table.today())


def rename(table, entry, name):
    sheet = forms_in(table.get("entry_stats", entry))
    sent = next(values for _, values in sheet if values.get("name") == entry.name)
    table.do("entry_stats", entry, **sent | {"name": name})
    entry.refresh_from_db()
    assert entry.name == name


def test_renaming_a_ship_does_not_undo_its_wreck(table, ann):
    ship = table.add("Gull", "vessel", "small_galley")
    table.play(planned(table, SEA | {"vessel": ship.pk}), 6, 6, 1)
    rename(table, ship, "Phoenix")
    assert "<h2>Wrecked</h2>" in table.today().text


def test_a_damaged_ships_way_ahead_is_at_its_damaged_speed_whatever_its_name(table, ann):
    ship = table.add("Gull", "vessel", "small_sailing_ship")
    journey = planned(table, SEA | {"vessel": ship.pk})
    table.do("overrule_day", table.play(journey, 3, 4, QUIET), mishaps="damage")
    rename(table, ship, "Phoenix")
    assert "180 miles at 60 miles a day" in text_of(table.get("journey", journey))
    assert "Speed 60 miles a day Food None Light None Phoenix, damaged, sets the pace." in text_of(
        table.today()
    )
    assert "60 miles covered." in table.play(journey, 3, 4, QUIET).account


def test_deleting_a_plan_leaves_its_days_in_the_chronicle(table, ann):
    journey = planned(table, ROAD)
    table.play(journey, QUIET)
    table.play(journey, QUIET)
    table.do("remove_journey", journey)
    assert text_of(table.get("chronicle")).count("36 miles covered.") == 2
    for day in Day.objects.all():
        day.clean()


def test_deleting_a_hidden_plan_does_not_show_its_days(table, player, ann):
    table.play(journey := planned(table, ROAD, hidden="true"), QUIET)
    table.do("remove_journey", journey)
    assert "36 miles" not in text_of(player.get("chronicle"))


@pytest.mark.parametrize(
    ("activity", "faces", "account"),
    [
        ("rest", (), "A day of rest. There is nothing to eat."),
        ("forage", (1, QUIET), "24 miles covered. Food is found."),
        ("hunt", (4, QUIET), "A day of hunting. Food is found."),
    ],
)
def test_the_gm_chooses_the_days_activity(table, ann, activity, faces, account):
    assert table.play(planned(table, ROAD), *faces, activity=activity).account == account


def test_a_hazard_that_has_been_rolled_asks_no_more(db):
    table = Table.new_campaign(sign_up("gm"), "wfrp2")
    ann, stops = table.add("Ann"), as_data("stops", [{"hazard": "fall", "yards": 3, "at": 10}])
    table.do("set_out_on", planned(table, {"kind": "travel", "miles": 90, **stops}))
    table.do("play_day", table.group)
    assert "Fall mile 10 Roll it " in text_of(table.today())
    page = with_dice(table.client, table.url("entry_calculator", ann, "fall"), 1, yards=3)
    table.post("entry_calculator", ann, "fall", **sent_by(page, "question"))
    assert "Fall mile 10 Rolled. Roll it again" in text_of(table.today())


def test_a_leg_with_no_map_says_how_much_of_it_is_done(db):
    table = Table.new_campaign(sign_up("gm"), "adnd")
    table.add("Ann")
    table.do("set_out_on", planned(table, {"kind": "travel", "miles": 30}))
    table.do("play_day", table.group)
    assert "12 of 30 miles" in text_of(table.today())
