import html
import re

import pytest

from movement_site.rolls.models import Roll
from movement_site.roster.models import Entry, Item
from rules.registry import SYSTEMS
from tests.site.table import Table, everything_stored, sent_by, sign_up, text_of, with_dice


def test_a_characters_hazards_are_filled_in_as_laden(wfrp_table):
    anselm = wfrp_table.add("Anselm", load=301, wounds=9, can_swim="true", acrobatics="true", armour_points=2)
    sheet = wfrp_table.get("entry", anselm).text
    assert all(
        wfrp_table.url("entry_calculator", anselm, slug) in sheet
        for slug in ("fall", "leap", "swim", "climb")
    )
    assert (
        "21% to stay afloat You swim 4 yards a round. If you fail a Risk test, you drown in 12 rounds"
        in text_of(wfrp_table.get("entry_calculator", anselm, "swim"))
    )
    assert "You leap 3–7 yards" in text_of(wfrp_table.get("entry_calculator", anselm, "leap"))
    assert "You leap 1–5 yards" in text_of(
        wfrp_table.get("entry_calculator", anselm, "leap", acrobatics="false")
    )


def test_evasion_counts_the_characters_in_the_group(table):
    porter = table.add("Porter", copies=5)
    table.add("Mule", "mount", "mule")
    assert 'name="party_size" value="5"' in table.get("entry_calculator", porter, "evasion").text


def apply(table, page, **changes):
    return table.client.post(page.request["PATH_INFO"], sent_by(page, "question") | changes, follow=True)


def stats_of(entry):
    return Entry.objects.get(pk=entry.pk).stats


@pytest.mark.postgres
def test_a_fall_is_applied_with_the_dropped_sword_and_undone_whole(wfrp_table):
    anselm = wfrp_table.add("Anselm")
    sword, before = wfrp_table.give(anselm, "Sword"), everything_stored()
    page = with_dice(wfrp_table.client, wfrp_table.url("entry_calculator", anselm, "fall"), 2, 1, yards=3)
    applied = apply(wfrp_table, page, **{f"drop-{anselm.pk}": sword.pk})

    assert "Hurt: 3 of 7 W left." in text_of(applied)
    assert (stats_of(anselm).wounds_lost, Item.objects.get().state) == (4, "dropped")
    assert Roll.objects.get().dice == "Taken off 6: rolled 2; Drops what is held on 1–3: rolled 1"
    wfrp_table.undo()
    assert everything_stored() == before


@pytest.mark.postgres
def test_a_double_click_wounds_once(wfrp_table):
    anselm = wfrp_table.add("Anselm")
    page = with_dice(wfrp_table.client, wfrp_table.url("entry_calculator", anselm, "fall"), 2, 6, yards=3)
    apply(wfrp_table, page)
    apply(wfrp_table, page)
    assert stats_of(anselm).wounds_lost == 4


def test_an_effect_can_be_waived_and_the_log_says_so(wfrp_table):
    anselm = wfrp_table.add("Anselm")
    page = with_dice(wfrp_table.client, wfrp_table.url("entry_calculator", anselm, "fall"), 2, 6, yards=3)
    apply(wfrp_table, page, **{f"effect-{anselm.pk}-wounds_lost": "false"})
    assert (stats_of(anselm).wounds_lost, Roll.objects.get().outcome[-17:]) == (0, "Applied: nothing.")


def test_a_group_rolls_at_once_each_from_their_own_stats(wfrp_table):
    tumbler, porter = wfrp_table.add("Tumbler", acrobatics="true"), wfrp_table.add("Porter")
    wfrp_table.add("Mule", "mount", "mule")
    page = with_dice(wfrp_table.client, wfrp_table.url("group_calculator", "fall"), 4, 4, 6, yards=3)
    # 3 in 6 and 1 in 6 land unhurt, so 11 times in 12 someone is hurt.
    assert "92% risk The chance that anyone fails or is hurt is 92%. Most at risk: Porter." in text_of(page)
    apply(wfrp_table, page)
    assert (stats_of(tumbler).wounds_lost, stats_of(porter).wounds_lost, Roll.objects.count()) == (0, 2, 2)


