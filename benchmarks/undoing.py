"""Undoing the largest changes: an import of 18,000 stacks, and the removal of a map of 40,000 hexes.

    .venv/bin/python -m benchmarks.undoing [0.1]

The number scales them. Each undo is a whole request, made in this process, and timed in CPU seconds.
"""

import gc
import sys
import time
from functools import partial
from typing import Any

from benchmarks.stage import site

ENTRIES, STACKS_EACH, SIDE, PATHS, STEPS = 900, 20, 200, 2000, 10_000
TARGET = 1.5


def import_roster(table: Any, scale: float) -> None:
    from movement_site.campaigns.changes import Change, commit
    from movement_site.roster.models import Entry, Item

    def add(change: Change) -> str:
        entries = [
            Entry(name=f"Name {number}", kind="character", type="human", group=table.group)
            for number in range(int(ENTRIES * scale))
        ]
        change.create(entries)
        change.create(
            [
                Item(bearer=entry, name=f"Thing {n}", weight=1000)
                for entry in entries
                for n in range(STACKS_EACH)
            ]
        )
        return "Imported a roster."

    commit(table.seat, add)


def remove_map(table: Any, scale: float) -> None:
    """Remove a map with its roads, and with a group's long track across it."""
    from movement_site.campaigns.changes import commit
    from movement_site.maps.models import Map, Step
    from movement_site.maps.operations import maps
    from tests.rules.maps.hex_worlds import random_map

    hex_map = random_map(2, int(SIDE * scale**0.5), water=0.1, paths=int(PATHS * scale))
    map = Map(name="Wide", scale=6000)
    commit(table.seat, partial(maps.create, map=map, hex_map=hex_map))
    Step.objects.bulk_create(
        Step(
            campaign=table.campaign, map=map, group=table.group, number=number, place="0101", believed="0101"
        )
        for number in range(int(STEPS * scale))
    )
    commit(table.seat, partial(maps.remove, map=map))


def time_undo(table: Any, title: str) -> bool:
    """Undo the latest change, print what that took, and return whether it met the target."""
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    events = table.campaign.events.values_list("pk", flat=True)
    event_id, rows = events[0], len(table.campaign.events.first().rows)
    with CaptureQueriesContext(connection) as queries:
        start = time.process_time()
        table.post("undo", event_id)
        seconds = time.process_time() - start
    print(f"{title}: {rows:,} rows, {seconds:.2f} s (target {TARGET} s), {len(queries)} queries")
    assert events[0] != event_id, "It was refused."
    return seconds < TARGET


def main(scale: float) -> bool:
    with site():
        from tests.site.table import Table, sign_up

        table = Table.new_campaign(sign_up("gm"), "becmi")
        gc.freeze()  # these two as the server does
        gc.set_threshold(20_000)
        import_roster(table, scale)
        results = [time_undo(table, "Undoing an import"), time_undo(table, "Undoing that undo")]
        remove_map(table, scale)
        results += [time_undo(table, "Undoing a map's removal"), time_undo(table, "Undoing that undo")]
    return all(results)


if __name__ == "__main__":
    sys.exit(not main(float(sys.argv[1]) if sys.argv[1:] else 1))
