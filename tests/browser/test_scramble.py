"""Three pages type, hand over, drop, reload and go Back at random, on a network that delays and drops.

The seed fixes the choices, but not the timing. So each page reports what its user really did and saw, and the
checks hold whatever that was. SCRAMBLE_SEEDS and SCRAMBLE_STEPS make the run longer.
"""

import json
import os
import re
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path
from random import Random

import pytest
from playwright.sync_api import Error, expect

from tests.browser.conftest import PATIENCE
from tests.browser.steps import add_entry, add_item, follow, open_row, press

SEEDS = int(os.environ.get("SCRAMBLE_SEEDS", 1))
STEPS = int(os.environ.get("SCRAMBLE_STEPS", 80))
NAMES = ("Ann", "Bo")
COINS_EACH = 1000
COUNTS = ".entry[open] .stack [name=quantity]"
CONFLICT = ".entry[open] .conflict"
SENDING = ".htmx-request:not(#pulse), #trouble[data-source=user]:has-text('again')"
STEP_PATIENCE = 1500
SECONDS_TO_SETTLE = 120
CHECK_NOW = "dispatchEvent(new Event('online'))"  # a poll or a retry, without the wait for its timer


class Witness:
    """What the pages' users did and were shown. Every count that is typed is a different number."""

    def __init__(self):
        self.typed_over, self.overruled, self.finished, self.shown, self.handovers = {}, {}, set(), set(), 0

    def hear(self, line):
        if not line.text.startswith("seen "):
            return
        print(id(line.page) % 1000, line.text)  # for whoever has to explain a failure
        match json.loads(line.text.removeprefix("seen ")):
            case ["typed", count, before]:
                self.typed_over[int(count)] = int(before)
            case ["overruled", count, theirs]:
                self.overruled.setdefault(int(count), set()).add(int(theirs))
            # Chromium also reports a change when a box is left after Keep theirs has redrawn it.
            case ["finished", count] if int(count) in self.typed_over:
                self.finished.add(int(count))
            case ["shown", text]:
                self.shown.update(map(int, re.findall(r"\d+", text)))
            case ["handed"]:
                self.handovers += 1

    def drafts_of(self, count, saved):
        """A typed count, and the unsaved counts that it was typed over."""
        drafts = [count]
        while (before := self.typed_over[drafts[-1]]) in self.typed_over and before not in saved:
            drafts.append(before)
        return drafts

    def seen_before(self, count, saved):
        """The stored counts that a typist knowingly replaced."""
        drafts = self.drafts_of(count, saved)
        return {self.typed_over[drafts[-1]]}.union(*(self.overruled.get(draft, ()) for draft in drafts))


class Network:
    """Holds each of a script's requests, and each reply, until a later step lets it through or loses it."""

    def __init__(self, random):
        self.random, self.held, self.is_mended = random, [], False

    def catch(self, route):
        if self.is_mended or route.request.resource_type != "xhr":
            route.continue_()
        else:
            self.held.append((route, None))

    def pass_some(self):
        waiting, self.held = self.held, []
        for route, reply in waiting:
            chance = self.random.random()
            with suppress(Error):  # its page may have given it up
                if chance < 0.3 and not self.is_mended:
                    self.held.append((route, reply))
                elif chance < 0.38 and not self.is_mended:
                    route.abort()
                elif reply:
                    route.fulfill(response=reply)
                else:
                    self.held.append((route, route.fetch()))

    def mend(self):
        self.is_mended = True
        while self.held:
            self.pass_some()


def act(page, random):
    """Do one thing that the page now allows."""

    def one_of(selector):
        found = page.locator(selector).all()
        return random.choice(found) if found else None

    chance, box = random.random(), one_of(COUNTS)
    if not page.locator("#roster").count():
        follow(page, "Roster")
    elif (answer := one_of(".entry[open] .problems .actions > *")) and chance < 0.5:
        answer.click()
    elif not box or chance < 0.04:
        page.locator(".entry:not([open]) > summary").first.click()
    elif chance < 0.08:
        page.evaluate(random.choice(["location.reload()", "history.back()"]))
    elif chance < 0.35:
        box.fill(str(random.randrange(10_000, 900_000)))
    elif chance < 0.6:
        page.keyboard.press("Enter" if page.locator(f"{COUNTS}:focus").count() else "Escape")
    elif chance < 0.7 and (state := one_of(".entry[open] .stack select")):
        state.focus()
        state.select_option(random.choice(["carried", "dropped"]))
    elif move := one_of(".entry[open] form[id^=give-]"):
        move.get_by_label("Quantity").fill(random.choice(["1", "7", "250", ""]))
        move.get_by_label("Give to").select_option(label=random.choice(NAMES))
        press(move, "Give")
    elif link := one_of(".entry[open] .links a:first-child"):
        link.click()


