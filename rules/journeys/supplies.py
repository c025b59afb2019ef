"""Food, counted in days for one person: how long it lasts, and whose is eaten."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

import numpy as np

from rules.journeys.forecast import TAIL, Forecast
from rules.journeys.shortage import NEGLIGIBLE, Draw, amount_by_which, missed_odds
from rules.journeys.spells import Spell
from rules.loads.equipment import Equipment
from rules.loads.gear import SCALE, from_thousandths, total
from rules.loads.party import Party
from rules.text.words import about, count, percent

MAX_PORTIONS = 50  # a meal for an army is not served a ration at a time
USUALLY, AT_WORST = 0.5, 0.95  # shares of journeys


class Food(NamedTuple):
    """A stack of food. Amounts are in thousandths."""

    id: int
    bearer: int
    quantity: int
    weight: int  # of one piece, which weighs the same until it is finished
    days: int  # in one piece
    eaten: int  # of the piece that is open

    @property
    def left(self) -> int:
        return max(self.quantity * self.days - self.eaten, 0)

    def less(self, amount: int) -> "Food":
        """Return the stack after so much is eaten. A negative amount is put back."""
        left = self.left - amount
        quantity = -(-left // self.days)
        return self._replace(quantity=quantity, eaten=quantity * self.days - left)


def meal(
    food_within_reach: Sequence[Food], loads: Mapping[int, Fraction], eater_count: int
) -> dict[int, int]:
    """Return how much a day's meal takes from each stack, by id.

    Food always comes from whoever is most laden, and from an open piece first.
    """
    stacks, loads, wanted = {food.id: food for food in food_within_reach}, dict(loads), eater_count * SCALE
    portion = SCALE * -(-eater_count // MAX_PORTIONS)
    while wanted and (at_hand := [food for food in stacks.values() if food.left]):
        food = max(at_hand, key=lambda stack: (loads[stack.bearer], stack.eaten > 0))
        amount = min(portion, wanted, food.left)
        stacks[food.id] = rest = food.less(amount)
        loads[food.bearer] -= from_thousandths((food.quantity - rest.quantity) * food.weight)
        wanted -= amount
    return {food.id: taken for food in food_within_reach if (taken := food.left - stacks[food.id].left)}


def days_of_food(carried: Fraction, eater_count: int) -> int:
    """Return the whole days for which everyone can eat, given the days of food for one."""
    return carried // eater_count


class Hunger(NamedTuple):
    """The first day on which someone goes hungry."""

    day: int  # from now; the next is day 1
    out_of_reach: Fraction  # the rations that there are elsewhere on that day


class _Larder:
    """A party's stacks of food, and the loads that decide which is eaten, as the days go by."""

    def __init__(self, food: Sequence[Food], party: Party) -> None:
        self.stacks, self._party = {stack.id: stack for stack in food}, party
        self._loads = {pk: loaded.load for pk, loaded in party.loaded_bearers.items()}

    @property
    def left(self) -> int:
        return sum(stack.left for stack in self.stacks.values())

    def eat(self, spell: Spell) -> dict[int, int]:
        """Take one day's meal, and return how much came from each stack."""
        eater_count, reach = spell.catering
        at_hand = [stack for stack in self.stacks.values() if stack.id in reach and stack.left]
        taken = meal(at_hand, self._loads, eater_count)
        for pk, amount in taken.items():
            before = self.stacks[pk]
            self.stacks[pk] = rest = before.less(amount)
            if finished := before.quantity - rest.quantity:
                self._lighten(before.bearer, from_thousandths(finished * before.weight))
        return taken

    def _lighten(self, bearer_id: int, weight: Fraction) -> None:
        """Take a weight off a bearer, and off all that carries it. A vehicle does not carry its team."""
        bearers = self._party.bearers
        self._loads[bearer_id] -= weight
        bearer = bearers[bearer_id]
        while above := bearers.get(bearer.carried_by or bearer.hitched_to or 0):
            if bearer.carried_by:
                self._loads[above.id] -= weight
            bearer = above


class _QuietRun(NamedTuple):
    """How the food goes with no mishap."""

    taken: Sequence[Counter[int]]  # from each stack, in each spell but the last
    hunger: Hunger | None


