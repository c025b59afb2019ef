"""The columns of a pasted list: which a heading means, and a cell's figure in that column's unit."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any

from rules.calculators.inputs import Choice, Exact, Flag, InputSpec, Whole
from rules.importing.gear.money import read_money
from rules.importing.gear.vocabulary import POUNDS, WEIGHT_UNITS
from rules.importing.lists.speeds import ground_speed
from rules.importing.names import Index, gist, is_absent, quoted
from rules.importing.sheets.columns import HEADINGS, other_names, unit_of
from rules.importing.sheets.numbers import UNIT_WORDS
from rules.importing.sheets.table import SpreadsheetRow
from rules.interface.system import System
from rules.loads.money import worth_of
from rules.text.files import Unreadable
from rules.text.refusals import Refused

_PRICE = ("cost", "price", "value", "worth", "gp", "gc")
_SPEED = ("speed", "move", "movement", "mv", "rate", "movement rate", "m")
_CAPACITY = ("capacity", "cap", "holds", "holds up to", "carries", "max load", "carrying capacity", "cargo")
# What people call a column, by its field. A table's own labels come before these.
SYNONYMS: Mapping[str, Sequence[str]] = {
    "weight": (*HEADINGS["weight"], "kg", "pounds"),
    "body": ("weight", "body weight"),
    "food_days": ("days of food", "food days"),
    "is_worn": ("worn",),
    "is_container": ("container",),
    "is_magic": ("magic",),
    "is_treasure": ("treasure",),
    "flying_feet_per_turn": ("fly", "flying"),
    "lost_in_six": ("getting lost", "lost chance"),
    "encounter_in_six": ("encounter chance",),
    **dict.fromkeys(("cost", "price"), _PRICE),
    **dict.fromkeys(("capacity", "max_load"), _CAPACITY),
    **dict.fromkeys(("speed", "feet_per_turn", "movement", "rate", "base_mr"), _SPEED),
}
NOTHING = {"free", "negligible", "neg", "neglig"}
_UNIT_IN_A_HEADING = re.compile(r"(.*?)(?: ?[(\[](?:in )?(.*?)[)\]]|(?: in|,)?[ _/](\w+)\.?)")
# Lists for D&D weigh in coins of ten to the pound, and call that weight a cn or a gp.
_COINS_OF_WEIGHT = r"g\.?p\.?|gold(?: pieces?)?|coins?"
_ANY_WEIGHT_UNIT = "|".join([*WEIGHT_UNITS, _COINS_OF_WEIGHT])
_UNIT_IN_A_CELL = re.compile(rf"(.*?[^a-z ]) ?({_ANY_WEIGHT_UNIT})(?: each)?", re.IGNORECASE)


class ListColumns:
    """Reads the cells of one list. What it has converted or left out is added to `warnings`."""

    def __init__(
        self, specs: Mapping[str, InputSpec], names: Mapping[str, Sequence[str]], system: System
    ) -> None:
        """`names` has the headings of the columns that hold no figure."""
        self.specs, self.system = specs, system
        self.warnings: list[str] = []
        named = [
            *((f"{spec.label} {unit_of(spec)}", column) for column, spec in specs.items()),
            *((spec.label, column) for column, spec in specs.items()),
            *((name, column) for column, others in names.items() for name in others),
            *((name, column) for column, spec in specs.items() for name in other_names(column, spec)),
            *((name, column) for column in specs for name in SYNONYMS.get(column, ())),
        ]
        self._by_gist = {gist(name): column for name, column in reversed(named)}

    def column_of(self, heading: str) -> str | None:
        return self._parts(heading)[0]

    def _parts(self, heading: str) -> tuple[str | None, str]:
        """Return the column that a heading means, and any unit that it names."""
        if column := self._by_gist.get(gist(heading)):
            return column, heading if _weight_unit(heading) in POUNDS else ""
        if not (parts := _UNIT_IN_A_HEADING.fullmatch(heading[:100])):
            return None, ""
        column, unit = self._by_gist.get(gist(parts[1])), parts[2] or parts[3] or ""
        # A last word with no brackets may be no unit at all: “Weight class”.
        if column and (parts[2] or _weight_unit(unit) or gist(unit) == "each" or self._coin(unit)):
            return column, unit
        return None, ""

    def figures(self, row: SpreadsheetRow) -> dict[str, Any]:
        """Return the figures of a row's cells that have one."""
        choices = [
            column for column, spec in self.specs.items() if isinstance(spec, Choice)
        ]  # “none” may be one
        figures = {column: self._figure(row, column) for column in (*row.filled(*self.specs), *choices)}
        return {column: figure for column, figure in figures.items() if figure is not None}

    def is_bare_weight(self, row: SpreadsheetRow, column: str) -> bool:
        """Return whether a cell is a weight whose unit neither it nor its heading names."""
        spec, unit = self.specs[column], self.system.weight_unit
        if not (isinstance(spec, Exact) and spec.unit == unit) or re.search(r"[^\W\d_¼-¾]|#", row[column]):
            return False
        heading = row.table.headings[column]
        return not (self._parts(heading)[1] or unit in map(_weight_unit, re.findall(r"\w+", heading)))

    def _figure(self, row: SpreadsheetRow, column: str) -> Any:
        spec, text = self.specs[column], row[column].rstrip("*†‡ ")
        if isinstance(spec, Choice | Flag):
            return row.answer(column, spec)
        try:
            if not isinstance(spec, Exact):
                return spec.check(text)
            if isinstance(spec, Whole):
                named = Index((name, value) for value, name in spec.names.items()).find(text)
                if named is not None:
                    return named
            if gist(text) in NOTHING:
                return spec.check(0)
            if is_absent(text) or gist(text) in ("vary", "variable", "special"):
                self.warnings.append(str(row.fault(column, "That is no figure, so it was left out.")))
                return None
            return spec.check(self._amount(row, column, text, spec))
        except ValueError as error:
            raise row.fault(column, str(error)) from None

    def _amount(self, row: SpreadsheetRow, column: str, text: str, spec: Exact) -> Fraction:
        """Return a cell's number, in the unit of its column's declaration."""
        numbers, unit = row.table.numbers, spec.unit
        if unit in (self.system.weight_unit, self.system.money_unit) and (
            mark := re.search("[%'\"’”]$", text)
        ):
            raise ValueError(f"Give a plain number of {unit}, without {quoted(mark[0])}.")
        if unit == self.system.weight_unit and (parts := _UNIT_IN_A_CELL.fullmatch(text[:100])):
            return numbers.read(parts[1]) * self._scale(parts[2], unit)
        if unit == self.system.money_unit:
            if self.system.small_change and "/" in text:
                worth = self._shillings_and_pence(text)
                self.warnings.append(
                    str(row.fault(column, f"That was read as {self.system.as_money(worth)}."))
                )
                return worth
            try:
                numbers.read(text, unit)
            except ValueError:
                if any(map(str.isalpha, text)):
                    return self._money(text)
        if unit.startswith("×") and text.endswith("%"):
            return numbers.read(text) / 100
        if SYNONYMS.get(column) is _SPEED and not unit.startswith("×"):
            text, note = ground_speed(text[:200], is_in_feet=unit == "ft a turn")
            if note:
                self.warnings.append(str(row.fault(column, note)))
        elif unit == "ft a turn":
            text = ground_speed(text[:200], is_in_feet=True)[0]
        amount = numbers.read(text.removesuffix(f" {unit}"), unit, whole=isinstance(spec, Whole))
        if any(map(str.isalpha, text.removesuffix("each"))):  # it names its own unit
            return amount
        heading = row.table.headings[column]
        try:
            return amount * self._scale(self._parts(heading)[1], unit)
        except ValueError as error:
            raise Unreadable(f"The column {quoted(heading)}: {error}") from None

    def _money(self, text: str) -> Fraction:
        if (free := re.fullmatch(r"0 ?([a-z]+)", text.lower())) and self._coin(free[1]):
            return Fraction(0)
        return worth_of(read_money(self.system, text))

    def _shillings_and_pence(self, text: str) -> Fraction:
        try:
            return self._money(text)
        except Refused:
            raise ValueError("That could be a fraction, or small change. Write it as 0.5 or 1s 2d.") from None

    def _coin(self, name: str) -> Fraction | None:
        with suppress(Refused):
            return self._money(f"1 {name}")
        return None

    def _scale(self, given: str, unit: str) -> Fraction:
        """Return how many of a unit make one of the unit that was given. Raises ValueError if none do."""
        other = called = _weight_unit(given)
        if unit == self.system.weight_unit and re.fullmatch(_COINS_OF_WEIGHT, given.lower()):
            other, called = "cn", given
        if other == unit or gist(given).removesuffix("each") in ("", gist(unit), *UNIT_WORDS.get(unit, ())):
            return Fraction(1)
        if unit == self.system.money_unit and (coin := self._coin(given)):
            return coin
        if other in POUNDS and unit in POUNDS:
            scale = POUNDS[other] / POUNDS[unit]
            self.warnings.append(f"Weights in {called} were converted, at {float(scale):g} {unit} each.")
            return scale
        if other and unit == self.system.weight_unit:
            raise ValueError(f"A weight in {called} cannot be converted. Give what it comes to in {unit}.")
        raise ValueError(f"Give a plain number{unit and ' of '}{unit}, without {quoted(given)}.")


def _weight_unit(text: str) -> str:
    return next((unit for pattern, unit in WEIGHT_UNITS.items() if re.fullmatch(pattern, text.lower())), "")
