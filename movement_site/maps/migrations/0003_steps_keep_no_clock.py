from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("maps", "0002_steps_belong_to_groups"), ("today", "0002_one_position")]

    operations = [
        migrations.RemoveField("step", "clock"),
        migrations.RemoveField("step", "previous"),
        migrations.RemoveField("step", "veer"),
        migrations.AlterField(
            "step", "map", models.ForeignKey(on_delete=models.CASCADE, related_name="steps", to="maps.map")
        ),
    ]
