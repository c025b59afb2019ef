"""Form fields for places on a map."""

import re
from typing import Any

from django import forms

from movement_site.roster.loading import Roster
from movement_site.ui.fields import SelectField
from rules.maps.geometry import Hex
from rules.maps.hexmap import CLEAR, HexMap
from rules.maps.roadmap import RoadMap
from rules.text import words

LONGEST_TEXT = 2000
UNKNOWN = "unknown"  # the code of an error
SEPARATOR = re.compile(r"\s*([,;])\s*")
NUMBER_AT_THE_END = re.compile(r".*\(([-\d.]+)\)")


def find_place(hex_map: HexMap, text: str) -> Hex:
    """Return the hex with this name or number, or both as the list of places has them: "Oakhurst (0203)"."""
    named = [place for place, label in hex_map.labels.items() if words.plain(label) == words.plain(text)]
    if len(named) == 1:
        return named[0]
    if named:
        numbers = words.listed([*map(hex_map.layout.number, sorted(named))], most=6)
        raise forms.ValidationError(f"Several places have that name. Give a number: {numbers}.")
    try:
        place = hex_map.layout.read(found[1] if (found := NUMBER_AT_THE_END.fullmatch(text)) else text)
    except ValueError:
        raise forms.ValidationError(
            "Give a place on the map, or a hex’s number such as 0203.", UNKNOWN
        ) from None
    if place not in hex_map.terrain:
        raise forms.ValidationError(f"There is no hex {hex_map.layout.number(place)} on the map.", UNKNOWN)
    return place


def place_text(hex_map: HexMap, place: Hex) -> str:
    """Return a hex's name and number, as `find_place` reads them."""
    number = hex_map.layout.number(place)
    return f"{hex_map.labels[place]} ({number})" if place in hex_map.labels else number


class PlaceField(forms.Field):
    """One hex of a map, or one place of a map with no hexes, by name or number."""

    default_error_messages = {"required": "Pick a hex."}

    def __init__(self, chart: HexMap | RoadMap, label: str, **options: Any) -> None:
        self.has_hexes = isinstance(chart, HexMap)
        if isinstance(chart, RoadMap):  # whose spots are written as hexes are
            names = {spot: place.name for spot, place in chart.places.items()}
            chart = HexMap(dict.fromkeys(names, CLEAR), names)
            options.setdefault("error_messages", {"required": "Pick a place."})
        self.hex_map = chart
        super().__init__(label=label, **options)

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {"list": "places", "autocomplete": "off"}

    def to_python(self, value: Any) -> Any:
        text = " ".join((value or "")[:LONGEST_TEXT].split())
        try:
            return self.find(text) if text else None
        except forms.ValidationError as error:
            if error.code == UNKNOWN and not self.has_hexes:
                raise forms.ValidationError("Give the name of a place on this map.") from None
            raise

    def find(self, text: str) -> Any:
        return find_place(self.hex_map, text)


class PlacesField(PlaceField):
    """Several hexes, with commas or semicolons between them. A place's own name may have those too."""

    def find(self, text: str) -> list[Hex]:
        hex_map = self.hex_map
        names = {
            _pieces(words.plain(name)): name
            for place, label in hex_map.labels.items()
            if SEPARATOR.search(label)
            for name in (label, place_text(hex_map, place))
        }
        lengths = sorted({len(pieces) for pieces in names}, reverse=True)
        places, rest = [], _pieces(words.plain(text))
        while rest:
            taken = next((rest[:length] for length in lengths if rest[:length] in names), rest[:1])
            is_bare_name = taken in names and not NUMBER_AT_THE_END.fullmatch(names[taken])
            if is_bare_name and all(map(self._is_a_place, taken[::2])):
                raise forms.ValidationError(
                    f"“{names[taken]}” could be one place or several. Give the hexes’ numbers alone."
                )
            if name := names.get(taken, taken[0]):
                places.append(find_place(hex_map, name))
            rest = rest[len(taken) + 1 :]
        return places

    def _is_a_place(self, text: str) -> bool:
        try:
            find_place(self.hex_map, text)
        except forms.ValidationError:
            return False
        return True


def _pieces(text: str) -> tuple[str, ...]:
    """Return the parts of a list, with each separator between its two."""
    return tuple(SEPARATOR.split(text))


def group_field(roster: Roster) -> SelectField:
    return SelectField(label="Group", choices=roster.group_names, initial=next(iter(roster.groups), None))
