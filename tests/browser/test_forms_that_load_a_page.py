"""The rules of live editing hold too for forms that the browser itself sends."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import follow, open_sample, press

PHONE = {"viewport": {"width": 380, "height": 800}, "has_touch": True}


@pytest.fixture
def day_page(gm):
    open_sample(gm)
    gm.goto(f"{gm.url}journeys/")
    follow(gm, "To the barrow isle")
    press(gm, "Set out")
    press(gm, "Play 1 Thaumont")
    follow(gm, "Note, overrule or undo 1 Thaumont")
    return gm


def test_a_note_saved_offline_is_sent_when_the_network_returns(day_page):
    day_page.locator("#note textarea").fill("The ferryman lied.")
    day_page.context.set_offline(True)
    press(day_page, "Save the note")
    expect(day_page.locator("#trouble")).to_contain_text("will be sent again")
    day_page.context.set_offline(False)
    expect(day_page.locator(".diary")).to_contain_text("The ferryman lied.")


def test_a_refused_note_is_kept_in_view_when_its_day_is_taken_back(day_page, site, open_page):
    address, other = day_page.url, open_page(**site)
    day_page.locator("#note textarea").fill("The ferryman lied.")
    other.goto(address)
    other.locator("#note textarea").fill("It rained.")
    press(other, "Save the note")
    expect(other.locator(".diary")).to_contain_text("It rained.")
    press(day_page, "Save the note")
    expect(day_page.locator(".conflict")).to_be_in_viewport()
    other.goto(address)
    follow(other, "Undo from this day")
    press(other, "Undo all of this")
    expect(day_page.locator(".notices")).to_contain_text("The ferryman lied.")
    expect(day_page.locator("#note")).to_have_count(0)


def test_two_quick_taps_are_one_press_even_across_a_new_page(site, open_page):
    phone = open_page(**site, **PHONE)
    open_sample(phone)
    phone.goto(f"{phone.url}people/")
    button, invites = phone.get_by_role("button", name="Make an invite"), phone.locator(".invite")
    phone.clock.set_fixed_time("2030-01-01T20:00:00.000")
    button.tap()
    expect(invites).to_have_count(1)
    for time in ("00.400", "02.000"):
        phone.clock.set_fixed_time(f"2030-01-01T20:00:{time}")
        phone.wait_for_timeout(600)  # so that the browser itself does not count two together
        phone.evaluate("scrollTo(0, 0)")
        button.tap()
    expect(invites).to_have_count(2)
    phone.reload()
    expect(invites).to_have_count(2)
