"""A list of forms that can be added to, reordered and shortened, with or without JavaScript.

A row's fields are named `legs-7-miles`, and rows are in the order that they were sent. The 7 stays with
its row, so that focus and typing do too. A button named `legs` asks for `add:<what>`, `remove:legs-7`,
`up:legs-7` or `down:legs-7`. Unlike a formset's rows, these need not all be the same kind of form, and
may hold rows of their own.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from itertools import count
from typing import Generic, TypeVar

from django import forms

from movement_site.ui.forms import prefixed

FormT = TypeVar("FormT", bound=forms.Form)
Row = dict[str, str]


def as_data(name: str, rows: list[Row]) -> dict[str, str]:
    """Return rows as the data that a page would send for them."""
    return {key: text for at, row in enumerate(rows) for key, text in prefixed(f"{name}-{at}", row).items()}


class Rows(Generic[FormT]):
    """The forms of one list, after any adding, moving or removing that `data` asks for.

    A full list refuses one more row, and keeps the rest. A list that arrives too long has only its
    `error` and no forms, since building and drawing those is most of what a request costs.
    """

    def __init__(
        self,
        name: str,
        data: Mapping[str, str],
        *,
        make_form: Callable[[Row, str], FormT],
        new_row: Callable[[str], Row],
        most: int,
    ) -> None:
        """`make_form` takes a row's values and its prefix."""
        self.name, rows = name, rows_in(name, data)
        self.were_rearranged = name in data
        action, _, argument = data.get(name, "").partition(":")
        wanted = len(rows) + 1 if action == "add" else len(rows)
        self.error = f"There is room for at most {most} rows." if wanted > most else ""
        if action == "add" and not self.error:
            free = next(prefix for number in count(len(rows)) if (prefix := f"{name}-{number}") not in rows)
            rows[free] = new_row(argument)
        order = _rearranged(list(rows), action, argument) if len(rows) <= most else []
        self.forms = [make_form(rows[prefix], prefix) for prefix in order]

    def __iter__(self) -> Iterator[FormT]:
        return iter(self.forms)

    def __len__(self) -> int:
        return len(self.forms)

    def is_valid(self) -> bool:
        return not self.error and all(form.is_valid() for form in self.forms)


def rows_in(name: str, data: Mapping[str, str]) -> dict[str, Row]:
    """Return each row's values by its prefix, in the order that they were sent."""
    rows: dict[str, Row] = defaultdict(dict)
    pattern = re.compile(rf"({name}-[0-9]{{1,4}})-([\w-]+)")
    for key, text in data.items():
        if match := pattern.fullmatch(key):
            rows[match[1]][match[2]] = text
    return rows


def _rearranged(order: list[str], action: str, prefix: str) -> list[str]:
    if prefix in order and action in ("remove", "up", "down"):
        at = order.index(prefix)
        del order[at]
        if action != "remove":
            order.insert(max(at - 1, 0) if action == "up" else at + 1, prefix)
    return order
