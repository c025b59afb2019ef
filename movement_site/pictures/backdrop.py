"""A picture as it lies under a drawing, and the addresses of its tiles."""

from dataclasses import dataclass
from functools import cached_property

from django.urls import reverse

from movement_site.pictures import serving
from movement_site.pictures.models import Picture, Pictured
from movement_site.pictures.pyramid import TILE, Square
from rules.pictures.placement import Placement, Point
from rules.text.digest import digest


@dataclass(frozen=True)
class Backdrop:
    """A row's picture, all of which may be seen."""

    row: Pictured
    picture: Picture
    placement: Placement
    tile_route: str  # the name of the URL that takes the campaign, the row and a square

    @cached_property
    def mark(self) -> str:
        """A digest that changes whenever any tile does. No pixel goes into it."""
        return digest(self.picture.key)

    @property
    def corners(self) -> list[Point]:
        return self.placement.corners(self.picture.pyramid)

    @property
    def figures(self) -> str:
        """The picture's width and height, a tile's side and the top level, as picture.js reads them."""
        pyramid = self.picture.pyramid
        return f"{pyramid.width} {pyramid.height} {TILE} {pyramid.top}"

    def address(self, square: Square) -> str:
        ids = [self.row.campaign_id, self.row.pk]
        return f"{reverse(self.tile_route, args=[*ids, *square])}?v={self.mark}"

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
        return serving.whole_tile(self.picture, square)
