"""A campaign's weather and its night check, on Today and in its forecasts."""

import json
from fractions import Fraction

import pytest

from movement_site.campaigns.models import Campaign
from movement_site.journeys.models import ChosenWeather, Day
from movement_site.maps.models import Step
from movement_site.today.models import Meeting
from movement_site.ui.drawings import plot
from rules.calculators.results import Chart
from rules.dates.presets import PRESETS
from rules.journeys.weather import SEASONS, seeded_weather
from tests.site.journeys.journey_table import LOST, MET, ON_COURSE, QUIET, RIGHT, ROAD, planned
from tests.site.maps.map_table import add_map, put, rectangle, step
from tests.site.table import Table, message_beside, sent_by, text_of
from tests.site.today.groups import new_group, set_clock, time_of
from tests.site.transfer.test_campaign import exported, imported

FAIR = {"name": "Fair", "weight": 1, "speed": 1}
RAIN = {"name": "Rain", "weight": 1, "speed": 0.5}
STORM = {"name": "Storm", "weight": 1, "speed": 0}
RAIN_TOLD = "Weather: Rain, at ½ × speed."
TWO_DAYS = ROAD | {"miles": 72}


def house_rule(table, **tables):
    Campaign.objects.filter(pk=table.campaign.pk).update(tables=tables)
    table.campaign.refresh_from_db()


def turn_on(table, *spring, **more):
    house_rule(table, weather={"is_on": True}, **({"spring_weather": spring} if spring else {}), **more)


def set_weather(table, date, **fields):
    sent = {f"weather-{name}": value for name, value in {"date": date, **fields}.items()}
    return table.post("set_weather", table.group, **sent)


def test_a_gm_is_shown_where_to_turn_weather_on(table, player, ann):
    assert f'{table.url("campaign_screen")}#weather">Turn on the weather' in table.today().text
    assert 'id="weather"' in table.get("campaign_screen").text
    assert "eather" not in text_of(player.today())


def test_everyone_sees_the_weather_that_slows_the_day(table, player, ann):
    turn_on(table, RAIN)
    assert RAIN_TOLD in text_of(player.today())
    day = table.play(planned(table, ROAD), QUIET)
    assert day.account.startswith(f"{RAIN_TOLD} 18 miles covered.")
    assert RAIN_TOLD in text_of(player.get("chronicle"))


def test_a_played_day_keeps_its_weather_through_new_tables_and_overruling(table, ann):
    turn_on(table, RAIN)
    day = table.play(planned(table, ROAD), MET)
    turn_on(table, FAIR)
    table.do("overrule_day", day)
    assert Day.objects.get().account.startswith(f"{RAIN_TOLD} 18 miles covered. There is nothing")
    assert "Fair" not in table.today().context["page"].weather


def test_a_group_can_wait_to_see_the_next_mornings_weather(table, ann):
    turn_on(table, FAIR, RAIN)
    set_weather(table, "day 1", face=1), set_weather(table, "day 2", face=2)
    table.play(planned(table, ROAD), QUIET)
    assert table.today().context["page"].weather == "Weather: Fair."
    table.do("set_clock", table.group, **sent_by(table.today(), "to-morning"))
    assert (table.today().context["page"].weather, time_of(table.group)) == (RAIN_TOLD, (2, "8:00"))


def test_explorers_wait_out_a_storm_and_are_slowed_by_rain(table, ann):
    turn_on(table, RAIN, STORM)
    put(table, add_map(table, rectangle(3, 9, "clear")), "0209")
    set_weather(table, "day 1", face=2), set_weather(table, "day 2", face=1)
    step(table, "north", ON_COURSE, QUIET, ON_COURSE, QUIET)
    assert time_of(table.group) == (2, "13:00")  # a quarter of a day's walk, at half speed
    assert Day.objects.first().account.startswith("Weather: Storm, which stops all travel.")


def test_groups_share_the_weather_that_the_seed_gives_each_date(table, ann):
    turn_on(table)
    for group in (table.group, new_group(table, "Scouts", "Bo")):
        set_clock(table, group, date="day 9")
    for day in Day.objects.all():
        weather = seeded_weather(SEASONS["spring"].book, table.campaign.weather_seed, day.date)
        assert day.true_lines[:2] == ["A day of waiting.", f"Weather: {weather.name}."]
    assert Day.objects.count() == 16


