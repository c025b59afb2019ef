"""Putting a group on a journey, taking it off one, and bringing it back to a route that it has left."""

from dataclasses import replace
from fractions import Fraction

from movement_site.campaigns.changes import Change
from movement_site.journeys.loading import Plan, load_plan
from movement_site.journeys.models import Journey, Leg, Stop, new_key
from movement_site.journeys.operations import plans
from movement_site.maps.loading import load_visible_map
from movement_site.maps.models import Route, Step, as_hexes, as_numbers
from movement_site.maps.operations import routes
from movement_site.maps.tracks import is_on, step_on_roads
from movement_site.today.loading import Situation, Transport, route_of
from movement_site.today.operations.days import reveal
from movement_site.today.operations.finding_the_way import fastest_to
from movement_site.today.operations.road import believed_lead, legs_ahead
from movement_site.today.operations.storing import pause_journey, store_steps, tell
from rules.journeys import legs as leg_rules
from rules.loads.gear import to_thousandths
from rules.maps import following
from rules.maps.geometry import Hex, hex_number
from rules.maps.road_following import RoadFootfall
from rules.maps.road_routes import RoadRoute
from rules.text import words
from rules.text.limits import LONGEST_NAME
from rules.text.refusals import Refused, require

FOUND_AGAIN = "They have been lost, and now find their way again."


def set_out(change: Change, situation: Situation, journey: Journey) -> str:
    """Put a group on a journey, and pause any other. From elsewhere on its map, it makes for the route."""
    group, plan = situation.group, load_plan(change.seat, change.fresh(journey))
    require(plan.journey.group_id == group.pk, f"{journey} is no longer {group}’s journey.")
    if plan.journey.is_current and (situation.has_way_ahead or plan.ending):
        return ""
    require(plan.ahead and not plan.ending, "There is no way left to travel. Add a leg to go on.")
    pause_journey(change, group)
    change.save(change.fresh(journey), is_current=True)
    sentence = f"{group} took up {journey} again." if plan.last_day else f"{group} set out on {journey}."
    if (route := route_of(change.seat, journey)) and not is_on(route, situation.step):
        sentence += (_join_roads if route.roads else _join)(change, situation, plan, route)
    change.mention_only(group, journey)
    return sentence


def leave_the_route(change: Change, situation: Situation) -> str:
    if situation.plan is None:
        return ""
    pause_journey(change, situation.group)
    return f"{situation.group} left {situation.plan.journey}, and can take it up again."


def head_for(change: Change, situation: Situation, place: Hex, transport: Transport | None = None) -> str:
    """Plan the fastest way from where a group stands to a hex or a place, and set out on it."""
    if situation.step is None:
        raise Refused("The group is not on a map.")
    journey = Journey()
    routes.plan(change, situation.step.map, journey, fastest_to(situation, place, transport))
    return set_out(change, situation, journey)


def can_turn_back(situation: Situation) -> bool:
    """Return whether a group has arrived, and has a way back to where its journey began."""
    plan, step = situation.plan, situation.step
    if plan is None or plan.ahead or not any(leg.mode for leg in plan.whole.values()):
        return False
    if (route := situation.route) is None:
        return True
    start = _start_of(route)
    return _can_retrace(plan, route, start) or bool(
        step and step.map_id == route.map_id and step.hex != start
    )


def _start_of(route: Route) -> Hex:
    """Return the hex where a journey began. Its route no longer starts there once it has been rejoined."""
    first = route.steps.order_by("pk").first()
    return first.hex if first else as_hexes(route.hexes)[0]


def _can_retrace(plan: Plan, route: Route, start: Hex) -> bool:
    """Return whether a route still has the whole of its journey, leg for leg."""
    moving = [key for key, leg in plan.whole.items() if leg.mode]
    is_whole = as_hexes(route.hexes)[0] == start and not Fraction(route.begins_at)
    return [key for key, _ in route.legs] == moving and is_whole


