"""Fifty signed-in clients read and write one campaign for a minute. Then every write is accounted for.

Each is a player who takes coins from one shared chest, sends every request twice as a retry would, and reads
pages in between. With DATABASE_URL set, which must name an empty database, two processes serve them.
"""

import os
import secrets
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from statistics import quantiles

from benchmarks.stage import Browser, Reply, site

CLIENTS, SECONDS, COINS = 50, 60, 1_000_000


def visit(
    browsers: list[Browser], root: str, chest: int, taker: int, until: float
) -> tuple[list[Reply], int]:
    """Every reply, and how many coins were acknowledged as taken."""
    replies, taken = [], 0
    while time.monotonic() < until:
        take = {"to": f"bearer:{taker}", "quantity": 1, "request_key": secrets.token_hex(8)}
        sent = [each.ask(f"{root}items/{chest}/give/", take) for each in (browsers[0], browsers[-1])]
        taken += any(reply.status_code == 302 for reply in sent)
        reads = ("pulse/?seen=0", "today/", "pulse/?seen=0", "log/", "")
        replies += [
            reply._replace(sent=b"") for reply in (*sent, *(browsers[0].ask(root + path) for path in reads))
        ]
        browsers.reverse()
    return replies, taken


def main() -> bool:
    is_shared = "DATABASE_URL" in os.environ
    with site(processes=2 if is_shared else 1) as servers:
        from benchmarks.campaign import build_campaign
        from movement_site.roster.models import Entry, Item
        from tests.site.table import Table, sign_up

        rows = build_campaign()
        table = Table(rows.gm, rows.campaign)
        table.group = rows.company
        chest = table.give(
            table.add("Chest mule", "mount", "mule", is_shared="true"), "Penny", COINS, weight=0
        )
        players = [table.seat_player(sign_up(f"player{number}")) for number in range(CLIENTS)]
        takers: list[Entry] = [player.add("Taker") for player in players]
        logged, until = rows.campaign.events.count(), time.monotonic() + SECONDS
        with ThreadPoolExecutor(CLIENTS) as pool:
            visits = [
                pool.submit(
                    visit,
                    [Browser(each, player.client) for each in servers],
                    table.url("roster"),
                    chest.pk,
                    taker.pk,
                    until,
                )
                for player, taker in zip(players, takers, strict=True)
            ]
        replies = [reply for each in visits for reply in each.result()[0]]
        acknowledged = Counter(
            {taker.pk: each.result()[1] for taker, each in zip(takers, visits, strict=True)}
        )
        acknowledged[chest.bearer_id] = COINS - (writes := acknowledged.total())
        stored = Counter[int]()
        for item in Item.objects.filter(name="Penny"):
            stored[item.bearer_id] += item.quantity
        astray = (acknowledged - stored).total() + (stored - acknowledged).total()
        astray += abs(rows.campaign.events.count() - logged - writes)

    failures = sum(reply.status_code not in (200, 302) for reply in replies)
    cuts = quantiles((reply.seconds for reply in replies), n=20)
    print(
        f"{CLIENTS} clients for {SECONDS} s on {'PostgreSQL, two processes' if is_shared else 'SQLite'}: "
        f"{len(replies):,} requests, {writes:,} writes, {failures} failed, {astray} lost or doubled; "
        f"median {cuts[9]:.2f} s, 95% within {cuts[18]:.2f} s"
    )
    return writes > 0 and not (failures or astray)


if __name__ == "__main__":
    sys.exit(not main())
