"""Declared inputs. An annotation holds a field's label, unit, bounds, validation and JSON schema:

    yards: Annotated[Fraction, Exact("Height", "yards", above=0, most=1000, example=4)]

Forms, API operations and stored stat blocks are all checked by these.
"""

import math
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache, wraps
from types import NoneType
from typing import Annotated, Any, ClassVar, Self, TypeVar, get_args

from pydantic import BaseModel, ConfigDict, ValidationError, create_model
from pydantic_core import CoreSchema, InitErrorDetails, core_schema

from rules.calculators.ruleset import BOOK, Ruleset
from rules.text.refusals import Refused
from rules.text.words import Number, number

GivenT = TypeVar("GivenT")
CheckedT = TypeVar("CheckedT")
InputT = TypeVar("InputT", bound="Inputs")

FINEST = 10**6  # the largest denominator kept, so that 0.3333333333333333 comes back as a third


# The base of every set of declared inputs. Pydantic publishes a model's docstring in OpenAPI, so this is a
# comment.
class Inputs(BaseModel):
    # Defaults are validated so that they become fractions too, and never divide into floats.
    model_config = ConfigDict(frozen=True, extra="forbid", validate_default=True)

    # The rules under which it is checked. A stat block's methods and a validator read the tables from here.
    ruleset: ClassVar[Ruleset] = BOOK

    @classmethod
    def under(cls, ruleset: Ruleset) -> type[Self]:
        """Return this schema as it is under a ruleset: a subclass, whose choices and bounds follow that."""
        book: type[Self] = cls if cls.ruleset is BOOK else cls.__bases__[0]
        return ruleset.version_of(book, lambda: _schema_under(book, ruleset))


@dataclass(frozen=True, eq=False)
class InputSpec(ABC):
    """The declaration of one input: how it is labelled, checked and described in JSON Schema."""

    label: str
    _: KW_ONLY
    help: str = ""
    example: object = None  # what a page opens with, where there is no default
    rare: bool = False  # tucked away on a page
    when: Mapping[str, Collection[object]] = field(default_factory=dict)  # applies only for these values
    # If its options, bounds or help come from a table: those of its fields, as they are under a ruleset.
    follows: Callable[[Ruleset], Mapping[str, Any]] | None = None
    default_under: Callable[[Ruleset], object] | None = None  # if its default comes from a table

    def under(self, ruleset: Ruleset) -> Self:
        """Return the declaration as it is under a ruleset."""
        return replace(self, **self.follows(ruleset)) if self.follows else self

    def text(self, value: Any) -> str:
        """Return a clean value in words, with no unit."""
        return str(value)

    @abstractmethod
    def check(self, value: object) -> object:
        """Return the clean value, or raise ValueError with a message for the user."""

    @abstractmethod
    def json_schema(self) -> dict[str, object]: ...

    def __get_pydantic_core_schema__(self, source: object, handler: object) -> CoreSchema:
        schema = core_schema.no_info_plain_validator_function(
            locating_refusals(self.check),
            serialization=core_schema.plain_serializer_function_ser_schema(to_json),
        )
        return nullable_if_optional(schema, source)

    def __get_pydantic_json_schema__(self, schema: CoreSchema, handler: object) -> dict[str, object]:
        described = {"description": self.help} if self.help else {}
        return {"title": self.label, **described, **with_null(self.json_schema(), schema)}


@dataclass(frozen=True, eq=False)
class Exact(InputSpec):
    """A number kept as an exact fraction: 399.8 is 1999/5, not the nearest float."""

    unit: str = ""
    _: KW_ONLY
    most: int
    least: int = 0
    above: int | None = None

    json_type: ClassVar[str] = "number"

    def check(self, value: object) -> Number:
        if isinstance(value, bool) or not isinstance(value, int | float | Fraction):
            raise ValueError("Enter a number.")
        if isinstance(value, float) and not math.isfinite(value):
            raise ValueError("Enter a finite number.")
        if value > self.most:
            raise ValueError(f"Enter at most {number(self.most)}.")
        if value < self.least and self.above is None:
            raise ValueError(f"Enter {number(self.least)} or more.")
        exact = Fraction(Decimal(str(value)) if isinstance(value, float) else value)
        if self.above is not None and exact < self._lowest:
            raise ValueError(f"Enter more than {number(self.above)}.")
        return exact.limit_denominator(FINEST)

    def text(self, value: Number) -> str:
        return number(value)

    @property
    def _lowest(self) -> Number:
        """Return the lowest value allowed. One that is nearer to `above` would be rounded down to it."""
        return self.least if self.above is None else self.above + Fraction(1, FINEST)

    def json_schema(self) -> dict[str, object]:
        above = {} if self.above is None else {"exclusiveMinimum": self.above}
        return {"type": self.json_type, **above, "minimum": to_json(self._lowest), "maximum": self.most}