def test_players_learn_nothing_of_weather_that_is_set_for_later(table, player, ann):
    turn_on(table, FAIR, RAIN)
    journey = planned(table, TWO_DAYS)
    table.do("set_out_on", journey)

    def shown():
        return [text_of(page) for page in (player.today(), player.get("log"), player.get("journey", journey))]

    before = shown()
    set_weather(table, "tomorrow", kind="winter:Blizzard:0")
    assert shown() == before
    assert "Set for later: Day 2, Blizzard." in text_of(table.today())
    set_weather(table, "tomorrow", kind="chance")
    assert not ChosenWeather.objects.exists()


def test_weather_is_set_only_by_a_face_of_its_die_and_for_a_day_not_played(table, ann):
    turn_on(table, FAIR, RAIN)
    assert message_beside(set_weather(table, "day 1", face=3), "face") == "A d2 shows 1 to 2."
    assert "Either choose" in message_beside(set_weather(table, "day 1"), "kind")
    table.do("play_day", table.group, activity="rest")
    assert "Undo that day first" in message_beside(set_weather(table, "day 1", face=1), "date")


def test_real_dice_decide_a_date_that_no_group_has_come_to(wfrp_table):
    table = wfrp_table
    table.add("Ann")
    assert "Type real dice" not in text_of(table.today())
    turn_on(table, FAIR, RAIN)
    assert "Type real dice" in text_of(table.today())
    journey = planned(table, {"kind": "travel", "miles": 280})
    table.play(journey)  # the first day's weather has been on Today all morning
    day = table.play(journey, 2)
    assert (day.sky, day.dice) == (RAIN_TOLD, "Weather: rolled 2")
    assert list(ChosenWeather.objects.values_list("date", "name")) == [(2, "Rain")]


def test_a_day_in_hand_outlasts_a_stay(wfrp_table):
    table = wfrp_table
    table.add("Ann")
    turn_on(table, {"name": "Hard frost", "weight": 1, "speed": 2})
    legs = [{"kind": "travel", "miles": 7}, {"kind": "stay", "days": 2}, {"kind": "travel", "miles": 49}]
    journey = planned(table, *legs)
    for _ in range(2):
        table.play(journey)
        assert "Arrive on day 3" in text_of(table.today())
    assert "Arrived." in table.play(journey).account


@pytest.mark.parametrize(("face", "likely"), [(1, "day 2 (tomorrow)"), (2, "day 3")])
def test_a_forecast_counts_todays_weather_as_known(table, ann, face, likely):
    turn_on(table, FAIR, RAIN)
    set_weather(table, "day 1", face=face)
    assert f"Arrive by {likely} half the time" in text_of(table.get("journey", planned(table, TWO_DAYS)))


def test_forecasts_say_when_they_outrun_the_season(table, ann):
    turn_on(table, winter_weather=[RAIN])
    table.do("campaign_calendar", **PRESETS["Thyatian"]._asdict() | {"start": "27 Vatermont 1000"})
    journeys = [planned(table, TWO_DAYS), planned(table, ROAD)]
    map = add_map(table, rectangle(3, 9, "clear"))
    pages = [
        table.get("journey", journeys[0]),
        table.get("compare_journeys", plan=[journey.pk for journey in journeys]),
        table.get("map", map, start="0209", end="0201"),
    ]
    assert all("This assumes winter weather throughout, but" in text_of(page) for page in pages)


def test_a_chart_of_thousands_of_days_shares_its_bars():
    chart = Chart("Arrival", dict.fromkeys(range(1, 4001), Fraction(1, 4000)), "", {"median": 2005})
    drawn = plot(chart)
    assert len(drawn.bars) == 400
    assert [mark.label for mark in drawn.marks] == ["median: 2,005"]


def test_with_no_calendar_the_gm_sets_the_season(table, ann):
    turn_on(table, FAIR, winter_weather=[RAIN])
    table.do("campaign_season", **sent_by(table.get("campaign_calendar"), "season") | {"season": "winter"})
    assert RAIN_TOLD in text_of(table.today())
    assert sent_by(table.get("group_calculator", "journey"), "question")["weather-0-name"] == "Rain"


def test_the_seed_is_exported_and_never_logged(table, other_table):
    seed = table.campaign.weather_seed
    assert seed != other_table.campaign.weather_seed
    table.do("campaign_season", season="winter")
    assert seed not in json.dumps(list(table.campaign.events.values_list("rows", "sentence")))
    assert imported(exported(table)).campaign.weather_seed == seed


def test_an_older_export_gets_a_seed_that_undo_leaves_alone(table):
    table.do("campaign_season", season="winter")
    document = exported(table)
    del document["campaign"]["weather_seed"]
    copy = imported(document)
    copy.undo(copy.campaign.events.get(sentence="It is now winter."))
    undone = Campaign.objects.get(pk=copy.campaign.pk)
    assert (undone.season, undone.weather_seed) == ("spring", copy.campaign.weather_seed)


