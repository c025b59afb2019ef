"""The picture that lies under a map, as one seat may see it."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property, partial

from django.urls import reverse

from movement_site.campaigns.access import Seat
from movement_site.maps.loading import load_visible_map
from movement_site.maps.models import Map
from movement_site.pictures import serving
from movement_site.pictures.models import Picture
from movement_site.pictures.pyramid import TILE, Square
from rules.maps.geometry import Hex
from rules.maps.layout import Placement, Point, first_placement
from rules.maps.masks import cells_within
from rules.text.digest import digest


@dataclass(frozen=True)
class Backdrop:
    """A map's picture, and how much of it a seat may see."""

    map: Map
    picture: Picture
    placement: Placement
    known: Collection[Hex] | None  # None if it may see everything

    @cached_property
    def mark(self) -> str:
        """A digest that changes whenever any tile does. No pixel goes into it."""
        if self.known is None:
            return digest(self.picture.key)
        return digest((self.picture.key, self.placement, self.map.layout.is_pointy, sorted(self.known)))

    @property
    def is_lined_up(self) -> bool:
        """Whether it lies where it belongs. Until then, any part of it may be under a revealed hex."""
        return not self.map.has_hexes or self.placement != first_placement(*self.picture.pyramid)

    @property
    def corners(self) -> list[Point]:
        width, height = self.picture.pyramid
        return [self.placement.on_map((x, y)) for x in (0, width) for y in (0, height)]

    @property
    def matrix(self) -> str:
        return " ".join(map(repr, self.placement))

    @property
    def figures(self) -> str:
        """The picture's width and height, a tile's side and the top level, as picture.js reads them."""
        pyramid = self.picture.pyramid
        return f"{pyramid.width} {pyramid.height} {TILE} {pyramid.top}"

    def address(self, square: Square) -> str:
        return (
            f"{reverse('map_picture_tile', args=[self.map.campaign_id, self.map.pk, *square])}?v={self.mark}"
        )

    @property
    def coarse_address(self) -> str:
        """The address of the one tile that shows it all."""
        return self.address(Square(self.picture.pyramid.top, 0, 0))

    @property
    def coarse_size(self) -> list[int]:
        """The width and height that that tile covers, in the picture's own pixels."""
        pyramid = self.picture.pyramid
        return [side << pyramid.top for side in pyramid.size(pyramid.top)]

    def tile(self, square: Square) -> serving.SentTile:
        if self.known is None:
            return serving.whole_tile(self.picture, square)
        mask = partial(cells_within, self.known, self.map.layout, self.placement)
        return serving.masked_tile(self.picture, square, mask)


def load_backdrop(seat: Seat, map: Map, known: Collection[Hex] | None = None) -> Backdrop | None:
    """Return the picture of a map that the seat may see, or None if it has none.

    `known` is that of the seat's `VisibleMap`, if it has been loaded already.
    """
    picture = seat.campaign.pictures.filter(key=map.picture).first() if map.picture else None
    if picture is None or map.placement is None:
        return None
    whole = Backdrop(map, picture, map.placement, None)
    if seat.is_gm or map.is_revealed:
        return whole
    if not whole.is_lined_up:
        return replace(whole, known=())
    return replace(whole, known=load_visible_map(seat, map).known if known is None else known)
