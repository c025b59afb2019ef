"""Who eats on a day of travel, and the food within their reach."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from movement_site.journeys.models import Journey, Leg
from movement_site.roster.loading import Roster
from movement_site.roster.models import Item
from rules.journeys.supplies import Food
from rules.loads.group_speed import TravelMode
from rules.loads.stats import Kind


@dataclass(frozen=True)
class Mess:
    """Those who eat together on one day, and the food that they can reach."""

    eaters: list[int]  # entries' ids: characters in marching order, then animals
    crew: int  # eaters who are not on the roster
    food: list[Food]

    @property
    def count(self) -> int:
        """How many eat a ration a day."""
        return len(self.eaters) + self.crew


def mess(
    roster: Roster,
    groups: Collection[int],
    *,
    is_ashore: bool,
    vessel: int | None,
    animals_eat: bool = False,
    crew: int = 0,
) -> Mess:
    """Return the mess of some groups that travel together.

    Ashore, which is by land or air, no vessel's stores are within reach. Otherwise the groups' own vessels'
    are, and so are those of `vessel`, whoever's it is.
    """
    party = roster.party
    members = [bearer for bearer in party.bearers.values() if bearer.group in groups]
    kinds = [Kind.CHARACTER, Kind.MOUNT] if animals_eat else [Kind.CHARACTER]
    eaters = [member.id for kind in kinds for member in members if member.kind is kind]
    if is_ashore:
        bearers = {pk for group in groups for pk in party.ashore(group).bearers}
    else:
        bearers = {member.id for member in members} | (party.bearers.keys() & {vessel})
    food = [
        Food(pk, stack.bearer, stack.quantity, stack.weight, days, eaten)
        for pk, days, eaten in roster.food_figures
        if (stack := roster.on_hand.get(pk)) and stack.bearer in bearers
    ]
    return Mess(eaters, crew, food)


def mess_on(roster: Roster, journey: Journey, leg: Leg) -> Mess:
    """Return the mess on one leg: nobody, if it is fed. A group that it names eats with the journey's."""
    if leg.is_fed:
        return Mess([], 0, [])
    return mess(
        roster,
        {group for group in (journey.group_id, leg.group_id) if group is not None},
        is_ashore=roster.seat.system.leg_kinds[leg.kind].mode in (TravelMode.LAND, TravelMode.AIR),
        vessel=leg.vessel_id,
        animals_eat=journey.animals_eat,
        crew=journey.crew,
    )


def messes_on(roster: Roster, journey: Journey, legs: Sequence[Leg]) -> list[Mess]:
    """Return the mess on each leg. Legs that are travelled alike share one."""
    keys = [(leg.is_fed, leg.kind, leg.group_id, leg.vessel_id) for leg in legs]
    messes = {key: mess_on(roster, journey, leg) for key, leg in dict(zip(keys, legs, strict=True)).items()}
    return [messes[key] for key in keys]


def as_food(item: Item, days: int) -> Food:
    """Return a stack as food, of which one piece lasts `days` thousandths of a day."""
    return Food(item.pk, item.bearer_id or 0, item.quantity, item.weight, days, item.eaten)
