"""Hiding and revealing: a thing's own mark hides all that belongs to it, for as long as it is there."""

import gzip
import re

import pytest

from movement_site.campaigns.models import Event, Role
from movement_site.encounters.models import Encounter, EncounterStep
from movement_site.roster.models import Entry, Group, Item
from movement_site.roster.remembered import remembered_gear
from rules.dates.clock import Clock
from tests.site.maps.map_table import add_map, put, rectangle, step
from tests.site.routes.encounters import begin, choose, make, open_fight, overrule, place
from tests.site.routes.roster import log_roll
from tests.site.routes.today import enter, light_a_torch, meet, take_turn
from tests.site.table import HTMX, Table, sent_by, sign_up, text_of
from tests.site.test_releases import RELEASES
from tests.site.transfer.test_campaign import exported, imported

QUIET_DAY = (6, 6)


def hidden_group(table, name="Raiders"):
    table.do("new_group", name=name, hidden="true")
    return Group.objects.latest("pk")


def set_group(table, group, *members, hidden):
    table.do("group", group, name=group.name, members=[member.pk for member in members], hidden=hidden)


def set_hidden(table, entry, hidden):
    table.do("entry_sharing", entry, owner=entry.owner_id or "", hidden=hidden)


def read(member, *views):
    return " ".join(text_of(member.get(view)) for view in views)


def raid(table):
    """Play two days of a hidden group's journey, and return the group and its member."""
    group = hidden_group(table)
    orc = table.add("Orc", group=group.pk)
    table.do("new_journey", group=group.pk)
    for _ in range(2):
        table.play(group.journeys.get(), *QUIET_DAY)
    return group, orc


@pytest.mark.postgres
def test_a_hidden_groups_journey_is_hidden_until_the_group_is_revealed(table, player):
    group, orc = raid(table)
    assert "New journey" not in read(player, "today", "log", "chronicle")
    assert player.get("play", group.journeys.get()).status_code == 404
    set_group(table, group, orc, hidden="false")
    assert "Played day 2 for Raiders" in read(player, "log")
    assert "New journey, day 2" in read(player, "chronicle")


def test_hidden_play_leaves_the_partys_clock_alone(table):
    group, _ = raid(table)
    assert Group.objects.get(pk=table.group.pk).clock == Clock(1)
    assert [day.date for day in group.journeys.get().days.all()] == [1, 2]


def test_a_hidden_group_that_borrows_the_party_leaves_its_clock_and_its_journey_alone(table):
    table.add("Ann")
    table.do("set_out_on", own := table.new_journey())
    table.add("Orc", group=(group := hidden_group(table)).pk)
    table.do("new_journey", group=group.pk)
    group.journeys.get().legs.update(group=table.group)
    table.play(group.journeys.get(), *QUIET_DAY)
    assert Group.objects.get(pk=table.group.pk).clock == Clock(1)
    assert table.group.journeys.get(is_current=True) == own


@pytest.mark.parametrize("way", ["import", "edit group", "position"])
def test_an_entry_is_hidden_however_it_comes_into_a_hidden_group(table, player, way):
    group, spy = hidden_group(table), table.add("Spy")
    table.give(spy, "Poison", weight=1)
    if way == "import":
        checking = table.do("import_roster", pasted="name,group\nSpy,Raiders").url
        table.client.post(checking, {"existing": "replace", "save": "yes"})
    elif way == "edit group":
        set_group(table, group, spy, hidden="true")
    else:
        table.do("entry_position", spy, group=group.pk)
    assert group.entries.get().name == "Spy"
    assert "Spy" not in read(player, "roster", "log")
    assert list(player.seat.visible(Item)) == []


def test_revealing_a_group_leaves_its_hidden_member_hidden(table, player):
    ann, spy = table.add("Ann"), table.add("Spy", hidden="true")
    for hidden in ("true", "false"):
        set_group(table, table.group, ann, spy, hidden=hidden)
    assert list(player.seat.visible(Entry)) == [ann]


def test_hiding_an_entry_leaves_the_lines_about_its_namesake(table, player):
    player.give(player.add("Aldric the Grey"), "Lantern")
    grey = table.add("Grey")
    set_hidden(table, grey, "true")
    assert "Gave Aldric the Grey Lantern" in read(player, "log")
    assert "Added Grey" not in read(player, "log")
    assert not Event.objects.filter(hidden=True).exists()
    set_hidden(table, grey, "false")
    assert "Added Grey" in read(player, "log")


