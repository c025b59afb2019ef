"""The picture that lies under a map, as one seat may see it."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property, partial

from movement_site.campaigns.access import Seat
from movement_site.maps.loading import load_known
from movement_site.maps.models import Map
from movement_site.pictures import serving
from movement_site.pictures.backdrop import Backdrop
from movement_site.pictures.pyramid import Square
from rules.maps.geometry import Hex
from rules.maps.masks import cells_within
from rules.pictures.placement import first_placement
from rules.text.digest import digest


@dataclass(frozen=True)
class MapBackdrop(Backdrop):
    """A map's picture, and how much of it a seat may see."""

    row: Map
    known: Collection[Hex] | None  # None if it may see everything

    @cached_property
    def mark(self) -> str:
        if self.known is None:
            return super().mark
        return digest((self.picture.key, self.placement, self.row.layout.is_pointy, sorted(self.known)))

    @property
    def is_lined_up(self) -> bool:
        """Whether it lies where it belongs. Until then, any part of it may be under a revealed hex."""
        return not self.row.has_hexes or self.placement != first_placement(*self.picture.pyramid)

    def tile(self, square: Square) -> serving.SentTile:
        if self.known is None:
            return super().tile(square)
        mask = partial(cells_within, self.known, self.row.layout, self.placement)
        return serving.masked_tile(self.picture, square, mask)


def load_backdrop(seat: Seat, map: Map, known: Collection[Hex] | None = None) -> MapBackdrop | None:
    """Return the picture of a map that the seat may see, or None if it has none.

    `known` is that of the seat's `VisibleMap`, if it has been loaded already.
    """
    picture = map.stored_picture()
    if picture is None or map.placement is None:
        return None
    whole = MapBackdrop(map, picture, map.placement, "map_picture_tile", None)
    if seat.is_gm or map.is_revealed:
        return whole
    if not whole.is_lined_up:
        return replace(whole, known=())
    return replace(whole, known=load_known(seat, map) if known is None else known)
