"""The requests that are measured. Each yields its next request, and is sent the reply to it."""

import re
from collections.abc import Callable, Generator
from itertools import count, cycle
from random import Random
from typing import Any, NamedTuple

from django.db import connection
from django.test.utils import CaptureQueriesContext

from benchmarks.campaign import Furnished
from movement_site.encounters.loading import load_encounter
from movement_site.encounters.models import Encounter, Feature
from movement_site.encounters.tracker import Tracker
from rules.encounters.paces import Effort
from tests.site.routes.encounters import begin
from tests.site.table import HTMX, Table, forms_in, sent_by, with_next_die


class Ask(NamedTuple):
    path: str
    posted: dict[str, Any] | None = None
    htmx: bool = True


Asks = Generator[Ask, Any, None]
GROUND = {
    "solid": "22:0-16 22:18-39 31:0-8 31:10-39",
    "rough": " ".join(f"{row}:4-14" for row in range(24, 30)),
}
SHEET = """Name: {name}
Class: Cleric 3    Alignment: Lawful
STR 11  INT 9  WIS 16  DEX 10  CON 12  CHA 13
Spells: Cure light wounds, Light
Equipment: chain mail, shield, mace, holy symbol, backpack (6 torches, tinder box, 50' rope,
  1 week iron rations), 2 vials of holy water
Money: {coins} gp, 40 sp
"""


def poll(table: Table, rows: Furnished) -> Asks:
    table.campaign.refresh_from_db()
    while True:
        yield Ask(f"{table.url('pulse')}?seen={table.campaign.revision}")


def calculator(table: Table, rows: Furnished) -> Asks:
    """One with a distribution to draw and dice to offer, asked something new each time."""
    for yards in count(1):
        yield Ask(f"/rules/wfrp1/fall/?yards={yards}&kind=fall&acrobatics=false")


def journey(table: Table, rows: Furnished) -> Asks:
    """As the page sends it while the forecast's folds are closed, and one leg has been typed in."""
    page = table.get("journey", rows.journey)
    folds = re.findall(r'<details class="more" id="([\w-]+)"', page.text)
    untouched = set(re.findall(r'<section id="(legs-\d+)"', page.text)) - {"legs-2"}
    plan = sent_by(page, "plan") | {"closed_folds": " ".join(folds), "untouched_legs": " ".join(untouched)}
    for miles in count(100):
        yield Ask(table.url("journey", rows.journey), plan | {"legs-2-miles": miles})


def open_plan(table: Table, rows: Furnished) -> Asks:
    while True:
        yield Ask(table.url("journey", rows.journey), htmx=False)


def item_edit(table: Table, rows: Furnished) -> Asks:
    """A press of + and then of −, in turn."""
    reply = table.get("entry", rows.item.bearer_id)
    for difference in cycle([1, -1]):
        row = sent_by(reply, f"stack-{rows.item.pk}")
        reply = yield Ask(table.url("item_stack", rows.item), row | {"by": difference})


def turn(table: Table, rows: Furnished) -> Asks:
    reply = table.get("encounter", begin(table, gap=1000))
    while True:
        form, sent = next(each for each in forms_in(reply) if each[0].get("id", "").startswith("turn"))
        option = re.findall(r'name="option" value="(\w+-right|end)"', reply.text)[0]
        reply = yield Ask(form["action"], sent | {"option": option})


def grid_turn(table: Table, rows: Furnished) -> Asks:
    """A move to a cell at random, on 40 × 40 with walls and rough ground. The reply shades the next reach."""
    foes = rows.company.entries.count() // 4
    fight, random = begin(table, board="", gap=30, copies=foes), Random(0)
    Encounter.objects.filter(pk=fight.pk).update(columns=40, rows=40)
    for ground, cells in GROUND.items():
        Feature.objects.create(campaign=table.campaign, encounter=fight, ground=ground, cells=cells)
    fight.refresh_from_db()
    reply = table.get("encounter", fight)
    while True:
        form, sent = next(each for each in forms_in(reply) if each[0].get("id", "").startswith("turn"))
        reach = Tracker(load_encounter(table.seat, fight)).turn.reach
        cells = sorted(cell for cell, effort in reach.items() if effort is Effort.STRIKE)
        move = (
            {"option": "encounter", "to": fight.paper.shape.name_of(random.choice(cells))}
            if cells
            else {"option": "end"}
        )
        reply = yield Ask(form["action"], sent | move)


