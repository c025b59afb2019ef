"""The forecast of food, set against playing random plans with the dice."""

from math import sqrt
from random import Random

import pytest

from rules.journeys.play import roll_day
from rules.journeys.remaining import Mishap
from rules.journeys.spells import Catering, spells
from rules.journeys.supplies import Food, Supplies, meal
from rules.loads.gear import SCALE
from tests.rules.helpers import becmi, seeded_dice

ANN, BO = becmi.bearer("Ann", "human", 300), becmi.bearer("Bo", "human", 100)
SHIP = becmi.bearer("Gull", "small_sailing_ship", 5000, group=None)
PARTY, TRAVEL = becmi.party(ANN, BO, SHIP), becmi.system.travel
PACKS, HOLD = frozenset({1, 2}), frozenset({3})
PLAYS = 150


def random_plan(seed):
    """Return a journey of up to four legs, each leg's catering, and about as much food as it needs."""
    random, legs, caterings = Random(seed), [], []
    for _ in range(random.randint(2, 4)):
        kind = random.choice(["land", "land", "sea", "stay"])
        if kind == "land":
            terrain = random.choice(["clear", "forest", "swamp"])
            legs.append(becmi.leg(kind, miles=random.randint(10, 60), terrain=terrain, forage=False))
        elif kind == "sea":
            legs.append(becmi.leg(kind, miles=random.randint(50, 250), vessel=SHIP))
        else:
            legs.append(becmi.leg(kind, days=random.randint(1, 3)))
        is_fed = random.random() < 0.2
        reach = PACKS if kind == "land" else PACKS | HOLD
        caterings.append(Catering(0, frozenset()) if is_fed else Catering(2, reach))
    journey = becmi.plan([ANN, BO, SHIP], *legs).remaining()
    most = 2 * round(journey.travel_days)
    food = [
        Food(pk, bearer.id, random.randint(most // 4, most), 10_000, SCALE, 0)
        for pk, bearer in enumerate([ANN, BO, SHIP], 1)
    ]
    return journey, caterings, food


def played(journey, caterings, food, dice_roller):
    """Return the first day of hunger or None, the rations wanted, and whether the ship was wrecked."""
    stacks, hungry_days, day, wanted = {stack.id: stack for stack in food}, [], 0, 0
    loads = {pk: loaded.load for pk, loaded in PARTY.loaded_bearers.items()}
    while journey.remaining_legs:
        eater_count, reach = caterings[journey.remaining_legs[0].place]
        result = roll_day(TRAVEL, journey, dice_roller)
        if Mishap.WRECK in result.morning.mishaps:
            return None, wanted, True
        journey, day, wanted = result.remaining, day + 1, wanted + eater_count
        taken = meal([stacks[pk] for pk in sorted(reach)], loads, eater_count)
        for pk, amount in taken.items():
            stacks[pk] = stacks[pk].less(amount)
            loads[stacks[pk].bearer] -= 10 * amount // SCALE
        if sum(taken.values()) < eater_count * SCALE:
            hungry_days.append(day)
    return min(hungry_days, default=None), wanted, False


@pytest.mark.parametrize("seed", range(20))
def test_parties_go_hungry_as_often_as_was_forecast(seed):
    journey, caterings, food = random_plan(seed)
    supplies = Supplies(food, PARTY, spells(TRAVEL, journey, caterings), str)
    plays = [played(journey, caterings, food, seeded_dice(f"{seed} {play}")) for play in range(PLAYS)]
    arrived = [(hunger, wanted) for hunger, wanted, is_wrecked in plays if not is_wrecked]

    chance = float(supplies.run_out_chance)
    hungry = sum(hunger is not None for hunger, _ in arrived) / len(arrived)
    assert hungry == pytest.approx(chance, abs=3.5 * sqrt(chance * (1 - chance) / len(arrived)) + 0.01)
    assert sum(wanted <= supplies.needed_at_worst for _, wanted in arrived) / len(arrived) > 0.89
