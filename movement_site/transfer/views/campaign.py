"""Exporting a whole campaign as a file, and importing one as a new campaign."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone

from movement_site.accounts.models import User
from movement_site.campaigns.access import Seat, account_view, campaign_view
from movement_site.campaigns.models import Campaign
from movement_site.pictures.models import Picture
from movement_site.transfer.campaign_file import saving, writing
from movement_site.transfer.campaign_file.pictures import CampaignUpload, streamed
from movement_site.transfer.forms import CampaignFileForm
from movement_site.transfer.models import Upload
from movement_site.transfer.views import files
from movement_site.ui.http import Request, posted
from rules.text.files import Unreadable

# What a GM would count, by model. The other rows are only the workings of these.
COUNTED = {
    "Group": "groups",
    "Entry": "entries",
    "Item": "items",
    "Place": "places",
    "Journey": "journeys",
    "Day": "days played",
    "Delve": "delves",
    "Encounter": "encounters",
    "Map": "maps",
}


@campaign_view("GET", gm_only=True)
def export(request: Request, seat: Seat) -> HttpResponseBase:
    document, name = writing.document_of(seat.campaign), f"{seat.campaign} {timezone.now():%Y-%m-%d}"
    if pictures := list(seat.campaign.pictures.filter(was_used=True).order_by("pk")):
        return files.download_in_pieces(streamed(writing.as_json(document), pictures), name, "zip")
    data, suffix = writing.as_file(document)
    return files.download(data, name, suffix)


@account_view("GET", "POST")
def choose(request: Request, user: User) -> HttpResponse:
    """Take a campaign's file, and keep it for checking if it can be read."""
    form = CampaignFileForm(posted(request), request.FILES or None)
    if form.is_valid():
        try:
            sent = CampaignUpload(form.cleaned_data["file"])
            contents = saving.read_and_check(sent.data)
            saving.rehearse(contents, user)
            pictures = sent.store_pictures(contents, user)
        except Unreadable as cause:
            form.add_error("file", str(cause))
        else:
            upload = Upload.keep(sent.data, user, answers={"pictures": [picture.pk for picture in pictures]})
            return redirect(f"{reverse('check_campaign_import')}?upload={upload.pk}")
    return render(
        request, "transfer/import_campaign.html", {"form": form}, status=422 if form.errors else 200
    )


@account_view("GET", "POST")
def check(request: Request, user: User) -> HttpResponse:
    """Show what was read from a campaign's file, and save it on a post."""
    if not (upload := files.pending_upload(request, Upload.objects.filter(user=user))):
        return redirect("import_campaign")
    if upload.campaign:
        return redirect(upload.campaign)
    contents = saving.read_and_check(bytes(upload.data))
    pictures = upload.answers.get("pictures", [])
    if request.method == "POST":
        with transaction.atomic():
            if files.take(upload):
                campaign = saving.create_from_contents(contents, user)
                waiting = Picture.objects.filter(importer=user, pk__in=pictures)
                if waiting.update(campaign=campaign, importer=None, was_used=True) < len(pictures):
                    transaction.set_rollback(True)
                    messages.error(request, "That file’s pictures are no longer waiting. Choose it again.")
                    return redirect("import_campaign")
                Upload.objects.filter(pk=upload.pk).update(campaign=campaign)
                messages.success(request, "Imported the campaign. Invite its players from People.")
        return redirect(request.get_full_path())
    sizes = {model.__name__: len(rows) for model, rows in contents.rows.items()}
    counts = [(label, sizes[name]) for name, label in COUNTED.items() if sizes.get(name)]
    if pictures:
        counts.append(("pictures", len(pictures)))
    context = {
        "campaign": Campaign(**contents.campaign),
        "counts": [*counts, ("lines of the log", len(contents.events))],
        "warnings": contents.warnings,
    }
    return render(request, "transfer/check_campaign.html", context)
