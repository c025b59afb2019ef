"""Declared results. An annotation holds how a figure is labelled, written and sent as JSON."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pydantic import BaseModel, ConfigDict
from pydantic_core import CoreSchema, core_schema

from rules.calculators.dice import Odds
from rules.calculators.inputs import nullable_if_optional, to_json, with_null
from rules.text import words

MAX_OUTCOMES_READ_OUT = 40


class Table(NamedTuple):
    """Text in rows and columns. The first cell of a row is its heading."""

    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    title: str = ""


class Chart(NamedTuple):
    """A distribution, ready to be drawn as bars."""

    label: str
    odds: Odds
    text: str
    marks: Mapping[str, int]  # outcomes to point out, by label
    scale: range | None = None  # the outcomes to draw, if it is to match other charts
    name: Callable[[int], str] = words.number  # of an outcome
    short_name: Callable[[int], str] = words.number  # under its bar


@dataclass(frozen=True)
class Figure:
    """The declaration of one field of a result. Unless a subclass says otherwise, it is an exact number."""

    label: str
    unit: str = ""

    def text(self, value: Any) -> str:
        return f"{words.number(value)} {words.unit_for(value, self.unit)}".strip()

    def json(self, value: Any) -> object:
        return to_json(value)

    def json_schema(self) -> dict[str, object]:
        return {"type": "number"}

    def __get_pydantic_core_schema__(self, source: object, handler: object) -> CoreSchema:
        serialization = core_schema.plain_serializer_function_ser_schema(self.json, when_used="unless-none")
        return nullable_if_optional(core_schema.any_schema(serialization=serialization), source)

    def __get_pydantic_json_schema__(self, schema: CoreSchema, handler: object) -> dict[str, object]:
        return {"title": self.label, **with_null(self.json_schema(), schema)}


class Mean(Figure):
    """A number that is shown rounded, such as an average or a duration."""

    def text(self, value: Any) -> str:
        return f"{words.rounded(value)} {words.unit_for(value, self.unit)}".strip()


class Chance(Figure):
    """A probability, shown as a percentage."""

    def text(self, value: Any) -> str:
        return words.percent(value)


class YesNo(Figure):
    """A boolean, shown as "yes" or "no"."""

    def text(self, value: Any) -> str:
        return "yes" if value else "no"

    def json_schema(self) -> dict[str, object]:
        return {"type": "boolean"}


@dataclass(frozen=True, kw_only=True)
class Series(Figure):
    """A list, for programs. A page shows the answer's table instead."""

    of: Mapping[str, object]  # the JSON schema of one element

    def json_schema(self) -> dict[str, object]:
        return {"type": "array", "items": self.of}


@dataclass(frozen=True, kw_only=True, eq=False)
class Distribution(Figure):
    """The chance of each outcome. A page shows it as a chart."""

    marks: Mapping[str, str] = field(default_factory=dict)  # other fields of the result to point out

    def text(self, value: Odds) -> str:
        likeliest = sorted(sorted(value, key=value.__getitem__)[-MAX_OUTCOMES_READ_OUT:])
        return ", ".join(f"{outcome}: {words.percent(value[outcome])}" for outcome in likeliest)

    def json(self, value: Odds) -> object:
        return {str(outcome): to_json(chance) for outcome, chance in value.items()}

    def json_schema(self) -> dict[str, object]:
        return {"type": "object", "additionalProperties": {"type": "number"}}


# The base of every calculator's result. Each field is annotated with a Figure. Pydantic publishes a model's
# docstring in OpenAPI, so this is a comment.
class Result(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    def facts(self) -> list[tuple[str, str]]:
        """Return the label and text of each figure that is a single value."""
        return [
            (figure.label, figure.text(value))
            for figure, value in self.figures()
            if not isinstance(figure, Distribution | Series)
        ]

    def charts(self) -> list[Chart]:
        return [
            Chart(figure.label, odds, figure.text(odds), self._marks(figure))
            for figure, odds in self.figures()
            if isinstance(figure, Distribution)
        ]

    def _marks(self, distribution: Distribution) -> dict[str, int]:
        return {
            label: outcome for name, label in distribution.marks.items() if (outcome := getattr(self, name))
        }

    def figures(self) -> Iterator[tuple[Figure, Any]]:
        """Yield each figure that has a value, with that value."""
        for name, declared in type(self).model_fields.items():
            if (value := getattr(self, name)) is not None:
                yield declared.metadata[0], value
