"""Calculators filled in from the roster, rolled, and applied to it."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect

from movement_site.calculators.forms import CalculatorForm
from movement_site.calculators.views import render_calculator
from movement_site.campaigns.access import Seat, campaign_view
from movement_site.campaigns.changes import Change
from movement_site.campaigns.repeats import say_done
from movement_site.campaigns.submit import submit
from movement_site.rolls import operations
from movement_site.rolls.forms import ApplyForm, GroupCalculatorForm, stats_shown
from movement_site.rolls.identity import ROLL_ID, RollIdentity, identify, new_roll_id
from movement_site.rolls.models import Roll
from movement_site.roster.clocks import FIRST_MORNING
from movement_site.roster.loading import Roster, load_roster
from movement_site.roster.models import Entry, Group
from movement_site.ui.forms import submitted_values
from movement_site.ui.http import Request, as_id, posted, queried
from movement_site.ui.live import render_live
from movement_site.ui.tray import Tray
from rules.calculators.calculator import Calculator
from rules.calculators.rolling import Outcome
from rules.interface.search import search
from rules.journeys.calculator import JourneyInputs
from rules.loads.group_answers import able, members


def _chosen_group(roster: Roster, values: Mapping[str, str]) -> Group | None:
    """Return the group that the request names, or else the first."""
    return roster.groups.get(as_id(values.get("group", "")) or 0) or next(iter(roster.groups.values()), None)


@campaign_view("GET")
def index(request: Request, seat: Seat) -> HttpResponse:
    """List the system's calculators, or the calculators and rules that match a search."""
    roster, values = load_roster(seat), queried(request)
    group, query = _chosen_group(roster, values), values.get("q", "").strip()
    context = {
        "seat": seat,
        "groups": roster.groups.values(),
        "group": group,
        "query": query,
        "found": search(seat.system, query),
    }
    link = {"q": query, "group": str(group.pk) if group else ""}
    return render_live(request, "rolls/index.html", context, [], link=link)


@campaign_view("GET", "POST")
def entry_calculator(request: Request, seat: Seat, entry_id: int, slug: str) -> HttpResponse:
    """Show a calculator filled in from one entry's stats."""
    entry, roster = seat.get(Entry, entry_id), load_roster(seat)
    calculators = roster.calculators_for(entry)
    if (calculator := seat.system.calculator(slug)) is None or calculator not in calculators:
        raise Http404
    known = members(roster.party, [entry.pk])[0].known
    return _for_one(request, seat, calculator, known, entry, {"entry": entry, "calculators": calculators})


@campaign_view("GET", "POST")
def group_calculator(request: Request, seat: Seat, slug: str) -> HttpResponse:
    """Show a calculator for a group: an answer for each member, or one if nothing in it is personal."""
    if (calculator := seat.system.calculator(slug)) is None:
        raise Http404
    roster, values = load_roster(seat), posted(request) or queried(request)
    group = _chosen_group(roster, values)
    group_id = group.pk if group else None
    usual = able(roster.party, group_id, slug) or able(roster.party, group_id, slug, animals=True)
    context = {"group": group, "calculators": seat.system.calculators}
    if calculator.personal is None or not any(
        slug in entry.stats.calculators() for entry in roster.entries.values()
    ):
        known = members(roster.party, usual[:1])[0].known if usual else {}
        if issubclass(calculator.inputs, JourneyInputs):
            known = {**known, "weather": seat.campaign.kinds_of_weather((group or FIRST_MORNING).day)}
        return _for_one(request, seat, calculator, known, None, context)

    form, tray = GroupCalculatorForm(roster, calculator, values, usual), Tray[Outcome](values)
    group_answers = form.answer_for_group()
    attempts = group_answers.attempts if group_answers else ()
    for attempt in attempts:
        if attempt.given:
            tray.play(
                partial(calculator.outcome, attempt.given, form.readings),
                attempt.member.name,
                attempt.member.id,
            )
    rollers = [roster.entries[hand.owner] for hand in tray.hands]
    stats = stats_shown((attempt.member for attempt in attempts), calculator.personal)
    return _reply(request, seat, form, tray, rollers, stats, {**context, "group_answers": group_answers})


