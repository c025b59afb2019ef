"""The tracker's actions that reach the roster or end the encounter, and adding from the roster."""

from fractions import Fraction

import pytest

from movement_site.encounters.loading import load_encounter
from movement_site.encounters.models import Encounter
from movement_site.roster.models import Entry, Item
from movement_site.today.models import Happening, Meeting
from tests.site.routes.encounters import begin, choose, make, overrule, panel
from tests.site.table import Table, everything_stored, sent_by, sign_up, text_of


def standing(encounter):
    return [(str(row), row.is_out) for row in encounter.combatants.all()]


def carrier_of(entry):
    return Entry.objects.get(pk=entry.pk).carried_by


def dropped():
    return sorted(Item.objects.filter(state="dropped").values_list("name", "quantity"))


@pytest.mark.parametrize("board", ["line", ""])
def test_a_player_dismounts_and_mounts_again_and_each_is_undone_with_its_step(table, player, board):
    ann, star = player.add("Ann"), table.add("Star", "mount", "riding_horse")
    table.seat_on(ann, star)
    fight = begin(table, board, foes="")
    riding, saddle = everything_stored(), fight.combatants.get().at

    assert "Ann’s turn" in text_of(choose(player, fight, "get_off"))
    assert (carrier_of(ann), standing(fight)) == (None, [("Ann", False), ("Star", False)])
    rider, horse = fight.combatants.all()
    assert not horse.takes_turns
    assert horse.at == saddle
    between = load_encounter(table.seat, fight).scene.board.distance(Fraction(rider.at), Fraction(saddle))
    assert between == (0 if board else 5)
    afoot = everything_stored()

    assert "Ann: Mounts Star." in text_of(choose(player, fight, f"get_on-{star.pk}"))
    assert (carrier_of(ann), standing(fight), fight.combatants.get().at) == (star, [("Ann", False)], saddle)
    mounting, dismounting = table.campaign.events.all()[:2]
    player.undo(mounting)
    assert everything_stored() == afoot
    player.undo(dismounting)
    assert everything_stored() == riding


@pytest.fixture
def dismounted(table):
    """A fight on a grid, in which Ann has just got off Star."""
    table.seat_on(table.add("Ann"), table.add("Star", "mount", "riding_horse"))
    fight = begin(table, "", foes="")
    choose(table, fight, "get_off")
    return fight


def test_a_mount_that_was_left_is_not_shown_as_out_of_action(table, dismounted):
    page = text_of(table.get("encounter", dismounted))
    assert "Takes no turns" in page
    assert "Out of action" not in page


def test_a_mount_that_is_out_of_action_cannot_be_mounted(table, dismounted):
    star = dismounted.combatants.get(entry__name="Star")
    overrule(table, star, is_out="true")
    assert "Mount Star: Star is out of action." in text_of(table.get("encounter", dismounted))
    choose(table, dismounted, f"get_on-{star.entry_id}")
    assert Entry.objects.get(name="Ann").carried_by is None


def test_the_gm_gives_turns_to_a_mount_that_was_left(table, dismounted):
    overrule(table, dismounted.combatants.get(entry__name="Star"), awaits_rider="false")
    choose(table, dismounted, "end")
    assert "Star’s turn" in text_of(table.get("encounter", dismounted))


def test_a_passenger_gets_off_a_coach_that_goes_on_without_them(wfrp_table):
    table = wfrp_table
    driver, passenger, coach = table.add("Ann"), table.add("Bo"), table.add("Coach", "vehicle", "coach")
    table.seat_on(table.add("Star", "mount", "draft_horse"), coach, "hitched_to")
    for entry in (driver, passenger):
        table.seat_on(entry, coach)
    fight = begin(table, foes="")
    choose(table, fight, "end")
    assert "Bo: Gets off Coach." in text_of(choose(table, fight, "get_off"))
    choose(table, fight, "end")
    choose(table, fight, "standard-right", limit=5)
    assert [(str(row), row.at) for row in fight.combatants.all()] == [("Ann", "5"), ("Bo", "0")]
    assert (carrier_of(driver), carrier_of(passenger)) == (coach, None)


def test_those_made_on_the_spot_get_on_nothing(table):
    table.add("Star", "mount", "riding_horse")
    fight = begin(table, foes="")
    make(table, fight, "Guide", side="party")
    choose(table, fight, "end")
    page = text_of(table.get("encounter", fight))
    assert "Guide’s turn" in page
    assert "Mount Star" not in page


@pytest.fixture
def laden(table):
    """Ann, whose armour alone does not slow her, with coins in a worn backpack."""
    ann = table.add("Ann")
    things = {name: table.give(ann, name) for name in ("Leather armour", "Shield", "Backpack", "Sword")}
    things["Gold coins"] = table.give(ann, "Gold coins", 10)
    Item.objects.filter(name="Backpack").update(state="worn")
    Item.objects.filter(name="Sword").update(state="kept")
    Item.objects.filter(name="Gold coins").update(inside=things["Backpack"])
    return things


