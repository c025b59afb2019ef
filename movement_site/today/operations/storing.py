"""Storing what play brings: a day, a step on a map, and a line of the chronicle."""

from collections.abc import Sequence

from movement_site.campaigns.changes import Change
from movement_site.encounters.models import Encounter
from movement_site.journeys.food import Mess
from movement_site.journeys.loading import days_of
from movement_site.journeys.models import Day, Journey, Told
from movement_site.journeys.operations import meals
from movement_site.maps.models import Step, as_on_road
from movement_site.roster.loading import Roster
from movement_site.roster.models import Entry, Group
from movement_site.today.models import Happening
from movement_site.today.operations.arrivals import arrive
from rules.calculators.rolling import DiceRoller
from rules.journeys.play import DayResult
from rules.maps.exploring import ExploredDay

Line = tuple[str, Told]


def store_day(
    change: Change,
    roster: Roster,
    day: Day,
    result: DayResult | ExploredDay,
    mess: Mess,
    *,
    progress: Sequence[Line] = (),
    reached: Sequence[Line] = (),
    opening: str = "",
) -> bool:
    """Write a day and its account, and feed the party. Return whether the food gave out.

    `progress` tells how far they went, and `reached` what they came to. An `opening` replaces the morning's.
    """
    morning = result.morning
    state = {"morning": morning, "stage": result.stage, "marched": result.marched, "damaged": result.damaged}
    change.save(day, lines=[], **state)
    meal = meals.eat(change, roster, day, mess)
    lines = [
        *(
            (line, Told.TO_ALL)
            for line in ([opening, morning.sky, morning.weather] if opening else morning.opening)
        ),
        (morning.loss, Told.TRUTH),
        *progress,
        *((line, Told.TO_ALL) for line in morning.findings),
        *reached,
    ]
    if meal.account == meal.players_account:
        lines.append((meal.account, Told.TO_ALL))
    else:
        lines += [(meal.account, Told.TO_GM), (meal.players_account, Told.TO_PLAYERS)]
    lines.append((morning.night, Told.TO_ALL))
    change.save(day, lines=[[text, told.value] for text, told in lines if text])
    return meal.gave_out


def store_steps(change: Change, group: Group, steps: Sequence[Step]) -> bool:
    """Write unsaved steps as a group's latest, on its latest day. Return whether a place halts it."""
    day = days_of(change.seat.with_all_sight(), group).last()
    last = group.steps.last()
    for number, step in enumerate(steps, last.number + 1 if last else 1):
        step.group, step.day, step.number = group, day, number
    change.create(steps)
    return arrive(change, last, steps)


def staying_at(step: Step) -> Step:
    """Return an unsaved step that leaves a group just where this one did."""
    where = {name: getattr(step, name) for name in ("map_id", "place", "route_id", "along", "vessel_id")}
    where |= {"unfinished": step.unfinished, "share": step.share, "veer": step.unknown_veer}
    if step.on_road:
        where["on_road"] = as_on_road(step.whereabouts(), step.whereabouts(as_believed=True))
    return Step(**where, believed=step.believed if step.is_astray else step.place, hidden=step.hidden)


def pause_journey(change: Change, group: Group) -> None:
    """Take a group off whatever journey it is on."""
    for journey in Journey.objects.filter(group=group, is_current=True):
        change.save(journey, is_current=False)


def tell(
    change: Change,
    group: Group,
    text: str,
    *,
    hidden: bool = False,
    encounter: Encounter | None = None,
    entry: Entry | None = None,
) -> str:
    """Add a line to the chronicle at a group's present time, and return it.

    It is hidden for as long as its `encounter` or its `entry` is.
    """
    when = {"day": group.day, "minute": group.minute}
    change.save(Happening(group=group, text=text, hidden=hidden, encounter=encounter, entry=entry, **when))
    return text


def dice_since(dice_roller: DiceRoller, throw_count: int) -> str:
    """Return in words the throws that came after the first so many."""
    return "; ".join(throw.text for throw in dice_roller.throws[throw_count:])
