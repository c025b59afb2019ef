import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from movement_site.roster.models import Character, Entry, Group, Item, Mount, Vehicle, Vessel
from tests.site.table import HTMX, text_of


def test_an_empty_roster_says_what_to_do(table):
    assert "Press Add to make a character" in text_of(table.get("roster"))


def test_a_group_names_its_slowest_and_says_why(table):
    table.add("Ann", load=100)
    table.add("Durgan", type="dwarf", load=412)
    page = text_of(table.get("roster"))
    assert (
        "18 miles a day 90 ft a turn, 30 a round Durgan is slowest. 412 cn is 12 cn too much for 24" in page
    )
    assert "24 miles a day shed 12 cn 18 miles a day room for 1,088 cn" in page


def test_riders_go_at_their_horses_speed_until_a_walker_joins(table):
    for name in ("Ann", "Bo"):
        table.seat_on(table.add(name, load=900), table.add(f"{name}’s horse", "mount", "riding_horse"))
    assert table.group_speed() == "48 miles a day"
    table.add("Cy", load=500)
    assert table.group_speed() == "18 miles a day"


def test_a_pegasus_flies_only_while_all_do(table):
    table.add("Cloud", "mount", "pegasus")
    assert "The party 96 miles a day flying" in text_of(table.get("roster"))
    table.add("Ann")
    assert table.group_speed() == "24 miles a day"


def test_a_lifeboat_takes_from_its_ships_capacity(table):
    ship = table.add("Gull", "vessel", "small_sailing_ship", load="95,001")
    table.seat_on(table.add("Boat", "vessel", "lifeboat"), ship)
    assert "1 cn over its capacity of 100,000 cn" in text_of(table.get("roster"))


def test_a_laden_wfrp_rider_costs_the_horse_a_point(wfrp_table):
    horse = wfrp_table.add("Nettle", "mount", "riding_horse")
    wfrp_table.seat_on(wfrp_table.add("Anselm", load=350, strength=3, toughness=3), horse)
    assert wfrp_table.group_speed() == "M 7"


def test_a_cart_goes_as_its_team_does(table):
    cart = table.add("Cart", "vehicle", "cart", load=5000)
    assert "No team" in text_of(table.get("roster"))
    table.seat_on(table.add("Dobbin", "mount", "draught_horse"), cart, "hitched_to")
    assert table.loaded(cart).rate == 45


def test_a_team_is_picked_on_its_vehicle(table):
    wagon, ann = table.add("Wagon", "vehicle", "wagon", load=14_000), table.add("Ann")
    table.add("Horse", "mount", "draught_horse", copies=4)
    horses = list(Mount.objects.values_list("pk", flat=True))
    table.do("entry_riders", wagon, team=horses, riders=[ann.pk])
    assert table.loaded(wagon).rate == 90
    table.do("entry_riders", wagon, team=horses[:2], riders=[ann.pk])
    assert (table.loaded(wagon).rate, table.order()) == (45, ["Wagon", "Horse 3", "Horse 4"])
    assert table.post("entry_riders", wagon, team=horses, riders=horses).status_code == 422


def test_a_catalogue_figure_can_be_overridden_and_given_back(table):
    mule = table.add("Tam", "mount", "mule", load=3500, capacity="3500")
    assert (mule.overrides, table.loaded(mule).rate) == ({"capacity": 3500}, 120)
    assert (
        'value="3500" inputmode="decimal" autocomplete="off" placeholder="3000"'
        in table.get("entry_stats", mule).text
    )
    table.do("entry_stats", mule, name="Tam", type="mule", capacity="")
    assert table.loaded(mule).rate == 60


def test_a_made_up_mount_takes_its_own_figures(table):
    lizard = table.add("Lizard", "mount", "made-up", feet_per_turn="133 1/3", capacity=500, load=501)
    assert table.loaded(lizard).speed.detail.startswith("66⅔ ft a turn")


def test_options_of_another_type_are_dropped(table):
    canoe = table.add("Canoe", "vessel", "canoe", warship="true", sections="lots")
    assert canoe.overrides == {}


def test_each_kind_has_its_own_manager(table):
    kinds = {Character: "human", Mount: "mule", Vehicle: "cart", Vessel: "raft"}
    for model, type in kinds.items():
        table.add("", model.__name__.lower(), type)
    assert [model.objects.get().name for model in kinds] == ["Human", "Mule", "Cart", "Raft"]


def test_nine_hirelings_fold_into_one_row(table):
    table.add("Porter", copies=9)
    assert table.order() == [f"Porter {number}" for number in range(1, 10)]
    assert "Porter × 9" in text_of(table.get("roster"))


