"""The forms of a campaign's People, Settings and Calendar pages."""

from collections.abc import Mapping
from typing import Any

from django import forms

from movement_site.calculators.forms import switch_field
from movement_site.campaigns.models import SEASON_CHOICES, Campaign, Role
from movement_site.ui.conflicts import EditForm
from movement_site.ui.fields import NameField, SelectField
from movement_site.ui.forms import Form
from rules.dates.texts import CalendarTexts, read_calendar
from rules.text.refusals import Refused
from rules.text.words import plain


class InviteForm(Form):
    """The role that an invite gives, and how long it lasts."""

    role = SelectField(label="To join as", choices={Role.PLAYER.value: "A player", Role.GM.value: "A GM"})
    days = forms.TypedChoiceField(
        label="Expires after", coerce=int, initial=7, choices=[(1, "A day"), (7, "A week"), (30, "30 days")]
    )


class RenameForm(EditForm):
    """A campaign's name."""

    name = NameField("Campaign name")

    def __init__(self, campaign: Campaign, data: Mapping[str, str] | None) -> None:
        super().__init__(data, initial={"name": campaign.name})


class SwitchesForm(EditForm):
    """The reading that a campaign takes of each of its system's switches."""

    def __init__(self, campaign: Campaign, data: Mapping[str, str] | None) -> None:
        super().__init__(data, initial=campaign.system.readings)
        for switch in campaign.system.switches:
            self.fields[switch.id] = switch_field(switch, help_text=switch.why, widget=forms.RadioSelect)


class CalendarForm(EditForm):
    """The texts that describe a campaign's calendar. Once valid, `texts` holds them."""

    texts: CalendarTexts

    start = forms.CharField(
        label="Date of day 1",
        required=False,
        widget=forms.TextInput({"autocomplete": "off"}),
        help_text="Give its year. Add its weekday too, unless that year opens on the first weekday.",
    )
    months = forms.CharField(
        label="Months and festivals",
        required=False,
        widget=forms.Textarea({"rows": 12, "spellcheck": "false"}),
        help_text="One to a line, with its days: “Nuwmont 28”. After that may come “festival”, "
        "“outside the week”, or a season.",
    )
    weekdays = forms.CharField(
        required=False,
        widget=forms.Textarea({"rows": 3, "spellcheck": "false"}),
        help_text="In order, with commas between. You may leave them out.",
    )

    def __init__(self, campaign: Campaign, data: Mapping[str, str] | None) -> None:
        super().__init__(data, initial=CalendarTexts(**campaign.calendar_texts)._asdict())

    def clean(self) -> dict[str, Any]:
        cleaned = super().clean()
        if not self.errors:
            self.texts = CalendarTexts(**{name: text.replace("\r\n", "\n") for name, text in cleaned.items()})
            try:
                read_calendar(self.texts)
            except Refused as refusal:
                self.add_error(refusal.field, str(refusal))
        return cleaned


class SeasonForm(EditForm):
    """The season of a campaign that has no calendar."""

    season = SelectField(label="It is now", choices=SEASON_CHOICES)

    def __init__(self, campaign: Campaign, data: Mapping[str, str] | None) -> None:
        super().__init__(data, initial={"season": campaign.season}, auto_id="now-%s")


class DeleteForm(Form):
    """Confirms a campaign's deletion, by having its name typed."""

    confirmation = NameField("Type the campaign’s name to confirm")

    def __init__(self, campaign: Campaign, data: Mapping[str, str] | None) -> None:
        super().__init__(data)
        self.campaign = campaign

    def clean_confirmation(self) -> str:
        typed: str = self.cleaned_data["confirmation"]
        if plain(typed) != plain(self.campaign.name):
            raise forms.ValidationError("That is not this campaign’s name.")
        return typed