def roster(table: Table, rows: Furnished) -> Asks:
    while True:
        yield Ask(table.url("roster"), htmx=False)


def advice(table: Table, rows: Furnished) -> Asks:
    while True:
        yield Ask(table.url("advice", rows.company), htmx=False)


def stores(table: Table, rows: Furnished) -> Asks:
    while True:
        yield Ask(table.url("stores", rows.company), htmx=False)


def pasted_sheets(table: Table, rows: Furnished) -> Asks:
    """The page that shows what was read, which reads the text afresh. Five sheets for each 12 members."""
    numbers = range(5 * rows.company.entries.count() // 12)
    text = "\n".join(SHEET.format(name=f"Hero {number}", coins=20 + number) for number in numbers)
    address = table.do("import_roster", pasted=text).url
    while True:
        yield Ask(address, htmx=False)


def today(table: Table, rows: Furnished) -> Asks:
    """With the journey under way, so that the page has a forecast to make."""
    table.do("set_out_on", rows.journey)
    while True:
        yield Ask(f"{table.url('today')}?group={rows.company.pk}", htmx=False)


def road_day(table: Table, rows: Furnished) -> Asks:
    """The same quiet day each time: it is played with a real die, and then undone."""
    table.do("set_out_on", rows.journey)
    table.get("today", dice="real")
    tray = sent_by(table.post("play_day", rows.company), "real-dice")
    del tray["request_key"]
    while True:
        yield Ask(table.url("play_day", rows.company), with_next_die(tray, 6) | {"go": "yes"})
        undo(table, "journeys.day")


def delve_turn(table: Table, rows: Furnished) -> Asks:
    """Always the first, which has no wandering check."""
    table.do("leave_place", rows.company)
    table.do("enter_place", rows.company, **{"enter-name": "The deeps"})
    while True:
        yield Ask(table.url("next_turn", rows.company), {"action": "advance"})
        undo(table, "today.delve")


def undo(table: Table, model_label: str) -> None:
    """Undo the latest event, which must have written a row of that model."""
    event = table.campaign.events.latest("revision")
    assert any(row["model"] == model_label for row in event.rows), event
    table.do("undo", event)


class Work(NamedTuple):
    title: str
    asks: Callable[[Table, Furnished], Asks]
    target: float  # as a multiple of the floor


WORKS = [
    Work("an unchanged poll", poll, 1.2),
    Work("a calculator's live result", calculator, 2),
    Work("a journey's live result", journey, 8),
    Work("an item's − or +", item_edit, 6),
    Work("a turn on the line", turn, 10),
    Work("a turn on a grid", grid_turn, 12),
    Work("the roster page", roster, 15),
    Work("advice", advice, 20),
    Work("the stores", stores, 15),
    Work("reading five pasted sheets", pasted_sheets, 15),
    # These come last, since they move the company.
    Work("the Today page", today, 15),
    Work("a day on the road", road_day, 15),
    Work("a turn underground", delve_turn, 15),
]

LONGEST_PLAN = Work("opening a plan of 200 legs", open_plan, 1.5)  # its target is in seconds


def count_queries(work: Work, rows: Furnished) -> int:
    """Of the second request, which is like all that follow it. It runs in this process."""
    table = Table(rows.gm, rows.campaign)
    asks, reply = work.asks(table, rows), None
    for _ in range(2):
        path, posted, htmx = asks.send(reply)
        send = table.client.get if posted is None else table.client.post
        with CaptureQueriesContext(connection) as queries:
            reply = send(path, posted, headers=HTMX if htmx else None)
        assert reply.status_code == 200
    return len(queries)
