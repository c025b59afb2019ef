"""Times importing a roster of 18,000 stacks, and downloading it as XLSX. The requests run in this process."""

import gc
import sys
import time
from collections.abc import Callable
from typing import Any

from django.db import connection
from django.test.utils import CaptureQueriesContext

from benchmarks.stage import site

ENTRIES, MAX_XLSX_SECONDS = 900, 1.5
GEAR = (
    "chain mail, shield, sword, dagger, short bow, 20 arrows, holy symbol, lantern, 2 flasks of oil, "
    "mirror, 30 gp, 12 sp, backpack (6 torches, tinder box, rope, iron rations, 12 iron spikes, wolfsbane)"
)


def roster_text(entries: int) -> str:
    """Return character sheets of 20 stacks each. One of those has a name that no other sheet has."""
    return "\n".join(
        f"Name: Hero {number}\nEquipment: {GEAR}, idol of {_word_for(number)} (15 cn)"
        for number in range(entries)
    )


def _word_for(number: int) -> str:
    return "Z" + "".join("aeioulmnrt"[int(digit)] for digit in str(number))


def measured(request: Callable[[], Any]) -> tuple[float, int]:
    """Return a request's CPU seconds and its number of queries."""
    with CaptureQueriesContext(connection) as queries:
        start = time.process_time()
        assert request().status_code in (200, 302)
        return time.process_time() - start, len(queries)


def import_and_export(entries: int) -> dict[str, tuple[float, int]]:
    """Return the seconds and queries of saving so many pasted sheets, and then of their XLSX."""
    from movement_site.roster.models import Item
    from tests.site.table import Table, sign_up

    table = Table.new_campaign(sign_up(f"keeper{entries}"), "becmi")
    check = table.do("import_roster", pasted=roster_text(entries)).url
    saving = measured(lambda: table.client.post(check, {"save": "yes", "group": table.group.pk}))
    assert Item.objects.filter(campaign=table.campaign).count() == 20 * entries
    return {"import": saving, "XLSX": measured(lambda: table.get("export_roster", "xlsx"))}


def main() -> bool:
    with site():
        small = import_and_export(ENTRIES // 10)
        gc.freeze()  # these two as the server does
        gc.set_threshold(20_000)
        large = import_and_export(ENTRIES)
    for title, (seconds, queries) in large.items():
        print(f"{title:8}{seconds:6.2f} s, {queries} queries ({small[title][1]} at a tenth of the size)")
    is_met = large["XLSX"][0] <= MAX_XLSX_SECONDS and large["XLSX"][1] == small["XLSX"][1]
    print(f"The XLSX's target of {MAX_XLSX_SECONDS} s is {'met' if is_met else 'MISSED'}.")
    return is_met


if __name__ == "__main__":
    sys.exit(not main())
