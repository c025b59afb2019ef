from django.apps.registry import Apps
from django.db import migrations, models

from movement_site.campaigns.models import new_token


def give_each_its_own_seed(apps: Apps, schema_editor: object) -> None:
    """Adding the column gave every campaign the same one."""
    campaigns = apps.get_model("campaigns", "Campaign").objects
    for pk in list(campaigns.values_list("pk", flat=True)):
        campaigns.filter(pk=pk).update(weather_seed=new_token())


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0008_house_rules"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="season",
            field=models.CharField(
                choices=[
                    ("spring", "Spring"),
                    ("summer", "Summer"),
                    ("autumn", "Autumn"),
                    ("winter", "Winter"),
                ],
                default="spring",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="campaign",
            name="weather_seed",
            field=models.CharField(default=new_token, max_length=32),
        ),
        migrations.RunPython(give_each_its_own_seed, migrations.RunPython.noop),
    ]
