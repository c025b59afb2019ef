"""The plain values in which a system describes its sample campaign. Entries are linked by name."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import dist

from rules.journeys.legs import Leg
from rules.loads.equipment import Equipment
from rules.loads.gear import State
from rules.loads.stats import Kind
from rules.maps.geometry import Hex
from rules.maps.hexmap import CLEAR, ROAD, HexMap
from rules.pictures.placement import Point

CHARTED = 260  # units round a place of a sample's map that the players have seen


@dataclass(frozen=True)
class SampleItem:
    """A stack of gear in the sample, with whatever it contains."""

    equipment: Equipment
    quantity: int = 1
    state: State | None = None  # if not the equipment's usual one
    place: str = ""
    contents: Sequence["SampleItem"] = ()


def from_list(equipment: Mapping[str, Equipment]) -> Callable[..., SampleItem]:
    """Return a shorthand for items off an equipment list: a name, then a quantity, then any contents."""

    def item(name: str, quantity: int = 1, *contents: SampleItem) -> SampleItem:
        return SampleItem(equipment[name], quantity, contents=contents)

    return item


@dataclass(frozen=True)
class SampleEntry:
    """A character, mount, vehicle or vessel in the sample, or several copies of one."""

    name: str
    kind: Kind
    type: str
    items: Sequence[SampleItem] = ()
    stats: Mapping[str, object] = field(default_factory=dict)
    carried_by: str = ""
    hitched_to: str = ""
    copies: int = 1


@dataclass(frozen=True)
class SampleStop:
    """A named place along a leg of the sample journey, with any hazard that is met there."""

    name: str
    at: int  # miles into the leg
    hazard: str = ""
    details: Mapping[str, object] = field(default_factory=dict)
    hidden: bool = False


@dataclass(frozen=True)
class SampleLeg:
    """A leg of the sample journey."""

    name: str
    leg: Leg
    vessel: str = ""
    extra_load: int = 0
    stops: Sequence[SampleStop] = ()


@dataclass(frozen=True)
class SampleMap:
    """The sample's map, and where its journey runs."""

    name: str
    hex_miles: int
    hex_map: HexMap
    waypoints: Sequence[Hex]  # the journey goes straight from each of these to the next
    revealed: Sequence[Hex]  # besides the journey's own hexes


@dataclass(frozen=True)
class SamplePlace:
    """A place on a sample's map of places and roads."""

    point: tuple[int, int]
    note: str = ""  # for the GM alone
    is_secret: bool = False  # until it is found


@dataclass(frozen=True)
class SampleRoad:
    """A road, trail, river or sea lane between two of those places, by their names."""

    start: str
    end: str
    miles: int
    kind: str = ROAD
    terrain: str = CLEAR
    name: str = ""
    bends: Sequence[Point] = ()


@dataclass(frozen=True)
class SampleRoadMap:
    """The sample's map, where that is one of places and roads."""

    name: str
    unit_miles: Fraction
    places: Mapping[str, SamplePlace]
    journey: Sequence[SampleRoad]  # one for each leg that moves, in order and in the way that it goes
    other_roads: Sequence[SampleRoad]
    uncharted: Sequence[str]  # places that are no secret, but lie where the players have not seen

    def is_charted(self, point: Point) -> bool:
        known = (place for name, place in self.places.items() if name not in self.uncharted)
        return any(dist(place.point, point) <= CHARTED for place in known if not place.is_secret)


@dataclass(frozen=True)
class Sample:
    """A system's sample campaign: its groups, and one journey over a map to a place to go into."""

    name: str
    groups: Mapping[str, Sequence[SampleEntry]]  # the first one makes the journey
    journey: str
    legs: Sequence[SampleLeg]
    map: SampleMap | SampleRoadMap
    site: str  # where the journey ends, as the map labels it
    site_note: str  # for the GM alone
    hoard: Sequence[SampleItem]  # what lies at the site
    calendar: str  # the name of a preset; empty for none
    tables: Mapping[str, str]  # of encounters, by a terrain's key or the site's name
