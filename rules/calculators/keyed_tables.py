"""Tables whose rows have names, such as terrains or types of mount."""

import re
import unicodedata
from collections.abc import Collection, Container, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain, count
from typing import Any
from zlib import crc32

from rules.calculators.inputs import Choice, InputSpec, InputT, Text, input_specs
from rules.calculators.ruleset import Ruleset
from rules.calculators.tables import (
    RuleTable,
    TableRow,
    read_row,
    refusing_at,
    row_json_schema,
    write_row,
)
from rules.text.refusals import Refused, require
from rules.text.words import number, plain

LONGEST_KEY = 40
KEY = re.compile(rf"[a-z0-9][a-z0-9_-]{{0,{LONGEST_KEY - 1}}}")
NAME = Text("Name", longest=60)


class KeyedRows(Mapping[str, InputT]):
    """The value of a `KeyedTable`: its rows by key, and the name of each in `labels`."""

    def __init__(self, labelled: Mapping[str, tuple[str, InputT]]) -> None:
        self.labelled = labelled
        self.labels = {key: label for key, (label, _) in labelled.items()}

    @classmethod
    def of(
        cls, schema: type[InputT], columns: Sequence[str], rows: Mapping[str, Sequence[Any]]
    ) -> "KeyedRows[InputT]":
        """Return rows that are each given as a name, and then a figure for each of these columns."""
        return cls(
            {
                key: (label, schema.model_validate(dict(zip(columns, figures, strict=True))))
                for key, (label, *figures) in rows.items()
            }
        )

    def __getitem__(self, key: str) -> InputT:
        return self.labelled[key][1]

    def __iter__(self) -> Iterator[str]:
        return iter(self.labelled)

    def __len__(self) -> int:
        return len(self.labelled)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, KeyedRows) and (self is other or self.labelled == other.labelled)

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash(frozenset(self.labelled.items()))


