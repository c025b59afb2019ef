import re

import pytest
from playwright.sync_api import expect

from movement_site.journeys.leg_rows import LEGS_WITH_BOXES
from tests.browser.steps import follow, go_to, leg, open_leg, open_sample, press


def save(page):
    press(page, "Save plan")
    expect(page.locator("#notices")).to_contain_text("Saved the plan")


def open_name(page):
    """The name on each leg's row that is open."""
    return page.locator(".leg > details[open] .called")


@pytest.fixture
def plan(gm):
    open_sample(gm)
    go_to(gm, "Travel")
    follow(gm, "To the barrow isle")
    expect(leg(gm, 1)).to_be_visible()
    return gm


@pytest.fixture
def other_tab(plan, site, open_page):
    """A second page, open like the first at the sample's plan."""
    page = open_page(**site)
    page.goto(plan.url)
    return page


def test_legs_open_one_at_a_time_and_their_rows_follow_the_typing(plan):
    expect(open_name(plan)).to_have_count(0)
    open_leg(plan, 1)
    open_leg(plan, 3).get_by_label("Terrain").select_option("clear")
    expect(leg(plan, 3).locator(".daily")).to_have_text("18 miles a day")
    expect(open_name(plan)).to_have_text(["Into the Thornwood"])
    press(plan, "Move leg 3 earlier")
    expect(leg(plan, 2).locator(".called")).to_have_text("Into the Thornwood")
    expect(open_name(plan)).to_have_text(["Into the Thornwood"])
    save(plan)
    expect(open_name(plan)).to_have_text(["Into the Thornwood"])
    press(plan, "Stay")
    expect(open_name(plan)).to_have_text(["Stay"])


def test_saving_opens_a_closed_leg_that_has_a_mistake(plan):
    open_leg(plan, 1).get_by_label("After").fill("500")
    expect(leg(plan, 1).locator("summary .warning")).to_contain_text("The leg is only 54 miles long.")
    open_leg(plan, 3)
    press(plan, "Save plan")
    expect(open_name(plan)).to_have_text(["The coast road"])
    expect(leg(plan, 1).get_by_label("After")).to_have_value("500")


def test_a_plan_is_typed_in_while_someone_else_saves_it(gm, other_tab):
    open_leg(gm, 1).get_by_label("Distance").fill("108")
    open_leg(other_tab, 1).get_by_label("Name").fill("The old road")
    expect(other_tab.locator("#result[data-unsaved]")).to_be_attached()
    save(other_tab)
    expect(leg(gm, 1).get_by_label("Name")).to_have_value("The old road")
    expect(leg(gm, 1).get_by_label("Distance")).to_have_value("108")

    gm.locator("#add-stay").click()
    expect(leg(gm, 4)).to_be_visible()
    save(gm)
    expect(leg(other_tab, 4)).to_be_visible()
    expect(leg(other_tab, 1).get_by_label("Distance")).to_have_value("108")
    expect(leg(other_tab, 1).get_by_label("Name")).to_have_value("The old road")


def test_a_leg_comes_back_into_an_open_plan_when_its_day_is_taken_back(gm, other_tab):
    plan = gm.url
    open_leg(gm, 1).get_by_label("Name").fill("A short step")
    press(leg(gm, 1), "Remove stop 1")  # at mile 30
    expect(leg(gm, 1).get_by_role("group", name="Stop 1")).to_have_count(0)
    leg(gm, 1).get_by_label("Distance").fill("1")
    press(gm, "Set out")
    press(gm, "Play 1 Thaumont")
    expect(other_tab.get_by_text("1 leg behind the party")).to_be_visible()
    other_tab.get_by_label("Deadline", exact=True).fill("20 Thaumont")

    follow(gm, "Note, overrule or undo 1 Thaumont")
    follow(gm, "Undo from this day")
    press(gm, "Undo all of this")
    expect(leg(other_tab, 1).get_by_label("Name")).to_have_value("A short step")
    save(other_tab)
    gm.goto(plan)
    expect(gm.get_by_label("Deadline", exact=True)).to_have_value(re.compile("^20 Thaumont"))
    expect(leg(gm, 1).get_by_label("Name")).to_have_value("A short step")


def test_a_fold_of_the_forecast_is_filled_when_it_is_opened_and_then_follows_the_typing(plan):
    distance = open_leg(plan, 1).get_by_label("Distance")
    distance.fill("108")
    expect(plan.locator("#leg-by-leg [data-waiting]")).to_be_attached()
    plan.get_by_text("Leg by leg").click()
    expect(plan.locator(".itinerary")).to_contain_text("108 miles at")
    distance.fill("72")
    expect(plan.locator(".itinerary")).to_contain_text("72 miles at")


def test_a_late_leg_of_a_long_plan_gets_its_boxes_when_asked_and_keeps_them(gm, other_tab):
    for number in range(4, LEGS_WITH_BOXES + 2):
        gm.locator("#add-stay").click()
        expect(leg(gm, number)).to_be_visible()
    save(gm)
    last = leg(other_tab, LEGS_WITH_BOXES + 1)
    last.locator("summary").first.click()
    press(last, "Edit this leg")
    expect(last.get_by_label("Name")).to_be_visible()

    gm.get_by_label("Journey", exact=True).fill("The long way")
    press(gm, "Save plan")
    expect(other_tab.get_by_role("heading", name="The long way")).to_be_visible()
    last.get_by_label("Name").fill("The last inn")
    save(other_tab)
    expect(leg(gm, LEGS_WITH_BOXES + 1).locator(".called")).to_have_text("The last inn")
