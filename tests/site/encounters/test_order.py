"""Changing the order of turns."""

import pytest

from movement_site.campaigns.models import Event
from movement_site.encounters.models import Encounter
from tests.site.routes.encounters import begin
from tests.site.table import Table, everything_stored, sign_up, text_of


def numbers(encounter):
    return [int(str(row).split()[-1]) for row in encounter.combatants.all()]


@pytest.mark.parametrize(
    ("moved", "before", "expected"),
    [(1, 4, [2, 3, 1, 4]), (4, 1, [4, 1, 2, 3]), (2, None, [1, 3, 4, 2])],
)
def test_a_drag_is_one_change(table, moved, before, expected):
    fight = begin(table, party="", copies=4)
    rows, events = dict(enumerate(fight.combatants.all(), 1)), Event.objects.count()
    table.do("reorder_combatant", rows[moved], before=rows[before].pk if before else "end")
    assert (numbers(fight), Event.objects.count()) == (expected, events + 1)
    table.undo()
    assert numbers(fight) == [1, 2, 3, 4]


@pytest.mark.parametrize("before", ["999999", "nobody"])
def test_a_drag_to_before_someone_who_has_gone_moves_nobody(table, before):
    fight = begin(table, party="", copies=2)
    table.do("reorder_combatant", fight.combatants.first(), before=before)
    assert "nobody was moved" in text_of(table.get("encounter", fight))
    assert numbers(fight) == [1, 2]


def test_a_drag_to_where_it_was_changes_nothing(table):
    fight = begin(table, party="", copies=2)
    before = everything_stored()
    table.do("reorder_combatant", fight.combatants.last(), before="end")
    assert everything_stored() == before


def test_an_order_that_initiative_sets_cannot_be_changed(db):
    table = Table.new_campaign(sign_up("gm"), "wfrp2")
    fight = begin(table, party="", copies=2)
    table.do("reorder_combatant", fight.combatants.first(), before="end")
    assert "initiative sets the order" in text_of(table.get("encounter", fight))


def test_the_gm_switches_turns_by_side_on_and_off(table, player):
    fight = begin(table, party="", copies=3)
    table.do("turns_by_side", fight, by_side="true")
    assert Encounter.objects.get().is_by_side
    assert "Turns are now taken by side." in text_of(player.get("encounter", fight))
    assert table.get("encounter", fight).text.count(">Act now<") == 2
    assert "Act now" not in text_of(player.get("encounter", fight))
    table.do("turns_by_side", fight, by_side="false")
    assert not Encounter.objects.get().is_by_side
