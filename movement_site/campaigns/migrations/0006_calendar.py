from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0005_subjects"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="calendar_texts",
            field=models.JSONField(default=dict),
        ),
    ]
