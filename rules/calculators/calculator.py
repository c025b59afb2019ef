"""A calculator is declared once; its page and its API operation both come from that."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from enum import StrEnum
from fractions import Fraction
from typing import Any, Generic, TypeVar

from rules.calculators.inputs import InputT
from rules.calculators.results import Result, Table
from rules.calculators.rolling import DiceRoller, Outcome
from rules.calculators.ruleset import FollowsRuleset, Ruleset
from rules.text.words import listed

ResultT = TypeVar("ResultT", bound=Result)

# The readings of some switches, each by the switch's id.
Readings = Mapping[str, str]


# Where a rule comes from. This and Step have no docstring, because one would be published in OpenAPI.
class Origin(StrEnum):
    CORE = "core"  # it is in the source text
    ADDED = "added"  # the source is silent; the figure comes from the rest of that game
    RULING = "ruling"  # nothing settles it, so we did
    HOUSE = "house rule"  # it rests on a table that the campaign has changed


# One line of an answer's working, and where its rule comes from.
@dataclass(frozen=True)
class Step:
    text: str
    origin: Origin


def core(text: str) -> Step:
    return Step(text, Origin.CORE)


def added(text: str) -> Step:
    return Step(text, Origin.ADDED)


def ruling(text: str) -> Step:
    return Step(text, Origin.RULING)


def house_rule(text: str, book: str) -> Step:
    """Return a step that rests on a changed table, with what the book has in its place."""
    return Step(f"{text} The book has {book}.", Origin.HOUSE)


@dataclass(frozen=True, eq=False)
class Switch:
    """A place where the source can be read two ways. The reading in force is `ruleset[switch]`."""

    id: str
    title: str
    readings: Mapping[str, str]  # each with its explanation, the default first
    why: str  # what makes the source doubtful
    affects_journeys: bool = False

    @property
    def book(self) -> str:
        """Its default reading."""
        return next(iter(self.readings))

    def note(self, reading: str, effect: str) -> str:
        """Return the sentence that tells a user what another reading would give."""
        return f"{self.title} can be read another way: {self.readings[reading]}. That would give {effect}."


def with_readings(ruleset: Ruleset, switches: Iterable[Switch], chosen: Readings | None) -> Ruleset:
    """Return a ruleset with the chosen readings of these switches. Any other key is ignored."""
    if not chosen:
        return ruleset
    return ruleset.changing({switch: chosen[switch.id] for switch in switches if switch.id in chosen})


def other_readings(switches: Iterable[Switch], ruleset: Ruleset) -> Iterator[tuple[Switch, str, Ruleset]]:
    """Yield each reading that is not in force, with the ruleset as it would be if it were."""
    for switch in switches:
        for reading in switch.readings.keys() - {ruleset[switch]}:
            yield switch, reading, ruleset.changing({switch: reading})


def difference(present: Result, other: Result) -> str:
    """Return, in words, the figures of `other` that differ from `present`. Empty if none does."""
    if other == present:
        return ""
    shown = dict(present.facts())
    changes = [
        f"{text} for “{label}”" + (f" (now {shown[label]})" if label in shown else "")
        for label, text in other.facts()
        if shown.get(label) != text
    ]
    return listed(changes, most=len(changes)) or "almost the same figures"


@dataclass(frozen=True)
class Answer(Generic[ResultT]):
    """What a calculator gives back: its result, the same in words, and the working."""

    result: ResultT
    figure: str  # the one number to set large
    sentence: str  # what a GM could read aloud
    steps: Sequence[Step]
    notes: Sequence[str] = ()
    _: KW_ONLY
    tables: Sequence[Table] = ()
    mishap: Fraction | None = None  # the chance that it goes wrong, where it can


@dataclass(frozen=True, eq=False)
class Calculator(FollowsRuleset, Generic[InputT, ResultT]):
    """One question that a system can answer, with its inputs, its result and the rule between them."""

    slug: str
    title: str
    question: str
    inputs: type[InputT]
    result: type[ResultT]
    function: Callable[[InputT, Ruleset], Answer[ResultT]]
    switches: Sequence[Switch] = ()
    _: KW_ONLY
    keywords: str  # other words that someone might search for
    # What happens when it is rolled, or just done; None if these inputs leave nothing to happen.
    resolve: Callable[[InputT, Ruleset, DiceRoller], Outcome | None] | None = None
    # If each member of a group gets an answer of their own, the inputs that come from their stats.
    personal: Collection[str] | None = None
    # Why it cannot apply to whoever has these inputs, or "". Then nothing is rolled, or counted as a risk.
    barred: Callable[[InputT], str] | None = None

    def fields_under(self, ruleset: Ruleset) -> dict[str, Any]:
        return {"inputs": self.inputs.under(ruleset)}

    def answer(self, given: InputT, chosen: Readings | None = None) -> Answer[ResultT]:
        """Return the answer, with a note for each other reading that would change it.

        It follows the calculator's ruleset, but for any readings that are `chosen`.
        """
        ruleset = with_readings(self.ruleset, self.switches, chosen)
        answer = self.function(given, ruleset)
        notes = [
            switch.note(reading, effect)
            for switch, reading, other in other_readings(self.switches, ruleset)
            if (effect := difference(answer.result, self.function(given, other).result))
        ]
        return replace(answer, notes=[*answer.notes, *filter(None, [self.why_barred(given)]), *notes])

    def why_barred(self, given: InputT) -> str:
        """Return why it cannot apply to whoever has these inputs, or "" if it can."""
        return self.barred(given) if self.barred else ""

    def outcome(self, given: InputT, chosen: Readings | None, dice_roller: DiceRoller) -> Outcome | None:
        """Roll the dice and return what happens, or None if there is nothing to resolve."""
        ruleset = with_readings(self.ruleset, self.switches, chosen)
        return (
            self.resolve(given, ruleset, dice_roller) if self.resolve and not self.why_barred(given) else None
        )
