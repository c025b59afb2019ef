"""A campaign's log, undoing a line of it, and the poll that tells a page of changes."""

from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.http import reswap, trigger_client_event

from movement_site.accounts.models import User
from movement_site.campaigns.access import Seat, account_view, campaign_view, revision_for
from movement_site.campaigns.secrecy import secret_lines
from movement_site.campaigns.submit import submit
from movement_site.campaigns.undo import undo, undone_since
from movement_site.ui.http import Request

EVENTS_A_PAGE = 50


@campaign_view("GET")
def log(request: Request, seat: Seat) -> HttpResponse:
    """Show a page of the log. For the GM, it marks the lines that are hidden from the players."""
    page = Paginator(seat.events().values_list("pk", flat=True), EVENTS_A_PAGE).get_page(
        request.GET.get("page")
    )
    events = (
        seat.campaign.events.filter(pk__in=list(page))
        .select_related("actor")
        .defer("rows")
        .annotate(has_rows=~Q(rows=[]))
    )
    if seat.is_gm:
        events = events.annotate(is_gm_only=secret_lines(seat.campaign))
    undone = undone_since(seat.campaign, min((event.revision for event in events), default=0))
    context = {"seat": seat, "page": page, "events": events, "undone": undone}
    return render(request, "campaigns/log.html", context)


@campaign_view("POST")
def undo_event(request: Request, seat: Seat, event_id: int) -> HttpResponse:
    """Undo an event, and go back to the page named in `next`."""
    event = get_object_or_404(seat.events(), pk=event_id)
    seat.require(seat.may_undo(event))
    submit(request, seat, lambda change: undo(change, event))
    back = request.POST.get("next", "")
    is_local = back.startswith("/") and url_has_allowed_host_and_scheme(back, allowed_hosts=None)
    return redirect(back if is_local else seat.campaign)


@account_view("GET")
def pulse(request: Request, user: User, campaign_id: int) -> HttpResponse:
    """Answer an open page's poll, with a `campaignChanged` event if it has not seen the latest revision.

    The reply is not a 204, after which waitress closes the connection.
    """
    response, revision = reswap(HttpResponse(), "none"), revision_for(user, campaign_id)
    if request.GET.get("seen") == str(revision):
        return response
    return trigger_client_event(response, "campaignChanged", {"revision": revision})
