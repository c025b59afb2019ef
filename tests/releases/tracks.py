"""What a GM and a player see of the maps and the days, to set beside what a release recorded of them."""

from dataclasses import replace
from zlib import crc32

from movement_site.journeys.models import Day
from movement_site.maps.loading import load_visible_map
from movement_site.maps.models import Map, as_numbers
from rules.maps.geometry import hex_number


def seen_by_each_role(seat):
    return {role: _seen(replace(seat, role=role)) for role in ("gm", "player")}


def _seen(seat):
    maps = [_summary(load_visible_map(seat, map)) for map in seat.visible(Map).order_by("pk")]
    return {"days": seat.visible(Day).count(), "maps": maps}


def _summary(visible_map):
    """Return how many hexes are shown, a checksum of their terrain, and each group's tracks by its name."""
    terrain = sorted(f"{hex_number(place)} {kind}" for place, kind in visible_map.hex_map.terrain.items())
    tracks = {str(track.group or "A party"): [as_numbers(track.passed)] for track in visible_map.tracks}
    return {"hexes": len(terrain), "checksum": crc32(" ".join(terrain).encode()), "tracks": tracks}
