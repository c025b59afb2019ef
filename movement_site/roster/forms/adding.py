"""The Add item box, which takes one thing or a whole line of gear."""

import json
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from movement_site.campaigns.access import Seat
from movement_site.roster.forms.items import (
    STATES,
    food_field,
    quantity_field,
    weight_field,
    worth_field,
)
from movement_site.roster.forms.places import place_field
from movement_site.roster.models import Entry, Item, Place
from movement_site.roster.remembered import gear_reader
from movement_site.ui.fields import FlagField, NameField, SelectField
from movement_site.ui.forms import Form
from rules.importing.gear.figures import Columns
from rules.importing.gear.packing import as_items, multiplied
from rules.importing.gear.reader import GearReader
from rules.importing.gear.things import Thing
from rules.importing.questions import Answers
from rules.importing.sheets.items import usual_item
from rules.importing.text.lines import LONGEST_LINE
from rules.interface.records import ItemRecord
from rules.loads.gear import State, from_thousandths
from rules.text.files import Unreadable
from rules.text.limits import LONGEST_NAME
from rules.text.typed import write_number

ONE_THING = f"With a weight, name one thing, in at most {LONGEST_NAME} characters. A list takes no weight."
NOT_YET = "Nothing is added yet. Check the guesses below."


class NewItemForm(Form):
    """Gear to add to one bearer, or to what is at a place.

    Once it is valid, `records` holds what is to be added, and `container` what that goes in.
    """

    rare = ("quantity", "weight", "worth", "food_days", "inside", "state", "place", "is_container")
    more_label = "Count, weight, worth and more"

    name = NameField("Item", max_length=LONGEST_LINE)
    quantity = quantity_field(initial=1)

    def __init__(
        self, seat: Seat, holder: Entry | Place, containers: Sequence[Item], data: Mapping[str, str] | None
    ) -> None:
        if data and data.get("kit"):
            data = {"name": data["kit"], "quantity": "1"}
        self.form_id = f"new-item-{'at-' if isinstance(holder, Place) else ''}{holder.pk}"
        super().__init__(data, auto_id=f"{self.form_id}-%s")
        self.seat, self.answers = seat, Answers(data)
        self.containers = {str(container.pk): container for container in containers}
        inside = {"": "Nothing", **{key: container.name for key, container in self.containers.items()}}
        self.fields["name"].widget.attrs |= {"list": "equipment", "placeholder": "6 torches, rope, 20 gp"}
        self.fields["weight"] = weight_field(seat.system, required=False)
        self.fields["worth"] = worth_field(seat.system)
        self.fields["food_days"] = food_field()
        self.fields["inside"] = SelectField(label="Inside", required=False, choices=inside)
        self.conditions = {}
        if isinstance(holder, Entry):
            states = {"": "As usual for the item", **STATES, State.STORED.value: "Stored at a place"}
            self.fields["state"] = SelectField(label="State", required=False, choices=states)
            self.fields["place"] = place_field()
            self.conditions = {"place": {"state": [State.STORED]}}
        self.fields["is_container"] = FlagField("It holds other things")

    @cached_property
    def reader(self) -> GearReader:
        return gear_reader(self.seat, self.answers)

    def offers(self) -> list[tuple[str, str]]:
        """Return the name of each thing that the box offers, and a word about it."""
        system, things = self.seat.system, self.reader.index.by_name.values()
        return [*((thing.name, system.weighed(thing.weight)) for thing in things), *system.kits.items()]

    def figures(self) -> str:
        """Return each offered thing's figures as JSON, for the script that shows them as placeholders."""
        things = self.reader.index.by_name.values()
        return json.dumps(
            {
                thing.name: {"weight": write_number(thing.weight), "worth": write_number(thing.worth)}
                for thing in things
            }
        )

    def clean(self) -> dict[str, Any]:
        cleaned = super().clean()
        if self.errors:
            return cleaned
        self.container = self.containers.get(cleaned["inside"])
        try:
            self.records = self._read(cleaned["name"], cleaned["quantity"], cleaned["weight"])
        except Unreadable as cause:
            self.add_error("name", str(cause))
            return cleaned
        longest = (record.name for record in self.records if len(record.name) == LONGEST_NAME)
        is_a_name_cut_short = any(name not in cleaned["name"] for name in longest)
        if is_a_name_cut_short:
            self.add_error("name", f"A thing’s name may have at most {LONGEST_NAME} characters.")
        elif self.answers.has_errors or self.answers.asked.keys() - self.data.keys():
            self.add_error(None, NOT_YET)
        elif not self.records:
            self.add_error("name", "There is nothing in that to add.")
        for record in self.records:
            if record.inside is None:
                self._add_other_boxes(record)
        return cleaned

    def _read(self, text: str, quantity: int, weight: int | None) -> list[ItemRecord]:
        """Return the things that the text names, given the Quantity and Weight boxes."""
        trial = as_items(self.reader.try_out(text)[0], Answers())
        is_one_thing = len(trial) == 1
        if weight is not None and not (
            is_one_thing and (trial[0].quantity != 1 or self.reader.recognise(text))
        ):
            return [self._as_named(text, quantity, weight, trial)]
        columns = Columns(
            None if quantity == 1 and weight is None else quantity,
            None if weight is None else from_thousandths(weight),
        )
        things = self.reader.read(text, columns=columns if is_one_thing else None)
        self._use_own_container(things)
        records = as_items(things, self.answers)
        if weight is not None and records and trial[0].quantity == 1 and text.replace(" ", "").isalpha():
            records[0].name = text[:LONGEST_NAME]  # with a weight of its own, it is not quite the catalogue's
        if not is_one_thing:
            for record in records:
                record.quantity = multiplied(record, quantity)
        return records

    def _as_named(self, name: str, quantity: int, weight: int, trial: Sequence[ItemRecord]) -> ItemRecord:
        """Return a thing that has been given its weight, under exactly the name that was typed."""
        if len(name) > LONGEST_NAME or (trial[1:] and not any(record.needs_weight for record in trial)):
            raise Unreadable(ONE_THING)
        record = usual_item(name, self.reader)
        if len(trial) == 1 and trial[0].counts_as:  # “Dragon scale mail” may be armour, which is worth asking
            [record] = as_items(
                self.reader.read(name, columns=Columns(1, from_thousandths(weight))), self.answers
            ) or [record]
        record.name, record.quantity, record.weight, record.needs_weight = name, quantity, weight, False
        return record

    def _use_own_container(self, things: Sequence[Thing]) -> None:
        """Put “3 torches in the backpack” in the backpack that the bearer has, and not in a new one."""
        named = {
            thing.container.listed.name if thing.container and thing.container.listed else None
            for thing in things
        }
        for container in self.containers.values():
            own = self.reader.recognise(container.name)
            if own and own.listed and named == {own.listed.name}:
                self.container = container
                for thing in things:
                    thing.container = None
                return

    def _add_other_boxes(self, record: ItemRecord) -> None:
        """Set on a record what the boxes that are tucked away hold."""
        cleaned = self.cleaned_data
        for name in ("worth", "food_days"):
            if cleaned[name] is not None:
                setattr(record, name, cleaned[name])
        record.state = State(cleaned.get("state") or (State.CARRIED if self.container else record.state))
        record.place = cleaned.get("place", "")
        record.is_container |= cleaned["is_container"]
