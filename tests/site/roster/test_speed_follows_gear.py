"""What an item does is stored on it, and every page takes its bearer's stats from that."""

import pytest

from movement_site.campaigns.changes import commit
from movement_site.encounters.models import Encounter
from movement_site.roster.models import Entry, Item
from movement_site.roster.operations import haul
from rules.importing.gear.reader import GearReader
from rules.importing.text.outline import read_list
from rules.registry import SYSTEMS
from tests.site.table import Table, sent_by, sign_up, text_of
from tests.site.today.test_mine import press

pytestmark = pytest.mark.django_db


def campaign_of(system):
    return Table.new_campaign(sign_up("gm"), system)


def listed(table, role):
    return next(thing.name for thing in table.campaign.system.equipment if thing.counts_as == role)


def edit_details(table, item, **changes):
    table.do("item", item, **sent_by(table.get("item", item), f"details-{item.pk}") | changes)


def edit_stats(table, entry, **changes):
    table.do("entry_stats", entry, **sent_by(table.get("entry_stats", entry), f"stats-{entry.pk}") | changes)
    return Entry.objects.get(pk=entry.pk).overrides


def test_plate_slows_its_wearer_until_it_is_taken_off():
    table = campaign_of("adnd")
    plate = table.give(table.add("Ann"), listed(table, "plate"))
    assert table.group_speed() == "6″"
    table.restack(plate, state="carried")
    assert table.group_speed() == "15″"


def test_an_items_details_say_what_it_counts_as_and_its_name_does_not():
    table = campaign_of("adnd")
    shell = table.give(table.add("Ann"), "Dragon turtle shell", weight=40, state="worn")
    edit_details(table, shell, counts_as="chain")
    assert table.group_speed() == "9″"
    edit_details(table, shell, name="Plate mail", is_magic="true")
    assert table.group_speed() == "12″"
    assert "chain mail, magic" in text_of(table.get("entry", shell.bearer))


@pytest.mark.parametrize(
    ("system", "labels"), [("becmi", []), ("wfrp2", ["Counts as"]), ("adnd", ["Counts as", "It is magic"])]
)
def test_details_ask_only_what_the_system_has(system, labels):
    table = campaign_of(system)
    page = text_of(table.get("item", table.give(table.add("Ann"), "Oddment", weight=1)))
    assert [label for label in ("Counts as", "It is magic") if label in page] == labels


def test_what_is_weightless_when_worn_can_be_given_its_weight_back():
    table = campaign_of("becmi")
    cloak = table.give(ann := table.add("Ann"), "Oddment", weight=15, state="worn")
    Item.objects.update(weightless_when_worn=True)
    assert table.loaded(ann).load == 0
    edit_details(table, cloak, weightless_when_worn="")
    assert table.loaded(ann).load == 15


def test_part_of_a_stack_keeps_what_it_does_and_joins_only_its_like():
    table = campaign_of("adnd")
    ann, bo, name = table.add("Ann"), table.add("Bo"), listed(table, "plate")
    table.give(bo, name, state="carried")
    edit_details(table, magic := table.give(ann, name, 2), is_magic="true")
    table.do("give_item", magic, to=f"bearer:{bo.pk}", quantity=1)
    assert [(item.counts_as, item.is_magic) for item in bo.items.all()] == [("plate", False), ("plate", True)]


def test_an_override_can_say_no_and_be_handed_back_to_the_gear():
    table = campaign_of("wfrp2")
    table.give(ann := table.add("Ann"), listed(table, "plate"))
    assert (edit_stats(table, ann), table.group_speed()) == ({}, "M 3")
    assert (edit_stats(table, ann, plate="false"), table.group_speed()) == ({"plate": False}, "M 4")
    sentence = "“Wears plate armour” is set to no under Stats. From the gear, it would be yes."
    assert sentence in text_of(table.get("entry", ann))
    assert edit_stats(table, ann) == {"plate": False}
    assert (edit_stats(table, ann, plate=""), table.group_speed()) == ({}, "M 3")
    assert sentence not in text_of(table.get("entry", ann))


