"""A campaign at the limits in the guide, with a long log: exporting it, importing that, and deleting it.

    .venv/bin/python -m benchmarks.full_campaign [0.1]

The number scales it. Meanwhile another campaign keeps making small changes, and the longest of those shows
whether the write lock was held. The copy is then exported too, and must be the same to the byte.
"""

import hashlib
import io
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any
from zipfile import ZipFile

from benchmarks.stage import Browser, megabytes, site

LOG_LINES, IMPORTED_STACKS = 100_000, 18_000
MOST_MEGABYTES, LONGEST_WAIT = 300, 2.0


def fill(scale: float) -> Any:
    """Return the table of a played sample, whose last rows of each kind are copied up to their limits."""
    from django.db import transaction

    from movement_site.campaigns.changes import logged_columns, snapshot
    from movement_site.campaigns.models import Event, Subject
    from movement_site.encounters.models import Combatant, EncounterStep, Feature
    from movement_site.hosting.storage import bulk
    from movement_site.journeys.models import Day, Journey, Leg, Stop
    from movement_site.maps.models import Chunk, Line, Map, Step
    from movement_site.rolls.models import Roll
    from movement_site.roster.models import Entry, Group, Item, Place, RememberedGear
    from movement_site.today.models import Happening
    from tests.site.routes.encounters import begin
    from tests.site.transfer.test_campaign import played

    table = played("becmi")
    campaign, fight = table.campaign, begin(table)

    def multiply(first: Any, **varied: Callable[[int], object]) -> list[int]:
        model, values = type(first), snapshot(first) | {"campaign_id": campaign.pk}
        wanted = int(model.max_per_campaign * scale) - model.objects.count()
        rows = (values | {name: vary(n) for name, vary in varied.items()} for n in range(wanted))
        bulk.insert(model, [name for name in logged_columns(model) if name != "id"], rows)
        return list(model.objects.order_by("pk").values_list("pk", flat=True))

    def in_turn(ids: list[int]) -> Callable[[int], int]:
        return lambda number: ids[number % len(ids)]

    def logged(before: dict[str, Any] | None, after: dict[str, Any]) -> dict[str, Any]:
        return {"model": "roster.item", "id": after["id"], "before": before, "after": after}

    named = "Number {}".format
    with transaction.atomic():
        groups = multiply(Group(), name=named)
        entries = multiply(Entry(kind="character", type="human"), name=named, group_id=in_turn(groups))
        multiply(Place(), name=named)
        multiply(Item(weight=1000), name=named, bearer_id=in_turn(entries))
        multiply(RememberedGear(weight=1000), name=named)
        journeys = multiply(Journey.objects.first(), name=named, is_current=lambda _: False)
        legs = multiply(Leg.objects.first(), key=str, position=int, journey_id=in_turn(journeys))
        multiply(Stop(position=0), name=named, leg_id=in_turn(legs))
        multiply(Day.objects.earliest("pk"), journey_id=lambda _: None)
        roll = Roll(day=1, name="Ann", title="Swimming", dice="d100: 37", outcome="She stays afloat.")
        multiply(roll, entry_id=in_turn(entries))
        multiply(Happening(day=1, minute="0", text="Met 8 wolves: got away."), group_id=in_turn(groups))

        in_each_fight = in_turn(multiply(fight, name=named))
        multiply(Combatant.objects.filter(entry=None).first(), encounter_id=in_each_fight)
        multiply(Feature(ground="rough", length="10"), encounter_id=in_each_fight)
        multiply(EncounterStep(event_number=1, round=1, sentence="Ann runs."), encounter_id=in_each_fight)

        maps = multiply(Map.objects.filter(has_hexes=True).first(), name=named)[2:]
        squares = {"across": lambda n: n // len(maps) % 15, "down": lambda n: n // len(maps) // 15}
        multiply(Chunk.objects.first(), map_id=in_turn(maps), labels=lambda _: {}, **squares)
        multiply(Line.objects.first(), map_id=in_turn(maps))
        multiply(Step.objects.earliest("pk"), group_id=in_turn(groups[3:]), number=int)

        items = [snapshot(item) for item in Item.objects.exclude(bearer=None)]
        lines = [[logged(None, item) for item in items[-int(IMPORTED_STACKS * scale) :]]]
        for number in range(int(LOG_LINES * scale) - campaign.events.count() - 1):
            item = items[number % len(items)]
            lines.append([logged(item | {"quantity": item["quantity"] + 1}, item)])
        campaign.refresh_from_db()
        events = Event.objects.bulk_create(
            Event(campaign=campaign, revision=number, sentence=named(number), rows=rows, request_key=number)
            for number, rows in enumerate(lines, campaign.revision + 1)
        )
        Subject.objects.bulk_create(
            Subject(event=event, model="roster.entry", row_id=event.rows[0]["after"]["bearer_id"])
            for event in events
        )
        campaign.revision = events[-1].revision
        campaign.save()
    return table


def digest(zipped: bytes) -> tuple[str, int]:
    """Return a hash of an export's JSON, and its size."""
    with ZipFile(io.BytesIO(zipped)) as archive, archive.open(part := archive.infolist()[0]) as text:
        return hashlib.file_digest(text, "sha256").hexdigest(), part.file_size


def main(scale: float) -> bool:
    with site() as (server,), ThreadPoolExecutor(1) as pool:
        from tests.site.table import Table, sign_up

        table = fill(scale)
        neighbour = Table.new_campaign(sign_up("neighbour"), "becmi")
        browser, other, waits = Browser(server, table.client), Browser(server, neighbour.client), []

        def measured(title: str, work: Callable[[], Any]) -> Any:
            start, running, own = time.perf_counter(), pool.submit(work), []
            while not (own and running.done()):
                reply = other.ask(neighbour.url("new_place"), {"name": f"Inn {len(waits) + len(own)}"})
                assert reply.revision, reply.status_code
                own.append(reply.seconds)
                time.sleep(0.5)
            waits.extend(own)
            print(
                f"{title}: {time.perf_counter() - start:.0f} s, the server's peak so far "
                f"{megabytes(server, peak=True):.0f} MB, the longest change meanwhile {max(own):.2f} s",
                flush=True,
            )
            return running.result()

        file = measured("Export", lambda: browser.ask(table.url("export_campaign"))).content
        read = measured("Import", lambda: browser.upload("/campaigns/import/", file))
        assert read.location, read.text
        copy = browser.ask(read.location, {}).location
        is_whole = digest(browser.ask(f"{copy}export/campaign.json").content) == digest(file)
        confirmation = {"confirmation": table.campaign.name}
        assert measured("Delete", lambda: browser.ask(table.url("delete_campaign"), confirmation)).location
        peak = megabytes(server, peak=True)
    print(
        f"{len(file) / 1e6:.1f} MB, {digest(file)[1] / 1e6:.0f} MB unpacked; came back whole: {is_whole}. "
        f"Targets: {MOST_MEGABYTES} MB, {LONGEST_WAIT} s"
    )
    return is_whole and peak <= MOST_MEGABYTES and max(waits) < LONGEST_WAIT


if __name__ == "__main__":
    sys.exit(not main(float(sys.argv[1]) if sys.argv[1:] else 1))
