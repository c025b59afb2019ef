"""Fifty signed-in clients read and write one campaign for a minute. Then every write is accounted for.

Each is a player who takes coins from one shared chest, sends every request twice as a retry would, and reads
pages in between. With DATABASE_URL set, which must name an empty database, two processes serve them.

    .venv/bin/python -m benchmarks.crowd paced

That runs them at a table's pace instead, as ten tables of five and as one of fifty, after one table of six
for comparison. Each polls as a page does, fetches its page again when the campaign has changed, and takes
a coin every ten seconds.
"""

import os
import re
import secrets
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import median, quantiles
from typing import Any

from benchmarks.stage import Browser, Reply, site
from tests.server import Server

CLIENTS, SECONDS, COINS = 50, 60, 1_000_000
PACED_SECONDS, WRITE_EVERY, PAGES = 30, 10, ("today/", "")
MOST_FLOORS, LONGEST_DELAY = 20, 2.0
REFRESHING = Path(__file__).parents[1] / "movement_site/ui/static/ui/editing/refreshing.js"


def seat_players(count: int) -> tuple[Any, Any, list[tuple[Any, int]]]:
    """Return a new campaign's table, its chest of coins, and each player with their character's id."""
    from benchmarks.campaign import build_campaign
    from tests.site.table import Table, sign_up

    rows = build_campaign()
    table = Table(rows.gm, rows.campaign)
    table.group = rows.company
    chest = table.give(table.add("Chest mule", "mount", "mule", is_shared="true"), "Penny", COINS, weight=0)
    players = [table.seat_player(sign_up(f"player{rows.campaign.pk}-{number}")) for number in range(count)]
    return table, chest, [(player, player.add("Taker").pk) for player in players]


def taking(taker: int) -> dict[str, object]:
    return {"to": f"bearer:{taker}", "quantity": 1, "request_key": secrets.token_hex(8)}


def visit(
    browsers: list[Browser], root: str, chest: int, taker: int, until: float
) -> tuple[list[Reply], int]:
    """Every reply, and how many coins were acknowledged as taken."""
    replies, taken = [], 0
    while time.monotonic() < until:
        take = taking(taker)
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
        from movement_site.roster.models import Item

        table, chest, players = seat_players(CLIENTS)
        logged, until = table.campaign.events.count(), time.monotonic() + SECONDS
        with ThreadPoolExecutor(CLIENTS) as pool:
            visits = {
                taker: pool.submit(
                    visit,
                    [Browser(server, player.client) for server in servers],
                    table.url("roster"),
                    chest.pk,
                    taker,
                    until,
                )
                for player, taker in players
            }
        replies = [reply for visited in visits.values() for reply in visited.result()[0]]
        acknowledged = Counter({taker: visited.result()[1] for taker, visited in visits.items()})
        acknowledged[chest.bearer_id] = COINS - (writes := acknowledged.total())
        stored = Counter[int]()
        for item in Item.objects.filter(name="Penny"):
            stored[item.bearer_id] += item.quantity
        astray = (acknowledged - stored).total() + (stored - acknowledged).total()
        astray += abs(table.campaign.events.count() - logged - writes)

    failures = sum(reply.status_code not in (200, 302) for reply in replies)
    cuts = quantiles((reply.seconds for reply in replies), n=20)
    print(
        f"{CLIENTS} clients for {SECONDS} s on {'PostgreSQL, two processes' if is_shared else 'SQLite'}: "
        f"{len(replies):,} requests, {writes:,} writes, {failures} failed, {astray} lost or doubled; "
        f"median {cuts[9]:.2f} s, 95% within {cuts[18]:.2f} s"
    )
    return writes > 0 and not (failures or astray)


@dataclass
class Screen:
    """One player with a page open. Its moments are by `time.monotonic`."""

    browser: Browser
    root: str
    page: str
    chest: int
    taker: int
    waits: list[float] = field(default_factory=list)
    written: list[tuple[int, float]] = field(default_factory=list)  # each revision, and when it was sent
    shown: list[tuple[int, float]] = field(default_factory=list)  # each revision, and when it arrived

    def play(self, poll_every: float, until: float) -> None:
        """Poll and write until the time is up, and then poll until the last change is shown."""
        dice, start = Random(self.taker), time.monotonic()
        next_poll, next_write = (start + dice.uniform(0, gap) for gap in (poll_every, WRITE_EVERY))
        while True:
            is_writing = next_write < min(next_poll, until)
            time.sleep(max((next_write if is_writing else next_poll) - time.monotonic(), 0))
            now = time.monotonic()
            if is_writing:
                reply = self._ask(f"items/{self.chest}/give/", taking(self.taker))
                self.written.append((int(reply.revision or ""), now))
                next_write += WRITE_EVERY
                continue
            if self._ask(f"pulse/?seen={self.shown[-1][0]}").has_event:
                self.refresh()
            elif now > until + 2 * poll_every:
                return
            while next_poll < time.monotonic():
                next_poll += poll_every

    def refresh(self) -> None:
        seen = re.findall(r'data-seen="(\d+)"', self._ask(self.page).text)[0]
        self.shown.append((int(seen), time.monotonic()))

    def delay(self, revision: int, sent: float) -> float:
        """Return how long a change took to appear here."""
        return next((at for seen, at in self.shown if seen >= revision), float("inf")) - sent

    def _ask(self, path: str, posted: dict[str, object] | None = None) -> Reply:
        reply = self.browser.ask(self.root + path, posted)
        assert reply.status_code in (200, 302), reply.status_code
        self.waits.append(reply.seconds)
        return reply


def paced(table_count: int, players_each: int, server: Server) -> bool:
    """Seat so many tables, play, and print how long their players waited."""
    poll_every = int(re.findall(r"POLL_EVERY = (\d+)", REFRESHING.read_text())[0]) / 1000
    screens, pages = [], cycle(PAGES)
    for _ in range(table_count):
        table, chest, players = seat_players(players_each)
        for player, taker in players:
            screens.append(
                Screen(Browser(server, player.client), table.url("roster"), next(pages), chest.pk, taker)
            )
    for screen in screens:
        screen.refresh()
        screen.waits.clear()
    floor = median(screens[0].browser.ask("/floor/").seconds for _ in range(100))
    until = time.monotonic() + PACED_SECONDS
    with ThreadPoolExecutor(CLIENTS) as pool:
        list(pool.map(lambda screen: screen.play(poll_every, until), screens))

    waits = [wait for screen in screens for wait in screen.waits]
    delays = [
        max(screen.delay(*change) for screen in screens if screen.root == writer.root)
        for writer in screens
        for change in writer.written
    ]
    usual = quantiles(waits, n=20)[18]
    print(
        f"{table_count} × {players_each} players for {PACED_SECONDS} s: {len(waits):,} requests, "
        f"{sum(len(screen.shown) - 1 for screen in screens):,} of them pages; floor {floor * 1000:.1f} ms; "
        f"95% within {usual:.2f} s, {usual / floor:.0f} × floor (target {MOST_FLOORS}); "
        f"a change on every screen in {median(delays):.1f} s, at worst {max(delays):.1f} s "
        f"(target {LONGEST_DELAY} s)",
        flush=True,
    )
    return usual <= MOST_FLOORS * floor and max(delays) <= LONGEST_DELAY


def main_paced() -> bool:
    with site() as (server,):
        results = [paced(*tables, server) for tables in ((1, 6), (10, CLIENTS // 10), (1, CLIENTS))]
    return all(results)


if __name__ == "__main__":
    sys.exit(not (main_paced() if sys.argv[1:] == ["paced"] else main()))
