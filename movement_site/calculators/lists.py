"""A calculator's list inputs, as rows to add and remove."""

import secrets
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Annotated, Any

from django import forms
from pydantic import create_model

from movement_site.ui.fields import SelectField, as_text
from movement_site.ui.forms import SchemaForm, opening, prefixed
from movement_site.ui.rows import Row, Rows, as_data
from rules.calculators.inputs import Inputs, Whole, input_specs
from rules.calculators.lists import KindsOf, ListOf, Many, RowsOf

# The API takes longer lists. On a page each row is a form to draw, and anyone may ask for the page.
MAX_ROWS_ON_A_PAGE = 200


@lru_cache(maxsize=128)
def _schemas(spec: Many) -> dict[str, type[Inputs]]:
    """Return the schema of a list's rows, by their kind. A list with one kind has it under ""."""
    if isinstance(spec, KindsOf):
        return spec.kinds
    if isinstance(spec, RowsOf):
        return {"": spec.schema}
    assert isinstance(spec, ListOf)
    return {"": create_model("Element", __base__=Inputs, value=Annotated[Any, spec.element_spec])}


def dice_inputs(schema: type[Inputs]) -> dict[str, tuple[int, ...]]:
    """Return the dice, as their sides, of each input that is a roll."""
    return {
        name: spec.dice for name, spec in input_specs(schema).items() if isinstance(spec, Whole) and spec.dice
    }


def roll_as_text(dice: Iterable[int]) -> str:
    """Roll some dice, and return their total as a form's text."""
    return str(sum(secrets.randbelow(sides) + 1 for sides in dice))


class RowForm(SchemaForm[Any]):
    """One row of a list input."""

    def __init__(self, spec: Many, row: Row, prefix: str, *, roll: bool) -> None:
        """A figure that is a roll of the dice is rolled if it is missing, or with `roll`."""
        schemas = _schemas(spec)
        kind = row.get("kind", next(iter(schemas)))
        schema = schemas.get(kind) or next(iter(schemas.values()))
        rolled = {
            name: roll_as_text(dice) for name, dice in dice_inputs(schema).items() if roll or name not in row
        }
        values = {**opening(schema), "kind": kind, **row, **rolled}
        super().__init__(schema, prefixed(prefix, values), prefix=prefix)
        self.spec = spec
        self.title, self.mode = getattr(schema, "title", ""), getattr(schema, "mode", None)
        if isinstance(spec, KindsOf):
            self.fields["kind"] = SelectField(
                choices={slug: slug for slug in schemas}, widget=forms.HiddenInput
            )

    def element(self) -> object:
        """Return what the row adds to its list: a bare value, or an instance of its schema."""
        return self.value.value if isinstance(self.spec, ListOf) else self.value


class RowList(Rows[RowForm]):
    """The rows of one list input."""

    def __init__(self, name: str, spec: Many, values: Mapping[str, str], start: Iterable[Any]) -> None:
        """It holds the elements of `start`, unless `values` says anything about it."""
        if not any(key.partition("-")[0] == name for key in values):
            values = as_data(name, [*map(_as_row, start)])
        roll = values.get(name) == "roll"
        super().__init__(
            name,
            values,
            make_form=lambda row, prefix: RowForm(spec, row, prefix, roll=roll),
            new_row=lambda kind: {"kind": kind} if kind else {},
            most=min(spec.most, MAX_ROWS_ON_A_PAGE),
        )
        self.spec = spec

    @property
    def kinds(self) -> dict[str, str]:
        """Return the label of each kind of row that can be added."""
        if isinstance(self.spec, KindsOf):
            return {slug: schema.title for slug, schema in self.spec.kinds.items()}
        return {"": self.spec.noun.capitalize()}

    @property
    def has_dice(self) -> bool:
        return any(map(dice_inputs, _schemas(self.spec).values()))


def _as_row(element: object) -> Row:
    fields = dict(element) if isinstance(element, dict | Inputs) else {"value": element}
    return {name: as_text(value) for name, value in fields.items()}
