"""A player's own characters, on Today."""

import re

import pytest

from movement_site.journeys.models import Journey
from movement_site.roster.models import Group
from tests.site.table import HTMX, Table, sign_up, text_of


@pytest.fixture
def porter(db):
    player = Table.new_campaign(sign_up("gm"), "system24").seat_player(sign_up("player"))
    return player, player.add("Tam", pack="heavy")


def press(player, entry, label):
    button = next(button for button in player.get("today").text.split("<button") if label in button)
    name, value = (button.split(f'{key}="')[1].partition('"')[0] for key in ("name", "value"))
    player.do("shed", entry, **{name: value})


def test_the_class_goes_with_the_heaviest_container_and_comes_back_with_it(porter):
    player, tam = porter
    player.give(tam, "Sack")
    player.give(tam, "Backpack")
    assert "Drop Backpack: MR 6" in text_of(player.get("today"))
    press(player, tam, "Drop Sack")
    assert player.group_speed() == "MR 4"
    press(player, tam, "Drop Backpack")
    assert player.group_speed() == "MR 6"
    press(player, tam, "Pick up all 2 things")
    assert player.group_speed() == "MR 4"


def test_a_pack_that_is_only_a_class_can_be_dropped(porter):
    player, tam = porter
    assert "Drop the pack: MR 6" in text_of(player.get("today"))
    press(player, tam, "Drop the pack")
    assert player.group_speed() == "MR 6"
    assert "Tam dropped the pack." in text_of(player.get("log"))
    press(player, tam, "Pick up the pack")
    assert player.group_speed() == "MR 4"


def test_only_what_is_used_up_or_spent_has_minus_and_plus(table, player):
    ann = player.add("Ann")
    player.do("new_item", ann, name="Sword, backpack (6 torches, iron rations), 20 arrows, 9 gp", quantity=1)
    counted = re.findall(r'aria-label="One less ([^"]+)"', player.get("today").text)
    assert counted == ["Torch", "Iron rations (a week)", "Arrow", "Gold coins"]
    reply = player.post("count_mine", ann.items.get(name="Torch"), by=-1, headers=HTMX)
    assert "Ann: Torch from 6 to 5." in text_of(reply)


def test_giving_more_than_one_has_says_so_and_gives_nothing(table, player):
    torches, bo = player.give(player.add("Ann"), "Torch", 6), table.add("Bo")
    reply = player.post("give_mine", torches, taker=f"bearer:{bo.pk}", quantity=7, headers=HTMX)
    assert "Ann has only 6." in text_of(reply)
    assert not bo.items.exists()


def test_it_shows_the_journey_of_the_players_own_group(table, player):
    table.add("Bo")
    other = table.new_journey()
    table.do("new_group", name="Scouts")
    scouts = Group.objects.latest("pk")
    player.add("Ann", group=scouts.pk)
    table.do("new_journey", group=scouts.pk)
    own = Journey.objects.latest("pk")
    for journey in (own, other):
        journey.legs.update(details=journey.legs.get().details | {"miles": 500})
        table.play(journey, 6, 6)
    page = player.get("today").text
    assert player.url("journey", own) in page
    assert player.url("journey", other) not in page


def test_a_weeks_rations_go_a_day_at_a_time(player):
    rations = player.give(player.add("Ann"), "Iron rations (a week)", 2)
    for by, left in ((-1, 13), (-1, 12), (1, 13)):
        assert f"Ann: {left} days of" in text_of(player.post("count_mine", rations, by=by, headers=HTMX))
