"""Putting a group somewhere, or at some time, at the GM's word."""

from movement_site.campaigns.changes import Change
from movement_site.journeys.operations.meals import end_hunger
from movement_site.maps.loading import load_road_map
from movement_site.maps.models import Map, Step
from movement_site.maps.tracks import present_step
from movement_site.roster.models import Group
from movement_site.today.loading import Situation
from movement_site.today.models import Delve
from movement_site.today.operations import delves
from movement_site.today.operations.halts import pass_time
from movement_site.today.operations.storing import pause_journey, staying_at, store_steps, tell
from rules.dates.clock import Clock
from rules.loads.stats import Kind
from rules.maps.geometry import Hex, hex_number
from rules.text.refusals import require


def put_at(change: Change, situation: Situation, map: Map, place: Hex, with_vessels: bool) -> str:
    """Put a group in any hex, or at any place. One astray among hexes does not notice."""
    group, step, map = situation.group, situation.step, change.fresh(map)
    is_astray = step is not None and step.map_id == map.pk and map.has_hexes and step.is_astray
    believed = step.believed_hex if step and is_astray else place
    if map.has_hexes:
        name = map.layout.number(place)
    else:
        places = load_road_map(change.seat, map).places
        require(place in places, "That place has been taken off the map.")
        name = places[place].name
    vessels = list(group.entries.filter(kind=Kind.VESSEL)) if with_vessels else []
    where = {"map": map, "place": hex_number(place), "believed": hex_number(believed)}
    pause_journey(change, group)
    store_steps(change, group, [Step(vessel=vessel, **where) for vessel in vessels] or [Step(**where)])
    change.is_secret = True
    return f"Put {group} at {name} on {map}."


def set_clock(change: Change, situation: Situation, clock: Clock, is_fed: bool) -> str:
    """Have a group wait until a time, or put its clock back. Unless it `is_fed`, it eats on each day."""
    group, before = situation.group, situation.group.clock
    when = f"{clock.time} on {change.campaign.calendar.date_in_a_sentence(clock.day, before.day)}"
    if clock <= before:
        change.save(group, clock=clock)
        return f"Set the time for {group} to {when}."
    if is_fed:
        change.save(group, clock=clock)
    else:
        situation = pass_time(change, situation, clock)
    delves.let_minutes_pass(change, situation, int(before.minutes_until(clock)))
    if is_fed and clock.day > before.day:
        end_hunger(change, group)
        tell(
            change,
            situation.group,
            f"Waited since {change.campaign.calendar.date_in_a_sentence(before.day, clock.day)}.",
        )
    change.mention_only(group)
    return f"{group} waited until {when}."


def stand_with(change: Change, source: Group, group: Group, **_: object) -> None:
    """Put a group that has split off in the hex, or the place, that it came from."""
    pause_journey(change, group)
    if step := present_step(change.seat.with_all_sight(), source):
        own = staying_at(step)
        own.route, own.along, own.vessel = None, "0", None
        if step.route and step.route.journey.hidden and not step.route.is_followed:
            own.hidden = True  # it was hidden through the route, which it is no longer on
        store_steps(change, group, [own])
        if step.is_astray:  # a step's true hex is secret for as long as its day is
            change.save(group.steps.latest("pk"), day=step.day)
    change.delete(*Delve.objects.filter(group=group))
    for delve in Delve.objects.filter(group=source):
        change.copy(delve, group=group)
