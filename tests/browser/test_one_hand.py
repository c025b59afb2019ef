"""The roster and Today on a phone: what fits the screen, and how many taps the usual things take."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import choose_for_group, follow, open_row, open_sample, press, row

PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True}


@pytest.fixture
def phone(site, open_page):
    phone = open_page(**site, **PHONE)
    open_sample(phone)
    return phone


@pytest.fixture
def mine(phone):
    """The page of whoever plays Ysolde, who has what a player uses up."""
    roster, sheet = phone.url, open_row(phone, "Ysolde")
    sheet.get_by_label("Item", exact=True).fill("6 torches, iron rations, 20 gp")
    press(sheet, "Add item")
    expect(sheet.get_by_label("Quantity of Torch")).to_have_value("6")
    follow(sheet, "Sharing")
    sheet.get_by_label("Played by").select_option(label="gm")
    press(sheet, "Save sharing")
    expect(row(phone, "Ysolde")).to_contain_text("yours")
    phone.goto(f"{roster}mine/")
    return phone


def expect_in_reach(control):
    """It is wholly on the screen with no scrolling, and nothing covers its foot."""
    expect(control).to_be_in_viewport(ratio=1)
    assert control.evaluate("""control => {
        const { left, bottom } = control.getBoundingClientRect();
        return control.contains(document.elementFromPoint(left + 6, bottom - 3));
    }""")


def tap(control):
    expect_in_reach(control)
    control.tap()


def test_the_roster_shows_the_speed_and_three_entries_without_scrolling(phone):
    for part in (
        phone.locator(".head .figure").first,
        *(row(phone, name) for name in ("Ysolde", "Cinder", "Brannoc")),
    ):
        expect_in_reach(part)


def test_burning_a_torch_takes_one_tap_and_three_quick_taps_burn_three(mine):
    less = mine.get_by_role("button", name="One less Torch")
    tap(less)
    expect(mine.get_by_label("Quantity of Torch")).to_have_text("5")
    for _ in range(3):
        less.tap()
    expect(mine.get_by_label("Quantity of Torch")).to_have_text("2")


def test_mine_fits_what_a_player_usually_needs_on_one_screen(mine):
    for name in ("Arrows", "Torch", "Iron rations (a week)", "Gold coins"):
        expect_in_reach(mine.get_by_role("button", name=f"One less {name}"))
    expect_in_reach(mine.get_by_role("button", name="Drop Backpack"))


def test_giving_to_another_takes_two_taps(mine):
    tap(mine.get_by_label("Give Torch"))
    tap(mine.get_by_role("button", name="To Durgan"))
    expect(mine.locator("#notices")).to_contain_text("Moved 6 × Torch from Ysolde to Durgan.")
    press(mine, "Undo")
    expect(mine.get_by_label("Quantity of Torch")).to_have_text("6")


def test_minus_and_plus_on_a_sheet_follow_a_count_that_was_just_typed(phone):
    sheet = open_row(phone, "Ysolde")
    expect_in_reach(sheet.get_by_label("Item", exact=True))
    sheet.get_by_label("Quantity of Arrows").fill("12")
    for name in ("less", "less", "more", "less"):
        sheet.get_by_role("button", name=f"One {name} Arrows").tap()
    expect(sheet.get_by_label("Quantity of Arrows")).to_have_value("10")
    expect(row(phone, "Ysolde")).to_contain_text("370 cn")


def test_what_a_haul_leaves_is_picked_up_later(phone):
    choose_for_group(phone, "Share out a haul")
    phone.get_by_label("What was found").fill("9000 gp")
    phone.get_by_label("Anything left stays at").fill("The crypt")
    phone.get_by_label("Aim").select_option(label="Keep to 18 miles a day")
    expect(phone.locator(".verdict")).to_contain_text("leave 2,757")
    press(phone, "Share it out")
    expect(row(phone, "The crypt")).to_contain_text("2,757 × Gold coins")
    row(phone, "The crypt").tap()
    follow(phone, "Pick up: The company")
    press(phone, "Share it out")
    expect(row(phone, "The crypt")).to_contain_text("Nothing is here.")
