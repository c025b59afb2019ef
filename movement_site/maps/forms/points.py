"""Form fields for points on a map, in its units. Clicks fill them in, and they can be typed."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from django import forms

FURTHEST = 400_000  # a hex can be nearly so far out
POINT = re.compile(r"(-?\d{1,6}),(-?\d{1,6})", re.ASCII)


class PointsField(forms.Field):
    """Some points, as "120,340 500,80". With `within`, they must lie on paper of that size."""

    default_error_messages = {"required": "Click the map."}

    def __init__(self, label: str, most: int, within: tuple[int, int] | None = None, **options: Any) -> None:
        self.most, self.within = most, within
        super().__init__(label=label, **options)

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {"autocomplete": "off"}

    def to_python(self, value: Any) -> list[tuple[int, int]]:
        parts = (value or "").replace(", ", ",").split()
        if len(parts) > self.most:
            raise forms.ValidationError(
                f"Give at most {self.most} points." if self.most > 1 else "Give one point."
            )
        found = [*filter(None, map(POINT.fullmatch, parts))]
        points = [(int(match[1]), int(match[2])) for match in found]
        if len(found) < len(parts) or any(max(map(abs, point)) > FURTHEST for point in points):
            raise forms.ValidationError("Write each point as across,down: 120,340.")
        if self.within and not all(0 <= x <= self.within[0] and 0 <= y <= self.within[1] for x, y in points):
            raise forms.ValidationError(
                f"That is off the map, which runs from 0,0 to {points_text([self.within])}."
            )
        return points


def points_text(points: Iterable[Sequence[float]]) -> str:
    """Return points as a PointsField reads them."""
    return " ".join(f"{round(x)},{round(y)}" for x, y in points)
