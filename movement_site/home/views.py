from datetime import timedelta

from django.db import DatabaseError, connection
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from movement_site.accounts.models import User
from movement_site.campaigns import lifecycle
from movement_site.campaigns.access import account_view, campaigns_of
from movement_site.campaigns.submit import request_key
from movement_site.home.forms import CampaignForm
from movement_site.home.quick import Question
from movement_site.home.samples import furnish_empty, furnish_sample
from movement_site.ui.http import Request, posted, queried
from movement_site.ui.live import render_live
from rules.arrival import arrival
from rules.registry import SYSTEMS
from rules.system import System


def _remembered_system(request: Request) -> System:
    slugs = (request.GET.get("system"), request.COOKIES.get("system"), *SYSTEMS)
    return next(SYSTEMS[slug] for slug in slugs if slug in SYSTEMS)


@require_safe
def home(request: Request) -> HttpResponse:
    system = _remembered_system(request)
    question = Question(system, queried(request))
    context = {
        "systems": SYSTEMS.values(),
        "system": system,
        "question": question,
        "campaigns": campaigns_of(request),
    }
    if answer := question.answer():
        context["march"], context["itinerary"] = _, timed = answer
        if not timed.problem:
            context["answer"] = arrival(timed.course(), system.travel.forecast(timed.course()))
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
        return redirect(
            lifecycle.found(user, form.cleaned_data["name"], system, furnish_empty, request_key(request))
        )
    context = {"form": form, "systems": SYSTEMS.values()}
    return render(request, "home/new_campaign.html", context, status=422 if form.errors else 200)


@account_view("POST")
def new_sample(request: Request, user: User, system_slug: str) -> HttpResponse:
    if (system := SYSTEMS.get(system_slug)) is None:
        raise Http404
    return redirect(lifecycle.found(user, system.sample.name, system, furnish_sample, request_key(request)))


@require_safe
def health(request: Request) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except DatabaseError:
        return HttpResponse("The database does not answer.\n", content_type="text/plain", status=503)
    return HttpResponse("OK\n", content_type="text/plain")
