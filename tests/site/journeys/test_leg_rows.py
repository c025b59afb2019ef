"""A plan's legs as rows, what they hire, their stops, and the forecast's folds."""

import html
import json
import re

import pytest

from movement_site.journeys.models import Journey, Leg, Stop
from movement_site.ui.rows import as_data
from tests.site.journeys.journey_table import FOREST, ROAD, SEA, planned
from tests.site.table import HTMX, everything_stored, message_beside, sent_by, text_of


@pytest.fixture
def journey(table):
    table.add("Ann")
    return planned(table, ROAD, FOREST)


def send(table, journey, *legs, **fields):
    return table.post("journey", journey, name="Trip", group=table.group.pk, **as_data("legs", legs) | fields)


def captions(response):
    return json.loads(html.unescape(re.search(r'data-captions="([^"]*)"', response.text)[1]))


def open_legs(response):
    return re.findall(r'<details id="legs-(\d+)-fold"[^>]* open>', response.text)


def test_each_leg_is_a_closed_row_with_its_miles_a_day(table, journey):
    page = table.get("journey", journey)
    assert open_legs(page) == []
    assert "1 Overland 3 days 108 miles · Clear · On a good road 36 miles a day" in text_of(page)
    assert captions(page)["legs-1-daily"] == "16 miles a day"


def test_a_row_gives_an_extra_load_with_its_unit(table, journey):
    said = captions(send(table, journey, FOREST | {"extra_load": "1200"}, headers=HTMX))
    assert said["legs-0-particulars"] == "48 miles · Forest · Extra load: 1,200 cn"


def test_a_leg_is_open_if_it_is_alone_or_new_or_at_fault(table, journey):
    assert open_legs(send(table, journey, ROAD)) == ["0"]
    assert open_legs(send(table, journey, ROAD, FOREST, legs="add:stay")) == ["2"]
    assert open_legs(send(table, journey, ROAD, FOREST, **{"legs-1-stops": "add:"})) == ["1"]
    assert open_legs(send(table, journey, ROAD, FOREST | {"miles": "far"}, save="yes")) == ["1"]


def test_a_mistake_shows_on_its_row_and_leaves_the_others_their_pace(table, journey):
    said = captions(send(table, journey, ROAD | {"miles": "far"}, FOREST, headers=HTMX))
    assert said["legs-0-trouble"] == "Distance: Enter a number, such as 12 or 2.5."
    assert (said["legs-0-daily"], said["legs-1-daily"]) == ("", "16 miles a day")


def test_the_forecast_shows_the_main_risks_and_folds_the_rest(table, journey):
    result = send(table, journey, FOREST, SEA | {"coast": 3}, headers=HTMX).text
    shown, _, folded = result.partition("<details")
    assert "<svg" in shown
    assert re.findall("<dt>(.*?)</dt>", shown) == [
        "Wreck",
        "Lost at least once",
        "Encounters expected",
        "A gale",
    ]
    assert "With no mishap" in folded
    assert not re.search("<details[^>]* open", result)


def test_what_is_hired_is_saved_copied_and_played(table, journey):
    planned(table, ROAD | {"hired_transport": "riding_horse", "is_fed": "true"}, journey=journey)
    page = table.get("journey", journey)
    assert sent_by(page, "plan")["legs-0-hired_transport"] == "riding_horse"
    assert "Hired transport: Riding horse · Meals provided 72 miles a day" in text_of(page)
    table.do("copy_journey", journey)
    copied = Journey.objects.latest("pk").legs.get()
    assert (copied.hired_transport, copied.is_fed) == ("riding_horse", True)
    assert table.play(journey, 6).account.startswith("72 miles covered.")


def test_a_land_leg_cannot_hire_a_boat(table, journey):
    page = send(table, journey, ROAD | {"hired_transport": "canoe"}, save="yes")
    assert "not one of the choices" in message_beside(page, "hired_transport")
    assert not Leg.objects.exclude(hired_transport="").exists()


