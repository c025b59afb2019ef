import re

import pytest

from movement_site.roster.models import Entry, Item
from rules.registry import SYSTEMS
from tests.rules.loads.advice_worlds import random_world
from tests.site.table import Table, everything_stored, sign_up, text_of


def keys(table):
    return re.findall(r'name="advice" value="(\w+)"', table.get("advice", table.group).text)


def apply(table, key, **data):
    """Returns the page that follows, with its notice."""
    return text_of(table.client.post(table.url("advice", table.group), {"advice": key, **data}, follow=True))


@pytest.fixture
def silver(table):
    """Durgan has 412 cn, which is 12 too many for 24 miles a day."""
    durgan = table.add("Durgan", type="dwarf")
    table.add("Old Tam", "mount", "mule")
    table.give(durgan, "Chain mail")
    return table.give(durgan, "Silver coins", 12)


def test_the_page_gives_the_move_and_its_gain(table, silver):
    assert table.url("advice", table.group) in table.get("roster").text
    page = text_of(table.get("advice", table.group))
    assert (
        "24 miles a day up from 18 miles a day Move 12 × Silver coins from Durgan to Old Tam. 12 cn" in page
    )
    assert "Why no faster Old Tam can go no faster, even unladen." in page


def test_applying_gives_the_promised_speed_and_leaves_no_more_to_advise(table, silver):
    page = apply(table, keys(table)[0])
    assert "move 12 × Silver coins from Durgan to Old Tam. The party can now make 24 miles a day." in page
    assert (table.group_speed(), Item.objects.get(pk=silver.pk).bearer.name) == ("24 miles a day", "Old Tam")
    assert keys(table) == []


def test_several_moves_are_one_event_and_one_undo(table):
    cart = table.add("Cart", "vehicle", "cart")
    horse = table.add("Dobbin", "mount", "war_horse")
    ann, bo = table.add("Ann"), table.add("Bo")
    table.give(ann, "Plate armour")
    table.give(bo, "Chain mail")
    pack = table.give(bo, "Backpack")
    table.give(bo, "Anvil", weight=90, inside=pack.pk)
    before, events = everything_stored(), table.campaign.events.count()

    assert "up from a standstill Hitch Dobbin to Cart. Put Ann aboard Cart." in text_of(
        table.get("advice", table.group)
    )
    assert "3 changes" in apply(table, keys(table)[0])
    assert (table.group_speed(), Entry.objects.get(pk=horse.pk).hitched_to) == ("24 miles a day", cart)
    assert set(Item.objects.filter(bearer=cart).values_list("name", flat=True)) == {"Backpack", "Anvil"}
    assert table.campaign.events.count() == events + 1
    table.undo()
    assert everything_stored() == before


def test_one_who_gets_down_stays_in_the_group(table):
    ann, mule = table.add("Ann"), table.add("Mule", "mount", "mule", load=2000)
    table.seat_on(ann, mule)
    assert "have Ann get down from Mule and walk" in apply(table, keys(table)[0])
    assert (table.order(), table.group_speed()) == (["Ann", "Mule"], "24 miles a day")


def test_what_is_left_behind_stays_on_the_roster_as_dropped(table):
    table.give(table.add("Ann"), "Gold coins", 450)
    assert "In all, 50 cn is left behind, worth 50 gp." in text_of(table.get("advice", table.group))
    apply(table, keys(table)[0])
    assert dict(Item.objects.values_list("state", "quantity")) == {"carried": 400, "dropped": 50}


def test_food_is_kept_though_it_is_worth_less_than_gold(table):
    ann = table.add("Ann")
    table.give(ann, "Gold coins", 400)
    Item.objects.filter(pk=table.give(ann, "Iron rations (a week)").pk).update(worth=15_000)
    assert "Have Ann drop 70 × Gold coins" in text_of(table.get("advice", table.group))


def test_what_one_bearer_leaves_is_told_as_one_order(table):
    ann = table.add("Ann")
    table.give(ann, "Chain mail")
    table.give(ann, "Anvil", weight=90, inside=table.give(ann, "Backpack").pk)
    table.give(ann, "Gold coins", 5)
    page = text_of(table.get("advice", table.group))
    assert "Have Ann drop Backpack (with Anvil) and 5 × Gold coins. 115 cn, worth 5 gp" in page
    assert "Some of it has no worth entered" in page


