"""The reply to a press of − or +, which is only what can have changed."""

import re

import pytest

from movement_site.roster.models import Item
from tests.site.table import HTMX, Table, sent_by, sign_up, text_of


@pytest.fixture
def table(db):
    return Table.new_campaign(sign_up("gm"), "becmi")


def press(table, item, by):
    sent = sent_by(table.get("entry", item.bearer_id), f"stack-{item.pk}")
    return table.post("item_stack", item, **sent, by=by, headers=HTMX)


def parts_of(reply):
    """The ids of the elements that a reply puts in."""
    return set(re.findall(r'id="([\w-]+)"[^<>]*hx-swap-oob="morph"', reply.text))


def test_a_press_brings_the_item_its_container_and_the_loads_above_it(table):
    ann, horse = table.add("Ann"), table.add("Dobbin", "mount", "riding_horse")
    table.add("Bo")
    table.seat_on(ann, horse)
    table.do("new_item", ann, name="sword, backpack (6 torches)", quantity=1)
    torches = Item.objects.get(quantity=6)
    reply = press(table, torches, 1)
    assert parts_of(reply) == {
        *(f"{part}-group-{table.group.pk}" for part in ("why", "room")),
        *(f"line-entry-{entry.pk}" for entry in (ann, horse)),
        *(f"item-{pk}" for pk in (torches.pk, torches.inside_id)),
        *(f"{part}-{ann.pk}" for part in ("packing", "steps", "notes")),
    }
    assert "holds 140 of 400 cn" in text_of(reply)
    assert f"{int(table.loaded(horse).load):,} cn" in text_of(reply)


def test_a_press_in_a_fold_brings_the_folds_own_line(table):
    porter = table.add("Porter", copies=2)
    first = table.group.entries.first()
    assert f"line-fold-{first.pk}" in parts_of(press(table, table.give(porter, "Torch", 2), -1))


def test_a_press_that_changes_a_speed_brings_the_whole_group(table):
    table.add("Bo")
    coins = table.give(table.add("Ann"), "Gold coins", 400)
    reply = press(table, coins, 1)
    assert parts_of(reply) == {f"section-{table.group.pk}"}
    assert "Ann is slowest" in text_of(reply)


def test_a_press_with_a_new_state_brings_the_whole_group(table):
    torches = table.give(table.add("Ann"), "Torch", 2)
    assert parts_of(table.restack(torches, state="kept", by=1, headers=HTMX)) == {f"section-{table.group.pk}"}
    assert Item.objects.values_list("quantity", "state").get() == (3, "kept")
