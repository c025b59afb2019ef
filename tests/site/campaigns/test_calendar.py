"""The Calendar page, and the calendar that a campaign stores."""

import pytest
from django.urls import reverse

from movement_site.campaigns.models import Campaign
from rules.text.refusals import Refused
from tests.site.table import message_beside, sent_by, text_of


def address(table):
    return reverse("campaign_calendar", args=[table.campaign.pk])


def opened(table, **query):
    return sent_by(table.client.get(address(table), query), "calendar")


def save(table, preset, **typed):
    return table.client.post(address(table), opened(table, preset=preset) | typed)


def test_a_preset_fills_the_boxes_and_saves_nothing(table):
    page = table.client.get(address(table), {"preset": "Thyatian"})
    assert sent_by(page, "calendar")["months"].startswith("Nuwmont 28\n")
    assert "12 Nytdain, 12 Thaumont 1000 Spring" in text_of(page)
    assert "uses no calendar" in text_of(table.get("campaign_settings"))


def test_a_preview_saves_nothing(table):
    assert "Godsday, 4 Reaping 591" in text_of(save(table, "Greyhawk", start="4 Reaping 591", preview="yes"))
    assert Campaign.objects.get().calendar_texts == {}


def test_saving_is_one_change_that_can_be_undone(table):
    save(table, "Imperial", start="Hexenstag 2500")
    event = table.campaign.events.first()
    assert event.sentence == "The campaign now uses the Imperial calendar, and day 1 is Hexenstag 2500."
    assert "uses the Imperial calendar" in text_of(table.get("campaign_settings"))
    table.do("undo", event)
    assert Campaign.objects.get().calendar_texts == {}


def test_choosing_none_drops_the_calendar(table):
    save(table, "Imperial")
    save(table, "None")
    assert table.campaign.events.first().sentence == "Stopped using a calendar."
    assert Campaign.objects.get().calendar_texts == {}


def test_a_fault_is_shown_beside_its_box(table):
    page = save(table, "Thyatian", start="30 Thaumont 1000")
    assert page.status_code == 422
    assert message_beside(page, "start") == "Thaumont has 28 days, so there is no 30 Thaumont."


def test_two_gms_who_change_different_boxes_keep_both_changes(table):
    save(table, "Thyatian")
    earlier = opened(table)
    save(table, "", start="3 Felmont 1010")
    table.client.post(address(table), earlier | {"weekdays": "Work, Rest"})
    calendar = Campaign.objects.get().calendar
    assert (calendar.dated(1), calendar.weekdays) == ("3 Felmont 1010", ("Work", "Rest"))


@pytest.mark.parametrize("texts", [[], {"months": 3}, {"moons": ""}, {"months": "Frost"}])
def test_a_file_cannot_hold_a_calendar_that_is_unreadable(texts):
    with pytest.raises(Refused):
        Campaign(name="Ours", system_slug="becmi", calendar_texts=texts).clean()
