"""The night check of a day of exploring, which is made only once that day is over."""

from movement_site.campaigns.changes import Change
from movement_site.journeys.loading import days_of
from movement_site.journeys.models import Told
from movement_site.today.loading import Situation
from movement_site.today.operations import meetings
from movement_site.today.operations.storing import dice_since
from rules.calculators.rolling import DiceRoller
from rules.journeys.night import night_chance, with_night_check


def check_nights(change: Change, situation: Situation, dice_roller: DiceRoller, dates: range) -> bool:
    """Roll each night that is still due among some dates, and return whether any brought an encounter."""
    ruleset, was_met = situation.system.ruleset, False
    if not (dates and night_chance(ruleset)):
        return False
    due = days_of(situation.seat, situation.group).filter(
        is_night_due=True, date__range=(dates[0], dates[-1])
    )
    for day in due:
        throw_count = len(dice_roller.throws)
        morning = with_night_check(day.morning, ruleset, dice_roller)
        dice = "; ".join(filter(None, [day.dice, dice_since(dice_roller, throw_count)]))
        lines = [*day.lines, [morning.night, Told.TO_ALL.value]] if morning.night else day.lines
        change.save(day, morning=morning, dice=dice, lines=lines, is_night_due=False)
        if morning.night:
            meetings.open_for_night(change, situation, day, dice_roller)
            was_met = True
    return was_met
