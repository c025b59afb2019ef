"""Terrain guessed from pictures that are drawn here."""

from functools import cache

import numpy as np
import pytest

from rules.maps.geometry import hex_at
from rules.maps.guessing import guess_terrain
from rules.pictures.placement import Placement
from rules.text.refusals import Refused
from tests.rules.maps.drawn_maps import STYLES, Style, draw_map, examples, guess, mistakes


@cache
def drawn_in(style):
    return draw_map(STYLES[style], seed=5, columns=16, rows=12)


@pytest.mark.parametrize("style", [name for name, style in STYLES.items() if style.is_coloured])
def test_three_examples_of_each_terrain_get_nine_hexes_in_ten_right(style):
    drawn = drawn_in(style)
    guesses = guess(drawn, examples(drawn, 1, each=3))
    assert len(mistakes(drawn, guesses)) <= len(guesses.terrain) / 10
    assert len(guesses.unsure) <= len(guesses.terrain) / 5


def test_terrains_of_one_colour_are_told_apart_by_their_symbols():
    style = Style(dict.fromkeys(["clear", "forest", "swamp"], "#cde"), {"forest": "black", "swamp": "black"})
    drawn = draw_map(style, seed=5, columns=16, rows=12)
    guesses = guess(drawn, examples(drawn, 1, each=3))
    assert len(mistakes(drawn, guesses)) <= len(guesses.terrain) / 10


def test_a_terrain_with_no_example_is_unsure():
    drawn = drawn_in("flat colours")
    painted = {place: kind for place, kind in examples(drawn, 1, each=2).items() if kind != "water"}
    water = {place for place, kind in drawn.terrain.items() if kind == "water"}
    assert water
    assert water <= guess(drawn, painted).unsure


def test_two_terrains_that_look_the_same_are_mostly_unsure():
    drawn = draw_map(Style({"clear": "#cde", "grassland": "#cde"}), seed=5, columns=10, rows=8)
    guesses = guess(drawn, examples(drawn, 1, each=3))
    assert len(guesses.unsure) > len(guesses.terrain) / 2


def test_with_most_of_a_map_painted_the_rest_is_right():
    drawn = draw_map(STYLES["flat colours"], seed=5, columns=24, rows=18)
    guesses = guess(drawn, {place: kind for place, kind in drawn.terrain.items() if place % 7})
    assert guesses.terrain
    assert not mistakes(drawn, guesses)


def test_a_picture_that_lies_on_its_side_is_read_through_its_placement():
    drawn = drawn_in("flat colours")
    painted, pixels = examples(drawn, 1, each=3), np.asarray(drawn.picture).transpose(1, 0, 2)
    placement = Placement(0, 1 / 1.5, 1 / 1.5, 0, 0, 0)
    guesses = guess_terrain(pixels, placement, drawn.layout, painted, drawn.terrain.keys() - painted)
    assert len(mistakes(drawn, guesses)) <= 2


def test_hexes_off_the_picture_are_not_guessed():
    drawn = drawn_in("flat colours")
    wider = drawn._replace(terrain={**drawn.terrain, hex_at(40, 1): "clear"})
    assert hex_at(40, 1) not in guess(wider, examples(drawn, 1, each=1)).terrain


def test_a_second_terrain_off_the_picture_does_not_count():
    with pytest.raises(Refused, match="at least two terrains"):
        guess(drawn_in("flat colours"), {hex_at(1, 1): "forest", hex_at(40, 1): "water"})


def test_a_map_that_is_all_painted_is_refused():
    drawn = drawn_in("flat colours")
    with pytest.raises(Refused, match="nothing to fill in"):
        guess(drawn, drawn.terrain)
