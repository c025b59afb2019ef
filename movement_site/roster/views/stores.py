"""The page of all that a group has."""

from urllib.parse import urlencode

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.cache import patch_vary_headers
from django_htmx.http import replace_url

from movement_site.campaigns.access import Seat, campaign_view
from movement_site.campaigns.changes import Change
from movement_site.campaigns.submit import submit
from movement_site.roster.forms.money import MoneyForm, SplitForm
from movement_site.roster.forms.stores import StoresForm
from movement_site.roster.models import Group, Place
from movement_site.roster.operations import money
from movement_site.roster.place_list import nearest_first
from movement_site.roster.stores import load_stores
from movement_site.roster.stores_list import rows_of, stored_elsewhere
from movement_site.ui.http import Request, posted, queried
from movement_site.ui.live import LONGEST_ADDRESS


@campaign_view("GET", "POST")
def stores(request: Request, seat: Seat, group_id: int) -> HttpResponse:
    """Show and search a group's stores. Only the buttons named `do`, `money` and `split` write."""
    group = seat.get(Group, group_id)
    found, data = load_stores(seat, group), posted(request) or {}
    form = StoresForm(found, data or queried(request) | {"do": ""})
    money_form = MoneyForm(found, data if "money" in data else None)
    split_form = SplitForm(found, data if "split" in data else None)

    def operation(change: Change) -> str:
        if form.is_bound:
            return form.operation(change)
        if not money_form.is_bound:
            return money.split(change, group, split_form.shares)
        coins = money_form.cleaned_data["amount"]
        if data["money"] == "gain":
            return money.gain(change, group, coins, int(money_form.cleaned_data["taker"]))
        return money.spend(change, group, coins)

    sent = next((candidate for candidate in (form, money_form, split_form) if candidate.is_bound), None)
    if sent is not None and submit(request, seat, operation, sent):
        return redirect(_address(request, search=form.search))

    rows = rows_of(found, form.search, form.ticked)
    context = {
        "seat": seat,
        "stores": found,
        "form": form,
        "money_form": money_form,
        "split_form": split_form,
        "rows": [row for row in rows if not row.is_dropped],
        "dropped": [row for row in rows if row.is_dropped],
        "found_count": sum(row.is_found for row in rows),
        "elsewhere": stored_elsewhere(found, form.search),
        "places": nearest_first(seat, group, seat.visible(Place)),
    }
    template = "roster/stores.html#result" if request.htmx and sent is None else "roster/stores.html"
    response = render(request, template, context, status=200 if sent is None else 422)
    patch_vary_headers(response, ["HX-Request"])
    # A refresh fetches the page's address, so the search and the ticks that were drawn must be in it.
    address = _address(request, search=form.search, ticked=" ".join(sorted(form.ticked)))
    if request.method == "POST" and len(address) <= LONGEST_ADDRESS:
        replace_url(response, address)
    return response


def _address(request: Request, **query: str) -> str:
    text = urlencode({name: value for name, value in query.items() if value})
    return f"{request.path}?{text}" if text else request.path
