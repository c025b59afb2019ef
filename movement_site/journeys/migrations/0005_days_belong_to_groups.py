import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0006_calendar"),
        ("journeys", "0004_hired_and_fed"),
        ("roster", "0011_groups_keep_time"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="day",
            options={"ordering": ["pk"]},
        ),
        migrations.AddField(
            model_name="day",
            name="activity",
            field=models.CharField(
                blank=True,
                choices=[("travel", "Travel"), ("forage", "Forage"), ("hunt", "Hunt"), ("rest", "Rest")],
                default="",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="day",
            name="big_game",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="day",
            name="borrowed",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="days_borrowed",
                to="roster.group",
            ),
        ),
        migrations.AddField(
            model_name="day",
            name="group",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="days",
                to="roster.group",
            ),
        ),
        migrations.AddField(
            model_name="day",
            name="hidden",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="day",
            name="hired_vessel",
            field=models.SlugField(blank=True, db_index=False, default=""),
        ),
        migrations.AddField(
            model_name="day",
            name="leg_kind",
            field=models.SlugField(blank=True, db_index=False, default=""),
        ),
        migrations.AddField(
            model_name="day",
            name="minute",
            field=models.TextField(default="480"),
        ),
        migrations.AddField(
            model_name="day",
            name="speed",
            field=models.TextField(default="1"),
        ),
        migrations.AddField(
            model_name="day",
            name="veer",
            field=models.IntegerField(default=0),
        ),
        migrations.AddField(
            model_name="day",
            name="vessel",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="days_sailed",
                to="roster.entry",
            ),
        ),
        migrations.AddField(
            model_name="day",
            name="weather",
            field=models.TextField(blank=True, default=""),
        ),
        migrations.AddField(
            model_name="journey",
            name="is_current",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="day",
            name="journey",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="days",
                to="journeys.journey",
            ),
        ),
        migrations.CreateModel(
            name="Hunger",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.PositiveIntegerField(default=0)),
                ("days", models.PositiveIntegerField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.campaign"
                    ),
                ),
                (
                    "day",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="hungers", to="journeys.day"
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="hungers", to="roster.entry"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
    ]
