from playwright.sync_api import expect

from tests.browser.steps import go_to, open_sample, press


def find_the_way_by_coach(page):
    open_sample(page, "WFRP 1e")
    go_to(page, "Travel")
    page.get_by_role("link", name="The Vale of the Murr").click()
    page.get_by_role("combobox", name="From", exact=True).fill("Tollstadt")
    page.get_by_role("combobox", name="To", exact=True).fill("Roggendorf")
    page.get_by_label("By land").select_option("coach")
    expect(page.locator("#fastest")).to_contain_text("76 miles")
    page.wait_for_url("**hire=coach**")


def play_a_day_of_it(page):
    press(page.locator("#fastest"), "Make it a journey")
    expect(page.get_by_role("heading", name="Tollstadt to Roggendorf")).to_be_visible()
    press(page, "Set out")
    page.locator("#play-day").click()
    expect(page.locator("#where")).to_contain_text("on the road from")


def test_a_gm_goes_from_one_town_to_another_by_coach(gm):
    find_the_way_by_coach(gm)
    play_a_day_of_it(gm)
    expect(gm.get_by_text("By hired coach.")).to_be_visible()
    expect(gm.locator("[data-pin=party]")).not_to_have_attribute("data-at", "170 330")
    expect(gm.locator("#explore")).to_have_count(0)
