"""The write path: its log, its checks, and undo."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction

from movement_site.campaigns.changes import commit
from movement_site.campaigns.models import Campaign
from movement_site.roster.models import Entry, Item
from movement_site.roster.operations import items
from rules.text.refusals import Refused
from tests.site.table import Table, everything_stored, sign_up, text_of


@pytest.mark.postgres
def test_a_change_raises_the_revision_and_logs_its_rows(table):
    coins = table.give(table.add("Ann"), "Gold coins", 10)
    table.restack(coins, quantity=25)
    event = table.campaign.events.first()
    assert (event.sentence, event.actor, event.revision) == ("Ann: Gold coins from 10 to 25.", table.user, 4)
    assert [(row["before"]["quantity"], row["after"]["quantity"]) for row in event.rows] == [(10, 25)]
    assert (Campaign.objects.get().revision, Item.objects.get().version) == (4, 2)
    assert "Gold coins from 10 to 25" in text_of(table.get("log"))


def test_changing_nothing_logs_nothing(table):
    table.restack(table.give(table.add("Ann"), "Sword"))
    assert table.campaign.events.count() == 3


@pytest.mark.postgres
def test_a_repeated_request_is_carried_out_once(table):
    ann = table.add("Ann")
    for quantity in (5, 5, 7):
        table.do("new_item", ann, name="Torch", quantity=quantity, request_key="same page")
    assert Item.objects.get().quantity == 12


@pytest.mark.postgres
def test_a_refused_change_saves_none_of_its_writes(table):
    ann = table.add("Ann")

    def half_done(change):
        change.save(change.fresh(ann), name="Bo")
        raise Refused("No.")

    with pytest.raises(Refused):
        commit(table.seat, half_done)
    assert Entry.objects.get().name == "Ann"


def test_no_operation_can_reach_into_another_campaign(table, other_table):
    ann, theirs = table.add("Ann"), other_table.add("Pony", "mount", "pony")
    with pytest.raises(Refused, match="not in this campaign"):
        commit(table.seat, lambda change: str(change.save(ann, carried_by=theirs)))
    with pytest.raises(Refused, match="another campaign"):
        commit(table.seat, lambda change: str(change.save(theirs, name="Mine")))
    with pytest.raises(Refused, match="another campaign"):
        commit(table.seat, lambda change: str(change.delete(theirs)))


def test_a_campaigns_size_has_a_stated_limit(table, monkeypatch):
    monkeypatch.setattr(Entry, "max_per_campaign", 5)
    response = table.post("new_entry", "character", type="human", copies=6)
    assert "at most 5 entries" in text_of(response)
    assert not Entry.objects.exists()


@pytest.mark.parametrize("system", ["becmi", pytest.param("wfrp1", marks=pytest.mark.postgres)])
def test_removing_anything_from_a_sample_can_be_undone(db, system):
    table = Table.new_campaign(sign_up("gm"), system, sample=True)
    before = everything_stored()
    removals = {
        "Entry": "remove_entry",
        "Item": "remove_item",
        "Group": "disband_group",
        "Journey": "remove_journey",
    }
    for model, view in removals.items():
        for row in before[model]:
            table.do(view, row["id"])
            assert everything_stored() != before
            table.post("undo", table.campaign.events.first())
            assert everything_stored() == before, row


@pytest.mark.postgres
def test_changes_can_be_undone_one_after_another(table):
    empty = everything_stored()
    ann, bo = table.add("Ann"), table.add("Bo")
    coins = table.give(ann, "Gold coins", 10)
    table.do("give_item", coins, to=f"bearer:{bo.pk}", quantity=4)
    table.do("entry_copies", bo, more=2)
    table.do("shift_entry", ann, direction="back")
    for event in list(table.campaign.events.filter(revision__gt=1)):
        assert "Undid:" in table.undo(event)
    assert everything_stored() == empty


@pytest.mark.postgres
def test_an_undo_can_be_undone(table):
    table.add("Ann")
    table.undo()
    table.undo()
    assert Entry.objects.get().name == "Ann"


def test_undo_is_refused_once_its_rows_have_changed(table):
    coins = table.give(table.add("Ann"), "Gold coins", 10)
    table.restack(coins, quantity=20)
    first_edit = table.campaign.events.first()
    table.restack(coins, quantity=30)
    assert "Gold coins has changed since" in table.undo(first_edit)
    assert Item.objects.get().quantity == 30


@pytest.mark.postgres
def test_undo_does_not_take_later_things_with_it(table):
    ann = table.add("Ann")
    adding = table.campaign.events.first()
    table.give(ann, "Sword")
    assert "later changes depend on it" in table.undo(adding)
    assert Item.objects.count() == 1


@pytest.mark.postgres
def test_undo_does_not_restore_an_item_whose_bearer_is_gone(table):
    ann = table.add("Ann")
    table.do("remove_item", table.give(ann, "Sword"))
    removal = table.campaign.events.first()
    table.do("remove_entry", ann)
    assert "The entry that it needs is not in this campaign" in table.undo(removal)


def test_undo_cannot_close_a_ring(table):
    ann, bo = table.add("Ann"), table.add("Bo")
    table.seat_on(ann, bo)
    table.do("entry_position", ann, group=table.group.pk)
    setting_down = table.campaign.events.first()
    table.seat_on(bo, ann)
    assert "carrying itself" in table.undo(setting_down)


def test_undo_cannot_put_a_rider_on_a_horse_that_has_left_the_group(table):
    ann, horse = table.add("Ann"), table.add("Horse", "mount", "pony")
    table.seat_on(ann, horse)
    table.do("entry_position", ann, group=table.group.pk)
    dismounting = table.campaign.events.first()
    table.do("entry_position", horse, group="")
    assert "Ann would be on something in another group" in table.undo(dismounting)


@pytest.mark.postgres
def test_renaming_can_be_undone_and_deleting_asks_for_the_name(table):
    table.give(table.add("Ann"), "Sword")
    table.do("campaign_settings", name="Renamed")
    table.undo()
    assert table.post("delete_campaign", confirmation="Renamed").status_code == 422
    table.do("delete_campaign", confirmation="gm's game")
    assert not Campaign.objects.exists()
    assert not any(everything_stored().values())


def test_many_hands_on_one_purse_neither_make_nor_lose_a_coin(transactional_db):
    table = Table.new_campaign(sign_up("gm"), "becmi")
    ann, bo = table.add("Ann"), table.add("Bo")
    purse = table.give(ann, "Gold coins", 100)

    def take_seven(_):
        seat = Table(table.user, Campaign.objects.get()).seat
        try:
            return bool(commit(seat, lambda change: items.move(change, purse, items.Destination(bo), 7)))
        except Refused:
            return False
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as pool:
        assert sum(pool.map(take_seven, range(20))) == 14
    assert dict(Item.objects.values_list("bearer__name", "quantity")) == {"Ann": 2, "Bo": 98}


@pytest.mark.postgres
def test_saving_in_bulk_logs_what_saving_one_by_one_would(table, django_assert_num_queries):
    ann = table.add("Ann")
    for name, quantity in (("Apple", 1), ("Pear", 2), ("Plum", 3)):
        table.give(ann, name, quantity, weight=1)

    def one_by_one(change):
        for item in Item.objects.order_by("pk"):
            change.save(item, quantity=2)
        return "Counted."

    def in_bulk(change):
        rows = list(Item.objects.order_by("pk"))
        with django_assert_num_queries(2):
            change.save_all(rows, quantity=2)
        return "Counted."

    def outcome(operation):
        with transaction.atomic():
            event = commit(table.seat, operation)
            found = event.rows, set(event.subjects.values_list("model", "row_id")), [*Item.objects.values()]
            transaction.set_rollback(True)
        return found

    logged, subjects, stored = outcome(in_bulk)
    assert (logged, subjects, stored) == outcome(one_by_one)
    assert [row["before"]["quantity"] for row in logged] == [1, 3]


def test_a_fresh_row_is_logged_as_it_was_read_though_its_json_is_changed_in_place(table):
    ann = table.add("Ann")
    before = Entry.objects.get().overrides

    def override(change):
        entry = change.fresh(ann)
        entry.overrides["strength"] = 18
        return str(change.save(entry))

    (row,) = commit(table.seat, override).rows
    assert (row["before"]["overrides"], row["after"]["overrides"]) == (before, before | {"strength": 18})


def test_reading_another_campaigns_row_does_not_allow_a_link_to_it(table, other_table):
    ann, theirs = table.add("Ann"), other_table.add("Pony", "mount", "pony")
    with pytest.raises(Refused, match="not in this campaign"):
        commit(table.seat, lambda change: str(change.save(ann, carried_by=change.fresh(theirs))))
    with pytest.raises(Refused, match="another campaign"):
        commit(table.seat, lambda change: str(change.save_all([theirs], name="Mine")))
