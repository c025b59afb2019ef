"""Fixtures that open Chromium on a real server."""

import os
import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.steps import claim, follow, go_to, open_row, open_sample, press
from tests.server import serving

# How long to wait before a test fails. One that passes never waits so long, even on a busy machine.
PATIENCE = 20_000
expect.set_options(timeout=PATIENCE)

QUIET_CHROMIUM = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("There is no chromium on the PATH.")
    return {**browser_type_launch_args, "executable_path": chromium, "args": QUIET_CHROMIUM}


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory):
    return tmp_path_factory.mktemp("data")


@pytest.fixture(scope="session")
def site(browser, site_folder):
    """A claimed site that tests share, as options for a signed-in browser. Each makes its own campaign."""
    with serving(site_folder) as server, browser.new_context() as context:
        claim(context.new_page(), server)
        yield {"base_url": server.url, "storage_state": context.storage_state()}


@pytest.fixture
def open_page(browser):
    """Opens pages, and fails the test if a script throws or the content security policy is broken."""
    contexts, complaints = [], []

    def open_page(**options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: complaints.append(str(error)))
        page.on(
            "console", lambda line: "Content Security Policy" in line.text and complaints.append(line.text)
        )
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert complaints == []


@pytest.fixture
def gm(site, open_page):
    return open_page(**site)


@pytest.fixture
def player(gm, open_page, request):
    """On a phone, at the sample campaign's table, by its invite."""
    open_sample(gm)
    go_to(gm, "People")
    press(gm, "Make an invite")
    expect(gm.get_by_alt_text("A QR code for the invite link")).to_be_visible()
    page = open_page(viewport={"width": 360, "height": 740})
    page.goto(gm.get_by_label("Invite link 1").input_value())
    page.name = f"wren{abs(hash(request.node.name)) % 10**6}"
    page.get_by_label("Your name").fill(page.name)
    page.get_by_label("Password", exact=True).fill("hazel-wand-4")
    page.get_by_label("Password again").fill("hazel-wand-4")
    press(page, "Join")
    expect(page.get_by_text("No character is yours yet")).to_be_visible()
    expect(gm.get_by_text(page.name, exact=True)).to_be_visible()
    follow(gm, "Roster")
    sheet = open_row(gm, "Durgan")
    follow(sheet, "Sharing")
    sheet.get_by_label("Played by").select_option(label=page.name)
    press(sheet, "Save sharing")
    expect(page.get_by_role("heading", name="Durgan")).to_be_visible()
    return page
