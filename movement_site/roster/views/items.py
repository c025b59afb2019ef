"""Adding, editing, giving, packing and removing items."""

from django.http import HttpResponse

from movement_site.campaigns.access import Seat, campaign_view
from movement_site.campaigns.changes import Change
from movement_site.campaigns.submit import submit
from movement_site.roster.forms.adding import NewItemForm
from movement_site.roster.forms.items import GiveForm, ItemForm, StackForm, difference_in
from movement_site.roster.models import Entry, Item, Place
from movement_site.roster.operations import items, packing
from movement_site.roster.sheets import EDIT, GIVE, Panel
from movement_site.roster.views.page import open_panel, show_changed, show_edited, show_gear
from movement_site.ui.http import Request, posted


@campaign_view("POST")
def new(request: Request, seat: Seat, entry_id: int = 0, place_id: int = 0) -> HttpResponse:
    """Add a line of gear to an entry, or to what is at a place."""
    holder = seat.get(Place, place_id) if place_id else seat.get(Entry, entry_id)
    seat.require(seat.may_edit(Item.held_by(holder)))
    containers = holder.items.filter(is_container=True, place=place_id or None)
    form = NewItemForm(seat, holder, list(containers), posted(request))
    if submit(request, seat, lambda change: items.add(change, holder, form.records, form.container), form):
        return show_changed(request, seat, holder, panel=open_panel(request))
    return show_gear(request, seat, holder, panel=open_panel(request), new_item_form=form)


@campaign_view("POST")
def stack(request: Request, seat: Seat, item_id: int) -> HttpResponse:
    """Save what is edited in an item's row: its quantity, weight and state, and a press of − or +."""
    item = seat.get_editable(Item, item_id)
    before, form, difference = item.stack, StackForm(item, posted(request)), difference_in(request.POST)
    if submit(request, seat, lambda change: items.edit(change, item, difference, **form.values()), form):
        return show_edited(request, seat, item, before)
    return show_gear(request, seat, item.holder, panel=open_panel(request), refused=(item.pk, form))


@campaign_view("GET", "POST")
def details(request: Request, seat: Seat, item_id: int) -> HttpResponse:
    """Show or save an item's other details, such as its name and worth."""
    item = seat.get_editable(Item, item_id)
    form = ItemForm(item, posted(request))
    if submit(request, seat, lambda change: items.edit(change, item, **form.cleaned_data), form):
        return show_changed(request, seat, item.holder)
    return show_gear(request, seat, item.holder, panel=Panel(EDIT, item.pk), panel_form=form)


@campaign_view("POST")
def give(request: Request, seat: Seat, item_id: int) -> HttpResponse:
    """Hand some of a stack to someone, or put it in a container, at a place or on the ground."""
    item = seat.get_editable(Item, item_id)
    form = GiveForm(seat, item, posted(request))

    def make_move(change: Change) -> str:
        return items.move(change, item, form.destination(), form.cleaned_data["quantity"])

    if submit(request, seat, make_move, form):
        return show_changed(request, seat, item.holder)
    return show_gear(request, seat, item.holder, panel=Panel(GIVE, item.pk), panel_form=form)


@campaign_view("POST")
def remove(request: Request, seat: Seat, item_id: int) -> HttpResponse:
    item = seat.get_editable(Item, item_id)
    submit(request, seat, lambda change: items.remove(change, item))
    return show_changed(request, seat, item.holder)


@campaign_view("POST")
def pack(request: Request, seat: Seat, entry_id: int) -> HttpResponse:
    """Put an entry's loose gear into its packs."""
    bearer = seat.get(Entry, entry_id)
    seat.require(seat.may_edit(Item.held_by(bearer)))
    submit(request, seat, lambda change: packing.pack(change, bearer))
    return show_changed(request, seat, bearer)
