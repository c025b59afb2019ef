"""How an encounter opens: what is met, how far off it is, and who is surprised."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from enum import StrEnum
from fractions import Fraction
from types import MappingProxyType
from typing import Any, NamedTuple

from rules.calculators.calculator import Answer
from rules.calculators.inputs import Exact, to_json
from rules.calculators.rolling import DiceRoller, Outcome
from rules.calculators.ruleset import FollowsRuleset
from rules.encounters.scene import Scene, Side
from rules.encounters.turn import TurnRules
from rules.loads.stats import Kind
from rules.text.nouns import plural_of
from rules.text.units import FEET, FEET_IN_A_YARD, YARDS, Unit
from rules.text.words import Number, number

SURPRISE_DIE = 6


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


class DistanceDice(NamedTuple):
    """Dice whose sum is multiplied to give a distance."""

    dice: int
    sides: int
    times: int = 10

    @property
    def text(self) -> str:
        return f"{self.dice}d{self.sides} × {self.times}"


class RolledOpening(NamedTuple):
    """The dice for surprise and distance. Distances are in yards outdoors, and in feet underground."""

    feet_per_unit: Number  # of the tracker
    surprised_in_six: int = 2
    outdoors: DistanceDice = DistanceDice(4, 6)
    underground: DistanceDice = DistanceDice(2, 6)
    after_surprise: DistanceDice = DistanceDice(1, 4)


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
            return Opening(self.rounds.usual_gap, Surprise.NOBODY)
        chance = Fraction(self.rolled.surprised_in_six, SURPRISE_DIE)
        caught = [
            Surprise(side)
            for side in Side
            if dice_roller.happens(f"{side.label}: surprised", chance, SURPRISE_DIE)
        ]
        if caught:
            surprise, dice = Surprise.BOTH if len(caught) > 1 else caught[0], self.rolled.after_surprise
        else:
            surprise, dice = (
                Surprise.NOBODY,
                self.rolled.underground if is_underground else self.rolled.outdoors,
            )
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