@campaign_view("POST", gm_only=True)
def hide_roll(request: Request, seat: Seat, roll_id: int) -> HttpResponse:
    roll = seat.get(Roll, roll_id)
    submit(request, seat, lambda change: operations.hide(change, roll, request.POST.get("hidden") == "true"))
    return redirect("chronicle", seat.campaign.pk)


def _for_one(
    request: Request,
    seat: Seat,
    calculator: Calculator[Any, Any],
    known: Mapping[str, object],
    entry: Entry | None,
    context: Mapping[str, object],
) -> HttpResponse:
    """Show a calculator with a single answer, its inputs starting from `known`."""
    values = posted(request) or queried(request)
    form = CalculatorForm(calculator, values, known=known)
    tray = Tray[Outcome](values)
    if answer := form.answer():
        tray.play(partial(calculator.outcome, form.value, form.readings))
    return _reply(request, seat, form, tray, [entry], {}, {**context, "answer": answer})


def _reply(
    request: Request,
    seat: Seat,
    form: CalculatorForm,
    tray: Tray[Outcome],
    rollers: Sequence[Entry | None],
    stats: Mapping[str, str],
    context: Mapping[str, object],
) -> HttpResponse:
    """Render the calculator, or on a post apply its roll. `stats` stands for what the form does not show."""
    values, is_post = posted(request) or queried(request), request.method == "POST"
    may_apply = all(seat.may_edit(entry) for entry in rollers if entry)
    seat.require(may_apply or not is_post)
    roll = identify(seat.campaign, values, is_new=tray.is_new)
    can_apply = tray.is_settled and may_apply and not roll.is_applied
    rolled = list(zip(rollers, tray.hands, strict=True)) if can_apply else []
    choices = ApplyForm(seat, rolled, values, is_new=tray.is_new)
    link = {ROLL_ID: roll.id, **choices.departures}
    inputs = submitted_values(form.with_rows)

    if is_post and _apply(request, seat, form, choices, roll, stats):
        # What is personal is read from the roster again, as the roll has left it.
        kept = {name: text for name, text in inputs.items() if name not in (form.calculator.personal or ())}
        return redirect(f"{request.path}?{urlencode(kept | {ROLL_ID: new_roll_id()})}")
    if (tray.rolls or tray.is_new) and ROLL_ID in request.GET and not request.htmx and tray.fits_in_a_link:
        # Without JavaScript, Back would otherwise come to an address that makes another roll.
        return redirect(f"{request.path}?{urlencode(inputs | tray.link | link)}")
    own = {
        "seat": seat,
        "system": seat.system,
        "roll": roll,
        "choices": choices,
        "can_apply": can_apply,
        "stats": stats,
        # A roll that needs no dice is ready as the page opens, so the page puts its id in the address.
        "needs_address": can_apply and not tray.has_dice and ROLL_ID not in values,
    }
    return render_calculator(request, "rolls/calculator.html", form, tray, {**context, **own}, link)


def _apply(
    request: Request,
    seat: Seat,
    form: CalculatorForm,
    choices: ApplyForm,
    roll: RollIdentity,
    stats: Mapping[str, str],
) -> bool:
    """Apply a roll, and return whether it now stands applied. If it does not, a notice says why."""

    def apply(change: Change) -> str:
        hidden = choices.cleaned_data.get("hidden", False)
        return operations.apply(change, form.calculator.title, choices.agreed_rolls(), hidden=hidden)

    if roll.is_applied:
        say_done(request)
        return True
    if not choices.rolled:
        messages.error(request, "Nothing was applied, as a die or a figure is missing or mistyped.")
    elif any(request.POST.get(name, now) != now for name, now in stats.items()):
        messages.error(request, "The roster has changed, and with it what these dice mean. Look again.")
    elif submit(request, seat, apply, choices, key=roll.write_key):
        return True
    for errors in choices.errors.values():
        messages.error(request, str(errors[0]))
    return False
