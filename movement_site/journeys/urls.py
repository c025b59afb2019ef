"""The addresses of the journey pages."""

from django.urls import path

from movement_site.journeys.views import plans

urlpatterns = [
    path("journeys/new/", plans.new, name="new_journey"),
    path("journeys/compare/", plans.comparison, name="compare_journeys"),
    path("journeys/<int:journey_id>/", plans.plan, name="journey"),
    path("journeys/<int:journey_id>/copy/", plans.copy, name="copy_journey"),
    path("journeys/<int:journey_id>/remove/", plans.remove, name="remove_journey"),
]
