import cmath
import math

import pytest

from rules.encounters import floor_plans
from rules.encounters.cells import CellShape, Paper
from rules.pictures.placement import is_placement, is_within
from rules.text.refusals import Refused

SQUARES, HEX_ROWS, HEX_COLUMNS = CellShape


@pytest.mark.parametrize(
    ("name", "size", "columns"),
    [
        ("crypt 30x20.jpg", (2100, 1400), 30),
        ("Crypt_[30 × 20]_night.png", (2100, 1400), 30),
        ("crypt 20X30.jpg", (2100, 1400), 30),
        ("crypt 2100x1400 30x20.jpg", (2100, 1400), 30),
        ("crypt 600x400.png", (600, 400), None),
        ("crypt 10x10.jpg", (2100, 1400), None),
        ("crypt 0x0.jpg", (2100, 1400), None),
        ("crypt.jpg", (2100, 1400), None),
    ],
)
def test_a_size_in_a_name_counts_only_if_it_suits_the_picture(name, size, columns):
    assert floor_plans.columns_named(name, size) == columns


def test_a_count_lays_squares_from_the_corner():
    grid = floor_plans.from_count(SQUARES, (2100, 1400), 30)
    assert grid.paper == Paper(SQUARES, 30, 20)
    assert grid.placement.on_picture(SQUARES.centre(SQUARES.cell_at(29, 19))) == pytest.approx((2065, 1365))


@pytest.mark.parametrize(("shape", "rows"), [(SQUARES, 20), (HEX_ROWS, 23), (HEX_COLUMNS, 18)])
def test_a_count_is_read_back_in_every_shape(shape, rows):
    grid = floor_plans.from_count(shape, (2100, 1400), 30)
    assert (grid.paper, grid.cells_across((2100, 1400))) == (Paper(shape, 30, rows), 30)


@pytest.mark.parametrize(
    ("size", "sides"),
    [((900, 600), (30, 20)), ((600, 900), (20, 30)), ((1, 1), (30, 30)), ((2, 9000), (1, 30))],
)
def test_any_picture_has_a_usual_grid(size, sides):
    grid = floor_plans.usual_grid(SQUARES, size)
    assert grid.paper == Paper(SQUARES, *sides)
    assert is_placement([*grid.placement])


def test_a_count_that_needs_too_many_rows_says_how_many():
    assert floor_plans.from_count(SQUARES, (1000, 2000), 100).paper.rows == 200
    with pytest.raises(Refused, match="would need 101 × 202 cells, and a grid has at most 200"):
        floor_plans.from_count(SQUARES, (1000, 2000), 101)


def test_a_cell_needs_a_few_pixels():
    with pytest.raises(Refused, match="too small"):
        floor_plans.from_count(SQUARES, (60, 40), 21)


def lined_up(shape, size, clicks):
    return floor_plans.covering(shape, size, floor_plans.from_clicks(shape, clicks)[0])


def test_corners_find_squares_behind_a_margin():
    # Squares of 50 pixels, whose lines begin 20 from the left and 10 from the top.
    grid = lined_up(SQUARES, (1040, 620), [(520, 310), (570, 310), (720, 460), (20, 610)])
    assert grid.paper == Paper(SQUARES, 20, 12)
    assert grid.placement.on_picture(SQUARES.centre(0)) == pytest.approx((45, 35))


REGULAR_STEPS = {
    SQUARES: (1, 1j),
    HEX_ROWS: (1, complex(0.5, math.sqrt(3) / 2)),
    HEX_COLUMNS: (complex(math.sqrt(3) / 2, 0.5), 1j),
}


@pytest.mark.parametrize("shape", CellShape)
@pytest.mark.parametrize("degrees", [0, 2, -3])
@pytest.mark.parametrize("start", [403 + 297j, 421 + 333j, 440 + 262j])
def test_every_cell_of_a_crooked_scan_is_a_cell_of_the_grid(shape, degrees, start):
    size, (one, other) = (1000, 700), REGULAR_STEPS[shape]

    def pixel(along, across):
        point = start + cmath.rect(41, math.radians(degrees)) * (along * one + across * other)
        return point.real, point.imag

    grid = lined_up(shape, size, [pixel(0, 0), pixel(1, 0), pixel(3, 2), pixel(-7, 6), pixel(9, -6)])
    inset = 0.5 if shape is SQUARES else 0
    drawn = [pixel(x + inset, y + inset) for x in range(-40, 40) for y in range(-40, 40)]
    found = {tuple(map(round, grid.placement.on_map(at))) for at in drawn if is_within(size, at)}
    cells = {shape.centre(cell): shape.column_row(cell) for cell in grid.paper.cells}
    assert found <= cells.keys()
    columns, rows = zip(*(cells[centre] for centre in found), strict=True)
    assert (min(columns), min(rows)) == (0, 0)
    assert (max(columns) + 1, max(rows) + 1) == (grid.paper.columns, grid.paper.rows)


def test_the_largest_grid_of_hexes_is_found_from_its_bottom_left():
    clicks = [(3, 1722), (13, 1722)]
    assert lined_up(HEX_ROWS, (1995, 1728), clicks).paper == Paper(HEX_ROWS, 200, 199)


@pytest.mark.parametrize(
    ("clicks", "reason"),
    [
        ([(50, 50), (100, 100)], "not the two ends of one side"),
        ([(50, 50), (51, 50)], "in the same place"),
        ([(50, 50), (100, 50), (104, 53)], "Corner 3 is the same as an earlier one"),
        ([(50, 50), (54, 50)], "would need 250 × 150 cells"),
    ],
)
def test_clicks_that_give_no_grid_say_why(clicks, reason):
    with pytest.raises(Refused, match=reason):
        lined_up(SQUARES, (1000, 600), clicks)
