"""Groups, marching order, and who rides, draws or is aboard what."""

from django.http import HttpResponse

from movement_site.campaigns.access import Seat, campaign_view
from movement_site.campaigns.changes import Change
from movement_site.campaigns.submit import submit
from movement_site.roster.clocks import new_group
from movement_site.roster.forms.positions import GroupForm, PositionForm, RidersForm
from movement_site.roster.loading import Roster, load_roster
from movement_site.roster.models import Entry, Group
from movement_site.roster.operations import positions
from movement_site.roster.sheets import OpenSheet, entry_sheet
from movement_site.roster.views.page import show, show_changed
from movement_site.ui.http import Request, posted
from rules.loads.stats import Kind


def _position_sheet(
    roster: Roster, entry: Entry, form: PositionForm | None = None, riders: RidersForm | None = None
) -> OpenSheet:
    if riders is None and roster.seat.is_gm and entry.kind != Kind.CHARACTER:
        riders = RidersForm(roster, entry, None)
    return entry_sheet(
        roster, entry, "position", form=form or PositionForm(roster, entry, None), riders_form=riders
    )


@campaign_view("GET", "POST")
def position(request: Request, seat: Seat, entry_id: int) -> HttpResponse:
    """Show or save an entry's group, or what it rides, draws or is aboard."""
    entry, roster = seat.get_editable(Entry, entry_id), load_roster(seat)
    form = PositionForm(roster, entry, posted(request))
    if submit(request, seat, lambda change: positions.set_position(change, entry, **form.position()), form):
        return show_changed(request, seat)
    return show(request, roster, _position_sheet(roster, entry, form))


@campaign_view("POST", gm_only=True)
def riders(request: Request, seat: Seat, entry_id: int) -> HttpResponse:
    """Save who is on a mount, vehicle or vessel, and what draws it."""
    entry, roster = seat.get(Entry, entry_id), load_roster(seat)
    form = RidersForm(roster, entry, request.POST)
    if submit(request, seat, lambda change: positions.set_riders(change, entry, **form.cleaned_data), form):
        return show_changed(request, seat)
    return show(request, roster, _position_sheet(roster, entry, riders=form))


@campaign_view("POST", gm_only=True)
def shift(request: Request, seat: Seat, entry_id: int) -> HttpResponse:
    """Move an entry or its fold one row forward or back in the marching order."""
    entry = seat.get(Entry, entry_id)
    forward, whole_fold = request.POST.get("direction") == "forward", "fold" in request.POST
    submit(
        request, seat, lambda change: positions.shift(change, entry, forward=forward, whole_fold=whole_fold)
    )
    if whole_fold or not request.htmx:
        return show_changed(request, seat)
    roster = load_roster(seat)
    return show(request, roster, _position_sheet(roster, entry))


@campaign_view("GET", "POST", gm_only=True)
def group(request: Request, seat: Seat, group_id: int | None = None) -> HttpResponse:
    """Show or save a group's sheet. With no id, the group is a new one."""
    edited, roster = new_group(seat) if group_id is None else seat.get(Group, group_id), load_roster(seat)
    form = GroupForm(roster, edited, request.POST if request.method == "POST" else None)

    def save(change: Change) -> str:
        cleaned = form.cleaned_data
        return positions.save_group(change, edited, cleaned["name"], cleaned["members"], cleaned["hidden"])

    if submit(request, seat, save, form):
        return show_changed(request, seat)
    slot = f"group-{group_id}" if group_id else "new"
    return show(
        request, roster, OpenSheet(slot, "roster/sheets/group.html", {"form": form, "group_id": group_id})
    )


@campaign_view("POST", gm_only=True)
def disband(request: Request, seat: Seat, group_id: int) -> HttpResponse:
    disbanded = seat.get(Group, group_id)
    submit(request, seat, lambda change: positions.disband(change, disbanded))
    return show_changed(request, seat)
