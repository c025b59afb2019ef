"""Where a group is and what it has in hand, as one seat may know it."""

from collections import Counter
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from movement_site.campaigns.access import Seat
from movement_site.journeys.food import Mess, mess, mess_on
from movement_site.journeys.forecast import JourneyForecast
from movement_site.journeys.loading import Plan, days_of, load_plan, load_plans, read_days
from movement_site.journeys.models import Day, Journey
from movement_site.journeys.weather import CampaignWeather
from movement_site.maps.loading import load_hex_map, load_road_map
from movement_site.maps.models import Route, Step
from movement_site.maps.tracks import berth_of, hex_known_to, is_on, present_step
from movement_site.roster.loading import Roster, load_roster
from movement_site.roster.models import Entry, Group, Item
from movement_site.today.models import Delve, Light, Meeting
from rules.delving.goers import characters_first, kinds_left_outside, parted_from, party_inside
from rules.importing.gear.reader import listed_as
from rules.journeys.itinerary import Itinerary, TimedLeg
from rules.journeys.morning import Activity
from rules.journeys.remaining import RemainingJourney
from rules.loads import equipment
from rules.loads.gear import State
from rules.loads.group_speed import TravelMode
from rules.loads.party import Bearer, LoadedBearer, Party
from rules.loads.stats import Kind
from rules.maps.exploring import ExploredDay, Position, way_in
from rules.maps.geometry import Hex, distance
from rules.maps.hexmap import WATER, HexMap
from rules.maps.roadmap import RoadMap
from rules.maps.terrain import SEAS
from rules.maps.travellers import Travellers
from rules.text.refusals import Refused

ON_FOOT = "foot"
MAX_JOURNEYS_OFFERED = 6


class Transport(NamedTuple):
    """What a group goes by, as a form gives it. Either may be empty."""

    vessel: str = ""  # an entry's id, or a hired type
    hire: str = ""  # the type that is hired by land


class LightStack(NamedTuple):
    """Someone's torches, lanterns or oil."""

    pk: int  # of the item
    name: str
    quantity: int
    bearer: Entry
    kind: equipment.Light


