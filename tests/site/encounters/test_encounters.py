import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from movement_site.encounters.models import Combatant, Encounter, EncounterStep
from movement_site.rolls.models import Roll
from movement_site.roster.models import Entry, Item
from rules.encounters.features import LINE_KINDS
from rules.registry import SYSTEMS
from tests.site.routes.encounters import begin, choose, make, open_fight, overrule, panel, place
from tests.site.table import (
    HTMX,
    Table,
    everything_stored,
    forms_in,
    message_beside,
    sent_by,
    sign_up,
    text_of,
)


def places(encounter):
    return [(str(row), row.at) for row in encounter.combatants.all()]


def undo_from(table, step, sent):
    return table.client.post(table.url("take_back_step", step.encounter_id, step), sent, follow=True)


def with_dice(table, encounter, option, *faces):
    """Types each die into the first empty box, and then takes the step."""
    address, sent = panel(table, encounter)
    form_id = re.search(r'id="(turn-\d+-\d+)"', table.get("encounter", encounter).text)[1]
    sent = sent_by(table.client.post(address, sent | {"ask": option}), form_id)
    for face in faces:
        box = next(name for name, text in sent.items() if name.startswith("die-") and not text)
        sent = sent_by(table.client.post(address, sent | {box: face}), form_id)
    return table.client.post(address, sent | {"option": option}, follow=True)


def test_a_chase_lines_up_a_group_and_foes_who_never_reach_the_roster(table):
    ann, horse = table.add("Ann"), table.add("Horse", "mount", "riding_horse")
    table.add("Mule", "mount", "mule")
    table.seat_on(ann, horse)
    chase = begin(table, quarry="party", gap=50, foe_name="Orc", copies=2)
    assert sorted(places(chase)) == [("Ann", "50"), ("Mule", "50"), ("Orc 1", "0"), ("Orc 2", "0")]
    assert Entry.objects.count() == 3
    assert "On Horse 80 or 240 ft a round" in text_of(table.get("encounter", chase))
    table.do("remove_encounter", chase)
    assert (Entry.objects.count(), Combatant.objects.count()) == (3, 0)


def test_a_new_gap_lines_the_sides_up_again_only_until_it_has_begun(table):
    table.add("Ann")
    fight = begin(table, copies=1)
    sent = sent_by(table.get("encounter_settings", fight), "settings")
    table.do("encounter_settings", fight, **sent | {"gap": 200, "quarry": "foes"})
    assert places(fight) == [("Bandit", "200"), ("Ann", "0")]
    choose(table, fight, "running-right")
    assert "gap" not in sent_by(table.get("encounter_settings", fight), "settings")


def test_a_combatant_goes_by_its_entry_as_it_is_now_and_drops_its_load_there(table):
    ann = table.add("Ann")
    fight = begin(table, gap=500)
    gold = table.give(ann, "Gold coins", 500)
    assert "Run 90 ft" in text_of(table.get("encounter", fight))
    assert "Run 120 ft" in text_of(choose(table, fight, f"drop-{gold.pk}-100"))
    assert sorted(Item.objects.values_list("state", "quantity")) == [("carried", 400), ("dropped", 100)]


def test_rolls_and_wounds_reach_the_chronicle_and_the_roster(wfrp_table):
    table = wfrp_table
    ann, fight = table.add("Ann"), begin(table, gap=100, copies=1)
    place(table, fight, "rough", 0, length=100)
    with_dice(table, fight, "running-right", 41, 3)
    with_dice(table, fight, "standard-left", 51, 2)
    assert Entry.objects.get(pk=ann.pk).stats.wounds_lost == 3
    assert Combatant.objects.get(name="Bandit").overrides == {"wounds_lost": 2}
    assert (
        "Fight, round 1. Ann: Runs 32 yards, to the 32-yard mark. "
        "Crosses the rough ground. 1 test failed: 3 W lost." in text_of(table.get("chronicle"))
    )


def test_a_die_that_cannot_be_takes_no_step(wfrp_table):
    wfrp_table.add("Ann")
    fight = begin(wfrp_table)
    place(wfrp_table, fight, "door", 1)
    assert "A d100 shows 1 to 100." in text_of(with_dice(wfrp_table, fight, "running-right", 101))
    assert (places(fight)[0], Roll.objects.count()) == (("Ann", "0"), 0)


@pytest.mark.postgres
def test_going_back_undoes_every_step_since_with_its_wounds_and_rolls(wfrp_table):
    table = wfrp_table
    table.add("Ann")
    fight = begin(table, gap=100, copies=1)
    place(table, fight, "rough", 0, length=10)
    before = everything_stored()
    with_dice(table, fight, "running-right", 41, 3)
    first = EncounterStep.objects.latest("pk")
    overrule(table, make(table, fight, "Latecomer"), at="5⅓", hidden="true")
    table.do("remove_combatant", Combatant.objects.get(name="Bandit"))
    choose(table, fight, "standard-left")
    undo_from(table, first, sent_by(table.get("encounter", fight), "story"))
    assert everything_stored() == before