def test_a_night_brings_an_encounter_of_its_own_until_it_is_overruled(table, ann):
    house_rule(table, night_check=2)
    day = table.play(planned(table, ROAD), MET, 2)
    assert day.account.endswith("An encounter at night!")
    assert [meeting.is_at_night for meeting in Meeting.objects.all()] == [False, True]
    table.do("overrule_day", day, mishaps="night")
    assert "An encounter at night" in text_of(table.today())
    assert Meeting.objects.get().is_at_night
    table.do("overrule_day", day)
    assert not Meeting.objects.exists()


def test_a_day_of_rest_has_its_night(table):
    table = Table.new_campaign(table.user, "wfrp2")
    table.add("Ann")
    house_rule(table, night_check=6)
    table.do("play_day", table.group, activity="rest")
    assert Meeting.objects.get().is_at_night


def in_a_bog(table, encounter_in_six, **tables):
    """Put the party where a step takes 2½ days at 24 miles a day."""
    bog = {"speed": 0.1, "lost_in_six": 1, "encounter_in_six": encounter_in_six}
    house_rule(table, terrains={"forest": bog}, **tables)
    put(table, add_map(table, rectangle(3, 9, "forest")), "0209")


def whereabouts(table):
    return Step.objects.last().place, *time_of(table.group)


def test_a_slow_step_stops_at_each_day_with_an_encounter_and_goes_on_when_pressed(table, ann):
    in_a_bog(table, 1)
    step(table, "north", ON_COURSE, MET)
    assert (whereabouts(table), Meeting.objects.get().day.date) == (("0209", 1, "18:00"), 1)
    table.pass_by()
    assert "1½ days more" in text_of(table.today())
    step(table, "north", ON_COURSE, QUIET, ON_COURSE, QUIET)
    assert whereabouts(table) == ("0208", 3, "13:00")


def test_a_slow_step_stops_at_each_night_with_an_encounter(table, ann):
    in_a_bog(table, 1, night_check=6)
    for date in (1, 2):
        step(table, "north", ON_COURSE, QUIET)
        meeting = Meeting.objects.get()
        assert (whereabouts(table), meeting.day.date, meeting.is_at_night) == (
            ("0209", date, "18:00"),
            date,
            True,
        )


@pytest.mark.parametrize(
    ("heading", "end"), [("north", ("0208", 4, "13:00")), ("north-east", ("0309", 5, "13:00"))]
)
def test_part_of_a_step_outlasts_a_rest_but_not_a_change_of_direction(table, ann, heading, end):
    in_a_bog(table, 1)
    step(table, "north", ON_COURSE, MET)
    table.pass_by()
    set_clock(table, table.group, date="day 3", time="8:00")
    step(table, heading, *[ON_COURSE, QUIET] * (end[1] - 2))
    assert whereabouts(table) == end


def test_a_party_that_veered_before_it_stopped_goes_on_astray(table, ann):
    in_a_bog(table, 1)
    step(table, "north", LOST, MET, RIGHT)
    step(table, "north", ON_COURSE, QUIET, ON_COURSE, QUIET)
    assert (Step.objects.last().place, Step.objects.last().believed) == ("0309", "0208")


def test_the_day_on_which_a_step_stopped_can_be_overruled_or_undone(table, ann):
    in_a_bog(table, 1)
    step(table, "north", ON_COURSE, QUIET, ON_COURSE, MET)
    table.do("overrule_day", day := Day.objects.last())
    assert (whereabouts(table), Step.objects.last().share) == (("0209", 2, "18:00"), "4/5")
    table.do("take_back_day", day, **sent_by(table.get("take_back_day", day), "take-back"))
    assert (whereabouts(table), Step.objects.last().share) == (("0209", 2, "8:00"), "2/5")


def test_explorers_have_their_night_once_the_day_is_over(table, ann):
    house_rule(table, night_check=6)
    put(table, add_map(table, rectangle(3, 9, "clear")), "0209")
    for dice in [(ON_COURSE, QUIET), (), (), ()]:
        assert not Meeting.objects.exists()
        step(table, "north", *dice)
    assert Meeting.objects.get().is_at_night
    step(table, "north", ON_COURSE, QUIET)
    assert not Meeting.objects.exists()
    table.do("play_day", table.group, activity="rest")  # which cuts the second day short
    assert [day.account.count("at night") for day in Day.objects.all()] == [1, 1]
