"""A calculator is declared once; its page and its API operation both come from that."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Generic, TypeVar

from rules.inputs import Inputs
from rules.results import Result

InputT = TypeVar("InputT", bound=Inputs)
ResultT = TypeVar("ResultT", bound=Result)

# The reading in force for each switch, by the switch's id.
Readings = Mapping[str, str]


class Origin(StrEnum):
    CORE = "core"  # it stands in the source text
    ADDED = "added"  # the source is silent; the figure comes from the rest of that game
    RULING = "ruling"  # nothing settles it, so we did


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


@dataclass(frozen=True)
class Switch:
    """A place where the source can be read two ways."""

    id: str
    title: str
    readings: Mapping[str, str]  # each with its explanation, the default first

    @property
    def default(self) -> str:
        return next(iter(self.readings))


@dataclass(frozen=True)
class Answer(Generic[ResultT]):
    result: ResultT
    figure: str  # the one number to set large
    sentence: str  # what a GM could read aloud
    steps: Sequence[Step]
    notes: Sequence[str] = ()


@dataclass(frozen=True)
class Calculator(Generic[InputT, ResultT]):
    slug: str
    title: str
    question: str
    inputs: type[InputT]
    result: type[ResultT]
    function: Callable[[InputT, Readings], Answer[ResultT]]
    switches: Sequence[Switch] = ()

    def answer(self, given: InputT, chosen: Readings | None = None) -> Answer[ResultT]:
        readings = {switch.id: switch.default for switch in self.switches} | dict(chosen or {})
        answer = self.function(given, readings)
        return replace(answer, notes=[*answer.notes, *self._other_readings(given, readings, answer.result)])

    def _other_readings(self, given: InputT, readings: Readings, result: ResultT) -> Iterator[str]:
        figures = list(result.figures())
        for switch in self.switches:
            for reading in switch.readings.keys() - {readings[switch.id]}:
                other = self.function(given, {**readings, switch.id: reading}).result
                changes = [
                    f"{figure.label.lower()} {figure.text(value)}"
                    for figure, value in other.figures()
                    if (figure, value) not in figures
                ]
                if changes:
                    effect = ", ".join(changes)
                    yield f"{switch.title} has another reading ({switch.readings[reading]}): {effect}."