def test_dice_that_have_come_to_mean_something_else_are_not_applied(wfrp_table):
    porter = wfrp_table.add("Porter")
    page = with_dice(wfrp_table.client, wfrp_table.url("group_calculator", "fall"), 1, 6, yards=3)
    Entry.objects.update(overrides={"acrobatics": True})
    assert "The roster has changed" in text_of(apply(wfrp_table, page))
    assert stats_of(porter).wounds_lost == 0


def test_a_sprint_costs_stamina_with_no_dice_and_a_leg_injury_waits_for_the_gms_word(table):
    table = Table.new_campaign(table.user, "system24")
    scout = table.add("Scout", type="scout", stamina=0)
    apply(table, table.get("entry_calculator", scout, "move", techniques="sprint"))
    page = with_dice(table.client, table.url("entry_calculator", scout, "leap"), 1, 1, feet=20)
    apply(table, page)
    assert (stats_of(scout).stamina, stats_of(scout).leg_injuries) == (-1, 0)
    page = with_dice(table.client, table.url("entry_calculator", scout, "leap"), 1, 1, feet=20)
    apply(table, page, **{f"effect-{scout.pk}-leg_injuries": "true"})
    assert stats_of(scout).leg_injuries == 1


def test_initiative_lists_the_group_with_a_die_rolled_for_each(table):
    table = Table.new_campaign(table.user, "wfrp2")
    table.add("Ann", agility=60)
    table.add("Bo", agility=20)
    assert "Ann first" in text_of(table.get("group_calculator", "initiative"))


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_calculator_opens_rolls_and_applies_in_the_sample(table, system):
    table = Table.new_campaign(table.user, system, sample=True)
    index = table.get("campaign_calculators").text
    addresses = re.findall(r'href="(/campaigns/\d+/rules/\w+/[^"]*)"', index)
    assert len(addresses) == len(SYSTEMS[system].calculators)
    for entry in {entry.type: entry for entry in Entry.objects.filter(campaign=table.campaign)}.values():
        addresses += [table.url("entry_calculator", entry, slug) + "?" for slug in entry.stats.calculators()]
    for address in addresses:
        page = table.client.get(html.unescape(address) + "&dice=all")
        assert page.status_code == 200, address
        if 'id="apply"' in page.text:
            rolls = Roll.objects.count()
            apply(table, page)
            assert Roll.objects.count() > rolls, address


def test_a_campaigns_switch_reaches_its_roster_and_calculators_and_is_undone(table):
    table = Table.new_campaign(table.user, "adnd")
    monk = table.add("Monk", character_class="monk", armour="chain")
    assert table.group_speed() == "15″"
    table.do("campaign_switches", class_in_armour="slowed", barbarian_share="remaining")
    table.campaign.refresh_from_db()
    assert (table.group_speed(), table.campaign.switches) == ("9″", {"class_in_armour": "slowed"})
    assert "9″" in text_of(table.get("entry_calculator", monk, "rate")).partition("No answer")[0]
    assert re.search(r"can be read another way: .* That would give 15″", text_of(table.get("entry", monk)))
    table.undo()
    table.campaign.refresh_from_db()
    assert table.group_speed() == "15″"


def test_a_forced_pace_is_rolled_only_for_those_who_can_make_it(db):
    table = Table.new_campaign(sign_up("gm"), "adnd")
    table.add("Fleet", rate=15, constitution=3)
    slow = table.add("Plod", rate=4, constitution=3)
    address, reason = (
        table.url("group_calculator", "endurance"),
        "Someone whose rate is 4″ cannot make a forced pace of 15″",
    )
    page = table.client.get(address, {"dice": "rest"})
    assert f"Plod: {reason}" in text_of(page)
    table.client.post(address, sent_by(page, "question"))
    assert [roll.name for roll in Roll.objects.all()] == ["Fleet"]
    alone = table.get("entry_calculator", slow, "endurance", dice="rest")
    assert reason in text_of(alone)
    assert "apply-roll" not in alone.text


@pytest.mark.parametrize("slug", ["leap", "pace"])
def test_nothing_is_rolled_for_one_whose_load_leaves_them_no_movement(wfrp_table, slug):
    wfrp_table.add("Anselm", load=5000)
    page = wfrp_table.get("group_calculator", slug, dice="rest", obstacle="true")
    assert "Anselm: Someone with M 0 cannot move, so nothing is rolled." in text_of(page)
    assert "apply-roll" not in page.text
