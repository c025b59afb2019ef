"""Whatever a campaign's tables are, within their bounds, every page gives an answer or a clear refusal."""

import json
from random import Random

import pytest
from django.db import transaction

from movement_site.campaigns.changes import commit
from movement_site.encounters.models import Encounter
from movement_site.house_rules.operations import change_rules
from movement_site.house_rules.proposal import Proposal
from movement_site.journeys.models import Journey
from movement_site.maps.models import Map
from movement_site.roster.models import Entry
from rules.calculators.calculator import Origin
from rules.registry import SYSTEMS
from tests.site.table import Table, forms_in, sign_up
from tests.strategies import random_ruleset

SEEDS = range(3)
PLACES = ["roster", "today", "journeys", "encounters", "encounter_tables", "campaign_screen", "log"]


def adopt(table, ruleset):
    """Save a ruleset, with the first choice in place of anything that is removed."""
    asked = Proposal(table.seat, ruleset, {}).fields
    answers = {
        name: field.choices[1][0] if name.startswith("replace") else "true" for name, field in asked.items()
    }
    commit(table.seat, lambda change: change_rules(change, Proposal(table.seat, ruleset, answers)))


def addresses(table):
    yield from map(table.url, PLACES)
    for view in ("advice", "haul", "stores"):
        yield table.url(view, table.group)
    for entry in {entry.kind: entry for entry in Entry.objects.all()}.values():
        yield from (table.url(view, entry) for view in ("entry", "entry_stats"))
        yield table.url("new_entry", entry.kind)
    for model, view in ((Journey, "journey"), (Map, "map"), (Encounter, "encounter")):
        yield from (table.url(view, row) for row in model.objects.all())
    for calculator in table.seat.system.calculators:
        yield f"{table.url('group_calculator', calculator.slug)}?dice=all"


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("system", SYSTEMS)
def test_every_page_answers_or_refuses(db, system, seed):
    table = Table.new_campaign(sign_up("gm"), system, sample=True)
    adopt(table, random_ruleset(SYSTEMS[system], Random(f"{system} {seed}")))
    assert len(table.campaign.tables) > 5
    replies = {address: table.client.get(address, follow=True) for address in addresses(table)}
    for address in (table.url("today"), *(table.url("encounter", row) for row in Encounter.objects.all())):
        for form, values in forms_in(replies[address]):
            if form.get("method") == "post" and form.get("action", "").startswith(table.url("roster")):
                with transaction.atomic():
                    replies[form["action"]] = table.client.post(form["action"], values, follow=True)
                    transaction.set_rollback(True)
    table.post("set_out_on", Journey.objects.first())
    for day in range(2):
        table.pass_by()
        replies[day] = table.client.post(table.url("play_day", table.group), follow=True)
    assert {
        address: reply.status_code
        for address, reply in replies.items()
        if reply.status_code not in (200, 422)
    } == {}


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_any_ruleset_comes_back_from_its_json_and_is_marked_on_the_screen(system, seed):
    ruled = system.under(random_ruleset(system, Random(seed)))
    assert system.read_ruleset(json.loads(json.dumps(ruled.changed_tables))) == ruled.ruleset
    unmarked = [
        rule.text
        for (panel, _), book in zip(ruled.marked_screen, system.screen, strict=True)
        for rule in panel.rules
        if rule not in book.rules and rule.origin is not Origin.HOUSE
    ]
    assert not unmarked, unmarked
