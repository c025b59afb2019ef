"""What Today says of one group. Each part is worked out when the template asks for it."""

from functools import cached_property
from typing import NamedTuple

from movement_site.encounters.models import Encounter
from movement_site.journeys.forecast import JourneyForecast, StopSummary
from movement_site.journeys.loading import Plan, days_of, load_plan, load_plans
from movement_site.journeys.models import ChosenWeather, Hunger, Journey
from movement_site.journeys.operations.meals import latest_hungers
from movement_site.maps.forms.fields import place_text
from movement_site.maps.loading import VisibleMap, VisibleTrack, load_visible_map, roads_ahead, way_ahead
from movement_site.maps.models import Map, Marker, Step
from movement_site.maps.overlay import Overlay
from movement_site.maps.places import PlaceCard, load_cards
from movement_site.maps.tracks import hex_known_to
from movement_site.roster.models import Place
from movement_site.today import chronicle
from movement_site.today.compass import Bearing, as_far_as_known, compass, why_stuck
from movement_site.today.loading import Situation, load_situation, route_of
from movement_site.today.meetings import MeetingSides
from movement_site.today.models import Meeting
from movement_site.today.operations.setting_out import can_turn_back
from rules.dates.clock import MINUTES_IN_AN_HOUR, duration
from rules.delving.lights import light_turns
from rules.delving.turns import MINUTES_IN_A_TURN
from rules.importing.names import likeness
from rules.journeys.hiring import hire
from rules.journeys.morning import Activity
from rules.journeys.supplies import days_of_food
from rules.loads.gear import from_thousandths
from rules.loads.group_speed import GroupSpeed
from rules.maps.routes import reach
from rules.text import words

THINGS_LATELY = 5
MAX_JOURNEYS_OFFERED = 6
MAX_WEATHER_LISTED = 10


class LegProgress(NamedTuple):
    """One leg in the drawing of a journey that has no map."""

    title: str
    mode: str
    length: str
    percent_done: int
    is_here: bool


class Carriage(NamedTuple):
    """How fast a group is carried, and a sentence on what carries it."""

    speed: str
    explanation: str


