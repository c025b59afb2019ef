"""Taking a day's food from the party's stacks, and putting it back."""

from collections.abc import Sequence
from typing import NamedTuple

from movement_site.campaigns.changes import Change
from movement_site.journeys.food import Mess, as_food
from movement_site.journeys.models import Day, Hunger, Meal
from movement_site.roster.loading import Roster
from movement_site.roster.models import Item
from rules.journeys import supplies
from rules.journeys.supplies import Food
from rules.loads.gear import MAX_IN_A_STACK, SCALE, from_thousandths
from rules.text import words
from rules.text.refusals import require


class Feeding(NamedTuple):
    """How a day's meal went."""

    account: str = ""
    players_account: str = ""  # as if the party's hidden members, and their food, were not there
    gave_out: bool = False


def eat(change: Change, roster: Roster, day: Day, mess: Mess) -> Feeding:
    """Feed a mess, and return what the day's account says of it."""
    if day.fed or not (eating := mess.count):
        return Feeding()
    stacks = {food.id: food for food in mess.food}
    loads = {pk: loaded.load for pk, loaded in roster.party.loaded_bearers.items()}
    taken = supplies.meal(list(stacks.values()), loads, eating)
    for pk, item in Item.objects.in_bulk(taken).items():
        _leave(change, item, stacks[pk].less(taken[pk]))
        figures = {"name": item.name, "weight": item.weight, "food_days": stacks[pk].days}
        change.save(Meal(day=day, item=item, amount=taken[pk], bearer_id=item.bearer_id, **figures))
    eaten = sum(taken.values())
    account, gave_out = _account(eating, eaten, sum(food.left for food in stacks.values()) - eaten)

    # A group's own mark is no matter here: it hides the whole journey.
    hidden = {pk for pk, entry in roster.entries.items() if entry.hidden}
    served = sorted(mess.eaters, key=hidden.__contains__)  # the hidden last, so that nobody starves for them
    _count_hunger(change, day, served[eaten // SCALE :])
    seen_food = [food for food in stacks.values() if food.bearer not in hidden]
    seen_eating = eating - len(hidden.intersection(mess.eaters))
    seen_left = sum(food.left - taken.get(food.id, 0) for food in seen_food)
    seen_eaten = min(eaten, seen_eating * SCALE, sum(food.left for food in seen_food))
    return Feeding(account, _account(seen_eating, seen_eaten, seen_left)[0] if seen_eating else "", gave_out)


def _count_hunger(change: Change, day: Day, entry_ids: Sequence[int]) -> None:
    """Record who went without on a day, and for how many days in a row."""
    if not entry_ids:
        return
    eve = Hunger.objects.filter(entry__in=entry_ids, day__date=day.date - 1)
    so_far = dict(eve.values_list("entry", "days"))
    change.create([Hunger(day=day, entry_id=pk, days=so_far.get(pk, 0) + 1) for pk in entry_ids])


def _account(eating: int, eaten: int, left: int) -> tuple[str, bool]:
    """Return a meal in words, and whether the food gave out. Food is in thousandths of a ration."""
    if not eaten:
        return "There is nothing to eat.", False
    said = f"{words.count(from_thousandths(eaten), 'ration')} eaten"
    if eaten < eating * SCALE:
        return f"{said}, among {words.number(eating)}: the food has run out.", True
    if not left:
        return f"{said}, and that was the last.", True
    return f"{said}; {words.number(from_thousandths(left))} left.", False


def count_days_by(change: Change, item: Item, difference: int) -> str:
    """Add a day's food to a stack or take a day's from it, however many days one piece lasts."""
    item = change.claim(item)
    require(bool(item.food_days), f"{item} is no longer food.")
    food = as_food(item, item.food_days)
    require(food.left > 0 or difference > 0, f"{item.holder} has no {item} left.")
    _leave(change, item, rest := food.less(min(-difference * SCALE, food.left)))
    return f"{item.holder}: {words.count(from_thousandths(rest.left), 'day')} of {item} left."


def put_back(change: Change, days: Sequence[Day]) -> None:
    """Return the food that these days took to the stacks that it came from."""
    meals = list(Meal.objects.filter(day__in=days).order_by("-pk"))
    for meal in meals:
        item = Item.objects.filter(pk=meal.item_id or 0).first() or _stand_in(meal)
        if item:
            days_each = item.food_days or meal.food_days
            _leave(change, item, as_food(item, days_each).less(-meal.amount))
    change.delete(*meals)
    change.delete(*Hunger.objects.filter(day__in=days))


def _stand_in(meal: Meal) -> Item | None:
    """Return a stack to take back a meal whose own stack is gone.

    With its bearer gone too, there is nowhere to put the food.
    """
    if meal.bearer_id is None:
        return None
    alike = {
        "bearer_id": meal.bearer_id,
        "name": meal.name,
        "weight": meal.weight,
        "food_days": meal.food_days,
    }
    return Item.objects.filter(**alike).first() or Item(quantity=0, **alike)


def _leave(change: Change, item: Item, rest: Food) -> None:
    """Save what is left of a stack of food."""
    change.save(item, quantity=min(rest.quantity, MAX_IN_A_STACK), eaten=rest.eaten)