@pytest.mark.postgres
def test_what_was_hidden_when_it_was_deleted_stays_so_until_it_is_back(table, player):
    spy = table.add("Spy")
    log_roll(table, spy)
    set_hidden(table, spy, "true")
    table.do("remove_entry", spy)
    assert "Spy" not in read(player, "log", "chronicle")
    assert "Spy" not in read(imported(exported(table)).seat_player(player.user), "log", "chronicle")
    table.undo()
    set_hidden(table, spy, "false")
    assert "Added Spy" in read(player, "log")
    assert "Spy" in read(player, "chronicle")


def test_an_imported_log_still_knows_what_its_lines_are_about(table, player):
    set_hidden(table, table.add("Spy"), "true")
    gm = imported(exported(table))
    guest = gm.seat_player(player.user)
    assert "Spy" not in read(guest, "log")
    set_hidden(gm, gm.seat.visible(Entry).get(), "false")
    assert "Added Spy" in read(guest, "log")


@pytest.mark.parametrize("hiding", ["encounter", "runner", "door"])
def test_a_story_comes_back_when_what_it_tells_of_is_revealed(table, player, hiding):
    fight = begin(table, party="", foes="")
    runner = make(table, fight, "Runner", at=0, side="party")
    door = place(table, fight, "door", 5, name="Oak door")
    choose(table, fight, "encounter-right")
    forms = {"door": ("feature", door, "feature"), "encounter": ("encounter_settings", fight, "settings")}

    def hide(hidden):
        if hiding == "runner":
            return overrule(table, runner, hidden=hidden)
        view, row, form = forms[hiding]
        return table.do(view, row, **sent_by(table.get(view, row), form) | {"hidden": hidden})

    def told():
        return [str(line) for line in (*player.seat.visible(EncounterStep), *player.seat.events())]

    story = told()
    assert sum("Oak door" in line for line in story) == 2
    hide("true")
    assert [line for line in told() if "Oak door" in line] == []
    hide("false")
    assert told() == story


def test_removing_a_hidden_feature_does_not_bring_back_the_steps_that_told_of_it(table, player):
    fight = begin(table, party="", foes="")
    make(table, fight, "Runner", at=0, side="party")
    door = place(table, fight, "door", 5, name="Oak door")
    choose(table, fight, "encounter-right")
    table.do("feature", door, **sent_by(table.get("feature", door), "feature") | {"hidden": "true"})
    table.do("remove_feature", door)
    assert "Oak door" not in text_of(player.get("encounter", fight)) + read(player, "log")


def test_exploring_a_hidden_map_is_hidden_with_the_map_and_after_it(table, player):
    table.add("Ann")
    map = add_map(table, rectangle(3, 3), name="Underworld", hidden="true")
    put(table, map, "0101")
    step(table, "south", *QUIET_DAY)
    assert "0102" not in read(player, "today", "chronicle", "log")
    table.do("map_settings", map, name=map.name, scale=6, hidden="false")
    assert "0102" in read(player, "chronicle")
    assert "explored a hex of Underworld" in read(player, "log")
    table.do("map_settings", map, name=map.name, scale=6, hidden="true")
    table.do("remove_map", map)
    assert not re.search("Underworld|0102", read(player, "today", "journeys", "chronicle", "log"))


def test_a_player_cannot_explore_a_hidden_map_and_so_learn_its_name(table, player):
    player.add("Ann")
    table.do("let_players_move", table.group, yes="")
    put(table, add_map(table, rectangle(3, 3)), "0101")
    put(table, add_map(table, rectangle(3, 3), name="Underworld", hidden="true"), "0101")
    reply = text_of(player.post("explore", table.group, heading="south", headers=HTMX))
    assert "Wait for the GM." in reply
    assert "Underworld" not in reply + read(player, "log")


@pytest.mark.parametrize("hidden_at_first", ["false", "true"])
def test_a_torch_that_burnt_out_is_hidden_and_revealed_with_its_bearer(table, player, hidden_at_first):
    table.add("Ann")
    spy = table.add("Spy", hidden=hidden_at_first)
    enter(table, table.group, "The crypt")
    light_a_torch(table, spy)
    for _ in range(6):
        take_turn(table, table.group)
    set_hidden(table, spy, "true")
    assert "Spy" not in read(player, "today", "chronicle", "log")
    set_hidden(table, spy, "false")
    assert "Spy’s torch burns out." in read(player, "chronicle")


