"""Today's buttons on the road and on the map."""

from functools import partial

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from movement_site.campaigns.access import Seat, campaign_view
from movement_site.campaigns.changes import Change
from movement_site.campaigns.submit import submit
from movement_site.journeys.loading import load_plan
from movement_site.journeys.models import Journey
from movement_site.maps.loading import load_hex_map, load_road_map
from movement_site.maps.models import Map, Marker, Route
from movement_site.maps.operations import routes
from movement_site.roster.models import Group
from movement_site.today.forms.orders import ClockForm, HeadForForm, LeaveBehindForm, PutForm
from movement_site.today.forms.weather import WeatherForm
from movement_site.today.loading import Situation, load_situation
from movement_site.today.operations import days, dropped, exploring, placing, setting_out, weather
from movement_site.today.operations.arrivals import find_by_hand
from movement_site.today.views.page import act, act_with_dice, address_of, has_real_dice, reply
from movement_site.ui.http import Request, posted
from rules.journeys.morning import Activity
from rules.maps.geometry import DIRECTIONS


def _activity(request: Request) -> Activity | None:
    return next((activity for activity in Activity if activity == request.POST.get("activity")), None)


@campaign_view("POST")
def play(request: Request, seat: Seat, group_id: int) -> HttpResponse:
    """Play the next day, or with the button named `until` go on until something happens."""
    order = partial(
        days.play,
        activity=_activity(request),
        until_event="until" in request.POST,
        real_dice=has_real_dice(request, seat),
    )
    return act_with_dice(request, seat, seat.get(Group, group_id), order)


@campaign_view("POST")
def explore(request: Request, seat: Seat, group_id: int) -> HttpResponse:
    """Take a step in the direction whose button was pressed."""
    group, heading = seat.get(Group, group_id), request.POST.get("heading", "")
    days.require_leave_to_move(seat, group)
    if heading not in DIRECTIONS:
        return reply(request, seat, group)
    activity, real_dice = _activity(request) or Activity.TRAVEL, has_real_dice(request, seat)
    order = partial(exploring.explore, heading=heading, activity=activity, real_dice=real_dice)
    return act_with_dice(request, seat, group, order)


@campaign_view("POST", gm_only=True)
def set_out(request: Request, seat: Seat, journey_id: int) -> HttpResponse:
    journey = seat.get(Journey, journey_id)
    if journey.group is None:
        messages.error(request, "Choose who travels first.")
        return redirect(journey)
    return act(request, seat, journey.group, partial(setting_out.set_out, journey=journey))


@campaign_view("POST", gm_only=True)
def leave_the_route(request: Request, seat: Seat, group_id: int) -> HttpResponse:
    return act(request, seat, seat.get(Group, group_id), setting_out.leave_the_route)


@campaign_view("POST", gm_only=True)
def turn_back(request: Request, seat: Seat, group_id: int) -> HttpResponse:
    return act(request, seat, seat.get(Group, group_id), setting_out.turn_back)


@campaign_view("POST", gm_only=True)
def head_for(request: Request, seat: Seat, group_id: int) -> HttpResponse:
    group = seat.get(Group, group_id)
    before = load_situation(seat, group)
    form = HeadForForm(before, before.road_map or before.hex_map, posted(request))

    def order(change: Change, situation: Situation) -> str:
        return setting_out.head_for(change, situation, form.cleaned_data["place"], form.transport)

    return act(request, seat, group, order, head_form=form)


@campaign_view("POST", gm_only=True)
def put_at(request: Request, seat: Seat, group_id: int, map_id: int) -> HttpResponse:
    group, map = seat.get(Group, group_id), seat.get(Map, map_id)
    form = PutForm(load_hex_map(seat, map)[0] if map.has_hexes else load_road_map(seat, map), posted(request))

    def order(change: Change, situation: Situation) -> str:
        return placing.put_at(change, situation, map, **form.cleaned_data)

    return act(request, seat, group, order, put_form=form)


@campaign_view("POST", gm_only=True)
def find_place(request: Request, seat: Seat, group_id: int, marker_id: int) -> HttpResponse:
    order = partial(find_by_hand, marker=seat.get(Marker, marker_id))
    return act(request, seat, seat.get(Group, group_id), order)


@campaign_view("POST", gm_only=True)
def set_clock(request: Request, seat: Seat, group_id: int) -> HttpResponse:
    group = seat.get(Group, group_id)
    form = ClockForm(seat, group, posted(request))

    def order(change: Change, situation: Situation) -> str:
        return placing.set_clock(change, situation, form.clock, form.cleaned_data["is_fed"])

    return act(request, seat, group, order, clock_form=form)


@campaign_view("POST", gm_only=True)
def set_weather(request: Request, seat: Seat, group_id: int) -> HttpResponse:
    """Set a date's weather, for this group and every other."""
    group = seat.get(Group, group_id)
    form = WeatherForm(seat.campaign, group.day, group.day, posted(request))

    def order(change: Change, situation: Situation) -> str:
        return weather.choose(change, situation, form.cleaned_data["date"], form.weather)

    return act(request, seat, group, order, weather_form=form)


@campaign_view("POST", gm_only=True)
def reveal(request: Request, seat: Seat, group_id: int) -> HttpResponse:
    """Tell the players that the group has been lost."""
    return act(request, seat, seat.get(Group, group_id), days.reveal)


@campaign_view("POST", gm_only=True)
def let_players_move(request: Request, seat: Seat, group_id: int) -> HttpResponse:
    order = partial(days.let_players_move, may_move="yes" in request.POST)
    return act(request, seat, seat.get(Group, group_id), order)


@campaign_view("POST", gm_only=True)
def follow(request: Request, seat: Seat, route_id: int) -> HttpResponse:
    """Show the players where a hidden journey goes, or stop doing so."""
    route = seat.get(Route, route_id)
    submit(request, seat, partial(routes.set_followed, route=route, is_followed="yes" in request.POST))
    return reply(request, seat, route.journey.group) if route.journey.group else redirect(route)


@campaign_view("POST", gm_only=True)
def settle_dropped(request: Request, seat: Seat, group_id: int) -> HttpResponse:
    """Pick up all that a group has dropped, or leave it at a place."""
    group, form = seat.get(Group, group_id), LeaveBehindForm(posted(request))
    if "pick_up" in request.POST:
        return act(request, seat, group, dropped.pick_up)

    def order(change: Change, situation: Situation) -> str:
        return dropped.leave_behind(change, situation, form.cleaned_data["place"])

    return act(request, seat, group, order, leave_form=form)


@campaign_view("GET")
def from_a_journey(request: Request, seat: Seat, journey_id: int) -> HttpResponse:
    """Lead to a journey's Today, or to its days if it is over."""
    journey = seat.get(Journey, journey_id)
    plan = load_plan(seat, journey)
    if plan.ending or (plan.last_day and journey.group is None):
        return redirect(f"{reverse('chronicle', args=[seat.campaign.pk])}?journey={journey.pk}")
    return redirect(address_of(seat, journey.group))


@campaign_view("GET")
def from_a_route(request: Request, seat: Seat, route_id: int) -> HttpResponse:
    journey = seat.get(Route, route_id).journey
    return redirect(address_of(seat, journey.group))


@campaign_view("GET")
def from_a_map(request: Request, seat: Seat, map_id: int) -> HttpResponse:
    return redirect(f"{address_of(seat, None)}?map={seat.get(Map, map_id).pk}")
