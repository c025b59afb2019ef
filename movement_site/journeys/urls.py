from django.urls import path

from movement_site.journeys import views

urlpatterns = [
    path("", views.index, name="journeys"),
    path("new/", views.new, name="new_journey"),
    path("<int:journey_id>/", views.plan, name="journey"),
    path("<int:journey_id>/remove/", views.remove, name="remove_journey"),
]
