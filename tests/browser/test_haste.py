"""A GM mid-game does not wait for one thing to finish before doing the next."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import (
    follow,
    go_to,
    leg,
    open_changes,
    open_leg,
    open_row,
    open_sample,
    plain_time,
    press,
    row,
)


@pytest.fixture
def roster(gm):
    open_sample(gm)
    return gm


@pytest.fixture
def plan(roster):
    go_to(roster, "Travel")
    follow(roster, "To the barrow isle")
    return roster


def test_typing_and_then_pressing_a_button_at_once_presses_it_once(plan):
    open_leg(plan, 1)
    with plan.expect_response(lambda reply: reply.request.headers.get("hx-target") == "result"):
        leg(plan, 1).get_by_label("Distance").fill("108")
        press(plan, "Stay")
    expect(plain_time(plan)).to_have_text("12 days")
    expect(plan.locator(".leg")).to_have_count(4)


def test_the_focus_goes_with_a_leg_that_is_moved(plan):
    plan.get_by_role("button", name="Move leg 1 later").focus()
    for place in (2, 3):
        plan.keyboard.press("Enter")
        expect(leg(plan, place).get_by_label("Name")).to_have_value("The coast road")


def test_going_back_shows_a_form_that_matches_its_answer(plan):
    open_leg(plan, 3).get_by_label("Terrain").select_option("clear")
    expect(plain_time(plan)).to_have_text("7 days")
    plan.once("dialog", lambda dialog: dialog.accept())
    go_to(plan, "Log")
    expect(plan.get_by_role("heading", name="Chronicle")).to_be_visible()
    plan.go_back()
    expect(plain_time(plan)).to_have_text("8 days")
    expect(leg(plan, 3).get_by_label("Terrain")).to_have_value("forest")


def test_an_edit_is_saved_on_moving_to_another_tab(roster):
    sheet = open_row(roster, "Ysolde")
    sheet.get_by_label("Quantity of Long bow").fill("5")
    follow(sheet, "Stats")
    expect(row(roster, "Ysolde")).to_contain_text("495 cn")
    expect(sheet.get_by_role("button", name="Save stats")).to_be_visible()


def test_an_edit_is_saved_before_another_page_opens_and_back_finds_the_row_open(roster):
    sheet = open_row(roster, "Ysolde")
    sheet.get_by_label("Quantity of Long bow").fill("5")
    follow(sheet, "Speed on foot")
    expect(roster.get_by_label("Load")).to_have_value("495")
    roster.go_back()
    expect(sheet.get_by_label("Quantity of Long bow")).to_have_value("5")


def test_items_typed_one_after_another_are_all_added(roster):
    open_row(roster, "Durgan").get_by_label("Item", exact=True).focus()
    roster.keyboard.type("Torch\nDagger\n")
    expect(row(roster, "Durgan")).to_contain_text("442 cn")


def test_a_place_typed_slowly_is_one_line_of_the_log(roster):
    sheet = open_row(roster, "Durgan")
    follow(sheet, "Give Silver ring")
    sheet.get_by_label("Give to").select_option(label="A new place…")
    sheet.locator(".editor").get_by_label("Name of the place").press_sequentially("inn\n", delay=450)
    open_changes(roster)
    expect(roster.locator(".log > li")).to_contain_text(
        ["stored 12 × Silver ring at inn.", "Began the campaign"]
    )
    expect(roster.locator(".log > li")).to_have_count(2)
