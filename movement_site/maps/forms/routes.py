"""The form that finds a route."""

from collections.abc import Mapping
from functools import cached_property

from django import forms

from movement_site.journeys.forms.plans import vessel_choices
from movement_site.journeys.loading import days_ahead_of, hired_vessel
from movement_site.journeys.weather import CampaignWeather
from movement_site.maps.forms.fields import PlaceField, PlacesField, group_field
from movement_site.maps.loading import VisibleMap
from movement_site.roster.loading import Roster
from movement_site.ui.fields import SelectField
from movement_site.ui.forms import Form
from rules.journeys.dated import DaysAhead
from rules.journeys.weather import NO_WEATHER
from rules.maps.geometry import Hex
from rules.maps.proposals import Proposal, propose
from rules.maps.routes import MAX_WAYPOINTS
from rules.maps.travellers import Travellers


class RouteForm(Form):
    """Who travels, from where to where."""

    def __init__(self, roster: Roster, visible_map: VisibleMap, data: Mapping[str, str]) -> None:
        super().__init__(data)
        self.roster, self.visible_map, hex_map = roster, visible_map, visible_map.hex_map
        vessels = vessel_choices(roster)
        self.fields = {
            "start": PlaceField(hex_map, "From", required=False),
            "end": PlaceField(hex_map, "To", required=False),
            "via": PlacesField(hex_map, "By way of", required=False),
            "group": group_field(roster),
            "vessel": SelectField(label="Vessel", choices={"": "None", **vessels}, required=False),
            "berth": PlaceField(hex_map, "It lies at", required=False),
        }
        self.fields["berth"].widget.attrs["placeholder"] = "The start"
        self.conditions = {"berth": {"vessel": [key for options in vessels.values() for key in options]}}

    def clean_via(self) -> list[Hex]:
        if len(via := self.cleaned_data["via"] or []) > MAX_WAYPOINTS:
            raise forms.ValidationError(f"Give at most {MAX_WAYPOINTS} waypoints.")
        return via

    @cached_property
    def travellers(self) -> Travellers:
        roster, system, chosen = self.roster, self.roster.seat.system, self.cleaned_data["vessel"]
        vessel = None
        if chosen:
            vessel = roster.party.bearers[int(chosen)] if chosen.isdecimal() else hired_vessel(roster, chosen)
        group, miles = int(self.cleaned_data["group"]), self.visible_map.map.hex_miles
        return Travellers(system, roster.party, group, miles, system.travel_options(), vessel)

    @property
    def berth(self) -> Hex | None:
        """Where the vessel lies, if there is one. By default that is the start."""
        if self.travellers.vessel is None:
            return None
        given: list[Hex | None] = [self.cleaned_data["berth"], self.cleaned_data["start"]]
        return next((place for place in given if place is not None), None)

    @property
    def has_both_ends(self) -> bool:
        return self.is_valid() and None not in (self.cleaned_data["start"], self.cleaned_data["end"])

    @cached_property
    def days_ahead(self) -> DaysAhead:
        return days_ahead_of(self.roster.seat, self.roster.groups[int(self.cleaned_data["group"])])

    def proposals(self) -> dict[str, Proposal]:
        """Return the fastest route, and the safest if that is another. Raises Impassable."""
        given = self.cleaned_data
        places = [given["start"], *given["via"], given["end"]]
        seat = self.roster.seat
        weather = CampaignWeather(seat).ahead(self.days_ahead) if seat.system.has_weather else NO_WEATHER
        fastest, safest = propose(self.visible_map.hex_map, self.travellers, places, self.berth, weather)
        return {"fastest": fastest} | ({} if safest is fastest else {"safest": safest})
