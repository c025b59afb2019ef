"""What every system's sample must have, to be played from its first morning until the party is home."""

from dataclasses import replace
from fractions import Fraction
from itertools import islice, pairwise
from math import ceil

import pytest

from rules.encounters.tables import read_table
from rules.interface.sample import SampleRoadMap
from rules.journeys.itinerary import PlannedLeg
from rules.loads.equipment import Light
from rules.loads.gear import State
from rules.loads.group_speed import TravelMode
from rules.loads.stats import Kind
from rules.maps.geometry import straight
from rules.maps.hexmap import RIVER, ROAD, TRAIL, WATER
from rules.maps.roadmap import miles_of
from rules.maps.search import on_foot
from rules.maps.terrain import DOWNSTREAM, UPSTREAM, HalfStep
from rules.maps.terrain_table import USUAL_NAMES
from rules.registry import SYSTEMS
from tests.rules.helpers import COMPANY, Game

BY_ROAD = [slug for slug, system in SYSTEMS.items() if isinstance(system.sample.map, SampleRoadMap)]
on_roads = pytest.mark.parametrize("game", BY_ROAD, indirect=True)
on_hexes = pytest.mark.parametrize("game", [slug for slug in SYSTEMS if slug not in BY_ROAD], indirect=True)


@pytest.fixture(params=SYSTEMS)
def game(request):
    return Game(SYSTEMS[request.param])


def travellers(sample):
    return next(iter(sample.groups.values()))


def at_hand(items):
    for item in items:
        if item.state is not State.STORED:
            yield item
            yield from at_hand(item.contents)


def roster(game):
    """Return the sample's bearers by name, with every copy of each."""
    entries = [
        (replace(entry, name=f"{entry.name} {copy + 1}") if copy else entry, group)
        for group, members in enumerate(game.system.sample.groups.values(), COMPANY)
        for entry in members
        for copy in range(entry.copies)
    ]
    return {entry.name: game.sample_bearer(entry, group) for entry, group in entries}


def timed(game, sample_legs, extra_load=0):
    bearers = roster(game)
    legs = [
        PlannedLeg(leg.leg, COMPANY, leg.name, bearers.get(leg.vessel), Fraction(extra_load))
        for leg in sample_legs
    ]
    itinerary = game.plan(bearers.values(), *legs)
    assert not itinerary.problem
    return itinerary


def laid_on_the_map(sample):
    """Yield each leg that moves, with its half steps: the two hexes of a step, and which half, 0 or 1."""
    halves = ((*step, half) for step in pairwise(straight(*sample.map.waypoints)) for half in (0, 1))
    for sample_leg in sample.legs:
        if sample_leg.leg.mode:
            yield sample_leg, list(islice(halves, int(2 * sample_leg.leg.length / sample.map.hex_miles)))


def is_downriver(sample, halves):
    return all((here, there) in sample.map.hex_map.links[RIVER] for here, there, _ in halves)


def moving_legs(sample):
    return [sample_leg for sample_leg in sample.legs if sample_leg.leg.mode]


def downriver_by_leg(sample):
    if isinstance(sample.map, SampleRoadMap):
        return [road.kind == RIVER for road in sample.map.journey]
    return [is_downriver(sample, halves) for _, halves in laid_on_the_map(sample)]


def way_home(game):
    """Return the legs that move, last first, with each river to be climbed against its current."""
    sample, terrain = game.system.sample, game.system.terrain
    return [
        replace(leg, leg=terrain.by_water(leg.leg.length, UPSTREAM)) if leg.vessel and has_current else leg
        for leg, has_current in zip(moving_legs(sample), downriver_by_leg(sample), strict=True)
    ][::-1]


def eater_count(sample):
    return sum(entry.copies for entry in travellers(sample) if entry.kind is Kind.CHARACTER)


def load_gained(game):
    """Return the weight of the whole hoard, less that of the rations eaten on the way to it."""
    sample = game.system.sample
    days = game.system.travel.forecast(timed(game, sample.legs).remaining()).day_by_which(0.5)
    gear = [item.equipment for entry in travellers(sample) for item in at_hand(entry.items)]
    ration = max(gear, key=lambda equipment: equipment.food_days)
    eaten = days * eater_count(sample) // ration.food_days * ration.weight
    return sum(item.quantity * item.equipment.weight for item in at_hand(sample.hoard)) - eaten


@on_hexes
def test_the_route_is_as_long_as_the_legs(game):
    sample = game.system.sample
    lengths = [leg.leg.length for leg in sample.legs if leg.leg.mode]
    laid = [Fraction(len(halves) * sample.map.hex_miles, 2) for _, halves in laid_on_the_map(sample)]
    assert laid == lengths
    assert sum(lengths) == (len(straight(*sample.map.waypoints)) - 1) * sample.map.hex_miles


