"""Where on a route of places and roads a party is. Each road is one step of two halves, as in `following`."""

from collections.abc import Container, Sequence
from fractions import Fraction
from math import ceil, dist
from typing import NamedTuple

from rules.maps.road_tracks import Stretch
from rules.maps.roadmap import ROAD_KINDS, RoadMap, Spot, Whereabouts
from rules.text import words

# A lost party cannot believe that it has reached a place, so it thinks itself no more than this near.
NEARLY_THERE = Fraction(19, 20)


class RoadFootfall(NamedTuple):
    """One step of a day: how far along its route the party is, and where, truly and as it believes."""

    along: Fraction
    true: Whereabouts
    believed: Whereabouts


class Course(NamedTuple):
    """The places of a stored route, and the key of each road between them."""

    spots: Sequence[Spot]
    roads: Sequence[str]

    def on_road(self, index: int, share: Fraction) -> Whereabouts:
        return Whereabouts(self.spots[index], self.spots[index + 1], self.roads[index], share)

    def at(self, along: Fraction) -> Whereabouts:
        """Return the point so many half steps along. A place is the end of the road that led there."""
        if not along:
            return Whereabouts.at(self.spots[0])
        index = ceil(along / 2) - 1
        return self.on_road(index, along / 2 - index)

    def has(self, along: Fraction, where: Whereabouts) -> bool:
        """Return whether a point is the one so many half steps along."""
        if along > 2 * len(self.roads):
            return False
        own = self.at(along)
        return own in (where, where.turned_round()) if where.place is None else own.place == where.place

    def beyond(self, along: Fraction) -> list[Stretch]:
        """Return what is left to travel."""
        indexes = range(along // 2, len(self.roads))
        return [Stretch(max(along / 2 - at, Fraction(0)), self.on_road(at, Fraction(1))) for at in indexes]

    def footfalls(self, start: Fraction, end: Fraction, believed_end: Fraction) -> list[RoadFootfall]:
        """Return a day's steps: one at each place passed, and one where it ends."""
        alongs = [*(Fraction(2 * index) for index in range(start // 2 + 1, ceil(end / 2))), end]
        steps = [RoadFootfall(along, self.at(along), self.at(along)) for along in alongs]
        if believed_end > end and (index := end // 2) < len(self.roads):
            true = self.on_road(index, end / 2 - index)
            thought = max(true.share, min(believed_end / 2 - index, NEARLY_THERE))
            astray = RoadFootfall(end, true, self.on_road(index, thought))
            return [*(steps[:-1] if true.share else steps), astray]
        return steps

    def nearest_ahead(self, road_map: RoadMap, along: Fraction, where: Whereabouts) -> int | None:
        """Return which of the places ahead is nearest to a point; None if they have all been removed.

        For a party that is on one of its roads, it is the end of that road.
        """
        ahead = [at for at in range(ceil(along / 2), len(self.spots)) if self.spots[at] in road_map.places]
        point = road_map.point_of(where) or (0, 0)

        def remoteness(at: int) -> tuple[bool, float]:
            is_on_the_way = at > 0 and where.place is None and self.has_road(at - 1, where)
            return not is_on_the_way, dist(point, road_map.places[self.spots[at]].point)

        return min(reversed(ahead), key=remoteness, default=None)

    def has_road(self, index: int, where: Whereabouts) -> bool:
        return self.roads[index] == where.road and {*self.spots[index : index + 2]} == {
            where.start,
            where.end,
        }


def in_words(road_map: RoadMap, seen: Container[Spot], where: Whereabouts) -> str:
    """Return where a party is, in words that follow its name and that name only the places `seen`."""
    if where.place is not None and where.place in seen:
        return f"at {road_map.name_of(where.place)}"
    if not where.share or not road_map.has_ends_of(where._replace(share=Fraction(1, 2))):
        return "at no place that is on the map"
    road = road_map.road_under(where)
    way = f"on the {ROAD_KINDS[road.kind].lower()}" if road else "on the way"
    start = f" from {road_map.name_of(where.start)}" if where.start in seen else ""
    # Where a flight is bound may be in a plan that is hidden.
    end = f" to {road_map.name_of(where.end)}" if where.end in seen and where.road else ""
    miles = f", {words.about(road_map.miles_under(where) * where.share, 'mile')} along" if start else ""
    return way + start + end + miles
