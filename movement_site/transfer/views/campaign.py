"""Exporting a whole campaign as a file, and importing one as a new campaign."""

from tempfile import TemporaryFile

from django.contrib import messages
from django.http import HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone

from movement_site.accounts.models import User
from movement_site.campaigns.access import Seat, account_view, campaign_view
from movement_site.transfer.campaign_file import archive, importing, writing
from movement_site.transfer.forms import CampaignFileForm
from movement_site.transfer.models import Upload
from movement_site.transfer.views import files
from movement_site.ui.http import Request, posted
from rules.text.files import MAX_BYTES, Unreadable

# What a GM would count, by model. The other rows are only the workings of these.
COUNTED = {
    "roster.group": "groups",
    "roster.entry": "characters, mounts, vehicles and vessels",
    "roster.item": "stacks of gear",
    "roster.place": "places",
    "journeys.journey": "journeys",
    "journeys.day": "days played",
    "today.delve": "delves",
    "encounters.encounter": "encounters",
    "maps.map": "maps",
}


@campaign_view("GET", gm_only=True)
def export(request: Request, seat: Seat) -> HttpResponseBase:
    """Download a campaign as JSON, or as a zip if it is large or has pictures."""
    name, text = f"{seat.campaign} {timezone.now():%Y-%m-%d}", TemporaryFile()  # noqa: SIM115
    writing.write(seat.campaign, text)
    pictures = list(seat.campaign.pictures.filter(was_used=True).order_by("pk"))
    if pictures or text.tell() > MAX_BYTES:
        return files.download_in_pieces(archive.streamed(text, pictures), name, "zip")
    with text:
        text.seek(0)
        return files.download(text.read(), name, "json")


@account_view("GET", "POST")
def choose(request: Request, user: User) -> HttpResponse:
    """Take a campaign's file, and keep it for checking if it can be read."""
    form = CampaignFileForm(posted(request), request.FILES or None)
    if form.is_valid():
        try:
            upload = importing.prepare(form.cleaned_data["file"], user)
        except Unreadable as cause:
            form.add_error("file", str(cause))
        else:
            return redirect(f"{reverse('check_campaign_import')}?upload={upload.pk}")
    return render(
        request, "transfer/import_campaign.html", {"form": form}, status=422 if form.errors else 200
    )


@account_view("GET", "POST")
def check(request: Request, user: User) -> HttpResponse:
    """Show what was read from a campaign's file, and on a post make the user its GM."""
    upload = files.pending_upload(request, Upload.objects.filter(user=user, answers__has_key="sizes"))
    if not (upload and upload.campaign):
        return redirect("import_campaign")
    if upload.campaign.name:
        return redirect(upload.campaign)
    if request.method == "POST":
        try:
            importing.confirm(upload)
        except Unreadable as cause:
            messages.error(request, str(cause))
            return redirect("import_campaign")
        messages.success(request, "Imported the campaign. Invite its players from People.")
        return redirect(upload.campaign)
    found = upload.answers
    counts = [(label, found["sizes"].get(name)) for name, label in COUNTED.items()]
    counts += [("pictures", len(found["pictures"])), ("lines of the log", found["lines"])]
    context = {
        "name": found["name"],
        "system": upload.campaign.system,
        "counts": [(label, count) for label, count in counts if count],
        "warnings": found["warnings"],
    }
    return render(request, "transfer/check_campaign.html", context)
