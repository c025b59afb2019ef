"""The fastest way from where a group stands to another place on its map."""

from dataclasses import replace

from movement_site.journeys.loading import days_ahead_of
from movement_site.maps.transport import berth_on_roads, travellers_by
from movement_site.today.loading import Situation, Transport
from rules.journeys.legs import Impassable
from rules.journeys.weather import NO_WEATHER, WeatherAhead
from rules.maps.geometry import Hex
from rules.maps.proposals import Proposal, propose, propose_by_road
from rules.maps.road_routes import MID_ROAD, spot_of
from rules.text.refusals import Refused


def fastest_to(situation: Situation, place: Hex, transport: Transport | None = None) -> Proposal:
    """Return the fastest way to a place: by default with their present transport. Raises Refused."""
    seat, weather = situation.seat, NO_WEATHER
    if seat.system.has_weather:
        weather = situation.weather.ahead(days_ahead_of(seat, situation.group))
    find = _along_roads if situation.road_map else _over_hexes
    try:
        return find(situation, place, transport or situation.transport, weather)
    except Impassable as cause:
        raise Refused(str(cause), "place") from None


def _over_hexes(situation: Situation, place: Hex, transport: Transport, weather: WeatherAhead) -> Proposal:
    assert situation.step
    position, vessel = situation.position, situation.travellers.vessel
    by_land = travellers_by(situation.roster, situation.group.pk, situation.step.map, "", transport.hire)
    berth = position.place if position.berth is None and vessel else position.berth
    return propose(
        situation.hex_map, replace(by_land, vessel=vessel), [position.place, place], berth, weather
    )[0]


def _along_roads(situation: Situation, place: Hex, transport: Transport, weather: WeatherAhead) -> Proposal:
    step, road_map, berth = situation.step, situation.road_map, None
    assert step
    assert road_map
    if place not in road_map.places:
        raise Impassable("That place has been taken off the map.")
    travellers = travellers_by(
        situation.roster, situation.group.pk, step.map, transport.vessel, transport.hire
    )
    start = step.whereabouts()
    if vessel := travellers.vessel:
        is_aboard = start.place is None and step.vessel_id == vessel.id
        berth = MID_ROAD if is_aboard else berth_on_roads(situation.seat, step.map, vessel, spot_of(start))
    return propose_by_road(road_map, travellers, start, [place], berth, weather)[0]
