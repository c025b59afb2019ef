"""What a group travels by on a map, from the choices of a form."""

from movement_site.campaigns.access import Seat
from movement_site.journeys.forms.plans import hire_choices, vessel_choices
from movement_site.journeys.loading import HIRED, hired_vessel
from movement_site.maps.models import Map
from movement_site.maps.tracks import berth_of
from movement_site.roster.loading import Roster
from movement_site.ui.fields import SelectField
from rules.journeys.hiring import hire
from rules.loads.party import Bearer
from rules.maps.road_routes import ANYWHERE
from rules.maps.roadmap import Spot
from rules.maps.travellers import Travellers


def hire_field(roster: Roster) -> SelectField:
    choices = {"": "On foot, or their own animals", **hire_choices(roster)}
    return SelectField(label="By land", choices=choices, required=False)


def vessel_field(roster: Roster) -> SelectField:
    return SelectField(label="Vessel", choices={"": "None", **vessel_choices(roster)}, required=False)


def travellers_by(roster: Roster, group_id: int, map: Map, vessel: str, hired: str) -> Travellers:
    """Return a group on a map. Its vessel is an entry's id or a type, and what it hires by land a type."""
    system, afloat = roster.seat.system, None
    if vessel:
        afloat = roster.party.bearers.get(int(vessel)) if vessel.isdecimal() else hired_vessel(roster, vessel)
    by_land = hire(system.catalogues, hired) if hired else None
    return Travellers(system, roster.party, group_id, map.hex_miles, system.travel_options(), afloat, by_land)


def berth_on_roads(seat: Seat, map: Map, vessel: Bearer, start: Spot) -> Spot:
    """Return where a vessel can be boarded on a map with no hexes. One never put there is at the start."""
    if vessel.id == HIRED or vessel.carried_by:
        return ANYWHERE
    berth = berth_of(seat, vessel.id, map)
    return start if berth is None else berth
