"""Mounts, vehicles and boats."""

from collections.abc import Callable
from fractions import Fraction
from typing import Annotated, Any, NamedTuple

from rules.calculators.calculator import Answer, Calculator, Step, core, ruling
from rules.calculators.inputs import Choice, Inputs, Whole
from rules.calculators.results import Figure, Result
from rules.calculators.ruleset import BOOK, Ruleset
from rules.calculators.tables import FigureSet
from rules.loads.stats import Catalogue, StatBlock
from rules.systems.wfrp1.calculators.pace import Mph, SteadyPace, YardsPerRound, YardsPerTurn
from rules.systems.wfrp1.calculators.speeds import (
    ROUNDS_PER_TURN,
    changed_mph_steps,
    changed_pace_steps,
    mph,
    yards_per_round,
)
from rules.systems.wfrp1.loads.stat_blocks import BOATS, MOUNTS, VEHICLES, BoatStats, Stats
from rules.systems.wfrp1.loads.transport_types import SHIP_ROUND_RATE
from rules.text.words import count, number

DIRECTIONS = {"none": "None", "with": "With us", "against": "Against us"}
SIGNS = {"none": 0, "with": 1, "against": -1}


# What a current and the wind add to a boat's speed, or take off it.
class CurrentAndWind(Inputs):
    current: Annotated[int, Whole("A current adds or takes off", "%", most=100)] = 25
    wind: Annotated[int, Whole("The wind adds or takes off", "%", most=100)] = 25


CURRENT_AND_WIND = FigureSet(
    "current_and_wind",
    "Currents and wind",
    CurrentAndWind,
    help="The two add up. A boat that loses 100% or more makes no headway.",
)


def water_factor(ruleset: Ruleset, current: str, wind: str) -> Fraction:
    """Return what a current and the wind multiply a boat's speed by."""
    figures = ruleset[CURRENT_AND_WIND]
    return Fraction(max(100 + SIGNS[current] * figures.current + SIGNS[wind] * figures.wind, 0), 100)


def speed_factor(
    ruleset: Ruleset, pace: str, current: str = "none", wind: str = "none"
) -> tuple[Fraction, list[Step]]:
    """Return what pace, current and wind multiply the standard speed by, and the working."""
    factor, figures = water_factor(ruleset, current, wind), ruleset[CURRENT_AND_WIND]
    steps = []
    if felt := [name for name, way in (("current", current), ("wind", wind)) if way != "none"]:
        if figures.current != figures.wind:
            rule = f"A current adds or takes off {figures.current}%, and the wind {figures.wind}%"
        else:
            share = "a quarter" if figures.current == 25 else f"{figures.current}%"
            rule = f"Current and wind each add or take off {share}"
        step, book = (
            core(f"{rule}, which gives {number(factor)} × the usual speed."),
            f"× {number(water_factor(BOOK, current, wind))}",
        )
        steps.append(CURRENT_AND_WIND.mark(step, ruleset, *felt, book=book))
    if pace == "cautious":
        factor /= 2
        steps.append(core("Cautious pace halves the speed."))
    return factor, steps


class TransportType(NamedTuple):
    """One type of mount, vehicle or boat, and the catalogue that lists it."""

    catalogue: Catalogue
    key: str
    label: str
    stats: Stats


def transport_types(ruleset: Ruleset) -> dict[str, TransportType]:
    """Return every type of mount, vehicle and boat. A key that is taken already gets its kind in front."""
    types: dict[str, TransportType] = {}
    for catalogue in (MOUNTS, VEHICLES, BOATS):
        for key, listing in catalogue.under(ruleset).listings.items():
            assert isinstance(listing.stats, Stats)
            unique = f"{catalogue.kind}:{key}" if key in types else key
            types[unique] = TransportType(catalogue, key, listing.label, listing.stats)
    return types


def has_sail(stats: StatBlock) -> bool:
    return isinstance(stats, BoatStats) and stats.driven_by == "sail"


def _kinds(ruleset: Ruleset) -> dict[str, Any]:
    return {"options": {kind: row.label for kind, row in transport_types(ruleset).items()}}


def _only_for(applies: Callable[[StatBlock], bool], label: str) -> Choice:
    """Return the declaration of a direction that is asked only for some types of transport."""

    def follows(ruleset: Ruleset) -> dict[str, Any]:
        return {
            "when": {"kind": [kind for kind, row in transport_types(ruleset).items() if applies(row.stats)]}
        }

    return Choice(label, DIRECTIONS, follows=follows, **follows(BOOK))


def _is_boat(stats: StatBlock) -> bool:
    return isinstance(stats, BoatStats)


# A mount, vehicle or boat, with its pace and any current or wind.
class TransportInput(Inputs):
    kind: Annotated[str, Choice("Transport", follows=_kinds, **_kinds(BOOK))]
    pace: SteadyPace = "standard"
    current: Annotated[str, _only_for(_is_boat, "Current")] = "none"
    wind: Annotated[str, _only_for(has_sail, "Wind")] = "none"


# Its speed by the round, the turn and the hour.
class TransportResult(Result):
    movement: Annotated[int, Figure("Movement")]
    yards_per_round: YardsPerRound
    yards_per_turn: YardsPerTurn
    mph: Mph


def _movement_step(ruleset: Ruleset, row: TransportType) -> Step:
    table = row.catalogue.table
    by_the_book = table.book.get(row.key)
    book = f"M {by_the_book.movement}" if isinstance(by_the_book, Stats) else ""
    return table.mark(core(f"It has M {row.stats.movement}."), ruleset, "movement", row=row.key, book=book)


def transport(given: TransportInput, ruleset: Ruleset) -> Answer[TransportResult]:
    """Return the speed of a mount, vehicle or boat."""
    row = transport_types(ruleset)[given.kind]
    stats, movement = row.stats, row.stats.movement
    factor, steps = speed_factor(
        ruleset,
        given.pace,
        given.current if _is_boat(stats) else "none",
        given.wind if has_sail(stats) else "none",
    )
    result = TransportResult(
        movement=movement,
        yards_per_round=stats.standard_yards(Fraction(movement)) * factor,
        yards_per_turn=yards_per_round(ruleset, movement, "standard") * ROUNDS_PER_TURN * factor,
        mph=mph(ruleset, movement, "standard") * factor,
    )
    return Answer(
        result,
        f"{number(result.mph)} mph",
        f"The {row.label.lower()} makes {count(result.yards_per_round, 'yard')} a round.",
        [
            _movement_step(ruleset, row),
            *changed_pace_steps(ruleset, "standard"),
            ruling("It makes the same miles per hour as a walker with that M."),
            *changed_mph_steps(ruleset, movement, "standard"),
            *steps,
        ],
    )


TRANSPORT = Calculator(
    "transport",
    "Transport",
    "How fast is a mount, coach or boat?",
    TransportInput,
    TransportResult,
    transport,
    [SHIP_ROUND_RATE],
    keywords="horse pony mule cart wagon barge ship river current wind ride sail",
)
