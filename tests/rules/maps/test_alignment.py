"""Lining up a grid with a picture."""

import cmath
import math
import random
from itertools import product

import pytest

from rules.maps import alignment
from rules.maps.layout import Layout
from rules.pictures.fitting import Nudge, inverse, nudged
from rules.text.refusals import Refused

SIZE = (2000, 1500)
KINDS = [*product([False, True], repeat=2)]
EVERYWHERE = [*product(range(1, 31), range(1, 21))]


def printed(is_pointy, is_swapped, turn=0, squash=1, skew=0):
    """Return a function from a column and a row to its centre, on a picture of hexes 60 pixels across."""

    def pixel(number):
        line, along = number[::-1] if is_pointy else number
        x, y = line * 30 * math.sqrt(3), along * 60 + (30 if line % 2 == is_swapped else 0)
        x, y = (y, x) if is_pointy else (x, y)
        point = complex(x + skew * y, y * squash) * cmath.rect(1, math.radians(turn)) - 20 - 15j
        return point.real, point.imag

    return pixel


def numbers_read(grid, pixel):
    return [grid.layout.column_row(grid.hex_at_pixel(pixel(number))) for number in EVERYWHERE]


def worst_miss(grid, pixel):
    """Return how many pixels the grid's centres are from the picture's, at most."""
    return max(
        math.dist(
            pixel(number), grid.placement.on_picture(grid.layout.centre(grid.hex_at_pixel(pixel(number))))
        )
        for number in EVERYWHERE
    )


@pytest.mark.parametrize(("is_pointy", "is_swapped"), KINDS)
def test_two_numbered_hexes_give_the_whole_grid_and_its_stagger(is_pointy, is_swapped):
    pixel, numbers = printed(is_pointy, is_swapped), [(1, 1), (28, 18)]
    grid = alignment.from_numbers([*map(pixel, numbers)], numbers, is_pointy, None)
    assert (grid.layout, grid.doubts) == (Layout(is_pointy, is_swapped), [])
    assert worst_miss(grid, pixel) < 0.001
    assert numbers_read(grid, pixel) == EVERYWHERE


def test_two_hexes_straighten_a_scan():
    pixel, numbers = printed(False, True, turn=2), [(1, 1), (28, 18)]
    assert worst_miss(alignment.from_numbers([*map(pixel, numbers)], numbers, False, True), pixel) < 0.001


@pytest.mark.parametrize(("is_pointy", "is_swapped"), KINDS)
def test_three_hexes_undo_a_turn_a_squash_and_a_skew(is_pointy, is_swapped):
    pixel, numbers = printed(is_pointy, is_swapped, 20, 0.7, 0.2), [(1, 1), (28, 2), (3, 19)]
    grid = alignment.from_numbers([*map(pixel, numbers)], numbers, is_pointy, is_swapped)
    assert worst_miss(grid, pixel) < 0.001
    assert numbers_read(grid, pixel) == EVERYWHERE


@pytest.mark.parametrize(("is_pointy", "is_swapped"), KINDS)
def test_three_hexes_give_the_stagger_of_a_squashed_picture(is_pointy, is_swapped):
    pixel, numbers = printed(is_pointy, is_swapped, squash=0.87), [(1, 1), (28, 2), (3, 20)]
    grid = alignment.from_numbers([*map(pixel, numbers)], numbers, is_pointy, None)
    assert numbers_read(grid, pixel) == EVERYWHERE


@pytest.mark.parametrize("numbers", [[(1, 1), (28, 17)], [(1, 1), (28, 2), (3, 19)]])
def test_a_stagger_that_cannot_be_worked_out_is_said_to_be_a_guess(numbers):
    grid = alignment.from_numbers([*map(printed(True, True, squash=0.87), numbers)], numbers, True, None)
    assert "the stagger is a guess" in grid.doubts[-1]


