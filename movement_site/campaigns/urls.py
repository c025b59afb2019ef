from django.urls import path

from movement_site.campaigns import views

urlpatterns = [
    path("<int:campaign_id>/log/", views.log, name="log"),
    path("<int:campaign_id>/log/<int:event_id>/undo/", views.undo_event, name="undo"),
    path("<int:campaign_id>/settings/", views.settings, name="campaign_settings"),
    path("<int:campaign_id>/settings/switches/", views.switches, name="campaign_switches"),
    path("<int:campaign_id>/delete/", views.delete, name="delete_campaign"),
]
