"""Declared inputs that are lists. A page gives each a set of boxes to tick, or rows to add and remove."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any, Self

from pydantic import ValidationError

from rules.calculators.inputs import Choice, Inputs, InputSpec, problem
from rules.calculators.ruleset import Ruleset
from rules.text.refusals import Refused
from rules.text.words import count, number


@dataclass(frozen=True, eq=False)
class Many(InputSpec):
    """The base of every list input. It checks the length, and a subclass checks each element."""

    noun: str  # for one element
    _: KW_ONLY
    most: int
    least: int = 1

    @abstractmethod
    def check_one(self, element: object) -> object: ...

    @abstractmethod
    def schema_of_one(self) -> dict[str, object]: ...

    def check(self, value: object) -> tuple[Any, ...]:
        if not isinstance(value, list | tuple):
            raise ValueError("Give a list.")
        if len(value) < self.least:
            raise ValueError(f"Give at least {count(self.least, self.noun)}.")
        if len(value) > self.most:
            raise ValueError(f"Give at most {number(self.most)}.")
        return tuple(self._checked(index, element) for index, element in enumerate(value))

    def _checked(self, index: int, element: object) -> object:
        """Return one clean element, or refuse it with its index at the front of the path."""
        try:
            return self.check_one(element)
        except ValidationError as error:
            fault = error.errors()[0]
            raise Refused(problem(fault)[1], index, *fault["loc"]) from error
        except Refused as error:
            raise Refused(str(error), index, *error.path) from error
        except ValueError as error:
            raise Refused(str(error), index) from error

    def json_schema(self) -> dict[str, object]:
        return {"type": "array", "minItems": self.least, "maxItems": self.most, "items": self.schema_of_one()}


@dataclass(frozen=True, eq=False)
class ListOf(Many):
    """A list of plain values, in order."""

    element_spec: InputSpec

    def check_one(self, element: object) -> object:
        return self.element_spec.check(element)

    def schema_of_one(self) -> dict[str, object]:
        return self.element_spec.json_schema()


@dataclass(frozen=True, eq=False, kw_only=True)
class Several(Many):
    """Any number of some options, each at most once, in no order."""

    options: Mapping[str, str]
    most: int = 100
    least: int = 0

    def check(self, value: object) -> tuple[Any, ...]:
        return tuple(dict.fromkeys(super().check(value)))

    def check_one(self, element: object) -> str:
        return Choice(self.label, self.options).check(element)

    def schema_of_one(self) -> dict[str, object]:
        return Choice(self.label, self.options).json_schema()


@dataclass(frozen=True, eq=False)
class RowsOf(Many):
    """A list of objects with the fields of one schema."""

    schema: type[Inputs]

    def under(self, ruleset: Ruleset) -> Self:
        return replace(super().under(ruleset), schema=self.schema.under(ruleset))

    def check_one(self, element: object) -> Inputs:
        if not isinstance(element, dict | Inputs):
            raise ValueError("Give an object.")
        return self.schema.model_validate(element)

    def schema_of_one(self) -> dict[str, object]:
        return self.schema.model_json_schema()


@dataclass(frozen=True, eq=False)
class KindsOf(Many):
    """A list of objects whose `kind` picks their schema by its `slug`. The first schema is the default."""

    schemas: Sequence[Any]

    def under(self, ruleset: Ruleset) -> Self:
        return replace(super().under(ruleset), schemas=[schema.under(ruleset) for schema in self.schemas])

    @property
    def kinds(self) -> dict[str, Any]:
        return {schema.slug: schema for schema in self.schemas}

    def check_one(self, element: object) -> object:
        if isinstance(element, tuple(self.schemas)):
            return element
        if not isinstance(element, dict):
            raise ValueError("Give an object.")
        fields = dict(element)
        kind = fields.pop("kind", self.schemas[0].slug)
        if not isinstance(kind, str) or kind not in self.kinds:
            raise Refused(f"Choose one of: {', '.join(self.kinds)}.", "kind")
        return self.kinds[kind].model_validate(fields)

    def schema_of_one(self) -> dict[str, object]:
        described = {slug: schema.model_json_schema() for slug, schema in self.kinds.items()}
        for slug, schema in described.items():
            schema["properties"]["kind"] = {"const": slug}
            if slug != self.schemas[0].slug:
                schema["required"] = ["kind", *schema.get("required", ())]
        return {"anyOf": list(described.values())}
