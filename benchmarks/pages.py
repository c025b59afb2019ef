"""Times each kind of request against the floor, in the usual campaign and in one ten times its size."""

import re
import sys
from statistics import median
from typing import TYPE_CHECKING

from benchmarks.stage import Browser, megabytes, site
from tests.server import Server

if TYPE_CHECKING:
    from benchmarks.campaign import Furnished
    from benchmarks.works import Work

WARM_UP, ROUNDS, ROUNDS_AT_TEN_TIMES = 5, 100, 20
MAX_GROWTH, MAX_KILOBYTES, MAX_MEGABYTES = 12, 70, 200


def timed(server: Server, work: "Work", rows: "Furnished", rounds: int) -> tuple[float, float]:
    """The median seconds of the work, and of the floor, which is asked between its requests."""
    from tests.site.table import Table

    table = Table(rows.gm, rows.campaign)
    browser, asks, reply, times, floors = Browser(server, table.client), work.asks(table, rows), None, [], []
    for _ in range(WARM_UP + rounds):
        path, posted, htmx = asks.send(reply)
        reply = browser.ask(path, posted, htmx=htmx)
        assert reply.status_code == 200, (work.title, reply.status_code)
        times.append(reply.seconds)
        browser.ask("/floor/")  # the one after heavy work finds the processor's caches cold
        floors.append(browser.ask("/floor/").seconds)
    return median(times[WARM_UP:]), median(floors[WARM_UP:])


def kilobytes(browser: Browser, path: str) -> float:
    page = browser.ask(path)
    files = re.findall(r'(?:src|href)="(/static/[^"]+\.(?:css|js))"', page.text)
    return sum(len(reply.sent) for reply in (page, *map(browser.ask, files))) / 1000


def main() -> bool:
    misses = []

    def judged(figure: float, most: float, unit: str) -> str:
        misses.append(figure > most)
        return f"{figure:6.2f} {unit} of {most:<3} {'MISSED' if figure > most else '':6}"

    with site() as (server,):
        from benchmarks.campaign import build_campaign
        from benchmarks.works import LONGEST_PLAN, WORKS, count_queries
        from tests.site.table import Table

        usual, large = build_campaign(), build_campaign(10)
        print(f"{'':28}{'floor':>8}{'time':>11}{'against the floor':>22}{'at ten times':>19}{'queries':>17}")
        for work in WORKS:
            seconds, floor = timed(server, work, usual, ROUNDS)
            growth = timed(server, work, large, ROUNDS_AT_TEN_TIMES)[0] / seconds
            queries = [count_queries(work, rows) for rows in (usual, large)]
            misses.append(queries[0] != queries[1])
            times = f"{work.title:28}{floor * 1000:5.1f} ms{seconds * 1000:8.1f} ms"
            ratios = judged(seconds / floor, work.target, "×") + judged(growth, MAX_GROWTH, "×")
            print(f"{times}    {ratios}  {queries[0]} and {queries[1]}")
        seconds, _ = timed(server, LONGEST_PLAN, build_campaign(legs=200), 5)
        print(f"{LONGEST_PLAN.title:28}{judged(seconds, LONGEST_PLAN.target, 's')}")
        table = Table(usual.gm, usual.campaign)
        paths = {"the front page": "/", "the roster": table.url("roster"), "Today": table.url("today")}
        for name, path in paths.items():
            size = kilobytes(Browser(server, table.client), path)
            print(f"{name + ', compressed':28}{judged(size, MAX_KILOBYTES, 'KB')}")
        print(f"{'memory after the run':28}{judged(megabytes(server), MAX_MEGABYTES, 'MB')}")
    return not any(misses)


if __name__ == "__main__":
    sys.exit(not main())
