"""A campaign of the first release, whose groups had no date or position, as a database and as a file."""

from collections import defaultdict
from copy import deepcopy

import pytest
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from movement_site.campaigns.models import Campaign
from movement_site.journeys.models import Day, Journey
from movement_site.maps.loading import load_visible_map
from movement_site.maps.models import Map, Step, as_numbers
from movement_site.roster.models import Group
from movement_site.today.loading import load_situation
from rules.maps import chunks
from rules.maps.geometry import hex_at
from rules.text.files import Unreadable
from tests.site.maps.map_table import step, terrain_seen
from tests.site.roster.test_upgrade_to_gear import imported_campaign, old_file
from tests.site.table import Table, everything_stored, sign_up, text_of

GROUP, ENTRY, JOURNEY, LEG = "roster.group", "roster.entry", "journeys.journey", "journeys.leg"
DAY, MAP, ROUTE, STEP = "journeys.day", "maps.map", "maps.route", "maps.step"
FIRST_RELEASE = [
    ("encounters", "0001_initial"),
    ("roster", "0003_sharing"),
    ("campaigns", "0004_imported_logs"),
]
SWAMP = hex_at(6, 2)
TERRAIN = {hex_at(x, y): "clear" for x in range(1, 10) for y in range(1, 13)} | {SWAMP: "swamp"}


class OldCampaign:
    """Rows and a log as the first release wrote them. Walkers make 24 miles a day, which is 4 hexes."""

    def __init__(self):
        self.day, self.tables, self.log, self.last_ids = 1, defaultdict(dict), [], defaultdict(int)
        self.begin("Made the map.")
        self.map = self.create(MAP, name="The vale", scale=6000)
        self.create("maps.chunk", map_id=self.map, across=0, down=0, terrain=chunks.pack((0, 0), TERRAIN))

    def begin(self, sentence, date=None):
        """Begin a line of the log, which may move the campaign's day."""
        self.log.append((sentence, rows := []))
        if date and date != self.day:
            before, after = ({"name": "Old", "system_slug": "becmi", "day": day} for day in (self.day, date))
            rows.append({"model": "campaigns.campaign", "id": 1, "before": before, "after": after})
            self.day = date

    def write(self, label, row_id, after):
        before = self.tables[label].pop(row_id, None)
        self.log[-1][1].append({"model": label, "id": row_id, "before": before, "after": after})
        if after:
            self.tables[label][row_id] = after
        return row_id

    def create(self, label, **values):
        self.last_ids[label] += 1
        return self.write(label, self.last_ids[label], values)

    def change(self, label, row_id, **values):
        self.write(label, row_id, self.tables[label][row_id] | values)

    def group(self, name):
        self.begin(f"Made {name}.")
        group = self.create(GROUP, name=name)
        self.create(ENTRY, name=f"One of {name}", kind="character", type="human", group_id=group)
        return group

    def journey(self, name, group, column=None, *, leg=None, is_followed=False, **values):
        """Plan 60 miles, which go down a column of the map if one is given."""
        self.begin(f"Planned {name}.")
        journey = self.create(JOURNEY, name=name, group_id=group, **values)
        by_land = {"kind": "land", "details": {"miles": 60, "terrain": "clear"}}
        self.create(LEG, journey_id=journey, key="way", position=0, **(leg or by_land))
        if column:
            where = {"hexes": as_numbers(hex_at(column, row) for row in range(1, 12)), "legs": [["way", 20]]}
            self.create(ROUTE, map_id=self.map, journey_id=journey, is_followed=is_followed, **where)
        return journey

    def play(self, journey, date, miles, *, in_sight=True, stage="land ", **values):
        days = [day_id for day_id, day in self.tables[DAY].items() if day["journey_id"] == journey]
        self.begin(
            f"Played day {len(days) + 1} of {self.tables[JOURNEY][journey]['name']}.", in_sight and date
        )
        order = {"previous_id": max(days, default=None), "number": len(days) + 1, "date": date}
        progress = {"done": {"way": str(miles)}, "believed": {"way": str(miles)}, "stage": stage}
        columns = {"place": "The way", "lines": [], "marched": 1, **order, **progress, **values}
        return self.create(DAY, journey_id=journey, **columns)


