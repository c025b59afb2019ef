"""The page that advises a group how to go faster."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from movement_site.campaigns.access import Seat, campaign_view
from movement_site.campaigns.submit import submit
from movement_site.roster.loading import load_roster
from movement_site.roster.models import Group
from movement_site.roster.operations.advice import advice_for, describe_instruction, follow
from movement_site.ui.http import Request
from rules.interface.system import System
from rules.loads.advice.moves import Advice, Instruction, SeatChange
from rules.loads.advice.search import GroupAdvice
from rules.loads.gear import from_thousandths
from rules.loads.group_speed import GroupSpeed, TravelMode
from rules.text import words

MAX_UNFOLDED = 10  # of one card's orders


class AdviceCard(NamedTuple):
    """One piece of advice, in the words that the page shows."""

    advice: Advice
    lead_in: str
    gain: str
    orders: Sequence[tuple[str, str]]  # what to do, and what that weighs
    more_orders: Sequence[tuple[str, str]]


@campaign_view("GET", "POST", gm_writes=True)
def advice(request: Request, seat: Seat, group_id: int) -> HttpResponse:
    """Show a group's advice. A post follows one piece of it."""
    group = seat.get(Group, group_id)
    may_move_weapons = request.GET.get("weapons") == "move"
    address = f"{request.path}?weapons=move" if may_move_weapons else request.path
    if request.method == "POST":
        key = request.POST.get("advice", "")
        submit(request, seat, lambda change: follow(change, group, key, may_move_weapons=may_move_weapons))
        return redirect(address)
    roster = load_roster(seat)
    if (group_speed := roster.group_speed(group.pk)) is None:
        messages.error(request, f"There is nobody in {group} to advise. Add someone first.")
        return redirect(seat.campaign)
    group_advice = advice_for(seat, group, group_speed, may_move_weapons=may_move_weapons)
    context = {
        "seat": seat,
        "roster": roster,
        "group": group,
        "group_speed": group_speed,
        "may_move_weapons": may_move_weapons,
        "address": address,
        "cards": [_card(seat.system, group_speed, group_advice, option) for option in group_advice.advice],
        "obstacles": group_advice.obstacles,
    }
    return render(request, "roster/advice.html", context)


def _card(system: System, group_speed: GroupSpeed, group_advice: GroupAdvice, advice: Advice) -> AdviceCard:
    if advice.weight_left:
        lead_in = f"{'Faster still,' if group_advice.free else 'Only'} by leaving something behind"
    else:
        lead_in = "" if advice is group_advice.free[0] else "Or, with fewer changes"
    gain = f"up from {group_speed.speed.headline if group_speed.rate else 'a standstill'}"
    if advice.mode is not group_speed.mode:
        gain = f"{'flying' if advice.mode is TravelMode.AIR else 'on the ground'}, {gain}"
    orders = [
        (words.sentence(describe_instruction(instruction)), _particulars(system, instruction))
        for instruction in advice.instructions
    ]
    shown = len(orders) if len(orders) <= MAX_UNFOLDED else MAX_UNFOLDED - 2
    return AdviceCard(advice, lead_in, gain, orders[:shown], orders[shown:])


def _particulars(system: System, instruction: Instruction) -> str:
    """Return what an instruction's gear weighs, and the worth of any that is left behind."""
    if isinstance(instruction, SeatChange):
        return ""
    weight = system.weighed(from_thousandths(sum(move.weight for move in instruction)))
    lost = Fraction(sum(move.worth for move in instruction if move.taker is None))
    return f"{weight}, worth {system.as_money(lost)}" if lost else weight