def test_players_read_of_a_split_though_it_happens_in_a_hidden_place(table, player):
    ann, _ = table.add("Ann"), table.add("Bo")
    table.new_place("The crypt", hidden="true")
    enter(table, table.group, "The crypt")
    table.do("new_group", name="Scouts")
    scouts = Group.objects.latest("pk")
    table.do("entry_position", ann, group=scouts.pk)
    assert "Scouts , in The crypt" in text_of(player.today(scouts))
    assert "Ann is with Scouts." in read(player, "log")


def test_a_fights_rolls_give_way_only_to_an_ending_that_the_reader_may_see(table, player):
    ann = table.add("Ann")
    table.do("track_meeting", meeting := meet(table, table.group, "2 gnolls"))
    open_fight(table, fight := Encounter.objects.get())
    choose(table, fight, "end")
    roll = log_roll(table, ann)
    EncounterStep.objects.filter(pk=EncounterStep.objects.latest("pk").pk).update(roll=roll)
    assert roll.title in read(player, "chronicle")
    table.do("end_meeting", meeting, ending="won")
    assert "Met 2 gnolls: won the fight." in read(player, "chronicle")
    assert roll.title not in read(player, "chronicle")
    table.group.happenings.update(hidden=True)
    assert roll.title in read(player, "chronicle")


def test_players_read_of_their_food_though_a_hidden_member_shares_it(table, player):
    table.give(table.add("Ann"), "Pie", 10, weight=1, food_days=1)
    table.add("Hermit", group="", hidden="true")
    journey = table.new_journey()
    table.play(journey, *QUIET_DAY)
    assert "1 ration eaten; 9 left." in read(player, "chronicle")
    table.add("Stowaway", hidden="true")
    table.play(journey, *QUIET_DAY)
    assert "1 ration eaten; 7 left." in read(player, "chronicle")
    assert "2 rations eaten; 7 left." in read(table, "chronicle")


def test_a_player_can_undo_a_change_that_touched_something_hidden(table, player):
    ann, steed = player.add("Ann"), table.add("Nightmare", "mount", "pony", hidden="true")
    table.seat_on(ann, steed)
    reply = player.client.post(player.url("entry_position", ann), {"group": ""}, follow=True)
    event = table.campaign.events.first()
    assert player.url("undo", event) in reply.text
    assert "Undid: Ann is in no group." in player.undo(event)
    assert Entry.objects.get(pk=ann.pk).carried_by == steed


def test_an_author_keeps_their_line_when_its_subject_is_hidden_but_a_former_gm_does_not(table, player):
    ann, bo = player.add("Ann"), table.add("Bo")
    player.do("give_item", player.give(ann, "Lantern"), to=f"bearer:{bo.pk}")
    set_hidden(table, bo, "true")
    assert "from Ann to Bo" in read(player, "log")
    former_gm = Table(table.user, table.campaign, Role.PLAYER)
    assert [event for event in former_gm.seat.events() if "Bo" in str(event)] == []


def test_gear_is_remembered_for_the_players_though_a_hidden_entry_had_it_first(table, player):
    table.give(table.add("Spy", hidden="true"), "Idol", weight=7)
    table.give(table.add("Bo"), "Idol", weight=7)
    assert [gear.name for gear in remembered_gear(player.seat)] == ["Idol"]


def test_the_gms_chronicle_marks_its_secrets_and_has_a_version_for_the_players(table, player):
    raid(table)
    ann = table.add("Ann")
    day = table.play(table.new_journey(), *QUIET_DAY)
    table.do("day", day, note="An owl follows them.", note_hidden="true")
    roll = log_roll(table, ann, hidden="true")
    marked = table.get("download_chronicle").text
    assert marked.count("**(Secret)** **New journey, day") == 2
    assert "> **(Secret)** An owl follows them." in marked
    assert f"- **(Secret)** **{roll.title}.**" in marked
    assert "?for=players" in table.get("chronicle").text
    assert table.get("download_chronicle", **{"for": "players"}).text == player.get("download_chronicle").text


def test_the_first_releases_log_learns_what_its_lines_are_about(db):
    gm = imported(gzip.decompress((RELEASES[0] / "campaign.json.gz").read_bytes()))
    player = gm.seat_player(sign_up("player"))
    assert not player.seat.events().filter(hidden=True).exists()
    entry = next(entry for entry in player.seat.visible(Entry) if entry.name in read(player, "log"))
    set_hidden(gm, entry, "true")
    assert entry.name not in read(player, "log")
