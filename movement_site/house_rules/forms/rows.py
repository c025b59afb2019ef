"""The form for one row of any table, and a row as the texts of its boxes."""

from collections.abc import Mapping
from typing import Any

from django import forms

from movement_site.ui.fields import NameField, as_text
from movement_site.ui.forms import SchemaForm, opening, prefixed
from movement_site.ui.rows import Row
from rules.calculators.inputs import input_specs
from rules.calculators.keyed_tables import NAME, KeyedTable
from rules.calculators.ruleset import Ruleset
from rules.calculators.tables import OrderedTable, RuleTable


def row_texts(table: RuleTable[Any], key: str, label: str, figures: Mapping[str, object]) -> Row:
    """Return what a row's boxes open with."""
    texts = {column: as_text(figures[column]) for column in table.columns}
    return {"key": key, "name": label, **texts} if isinstance(table, KeyedTable) else texts


def blank_row(table: RuleTable[Any]) -> Row:
    """Return what the boxes of a row that is being added open with."""
    return row_texts(table, "", "", opening(table.schema))


class RowForm(SchemaForm[Any]):
    """One row of a table. A box that is left empty takes the book's figure, which it shows in grey."""

    def __init__(self, table: RuleTable[Any], ruleset: Ruleset, row: Row, prefix: str) -> None:
        self.table, self.stored_key = table, row.get("key", "")
        others = [name for name in input_specs(table.schema) if name not in table.columns]
        super().__init__(
            table.schema.under(ruleset), prefixed(prefix, row), without=["type", *others], prefix=prefix
        )
        self.rare = [column for column, spec in table.columns.items() if spec.rare]
        self.label = ""  # a heading, for a row that cannot be renamed
        if isinstance(table, KeyedTable):
            self._add_name(table, ruleset)
        if not isinstance(table, OrderedTable) and (book := table.rows(table.book).get(self.stored_key)):
            self._show_book_figures(book.figures, row)

    def _add_name(self, table: KeyedTable[Any], ruleset: Ruleset) -> None:
        name = NameField(max_length=NAME.longest)
        if not table.most_own:
            self.label, name.widget = ruleset[table].labels.get(self.stored_key, ""), forms.HiddenInput()
        self.fields = {
            "key": forms.CharField(required=False, widget=forms.HiddenInput),
            "name": name,
        } | self.fields

    def _show_book_figures(self, book: Mapping[str, object], row: Row) -> None:
        for column, spec in self.declared.items():
            field, figure = self.fields[column], book[column]
            field.required, field.initial = False, figure
            if not self._may_be_none(column):
                field.widget.attrs["placeholder"] = as_text(figure)
            if row.get(column) != as_text(figure):
                field.help_text = f"Book: {'none' if figure is None else spec.text(figure)}. {spec.help}"

    def _may_be_none(self, column: str) -> bool:
        return self.schema.model_fields[column].default is None

    @property
    def is_removable(self) -> bool:
        if isinstance(self.table, KeyedTable):
            return self.stored_key not in self.table.kept
        return isinstance(self.table, OrderedTable)

    def figures(self) -> dict[str, object]:
        """Return the row as its table reads one. The form must be valid."""
        emptied = {column: None for column in self.declared if self._may_be_none(column)}
        name = {"name": self.cleaned_data["name"]} if isinstance(self.table, KeyedTable) else {}
        return {**name, **emptied, **self.given()}
