from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("journeys", "0005_days_belong_to_groups"), ("today", "0002_one_position")]

    operations = [migrations.RemoveField("day", "stage")]
