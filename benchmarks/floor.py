"""A bare signed-in page: one query, and one small template."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.template import engines
from django.urls import path

from movement_site import urls
from movement_site.campaigns.models import Campaign

PAGE = engines["django"].from_string("<!doctype html><title>{{ campaign }}</title><p>Hello, {{ user }}.</p>")


@login_required
def floor(request: HttpRequest) -> HttpResponse:
    return HttpResponse(PAGE.render({"campaign": Campaign.objects.order_by("pk").first()}, request))


urlpatterns = [*urls.urlpatterns, path("floor/", floor)]
