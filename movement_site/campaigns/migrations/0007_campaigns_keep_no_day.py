from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0006_calendar"),
        ("today", "0002_one_position"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="campaign",
            name="day",
        ),
    ]
