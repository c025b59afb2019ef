"""The addresses of a campaign's log, people and settings."""

from django.urls import path

from movement_site.campaigns.views import calendar, log, people, settings

urlpatterns = [
    path("<int:campaign_id>/pulse/", log.pulse, name="pulse"),
    path("<int:campaign_id>/log/", log.log, name="log"),
    path("<int:campaign_id>/log/<int:event_id>/undo/", log.undo_event, name="undo"),
    path("<int:campaign_id>/people/", people.index, name="people"),
    path("<int:campaign_id>/people/<int:member_id>/role/", people.set_role, name="set_role"),
    path("<int:campaign_id>/people/<int:member_id>/remove/", people.remove, name="remove_member"),
    path("<int:campaign_id>/people/invites/<int:invite_id>/revoke/", people.revoke, name="revoke_invite"),
    path("<int:campaign_id>/settings/", settings.settings, name="campaign_settings"),
    path("<int:campaign_id>/settings/switches/", settings.switches, name="campaign_switches"),
    path("<int:campaign_id>/settings/calendar/", calendar.calendar, name="campaign_calendar"),
    path("<int:campaign_id>/settings/season/", calendar.season, name="campaign_season"),
    path("<int:campaign_id>/settings/delete/", settings.delete, name="delete_campaign"),
]
