"""A list of forms that can be added to, reordered and shortened, with or without JavaScript.

A row's fields are named `legs-0-miles`. A button named `legs` asks for `add:<what>`, `remove:0`,
`up:0` or `down:0`. Unlike a formset's rows, these need not all be the same kind of form.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from typing import Generic, TypeVar

from django import forms

from movement_site.ui.forms import prefixed

FormT = TypeVar("FormT", bound=forms.Form)
Row = dict[str, str]


def as_data(name: str, rows: list[Row]) -> dict[str, str]:
    return {key: text for at, row in enumerate(rows) for key, text in prefixed(f"{name}-{at}", row).items()}


class Rows(Generic[FormT]):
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
        self.name = name
        rows = _read(name, data)
        self.were_rearranged = name in data
        action, _, argument = data.get(name, "").partition(":")
        if action == "add":
            rows.append(new_row(argument))
        elif argument in map(str, range(len(rows))):
            _rearrange(rows, action, int(argument))
        self.error = f"There is room for at most {most} rows." if len(rows) > most else ""
        self.forms = [make_form(row, f"{name}-{at}") for at, row in enumerate(rows[:most])]

    def __iter__(self) -> Iterator[FormT]:
        return iter(self.forms)

    def __len__(self) -> int:
        return len(self.forms)

    def is_valid(self) -> bool:
        return not self.error and all(form.is_valid() for form in self.forms)


def _read(name: str, data: Mapping[str, str]) -> list[Row]:
    rows: dict[int, Row] = defaultdict(dict)
    pattern = re.compile(rf"{name}-([0-9]{{1,4}})-(\w+)")
    for key, text in data.items():
        if match := pattern.fullmatch(key):
            rows[int(match[1])][match[2]] = text
    return [rows[at] for at in sorted(rows)]


def _rearrange(rows: list[Row], action: str, at: int) -> None:
    if action == "remove":
        del rows[at]
    elif action in ("up", "down"):
        rows.insert(max(at - 1, 0) if action == "up" else at + 1, rows.pop(at))
