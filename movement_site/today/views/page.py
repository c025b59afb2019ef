"""Today itself, and the two ways in which its buttons act: at once, or through the dice tray."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from copy import copy
from dataclasses import replace
from functools import partial
from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.core.exceptions import NON_FIELD_ERRORS
from django.db import transaction
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django_htmx.http import replace_url

from movement_site.campaigns.access import Seat, campaign_view
from movement_site.campaigns.changes import Change, commit
from movement_site.campaigns.submit import submit
from movement_site.encounters.bestiary import known_creatures
from movement_site.maps.models import Map
from movement_site.maps.views.page import page_context
from movement_site.roster.clocks import own_group
from movement_site.roster.forms.haul import HaulForm, PickUpForm
from movement_site.roster.loading import load_roster
from movement_site.roster.models import Group
from movement_site.today.delve_page import DelvePage
from movement_site.today.forms import orders
from movement_site.today.forms.weather import WeatherForm
from movement_site.today.loading import Situation, load_situation
from movement_site.today.mine import cards
from movement_site.today.page import TodayPage
from movement_site.ui.forms import Form
from movement_site.ui.http import Request, as_id, posted, query_of_open_page
from movement_site.ui.tray import PREFIX, Tray
from rules.calculators.rolling import DiceRoller
from rules.delving.turns import TurnAction
from rules.loads.group_speed import GroupSpeed
from rules.loads.stats import Kind
from rules.text.refusals import Refused, require

# What the form of the dice tray sends for itself, and does not carry over from the button that opened it.
TRAYS_OWN = ("csrfmiddlewaretoken", "request_key", "dice", "go", "typing")

Order = Callable[[Change, Situation], str]
RolledOrder = Callable[[Change, Situation, DiceRoller], str]


def address_of(seat: Seat, group: Group | None, **more: str) -> str:
    wanted = {"group": group.pk if group else "", **more}
    query = urlencode({name: value for name, value in wanted.items() if value})
    return f"{reverse('today', args=[seat.campaign.pk])}?{query}".rstrip("?")


@campaign_view("GET")
def today(request: Request, seat: Seat) -> HttpResponse:
    """Show where a group stands and what comes next. A GM's `?group=` and `?dice=` are remembered."""
    if (chosen := as_id(request.GET.get("group", ""))) and chosen != seat.chosen_group:
        seat = replace(seat, chosen_group=chosen)
        if seat.is_gm:
            request.session[seat.choice_key] = chosen
    if "dice" in request.GET:
        request.session[_dice_key(seat)] = request.GET["dice"] == "real"
    return show(request, seat)


def show(request: Request, seat: Seat, status: int = 200, **more: Any) -> HttpResponse:
    """Render Today for the seat's own group: the whole page, or for htmx its workbench."""
    roster, asked = load_roster(seat), request.GET if request.method == "GET" else request.POST
    context: dict[str, Any] = {"seat": seat, "roster": roster, "last_turn": {}}
    situation = Situation(roster, group, asked.get("by", "")) if (group := roster.own_group) else None
    context["cards"] = cards(roster, situation)
    if situation:
        map_id = as_id(asked.get("map", ""))
        wanted = seat.visible(Map).filter(pk=map_id).first() if seat.is_gm and map_id else None
        page = TodayPage(situation, wanted)
        if shown := page.whereabouts.visible_map:
            context |= page_context(request, seat, shown, page.whereabouts.overlay())
        last_turn = _last_turn(request, asked) if situation.delve and seat.is_gm else {}
        context |= {
            "last_turn": last_turn,
            "page": page,
            "whereabouts": page.whereabouts,
            "delve_page": DelvePage(page, last_turn.get("pace", "")) if situation.delve else None,
            "situation": situation,
            "group": group,
            "real_dice": has_real_dice(request, seat),
        }
        context |= _gms_forms(page, last_turn) if seat.is_gm else {}
    # A player's address names no group while they look at their own, so that it follows their character.
    usual = own_group(replace(seat, chosen_group=None), roster.groups.values(), roster.entries.values())
    named = group if seat.is_gm or group != usual else None
    context["undo_next"] = address = address_of(seat, named, by=asked.get("by", ""), **context["last_turn"])
    template = "today/today.html" + ("#workbench" if request.htmx else "")
    response = render(request, template, context | more, status=status)
    return replace_url(response, address) if request.htmx and status == 200 else response


def _last_turn(request: Request, asked: QueryDict) -> dict[str, str]:
    """Return the pace, minutes and heading of the last turn underground, which the page's address keeps."""
    before = query_of_open_page(request)
    last_turn = {name: asked.get(name, before.get(name, "")) for name in ("pace", "minutes", "heading")}
    headings = {TurnAction.ADVANCE.value: "", TurnAction.RETURN.value: "back"}
    return last_turn | {"heading": headings.get(asked.get("action", ""), last_turn["heading"])}


