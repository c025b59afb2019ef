"""Two people at one campaign. Neither loses what they typed, or undoes what the other did."""

import itertools
import re

import pytest
from playwright.sync_api import expect

from tests.browser.steps import (
    choose_for_group,
    follow,
    give,
    open_changes,
    open_row,
    open_sample,
    press,
    remove_entry,
    row,
)

REFRESH = re.compile(r"/\?open=")  # the roster's own address, while a sheet is open


@pytest.fixture
def page(gm):
    open_sample(gm)
    return gm


@pytest.fixture
def other(page, site, open_page):
    """Someone else at the same campaign."""
    other = open_page(**site)
    other.goto(page.url)
    return other


@pytest.fixture
def rings(page):
    """The count of Durgan's 12 silver rings, on his open sheet."""
    return open_row(page, "Durgan").get_by_label("Quantity of Silver ring")


def hand_on_rings(page, quantity=""):
    sheet = open_row(page, "Durgan")
    give(sheet, "Silver ring", "Old Tam", quantity)
    expect(page.locator(".editor")).to_have_count(0)


def lose_reply(route):
    route.fetch()
    route.abort()


def changes(page):
    open_changes(page)
    expect(page.get_by_text("Began the campaign")).to_be_visible()
    return page.locator(".log > li")


def test_a_count_typed_over_anothers_change_is_a_conflict_until_it_is_answered(page, other, rings):
    rings.fill("40")
    hand_on_rings(other, "5")
    expect(row(page, "Durgan")).to_contain_text("407 cn")
    expect(rings).to_have_value("40")
    rings.blur()
    page.get_by_label("State of Silver ring").select_option("dropped")
    expect(page.get_by_role("row", name="Quantity 7 40")).to_be_visible()

    other.get_by_label("Quantity of Chain mail").fill("2")
    other.keyboard.press("Enter")
    expect(row(page, "Durgan")).to_contain_text("807 cn")
    expect(page.get_by_role("row", name="Quantity 7 40")).to_be_visible()
    press(page, "Save mine")
    expect(other.get_by_label("Quantity of Silver ring")).to_have_value("40")
    expect(other.get_by_label("State of Silver ring")).to_have_value("dropped")


def test_a_conflict_can_be_given_up(page, other, rings):
    rings.fill("40")
    hand_on_rings(other, "5")
    rings.press("Enter")
    expect(page.locator(".conflict")).to_be_in_viewport()
    rings.fill("41")
    held = []
    page.route("**/entries/**", lambda route: held.append(route), times=1)
    follow(page, "Keep theirs")
    expect(page.get_by_role("button", name="Save mine")).to_be_disabled()
    held[0].continue_()
    expect(rings).to_have_value("7")
    expect(page.locator(".conflict")).to_have_count(0)


def test_save_mine_pressed_again_while_it_waits_is_sent_once(page, other, rings):
    rings.fill("40")
    hand_on_rings(other, "5")
    rings.press("Enter")
    expect(page.locator(".conflict")).to_be_visible()
    held, sent = [], []
    page.route("**/stack/", lambda route: held.append(route), times=1)
    page.on("request", lambda request: "overrule" in (request.post_data or "") and sent.append(request))
    press(page, "Save mine")
    press(page, "One more Chain mail")
    press(page, "Save mine")
    held[0].continue_()
    expect(page.get_by_label("Quantity of Chain mail")).to_have_value("2")
    expect(other.get_by_label("Quantity of Chain mail")).to_have_value("2")
    assert len(sent) == 1


@pytest.fixture
def conflict(page, other, rings):
    """40 rings were typed over 12, while someone else left 7."""
    rings.fill("40")
    hand_on_rings(other, "5")
    rings.press("Enter")
    expect(page.get_by_role("row", name="Quantity 7 40")).to_be_visible()
    return page.locator(".conflict")


def test_typing_given_up_while_a_save_waits_goes_back_to_what_is_saved(page, other, rings, conflict):
    held = []
    page.route("**/stack/", lambda route: held.append(route), times=1)
    press(page, "Save mine")
    rings.fill("41")
    follow(page, "Keep theirs")
    held[0].continue_()
    expect(conflict).to_have_count(0)
    page.get_by_label("State of Silver ring").select_option("dropped")
    expect(other.get_by_label("State of Silver ring")).to_have_value("dropped")
    expect(other.get_by_label("Quantity of Silver ring")).to_have_value("40")
    expect(rings).to_have_value("40")


