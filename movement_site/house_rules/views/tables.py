"""Editing a table where it stands on the screen: all of it, one row of a list, or by pasting rows."""

from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from movement_site.campaigns.access import Seat, campaign_view
from movement_site.house_rules.forms.editing import RowEdit, TableEdit
from movement_site.house_rules.forms.rows import blank_row, row_texts
from movement_site.house_rules.forms.texts import PasteForm
from movement_site.house_rules.listing import listed_rows
from movement_site.house_rules.views.proposing import propose
from movement_site.house_rules.views.screen import address_of, screen_context
from movement_site.roster.models import Entry
from movement_site.ui.http import Request, as_id, posted
from rules.calculators.keyed_tables import KeyedTable
from rules.calculators.tables import RuleTable
from rules.loads.own_types import type_from


def _table(seat: Seat, table_slug: str) -> RuleTable[Any]:
    if table_slug not in seat.system.tables:
        raise Http404
    return seat.system.tables[table_slug]


def _list(seat: Seat, table_slug: str) -> KeyedTable[Any]:
    """Return a table to which a campaign can add rows of its own, or answer with a 404."""
    found = _table(seat, table_slug)
    if not (isinstance(found, KeyedTable) and found.most_own):
        raise Http404
    return found


def _after_saving(seat: Seat, rule_table: RuleTable[Any]) -> str:
    """Return the address of a long list, where there may be more to add, or else of the table's panel."""
    if rule_table in seat.system.lists:
        return f"{reverse('rule_table', args=[seat.campaign.pk, rule_table.id])}#editor"
    return address_of(seat, rule_table)


@campaign_view("GET", "POST", gm_writes=True)
def table(request: Request, seat: Seat, table_slug: str) -> HttpResponse:
    """Edit a whole table. A long list is only shown, and to players too, since it is edited row by row."""
    rule_table, ruleset = _table(seat, table_slug), seat.system.ruleset
    if rule_table not in seat.system.lists:
        seat.require_gm()
        return _edit(request, seat, TableEdit(rule_table, seat.system, posted(request)))
    rows = listed_rows(rule_table, ruleset)
    return render(request, "house_rules/list.html", {**screen_context(seat, rule_table), "rows": rows})


@campaign_view("GET", "POST", gm_only=True)
def row(request: Request, seat: Seat, table_slug: str, row_key: str = "") -> HttpResponse:
    """Edit one row of a list, or add one. With `entry`, a new type starts from that entry's figures."""
    rule_table, ruleset = _list(seat, table_slug), seat.system.ruleset
    if row_key and row_key not in ruleset[rule_table] and request.method == "GET":
        raise Http404
    new = blank_row(rule_table)
    if entry_id := as_id(request.GET.get("entry", "")):
        entry = seat.get(Entry, entry_id)
        if entry.catalogue.table is not rule_table:
            raise Http404
        new = row_texts(rule_table, "", entry.name, dict(type_from(entry.outfit)))
    edit = RowEdit(rule_table, seat.system, posted(request), row_key, new)
    # A form that has only just opened is not wrong for having no name yet.
    return _edit(request, seat, edit, is_blank=request.method == "GET" and not (row_key or entry_id))


def _edit(request: Request, seat: Seat, edit: TableEdit, *, is_blank: bool = False) -> HttpResponse:
    if is_blank or (edit.rows.were_rearranged and request.POST["rows"].startswith("add")):
        edit.excuse_empty_boxes()
    ruleset = None if edit.value is None else seat.system.ruleset.changing({edit.table: edit.value})
    return propose(
        request,
        seat,
        ruleset,
        "house_rules/edit.html",
        {**screen_context(seat, edit.table), "edit": edit, "otherwise": edit.error},
        edit.rows.forms,
        then=_after_saving(seat, edit.table),
        may_save=not edit.has_conflict,
        redraw=edit.rows.were_rearranged,
    )


@campaign_view("GET", "POST", gm_only=True)
def paste(request: Request, seat: Seat, table_slug: str) -> HttpResponse:
    """Add to a list, or change it, from the rows of a spreadsheet."""
    rule_table = _list(seat, table_slug)
    form = PasteForm(seat.system, rule_table, posted(request))
    pasted = form.pasted if form.is_valid() else None
    context = {"form": form, "notes": pasted.warnings if pasted else [], "otherwise": "Paste some rows."}
    return propose(
        request,
        seat,
        seat.system.ruleset.changing({rule_table: pasted.value}) if pasted else None,
        "house_rules/paste.html",
        screen_context(seat, rule_table) | context,
        [form],
        then=_after_saving(seat, rule_table),
    )


@campaign_view("GET", "POST", gm_only=True)
def reset(request: Request, seat: Seat, table_slug: str) -> HttpResponse:
    """Put a table back to the book, after saying what that changes."""
    rule_table = _table(seat, table_slug)
    return propose(
        request,
        seat,
        seat.system.ruleset.changing({rule_table: rule_table.book}),
        "house_rules/reset.html",
        screen_context(seat, rule_table) | {"is_unsaved": False},
        then=address_of(seat, rule_table),
    )