@on_hexes
def test_each_leg_crosses_the_ground_that_it_says(game):
    sample, terrain = game.system.sample, game.system.terrain
    hex_map = sample.map.hex_map
    for sample_leg, halves in laid_on_the_map(sample):
        leg = sample_leg.leg
        if leg.mode is TravelMode.LAND:
            grounds = {on_foot(hex_map, here, there)[half] for here, there, half in halves}
            assert WATER not in {ground.terrain for ground in grounds}
        elif is_downriver(sample, halves):
            grounds = {DOWNSTREAM}
        else:
            # A voyage starts and ends in the middle of a hex of land.
            assert {hex_map.terrain[step[half]] for *step, half in halves[1:-1]} == {WATER}
            continue
        for ground in grounds:
            mapped = terrain.leg(leg.length, ground)
            assert leg.model_dump(include=mapped.model_fields_set) == mapped.model_dump(exclude_unset=True)


@on_hexes
def test_the_journey_ends_at_the_site(game):
    sample = game.system.sample
    assert sample.legs[-1].leg.mode is TravelMode.LAND
    assert sample.map.hex_map.labels[sample.map.waypoints[-1]] == sample.site


@on_hexes
def test_the_map_has_places_left_to_find_and_nothing_off_its_edge(game):
    sample_map = game.system.sample.map
    hex_map = sample_map.hex_map
    assert hex_map.labels.keys() - {*sample_map.revealed, *straight(*sample_map.waypoints)}
    drawn = {*hex_map.labels, *(place for path in hex_map.paths for place in path.hexes)}
    assert drawn <= hex_map.terrain.keys()


@on_roads
def test_each_leg_is_the_one_that_its_road_would_make(game):
    sample = game.system.sample
    for sample_leg, road in zip(moving_legs(sample), sample.map.journey, strict=True):
        by_land = HalfStep(TravelMode.LAND, road.terrain, road.kind == ROAD, road.kind == TRAIL)
        mapped = game.system.terrain.leg(Fraction(road.miles), DOWNSTREAM if road.kind == RIVER else by_land)
        assert sample_leg.leg.model_dump(include=mapped.model_fields_set) == mapped.model_dump(
            exclude_unset=True
        )


@on_roads
def test_the_journeys_roads_join_up_and_end_at_the_secret_site(game):
    sample = game.system.sample
    assert all(before.end == after.start for before, after in pairwise(sample.map.journey))
    assert sample.map.journey[-1].end == sample.site
    assert sample.map.places[sample.site].is_secret


@on_roads
def test_the_roads_are_drawn_about_as_long_as_they_are(game):
    sample_map = game.system.sample.map
    for road in (*sample_map.journey, *sample_map.other_roads):
        line = [sample_map.places[road.start].point, *road.bends, sample_map.places[road.end].point]
        assert miles_of(line, sample_map.unit_miles) == pytest.approx(road.miles, rel=0.2), road


@on_roads
def test_the_players_have_places_left_to_find(game):
    sample_map = game.system.sample.map
    charted = [sample_map.is_charted(sample_map.places[name].point) for name in sample_map.uncharted]
    assert charted == [False]


def test_the_food_lasts_there_and_back_with_the_hoard_19_times_in_20(game):
    sample = game.system.sample
    trips = [timed(game, sample.legs), timed(game, way_home(game), load_gained(game))]
    days = sum(game.system.travel.forecast(trip.remaining()).day_by_which(0.95) for trip in trips)
    food = sum(
        entry.copies * item.quantity * item.equipment.food_days
        for entry in travellers(sample)
        for item in at_hand(entry.items)
    )
    day_at_the_site = 1
    assert food >= (days + day_at_the_site) * eater_count(sample)


def test_the_characters_themselves_carry_a_light(game):
    characters = [entry for entry in travellers(game.system.sample) if entry.kind is Kind.CHARACTER]
    lights = {item.equipment.light for entry in characters for item in at_hand(entry.items)}
    assert Light.TORCH in lights or {Light.LANTERN, Light.OIL} <= lights


def test_the_hoard_is_more_than_there_is_room_for_at_everyones_present_speed(game):
    group_speed = game.group_speed(*roster(game).values())
    margins = [group_speed.margin(mover, mover.rate) for mover in group_speed.movers]
    assert load_gained(game) > sum(max(margin, 0) for margin in margins if margin is not None)


@pytest.mark.parametrize(("game", "light", "laden"), [("becmi", 8, 11), ("wfrp1", 9, 13)], indirect=["game"])
def test_where_load_can_slow_the_slowest_the_hoard_lengthens_the_way_home(game, light, laden):
    assert ceil(timed(game, way_home(game)).travel_days) == light
    assert ceil(timed(game, way_home(game), load_gained(game)).travel_days) == laden


def test_each_encounter_table_is_for_somewhere_and_covers_a_d6(game):
    sample = game.system.sample
    assert sample.tables.keys() - USUAL_NAMES.keys() == {sample.site}
    assert {read_table(text).dice_text for text in sample.tables.values()} == {"d6"}
