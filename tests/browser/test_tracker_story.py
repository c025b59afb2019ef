"""Dragging the order of turns, going back, and ending an encounter."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.steps import follow, go_to, open_sample, press
from tests.browser.test_encounters import it_is, set_up, take


def expect_order(page, *numbers):
    expect(page.locator("#order li p > a")).to_have_text([f"Bandit {number}" for number in numbers])


def drag_points(page, moved, target):
    """Where a row's grip is, and the lower part of another row."""
    page.locator("#order").evaluate("form => form.scrollIntoView({ block: 'center', behavior: 'instant' })")
    rows = page.locator("#order li")
    grip, row = rows.nth(moved).locator(".grip").bounding_box(), rows.nth(target).bounding_box()
    x = grip["x"] + grip["width"] / 2
    return (x, grip["y"] + grip["height"] / 2), (x, row["y"] + row["height"] * 0.8)


def test_the_order_is_dragged_with_a_mouse_and_escape_gives_up(gm):
    open_sample(gm)
    set_up(gm, "A chase: the foes flee", 30, foes=4)
    for is_given_up in (True, False):
        start, end = drag_points(gm, 0, 2)
        gm.mouse.move(*start)
        gm.mouse.down()
        gm.mouse.move(*end, steps=4)
        expect(gm.locator("#order .lands-before")).to_contain_text("Bandit 4")
        if is_given_up:
            gm.keyboard.press("Escape")
        gm.mouse.up()
    expect_order(gm, 2, 3, 1, 4)
    press(gm.locator("#notices"), "Undo")
    expect_order(gm, 1, 2, 3, 4)


def test_the_order_is_dragged_with_a_finger(site, open_page):
    page = open_page(**site, viewport={"width": 375, "height": 700}, has_touch=True)
    open_sample(page)
    set_up(page, "A chase: the foes flee", 30, foes=3)
    start, end = drag_points(page, 0, 2)
    screen = page.context.new_cdp_session(page)
    for type, points in [("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])]:
        screen.send(
            "Input.dispatchTouchEvent", {"type": type, "touchPoints": [{"x": x, "y": y} for x, y in points]}
        )
    expect_order(page, 2, 3, 1)


def test_by_side_the_gm_picks_who_acts(gm):
    open_sample(gm)
    set_up(gm, "A fight", 30, foes=3)
    gm.get_by_role("switch", name="Take turns by side").click()
    expect(gm.get_by_role("switch")).to_be_checked()
    follow(gm, "Act now: Bandit 3")
    it_is(gm, 1, "Bandit 3")


@pytest.mark.parametrize("has_script", [True, False])
def test_steps_come_back_and_an_encounter_is_ended_and_reopened(site, open_page, has_script):
    gm = open_page(**site, java_script_enabled=has_script)

    def expect_no_violation():
        assert not has_script or Axe().run(gm).response["violations"] == []

    open_sample(gm)
    set_up(gm, "A fight", 30, foes=3)
    for number in (1, 2):
        take(gm, "Stay put", f"Bandit {number}: Stays put.")
    follow(gm, "Undo from here: Bandit 1: Stays put.")
    expect_no_violation()
    press(gm, "Undo 2 steps")
    it_is(gm, 1, "Bandit 1")
    press(gm.locator("#notices"), "Undo")
    it_is(gm, 1, "Bandit 3")

    gm.get_by_text("End the encounter").click()
    expect_no_violation()
    gm.get_by_label("Or in your own words").fill("They took the toll")
    press(gm, "End it")
    expect(gm.locator("#whose")).to_contain_text("They took the toll")
    expect(gm.locator("#order")).to_be_hidden()
    expect_no_violation()
    go_to(gm, "Encounters")
    gm.get_by_text("1 that is over").click()
    expect_no_violation()
    follow(gm, "Fight")
    press(gm, "Reopen it")
    it_is(gm, 1, "Bandit 3")