def history():
    old = OldCampaign()
    party, scouts, sailors, raiders, _ = map(old.group, ["Party", "Scouts", "Sailors", "Raiders", "Idlers"])

    old.play(old.journey("Errand", party, 1, deadline=4), 1, 24)
    quest = old.journey("Quest", party, 2, deadline=10)
    old.play(quest, 2, 24)
    regretted = old.play(quest, 3, 48)
    old.begin("Took back day 2 of Quest.", 2)
    old.write(DAY, regretted, None)
    lost = old.play(quest, 3, 48)
    old.begin("Overruled day 2 of Quest.")
    old.change(DAY, lost, done={"way": "24"}, is_secret=True, days_astray=1, mishaps=["lost"])

    old.begin("Bought a boat.")
    boat = old.create(ENTRY, name="Gull", kind="vessel", type="sail_boat", group_id=sailors)
    voyage = old.journey("Voyage", sailors, leg={"kind": "sea", "details": {"miles": 60}, "vessel_id": boat})
    old.play(voyage, 3, 0, stage="sea Gull", mishaps=["gale", "wreck"], marched=0)
    old.begin("Renamed the boat.")
    old.change(ENTRY, boat, name="Tern")

    old.play(old.journey("Tracked plot", raiders, 8, hidden=True, is_followed=True), 2, 24, in_sight=False)
    old.play(old.journey("Secret plot", raiders, 9, hidden=True), 3, 24, in_sight=False)

    old.begin("Scouts began to explore.")
    exploring = old.create(JOURNEY, name="Exploring The vale", group_id=scouts)
    route = old.create(ROUTE, map_id=old.map, journey_id=exploring, hexes="0601", legs=[])
    day = old.play(exploring, 3, 0, stage="", done={}, believed={}, is_secret=True, mishaps=["lost"])
    veered = {"place": "0702", "believed": "0602", "clock": "1/4", "veer": -1}
    old.create(STEP, route_id=route, day_id=day, previous_id=None, number=1, **veered)
    return old


def as_a_file():
    old = history()
    document = old_file("becmi", "human", {}, [], log=[deepcopy(rows) for _, rows in old.log])
    document["campaign"]["day"] = old.day
    for event, (sentence, _) in zip(document["log"], old.log, strict=True):
        event["sentence"] = sentence
    document["tables"] = {
        label: [row | {"id": row_id} for row_id, row in rows.items()] for label, rows in old.tables.items()
    }
    return document


def store(apps, old):
    campaign = apps.get_model("campaigns.campaign").objects.create(
        pk=1, name="Old", system_slug="becmi", day=old.day, revision=len(old.log)
    )
    for label, rows in old.tables.items():
        for row_id, row in rows.items():
            apps.get_model(label).objects.create(campaign=campaign, pk=row_id, **row)
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), [*map(apps.get_model, old.tables)]):
            cursor.execute(statement)
    for revision, (sentence, rows) in enumerate(old.log, 1):
        for row in rows:
            own = {"id": row["id"]} | ({"campaign_id": 1} if row["model"] in old.tables else {})
            row |= {when: row[when] and row[when] | own for when in ("before", "after")}
        campaign.events.create(revision=revision, request_key=revision, sentence=sentence, rows=rows)


def migrate_to_the_first_release():
    """Return the models as they were then."""
    executor = MigrationExecutor(connection)
    for target in [*FIRST_RELEASE, ("journeys", "0003_keys_and_risk_tests"), ("rolls", "0001_initial")]:
        executor.migrate([target])
        executor.loader.build_graph()
    return executor.loader.project_state(list(executor.loader.applied_migrations)).apps


def situation(table, name):
    return load_situation(table.seat, Group.objects.get(name=name))


def tracks(seat):
    found = load_visible_map(seat, Map.objects.get()).tracks
    return {track.group.name: as_numbers(track.passed) for track in found}


def undo(table, sentence):
    assert f"Undid: {sentence}" in table.undo(table.campaign.events.filter(sentence=sentence).first())


def every_group_starts_at_the_campaigns_day(table):
    assert {group.name: (group.day, group.clock.time) for group in Group.objects.all()} == {
        "Party": (3, "18:00"),
        "Scouts": (3, "10:30"),
        "Sailors": (3, "18:00"),
        "Raiders": (3, "8:00"),  # the players did not see their day pass
        "Idlers": (3, "8:00"),
    }


def the_last_journey_played_gives_the_position_and_the_others_are_paused(table):
    assert {*map(str, Journey.objects.filter(is_current=True))} == {"Quest", "Voyage", "Secret plot"}
    assert tracks(table.seat)["Party"] == "0101 0102 0103 0104 0105 0201 0202 0203 0204 0205"
    party = situation(table, "Party")
    assert (party.step.place, party.has_way_ahead) == ("0205", True)


def a_journey_carries_on(table):
    table.roll("play_day", Group.objects.get(name="Party"), 6, 6)
    party = situation(table, "Party")
    assert (party.step.place, party.last_day.number, party.last_day.date) == ("0209", 3, 4)


def a_deadline_is_as_many_days_of_travel_off_as_it_was(table):
    assert dict(Journey.objects.exclude(deadline=None).values_list("name", "deadline")) == {
        "Errand": 3 + 3,
        "Quest": 3 + 8,
    }


def a_renamed_ship_is_still_wrecked(table):
    assert situation(table, "Sailors").plan.ending == "Wrecked"


