"""From a journey's rows, saved or not, to its itinerary."""

from collections.abc import Sequence

from movement_site.journeys.models import Journey, Leg
from movement_site.roster.loading import Roster
from rules import itinerary
from rules.gear import from_thousandths
from rules.party import Bearer
from rules.stats import Kind

HIRED = 0  # no entry has this id


def time_journey(roster: Roster, journey: Journey, legs: Sequence[Leg]) -> itinerary.Itinerary:
    system = roster.seat.system
    planned = [
        itinerary.PlannedLeg(
            leg=system.leg_kinds[leg.kind].model_validate(leg.details),
            group=leg.group_id or journey.group_id,
            name=leg.name,
            vessel=_vessel(roster, leg),
            extra_load=from_thousandths(leg.extra_load),
        )
        for leg in legs
    ]
    options = system.travel_options.model_validate(journey.options)
    return itinerary.plan(roster.party, planned, options, roster.readings)


def _vessel(roster: Roster, leg: Leg) -> Bearer | None:
    if not leg.hired_vessel:
        return roster.party.bearers.get(leg.vessel_id or HIRED)
    catalogue = roster.seat.system.catalogues[Kind.VESSEL]
    name = f"The {catalogue.labels[leg.hired_vessel].lower()}"
    return Bearer(HIRED, name, Kind.VESSEL, catalogue.stats(leg.hired_vessel, readings=roster.readings))
