from django.urls import path

from movement_site.home import views

urlpatterns = [
    path("", views.home, name="home"),
    path("campaigns/new/", views.new_campaign, name="new_campaign"),
    path("campaigns/sample/<slug:system_slug>/", views.new_sample, name="new_sample"),
    path("healthz", views.health, name="health"),
]