def test_a_swimmers_armour_points_come_from_the_gear():
    table = campaign_of("wfrp1")
    table.give(ann := table.add("Ann"), listed(table, "metal_armour"), 2)
    assert 'name="armour_points" value="2"' in table.get("entry_calculator", ann, "swim").text


@pytest.mark.parametrize("weight", ["0", "12"])
def test_an_unknown_weight_is_marked_until_one_is_typed(weight):
    table = campaign_of("becmi")
    harp = table.give(ann := table.add("Ann"), "Oddment", weight=0)
    Item.objects.update(needs_weight=True)

    def edit_row(**changes):
        table.do("item_stack", harp, **sent_by(table.get("entry", ann), f"stack-{harp.pk}") | changes)
        return text_of(table.get("entry", ann))

    warning = "No weight yet for 1 item, so the speed may be wrong."
    page = edit_row(quantity=2)
    assert "needs a weight" in page
    assert warning in page
    page = edit_row(weight=weight)
    assert "needs a weight" not in page
    assert warning not in page
    assert table.loaded(ann).load == 2 * int(weight)


@pytest.fixture
def laden():
    gm = campaign_of("system24")
    player = gm.seat_player(sign_up("player"))
    pack = player.give(tam := player.add("Tam"), listed(gm, "pack"))
    player.give(tam, "Oddment", weight=50, inside=pack.pk)
    assert gm.group_speed() == "MR 4"
    return gm, player, tam, pack


def state_of(table, pack):
    item = Item.objects.get(pk=pack.pk)
    return table.group_speed(), item.state, item.bearer.overrides


def take_turn(gm, option):
    row = Encounter.objects.get().combatants.get()
    gm.post("take_turn", row, option=option, version=row.version)


def test_a_pack_dropped_on_the_roster_is_picked_up_on_today(laden):
    gm, player, tam, pack = laden
    player.restack(pack, state="dropped")
    assert state_of(gm, pack) == ("MR 6", "dropped", {})
    press(player, tam, f"Pick up {pack}")
    assert state_of(gm, pack) == ("MR 4", "carried", {})


def test_a_worn_pack_can_be_dropped_on_today(laden):
    gm, player, tam, pack = laden
    player.restack(pack, state="worn")
    press(player, tam, f"Drop {pack}: <b>MR 6")
    assert state_of(gm, pack) == ("MR 6", "dropped", {})


def test_the_tracker_drops_the_same_item_and_picks_it_up(laden):
    gm, _, _, pack = laden
    gm.do("encounters", party=gm.group.pk, foes="", gap=30)
    take_turn(gm, "pack_off")
    assert state_of(gm, pack) == ("MR 6", "dropped", {})
    take_turn(gm, "pack_on")
    assert state_of(gm, pack) == ("MR 4", "carried", {})


def test_a_types_own_pack_leaves_no_override_once_it_is_picked_up_again():
    gm = campaign_of("system24")
    tam = gm.add("Tam", type="porter")
    gm.do("encounters", party=gm.group.pk, foes="", gap=30)
    take_turn(gm, "pack_off")
    assert gm.group_speed() == "MR 6"
    take_turn(gm, "pack_on")
    assert (gm.group_speed(), Entry.objects.get(pk=tam.pk).overrides) == ("MR 4", {})


def test_looted_armour_counts_as_armour_but_does_not_take_a_knights_own_away():
    gm = campaign_of("system24")
    gm.add("Idrith", type="knight")
    loot = read_list(listed(gm, "light_armour"), GearReader(gm.campaign.system))
    commit(gm.seat, lambda change: haul.share_out(change, gm.group, loot, None, "here"))
    assert (gm.group_speed(), Item.objects.get().counts_as) == ("MR 4", "light_armour")


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_samples_armour_is_all_in_its_gear(system):
    Table.new_campaign(sign_up("gm"), system, sample=True)
    assert not [entry for entry in Entry.objects.all() if entry.overrides.keys() & {*entry.stats.gear_stats}]
