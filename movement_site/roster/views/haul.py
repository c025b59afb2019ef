"""The pages that share a load out among a group: a haul that is typed, or what is at a place."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from movement_site.campaigns.access import Seat, campaign_view
from movement_site.campaigns.changes import Change
from movement_site.campaigns.submit import submit
from movement_site.roster.forms.haul import HaulForm, PickUpForm
from movement_site.roster.loading import Roster, load_roster
from movement_site.roster.models import Entry, Group, Item, Place
from movement_site.roster.operations import haul as operations
from movement_site.roster.outline import room_lines
from movement_site.roster.place_list import places_at_hand
from movement_site.ui.http import Request, posted
from movement_site.ui.live import render_live
from rules.interface.records import ItemRecord
from rules.loads.group_speed import GroupSpeed
from rules.loads.haul import share_out


@campaign_view("GET", "POST", gm_only=True)
def haul(request: Request, seat: Seat, group_id: int) -> HttpResponse:
    """Preview a share-out. Only the button named `take` carries it out."""
    group, roster = seat.get(Group, group_id), load_roster(seat)
    if (group_speed := operations.carriers_of(roster, group)) is None:
        return _nobody_to_carry(request, seat, group)
    data = posted(request) or {"loot": f"2,000 {seat.system.coin.name.lower()}"}
    if request.method == "GET" and (here := places_at_hand(seat, group)):
        data = {**data, "place": here[0].name}
    form = HaulForm(seat, group_speed, data)
    context = _context(seat, group, group_speed, form) | {"places": seat.visible(Place)}
    if form.is_valid() and (found := form.cleaned_data["loot"]):
        keep, place_name = form.cleaned_data["keep"], form.cleaned_data["place"]

        def take(change: Change) -> str:
            return operations.share_out(change, group, found, keep, place_name)

        if "take" in data and submit(request, seat, take, form):
            return _back(seat, group)
        context |= _preview(roster, group, group_speed, found, keep)
    return render_live(request, "roster/haul.html", context, [form])


@campaign_view("GET", "POST", gm_only=True)
def pick_up(request: Request, seat: Seat, group_id: int, place_id: int) -> HttpResponse:
    """Preview the share-out of what is at a place. Only the button named `take` carries it out."""
    group, place = seat.get(Group, group_id), seat.get(Place, place_id)
    if (group_speed := operations.carriers_of(roster := load_roster(seat), group)) is None:
        return _nobody_to_carry(request, seat, group)
    form = PickUpForm(group_speed, posted(request) or {})

    def take(change: Change) -> str:
        return operations.pick_up(change, group, place, form.cleaned_data["keep"])

    if "take" in request.POST and submit(request, seat, take, form):
        return _back(seat, group)
    context = _context(seat, group, group_speed, form) | {"place": place}
    if form.is_valid() and (found := operations.there_for_the_taking(seat, place, group)):
        context |= _preview(roster, group, group_speed, found, form.cleaned_data["keep"])
        context["owners"] = seat.visible(Entry).filter(pk__in={item.bearer_id for item in found} - {None})
    return render_live(request, "roster/haul.html", context, [form])


def _context(seat: Seat, group: Group, group_speed: GroupSpeed, form: PickUpForm) -> dict[str, Any]:
    rooms = room_lines(group_speed, group_speed.rooms())
    return {"seat": seat, "group": group, "group_speed": group_speed, "rooms": rooms, "form": form}


def _preview(
    roster: Roster,
    group: Group,
    takers: GroupSpeed,
    found: Sequence[ItemRecord | Item],
    keep: Fraction | None,
) -> dict[str, Any]:
    """Return the share-out, and the speed to which it would slow the whole group once it is outside."""
    seat = roster.seat
    loot, idle = operations.as_loot(seat.system, found), operations.hidden_members(seat, group)
    outcome = share_out(takers, loot, keep, idle)
    return {"outcome": outcome, "outside": outcome.slowing_of(roster.group_speed(group.pk), takers)}


def _back(seat: Seat, group: Group) -> HttpResponse:
    """Redirect to where a haul is met: to Today for a group that is in a place, and else to the roster."""
    if group.delves.exists():
        return redirect(f"{reverse('today', args=[seat.campaign.pk])}?group={group.pk}")
    return redirect(seat.campaign)


def _nobody_to_carry(request: Request, seat: Seat, group: Group) -> HttpResponse:
    messages.error(request, f"There is nobody in {group} to carry a haul.")
    return redirect(seat.campaign)
