"""A system's tables, each declared once with its bounds and the book's figures.

    ROAD_SPEED = SingleFigure("road_speed", Exact("Good road", "× speed", above=0, most=4), Fraction(3, 2))

A rule reads one as `ruleset[ROAD_SPEED]`, and marks its step with `ROAD_SPEED.mark`. The editor, a file of
house rules and the API's `tables` all follow from the declaration. `keyed_tables` has the fourth shape.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from fractions import Fraction
from typing import Annotated, Any, Generic, NamedTuple, TypeVar, cast

from pydantic import ValidationError, create_model

from rules.calculators.calculator import Step, house_rule
from rules.calculators.inputs import Colour, Exact, Inputs, InputSpec, InputT, input_specs, problem, to_json
from rules.calculators.ruleset import Ruleset
from rules.text.refusals import Refused, require
from rules.text.typed import read_number
from rules.text.words import Number, count, number, unit_for

ValueT = TypeVar("ValueT", bound=Hashable)
NumberT = TypeVar("NumberT", bound=Number)

ONLY_ROW = ""  # the key of the one row of a table that has no others


class TableRow(NamedTuple):
    """One row of any table, in the one form that the editor and a comparison need."""

    label: str
    figures: Mapping[str, Any]  # by column


class Difference(NamedTuple):
    """One way in which two versions of a table differ, in words."""

    row: str  # its key
    column: str  # empty for a whole row
    label: str
    before: str  # empty for a row that is added
    after: str  # empty for one that is removed


class RuleTable(ABC, Generic[ValueT]):
    """The declaration of one table or figure that a campaign can change."""

    schema: type[Inputs]  # of one row

    def __init__(
        self,
        id: str,
        title: str,
        book: ValueT,
        columns: Mapping[str, InputSpec],
        *,
        help: str = "",
        check: Callable[[ValueT], None] | None = None,
    ) -> None:
        """`check` refuses figures that make no sense together, with the path of the cell that is at fault."""
        self.id, self.title, self.book, self.columns, self.help = id, title, book, columns, help
        self._check = check

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.id}>"

    def read(self, given: object) -> ValueT:
        """Return the table that some JSON gives. Raises Refused, with a path to the cell that is at fault."""
        value = self._read(given)
        if self._check:
            self._check(value)
        return value

    @abstractmethod
    def _read(self, given: object) -> ValueT: ...

    @abstractmethod
    def from_rows(self, rows: Mapping[str, Mapping[str, object]]) -> ValueT:
        """Return the table that has just these rows, by key. A refusal's path is a row's key and a column."""

    @abstractmethod
    def write(self, value: ValueT) -> object:
        """Return the least JSON from which `read` gives this value."""

    @abstractmethod
    def json_schema(self) -> dict[str, object]: ...

    @abstractmethod
    def rows(self, value: ValueT) -> dict[str, TableRow]:
        """Return a value's rows, by key."""

    def cell_text(self, column: str, figure: Any) -> str:
        """Return one figure in words, with its unit."""
        spec = self.columns[column]
        if figure is None:
            return "none"
        unit = unit_for(figure, spec.unit) if isinstance(spec, Exact) else ""
        return f"{spec.text(figure)} {unit}".strip()

    def row_text(self, row: TableRow) -> str:
        """Return a row's figures in words, less any after the first that is 0, and any rare and usual."""
        first, *others = (column for column, spec in self.columns.items() if not isinstance(spec, Colour))
        usual = self.schema.model_fields
        telling = [
            column
            for column in others
            if (figure := row.figures[column]) or usual[column].is_required()
            if not (self.columns[column].rare and figure == usual[column].default)
        ]
        return ", ".join(self._labelled(column, row.figures[column]) for column in [first, *telling])

    def _labelled(self, column: str, figure: object) -> str:
        label = _lowered(self.columns[column].label)
        return label if figure is True else f"{label} {self.cell_text(column, figure)}"

    def differences(self, before: ValueT, after: ValueT) -> Iterator[Difference]:
        """Yield each row that is added, removed or renamed, and each cell that is changed."""
        old_rows, new_rows = self.rows(before), self.rows(after)
        for key in old_rows | new_rows:
            old, new = old_rows.get(key), new_rows.get(key)
            if not (old and new):
                label = (old_rows | new_rows)[key].label
                yield Difference(key, "", label, *(self.row_text(row) if row else "" for row in (old, new)))
                continue
            if old.label != new.label:
                yield Difference(key, "name", f"{old.label}, name", old.label, new.label)
            for column, spec in self.columns.items():
                if (was := old.figures[column]) != (now := new.figures[column]):
                    label = f"{new.label}, {_lowered(spec.label)}" if new.label else spec.label
                    yield Difference(key, column, label, *(self.cell_text(column, one) for one in (was, now)))

    def comparison(self, before: ValueT, after: ValueT) -> list[Difference]:
        """Return the differences as a person is best shown them."""
        return list(self.differences(before, after))

    def mark(
        self, step: Step, ruleset: Ruleset, *columns: str, row: str | None = None, book: str = ""
    ) -> Step:
        """Return a step as a house rule, with the book's figure, if the cells that it rests on are changed.

        It rests on the `columns` of the `row`, and either left out means all. `book` is what to say that the
        book has, where its cells one by one would say it badly.
        """
        if not ruleset.changes(self):
            return step
        changed = [
            difference
            for difference in self.differences(self.book, ruleset[self])
            if row in (None, difference.row) and difference.column in ("", *(columns or self.columns))
        ]
        if not changed:
            return step
        return house_rule(step.text, book or self._as_in_the_book(changed))

    def book_figures(self, ruleset: Ruleset, row: str, *columns: str) -> str:
        """Return, by name, the book's figures for those of a row's cells that are changed."""
        return "; ".join(
            f"{_lowered(self.columns[difference.column].label)} {difference.before}"
            for difference in self.differences(self.book, ruleset[self])
            if difference.row == row and difference.column in (columns or self.columns)
        )

    def _as_in_the_book(self, changed: Sequence[Difference]) -> str:
        if len(changed) == 1 and changed[0].column:
            return changed[0].before
        return "; ".join(
            f"{_lowered(difference.label)}: {difference.before}"
            if difference.before
            else f"no {_lowered(difference.label)}"
            for difference in changed
        )


