"""The site's addresses, gathered from its apps."""

from django.urls import include, path

from movement_site.campaigns.views.joining import join
from movement_site.hosting import outages

handler400 = outages.bad_request
handler500 = outages.server_error

in_campaign = [
    path("", include("movement_site.roster.urls")),
    path("rules/gm-screen/", include("movement_site.house_rules.urls")),
    path("", include("movement_site.rolls.urls")),
    path("", include("movement_site.journeys.urls")),
    path("", include("movement_site.today.urls")),
    path("encounters/", include("movement_site.encounters.urls")),
    path("maps/", include("movement_site.maps.urls")),
]

urlpatterns = [
    path("", include("movement_site.home.urls")),
    path("", include("movement_site.accounts.urls")),
    path("", include("movement_site.calculators.urls")),
    path("healthz", outages.health, name="health"),
    path("join/<slug:token>/", join, name="join"),
    path("campaigns/", include("movement_site.campaigns.urls")),
    path("campaigns/", include("movement_site.transfer.urls")),
    path("campaigns/<int:campaign_id>/", include(in_campaign)),
]
