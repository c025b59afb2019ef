"""The pages that make, compare and edit plans."""

from functools import partial
from urllib.parse import urlencode

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django_htmx.http import replace_url

from movement_site.campaigns.access import Seat, campaign_view
from movement_site.campaigns.submit import submit
from movement_site.journeys.comparison import MAX_COMPARED, compare
from movement_site.journeys.forecast import JourneyForecast, forecasts_of
from movement_site.journeys.forms.editing import PlanEdit
from movement_site.journeys.forms.plans import LegForm
from movement_site.journeys.leg_rows import LEGS_WITH_BOXES, captions_json, leg_rows
from movement_site.journeys.loading import NEW_NAME, Plan, load_plan, load_plans
from movement_site.journeys.models import Journey
from movement_site.journeys.operations import plans
from movement_site.roster.clocks import own_group
from movement_site.roster.loading import load_roster
from movement_site.roster.models import Group
from movement_site.ui.http import Request, as_id, posted
from movement_site.ui.live import render_live


@campaign_view("GET")
def comparison(request: Request, seat: Seat) -> HttpResponse:
    ids = [pk for text in request.GET.getlist("plan") if (pk := as_id(text))]
    roster, journeys = load_roster(seat), list(seat.visible(Journey).filter(pk__in=ids[:100]).order_by("pk"))
    forecasts = forecasts_of(roster, load_plans(seat, journeys[:MAX_COMPARED]))
    context = {"seat": seat, "journeys": seat.visible(Journey), "chosen": journeys, "most": MAX_COMPARED}
    return render(request, "journeys/compare.html", {**context, "comparison": compare(forecasts)})


@campaign_view("POST")
def new(request: Request, seat: Seat) -> HttpResponse:
    chosen = as_id(request.POST.get("group", ""))
    group = own_group(seat) if chosen is None else seat.get(Group, chosen)
    journey = Journey(name=NEW_NAME, group=group, options=seat.system.travel_options().model_dump())
    leg = LegForm(load_roster(seat), {"kind": seat.system.legs[0].slug}, "first", {})
    submit(request, seat, lambda change: plans.create(change, Plan(seat.system, journey, [leg.draft()])), leg)
    return _open(seat, journey)


@campaign_view("POST")
def copy(request: Request, seat: Seat, journey_id: int) -> HttpResponse:
    journey, twin = seat.get(Journey, journey_id), Journey()
    submit(request, seat, lambda change: plans.copy(change, journey, twin))
    return _open(seat, twin)


def _open(seat: Seat, journey: Journey) -> HttpResponse:
    """Redirect to a plan that was just made, or else to the list.

    A request that was repeated or refused made nothing, and has no plan of its own to open.
    """
    was_made = journey.pk and seat.visible(Journey).filter(pk=journey.pk).exists()
    return redirect(journey) if was_made else redirect("journeys", seat.campaign.pk)


@campaign_view("GET", "POST")
def plan(request: Request, seat: Seat, journey_id: int) -> HttpResponse:
    """Forecast the plan as it is typed, with whatever others have saved since.

    Only the button named `save` writes it.
    """
    journey = seat.get(Journey, journey_id)
    if not seat.may_edit(journey):
        seat.require(request.method == "GET")
        return _read_only(request, seat, journey)
    roster, saved = load_roster(seat), load_plan(seat, journey)
    untouched = request.POST.get("untouched_legs", "").split() if request.htmx else []
    edit, saving = PlanEdit(roster, saved, posted(request), untouched), request.POST.get("save")
    draft = edit.forms.draft()
    if saving and edit.conflicts:
        edit.acknowledge()
    elif saving and draft and submit(request, seat, partial(plans.update, loaded=saved, draft=draft)):
        if saving == "play":
            # The browser sends the same post on to Today's address for setting out.
            return redirect("set_out_on", seat.campaign.pk, journey_id, preserve_request=True)
        if not request.htmx:
            return redirect(journey)
        draft = saved = load_plan(seat, seat.get(Journey, journey_id))
        edit.restart(saved)
    is_as_saved = draft and plans.say_the_same(draft, saved) and not edit.conflicts
    journey_forecast = JourneyForecast(roster, draft) if draft else None
    sent = request.POST or request.GET
    rows = leg_rows(roster, edit, journey_forecast, sent.get("with_boxes", "").split())
    with_boxes = " ".join(row.form.key for row in rows if row.has_boxes)
    context = {
        "seat": seat,
        "roster": roster,
        "saved": saved,
        "edit": edit,
        "forms": edit.forms,
        "is_saving": bool(saving),
        "is_unsaved": request.method == "POST" and not is_as_saved,
        "leg_kinds": {kind.slug: kind.title for kind in seat.system.legs},
        "journey_forecast": journey_forecast,
        "leg_rows": rows,
        "captions": captions_json(roster, edit, journey_forecast, rows),
        "with_boxes": with_boxes,
        "closed_folds": request.POST.get("closed_folds", "").split(),
    }
    redraw = edit.were_rearranged or bool(saving)
    response = render_live(request, "journeys/plan.html", context, edit.forms.all, redraw=redraw)
    if redraw and len(rows) > LEGS_WITH_BOXES:
        # A page with nothing unsaved is refreshed from its address, and must not lose a leg's boxes by that.
        replace_url(response, f"{request.path}?{urlencode({'with_boxes': with_boxes})}")
    return response


def _read_only(request: Request, seat: Seat, journey: Journey) -> HttpResponse:
    roster = load_roster(seat)
    context = {"seat": seat, "roster": roster, "journey": journey}
    context["journey_forecast"] = JourneyForecast(roster, load_plan(seat, journey))
    return render(request, "journeys/forecast.html", context)


@campaign_view("POST")
def remove(request: Request, seat: Seat, journey_id: int) -> HttpResponse:
    journey = seat.get_editable(Journey, journey_id)
    submit(request, seat, lambda change: plans.remove(change, journey))
    return redirect("journeys", seat.campaign.pk)
