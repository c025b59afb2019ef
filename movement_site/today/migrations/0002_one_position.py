from typing import Any

from django.db import migrations

from movement_site.today.migrations._one_position import (
    DAY,
    GROUP,
    JOURNEY,
    REMOVED,
    STEP,
    TABLES,
    Row,
    Upgrade,
)

BATCH = 200
WRITTEN = {
    GROUP: ["day", "minute"],
    JOURNEY: ["is_current", "deadline"],
    DAY: ["group_id", "hidden", "leg_kind", "vessel_id", "hired_vessel", "veer"],
    STEP: ["group_id", "map_id", "number"],
}


def upgrade_campaign(apps: Any, database: str, campaign_id: int, today: int) -> None:
    def rows(label: str) -> Any:
        return apps.get_model(label).objects.using(database)

    def create_step(step: Row) -> tuple[int, Row]:
        stored = rows(STEP).values().get(pk=rows(STEP).create(**own, **step, clock="0").pk)
        return stored["id"], {name: value for name, value in stored.items() if name not in REMOVED[STEP]}

    own = {"campaign_id": campaign_id}
    tables = {label: list(rows(label).filter(**own).order_by("pk").values()) for label in TABLES}
    events = list(rows("campaigns.event").filter(**own).order_by("revision").only("rows"))
    vanished = sorted(Upgrade(today, tables, [event.rows for event in events], create_step).run())
    for start in range(0, len(vanished), BATCH):
        rows(STEP).filter(pk__in=vanished[start : start + BATCH]).delete()
    for label, names in WRITTEN.items():
        model = apps.get_model(label)
        rows(label).bulk_update([model(**row) for row in tables[label]], names, BATCH)
    rows("campaigns.event").bulk_update(events, ["rows"], BATCH)


def upgrade_campaigns(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    campaigns = apps.get_model("campaigns.campaign").objects.using(database)
    for campaign_id, today in list(campaigns.values_list("pk", "day")):
        upgrade_campaign(apps, database, campaign_id, today)


class Migration(migrations.Migration):
    dependencies = [
        ("today", "0001_initial"),
        ("maps", "0002_steps_belong_to_groups"),
        ("rolls", "0002_time_and_effects"),
    ]

    operations = [migrations.RunPython(upgrade_campaigns, migrations.RunPython.noop)]
