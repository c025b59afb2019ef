"""A small fight on a grid, and the GM's strokes and drags on it."""

from movement_site.encounters.models import Encounter
from rules.encounters.cells import unpack
from tests.site.routes.encounters import begin, make
from tests.site.table import HTMX


def empty_grid(table, shape="squares", columns=12, rows=10):
    encounter = begin(table, party="", foes="")
    Encounter.objects.filter(pk=encounter.pk).update(
        is_on_grid=True, cell_shape=shape, columns=columns, rows=rows
    )
    return Encounter.objects.get(pk=encounter.pk)


def stand(table, encounter, name, cell, **fields):
    """Make someone on the spot, in a cell."""
    row = make(table, encounter, name, **fields)
    encounter.combatants.filter(pk=row.pk).update(at=str(*encounter.paper.read(cell)))
    return row


def cell_of(row):
    row.refresh_from_db()
    return row.encounter.paper.shape.name_of(int(row.at))


def paint(table, encounter, brush, cells, stroke="freehand"):
    sent = {"brush": getattr(brush, "pk", brush), "stroke": stroke, "cells": cells}
    return table.post("paint_grid", encounter, headers=HTMX, **sent)


def put(table, encounter, row, cell):
    return table.post("put_on_grid", encounter, headers=HTMX, who=row.pk, cell=cell)


def painted(encounter):
    """The names of each feature's cells, row by row, for those that have any."""
    shape = encounter.paper.shape
    return {
        str(feature): " ".join(map(shape.name_of, sorted(unpack(shape, feature.cells))))
        for feature in encounter.features.exclude(cells="")
    }
