"""The ruler: the miles along any line, and the days that a group would take over it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import pairwise
from math import ceil, dist, sqrt
from typing import NamedTuple

from rules.loads.group_speed import TravelMode
from rules.maps.hexmap import WATER, HexMap
from rules.maps.layout import ACROSS, DOWN
from rules.maps.roadmap import length_of, miles_of
from rules.maps.terrain import AIR, SEAS, HalfStep
from rules.maps.travellers import Travellers
from rules.pictures.placement import Point

MAX_POINTS = 100
MAX_SAMPLES = 20_000
OPEN_WATER = SEAS[0]
# Hexes are drawn a little wider than true ones, so that their corners fall on whole units.
TRUE_WIDTH = DOWN * sqrt(3) / ACROSS


class LinePart(NamedTuple):
    """So much of a line as lies over one kind of ground."""

    title: str
    miles: Fraction
    days: Fraction | None  # None if the group cannot cross it
    obstacle: str = ""


class Measurement(NamedTuple):
    """A line's length, and its time with no mishap."""

    miles: Fraction
    parts: Sequence[LinePart]
    assumed_miles: Fraction  # those over ground that the map does not give

    @property
    def days(self) -> Fraction | None:
        """The days over the whole line; None if some of it cannot be crossed."""
        known = [part.days for part in self.parts if part.days is not None]
        return sum(known, Fraction(0)) if len(known) == len(self.parts) else None


def on_paper(points: Sequence[Point], unit_miles: Fraction, who: Travellers, ground: HalfStep) -> Measurement:
    """Measure a line on a map with no hexes. All of it is over this ground, or with a vessel over water."""
    miles = miles_of(points, unit_miles)
    return Measurement(miles, _parts(who, {OPEN_WATER if who.vessel else ground: miles}), miles)


def on_hexes(
    points: Sequence[Point], hex_map: HexMap, hex_miles: Fraction, who: Travellers, unknown: HalfStep
) -> Measurement:
    """Measure a line across country, by the terrain under it. Where there is no hex, that is `unknown`."""
    across, down = (1, TRUE_WIDTH) if hex_map.layout.is_pointy else (TRUE_WIDTH, 1)
    true_points = [(x * across, y * down) for x, y in points]
    miles, stride = miles_of(true_points, hex_miles / (2 * DOWN)), max(length_of(points) / MAX_SAMPLES, 0.25)
    under = Counter[str | None]()
    for (start, end), true_piece in zip(pairwise(points), pairwise(true_points), strict=True):
        samples = ceil(dist(start, end) / stride)
        for sample in range(samples):
            share = (sample + 0.5) / samples
            x, y = (first + (last - first) * share for first, last in zip(start, end, strict=True))
            terrain = hex_map.terrain.get(hex_map.layout.hex_under((x, y)))
            under[terrain] += round(10_000 * dist(*true_piece) / samples)
    shares = {terrain: Fraction(amount, under.total()) for terrain, amount in (+under).items()}
    grounds: dict[HalfStep, Fraction] = {}
    for terrain, part in shares.items():
        ground = (
            OPEN_WATER if terrain == WATER else HalfStep(TravelMode.LAND, terrain) if terrain else unknown
        )
        grounds[ground] = grounds.get(ground, Fraction(0)) + part * miles
    return Measurement(miles, _parts(who, grounds), shares.get(None, 0) * miles)


def _parts(who: Travellers, grounds: Mapping[HalfStep, Fraction]) -> list[LinePart]:
    """Return the time over each kind of ground. A group that flies takes no notice of any."""
    if who.can_fly and not who.vessel:
        grounds = {AIR: sum(grounds.values(), Fraction(0))}
    return [_part(who, ground, miles) for ground, miles in grounds.items()]


def _part(who: Travellers, ground: HalfStep, miles: Fraction) -> LinePart:
    terrain_rules = who.system.terrain
    title = terrain_rules.title_of(ground)
    if ground == OPEN_WATER and not who.vessel:
        return LinePart("Water", miles, None, "Walkers cannot enter water. Choose a vessel.")
    if ground not in who.days:
        return LinePart(title, miles, None, who.obstacle(ground))
    return LinePart(title, miles, who.days[ground] * miles / (who.hex_miles / 2))