class SingleFigure(RuleTable[NumberT]):
    """One number. Its JSON is that number."""

    def __init__(self, id: str, spec: Exact, book: NumberT) -> None:
        super().__init__(id, spec.label, book, {id: spec})
        field: dict[str, Any] = {id: (Annotated[Any, spec], book)}
        self.spec, self.schema = spec, create_model(id, __base__=Inputs, **field)

    def _read(self, given: object) -> NumberT:
        with refusing_at():
            return cast(NumberT, self.spec.check(_as_number(self.spec, given)))

    def from_rows(self, rows: Mapping[str, Mapping[str, object]]) -> NumberT:
        with refusing_at(ONLY_ROW, self.id):
            return self.read(rows[ONLY_ROW].get(self.id, self.book))

    def write(self, value: NumberT) -> object:
        return as_written(value)

    def json_schema(self) -> dict[str, object]:
        return {"title": self.title, **self.spec.json_schema()}

    def rows(self, value: NumberT) -> dict[str, TableRow]:
        return {ONLY_ROW: TableRow("", {self.id: value})}


class FigureSet(RuleTable[InputT]):
    """Some figures on one subject, whose schema's defaults are the book's. Its JSON has those that differ."""

    schema: type[InputT]

    def __init__(self, id: str, title: str, schema: type[InputT], **options: Any) -> None:
        super().__init__(id, title, schema(), input_specs(schema), **options)
        self.schema = schema

    def _read(self, given: object) -> InputT:
        return read_row(self.schema, given)

    def from_rows(self, rows: Mapping[str, Mapping[str, object]]) -> InputT:
        with refusing_at(ONLY_ROW):
            return self.read(rows[ONLY_ROW])

    def write(self, value: InputT) -> object:
        return write_row(value, unless_as=self.book)

    def json_schema(self) -> dict[str, object]:
        return {"title": self.title, **row_json_schema(self.schema)}

    def rows(self, value: InputT) -> dict[str, TableRow]:
        return {ONLY_ROW: TableRow("", dict(value))}