class TodayPage:
    """One group's picture for one seat. A player's is what the party believes."""

    def __init__(self, situation: Situation, wanted_map: Map | None = None) -> None:
        """`wanted_map` is one on which the GM is about to put the group."""
        self.situation, self.wanted_map = situation, wanted_map
        self.seat, self.roster, self.group = situation.seat, situation.roster, situation.group
        self.system, self.calendar = situation.system, situation.seat.campaign.calendar

    @cached_property
    def visible_map(self) -> VisibleMap | None:
        """The map to show: the group's own, or else that of the journey on which it would set out."""
        step, map = self.situation.step, self.wanted_map
        if not (map or step or self.situation.plan) and self.other_journeys:
            route = route_of(self.seat, self.other_journeys[0].journey)
            map = route.map if route else None
        map = map or (step.map if step else None)
        return load_visible_map(self.seat, map) if map else None

    # When and where

    @property
    def date(self) -> str:
        return ", ".join(
            filter(None, [self.calendar.weekday(self.group.day), self.calendar.dated(self.group.day)])
        )

    @property
    def next_day(self) -> int:
        """The next day that can be played."""
        start = self.group.clock.next_start(has_played_today=self.situation.has_played_today)
        return self.forecast.days_ahead.first if self.forecast and self.situation.has_way_ahead else start.day

    @property
    def next_date(self) -> str:
        return self.calendar.date_in_a_sentence(self.next_day, self.group.day)

    @property
    def season(self) -> str:
        return self.seat.campaign.season_on(self.group.day)

    @cached_property
    def weather(self) -> str:
        """The weather of the group's date as a sentence: as it was played, if it has been. Empty if off."""
        situation = self.situation
        if not self.system.has_weather:
            return ""
        if situation.has_played_today and situation.last_day and situation.last_day.sky:
            return situation.last_day.sky
        weather, leg = situation.weather.on(self.group.day), situation.present_leg
        assert weather
        is_ahead = not (situation.has_played_today or situation.delve)
        return weather.told(is_felt=is_ahead and (not leg or self.system.travel.feels_weather(leg.plan.leg)))

    @cached_property
    def weather_chosen(self) -> list[ChosenWeather]:
        """For the GM, the next few dates whose weather has been set."""
        later = self.seat.visible(ChosenWeather).filter(date__gt=self.group.day)
        return list(later[:MAX_WEATHER_LISTED]) if self.seat.is_gm else []

    @property
    def is_on_the_map_shown(self) -> bool:
        step = self.situation.step
        return bool(step and self.visible_map and step.map_id == self.visible_map.map.pk)

    @property
    def _track(self) -> VisibleTrack | None:
        tracks = self.visible_map.tracks if self.visible_map and self.is_on_the_map_shown else ()
        return next((track for track in tracks if track.group == self.group), None)

    @property
    def is_among_roads(self) -> bool:
        """Whether it stands on a map of places and roads, where it can head for a place but not explore."""
        return bool(self._track and self._track.on_roads)

    @property
    def where(self) -> str:
        """Where the group is, in words that follow its name."""
        step, plan = self.situation.step, self.situation.plan
        if self.situation.delve:
            return f"in {self.situation.delve}"
        if self._track and self._track.on_roads:
            return self._track.on_roads.in_words
        if step and self.visible_map and self.is_on_the_map_shown:
            hex_map, here = self.visible_map.hex_map, hex_known_to(self.seat, step)
            if here in hex_map.labels:
                return f"at {place_text(hex_map, here)}"
            terrain = hex_map.terrain.get(here)
            ground = f" ({self.seat.system.terrain.in_words(terrain)})" if terrain else ""
            return f"in hex {hex_map.layout.number(here)}{ground}"
        if plan and plan.ahead:
            return f"on “{plan.journey}” ({plan.title_of(plan.ahead[0])})"
        return f"at the end of “{plan.journey}”" if plan else ""

    @property
    def believed(self) -> str:
        """For the GM, where the players think that the group is, if they are wrong: "at 0203"."""
        step = self.situation.step
        if not (self.seat.is_gm and step and self.visible_map and step.is_astray):
            return ""
        if step.on_road:
            return (
                self._track.believed_on_roads.in_words
                if self._track and self._track.believed_on_roads
                else ""
            )
        return f"at {place_text(self.visible_map.hex_map, step.believed_hex)}"

    @property
    def has_been_lost(self) -> bool:
        """Whether the GM has a loss to reveal."""
        return self.seat.is_gm and days_of(self.seat, self.group).filter(is_secret=True).exists()

    def overlay(self) -> Overlay:
        """Return what is drawn over the map: every group's pin, and this one's track and way ahead."""
        situation, visible_map = self.situation, self.visible_map
        assert visible_map
        overlay = Overlay(visible_map.hex_map, self.seat.system.terrain, visible_map.map.hex_miles)
        overlay.road_map = visible_map.road_map
        step = situation.step
        if visible_map.road_map:
            self._draw_roads_ahead(overlay, visible_map)
        elif step and situation.plan and situation.has_way_ahead:
            here = hex_known_to(self.seat, step)
            overlay.draw("ahead", way_ahead(self.seat, visible_map, situation.plan.journey.pk, here))
        elif not step and self.other_journeys:
            overlay.draw("ahead", way_ahead(self.seat, visible_map, self.other_journeys[0].journey.pk))
        elif step and self.seat.is_gm and self.bearings and step.hex in visible_map.hex_map.terrain:
            overlay.shade(
                reach(visible_map.hex_map, situation.travellers, step.hex, situation.position.berth)[:1]
            )
        for track in sorted(visible_map.tracks, key=lambda track: track.group == self.group):
            overlay.follow(track, is_in_focus=track.group == self.group)
        for berth in situation.berths.values() if self.seat.is_gm and self.is_on_the_map_shown else ():
            if step and berth is not None and berth != step.hex:
                overlay.pin("berth", berth)
        return overlay

    def _draw_roads_ahead(self, overlay: Overlay, visible_map: VisibleMap) -> None:
        step, plan = self.situation.step, self.situation.plan
        if step and plan and self.situation.has_way_ahead:
            overlay.draw_lines("ahead", roads_ahead(self.seat, visible_map, plan.journey.pk, step))
        elif not step and self.other_journeys:
            overlay.draw_lines(
                "ahead", roads_ahead(self.seat, visible_map, self.other_journeys[0].journey.pk)
            )

    @property
    def legs(self) -> list[LegProgress]:
        """The legs of its journey, each with how much of it is behind."""
        if not (plan := self.situation.plan):
            return []
        return [
            LegProgress(
                plan.title_of(leg),
                (whole := plan.whole[leg.key]).mode or "none",
                words.about(whole.length, whole.measure.removesuffix("s")),
                min(int(100 * plan.done[leg.key] / whole.length), 100),
                leg == (plan.ahead or plan.legs[-1:])[0],
            )
            for leg in plan.legs
        ]

    # How it fares

    @cached_property
    def group_speed(self) -> GroupSpeed | None:
        return self.roster.group_speed(self.group.pk)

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
            return "Fed" if self.situation.has_way_ahead else "None needed"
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

    @cached_property
    def forecast(self) -> JourneyForecast | None:
        plan = self.situation.plan
        return JourneyForecast(self.roster, plan, self.situation.weather) if plan else None

    @cached_property
    def lately(self) -> list[chronicle.StoryPart]:
        return chronicle.lately(self.seat, self.group, THINGS_LATELY)

    @property
    def hazards_reached(self) -> list[StopSummary]:
        """The hazards that the last day came to, with each traveller's odds."""
        plan, day = self.situation.plan, self.situation.last_day
        if not (plan and day and self.forecast and self.seat.is_gm and plan.last_day == day):
            return []
        stops = plan.stops_between(day.previous.progress if day.previous else {}, day.progress)
        return [self.forecast.stop_summary(leg, stop) for leg, stop in stops if stop.hazard]

    # What comes next

    @cached_property
    def truth(self) -> Situation | None:
        """What a viewer who may move the group acts on. Only the page's buttons depend on it."""
        if self.seat.is_gm:
            return self.situation
        is_theirs = any(
            entry.group_id == self.group.pk and entry.owner_id == self.seat.user.pk
            for entry in self.roster.entries.values()
        )
        if not (self.group.players_may_move and is_theirs):
            return None
        return load_situation(self.seat.with_all_sight(), self.group, self.situation.by)

    @property
    def activities(self) -> list[Activity]:
        return self.truth.activities if self.truth else []

    @cached_property
    def bearings(self) -> list[Bearing]:
        """The six ways on, for a group that is on the map and on no route."""
        truth, step = self.truth, self.situation.step
        if (
            not (truth and step and self.visible_map and self.is_on_the_map_shown)
            or self.visible_map.road_map
            or truth.has_way_ahead
            or truth.delve
        ):
            return []
        here = hex_known_to(self.seat, step)
        found = compass(self.visible_map.hex_map, self.situation.travellers, here, self.situation.position)
        return found if self.seat.is_gm else as_far_as_known(found)

    @property
    def stuck(self) -> str:
        return why_stuck(self.bearings) if self.bearings and self.seat.is_gm else ""

    @property
    def can_turn_back(self) -> bool:
        return can_turn_back(self.situation)

    @cached_property
    def other_journeys(self) -> list[Plan]:
        """The journeys that the group could set out on, or take up again. The begun ones come first."""
        journeys = self.seat.visible(Journey).filter(group=self.group)
        if self.situation.has_way_ahead:
            journeys = journeys.filter(is_current=False)
        plans = [
            plan
            for plan in load_plans(self.seat, list(journeys[:50]))
            if plan.ahead and not (plan.ending or plan.is_untouched)
        ]
        return sorted(plans, key=lambda plan: -plan.last_day.pk if plan.last_day else 0)[
            :MAX_JOURNEYS_OFFERED
        ]

    @cached_property
    def markers_here(self) -> list[Marker]:
        """The places that the group stands in, as the seat knows it. Hidden ones come last."""
        step = self.situation.step
        if not (step and self.visible_map and self.is_on_the_map_shown):
            return []
        spot = step.spot_reached(as_believed=not self.seat.is_gm)
        here = [marker for marker in self.visible_map.markers if marker.hex == spot]
        return sorted(here, key=lambda marker: marker.place.hidden)

    @property
    def cards_here(self) -> list[PlaceCard]:
        return load_cards(self.seat, self.markers_here)

    @property
    def cards_passed(self) -> list[PlaceCard]:
        """For the GM, the places with notes that the last day's march went through without stopping."""
        day, shown = self.situation.last_day, self.visible_map
        if not (self.seat.is_gm and day and day.journey_id and shown and self.is_on_the_map_shown):
            return []
        noted = [marker for marker in shown.markers if marker.place.note and marker not in self.markers_here]
        if not noted:
            return []
        steps = self.seat.visible(Step).filter(group=self.group, map=shown.map)
        earlier = steps.exclude(day=day).last()
        spots = {step.spot_reached() for step in steps.filter(day=day, route__isnull=False)}
        spots -= {earlier.spot_reached() if earlier else None}
        return load_cards(self.seat, [marker for marker in noted if marker.hex in spots])

    @cached_property
    def places(self) -> list[Place]:
        """The campaign's places, beginning with any that the group stands in."""
        here = [marker.place for marker in self.markers_here]
        return [*here, *(place for place in self.seat.visible(Place) if place not in here)]

    @cached_property
    def place_here(self) -> str:
        """The map's name for the group's hex, spelt as any place of that name spells it."""
        if self.markers_here and not self.markers_here[0].place.hidden:
            return self.markers_here[0].place.name
        step = self.situation.step
        label = self.visible_map.hex_map.labels.get(step.hex, "") if step and self.visible_map else ""
        return next((place.name for place in self.places if likeness(place.name) == likeness(label)), label)

    @property
    def is_at_a_site(self) -> bool:
        """Whether one of the campaign's places bears the name of the group's hex."""
        return any(place.name == self.place_here for place in self.places)

    @cached_property
    def meeting(self) -> MeetingSides | None:
        return MeetingSides(self.roster, self.situation.meeting) if self.situation.meeting else None

    @property
    def encounter(self) -> Encounter | None:
        """The chase or fight that the group is in, if the seat may see it."""
        under_way = Meeting.objects.filter(group=self.group).values("encounter")
        return self.seat.visible(Encounter).filter(pk__in=under_way).first()
