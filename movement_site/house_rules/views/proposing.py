"""What every page that changes the rules shares: a preview that follows the typing, and a button to save."""

from collections.abc import Callable, Mapping, Sequence
from urllib.parse import urldefrag

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect

from movement_site.campaigns.access import Seat
from movement_site.campaigns.changes import Change
from movement_site.campaigns.repeats import is_repeat, say_done
from movement_site.campaigns.submit import submit
from movement_site.house_rules.operations import change_rules
from movement_site.house_rules.proposal import Proposal
from movement_site.ui.http import Request, posted
from movement_site.ui.live import render_live
from rules.calculators.ruleset import Ruleset


def propose(
    request: Request,
    seat: Seat,
    ruleset: Ruleset | None,
    template: str,
    context: Mapping[str, object],
    filled: Sequence[forms.Form] = (),
    *,
    then: str,
    operation: Callable[[Change, Proposal], str] = change_rules,
    may_save: bool = True,
    redraw: bool = False,
) -> HttpResponse:
    """Preview a ruleset; or, for the button named `save`, adopt it and go on to the address `then`.

    There is no ruleset while the `filled` forms give none.
    """
    data = posted(request) or {}
    proposal = Proposal(seat, ruleset, data) if ruleset else None
    if "save" in data:
        if is_repeat(request, seat.campaign):
            say_done(request)
            return redirect(then)
        if (
            proposal
            and may_save
            and submit(request, seat, lambda change: operation(change, proposal), proposal)
        ):
            return redirect(then)
        seat.campaign.refresh_from_db()  # a change that was refused has left its rules on it
    is_unsaved = bool(data) and (proposal is None or bool(proposal.differences))
    context = {"is_unsaved": is_unsaved, **context, "proposal": proposal, "then": urldefrag(then).fragment}
    all_forms = [*filled, proposal] if proposal else filled
    return render_live(request, template, context, all_forms, redraw=redraw, whole="save" in data)
