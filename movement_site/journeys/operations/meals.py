"""Taking a day's food from the party's stacks, and putting it back."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from django.db.models import F, Max, QuerySet

from movement_site.campaigns.changes import Change
from movement_site.journeys.food import Mess, as_food
from movement_site.journeys.loading import days_of
from movement_site.journeys.models import Day, Hunger, Meal
from movement_site.roster.loading import Roster
from movement_site.roster.models import Entry, Group, Item
from rules.journeys import supplies
from rules.journeys.supplies import Food
from rules.loads import nesting
from rules.loads.gear import MAX_IN_A_STACK, SCALE, from_thousandths
from rules.text import words
from rules.text.refusals import require


class Feeding(NamedTuple):
    """How a day's meal went."""

    account: str = ""
    players_account: str = ""  # as if the party's hidden members, and their food, were not there
    gave_out: bool = False


def eat(change: Change, roster: Roster, day: Day, mess: Mess) -> Feeding:
    """Feed a mess, and return what the day's account says of it. Nobody has two meals on one date."""
    groups = [pk for pk in (day.group_id, day.borrowed_id) if pk]
    members = [pk for pk, entry in roster.entries.items() if entry.group_id in groups]
    latest = latest_hungers(Hunger.objects.filter(entry__in={*members, *mess.eaters}))
    done = {pk for pk, hunger in latest.items() if hunger.date == day.date}
    so_far = {pk: hunger.days for pk, hunger in latest.items() if hunger.days and pk not in done}
    mess = replace(mess, eaters=[pk for pk in mess.eaters if pk not in done])
    if day.fed or not (eating := mess.count):
        _count_hunger(change, day, so_far, [])
        return Feeding()
    stacks = {food.id: food for food in mess.food}
    loads = {pk: loaded.load for pk, loaded in roster.party.loaded_bearers.items()}
    taken = supplies.meal(list(stacks.values()), loads, eating)
    _take(change, day, stacks, taken)
    eaten = sum(taken.values())
    account, gave_out = _account(eating, eaten, sum(food.left for food in stacks.values()) - eaten)

    # A group's own mark is no matter here: it hides the whole journey.
    hidden = {pk for pk, entry in roster.entries.items() if entry.hidden}
    served = sorted(mess.eaters, key=hidden.__contains__)  # the hidden last, so that nobody starves for them
    _count_hunger(change, day, so_far, served[eaten // SCALE :])
    seen_food = [food for food in stacks.values() if food.bearer not in hidden]
    seen_eating = eating - len(hidden.intersection(mess.eaters))
    seen_left = sum(food.left - taken.get(food.id, 0) for food in seen_food)
    seen_eaten = min(eaten, seen_eating * SCALE, sum(food.left for food in seen_food))
    return Feeding(account, _account(seen_eating, seen_eaten, seen_left)[0] if seen_eating else "", gave_out)


def _take(change: Change, day: Day, stacks: Mapping[int, Food], taken: Mapping[int, int]) -> None:
    """Take an amount from each of some stacks, by id, and record those as a day's meals."""
    items, meals = list(Item.objects.filter(pk__in=taken).order_by("pk")), []
    for item in items:
        food, amount = stacks[item.pk], taken[item.pk]
        rest = food.less(amount)
        item.quantity, item.eaten = rest.quantity, rest.eaten
        figures = {"name": item.name, "weight": item.weight, "food_days": food.days}
        meals.append(Meal(day=day, item=item, amount=amount, bearer_id=item.bearer_id, **figures))
    change.save_all(items)
    change.create(meals)


def latest_hungers(hungers: QuerySet[Hunger]) -> dict[int, Hunger]:
    """Return the latest of these rows for each entry, by the entry's id, with its day's `date`.

    It holds in whatever group.
    """
    latest = hungers.order_by().values("entry").annotate(latest=Max("pk")).values("latest")
    found = Hunger.objects.filter(pk__in=latest).order_by("pk")
    return {hunger.entry_id: hunger for hunger in found.annotate(date=F("day__date"))}  # type: ignore[no-redef]


def _count_hunger(change: Change, day: Day, so_far: Mapping[int, int], unfed: Sequence[int]) -> None:
    """Record who went without on a day. Anyone else who had gone without `so_far` has now eaten."""
    days = dict.fromkeys(so_far, 0) | {pk: so_far.get(pk, 0) + 1 for pk in unfed}
    change.create([Hunger(day=day, entry_id=pk, days=count) for pk, count in days.items()])


def have_had_their_meal(entry_ids: Collection[int], date: int) -> bool:
    """Return whether there are such entries, and all ate or went without on a date, in another group."""
    latest = latest_hungers(Hunger.objects.filter(entry__in=entry_ids))
    return bool(entry_ids) and all(pk in latest and latest[pk].date == date for pk in entry_ids)


def remember_meal(change: Change, entry: Entry, source: Group, **_: object) -> None:
    """Record that an entry which leaves a group, and any riders, have had that group's meal for today."""
    day = days_of(change.seat.with_all_sight(), source).last()
    if day is None or day.date != source.day:
        return
    leaving = [entry.pk, *nesting.descendants(Entry.parents(change.campaign), entry.pk)]
    latest = latest_hungers(Hunger.objects.filter(entry__in=leaving))
    fed = [pk for pk in leaving if pk not in latest or not (latest[pk].days or latest[pk].date == day.date)]
    change.create([Hunger(day=day, entry_id=pk, days=0) for pk in fed])


def end_hunger(change: Change, group: Group) -> None:
    """Record that a group has been fed, on days that were not played."""
    for hunger in latest_hungers(Hunger.objects.filter(entry__group=group)).values():
        if hunger.days:
            change.save(hunger, days=0)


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
