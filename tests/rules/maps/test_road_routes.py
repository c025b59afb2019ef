"""Routes over places and roads."""

from dataclasses import replace
from fractions import Fraction
from random import Random
from string import ascii_uppercase

import networkx as nx
import pytest

from rules.journeys.hiring import hire
from rules.journeys.legs import Impassable
from rules.maps import road_routes
from rules.maps.proposals import propose_by_road
from rules.maps.road_routes import ANYWHERE, MAX_THOUSANDTHS
from rules.maps.roadmap import Whereabouts
from rules.maps.routes import by_speed
from tests.rules.helpers import becmi
from tests.rules.maps.hex_worlds import WILDERNESS, becmi_walkers, travellers
from tests.rules.maps.road_worlds import road_map, spot

WALKERS, BOATERS = becmi_walkers(), becmi_walkers("canoe")


def legs(world, group, *names, start=None, berth=None):
    places = [*map(spot, names)]
    start = start or Whereabouts.at(places.pop(0))
    fastest, _ = propose_by_road(world, group, start, places, berth)
    return [(leg.title, leg.plan.leg.slug, leg.timing.miles) for leg in fastest.itinerary.legs]


def test_a_longer_road_beats_a_mountain_trail_and_each_road_is_a_leg():
    world = road_map("A C 30 trail mountain", "A B 25 road", "C B 25 road")
    assert legs(world, WALKERS, "A", "C") == [("A to B", "land", 25), ("B to C", "land", 25)]


def test_the_quicker_of_two_roads_between_the_same_places_is_taken():
    world = road_map("A B 20 trail swamp", "A B 30 road", "A B 31 road")
    assert legs(world, WALKERS, "A", "B") == [("A to B", "land", 30)]


def test_a_waypoint_is_passed_even_if_it_is_a_dead_end():
    world = road_map("A B 10 road", "A C 10 road")
    assert [name for name, *_ in legs(world, WALKERS, "A", "C", "B")] == ["A to C", "C to A", "A to B"]


@pytest.mark.parametrize(("kind", "called"), [("river", "river"), ("sea", "sea lane")])
def test_walkers_cannot_use_water(kind, called):
    with pytest.raises(Impassable, match=f"^The {called} from B to C: It needs a vessel.$"):
        legs(road_map("A B 10 road", f"B C 10 {kind}"), WALKERS, "A", "C")


def test_places_that_nothing_joins_say_so():
    with pytest.raises(Impassable, match="Nothing on the map joins A to D"):
        legs(road_map("A B 10 road", "C D 10 road"), WALKERS, "A", "D")


def test_a_river_flows_from_its_start():
    world = road_map("A B 60 river")
    down, up = (
        propose_by_road(world, BOATERS, Whereabouts.at(spot(one)), [spot(other)], ANYWHERE)[0]
        for one, other in ("AB", "BA")
    )
    assert [way.itinerary.legs[0].plan.leg.current for way in (down, up)] == [6, -6]


def test_an_own_vessel_is_boarded_only_where_it_lies_and_a_hired_one_anywhere():
    world = road_map("A B 10 river", "B C 10 road", "C D 10 river")
    assert [kind for _, kind, _ in legs(world, BOATERS, "A", "D", berth=ANYWHERE)] == [
        "river",
        "land",
        "river",
    ]
    with pytest.raises(Impassable, match="The vessel does not lie on that water"):
        legs(world, BOATERS, "A", "D", berth=spot("A"))


def test_a_vessel_waits_where_it_was_left():
    world = road_map("A B 10 river", "B C 10 road")
    kinds = [kind for _, kind, _ in legs(world, BOATERS, "A", "C", "A", berth=spot("A"))]
    assert kinds == ["river", "land", "land", "river"]


def test_a_hired_wagon_keeps_off_a_forest_trail():
    driving = replace(WALKERS, hire=hire(becmi.system.catalogues, "wagon"))
    world = road_map("A C 10 trail forest", "A B 40 road forest", "B C 40 road")
    assert len(legs(world, WALKERS, "A", "C")) == 1
    assert len(legs(world, driving, "A", "C")) == 2
    with pytest.raises(Impassable, match=r"^The trail from A to C: .*road"):
        legs(road_map("A C 10 trail forest"), driving, "A", "C")


def test_flyers_go_straight():
    flyers = travellers(becmi, becmi.bearer("Wing", "pegasus"))
    assert legs(road_map("A B 90 road", "C D 5 sea"), flyers, "A", "D") == [("A to D", "air", 30)]


def test_from_the_middle_of_a_road_a_party_goes_on_or_back():
    world, start = road_map("A B 40 road"), Whereabouts(spot("A"), spot("B"), "r0", Fraction(1, 4))
    assert legs(world, WALKERS, "B", start=start) == [("To B", "land", 30)]
    assert legs(world, WALKERS, "A", start=start) == [("To A", "land", 10)]


def test_reach_is_the_places_within_each_day():
    world = road_map("A B 36 road", "B C 1 road", "C D 71 road", "D E 1 road")
    reach = road_routes.reach(world, WALKERS, Whereabouts.at(spot("A")))
    assert reach == [{*map(spot, names)} for names in ("AB", "ABC", "ABCD")]


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("berth", [None, "B", "anywhere"])
def test_the_search_agrees_with_networkx(seed, berth):
    random, names = Random(seed), ascii_uppercase[:14]
    world = road_map(
        *(
            f"{' '.join(pair)} {random.randint(1, 900)}/10 "
            f"{random.choice(['road', 'trail', 'river', 'sea'])} {random.choice([*WILDERNESS])}"
            for pair in ["AB", *(random.sample(names, 2) for _ in range(30))]
        )
    )
    group = BOATERS if berth else WALKERS

    def days(ground, miles):
        return group.expected_costs[ground].days * miles

    graph = nx.MultiDiGraph()
    for place in world.places:
        graph.add_edge((place, "afloat"), (place, "before" if berth == "anywhere" else "after"), days=0)
        graph.add_edge((place, "before"), place, days=0)
        graph.add_edge((place, "after"), place, days=0)
        if berth == "anywhere" or (berth and place == spot(berth)):
            graph.add_edge((place, "before"), (place, "afloat"), days=0)
    for road in world.roads:
        for one, other in [(road.start, road.end), (road.end, road.start)]:
            if (ground := road_routes.ground_of(road, one)) in group.days:
                for footing in ["afloat"] if road.kind in ("river", "sea") else ["before", "after"]:
                    graph.add_edge((one, footing), (other, footing), days=days(ground, road.miles))
    expected = nx.single_source_dijkstra_path_length(graph, (spot("A"), "before"), weight="days")

    found, prices = {}, group.prices(by_speed, MAX_THOUSANDTHS)
    lying = {None: None, "B": spot("B"), "anywhere": ANYWHERE}[berth]
    for place in world.places:
        try:
            route = road_routes.cheapest(world, group, prices, Whereabouts.at(spot("A")), [place], lying)
        except Impassable:
            continue
        found[place] = sum(days(passage.ground, passage.miles) for passage in route.passages)
    assert found == {place: expected[place] for place in world.places if place in expected}