def test_an_overloaded_hired_boat_warns_on_its_row_and_above_the_folds(wfrp_table):
    wfrp_table.add("Rower", copies=20)
    leg = {"kind": "boat", "miles": 9, "vessel": "rowing_boat"}
    page = send(wfrp_table, wfrp_table.new_journey(), leg, hours_per_day=8, headers=HTMX)
    warning = captions(page)["legs-0-trouble"]
    assert re.fullmatch(r"The rowing boat is overloaded: .*, and is fit for 5,900 enc\.", warning)
    assert f'<p class="warning">{warning}</p>' in page.text.partition("<details")[0]


def test_a_stop_past_the_end_of_its_leg_says_so_and_is_not_saved(table, journey):
    before = everything_stored()
    page = send(table, journey, FOREST | as_data("stops", [{"stop_name": "Ford", "at": 500}]), save="yes")
    assert message_beside(page, "at") == "The leg is only 48 miles long. Leave this empty for its end."
    assert captions(page)["legs-0-trouble"].startswith("Ford, after: The leg is only 48 miles long.")
    assert everything_stored() == before


def test_a_stop_may_be_at_the_very_end_of_its_leg(table, journey):
    planned(table, FOREST | as_data("stops", [{"at": 48}]), journey=journey)
    assert Stop.objects.get().at == 48_000


def with_boxes(response):
    return re.findall(r'id="id_legs-(\d+)-miles"', response.text)


@pytest.fixture
def long_plan(table, monkeypatch):
    """A plan with more legs than are drawn with boxes."""
    monkeypatch.setattr("movement_site.journeys.leg_rows.LEGS_WITH_BOXES", 1)
    table.add("Ann")
    ford = as_data("stops", [{"stop_name": "Ford", "at": 5, "is_hidden": "true"}])
    return planned(table, SEA, ROAD | ford, FOREST)


def test_legs_that_are_drawn_without_boxes_are_sent_back_whole(table, long_plan):
    page, before = table.get("journey", long_plan), everything_stored()
    assert with_boxes(page) == ["0"]
    assert table.post("journey", long_plan, **sent_by(page, "plan"), save="yes").status_code == 302
    assert [everything_stored()[name] for name in ("Leg", "Stop")] == [before["Leg"], before["Stop"]]


def test_a_late_leg_gets_its_boxes_when_asked_and_keeps_them(table, long_plan):
    page = table.get("journey", long_plan)
    page = table.post("journey", long_plan, **sent_by(page, "plan"), legs="edit:legs-2")
    assert (with_boxes(page), open_legs(page)) == (["0", "2"], ["2"])
    assert with_boxes(table.post("journey", long_plan, **sent_by(page, "plan"))) == ["0", "2"]


def test_a_late_leg_with_a_mistake_has_its_boxes(table, long_plan):
    assert with_boxes(send(table, long_plan, SEA, ROAD, FOREST | {"miles": "far"})) == ["0", "2"]


def test_a_live_result_leaves_out_what_is_in_closed_folds(table, journey):
    result = send(table, journey, SEA, closed_folds="working more-figures", headers=HTMX)
    assert "270 miles at" in text_of(result)
    assert "light winds" not in text_of(result)
    assert 'class="steps"' not in result.text


def typed(table, journey, untouched, **boxes):
    plan = sent_by(table.get("journey", journey), "plan") | boxes
    return table.post("journey", journey, **plan, untouched_legs=untouched, headers=HTMX)


@pytest.mark.parametrize(
    "boxes",
    [
        {"legs-1-miles": "480"},
        {"legs-0-miles": "18"},
        {"legs-1-miles": "far"},
        {"legs-1-stops": "add:"},
        {"legs": "up:legs-1"},
        {"legs": "remove:legs-0"},
    ],
    ids=str,
)
def test_naming_a_leg_as_untouched_changes_no_result(table, journey, boxes):
    assert text_of(typed(table, journey, "legs-0 legs-9", **boxes)) == text_of(
        typed(table, journey, "", **boxes)
    )


def test_an_untouched_leg_gets_its_times_and_no_other_caption(table, journey):
    said = captions(typed(table, journey, "legs-0", **{"legs-1-miles": "480"}))
    assert {name: text for name, text in said.items() if name.startswith("legs-0")} == {
        "legs-0-days": "3 days",
        "legs-0-daily": "36 miles a day",
        "legs-0-trouble": "",
    }
    assert said["legs-1-particulars"].startswith("480 miles")
