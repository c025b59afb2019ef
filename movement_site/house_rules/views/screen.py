"""The campaign's GM's screen, with its house rules."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.text import slugify

from movement_site.campaigns.access import Seat, campaign_view
from movement_site.ui.http import Request
from rules.calculators.screen import ScreenPanel
from rules.calculators.tables import RuleTable


@campaign_view("GET")
def screen(request: Request, seat: Seat) -> HttpResponse:
    return render(request, "house_rules/screen.html", screen_context(seat))


def screen_context(seat: Seat, opened: RuleTable[Any] | None = None) -> dict[str, object]:
    """Return what the screen is drawn from. A table that is `opened` is edited in its own panel."""
    system = seat.system
    return {
        "seat": seat,
        "system": system,
        "house_rules": system.book.differences(system.ruleset),
        "folds_panels": not seat.is_gm,
        "rule_table": opened,
        "open_panel": _panel_of(seat, opened) if opened else None,
        "way_back": address_of(seat, opened) if opened else "",
    }


def address_of(seat: Seat, table: RuleTable[Any]) -> str:
    """Return the address of a table's place on the screen."""
    panel = _panel_of(seat, table)
    return (
        f"{reverse('campaign_screen', args=[seat.campaign.pk])}#{slugify(panel.title) if panel else 'lists'}"
    )


def _panel_of(seat: Seat, table: RuleTable[Any]) -> ScreenPanel | None:
    return next((panel for panel in seat.system.screen if table in panel.editable), None)
