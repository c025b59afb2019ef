from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0007_campaigns_keep_no_day"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="tables",
            field=models.JSONField(default=dict),
        ),
    ]