class KeyedTable(RuleTable[KeyedRows[InputT]]):
    """Rows by key. Its JSON holds only what differs from the book.

    A known key changes that row's figures, a new one adds a row, and null removes one.
    """

    schema: type[InputT]

    def __init__(
        self,
        id: str,
        title: str,
        schema: type[InputT],
        book: KeyedRows[InputT],
        *,
        noun: str,
        most_own: int = 0,
        kept: Collection[str] = (),
        columns: Mapping[str, InputSpec] | None = None,
        **options: Any,
    ) -> None:
        """`noun` is what one row is. With no room for a campaign's own rows, none can be removed either.

        Otherwise any can, except those that are `kept` because a rule needs them. `columns` is for a table
        that has only some of its schema's inputs.
        """
        super().__init__(id, title, book, columns or input_specs(schema), **options)
        self.schema, self.noun, self.most_own = schema, noun, most_own
        self.kept = kept if most_own else book.keys()

    def choice(self, label: str, *, example: str | None = None, **options: Any) -> Choice:
        """Return the declaration of an input that is one of its rows, whatever a ruleset makes those."""

        def follows(ruleset: Ruleset) -> dict[str, object]:
            labels = ruleset[self].labels
            return {"options": labels, "example": example if example in labels else None}

        return Choice(label, self.book.labels, example=example, follows=follows, **options)

    def _read(self, given: object) -> KeyedRows[InputT]:
        if not isinstance(given, dict):
            raise Refused(f"Give an object, with a key for each {self.noun} that differs from the book.")
        own = [key for key in given if key not in self.book]
        if own and not self.most_own:
            raise Refused(f"There is no such row. Choose from: {', '.join(self.book)}.", own[0])
        require(len(own) <= self.most_own, f"There is room for {number(self.most_own)} besides the book’s.")
        rows = dict(self.book.labelled)
        for key, changes in given.items():
            with refusing_at(key):
                if changes is None and key in self.book:
                    require(
                        key not in self.kept, f"The rules need this {self.noun}, so it cannot be removed."
                    )
                    del rows[key]
                else:
                    rows[key] = self._read_row(key, changes)
        require(rows, f"Keep at least one {self.noun}.")
        if self.most_own:
            _require_different_names(rows, changed=given)
        # A database may not keep the order of an object's keys, so a campaign's own rows go by name.
        order = [*self.book, *sorted(own, key=lambda key: plain(rows[key][0]))]
        return KeyedRows({key: rows[key] for key in order if key in rows})

    def _read_row(self, key: str, given: object) -> tuple[str, InputT]:
        require(
            key in self.book or KEY.fullmatch(key),
            f"A key is at most {LONGEST_KEY} small letters, digits and underscores, as in “salt_flats”.",
        )
        if not isinstance(given, dict):
            raise Refused("Give an object.")
        figures = dict(given)
        with refusing_at("name"):
            name = NAME.check(figures.pop("name", self.book.labels.get(key) or _name_from(key)))
            require(name.isprintable(), "A name is one line of plain text.")
        for column in figures:
            if column not in self.columns:
                raise Refused(f"There is no such column. Choose from: {', '.join(self.columns)}.", column)
        return " ".join(name.split()), read_row(self.schema, figures, self.book.get(key))

    def from_rows(self, rows: Mapping[str, Mapping[str, object]]) -> KeyedRows[InputT]:
        return self.read({**dict.fromkeys(self.book), **rows})

    def write(self, value: KeyedRows[InputT]) -> dict[str, Any]:
        written: dict[str, Any] = {key: None for key in self.book if key not in value}
        for key, (label, row) in value.labelled.items():
            name = {} if label == self.book.labels.get(key) else {"name": label}
            figures = write_row(row, self.book[key]) if key in self.book else self._write_own(row)
            if name or figures:
                written[key] = name | figures
        return written

    def _write_own(self, row: InputT) -> dict[str, object]:
        """Return the figures of a campaign's own row, less any rare one that is as usual."""
        return {
            column: figure
            for column, figure in write_row(row).items()
            if column in self.columns
            if not self.columns[column].rare
            or getattr(row, column) != self.schema.model_fields[column].default
        }

    def json_schema(self) -> dict[str, object]:
        described = row_json_schema(self.schema)["properties"]
        properties = {column: described[column] for column in self.columns}
        row = {
            "type": ["object", "null"],
            "properties": {"name": NAME.json_schema(), **properties},
            "additionalProperties": False,
        }
        keys = KEY.pattern if self.most_own else f"({'|'.join(self.book)})"
        rows = {"patternProperties": {f"^{keys}$": row}, "additionalProperties": False}
        return {"title": self.title, "type": "object", **rows}

    def rows(self, value: KeyedRows[InputT]) -> dict[str, TableRow]:
        return {key: TableRow(label, dict(row)) for key, (label, row) in value.labelled.items()}


def key_for(name: str, taken: Container[str] = ()) -> str:
    """Return the key for a new row of this name: "salt_flats". It stays when the row is renamed."""
    letters = unicodedata.normalize("NFKD", name.casefold()).encode("ascii", "ignore").decode()
    key = "_".join(re.findall("[a-z0-9]+", letters))[:LONGEST_KEY]
    # A form that offers both types and entries would take a key of digits for an entry's id.
    key = key if key and not key.isdecimal() else f"own_{crc32(name.encode()):x}"
    numbered = (f"{key[: LONGEST_KEY - 5]}_{turn}" for turn in count(2))
    return next(free for free in chain([key], numbered) if free not in taken)


def _name_from(key: str) -> str:
    return key.replace("_", " ").capitalize()


def _require_different_names(rows: Mapping[str, tuple[str, object]], changed: Collection[str]) -> None:
    """Refuse a changed row that has another's name."""
    taken = {plain(label) for key, (label, _) in rows.items() if key not in changed}
    for key in changed:
        if key in rows:
            if plain(label := rows[key][0]) in taken:
                raise Refused(f"There is already one called {label}.", key, "name")
            taken.add(plain(label))
