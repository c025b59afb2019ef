"""How an encounter opens: what is met, how far off it is, and who is surprised."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, field
from enum import StrEnum
from fractions import Fraction
from functools import cached_property
from types import MappingProxyType
from typing import Any, NamedTuple

from rules.calculators.calculator import Answer
from rules.calculators.inputs import Exact, Whole, input_specs, to_json
from rules.calculators.rolling import DiceRoller, Outcome
from rules.calculators.ruleset import FollowsRuleset, Ruleset
from rules.calculators.tables import SingleFigure
from rules.encounters.openings import DISTANCES, SURPRISE, SURPRISE_DIE
from rules.encounters.places import FURTHEST
from rules.encounters.scene import Scene, Side
from rules.encounters.turn import TurnRules
from rules.loads.stats import Catalogue, Kind, StatBlock
from rules.text.nouns import plural_of
from rules.text.units import FEET, FEET_IN_A_YARD, YARDS, Unit
from rules.text.words import Number, number


class Creature(NamedTuple):
    """Something that can be met, with what the tracker needs to know of it."""

    name: str  # "Gnoll"
    plural: str  # as it stands in a sentence: "gnolls"
    speed: Fraction  # a rate, in its system's own measure
    kind: Kind = Kind.CHARACTER
    type: str = ""  # in that kind's catalogue
    stats: Mapping[str, object] = MappingProxyType({})  # besides its speed


def person(name: str, speed: Number, **stats: object) -> Creature:
    """Return a creature that goes on two legs."""
    return Creature(name, plural_of(name.lower()), Fraction(speed), stats=stats)


def beast(name: str, speed: Number, **stats: object) -> Creature:
    """Return a creature that the tracker treats as an animal."""
    return person(name, speed, **stats)._replace(kind=Kind.MOUNT)


def vessel(name: str, speed: Number, type: str) -> Creature:
    return person(name, speed)._replace(kind=Kind.VESSEL, type=type)


def _figures_unlike(stats: StatBlock, other: StatBlock) -> dict[str, object]:
    """Return those of a stat block's declared figures that differ from another's."""
    figures = {name: getattr(stats, name) for name in input_specs(type(stats))}
    return {name: figure for name, figure in figures.items() if figure != getattr(other, name)}


class Surprise(StrEnum):
    """Who is surprised."""

    NOBODY = ""
    PARTY = "party"
    FOES = "foes"
    BOTH = "both"


class Opening(NamedTuple):
    """How two sides stand when they meet."""

    distance: int  # in `MeetingRules.distance_unit`
    surprise: Surprise


class RolledOpening(NamedTuple):
    """How a system that rolls for surprise and distance measures. It is yards outdoors, and feet below."""

    feet_per_unit: Number  # of the tracker


class Evasion(NamedTuple):
    """One side's try at getting away: its odds, and the way to roll it."""

    side: Side
    title: str
    answer: Answer[Any]
    roll: Callable[[DiceRoller], Outcome]  # it has failed if they do not get away


