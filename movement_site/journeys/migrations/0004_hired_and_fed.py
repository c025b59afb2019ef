"""Lets a leg hire transport by land, and be fed."""

from typing import Any

from django.db import migrations, models

DEFAULTS = {"hired_transport": "", "is_fed": False}


def add_to_the_log(apps: Any, schema_editor: object) -> None:
    """Give each logged leg the new columns, so that Undo finds it as the event left it."""
    for event in apps.get_model("campaigns", "Event").objects.iterator():
        legs = [row for row in event.rows if row["model"] == "journeys.leg"]
        for state in filter(None, (row[when] for row in legs for when in ("before", "after"))):
            state.update(DEFAULTS)
        if legs:
            event.save(update_fields=["rows"])


class Migration(migrations.Migration):
    dependencies = [("journeys", "0003_keys_and_risk_tests")]
    operations = [
        migrations.AddField(
            "leg", "hired_transport", models.SlugField(blank=True, db_index=False, default="")
        ),
        migrations.AddField("leg", "is_fed", models.BooleanField(default=False)),
        migrations.RunPython(add_to_the_log, migrations.RunPython.noop),
    ]
