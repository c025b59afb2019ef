"""Entering and leaving a place, and the turns, lights and timers in between."""

from collections.abc import Sequence
from fractions import Fraction

from movement_site.campaigns.changes import Change
from movement_site.roster.models import Entry, Group, Item, Place
from movement_site.roster.operations import haul, items
from movement_site.today.loading import Situation
from movement_site.today.models import FUELS, Delve, Light, Timer
from movement_site.today.operations import dropped, meetings
from movement_site.today.operations.halts import pass_time
from movement_site.today.operations.storing import dice_since, tell
from rules.calculators.rolling import DiceRoller
from rules.dates.clock import duration
from rules.delving.goers import slowest
from rules.delving.lights import kindle
from rules.delving.turns import MINUTES_IN_A_TURN, TurnAction, play_turn
from rules.importing.names import likeness
from rules.interface.records import ItemRecord
from rules.text.refusals import Refused, require

DOING = {TurnAction.SEARCH: "searched", TurnAction.REST: "rested", TurnAction.FIGHT: "fought"}


def _delve_of(situation: Situation) -> Delve:
    if situation.delve is None:
        raise Refused("The group is not underground or indoors.")
    return situation.delve


def enter(change: Change, situation: Situation, name: str, with_animals: bool) -> str:
    """Take a group into a place. A place of the campaign's with that name brings its table and hoard."""
    group = situation.group
    require(not situation.delve, f"The group is in {situation.delve} already.")
    require(situation.goers, f"There is nobody in {group} to go in.")
    place = _place_called(change, name)
    delve = change.save(
        Delve(group=group, name=place.name if place else name, place=place, with_animals=with_animals)
    )
    tell(change, group, f"Entered {delve}.")
    change.mention_only(group)
    return f"{group} entered {delve}."


def leave(change: Change, situation: Situation) -> str:
    """Bring a group out, wherever it has got to.

    Its lights are put out, its timers end, and what it has dropped stays behind.
    """
    delve, group = _delve_of(situation), situation.group
    require(not situation.meeting, "Settle the encounter first.")
    for light in situation.lights:
        change.save(light, is_lit=False)
    after = f", after {duration(delve.minutes)}" if delve.minutes else ""
    stays = " What they had dropped stays there." if dropped.is_any_in_sight(situation) else ""
    if situation.dropped:
        dropped.leave_behind(change, situation, delve.place.name if delve.place else delve.name)
    tell(change, group, f"Left {delve}{after}.{stays}")
    change.delete(delve)
    change.mention_only(group)
    return f"{group} left {delve}.{stays}"


def next_turn(
    change: Change, situation: Situation, dice_roller: DiceRoller, action: TurnAction, pace: str, minutes: int
) -> str:
    """Spend a turn, or some minutes: keep time and distance, burn the lights, and check for wanderers."""
    delve, rules, pacesetter = _delve_of(situation), situation.system.delving, slowest(situation.goers)
    require(not situation.meeting, "Settle the encounter first.")
    rate = pacesetter.rate if pacesetter else Fraction(0)
    if action not in DOING and rules.paces:
        require(rate, f"{pacesetter.name if pacesetter else situation.group} cannot move.")
        require(action is TurnAction.ADVANCE or delve.state.distance, "They are at the way out already.")
    turn = play_turn(rules, delve.state, action, rate, dice_roller, pace=pace, minutes=minutes)
    # The minutes are counted below, with all else that they wear down.
    change.save(delve, state=turn.state._replace(minutes=delve.minutes), dice=dice_since(dice_roller, 0))
    situation = pass_time(change, situation, situation.group.clock.after(minutes))
    ended = let_minutes_pass(change, situation, minutes)
    if turn.is_met:
        meetings.open_one(change, situation, dice_roller)
    change.mention_only(situation.group, *(bearer for _, bearer in ended))
    way = "on" if action is TurnAction.ADVANCE else "back"
    did = DOING.get(action) or (f"went {rules.unit.text(turn.moved)} {way}" if rules.paces else f"went {way}")
    spent = "a turn" if minutes == MINUTES_IN_A_TURN else duration(minutes)
    sentence = f"{situation.group} {did}{' for' if action in DOING else ' in'} {spent}."
    return " ".join([sentence, *(text for text, _ in ended)])


