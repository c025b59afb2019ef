"""From a picture's file to its encoded tiles, and from those back to pixels."""

import io
import threading
from collections.abc import Iterable
from typing import NamedTuple

from PIL import Image

from movement_site.pictures.decoding import Upright
from movement_site.pictures.pyramid import Pyramid, Square

# A whole picture takes hundreds of megabytes, so a process handles one at a time.
WHOLE_PICTURE = threading.Lock()


class CutPicture(NamedTuple):
    """A picture that is ready to store."""

    pyramid: Pyramid
    tiles: dict[Square, bytes]

    @property
    def stored_bytes(self) -> int:
        return sum(map(len, self.tiles.values()))


def encoded(image: Image.Image, *, is_exact: bool) -> bytes:
    """Return pixels as they are stored: as a PNG, or as a JPEG whose blocks do not depend on each other."""
    file = io.BytesIO()
    if is_exact:
        image.save(file, "PNG", compress_level=3)
    else:
        image.save(file, "JPEG", quality=85, subsampling=0)
    return file.getvalue()


def decoded(data: bytes) -> Image.Image:
    """Return the pixels of a stored tile."""
    return Image.open(io.BytesIO(data), formats=["PNG", "JPEG"])


def cut(data: bytes) -> CutPicture:
    """Return every tile of a picture's file. Raises Unreadable."""
    with WHOLE_PICTURE:
        source: Upright | Image.Image = Upright(data)
        pyramid, tiles = Pyramid(*source.size), {}
        for level in range(pyramid.top + 1):
            halved = Image.new("RGB", pyramid.size(level + 1))
            for square in pyramid.squares(level):
                box = pyramid.box(square)
                part = source.crop(box)
                tiles[square] = encoded(part, is_exact=level >= pyramid.first_exact)
                halved.paste(part.reduce(2), (box[0] // 2, box[1] // 2))
            source = halved
    return CutPicture(pyramid, tiles)


def joined(pyramid: Pyramid, level: int, tiles: Iterable[tuple[int, int, bytes | memoryview]]) -> Image.Image:
    """Return one level as a whole, given each of its tiles after its column and row."""
    whole = Image.new("RGB", pyramid.size(level))
    for across, down, data in tiles:
        whole.paste(decoded(bytes(data)), pyramid.box(Square(level, across, down))[:2])
    return whole
