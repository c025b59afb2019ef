from django.urls import path

from movement_site.rolls import views

urlpatterns = [
    path("entries/<int:entry_id>/rules/<slug:slug>/", views.entry_calculator, name="entry_calculator"),
]
