import pytest
from playwright.sync_api import expect

from tests.browser.steps import (
    add_item,
    choose_for_group,
    choose_to_add,
    follow,
    give,
    group_speed,
    open_changes,
    open_row,
    open_sample,
    press,
    remove_entry,
    row,
    verdict,
)


@pytest.fixture
def page(gm):
    open_sample(gm)
    return gm


def test_handing_over_a_stack_speeds_the_group_and_can_be_undone(page):
    sheet = open_row(page, "Durgan")
    give(sheet, "Silver ring", "Old Tam")
    expect(group_speed(page)).to_have_text("24 miles a day")
    expect(row(page, "Old Tam")).to_contain_text("2,952 cn")
    press(page, "Undo")
    expect(group_speed(page)).to_have_text("18 miles a day")
    expect(sheet.get_by_label("Quantity of Silver ring")).to_have_value("12")


def test_removing_an_entry_can_be_undone(page):
    remove_entry(page, "Cinder")
    expect(group_speed(page)).to_have_text("12 miles a day")
    press(page, "Undo")
    expect(row(page, "Brannoc")).to_contain_text("riding Cinder")


def test_a_reply_keeps_the_focus_and_what_is_half_typed_elsewhere(page):
    sheet = open_row(page, "Durgan")
    sheet.get_by_label("Item", exact=True).fill("Half a thou")
    weight = sheet.get_by_label("Weight of one Silver ring")
    weight.fill("2")
    weight.press("Enter")
    expect(row(page, "Durgan")).to_contain_text("424 cn")
    page.keyboard.type(".5\n")
    expect(row(page, "Durgan")).to_contain_text("430 cn")
    expect(weight).to_be_focused()
    expect(sheet.get_by_label("Item", exact=True)).to_have_value("Half a thou")


def test_quick_edits_to_two_rows_are_both_saved(page):
    sheet = open_row(page, "Durgan")
    sheet.get_by_label("Quantity of Silver ring").fill("50")
    page.keyboard.press("Tab")
    sheet.get_by_label("State of Chain mail").select_option(label="Dropped")
    expect(row(page, "Durgan").locator(".load")).to_have_text("50 cn")


def test_a_bad_quantity_is_explained_beside_it_until_mended(page):
    sheet = open_row(page, "Durgan")
    quantity = sheet.get_by_label("Quantity of Silver ring")
    quantity.fill("lots")
    quantity.press("Enter")
    expect(quantity).to_have_accessible_description("Enter a number, such as 12 or 2.5.")
    sheet.get_by_label("Weight of one Chain mail").fill("399")
    page.keyboard.press("Tab")
    expect(row(page, "Durgan")).to_contain_text("411 cn")
    expect(quantity).to_have_value("lots")
    quantity.fill("0")
    quantity.press("Enter")
    expect(group_speed(page)).to_have_text("24 miles a day")
    expect(quantity).to_have_accessible_description("")


def test_the_item_form_shows_the_catalogues_weight_and_clears_for_the_next(page):
    sheet = open_row(page, "Durgan")
    name = sheet.get_by_label("Item", exact=True)
    name.fill("lantern")
    expect(sheet.get_by_label("Weight cn each")).to_have_attribute("placeholder", "30")
    name.press("Enter")
    expect(row(page, "Durgan")).to_contain_text("442 cn")
    expect(name).to_have_value("")
    expect(name).to_be_focused()


def test_a_double_click_adds_once(page):
    sheet = open_row(page, "Durgan")
    follow(sheet, "Copy")
    sheet.get_by_role("button", name="Add more of these").dblclick()
    expect(row(page, "Durgan × 10")).to_be_visible()
    open_changes(page)
    expect(page.get_by_text("Added 9 more of Durgan")).to_have_count(1)


def test_a_row_inside_a_fold_opens_and_moves(page):
    row(page, "Porter × 4").click()
    add_item(open_row(page, "Porter 2"), "Suit armour")
    expect(group_speed(page)).to_have_text("12 miles a day")
    press(page.locator(".fold[open] > .actions"), "March earlier")
    expect(page.locator(".group > .rows > li").nth(3)).to_contain_text("Porter × 4")


def test_a_party_splits(page):
    choose_to_add(page, "Group")
    page.get_by_label("Group name").fill("Outriders")
    page.get_by_label("Cinder").check()
    press(page, "Save group")
    expect(page.locator(".group:not(#places)").last).to_contain_text("Outriders 48 miles a day")


def test_a_haul_is_previewed_and_shared_out(page):
    choose_for_group(page, "Share out a haul")
    page.get_by_label("What was found").fill("9000 gp")
    expect(verdict(page)).to_have_text("12 miles a day")
    page.get_by_label("Aim").select_option(label="Keep to 18 miles a day")
    expect(page.locator(".verdict")).to_contain_text("Take 6,243 cn; leave 2,757 cn")
    press(page, "Share it out")
    expect(page.locator(".rooms .present").first).to_contain_text("room for 0 cn")


def test_an_expired_sign_in_says_so(page):
    sheet = open_row(page, "Durgan")
    page.context.clear_cookies(name="sessionid")
    sheet.get_by_label("Quantity of Silver ring").fill("0")
    page.keyboard.press("Enter")
    expect(page.locator("#trouble")).to_contain_text("sign-in has expired")


def test_after_presses_of_plus_the_page_is_as_a_reload_would_draw_it(gm):
    open_sample(gm)
    follow(gm, "Roster")
    sheet = open_row(gm, "Durgan")
    add_item(sheet, "Platinum coins", 3)
    more = sheet.get_by_role("button", name="One more Platinum")
    for quantity in ("4", "5"):
        more.click()
        expect(sheet.get_by_label("Quantity of Platinum")).to_have_value(quantity)
    expect(more).to_be_focused()
    after_presses = gm.locator("#roster").text_content().split()
    gm.reload()
    assert gm.locator("#roster").text_content().split() == after_presses
