"""The forms that edit an item and give it away, and the fields that they share."""

from collections.abc import Iterable, Mapping
from typing import Any

from movement_site.campaigns.access import Seat
from movement_site.roster.forms.places import place_field
from movement_site.roster.models import Entry, Item, Place
from movement_site.roster.operations.items import GROUND, Destination
from movement_site.roster.place_list import nearest_first
from movement_site.ui.conflicts import EditForm, starts_in
from movement_site.ui.fields import AmountField, FlagField, NameField, NumberField, SelectField, amount_text
from movement_site.ui.forms import Form
from rules.calculators.inputs import Exact, Whole
from rules.interface.system import System
from rules.loads import nesting
from rules.loads.gear import DEAREST, HEAVIEST, MAX_DAYS_OF_FOOD, MAX_IN_A_STACK, State
from rules.loads.stats import Kind

STATES = {state.value: state.capitalize() for state in State if state is not State.STORED}
MAX_NEIGHBOURS = 12


def difference_in(data: Mapping[str, Any]) -> int:
    """Return what a press of − or + adds to a count. With neither, that is 0."""
    return {"-1": -1, "1": 1}.get(data.get("by", ""), 0)


def quantity_field(least: int = 1, **options: Any) -> NumberField:
    return NumberField(Whole("Quantity", least=least, most=MAX_IN_A_STACK), **options)


def weight_field(system: System, **options: Any) -> AmountField:
    return AmountField(Exact("Weight", f"{system.weight_unit} each", most=HEAVIEST), **options)


def worth_field(system: System) -> AmountField:
    return AmountField(Exact("Worth", f"{system.money_unit} each", most=DEAREST), required=False)


def food_field() -> AmountField:
    return AmountField(
        Exact("Food", "days each", most=MAX_DAYS_OF_FOOD, help="For one person."), required=False
    )


class StackForm(EditForm):
    """The figures that are edited right in an item's row. A stack may run down to 0 and be refilled."""

    quantity = quantity_field(least=0)
    state = SelectField(label="State", choices=STATES)

    def __init__(self, item: Item, data: Mapping[str, str] | None) -> None:
        super().__init__(data, initial=self.texts(item))
        if item.place_id:  # it is stored, until it is given to someone
            del self.fields["state"]
        may_be_empty = item.needs_weight or starts_in(self.data).get("weight") == ""
        self.fields["weight"] = weight_field(item.campaign.system, required=not may_be_empty)

    @staticmethod
    def texts(item: Item) -> dict[str, str]:
        """Return what an item's boxes hold before any typing."""
        weight = "" if item.needs_weight else amount_text(item.weight)  # empty, so that 0 can be typed too
        return {"quantity": str(item.quantity), "weight": weight, "state": item.state}

    def values(self) -> dict[str, Any]:
        """Return the item's fields to set. The weight is among them only if it has been changed."""
        values = {name: value for name, value in self.cleaned_data.items() if name != "weight"}
        weight = self.cleaned_data["weight"]
        if weight is None or amount_text(weight) == self.initial["weight"]:
            return values
        return values | {"weight": weight, "needs_weight": False}


