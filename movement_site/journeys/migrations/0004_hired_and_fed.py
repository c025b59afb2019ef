"""Lets a leg hire transport by land, and be fed."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("journeys", "0003_keys_and_risk_tests")]
    operations = [
        migrations.AddField(
            "leg", "hired_transport", models.SlugField(blank=True, db_index=False, default="")
        ),
        migrations.AddField("leg", "is_fed", models.BooleanField(default=False)),
    ]