@pytest.mark.postgres
def test_going_back_is_all_or_nothing(wfrp_table):
    table = wfrp_table
    ann, fight = table.add("Ann"), begin(table, gap=100, copies=1)
    place(table, fight, "rough", 0, length=10)
    with_dice(table, fight, "running-right", 41, 3)
    first = EncounterStep.objects.latest("pk")
    choose(table, fight, "end")
    table.do("entry_stats", ann, name="Anna", type="human")
    before = everything_stored()
    assert "Ann has changed since" in text_of(
        undo_from(table, first, sent_by(table.get("encounter", fight), "story"))
    )
    assert everything_stored() == before


@pytest.mark.postgres
def test_undo_takes_back_only_what_the_page_showed(table, player):
    player.add("Ann")
    fight = begin(table, foes="")
    choose(table, fight, "end")
    shown = table.get("encounter", fight)
    undo, sent = next(pair for pair in forms_in(shown) if "take-back" in pair[0].get("action", ""))
    step = EncounterStep.objects.latest("pk")
    choose(player, fight, "end")
    before = everything_stored()
    assert "Nothing was undone" in text_of(table.client.post(undo["action"], sent, follow=True))
    assert "Nothing was undone" in text_of(undo_from(table, step, sent_by(shown, "story")))
    assert everything_stored() == before


def test_a_second_tap_on_undo_takes_back_nothing_more(table):
    table.add("Ann")
    fight = begin(table, foes="")
    choose(table, fight, "end")
    step, sent = EncounterStep.objects.latest("pk"), sent_by(table.get("encounter", fight), "story")
    assert "Undid 1 step." in text_of(undo_from(table, step, sent))
    assert "undone already" in text_of(undo_from(table, step, sent))


def test_undo_works_from_an_older_page_of_the_story(table, monkeypatch):
    monkeypatch.setattr("movement_site.encounters.story.STEPS_A_PAGE", 1)
    table.add("Ann")
    fight = begin(table, foes="")
    choose(table, fight, "end")
    step = EncounterStep.objects.latest("pk")
    choose(table, fight, "end")
    older = sent_by(table.get("encounter", fight, page=2), "story")
    assert "Undid 2 steps." in text_of(undo_from(table, step, older))


def test_a_gms_call_is_refused_once_the_encounter_has_moved_on(db):
    table = Table.new_campaign(sign_up("gm"), "wfrp2")
    table.add("Ann")
    fight = begin(table, copies=1)
    address, sent = panel(table, fight, "calls")
    make(table, fight, "Latecomer")
    before = everything_stored()
    assert "Look again" in text_of(table.client.post(address, sent | {"option": "initiative"}, follow=True))
    assert everything_stored() == before


@pytest.mark.postgres
def test_two_screens_cannot_both_take_one_turn(table, player):
    player.add("Ann")
    fight = begin(table, foes="")
    (address, mine), (_, theirs) = panel(player, fight), panel(table, fight)
    for _ in range(2):
        assert player.client.post(address, mine | {"option": "running-right"}).status_code in (200, 302)
    assert "Things have just changed for Ann" in text_of(
        table.client.post(address, theirs | {"option": "running-right"})
    )
    assert places(fight) == [("Ann", "120")]


def test_a_player_takes_only_their_own_turn_and_only_when_it_comes(table, player):
    table.add("Bo")
    ann = player.add("Ann")
    fight = begin(table)
    row = fight.combatants.get(entry=ann)
    assert panel(player, fight) is None
    assert "It is not Ann’s turn." in text_of(
        player.post("take_turn", row, option="end", version=row.version)
    )
    choose(table, fight, "end")
    assert "Bandit 1’s turn" in text_of(choose(player, fight, "encounter-right", limit="7"))
    assert places(fight)[1] == ("Ann", "7")


@pytest.mark.postgres
def test_a_player_cannot_tell_that_anything_is_hidden(table, player):
    player.add("Ann")
    plain, secret = (begin(table, quarry="party", copies=1) for _ in range(2))
    spy = make(table, secret, "Spy", at=95, hidden="true")
    for _ in range(2):
        table.do("reorder_combatant", spy, earlier="yes")
    place(table, secret, "gap", 100, length=5, hidden="true")
    assert "Spy’s turn" in text_of(table.get("encounter", secret))
    choose(table, secret, "evade", "calls")
    player.get("encounters")  # takes away the notice that Ann was added
    assert text_of(player.get("encounter", secret)) == text_of(player.get("encounter", plain))
    assert text_of(choose(player, secret, "running-right")) == text_of(choose(player, plain, "running-right"))
    assert "evasion" not in text_of(player.get("chronicle"))


