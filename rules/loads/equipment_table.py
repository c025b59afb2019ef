"""A system's equipment list as a table that a campaign can change and add to."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Annotated, Any

from pydantic import create_model

from rules.calculators.inputs import Choice, Exact, Flag, Inputs
from rules.calculators.keyed_tables import KeyedRows, KeyedTable
from rules.calculators.ruleset import Ruleset
from rules.loads.equipment import Equipment, Light
from rules.loads.gear import DEAREST, HEAVIEST, MAX_DAYS_OF_FOOD, SCALE, State
from rules.text.refusals import Refused
from rules.text.words import Number

MAX_OWN_THINGS = 1000
LONGEST_THING = 100_000  # feet
LIGHTS = {"torch": "A torch", "lantern": "A lantern", "oil": "Oil for a lantern"}


# The figures of one thing. Each system's own schema declares the first three in its units, and `counts_as`.
class EquipmentRow(Inputs):
    weight: Fraction = Fraction(0)
    cost: Fraction = Fraction(0)
    capacity: Fraction = Fraction(0)
    food_days: Annotated[
        Fraction, Exact("Food", "days", most=MAX_DAYS_OF_FOOD, rare=True, help="For one person.")
    ] = Fraction(0)
    is_worn: Annotated[bool, Flag("Starts worn", rare=True)] = False
    is_weapon: Annotated[bool, Flag("Is a weapon", rare=True, help="Or ammunition.")] = False
    is_supply: Annotated[bool, Flag("Counted one by one", rare=True, help="As torches and arrows are.")] = (
        False
    )
    counts_as: str | None = None
    light: Annotated[str | None, Choice("Gives light as", LIGHTS, blank="Nothing", rare=True)] = None
    feet: Annotated[
        Fraction, Exact("Length", "ft", most=LONGEST_THING, rare=True, help="If it comes by length.")
    ] = Fraction(0)
    is_container: Annotated[
        bool, Flag("Holds things", rare=True, help="With a capacity of 0, it holds any weight.")
    ] = False
    is_small: Annotated[
        bool,
        Flag("Holds one kind of thing", rare=True, help="As a quiver does, so gear is not packed in it."),
    ] = False
    has_weightless_contents: Annotated[bool, Flag("Weightless contents", rare=True)] = False
    weightless_when_worn: Annotated[bool, Flag("Weightless when worn", rare=True)] = False
    is_magic: Annotated[bool, Flag("Is magic", rare=True)] = False
    is_treasure: Annotated[
        bool, Flag("Is treasure", rare=True, help="If it has a cost, it is left behind before ordinary gear.")
    ] = False


SAME_IN_BOTH = (
    "is_weapon",
    "is_supply",
    "is_small",
    "has_weightless_contents",
    "weightless_when_worn",
    "is_magic",
    "is_treasure",
)


class EquipmentTable(KeyedTable[EquipmentRow]):
    """The equipment list. The book's things can be changed and renamed, but kits and sheets need them all."""

    def __init__(
        self,
        things: Sequence[Equipment],
        weight_unit: str,
        money_unit: str,
        roles: Mapping[str, str],
        as_cost: Callable[[Fraction], str],
    ) -> None:
        self._as_cost = as_cost
        schema = _schema_in(weight_unit, money_unit, roles)
        self._things = {thing.key: thing for thing in things}
        rows = {key: (thing.name, schema(**figures_of(thing))) for key, thing in self._things.items()}
        super().__init__(
            "equipment",
            "Equipment",
            schema,
            KeyedRows(rows),
            noun="thing",
            most_own=MAX_OWN_THINGS,
            kept=rows.keys(),
            help="A change applies to things that are added from then on.",
            check=self._check_things,
        )

    def cell_text(self, column: str, figure: object) -> str:
        if column == "cost" and isinstance(figure, Fraction | int):
            return self._as_cost(Fraction(figure))
        return super().cell_text(column, figure)

    def things(self, ruleset: Ruleset) -> list[Equipment]:
        """Return the list as a ruleset has it: the book's things, and then the campaign's own."""
        return [self._thing(key, name, row) for key, (name, row) in ruleset[self].labelled.items()]

    def changed_in(self, column: str, ruleset: Ruleset) -> list[str]:
        """Return the key of each of the book's things whose figure in a column a ruleset changes."""
        rows = ruleset[self]
        return [key for key, row in self.book.items() if getattr(rows[key], column) != getattr(row, column)]

    def _thing(self, key: str, name: str, row: EquipmentRow) -> Equipment:
        if (name, row) == self.book.labelled.get(key):
            return self._things[key]
        thing = self._things.get(key) or Equipment(name, 0, own_key=key, is_ours=True)
        if name != thing.name:
            thing = replace(thing, name=name, book_name=thing.name, synonyms=(thing.name, *thing.synonyms))
        return replace(
            thing,
            weight=_as_stored(row.weight),
            worth=thing.worth if thing.is_coin else _as_stored(row.cost),
            state=State.WORN if row.is_worn else State.CARRIED,
            is_container=row.is_container or bool(row.capacity) or row.has_weightless_contents,
            capacity=_as_stored(row.capacity),
            food_days=_as_stored(row.food_days),
            counts_as=row.counts_as or "",
            light=Light[row.light.upper()] if row.light else None,
            feet=_as_stored(row.feet),
            **{flag: getattr(row, flag) for flag in SAME_IN_BOTH},
        )

    def _check_things(self, rows: KeyedRows[EquipmentRow]) -> None:
        for key, (name, row) in rows.labelled.items():
            if not any(map(str.isalpha, name)):
                raise Refused("A name needs a letter in it.", key, "name")
            if key in self._things and self._things[key].is_coin:
                self._check_coin(key, name, row)
        if not any(_as_stored(row.food_days) for row in rows.values()):
            ration = next(key for key, row in self.book.items() if row.food_days)
            raise Refused("Keep at least one kind of food, for a party to buy.", ration, "food_days")

    def _check_coin(self, key: str, name: str, row: EquipmentRow) -> None:
        """Refuse any change to a coin but its weight: stored money is known by its name and its worth."""
        changed = ["name"] if name != self.book.labels[key] else []
        changed += [column for column, figure in row if figure != getattr(self.book[key], column)]
        for column in changed:
            if column != "weight":
                raise Refused("Only the weight of a coin can be changed.", key, column)


