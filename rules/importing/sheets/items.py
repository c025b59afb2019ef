"""The items in an entry's rows."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from rules.calculators.inputs import Choice, Exact, Whole
from rules.importing.gear.figures import Columns
from rules.importing.gear.packing import as_items, multiplied, usual_state
from rules.importing.gear.reader import GearReader
from rules.importing.gear.things import BAGGAGE, Thing
from rules.importing.names import Index, is_absent, likeness, quoted, stems
from rules.importing.questions import Answers
from rules.importing.sheets.columns import OF_AN_ITEM
from rules.importing.sheets.table import Spreadsheet, SpreadsheetRow
from rules.interface.records import ItemRecord
from rules.loads.gear import DEAREST, HEAVIEST, MAX_DAYS_OF_FOOD, MAX_IN_A_STACK, SCALE, State
from rules.loads.nesting import DEEPEST, tangled
from rules.text.limits import LONGEST_NAME

NO_ROLE = "weight_only"
NOT_WEIGHED = "?"
HOLDS_NOTHING: dict[str, Any] = {"capacity": 0, "has_weightless_contents": False}
QUANTITY = Whole("Quantity", most=MAX_IN_A_STACK)
DAYS = Exact("Food", "days", most=MAX_DAYS_OF_FOOD)
STATES = Index(
    [*((state.value, state) for state in State), ("equipped", State.WORN), ("wearing", State.WORN)]
)


def usual_item(name: str, reader: GearReader) -> ItemRecord:
    """Return one of a thing as the catalogue has it, under exactly this name."""
    thing = reader.recognise(name) or Thing(ItemRecord(name, needs_weight=True))
    return replace(thing.item, name=name, quantity=1, state=usual_state(thing))


class ItemReader:
    """Makes an entry's items from its rows of a spreadsheet."""

    def __init__(self, table: Spreadsheet, reader: GearReader) -> None:
        system = reader.system
        # An export's names are as they were stored: “6 torches” may be what one bundle is called.
        self.is_literal = "food_days" in table.headings
        self.table, self.reader = table, GearReader(system) if self.is_literal else reader
        self.weight = Exact("Weight", system.weight_unit, most=HEAVIEST)
        self.worth = Exact("Worth", system.money_unit, most=DEAREST)
        self.role = Choice("Counts as", {NO_ROLE: "Only a weight", **system.gear_roles})
        self.weights_are_totals = not self.is_literal and self._weights_are_totals()

    def read(self, rows: Sequence[SpreadsheetRow]) -> list[ItemRecord]:
        items: list[ItemRecord] = []
        outermost: list[tuple[SpreadsheetRow, int]] = []
        for row in rows:
            start = len(items)
            for item in self._items(row):
                if item.inside is None:
                    outermost.append((row, len(items)))
                else:
                    item.inside += start
                items.append(item)
        self._pack(items, outermost)
        return items

    def _weights_are_totals(self) -> bool:
        """Return whether a plain Weight column is of whole rows, asking if the catalogue says that it is."""
        as_totals = as_each = 0
        for row in self.table.rows:
            quantity, weight = row.answer("quantity", QUANTITY), row.answer("weight", self.weight)
            is_a_stack = weight and (quantity or 0) > 1 and len(row["item"]) <= LONGEST_NAME
            if is_a_stack and (thing := self.reader.recognise(row["item"])):
                as_totals += weight * SCALE == thing.item.weight * quantity
                as_each += weight * SCALE == thing.item.weight
        heading = self.table.headings.get("weight", "")
        if not as_totals or {"each", "unit"} & {*stems(heading)}:
            return False
        options = {"total": "The weight of the whole row", "each": "The weight of one"}
        text = "Going by the catalogue, some of these weights are totals. What does the column give?"
        guess = "total" if as_totals >= as_each else "each"
        return self.reader.answers.ask("totals", heading, text, options, guess=guess).answer == "total"

    def _warn(self, row: SpreadsheetRow, text: str) -> None:
        self.table.warnings.append(f"Row {row.number}: {text}")

    def _amount(self, row: SpreadsheetRow, column: str, spec: Exact) -> int | None:
        if (amount := row.answer(column, spec)) is None:
            return None
        if (amount * SCALE).denominator != 1:
            self._warn(row, f"{quoted(row[column])} was rounded to three decimal places.")
        return round(Fraction(amount) * SCALE)

    def _columns(self, row: SpreadsheetRow) -> Columns:
        quantity = row.answer("quantity", QUANTITY)
        weight, total = (self._amount(row, column, self.weight) for column in ("weight", "total"))
        if weight is None:
            return Columns(quantity, None if total is None else Fraction(total, SCALE), is_total=True)
        if total is not None and total != weight * (1 if quantity is None else quantity):
            self._warn(
                row,
                f"its total of {quoted(row['total'])} is not its quantity times its weight, "
                "and was left out.",
            )
        return Columns(quantity, Fraction(weight, SCALE), self.weights_are_totals and total is None)

    def _items(self, row: SpreadsheetRow) -> list[ItemRecord]:
        columns = self._columns(row)
        text = "" if is_absent(row["item"]) and not any(row.filled("state")) else row["item"]
        if not (text or columns.weight):
            if any(row[column] not in ("0", "1") for column in row.filled(*OF_AN_ITEM)):
                self._warn(row, "it has no item and no weight, so nothing was added to the load.")
            return []
        if not text:
            items = [self._named(row, BAGGAGE, columns)]
        elif self.is_literal or self._is_weighed_as_one(row, columns):
            items = [self._named(row, row.name("item"), columns)]
        else:
            items = self._read_cell(row, columns)
        for item in items:
            if item.inside is None:
                self._add_other_columns(item, row)
        return items

    def _named(self, row: SpreadsheetRow, name: str, columns: Columns) -> ItemRecord:
        item = usual_item(name, self.reader)
        item.quantity, item.source = 1 if columns.quantity is None else columns.quantity, f"{row.number}"
        if columns.weight is not None:
            item.weight, item.needs_weight = round(columns.weight * SCALE), False
            if columns.is_total and item.quantity:
                weight_of_one, remainder = divmod(item.weight, item.quantity)
                if remainder:  # so that the load is exact, they become one lot
                    item.quantity = 1
                else:
                    item.weight = weight_of_one
        elif row["weight"] == NOT_WEIGHED:
            item.weight, item.needs_weight = 0, True
        elif item.needs_weight:
            self._warn(row, f"{quoted(name)} has no weight and is not in the catalogue, so it weighs 0.")
        return item

    def _is_weighed_as_one(self, row: SpreadsheetRow, columns: Columns) -> bool:
        """Return whether a cell that reads as several things is one, as its row gives one weight."""
        if columns.weight is None:
            return False
        things, _ = self.reader.try_out(row["item"])
        items = as_items(things, Answers())
        if len(items) == 1:
            return False
        if not items or any(item.needs_weight for item in items):
            return True
        total = sum(item.quantity * item.weight for item in items)
        times = (columns.quantity or 1) if columns.is_total else 1
        is_the_containers_weight = len(things) == 1 and columns.weight * SCALE == things[0].item.weight
        if is_the_containers_weight or columns.weight * SCALE == total * times:
            return False
        options = {
            "one": f"One item, of {self.reader.system.weighed(columns.weight)}",
            "several": f"Each of them, {self.reader.system.weighed(Fraction(total, SCALE))} in all",
        }
        text = "The sheet’s weight differs from the catalogue’s. What does the sheet’s weight stand for?"
        return self.reader.answers.ask("cell", row["item"], text, options).answer == "one"

    def _read_cell(self, row: SpreadsheetRow, columns: Columns) -> list[ItemRecord]:
        """Return the things that a cell lists. The row's quantity is of them all."""
        text, source = row["item"], f"{row.number}"
        if len(as_items(self.reader.try_out(text)[0], Answers())) > 1:
            items = as_items(self.reader.read(text, source), self.reader.answers)
            times = 1 if columns.quantity is None else columns.quantity
            return [replace(item, quantity=multiplied(item, times)) for item in items]
        items = as_items(self.reader.read(text, source, columns), self.reader.answers)
        if len(items) == 1 and {*stems(text)} <= {*stems(items[0].name)} and "×" not in items[0].name:
            items[0].name = row.name("item")  # other rows may say that they are in it, by this name
        return items

    def _add_other_columns(self, item: ItemRecord, row: SpreadsheetRow) -> None:
        role = row.answer("counts_as", self.role)
        given = {
            "worth": self._amount(row, "value", self.worth),
            "state": row.one_of("state", STATES, list(State)),
            "place": row.name("place"),
            "is_container": row.flag("holds"),
            "capacity": self._amount(row, "capacity", self.weight),
            "has_weightless_contents": row.flag("has_weightless_contents"),
            "food_days": self._amount(row, "food_days", DAYS),
            "eaten": self._amount(row, "eaten", DAYS),
            "counts_as": role and role.removeprefix(NO_ROLE),
            "is_magic": row.flag("is_magic"),
            "weightless_when_worn": row.flag("weightless_when_worn"),
        }
        if given["is_container"] is False:
            vars(item).update(HOLDS_NOTHING)
        vars(item).update({name: value for name, value in given.items() if value is not None})

    def _pack(self, items: Sequence[ItemRecord], outermost: Sequence[tuple[SpreadsheetRow, int]]) -> None:
        """Put things in the containers that their rows name. Of two with one name, it is the nearer above."""
        keys = {
            at: {likeness(row["item_key"] or name) for name in (items[at].name, row["item"])}
            for row, at in outermost
        }
        places = defaultdict(list)
        for at, names in keys.items():
            for name in names:
                places[name].append(at)
        above: dict[str, int] = {}
        for row, at in outermost:
            item = items[at]
            if wanted := likeness(row["in"]):
                below = (other for other in places.get(wanted, ()) if other != at)
                item.inside = above.get(wanted, next(below, None))
                if item.inside is not None:
                    items[item.inside].is_container = True
                elif not is_absent(wanted):
                    self._warn(row, f"its bearer has no {quoted(row['in'])}, so {item.name} is loose.")
                if not (is_absent(wanted) or any(row.filled("state"))):
                    item.state = State.CARRIED
            above |= dict.fromkeys(keys[at], at)
        if (culprit := tangled({at: item.inside for at, item in enumerate(items)})) is not None:
            row = next(row for row, at in reversed(outermost) if at <= culprit)
            row = row if row["in"] else next(row for row, _ in outermost if row["in"])
            raise row.fault("in", f"It would be inside itself, or more than {DEEPEST} deep.")
