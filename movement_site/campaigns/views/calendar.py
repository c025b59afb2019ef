"""The Calendar page, on which a GM chooses or types the campaign's calendar."""

from django.http import HttpResponse
from django.shortcuts import redirect, render

from movement_site.campaigns.access import Seat, campaign_view
from movement_site.campaigns.forms import CalendarForm, SeasonForm
from movement_site.campaigns.operations import campaigns
from movement_site.campaigns.submit import submit
from movement_site.ui.http import Request, posted
from rules.dates.calendar import Calendar
from rules.dates.presets import PRESETS, preset_name
from rules.dates.texts import CalendarTexts, read_calendar
from rules.text.words import number

STARTING_POINTS = {"None": CalendarTexts(), **PRESETS}
SAMPLE_DAYS = (1, 2, 12, 30, 100, 200, 300, 500)


@campaign_view("GET", "POST", gm_only=True)
def calendar(request: Request, seat: Seat) -> HttpResponse:
    sent = posted(request)
    preset = STARTING_POINTS.get(request.GET.get("preset", ""))
    form = CalendarForm(seat.campaign, preset._asdict() if sent is None and preset else sent)
    is_saving = sent is not None and "preview" not in sent
    if is_saving and submit(request, seat, lambda change: campaigns.set_calendar(change, form.texts), form):
        return redirect("campaign_calendar", seat.campaign.pk)
    return _page(request, seat, form, SeasonForm(seat.campaign, None))


@campaign_view("POST", gm_only=True)
def season(request: Request, seat: Seat) -> HttpResponse:
    """Set the season, which counts for as long as there is no calendar."""
    form = SeasonForm(seat.campaign, posted(request))
    if submit(request, seat, lambda change: campaigns.set_season(change, form.cleaned_data["season"]), form):
        return redirect("campaign_calendar", seat.campaign.pk)
    return _page(request, seat, CalendarForm(seat.campaign, None), form)


def _page(request: Request, seat: Seat, form: CalendarForm, season_form: SeasonForm) -> HttpResponse:
    context = {"seat": seat, "form": form, "season_form": season_form, "presets": STARTING_POINTS}
    if not form.errors:
        shown = read_calendar(form.texts) if form.is_bound else seat.campaign.calendar
        context |= {
            "shown": shown,
            "chosen": preset_name(shown) if shown else "None",
            "is_unsaved": shown != seat.campaign.calendar,
            "samples": _samples(shown),
        }
    status = 422 if form.errors or season_form.errors else 200
    return render(request, "campaigns/calendar.html", context, status=status)


def _samples(shown: Calendar) -> list[tuple[str, str, str]]:
    """Return the number, the whole date and the season of a few days."""
    return [
        (number(day), ", ".join(filter(None, [shown.weekday(day), shown.dated(day)])), shown.season(day))
        for day in SAMPLE_DAYS
    ]
