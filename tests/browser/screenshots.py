"""Retakes the pictures in the docs and on the front page: `.venv/bin/python -m tests.browser.screenshots`."""

import re
import shutil
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import expect, sync_playwright

from tests.browser.conftest import QUIET_CHROMIUM
from tests.browser.steps import claim, follow, go_to, open_sample, press, roll
from tests.browser.test_grid import Board
from tests.server import serving

ROOT = Path(__file__).parents[2]
SIZE = {"width": 1200, "height": 720}  # as the front page gives it


def save(page, name):
    """Save the top of the page, without its notices, as a small file."""
    page.mouse.move(0, 0)
    page.evaluate("document.querySelector('.notices').hidden = true; scrollTo(0, 0)")
    page.wait_for_timeout(500)
    picture = Image.open(BytesIO(page.screenshot())).convert("RGB")
    if name.endswith(".png"):
        picture = picture.quantize(256, Image.Quantize.FASTOCTREE)
    picture.save(ROOT / name, optimize=True, quality=75, method=6)


def take_travels(page):
    open_sample(page)
    save(page, "docs/roster.png")
    go_to(page, "Travel")
    follow(page, "To the barrow isle")
    save(page, "docs/journey.png")
    go_to(page, "Travel")
    page.locator(".shelf a").first.click()
    for place in ("Aldercross", "Port Amber"):
        places = page.get_by_label("Pick a place from the list")
        with page.expect_response(re.compile("start=")):
            places.select_option(places.locator("option", has_text=place).get_attribute("value"))
        page.wait_for_timeout(500)
    expect(page.locator("#fastest")).to_be_visible()
    save(page, "docs/map.png")
    go_to(page, "Today")
    press(page, "Set out: To the barrow isle")
    follow(page, "Type real dice")
    roll(page, "Play until something happens")
    roll(page, "Play 3 Thaumont")
    save(page, "movement_site/home/static/home/today.webp")


def take_fight(page):
    open_sample(page)
    go_to(page, "Encounters")
    page.get_by_label("It is").select_option(label="A fight")
    page.get_by_label("Starting gap").fill("40")
    page.get_by_label("How many").fill("4")
    press(page, "Begin")
    board = Board(page)
    page.get_by_text("Paint the ground").click()
    for brush, stroke, start, end in [
        ("Water", "Block", (-6, 2), (-4, 4)),
        ("Wall", "Outline", (-2, -3), (3, 4)),
        ("Door", "Freehand", (-2, 0), (-2, 0)),
    ]:
        page.get_by_role("radio", name=brush).check()
        page.get_by_role("radio", name=stroke).check()
        board.drag(board.beside("Bandit 1", *start), board.beside("Bandit 1", *end))
        expect(page.locator("#features li", has_text=brush)).to_be_visible()
    page.reload()
    board = Board(page)
    board.click(board.beside("Bandit 1", -5, -1))
    expect(page.locator("#route")).to_have_count(1)
    save(page, "docs/grid.png")


if __name__ == "__main__":
    with TemporaryDirectory() as folder, serving(folder) as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET_CHROMIUM)
        page = browser.new_page(base_url=server.url, viewport=SIZE)
        claim(page, server)
        take_travels(page)
        take_fight(page)
