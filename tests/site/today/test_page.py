"""What Today shows before anything is played, and what it costs to draw."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.site.maps.map_table import add_map, plan_route, put, rectangle
from tests.site.routes.roster import log_roll
from tests.site.routes.today import add_timer, enter, light_a_torch, meet, take_turn
from tests.site.table import sent_by, text_of


def test_today_says_what_to_do_next_until_a_journey_is_under_way(table):
    assert "Paste the party" in text_of(table.get("today"))
    table.add("Walker")
    assert "Plan a journey" in text_of(table.get("today"))
    journey = table.new_journey()
    assert "Set out" not in text_of(table.get("today"))  # nothing of it has been saved
    table.do(
        "journey",
        journey,
        **sent_by(table.get("journey", journey), "plan") | {"legs-0-miles": 90},
        save="yes",
    )
    assert "Set out: New journey" in text_of(table.get("today"))
    table.play(journey, 6, 6)
    assert f'href="{table.url("journey", journey)}"' in table.get("today").text
    assert "Play day 2" in text_of(table.get("today"))


def test_today_gives_a_groups_speed(table):
    table.add("Walker")
    assert "24 miles a day" in text_of(table.get("today"))


# Each of these starts the party off, and returns a function that takes it a little further.


def on_a_journey(table):
    journey = table.new_journey()
    journey.legs.update(details=journey.legs.get().details | {"miles": 500})
    return lambda _: table.play(journey, 6, 6)


def on_a_route(table):
    map = add_map(table, rectangle(1, 40), is_revealed="true")
    journey = plan_route(table, map, start="0101", end="0140").journey
    return lambda _: table.play(journey, 6, 6)


def exploring(table):
    put(table, add_map(table, rectangle(3, 20)), "0201")

    def go_on(_):
        table.pass_by()
        table.do("explore", table.group, heading="south")
        table.pass_by()
        table.do("play_day", table.group, activity="rest")

    return go_on


def underground(table):
    table.new_place("The crypt")
    enter(table, table.group, "The crypt")

    def go_on(newcomer):
        table.do("set_clock", table.group, **{"clock-time": "7:00"})  # which is the next morning
        light_a_torch(table, newcomer)
        add_timer(table, table.group, "Bless", 1000)
        take_turn(table, table.group, "advance")

    return go_on


def queries_of(member):
    member.today()  # the first visit stores the choice of group
    with CaptureQueriesContext(connection) as queries:
        assert member.today().status_code == 200
    return len(queries)


@pytest.mark.parametrize(
    ("start", "ceilings"),
    [
        (on_a_journey, {"GM": 27, "player": 32, "encounter": 26}),
        (on_a_route, {"GM": 38, "player": 43, "encounter": 37}),
        (exploring, {"GM": 35, "player": 37, "encounter": 31}),
        (underground, {"GM": 26, "player": 24, "encounter": 27}),
    ],
    ids=["journey", "route", "exploring", "underground"],
)
def test_more_days_people_and_items_cost_no_more_queries(table, player, monkeypatch, start, ceilings):
    monkeypatch.setattr("secrets.randbelow", lambda sides: sides - 1)  # so that every day is a quiet one
    table.add("Guide")
    table.do("let_players_move", table.group, yes="")
    go_on = start(table)

    def queries_after(rounds):
        for number in range(rounds):
            newcomer = player.add(f"Porter {rounds} {number}")
            table.give(newcomer, "Pie", 20, weight=1, food_days=1)
            table.give(newcomer, "Torch", 3)
            log_roll(table, newcomer)
            go_on(newcomer)
        table.pass_by()
        counts = {"GM": queries_of(table), "player": queries_of(player)}
        meet(table, table.group, f"{rounds + 1} gnolls")
        counts["encounter"] = queries_of(table)
        table.pass_by()
        return counts

    small, large = queries_after(2), queries_after(5)
    assert {who: count for who, count in large.items() if count > small[who]} == {}
    assert {who: count for who, count in small.items() if count > ceilings[who]} == {}
