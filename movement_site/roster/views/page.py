"""The roster page, and the reply that every roster view makes.

At most one sheet (an entry's, a group's, a place's, or the form for something new) is open at a time.
Without htmx, the reply is the whole page with that sheet open. With it, the reply is the sheet that was asked
for, or the roster after a change.
"""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django_htmx.http import replace_url

from movement_site.campaigns.access import Seat, campaign_view
from movement_site.roster.loading import Roster, load_roster
from movement_site.roster.models import Entry, Item, Place
from movement_site.roster.outline import Outline
from movement_site.roster.place_list import place_rows
from movement_site.roster.sheets import OpenSheet, Panel, gear_sheet, opening, recounted_sheet, slot_of
from movement_site.ui.http import Request, as_id, query_of_open_page
from rules.loads.gear import Stack
from rules.loads.recounting import is_only_recounted
from rules.loads.stats import Kind


def show(
    request: Request, roster: Roster, sheet: OpenSheet | None = None, *, whole: bool = False
) -> HttpResponse:
    """Render the roster with a sheet open. A link followed by htmx gets the sheet alone, unless `whole`."""
    context = _context(roster.seat, sheet)
    status = 422 if sheet and sheet.has_errors else 200
    if request.htmx and request.method == "GET" and not whole:
        return _reply(request, context, status)

    context |= {
        "roster": roster,
        "outline": Outline(roster),
        "places": place_rows(roster.seat),
        "kinds": list(Kind),
    }
    if not request.htmx:
        return render(request, "roster/roster.html", context, status=status)
    return _reply(request, context, status)


def _context(seat: Seat, sheet: OpenSheet | None) -> dict[str, Any]:
    address = seat.campaign.get_absolute_url() + (sheet.query if sheet else "")
    return {"seat": seat, "sheet": sheet, "undo_next": address, **(sheet.context if sheet else {})}


def _reply(request: Request, context: dict[str, Any], status: int, part: str = "reply") -> HttpResponse:
    response = render(request, f"roster/roster.html#{part}", context, status=status)
    # With the open sheet in the address, a reload, Back or a live refresh finds it open.
    if context.get("tab", "gear") == "gear" and "form" not in context:
        return replace_url(response, context["undo_next"])
    return replace_url(response, request.get_full_path()) if request.method == "GET" else response


def show_gear(
    request: Request, seat: Seat, holder: Entry | Place | None, *, whole: bool = False, **context: Any
) -> HttpResponse:
    """Render the roster as it now is, open at an entry's gear or at a place, if that is still there."""
    roster = load_roster(seat)
    if isinstance(holder, Place):
        holder = seat.visible(Place).filter(pk=holder.pk).first()
    elif holder:
        holder = roster.entries.get(holder.pk)
    return show(request, roster, gear_sheet(roster, holder, **context) if holder else None, whole=whole)


def show_changed(
    request: Request, seat: Seat, holder: Entry | Place | None = None, **context: Any
) -> HttpResponse:
    """Reply to a change that was made: with a redirect, or for htmx with the roster."""
    if not request.htmx:
        anchor = f"#{slot_of(holder)}" if holder else ""
        return redirect(seat.campaign.get_absolute_url() + opening(holder) + anchor)
    return show_gear(request, seat, holder, whole=True, **context)


def show_edited(request: Request, seat: Seat, item: Item, before: Stack) -> HttpResponse:
    """Reply to an edit in an item's row, which held `before`. htmx gets only what can have changed.

    That is never more than the item's group. After most presses of − or +, it is a few figures.
    """
    holder, panel = item.holder, open_panel(request)
    roster = (
        load_roster(seat, of_groups=[holder.group_id]) if request.htmx and isinstance(holder, Entry) else None
    )
    if roster is None or (entry := roster.entries.get(holder.pk)) is None:
        return show_changed(request, seat, holder, panel=panel)
    if panel is None and is_only_recounted(roster.party, before):
        return _reply(request, _context(seat, recounted_sheet(roster, entry, item)), 200, "recounted")
    context = _context(seat, gear_sheet(roster, entry, panel=panel))
    return _reply(request, context | {"section": Outline(roster).section_of(entry)}, 200)


def open_panel(request: Request) -> Panel | None:
    """Return the item's panel that is open on the page that sent a post."""
    return Panel.named_in(query_of_open_page(request))


@campaign_view("GET")
def roster_page(request: Request, seat: Seat) -> HttpResponse:
    entry_id, place_id = (as_id(request.GET.get(name, "")) for name in ("open", "place"))
    holder = Entry(pk=entry_id) if entry_id else Place(pk=place_id) if place_id else None
    return show_gear(request, seat, holder, whole=True, panel=Panel.named_in(request.GET))
