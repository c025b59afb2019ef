"""One evening at the table, run from Today, with a player following on a phone."""

import re

from playwright.sync_api import expect

from tests.browser.steps import follow, go_to, press, roll


def expect_on_both(gm, player, selector, text):
    for page in (gm, player):
        expect(page.locator(selector)).to_contain_text(text)


def sail_and_get_lost(gm, player):
    press(gm, "Set out: To the barrow isle")
    roll(gm, "Play until something happens")
    expect_on_both(gm, player, "#lately", "Reached: The toll bridge.")
    for day in (3, 4, 5):
        roll(gm, f"Play {day} Thaumont")
    expect_on_both(gm, player, "#where", "in hex 4012 (forest)")

    roll(gm, "Play 6 Thaumont", lost=1)
    expect(gm.locator("#lately li").first).to_contain_text("Lost: no progress.")
    expect(gm.locator("#reveal")).to_contain_text("They think that they are at 4112.")
    expect(player.locator("#where")).to_contain_text("in hex 4112")
    expect(player.locator("#lately li").first).to_contain_text("12 miles covered.")
    expect(player.locator("main")).not_to_contain_text("Lost")
    press(gm, "Tell the players")
    expect(player.locator("#where")).to_contain_text("in hex 4012")


def flee_from_wolves(gm, player):
    roll(gm, "Play 7 Thaumont", encounter=1)
    expect(gm.locator("#meeting h2")).to_have_text("8 wolves, 160 yards off")
    expect(player.locator("#lately")).to_contain_text("An encounter!")
    expect(player.locator("main")).not_to_contain_text("wolves")

    press(gm, "Flee, in a chase")
    expect(gm.get_by_text("The sides are 480 ft apart.")).to_be_visible()
    expect(player.get_by_role("link", name="Open the tracker")).to_be_visible()
    gm.get_by_role("button", name=re.compile("^Run")).first.click()
    expect(gm.get_by_text("Brannoc’s turn")).to_be_visible()
    gm.get_by_text("End the encounter").click()
    press(gm, "The party got away")
    follow(gm, "Back to Today")
    expect_on_both(gm, player, "#lately", "Met 8 wolves: got away.")


def delve_until_a_torch_fails(gm, player):
    press(gm, "Enter The barrow")
    expect(gm.get_by_text("The drowned king lies 600 ft in")).to_be_visible()
    press(gm.locator("#light-first"), "Porter 1 lights a torch")
    expect_on_both(gm, player, "#lights", "Porter 1’s torch: 6 turns left")
    expect(player.locator("main")).not_to_contain_text("The drowned king lies")

    take_turns(gm, "Next turn: move on", range(1, 6))
    expect_on_both(gm, player, "#light-warning", "Porter 1’s torch will fail by the end of the next turn.")
    expect_on_both(gm, player, "#rest-due", "A turn of rest is due.")
    expect_on_both(gm, player, "#way-out", "300 ft from the way out")
    take_turns(gm, "Rest", [6])
    expect_on_both(gm, player, "#lately", "Porter 1’s torch burns out.")
    expect_on_both(gm, player, "#light-warning", "No light is burning.")
    press(gm.locator("#light-first"), "Porter 2 lights a torch")


def take_turns(gm, button, turns):
    """Every second turn has a wandering check, and so a die."""
    for turn in turns:
        (press if turn % 2 else roll)(gm, button)
        expect(gm.get_by_role("heading", name=f"Turn {turn + 1}")).to_be_visible()


def take_the_hoard_home(gm, player):
    gm.locator("#pick-up").get_by_label("Aim").select_option(label="Keep to 12 miles a day")
    press(gm, "Take what lies here")
    expect_on_both(gm, player, "#lately", "picked up 5,623 cn (4,000 × Gold coins, Crown of the drowned king")
    expect_on_both(gm, player, "#lately", "at The barrow, and left 3,377 cn.")
    expect(player.locator("#mine")).to_contain_text("coins")
    take_turns(gm, "Head back", [7])
    take_turns(gm, "Next turn: head back", range(8, 12))
    press(gm, "Leave The barrow")
    press(gm, "Go back the way they came")
    roll(gm, "Play until something happens")
    expect_on_both(gm, player, "#where", "at Highgate (1407)")
    expect(gm.get_by_role("heading", name="Arrived")).to_be_visible()


def test_an_evening_is_played_without_leaving_today(gm, player):
    go_to(gm, "Today")
    follow(gm, "Type real dice")
    visited = set()
    for page in (gm, player):
        page.on("framenavigated", lambda frame: visited.add(re.search(r"/\d+/(\w*)", frame.url)[1]))

    sail_and_get_lost(gm, player)
    flee_from_wolves(gm, player)
    roll(gm, "Play until something happens")
    expect(gm.locator("#lately")).to_contain_text("Reached: Goblins in ambush.")
    roll(gm, "Play until something happens")
    expect_on_both(gm, player, "#where", "at The barrow (4412)")
    delve_until_a_torch_fails(gm, player)
    take_the_hoard_home(gm, player)
    assert visited == {"today", "encounters"}
