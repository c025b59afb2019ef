"""Today's buttons underground and indoors."""

from functools import partial

from django.contrib import messages
from django.http import HttpResponse

from movement_site.campaigns.access import Seat, campaign_view
from movement_site.campaigns.changes import Change
from movement_site.campaigns.submit import submit
from movement_site.roster.forms.haul import HaulForm, PickUpForm
from movement_site.roster.loading import load_roster
from movement_site.roster.models import Group, Item
from movement_site.roster.operations.haul import carriers_of
from movement_site.today.forms.orders import DistanceForm, EnterForm, TimerForm, TurnForm
from movement_site.today.loading import Situation
from movement_site.today.models import Light, Timer
from movement_site.today.operations import delves
from movement_site.today.views.page import act, act_with_dice, reply
from movement_site.ui.http import Request, posted
from rules.calculators.rolling import DiceRoller


@campaign_view("POST", gm_only=True)
def enter(request: Request, seat: Seat, group_id: int) -> HttpResponse:
    form = EnterForm(posted(request))

    def order(change: Change, situation: Situation) -> str:
        return delves.enter(change, situation, **form.cleaned_data)

    return act(request, seat, seat.get(Group, group_id), order, enter_form=form)


@campaign_view("POST", gm_only=True)
def leave(request: Request, seat: Seat, group_id: int) -> HttpResponse:
    return act(request, seat, seat.get(Group, group_id), delves.leave)


@campaign_view("POST", gm_only=True)
def next_turn(request: Request, seat: Seat, group_id: int) -> HttpResponse:
    form = TurnForm(seat.system.delving, posted(request))

    def order(change: Change, situation: Situation, dice_roller: DiceRoller) -> str:
        return delves.next_turn(change, situation, dice_roller, *form.values())

    return act_with_dice(request, seat, seat.get(Group, group_id), order, turn_form=form)


@campaign_view("POST", gm_only=True)
def set_distance(request: Request, seat: Seat, group_id: int) -> HttpResponse:
    form = DistanceForm(seat.system.delving, posted(request))

    def order(change: Change, situation: Situation) -> str:
        return delves.set_distance(change, situation, form.cleaned_data["distance"])

    return act(request, seat, seat.get(Group, group_id), order, way_form=form)


@campaign_view("POST")
def light_up(request: Request, seat: Seat, group_id: int, item_id: int) -> HttpResponse:
    group, item = seat.get(Group, group_id), seat.get_editable(Item, item_id)
    return act(request, seat, group, partial(delves.light_up, item=item))


@campaign_view("POST")
def switch_light(request: Request, seat: Seat, group_id: int, light_id: int) -> HttpResponse:
    group, light = seat.get(Group, group_id), seat.get_editable(Light, light_id)
    submit(request, seat, partial(delves.switch_light, light=light, is_lit="lit" in request.POST))
    return reply(request, seat, group)


@campaign_view("POST", gm_only=True)
def add_timer(request: Request, seat: Seat, group_id: int) -> HttpResponse:
    form = TimerForm(posted(request))

    def order(change: Change, situation: Situation) -> str:
        return delves.add_timer(
            change, situation, form.cleaned_data["name"], form.minutes, form.cleaned_data["hidden"]
        )

    return act(request, seat, seat.get(Group, group_id), order, timer_form=form)


@campaign_view("POST", gm_only=True)
def remove_timer(request: Request, seat: Seat, timer_id: int) -> HttpResponse:
    timer = seat.get(Timer, timer_id)
    group = timer.delve.group
    submit(request, seat, partial(delves.remove_timer, timer=timer))
    return reply(request, seat, group)


@campaign_view("POST", gm_only=True)
def take_hoard(request: Request, seat: Seat, group_id: int) -> HttpResponse:
    """Share out what was typed as `loot`, or else what lies at the place that the group is in."""
    group, sent = seat.get(Group, group_id), posted(request) or {}
    if (group_speed := carriers_of(load_roster(seat), group)) is None:
        messages.error(request, f"There is nobody in {group} to carry it.")
        return reply(request, seat, group)
    if "loot" not in sent:
        pick_up_form = PickUpForm(group_speed, sent)

        def pick_up(change: Change, situation: Situation) -> str:
            return delves.take_hoard(change, situation, pick_up_form.cleaned_data["keep"])

        return act(request, seat, group, pick_up, pick_up_form=pick_up_form)
    form = HaulForm(seat, group_speed, sent, auto_id="haul-%s")
    if form.is_valid() and not form.cleaned_data["loot"]:
        form.add_error("loot", "Say what was found.")
    elif form.is_valid() and (questions := form.answers.questions):
        form.add_error(
            "loot", f"“{questions[0].about}”: {questions[0].text} Preview the haul to settle that."
        )

    def share_out(change: Change, situation: Situation) -> str:
        given = form.cleaned_data
        return delves.take_haul(change, situation, given["loot"], given["keep"], given["place"])

    return act(request, seat, group, share_out, haul_form=form)
