"""The cheapest route over a map of places and roads, and how far a group can get.

Walkers keep to roads and trails, and vessels to rivers and sea lanes. A river's bank is no road.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from rules.journeys.legs import LONGEST_LEG, Impassable
from rules.loads.gear import to_thousandths
from rules.loads.group_speed import TravelMode
from rules.maps.hexmap import CLEAR, RIVER, ROAD, TRAIL
from rules.maps.roadmap import LEAST_MILES, ROAD_KINDS, SEA, MapRoad, RoadMap, Spot, Whereabouts
from rules.maps.routes import DAYS_SHADED
from rules.maps.search import ABOARD, LANDED, ON_FOOT, GraphSearch, SearchMove, split
from rules.maps.terrain import AIR, DOWNSTREAM, SEAS, UPSTREAM, HalfStep
from rules.maps.travellers import AFLOAT, MAX_HALVES, Prices, Travellers, common_unit

# Neither of these is the number of a hex, so neither is a place's spot.
MID_ROAD: Spot = 0  # where a party stands that is between two places
ANYWHERE: Spot = 2  # the berth of a vessel that is hired, or carried
MAX_THOUSANDTHS = MAX_HALVES * to_thousandths(LONGEST_LEG)  # more miles than any one search can make


class Passage(NamedTuple):
    """A road travelled one way to its end, or a flight between two places."""

    begins: Whereabouts
    ground: HalfStep
    miles: Fraction


@dataclass(frozen=True)
class RoadRoute:
    """The roads of a route in order. Only the first can begin part of the way along."""

    passages: Sequence[Passage]

    @property
    def hexes(self) -> list[Spot]:
        """The places at the ends of its roads."""
        return [self.passages[0].begins.start, *(passage.begins.end for passage in self.passages)]

    @property
    def is_ever_afloat(self) -> bool:
        return any(passage.ground.mode is TravelMode.WATER for passage in self.passages)

    @property
    def roads(self) -> list[str]:
        return [passage.begins.road for passage in self.passages]

    @property
    def begins_at(self) -> Fraction:
        """How many half steps along it the party stands, where each road is one step."""
        return 2 * self.passages[0].begins.share


def ground_of(road: MapRoad, start: Spot) -> HalfStep:
    """Return the ground of a road, for a party that comes from one of its ends."""
    if road.kind == RIVER:
        return DOWNSTREAM if start == road.start else UPSTREAM
    if road.kind == SEA:
        return SEAS[0]
    return HalfStep(TravelMode.LAND, road.terrain, road.kind == ROAD, road.kind == TRAIL)


def _passage(road_map: RoadMap, begins: Whereabouts, *, by_air: bool = False) -> Passage:
    """Return the rest of a road. Where there is none, because it has been removed, that is open country."""
    road = road_map.road_under(begins)
    ground = AIR if by_air else ground_of(road, begins.start) if road else HalfStep(TravelMode.LAND, CLEAR)
    miles = round(road_map.miles_under(begins) * (1 - begins.share), 3)
    return Passage(begins, ground, max(miles, LEAST_MILES))


def _ways_off(road_map: RoadMap, start: Whereabouts, *, by_air: bool = False) -> list[Passage]:
    """Return the two ways from the middle of a road: on, and back."""
    return [_passage(road_map, way, by_air=by_air) for way in (start, start.turned_round())]


class RoadSearch(GraphSearch):
    """A search of one map of places and roads. A road costs its ground's price for each 1/1000 of a mile."""

    def __init__(
        self, road_map: RoadMap, prices: Prices, start: Whereabouts, berth: Spot | None = None, day: int = 0
    ) -> None:
        super().__init__(prices, berth, day)
        self.passages: dict[Spot, list[Passage]] = defaultdict(list)
        for road in road_map.roads:
            for one, other in [(road.start, road.end), (road.end, road.start)]:
                begins = Whereabouts(one, other, road.key)
                self.passages[one].append(Passage(begins, ground_of(road, one), road.miles))
        if start.place is None:
            self.passages[MID_ROAD] = _ways_off(road_map, start)

    def moves(self, state: int, steps: Iterable[int] = ()) -> Iterator[SearchMove]:
        here, footing = split(state)
        if footing == ABOARD:
            yield SearchMove(here + (ON_FOOT if self.berth == ANYWHERE else LANDED), ())
        elif footing == ON_FOOT and self.berth in (here, ANYWHERE):
            yield SearchMove(here + ABOARD, ())
        for way, passage in enumerate(self.passages[here]):
            if (passage.ground.mode is TravelMode.WATER) == (footing == ABOARD):
                yield SearchMove(passage.begins.end + footing, (passage.ground,), (here, way))

    def passages_to(self, start: Spot, end: Spot) -> list[Passage] | None:
        """Return the cheapest roads between two places, and leave the berth where the vessel then lies."""
        state, moves = next(reversed(self.settle(start, end))), []
        if split(state)[0] != end:
            return None
        while (earlier := self._before.get(state)) is not None:
            # Several roads may join two places.
            costs = {move: self._after(0, move) for move in self.moves(earlier) if move.state == state}
            moves.append(min((cost, move) for move, cost in costs.items() if cost is not None)[1])
            state = earlier
        if self.berth != ANYWHERE:
            afloat = (place for place, footing in (split(move.state) for move in moves) if footing == ABOARD)
            self.berth = next(afloat, self.berth)
        return [self._passage_of(move) for move in reversed(moves) if move.halves]

    def _passage_of(self, move: SearchMove) -> Passage:
        return self.passages[move.road[0]][move.road[1]]

    def _after(self, price: int, move: SearchMove) -> int | None:
        if not move.halves:
            return self._next_morning(price)
        rate = self.prices.get(move.halves[0])
        return None if rate is None else price + rate * to_thousandths(self._passage_of(move).miles)