def turn_back(change: Change, situation: Situation) -> str:
    """Set a group that has arrived on a journey back: over the same legs, or else by the fastest way."""
    plan, route = situation.plan, situation.route
    if plan is None or not can_turn_back(situation):
        raise Refused("They are not at the end of a journey that can be retraced.")
    if route and not _can_retrace(plan, route, start := _start_of(route)):
        return f"{head_for(change, situation, start)} Their way cannot be retraced, so this is the fastest."
    name = f"Back: {plan.journey.name.removeprefix('Back: ')}"[:LONGEST_NAME]
    journey = change.copy(plan.journey, name=name, deadline=None, occasion="", is_current=False)
    moving = [leg for leg in reversed(plan.legs) if plan.whole[leg.key].mode]
    for position, leg in enumerate(moving):
        details = plan.whole[leg.key].in_reverse().model_dump()
        title = _named_back(leg.name) if route and route.roads else leg.name
        twin = change.copy(leg, journey=journey, position=position, details=details, name=title)
        length = to_thousandths(plan.whole[leg.key].length)
        for stop in plan.stops.get(leg.key, ()):
            if stop.hazard:  # a ford must be crossed again; an inn or an ambush need not be met
                change.copy(stop, leg=twin, at=0 if stop.at is None else max(length - stop.at, 0))
    if route:
        hexes = as_numbers(as_hexes(route.hexes)[::-1])
        change.copy(route, journey=journey, hexes=hexes, legs=route.legs[::-1], roads=route.roads[::-1])
    return set_out(change, situation, journey)


def _named_back(name: str) -> str:
    """Return the name of a leg that is named for its ends, when it is travelled the other way."""
    ends = name.split(" to ")
    if len(ends) == 2:
        return " to ".join(reversed(ends))
    return name.removeprefix("Back: ") if name.startswith("Back: ") else f"Back: {name}"[:LONGEST_NAME]


def _join_roads(change: Change, situation: Situation, plan: Plan, route: Route) -> str:
    """Do what `_join` does, on a map of places and roads."""
    step, last, how = situation.step, route.steps.order_by("pk").last(), ""
    along = Fraction(last.along if last and is_on(route, last) else route.begins_at)
    if step and step.map_id != route.map_id:
        step = None
    if step and not route.course.has(along, step.whereabouts()):
        how = _reroute(change, situation, plan, route, along)
        route = change.fresh(route)
        along = Fraction(route.begins_at)
    if step and step.is_astray:
        reveal(change, situation)
        how = f" {tell(change, situation.group, FOUND_AGAIN)}{how}"
    where = route.course.at(along)
    aboard = step.vessel_id if step and where.place is None else None
    store_steps(change, situation.group, [step_on_roads(route, RoadFootfall(along, where, where), aboard)])
    return how


def _join(change: Change, situation: Situation, plan: Plan, route: Route) -> str:
    """Put a group on a route, and return any words on how. From another hex, new legs lead it there."""
    step, hexes, last = situation.step, as_hexes(route.hexes), route.steps.order_by("pk").last()
    along = Fraction(last.along) if last and is_on(route, last) else Fraction(0)
    place, how = hexes[following.hex_index(along)], ""
    if step and step.map_id == route.map_id and step.hex != place:
        how = _reroute(change, situation, plan, route, along)
        place, along = step.hex, Fraction(0)
    believed = step.believed_hex if step and step.map_id == route.map_id else place
    if believed != _believed_on(load_plan(change.seat, plan.journey), change.fresh(route), along):
        # Their trail would jump from where they think they are to somewhere on the route.
        reveal(change, situation)
        found = tell(change, situation.group, FOUND_AGAIN)
        believed, how = place, f" {found}{how}"
    where = {"place": hex_number(place), "believed": hex_number(believed), "along": str(along)}
    store_steps(change, situation.group, [Step(map_id=route.map_id, route=route, **where)])
    return how


def _believed_on(plan: Plan, route: Route, along: Fraction) -> Hex:
    """Return the hex where a journey's own lost days have a party believe itself, if it is so far along."""
    hexes = as_hexes(route.hexes)
    thought = following.reached_after(route.legs, legs_ahead(plan), along, believed_lead(plan))
    return hexes[following.believed_index(along, thought, len(hexes))]


