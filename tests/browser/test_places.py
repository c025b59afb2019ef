from playwright.sync_api import expect

from tests.browser.steps import follow, press
from tests.browser.test_maps import click_hex, import_vale


def test_a_secret_place_is_put_in_a_hex_and_found(gm):
    import_vale(gm)
    follow(gm, "Draw and reveal")
    gm.get_by_role("radio", name="Place", exact=True).check()
    click_hex(gm, "0305")
    gm.locator("#draw").get_by_role("combobox", name="Name").fill("Barrow")
    gm.get_by_label("Note, for the GM alone").fill("Three wights.")
    gm.get_by_label("Secret until found").check()
    press(gm, "Apply")
    expect(gm.locator("#names .is-secret")).to_have_text("Barrow")

    follow(gm, "Find a route")
    click_hex(gm, "0305")
    card = gm.get_by_role("region", name="Barrow")
    expect(card).to_contain_text("secret until found")

    follow(gm, "Explore it")
    gm.locator("[name=put-place]").fill("Barrow")
    gm.locator("[name=put-place]").press("Enter")
    expect(card).to_contain_text("Three wights.")
    expect(card).not_to_contain_text("secret")
