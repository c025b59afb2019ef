import json
import re

import pytest

from movement_site.journeys.models import Leg
from movement_site.roster.models import Entry, Group
from movement_site.ui.rows import as_data
from tests.site.table import HTMX, everything_stored, message_beside, text_of

FOREST = {"kind": "land", "miles": "48", "terrain": "forest"}
STAY = {"kind": "stay", "days": "2"}


@pytest.fixture
def plan(table):
    table.add("Ann")
    journey = table.new_journey()

    def send(*legs, **fields):
        return table.post(
            "journey", journey, **{"name": "Trip", "group": table.group.pk, **as_data("legs", legs), **fields}
        )

    send.journey = journey
    return send


def test_the_time_and_hazards_follow_the_typing_and_nothing_is_saved(table, plan):
    before = everything_stored()
    page = text_of(plan(FOREST, STAY, headers=HTMX))
    assert page.startswith("5 days 48 miles in 2 legs")
    assert "Lost 33% a day; 70% at least once" in page
    assert everything_stored() == before


def test_a_saved_plan_follows_the_roster(table, plan):
    plan(FOREST | {"name": "The wood"}, save="yes")
    assert "Trip 3 days" in text_of(table.get("journeys"))
    table.add("Durgan", load=401)
    page = table.get("journey", plan.journey)
    assert "The wood 4 days" in text_of(page)
    assert "data-unsaved" not in page.text


def test_a_plan_knows_whether_it_has_unsaved_changes(plan):
    plan(FOREST, save="yes")
    assert "data-unsaved" not in plan(FOREST | {"miles": "48.0"}).text
    assert "data-unsaved" in plan(FOREST | {"miles": "49"}).text


@pytest.mark.parametrize(
    ("button", "kinds"),
    [
        ("add:sea", ["land", "stay", "sea"]),
        ("remove:legs-0", ["stay"]),
        ("up:legs-1", ["stay", "land"]),
        ("down:legs-0", ["stay", "land"]),
        ("up:legs-0", ["land", "stay"]),
        ("remove:legs-9", ["land", "stay"]),
    ],
)
def test_legs_are_added_reordered_and_removed(table, plan, button, kinds):
    data = {"name": "Trip", "group": table.group.pk, "legs": button, **as_data("legs", [FOREST, STAY])}
    response = table.post("journey", plan.journey, **data)
    assert response.status_code == 200
    assert re.findall(r'name="legs-\d-kind" value="(\w+)"', response.text) == kinds


def test_saving_fewer_legs_removes_the_rest_and_can_be_undone(table, plan):
    plan(FOREST, STAY, FOREST, save="yes")
    plan(STAY, save="yes")
    assert [leg.kind for leg in Leg.objects.all()] == ["stay"]
    table.undo()
    assert [leg.kind for leg in Leg.objects.all()] == ["land", "stay", "land"]


def test_a_plan_changed_elsewhere_is_replaced_only_on_asking_again(table, plan):
    def opened(response):
        return re.search(r'name="opened" value="(\w+)"', response.text)[1]

    first_tab = opened(table.get("journey", plan.journey))
    plan(FOREST, STAY, save="yes", opened=first_tab)
    refusal = plan(FOREST, save="yes", opened=first_tab)
    assert ("changed elsewhere" in refusal.text, Leg.objects.count()) == (True, 2)
    plan(FOREST, save="yes", opened=opened(refusal))
    assert Leg.objects.count() == 1


def test_a_party_that_boards_its_ship_keeps_its_group_its_mounts_and_its_journey(table, plan):
    horse, rider = table.add("Horse", "mount", "pony"), table.add("Rider")
    table.seat_on(rider, horse)
    plan(FOREST, save="yes")
    everyone = list(Entry.objects.values_list("pk", flat=True))
    ship = table.add("Gull", "vessel", "small_sailing_ship", group="")
    table.do("entry_riders", ship, riders=everyone)
    assert (table.order(), table.group_speed()) == (["Gull"], "90 miles a day")
    assert Entry.objects.get(pk=rider.pk).carried_by == horse
    assert "Trip 3 days" in text_of(table.get("journeys"))


def test_a_leg_can_have_an_extra_load_or_another_group(table, plan):
    table.do("new_group", name="Riders")
    riders = Group.objects.get(name="Riders")
    table.add("Horse", "mount", "riding_horse", group=riders.pk)
    page = text_of(
        plan(FOREST | {"name": "Back", "extra_load": "1,000"}, FOREST | {"name": "Ride", "group": riders.pk})
    )
    assert "Back 6 days" in page
    assert "Ride 1½ days" in page
    assert table.group_speed() == "24 miles a day"


def test_a_sea_leg_uses_our_own_vessel_or_a_hired_one(table, plan):
    ship = table.add("Gull", "vessel", "small_sailing_ship", sailing_miles_per_day=100)
    sea = {"kind": "sea", "miles": "900", "coast": "3"}
    page = text_of(
        plan(sea | {"name": "Ours", "vessel": ship.pk}, sea | {"name": "Hired", "vessel": "large_galley"})
    )
    assert "Ours 9 days" in page
    assert "Hired 12½ days" in page
    assert "Gale 3% a day Wreck 38% in a gale" in page


def test_a_plan_outlives_its_vessel_and_its_group(table, plan):
    ship = table.add("Gull", "vessel", "sail_boat")
    plan({"kind": "sea", "miles": "72", "vessel": ship.pk}, save="yes")
    table.do("remove_entry", ship)
    assert "It needs a vessel" in text_of(table.get("journeys"))
    assert message_beside(table.get("journey", plan.journey), "vessel") == "Choose one."
    table.do("disband_group", table.group)
    assert "No group is chosen" in text_of(table.get("journeys"))


def test_a_leg_that_cannot_be_travelled_is_named_with_its_cause(table, plan):
    table.add("Durgan", load=2401)
    assert "Leg 2 (Overland) cannot be travelled. Durgan is slowest. 2,401 cn" in text_of(plan(STAY, FOREST))


def test_a_bad_figure_is_reported_by_field_and_blocks_saving(plan):
    before = everything_stored()
    live = plan(FOREST | {"miles": "far"}, headers=HTMX)
    faults = re.search(r'data-faults="([^"]*)"', live.text)[1].replace("&quot;", '"')
    assert json.loads(faults) == {"id_legs-0-miles": "Enter a number, such as 12 or 2.5."}
    assert 'value="far"' in plan(FOREST | {"miles": "far"}, save="yes").text
    assert everything_stored() == before


def test_two_hundred_legs_are_the_limit(plan):
    short = FOREST | {"miles": "1"}
    assert "at most 200 rows" in text_of(plan(*[short] * 201, save="yes", headers=HTMX))
    assert Leg.objects.count() == 1
    assert plan(*[short] * 200, save="yes").status_code == 302
    assert Leg.objects.count() == 200


def test_a_wfrp_plan_counts_hours_and_risk_tests(wfrp_table):
    wfrp_table.add("Guard", copies=2)
    legs = [{"kind": "travel", "miles": "35", "risk_tests": "1"}]
    data = {"name": "Trip", "group": wfrp_table.group.pk, "hours_per_day": "10", **as_data("legs", legs)}
    page = text_of(wfrp_table.post("journey", wfrp_table.new_journey(), **data))
    assert "1 day 35 miles at 3½ mph for 10 hours" in page
    assert "Hurt 50% each, in 1 Risk test Someone hurt 75% among 2 travellers" in page
