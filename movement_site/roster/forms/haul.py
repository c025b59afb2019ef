from collections.abc import Mapping
from fractions import Fraction

from movement_site.roster.forms.items import place_field
from movement_site.ui.fields import SelectField
from movement_site.ui.forms import Form
from rules.march import March


class HaulForm(Form):
    def __init__(self, march: March, data: Mapping[str, str]) -> None:
        super().__init__({"keep": "", "place": "the hoard", **data})
        speeds = {str(rate): f"Keep to {march.speed_at(rate).headline}" for rate in march.keepable_rates}
        choices = {"": "Take it all, as fast as we can", **speeds}
        self.fields["keep"] = SelectField(label="Aim", required=False, choices=choices)
        self.fields["place"] = place_field("Anything left stays at")

    def clean_keep(self) -> Fraction | None:
        return Fraction(self.cleaned_data["keep"]) if self.cleaned_data["keep"] else None
