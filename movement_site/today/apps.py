"""The app's configuration."""

from django.apps import AppConfig


class TodayConfig(AppConfig):
    """Has a group that splits off put where it came from."""

    name = "movement_site.today"

    def ready(self) -> None:
        from movement_site.roster.clocks import group_split_off
        from movement_site.today.operations.placing import stand_with

        group_split_off.connect(stand_with)
