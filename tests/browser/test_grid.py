"""An encounter's grid, by mouse, touch and keyboard."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from rules.encounters.cells import CellShape, Paper
from tests.browser.steps import follow, go_to, open_sample, press
from tests.browser.test_every_page import widths_too_narrow_for_large_text

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}


class Board:
    """The grid on one page. It finds cells by the server's geometry, which checks the script's."""

    def __init__(self, page, shape=CellShape.SQUARES):
        self.page, self.shape, self.paper = page, shape, Paper(shape, 200, 200)
        expect(page.locator("#cursor")).to_have_attribute("d", re.compile("M"))

    def pixel(self, name):
        return self.page.evaluate(
            """([x, y]) => {
                const toScreen = document.getElementById("map").getScreenCTM();
                const point = new DOMPoint(x, y).matrixTransform(toScreen);
                return [point.x, point.y];
            }""",
            self.shape.centre(*self.paper.read(name)),
        )

    def token(self, name):
        return self.page.locator(f'.piece[data-about^="{name}"]')

    def beside(self, name, right, down):
        """The name of a cell, from where someone stands."""
        column, row = self.shape.column_row(*self.paper.read(self.token(name).get_attribute("data-cell")))
        return self.shape.name_of(self.shape.cell_at(column + right, row + down))

    def has(self, name, cell):
        expect(self.token(name)).to_have_attribute("data-cell", cell)

    def click(self, cell):
        self.page.mouse.click(*self.pixel(cell))

    def tap(self, cell):
        self.page.touchscreen.tap(*self.pixel(cell))

    def drag(self, start, end):
        self.page.mouse.move(*self.pixel(start))
        self.page.mouse.down()
        self.page.mouse.move(*self.pixel(end))
        self.page.mouse.up()

    def keys(self, *keys):
        for key in keys:
            self.page.locator("#map").press(key)

    @property
    def view(self):
        return self.page.locator("#map").get_attribute("viewBox")


def begin_fight(page, gap=30):
    """Durgan, who acts first, against two bandits."""
    go_to(page, "Encounters")
    page.get_by_label("It is").select_option(label="A fight")
    page.get_by_label("Starting gap").fill(str(gap))
    page.get_by_label("The party", exact=True).select_option(label="Nobody yet")
    page.get_by_label("How many").fill("2")
    press(page, "Begin")
    follow(page, "Add from the roster")
    page.get_by_label("Durgan", exact=True).check()
    page.get_by_label("Side").select_option(label="The party")
    press(page, "Add them")
    for name in ("Bandit 1", "Bandit 2"):
        expect(page.locator("#whose")).to_contain_text(name)
        page.locator("#now button", has_text="Stay put").click()
    expect(page.locator("#whose")).to_contain_text("Durgan")
    return Board(page)


@pytest.fixture
def board(gm):
    gm.set_viewport_size({"width": 1280, "height": 800})
    open_sample(gm)
    return begin_fight(gm)


@pytest.fixture
def phone(gm, player, open_page):
    """Durgan's player, on his turn."""
    begin_fight(gm)
    page = open_page(storage_state=player.context.storage_state(), **PHONE)
    player.close()
    page.goto(gm.url)
    return Board(page)


def go_button(page):
    return page.locator("#now [id$='-go']")


def test_the_gm_paints_a_hedge_and_a_room_and_undoes_a_stroke(gm, board):
    press(gm, "Zoom out")
    gm.get_by_text("Paint the ground").click()
    gm.get_by_role("radio", name="Door").check()
    board.drag(board.beside("Durgan", 1, -2), board.beside("Durgan", 4, 1))
    view = board.view
    # Four cells lie on the diagonal, and three more close its corners.
    expect(gm.locator("#notices")).to_contain_text("Painted 7 cells")

    gm.get_by_role("radio", name="Wall").check()
    gm.get_by_role("radio", name="Outline").check()
    board.drag(board.beside("Durgan", -1, -1), board.beside("Durgan", 1, 1))
    expect(gm.locator("#features li", has_text="Wall")).to_contain_text("In 8 cells")
    expect(gm.locator(".within")).to_have_count(0)
    press(gm.locator("#notices"), "Undo")
    expect(gm.locator("#features li")).to_have_text([re.compile("Door.*In 7 cells", re.DOTALL)])
    expect(gm.get_by_role("radio", name="Outline")).to_be_checked()
    assert board.view == view
    assert Axe().run(gm).response["violations"] == []


def test_the_caption_tells_of_what_has_just_been_painted(gm, board):
    cell = board.beside("Durgan", 1, 1)
    gm.get_by_text("Paint the ground").click()
    gm.get_by_role("radio", name="Water").check()
    board.click(cell)
    expect(gm.locator("#readout")).to_contain_text(f"{cell} · Water")