class Situation:
    """One group's position, journey and delve. Each part is read when it is first asked for."""

    def __init__(self, roster: Roster, group: Group, by: str = "") -> None:
        """`by` is the id of the vessel to explore in, or `ON_FOOT`. If empty, it is whichever is at hand."""
        self.roster, self.group, self.by = roster, group, by
        self.seat, self.system = roster.seat, roster.seat.system

    def afresh(self) -> "Situation":
        """Return the situation as it is after some writes."""
        return load_situation(self.seat, self.group, self.by)

    @cached_property
    def last_day(self) -> Day | None:
        return next(iter(read_days(self.seat, days_of(self.seat, self.group).reverse()[:1])), None)

    @property
    def has_played_today(self) -> bool:
        return self.last_day is not None and self.last_day.date == self.group.day

    @cached_property
    def weather(self) -> CampaignWeather:
        return CampaignWeather(self.seat)

    # Its journey

    @cached_property
    def plan(self) -> Plan | None:
        """The journey that it is on, or at the end of."""
        journey = self.seat.visible(Journey).filter(group=self.group, is_current=True).first()
        return load_plan(self.seat, journey) if journey else None

    @cached_property
    def route(self) -> Route | None:
        return route_of(self.seat, self.plan.journey) if self.plan else None

    @property
    def has_way_ahead(self) -> bool:
        """Whether it is on a journey that is not over, and on that journey's route if there is one."""
        is_open = self.plan is not None and bool(self.plan.ahead) and not self.plan.ending
        return is_open and (self.route is None or is_on(self.route, self.step))

    @cached_property
    def forecast(self) -> JourneyForecast | None:
        return JourneyForecast(self.roster, self.plan, self.weather) if self.plan else None

    @property
    def itinerary(self) -> Itinerary | None:
        return self.forecast.itinerary if self.has_way_ahead and self.forecast else None

    @cached_property
    def remaining(self) -> RemainingJourney | None:
        """The rest of its journey, if that can be travelled."""
        timed = self.itinerary
        return self.plan.remaining(timed) if self.plan and timed and not timed.problem else None

    @cached_property
    def other_journeys(self) -> list[Plan]:
        """The journeys that it could set out on, or take up again. The begun ones come first."""
        journeys = self.seat.visible(Journey).filter(group=self.group)
        if self.has_way_ahead:
            journeys = journeys.filter(is_current=False)
        plans = [
            plan
            for plan in load_plans(self.seat, list(journeys[:50]))
            if plan.ahead and not (plan.ending or plan.is_untouched)
        ]
        plans.sort(key=lambda plan: -plan.last_day.pk if plan.last_day else 0)
        return plans[:MAX_JOURNEYS_OFFERED]

    # Its place on a map

    @cached_property
    def step(self) -> Step | None:
        return present_step(self.seat, self.group)

    @cached_property
    def road_map(self) -> RoadMap | None:
        """The whole of the map that it is on, if that has no hexes. Show a player nothing of it."""
        return load_road_map(self.seat, self.step.map) if self.step and not self.step.map.has_hexes else None

    @cached_property
    def transport(self) -> Transport:
        """What it is going by: that of the leg which it has begun, or else any vessel at hand."""
        step, vessel = self.step, self.travellers.vessel if self.step else None
        at_hand, plan = str(vessel.id) if vessel else "", self.plan if self.has_way_ahead else None
        # It may have left its route in mid-road.
        if not plan and step and step.route and step.spot_reached() is None:
            plan = load_plan(self.seat, step.route.journey)
        if not (plan and plan.ahead):
            return Transport(at_hand)
        leg = plan.ahead[0]
        return Transport(leg.hired_vessel or str(leg.vessel_id or at_hand), leg.hired_transport)

    @cached_property
    def hex_map(self) -> HexMap:
        """The whole of the map that it is on, unrevealed hexes too.

        Of a map with no hexes it has only the ground where the group stands, for its halts and encounters.
        """
        if self.step and self.road_map:
            return HexMap({self.step.hex: self.road_map.terrain_at(self.step.whereabouts())})
        return load_hex_map(self.seat, self.step.map)[0] if self.step else HexMap({}, {}, [])

    @cached_property
    def berths(self) -> dict[int, Hex | None]:
        """Where each of its vessels lies on its map, by id. None is wherever it is wanted."""
        if not (step := self.step):
            return {}
        members = (bearer for bearer in self.roster.party.bearers.values() if bearer.group == self.group.pk)
        return {
            member.id: None if member.carried_by else berth_of(self.seat, member.id, step.map)
            for member in members
            if member.kind is Kind.VESSEL
        }

    @property
    def vessels_at_hand(self) -> list[Bearer]:
        """Its vessels that lie in its hex or the next, with the one that it is aboard first."""
        if not (step := self.step):
            return []
        here = hex_known_to(self.seat, step)
        if step.map.has_hexes:
            near = [pk for pk, berth in self.berths.items() if berth is None or distance(berth, here) <= 1]
        else:
            near = [pk for pk, berth in self.berths.items() if berth is None or self._lies_with_it(pk)]
        return [self.roster.party.bearers[pk] for pk in sorted(near, key=lambda pk: pk != step.vessel_id)]

    def _lies_with_it(self, vessel_id: int) -> bool:
        """Whether, on a map with no hexes, it is aboard a vessel or at the place where that lies."""
        assert self.step
        place = self.step.spot_reached(as_believed=not self.seat.is_gm)
        return self.step.vessel_id == vessel_id if place is None else self.berths[vessel_id] == place

    @cached_property
    def travellers(self) -> Travellers:
        """The group as it would explore its map. Only for one that is on a map."""
        assert self.step
        vessel = next((vessel for vessel in self.vessels_at_hand if self.by in ("", str(vessel.id))), None)
        figures = (self.step.map.hex_miles, self.system.travel_options(), vessel)
        return Travellers(self.system, self.roster.party, self.group.pk, *figures)

    @property
    def position(self) -> Position:
        """Where it stands, for its next step. Only for one that is on a map."""
        assert self.step
        vessel, last = self.travellers.vessel, as_explored(self.last_day) if self.last_day else None
        berth = self.berths[vessel.id] if vessel else None
        return Position(
            self.step.hex, self.step.believed_hex, self.group.clock, last, berth, self.step.part_way
        )

    @property
    def is_at_sea(self) -> bool:
        return self.step is not None and self.hex_map.terrain.get(self.step.hex) == WATER

    # Its next day

    @cached_property
    def way(self) -> RemainingJourney | None:
        """What its next day is spent on: the rest of its journey, or else the country that it is in."""
        if self.has_way_ahead or not self.step:
            return self.remaining
        return way_in(self.hex_map, self.travellers, self.position)

    @property
    def present_leg(self) -> TimedLeg | None:
        """The leg of its journey that it is on or, while it explores afloat, a stretch of open water."""
        if self.itinerary:
            return self.itinerary.legs[0]
        if not (self.step and self.step.vessel_id and self.travellers.vessel):
            return None
        is_damaged = bool(self.last_day and self.last_day.damaged)
        leg = replace(self.travellers.halves[SEAS[0]].plan, is_damaged=is_damaged)
        return self.travellers.timed([leg]).legs[0]

    @property
    def activities(self) -> list[Activity]:
        """What it can do with its next day. The first is the usual thing."""
        return self.system.travel.activities(self.way) if self.way else [Activity.REST]

    @property
    def mess(self) -> Mess:
        """Who eats together on its next day, and what they can reach."""
        if self.plan and self.has_way_ahead:
            return mess_on(self.roster, self.plan.journey, self.plan.ahead[0])
        return self.own_mess

    @property
    def own_mess(self) -> Mess:
        """Its mess on a day that is no part of a journey."""
        return self.mess_while(TravelMode.WATER if self.is_by_its_vessel else TravelMode.LAND)

    @property
    def is_by_its_vessel(self) -> bool:
        """Whether its vessels' stores are within reach. Off the maps, they are until it travels by land."""
        if self.step and not self.step.map.has_hexes:
            return any(map(self._lies_with_it, self.berths))
        if self.step:
            return hex_known_to(self.seat, self.step) in self.berths.values()
        kind = self.system.leg_kinds.get(self.last_day.leg_kind) if self.last_day else None
        return kind is None or kind.mode in (None, TravelMode.WATER)

    def mess_while(self, mode: TravelMode) -> Mess:
        return mess(self.roster, [self.group.pk], is_ashore=mode is not TravelMode.WATER, vessel=None)

    @cached_property
    def dropped(self) -> list[Item]:
        """What its members have dropped, without the contents. It costs a query only if there is any."""
        members = (entry for entry in self.roster.entries.values() if entry.group_id == self.group.pk)
        stacks = (stack for member in members for stack in member.stacks)
        ids = [stack.id for stack in stacks if stack.state == State.DROPPED and stack.quantity]
        return list(self.seat.visible(Item).filter(pk__in=ids, place=None)) if ids else []

    # Its delve, its lights and its encounter

    @cached_property
    def delve(self) -> Delve | None:
        return self.seat.visible(Delve).filter(group=self.group).first()

    @cached_property
    def party_inside(self) -> Party:
        """Those of it who are in the place that it has entered; in the open, all who could go in."""
        with_animals = self.delve.with_animals if self.delve else True
        return party_inside(self.roster.party, self.group.pk, with_animals=with_animals)

    @property
    def roster_as_it_stands(self) -> Roster:
        """The roster with nobody riding what has been left outside the place that it is in."""
        if not self.delve:
            return self.roster
        party, group = self.roster.party, self.group.pk
        outside = kinds_left_outside(party, group, with_animals=self.delve.with_animals)
        return replace(self.roster, party=parted_from(party, [group], outside))

    @property
    def goers(self) -> list[LoadedBearer]:
        return characters_first(self.party_inside)

    @cached_property
    def lights(self) -> list[Light]:
        return list(self.seat.visible(Light).filter(bearer__group=self.group).select_related("bearer"))

    @cached_property
    def light_gear(self) -> dict[int, LightStack]:
        """The torches, lanterns and oil that it has on hand, by their items' ids."""
        bearers = (self.party_inside if self.delve else self.roster.party).bearers.values()
        members = [bearer.id for bearer in bearers if bearer.group == self.group.pk]
        items = self.seat.visible(Item).filter(quantity__gt=0, bearer__in=members)
        return {
            pk: LightStack(pk, name, quantity, self.roster.entries[bearer], listed.light)
            for pk, name, quantity, bearer in items.values_list("pk", "name", "quantity", "bearer")
            if pk in self.roster.on_hand and (listed := listed_as(self.system, name)) and listed.light
        }

    @property
    def unlit(self) -> Counter[equipment.Light]:
        counts = Counter[equipment.Light]()
        for stack in self.light_gear.values():
            counts[stack.kind] += stack.quantity
        return counts

    @cached_property
    def meeting(self) -> Meeting | None:
        return self.seat.visible(Meeting).filter(group=self.group).first()


def load_situation(seat: Seat, group: Group, by: str = "") -> Situation:
    """Return a group's situation, with the group read again."""
    roster = load_roster(seat)
    if group.pk not in roster.groups:
        raise Refused("The group has just been removed.")
    return Situation(roster, roster.groups[group.pk], by)


def route_of(seat: Seat, journey: Journey) -> Route | None:
    return next((route for route in seat.visible(Route).filter(journey=journey) if route.legs), None)


def as_explored(day: Day) -> ExploredDay:
    """Return a day for the rest of it to be explored. Once they know that they were lost, they are not."""
    morning = day.morning if day.is_secret else day.morning.found_again()
    return ExploredDay(day.date, morning, day.stage, day.marched, day.damaged)
