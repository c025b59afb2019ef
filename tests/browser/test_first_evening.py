from playwright.sync_api import expect

from tests.browser.steps import (
    add_entry,
    add_item,
    choose_for_group,
    claim,
    follow,
    go_to,
    group_speed,
    open_row,
    plain_time,
    press,
    row,
)
from tests.server import serving


def test_from_an_empty_folder_to_a_journey_that_follows_the_load(open_page, tmp_path):
    page = open_page()
    with serving(tmp_path / "data") as server:
        claim(page, server)
        follow(page, "New campaign")
        page.get_by_label("Campaign name").fill("Thursday night")
        page.get_by_label("Rule system").select_option(label="BECMI D&D")
        press(page, "Create the campaign")

        add_item(add_entry(page, "Character", "Durgan", "Dwarf"), "Gold coins", 400)
        add_entry(page, "Mount", "Cinder", "Riding horse")
        add_entry(page, "Vessel", "Grey Gull", "Small sailing ship")
        sheet = add_entry(page, "Character", "Brannoc", "Human")
        add_item(sheet, "Plate armour")
        expect(group_speed(page)).to_have_text("18 miles a day")
        follow(sheet, "Position")
        sheet.get_by_label("How it goes").select_option(label="Riding Cinder")
        press(sheet, "Save position")
        expect(row(page, "Cinder")).to_contain_text("2,000 cn")
        expect(group_speed(page)).to_have_text("24 miles a day")

        choose_for_group(page, "Plan a journey")
        page.get_by_label("Journey", exact=True).fill("To the isle")
        page.get_by_label("Distance").fill("72")
        page.get_by_label("Terrain").select_option(label="Clear")
        expect(plain_time(page)).to_have_text("3 days")
        press(page, "By sea")
        sea = page.get_by_role("region", name="Leg 2")
        sea.get_by_label("Distance").fill("180")
        sea.get_by_label("Waters").select_option("3")
        expect(plain_time(page)).to_have_text("5 days")
        page.get_by_text("Leg by leg").click()
        expect(page.locator(".itinerary")).to_contain_text("38% in a gale")
        press(page, "Save plan")
        expect(page.get_by_role("heading", name="To the isle")).to_be_visible()

        follow(page, "Roster")
        page.evaluate("window.notReloaded = true")
        open_row(page, "Durgan").get_by_label("Quantity of Gold coins").fill("401")
        page.keyboard.press("Enter")
        expect(group_speed(page)).to_have_text("18 miles a day")
        expect(page.locator(".why").first).to_have_text(
            "Durgan is slowest. 401 cn is 1 cn too much for 24 miles a day."
        )
        assert page.evaluate("window.notReloaded")

    with serving(tmp_path / "data") as server:
        assert server.claim_link is None
        page.goto(server.url)
        page.get_by_role("link", name="Thursday night").click()
        go_to(page, "Travel")
        follow(page, "To the isle")
        expect(plain_time(page)).to_have_text("6 days")
