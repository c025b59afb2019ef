"""The GM's page of creatures and encounter tables. Its address says which row is open."""

from collections.abc import Mapping
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from django.http import HttpResponse
from django.shortcuts import redirect, render

from movement_site.campaigns.access import Seat, campaign_view
from movement_site.campaigns.submit import submit
from movement_site.encounters.bestiary import creatures_by_key
from movement_site.encounters.forms.pasting import PasteCreaturesForm, PasteForm, PasteTablesForm
from movement_site.encounters.forms.tables import CreatureForm, TableForm
from movement_site.encounters.models import Creature, EncounterTable
from movement_site.encounters.operations import tables as operations
from movement_site.ui.forms import Form
from movement_site.ui.http import Request, posted
from rules.importing.lists.encounters import name_key
from rules.text.words import listed

NAMES_SHOWN = 4


class TableSummary(NamedTuple):
    """A table's row on the page."""

    row: EncounterTable
    contents: str
    unknown: list[str]  # its names that have no speed


def _summary(row: EncounterTable, known: Mapping[str, object]) -> TableSummary:
    names = row.table.names
    contents = f"{row.table.dice_text}: {listed(names, NAMES_SHOWN)}"
    return TableSummary(row, contents, [name for name in names if name_key(name) not in known])


def _show(request: Request, seat: Seat, form: Form | None = None, **opened: object) -> HttpResponse:
    known, meetings = creatures_by_key(seat), seat.system.meetings
    tables = seat.visible(EncounterTable).select_related("place", "campaign")
    context = {
        "seat": seat,
        "form": form,
        "tables": [_summary(row, known) for row in tables],
        "creatures": [
            (row, meetings.speed_text(Fraction(row.speed)))
            for row in seat.visible(Creature).order_by("name", "pk")
        ],
        "shipped": sorted(
            (shipped.name, meetings.speed_text(shipped.speed)) for shipped in meetings.creatures
        ),
        **opened,
    }
    return render(request, "encounters/tables.html", context, status=422 if form and form.errors else 200)


@campaign_view("GET", gm_only=True)
def index(request: Request, seat: Seat) -> HttpResponse:
    return _show(request, seat)


@campaign_view("GET", "POST", gm_only=True)
def table(request: Request, seat: Seat, table_id: int | None = None) -> HttpResponse:
    """Edit a table, or with no id add one."""
    row = EncounterTable() if table_id is None else seat.get(EncounterTable, table_id)
    form = TableForm(seat, row, posted(request))
    if submit(request, seat, lambda change: operations.save_table(change, row, **form.values()), form):
        return redirect("encounter_tables", seat.campaign.pk)
    return _show(request, seat, form, open_table="new" if table_id is None else table_id)


@campaign_view("POST", gm_only=True)
def remove_table(request: Request, seat: Seat, table_id: int) -> HttpResponse:
    submit(request, seat, partial(operations.remove_table, row=seat.get(EncounterTable, table_id)))
    return redirect("encounter_tables", seat.campaign.pk)


@campaign_view("GET", "POST", gm_only=True)
def creature(request: Request, seat: Seat, creature_id: int | None = None) -> HttpResponse:
    """Edit one of the GM's creatures, or with no id add one."""
    row = Creature() if creature_id is None else seat.get(Creature, creature_id)
    form = CreatureForm(seat, row, posted(request), request.GET.get("name", ""))
    if submit(request, seat, lambda change: operations.save_creature(change, row, **form.cleaned_data), form):
        return redirect("encounter_tables", seat.campaign.pk)
    return _show(request, seat, form, open_creature="new" if creature_id is None else creature_id)


@campaign_view("POST", gm_only=True)
def remove_creature(request: Request, seat: Seat, creature_id: int) -> HttpResponse:
    submit(request, seat, partial(operations.remove_creature, row=seat.get(Creature, creature_id)))
    return redirect("encounter_tables", seat.campaign.pk)


@campaign_view("GET", "POST", gm_only=True)
def paste_tables(request: Request, seat: Seat) -> HttpResponse:
    return _paste(request, seat, PasteTablesForm(seat, posted(request)), open_table="pasted")


@campaign_view("GET", "POST", gm_only=True)
def paste_creatures(request: Request, seat: Seat) -> HttpResponse:
    return _paste(request, seat, PasteCreaturesForm(seat, posted(request)), open_creature="pasted")


def _paste(request: Request, seat: Seat, form: PasteForm, **opened: object) -> HttpResponse:
    """Save pasted rows. Warnings are too long for a notice, so with any the page is shown at once."""
    if not submit(request, seat, form.save, form):
        return _show(request, seat, form, **opened)
    if form.warnings:
        return _show(request, seat, warnings=form.warnings)
    return redirect("encounter_tables", seat.campaign.pk)
