"""A group's stores: the list, its figures, acting on ticks, and money."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from movement_site.roster.models import Item, Place
from movement_site.roster.operations.stores import tick_for
from movement_site.roster.stores import load_stores
from tests.site.table import everything_stored, message_beside, sent_by, text_of


@pytest.fixture
def ann(player):
    return player.add("Ann")


@pytest.fixture
def bo(table):
    return table.add("Bo")


def put(bearer, name, quantity=1, **fields):
    return Item.objects.create(
        campaign=bearer.campaign, bearer=bearer, name=name, quantity=quantity, **fields
    )


def page(member, **query):
    return text_of(member.get("stores", member.group, **query))


def act(member, *ticked, **data):
    ticks = {f"tick-{tick_for(item)}": tick_for(item) for item in ticked}
    return member.post("stores", member.group, **ticks, **data)


def gear(bearer):
    return sorted(bearer.items.filter(place=None).values_list("name", "quantity"))


def last_line(table):
    return table.campaign.events.first().sentence


def test_like_things_are_totalled_and_dropped_ones_are_apart(table, ann, bo):
    for bearer, name, quantity in [(ann, "Torch", 2), (bo, "torches", 3), (ann, "Sword", 1)]:
        put(bearer, name, quantity)
    put(bo, "Sword +1"), put(bo, "Sword -1")
    put(bo, "Torch", 7, inside=put(bo, "Sack", is_container=True, state="dropped"))
    text = page(table)
    assert "Sword 1 Ann ×1 Sword +1 1 Bo ×1 Sword -1 1 Bo ×1 Torch 5 Ann ×2 Bo ×3 Dropped" in text
    assert "Torch dropped 7 Bo ×7 in Sack" in text


def test_the_figures_count_coins_food_and_light(table, ann, bo):
    put(ann, "Silver coins", 25), put(ann, "Gold coins", 1, worth=500_000), put(ann, "Gem", worth=9000)
    put(ann, "Rations", 2, food_days=7000, eaten=1000), put(bo, "Torch", 3), put(bo, "Oil", 2)
    assert "Money 2½ gp Food for 2 6 days Light 3 hours No lantern" in page(table)
    put(ann, "Lantern")
    assert "Light 11 hours" in page(table)


def test_pennies_are_reckoned_at_their_exact_worth(wfrp_table):
    hans = wfrp_table.add("Hans")
    wfrp_table.give(hans, "Brass pennies", 480)
    assert "Money 2 GC" in page(wfrp_table)
    act(wfrp_table, money="spend", amount="1")
    assert gear(hans) == [("Brass pennies", 240)]


@pytest.mark.parametrize(
    ("search", "found"), [("gp", "Gold coins"), ("food", "Iron rations"), ("light", "Torch")]
)
def test_a_search_knows_what_things_are_for(table, ann, search, found):
    table.do("new_item", ann, name="9 gp, iron rations, torch, mirror", quantity=1)
    page = table.get("stores", table.group, search=search).text.partition("<aside")[0]  # without the notice
    assert found in page
    assert "Mirror" not in page


def test_a_search_keeps_ticks_and_says_what_is_stored(table, ann):
    torch = put(ann, "Torch")
    put(ann, "Rope")
    put(ann, "Mirror")
    put(ann, "Rope", 2, state="stored", place=table.new_place("The inn"))
    found = act(table, torch, search="ropes")
    assert "Torch 1 Ann ×1 Shown because it is ticked." in text_of(found)
    assert "Ann has 2 × Rope at The inn." in text_of(found)
    assert "Mirror" not in found.text
    assert tick_for(torch) in sent_by(table.client.get(found["HX-Replace-Url"]), "stores").values()


@pytest.mark.parametrize("action", ["give", "drop", "store", "remove", "pack"])
def test_an_action_on_several_is_one_change_with_one_undo(table, ann, bo, action):
    cy = table.add("Cy")
    put(ann, "Backpack", is_container=True)
    ticked = put(ann, "Torch", 2), put(bo, "Torch", 3), put(ann, "Rope")
    before = everything_stored()
    act(table, *ticked, do=f"give:{cy.pk}" if action == "give" else action, place="The inn")
    assert everything_stored() != before
    table.undo()
    assert everything_stored() == before


def test_contents_ticked_with_their_container_stay_inside_it(table, ann, bo):
    sack = put(ann, "Sack", is_container=True)
    torch = put(ann, "Torch", inside=sack)
    for action in ("drop", "pick-up", f"give:{bo.pk}"):
        assert act(table, torch, sack, do=action).status_code == 302
    assert list(bo.items.values_list("inside", "state")) == [(None, "carried"), (sack.pk, "carried")]


def test_kept_things_stay_and_the_line_says_so(table, ann, bo):
    act(table, put(ann, "Ring", state="kept"), put(ann, "Rope"), do=f"give:{bo.pk}")
    assert gear(ann) == [("Ring", 1)]
    assert last_line(table) == "Gave Bo Rope (50 ft) (from Ann). What is kept stays: Ring (from Ann)."


def test_a_stale_tick_stops_the_change_and_the_other_ticks_stay(table, ann, bo):
    torch, rope = put(ann, "Torch"), put(ann, "Rope")
    table.do("give_item", torch, to=f"bearer:{bo.pk}")
    refusal = act(table, torch, rope, do="remove")
    assert "has just been moved or removed" in text_of(refusal)
    assert Item.objects.count() == 2
    assert tick_for(rope) in sent_by(refusal, "stores").values()


def test_storing_needs_a_place(table, ann):
    assert message_beside(act(table, put(ann, "Torch"), do="store"), "place") == "Name the place."


def test_a_player_acts_only_on_what_is_theirs_or_shared(table, player, ann, bo):
    mule = table.add("Mule", "mount", "mule", is_shared="true")
    own, others, shared = put(ann, "Torch", 1), put(bo, "Torch", 2), put(mule, "Torch", 4)
    assert "Ticking this takes only what is yours or shared: 5 of 7." in page(player)
    assert act(player, own, others, do="remove").status_code == 403
    act(player, own, shared, do="remove")
    assert list(Item.objects.all()) == [others]


def test_a_player_learns_nothing_of_a_hidden_member_or_place(table, player, ann):
    page(player)  # takes away the notice of her making
    torch, before = put(ann, "Torch"), page(player, search="torch")
    secret = put(table.add("Spy", hidden="true"), "Torch", 5)
    lair = table.new_place("Lair", hidden="true")
    put(ann, "Torch", 2, state="stored", place=lair)
    assert page(player, search="torch") == before
    assert "has just been moved or removed" in text_of(act(player, secret, do="remove"))
    assert "no longer one of the choices" in text_of(act(player, torch, do=f"store:{lair.pk}"))


def test_a_new_place_is_not_hidden_because_one_who_stores_there_is(table, ann):
    act(table, put(table.add("Spy", hidden="true"), "Torch"), put(ann, "Torch"), do="store", place="Bank")
    assert list(Place.objects.values_list("name", "hidden")) == [("Bank", False)]


def test_spending_makes_change(table, ann):
    put(ann, "Gold coins", 3)
    act(table, money="spend", amount="1 gp 7 sp")
    assert gear(ann) == [("Gold coins", 1), ("Silver coins", 3)]


def test_a_player_cannot_spend_or_add_to_anothers_coins(player, ann, bo):
    put(ann, "Gold coins", 3), put(bo, "Gold coins", 100), put(ann, "Gold coins", 50, state="kept")
    assert "short by 2 gp" in text_of(act(player, money="spend", amount="5"))
    assert "not one of the choices" in message_beside(
        act(player, money="gain", amount="5", taker=bo.pk), "taker"
    )


def test_a_gain_joins_the_coins_in_a_purse(table, ann):
    put(ann, "Gold coins", 3, inside=put(ann, "Purse", is_container=True))
    act(table, money="gain", amount="35 gp", taker=ann.pk)
    assert gear(ann) == [("Gold coins", 38), ("Purse", 1)]


def test_a_split_says_what_is_left_over_and_leaves_the_hidden_out(table, ann, bo):
    put(ann, "Gold coins", 100), put(spy := table.add("Spy", hidden="true"), "Gold coins", 9)
    act(table, **sent_by(table.get("stores", table.group), "split") | {f"share-{bo.pk}": "½"}, split="yes")
    assert [gear(member)[0][1] for member in (ann, bo, spy)] == [67, 33, 9]
    assert last_line(table).endswith("into 1½ shares of 66 gp. Left over: 1 × Gold coins.")
    assert load_stores(table.seat, table.group).worth == 109


def test_the_queries_do_not_grow_with_the_group(table, player, ann):
    def queries():
        with CaptureQueriesContext(connection) as made:
            player.get("stores", table.group, search="torch")
        return len(made)

    put(ann, "Torch")
    few = queries()
    for number in range(5):
        member = table.add(f"Hireling {number}")
        put(member, "Torch", inside=put(member, "Sack", is_container=True))
    assert queries() == few


def test_one_change_takes_at_most_200_stacks(table, ann):
    many = Item.objects.bulk_create(Item(campaign=ann.campaign, bearer=ann, name="Nail") for _ in range(201))
    assert "One change takes at most 200 stacks." in text_of(act(table, *many, do="remove"))
    assert Item.objects.count() == 201
