"""House rules as a file: downloading this campaign's, and taking up another's or a preset."""

from functools import partial

from django.http import HttpResponse
from django.urls import reverse

from movement_site.campaigns.access import Seat, campaign_view
from movement_site.encounters.sharing import list_differences, shared_lists
from movement_site.house_rules import operations
from movement_site.house_rules.forms.texts import ImportForm, UploadForm
from movement_site.house_rules.proposal import BeforeAndAfter
from movement_site.house_rules.views.proposing import propose
from movement_site.transfer.views.files import download
from movement_site.ui.http import Request, posted
from rules.importing.house_rules import HouseRules, write_house_rules


@campaign_view("GET", gm_only=True)
def download_rules(request: Request, seat: Seat) -> HttpResponse:
    """Return the house rules as a file. Only a GM may have it, as it holds the creatures and their tables."""
    creatures, encounter_tables = shared_lists(seat)
    rules = HouseRules(
        title=seat.campaign.name,
        notes=(),
        ruleset=seat.system.ruleset,
        creatures=creatures,
        encounter_tables=encounter_tables,
    )
    return download(write_house_rules(seat.system, rules).encode(), f"{seat.campaign} house rules", "json")


@campaign_view("GET", "POST", gm_only=True)
def import_rules(request: Request, seat: Seat) -> HttpResponse:
    """Preview a file's differences, and save them. A file or a `preset` only fills in the text's box."""
    data = posted(request) or {}
    upload = UploadForm(data, request.FILES) if "upload" in data else UploadForm()
    if upload.is_valid():
        data["text"] = upload.cleaned_data["file"]
    elif not data and (preset := seat.system.presets.get(request.GET.get("preset", ""))):
        data["text"] = preset.text
    form = ImportForm(seat.system, data)
    rules = form.rules if form.is_valid() else None
    context = {
        "seat": seat,
        "form": form,
        "upload": upload,
        "otherwise": "Choose a file, or paste its text.",
        "notes": rules.notes if rules else (),
        "other_differences": [*map(BeforeAndAfter._make, list_differences(seat, rules))] if rules else [],
        "way_back": (screen := reverse("campaign_screen", args=[seat.campaign.pk])),
    }
    operation = partial(operations.import_rules, rules=rules) if rules else operations.change_rules
    return propose(
        request,
        seat,
        form.ruleset,
        "house_rules/import.html",
        context,
        [form, upload],
        then=screen,
        operation=operation,
    )
