"""The grid against the line in a corridor, its paths against networkx, its shading against its options."""

from fractions import Fraction
from itertools import groupby, pairwise
from random import Random

import networkx
import pytest

from rules.encounters import engine
from rules.encounters.cells import CellShape
from rules.encounters.places import LEFT, RIGHT
from rules.encounters.scene import Side
from tests.rules.encounters.scenes import LEGEND, Fight, GridFight
from tests.rules.encounters.test_engine import GAMES, ODD_STATS, started
from tests.rules.helpers import becmi, id_of, seeded_dice, system24

ICE = {"i": ("rough", {"penalty": 1, "dc": 12})}
CORRIDOR = 90


def letters_for(game):
    return ICE if game is system24 else {}


def corridor(game, random):
    """A few stretches of each kind of ground, with open ground between them."""
    kinds = [":", ":", "D", "~", "O", *letters_for(game)]
    row = "." * random.randint(1, 4)
    for letter in random.choices(kinds, k=4):
        row += letter * (1 if letter == "D" else random.randint(1, 4)) + "." * random.randint(1, 5)
    return row.ljust(CORRIDOR, ".")


def as_a_line(game, row):
    fight, column = Fight(game), 0
    kinds = {letter: (kind, {}) for letter, kind in LEGEND.items()} | letters_for(game)
    for letter, run in groupby(row[1:]):
        length = len([*run])
        if letter != ".":
            kind, details = kinds[letter]
            fight.place(kind, column * fight.rules.cell, length * fight.rules.cell, **details)
        column += length
    return fight


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_in_a_flat_corridor_a_mover_goes_as_many_whole_cells_as_on_the_line_with_the_same_tests(game):
    compared = set()
    for seed in range(40):
        random = Random(seed)
        row, heading = corridor(game, random), random.choice([RIGHT, RIGHT, LEFT])
        stats = random.choice([{}, {}, *(odd for odd in ODD_STATS[game] if odd != {"movement": 20})])
        line = started(as_a_line(game, row).add("Ann", 0, heading=heading, **stats))
        grid = started(
            GridFight(game, row, shape=line.rules.cell_shapes[0], more=letters_for(game)).add(
                "Ann", "A1", heading=heading, **stats
            )
        )
        reach, size = grid.open_to().reach, line.rules.cell
        on_the_line = {
            key.removesuffix("-right"): option
            for key, option in line.options().items()
            if key.endswith("-right")
        }

        for pace in reach.paces:
            cells = max(reach.cells_at(pace), default=0)
            if pace.key not in on_the_line:  # it goes no further than a slower one, or nowhere
                assert cells <= max((option.to or 0 for option in on_the_line.values()), default=0) // size
                continue
            assert cells == on_the_line[pace.key].to // size, (row, pace.key)
            if cells and (as_far := line.options(limit=Fraction(cells * size)).get(f"{pace.key}-right")):
                option = grid.options(to=grid.scene.board.name_of(cells))[pace.key]
                assert (option.figure, option.odds, option.mishap) == (
                    as_far.figure,
                    as_far.odds,
                    as_far.mishap,
                )
                compared.add((pace.key, option.odds))

        crossings = {option.key: option.odds for option in reach.crossings if not option.barred}
        assert crossings == {key: option.odds for key, option in on_the_line.items() if option.is_crossing}, (
            row
        )
    assert len(compared) >= 2


def graph_of(rows, shape, costs):
    """Built from where the cells are drawn, and not from the grid's own steps."""
    cells = {(x, y): letter for y, row in enumerate(rows) for x, letter in enumerate(row)}
    graph = networkx.DiGraph()
    graph.add_nodes_from(shape.cell_at(*at) for at in cells)
    for (x, y), (to_x, to_y) in ((one, other) for one in cells for other in cells if one != other):
        start, end = shape.cell_at(x, y), shape.cell_at(to_x, to_y)
        apart = sum(
            (one - other) ** 2 for one, other in zip(shape.centre(start), shape.centre(end), strict=True)
        )
        cuts_a_corner = shape is CellShape.SQUARES and "#" in (cells[x, to_y], cells[to_x, y])
        if apart < 49**2 and not cuts_a_corner and cells[to_x, to_y] in costs:
            graph.add_edge(start, end, weight=costs[cells[to_x, to_y]])
    return graph


@pytest.mark.parametrize("shape", CellShape)
def test_the_reach_and_every_path_are_those_of_networkx(shape):
    costs, checked = {".": 1, ":": 2, "~": 3}, 0
    for seed in range(8):
        random = Random(seed)
        rows = ["".join(random.choices(".....::~#D", k=9)) for _ in range(8)]
        rows[3] = f"{rows[3][:4]}.{rows[3][5:]}"
        fight = GridFight(becmi, *rows, shape=shape, more={"~": ("water", {"cost": 3})}).add(
            "Ann", "E4", gear=1300
        )
        graph, reach = graph_of(rows, shape, costs), fight.open_to().reach
        lengths = networkx.single_source_dijkstra_path_length(graph, reach.start, cutoff=6)  # it runs 30 ft
        del lengths[reach.start]
        assert reach.cells_at(reach.paces[-1]) == lengths.keys()
        for cell, length in lengths.items():
            path = [reach.start, *fight.options(to=shape.name_of(cell))["running"].path]
            assert sum(graph.edges[step]["weight"] for step in pairwise(path)) == length
            checked += 1
    assert checked > 100


def random_fight(game, random):
    shape = random.choice(game.system.rounds.cell_shapes)
    letters = ".........::#D~O" + "".join(letters_for(game))
    rows = ["".join(random.choices(letters, k=7)) for _ in range(5)]
    fight = GridFight(game, *rows, shape=shape, more=letters_for(game), quarry=random.choice([None, *Side]))
    for number, cell in enumerate(random.sample(sorted(fight.scene.board.floor), 4)):
        stats = random.choice([{}, {}, *ODD_STATS[game]])
        heading = random.choice([*shape.directions])
        fight.add(f"No. {number}", cell, side=[*Side][number % 2], heading=heading, **stats)
    return started(fight)


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_a_cell_is_shaded_just_when_some_option_goes_there_and_that_can_be_played(game):
    done = set()
    for seed in range(6):
        random = Random(seed)
        fight = random_fight(game, random)
        board = fight.scene.board
        for step in range(6):
            if not (name := fight.now[1]):
                break
            offer = fight.open_to()
            moves = {
                cell: [option for option in offer.reach.options_to([cell]) if not option.barred]
                for cell in board.paper.cells
            }
            assert offer.reach.cells == {
                cell: min(option.effort for option in found) for cell, found in moves.items() if found
            }, (seed, step)
            choices = [(option.key, [cell]) for cell, found in sorted(moves.items()) for option in found]
            key, through = random.choice(choices or [(key, []) for key in fight.options()])
            action = engine.Action(id_of(name), key, through=through)
            fight.scene = engine.act(fight.rules, fight.scene, action, seeded_dice(step)).scene
            assert fight[name].at in board.floor
            assert fight[name].heading in board.shape.directions
            assert all(fight.marks(name))
            done.add(key)
    assert len(done) >= 3
