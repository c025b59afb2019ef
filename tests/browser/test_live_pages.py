from playwright.sync_api import expect

from tests.browser.steps import (
    choose_for_group,
    follow,
    go_to,
    group_speed,
    open_leg,
    open_row,
    open_sample,
    plain_time,
    press,
    row,
    verdict,
)


def test_a_stranger_asks_a_quick_question(site, open_page):
    page = open_page(base_url=site["base_url"])
    page.goto("/")
    press(page, "Remove traveller 2")
    expect(verdict(page)).to_have_text("3 days")
    press(page, "Animal")
    page.get_by_role("group", name="Traveller 3").get_by_label("Load").fill("6001")
    expect(verdict(page)).to_have_text("No way there")
    page.get_by_role("group", name="Traveller 3").get_by_label("Load").fill("10")
    page.get_by_label("On a good road").check()
    expect(page.get_by_label("Guide, trail or river")).to_be_hidden()
    expect(verdict(page)).to_have_text("1⅓ days")
    page.reload()
    expect(verdict(page)).to_have_text("1⅓ days")


def test_a_calculator_from_a_row_follows_the_typing_and_explains_a_slip(gm):
    open_sample(gm, "WFRP 1e")
    follow(open_row(gm, "Mirelle"), "Fall")
    expect(gm.get_by_label("Acrobatics skill")).to_be_checked()
    gm.get_by_text("The working").click()
    height = gm.get_by_label("Height")
    height.fill("5")
    expect(verdict(gm)).to_have_text("2–7 W")
    expect(gm.get_by_text("doubled for a fall, counts as 10 yards")).to_be_visible()
    height.fill("high")
    expect(height).to_have_accessible_description("Enter a number, such as 12 or 2.5.")
    expect(height).to_be_focused()
    height.press("Enter")
    expect(height).to_have_value("high")


def test_legs_are_reordered_and_removed_with_their_typing(gm):
    open_sample(gm)
    go_to(gm, "Travel")
    follow(gm, "To the barrow isle")
    open_leg(gm, 1).get_by_label("Distance").fill("108")
    press(gm, "Move leg 1 later")
    second = gm.get_by_role("region", name="Leg 2")
    expect(second.get_by_label("Distance")).to_have_value("108")
    expect(second.get_by_label("On a good road")).to_be_checked()
    press(gm, "Remove leg 2")
    expect(second.get_by_label("Name")).to_have_value("Into the Thornwood")
    expect(second.get_by_label("On a good road")).not_to_be_checked()
    expect(second.get_by_label("Terrain")).to_have_value("forest")
    expect(plain_time(gm)).to_have_text("6 days")
    press(gm, "Save plan")
    press(gm, "Undo")
    expect(plain_time(gm)).to_have_text("8 days")


def test_the_same_forms_work_without_javascript(site, open_page):
    page = open_page(**site, java_script_enabled=False)
    open_sample(page)
    row(page, "Durgan").click()
    follow(page, "Open Durgan’s sheet")
    page.get_by_label("Quantity of Silver ring").fill("0")
    page.get_by_label("Quantity of Silver ring").press("Enter")
    expect(group_speed(page)).to_have_text("24 miles a day")

    choose_for_group(page, "Plan a journey")
    press(page, "Stay")
    open_leg(page, 1).get_by_label("Distance").fill("16")
    press(page, "Work it out")
    expect(plain_time(page)).to_have_text("3 days")
    press(page, "Save plan")
    go_to(page, "Travel")
    expect(page.locator(".card .figure").first).to_have_text("3 Thaumont")
    expect(page.locator(".card:has(.figure)").first).to_contain_text("2 legs · 16 miles")
