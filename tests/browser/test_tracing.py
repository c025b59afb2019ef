"""Tracing places and roads with the mouse, while the network holds every write back."""

import re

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
    gm.locator("#id_miles").fill("77")
    click(gm, (400, 300), (700, 200), (1600, 300))
    gm.get_by_label("River", exact=True).check()
    click(gm, (1600, 300), (1000, 700))
    held[0].continue_()
    gm.get_by_text("Traced a river from Saltby to Oakby").wait_for()
    gm.locator("#names .length").nth(1).wait_for()
    expect(gm.locator("#names .length")).to_have_text([re.compile(r"7[123](\.\d)? miles"), "77 miles"])

    gm.locator(".picked").get_by_label("Length").fill("90")
    press(gm, "Turn its flow")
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