@pytest.mark.parametrize(
    ("pixels", "numbers", "reason"),
    [
        ([(5, 5)], [(1, 1)], "two hexes or more"),
        ([(5, 5), (6, 5)], [(1, 1), (9, 9)], "in the same place"),
        ([(5, 5), (600, 5)], [(1, 1), (1, 1)], "the same number"),
        ([(5, 5), (600, 5)], [(1, 1), (1, 9)], "cannot lie like that"),
        ([(5, 5), (600, 5), (5, 600)], [(1, 1), (1, 11), (11, 1)], "cannot lie like that"),
        ([(5, 5), (300, 5), (600, 5)], [(1, 1), (5, 9), (11, 1)], "cannot lie like that"),
        ([(5, 5), (50, 5)], [(1, 1), (99, 1)], "at most 40,000 hexes"),
    ],
)
def test_nonsense_is_refused(pixels, numbers, reason):
    with pytest.raises(Refused, match=reason):
        alignment.hexes_on(alignment.from_numbers(pixels, numbers, False, None), SIZE)


@pytest.mark.parametrize(("is_pointy", "is_swapped"), KINDS)
@pytest.mark.parametrize("seed", range(5))
def test_rough_clicks_further_and_further_apart_find_a_grid_with_no_numbers(is_pointy, is_swapped, seed):
    pixel, dice = printed(is_pointy, is_swapped, turn=0.5, squash=0.98), random.Random(seed)
    centres = map(pixel, [(2, 2), (2, 3), (6, 5), (18, 4), (4, 19), (29, 19)])
    clicks = [(x + dice.uniform(-2, 2), y + dice.uniform(-2, 2)) for x, y in centres]
    grid = alignment.from_neighbours(clicks, is_pointy)
    assert worst_miss(grid, pixel) < 6
    assert not grid.doubts


def test_a_leap_too_long_to_count_is_doubted():
    grid = alignment.from_neighbours([*map(printed(False, False), [(2, 2), (2, 3), (25, 15)])], False)
    assert "Hex 3 is far from the others" in grid.doubts[0]


def test_neighbours_with_the_other_tops_are_refused():
    with pytest.raises(Refused, match="as neighbours do with flat tops"):
        alignment.from_neighbours([(100, 100), (160, 100)], False)


@pytest.mark.parametrize(("is_pointy", "is_swapped"), KINDS)
def test_a_grid_with_no_numbers_is_numbered_from_the_top_left(is_pointy, is_swapped):
    pixel = printed(is_pointy, is_swapped)
    grid = alignment.from_neighbours([pixel((8, 6)), pixel((9, 6))], is_pointy)
    grid = grid._replace(placement=nudged(grid.placement, Nudge(-20, -20), (0, 0)))
    assert numbers_read(alignment.numbered_from_the_corner(grid, SIZE), pixel) == EVERYWHERE


@pytest.mark.parametrize("is_pointy", [False, True])
def test_a_picture_with_no_hexes_gets_as_many_columns_as_were_asked_for(is_pointy):
    grid = alignment.numbered_from_the_corner(alignment.from_count(SIZE, 24, is_pointy), SIZE)
    assert {grid.layout.column_row(place)[0] for place in alignment.hexes_on(grid, SIZE)} == {*range(1, 25)}


@pytest.mark.parametrize(("is_pointy", "is_swapped"), KINDS)
@pytest.mark.parametrize("slip", [(0, 0), (1, 0), (0, 1), (3, -5)])
def test_mending_the_numbers_leaves_every_stored_hex_where_it_was(is_pointy, is_swapped, slip):
    pixel, numbers = printed(is_pointy, is_swapped), [(1, 1), (28, 18)]
    wrong = [(column + slip[0], row + slip[1]) for column, row in numbers]
    old, new = (
        alignment.from_numbers([*map(pixel, numbers)], typed, is_pointy, None) for typed in (wrong, numbers)
    )
    kept = alignment.keeping_places(new, old, SIZE)
    assert numbers_read(kept, pixel) == EVERYWHERE
    assert kept.placement == pytest.approx(old.placement, abs=1e-6)


def test_a_nudge_moves_the_grid_and_stretches_it_about_a_pixel():
    placement = alignment.from_count(SIZE, 24, False).placement
    moved = nudged(placement, Nudge(right=3, down=-2, wider=10), (100, 100))
    assert inverse(moved).on_map(placement.on_map((200, 300))) == pytest.approx((213, 298))