class ItemForm(EditForm):
    """An item's details that are not edited in its row."""

    name = NameField()

    def __init__(self, item: Item, data: Mapping[str, str] | None) -> None:
        system = item.campaign.system
        initial = {
            "name": item.name,
            "worth": amount_text(item.worth),
            "food_days": amount_text(item.food_days),
            "is_container": item.is_container,
            "capacity": amount_text(item.capacity) if item.capacity else "",
            "has_weightless_contents": item.has_weightless_contents,
            "counts_as": item.counts_as,
            "is_magic": item.is_magic,
            "weightless_when_worn": item.weightless_when_worn,
        }
        super().__init__(data, initial=initial, auto_id=f"details-{item.pk}-%s")
        self.conditions = {name: {"is_container": [True]} for name in ("capacity", "has_weightless_contents")}
        self.fields["worth"] = worth_field(system)
        self.fields["food_days"] = food_field()
        if system.gear_roles:
            self.fields["counts_as"] = SelectField(
                label="Counts as",
                required=False,
                choices={"": "Only a weight", **system.gear_roles},
                help_text="Armour counts while it is worn.",
            )
        if system.magic_roles:
            self.fields["is_magic"] = FlagField("It is magic")
            self.conditions = {**self.conditions, "is_magic": {"counts_as": system.magic_roles}}
        if system.has_weightless_wear or item.weightless_when_worn:
            self.fields["weightless_when_worn"] = FlagField("It weighs nothing when worn")
        self.fields["is_container"] = FlagField("It holds other things")
        self.fields["capacity"] = AmountField(
            Exact("Capacity", system.weight_unit, most=HEAVIEST, help="If empty, there is no limit."),
            required=False,
        )
        self.fields["has_weightless_contents"] = FlagField("What is in it weighs nothing")

    def clean_capacity(self) -> int:
        return self.cleaned_data["capacity"] or 0

    def clean_worth(self) -> int:
        return self.cleaned_data["worth"] or 0

    def clean_food_days(self) -> int:
        return self.cleaned_data["food_days"] or 0


def neighbours(giver: Entry, entries: Iterable[Entry]) -> list[Entry]:
    """Return those whom a bearer is likeliest to hand something: a few of its group, people first."""
    others = (entry for entry in entries if entry.group_id == giver.group_id and entry.pk != giver.pk)
    return sorted(others, key=lambda entry: entry.kind != Kind.CHARACTER)[:MAX_NEIGHBOURS]


class GiveForm(Form):
    """Where a stack goes, and how much of it. A button named `taker` chooses in place of the list."""

    conditions = {"place": {"to": [State.STORED]}}

    quantity = quantity_field(required=False)
    to = SelectField()  # holds its place in the order; the choices come with the campaign
    place = place_field()

    def __init__(self, seat: Seat, item: Item, data: Mapping[str, str] | None) -> None:
        if data and data.get("taker"):
            data = {**data, "to": data["taker"]}
        super().__init__(data, auto_id=f"give-{item.pk}-%s")
        self.fields["quantity"].widget.attrs["placeholder"] = "All"
        bearers = seat.visible(Entry).in_bulk()
        within = nesting.descendants(Item.parents(seat.campaign), item.pk)
        containers = (
            seat.visible(Item).filter(is_container=True, place=None).exclude(pk__in=[item.pk, *within])
        )
        group = item.bearer.group if item.bearer else None
        places = nearest_first(seat, group, seat.visible(Place).exclude(items=item))
        offers = {
            "Someone": [(f"bearer:{pk}", entry.name, Destination(entry)) for pk, entry in bearers.items()],
            "A container": [
                (f"inside:{pack.pk}", f"{bearers[pack.bearer_id]}’s {pack}", Destination(inside=pack))
                for pack in containers
            ],
            "A place": [
                *((f"place:{place.pk}", place.label, Destination(place=place)) for place in places),
                (State.STORED.value, "A new place…", Destination()),
                *([] if item.place_id else [(State.DROPPED.value, "The ground: drop it", GROUND)]),
            ],
        }
        self.destinations = {key: to for group in offers.values() for key, _, to in group}
        choices = {title: {key: label for key, label, _ in group} for title, group in offers.items() if group}
        self.fields["to"] = SelectField(label="Give to", choices={"": "Choose…", **choices})
        owner = bearers.get(item.bearer_id)
        self.takers = (
            [] if owner is None else [owner] if item.place_id else neighbours(owner, bearers.values())
        )

    def destination(self) -> Destination:
        if name := self.cleaned_data.get("place"):
            return Destination(place=name)
        return self.destinations[self.cleaned_data["to"]]
