"""Calculators filled in from the roster."""

from django.http import Http404, HttpResponse

from movement_site.calculators.views import render_calculator
from movement_site.campaigns.access import Seat, campaign_view
from movement_site.roster.loading import load_roster
from movement_site.roster.models import Entry
from movement_site.ui.fields import as_text
from movement_site.ui.forms import opening
from movement_site.ui.http import Request, queried
from rules.muster import members


@campaign_view("GET")
def entry_calculator(request: Request, seat: Seat, entry_id: int, slug: str) -> HttpResponse:
    entry, roster = seat.get(Entry, entry_id), load_roster(seat)
    calculators = roster.calculators_for(entry)
    if (calculator := seat.system.calculator(slug)) is None or calculator not in calculators:
        raise Http404
    values = opening(calculator.inputs, examples=True)
    known = members(roster.party, [entry.pk])[0].known
    values |= {name: as_text(value) for name, value in known.items() if name in values}
    context = {"seat": seat, "system": seat.system, "entry": entry, "calculators": calculators}
    return render_calculator(request, "rolls/calculator.html", calculator, values | queried(request), context)
