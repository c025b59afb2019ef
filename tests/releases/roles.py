"""The loads, positions and rows that a GM and a player see, to set beside what a release recorded of them."""

from dataclasses import replace

from django.apps import apps

from movement_site.campaigns.models import Tracked
from movement_site.encounters.models import Combatant, Feature
from movement_site.maps.models import Marker
from movement_site.roster.loading import load_roster
from movement_site.roster.models import Group


def loads_seen_by(seat):
    bearers = load_roster(seat).party.loaded_bearers.values()
    return sorted(f"{bearer.name}: {bearer.load}, {bearer.rate}" for bearer in bearers)


def shown_to_each_role(seat):
    return {role: _shown(replace(seat, role=role)) for role in ("gm", "player")}


def _shown(seat):
    def listed(model, *columns):
        return sorted(" ".join(map(str, row)) for row in seat.visible(model).values_list(*columns))

    models = [model for model in apps.get_models() if issubclass(model, Tracked) and not model._meta.proxy]
    return {
        "loads": loads_seen_by(seat),
        "clocks": listed(Group, "name", "day", "minute"),
        "combatants": listed(Combatant, "entry__name", "name", "at"),
        "features": listed(Feature, "ground", "name", "start", "cells"),
        "markers": listed(Marker, "map__name", "place__name"),
        "calendar": seat.campaign.calendar.dated(1),
        "house rules": seat.campaign.tables,
    } | {f"rows of {model.__name__}": seat.visible(model).count() for model in models}