@pytest.mark.parametrize("gap", [60, 120])
def test_a_phone_starts_with_the_foes_in_view_and_zooms_in_on_whoever_acts(gm, site, open_page, gap):
    open_sample(gm)
    go_to(gm, "Encounters")
    gm.get_by_label("It is").select_option(label="A fight")
    gm.get_by_label("Starting gap").fill(str(gap))
    press(gm, "Begin")
    Board(gm)
    page = open_page(**site, **PHONE)
    page.goto(gm.url)
    board, box = Board(page), page.locator("#map").bounding_box()
    for name in ("Durgan", "Bandit 1", "Bandit 3"):
        x, y = board.pixel(board.beside(name, 0, 0))
        assert (0 < x - box["x"] < box["width"], 0 < y - box["y"] < box["height"]) == (True, True), name

    actor = page.locator(".piece.current[data-who]").get_attribute("data-cell")
    before = board.pixel(actor)
    page.get_by_role("button", name="Zoom in").tap()
    assert board.pixel(actor) == pytest.approx(before, abs=1)


def names_out_of_sight(page):
    """Those whose tokens are out of the view, or under a ruler."""
    board, box, ruler = Board(page), page.locator("#map").bounding_box(), 24
    tokens = page.locator(".piece[data-who]").all()
    places = {
        token.get_attribute("data-about"): board.pixel(token.get_attribute("data-cell")) for token in tokens
    }
    return [
        name
        for name, (x, y) in places.items()
        if not (ruler < x - box["x"] < box["width"] and ruler < y - box["y"] < box["height"])
    ]


@pytest.mark.parametrize(
    "screen", [PHONE, {"viewport": {"width": 1280, "height": 800}}], ids=["phone", "laptop"]
)
def test_everyone_is_in_sight_at_any_gap_and_after_the_gap_is_changed(site, open_page, screen):
    page = open_page(**site, **screen)
    open_sample(page)
    go_to(page, "Encounters")
    page.get_by_label("It is").select_option(label="A fight")
    page.get_by_label("Starting gap").fill("20")
    press(page, "Begin")
    assert names_out_of_sight(page) == []
    for gap in (240, 720):  # the furthest that is rolled outdoors
        follow(page, "Change the encounter")
        page.get_by_label("Starting gap").fill(str(gap))
        press(page, "Save")
        assert names_out_of_sight(page) == [], gap


def cell_width(board):
    return board.pixel("B1")[0] - board.pixel("A1")[0]


@pytest.mark.parametrize(
    "screen", [PHONE, {"viewport": {"width": 1280, "height": 800}}], ids=["phone", "laptop"]
)
def test_those_who_flee_to_the_edge_stay_in_sight_and_go_on_as_a_chase(site, open_page, screen):
    page = open_page(**site, **screen)
    open_sample(page)
    go_to(page, "Encounters")
    page.get_by_label("It is").select_option(label="A fight")
    page.get_by_label("Starting gap").fill("660")
    press(page, "Begin")
    page.locator("#order-party-flee").click()
    expect(page.locator("#sides")).to_contain_text("The edge of the grid stops")
    page.locator("#order-foes-close").click()
    expect(page.locator("#whose")).to_contain_text("Round 2")
    expect(page.locator("#readout")).to_contain_text("party")
    assert names_out_of_sight(page) == []
    press(page, "Show the whole grid")
    assert names_out_of_sight(page) == []
    press(page, "Go on as a chase of the party")
    expect(page.locator(".lane")).to_be_visible()
    expect(page.locator("#outlook")).to_contain_text("catches")


def test_a_players_turn_is_seen_from_close_by_with_the_whole_fight_a_tap_away(gm, player, open_page):
    go_to(gm, "Encounters")
    gm.get_by_label("It is").select_option(label="A fight")
    gm.get_by_label("Starting gap").fill("180")
    press(gm, "Begin")
    page = open_page(storage_state=player.context.storage_state(), **PHONE)
    player.close()
    page.goto(gm.url)
    board = Board(page)
    assert names_out_of_sight(page) == []

    for name in ("Ysolde", "Brannoc"):
        expect(gm.locator("#whose")).to_contain_text(name)
        gm.locator("#now button", has_text="Stay put").click()
    expect(page.locator("#readout")).to_contain_text("Durgan")
    assert cell_width(board) == pytest.approx(30, abs=0.5)
    assert "Durgan (party)" not in names_out_of_sight(page)

    page.get_by_role("button", name="Show the whole grid").tap()
    assert names_out_of_sight(page) == []

    page.reload()
    assert cell_width(Board(page)) == pytest.approx(30, abs=0.5)
    page.locator("#now button", has_text="Stay put").tap()
    expect(page.locator("#readout")).to_contain_text("Old Tam")
    assert names_out_of_sight(page) == []


def test_the_gm_drags_a_token_and_carries_one_by_keyboard(gm, board):
    near, below = board.beside("Durgan", 2, 0), board.beside("Durgan", 2, 1)
    board.drag(board.beside("Bandit 1", 0, 0), near)
    board.has("Bandit 1", near)
    expect(gm.locator(".latest")).to_contain_text(f"The GM moves Bandit 1 to {near}.")
    board.keys("m", "ArrowDown", "Enter")
    board.has("Bandit 1", below)


