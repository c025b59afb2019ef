"""Saying how an encounter ended."""

from typing import Any

from movement_site.encounters.endings import ENDINGS, Ending
from movement_site.encounters.models import LONGEST_ENDING
from movement_site.ui.fields import NameField, SelectField
from movement_site.ui.forms import Form


class EndingForm(Form):
    """How an encounter ended: a button's usual words, or the GM's own."""

    ending = SelectField(choices={key: ending.label for key, ending in ENDINGS.items()}, required=False)
    own_words = NameField("Or in your own words", LONGEST_ENDING, required=False)

    def clean(self) -> dict[str, Any]:
        if not (self.errors or self.cleaned_data["ending"] or self.cleaned_data["own_words"].rstrip(".")):
            self.add_error("own_words", "Say how it ended.")
        return super().clean()

    def chosen(self) -> Ending:
        if (words := self.cleaned_data["own_words"]).rstrip("."):
            return Ending.in_own_words(words)
        return ENDINGS[self.cleaned_data["ending"]]