def new_campaign(page):
    page.goto("/campaigns/new/")
    page.get_by_label("Campaign name").fill("Scramble")
    press(page, "Create the campaign")
    for name in NAMES:
        add_item(add_entry(page, "Character", name, "Human"), "Gold coins", COINS_EACH)
    return re.search(r"/campaigns/(\d+)/", page.url)


def settle(page, roster):
    """Finish what is half done, as a user would, and wait until the page has nothing more to send."""
    deadline, hindrance = time.monotonic() + SECONDS_TO_SETTLE, ""
    while time.monotonic() < deadline:
        try:
            page.wait_for_load_state()
            if not page.locator("#roster").count():
                page.goto(roster)
            page.evaluate(f"document.activeElement.blur(); {CHECK_NOW}")
            # In one look, since a reply between two could end the sending and bring a conflict.
            if not page.locator(f"{CONFLICT}, {SENDING}").count():
                return
            if page.locator(CONFLICT).count():
                # A reply may take the conflict away first, so this is not waited for long.
                page.get_by_role("link", name="Keep theirs").first.click(timeout=STEP_PATIENCE)
        except Error as error:  # it may be loading still
            hindrance = error
        page.wait_for_timeout(50)
    pytest.fail(f"The page never came to rest. {hindrance}\n{page.locator('body').aria_snapshot()}")


@pytest.mark.parametrize("seed", range(SEEDS))
def test_no_coin_and_no_edit_is_lost_in_a_scramble(gm, site, site_folder, open_page, seed):
    random, witness = Random(seed), Witness()
    network, (roster, campaign) = Network(random), new_campaign(gm).group(0, 1)
    pages = [open_page(**site) for _ in range(3)]
    for page in pages:
        page.add_init_script(path=Path(__file__).with_name("scramble.js"))
        page.on("console", witness.hear)
        page.on("dialog", lambda dialog: dialog.dismiss())  # nobody agrees to lose their typing
        page.goto(f"{roster}log/")
        follow(page, "Roster")
        open_row(page, NAMES[0])
        page.route("**/campaigns/**", network.catch)
        page.set_default_timeout(STEP_PATIENCE)

    steps = 0
    while steps < STEPS or not (len(witness.finished) > 3 and witness.handovers):
        steps += 1
        assert steps < 10 * STEPS, "The pages no longer do what they are asked."
        page = random.choice(pages)
        with suppress(Error):  # the page changed under the user's hand
            if page.url == "about:blank":
                page.goto(roster)
            page.wait_for_load_state()  # no person would be quicker than its scripts
            act(page, random)
            page.evaluate(CHECK_NOW)
        network.pass_some()
    network.mend()
    for page in pages:
        page.set_default_timeout(PATIENCE)
        settle(page, roster)

    with closing(sqlite3.connect(site_folder / "marching-order.sqlite3")) as database:
        items = database.execute(
            "SELECT item.id, entry.name, quantity, state FROM roster_item AS item "
            "JOIN roster_entry AS entry ON entry.id = bearer_id WHERE item.campaign_id = ?",
            [campaign],
        ).fetchall()
        log = database.execute(
            "SELECT sentence, rows FROM campaigns_event WHERE campaign_id = ? ORDER BY id", [campaign]
        )
        log = [(sentence, json.loads(rows)) for sentence, rows in log]
    counted = [
        (row["before"]["quantity"], row["after"]["quantity"])
        for sentence, rows in log
        if sentence.startswith(tuple(f"{name}:" for name in NAMES))
        for row in rows
        if row["before"]["quantity"] != row["after"]["quantity"]
    ]
    print(*(sentence for sentence, _ in log), sep="\n")
    saved = {after for _, after in counted}
    print(f"{steps} steps, {len(witness.finished)} edits, {len(saved)} saved, {len(log)} changes")

    # Coins come and go only as a typist meant them to, and each edit and handover is made at most once.
    assert [edit for edit in counted if edit[0] not in witness.seen_before(edit[1], saved)] == []
    meant = len(NAMES) * COINS_EACH + sum(after - before for before, after in counted)
    assert sum(quantity for _, _, quantity, _ in items) == meant
    assert len(saved) == len(counted)
    assert sum(sentence.startswith("Moved") for sentence, _ in log) <= witness.handovers

    # Each finished edit was saved, shown as not saved, or typed over by one that was.
    told = saved | (witness.shown & witness.typed_over.keys())
    assert witness.finished - {draft for count in told for draft in witness.drafts_of(count, saved)} == set()

    for page in pages:
        for name in NAMES:
            load = sum(count for _, bearer, count, state in items if bearer == name and state == "carried")
            summary = page.locator("summary").filter(has=page.get_by_text(name, exact=True))
            expect(summary.locator(".load")).to_have_text(f"{load:,} cn")
        for item, _, quantity, state in items:
            if page.locator(f".entry[open] #stack-{item}").count():
                expect(page.locator(f"#stack-{item}-quantity")).to_have_value(str(quantity))
                expect(page.locator(f"#stack-{item}-state")).to_have_value(state)
