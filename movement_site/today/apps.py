"""The app's configuration."""

from django.apps import AppConfig


class TodayConfig(AppConfig):
    """Has a group that splits off put where it came from, and whoever leaves a group keep the day's meal."""

    name = "movement_site.today"

    def ready(self) -> None:
        from movement_site.journeys.operations.meals import remember_meal
        from movement_site.roster.clocks import entry_leaving, group_split_off
        from movement_site.today.operations.placing import stand_with

        group_split_off.connect(stand_with)
        entry_leaving.connect(remember_meal)
