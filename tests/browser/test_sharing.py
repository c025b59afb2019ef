import re

from playwright.sync_api import expect

from tests.browser.steps import (
    add_entry,
    choose_to_add,
    follow,
    go_to,
    group_speed,
    leg,
    open_changes,
    open_leg,
    open_row,
    open_sample,
    press,
    row,
)


def test_a_gm_and_a_player_side_by_side(gm, player):
    # A live change, which leaves alone what the GM is typing.
    sheet = gm.locator(".entry[open]")
    sheet.get_by_label("Item", exact=True).fill("Half a wo")
    press_first(player, "Drop all but")
    expect(group_speed(gm)).to_have_text("24 miles a day")
    expect(sheet.get_by_label("Item", exact=True)).to_have_value("Half a wo")
    expect(sheet.get_by_label("Item", exact=True)).to_be_focused()
    sheet.get_by_label("Item", exact=True).clear()

    # A conflict.
    follow(player, "Gear and stats: Durgan")
    for page, name in ((gm, "Durgan the Red"), (player, "Durgan Oakfist")):
        follow(page.locator(".entry[open]"), "Stats")
        page.get_by_label("Name", exact=True).fill(name)
    press(gm, "Save stats")
    expect(row(player, "Durgan the Red")).to_be_visible()
    press(player, "Save stats")
    expect(player.get_by_role("row", name="Name Durgan the Red Durgan Oakfist")).to_be_visible()
    expect(player.get_by_label("Name", exact=True)).to_have_value("Durgan Oakfist")
    press(player, "Save stats")
    expect(row(gm, "Durgan Oakfist")).to_be_visible()

    # A secret: shown for a moment, then hidden, log and all.
    sheet = add_entry(gm, "Character", "Doppelganger", "Human")
    expect(row(player, "Doppelganger")).to_be_visible()
    follow(sheet, "Sharing")
    sheet.get_by_label("Hidden from the players").check()
    press(sheet, "Save sharing")
    expect(row(player, "Doppelganger")).to_have_count(0)
    go_to(player, "Log")
    follow(player, "Every change")
    expect(player.get_by_text("Renamed Durgan the Red")).to_be_visible()
    assert "Doppelganger" not in player.content()


def press_first(page, start):
    page.get_by_role("button", name=start).first.click()


def test_an_unsaved_plan_is_kept_while_its_forecast_follows_the_roster(gm, player):
    go_to(gm, "Travel")
    follow(gm, "To the barrow isle")
    open_leg(gm, 1).get_by_label("Distance").fill("108")
    expect(leg(gm, 1).locator("summary").first).to_contain_text(re.compile("108 miles.*27 miles a day", re.S))
    press_first(player, "Drop all but")
    expect(leg(gm, 1).locator("summary").first).to_contain_text(re.compile("108 miles.*36 miles a day", re.S))
    expect(gm.get_by_label("Distance").first).to_have_value("108")


def test_a_hidden_tab_rests(gm):
    gm.clock.install()
    open_sample(gm)
    polls = []
    gm.on("request", lambda request: "/pulse/" in request.url and polls.append(request))
    gm.evaluate("Object.defineProperty(document, 'hidden', {value: true, configurable: true})")
    gm.clock.run_for(10_000)
    assert polls == []
    gm.evaluate("delete document.hidden")
    with gm.expect_request("**/pulse/*"):
        gm.clock.run_for(1500)


def test_a_change_leaves_the_focus_where_it_is_in_a_new_entrys_form(gm, player):
    choose_to_add(gm, "Character")
    gm.get_by_label("How many").fill("3")
    press_first(player, "Drop all but")
    expect(group_speed(gm)).to_have_text("24 miles a day")
    expect(gm.get_by_label("How many")).to_be_focused()


def test_the_roster_stays_live_when_what_its_open_sheet_shows_is_gone(gm, player):
    follow(player, "Gear and stats: Durgan")
    for page in (player, gm):
        page.locator(".entry[open]").get_by_role("link", name="Edit").first.click()
        expect(page.locator(".editor")).to_be_visible()
    press(gm, "Remove item")
    expect(player.locator(".editor")).to_have_count(0)
    expect(player.locator("#trouble")).to_be_hidden()

    follow(player, "Stats")
    expect(player.get_by_role("button", name="Save stats")).to_be_visible()
    follow(gm, "Sharing")
    gm.get_by_label("Hidden from the players").check()
    press(gm, "Save sharing")
    expect(row(player, "Durgan")).to_have_count(0)


def test_a_sheet_asks_before_its_typing_is_lost(gm):
    open_sample(gm)
    sheet, asked = open_row(gm, "Durgan"), []
    follow(sheet, "Stats")
    sheet.get_by_label("Name", exact=True).fill("Durgan the Red")
    for way_out in (
        sheet.get_by_role("link", name="Position"),
        row(gm, "Ysolde"),
        gm.get_by_role("link", name="Travel"),
    ):
        gm.once("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
        way_out.click()
        expect(sheet.get_by_label("Name", exact=True)).to_have_value("Durgan the Red")
    assert asked == ["What you typed is not saved. Go on without it?"] * 3
    gm.once("dialog", lambda dialog: dialog.accept())
    follow(sheet, "Position")
    expect(sheet.get_by_label("How it goes")).to_be_visible()


def test_the_log_keeps_the_focus_on_the_same_undo_as_it_grows(gm, player):
    open_changes(gm)
    button = gm.get_by_role("button", name="Undo: Durgan is")
    button.focus()
    press_first(player, "Drop all but")
    expect(gm.get_by_text("Durgan dropped")).to_be_visible()
    expect(button).to_be_focused()


def test_a_removal_is_asked_about_and_the_player_is_told(gm, player):
    go_to(gm, "People")
    follow(gm, f"Remove {player.name}")
    expect(gm.get_by_label("Revoke every open invite too")).to_be_checked()
    expect(player.get_by_role("heading", name="Durgan")).to_be_visible()
    press(gm, f"Remove {player.name}")
    expect(player.get_by_text("You are no longer in that campaign")).to_be_visible()
