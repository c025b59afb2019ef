"""A campaign's five places and its menu."""

from playwright.sync_api import expect

from tests.browser.steps import follow, go_to, open_sample, press

PHONE = {"width": 390, "height": 800}
PLACES = ["Today", "Roster", "Travel", "Encounters", "Rules"]


def bottom_of(locator):
    box = locator.bounding_box()
    return box["y"] + box["height"]


def test_on_a_phone_the_places_are_a_bar_at_the_bottom_and_each_begins_in_the_top_fifth(site, open_page):
    page = open_page(**site, viewport=PHONE)
    open_sample(page)
    bar = page.get_by_role("navigation", name="Campaign")
    expect(bar.get_by_role("link")).to_have_text(PLACES)
    for place in PLACES:
        go_to(page, place)
        expect(bar.locator("[aria-current]")).to_have_text(place)
        page.wait_for_load_state()
        assert bottom_of(bar) == 800
        assert bottom_of(page.locator("h1")) <= 160


def test_the_bar_covers_neither_a_notice_nor_the_end_of_the_page(site, open_page):
    page = open_page(**site, viewport=PHONE)
    open_sample(page)
    go_to(page, "Travel")
    press(page, "Plan a journey")
    expect(page.locator(".notice.success")).to_be_visible()
    page.wait_for_load_state()
    page.evaluate("scrollTo(0, document.documentElement.scrollHeight)")
    top_of_bar = page.get_by_role("navigation", name="Campaign").bounding_box()["y"]
    assert bottom_of(page.locator(".notice.success")) <= top_of_bar
    assert bottom_of(page.locator("main")) <= top_of_bar


def test_the_menu_opens_and_closes_by_keyboard(gm):
    open_sample(gm)
    opener, log = gm.locator("#campaign-menu > summary"), gm.get_by_role("link", name="Log", exact=True)
    opener.press("Enter")
    gm.keyboard.press("Tab")
    expect(log).to_be_focused()
    gm.keyboard.press("Escape")
    expect(log).to_be_hidden()
    expect(opener).to_be_focused()


def test_the_rules_are_searched_and_read_without_leaving_the_campaign(gm):
    open_sample(gm)
    go_to(gm, "Rules")
    gm.get_by_label("Search the rules").fill("xyzzy")
    expect(gm.locator("#result")).to_contain_text("No rule mentions “xyzzy”")
    follow(gm, "GM’s screen")
    gm.get_by_role("link", name="Work it out").first.click()
    expect(gm.locator("#workbench")).to_be_visible()
    expect(gm.locator(".campaign .tabs [aria-current]")).to_have_text("Rules")
