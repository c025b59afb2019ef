"""One evening at the table, run from Today, with a player following on a phone."""

import os

from playwright.sync_api import expect

from tests.browser.steps import follow, go_to, press


def shot(page, name):
    page.screenshot(path=f"/tmp/s-{name}.png", full_page=True)


def test_look(gm):
    gm.goto("/")
    press(gm, "BECMI sample")
    shot(gm, "1")
    gm.get_by_role("button", name="Set out").click()
    expect(gm.locator("#play-day")).to_be_visible()
    n = 0
    for _ in range(60):
        gm.wait_for_timeout(900)
        if gm.locator("#pass-by").count():
            shot(gm, "2")
            press(gm, "Pass by")
        elif gm.locator("#play-on").count():
            gm.locator("#play-on").click()
            n += 1
            if n == 3:
                gm.wait_for_timeout(900)
                shot(gm, "3")
        else:
            break
    shot(gm, "4")
    gm.locator("#enter-here button").click()
    gm.locator("#light-first button").click()
    for _ in range(3):
        gm.wait_for_timeout(900)
        if gm.locator("#pass-by").count():
            press(gm, "Pass by")
        else:
            gm.locator("#turn-advance").click()
    gm.wait_for_timeout(900)
    shot(gm, "5")
    gm.set_viewport_size({"width": 390, "height": 800})
    shot(gm, "6")
