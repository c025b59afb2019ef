from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import url_has_allowed_host_and_scheme

from movement_site.campaigns import lifecycle
from movement_site.campaigns.access import Seat, campaign_view
from movement_site.campaigns.forms import DeleteForm, RenameForm
from movement_site.campaigns.submit import submit
from movement_site.campaigns.undo import undo
from movement_site.ui.http import Request, posted

EVENTS_A_PAGE = 50


@campaign_view("GET")
def log(request: Request, seat: Seat) -> HttpResponse:
    # An undo that was itself undone no longer counts.
    undoings = seat.events().filter(undoes=OuterRef("pk"), undone_by=None)
    events = seat.events().select_related("actor").defer("rows").annotate(is_undone=Exists(undoings))
    page = Paginator(events, EVENTS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "campaigns/log.html", {"seat": seat, "page": page})


@campaign_view("POST")
def undo_event(request: Request, seat: Seat, event_id: int) -> HttpResponse:
    event = get_object_or_404(seat.events(), pk=event_id)
    submit(request, seat, lambda change: undo(change, event))
    back = request.POST.get("next", "")
    is_local = back.startswith("/") and url_has_allowed_host_and_scheme(back, allowed_hosts=None)
    return redirect(back if is_local else seat.campaign)


@campaign_view("GET", "POST")
def settings(request: Request, seat: Seat) -> HttpResponse:
    form = RenameForm(posted(request), initial={"name": seat.campaign.name})
    if submit(request, seat, lambda change: lifecycle.rename(change, form.cleaned_data["name"]), form):
        return redirect(request.path)
    return _settings_page(request, seat, form, DeleteForm(seat.campaign, None))


@campaign_view("POST")
def delete(request: Request, seat: Seat) -> HttpResponse:
    form = DeleteForm(seat.campaign, posted(request))
    if not form.is_valid():
        return _settings_page(request, seat, RenameForm(initial={"name": seat.campaign.name}), form)
    lifecycle.delete(seat)
    messages.success(request, f"Deleted {seat.campaign.name}.")
    return redirect("home")


def _settings_page(request: Request, seat: Seat, rename: RenameForm, deletion: DeleteForm) -> HttpResponse:
    context = {"seat": seat, "rename_form": rename, "delete_form": deletion}
    return render(
        request, "campaigns/settings.html", context, status=422 if rename.errors or deletion.errors else 200
    )