@pytest.mark.postgres
def test_copies_have_their_own_gear_in_their_own_bags(table):
    porter = table.add("Porter")
    table.add("Last")
    table.give(porter, "Torch", 3, inside=table.give(porter, "Backpack").pk)
    table.do("entry_copies", porter, more=2)
    assert table.order() == ["Porter 1", "Porter 2", "Porter 3", "Last"]
    torches = Item.objects.filter(name="Torch").values_list("bearer__name", "inside__bearer__name")
    assert list(torches) == [(f"Porter {number}",) * 2 for number in (1, 2, 3)]


def test_a_fold_shows_its_slowest_member(table):
    table.give(table.add("Porter", copies=3), "Plate armour")
    assert "Porter × 3 slowest Human; showing Porter 3 500 cn" in text_of(table.get("roster"))


@pytest.mark.postgres
def test_the_marching_order_steps_over_a_fold_and_moves_it_whole(table):
    porter = table.add("Porter", copies=2)
    ann = table.add("Ann")
    table.do("shift_entry", ann, direction="forward")
    table.do("shift_entry", ann, direction="forward")
    assert table.order() == ["Ann", "Porter 1", "Porter 2"]
    table.do("shift_entry", porter, direction="forward", fold="")
    assert table.order() == ["Porter 1", "Porter 2", "Ann"]
    table.do("remove_entry", porter, fold="")
    assert table.order() == ["Ann"]


def test_a_split_party_takes_its_riders_along(table):
    ann, horse = table.add("Ann"), table.add("Horse", "mount", "riding_horse")
    table.add("Bo")
    table.do("entry_riders", horse, riders=[ann.pk])
    table.do("new_group", name="Scouts", members=[horse.pk])
    assert [entry.name for entry in Group.objects.get(name="Scouts").entries.all()] == ["Ann", "Horse"]
    assert table.order() == ["Bo"]
    table.do("remove_entry", horse)
    assert "Scouts 24 miles a day" in text_of(table.get("roster"))


def test_a_disbanded_groups_members_stay_on_the_roster(table):
    table.add("Ann")
    table.do("disband_group", table.group)
    assert re.search("In no group .* Ann", text_of(table.get("roster")))


def test_a_ring_of_riders_is_refused(table):
    ann, bo, cy = (table.add(name) for name in ("Ann", "Bo", "Cy"))
    table.seat_on(ann, bo)
    table.seat_on(bo, cy)
    assert "would end up carrying itself" in text_of(table.seat_on(cy, ann))
    assert Entry.objects.get(pk=cy.pk).carried_by is None


def test_a_horse_cannot_carry_the_cart_that_it_draws(table):
    cart, horse = table.add("Cart", "vehicle", "cart"), table.add("Dobbin", "mount", "draught_horse")
    table.seat_on(horse, cart, "hitched_to")
    assert "would end up carrying itself" in text_of(table.seat_on(cart, horse))


@pytest.mark.parametrize("is_in_a_group", [True, False])
def test_an_edit_sends_back_only_its_own_group(table, is_in_a_group):
    groups = [table.group.pk, ""] if is_in_a_group else ["", table.group.pk]
    ann, _ = table.add("Ann", group=groups[0]), table.add("Bystander", group=groups[1])
    reply = table.restack(table.give(ann, "Gold coins", 10), quantity=20, weight=2, headers=HTMX)
    swapped = re.findall(r'id="([\w-]+)"[^>]* hx-swap-oob', reply.text)
    assert swapped == [f"section-{groups[0] or 'none'}"]
    assert "Ann: Gold coins from 10 to 20." in text_of(reply)
    assert "40 cn" in text_of(reply)


def test_any_other_change_sends_back_the_whole_roster(table):
    coins = table.give(table.add("Ann"), "Gold coins", 10)
    table.add("Newcomer")
    reply = table.post("remove_item", coins, headers=HTMX).text
    assert 'id="roster"' in reply
    assert "Newcomer" in reply


def test_an_items_panel_stays_with_the_sheet_when_the_item_is_handed_on(table):
    ann, bo = table.add("Ann"), table.add("Bo")
    coins = table.give(ann, "Gold coins", 10)
    assert 'class="editor"' in table.get("roster", open=ann.pk, item=coins.pk).text
    table.do("give_item", coins, to=f"bearer:{bo.pk}")
    page = table.get("roster", open=ann.pk, item=coins.pk).text
    assert 'class="editor"' not in page
    assert "Ann’s sheet" in re.search(r'<nav class="tabs" aria-label="(\w+’s sheet)', page)[1]


@pytest.mark.parametrize("view", ["roster", "journeys", "log"])
def test_the_query_count_stays_put_as_the_campaign_grows(table, view):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            assert table.get(view).status_code == 200
        return len(captured)

    porter = table.add("Porter", load=10)
    table.new_journey()
    few = queries()
    table.do("entry_copies", porter, more=30)
    table.new_journey()
    assert queries() == few