def let_minutes_pass(change: Change, situation: Situation, minutes: int) -> list[tuple[str, Entry | None]]:
    """Wear down a delve's lights and timers. Return what the players are told has run out, and whose."""
    if (delve := situation.delve) is None:
        return []
    change.save(delve, minutes=delve.minutes + minutes)
    told: list[tuple[str, Entry | None]] = []
    for light in situation.lights:
        if left := light.flame.after(minutes).minutes_left:
            change.save(light, minutes_left=left)
        else:
            text = tell(change, situation.group, f"{light} burns out.", entry=light.bearer)
            told += [] if light.bearer.hidden else [(text, light.bearer)]
            change.delete(light)
    for timer in Timer.objects.filter(delve=delve):
        if not timer.minutes_left:
            change.delete(timer)
        elif timer.minutes_left > minutes:
            change.save(timer, minutes_left=timer.minutes_left - minutes)
        else:
            text = tell(change, situation.group, f"{timer} runs out.", hidden=timer.hidden)
            told += [] if timer.hidden else [(text, None)]
            change.save(timer, minutes_left=0)
    return told


def set_distance(change: Change, situation: Situation, distance: Fraction) -> str:
    """Say how far off the way out is, as when the party has come round in a circle."""
    change.save(_delve_of(situation), distance=str(distance))
    return f"The way out is {situation.system.delving.unit.text(distance)} from {situation.group}."


def light_up(change: Change, situation: Situation, item: Item) -> str:
    """Light a torch or a flask of oil, which takes it from its bearer's gear."""
    _delve_of(situation)
    require(item.pk in situation.light_gear, f"There is no {item} at hand.")
    flame = kindle(situation.light_gear[item.pk].kind, situation.unlit, situation.system.ruleset)
    items.count_by(change, item, -1)
    kind = next(kind for kind, fuel in FUELS.items() if fuel is flame.fuel)
    light = change.save(Light(bearer=item.bearer, kind=kind, minutes_left=flame.minutes_left))
    return f"{light.bearer} lit a {kind}."


def switch_light(change: Change, light: Light, is_lit: bool) -> str:
    """Put a light out, or light it again. It keeps what it had left."""
    change.save(light := change.claim(light), is_lit=is_lit)
    return f"{light} is {'lit again' if is_lit else 'put out'}."


def add_timer(change: Change, situation: Situation, name: str, minutes: int, hidden: bool) -> str:
    change.save(Timer(delve=_delve_of(situation), name=name, minutes_left=minutes, hidden=hidden))
    change.mention(situation.group)
    return f"{name} lasts for {duration(minutes)}."


def remove_timer(change: Change, timer: Timer) -> str:
    change.delete(timer := change.fresh(timer))
    change.mention(Delve.objects.get(pk=timer.delve_id).group)
    return f"Ended {timer}."


def take_hoard(change: Change, situation: Situation, keep: Fraction | None) -> str:
    """Share out what lies at the place that a group is in. What cannot be taken stays."""
    if (place := _delve_of(situation).place) is None:
        raise Refused("Nothing is known to lie here.")
    return haul.pick_up(change, situation.group, place, keep)


def take_haul(
    change: Change, situation: Situation, found: Sequence[ItemRecord], keep: Fraction | None, place_name: str
) -> str:
    """Share out what a group has found. What cannot be taken stays at the place of that name."""
    _delve_of(situation)
    return haul.share_out(change, situation.group, found, keep, place_name)


def tell_of_haul(change: Change, group: Group, sentence: str, **_: object) -> None:
    """Put a haul that is taken in a place into the chronicle. What is left becomes that place's hoard."""
    if delve := group.delves.first():
        change.save(delve, place=delve.place or _place_called(change, delve.name))
        tell(change, group, sentence)


def _place_called(change: Change, name: str) -> Place | None:
    return next(
        (place for place in change.seat.visible(Place) if likeness(place.name) == likeness(name)), None
    )