@pytest.mark.parametrize(
    ("name", "quantity", "expected"),
    [("Gold coins", 4, 4), ("Gold coins", "", 10), ("Backpack", "", 1), ("Sword", "", 1), ("Shield", "", 1)],
)
def test_anything_but_worn_armour_can_be_dropped_by_one_who_is_not_slowed(
    table, laden, name, quantity, expected
):
    fight = begin(table, foes="")
    assert "Run 120 ft" in text_of(table.get("encounter", fight))
    choose(table, fight, "drop", **{"drop-item": laden[name].pk, "drop-quantity": quantity})
    assert dropped() == [(name, expected)]


@pytest.mark.parametrize(
    ("name", "quantity", "fault"),
    [
        ("Leather armour", "", "choice"),
        ("Gold coins", 11, "only 10 × Gold coins"),
        ("Gold coins", 0, "1 or more"),
    ],
)
def test_worn_armour_and_more_than_there_is_cannot_be_dropped(table, laden, name, quantity, fault):
    page = choose(
        table, begin(table, foes=""), "drop", **{"drop-item": laden[name].pk, "drop-quantity": quantity}
    )
    assert fault in text_of(page)
    assert dropped() == []


@pytest.mark.parametrize(
    ("quarry", "face", "ending", "lines"),
    [
        ("party", 1, "The party got away", ["Met 2 orcs: got away."]),
        ("foes", 1, "They got away", ["Met 2 orcs: they got away."]),
        ("party", 100, "", []),
    ],
)
def test_a_successful_evasion_ends_the_chase_and_its_meeting(table, quarry, face, ending, lines):
    table.add("Ann")
    table.do("call_for_meeting", table.group)
    table.do("describe_meeting", Meeting.objects.get(), **{"meeting-met": "2 orcs", "meeting-distance": 0})
    table.do("track_meeting", Meeting.objects.get(), quarry=quarry)
    chase, before = Encounter.objects.get(), everything_stored()
    address, sent = panel(table, chase, "calls")
    sent = sent_by(table.client.post(address, sent | {"ask": "evade"}), "calls")
    die = next(name for name in sent if name.startswith("die-"))
    page = text_of(table.client.post(address, sent | {die: face, "option": "evade"}, follow=True))
    assert (Encounter.objects.get().ending, [line.text for line in Happening.objects.all()]) == (
        ending,
        lines,
    )
    assert ("Caught" in page, Meeting.objects.exists()) == (not ending, not ending)
    table.undo()
    assert everything_stored() == before


@pytest.mark.parametrize(("answer", "expected"), [("sword", [("Sword", 1)]), ("nothing", [])])
def test_what_a_fall_shook_loose_is_asked_at_once_of_the_gm_and_the_owner(wfrp_table, answer, expected):
    table = wfrp_table
    owner, other = (table.seat_player(sign_up(name)) for name in ("wren", "moss"))
    sword, fight = table.give(owner.add("Ann"), "Sword"), begin(table, copies=1)
    choose(table, fight, "end")
    overrule(table, fight.combatants.first(), fumbled="true")
    question = "What did Ann drop in the fall? Sword Nothing"
    assert [question in text_of(member.get("encounter", fight)) for member in (table, owner, other)] == [
        True,
        True,
        False,
    ]
    assert "out of turn" not in text_of(table.get("encounter", fight))
    page = choose(owner, fight, f"drop-{sword.pk if answer == 'sword' else answer}")
    assert "What did Ann" not in text_of(page)
    assert "Bandit’s turn" in text_of(page)
    assert dropped() == expected


def enlist(table, encounter, *entries, **fields):
    sent = sent_by(table.get("enlist", encounter), "add")
    table.do(
        "enlist", encounter, **sent | {"entries": ",".join(str(entry.pk) for entry in entries), **fields}
    )
    return [(str(row), row.side) for row in encounter.combatants.all()]


def test_those_added_from_the_roster_join_their_own_side_in_its_order(table, player):
    ann, bo, cy = (table.add(name) for name in ("Ann", "Bo", "Cy"))
    stray, ogre = player.add("Stray"), table.add("Ogre", group="")
    table.post("entry_position", stray, goes="", group="")
    chase = begin(table, party="", quarry="party", gap=50, copies=1)
    assert enlist(table, chase, ann, cy) == [("Ann", "party"), ("Cy", "party"), ("Bandit", "foes")]
    assert enlist(table, chase, ogre, stray, bo) == [
        *((name, "party") for name in ("Ann", "Bo", "Cy", "Stray")),
        *((name, "foes") for name in ("Bandit", "Ogre")),
    ]
    assert chase.combatants.get(entry=bo).at == "50"


def test_the_gm_can_choose_the_side_and_the_rest_of_that_group_follow(table):
    ann, bo = table.add("Ann"), table.add("Bo")
    fight = begin(table, party="", foes="")
    enlist(table, fight, ann, side="foes")
    assert enlist(table, fight, bo) == [("Ann", "foes"), ("Bo", "foes")]


@pytest.mark.parametrize("board", ["line", ""], ids=["line", "grid"])
def test_an_encumbered_adnd_character_drops_a_load_from_the_tracker(db, board):
    table = Table.new_campaign(sign_up("gm"), "adnd")
    coins = table.give(table.add("Ann"), "Gold pieces", 3000)
    fight = begin(table, board=board, copies=1)
    assert "Drop a load" in text_of(table.get("encounter", fight))
    assert "Now moves at 15″." in text_of(choose(table, fight, "drop", **{"drop-item": coins.pk}))
    assert dropped() == [(coins.name, 3000)]
