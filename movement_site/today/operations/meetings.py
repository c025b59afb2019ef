"""An encounter from the moment that it comes up, until the chronicle has its line."""

from fractions import Fraction

from movement_site.campaigns.changes import Change
from movement_site.encounters.bestiary import remember_creature, table_for
from movement_site.encounters.endings import ENDINGS, IGNORED, Ending
from movement_site.encounters.models import Encounter
from movement_site.encounters.operations import combatants, endings
from movement_site.journeys.models import Day, Told
from movement_site.maps.tracks import markers_at
from movement_site.roster.loading import load_roster
from movement_site.roster.models import Place
from movement_site.today.loading import Situation
from movement_site.today.meetings import MeetingSides
from movement_site.today.models import Meeting
from movement_site.today.operations.storing import dice_since, tell
from rules.calculators.rolling import DiceRoller
from rules.encounters.numbers_met import ONE_KIND_AT_A_TIME, may_be_several_kinds, roll_met
from rules.encounters.scene import Side
from rules.journeys.morning import MET_AT_NIGHT, MET_BY_DAY
from rules.journeys.remaining import Mishap
from rules.maps.hexmap import WATER
from rules.text.refusals import Refused, require


def open_for_day(change: Change, situation: Situation, day: Day, dice_roller: DiceRoller) -> None:
    """Open the encounter that a day brought, if it brought one. `situation` is that of its morning."""
    if Mishap.ENCOUNTER in day.events and not day.meetings.filter(is_at_night=False).exists():
        open_one(change, situation, dice_roller, day)


def open_for_night(change: Change, situation: Situation, day: Day, dice_roller: DiceRoller) -> None:
    """Open the encounter that a day's night brought, if it brought one, where the group has made camp."""
    if Mishap.NIGHT_ENCOUNTER in day.events:
        with dice_roller.prefixed("At night"):
            change.save(open_one(change, situation.afresh(), dice_roller, day), is_at_night=True)


def open_one(
    change: Change, situation: Situation, dice_roller: DiceRoller, day: Day | None = None
) -> Meeting:
    """Roll what is met, if a table says, and how far off it is and who is surprised."""
    delve, throw_count = situation.delve, len(dice_roller.throws)
    terrain = "" if delve else _terrain(situation, day)
    table = table_for(
        situation.seat,
        place=delve.place if delve else _place(situation),
        terrain=terrain,
        is_underground=bool(delve),
    )
    count, name = table.roll(dice_roller) if table else (1, "")
    opening = situation.system.meetings.opening(dice_roller, is_underground=bool(delve))
    vessel = _vessel(situation, day) if terrain == WATER else None
    meeting = Meeting(
        group=situation.group,
        day=day,
        name=name,
        count=count,
        distance=opening.distance,
        surprise=opening.surprise.value,
        is_underground=bool(delve),
        terrain=terrain,
        vessel_id=vessel if isinstance(vessel, int) else None,
        hired_vessel=vessel if isinstance(vessel, str) else "",
        dice=dice_since(dice_roller, throw_count),
    )
    return change.save(meeting)


def _place(situation: Situation) -> Place | None:
    """Return the place with an encounter table that a group has last come to, if it is still there."""
    step = situation.group.steps.last() if situation.step else None
    places = [marker.place for marker in markers_at(situation.seat, step)] if step else []
    return next((place for place in places if place.encounter_tables.exists()), None)


def _terrain(situation: Situation, day: Day | None) -> str:
    """Return the key of the terrain that a group is in, or "" if that is not known."""
    of_the_leg = situation.remaining.remaining_legs[0].leg.country if situation.remaining else ""
    is_exploring_afloat = not situation.remaining and situation.is_at_sea
    if of_the_leg == WATER or is_exploring_afloat or (day and day.stage.vessel):
        return WATER
    if of_the_leg in situation.system.terrain.offered:
        return of_the_leg
    return situation.hex_map.terrain.get(situation.step.hex, "") if situation.step else ""


def _vessel(situation: Situation, day: Day | None) -> int | str | None:
    """Return what a group that is afloat sails in: the id of its own vessel, or the type of a hired one."""
    if day and day.stage.vessel:
        return day.hired_vessel or day.vessel_id
    if situation.plan and situation.has_way_ahead:
        leg = situation.plan.ahead[0]
        return leg.hired_vessel or leg.vessel_id
    return next((vessel.id for vessel in situation.vessels_at_hand), None)


