"""Where groups are on the maps, and where they have been, as follows from their steps."""

from collections import defaultdict
from fractions import Fraction
from typing import NamedTuple

from django.db.models import BigIntegerField, Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce

from movement_site.campaigns.access import Seat
from movement_site.journeys.loading import days_of
from movement_site.maps.models import Map, Marker, Route, Step, as_hexes, as_on_road, read_whereabouts
from movement_site.roster.models import Group
from rules.maps.following import hex_index
from rules.maps.geometry import Hex, hex_number, read_hex
from rules.maps.road_following import RoadFootfall
from rules.maps.roadmap import Whereabouts


class Footprint(NamedTuple):
    """One hex of a group's progress, as it believed and as it was. It is never shown as it is."""

    believed: Hex
    place: Hex
    is_followed: bool  # by the players
    is_planned: bool  # in a plan that they can read


def _steps_taken(seat: Seat, map: Map) -> QuerySet[Step]:
    """Return a map's steps, less those that say only where the GM has moored a vessel."""
    return seat.visible_with_marks(Step).filter(map=map).exclude(group=None, number=0)


def load_footprints(seat: Seat, map: Map) -> dict[int | None, list[Footprint]]:
    """Return the footprints on a map that the seat may see, in order, by their group's id."""
    found = defaultdict(list)
    # A route with no legs is a record of exploring, which tells of no country ahead.
    on_a_known_plan = Q(route__isnull=False, route__journey__hidden=False) & ~Q(route__legs=[])
    steps = _steps_taken(seat, map).annotate(is_planned=on_a_known_plan)
    columns = ("group", "place", "believed", "day__is_secret", "is_gm_only", "is_planned")
    for group, place, believed, is_secret, is_gm_only, is_planned in steps.values_list(*columns):
        thought = read_hex(believed if is_secret else place)
        found[group].append(Footprint(thought, read_hex(place), not is_gm_only, is_planned))
    return found


class RoadFootprint(NamedTuple):
    """One point of a group's progress along roads, as it believed and as it was."""

    believed: Whereabouts
    true: Whereabouts
    is_followed: bool  # by the players


def load_road_footprints(seat: Seat, map: Map) -> dict[int | None, list[RoadFootprint]]:
    """Return the footprints on a map with no hexes that the seat may see, in order, by their group's id."""
    found, steps = defaultdict(list), _steps_taken(seat, map)
    columns = ("group", "place", "on_road", "day__is_secret", "is_gm_only")
    for group, place, on_road, is_secret, is_gm_only in steps.values_list(*columns):
        believed = read_whereabouts(place, on_road, as_believed=bool(is_secret))
        found[group].append(RoadFootprint(believed, read_whereabouts(place, on_road), not is_gm_only))
    return found


def present_step(seat: Seat, group: Group) -> Step | None:
    """Return the step that a group stands on, or None if it has none, or has travelled off the map since.

    A player must be shown only its `believed_hex`.
    """
    later_days = days_of(seat, group).filter(
        pk__gt=Coalesce(OuterRef("day_id"), 0, output_field=BigIntegerField())
    )
    steps = seat.visible(Step).filter(group=group).annotate(is_left_behind=Exists(later_days))
    step = steps.select_related("day", "map").last()
    return None if step is None or step.is_left_behind else step


def hex_known_to(seat: Seat, step: Step) -> Hex:
    """Return a step's hex as a seat knows it: a player has only what the party believes."""
    return step.hex if seat.is_gm else step.believed_hex


def markers_at(seat: Seat, step: Step) -> list[Marker]:
    """Return the markers that a step is at, as a seat knows it. Those of hidden places come last."""
    if (spot := step.spot_reached(as_believed=not seat.is_gm)) is None:
        return []
    here = seat.visible(Marker).filter(map=step.map_id, spot=hex_number(spot))
    return list(here.select_related("place").order_by("place__hidden", "pk"))


def is_on(route: Route, step: Step | None) -> bool:
    """Return whether a step is on a route as that now runs."""
    if step is None or step.route_id != route.pk:
        return False
    if route.roads:
        return route.course.has(Fraction(step.along), step.whereabouts())
    index = hex_index(Fraction(step.along))
    return as_hexes(route.hexes)[index : index + 1] == [step.hex]


def step_on_roads(route: Route, footfall: RoadFootfall, vessel_id: int | None) -> Step:
    """Return an unsaved step on a route of places and roads."""
    along, true, believed = footfall
    spots = {"place": hex_number(true.nearest), "believed": hex_number(believed.nearest)}
    where = {"along": str(along), "on_road": as_on_road(true, believed)}
    return Step(map_id=route.map_id, route=route, vessel_id=vessel_id, **spots, **where)


def berth_of(seat: Seat, vessel_id: int, map: Map) -> Hex | None:
    """Return the hex where a vessel was last left on a map, or None if it has never been put there."""
    step = seat.visible(Step).filter(vessel=vessel_id, map=map).select_related("day").order_by("pk").last()
    return hex_known_to(seat, step) if step else None
