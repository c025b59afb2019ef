import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from rules.maps.layout import USUAL_LAYOUT
from tests.browser.steps import follow, go_to, open_sample, press, type_dice
from tests.browser.test_house_rules import open_screen, verdict

VALE = "".join(f"{x:02}{y:02} {'forest' if x > 3 else 'grass'}\n" for x in range(1, 13) for y in range(1, 9))
VALE += '0104 "Oakhurst"\n1204 "Far Tor"\n0104-0504 road\n0207 lake\n'


def import_vale(page):
    open_sample(page)
    go_to(page, "Travel")
    follow(page, "Add a map")
    page.get_by_label("A Text Mapper file").set_input_files(
        {"name": "vale.txt", "mimeType": "text/plain", "buffer": VALE.encode()}
    )
    press(page, "Read it")
    expect(page.get_by_text("96 hexes")).to_be_visible()
    press(page, "Save the map")
    expect(page.get_by_role("heading", name="Vale")).to_be_visible()


def on_screen(page, number, layout=USUAL_LAYOUT):
    page.locator("#map").scroll_into_view_if_needed()
    script = "([x, y]) => new DOMPoint(x, y).matrixTransform(map.getScreenCTM()).toJSON()"
    found = page.evaluate(script, [*layout.centre(layout.read(number))])
    return found["x"], found["y"]


def click_hex(page, number):
    page.mouse.click(*on_screen(page, number))


def drag(page, start, end):
    page.mouse.move(*on_screen(page, start))
    page.mouse.down()
    page.mouse.move(*on_screen(page, end), steps=4)
    page.mouse.up()


def view_of(page):
    return [*map(float, page.locator("#map").get_attribute("viewBox").split())]


def whereabouts(page):
    return page.locator("#where")


def test_a_gm_imports_a_map_picks_two_places_and_plays_a_day_of_the_route(gm):
    import_vale(gm)
    click_hex(gm, "0104")
    expect(gm.get_by_text("Where to?")).to_be_visible()
    expect(gm.get_by_text("3 days away")).to_be_visible()
    gm.get_by_label("Pick a place from the list").select_option(label="Far Tor (1204)")
    expect(gm.locator("#fastest")).to_contain_text("66 miles")
    press(gm.locator("#fastest"), "Make it a journey")

    expect(gm.get_by_role("heading", name="Oakhurst to Far Tor")).to_be_visible()
    press(gm, "Set out")
    press(gm, "Play 1 Thaumont")
    expect(gm.get_by_text("miles covered")).to_be_visible()
    # The company makes 18 miles a day, and 27 by road: the road's 24, then 1⅓ of forest.
    expect(whereabouts(gm)).to_contain_text("in hex 0504")
    expect(gm.locator("[data-pin=party]")).to_have_attribute("data-at", "150 136")


def test_a_party_explores_and_gets_lost(gm):
    import_vale(gm)
    follow(gm, "Explore it")
    click_hex(gm, "0805")
    press(gm, "Put them there")
    follow(gm, "Type real dice")
    click_hex(gm, "0804")
    type_dice(gm, lost=1, veer=5)  # to the right
    expect(whereabouts(gm)).to_contain_text("in hex 0905")
    expect(gm.locator("#reveal")).to_contain_text("They think that they are at 0804")
    expect(gm.get_by_text("Lost: they veer right today.")).to_be_visible()

    gm.get_by_text("Put them in another hex").click()
    click_hex(gm, "1005")
    press(gm, "Put them there")
    expect(whereabouts(gm)).to_contain_text("in hex 1005")

    here = gm.url
    go_to(gm, "People")
    follow(gm, "See what players see")
    expect(gm.get_by_text("and can change nothing")).to_be_visible()
    gm.goto(here.replace("/campaigns/", "/as/player/campaigns/"))
    expect(whereabouts(gm)).to_contain_text("in hex 0804")
    expect(gm.locator("main")).not_to_contain_text(re.compile("Lost|0905|1005|Oakhurst"))


def test_painting_follows_the_brush_reaches_other_pages_and_is_undone(gm, site, open_page):
    import_vale(gm)
    watcher = open_page(**site)
    watcher.goto(gm.url)
    follow(gm, "Draw and reveal")
    gm.get_by_role("radio", name="Swamp").check()
    drag(gm, "0202", "0205")
    expect(gm.get_by_text("Painted 4 hexes as swamp")).to_be_visible()
    expect(gm.locator("#ground .terrain-swamp")).to_have_count(1)
    expect(watcher.locator("#ground .terrain-swamp")).to_have_count(1)

    gm.get_by_role("radio", name="River", exact=True).check()
    click_hex(gm, "0701")
    click_hex(gm, "0708")
    expect(gm.locator("#ground .path-river")).to_have_count(1)
    gm.get_by_role("radio", name="Name").check()
    click_hex(gm, "0202")
    gm.keyboard.type("Eel Fen\n")
    expect(gm.locator("#names")).to_contain_text("Eel Fen")
    expect(watcher.get_by_label("Pick a place from the list")).to_contain_text("Eel Fen (0202)")

    for gone in ("#names :text('Eel Fen')", "#ground .path-river", "#ground .terrain-swamp"):
        press(gm, "Undo last edit")
        expect(gm.locator(gone)).to_have_count(0)


