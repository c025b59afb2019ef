"""Tracing places and roads with the mouse, and changing them afterwards."""

import io
import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect

from tests.browser.steps import follow, go_to, open_sample, press


def on_screen(page, x, y):
    script = "([x, y]) => new DOMPoint(x, y).matrixTransform(map.getScreenCTM()).toJSON()"
    page.locator("#map").scroll_into_view_if_needed()
    found = page.evaluate(script, [x, y])
    return found["x"], found["y"]


def click(page, *points):
    for point in points:
        page.mouse.click(*on_screen(page, *point))


def add_place(page, point, name, note=""):
    click(page, point)
    expect(page.locator("#id_name")).to_be_focused()
    if note:
        page.locator("#id_note").fill(note)
        page.locator("#id_name").focus()
    page.keyboard.type(f"{name}\n")


def start_a_map(page):
    """Leave the page drawing a map of one place, at ten units to the mile."""
    open_sample(page)
    go_to(page, "Travel")
    follow(page, "Add a map")
    follow(page, "a table of roads")
    page.get_by_label("The table").fill("From,To,Miles,By\nOakby")
    press(page, "Read it")
    press(page, "Save the map")
    follow(page, "Draw and reveal")
    follow(page, "Set the scale")
    click(page, (1000, 700), (1500, 700))
    page.keyboard.type("50\n")
    expect(page.locator("#draw")).to_be_visible()


def test_what_is_traced_on_a_stalled_network_is_all_saved(gm):
    start_a_map(gm)
    held = []
    gm.route(
        "**/draw/",
        lambda route: (
            held.append(route) if not held and route.request.method == "POST" else route.continue_()
        ),
    )
    add_place(gm, (400, 300), "Fenwick", "A sly miller")
    add_place(gm, (1600, 300), "Saltby")
    gm.get_by_label("Road", exact=True).check()
    gm.get_by_text("Type the next road").click()
    gm.locator("#id_miles").fill("77")
    click(gm, (400, 300), (700, 200), (1600, 300))
    gm.get_by_label("River", exact=True).check()
    click(gm, (1600, 300), (1000, 700))
    held[0].continue_()
    gm.get_by_text("Traced a river from Saltby to Oakby").wait_for()
    gm.locator("#names .length").nth(1).wait_for()
    expect(gm.locator("#names .length")).to_have_text([re.compile(r"7[123](\.\d)? miles"), "77 miles"])

    gm.locator(".picked").get_by_label("Length").fill("90")
    press(gm, "Reverse its flow")
    expect(gm.locator("#pick option:checked")).to_have_text("Oakby to Saltby, by river")
    gm.get_by_label("Change or remove").check()
    click(gm, (1600, 300))
    expect(gm.locator(".picked").get_by_label("Name")).to_have_value("Saltby")
    expect(gm.locator(".picked").get_by_label("Your note")).to_have_value("")

    gm.get_by_label("Move", exact=True).check()
    gm.mouse.move(*on_screen(gm, 400, 300))
    gm.mouse.down()
    gm.mouse.move(*on_screen(gm, 400, 700), steps=4)
    gm.mouse.up()
    expect(gm.get_by_text("Moved Fenwick")).to_be_visible()

    follow(gm, "Ruler")
    click(gm, (400, 700), (1000, 700))
    expect(gm.locator("#result .figure")).to_have_text("60 miles, 3⅓ days")


