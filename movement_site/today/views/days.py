"""The GM's pages for a day that was played."""

from django.http import HttpResponse
from django.shortcuts import redirect, render

from movement_site.campaigns.access import Seat, campaign_view
from movement_site.campaigns.changes import Change
from movement_site.campaigns.submit import submit
from movement_site.journeys.models import Day
from movement_site.today.forms.days import NoteForm, OverruleForm
from movement_site.today.operations import corrections
from movement_site.today.views.page import address_of
from movement_site.ui.forms import Form
from movement_site.ui.http import Request, as_id, posted
from movement_site.ui.tray import site_dice


@campaign_view("GET", "POST", gm_only=True)
def day(request: Request, seat: Seat, day_id: int) -> HttpResponse:
    """Show one day to the GM. A post saves its note."""
    day = seat.get(Day, day_id)
    form = NoteForm(day, posted(request))
    if submit(request, seat, lambda change: corrections.annotate(change, day, **form.cleaned_data), form):
        return redirect(address_of(seat, day.group))
    return _day_page(request, seat, day, note_form=form)


@campaign_view("POST", gm_only=True)
def overrule(request: Request, seat: Seat, day_id: int) -> HttpResponse:
    day = seat.get(Day, day_id)
    form = OverruleForm(day, posted(request), has_night_check=seat.system.has_night_check)

    def replay(change: Change) -> str:
        given = form.cleaned_data
        return corrections.overrule(
            change, day, site_dice(), given["mishaps"], given.get("miles"), given["fed"]
        )

    if submit(request, seat, replay, form):
        return redirect(address_of(seat, day.group))
    return _day_page(request, seat, day, overrule_form=form)


def _day_page(request: Request, seat: Seat, day: Day, **sent: Form) -> HttpResponse:
    is_last = corrections.days_from(seat, day) == [day]
    context = {"seat": seat, "day": day, "is_last": is_last, "note_form": NoteForm(day, None), **sent}
    if is_last and "overrule_form" not in sent:
        context["overrule_form"] = OverruleForm(day, None, has_night_check=seat.system.has_night_check)
    status = 422 if any(form.errors for form in sent.values()) else 200
    return render(request, "today/day.html", context, status=status)


@campaign_view("GET", "POST", gm_only=True)
def take_back(request: Request, seat: Seat, day_id: int) -> HttpResponse:
    """Say what would go with a day. A post takes it back."""
    day = seat.get(Day, day_id)
    if request.method == "GET":
        gone = corrections.taken_back_with(seat, day)
        return render(request, "today/take_back.html", {"seat": seat, "day": day, "gone": gone})
    last_shown = as_id(request.POST.get("last", "")) or day.pk
    submit(request, seat, lambda change: corrections.take_back(change, day, last_shown))
    return redirect(address_of(seat, day.group))