class OrderedTable(RuleTable[tuple[InputT, ...]]):
    """Rows in order, such as bands of load. Its JSON is the whole list."""

    schema: type[InputT]

    def __init__(
        self,
        id: str,
        title: str,
        schema: type[InputT],
        book: Sequence[Sequence[object]],
        *,
        most: int,
        **options: Any,
    ) -> None:
        """Each of the `book`'s rows has its figures in the order of the schema's fields."""
        columns = input_specs(schema)
        rows = tuple(schema.model_validate(dict(zip(columns, row, strict=True))) for row in book)
        super().__init__(id, title, rows, columns, **options)
        self.schema, self.most = schema, most

    def _read(self, given: object) -> tuple[InputT, ...]:
        if not isinstance(given, list | tuple):
            raise Refused("Give a list of rows.")
        require(given, "Give at least one row.")
        require(len(given) <= self.most, f"Give at most {count(self.most, 'row')}.")
        rows = []
        for index, row in enumerate(given):
            with refusing_at(index):
                rows.append(read_row(self.schema, row))
        return tuple(rows)

    def from_rows(self, rows: Mapping[str, Mapping[str, object]]) -> tuple[InputT, ...]:
        try:
            return self.read([*rows.values()])
        except Refused as refusal:
            path = (list(rows)[part] if isinstance(part, int) else part for part in refusal.path)
            raise Refused(str(refusal), *path) from refusal

    def comparison(self, before: tuple[InputT, ...], after: tuple[InputT, ...]) -> list[Difference]:
        """Return each place at which the rows differ, with both rows whole, since one cell says little."""
        old, new = self.rows(before), self.rows(after)
        return [
            Difference(
                key, "", row.label, *(self.row_text(rows[key]) if key in rows else "" for rows in (old, new))
            )
            for key, row in (old | new).items()
            if old.get(key) != new.get(key)
        ]

    def write(self, value: tuple[InputT, ...]) -> object:
        return [*map(write_row, value)]

    def json_schema(self) -> dict[str, object]:
        size = {"minItems": 1, "maxItems": self.most}
        return {"title": self.title, "type": "array", **size, "items": row_json_schema(self.schema)}

    def rows(self, value: tuple[InputT, ...]) -> dict[str, TableRow]:
        return {str(index): TableRow(f"Row {index + 1}", dict(row)) for index, row in enumerate(value)}


def require_rising(rows: Sequence[Inputs], column: str, reason: str) -> None:
    """Refuse, at the cell, unless each figure of a column is more than the one above it."""
    _require_order(rows, column, lambda above, below: below > above, reason)


def require_not_rising(rows: Sequence[Inputs], column: str, reason: str) -> None:
    """Refuse, at the cell, if any figure of a column is more than the one above it."""
    _require_order(rows, column, lambda above, below: below <= above, reason)


def _require_order(
    rows: Sequence[Inputs], column: str, is_in_order: Callable[[Fraction, Fraction], bool], reason: str
) -> None:
    figures = [getattr(row, column) for row in rows]
    for index, figure in enumerate(figures[1:], 1):
        if not is_in_order(figures[index - 1], figure):
            raise Refused(f"{reason} The row above has {number(figures[index - 1])}.", index, column)


@contextmanager
def refusing_at(*path: str | int) -> Iterator[None]:
    """Raise Refused, with this at the front of its path, for whatever is rejected within the block."""
    try:
        yield
    except ValidationError as error:
        fault = error.errors()[0]
        message = "Give this figure." if fault["type"] == "missing" else problem(fault)[1]
        raise Refused(message, *path, *fault["loc"]) from error
    except Refused as error:
        raise Refused(str(error), *path, *error.path) from error
    except ValueError as error:
        raise Refused(str(error), *path) from error


def read_row(schema: type[InputT], given: object, start: Inputs | None = None) -> InputT:
    """Return the row that some JSON gives. What that leaves out is as in `start`, or else its default."""
    if not isinstance(given, dict):
        raise Refused("Give an object.")
    columns, figures = input_specs(schema), dict(start or ())
    for column, figure in given.items():
        with refusing_at(column):
            require(column in columns, f"There is no such column. Choose from: {', '.join(columns)}.")
            figures[column] = _as_number(columns[column], figure)
    with refusing_at():
        return schema.model_validate(figures)


def write_row(row: Inputs, unless_as: Inputs | None = None) -> dict[str, object]:
    """Return a row's figures as JSON, without those that are the same in `unless_as`."""
    return {
        column: as_written(getattr(row, column))
        for column in input_specs(type(row))
        if unless_as is None or getattr(row, column) != getattr(unless_as, column)
    }


def row_json_schema(schema: type[Inputs]) -> dict[str, Any]:
    return {name: part for name, part in schema.model_json_schema().items() if name != "title"}


def as_written(figure: object) -> object:
    """Return a figure as JSON that a person can read: 0.5, but "2/3"."""
    return str(figure) if isinstance(figure, Fraction) and 1000 % figure.denominator else to_json(figure)


def _as_number(spec: InputSpec, figure: object) -> object:
    """Return a figure, read as a number if it is the text of one, such as "2/3", where a number belongs."""
    return read_number(figure) if isinstance(spec, Exact) and isinstance(figure, str) else figure


def _lowered(label: str) -> str:
    """Return a label as it stands within a sentence. "MR" and "S" stay as they are."""
    return label[0].lower() + label[1:] if label[1:2].islower() or label.startswith("A ") else label
