"""A floor plan in Chromium: lined up by clicks, and then under the grid on every screen."""

from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect

from tests.browser.steps import follow, go_to, press
from tests.browser.test_pictures import MAGENTA, share_shown
from tests.site.pictures.drawn import file_of


def click_pixel(page, x, y):
    """Click the place on the screen where a pixel of the plan is."""
    on_screen = page.locator("#backdrop").evaluate(
        "(plan, [x, y]) => new DOMPoint(x, y).matrixTransform(plan.getScreenCTM()).toJSON()", [x, y]
    )
    page.mouse.click(on_screen["x"], on_screen["y"])


def test_a_plan_is_lined_up_by_clicks_and_follows_on_a_players_screen(gm, player):
    go_to(gm, "Encounters")
    press(gm, "Begin")
    player.goto(gm.url)
    assert share_shown(player) == 0
    follow(gm, "Grid and floor plan")
    assert Axe().run(gm).violations_count == 0
    data = file_of(Image.new("RGB", (3000, 2000), MAGENTA))
    gm.get_by_label("A PNG, JPEG or WebP").set_input_files(
        {"name": "crypt 15x10.png", "mimeType": "image/png", "buffer": data}
    )
    press(gm, "Add the floor plan")
    expect(gm.locator("#result")).to_contain_text("15 × 10 squares")
    gm.get_by_label("Squares across it").fill("12")
    expect(gm.locator("#result")).to_contain_text("12 × 8 squares")

    # Squares of 150 pixels, inside a margin of 40.
    gm.get_by_label("To line it up").select_option(label="Click on the plan")
    for number, corner in enumerate([(1390, 940), (1540, 940), (1990, 1390), (190, 1840)], 1):
        click_pixel(gm, *corner)
        expect(gm.locator("#trial-grid .clicked")).to_have_count(number)
    expect(gm.locator("#result")).to_contain_text("20 × 13 squares")
    assert Axe().run(gm).violations_count == 0
    press(gm, "Save the grid")

    expect(player.locator("#overlay[data-figures^='20 13 ']")).to_be_attached()
    finest = player.locator("#backdrop image[data-level='0']")
    press(player, "Show the whole grid")
    for _ in range(6):
        player.get_by_label("Zoom in").click()
    expect(finest.first).to_be_attached()
    expect(player.locator("#backdrop image:not([data-level='0'])")).to_have_count(1)
    assert share_shown(player) > 0.3

    follow(gm, "Grid and floor plan")
    press(gm, "Remove the floor plan")
    expect(player.locator("#backdrop image")).to_have_count(0)
