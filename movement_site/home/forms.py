"""The form that starts a campaign."""

from movement_site.ui.fields import NameField, SelectField
from movement_site.ui.forms import Form
from rules.registry import SYSTEMS

PRESETS = {slug: preset for system in SYSTEMS.values() for slug, preset in system.presets.items()}


class CampaignForm(Form):
    """A new campaign's name and rule system, and any preset of house rules."""

    name = NameField("Campaign name")
    system = SelectField(
        label="Rule system",
        choices={slug: system.name for slug, system in SYSTEMS.items()},
        help_text="It cannot be changed later.",
    )
    preset = SelectField(
        label="House rules to start with",
        choices={"": "None: play by the book", **{slug: preset.title for slug, preset in PRESETS.items()}},
        required=False,
        help_text=" ".join(preset.summary for preset in PRESETS.values()),
    )

    conditions = {"preset": {"system": [slug for slug, system in SYSTEMS.items() if system.presets]}}
