import re
import secrets

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.steps import claim, follow, go_to, open_row, open_sample, press
from tests.browser.test_every_page import SCREENS
from tests.server import serving


def set_up(page, kind, gap, foes):
    """On the line, with nobody from the roster yet."""
    go_to(page, "Encounters")
    page.get_by_label("It is").select_option(label=kind)
    if kind == "A fight":
        page.get_by_label("Played on").select_option("line")
    page.get_by_label("Starting gap").fill(str(gap))
    page.get_by_label("The party", exact=True).select_option(label="Nobody yet")
    page.get_by_label("How many").fill(str(foes))
    press(page, "Begin")


def enlist(page, *names):
    follow(page, "Add from the roster")
    for name in names:
        page.get_by_label(name, exact=True).check()
    page.get_by_label("Side").select_option(label="The party")
    press(page, "Add them")


def place(page, what, **boxes):
    follow(page.get_by_role("navigation", name="Place something"), what)
    for name, value in boxes.items():
        page.locator(f"[name={name}]").fill(str(value))
    press(page, "Place it")


def option(page, label):
    return page.locator("#now button[name=option]:visible").filter(has=page.get_by_text(label, exact=True))


def it_is(page, round, name):
    expect(page.locator("#whose")).to_have_text(re.compile(rf"Round {round}\s+{name}’s turn"))


def take(page, label, told, *faces):
    """With faces, by typing real dice."""
    if faces:
        page.get_by_role("button", name=f"Type real dice: {label}", exact=True).click()
        for number, face in enumerate(faces):
            page.locator(".die input").nth(number).fill(str(face))
        press(page, "Use these dice")
    else:
        option(page, label).click()
    expect(page.locator(".latest")).to_contain_text(told)


def test_a_wfrp_2e_ambush_with_a_reload_abandoned_and_begun_again(gm):
    open_sample(gm, "WFRP 2e")
    set_up(gm, "A fight", 16, foes=2)
    enlist(gm, "Reeve Kaltbach")
    gm.get_by_text("Surprise", exact=True).click()
    gm.locator(".option", has_text="Surprise the foes").get_by_label("Bandit 2").check()
    take(gm, "Surprise the foes", "Bandit 2: Alert.")
    take(gm, "Roll initiative", "Initiative 43", 10, 5, 1)
    expect(gm.locator("#order li a")).to_have_text(["Reeve Kaltbach", "Bandit 1", "Bandit 2"])

    it_is(gm, 1, "Reeve Kaltbach")
    take(gm, "Standard attack", "Standard attack.")
    expect(option(gm, "Standard attack")).to_have_count(0)
    take(gm, "Reload", "1 of 4 half actions")
    it_is(gm, 1, "Bandit 2")
    expect(gm.locator("#order li", has_text="Bandit 1")).to_contain_text("Surprised: loses round 1")
    take(gm, "Charge Reeve Kaltbach", "Charges 16 yards")

    it_is(gm, 2, "Reeve Kaltbach")
    take(gm, "End the turn", "Reeve Kaltbach: Abandons the reload, wasting 1 half action. Ends the turn.")
    press(gm.locator(".latest"), "Undo")
    it_is(gm, 2, "Reeve Kaltbach")
    take(gm, "Swift attack", "Abandons the reload, wasting 1 half action.")
    it_is(gm, 2, "Bandit 1")
    take(gm, "End the turn", "Bandit 1: Ends")
    take(gm, "End the turn", "Bandit 2: Ends")

    take(gm, "Reload", "2 of 4 half actions")
    take(gm, "End the turn", "Bandit 1: Ends")
    take(gm, "End the turn", "Bandit 2: Ends")
    gm.reload()
    it_is(gm, 4, "Reeve Kaltbach")
    take(gm, "Go on with the reload", "Finishes the reload.")


