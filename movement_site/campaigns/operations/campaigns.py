"""Creating, setting up and deleting a campaign."""

from django.db import transaction

from movement_site.accounts.models import User
from movement_site.campaigns.access import Seat
from movement_site.campaigns.changes import Change, Operation, commit
from movement_site.campaigns.models import Campaign, Role
from movement_site.campaigns.purging import purge
from rules.calculators.calculator import Readings, with_readings
from rules.dates.texts import CalendarTexts
from rules.interface.system import System


@transaction.atomic
def create_campaign(
    user: User, name: str, system: System, fill: Operation, request_key: str = ""
) -> Campaign:
    """Return a new campaign with `user` as its GM, and `fill` as its first change.

    A repeated `request_key` returns the campaign that the first request made.
    """
    theirs = Campaign.objects.filter(memberships__user=user)
    if request_key and (earlier := theirs.filter(events__request_key=request_key).first()):
        return earlier
    campaign = Campaign.objects.create(name=name, system_slug=system.slug)
    campaign.memberships.create(user=user, role=Role.GM)
    commit(Seat(campaign, user, Role.GM), fill, request_key)
    return campaign


def rename(change: Change, name: str) -> str:
    change.save(change.campaign, name=name)
    return f"Renamed the campaign to {name}."


def set_readings(change: Change, readings: Readings) -> str:
    """Set the campaign's switches. Only readings that differ from the default are stored."""
    system = change.seat.system
    switches, before = system.switches, system.readings
    after = system.under(with_readings(system.ruleset, switches, readings))
    change.save(change.campaign, switches=after.changed_readings)
    return " ".join(
        f"{switch.title}: {switch.readings[readings[switch.id]]}."
        for switch in switches
        if readings[switch.id] != before[switch.id]
    )


def set_calendar(change: Change, texts: CalendarTexts) -> str:
    campaign = change.campaign
    change.save(campaign, calendar_texts=texts._asdict() if any(texts) else {})
    if not campaign.calendar:
        return "Stopped using a calendar."
    return f"The campaign now uses {campaign.calendar_title}, and day 1 is {campaign.calendar.dated(1)}."


def set_season(change: Change, season: str) -> str:
    change.save(change.campaign, season=season)
    return f"It is now {season}."


def delete(seat: Seat) -> None:
    """Delete the campaign. This is the one write that is not logged: the log goes with it."""
    seat.require_gm()
    # Nameless and with no member, it is as an unconfirmed import is: nobody sees it half deleted.
    with transaction.atomic():
        Campaign.objects.filter(pk=seat.campaign.pk).update(name="")
        seat.campaign.invites.all().delete()
        seat.campaign.memberships.all().delete()
    purge(seat.campaign)
