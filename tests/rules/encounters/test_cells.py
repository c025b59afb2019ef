from random import Random

import pytest

from rules.encounters.cells import MAX_SIDE, CellShape, Paper, is_packed, pack, unpack
from rules.text.refusals import Refused

SQUARES = Paper(CellShape.SQUARES, 30, 20)


@pytest.mark.parametrize("shape", CellShape)
def test_every_cell_of_the_largest_grid_has_its_own_name_and_no_step_wraps_round(shape):
    paper = Paper(shape, MAX_SIDE, MAX_SIDE)
    edge = [shape.cell_at(x, y) for x in (0, 1, 25, 26, 198, 199) for y in (0, 1, 198, 199)]
    assert len(paper.cells) == 40_000
    assert paper.read(" ".join(map(shape.name_of, edge))) == edge
    for cell in edge:
        for step in shape.directions:
            (x, y), (other_x, other_y) = shape.centre(cell), shape.centre(cell + step)
            assert 34 <= ((x - other_x) ** 2 + (y - other_y) ** 2) ** 0.5 < 49
            assert shape.steps_between(cell, cell + step) == 1


@pytest.mark.parametrize("typed", ["C7 AB12", "c7,ab12", " c 7; Ab 12 ", "C7AB12"])
def test_cells_are_read_as_people_type_them(typed):
    assert [*map(SQUARES.shape.name_of, SQUARES.read(typed))] == ["C7", "AB12"]


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("7C", "“7C” is no cell. Give its column and then its row, such as C7."),
        ("C1000", "“0” is no cell. Give its column and then its row, such as C7."),
        ("AE1", "AE1 is off the grid, which runs from A1 to AD20."),
        ("A0", "A0 is off the grid, which runs from A1 to AD20."),
    ],
)
def test_what_is_no_cell_is_refused_with_its_cause(typed, reason):
    with pytest.raises(Refused) as refusal:
        SQUARES.read(typed)
    assert str(refusal.value) == reason


@pytest.mark.parametrize("shape", CellShape)
def test_cells_come_back_as_they_were_stored(shape):
    cells = set(Random(1).sample(sorted(Paper(shape, 12, 9).cells), 60))
    assert is_packed(packed := pack(shape, cells))
    assert unpack(shape, packed) == cells


@pytest.mark.parametrize("text", ["0:5-3", "0:0-200", "0:0-5 0:5-6", "1:0-0 0:0-0", "A1"])
def test_runs_that_overlap_or_leave_the_largest_grid_are_not_stored_cells(text):
    assert not is_packed(text)
