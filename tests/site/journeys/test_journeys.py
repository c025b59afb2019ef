import html
import json
import re

import pytest

from movement_site.journeys.models import Journey, Leg, Stop
from movement_site.roster.models import Entry, Group
from movement_site.ui.rows import as_data
from rules.registry import SYSTEMS
from tests.site.table import HTMX, Table, everything_stored, message_beside, sent_by, text_of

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
    assert page.startswith("Day 6 Arrive by day 6 half the time; 19 times in 20 by day 9.")
    assert "Lost 33% a day; 70% at least once" in page
    assert everything_stored() == before


def test_a_saved_plan_follows_the_roster(table, plan):
    plan(FOREST | {"name": "The wood"}, save="yes")
    assert "Trip Day 4" in text_of(table.get("journeys"))
    table.add("Durgan", load=401)
    page = table.get("journey", plan.journey)
    assert "The wood 4 days" in text_of(page)
    assert "data-unsaved" not in page.text


def test_a_plan_knows_whether_it_has_unsaved_changes(plan):
    leg = FOREST | {"key": "first"}
    plan(leg, save="yes")
    assert "data-unsaved" not in plan(leg | {"miles": "48.0"}).text
    assert "data-unsaved" in plan(leg | {"miles": "49"}).text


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
@pytest.mark.postgres
def test_legs_are_added_reordered_and_removed(table, plan, button, kinds):
    data = {"name": "Trip", "group": table.group.pk, "legs": button, **as_data("legs", [FOREST, STAY])}
    response = table.post("journey", plan.journey, **data)
    assert response.status_code == 200
    assert re.findall(r'name="legs-\d-kind" value="(\w+)"', response.text) == kinds


@pytest.mark.postgres
def test_saving_fewer_legs_removes_the_rest_and_can_be_undone(table, plan):
    plan(FOREST, STAY, FOREST, save="yes")
    plan(STAY, save="yes")
    assert [leg.kind for leg in Leg.objects.all()] == ["stay"]
    table.undo()
    assert [leg.kind for leg in Leg.objects.all()] == ["land", "stay", "land"]


def test_a_party_that_boards_its_ship_keeps_its_group_its_mounts_and_its_journey(table, plan):
    horse, rider = table.add("Horse", "mount", "pony"), table.add("Rider")
    table.seat_on(rider, horse)
    plan(FOREST, save="yes")
    everyone = list(Entry.objects.values_list("pk", flat=True))
    ship = table.add("Gull", "vessel", "small_sailing_ship", group="")
    table.do("entry_riders", ship, riders=everyone)
    assert (table.order(), table.group_speed()) == (["Gull"], "90 miles a day")
    assert Entry.objects.get(pk=rider.pk).carried_by == horse
    assert "Trip Day 4" in text_of(table.get("journeys"))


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


@pytest.mark.postgres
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


def test_a_deadline_is_named_with_its_chance(plan):
    # Three days of progress with at most one lost: (2/3)³ × (1 + 3 × 1/3).
    page = text_of(plan(FOREST, deadline=4, occasion="before the new moon", headers=HTMX))
    assert "Before the new moon, day 4: 59%." in page


def test_the_other_reading_of_the_winds_is_noted(plan):
    page = text_of(plan({"kind": "sea", "miles": "900", "vessel": "small_sailing_ship"}, headers=HTMX))
    assert re.search(r"light winds can be read another way: .*1\d\.\d days for “On average” \(now ", page)


def test_a_hazard_gives_each_members_odds_and_the_chance_that_anyone_fails(wfrp_table):
    wfrp_table.add("Tumbler", acrobatics="true")
    wfrp_table.add("Porter")
    wfrp_table.add("Mule", "mount", "mule")
    legs = [{"kind": "travel", "miles": "35", **as_data("stops", [{"hazard": "fall", "yards": 3, "at": 10}])}]
    data = {"name": "Trip", "group": wfrp_table.group.pk, "hours_per_day": "10", **as_data("legs", legs)}
    page = text_of(wfrp_table.post("journey", wfrp_table.new_journey(), **data))
    assert "1 day 35 miles at 3½ mph for 10 hours Drop mile 10" in page
    assert "is 92%. Most at risk: Porter. Tumbler 50% Porter 83% The working" in page


@pytest.mark.parametrize(
    "system", [system for system in SYSTEMS.values() if system.hazards], ids=lambda system: system.slug
)
def test_every_hazard_can_be_added_to_the_samples_first_leg_and_rolled(table, system):
    table = Table.new_campaign(table.user, system.slug, sample=True)
    journey = Journey.objects.get(campaign=table.campaign)
    page = table.get("journey", journey)
    for hazard in system.hazards:
        page = table.post("journey", journey, **sent_by(page, "plan"), **{"legs-0-stops": f"add:{hazard}"})
    table.do("journey", journey, **sent_by(page, "plan"), save="yes")
    page = table.get("journey", journey)
    links = re.findall(r'href="([^"]+)" aria-label="Roll: ', page.text)
    assert len(links) >= len(system.hazards)
    assert "outside these rules" not in page.text
    assert all('id="roll"' in table.client.get(html.unescape(link)).text for link in links)


def test_supplies_are_set_against_the_median_and_the_95_per_cent_day(table, plan):
    bo = table.add("Bo", load=300)
    table.give(bo, "Biscuit", 5, weight=1, food_days=2)
    table.give(bo, "Iron rations (a week)", state="stored", place="the inn")
    page = text_of(plan(FOREST | {"forage": "false"}, headers=HTMX))
    # Five days' food, and 17 journeys in 81 lose three days or more.
    assert (
        "the food lasts 5 days. To be safe, add 1 × Iron rations (a week): 70 cn. Carrying that would not"
        in page
    )
    assert (
        "carried 10 Rations needed, half the time 8 Rations needed, 19 times in 20 14 "
        "Chance of running out, if no food is found 21%" in page
    )
    assert "Carrying that slows the group" in text_of(plan(FOREST, crew=10, headers=HTMX))


@pytest.mark.postgres
def test_a_copy_is_changed_and_compared_with_its_original(table, plan):
    plan(FOREST | as_data("stops", [{"stop_name": "Ford"}]), save="yes")
    table.do("copy_journey", plan.journey)
    copy = Journey.objects.latest("pk")
    road = {"name": "Road", "legs-0-road": "true", "legs-0-terrain": "clear"}
    table.do("journey", copy, **sent_by(table.get("journey", copy), "plan") | road, save="yes")
    page = text_of(table.get("compare_journeys", plan=[plan.journey.pk, copy.pk]))
    assert "Road is quickest, by 2½ days on average. Trip Road Arrival Day 4 Day 2" in page.replace(
        "2.5", "2½"
    )
    assert [stop.name for stop in Stop.objects.all()] == ["Ford", "Ford"]
