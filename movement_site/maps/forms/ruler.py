"""The form that measures a line."""

from collections.abc import Mapping
from fractions import Fraction

from movement_site.journeys.forms.plans import vessel_choices
from movement_site.journeys.loading import hired_vessel
from movement_site.maps.forms.fields import group_field
from movement_site.maps.forms.points import PointsField
from movement_site.maps.loading import VisibleMap
from movement_site.roster.loading import Roster
from movement_site.ui.fields import SelectField
from movement_site.ui.forms import Form
from rules.loads.group_speed import TravelMode
from rules.maps import ruler
from rules.maps.hexmap import CLEAR, WATER
from rules.maps.terrain import HalfStep
from rules.maps.travellers import Travellers

BY_ROAD = ":road"  # which no terrain has as its key


class RulerForm(Form):
    """A line, and who would travel it."""

    def __init__(self, roster: Roster, visible_map: VisibleMap, data: Mapping[str, str]) -> None:
        super().__init__({"ground": CLEAR, **data})
        self.roster, self.visible_map = roster, visible_map
        land = {key: name for key, name in roster.seat.system.terrain.offered.items() if key != WATER}
        label = "The ground is" if visible_map.road_map else "Unknown ground is"
        self.fields = {
            "points": PointsField("Points", ruler.MAX_POINTS, required=False),
            "group": group_field(roster),
            "ground": SelectField(label=label, choices={BY_ROAD: "A road", **land}),
            "vessel": SelectField(
                label="Vessel", choices={"": "None", **vessel_choices(roster)}, required=False
            ),
        }

    def measurement(self) -> ruler.Measurement | None:
        """Return what the line comes to; None until it has two points."""
        if not self.is_valid() or len({*self.cleaned_data["points"]}) < 2:
            return None
        given, roster, visible_map = self.cleaned_data, self.roster, self.visible_map
        system, vessel = roster.seat.system, None
        if chosen := given["vessel"]:
            vessel = roster.party.bearers[int(chosen)] if chosen.isdecimal() else hired_vessel(roster, chosen)
        who = Travellers(
            system, roster.party, int(given["group"]), Fraction(2), system.travel_options(), vessel
        )
        is_road = given["ground"] == BY_ROAD
        ground = HalfStep(TravelMode.LAND, CLEAR if is_road else given["ground"], road=is_road)
        if visible_map.road_map:
            return ruler.on_paper(given["points"], visible_map.road_map.unit_miles, who, ground)
        return ruler.on_hexes(given["points"], visible_map.hex_map, visible_map.map.hex_miles, who, ground)
