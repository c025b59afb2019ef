"""The addresses of a campaign's calculators and rolls."""

from django.urls import path

from movement_site.rolls import views

urlpatterns = [
    path("rules/", views.index, name="campaign_calculators"),
    path("rules/<slug:slug>/", views.group_calculator, name="group_calculator"),
    path("log/rolls/<int:roll_id>/hide/", views.hide_roll, name="hide_roll"),
    path("entries/<int:entry_id>/rules/<slug:slug>/", views.entry_calculator, name="entry_calculator"),
]
