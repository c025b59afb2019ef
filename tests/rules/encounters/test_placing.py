from dataclasses import replace
from fractions import Fraction

import pytest

from rules.encounters import placing
from rules.encounters.cells import CellShape, Paper
from rules.encounters.grid import Grid
from rules.encounters.places import LEFT, RIGHT
from rules.encounters.scene import Side
from rules.text.refusals import Refused
from tests.rules.encounters.scenes import Fight, GridFight
from tests.rules.helpers import becmi, id_of

NO_PAPER = Paper(CellShape.SQUARES, 0, 0)


def laid_out(fight, paper=NO_PAPER, in_files=True):
    layout = placing.onto_grid(fight.scene, paper, Fraction(5), in_files=in_files)
    return layout, [layout.paper.shape.name_of(int(stance.at)) for stance in layout.stances.values()]


def test_the_sides_stand_two_abreast_in_their_order_at_the_encounters_distance():
    fight = Fight(becmi).add("Ann").add("Bo").add("Cy").foe("Orc", 30).foe("Ogre", 30).foe("Imp", 30)
    layout, cells = laid_out(fight)
    assert (layout.paper.columns, layout.paper.rows) == (30, 20)
    assert cells == ["L10", "L11", "K10", "R10", "R11", "S10"]


@pytest.mark.parametrize("shape", CellShape)
def test_the_distance_holds_on_every_shape_and_back_on_the_line(shape):
    fight = Fight(becmi).add("Ann").add("Bo").foe("Orc", 90).foe("Ogre", 90)
    layout, _ = laid_out(fight, Paper(shape, 0, 0))
    scene = replace(fight.scene, board=Grid([], layout.paper, Fraction(5)))
    scene = scene.with_places({id: stance.at for id, stance in layout.stances.items()})
    assert scene.gap == 90
    back = placing.onto_line(scene)
    assert (back[id_of("Ann")], back[id_of("Orc")]) == ((0, RIGHT), (90, LEFT))


def test_a_grid_holds_a_gap_of_199_cells_and_no_more():
    assert laid_out(Fight(becmi).add("Ann").foe("Orc", 995))[1] == ["A11", "GR11"]
    with pytest.raises(placing.TooFarApart):
        laid_out(Fight(becmi).add("Ann").foe("Orc", 996))


def test_a_door_on_the_line_becomes_a_band_with_everyone_on_their_own_side_of_it():
    fight = Fight(becmi).add("Ann", 10).foe("Orc", 11).place("door", 10).place("wall", 40)
    layout, cells = laid_out(fight)
    assert cells == ["N11", "P11"]
    assert {
        id: {layout.paper.shape.column_row(cell)[0] for cell in band} for id, band in layout.bands.items()
    } == {0: {14}}


def settled(fight, *newcomers):
    moved = placing.resettled(fight.scene, [*map(id_of, newcomers)])
    return {fight.scene.find(id).name: fight.scene.board.name_of(at) for id, (at, _) in moved.items()}


def test_a_newcomer_gives_way_and_stays_on_firm_ground_on_the_same_side_of_the_wall():
    assert settled(GridFight(becmi, ".~.#.").add("Ann", "C1").add("Bo", "C1"), "Ann") == {"Ann": "A1"}


def test_the_hidden_give_way_to_everyone():
    assert settled(GridFight(becmi, "..").foe("Spy", "A1", hidden=True).add("Ann", "A1"), "Ann") == {
        "Spy": "B1"
    }


def test_a_full_grid_says_so():
    with pytest.raises(Refused, match="no free cell"):
        settled(GridFight(becmi, ".#").add("Ann", "A1").add("Bo", "A1"))


def test_one_who_is_hidden_on_a_path_is_moved_off_it():
    fight = GridFight(becmi, "....", "#.##")
    path, [spy], [aside] = fight.cells("B1 C1 D1"), fight.cells("B1"), fight.cells("B2")
    assert placing.stepped_aside(fight.scene.board, path, {spy}, fight.cells("A1")) == {spy: aside}


def test_whoever_a_file_has_put_off_the_grid_is_brought_on_to_it():
    fight = GridFight(becmi, "...", quarry=Side.PARTY).add("Ann", 99_999, heading=7)
    [ann] = placing.brought_in(fight.scene).combatants
    assert (ann.at, ann.heading) == (2, RIGHT)
