"""What a player does with their own characters, from Today."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from movement_site.campaigns.access import Seat, campaign_view
from movement_site.campaigns.changes import Change
from movement_site.campaigns.submit import submit
from movement_site.journeys.operations import meals
from movement_site.roster.forms.items import GiveForm, difference_in
from movement_site.roster.models import Entry, Item
from movement_site.roster.operations import items
from movement_site.today.mine import PACK, is_counted_in_days
from movement_site.today.views.page import address_of, show
from movement_site.ui.http import Request, as_id, posted
from rules.loads.gear import State


@campaign_view("GET")
def mine(request: Request, seat: Seat) -> HttpResponse:
    return redirect(f"{address_of(seat, None)}#mine")


def _page(request: Request, seat: Seat, status: int = 200) -> HttpResponse:
    return show(request, seat, status) if request.htmx else redirect(f"{address_of(seat, None)}#mine")


@campaign_view("POST")
def count(request: Request, seat: Seat, item_id: int) -> HttpResponse:
    """Add one to a stack, or take one from it. Food that lasts longer goes a day at a time."""
    item = seat.get_editable(Item, item_id)
    count_by = meals.count_days_by if is_counted_in_days(item) else items.count_by
    submit(request, seat, lambda change: count_by(change, item, difference_in(request.POST)))
    return _page(request, seat)


@campaign_view("POST")
def give(request: Request, seat: Seat, item_id: int) -> HttpResponse:
    """Hand some of a stack to whoever's button was pressed."""
    item = seat.get_editable(Item, item_id)
    form = GiveForm(seat, item, posted(request))

    def hand_over(change: Change) -> str:
        return items.move(change, item, form.destination(), form.cleaned_data["quantity"])

    if submit(request, seat, hand_over, form):
        return _page(request, seat)
    messages.error(request, str(next(iter(form.errors.values()))[0]))
    return _page(request, seat, status=422)


@campaign_view("POST")
def drop_or_pick_up(request: Request, seat: Seat, entry_id: int) -> HttpResponse:
    """Drop the items named in `drop`, or pick up those in `take`."""
    entry = seat.get_editable(Entry, entry_id)
    name, state = ("drop", State.DROPPED) if "drop" in request.POST else ("take", State.CARRIED)
    named = request.POST.get(name, "").split(",")[: Item.max_per_campaign]
    ids = [pk for text in named if (pk := as_id(text))]
    submit(request, seat, lambda change: items.set_down(change, entry, ids, state, with_pack=PACK in named))
    return _page(request, seat)
