from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("roster", "0010_items_keep_no_place_name"),
    ]

    operations = [
        migrations.AddField(
            model_name="group",
            name="day",
            field=models.PositiveIntegerField(default=1),
        ),
        migrations.AddField(
            model_name="group",
            name="minute",
            field=models.TextField(default="480"),
        ),
        migrations.AddField(
            model_name="group",
            name="players_may_move",
            field=models.BooleanField(default=False),
        ),
    ]
