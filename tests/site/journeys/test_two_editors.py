"""A plan that is changed elsewhere while its form is open."""

import pytest

from movement_site.journeys.models import Journey, Leg, Stop
from movement_site.journeys.views import plans as views
from movement_site.ui.rows import as_data
from rules.registry import SYSTEMS
from tests.site.table import HTMX, Table, forms_in, sent_by, text_of

STOPS = as_data("stops", [{"stop_name": "Ford"}, {"stop_name": "Toll"}])
LEGS = [
    {"kind": "land", "name": "Road", "miles": "24"},
    {"kind": "land", "name": "Wood", "miles": "48", "terrain": "clear", **STOPS},
]


@pytest.fixture
def journey(table):
    table.add("Ann")
    journey = table.new_journey()
    table.do("journey", journey, name="Trip", group=table.group.pk, save="yes", **as_data("legs", LEGS))
    return journey


@pytest.fixture
def send(table, journey):
    def send(page, boxes=(), **buttons):
        """Post a page's form with some boxes changed. With no page, open the plan first."""
        page = page or table.get("journey", journey)
        return table.post("journey", journey, **sent_by(page, "plan") | dict(boxes), **buttons)

    return send


@pytest.fixture
def tab(table, journey):
    return table.get("journey", journey)


def saved_legs():
    return [(leg.name, int(leg.details["miles"])) for leg in Leg.objects.all()]


def is_unsaved(page):
    return any("data-unsaved" in attributes for attributes, _ in forms_in(page))


def test_typing_goes_on_while_a_player_changes_something_else(table, send, tab):
    table.add("Durgan", load=401)
    refreshed = send(tab, {"legs-1-miles": "54"})
    assert "Wood 3 days" in text_of(refreshed)
    assert is_unsaved(refreshed)
    saved = send(
        send(refreshed, legs="add:land", headers=HTMX), {"legs-2-miles": "5"}, save="yes", headers=HTMX
    )
    assert not is_unsaved(saved)
    send(saved, {"legs-2-miles": "6"}, save="yes")
    assert saved_legs() == [("Road", 24), ("Wood", 54), ("", 6)]


def test_a_preview_shows_what_others_saved_and_follows_it_further(send, tab):
    send(None, {"name": "Raid", "legs-0-miles": "30"}, save="yes")
    refreshed = send(tab, {"legs-1-miles": "54"})
    boxes = sent_by(refreshed, "plan")
    assert (boxes["name"], boxes["legs-0-miles"], boxes["legs-1-miles"]) == ("Raid", "30", "54")
    send(None, {"legs-0-miles": "36"}, save="yes")
    send(refreshed, save="yes")
    assert saved_legs() == [("Road", 36), ("Wood", 54)]


@pytest.mark.postgres
def test_a_leg_that_comes_back_from_behind_the_party_is_kept(table, journey, send):
    send(None, {"legs-0-kind": "stay", "legs-0-days": "1"}, save="yes")
    table.do("set_out_on", journey)
    table.do("play_day", table.group)
    way_ahead = table.get("journey", journey)
    assert sent_by(way_ahead, "plan")["legs-0-name"] == "Wood"
    table.do("take_back_day", journey.days.get())
    assert send(way_ahead, {"legs-0-miles": "54"}, save="yes").status_code == 302
    assert [(leg.name, leg.details.get("miles")) for leg in Leg.objects.all()] == [
        ("Road", None),
        ("Wood", 54),
    ]


def test_a_leg_that_has_been_travelled_meanwhile_is_not_changed(table, journey, send):
    send(None, {"legs-0-kind": "stay", "legs-0-days": "1"}, save="yes")
    tab = table.get("journey", journey)
    table.do("set_out_on", journey)
    table.do("play_day", table.group)
    refusal = send(tab, {"legs-0-name": "Inn"}, save="yes")
    assert "Leg 1 Travelled already, so it can no longer be changed Name: Inn" in text_of(refusal)
    send(refusal, save="yes")
    assert [leg.name for leg in Leg.objects.all()] == ["Road", "Wood"]


def test_a_box_that_both_changed_is_saved_only_on_asking_again(send, tab):
    send(None, {"legs-0-miles": "30", "name": "Raid"}, save="yes")
    refreshed = send(send(tab, {"legs-0-miles": "12"}))
    refusal = send(refreshed, save="yes")
    assert "Theirs Yours Leg 1: distance 30 12 Keep their plan" in text_of(refusal)
    assert saved_legs()[0] == ("Road", 30)
    send(refusal, save="yes")
    assert (Journey.objects.get().name, saved_legs()[0]) == ("Raid", ("Road", 12))


def test_a_leg_that_one_removed_and_the_other_changed_is_a_conflict(send, tab):
    send(None, {"legs-0-miles": "30"}, save="yes")
    refusal = send(send(send(tab, legs="remove:legs-0"), legs="add:land"), save="yes")
    assert "Leg 1 Name: Road; Distance: 30" in text_of(refusal)
    send(refusal, save="yes")
    assert [name for name, _ in saved_legs()] == ["Wood", ""]


def test_a_stop_is_known_wherever_it_has_moved_to(send, tab):
    send(send(None, {"legs-1-stops": "remove:legs-1-stops-0"}), save="yes")
    send(tab, {"legs-1-stops-1-at": "7"}, save="yes")
    assert [(stop.name, stop.at) for stop in Stop.objects.all()] == [("Toll", 7000)]


def test_legs_for_which_there_is_no_room_together_are_not_dropped(send, tab, monkeypatch):
    monkeypatch.setattr("rules.journeys.legs.MAX_LEGS", 3)
    send(None, {"legs-2-kind": "land", "legs-2-name": "Theirs"}, save="yes")
    refusal = send(tab, {"legs-2-kind": "land", "legs-2-name": "Mine"}, save="yes")
    assert "Someone else has added to this plan. There is room for at most 3" in text_of(refusal)
    send(send(refusal, legs="remove:legs-0"), save="yes")
    assert [name for name, _ in saved_legs()] == ["Wood", "Mine", "Theirs"]


@pytest.mark.postgres
def test_a_save_that_slips_in_before_the_lock_is_merged_too(send, tab, monkeypatch):
    submit = views.submit

    def overtaken(*arguments):
        monkeypatch.undo()
        send(None, {"legs-0-miles": "30"}, save="yes")
        return submit(*arguments)

    monkeypatch.setattr(views, "submit", overtaken)
    send(tab, {"legs-1-miles": "54"}, save="yes")
    assert saved_legs() == [("Road", 30), ("Wood", 54)]


@pytest.mark.parametrize("opened", ["5f3a9c01de", "[1]", '{"legs-0-stops-0-key": {}, "legs-1-miles": 3}'])
def test_a_start_that_cannot_be_read_overwrites_nothing_unasked(send, tab, opened):
    send(None, {"legs-0-miles": "30"}, save="yes")
    assert "Leg 1: distance 30 24" in text_of(send(tab, {"opened": opened}, save="yes"))


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_form_that_was_left_alone_gives_way_in_every_box(table, system):
    table = Table.new_campaign(table.user, system, sample=True)
    journey = Journey.objects.filter(campaign=table.campaign).first()
    tab = table.get("journey", journey)
    Leg.objects.filter(journey=journey).delete()
    refreshed = table.post("journey", journey, **sent_by(tab, "plan"))
    assert not is_unsaved(refreshed)
