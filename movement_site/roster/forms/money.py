"""The forms for a group's money."""

from collections.abc import Mapping
from fractions import Fraction

from django import forms

from movement_site.roster.stores import Stores
from movement_site.ui.fields import NameField, NumberField, SelectField
from rules.calculators.inputs import Exact
from rules.importing.gear.money import read_money
from rules.loads.money import Coins
from rules.text.refusals import Refused

MAX_SHARES = 100


class MoneyForm(forms.Form):
    """An amount to spend or gain, and who carries what is gained."""

    amount = NameField("Amount", error_messages={"required": "Enter an amount."})

    def __init__(self, stores: Stores, data: Mapping[str, str] | None) -> None:
        super().__init__(data, auto_id="money-%s")
        self.system = stores.seat.system
        takers = sorted(stores.usable, key=lambda member: (member.hidden, not member.is_shared))
        self.fields["amount"].widget.attrs["placeholder"] = f"35 {self.system.money_unit}"
        self.fields["taker"] = SelectField(
            label="Who carries what is gained",
            choices=[(member.pk, member.name) for member in takers],
            required=bool(data and data.get("money") == "gain"),
        )

    def clean_amount(self) -> Coins:
        try:
            return read_money(self.system, self.cleaned_data["amount"])
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from refusal


class SplitForm(forms.Form):
    """Each character's share."""

    def __init__(self, stores: Stores, data: Mapping[str, str] | None) -> None:
        super().__init__(data, auto_id="split-%s")
        self.sharers = {
            f"share-{member.pk}": member for member in filter(stores.is_one_of_them, stores.characters)
        }
        for name, member in self.sharers.items():
            self.fields[name] = NumberField(Exact(member.name, most=MAX_SHARES), initial=1)

    @property
    def shares(self) -> dict[int, Fraction]:
        return {member.pk: self.cleaned_data[name] for name, member in self.sharers.items()}
