"""One party has two evenings, which differ only in a roll that the GM keeps secret. A player cannot tell."""

import pytest
from django.db import transaction

from movement_site.journeys.models import Day
from movement_site.roster.models import Group
from movement_site.today.models import Meeting
from tests.site.maps.map_table import add_map, plan_route, put, rectangle, step
from tests.site.routes.today import enter, light_a_torch
from tests.site.test_twins import assert_alike, every_page

ON_COURSE, LOST, VEERS_LEFT, NOTHING_MET = 6, 1, 1, 6


@pytest.fixture
def ann(table, player):
    ann = player.add("Ann")
    table.give(ann, "Pie", 30, weight=1, food_days=1)
    table.do("let_players_move", table.group, yes="")
    player.today()  # which clears the notice of Ann's making
    return ann


def after(evening, player, *faces):
    """Return all that reaches a player after an evening with these dice, and then take the evening back."""
    with transaction.atomic():
        evening(*faces)
        # The pages' numbers are left out of their wording, but these two count what the GM has done.
        counters = [player.get("pulse")["HX-Trigger"], Group.objects.get(pk=player.group.pk).version]
        read = [*every_page(player), ("the counters", 200, counters)]
        secrets = {"lost": Day.objects.filter(is_secret=True).exists(), "met": Meeting.objects.exists()}
        transaction.set_rollback(True)
    return read, {name for name, is_so in secrets.items() if is_so}


def assert_cannot_tell(evening, player, usual, unusual, secret):
    (plain, no_secrets), (found, secrets) = after(evening, player, *usual), after(evening, player, *unusual)
    assert (no_secrets, secrets) == (set(), {secret})
    assert_alike(plain, found)


def test_a_party_lost_on_a_journey(table, player, ann):
    journey = table.new_journey()

    def evening(face):
        table.play(journey, face, NOTHING_MET)
        table.play(journey, ON_COURSE, NOTHING_MET)

    assert_cannot_tell(evening, player, [ON_COURSE], [LOST], "lost")


def test_a_party_lost_on_a_route(table, player, ann):
    map = add_map(table, rectangle(3, 14), is_revealed="true")
    journey = plan_route(table, map, start="0201", end="0214").journey

    def evening(face):
        table.play(journey, face, NOTHING_MET)
        table.play(journey, ON_COURSE, NOTHING_MET)

    assert_cannot_tell(evening, player, [ON_COURSE], [LOST], "lost")


@pytest.mark.parametrize("is_revealed", ["true", "false"])
def test_a_party_lost_while_exploring(table, player, ann, is_revealed):
    put(table, add_map(table, rectangle(7, 7), is_revealed=is_revealed), "0402")

    def evening(*faces):
        step(table, "south", *faces)
        step(table, "south")

    assert_cannot_tell(evening, player, [ON_COURSE, NOTHING_MET], [LOST, NOTHING_MET, VEERS_LEFT], "lost")


def test_a_party_lost_on_the_way_back_to_its_boat(table, player, ann):
    map = add_map(table, rectangle(7, 7), is_revealed="true")
    table.give(table.add("Dipper", "vessel", "canoe"), "Pie", 30, weight=1, food_days=1)
    put(table, map, "0404")
    table.do("put_at", table.group, map, **{"put-place": "0402", "put-with_vessels": "false"})

    def evening(*faces):
        step(table, "south", *faces, by="foot")

    assert_cannot_tell(evening, player, [ON_COURSE, NOTHING_MET], [LOST, NOTHING_MET, VEERS_LEFT], "lost")


def test_a_wandering_check_that_brings_something(table, player, ann):
    enter(table, table.group, "The crypt")
    light_a_torch(table, ann)
    table.roll("next_turn", table.group, action="advance")

    def evening(face):
        table.roll("next_turn", table.group, face, action="advance")

    assert_cannot_tell(evening, player, [NOTHING_MET], [1], "met")
