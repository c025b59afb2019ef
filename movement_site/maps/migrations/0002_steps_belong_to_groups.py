import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("maps", "0001_initial"),
        ("roster", "0011_groups_keep_time"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="step",
            options={"ordering": ["number", "pk"]},
        ),
        migrations.AddField(
            model_name="step",
            name="along",
            field=models.TextField(default="0"),
        ),
        migrations.AddField(
            model_name="step",
            name="began_at",
            field=models.TextField(default="0"),
        ),
        migrations.AddField(
            model_name="step",
            name="began_on",
            field=models.PositiveIntegerField(default=1),
        ),
        migrations.AddField(
            model_name="step",
            name="group",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="steps",
                to="roster.group",
            ),
        ),
        migrations.AddField(
            model_name="step",
            name="heading",
            field=models.CharField(
                blank=True,
                choices=[
                    ("north-west", "North-west"),
                    ("north", "North"),
                    ("north-east", "North-east"),
                    ("south-east", "South-east"),
                    ("south", "South"),
                    ("south-west", "South-west"),
                ],
                default="",
                max_length=12,
            ),
        ),
        migrations.AddField(
            model_name="step",
            name="hidden",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="step",
            name="map",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="steps", to="maps.map"
            ),
        ),
        migrations.AddField(
            model_name="step",
            name="vessel",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="steps",
                to="roster.entry",
            ),
        ),
        migrations.AlterField(
            model_name="step",
            name="route",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="steps", to="maps.route"
            ),
        ),
    ]
