"""A tile as it is sent: whole, or with only what a mask lets through.

A masked tile is made only of pixels that no hidden pixel has touched, as `pyramid` explains. So neither its
content nor its length can tell anything of the rest.
"""

import io
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from movement_site.pictures.cutting import decoded
from movement_site.pictures.models import Picture
from movement_site.pictures.pyramid import BLOCK, TILE, Box, Square

# Given a box of cells and how many of the picture's pixels lie along a cell's side, it says row by row
# which cells may be seen in full.
Mask = Callable[[Box, int], NDArray[np.bool_]]
NOTHING = (128, 128, 128, 0)


class SentTile(NamedTuple):
    """A tile's file."""

    data: bytes
    content_type: str


def whole_tile(picture: Picture, square: Square) -> SentTile:
    data = _stored(picture, square)
    return (
        SentTile(data, "image/jpeg") if square.level < picture.pyramid.first_exact else _sent(decoded(data))
    )


def masked_tile(picture: Picture, square: Square, mask: Mask) -> SentTile:
    """Return a tile that is transparent wherever the mask hides the picture."""
    pyramid = picture.pyramid
    box, finer = pyramid.box(square), max(pyramid.first_exact - square.level, 0)
    # The edge of what is seen always comes from an exact level, where it can follow single pixels.
    exact = Square(square.level + finer, square.across >> finer, square.down >> finer)
    left, top, right, bottom = box[0] >> finer, box[1] >> finer, -(-box[2] >> finer), -(-box[3] >> finer)
    seen = mask((left, top, right, bottom), 2**exact.level)
    if not seen.any():
        return _empty_tile()
    if seen.all():
        return whole_tile(picture, square)
    x, y = left - exact.across * TILE, top - exact.down * TILE
    part = decoded(_stored(picture, exact)).crop((x, y, x + right - left, y + bottom - top))
    tile = Image.new("RGBA", part.size, NOTHING)
    tile.paste(part, mask=Image.fromarray(seen))
    if finer:
        sharp = decoded(_stored(picture, square))
        covered = (0, 0, sharp.width / 2**finer, sharp.height / 2**finer)
        tile = tile.resize(sharp.size, Image.Resampling.BILINEAR, covered)
        blocks = _whole_blocks(seen, BLOCK >> finer)
        tile.paste(sharp, mask=Image.fromarray(blocks).crop((0, 0, *sharp.size)))
    return _sent(tile)


def _whole_blocks(seen: NDArray[np.bool_], cells: int) -> NDArray[np.bool_]:
    """Return which pixels are in a JPEG block that is seen in full, given the cells along a block's side."""
    padded = np.pad(seen, [(0, -side % cells) for side in seen.shape], mode="edge")
    blocks = np.asarray(padded.reshape(len(padded) // cells, cells, -1, cells).all(axis=(1, 3)))
    return blocks.repeat(BLOCK, axis=0).repeat(BLOCK, axis=1)


def _stored(picture: Picture, square: Square) -> bytes:
    return bytes(picture.tiles.values_list("data", flat=True).get(**square._asdict()))


def _sent(tile: Image.Image) -> SentTile:
    file = io.BytesIO()
    tile.save(file, "WEBP", quality=82, method=1)
    return SentTile(file.getvalue(), "image/webp")


@cache
def _empty_tile() -> SentTile:
    return _sent(Image.new("RGBA", (1, 1), NOTHING))
