"""Routes as journeys: their legs, their forecasts, and which is the fastest and which the safest."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, partial
from itertools import groupby
from typing import TypeVar

from rules.calculators.calculator import Answer
from rules.journeys.arrival import ArrivalResult
from rules.journeys.dated import DaysAhead, dated_arrival
from rules.journeys.forecast import Forecast
from rules.journeys.itinerary import Itinerary, PlannedLeg
from rules.journeys.legs import LONGEST_LEG, MAX_LEGS, Impassable, Leg
from rules.journeys.weather import NO_WEATHER, WeatherAhead
from rules.maps import road_routes
from rules.maps.geometry import Hex
from rules.maps.hexmap import HexMap
from rules.maps.road_routes import MAX_THOUSANDTHS, Passage, RoadRoute
from rules.maps.roadmap import RoadMap, Spot, Whereabouts
from rules.maps.routes import TOO_LONG, HexRoute, by_safety, by_speed, cheapest, flight
from rules.maps.terrain import ExpectedCost, HalfStep
from rules.maps.terrain_table import within_sentence
from rules.maps.travellers import Travellers
from rules.text import words
from rules.text.limits import LONGEST_NAME

# A slower route is worth offering only if it saves this much chance of wreck, or this many encounters.
LEAST_WRECK_SAVED = Fraction(1, 100)
LEAST_ENCOUNTERS_SAVED = Fraction(1, 2)

Measures = Callable[[ExpectedCost], Sequence[Fraction]]
RouteT = TypeVar("RouteT", HexRoute, RoadRoute)


@dataclass(frozen=True)
class Proposal:
    """A route over a map, turned into the legs of a journey and forecast."""

    travellers: Travellers
    route: HexRoute | RoadRoute
    weather: WeatherAhead = NO_WEATHER
    road_map: RoadMap | None = None  # which names the legs of a route along roads

    @cached_property
    def runs(self) -> list[list[HalfStep]]:
        """The halves that make each leg.

        Like halves in a row are one leg. If that leaves too many, like halves that lie near each other are
        gathered too, which changes their order a little but not the time that they take.
        """
        if isinstance(self.route, RoadRoute):  # each road is one step, and one leg
            return [[passage.ground] * 2 for passage in self.route.passages]
        halves, window = self.route.halves, 1
        legs = {half_step: self.travellers.halves[half_step].plan.leg for half_step in halves}
        while True:
            gathered = [
                half_step
                for _, stage in groupby(halves, lambda half_step: legs[half_step].slug)
                for half_step in _gathered(list(stage), legs, window)
            ]
            runs = [list(run) for _, run in groupby(gathered, legs.__getitem__)]
            if len(runs) <= MAX_LEGS or window > len(halves):
                return runs
            window *= 2

    @cached_property
    def itinerary(self) -> Itinerary:
        if isinstance(self.route, RoadRoute):
            return self.travellers.timed([*map(self._planned_road, self.route.passages)])
        return self.travellers.timed([*map(self._planned, self.runs)])

    def _planned_road(self, passage: Passage) -> PlannedLeg:
        assert self.road_map
        leg = self.travellers.halves[passage.ground].plan.leg.model_copy(update={"miles": passage.miles})
        return self.travellers.planned(leg, self.road_map.title_between(passage.begins, passage.begins.end))

    def _planned(self, run: Sequence[HalfStep]) -> PlannedLeg:
        half = self.travellers.halves[run[0]].plan.leg
        titles = map(self.travellers.system.terrain.title_of, dict.fromkeys(run))
        listed = words.listed([*dict.fromkeys(map(within_sentence, titles))], most=4)
        name = words.capitalised(listed)[:LONGEST_NAME].rstrip()
        return self.travellers.planned(half.model_copy(update={"miles": half.length * len(run)}), name)

    @property
    def problem(self) -> str:
        """Why the route cannot be a journey; empty if it can."""
        if isinstance(self.route, RoadRoute):
            miles = sum(passage.miles for passage in self.route.passages)
        else:
            miles = len(self.route.halves) * self.travellers.hex_miles / 2
        if len(self.runs) > MAX_LEGS or miles > LONGEST_LEG:
            return TOO_LONG
        return self.itinerary.problem

    @property
    def warnings(self) -> list[str]:
        return list(dict.fromkeys(warning for leg in self.itinerary.legs for warning in leg.warnings))

    @cached_property
    def forecast(self) -> Forecast:
        return self.travellers.system.travel.forecast(self.itinerary.remaining(self.weather))

    def answer(self, days_ahead: DaysAhead) -> Answer[ArrivalResult]:
        """Return its forecast in the dates of the group that would take it."""
        return dated_arrival(self.itinerary.remaining(self.weather), self.forecast, days_ahead)

    def savings_over(self, other: "Proposal") -> tuple[Fraction, Fraction]:
        """Return how much less chance of wreck it has than another route, and how many encounters fewer."""
        ours, theirs = self.forecast, other.forecast
        wreck, encounters = theirs.wreck_chance - ours.wreck_chance, theirs.encounters - ours.encounters
        return round(wreck, 9), round(encounters, 6)

    def is_much_safer_than(self, other: "Proposal") -> bool:
        """Return whether it saves enough to matter. Fewer encounters never make up for more wrecks."""
        wreck, encounters = self.savings_over(other)
        return wreck >= LEAST_WRECK_SAVED or (wreck >= 0 and encounters >= LEAST_ENCOUNTERS_SAVED)

    def trade_against(self, fastest: "Proposal") -> str:
        """Return a sentence on what this safer route costs and what it saves, beside the fastest."""
        wreck, encounters = self.savings_over(fastest)
        days, encounters = round(self.forecast.mean_day - fastest.forecast.mean_day, 1), round(encounters, 1)
        gains = [f"{words.percent(wreck)} less chance of wreck"] if wreck >= LEAST_WRECK_SAVED else []
        if encounters > 0:
            gains.append(f"{words.count(encounters, 'encounter')} fewer")
        cost = f"{words.count(days, 'day')} longer" if days else "About as quick"
        loss = f", but {words.count(-encounters, 'encounter')} more" if encounters < 0 else ""
        return f"{cost}, {'for' if days else 'with'} {words.listed(gains)}{loss}."


def _gathered(halves: Sequence[HalfStep], legs: dict[HalfStep, Leg], window: int) -> Iterator[HalfStep]:
    """Yield the halves, with those that make the same leg brought together within each window."""
    for start in range(0, len(halves), window):
        alike: dict[Leg, list[HalfStep]] = {}
        for half_step in halves[start : start + window]:
            alike.setdefault(legs[half_step], []).append(half_step)
        for run in alike.values():
            yield from run


def propose(
    hex_map: HexMap,
    travellers: Travellers,
    places: Sequence[Hex],
    berth: Hex | None = None,
    weather: WeatherAhead = NO_WEATHER,
) -> tuple[Proposal, Proposal]:
    """Return the fastest and the safest route through some places. Raises Impassable.

    They are one and the same, unless another route is safer by enough to matter.
    """
    if len(set(places)) == 1:
        raise Impassable("The start and the end are the same hex.")

    def search(measures: Measures, berth: Hex | None) -> HexRoute:
        return cheapest(hex_map, travellers, travellers.prices(measures), places, berth)

    routes = _candidates(travellers, berth, search, partial(flight, places))
    return _best([Proposal(travellers, route, weather) for route in routes])


def propose_by_road(
    road_map: RoadMap,
    travellers: Travellers,
    start: Whereabouts,
    places: Sequence[Spot],
    berth: Spot | None = None,
    weather: WeatherAhead = NO_WEATHER,
) -> tuple[Proposal, Proposal]:
    """Return what `propose` does, on a map of places and roads. The start may be between two places."""
    if not road_map.has_ends_of(start):
        raise Impassable("They are at a place, or on a road, that has been taken off the map.")
    if {start.place} == set(places):
        raise Impassable("The start and the end are the same place.")

    def search(measures: Measures, berth: Spot | None) -> RoadRoute:
        prices = travellers.prices(measures, MAX_THOUSANDTHS)
        return road_routes.cheapest(road_map, travellers, prices, start, places, berth)

    routes = _candidates(travellers, berth, search, partial(road_routes.flight, road_map, start, places))
    return _best([Proposal(travellers, route, weather, road_map) for route in routes])


def _best(proposals: Sequence[Proposal]) -> tuple[Proposal, Proposal]:
    """Return the fastest and the safest of some proposals. Raises Impassable if none can be a journey."""
    if not (possible := [proposal for proposal in proposals if not proposal.problem]):
        raise Impassable(proposals[0].problem)
    # A search adds up parts of days, but a journey's stages may take whole ones. So the forecasts decide.
    fastest = min(possible, key=lambda proposal: round(proposal.forecast.mean_day, 6))
    safest = min(
        [fastest, *(proposal for proposal in possible if proposal.is_much_safer_than(fastest))],
        key=lambda proposal: (
            round(proposal.forecast.wreck_chance, 9),
            round(proposal.forecast.encounters, 6),
        ),
    )
    return fastest, safest


def _candidates(
    travellers: Travellers,
    berth: Hex | None,
    search: Callable[[Measures, Hex | None], RouteT],
    fly: Callable[[], RouteT],
) -> list[RouteT]:
    """Return the distinct routes worth forecasting: by speed, by safety, and without the vessel."""
    if travellers.can_fly and berth is None:
        return [fly()]
    routes = [search(by_speed, berth)]
    if travellers.system.terrain.has_dangers:
        routes.append(search(by_safety, berth))
    if travellers.system.travel.whole_days and berth is not None and routes[0].is_ever_afloat:
        with suppress(Impassable):
            routes.append(search(by_speed, None))
    return [route for place, route in enumerate(routes) if route not in routes[:place]]
