"""Where on its route a journey's progress puts a party. A route is measured in half steps from its start."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from rules.maps.geometry import Hex, distance


class LegAhead(NamedTuple):
    """What is left of a leg on which the party moves."""

    key: str
    miles: Fraction


class Span(NamedTuple):
    """The part of a route that a leg covers."""

    start: Fraction
    end: Fraction


def laid_out(drawn: Sequence[tuple[str, int]], ahead: Sequence[LegAhead], along: Fraction) -> dict[str, Span]:
    """Return the part of a route that each leg ahead covers, by key, for a party so far `along` it.

    `drawn` has the legs that the route was made with, and the half steps of each. One of those still
    ends where it did, even if its length has changed. Legs added since share the gap that they stand in.
    """
    spans, length = dict[str, Span](), Fraction(0)
    for key, halves in drawn:
        spans[key], length = Span(length, length + halves), length + halves
    runs = [list(run) for _, run in groupby(ahead, lambda leg: leg.key if leg.key in spans else "")]
    laid = {}
    for run, following in zip(runs, [*runs[1:], None], strict=False):
        if following is None:
            end = length
        else:
            end = spans[run[0].key].end if run[0].key in spans else spans[following[0].key].start
        per_mile = max(end - along, Fraction(0)) / sum(leg.miles for leg in run)
        for leg in run:
            laid[leg.key] = Span(along, along := along + leg.miles * per_mile)
    return laid


def reached(
    drawn: Sequence[tuple[str, int]], ahead: Sequence[LegAhead], along: Fraction, made: Mapping[str, Fraction]
) -> Fraction:
    """Return how far along its route a party is, once it has `made` so many more miles of each leg."""
    spans = laid_out(drawn, ahead, along)
    for leg in ahead:
        if made.get(leg.key):
            start, end = spans[leg.key]
            along = start + (end - start) * min(made[leg.key] / leg.miles, Fraction(1))
    return along


def reached_after(
    drawn: Sequence[tuple[str, int]], ahead: Sequence[LegAhead], along: Fraction, miles: Fraction
) -> Fraction:
    """Return how far along its route a party is, once it has gone so many more miles."""
    made = {}
    for leg in ahead:
        made[leg.key] = min(miles, leg.miles)
        miles -= made[leg.key]
    return reached(drawn, ahead, along, made)


def believed_index(along: Fraction, believed_along: Fraction, hex_count: int) -> int:
    """Return which of a route's hexes a lost party thinks it is in. It cannot think that it has arrived."""
    return max(hex_index(along), min(hex_index(believed_along), hex_count - 2))


def hex_index(along: Fraction) -> int:
    """Return which of a route's hexes a party is in. At the very edge of one, it is in the next."""
    return (int(along) + 1) // 2


def nearest_ahead(hexes: Sequence[Hex], along: Fraction, place: Hex) -> int:
    """Return which hex of a route's remainder is the nearest to a place. Of equals, it is the furthest on."""
    remainder = range(min(hex_index(along), len(hexes) - 1), len(hexes))
    return min(reversed(remainder), key=lambda index: distance(place, hexes[index]))


class LegRemainder(NamedTuple):
    """What is left of a leg for a party that joins its route part of the way along."""

    share: Fraction
    halves: int


def joined_at(spans: Mapping[str, Span], index: int) -> dict[str, LegRemainder]:
    """Return what is left of each leg beyond the middle of one of the route's hexes, by key."""
    point, behind = Fraction(2 * index), 2 * index
    remainders = {}
    for key, (start, end) in spans.items():
        if end > max(start, point):
            remainders[key] = LegRemainder((end - max(start, point)) / (end - start), round(end) - behind)
            behind = round(end)
    return remainders


class Footfall(NamedTuple):
    """One step of a day on a route: how far along it the party is, and which hex it believes itself in."""

    along: Fraction
    believed: int


def footfalls(start: Fraction, end: Fraction, believed_start: int, believed_end: int) -> list[Footfall]:
    """Return a day's steps, of which there is at least one. The true and the believed go on side by side."""
    true = [*(Fraction(2 * index) for index in range(hex_index(start) + 1, hex_index(end))), end]
    believed = [*range(believed_start + 1, believed_end), believed_end]
    return [
        Footfall(true[min(at, len(true) - 1)], believed[min(at, len(believed) - 1)])
        for at in range(max(len(true), len(believed)))
    ]
