from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import url_has_allowed_host_and_scheme

from movement_site.campaigns import lifecycle
from movement_site.campaigns.access import Seat, campaign_view
from movement_site.campaigns.forms import DeleteForm, RenameForm, SwitchesForm
from movement_site.campaigns.submit import submit
from movement_site.campaigns.undo import undo
from movement_site.ui.forms import Form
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
    form = RenameForm(seat.campaign, posted(request))
    if submit(request, seat, lambda change: lifecycle.rename(change, form.cleaned_data["name"]), form):
        return redirect(request.path)
    return _settings_page(request, seat, rename_form=form)


@campaign_view("POST")
def switches(request: Request, seat: Seat) -> HttpResponse:
    form = SwitchesForm(seat.campaign, posted(request))
    if submit(request, seat, lambda change: lifecycle.set_readings(change, form.cleaned_data), form):
        return redirect("campaign_settings", seat.campaign.pk)
    return _settings_page(request, seat, switches_form=form)


@campaign_view("POST")
def delete(request: Request, seat: Seat) -> HttpResponse:
    form = DeleteForm(seat.campaign, posted(request))
    if not form.is_valid():
        return _settings_page(request, seat, delete_form=form)
    lifecycle.delete(seat)
    messages.success(request, f"Deleted {seat.campaign.name}.")
    return redirect("home")


def _settings_page(request: Request, seat: Seat, **sent: Form) -> HttpResponse:
    kinds = {"rename_form": RenameForm, "switches_form": SwitchesForm, "delete_form": DeleteForm}
    context = {"seat": seat, **{name: kind(seat.campaign, None) for name, kind in kinds.items()}, **sent}
    status = 422 if any(form.errors for form in sent.values()) else 200
    return render(request, "campaigns/settings.html", context, status=status)