def lost_explorers_go_on_veering_for_the_rest_of_their_day(table):
    step(table, "south", group=Group.objects.get(name="Scouts"))
    scouts = situation(table, "Scouts")
    assert (scouts.step.place, scouts.step.believed) == ("0802", "0603")
    assert (scouts.group.day, scouts.group.clock.time) == (3, "13:00")


def a_first_day_can_be_taken_back_and_played_again(table):
    first, last = Day.objects.filter(journey__name="Quest")
    table.do("take_back_day", first, last=last.pk)
    party = situation(table, "Party")
    assert (party.step.place, party.has_way_ahead, party.group.day) == ("0201", True, 2)


def taking_back_a_day_of_exploring_puts_nobody_on_a_journey(table):
    day = Day.objects.get(group__name="Scouts")
    table.do("take_back_day", day, last=day.pk)
    scouts = situation(table, "Scouts")
    assert (scouts.plan, scouts.step.place) == (None, "0601")


def the_players_learn_nothing(table):
    player = table.seat_player(sign_up("player"))
    assert tracks(player.seat) == {
        "Party": "0101 0102 0103 0104 0105 0201 0202 0203 0204 0205 0206 0207 0208 0209",
        "Scouts": "0601 0602",
        "Raiders": "0801 0802 0803 0804 0805",
    }
    seen = terrain_seen(player, Map.objects.get())
    assert seen.keys() == {*" ".join(tracks(player.seat).values()).split()}
    assert seen["0602"] == "clear"  # like the hex that the scouts are really in
    assert not player.seat.visible(Day).filter(group__name="Raiders").exists()
    pages = [player.get("log"), player.get("chronicle"), *map(player.today, Group.objects.all())]
    assert not [page for page in pages if "plot" in text_of(page)]


def undoing_an_old_line_moves_the_group_and_its_clock(table):
    undo(table, "Overruled day 2 of Quest.")
    assert situation(table, "Party").step.place == "0209"
    for sentence in [
        "Played day 1 of Exploring The vale.",
        "Played day 1 of Voyage.",
        "Played day 2 of Quest.",
    ]:
        undo(table, sentence)
    party = situation(table, "Party")
    assert (party.step.place, party.group.day, party.group.clock.time) == ("0205", 2, "18:00")
    undo(table, "Took back day 2 of Quest.")
    party = situation(table, "Party")
    assert (party.step.place, party.group.day, party.has_way_ahead) == ("0209", 3, True)


def the_old_log_can_be_undone_to_the_very_start(table):
    for event in list(table.campaign.events.all()):
        assert f"Undid: {event.sentence}" in table.undo(event)
    assert not any(everything_stored().values())


FACTS = [
    every_group_starts_at_the_campaigns_day,
    the_last_journey_played_gives_the_position_and_the_others_are_paused,
    a_journey_carries_on,
    a_deadline_is_as_many_days_of_travel_off_as_it_was,
    a_renamed_ship_is_still_wrecked,
    lost_explorers_go_on_veering_for_the_rest_of_their_day,
    a_first_day_can_be_taken_back_and_played_again,
    taking_back_a_day_of_exploring_puts_nobody_on_a_journey,
    the_players_learn_nothing,
    undoing_an_old_line_moves_the_group_and_its_clock,
    the_old_log_can_be_undone_to_the_very_start,
]


@pytest.mark.postgres
@pytest.mark.parametrize("fact", FACTS, ids=lambda fact: fact.__name__)
def test_in_a_file(db, fact):
    fact(imported_campaign(as_a_file()))


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_in_a_database():
    """Every fact is checked on the one upgrade, since migrating is slow."""
    gm = sign_up("gm")
    try:
        apps = migrate_to_the_first_release()
        store(apps, history())
        disbanded = apps.get_model(GROUP).objects.create(campaign_id=1, name="Disbanded")
        spent_id = disbanded.pk
        disbanded.delete()
    finally:
        call_command("migrate", verbosity=0)
    Campaign.objects.get().memberships.create(user=gm, role="gm")
    for fact in FACTS:
        with transaction.atomic():
            fact(Table(gm, Campaign.objects.get()))
            transaction.set_rollback(True)
    # The log may name a deleted row, so no new one may take its id.
    assert Group.objects.create(campaign_id=1, name="New").pk > spent_id


@pytest.mark.parametrize("done", [None, {"way": "far"}, {"way": "1/0"}, {"way": "1e999999999"}])
def test_a_damaged_old_day_is_refused(db, done):
    document = as_a_file()
    document["tables"][DAY][0]["done"] = done
    with pytest.raises(Unreadable):
        imported_campaign(document)


def test_a_file_whose_tracks_would_be_too_long_is_refused(db, monkeypatch):
    monkeypatch.setattr(Step, "max_per_campaign", 10)
    with pytest.raises(Unreadable, match="earlier release"):
        imported_campaign(as_a_file())
