from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rolls", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="roll",
            name="effects",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="roll",
            name="minute",
            field=models.TextField(default="1080"),
        ),
    ]
