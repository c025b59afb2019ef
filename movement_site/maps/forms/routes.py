"""The form that finds a route."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property

from django import forms

from movement_site.journeys.forms.plans import vessel_choices
from movement_site.journeys.loading import HIRED, days_ahead_of
from movement_site.journeys.weather import CampaignWeather
from movement_site.maps.forms.fields import PlaceField, PlacesField, group_field
from movement_site.maps.loading import VisibleMap
from movement_site.maps.transport import berth_on_roads, hire_field, travellers_by, vessel_field
from movement_site.roster.loading import Roster
from movement_site.ui.forms import Form
from rules.journeys.dated import DaysAhead
from rules.journeys.weather import NO_WEATHER
from rules.maps import road_routes
from rules.maps.geometry import Hex
from rules.maps.proposals import Proposal, propose, propose_by_road
from rules.maps.roadmap import Whereabouts
from rules.maps.routes import MAX_WAYPOINTS, reach
from rules.maps.travellers import Travellers


class RouteForm(Form):
    """Who travels, from where to where."""

    def __init__(self, roster: Roster, visible_map: VisibleMap, data: Mapping[str, str]) -> None:
        super().__init__(data)
        self.roster, self.visible_map, chart = roster, visible_map, visible_map.chart
        vessels = vessel_choices(roster)
        self.fields = {
            "start": PlaceField(chart, "From", required=False),
            "end": PlaceField(chart, "To", required=False),
            "via": PlacesField(chart, "By way of", required=False),
            "group": group_field(roster),
            "hire": hire_field(roster),
            "vessel": vessel_field(roster),
            "berth": PlaceField(chart, "The vessel lies at", required=False),
        }
        self.fields["berth"].widget.attrs["placeholder"] = (
            "Where it was left" if visible_map.road_map else "The start"
        )
        # Along roads, a hired vessel is to be had at any place on the water.
        keys = [key for options in vessels.values() for key in options]
        self.conditions = {
            "berth": {"vessel": [key for key in keys if key.isdecimal() or not visible_map.road_map]}
        }

    def clean_via(self) -> list[Hex]:
        if len(via := self.cleaned_data["via"] or []) > MAX_WAYPOINTS:
            raise forms.ValidationError(f"Give at most {MAX_WAYPOINTS} waypoints.")
        return via

    @cached_property
    def travellers(self) -> Travellers:
        given = self.cleaned_data
        return travellers_by(
            self.roster, int(given["group"]), self.visible_map.map, given["vessel"], given["hire"]
        )

    @cached_property
    def berth(self) -> Hex | None:
        """Where any vessel lies. By default that is the start, or on roads where it was left."""
        if (vessel := self.travellers.vessel) is None:
            return None
        if self.visible_map.road_map and (vessel.id == HIRED or self.cleaned_data["berth"] is None):
            return berth_on_roads(self.roster.seat, self.visible_map.map, vessel, self.cleaned_data["start"])
        given: list[Hex | None] = [self.cleaned_data["berth"], self.cleaned_data["start"]]
        return next((place for place in given if place is not None), None)

    @property
    def has_both_ends(self) -> bool:
        return self.is_valid() and None not in (self.cleaned_data["start"], self.cleaned_data["end"])

    @cached_property
    def days_ahead(self) -> DaysAhead:
        return days_ahead_of(self.roster.seat, self.roster.groups[int(self.cleaned_data["group"])])

    def reach(self) -> Sequence[Collection[Hex]]:
        """Return the hexes, or the places, within each number of days of the start."""
        start = self.cleaned_data["start"]
        if road_map := self.visible_map.road_map:
            return road_routes.reach(road_map, self.travellers, Whereabouts.at(start), self.berth)
        return reach(self.visible_map.hex_map, self.travellers, start, self.berth)

    def proposals(self) -> dict[str, Proposal]:
        """Return the fastest route, and the safest if that is another. Raises Impassable."""
        given = self.cleaned_data
        places = [given["start"], *given["via"], given["end"]]
        seat = self.roster.seat
        weather = CampaignWeather(seat).ahead(self.days_ahead) if seat.system.has_weather else NO_WEATHER
        if road_map := self.visible_map.road_map:
            start = Whereabouts.at(places[0])
            fastest, safest = propose_by_road(
                road_map, self.travellers, start, places[1:], self.berth, weather
            )
        else:
            fastest, safest = propose(self.visible_map.hex_map, self.travellers, places, self.berth, weather)
        return {"fastest": fastest} | ({} if safest is fastest else {"safest": safest})