def _reroute(change: Change, situation: Situation, plan: Plan, route: Route, along: Fraction) -> str:
    """Make the rest of a journey start from the group's hex, and join its route at the nearest hex ahead."""
    assert situation.step
    here, hexes = situation.step.spot_reached(), as_hexes(route.hexes)
    index, joined_at = _where_to_join(situation, route, along)
    remainders = following.joined_at(following.laid_out(route.legs, legs_ahead(plan), along), index)
    way = None if hexes[index] == here else fastest_to(situation, hexes[index])
    require(way or remainders, "They are at the end of that route already.")
    joining = [routes.leg_of(timed.plan) for timed in way.itinerary.legs] if way else []
    halves = [[leg.key, len(run)] for leg, run in zip(joining, way.runs, strict=True)] if way else []

    behind, onward, stops = list(plan.behind), list[Leg](), dict(plan.stops)
    for at, leg in enumerate(plan.ahead):
        whole, done, own_stops = plan.whole[leg.key], plan.done[leg.key], plan.stops.get(leg.key, ())
        if travelled := whole.with_length(done):
            behind.append(_as_leg(leg, travelled, leg.key))
            stops[leg.key] = [stop for stop in own_stops if plan.place_of(stop, leg) <= done]
        if whole.mode:
            share = remainders[leg.key].share if leg.key in remainders else Fraction(0)
        else:  # a stay is still ahead if the leg before it is, or if it ends the journey
            share = Fraction(bool(onward) or not any(plan.whole[later.key].mode for later in plan.ahead[at:]))
        if rest := whole.with_length((whole.length - done) * share):
            onward.append(new := _as_leg(leg, rest, new_key()))
            stops[new.key] = _stops_beyond(plan, leg, whole.length - rest.length)
            halves += [[new.key, remainders[leg.key].halves]] if whole.mode else []
    plans.save_legs(change, plan, replace(plan, legs=[*behind, *joining, *onward], stops=stops))
    beyond = hexes[index + 1 :] if remainders else []  # the plan may have nothing but a stay left
    change.save(
        route, hexes=as_numbers([*(way.route.hexes if way else [hexes[index]]), *beyond]), legs=halves
    )
    if route.roads:
        lead = way.route if way and isinstance(way.route, RoadRoute) else None
        roads = [*(lead.roads if lead else ()), *(route.roads[index:] if beyond else ())]
        change.save(route, roads=roads, begins_at=str(lead.begins_at if lead else 0))
    if way is None:
        return f" The legs before {joined_at if route.roads else 'their hex'} are left out."
    if not plan.journey.hidden and routes.tells_of_the_unseen(load_visible_map(change.seat, route.map), way):
        change.save(change.fresh(plan.journey), hidden=True)
        change.save(route, is_followed=True)
    change.is_secret = True  # it says where they really are
    return f" They first go {words.about(way.itinerary.miles, 'mile')} to join it at {joined_at}."


def _where_to_join(situation: Situation, route: Route, along: Fraction) -> tuple[int, str]:
    """Return which of a route's hexes or places ahead is the nearest to a group, and what it is called."""
    assert situation.step
    hexes, road_map = as_hexes(route.hexes), situation.road_map
    if road_map is None:
        index = following.nearest_ahead(hexes, along, situation.step.hex)
        return index, route.map.layout.number(hexes[index])
    if (nearest := route.course.nearest_ahead(road_map, along, situation.step.whereabouts())) is None:
        raise Refused("The places that were left of that journey have been taken off the map.")
    return nearest, road_map.name_of(hexes[nearest])


def _as_leg(like: Leg, details: leg_rules.Leg, key: str) -> Leg:
    """Return an unsaved leg that is like another, but for its key and details."""
    values = {name: getattr(like, name) for name in plans.EDITED[Leg]}
    return Leg(**values | {"key": key, "details": details.model_dump()})


def _stops_beyond(plan: Plan, leg: Leg, skipped: Fraction) -> list[Stop]:
    """Return unsaved copies of the stops on a leg that are left when its start is cut off."""
    kept = []
    for stop in plan.stops.get(leg.key, ()):
        if (left := plan.place_of(stop, leg) - skipped) > 0 or not skipped:
            values = {name: getattr(stop, name) for name in plans.EDITED[Stop]}
            kept.append(Stop(**values | {"at": None if stop.at is None else int(left * 1000)}))
    return kept
