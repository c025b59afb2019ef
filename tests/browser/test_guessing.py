import io

from playwright.sync_api import expect

from tests.browser.steps import follow, go_to, open_sample, press
from tests.browser.test_maps import click_hex
from tests.rules.maps.drawn_maps import STYLES, draw_map, examples

DRAWN = draw_map(STYLES["a Gazetteer scan"], seed=5, columns=16, rows=12)


def line_up_a_scan(page):
    DRAWN.picture.save(file := io.BytesIO(), "PNG")
    open_sample(page)
    go_to(page, "Travel")
    follow(page, "Add a map")
    page.locator("#upload [type=file]").set_input_files(
        {"name": "scan.png", "mimeType": "image/png", "buffer": file.getvalue()}
    )
    press(page, "Read it")
    page.get_by_text("Line up the hexes").click()
    for index, number in enumerate(["0101", "1612"], 1):
        x, y = DRAWN.placement.on_picture(DRAWN.layout.centre(DRAWN.layout.read(number)))
        page.locator(f"[name=centre_{index}]").fill(f"{x:.0f}, {y:.0f}")
        page.locator(f"[name=number_{index}]").fill(number)
    expect(page.locator("#trial-grid")).to_contain_text("1612")
    press(page, "Save the grid")
    expect(page.get_by_text("Lined up")).to_be_visible()


def paint_examples(page, *kinds):
    example_of = {kind: place for place, kind in examples(DRAWN, 1, each=1).items()}
    for kind in kinds:
        page.locator(f"#tool-{kind}").check()
        click_hex(page, number := DRAWN.layout.number(example_of[kind]))
        expect(page.get_by_text(f"Painted {number} as")).to_be_visible()


def test_a_gm_paints_a_few_hexes_fills_in_the_rest_and_undoes_it(gm):
    line_up_a_scan(gm)
    press(gm, "Fill in the rest")
    expect(gm.get_by_text("at least two terrains")).to_be_visible()
    paint_examples(gm, "clear", "forest", "hills", "water")
    press(gm, "Fill in the rest")
    expect(gm.get_by_text("of them unsure")).to_be_visible()
    expect(gm.locator("#ground .unsure").first).to_be_visible()
    expect(gm.locator("#tool-water")).to_be_checked()
    press(gm, "Undo last edit")
    expect(gm.locator("#ground .unsure")).to_have_count(0)