def test_a_wfrp_1e_chase_across_the_rooftops_ends_in_the_river(open_page, tmp_path):
    with serving(tmp_path) as server:
        gm = open_page(base_url=server.url, **SCREENS["dark phone"])
        claim(gm, server)
        open_sample(gm, "WFRP 1e")
        set_up(gm, "A chase: the party flees", 30, foes=1)
        enlist(gm, "Mirelle")
        it_is(gm, 1, "Mirelle")
        place(gm, "Rough ground", name="the tiles", start=32, length=4)
        place(gm, "Gap", name="the alley", start=40, length=4, height=6)
        place(gm, "Drop", name="the gable", start=50, height=5)
        place(gm, "Water", name="the river", start=50, length=12)
        expect(gm.locator("#outlook")).to_contain_text("Nobody ever catches Mirelle.")

        expect(option(gm, "Run")).to_contain_text("10 yards 40% unhurt")
        take(gm, "Run", "Mirelle: Runs 10 yards, to the alley.", 41, 2)
        gm.get_by_label("Go no further than").fill("32")
        expect(option(gm, "Run")).to_contain_text("32 yards")
        take(gm, "Run", "Bandit: Runs 32 yards")
        take(gm, "Leap the alley", "Leaps 6 yards, and clears it.", 6)
        take(gm, "Run", "Bandit: Runs 8 yards, to the alley.", 40)
        take(gm, "Run", "Mirelle: Runs 6 yards, to the gable.")
        expect(option(gm, "Leap the alley")).to_contain_text("67% to clear")
        take(gm, "Leap the alley", "Leaps 4 yards, and clears it.", 4)
        take(gm, "Jump down the gable", "Mirelle: Jumps down 5 yards. Lands unhurt.", 3)
        take(gm, "Run", "Bandit: Runs 6 yards, to the gable.")
        take(gm, "Swim", "Mirelle: Swims 6⅔ yards")
        take(gm, "Jump down the gable", "Bandit: Jumps down 5 yards. 4 W lost", 1, 6)
        address = gm.url.removeprefix(server.url)

    with serving(tmp_path) as server:
        gm.goto(server.url + address)
        it_is(gm, 6, "Mirelle")
        take(gm, "Swim", "to the bank.")
        expect(gm.locator("#now")).to_contain_text("Drowning: dead in 6 rounds")
        for round in range(1, 7):
            take(gm, "Struggle", f"Round {round} under water.")
            if round < 6:
                take(gm, "Stay put", "Mirelle: Stays put.")
        expect(gm.locator(".latest")).to_contain_text("1 W lost. Drowned.")
        go_to(gm, "Log")
        expect(gm.get_by_text("Risk test, passed on 1–40: rolled 41")).to_be_visible()
        follow(gm, "Roster")
        expect(open_row(gm, "Mirelle")).to_contain_text("Hurt: 4 of 6 W left.")


@pytest.mark.parametrize("has_script", [True, False])
def test_the_order_is_changed_and_two_turns_are_undone(site, open_page, has_script):
    gm = open_page(**site, java_script_enabled=has_script)
    open_sample(gm)
    set_up(gm, "A fight", 300, foes=3)
    order = gm.locator("#order li a")
    press(gm, "Move Bandit 1 later")
    expect(order).to_have_text(["Bandit 2", "Bandit 1", "Bandit 3"])
    press(gm, "Move Bandit 3 earlier")
    expect(order).to_have_text(["Bandit 2", "Bandit 3", "Bandit 1"])
    take(gm, "Stay put", "Bandit 2: Stays put.")
    take(gm, "Stay put", "Bandit 3: Stays put.")
    follow(gm, "Undo from here: Bandit 2: Stays put.")
    press(gm, "Undo 2 steps")
    it_is(gm, 1, "Bandit 2")


def test_a_player_takes_their_turn_on_a_phone_and_each_screen_follows_the_other(gm, open_page):
    open_sample(gm)
    go_to(gm, "People")
    press(gm, "Make an invite")
    player, name = open_page(**SCREENS["dark phone"]), f"wren{secrets.token_hex(3)}"
    player.goto(gm.get_by_label("Invite link 1").input_value())
    player.get_by_label("Your name").fill(name)
    for label in ("Password", "Password again"):
        player.get_by_label(label, exact=True).fill("hazel-wand-4")
    press(player, "Join")
    expect(player.get_by_text("No character is yours yet")).to_be_visible()
    follow(gm, "Roster")
    follow(sheet := open_row(gm, "Durgan"), "Sharing")
    sheet.get_by_label("Played by").select_option(label=name)
    press(sheet, "Save sharing")
    expect(player.get_by_role("heading", name="Durgan")).to_be_visible()
    set_up(gm, "A fight", 300, foes=1)
    enlist(gm, "Durgan")

    player.goto(gm.url)
    it_is(player, 1, "Bandit")
    expect(option(player, "Run")).to_have_count(0)
    take(gm, "Run", "Bandit: Runs 120 ft")
    it_is(player, 1, "Durgan")
    assert Axe().run(player).response["violations"] == []
    player.get_by_label("Go no further than").fill("5")
    expect(option(player, "Run")).to_have_text(re.compile(r"Run\s+5 ft"))
    take(player, "Run", "Durgan: Runs 5 ft")
    expect(player.locator("#now")).to_be_focused()
    it_is(gm, 2, "Bandit")


@pytest.mark.parametrize("screen", SCREENS)
def test_each_kind_of_page_fits_the_screen_and_passes_axe(site, open_page, screen):
    page, faults = open_page(**site, **SCREENS[screen]), []

    def check():
        if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            faults.append((page.url, "too wide"))
        violations = Axe().run(page).response["violations"]
        faults.extend(
            (page.url, violation["id"], violation["nodes"][0]["html"][:120]) for violation in violations
        )

    open_sample(page, "24-System")
    set_up(page, "A chase: the foes flee", 8, foes=2)
    place(page, "Gap", start=8, length=2)
    take(page, "End the turn", "Holds the Leg action.")
    tracker = page.url
    for summary in page.locator("summary").all()[::-1]:
        if summary.is_visible():
            summary.click()
    check()
    page.get_by_role("button", name="Type real dice: Leap the gap").first.click()
    expect(page.locator(".die input")).to_have_count(2)
    check()
    for link in (
        "Encounters",
        "Change the encounter",
        "Add from the roster",
        "Make foes",
        "Bandit 1",
        "Water",
    ):
        page.goto(tracker)
        follow(page, link)
        check()
    assert faults == []