@dataclass(frozen=True, eq=False, kw_only=True)
class Whole(Exact):
    """A whole number."""

    names: Mapping[int, str] = field(default_factory=dict)  # if each value has one, a page offers these
    dice: tuple[int, ...] = ()  # if it is the sum of some dice, their sides; a page offers to roll it
    step: int = 1  # it must be a multiple of this

    json_type = "integer"

    def check(self, value: object) -> int:
        exact = super().check(value)
        if exact.denominator != 1 or exact != value:
            raise ValueError("Enter a whole number.")
        if exact % self.step:
            raise ValueError(f"Enter a multiple of {self.step}.")
        return exact.numerator

    def text(self, value: Number) -> str:
        return self.names.get(value.numerator) or number(value)

    def json_schema(self) -> dict[str, object]:
        return super().json_schema() | ({"multipleOf": self.step} if self.step > 1 else {})


@dataclass(frozen=True, eq=False)
class Choice(InputSpec):
    """One of a fixed set of options."""

    options: Mapping[str, str]  # value to label
    _: KW_ONLY
    blank: str = ""  # what choosing nothing is called, where that is allowed

    def check(self, value: object) -> str:
        if not isinstance(value, str) or value not in self.options:
            raise ValueError(f"Choose one of: {', '.join(self.options)}.")
        return value

    def text(self, value: str) -> str:
        return self.options[value]

    def json_schema(self) -> dict[str, object]:
        return {"type": "string", "enum": list(self.options)}


class Flag(InputSpec):
    """A yes or a no."""

    def check(self, value: object) -> bool:
        if not isinstance(value, bool):
            raise ValueError("Give true or false.")
        return value

    def text(self, value: bool) -> str:
        return "yes" if value else "no"

    def json_schema(self) -> dict[str, object]:
        return {"type": "boolean"}


@dataclass(frozen=True, eq=False, kw_only=True)
class Text(InputSpec):
    """A short text that is not blank."""

    longest: int = 100

    def check(self, value: object) -> str:
        if not isinstance(value, str) or not value.strip():
            raise ValueError("Enter some text.")
        if len(value) > self.longest:
            raise ValueError(f"Use at most {self.longest} characters.")
        return value

    def json_schema(self) -> dict[str, object]:
        return {"type": "string", "minLength": 1, "maxLength": self.longest, "pattern": r"\S"}


class Colour(InputSpec):
    """A colour, written as #rrggbb."""

    pattern = "#[0-9a-fA-F]{6}"

    def check(self, value: object) -> str:
        if not isinstance(value, str) or not re.fullmatch(self.pattern, value):
            raise ValueError("Give a colour as # and six hex digits, such as #a3bf82.")
        return value.lower()

    def json_schema(self) -> dict[str, object]:
        return {"type": "string", "pattern": f"^{self.pattern}$"}


def nullable_if_optional(schema: CoreSchema, annotation: object) -> CoreSchema:
    """Return a field's pydantic schema, which also takes None if the field's annotation does."""
    return core_schema.nullable_schema(schema) if NoneType in get_args(annotation) else schema


def with_null(described: dict[str, object], schema: CoreSchema) -> dict[str, object]:
    """Return a field's JSON Schema, which also allows null if its pydantic schema does."""
    while schema["type"] == "function-after":  # a validator of the model's own
        schema = schema["schema"]
    if schema["type"] != "nullable":
        return described
    described = described | {"type": [described["type"], "null"]}
    if isinstance(options := described.get("enum"), list):
        described["enum"] = [*options, None]
    return described


def to_json(value: Any) -> Any:
    """Return a value with its fractions as JSON numbers. `Exact` reads them back unchanged."""
    if isinstance(value, list | tuple):
        return [*map(to_json, value)]
    if isinstance(value, Fraction):
        return value.numerator if value.denominator == 1 else float(value)
    return value


@lru_cache(maxsize=1024)
def input_specs(schema: type[Inputs]) -> Mapping[str, InputSpec]:
    """Return the declaration of each of a schema's inputs, by field name."""
    return {
        name: marker
        for name, declared in schema.model_fields.items()
        for marker in declared.metadata
        if isinstance(marker, InputSpec)
    }


def _schema_under(schema: type[InputT], ruleset: Ruleset) -> type[InputT]:
    fields: dict[str, Any] = {}
    for name, spec in input_specs(schema).items():
        if (ruled := spec.under(ruleset)) is not spec or spec.default_under:
            declared = schema.model_fields[name]
            default = spec.default_under(ruleset) if spec.default_under else declared.default
            fields[name] = (Annotated[declared.annotation, ruled], default)
    # Most of a system's schemas are never used under a given ruleset, so none is compiled before it is.
    version = create_model(schema.__name__, __base__=schema, __cls_kwargs__={"defer_build": True}, **fields)
    version.ruleset = ruleset
    return version


def problem(fault: Mapping[str, Any], skip: int = 0) -> tuple[str, str]:
    """Return one of pydantic's errors as a field's name (empty for the whole) and a message.

    `skip` drops that many parts from the front of its path.
    """
    return ".".join(map(str, fault["loc"][skip:])), fault["msg"].removeprefix("Value error, ")


def locating_refusals(check: Callable[[GivenT], CheckedT]) -> Callable[[GivenT], CheckedT]:
    """Wrap a validator, so that pydantic reports a refusal at the input that its path names."""

    @wraps(check)
    def located(value: GivenT) -> CheckedT:
        try:
            return check(value)
        except Refused as refusal:
            fault = InitErrorDetails(
                type="value_error", loc=refusal.path, input=None, ctx={"error": str(refusal)}
            )
            raise ValidationError.from_exception_data("Inputs", [fault]) from refusal

    return located
