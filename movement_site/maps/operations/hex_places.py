"""The drawing tool that puts a place in a hex."""

from movement_site.campaigns.changes import Change
from movement_site.maps.loading import load_markers
from movement_site.maps.models import Chunk, Map
from movement_site.maps.operations import drawing, markers
from rules.importing.names import likeness
from rules.maps.chunks import square_of
from rules.maps.geometry import Hex, hex_number
from rules.text.refusals import Refused


def require_hex(change: Change, map: Map, place: Hex, field: str) -> str:
    """Refuse unless a map has a hex, and return that hex's plain name."""
    across, down = square_of(place)
    chunk = change.seat.visible(Chunk).filter(map=map, across=across, down=down).first()
    if chunk is None or place not in chunk.hexes:
        raise Refused(f"There is no hex at {map.layout.number(place)}. Paint it first.", field)
    return str(chunk.labels.get(hex_number(place), ""))


def put(change: Change, map: Map, place: Hex, name: str, note: str, is_secret: bool) -> str:
    """Put a place in a hex, or move it there if it is on the map. With no name, the hex's own is taken."""
    map = change.fresh(map)
    label = require_hex(change, map, place, "hexes")
    if not (name := name or label):
        raise Refused("Name the place.", "name")
    on_the_map = {likeness(marker.place.name): marker for marker in load_markers(change.seat, map)}
    if marker := on_the_map.get(likeness(name)):
        markers.move(change, marker, place)
        whole_note = markers.with_note(marker.place.note, note)
        markers.edit(change, marker, marker.place.name, note=whole_note, is_secret=is_secret or None)
    else:
        marker = markers.add_marker(change, map, name, place, note=note, is_secret=is_secret)
    # The place names the hex from now on, and a plain name would give a secret one away.
    if likeness(label) == likeness(name) and (is_secret or not marker.place.hidden):
        drawing.set_labels(change, map, {place: ""})
    return f"Put {marker.place} at {map.layout.number(place)} on {map}."