def test_typing_given_up_while_a_refusal_waits_leaves_save_mine_saving_what_it_shows(
    page, other, rings, conflict
):
    held = []
    page.route("**/stack/", lambda route: held.append(route), times=1)
    page.route("**/entries/**", lambda route: route.abort())
    page.route(REFRESH, lambda route: route.abort())
    rings.fill("41")
    rings.press("Enter")
    rings.fill("42")
    follow(page, "Keep theirs")
    held[0].continue_()
    expect(page.get_by_role("row", name="Quantity 7 41")).to_be_visible()
    press(page, "Save mine")
    expect(other.get_by_label("Quantity of Silver ring")).to_have_value("41")


def test_a_conflict_is_over_once_save_mine_is_known_to_be_done(page, other, conflict):
    page.route(REFRESH, lambda route: route.abort())
    page.route("**/stack/", lose_reply, times=1)
    press(page, "Save mine")
    expect(page.get_by_text("That was done already")).to_be_visible()
    expect(page.get_by_role("button", name="Save mine")).to_have_count(0)
    expect(conflict).to_have_count(0)


def test_save_mine_that_waits_behind_its_own_save_overrules_nothing_more(page, other, rings, conflict):
    held, turns = [], itertools.count(1)
    page.route("**/stack/", lambda route: route.continue_() if next(turns) == 2 else held.append(route))
    press(page, "Save mine")
    page.get_by_label("State of Silver ring").select_option("dropped")
    press(page, "Save mine")
    held[0].continue_()
    expect(page.get_by_text("now dropped")).to_be_visible()
    expect(other.get_by_label("State of Silver ring")).to_have_value("dropped")
    press(other, "One less Silver ring")
    expect(other.get_by_label("Quantity of Silver ring")).to_have_value("39")
    with page.expect_response("**/stack/") as reply:
        held[1].continue_()
    assert reply.value.ok
    expect(rings).to_have_value("39")


def test_a_save_that_finds_its_item_gone_says_what_was_not_saved(page, other, rings, conflict):
    page.route(REFRESH, lambda route: route.abort())
    follow(other, "Edit Silver ring")
    press(other, "Remove item")
    expect(other.get_by_label("Quantity of Silver ring")).to_have_count(0)
    rings.fill("41")
    rings.press("Enter")
    expect(page.locator("#trouble")).to_contain_text("no longer there")
    follow(page, "Keep theirs")
    expect(rings).to_have_count(0)
    expect(page.locator(".notice.lasting")).to_contain_text("not saved: Quantity of Silver ring: 41")


def test_a_clean_box_follows_the_campaign_even_with_the_focus(page, other, rings):
    rings.select_text()
    hand_on_rings(other, "5")
    expect(rings).to_have_value("7")
    page.keyboard.type("9\n")
    expect(other.get_by_label("Quantity of Silver ring")).to_have_value("9")


def test_typing_about_an_item_that_is_handed_on_is_kept_in_view(page, other, rings):
    sheet = page.locator(".entry[open]")
    follow(sheet, "Edit Silver ring")
    sheet.locator(".editor").get_by_label("Name").fill("Ring of the drowned king")
    sheet.get_by_label("Item", exact=True).fill("Half a wo")
    hand_on_rings(other)
    expect(page.locator(".notices")).to_contain_text("not saved: Name: Ring of the drowned king")
    expect(page.get_by_role("navigation", name="Durgan’s sheet")).to_be_visible()
    expect(sheet.get_by_label("Item", exact=True)).to_have_value("Half a wo")
    expect(sheet.get_by_label("Item", exact=True)).to_be_focused()


def test_a_count_typed_slowly_is_one_change_and_one_undo(page, rings):
    rings.select_text()
    rings.press_sequentially("2500", delay=500)
    rings.press("Enter")
    press(page, "Undo")
    expect(rings).to_have_value("12")
    expect(changes(page)).to_contain_text(["Undid", "from 12 to 2,500", "Began"])
    expect(page.locator(".log > li")).to_have_count(3)