def _gms_forms(page: TodayPage, last_turn: Mapping[str, str]) -> dict[str, object]:
    seat, situation, rules = page.seat, page.situation, page.system.delving
    found: dict[str, object] = {
        "clock_form": orders.ClockForm(seat, page.group, None),
        "maps": seat.visible(Map),
    }
    if page.system.has_weather:
        found["weather_form"] = WeatherForm(seat.campaign, page.group.day, page.next_day, None)
    if page.meeting:
        found |= {"meeting_form": orders.MeetingForm(page.meeting, None), "creatures": known_creatures(seat)}
    if situation.delve:
        turn_form = orders.TurnForm(rules, None)
        turn_form.initial = dict(last_turn)
        found |= {
            "turn_form": turn_form,
            "timer_form": orders.TimerForm(),
            "way_form": orders.DistanceForm(rules, None),
        }
        if carriers := GroupSpeed.of(situation.party_inside.leaders(page.group.pk)):
            found["pick_up_form"] = PickUpForm(carriers, {})
            found["haul_form"] = HaulForm(seat, carriers, {"place": situation.delve.name}, auto_id="haul-%s")
    else:
        found["enter_form"] = orders.EnterForm(None, page.whereabouts.place_here)
        if situation.dropped:
            here = page.whereabouts.place_here or f"Where they were on {page.calendar.dated(page.group.day)}"
            found["leave_form"] = orders.LeaveBehindForm(None, here)
    if shown := page.whereabouts.visible_map:
        members = (entry for entry in page.roster.entries.values() if entry.group_id == page.group.pk)
        has_vessels = any(entry.kind == Kind.VESSEL for entry in members)
        found["put_form"] = orders.PutForm(shown.chart, None, has_vessels=has_vessels)
        found["head_form"] = orders.HeadForForm(situation, shown.chart, None)
    return found


def _dice_key(seat: Seat) -> str:
    return f"real_dice:{seat.campaign.pk}"


def has_real_dice(request: Request, seat: Seat) -> bool:
    return seat.is_gm and bool(request.session.get(_dice_key(seat)))


def _on(request: Request, group: Group, order: Order, change: Change) -> str:
    """Carry out an order on a group as it now is, unless it has moved on since the page was drawn."""
    situation = load_situation(change.seat.with_all_sight(), group, request.POST.get("by", ""))
    require(
        request.POST.get("version") in (None, str(situation.group.version)),
        "The group has moved on since this page was shown, so nothing was done. Look again.",
    )
    return order(change, situation)


def reply(request: Request, seat: Seat, group: Group, **refused: Form) -> HttpResponse:
    """Answer a post with the group's Today. A form that has errors is shown under its name."""
    seat = replace(seat, chosen_group=group.pk)
    if faulty := {name: form for name, form in refused.items() if form.errors}:
        for form in faulty.values():
            # The group may have moved on to where the page no longer has this form.
            for error in form.errors.pop(NON_FIELD_ERRORS, ()):
                messages.error(request, str(error))
        return show(request, seat, 422, **faulty)
    return (
        show(request, seat)
        if request.htmx
        else redirect(address_of(seat, group, by=request.POST.get("by", "")))
    )


def act(request: Request, seat: Seat, group: Group, order: Order, **form: Form) -> HttpResponse:
    """Carry out an order if its form, of which there is at most one, is valid."""
    submit(request, seat, partial(_on, request, group, order), *form.values())
    return reply(request, seat, group, **form)


def act_with_dice(
    request: Request, seat: Seat, group: Group, order: RolledOrder, **form: Form
) -> HttpResponse:
    """Carry out an order that may call for dice.

    With real dice, an order that lacks one is rolled back and the tray asks for it. While they are being
    typed, the order is only tried, to learn which die comes next.
    """
    sent = posted(request) or {}
    tray = Tray[bool](sent if has_real_dice(request, seat) else {"dice": "rest"})
    is_trial = "typing" in sent and "go" not in sent and not tray.rolls

    def run(dice_roller: DiceRoller) -> bool:
        operation = partial(
            _on, request, group, lambda change, situation: order(change, situation, dice_roller)
        )
        if not is_trial:
            return submit(request, seat, operation, *form.values())
        with transaction.atomic(), suppress(Refused):
            if all(filled.is_valid() for filled in form.values()):
                commit(replace(seat, campaign=copy(seat.campaign)), operation)
            transaction.set_rollback(True)
        return False

    if tray.play(run) is not None and not is_trial:
        return reply(request, seat, group, **form)
    carried = {
        name: value for name, value in sent.items() if name not in TRAYS_OWN and not name.startswith(PREFIX)
    }
    return show(request, replace(seat, chosen_group=group.pk), tray=tray, carried=carried)
