"""Storing a day of a planned journey, and the steps that it takes along the journey's route."""

from collections.abc import Mapping
from fractions import Fraction

from movement_site.campaigns.changes import Change
from movement_site.journeys.loading import Plan
from movement_site.journeys.models import Day, Told
from movement_site.maps.models import Route, Step, as_hexes
from movement_site.maps.tracks import step_on_roads
from movement_site.roster.models import Group
from movement_site.today.loading import Situation
from movement_site.today.operations.storing import Line, pause_journey, staying_at, store_day, store_steps
from rules.journeys import play
from rules.journeys.play import DayResult
from rules.journeys.remaining import RemainingJourney
from rules.loads.gear import total
from rules.maps import following
from rules.maps.following import LegAhead
from rules.maps.geometry import hex_number


def store_road_day(
    change: Change, situation: Situation, day: Day, result: DayResult, opening: str = ""
) -> bool:
    """Write the next day of a group's journey, and move its travellers. Return whether anything happened."""
    plan, before, after = situation.plan, result.before, result.remaining
    assert plan
    was_astray = plan.yesterday.days_astray if plan.yesterday else 0
    astray = was_astray + 1 if result.morning.is_lost else was_astray
    if not result.is_on_same_stage:
        astray = 0
    belief = play.believed_day(situation.system.travel, result, believed_lead(plan)) if astray else None
    done = _progress(plan, before, after)
    believed = _progress(plan, before, belief.remaining) if belief else done
    stops = [stop for _, stop in plan.stops_between(plan.done, done)]
    travelled = [plan.ahead[0], *(plan.ahead[leg.place] for leg, _ in result.covered)]
    lent = next((leg.group for leg in travelled if leg.group and leg.group != situation.group), None)
    if lent and situation.group.hidden and not lent.hidden:
        lent = None  # a hidden group moves nobody whom the players can see

    day.group, day.borrowed, day.journey, day.previous = situation.group, lent, plan.journey, plan.last_day
    day.number, day.place = plan.days_played + 1, plan.title_of(plan.ahead[0])
    if plan.journey.hidden and situation.route and situation.route.roads:
        # The players may follow its days, and the leg is named for a place that they may not know of.
        day.place = plan.whole[plan.ahead[0].key].title
    day.done = {key: str(length) for key, length in done.items()}
    day.believed = {key: str(length) for key, length in believed.items()}
    day.days_astray, day.is_secret = astray, bool(astray)
    day.has_day_in_hand = after.has_day_in_hand
    progress: list[Line] = [(play.distance_told(result.covered), Told.TRUTH)]
    if belief:
        progress.append((belief.account, Told.BELIEF))
    reached: list[Line] = [
        (
            f"Reached: {stop.name or plan.system.hazards.get(stop.hazard, 'a stop')}.",
            Told.TO_GM if stop.hidden else Told.TO_ALL,
        )
        for stop in stops
    ]
    reached.append(("" if after.remaining_legs else "Arrived.", Told.TO_ALL))
    told = {"progress": progress, "reached": reached}
    step, route = situation.step, situation.route  # as they stand before this day is written
    gave_out = store_day(change, situation.roster, day, result, situation.mess, opening=opening, **told)

    is_at_a_place = False
    for group in filter(None, (situation.group, lent)):
        _move(change, group, day, result)
        if step and route:
            is_at_a_place |= store_steps(change, group, _steps_along(route, step, plan, day))
        elif step and not result.miles:
            store_steps(change, group, [staying_at(step)])
    # To halt a player's run of days for a loss would tell them of it.
    noticed = result.morning if change.seat.is_gm else result.morning.found_again()
    return bool(noticed.mishaps or stops or is_at_a_place or gave_out or not after.remaining_legs)


def _move(change: Change, group: Group, day: Day, result: DayResult) -> None:
    """Set a group's clock to the end of a day's travel. One that is borrowed leaves its own journey."""
    evening = day.clock.after_travel(result.spent)
    if group.pk != day.group_id:
        pause_journey(change, group)
        evening = max(evening, group.clock)
    change.save(change.fresh(group), clock=evening)


def _progress(plan: Plan, before: RemainingJourney, after: RemainingJourney) -> dict[str, Fraction]:
    """Return how far along each leg the party is, by key, once it has gone from `before` to `after`."""
    done = {key: length for key, length in plan.done.items() if length}
    for remaining_leg, made in play.covered(before, after):
        key = plan.ahead[remaining_leg.place].key
        done[key] = plan.done[key] + made
    return done


def believed_lead(plan: Plan) -> Fraction:
    """Return how many miles further on a party believes itself than it is."""
    if not ((day := plan.yesterday) and day.days_astray):
        return Fraction(0)
    return max(total(map(Fraction, day.believed.values())) - total(day.progress.values()), Fraction(0))


def legs_ahead(plan: Plan) -> list[LegAhead]:
    """Return what is left of each leg on which the party moves."""
    moving = [leg.key for leg in plan.ahead if plan.whole[leg.key].mode]
    return [LegAhead(key, plan.whole[key].length - plan.done[key]) for key in moving]


def _steps_along(route: Route, step: Step, plan: Plan, day: Day) -> list[Step]:
    """Return the unsaved steps of a day that began on `step`, with `plan` as it then stood."""
    hexes, ahead, start = as_hexes(route.hexes), legs_ahead(plan), Fraction(step.along)

    def reached(progress: Mapping[str, str]) -> Fraction:
        made = {key: Fraction(length) - plan.done[key] for key, length in progress.items()}
        return following.reached(route.legs, ahead, start, made)

    spans = following.laid_out(route.legs, ahead, start)
    vessels = {leg.key: leg.vessel_id for leg in plan.ahead}

    def vessel_at(along: Fraction) -> int | None:
        return next((vessels[key] for key, span in spans.items() if along <= span.end), None)

    end, here = reached(day.done), following.hex_index(start)
    if route.roads:
        footfalls = route.course.footfalls(start, end, reached(day.believed) if day.is_secret else end)
        return [step_on_roads(route, footfall, vessel_at(footfall.along)) for footfall in footfalls]
    thought_before, thought = here, following.hex_index(end)
    if day.is_secret:
        thought = following.believed_index(end, reached(day.believed), len(hexes))
        thought_before = hexes.index(step.believed_hex, here) if step.believed_hex in hexes[here:] else here
    return [
        Step(
            map_id=route.map_id,
            route=route,
            along=str(along),
            place=hex_number(hexes[following.hex_index(along)]),
            believed=hex_number(hexes[believed]),
            vessel_id=vessel_at(along),
        )
        for along, believed in following.footfalls(start, end, thought_before, thought)
    ]
