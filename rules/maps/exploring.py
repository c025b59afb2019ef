"""Travel with no destination, one hex at a time. A step is two short legs, played as any journey's are."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from rules.calculators.rolling import DiceRoller
from rules.dates.clock import Clock
from rules.journeys.legs import Impassable, StageKey
from rules.journeys.morning import LEFT, RIGHT, Activity, Morning
from rules.journeys.play import play_day
from rules.journeys.remaining import Mishap, RemainingJourney
from rules.journeys.weather import Weather
from rules.loads.group_speed import TravelMode
from rules.maps.geometry import Hex, is_in_bounds
from rules.maps.hexmap import WATER, HexMap
from rules.maps.layout import Layout
from rules.maps.search import ABOARD, Search, SearchMove, on_foot
from rules.maps.terrain import AIR, SEAS, HalfStep
from rules.maps.travellers import Travellers
from rules.text.words import about

LONGEST_STEP = 60  # days

Halves = Sequence[HalfStep]
# From a date, and the way that lies ahead on it, to that day's morning.
Mornings = Callable[[int, RemainingJourney], Morning]


class ExploredDay(NamedTuple):
    """A day that has had its rolls, and the state in which it leaves the party."""

    date: int
    morning: Morning
    stage: StageKey
    marched: int = 0
    damaged: bool = False
    ground: HalfStep | None = None  # where it began, if that is known


class PartWay(NamedTuple):
    """A step that the end of a day left unfinished. The party still counts as in the hex where it began."""

    step: int  # that is meant
    share: Fraction  # of it that is done
    veer: int = 0


@dataclass(frozen=True)
class Position:
    """Where an exploring party is, where it believes itself to be, and when."""

    place: Hex
    believed: Hex
    clock: Clock
    last_day: ExploredDay | None = None
    berth: Hex | None = None  # where its vessel lies; None if that is wherever it is wanted
    part_way: PartWay | None = None

    def progress(self, step: int) -> PartWay:
        """Return how much of a step is done. What was done in another direction counts for nothing."""
        return self.part_way if self.part_way and self.part_way.step == step else PartWay(step, Fraction(0))


class ExploredMove(NamedTuple):
    """The result of one step from a hex to the next. After a wreck, the party is where it began."""

    position: Position  # after it
    days: Sequence[ExploredDay]  # that began on the way
    is_afloat: bool  # at its end


def crossing(
    hex_map: HexMap, travellers: Travellers, here: Hex, step: int, berth: Hex | None = None
) -> Halves:
    """Return the two halves of a step from a hex, by vessel where that can be. Raises Impassable."""
    there, layout = here + step, hex_map.layout
    if here not in hex_map.terrain or there not in hex_map.terrain:
        raise Impassable(f"The map ends {layout.direction(step)} of {layout.number(here)}.")
    halves = _afloat(hex_map, here, step, berth) if travellers.vessel else None
    halves = halves or ((AIR, AIR) if travellers.can_fly else on_foot(hex_map, here, there))
    for place, half_step in zip((here, there), halves, strict=True):
        if obstacle := travellers.obstacle(half_step):
            is_elsewhere = travellers.vessel and half_step.terrain == WATER and berth is not None
            cause = f"The vessel lies at {layout.number(berth or here)}." if is_elsewhere else obstacle
            raise Impassable(f"At {layout.number(place)}: {cause}")
    if (days := time_for(travellers, halves)) > LONGEST_STEP:
        raise Impassable(f"That takes {about(days, 'day')}; one step may take at most {LONGEST_STEP}.")
    return halves


def _afloat(hex_map: HexMap, here: Hex, step: int, berth: Hex | None) -> Halves | None:
    """Return the halves of a step that is wholly or partly by vessel, or None if there is no such step."""
    search, is_at_sea = Search(hex_map, {}, here), hex_map.terrain[here] == WATER
    moves: list[SearchMove] = []
    if is_at_sea or berth in (None, here):
        moves += search.moves(here + ABOARD, [step])
    if not is_at_sea and berth in (None, here, here + step):
        moves += search.moves(here, [step])
    best = max((move.halves for move in moves), key=_halves_afloat, default=())
    return best if _halves_afloat(best) else None


def _halves_afloat(halves: Halves) -> int:
    return sum(half_step.mode is TravelMode.WATER for half_step in halves)


def time_for(travellers: Travellers, halves: Halves) -> Fraction:
    """Return the days that these halves take, with no mishap."""
    return sum((travellers.days[half_step] for half_step in halves), Fraction(0))


def way_over(travellers: Travellers, halves: Halves, last_day: ExploredDay | None = None) -> RemainingJourney:
    """Return some halves as a journey, with the fatigue and damage that the last day left."""
    legs = [travellers.halves[half_step].plan for half_step in halves]
    if last_day is None:
        return travellers.timed(legs).remaining()
    legs = [replace(leg, is_damaged=last_day.damaged and leg.stage == last_day.stage) for leg in legs]
    way = travellers.timed(legs).remaining()
    return _carried_on(way, last_day)


def way_in(hex_map: HexMap, travellers: Travellers, position: Position) -> RemainingJourney | None:
    """Return the country where a party stands as a short journey, or None if it could not move there."""
    terrain = hex_map.terrain.get(position.place, "")
    half_step = SEAS[0] if terrain == WATER else HalfStep(TravelMode.LAND, terrain)
    return way_over(travellers, [half_step], position.last_day) if half_step in travellers.days else None


def _carried_on(way: RemainingJourney, last_day: ExploredDay | None) -> RemainingJourney:
    """Return a way with the last day's fatigue and damage, if it goes on with that day's stage."""
    if last_day and last_day.stage == way.remaining_legs[0].stage:
        return replace(way, marched=last_day.marched, damaged=last_day.damaged)
    return replace(way, marched=0, damaged=False)


def roll_morning(
    travellers: Travellers,
    way: RemainingJourney,
    activity: Activity,
    dice_roller: DiceRoller,
    weather: Weather | None = None,
) -> Morning:
    """Roll a morning of exploring. A rest that is due is taken, and a lost party veers to one side."""
    travel = travellers.system.travel
    offered = travel.activities(way)
    chosen = activity if activity in offered and offered[0] is not Activity.REST else offered[0]
    morning = travel.in_weather(travel.morning(way, chosen, dice_roller), weather, way)
    return veering(morning, dice_roller)


def veering(morning: Morning, dice_roller: DiceRoller) -> Morning:
    """Return a morning off any route, on which a lost party has a side to veer to."""
    if morning.veer or not morning.is_lost:
        return morning
    return replace(morning, veer=LEFT if dice_roller.happens("Veers left", Fraction(1, 2), 6) else RIGHT)


def take_step(
    hex_map: HexMap,
    travellers: Travellers,
    before: Position,
    step: int,
    mornings: Mornings,
    last_date: int | None = None,
) -> ExploredMove:
    """Take one step, and settle a morning for each day that begins during it. Raises Impassable.

    The party means to take `step`. If it is lost at any time during it, it takes the next direction round.
    It stops part of the way if a day's travel ends first, on or after `last_date`.
    """
    taken, halves = step, crossing(hex_map, travellers, before.place, step, before.berth)
    if not is_in_bounds(before.believed + step):
        raise Impassable("They are lost, and believe that they have reached the edge of the map.")
    travel, clock, today = travellers.system.travel, before.clock, before.last_day
    may_veer = halves[0].mode is TravelMode.LAND and not (halves[0].road or halves[0].guided)
    length, (_, share, veer) = way_over(travellers, halves).miles, before.progress(step)
    begun, miles = list[ExploredDay](), share * length
    if veer:
        taken, halves = _veered(hex_map, travellers, before, step, veer)
    while True:
        way = _carried_on(way_over(travellers, halves, today).after_miles(miles), today)
        first = way.remaining_legs[0]
        if today and today.stage == first.stage and Mishap.WRECK in today.morning.mishaps:
            raise Impassable("The vessel is wrecked. Choose another, or put the party ashore.")
        has_played = today is not None and today.date == clock.day
        is_new_stage = travel.whole_days and today is not None and today.stage != first.stage
        if today and has_played and clock.daylight and not is_new_stage:
            if Mishap.DAMAGE in today.morning.mishaps:  # which slows it only from tomorrow
                way = way_over(travellers, halves).after_miles(miles)
        else:
            clock = clock.next_start(has_played_today=has_played)
            day = play_day(travel, way, mornings(clock.day, way))
            today = ExploredDay(
                clock.day, day.morning, day.stage, day.marched, day.damaged, halves[first.place]
            )
            begun.append(today)
        if today.morning.veer and may_veer and not veer:
            veer = today.morning.veer
            taken, halves = _veered(hex_map, travellers, before, step, veer)
            way = way_over(travellers, halves, today).after_miles(miles)
        played = play_day(travel, way, today.morning, daylight=clock.daylight)
        clock, miles = clock.after_travel(played.spent), miles + played.miles
        after = replace(before, clock=clock, last_day=today, part_way=None)
        if Mishap.WRECK in today.morning.mishaps:
            return ExploredMove(after, begun, is_afloat=True)
        if not played.remaining.remaining_legs:
            is_afloat, place = halves[1].mode is TravelMode.WATER, before.place + taken
            berth = place if is_afloat else before.place if _halves_afloat(halves) else before.berth
            return ExploredMove(
                replace(after, place=place, believed=before.believed + step, berth=berth), begun, is_afloat
            )
        if last_date is not None and clock.day >= last_date:
            after = replace(after, part_way=PartWay(step, miles / length, veer))
            return ExploredMove(after, begun, is_afloat=halves[0].mode is TravelMode.WATER)


def _veered(
    hex_map: HexMap, travellers: Travellers, before: Position, step: int, veer: int
) -> tuple[int, Halves]:
    """Return the step really taken, and its halves. An obstacle turns a lost party back to the step meant."""
    taken = hex_map.layout.veered(step, veer)
    try:
        return taken, crossing(hex_map, replace(travellers, vessel=None), before.place, taken)
    except Impassable:
        return step, crossing(hex_map, travellers, before.place, step, before.berth)


def describe_step(layout: Layout, start: Hex, end: Hex) -> str:
    """Return a step as a sentence, giving its direction and the hex reached."""
    return f"{layout.direction(end - start).capitalize()} to {layout.number(end)}."