@dataclass(frozen=True)
class Supplies:
    """The food that a party can reach on each day ahead, set against the odds of how many days those are."""

    food: Sequence[Food]  # all that is within reach on some day
    party: Party
    spells: Sequence[Spell]
    name_day: Callable[[int], str]  # takes a day counted from now, from 1

    @property
    def carried(self) -> Fraction:
        return from_thousandths(sum(stack.left for stack in self.food))

    @cached_property
    def _quiet_run(self) -> _QuietRun:
        larder, days_gone, hungers = _Larder(self.food, self.party), 0, []
        taken = [Counter[int]() for _ in self.spells]
        for spell, from_stacks in zip(self.spells, taken, strict=True):
            eater_count, reach = spell.catering
            if eater_count and not spell.finds_food:
                at_hand = sum(larder.stacks[pk].left for pk in reach)
                lasts = at_hand // (eater_count * SCALE)
                if lasts < spell.quiet_days:
                    hungers.append(Hunger(days_gone + lasts + 1, from_thousandths(larder.left - at_hand)))
                if spell is not self.spells[-1]:  # after which it is no matter whose food is left
                    for _ in range(min(spell.quiet_days, lasts + 1)):
                        from_stacks.update(larder.eat(spell))
            days_gone += spell.quiet_days
        return _QuietRun(taken, min(hungers, default=None))

    @property
    def hunger(self) -> Hunger | None:
        """When someone first goes hungry with no mishap, and only a hunt's food is found. None if never."""
        return self._quiet_run.hunger

    @cached_property
    def _missed(self) -> dict[int, float]:
        """The chance of each amount being wanted and not within reach, if none is found."""
        pools: dict[tuple[bool, ...], list[Food]] = defaultdict(list)
        for stack in sorted(self.food, key=lambda stack: -self.party.loaded_bearers[stack.bearer].load):
            pools[tuple(stack.id in spell.catering.reach for spell in self.spells)].append(stack)
        draws = []
        for place, (spell, taken) in enumerate(zip(self.spells, self._quiet_run.taken, strict=True)):
            usual = {
                pool: sum(taken[stack.id] for stack in stacks)
                for pool, (is_in_reach, stacks) in enumerate(pools.items())
                if is_in_reach[place]
            }
            draws.append(Draw(spell.catering.eater_count * SCALE, spell.days, usual))
        return missed_odds([sum(stack.left for stack in stacks) for stacks in pools.values()], draws)

    @cached_property
    def _needed(self) -> dict[int, float]:
        """The chance of each number of rations being needed."""
        odds = {0: 1.0}
        for spell in self.spells:
            following: dict[int, float] = defaultdict(float)
            for days, chance in enumerate(spell.days.tolist()):
                for rations, reached in odds.items() if chance else ():
                    if reached * chance > NEGLIGIBLE**2:
                        following[rations + days * spell.catering.eater_count] += reached * chance
            odds = following
        return odds

    @property
    def needed_usually(self) -> int:
        """The food that is enough for half of all journeys."""
        return amount_by_which(self._needed, USUALLY)

    @property
    def needed_at_worst(self) -> int:
        """The food that is enough for 19 journeys in 20."""
        return amount_by_which(self._needed, AT_WORST)

    @property
    def run_out_chance(self) -> Fraction:
        """The chance that someone goes hungry, if no food is found and given that the party arrives."""
        chance = 1 - self._missed.get(0, 0)
        if self._missed.keys() == {0}:
            # Bad luck too rare to count could still outlast the food.
            eating = [spell for spell in self.spells if spell.catering.eater_count]
            chance = TAIL if any(np.count_nonzero(spell.days) > 1 for spell in eating) else 0
        return Fraction(chance)

    @property
    def found(self) -> Fraction:
        """The food that the party can expect to find. A day on which any is found feeds everyone."""
        return total(Forecast(spell.stages).days_fed * spell.catering.eater_count for spell in self.spells)

    @property
    def shortfall(self) -> Fraction:
        """The food to add to the packs, so that nobody goes hungry on 19 journeys in 20."""
        return from_thousandths(amount_by_which(self._missed, AT_WORST))

    @property
    def sentence(self) -> str:
        caterings = {spell.catering for spell in self.spells if spell.catering.eater_count}
        counts = [catering.eater_count for catering in caterings]
        mouths = f"{'up to ' if len(set(counts)) > 1 else ''}{count(max(counts), 'mouth')}"
        if not self.carried:
            return f"No food is within reach, with {mouths} to feed."
        if len(caterings) > 1:
            return f"With {mouths} to feed, each day counts only the food that is within reach on it."
        days = days_of_food(self.carried, counts[0])
        return f"With {mouths} to feed, the food lasts {count(days, 'day') if days else 'less than a day'}."

    @property
    def warning(self) -> str:
        """A warning of hunger; empty if 19 journeys in 20 have food enough."""
        if self.hunger:
            day, elsewhere = self.hunger
            aside = f", with {about(elsewhere, 'ration')} out of reach" if elsewhere else ""
            return f"Even with no mishap, the food runs short on {self.name_day(day)}{aside}."
        if self.shortfall:
            return f"If no food is found, the chance of running out is {percent(self.run_out_chance)}."
        return ""

    def to_buy(self, equipment: Sequence[Equipment]) -> tuple[Equipment, int]:
        """Return the lightest purchase that makes up the shortfall: what to buy, and how many."""
        choices = [
            (ration, math.ceil(self.shortfall / ration.food_days)) for ration in equipment if ration.food_days
        ]
        return min(choices, key=lambda choice: choice[0].weight * choice[1])