@dataclass(frozen=True, eq=False)
class MeetingRules(FollowsRuleset):
    """A system's creatures, and its rules for the moment at which they are met."""

    rounds: TurnRules[Any]
    creatures: Sequence[Creature]
    speed: Exact  # what a creature's speed may be
    speed_stats: Callable[[Creature], Mapping[str, Number]]  # the stats that give one its speed
    _: KW_ONLY
    rolled: RolledOpening | None = None  # or else the sides start at the tracker's usual gap
    surprised: Mapping[str, object] = field(default_factory=dict)  # the state of a surprised combatant
    settings: Mapping[str, Mapping[str, object]] = field(default_factory=dict)  # by a map's terrain
    evasion: Callable[[Scene[Any]], Evasion | None] | None = None
    after_failed_evasion: Mapping[str, object] = field(default_factory=dict)  # in the tracker's setting
    vessels: Catalogue | None = None  # if any of its creatures is one

    def fields_under(self, ruleset: Ruleset) -> dict[str, Any]:
        return {"creatures": [self._as_ruled(creature, ruleset) for creature in self.creatures]}

    def _as_ruled(self, creature: Creature, ruleset: Ruleset) -> Creature:
        """Return a creature with the campaign's figures for its type of vessel, if it has one.

        If that type is removed, or cannot move, it is a made-up vessel with the book's figures.
        """
        if not (self.vessels and creature.type and ruleset.changes(self.vessels.table)):
            return creature
        book, own = self.vessels.stats(creature.type), self.vessels.under(ruleset)
        listing = own.stats(creature.type) if creature.type in own.listings else None
        if listing is None or not (rate := listing.mobility([]).bands.best):
            stats = _figures_unlike(book, self.vessels.stats(""))
            return creature._replace(type="", stats={**stats, **creature.stats})
        if creature.speed == book.mobility([]).bands.best:
            with suppress(ValueError):  # a speed that no creature can have leaves it with its own
                creature = creature._replace(speed=Fraction(self.speed.check(rate)))
        return creature._replace(stats={**_figures_unlike(listing, book), **creature.stats})

    @cached_property
    def gap_table(self) -> SingleFigure[int]:
        """The tracker's usual gap, as a figure that a campaign can change."""
        if self is not self.book:
            return self.book.gap_table
        spec = Whole("Sides that meet start apart by", self.rounds.unit.many, most=FURTHEST)
        return SingleFigure("usual_gap", spec, self.rounds.usual_gap)

    @property
    def usual_gap(self) -> int:
        return self.ruleset[self.gap_table]

    def speed_text(self, speed: Number) -> str:
        """Return a creature's speed with its unit: "90 ft a turn", or "M 4" where the unit is a score."""
        unit = self.speed.unit
        return f"{unit} {number(speed)}" if unit.isupper() else f"{number(speed)} {unit}"

    def overrides(self, creature: Creature) -> dict[str, object]:
        """Return the JSON overrides that make an entry of the creature's kind and type into that creature."""
        stats = {**creature.stats, **self.speed_stats(creature)}
        return {name: to_json(value) for name, value in stats.items()}

    def opening(self, dice_roller: DiceRoller, *, is_underground: bool) -> Opening:
        """Return the distance and the surprise, rolled if the system has dice for them."""
        if not self.rolled:
            return Opening(self.usual_gap, Surprise.NOBODY)
        chance = Fraction(self.ruleset[SURPRISE], SURPRISE_DIE)
        caught = [
            Surprise(side)
            for side in Side
            if dice_roller.happens(f"{side.label}: surprised", chance, SURPRISE_DIE)
        ]
        if caught:
            surprise, row = Surprise.BOTH if len(caught) > 1 else caught[0], "after_surprise"
        else:
            surprise, row = Surprise.NOBODY, "underground" if is_underground else "outdoors"
        dice = self.ruleset[DISTANCES][row]
        label = f"Distance, × {self.distance_unit(is_underground).text(dice.times)}"
        return Opening(dice_roller.total(label, dice.dice, dice.sides) * dice.times, surprise)

    def distance_unit(self, is_underground: bool) -> Unit:
        """Return the unit of an opening's distance."""
        if not self.rolled:
            return self.rounds.unit
        return FEET if is_underground else YARDS

    def gap(self, distance: int, is_underground: bool) -> int:
        """Return an opening's distance in the tracker's units, to the nearest."""
        if not self.rolled:
            return distance
        feet = distance if is_underground else distance * FEET_IN_A_YARD
        return round(Fraction(feet) / self.rolled.feet_per_unit)

    def setting(self, terrain: str, *, has_evasion_failed: bool = False) -> dict[str, object]:
        """Return the tracker's setting for an encounter in a map's terrain, or in none."""
        return {**self.settings.get(terrain, {}), **(self.after_failed_evasion if has_evasion_failed else {})}
