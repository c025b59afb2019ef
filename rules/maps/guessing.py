"""The terrain of a map's hexes, guessed from its picture and a few hexes that the GM has painted.

Each hex takes the terrain of the painted example that it looks most like, so a terrain may have several
shades. Its neighbours settle a close call. That is done twice: the second time each example also stands for
the typical hex that took after it, which makes up for an example that has a road or a name across it.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.maps.geometry import STEPS, Hex
from rules.maps.layout import Layout
from rules.maps.looks import GROUND, INK, LEAST_SPREAD, STROKES, Figures, Pixels, is_on_picture, looks_of
from rules.pictures.placement import Placement
from rules.text.refusals import require

Indexes = NDArray[np.intp]

# A gap says how unlike two hexes look. Each part of the looks has a weight, and a squared difference beyond
# which it counts for less and less, so that one spoilt part does not decide.
PARTS = [(GROUND, 4, 4), (INK, 1, 3), (STROKES, 3, 2)]
NEIGHBOURS_VOTE = 0.75  # taken off a terrain's gap for each neighbour that has it
CLEAR_LEAD = 2  # over the next terrain
WIDEST_GAP, WIDEST_GAP_IN_GROUND = 15, 5  # of a hex that is like an example at all
MAX_EXAMPLES = 250  # to bound the work
NO_HEX = -1

TOO_FEW_TERRAINS = "Paint a few hexes of at least two terrains on the picture first. Clear counts as one."
NOTHING_TO_GUESS = "Every hex on the picture has been painted, so there is nothing to fill in."


class Guesses(NamedTuple):
    """The terrain of the hexes that were not painted, and those of them that the GM should check."""

    terrain: dict[Hex, str]
    unsure: set[Hex]


def guess_terrain(
    pixels: Pixels, placement: Placement, layout: Layout, painted: Mapping[Hex, str], wanted: Iterable[Hex]
) -> Guesses:
    """Return a guess for each wanted hex. Hexes off the picture neither teach nor are guessed.

    A guess is unsure if another terrain is about as near, or if none is near. Raises Refused.
    """
    taught = sorted(place for place in painted if is_on_picture(pixels, placement, layout, place))
    asked = sorted(place for place in wanted if is_on_picture(pixels, placement, layout, place))
    kinds = sorted({painted[place] for place in taught})
    require(len(kinds) >= 2, TOO_FEW_TERRAINS)
    require(bool(asked), NOTHING_TO_GUESS)

    hexes, known = taught + asked, np.array([kinds.index(painted[place]) for place in taught])
    beside = _neighbours(hexes)
    looks = _scaled(looks_of(pixels, placement, layout, hexes), beside)
    examples = _examples(looks, known)
    gaps = _gaps(looks[examples], looks)
    best = _choose(_by_terrain(gaps, known[examples]), known, beside)

    ground_gaps = _gaps(looks[examples], looks, PARTS[:1])
    gaps_to_own = np.where(
        (known[examples, None] == best) & (ground_gaps < WIDEST_GAP_IN_GROUND), gaps, np.inf
    )
    gaps = np.minimum(gaps + 1, _gaps(_typical(looks, examples, gaps_to_own), looks))
    by_terrain = _by_terrain(gaps, known[examples])
    best = _choose(by_terrain, known, beside)

    is_best = np.arange(len(kinds))[:, None] == best
    own, rival = (np.where(mask, by_terrain, np.inf).min(0) for mask in (is_best, ~is_best))
    own_ground = np.where(is_best, _by_terrain(ground_gaps, known[examples]), np.inf).min(0)
    is_unsure = (rival - own < CLEAR_LEAD) | (own > WIDEST_GAP) | (own_ground > WIDEST_GAP_IN_GROUND)
    return Guesses(
        {place: kinds[kind] for place, kind in zip(asked, best[len(taught) :], strict=True)},
        {place for place, flag in zip(asked, is_unsure[len(taught) :], strict=True) if flag},
    )


def _neighbours(hexes: Sequence[Hex]) -> Indexes:
    """Return the indexes of each hex's six neighbours."""
    index = {place: number for number, place in enumerate(hexes)}
    return np.array([[index.get(place + step, NO_HEX) for place in hexes] for step in STEPS]).T


def _scaled(looks: Figures, beside: Indexes) -> Figures:
    """Return the looks, with each figure in units of how much it varies within one terrain on this picture.

    Neighbours are mostly of one terrain, so the smaller differences between them measure that.
    """
    ones, sides = np.nonzero(beside[:, :3] != NO_HEX)
    differences = np.abs(looks[ones] - looks[beside[ones, sides]])
    spread = np.quantile(differences, 0.4, axis=0) if len(ones) else 0
    return (looks / np.hypot(spread, LEAST_SPREAD)).astype(np.float32)


def _examples(looks: Figures, known: Indexes) -> Indexes:
    """Return the painted hexes to go by. Of a terrain that has very many, they are the most varied."""
    kinds, chosen = np.unique(known), []
    for kind in kinds:
        members = np.flatnonzero(known == kind)
        nearest = np.full(len(members), np.inf)
        for _ in range(min(len(members), MAX_EXAMPLES // len(kinds) + 1)):
            chosen.append(members[nearest.argmax()])
            nearest = np.minimum(nearest, _gaps(looks[chosen[-1:]], looks[members])[0])
    return np.unique(chosen)


def _gaps(examples: Figures, looks: Figures, parts: Sequence[tuple[slice, int, int]] = PARTS) -> Figures:
    """Return the gap from each example, in rows, to each hex, in columns."""
    gaps, figures = np.zeros((len(examples), len(looks)), np.float32), np.ascontiguousarray(looks.T)
    for row, example in zip(gaps, examples, strict=True):
        for part, weight, knee in parts:
            row += weight * np.log(1 + np.square(figures[part] - example[part, None]).sum(0) / knee)
    return gaps


def _by_terrain(gaps: Figures, kinds: Indexes) -> Figures:
    """Return the gaps from each terrain's nearest example, given the terrain of each row."""
    return np.stack([gaps[kinds == kind].min(0) for kind in np.unique(kinds)])


def _choose(by_terrain: Figures, known: Indexes, beside: Indexes) -> Indexes:
    """Return each hex's terrain, once its neighbours have voted. The painted hexes come first, and stay."""
    nearest = np.concatenate([known, by_terrain.argmin(0)[len(known) :]])
    around = np.where(beside == NO_HEX, NO_HEX, nearest[beside])
    votes = np.stack([(around == kind).sum(1) for kind in range(len(by_terrain))])
    return np.concatenate([known, (by_terrain - NEIGHBOURS_VOTE * votes).argmin(0)[len(known) :]])


def _typical(looks: Figures, examples: Indexes, gaps: Figures) -> Figures:
    """Return for each example the median looks of itself and the hexes whose least finite gap is to it."""
    followed = np.where(np.isfinite(gaps.min(0)), gaps.argmin(0), NO_HEX)
    followed[examples] = range(len(examples))
    return np.stack([np.median(looks[followed == example], axis=0) for example in range(len(examples))])
