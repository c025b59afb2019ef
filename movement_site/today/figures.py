"""How a group fares, as Today says it: what carries it, and how long its food and light last."""

from functools import cached_property
from typing import NamedTuple

from movement_site.journeys.loading import load_plan
from movement_site.journeys.models import Hunger, Journey
from movement_site.journeys.operations.meals import latest_hungers
from movement_site.roster.operations.items import described
from movement_site.today.loading import Situation
from rules.dates.clock import MINUTES_IN_AN_HOUR, duration
from rules.delving.lights import light_turns
from rules.delving.turns import MINUTES_IN_A_TURN
from rules.journeys.hiring import hire
from rules.journeys.supplies import days_of_food
from rules.loads.gear import from_thousandths
from rules.text import words


class Carriage(NamedTuple):
    """How fast a group is carried, and a sentence on what carries it."""

    speed: str
    explanation: str


class GroupFigures:
    """The figures under what comes next. Each is worked out when the template asks for it."""

    def __init__(self, situation: Situation) -> None:
        self.situation, self.roster, self.group = situation, situation.roster, situation.group
        self.seat, self.system = situation.seat, situation.system

    @cached_property
    def carriage(self) -> Carriage | None:
        """The vessel or hired transport of the leg that it is on, whose speed counts in place of its own."""
        timed = self.situation.present_leg
        if not (timed and timed.timing and timed.timing.miles):
            return self._hired_under_a_hidden_plan()
        leg, speed = timed.plan, f"{words.about(timed.timing.miles / timed.timing.days, 'mile')} a day"
        if leg.vessel:
            return Carriage(
                speed, f"{leg.vessel.name}{', damaged,' if leg.is_damaged else ''} sets the pace."
            )
        return Carriage(speed, f"By hired {leg.hire.label.lower()}.") if leg.hire else None

    def _hired_under_a_hidden_plan(self) -> Carriage | None:
        """Return what players ride in, on a leg that they have begun. Its speed would tell of the plan."""
        day = self.situation.last_day
        if self.seat.is_gm or self.situation.plan or not (day and day.journey_id):
            return None
        seat = self.seat.with_all_sight()
        journey = seat.visible(Journey).filter(pk=day.journey_id, group=self.group, is_current=True).first()
        plan = load_plan(seat, journey) if journey else None
        if not (plan and plan.ahead and plan.done[plan.ahead[0].key] and plan.ahead[0].hired_transport):
            return None
        hired = hire(self.system.catalogues, plan.ahead[0].hired_transport)
        return Carriage("Riding", f"By hired {hired.label.lower()}.")

    @cached_property
    def food(self) -> str:
        """How long the food within reach lasts."""
        mess = self.situation.mess
        if not mess.count:
            return "Provided" if self.situation.has_way_ahead else "None needed"
        rations = from_thousandths(sum(food.left for food in mess.food))
        days = days_of_food(rations, mess.count)
        return words.count(days, "day") if days else "Under a day" if rations else "None"

    @cached_property
    def hungry(self) -> str:
        """Who in the group has gone without, and for how long; empty if nobody has."""
        latest = latest_hungers(self.seat.visible(Hunger).filter(entry__group=self.group))
        by_days = dict[int, list[str]]()
        for hunger in sorted(latest.values(), key=lambda hunger: -hunger.days):
            if hunger.days and (entry := self.roster.entries.get(hunger.entry_id)):
                by_days.setdefault(hunger.days, []).append(entry.name)
        return " ".join(
            f"Without food for {words.count(days, 'day')}: {words.listed(names, most=6)}."
            for days, names in by_days.items()
        )

    @property
    def dropped(self) -> str:
        """Who has dropped what; empty if nobody has."""
        by_bearer = dict[str, list[str]]()
        for item in self.situation.dropped:
            name = self.roster.entries[item.bearer_id or 0].name
            by_bearer.setdefault(name, []).append(described(item.name, item.quantity))
        return " ".join(
            f"{name} has dropped {words.listed(things, most=3)}." for name, things in by_bearer.items()
        )

    @cached_property
    def turns_of_light(self) -> int:
        flames = [light.flame for light in self.situation.lights]
        return light_turns(flames, self.situation.unlit, self.system.ruleset)

    @property
    def light(self) -> str:
        if not self.turns_of_light:
            return "None"
        if self.situation.delve:
            return words.count(self.turns_of_light, "turn")
        minutes = self.turns_of_light * MINUTES_IN_A_TURN
        return duration(minutes - minutes % MINUTES_IN_AN_HOUR or minutes)
