"""From a request to a committed change, and from that to a notice with an Undo button."""

from django import forms
from django.contrib import messages
from django.urls import reverse

from movement_site.campaigns.access import Seat
from movement_site.campaigns.changes import Change, Operation, commit
from movement_site.campaigns.repeats import is_repeat, request_key, say_done
from movement_site.ui.conflicts import EditForm
from movement_site.ui.http import Request
from rules.text.refusals import Refused

LONGEST_NOTICE = 300  # a notice may travel in a cookie


def submit(
    request: Request,
    seat: Seat,
    operation: Operation,
    form: forms.Form | None = None,
    *,
    key: str = "",
    notice: str = "",
) -> bool:
    """Commit the operation if the form is valid, and return whether it was accepted.

    A refusal goes beside its field, or into a notice. `key` is for what has an identity besides its request.
    `notice` is said in place of the log's sentence.
    """
    if form is not None and not form.is_valid():
        # A repeat's form may be invalid only because the first time used up what it needs.
        if was_done := is_repeat(request, seat.campaign):
            say_done(request)
        return was_done
    revision_before = seat.campaign.revision

    def checked(change: Change) -> str:
        if isinstance(form, EditForm):  # its check for conflicts holds only for the rows that it was given
            change.require_as_loaded()
        return operation(change)

    try:
        event = commit(seat, checked, key or request_key(request))
    except Refused as refusal:
        if form is None:
            messages.error(request, str(refusal))
        else:
            form.add_error(refusal.field if refusal.field in form.fields else None, str(refusal))
        return False
    if event and event.revision <= revision_before:
        say_done(request)
    elif event:
        request.revision_made = event.revision
        undo_url = reverse("undo", args=[seat.campaign.pk, event.pk]) if event.rows else ""
        messages.success(request, notice or event.sentence[:LONGEST_NOTICE], extra_tags=undo_url)
    return True
