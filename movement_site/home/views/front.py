"""The front page, and starting a campaign."""

from datetime import timedelta
from functools import partial

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from movement_site.accounts.models import User
from movement_site.campaigns.access import account_view, memberships_of
from movement_site.campaigns.operations import campaigns
from movement_site.campaigns.repeats import request_key
from movement_site.home.forms import CampaignForm
from movement_site.home.quick import QuickJourney
from movement_site.home.samples import fill_with_sample, start_empty
from movement_site.ui.http import Request, posted, queried
from movement_site.ui.live import render_live
from rules.interface.system import System
from rules.journeys.arrival import arrival
from rules.registry import SYSTEMS


def _remembered_system(request: Request) -> System:
    """Return the system that the address names, or else the cookie's, or else the first."""
    slugs = (request.GET.get("system"), request.COOKIES.get("system"), *SYSTEMS)
    return next(SYSTEMS[slug] for slug in slugs if slug in SYSTEMS)


@require_safe
def home(request: Request) -> HttpResponse:
    """Show the visitor's campaigns, and the answer to the quick journey."""
    system = _remembered_system(request)
    question = QuickJourney(system, queried(request))
    context = {
        "systems": SYSTEMS.values(),
        "system": system,
        "question": question,
        "memberships": memberships_of(request),
    }
    if answer := question.answer():
        context["group_speed"], context["itinerary"] = _, timed = answer
        if not timed.problem:
            context["answer"] = arrival(timed.remaining(), system.travel.forecast(timed.remaining()))
    response = render_live(
        request, "home/home.html", context, question.forms, redraw=question.rows.were_rearranged
    )
    response.set_cookie("system", system.slug, max_age=timedelta(days=365), httponly=True, samesite="Lax")
    return response


@account_view("GET", "POST")
def new_campaign(request: Request, user: User) -> HttpResponse:
    form = CampaignForm(posted(request), initial={"system": _remembered_system(request).slug})
    if form.is_valid():
        system = SYSTEMS[form.cleaned_data["system"]]
        start = partial(start_empty, preset=system.presets.get(form.cleaned_data.get("preset", "")))
        return redirect(
            campaigns.create_campaign(user, form.cleaned_data["name"], system, start, request_key(request))
        )
    context = {"form": form, "systems": SYSTEMS.values()}
    return render(request, "home/new_campaign.html", context, status=422 if form.errors else 200)


@account_view("POST")
def new_sample(request: Request, user: User, system_slug: str) -> HttpResponse:
    """Start a campaign that holds a system's sample."""
    if (system := SYSTEMS.get(system_slug)) is None:
        raise Http404
    made = campaigns.create_campaign(user, system.sample.name, system, fill_with_sample, request_key(request))
    return redirect("today", made.pk)
