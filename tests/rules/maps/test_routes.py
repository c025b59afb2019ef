from fractions import Fraction

import pytest

from rules.dates.calendar import Calendar
from rules.journeys.dated import DaysAhead
from rules.journeys.legs import Impassable
from rules.maps.geometry import hex_at, read_hex
from rules.maps.hexmap import HexMap
from rules.maps.proposals import propose
from rules.maps.routes import reach
from tests.rules.helpers import adnd, becmi, system24, wfrp1, wfrp2
from tests.rules.maps.hex_worlds import becmi_walkers, column, field, hexes, numbers, travellers


def routes(hex_map, who, places, berth=None):
    return propose(hex_map, who, hexes(places), berth and read_hex(berth))


def legs(proposal):
    return [(leg.title, leg.timing.miles) for leg in proposal.itinerary.legs]


def carters():
    return travellers(becmi, becmi.bearer("Cart", "cart"), *becmi.team("Cart", "draught_horse", 1))


def test_a_step_is_half_of_each_hex_and_like_halves_make_one_leg():
    fastest, safest = routes(column("clear", "forest", "forest", "swamp"), becmi_walkers(), "0101 0104")
    assert legs(fastest) == [("Clear", 3), ("Forest", 12), ("Swamp", 3)]
    assert fastest.itinerary.travel_days == Fraction(3, 24) + Fraction(12, 16) + Fraction(3, 12)
    assert safest is fastest


def test_a_road_counts_only_where_it_joins_the_two_hexes():
    hex_map = column(*["forest"] * 4, lines="0101-0102 road\n0103-0104 road")
    assert legs(routes(hex_map, becmi_walkers(), "0101 0104")[0]) == [
        ("Forest road", 6),
        ("Forest", 6),
        ("Forest road", 6),
    ]


@pytest.mark.parametrize("kind", ["trail", "river"])
def test_nobody_gets_lost_along_a_trail_or_river(kind):
    hex_map = column(*["swamp"] * 5, lines=f"0105-0101 {kind}")
    result = routes(hex_map, becmi_walkers(), "0101 0105")[0].answer(DaysAhead(Calendar(), 1, 1)).result
    assert (result.arrival, result.lost_chance) == ({2: 1}, 0)


def test_the_safest_way_goes_round_the_mountain_road():
    # By road: 4 days, with 3 mornings in the mountains. By the trail: 25 hexes of clear, so 7 mornings.
    mountains = numbers(hex_at(1, row) for row in range(2, 25))
    hex_map = field(2, 25, mountain=mountains, lines="0101-0125 road\n0101-0201-0224-0125 trail")
    fastest, safest = routes(hex_map, becmi_walkers(), "0101 0125")
    assert (fastest.itinerary.travel_days, safest.itinerary.travel_days) == (4, Fraction(25, 4))
    assert (fastest.forecast.encounters, safest.forecast.encounters) == (Fraction(10, 6), Fraction(7, 6))


def test_a_detour_that_saves_next_to_nothing_is_not_offered(monkeypatch):
    mountains = numbers(hex_at(1, row) for row in range(2, 11))
    hex_map = field(2, 11, mountain=mountains, lines="0101-0111 road\n0101-0201-0210-0111 trail")
    fastest, safest = routes(hex_map, becmi_walkers(), "0101 0111")
    assert safest is fastest
    monkeypatch.setattr("rules.maps.proposals.LEAST_ENCOUNTERS_SAVED", 0)
    fastest, detour = routes(hex_map, becmi_walkers(), "0101 0111")
    assert fastest.forecast.encounters - detour.forecast.encounters == Fraction(1, 6)


def test_waypoints_are_visited_in_order():
    fastest, _ = routes(column(*["clear"] * 4), becmi_walkers(), "0102 0104 0101")
    assert numbers(fastest.route.hexes) == "0102 0103 0104 0103 0102 0101"


@pytest.mark.parametrize(
    ("hex_map", "who", "cause"),
    [
        (
            column("clear", "lake", "clear"),
            becmi_walkers,
            "At 0102: Walkers cannot enter water. A vessel would",
        ),
        (column("clear", "swamp", "clear"), carters, "At 0102: Cart cannot cross swamp without a road."),
        (column("clear", lines='0103 hill "Tor"'), becmi_walkers, "No hexes on the map join 0101 to Tor."),
        (column(*["clear"] * 3), lambda: travellers(becmi, becmi.bearer("Ann", "human", 2401)), "Ann"),
        (column(*["clear"] * 3), lambda: travellers(becmi), "There is nobody in the group"),
    ],
)
def test_with_no_way_through_it_says_what_blocks_it(hex_map, who, cause):
    with pytest.raises(Impassable, match=cause):
        routes(hex_map, who(), "0101 0103")


def test_a_cart_crosses_forest_by_road():
    hex_map = column("clear", "forest", "clear", lines="0101-0103 road")
    assert routes(hex_map, carters(), "0101 0103")[0].itinerary.travel_days == Fraction(12, 27)


def test_flyers_go_straight_over_anything():
    flyers = travellers(becmi, becmi.bearer("Wing", "pegasus"))
    fastest, _ = routes(column("clear", "sea", "mountain", lines="0109 hill"), flyers, "0101 0109")
    assert legs(fastest) == [("By air", 48)]
    assert fastest.itinerary.travel_days == Fraction(48, 96)