def test_a_road_carries_on_through_a_town_and_its_length_and_a_note_are_saved(gm):
    gm.set_viewport_size({"width": 1280, "height": 800})
    start_a_map(gm)
    for point, name in [((400, 300), "Fenwick"), ((1600, 300), "Saltby")]:
        add_place(gm, point, name)
        expect(gm.locator("#names")).to_contain_text(name)
    gm.get_by_label("Road", exact=True).check()
    click(gm, (200, 1000))
    expect(gm.locator("#hint")).to_contain_text("There is no place there")
    map_before = gm.locator("#map").bounding_box()
    click(gm, (400, 300), (1000, 700), (1600, 300))
    expect(gm.locator("#pick option:checked")).to_have_text("Oakby to Saltby, by road")
    expect(gm.locator("#hint")).to_contain_text("Carrying on from Saltby")

    picked = gm.locator(".picked")
    expect(gm.locator("#id_miles")).to_be_hidden()
    save = picked.get_by_role("button", name="Save")
    expect(save).to_be_in_viewport(ratio=1)
    assert save.evaluate("button => button.getBoundingClientRect().bottom") < 730  # where notices begin
    assert gm.locator("#map").bounding_box() == pytest.approx(map_before, abs=1)
    assert gm.locator(".panel").evaluate("panel => getComputedStyle(panel).overflowY") == "visible"
    picked.get_by_label("Length").fill("90")
    press(picked, "Save")
    expect(gm.locator("#names .length", has_text="90 miles")).to_have_count(1)

    press(gm, "Stop here")
    click(gm, (400, 300), (1600, 300))
    expect(gm.locator("#pick optgroup[label=Roads] option")).to_have_text(
        ["Fenwick to Oakby, by road", "Fenwick to Saltby, by road", "Oakby to Saltby, by road"]
    )
    press(gm, "Undo last edit")
    expect(gm.locator("#hint")).to_contain_text("Click a place, then each bend")
    click(gm, (1600, 300), (400, 300))
    picked.get_by_label("Length").press("Escape")
    expect(gm.locator("#hint")).to_contain_text("Click a place, then each bend")
    expect(gm.locator("#pick option:checked")).to_have_text("Saltby to Fenwick, by road")

    gm.get_by_label("Change or remove").check()
    click(gm, (400, 300))
    picked.get_by_label("Your note").fill("A sly miller")
    with gm.expect_response(lambda response: response.request.method == "POST"):
        press(picked, "Save")
    gm.reload()
    expect(picked.get_by_label("Your note")).to_have_value("A sly miller")


def test_a_traced_picture_fits_a_phone_and_starts_without_names_except_while_drawing(gm):
    faults = []

    def check():
        assert gm.evaluate("document.documentElement.scrollWidth") <= 360, gm.url
        if (results := Axe().run(gm)).violations_count:
            faults.append((gm.url, results.generate_report()))

    Image.new("RGB", (1000, 700), "ivory").save(file := io.BytesIO(), "PNG")
    open_sample(gm)
    go_to(gm, "Travel")
    follow(gm, "Add a map")
    gm.set_viewport_size({"width": 360, "height": 740})
    gm.locator("#upload [type=file]").set_input_files(
        {"name": "vale.png", "mimeType": "image/png", "buffer": file.getvalue()}
    )
    press(gm, "Read it")
    gm.get_by_text("Line up the hexes").click()
    expect(gm.locator("#line-up")).to_be_visible()
    check()
    gm.go_back()
    gm.locator("main :is(a, button)", has_text=re.compile("places|roads|scale", re.I)).first.click()
    expect(gm.locator("#scale")).to_be_visible()
    check()
    click(gm, (500, 700), (1500, 700))
    gm.keyboard.type("100\n")
    expect(gm.locator("#draw")).to_be_visible()
    follow(gm, "Add a table of roads")
    gm.get_by_label("The table").fill("From,To,Miles,By\nOakby,Fenwick,40,road")
    press(gm, "Read it")
    expect(gm.get_by_text("Nothing is saved yet")).to_be_visible()
    check()
    press(gm, "Add them")

    name, switch = gm.locator("#names text", has_text="Oakby"), gm.get_by_label("Names", exact=True)
    expect(switch).not_to_be_checked()
    expect(name).to_be_hidden()
    switch.check()
    gm.reload()
    expect(name).to_be_visible()
    switch.uncheck()
    follow(gm, "Draw and reveal")
    expect(name).to_be_visible()
    gm.get_by_label("Road", exact=True).check()
    gm.locator("#pick select").select_option(label="Oakby to Fenwick, by road")
    expect(gm.locator(".picked")).to_be_visible()
    check()
    follow(gm, "Ruler")
    click(gm, (500, 700), (1500, 700))
    expect(gm.locator("#result .figure")).to_contain_text("miles")
    check()
    assert faults == []
