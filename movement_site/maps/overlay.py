"""What is drawn over a map, and changes often: routes, reach, parties and the scale."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from movement_site.campaigns.access import Seat
from movement_site.maps import shapes
from movement_site.maps.backdrop import load_backdrop
from movement_site.maps.loading import ROAD_MAP_SIZE, VisibleMap, VisibleTrack, roads_ahead, way_ahead
from movement_site.maps.models import Step
from movement_site.maps.patterns import Pattern, patterns
from movement_site.maps.road_tiles import polyline
from movement_site.maps.tracks import hex_known_to
from movement_site.pictures.backdrop import Backdrop
from movement_site.roster.models import Group
from rules.maps.geometry import Hex
from rules.maps.hexmap import PATHS, HexMap
from rules.maps.layout import ACROSS, DOWN
from rules.maps.roadmap import ROAD_KINDS, RoadMap
from rules.maps.terrain import TerrainRules
from rules.pictures.placement import Point
from rules.text import words

HEXES_IN_THE_SCALE = 4
RING = 34  # units, in the radius of the shading round a place that is within reach
KEYS = {
    "fastest": "Fastest",
    "safest": "Safest",
    "passed": "Where it has been",
    "ahead": "The way ahead",
    "believed": "As the players believe",
}


class Pin(NamedTuple):
    """A marker on the map. Its kind is its CSS class."""

    kind: str
    at: shapes.Point
    text: str = ""


def _ring(centre: Point) -> str:
    half = f"a{RING} {RING} 0 1 0"
    return f"M{round(centre[0]) - RING} {round(centre[1])}{half} {2 * RING} 0{half} {-2 * RING} 0z"


@dataclass
class Overlay:
    """The shading, lines and pins over one map, which a view adds to."""

    hex_map: HexMap
    terrain_rules: TerrainRules
    hex_miles: Fraction | None  # not known yet for a file
    shades: list[str] = field(default_factory=list)  # from 1 day up
    lines: list[tuple[str, str]] = field(default_factory=list)
    pins: list[Pin] = field(default_factory=list)
    backdrop: Backdrop | None = None
    road_map: RoadMap | None = None  # on a map with no hexes
    known: Collection[Hex] = ()  # for a player who may not see it all: what they have seen

    @classmethod
    def over(cls, seat: Seat, visible_map: VisibleMap) -> "Overlay":
        """Return an overlay with nothing drawn on it yet, over a map and its picture as a seat sees them."""
        map = visible_map.map
        return cls(
            visible_map.hex_map,
            seat.system.terrain,
            map.hex_miles,
            backdrop=load_backdrop(seat, map, visible_map.known),
            road_map=visible_map.road_map,
            known=() if seat.is_gm or map.is_revealed else visible_map.known,
        )

    def shade(self, reach: Iterable[Iterable[Hex]]) -> None:
        """Shade the hexes within reach, given those for each number of days."""
        if self.road_map:  # on which they are places
            places = self.road_map.places
            self.shades = ["".join(_ring(places[spot].point) for spot in sorted(spots)) for spots in reach]
            return
        self.shades = [shapes.outline(hexes, self.hex_map.layout) for hexes in reach]

    def draw(self, kind: str, hexes: Sequence[Hex]) -> None:
        if hexes[1:]:
            self.lines.append((kind, shapes.line(hexes, self.hex_map.layout)))

    def draw_line(self, kind: str, points: Sequence[Point]) -> None:
        """Draw a line through points in the map's units."""
        if points[1:]:
            self.lines.append((kind, polyline(points)))

    def draw_lines(self, kind: str, lines: Sequence[Sequence[Point]]) -> None:
        """Draw several lines as one, each through points in the map's units."""
        if lines:
            self.lines.append((kind, "".join(map(polyline, lines))))

    def draw_way_ahead(
        self, seat: Seat, visible_map: VisibleMap, journey_id: int, step: Step | None = None
    ) -> None:
        """Draw what the seat may see of a journey's route, from `step` if that is on it."""
        if self.road_map:
            self.draw_lines("ahead", roads_ahead(seat, visible_map, journey_id, step))
        else:
            here = hex_known_to(seat, step) if step else None
            self.draw("ahead", way_ahead(seat, visible_map, journey_id, here))

    def pin_at(self, kind: str, point: Point, text: str = "") -> None:
        self.pins.append(Pin(kind, shapes.Point(round(point[0]), round(point[1])), text))

    def pin(self, kind: str, place: Hex, text: str = "") -> None:
        if not self.road_map:
            self.pins.append(Pin(kind, shapes.centre(place, self.hex_map.layout), text))
        elif place in self.road_map.places:
            self.pin_at(kind, self.road_map.places[place].point, text)

    def _follow_roads(self, track: VisibleTrack, *, is_in_focus: bool) -> None:
        drawn = [
            ("believed", "believed", "?", track.believed_on_roads),
            ("passed", "party", "", track.on_roads),
        ]
        for line, pin, text, part in drawn:
            if part and is_in_focus:
                self.draw_lines(line, part.lines)
                if track.is_here and part.point:
                    self.pin_at(pin, part.point, text)
        if track.is_here and not is_in_focus and track.on_roads and track.on_roads.point:
            self.pin_at("stop", track.on_roads.point, str(track.group)[:1])

    def follow_all(self, tracks: Iterable[VisibleTrack], group: Group | None) -> None:
        """Draw every group's pin, and on top of those the track of one group."""
        for track in sorted(tracks, key=lambda track: track.group == group):
            self._follow(track, is_in_focus=track.group == group)

    def _follow(self, track: VisibleTrack, *, is_in_focus: bool) -> None:
        """Draw where a group has been, and where it believes it has been. Out of focus, it is only a pin."""
        if track.on_roads:
            self._follow_roads(track, is_in_focus=is_in_focus)
            return
        if is_in_focus:
            self.draw("believed", track.believed)
            self.draw("passed", track.passed)
        if track.is_here and track.believed and is_in_focus:
            self.pin("believed", track.believed[-1], "?")
        if track.is_here and is_in_focus:
            self.pin("party", track.passed[-1])
        elif track.is_here:
            self.pin("stop", track.passed[-1], str(track.group)[:1])

    @property
    def layout_figures(self) -> str:
        """The map's layout, as hexes.js reads it."""
        return " ".join(str(int(figure)) for figure in self.hex_map.layout)

    @property
    def unit_miles(self) -> str:
        """The miles in a unit of a map with no hexes, as scale_bar.js reads them."""
        return str(float(self.road_map.unit_miles)) if self.road_map else ""

    @property
    def turn(self) -> str:
        return shapes.turn(self.hex_map.layout)

    @cached_property
    def frame(self) -> shapes.Frame:
        if self.known and (self.road_map or self.backdrop):
            layout = self.hex_map.layout
            # A lost party's pin, and its guesses, may lie outside what is known.
            hexes = {*self.hex_map.terrain, *(layout.hex_under(pin.at) for pin in self.pins)}
            smallest = shapes.SMALLEST_OF_A_PICTURE if self.backdrop else shapes.SMALLEST
            return shapes.frame(hexes.union(self.known), layout, smallest)
        points = self.backdrop.corners if self.backdrop else []
        if self.road_map:
            places = [place.point for place in self.road_map.places.values()]
            return shapes.frame_around([*(points or [(0, 0), ROAD_MAP_SIZE]), *places])
        if points and not self.hex_map.terrain:
            return shapes.frame_around(points)
        left, top, width, height = shapes.frame(self.hex_map.terrain, self.hex_map.layout)
        return shapes.frame_around([(left, top), (left + width, top + height), *points])

    @property
    def scale(self) -> Pin | None:
        """The place and text of a hex map's scale bar. On the other kind, scale_bar.js draws one."""
        if self.hex_miles is None or self.road_map:
            return None
        at = shapes.Point(self.frame.left + ACROSS, self.frame.top + self.frame.height - DOWN)
        return Pin("scale", at, words.count(HEXES_IN_THE_SCALE * self.hex_miles, "mile"))

    @cached_property
    def patterns(self) -> list[Pattern]:
        return patterns(self.terrain_rules)

    @property
    def terrains(self) -> dict[str, str]:
        """The label of each terrain on the map, for the legend."""
        present = set(self.hex_map.terrain.values())
        return {kind: label for kind, label in self.terrain_rules.names.items() if kind in present}

    @property
    def strokes(self) -> dict[str, str]:
        """The label of each kind of line on the map, by CSS class, for the legend."""
        present = {path.kind for path in self.hex_map.paths} | {kind for kind, _ in self.lines}
        present |= {road.kind for road in self.road_map.roads} if self.road_map else set()
        return {
            f"path-{kind}": label for kind, label in (PATHS | ROAD_KINDS | KEYS).items() if kind in present
        }