def test_the_map_pans_and_zooms_by_mouse_keyboard_and_touch(gm):
    import_vale(gm)
    whole = view_of(gm)
    gm.mouse.move(*on_screen(gm, "0604"))
    gm.mouse.wheel(0, -400)
    expect(gm.locator("#map")).not_to_have_attribute("viewBox", re.compile(f" {whole[2]:.0f}"))
    close = view_of(gm)
    drag(gm, "0604", "0404")
    assert close[2] < whole[2] / 2
    assert view_of(gm)[0] == pytest.approx(close[0] + 60, abs=1)
    expect(gm.locator("#id_start")).to_have_value("")

    gm.locator("#map").press("0")
    assert view_of(gm) == whole
    for key in ("+", "ArrowDown", "ArrowRight", "Enter"):
        gm.locator("#map").press(key)
    assert view_of(gm)[2] == pytest.approx(0.7 * whole[2])
    expect(gm.locator("#id_start")).to_have_value("0705")  # from 0604, where the mouse left off

    (x, y), touch = on_screen(gm, "0705"), gm.context.new_cdp_session(gm)
    for kind, spread in [("touchStart", 20), ("touchMove", 40), ("touchEnd", 0)]:
        fingers = [{"x": x + side * spread, "y": y, "id": side + 1} for side in (-1, 1) if spread]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    assert view_of(gm)[2] == pytest.approx(0.35 * whole[2], rel=0.02)


def test_a_route_is_found_without_javascript(site, open_page):
    page = open_page(**site, java_script_enabled=False)
    import_vale(page)
    page.locator("#id_start").fill("Oakhurst")
    page.locator("#id_end").fill("0504")
    press(page, "Find the way")
    expect(page.locator("#fastest")).to_contain_text("Arrive on 1 Thaumont (today): 24 miles")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_on_a_maps_pages(site, open_page, scheme):
    page = open_page(**site, color_scheme=scheme, viewport={"width": 360, "height": 740})

    def check():
        results = Axe().run(page)
        assert results.violations_count == 0, results.generate_report()
        assert page.evaluate("document.documentElement.scrollWidth") <= 360

    open_sample(page)
    go_to(page, "Travel")
    follow(page, "Add a map")
    check()
    page.get_by_label("Or its text").fill(VALE)
    press(page, "Read it")
    check()
    press(page, "Save the map")
    page.goto(f"{page.url}?start=Oakhurst&end=Far+Tor")
    check()
    for link in ("Draw and reveal", "Map settings", "Explore it"):
        follow(page, link)
        check()
    page.get_by_label("Put them at").first.fill("Oakhurst")
    press(page, "Put them there")
    page.locator("#go-north").click()
    expect(page.locator("#lately")).to_be_visible()
    check()


def test_names_that_would_overlap_on_a_phone_wait_for_a_closer_look(site, open_page):
    page = open_page(**site, viewport={"width": 360, "height": 740})
    open_sample(page)
    go_to(page, "Travel")
    follow(page, "Add a map")
    page.get_by_label("Or its text").fill(f'{VALE}0304 "Oakhurst Common"')
    press(page, "Read it")
    press(page, "Save the map")
    expect(page.locator("#names text:visible")).to_have_text(["Oakhurst", "Far Tor"])
    for _ in range(3):
        press(page, "Zoom in")
    expect(page.locator("#names text:visible")).to_have_count(3)


def test_the_palette_gains_a_new_terrain_and_keeps_the_tool_in_hand(gm):
    import_vale(gm)
    follow(gm, "Draw and reveal")
    gm.get_by_label("Road", exact=True).check()
    other = gm.context.new_page()
    other.goto(gm.url)
    open_screen(other)
    follow(other.locator("#wilderness"), "Change: Terrains")
    press(other, "Add a terrain")
    other.get_by_role("group", name="Row 11").get_by_label("Name").fill("Taiga")
    expect(verdict(other)).to_have_text("Ready to save")
    press(other, "Save")
    gm.bring_to_front()
    expect(gm.locator("#tools").get_by_label("Taiga")).to_be_attached(timeout=20_000)
    expect(gm.get_by_label("Road", exact=True)).to_be_checked()
    expect(gm.locator("#hint")).to_contain_text("Drag along its course")
