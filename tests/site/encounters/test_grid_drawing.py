"""The borders of areas, and the labels of tokens on either board."""

import random
import re

import pytest

from movement_site.encounters.drawing import draw
from movement_site.encounters.outlines import border
from movement_site.encounters.tokens import token_labels
from rules.encounters.cells import CellShape, Paper
from tests.rules.encounters.scenes import Fight
from tests.rules.helpers import becmi


def winding(path, x, y):
    """How many times a path goes round a point. It is filled wherever that is not 0."""
    turns = 0
    for command, *figures in re.findall(r"([Ml])(-?\d+) (-?\d+)", path):
        right, down = map(int, figures)
        if command == "M":
            at_x, at_y = right, down
            continue
        if (at_y <= y) != (at_y + down <= y) and at_x + right * (y - at_y) / down > x:
            turns += 1 if down > 0 else -1
        at_x, at_y = at_x + right, at_y + down
    return turns


@pytest.mark.parametrize("shape", CellShape)
@pytest.mark.parametrize("share", [0.2, 0.5, 0.9])
def test_a_border_fills_its_cells_and_no_others(shape, share):
    cells, chance = sorted(Paper(shape, 9, 8).cells), random.Random(1)
    chosen = frozenset(cell for cell in cells if chance.random() < share)
    path = border(shape, chosen)
    assert {cell for cell in cells if winding(path, *shape.centre(cell))} == chosen


def test_a_block_of_squares_is_four_lines():
    paper = Paper(CellShape.SQUARES, 3, 2)
    assert border(paper.shape, paper.cells) == "M0 0l102 0l0 68l-102 0l0 -68z"


def test_a_label_is_a_few_letters_over_any_number():
    names = ["Durgan", "Bandit 3", "Bandit 12", "Bandit chief", "Banshee", "Durgan", "7"]
    assert token_labels(names) == [
        ("Dur", ""),
        ("Ban", "3"),
        ("Ban", "12"),
        ("BCh", ""),
        ("Bas", ""),
        ("Dur", "2"),
        ("7", ""),
    ]


def test_no_two_labels_are_alike():
    names = ["Al", "al", "Al 2", "Al", "A l", "?", "?"] * 20
    assert len(set(token_labels(names))) == 140


def test_a_label_leaves_off_a_title():
    names = ["Sir Aldric", "Sister Mae", "Old Father Tam", "Captain of the Guard", "Captain", "Sister 2"]
    assert [letters for letters, _ in token_labels(names)] == ["Ald", "Mae", "Tam", "Gua", "Cap", "Sis"]


def label_on_the_line(name, at):
    fight = Fight(becmi).add(name, at).add("Bo", at).foe("Orc", 0).foe("Ogre", 100)
    return draw(fight.scene, None).tokens[0].label


def test_a_label_at_the_end_of_the_line_has_all_its_width():
    assert label_on_the_line("Sir Aldric of Penhaligon", 0).narrow == "Sir Aldric of Penhaligon and 1 other"


def test_a_label_in_the_middle_is_cut_short_only_on_a_narrow_screen():
    label = label_on_the_line("Sir Aldric of Penhaligon", 50)
    assert (label.narrow, label.wide) == ("Sir Aldr… and 1 other", "Sir Aldric of Penhaligon and 1 other")
