"""Where a group is, as Today says and draws it: its map, its pin, and the places around it."""

from functools import cached_property

from movement_site.maps.forms.fields import place_text
from movement_site.maps.loading import VisibleMap, VisibleTrack, load_visible_map
from movement_site.maps.models import Map, Marker, Route, Step
from movement_site.maps.overlay import Overlay
from movement_site.maps.places import PlaceCard, load_cards
from movement_site.maps.tracks import hex_known_to
from movement_site.roster.models import Place
from movement_site.today.loading import Situation
from rules.importing.names import likeness
from rules.maps.routes import reach


class GroupWhereabouts:
    """One group's place, as one seat may know it. Each part is worked out when the template asks for it."""

    def __init__(self, situation: Situation, wanted_map: Map | None = None) -> None:
        """`wanted_map` is one on which the GM is about to put the group."""
        self.situation, self.wanted_map = situation, wanted_map
        self.seat, self.group = situation.seat, situation.group

    @cached_property
    def visible_map(self) -> VisibleMap | None:
        """The map to show: the group's own, or else that of the journey on which it would set out."""
        step = self.situation.step
        map = self.wanted_map or (step.map if step else self._map_of_next_journey())
        return load_visible_map(self.seat, map) if map else None

    def _map_of_next_journey(self) -> Map | None:
        if self.situation.plan:
            return None
        routes = self.seat.visible(Route).filter(journey__group=self.group)
        by_journey = {route.journey_id: route for route in routes if route.legs}
        plans = self.situation.other_journeys if by_journey else []
        route = by_journey.get(plans[0].journey.pk) if plans else None
        return route.map if route else None

    def overlay(self) -> Overlay:
        """Return what is drawn over the map: every group's pin, and this one's track and way ahead."""
        situation, step, visible_map = self.situation, self.situation.step, self.visible_map
        assert visible_map
        overlay, hex_map = Overlay.over(self.seat, visible_map), visible_map.hex_map
        if step and situation.plan and situation.has_way_ahead:
            overlay.draw_way_ahead(self.seat, visible_map, situation.plan.journey.pk, step)
        elif not step and situation.other_journeys:
            overlay.draw_way_ahead(self.seat, visible_map, situation.other_journeys[0].journey.pk)
        overlay.follow_all(visible_map.tracks, self.group)
        if step and self.seat.is_gm and self.is_on_the_map_shown:
            if step.hex in hex_map.terrain and not (situation.has_way_ahead or situation.delve):
                overlay.shade(reach(hex_map, situation.travellers, step.hex, situation.position.berth)[:1])
            for berth in situation.berths.values():
                if berth is not None and berth != step.hex:
                    overlay.pin("berth", berth)
        return overlay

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

    @cached_property
    def in_words(self) -> str:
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
