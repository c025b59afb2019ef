import io
import math
from itertools import product

from axe_playwright_python.sync_playwright import Axe
from PIL import Image, ImageDraw
from playwright.sync_api import expect

from tests.browser.steps import follow, go_to, open_sample, press

SIZE = (1030, 660)


def pixel(column, row):
    """Return a hex's centre, on a picture with pointy tops whose odd rows are set to the right."""
    return column * 60 - 20 + 30 * (row % 2), row * 30 * math.sqrt(3) - 10


def upload_picture(page):
    picture, file = Image.new("RGB", SIZE, "ivory"), io.BytesIO()
    pen = ImageDraw.Draw(picture)
    for column, row in product(range(1, 17), range(1, 13)):
        colour = "#6a9a58" if column + row > 15 else "#e0d590"
        pen.regular_polygon((*pixel(column, row), 60 / math.sqrt(3)), 6, 30, colour, "black")
    picture.save(file, "PNG")
    open_sample(page)
    go_to(page, "Travel")
    follow(page, "Add a map")
    page.locator("#upload [type=file]").set_input_files(
        {"name": "marches.png", "mimeType": "image/png", "buffer": file.getvalue()}
    )
    press(page, "Read it")
    page.get_by_text("Line up the hexes").click()
    expect(page.locator("#place-list")).to_be_hidden()
    expect(page.locator("#line-up")).to_be_visible()


def click_centre(page, column, row):
    script = "([x, y]) => new DOMPoint(x, y).matrixTransform(backdrop.getScreenCTM()).toJSON()"
    found = page.evaluate(script, pixel(column, row))
    page.mouse.click(found["x"], found["y"])


def test_a_gm_lines_up_a_grid_nudges_it_and_paints_in_full_screen(gm):
    upload_picture(gm)
    gm.get_by_label("Hex tops").select_option("Pointy")
    click_centre(gm, 1, 1)
    gm.keyboard.type("0101")
    click_centre(gm, 16, 12)
    gm.keyboard.type("1612\n")
    expect(gm.locator("#trial-grid")).to_contain_text("1612")
    drawn = gm.locator("#trial-grid > g").get_attribute("transform")
    gm.get_by_role("button", name="Move left").press("ArrowDown")
    expect(gm.locator("#trial-grid > g")).not_to_have_attribute("transform", drawn)
    results = Axe().run(gm)
    assert results.violations_count == 0, results.generate_report()
    press(gm, "Save the grid")

    expect(gm.get_by_text("Lined up")).to_be_visible()
    press(gm, "Full screen")
    expect(gm.locator("#numbers")).to_contain_text("1612")
    assert gm.locator("#map").bounding_box()["height"] > 0.85 * gm.viewport_size["height"]
    gm.get_by_role("radio", name="Hills").check()
    click_centre(gm, 9, 5)
    expect(gm.get_by_text("Painted 0905 as hills")).to_be_visible()
    gm.locator("#map").press("ArrowDown")
    expect(gm.locator("#readout")).to_have_text("0906")

    gm.get_by_label("Numbers", exact=True).uncheck()
    gm.reload()
    expect(gm.get_by_role("button", name="Full screen")).to_have_attribute("aria-pressed", "true")
    expect(gm.get_by_label("Numbers", exact=True)).not_to_be_checked()
    expect(gm.locator("#numbers")).to_be_empty()
