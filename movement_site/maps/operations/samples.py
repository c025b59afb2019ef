"""A sample campaign's map of places and roads."""

from movement_site.campaigns.changes import Change
from movement_site.journeys.loading import Plan
from movement_site.maps.loading import ROAD_MAP_SIZE
from movement_site.maps.models import SPAN, Map, Road, Route
from movement_site.maps.operations import markers, roads
from rules.interface.sample import SampleRoadMap
from rules.loads.gear import to_thousandths
from rules.maps.layout import USUAL_LAYOUT
from rules.maps.road_tracks import lattice


def fill_roads(change: Change, sample: SampleRoadMap, plan: Plan) -> None:
    """Add the map, with the journey laid on it: a road for each leg that moves."""
    scale, was_secret = to_thousandths(round(sample.unit_miles * SPAN, 3)), change.is_secret
    map = change.save(Map(name=sample.name, has_hexes=False, scale=scale))
    by_name = {
        name: markers.add_marker(change, map, name, place.point, note=place.note, is_secret=place.is_secret)
        for name, place in sample.places.items()
    }
    change.is_secret = was_secret
    rows = [
        Road(
            map=map,
            start=by_name[road.start],
            end=by_name[road.end],
            kind=road.kind,
            terrain=road.terrain,
            name=road.name,
            bends=roads.as_stored(road.bends),
            typed_length=to_thousandths(road.miles),
        )
        for road in (*sample.journey, *sample.other_roads)
    ]
    change.create(rows)
    charted = [place for place in lattice(*ROAD_MAP_SIZE) if sample.is_charted(USUAL_LAYOUT.centre(place))]
    roads.mark_seen(change, map, charted, is_seen=True)
    way = rows[: len(sample.journey)]
    change.save(
        Route(map=map, journey=plan.journey),
        hexes=" ".join([way[0].start.spot, *(road.end.spot for road in way)]),
        roads=[road.key for road in way],
        legs=[[key, 2] for key, leg in plan.whole.items() if leg.mode],
    )
