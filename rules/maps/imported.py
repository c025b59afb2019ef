"""A map that has been read from a file, of whichever kind."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from rules.maps.geometry import Hex
from rules.maps.hexmap import HexMap
from rules.maps.layout import Layout

LONGEST_NOTE = 5000  # as a place's may be


class ImportedMap(NamedTuple):
    """A map read from a file, with the GM's notes on its hexes, and warnings about what was left out."""

    hex_map: HexMap
    warnings: Sequence[str]
    notes: Mapping[Hex, str] = {}

    def as_json(self) -> dict[str, object]:
        """Return what `preview` prints. It has `notes` and `layout` only where there is something to say."""
        layout = self.hex_map.layout

        def key(place: Hex) -> str:
            return ",".join(map(str, layout.column_row(place)))

        more = {"notes": {key(place): note for place, note in self.notes.items()}, "layout": layout.options}
        return {
            "terrain": {key(place): terrain for place, terrain in self.hex_map.terrain.items()},
            "labels": {key(place): label for place, label in self.hex_map.labels.items()},
            "paths": [{"kind": path.kind, "hexes": [*map(key, path.hexes)]} for path in self.hex_map.paths],
            "warnings": list(self.warnings),
            **{name: value for name, value in more.items() if value},
        }

    def laid_as(self, layout: Layout) -> "ImportedMap":
        """Return a map that has no paths in another layout, where each hex keeps its number."""

        def moved(by_hex: Mapping[Hex, str]) -> dict[Hex, str]:
            return {layout.hex_at(*old.layout.column_row(place)): text for place, text in by_hex.items()}

        old = self.hex_map
        hex_map = replace(old, terrain=moved(old.terrain), labels=moved(old.labels), layout=layout)
        return ImportedMap(hex_map, self.warnings, moved(self.notes))
