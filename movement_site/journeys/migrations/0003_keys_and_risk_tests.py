"""Gives each leg a key of its own, and turns a leg's Risk tests into a stop."""

import secrets
from typing import Any

from django.db import migrations

RETIRED = ("risk_tests", "risk_modifier")


def _without_retired(details: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in details.items() if name not in RETIRED}


def forwards(apps: Any, schema_editor: object) -> None:
    for leg in apps.get_model("journeys", "Leg").objects.all():
        if tests := leg.details.get("risk_tests"):
            details = {"tests": tests, "modifier": leg.details.get("risk_modifier", 0)}
            leg.stops.create(campaign_id=leg.campaign_id, position=0, hazard="risk", details=details)
        leg.key, leg.details = secrets.token_hex(4), _without_retired(leg.details)
        leg.save()
    for event in apps.get_model("campaigns", "Event").objects.all():
        legs = [row for row in event.rows if row["model"] == "journeys.leg"]
        for state in filter(None, (row[when] for row in legs for when in ("before", "after"))):
            state["details"] = _without_retired(state["details"])
        if legs:
            event.save()


class Migration(migrations.Migration):
    dependencies = [("journeys", "0002_play")]
    operations = [migrations.RunPython(forwards, migrations.RunPython.noop)]
