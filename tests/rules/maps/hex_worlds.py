"""Maps for tests, and the same maps as networkx graphs, worked out from the rulebook alone."""

from fractions import Fraction
from itertools import pairwise
from random import Random

import networkx as nx

from rules.maps import text_mapper
from rules.maps.geometry import column_row, hex_at, hex_number, read_hex
from rules.maps.hexmap import HexMap, Path
from rules.maps.layout import USUAL_LAYOUT
from rules.maps.travellers import Travellers
from tests.rules.helpers import COMPANY, becmi

# Speed, then lost and encounter in 6.
WILDERNESS = {
    **dict.fromkeys(["clear", "grassland"], (Fraction(1), 1, 1)),
    **dict.fromkeys(["forest", "hills", "broken"], (Fraction(2, 3), 2, 2)),
    "desert": (Fraction(2, 3), 3, 2),
    "mountain": (Fraction(1, 2), 2, 3),
    **dict.fromkeys(["jungle", "swamp"], (Fraction(1, 2), 3, 3)),
}
FROM_EVEN = [(-1, 0), (0, -1), (1, 0), (1, 1), (0, 1), (-1, 1)]
FROM_ODD = [(-1, -1), (0, -1), (1, -1), (1, 0), (0, 1), (-1, 0)]


def hexes(numbers):
    return [*map(read_hex, numbers.split())]


def numbers(places):
    return " ".join(map(hex_number, places))


def column(*words, lines=""):
    """A map one hex wide, from 0101 down."""
    rows = [f"{hex_number(hex_at(1, row))} {word}" for row, word in enumerate(words, 1)]
    return text_mapper.read("\n".join([*rows, lines])).hex_map


def field(columns, rows, word="clear", lines="", **others):
    """A map of one terrain, but for the hexes given for each of the others."""
    words = {hex_at(x, y): word for x in range(1, columns + 1) for y in range(1, rows + 1)}
    words |= {place: other for other, places in others.items() for place in hexes(places)}
    return text_mapper.read("\n".join([*(f"{hex_number(k)} {v}" for k, v in words.items()), lines])).hex_map


def travellers(game, *bearers, vessel=None, miles=6, **options):
    chosen = game.system.travel_options(**options)
    return Travellers(game.system, game.party(*bearers), COMPANY, Fraction(miles), chosen, vessel)


def becmi_walkers(vessel=None, **more):
    """They make 24 miles a day."""
    boat = vessel and becmi.bearer("Gull", vessel, group=None)
    return travellers(becmi, becmi.bearer("Ann", "human"), vessel=boat, **more)


def random_map(seed, side, water=0.1, paths=6):
    random = Random(seed)
    places = [hex_at(x, y) for x in range(1, side + 1) for y in range(1, side + 1)]
    terrain = {
        place: "water" if random.random() < water else random.choice([*WILDERNESS]) for place in places
    }

    def path():
        x, y = column_row(start := random.choice(places))
        end = hex_at(x + random.randint(2, 12), y + random.randint(-12, 12))
        ends = random.sample([start, end], 2)
        return Path(random.choice(["road", "trail", "river"]), list(USUAL_LAYOUT.through(ends)))

    return HexMap(terrain, {}, [path() for _ in range(paths)])


def beside(hex_map, place):
    x, y = column_row(place)
    around = [hex_at(x + dx, y + dy) for dx, dy in (FROM_ODD if x % 2 else FROM_EVEN)]
    return [neighbour for neighbour in around if neighbour in hex_map.terrain]


def steps_of(hex_map, *kinds):
    return {frozenset(step) for path in hex_map.paths if path.kind in kinds for step in pairwise(path.hexes)}


def expected_days(terrain, road, guided):
    """For 3 miles, at 24 a day."""
    speed, lost, _ = WILDERNESS[terrain]
    days = Fraction(3, 24) / (Fraction(3, 2) if road else speed)
    return days if road or guided else days / (1 - Fraction(lost, 6))


def expected_encounters(terrain, road, guided):
    return expected_days(terrain, road, guided) * Fraction(WILDERNESS[terrain][2], 6)


def walking_graph(hex_map, half):
    """`half` prices half a step, or gives None where it cannot be made."""
    roads, guides = steps_of(hex_map, "road"), steps_of(hex_map, "trail", "river")
    land = [place for place, terrain in hex_map.terrain.items() if terrain != "water"]
    graph = nx.DiGraph()
    graph.add_nodes_from(land)
    for here in land:
        for there in filter(graph.has_node, beside(hex_map, here)):
            step = frozenset([here, there])
            halves = [half(hex_map.terrain[place], step in roads, step in guides) for place in step]
            if None not in halves:
                graph.add_edge(here, there, weight=sum(halves))
    return graph
