"""What a rule system must say about one leg of a journey."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Any, ClassVar, Generic, NamedTuple, Self, TypeAlias, TypeVar

from rules.calculators.calculator import Step, ruling
from rules.calculators.inputs import Exact, Inputs, InputT, Whole
from rules.calculators.ruleset import BOOK, Ruleset
from rules.loads.group_speed import TravelMode
from rules.loads.stats import StatBlock
from rules.text import words

MAX_LEGS = 200
MAX_DAYS = 400
LONGEST_LEG = 100_000

VesselT_co = TypeVar("VesselT_co", bound=StatBlock | None, covariant=True)

Miles = Annotated[Fraction, Exact("Distance", "miles", above=0, most=LONGEST_LEG, example=48)]


def too_long(days: Fraction) -> str:
    """Return the message that refuses a journey of so many days."""
    return f"This takes {words.about(days, 'day')}; a journey may take at most {MAX_DAYS}."


class Impassable(Exception):
    """A leg cannot be travelled. The message gives the cause."""


class StageKey(NamedTuple):
    """What makes a stage: neighbouring legs are of one stage if they have the same key."""

    kind: str
    vessel: int | str | StatBlock | None = None  # an entry's id, a hired type, or a calculator's own figures


@dataclass(frozen=True)
class TravelConditions(Generic[VesselT_co]):
    """The speed, vessel and headcount with which a leg is begun."""

    rate: Fraction  # the group's, or on water the laden vessel's
    vessel: VesselT_co  # its stats; None off the water
    people: int
    vehicles: Sequence[str] = ()
    ruleset: Ruleset = BOOK
    is_damaged: bool = False  # the vessel has shipped water on this stage


# Conditions as the engine holds them, knowing nothing of a vessel beyond its being a StatBlock.
AnyConditions: TypeAlias = TravelConditions[StatBlock | None]

# Conditions as a system is handed them. One list holds legs by land and by water, so the vessel's type is
# erased here. Each override names its own, as in `TravelConditions[BoatStats]`, and is checked against that.
SystemConditions: TypeAlias = TravelConditions[Any]


@dataclass(frozen=True)
class Hazard:
    """A risk that a leg runs, with its chance."""

    label: str
    chance: Fraction
    per: str  # "a day"
    # For a hazard rolled each morning: the chance of meeting it before a day's progress is made.
    per_day_of_progress: Fraction | None = None


@dataclass(frozen=True)
class LegTiming:
    """How long a leg takes with no mishap, the working behind that, and its hazards."""

    days: Fraction
    miles: Fraction
    pace: str  # "16 miles a day"
    steps: Sequence[Step]
    hazards: Sequence[Hazard] = ()

    @classmethod
    def covering(
        cls, miles: Fraction, miles_per_day: Fraction, steps: Sequence[Step], hazards: Sequence[Hazard] = ()
    ) -> "LegTiming":
        """Return the timing of a distance at a steady pace. Raises Impassable if the pace is 0."""
        if miles_per_day <= 0:
            raise Impassable("The speed comes to nothing.")
        days = miles / miles_per_day
        pace = f"{words.count(miles_per_day, 'mile')} a day"
        time = ruling(f"{words.count(miles, 'mile')} at {pace}: {words.about(days, 'day')}.")
        return cls(days, miles, pace, [*steps, time], hazards)


class TravelOptions(Inputs):
    """What holds for a whole journey. A system adds its own fields."""

    def narrowed_to(self, schema: type[InputT]) -> InputT:
        """Return these options as the system's own class, which they must be."""
        assert isinstance(self, schema)
        return self


# One part of a journey, travelled in one manner. A system has a subclass for each kind of leg.
class Leg(Inputs):
    slug: ClassVar[str]
    title: ClassVar[str]
    mode: ClassVar[TravelMode | None]  # None where nobody moves
    measure: ClassVar[str] = "miles"  # the field that holds its length

    @abstractmethod
    def travel(self, conditions: SystemConditions, options: TravelOptions) -> LegTiming:
        """Return the leg's timing in these conditions. Raises Impassable if it cannot be travelled."""

    @property
    def length(self) -> Fraction:
        return Fraction(getattr(self, self.measure))

    @property
    def country(self) -> str:
        """The key of its terrain, for a table of encounters. It is empty if its kind does not say."""
        return "water" if self.mode is TravelMode.WATER else str(getattr(self, "terrain", ""))

    def with_length(self, length: Fraction) -> Self | None:
        """Return the leg with another length, rounded down to what can be typed. None if that leaves none."""
        kept = Fraction(int(length * 1000), 1000) if self.mode else int(length)
        return self.model_copy(update={self.measure: kept}) if kept > 0 else None

    def in_reverse(self) -> Self:
        """Return the leg as it is travelled the other way. That differs only where it has a current."""
        return self

    def without(self, done: Fraction) -> Self:
        """Return what is left of the leg once so much of its length is done."""
        return self.model_copy(update={self.measure: self.length - done}) if done else self


# A leg spent in one place. Its length is in days.
class Stay(Leg):
    slug = "stay"
    title = "Stay"
    mode = None
    measure = "days"

    days: Annotated[int, Whole("Length of stay", "days", least=1, most=MAX_DAYS, example=2)]

    def travel(self, conditions: TravelConditions[None], options: TravelOptions) -> LegTiming:
        step = ruling(f"A stay of {words.count(self.days, 'day')}.")
        return LegTiming(Fraction(self.days), Fraction(0), "no travel", [step])


def times_in_words(days: Sequence[Fraction]) -> list[str]:
    """Return the times of a list of legs. If one needs a decimal, no other is written as a fraction."""
    times = [words.about(time, "day") for time in days]
    if not any("." in text for text in times):
        return times
    return [
        f"{float(time):,.1f} {text.split()[-1]}" if time.denominator > 1 and "." not in text else text
        for time, text in zip(days, times, strict=True)
    ]