@pytest.mark.parametrize("edit", [{"quantity": 13}, {"quantity": 6, "weight": 2}, {"state": "kept"}])
def test_advice_that_no_longer_stands_is_refused(table, silver, edit):
    (key,) = keys(table)
    table.restack(silver, **edit)
    before = everything_stored()
    assert "The group has changed since that advice was given, so nothing was moved." in apply(table, key)
    assert everything_stored() == before


def test_advice_outlives_a_change_that_does_not_touch_it(table, silver):
    (key,) = keys(table)
    table.add("Ysolde", load=100)
    apply(table, key)
    assert table.group_speed() == "24 miles a day"


def test_a_double_click_applies_once_and_is_not_told_off(table, silver):
    (key,), events = keys(table), table.campaign.events.count()
    assert "Took advice" in apply(table, key, request_key="once")
    assert "That was done already" in apply(table, key, request_key="once")
    assert table.campaign.events.count() == events + 1


@pytest.mark.parametrize("key", ["", "nonsense", "\x00" * 5000])
@pytest.mark.postgres
def test_a_key_that_was_never_offered_moves_nothing(table, silver, key):
    assert "nothing was moved" in apply(table, key)
    assert table.group_speed() == "18 miles a day"


def test_a_player_is_advised_only_on_what_they_can_see_and_cannot_apply(table, player, silver):
    Entry.objects.filter(name="Old Tam").update(hidden=True)
    page = text_of(player.get("advice", table.group))
    assert "Have Durgan drop 12 × Silver coins." in page
    assert "Old Tam" not in page
    assert "Only a GM can apply it." in page
    assert player.post("advice", table.group, advice=keys(table)[0]).status_code == 403


def test_an_empty_group_is_sent_back_to_the_roster(table):
    page = table.client.get(table.url("advice", table.group), follow=True)
    assert "There is nobody in The party to advise." in text_of(page)


def try_all_advice(table):
    """Applies and undoes each piece in turn, and returns how many there were."""
    page, before = table.get("advice", table.group).text, everything_stored()
    promised = re.findall(r'value="(\w+)" aria-label="Apply, for ([^"]+)"', page)
    for key, speed in promised:
        table.do("advice", table.group, advice=key)
        assert table.group_speed() == speed
        table.do("undo", table.campaign.events.first())
        assert everything_stored() == before
    return len(promised)


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_sample_has_advice_that_gives_the_speed_it_promises(db, system):
    assert try_all_advice(Table.new_campaign(sign_up("gm"), system, sample=True))


def test_advice_holds_where_stacks_merge_and_containers_nest(table):
    tried = 0
    for seed in range(25):
        far = 1000 * (seed + 1)  # beyond the ids that the database will hand out
        world, ours = random_world("becmi", seed), {"campaign": table.campaign}
        Entry.objects.all().delete()
        for id, bearer in world.bearers.items():
            links = {
                "carried_by_id": bearer.carried_by,
                "hitched_to_id": bearer.hitched_to,
                "group": table.group,
            }
            type = next(iter(table.campaign.system.catalogues[bearer.kind].listings))
            Entry.objects.create(pk=id, name=bearer.name, kind=bearer.kind, type=type, **links, **ours)
        for stack in world.stacks:
            Item.objects.create(
                pk=far + stack.id,
                name="Goods",
                bearer_id=stack.bearer,
                inside_id=stack.inside and far + stack.inside,
                is_container=bool(world.inside(stack)),
                state=stack.state,
                quantity=stack.quantity,
                weight=300_000,
                **ours,
            )
        tried += try_all_advice(table)
    assert tried > 10


def test_weapons_move_only_with_the_tick_which_apply_keeps(table):
    ann, bo = table.add("Ann"), table.add("Bo")
    table.give(ann, "Chain mail")
    sword = table.give(ann, "Sword")
    assert "Weapons stand in the way" in text_of(table.get("advice", table.group))
    assert keys(table) == []

    page, address = table.get("advice", table.group, weapons="move"), table.url("advice", table.group)
    (key,) = re.findall(r'name="advice" value="(\w+)"', page.text)
    assert f'<form method="post" action="{address}?weapons=move">' in page.text
    assert "nothing was moved" in apply(table, key)
    assert table.client.post(f"{address}?weapons=move", {"advice": key}).url == f"{address}?weapons=move"
    assert Item.objects.get(pk=sword.pk).bearer == bo
