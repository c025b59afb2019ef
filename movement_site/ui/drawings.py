"""The geometry of the inline drawings. Lengths are percentages, so that text keeps its size at any width."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import segno

from rules.calculators.dice import Odds
from rules.calculators.results import Chart
from rules.journeys.itinerary import Itinerary
from rules.loads.gear import total
from rules.loads.group_speed import TravelMode
from rules.text import words

LABEL_GAP = 15  # for any label; a short one needs less
CHARACTER_WIDTH = 3
FLUSH_RIGHT_FROM = 92
LEAST_LABELLED_SPAN = 5
MAX_LABELLED_BARS = 12
MAX_SMALL_LABELS = 8  # with more bars, "<1%" runs into its neighbours on a phone
MAX_BARS = 400  # past this, neighbouring outcomes share a bar
FAINTEST_BAR = 200  # against the tallest


class Tick(NamedTuple):
    """A mark on a load bar, at a load where the speed changes."""

    at: float
    label: str  # empty where there is no space for it

    @property
    def is_flush_right(self) -> bool:
        return self.at > FLUSH_RIGHT_FROM


class LoadBar(NamedTuple):
    """A bar that shows a load against its limits."""

    fill: float
    ticks: tuple[Tick, ...]
    description: str


class Bar(NamedTuple):
    """One outcome's bar in a chart of odds."""

    left: float
    width: float
    middle: float
    top: float
    height: float
    outcome: str
    chance: str
    is_marked: bool


class Mark(NamedTuple):
    """A flag that points out an outcome in a chart of odds."""

    at: float
    top: float
    foot: float
    label: str
    points_left: bool


class Plot(NamedTuple):
    """A chart of odds, ready to draw."""

    bars: Sequence[Bar]
    marks: Sequence[Mark]


class Span(NamedTuple):
    """One leg's part of a journey's strip."""

    left: float
    width: float
    middle: float
    mode: TravelMode | None
    label: str


def _percent(part: words.Number, whole: words.Number) -> float:
    return round(100 * float(part) / float(whole), 2) if whole else 0


def load_bar(load: Fraction, limits: Sequence[Fraction]) -> LoadBar:
    """Return the bar for a load. It ends at the last limit, or at the load if that is more."""
    if not limits:
        return LoadBar(0, (), "no limit")
    scale = max(load, limits[-1])
    return LoadBar(_percent(load, scale), *_ticks(tuple(limits), scale))


@lru_cache(maxsize=256)
def _ticks(limits: tuple[Fraction, ...], scale: Fraction) -> tuple[tuple[Tick, ...], str]:
    """Return a load bar's ticks, and the limits in words."""
    ticks: list[Tick] = []
    last_label = -float(LABEL_GAP)
    for limit in limits:
        at, label = _percent(limit, scale), words.number(limit)
        gap = min(LABEL_GAP, CHARACTER_WIDTH * (len(label) + 1))
        # A label at the very end is set flush right, and so reaches further back.
        has_space = at - last_label >= gap * (1.5 if at > FLUSH_RIGHT_FROM else 1)
        last_label = at if has_space else last_label
        ticks.append(Tick(at, label if has_space else ""))
    return tuple(ticks), f"limits at {words.listed([*map(words.number, limits)], most=6)}"


def plot(chart: Chart) -> Plot:
    """Return a chart with one bar for each outcome. Where there are many, only some are labelled."""
    scale = chart.scale or _worth_drawing(chart.odds)
    width = -(-len(scale) // MAX_BARS)
    outcomes, odds = scale[::width], chart.odds
    if width > 1:
        odds = {
            first: total(odds.get(first + more, Fraction(0)) for more in range(width)) for first in outcomes
        }
    slot = 100 / max(len(outcomes), 4)
    margin = (100 - slot * len(outcomes)) / 2
    label_every = -(-len(outcomes) // MAX_LABELLED_BARS)
    tallest = max(odds.values())
    faintest = Fraction(1, 100) if len(outcomes) > MAX_SMALL_LABELS else 0
    marked: dict[int, list[str]] = defaultdict(list)
    for label, outcome in chart.marks.items() if len(outcomes) > 1 else ():
        marked[outcome].append(label)
    bars, marks = [], list[Mark]()
    for at, outcome in enumerate(outcomes):
        chance = odds.get(outcome, Fraction(0))
        height = round((0.68 - 0.09 * len(marked)) * _percent(chance, tallest), 2)
        flagged = [other for other in marked if outcome <= other < outcome + width]
        bar = Bar(
            left=round(margin + slot * (at + 0.1), 2),
            width=round(slot * 0.8, 2),
            middle=round(margin + slot * (at + 0.5), 2),
            top=round(84 - height, 2),
            height=height,
            outcome=chart.short_name(outcome) if at % label_every == 0 else "",
            chance=words.percent(chance).replace("under ", "<")
            if label_every == 1 and chance >= faintest
            else "",
            is_marked=bool(flagged),
        )
        bars.append(bar)
        for other in flagged:
            # Each flag flies lower than the last, and away from the nearer edge.
            label = f"{', '.join(marked[other])}: {chart.name(other)}"
            foot = bar.top - (12 if bar.chance else 0)
            marks.append(Mark(bar.middle, 1 + 9 * len(marks), foot, label, bar.middle > 70))
    for outcome, labels in marked.items():
        if (
            not outcomes[0] <= outcome < outcomes[-1] + width
        ):  # its flag stands at the edge, and points beyond
            label, is_late = f"{', '.join(labels)}: {chart.name(outcome)}", outcome > outcomes[-1]
            marks.append(
                Mark(
                    100 if is_late else 0,
                    1 + 9 * len(marks),
                    84,
                    f"{label} →" if is_late else f"← {label}",
                    is_late,
                )
            )
    return Plot(bars, marks)


def _worth_drawing(odds: Odds) -> range:
    """Return the outcomes to draw, leaving out long tails that would be too low to see."""
    seen = list(odds)
    if max(seen) - min(seen) >= MAX_LABELLED_BARS:
        least = max(odds.values()) / FAINTEST_BAR
        seen = [outcome for outcome, chance in odds.items() if chance >= least]
    return range(min(seen), max(seen) + 1)


def strip(itinerary: Itinerary) -> list[Span]:
    """Return a journey's legs side by side, each as wide as it is long in days."""
    total, start, spans = itinerary.travel_days, Fraction(0), []
    for place, leg in enumerate(itinerary.legs, 1):
        days = leg.timing.days if leg.timing else Fraction(0)
        width = _percent(days, total)
        label = str(place) if width >= LEAST_LABELLED_SPAN else ""
        spans.append(
            Span(_percent(start, total), width, _percent(start + days / 2, total), leg.plan.leg.mode, label)
        )
        start += days
    return spans


def qr_code(link: str) -> str:
    """Return a link's QR code as a data URL. It is always black on white, as cameras expect."""
    return str(segno.make(link, micro=False).svg_data_uri(light="white", border=3, omitsize=True))
