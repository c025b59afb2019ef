"""Today's buttons for an encounter."""

from django.http import HttpResponse
from django.shortcuts import redirect

from movement_site.campaigns.access import Seat, campaign_view
from movement_site.campaigns.changes import Change
from movement_site.encounters.forms.endings import EndingForm
from movement_site.roster.loading import load_roster
from movement_site.roster.models import Group
from movement_site.today.forms.orders import MeetingForm
from movement_site.today.loading import Situation
from movement_site.today.meetings import MeetingSides
from movement_site.today.models import Meeting
from movement_site.today.operations import meetings
from movement_site.today.views.page import act, act_with_dice
from movement_site.ui.http import Request, posted
from rules.calculators.rolling import DiceRoller
from rules.encounters.scene import Side


@campaign_view("POST", gm_only=True)
def call_for(request: Request, seat: Seat, group_id: int) -> HttpResponse:
    return act_with_dice(request, seat, seat.get(Group, group_id), meetings.call_for)


@campaign_view("POST", gm_only=True)
def describe(request: Request, seat: Seat, meeting_id: int) -> HttpResponse:
    meeting = seat.get(Meeting, meeting_id)
    form = MeetingForm(MeetingSides(load_roster(seat), meeting), posted(request))

    def order(change: Change, situation: Situation, dice_roller: DiceRoller) -> str:
        return meetings.describe(change, situation, dice_roller, **form.cleaned_data)

    return act_with_dice(request, seat, meeting.group, order, meeting_form=form)


@campaign_view("POST", gm_only=True)
def evade(request: Request, seat: Seat, meeting_id: int) -> HttpResponse:
    return act_with_dice(request, seat, seat.get(Meeting, meeting_id).group, meetings.evade)


@campaign_view("POST", gm_only=True)
def to_the_tracker(request: Request, seat: Seat, meeting_id: int) -> HttpResponse:
    """Open a chase in which the side named `quarry` flees, or with none a fight."""
    meeting = seat.get(Meeting, meeting_id)
    quarry = next((side for side in Side if side == request.POST.get("quarry")), None)
    response = act(
        request,
        seat,
        meeting.group,
        lambda change, situation: meetings.to_the_tracker(change, situation, quarry),
    )
    opened = seat.visible(Meeting).filter(pk=meeting_id).first()
    return redirect(opened.encounter) if opened and opened.encounter else response


@campaign_view("POST", gm_only=True)
def end(request: Request, seat: Seat, meeting_id: int) -> HttpResponse:
    """End an encounter, and go back to Today."""
    form = EndingForm(posted(request))

    def order(change: Change, situation: Situation) -> str:
        return meetings.end(change, situation, form.chosen())

    return act(request, seat, seat.get(Meeting, meeting_id).group, order, ending_form=form)