def test_the_gm_is_warned_of_what_is_hidden_in_the_way(table):
    table.add("Ann")
    fight = begin(table)
    place(table, fight, "gap", 30, length=5, name="Pit", hidden="true")
    assert "Hidden, and within reach: Pit." in text_of(table.get("encounter", fight))


@pytest.mark.postgres
def test_the_gm_orders_the_list_and_overrules_what_is_kept(wfrp_table):
    table = wfrp_table
    table.add("Ann")
    fight = begin(table, gap=500, copies=1)
    bandit = Combatant.objects.get(name="Bandit")
    table.do("reorder_combatant", bandit, earlier="yes")
    overrule(table, bandit, rounds_run=10, at=400)
    page = text_of(table.get("encounter", fight))
    assert re.search("The GM overrules Bandit: at .400., running for .10.*Bandit’s turn.*Run 54 yards", page)
    table.do("combatant_stats", bandit, name="Brute", type="human", movement=5)
    assert re.search("Brute’s turn.*Run 70 yards", text_of(table.get("encounter", fight)))


def test_whoever_joins_or_comes_back_has_a_turn_in_this_round(table):
    table.add("Ann")
    fight = begin(table, copies=1)
    overrule(table, bandit := Combatant.objects.get(name="Bandit"), is_out="true")
    for _ in range(3):
        choose(table, fight, "end")
    overrule(table, bandit, is_out="false")
    make(table, fight, "Bandit", copies=2)
    assert [(str(row), row.round) for row in fight.combatants.all()] == [
        ("Ann", 4),
        ("Bandit", 4),
        ("Bandit 1", 4),
        ("Bandit 2", 4),
    ]


@pytest.mark.postgres
def test_bad_input_is_answered_beside_its_box(wfrp_table):
    table = wfrp_table
    table.add("Ann")
    fight = begin(table)
    row, before = fight.combatants.first(), everything_stored()
    kept = sent_by(table.get("combatant", row), "overrule")
    assert [
        message_beside(table.post("encounters", gap=-1), "gap"),
        message_beside(table.post("new_feature", fight, "gap", start=1, length=0), "length"),
        message_beside(table.post("combatant", row, **kept | {"height": 15}), "height"),
        message_beside(table.post("combatant", row, **kept | {"at": "1e9"}), "at"),
        message_beside(choose(table, fight, "running-right", limit="far"), "limit"),
    ] == [
        "Enter 0 or more.",
        "Enter more than 0.",
        "Enter a multiple of 10.",
        "Enter a number, such as 12 or 2.5.",
        "Enter a number, such as 12 or 2.5.",
    ]
    assert "Ann cannot do that now." in text_of(choose(table, fight, "take_off"))
    crowd = table.post("make_combatants", fight, "character", type="human", copies=147, side="foes")
    assert "An encounter holds at most 150 combatants." in text_of(crowd)
    assert table.get("new_feature", fight, "lava").status_code == 404
    assert everything_stored() == before


@pytest.mark.parametrize("system", SYSTEMS)
def test_each_system_plays_rounds_with_every_feature_and_its_forms_save_as_they_open(db, system):
    table = Table.new_campaign(sign_up("gm"), system, sample=True)
    fight = begin(table, quarry="party", copies=1)
    for at, ground in enumerate(LINE_KINDS):
        place(table, fight, ground.value, 200 + 10 * at, length=2)
    open_fight(table, fight)
    while fight.combatants.filter(round=1).exists():
        page = choose(table, fight, "end")
    assert "Round 2" in text_of(page)

    before = everything_stored()
    overrule(table, fight.combatants.first())
    table.do("encounter_settings", fight, **sent_by(table.get("encounter_settings", fight), "settings"))
    for feature in fight.features.all():
        table.do("feature", feature, **sent_by(table.get("feature", feature), "feature"))
    assert EncounterStep.objects.count() == len(before["EncounterStep"])


def test_a_turn_is_one_post_whose_queries_do_not_grow(table):
    def queries(foes):
        fight = begin(table, copies=foes)
        for at in range(foes):
            place(table, fight, "rough", at, length=1)
            table.give(table.add(f"Extra {at}", group=""), "Torch")
        address, sent = panel(table, fight)
        with CaptureQueriesContext(connection) as captured:
            reply = table.client.post(address, sent | {"option": "running-right"}, headers=HTMX)
        assert reply.text.lstrip().startswith('<div id="tracker"')
        assert "Ann: Runs" in reply.text
        return len(captured)

    table.add("Ann", load=10)
    assert queries(2) == queries(12)
    assert Encounter.objects.count() == 2
