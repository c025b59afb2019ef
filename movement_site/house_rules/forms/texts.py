"""The forms that take house rules as text: the rows of a list, or a whole file."""

from collections.abc import Mapping
from typing import Any

from django import forms

from movement_site.transfer.forms import FileField
from movement_site.ui.fields import SelectField
from movement_site.ui.forms import Form
from rules.calculators.keyed_tables import KeyedTable
from rules.calculators.ruleset import Ruleset
from rules.importing.house_rules import HouseRules, read_house_rules
from rules.importing.lists import PastedRows, read_rows
from rules.interface.system import System
from rules.registry import SYSTEMS
from rules.text.files import Unreadable, decode
from rules.text.refusals import Refused

ADD, REPLACE = "add", "replace"


def _text_box(label: str) -> forms.CharField:
    widget = forms.Textarea({"rows": 12, "spellcheck": "false", "wrap": "off"})
    return forms.CharField(label=label, required=False, strip=False, widget=widget)


class PasteForm(Form):
    """Rows to add to a list. Once valid, `pasted` holds them, unless there is no text."""

    pasted: PastedRows | None = None

    text = _text_box("Rows, with their headings")

    def __init__(self, system: System, table: KeyedTable[Any], data: Mapping[str, str] | None) -> None:
        super().__init__(data)
        self.system, self.table = system, table

    def clean_text(self) -> str:
        text: str = self.cleaned_data["text"]
        try:
            self.pasted = read_rows(text, self.table, self.system) if text.strip() else None
        except Unreadable as cause:
            raise forms.ValidationError(str(cause)) from cause
        return text


class UploadForm(Form):
    """A file of house rules, cleaned to its text."""

    file = FileField(label="A file of house rules", widget=forms.FileInput)

    def clean_file(self) -> str:
        try:
            return decode(self.cleaned_data["file"])
        except Unreadable as cause:
            raise forms.ValidationError(str(cause)) from cause


class ImportForm(Form):
    """A file's text, and what becomes of the house rules that are there. Once valid, `rules` holds it."""

    rules: HouseRules | None = None  # unless there is no text
    ruleset: Ruleset | None = None  # what the campaign would then play by

    text = _text_box("Or paste the file’s text")
    existing = SelectField(
        label="This campaign’s own house rules",
        choices={ADD: "Keep them, wherever the file says nothing else", REPLACE: "Put them back to the book"},
        required=False,
        widget=forms.RadioSelect,
    )

    def __init__(self, system: System, data: Mapping[str, str]) -> None:
        super().__init__({"existing": ADD, **data})
        self.system = system
        if system is system.book:
            del self.fields["existing"]

    def clean(self) -> dict[str, Any]:
        if not self.errors and self.cleaned_data["text"].strip():
            try:
                rules = read_house_rules(self.cleaned_data["text"], self.system.book, SYSTEMS.values())
                is_alone = self.cleaned_data.get("existing") == REPLACE
                self.ruleset = rules.ruleset if is_alone else self.system.overlaid(rules.ruleset)
                self.rules = rules
            except Unreadable as cause:
                self.add_error("text", str(cause))
            except Refused as refusal:
                self.add_error("existing", f"The file does not fit with them. {refusal}")
        return self.cleaned_data