def test_an_edit_made_offline_is_sent_when_the_network_returns_and_leaving_asks(page, other, rings):
    page.context.set_offline(True)
    rings.fill("0")
    rings.press("Enter")
    expect(page.locator("#trouble")).to_contain_text("will be sent again")
    page.once("dialog", lambda dialog: dialog.dismiss())
    with page.expect_event("dialog"):
        page.get_by_role("link", name="Travel").click(no_wait_after=True)
    page.context.set_offline(False)
    expect(row(other, "Durgan")).to_contain_text("400 cn")
    expect(page.locator("#trouble")).to_be_hidden()


def test_a_change_whose_reply_is_lost_is_made_once_and_the_page_says_so(page, rings):
    page.route("**/items/", lose_reply, times=1)
    name = page.get_by_label("Item", exact=True)
    name.fill("Torch")
    name.press("Enter")
    expect(page.get_by_text("That was done already")).to_be_visible()
    expect(page.get_by_label("Quantity of Torch")).to_have_value("1")
    expect(name).to_have_value("")
    expect(changes(page)).to_have_count(2)


def test_a_second_edit_made_before_the_first_is_answered_is_no_conflict(page, other, rings):
    held = []
    page.route("**/stack/", lambda route: held.append(route), times=1)
    for count in ("1,300", "12"):
        rings.fill(count)
        rings.press("Enter")
    page.get_by_label("Weight of one Silver ring").fill("2")
    held[0].continue_()
    expect(page.get_by_text("from 1,300 to 12")).to_be_visible()
    expect(open_row(other, "Durgan").get_by_label("Weight of one Silver ring")).to_have_value("1")
    expect(page.get_by_label("Weight of one Silver ring")).to_have_value("2")


def test_a_count_that_is_saved_is_not_saved_again_by_the_next_edit_in_its_row(page, other, rings):
    held = []
    page.route("**/stack/", lambda route: held.append(route), times=1)
    rings.fill("40")
    rings.press("Enter")
    page.get_by_label("State of Silver ring").select_option("dropped")
    held[0].fetch()
    hand_on_rings(other, "5")
    held[0].abort()
    expect(other.get_by_label("State of Silver ring")).to_have_value("dropped")
    expect(other.get_by_label("Quantity of Silver ring")).to_have_value("35")
    expect(rings).to_have_value("35")


def test_a_count_keeps_its_start_while_other_edits_to_its_row_are_answered(page, other, rings):
    held, weight = [], page.get_by_label("Weight of one Silver ring")
    page.route("**/stack/", lambda route: held.append(route), times=1)
    page.get_by_label("State of Silver ring").select_option("dropped")
    weight.fill("heavy")
    weight.press("Enter")
    rings.fill("40")
    hand_on_rings(other, "5")
    held[0].continue_()
    expect(weight).to_have_attribute("aria-invalid", "true")
    weight.fill("1")
    weight.press("Enter")
    expect(page.get_by_role("row", name="Quantity 7 40")).to_be_visible()


def test_a_page_whose_subject_is_removed_goes_to_its_tab_and_keeps_the_typing(page, other, rings):
    follow(page.locator(".entry[open]"), "Stats")
    page.get_by_label("Name", exact=True).fill("Durgan the Red")
    remove_entry(other, "Durgan")
    expect(page.locator(".notices")).to_contain_text(
        "no longer there. This was not saved: Name: Durgan the Red"
    )
    expect(row(page, "Ysolde")).to_be_visible()
    expect(row(page, "Durgan")).to_have_count(0)


def test_a_page_whose_subject_is_hidden_is_left(page, other):
    roster = page.url
    other.goto(roster.replace("/campaigns/", "/as/player/campaigns/"))
    follow(other.locator(".head").first, "Go faster")
    expect(other.get_by_role("heading", name="Go faster")).to_be_visible()
    choose_for_group(page, "Edit group")
    page.get_by_label("Hidden from the players").check()
    press(page, "Save group")
    expect(other.locator(".notices")).to_contain_text("no longer there")
    expect(other.locator("main")).not_to_contain_text("Durgan")
