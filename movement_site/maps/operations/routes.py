"""Making a journey of a route, and showing it to the players."""

from django.dispatch import receiver

from movement_site.campaigns.changes import Change
from movement_site.journeys.loading import HIRED, Plan
from movement_site.journeys.models import Journey, Leg
from movement_site.journeys.operations import plans
from movement_site.maps.loading import VisibleMap, load_visible_map
from movement_site.maps.models import Map, Route, as_numbers
from movement_site.maps.operations import maps
from rules.interface.sample import SampleMap
from rules.journeys.itinerary import PlannedLeg
from rules.loads.gear import to_thousandths
from rules.maps.geometry import neighbours, straight
from rules.maps.hexmap import WATER
from rules.maps.proposals import Proposal
from rules.maps.road_routes import RoadRoute
from rules.text.limits import LONGEST_NAME


def plan(change: Change, map: Map, journey: Journey, proposal: Proposal) -> str:
    """Save a proposed route as a new journey.

    A GM's journey starts hidden if its name or its legs would tell players what they have not seen.
    """
    map, hexes, travellers = change.fresh(map), proposal.route.hexes, proposal.travellers
    visible_map = load_visible_map(change.seat, map)
    is_uncharted = tells_of_the_unseen(visible_map, proposal)
    if isinstance(proposal.route, RoadRoute) and proposal.road_map:
        journey.name = proposal.road_map.title_between(proposal.route.passages[0].begins, hexes[-1])
    else:
        start, end = visible_map.hex_map.name_of(hexes[0]), visible_map.hex_map.name_of(hexes[-1])
        journey.name = f"{start} to {end}"[:LONGEST_NAME]
    journey.group_id, journey.options = travellers.group, travellers.options.model_dump()
    journey.hidden = is_uncharted
    legs = [leg_of(timed.plan) for timed in proposal.itinerary.legs]
    sentence = plans.create(change, Plan(change.seat.system, journey, legs))
    halves = [[leg.key, len(run)] for leg, run in zip(legs, proposal.runs, strict=True)]
    route = Route(map=map, journey=journey, hexes=as_numbers(hexes), legs=halves, is_followed=is_uncharted)
    if isinstance(proposal.route, RoadRoute):
        route.roads, route.begins_at = proposal.route.roads, str(proposal.route.begins_at)
    change.save(route)
    if is_uncharted:
        return f"{sentence} It is hidden, as its legs cross country that the players have not seen."
    return sentence


def tells_of_the_unseen(visible_map: VisibleMap, proposal: Proposal) -> bool:
    """Return whether a route's legs would tell the players of country that they have not seen."""
    if visible_map.road_map:
        return visible_map.map.hidden or not {*proposal.route.hexes}.isdisjoint(visible_map.unseen_places)
    hexes, terrain = proposal.route.hexes, visible_map.hex_map.terrain
    # A leg by sea counts the land beside it.
    sea = [place for place in hexes if proposal.travellers.vessel and terrain.get(place) == WATER]
    told = {*hexes, *(neighbour for place in sea for neighbour in neighbours(place))}
    # The journey is named for its ends.
    has_secret_end = any(end in visible_map.hex_map.secrets for end in (hexes[0], hexes[-1]))
    return visible_map.map.hidden or has_secret_end or not told.isdisjoint(visible_map.unseen)


def leg_of(planned: PlannedLeg) -> Leg:
    """Return an unsaved row for a leg of a proposal."""
    leg = Leg(name=planned.name, kind=planned.leg.slug, details=planned.leg.model_dump())
    leg.hired_transport = planned.hire.type if planned.hire else ""
    if (vessel := planned.vessel) and vessel.id == HIRED:
        leg.hired_vessel = vessel.type
    elif vessel:
        leg.vessel_id = vessel.id
    return leg


@receiver(plans.journey_copied)
def _copy_route(change: Change, journey: Journey, twin: Journey, **_: object) -> None:
    if route := change.seat.visible(Route).filter(journey=journey).exclude(legs=[]).first():
        change.copy(route, journey=twin)


def set_followed(change: Change, route: Route, is_followed: bool) -> str:
    """Say whether the players see where a party goes while its journey is hidden."""
    route = change.save(change.fresh(route), is_followed=is_followed)
    change.is_secret = True
    return f"The players {'now' if is_followed else 'no longer'} see where {route.journey} has gone."


def fill(change: Change, sample: SampleMap, plan: Plan) -> None:
    """Add a sample campaign's map, with its journey laid on it."""
    map = Map(name=sample.name, scale=to_thousandths(sample.hex_miles))
    hexes = straight(*sample.waypoints)
    maps.create(change, map, sample.hex_map, {*sample.revealed, *hexes})
    moving = {key: leg for key, leg in plan.whole.items() if leg.mode}
    halves = [[key, int(2 * leg.length / sample.hex_miles)] for key, leg in moving.items()]
    change.save(Route(map=map, journey=plan.journey, hexes=as_numbers(hexes), legs=halves))
