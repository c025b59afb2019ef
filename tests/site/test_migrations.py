import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from movement_site.campaigns.models import Event
from movement_site.journeys.models import Leg, Stop


@pytest.mark.django_db(transaction=True)
def test_a_legs_risk_tests_become_a_stop_and_leave_the_log():
    executor = MigrationExecutor(connection)
    earlier = executor.migrate([("journeys", "0001_initial")]).apps
    try:
        campaign = earlier.get_model("campaigns", "Campaign").objects.create(name="Old", system_slug="wfrp1")
        journey = earlier.get_model("journeys", "Journey").objects.create(campaign=campaign, name="Trip")
        details = {"miles": 9, "risk_tests": 2, "risk_modifier": 30}
        for position in (0, 1):
            journey.legs.create(campaign=campaign, position=position, kind="travel", details=details)
        rows = [{"model": "journeys.leg", "id": 1, "before": None, "after": {"details": details}}]
        campaign.events.create(revision=1, rows=rows)
    finally:
        call_command("migrate", verbosity=0)
    assert [(stop.hazard, stop.details) for stop in Stop.objects.all()] == [
        ("risk", {"tests": 2, "modifier": 30})
    ] * 2
    assert len({leg.key for leg in Leg.objects.filter(details={"miles": 9})}) == 2
    assert Event.objects.get().rows[0]["after"] == {"details": {"miles": 9}}