def call_for(change: Change, situation: Situation, dice_roller: DiceRoller) -> str:
    """Bring about an encounter at the GM's word."""
    require(not situation.meeting, "Settle the encounter first.")
    open_one(change, situation, dice_roller)
    change.is_secret = True
    return f"{situation.group} met something."


def _sides(situation: Situation) -> MeetingSides:
    if situation.meeting is None:
        raise Refused("That encounter is over.")
    return MeetingSides(situation.roster, situation.meeting)


def describe(
    change: Change,
    situation: Situation,
    dice_roller: DiceRoller,
    met: str,
    speed: Fraction | None,
    distance: int,
    surprise: str,
) -> str:
    """Say what is met, how far off, and who is surprised. A new creature, or a new speed, is remembered."""
    meeting = _sides(situation).meeting
    count, name = roll_met(met, dice_roller)
    if speed:
        remember_creature(change, name, speed)
    dice = "; ".join(filter(None, [meeting.dice, dice_since(dice_roller, 0)]))
    change.save(meeting, name=name, count=count, distance=distance, surprise=surprise, dice=dice)
    sides = MeetingSides(situation.roster, meeting)
    if sides.creature is None and may_be_several_kinds(name):
        raise Refused(f"{ONE_KIND_AT_A_TIME} If “{name}” is one kind, give its speed.", "met")
    if sides.creature is None:
        raise Refused(
            f"“{name}” is new to this campaign. Give its speed, and it will be remembered.", "speed"
        )
    change.is_secret = True
    return f"{situation.group} met {sides.what}."


def evade(change: Change, situation: Situation, dice_roller: DiceRoller) -> str:
    """Roll to get away. That ends the encounter, or else leaves it to a chase or a fight."""
    sides = _sides(situation)
    if sides.evasion is None or sides.meeting.evasion_failed:
        raise Refused("There is no roll to get away from this. Run it as a chase.")
    if not sides.evasion.roll(dice_roller).failed:
        return f"{end(change, situation, ENDINGS['escaped'])} {dice_since(dice_roller, 0)}."
    change.save(sides.meeting, evasion_failed=True, dice=dice_since(dice_roller, 0))
    change.is_secret = True
    return f"{situation.group} failed to evade {sides.what}."


def to_the_tracker(change: Change, situation: Situation, quarry: Side | None) -> str:
    """Set up a chase in which `quarry` flees, or with none a fight."""
    sides = _sides(situation)
    require(sides.creature, "Say what is met first.")
    require(not sides.meeting.encounter_id, "It is on the tracker already.")
    encounter = sides.encounter(quarry)
    sentence = combatants.begin(change, encounter, sides.sides(is_chase=quarry is not None))
    change.save(sides.meeting, encounter=encounter)
    return sentence


def end(change: Change, situation: Situation, ending: Ending) -> str:
    """End a group's encounter. If that has gone to the tracker, it ends there too."""
    sides = _sides(situation)
    if (encounter := sides.meeting.encounter) and not encounter.ending:
        return endings.end(change, encounter, ending)
    change.is_secret = ending == IGNORED
    text = _close(change, sides, ending)
    change.mention_only(situation.group, encounter)
    return text


def follow_the_tracker(change: Change, encounter: Encounter, ending: Ending | None, **_: object) -> None:
    """Close the meeting of an encounter that has ended. If it has its line already, put that right."""
    for line in encounter.happenings.all():
        change.save(line, text=_line(line.text.partition(": ")[0].removeprefix("Met "), ending))
    if ending:
        for meeting in encounter.meetings.all():
            _close(change, MeetingSides(load_roster(change.seat.with_all_sight()), meeting), ending)


def _close(change: Change, sides: MeetingSides, ending: Ending) -> str:
    """Put one line of the chronicle in a meeting's place, and return it."""
    group, encounter = sides.meeting.group, sides.meeting.encounter
    text = _line(sides.what_was_seen, ending)
    if ending == IGNORED and (day := sides.meeting.day):
        _keep_from_players(change, day, MET_AT_NIGHT if sides.meeting.is_at_night else MET_BY_DAY)
    change.delete(sides.meeting)
    return tell(change, group, text, hidden=ending == IGNORED, encounter=encounter)


def _keep_from_players(change: Change, day: Day, sentence: str) -> None:
    """Make one line of a day's account the GM's alone."""
    lines = [[text, Told.TO_GM.value if text == sentence else told] for text, told in day.lines]
    change.save(day, lines=lines)


def _line(what: str, ending: Ending | None) -> str:
    return f"Met {what}: {ending.phrase if ending else 'it is not over yet'}."