def figures_of(thing: Equipment) -> dict[str, Any]:
    """Return a thing's figures, by the columns of the table."""
    return {
        "weight": Fraction(thing.weight),
        "cost": Fraction(thing.worth),
        "capacity": Fraction(thing.capacity),
        "food_days": thing.food_days,
        "is_worn": thing.state is State.WORN,
        "counts_as": thing.counts_as or None,
        "light": thing.light.name.lower() if thing.light else None,
        "feet": thing.feet,
        "is_container": thing.is_container,
        **{flag: getattr(thing, flag) for flag in SAME_IN_BOTH},
    }


def _schema_in(weight_unit: str, money_unit: str, roles: Mapping[str, str]) -> type[EquipmentRow]:
    amounts = {
        "weight": Exact("Weight", weight_unit, most=HEAVIEST),
        "cost": Exact("Cost", money_unit, most=DEAREST),
        "capacity": Exact("Capacity", weight_unit, most=HEAVIEST, help="More than 0 makes it a container."),
    }
    fields: dict[str, Any] = {
        name: (Annotated[Fraction, spec], Fraction(0)) for name, spec in amounts.items()
    }
    if roles:
        role = Choice("Counts as", roles, blank="Only a weight", rare=True)
        fields["counts_as"] = (Annotated[str | None, role], None)
    return create_model("EquipmentRow", __base__=EquipmentRow, **fields)


def _as_stored(figure: Number) -> Fraction:
    """Return a figure to the nearest thousandth, as an item keeps it."""
    return Fraction(round(figure * SCALE), SCALE)