def test_a_move_by_keyboard_with_a_waypoint(gm, board):
    first, last = board.beside("Durgan", 0, -1), board.beside("Durgan", 1, -1)
    board.keys("ArrowUp")
    expect(gm.locator("#readout")).to_have_text(re.compile(f"{first} · Move"))
    board.keys("Enter")
    expect(gm.locator("#route")).to_have_count(1)
    board.keys("Escape")
    expect(gm.locator("#route")).to_have_count(0)
    board.keys("Enter", "ArrowRight", "Shift+Enter")
    expect(gm.get_by_label("Go to")).to_have_value(f"{first} {last}")
    gm.keyboard.press("Enter")
    board.has("Durgan", last)
    expect(gm.locator(".latest")).to_contain_text("10 ft")
    expect(gm.locator("#map")).to_be_focused()


def test_a_player_taps_to_see_the_way_and_taps_again_to_go(gm, phone):
    page, goal = phone.page, phone.beside("Durgan", 2, 1)
    view = phone.view
    phone.tap(goal)
    expect(page.locator("#route")).to_have_count(1)
    expect(go_button(page)).to_be_in_viewport(ratio=1)
    expect(page.locator(".viewport")).to_be_in_viewport(ratio=1)
    assert phone.view == view
    assert Axe().run(page).response["violations"] == []
    phone.tap(goal)
    Board(gm).has("Durgan", goal)
    assert widths_too_narrow_for_large_text(page) == []


def test_taps_on_a_slow_network_go_once_and_to_the_last_cell(gm, phone):
    page, held = phone.page, []
    older, goal = phone.beside("Durgan", 1, -1), phone.beside("Durgan", 2, 1)
    phone.tap(older)
    expect(go_button(page)).to_be_visible()

    page.route("**/turn/", lambda route: held.append(route))
    for _ in range(3):
        phone.tap(goal)
    expect(page.get_by_label("Go to")).to_have_value(goal)
    with page.expect_request(lambda request: "option=" in (request.post_data or "")):
        held[0].continue_()
    phone.tap(goal)
    phone.tap(older)
    held[1].continue_()
    phone.has("Durgan", goal)
    assert [f"to={goal}" in route.request.post_data for route in held] == [True, True]


def test_a_tap_picks_who_acts_when_turns_go_by_side(gm, board):
    gm.get_by_role("switch", name="Take turns by side").click()
    gm.locator("#now button", has_text="Stay put").click()
    expect(gm.locator(".piece.ready[data-who]")).to_have_count(2)
    gm.locator("#map").scroll_into_view_if_needed()
    board.click(board.beside("Bandit 2", 0, 0))
    expect(gm.locator("#whose")).to_contain_text("Bandit 2")
    expect(gm).to_have_url(re.compile(r"\?who=\d+$"))

    durgan = board.beside("Durgan", 0, 0)
    gm.mouse.dblclick(*board.pixel(durgan))
    expect(gm.locator(".latest")).to_contain_text(re.compile("Bandit 2.*next to Durgan"))


def test_a_players_page_follows_the_turn_and_a_change_of_board(gm, phone):
    press(phone.page, "Zoom in")
    view, far = phone.view, phone.beside("Durgan", 9, -4)
    Board(gm).drag(phone.beside("Bandit 1", 0, 0), phone.beside("Bandit 1", -1, 0))
    expect(phone.page.locator(".latest")).to_contain_text("The GM moves Bandit 1")
    assert phone.view == view
    Board(gm).drag(phone.beside("Durgan", 0, 0), far)
    phone.has("Durgan", far)
    (x, y), box = phone.pixel(far), phone.page.locator("#map").bounding_box()
    assert (0 < x - box["x"] < box["width"], 0 < y - box["y"] < box["height"]) == (True, True)

    press(gm, "Move to the line")
    expect(phone.page.locator(".lane")).to_be_visible()
    with phone.page.expect_event("load"):
        press(gm, "Move to a grid")
    expect(phone.page.locator("#readout")).to_contain_text("Durgan")


def test_painting_and_moving_with_no_script(gm, board, site, open_page):
    wall, goal = board.beside("Durgan", 1, 0), board.beside("Durgan", 2, 0)
    page = open_page(**site, java_script_enabled=False)
    page.goto(gm.url)
    page.get_by_text("Paint the ground").click()
    page.get_by_label("Cells").fill(wall)
    press(page, "Paint")
    expect(page.locator("#features li")).to_contain_text("In 1 cell")
    page.get_by_label("Go to").fill(goal)
    press(page, "Show the way")
    expect(go_button(page)).to_contain_text("20 ft")  # round both corners of the wall
    go_button(page).click()
    board.has("Durgan", goal)
