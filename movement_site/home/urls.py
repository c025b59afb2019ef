"""The addresses of the front page, new campaigns and Travel."""

from django.urls import path

from movement_site.home.views import first_steps, front, travel

urlpatterns = [
    path("campaigns/<int:campaign_id>/journeys/", travel.travel, name="journeys"),
    path("campaigns/<int:campaign_id>/first-steps/skip/", first_steps.skip, name="skip_first_steps"),
    path("", front.home, name="home"),
    path("campaigns/new/", front.new_campaign, name="new_campaign"),
    path("campaigns/sample/<slug:system_slug>/", front.new_sample, name="new_sample"),
]