def test_a_party_boards_where_the_vessel_lies_and_lands_where_it_is_best():
    hex_map = column("clear", "clear", "sea", "sea", "sea", "forest", "forest")
    for berth in ("0102", "0103"):
        fastest, _ = routes(hex_map, becmi_walkers("sail_boat"), "0101 0107", berth)
        assert [(leg.plan.leg.slug, leg.timing.miles) for leg in fastest.itinerary.legs] == [
            ("land", 9),
            *[("sea", 6)] * 3,
            ("land", 9),
        ]
        assert [leg.plan.leg.coast for leg in fastest.itinerary.legs[1:4]] == [1, 0, 1]
    with pytest.raises(Impassable, match="The vessel does not lie on that water"):
        routes(hex_map, becmi_walkers("sail_boat"), "0101 0107", "0101")


def test_the_vessel_waits_where_it_was_left():
    fastest, _ = routes(column("clear", "sea", "hill"), becmi_walkers("canoe"), "0101 0103 0101", "0101")
    assert [leg.plan.leg.slug for leg in fastest.itinerary.legs] == ["land", "sea", "land", "sea", "land"]


def test_a_river_flows_in_the_order_drawn():
    hex_map = column(*["swamp"] * 15, lines="0101-0115 river")
    down, _ = routes(hex_map, becmi_walkers("riverboat"), "0101 0115", "0101")
    up, _ = routes(hex_map, becmi_walkers("riverboat"), "0115 0101", "0115")
    assert (legs(down), down.itinerary.travel_days) == ([("Downriver", 84)], Fraction(84, 42))
    assert (legs(up), up.itinerary.travel_days) == ([("Upriver", 84)], Fraction(84, 30))


def test_the_safest_voyage_stands_out_to_sea():
    hex_map = field(4, 30, "sea", hill=numbers(hex_at(1, row) for row in range(1, 31)))
    hex_map = HexMap({**hex_map.terrain, **dict.fromkeys(hexes("0110 0120"), "water")})
    fastest, safest = routes(hex_map, becmi_walkers("sail_boat"), "0201 0230", "0201")
    assert (fastest.itinerary.miles, safest.itinerary.miles) == (174, 180)
    assert safest.forecast.wreck_chance < fastest.forecast.wreck_chance
    assert safest.trade_against(fastest) == "About as quick, with 1% less chance of wreck."


def test_a_short_hop_by_boat_is_not_worth_its_whole_days():
    hex_map = field(2, 5, sea="0103")
    fastest, _ = routes(hex_map, becmi_walkers("sail_boat"), "0101 0105", "0103")
    assert legs(fastest) == [("Clear", 30)]


def test_a_long_route_still_fits_in_a_journey():
    hex_map = column(*["clear", "forest"] * 150, "clear")
    fastest, _ = propose(hex_map, becmi_walkers(), [hex_at(1, 1), hex_at(1, 301)])
    assert len(fastest.itinerary.legs) <= 200
    assert fastest.itinerary.travel_days == Fraction(900, 24) + Fraction(900, 16)


def test_a_route_of_over_1000_hexes_is_refused():
    with pytest.raises(Impassable, match="Plan it in parts"):
        routes(column("clear", lines="01.1002 clear"), becmi_walkers(), "0101 01.1002")


def test_a_route_of_over_400_days_is_refused():
    with pytest.raises(Impassable, match="at most 400"):
        routes(column(*["swamp"] * 12), becmi_walkers(miles=500), "0101 0112")


@pytest.mark.parametrize(
    ("game", "who", "clear", "forest", "mountain"),
    [
        (wfrp1, {"type": "human"}, 28, 7, 7),  # M 4: 3½ mph, or half of cautious 1¾, for 8 hours
        (wfrp2, {"type": "human"}, 28, 14, 14),
        (adnd, {"type": "human"}, 12, 9, 6),
        (system24, {"type": "human"}, 24, 20, 16),
    ],
)
def test_each_system_says_what_terrain_means(game, who, clear, forest, mountain):
    group = travellers(game, game.bearer("Ann", **who))
    for word, daily in {"grass": clear, "forest": forest, "mountain": mountain}.items():
        assert routes(column(word, word), group, "0101 0102")[0].itinerary.travel_days == Fraction(6, daily)
    by_road = routes(column("mountain", "mountain", lines="0101-0102 road"), group, "0101 0102")[0]
    assert by_road.itinerary.travel_days == Fraction(6, clear)


@pytest.mark.parametrize(
    ("game", "boat"), [(wfrp1, "barge"), (wfrp2, "barge"), (adnd, None), (system24, None)]
)
def test_in_every_system_downriver_is_the_quicker_way(game, boat):
    boat = boat or next(iter(game.system.catalogues["vessel"].listings))
    group = travellers(game, game.bearer("Ann", "human", 0), vessel=game.bearer("Boat", boat, group=None))
    down, up = (
        days
        for half_step, days in sorted(group.days.items(), key=lambda pair: -pair[0].flow)
        if half_step.flow
    )
    assert down < up


def test_reach_is_shaded_for_one_two_and_three_days():
    hex_map = column(*["clear"] * 5, *["swamp"] * 9)
    # 0105 is exactly a day away; 0106 takes ⅜ more, and each hex after it ½.
    assert [numbers([max(days)]) for days in reach(hex_map, becmi_walkers(), hex_at(1, 1))] == [
        "0105",
        "0107",
        "0109",
    ]


def test_reach_by_sea_starts_on_a_new_morning():
    hex_map = column("clear", *["sea"] * 40)
    days = reach(hex_map, becmi_walkers("sail_boat"), hex_at(1, 1), hex_at(1, 1))
    assert [len(day) for day in days] == [1, 13, 25]