def spot_of(start: Whereabouts) -> Spot:
    """Return the spot from which a search starts."""
    return MID_ROAD if start.place is None else start.place


def cheapest(
    road_map: RoadMap,
    travellers: Travellers,
    prices: Prices,
    start: Whereabouts,
    places: Sequence[Spot],
    berth: Spot | None = None,
) -> RoadRoute:
    """Return the cheapest route from a start to each place in turn. Raises Impassable.

    The vessel starts at `berth`, and after each place it lies wherever it was last left.
    """
    search, passages = RoadSearch(road_map, prices, start, berth), []
    for one, other in pairwise([spot_of(start), *places]):
        if (found := search.passages_to(one, other)) is None:
            since = start if one == MID_ROAD else Whereabouts.at(one)
            raise Impassable(_what_blocks(road_map, travellers, since, other, search.berth))
        passages += found
    return RoadRoute(passages)


def flight(road_map: RoadMap, start: Whereabouts, places: Sequence[Spot]) -> RoadRoute:
    """Return the straight route by air. From between two places, it goes over the handier of those first."""

    def hop(one: Spot, other: Spot) -> list[Passage]:
        return [_passage(road_map, Whereabouts(one, other), by_air=True)] if one != other else []

    if start.place is None:
        ways = [[way, *hop(way.begins.end, places[0])] for way in _ways_off(road_map, start, by_air=True)]
        first = min(ways, key=lambda passages: sum(passage.miles for passage in passages))
    else:
        first = hop(start.place, places[0])
    return RoadRoute([*first, *(passage for pair in pairwise(places) for passage in hop(*pair))])


def _what_blocks(
    road_map: RoadMap, travellers: Travellers, start: Whereabouts, end: Spot, berth: Spot | None
) -> str:
    """Return why there is no route, by naming the obstacles on the route that has fewest miles of them."""
    grounds = [*travellers.system.terrain.ashore, *AFLOAT]
    prices = {ground: 1 if ground in travellers.days else MAX_THOUSANDTHS for ground in grounds}
    origin = spot_of(start)
    # Only if the vessel's own berth gives no way is it asked what a vessel anywhere would do.
    for tried in dict.fromkeys([berth, ANYWHERE]):
        if (passages := RoadSearch(road_map, prices, start, tried).passages_to(origin, end)) is not None:
            break
    else:
        since = "where they are" if start.place is None else road_map.name_of(start.place)
        return f"Nothing on the map joins {since} to {road_map.name_of(end)}."
    first_met: dict[str, Passage] = {}
    for passage in passages:
        if passage.ground.mode is TravelMode.LAND or (travellers.vessel and tried == berth):
            first_met.setdefault(travellers.obstacle(passage.ground), passage)
        else:
            lack = "The vessel does not lie on that water." if travellers.vessel else "It needs a vessel."
            first_met.setdefault(lack, passage)
    return " ".join(
        f"{_described(road_map, passage.begins)}: {obstacle}"
        for obstacle, passage in first_met.items()
        if obstacle
    )


def _described(road_map: RoadMap, begins: Whereabouts) -> str:
    road = road_map.road_under(begins)
    since = "" if begins.share else f" from {road_map.name_of(begins.start)}"
    return f"The {ROAD_KINDS[road.kind].lower() if road else 'way'}{since} to {road_map.name_of(begins.end)}"


def reach(
    road_map: RoadMap, travellers: Travellers, start: Whereabouts, berth: Spot | None = None
) -> list[Collection[Spot]]:
    """Return the places that can be reached within 1, 2 and 3 days, with no mishap."""
    unit = common_unit(travellers.days.values())
    # The group's days are for half of `hex_miles`, and a price is for a thousandth of a mile.
    prices = {ground: int(2 * days * unit) for ground, days in travellers.days.items()}
    day = unit * to_thousandths(travellers.hex_miles)
    if travellers.can_fly and berth is None:
        flights = {spot: flight(road_map, start, [spot]).passages for spot in road_map.places}
        times = [
            (sum(prices[AIR] * to_thousandths(hop.miles) for hop in hops), spot)
            for spot, hops in flights.items()
        ]
    else:
        whole_day = day if travellers.system.travel.whole_days else 0
        search = RoadSearch(road_map, prices, start, berth, whole_day)
        settled = search.settle(spot_of(start), most=DAYS_SHADED * day)
        times = [(price, split(state)[0]) for state, price in settled.items()]
    return [
        {spot for price, spot in times if price <= days * day and spot != MID_ROAD}
        for days in range(1, DAYS_SHADED + 1)
    ]
