"""The app's configuration."""

from django.apps import AppConfig


class TodayConfig(AppConfig):
    """Has Today follow the apps below it: a group that splits or loses someone, a haul, and the tracker."""

    name = "movement_site.today"

    def ready(self) -> None:
        from movement_site.encounters.endings import ending_changed
        from movement_site.journeys.operations.meals import remember_meal
        from movement_site.roster.clocks import entry_leaving, group_split_off
        from movement_site.roster.operations.haul import haul_taken
        from movement_site.today.operations.delves import tell_of_haul
        from movement_site.today.operations.meetings import follow_the_tracker
        from movement_site.today.operations.placing import stand_with

        group_split_off.connect(stand_with)
        entry_leaving.connect(remember_meal)
        haul_taken.connect(tell_of_haul)
        ending_changed.connect(follow_the_tracker)
