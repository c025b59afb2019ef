"""From a file that is not trusted to upright RGB pixels. All that the header can tell is checked first."""

import io
import struct
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
import webp
from PIL import ExifTags, Image, ImageFile, JpegImagePlugin, PngImagePlugin, WebPImagePlugin

from movement_site.pictures.pyramid import Box
from rules.text import words
from rules.text.files import Unreadable

MAX_FILE_BYTES = 30 * 1024 * 1024
MAX_PIXELS = 80_000_000
MAX_ANIMATED_PIXELS = 20_000_000  # of a WebP, which then takes four times the memory
MAX_PROGRESSIVE_PIXELS = 40_000_000  # of a JPEG that is decoded in one go
LONGEST_SIDE = 65_000  # about the most that a JPEG can have
MAX_SCANS = 500  # of a JPEG. Each is a pass over all its pixels, and a real file has about ten
TOO_LARGE = f"A picture can be at most {MAX_FILE_BYTES >> 20} MB. Save it as a JPEG, or make it smaller."
WRONG_KIND = "This is not a PNG, JPEG or WebP picture, whatever its name says. Save it as one of those."
DAMAGED = "This picture is damaged or cut short. Save it again, and upload the new file."
WEBP_IS_ANIMATED = 0x02  # among the flags of its header
PAPER = "white"  # shows through whatever is transparent

# What each EXIF orientation needs: whether to swap the axes, and then to mirror left to right, and top down.
TURNS = {
    2: (False, True, False),
    3: (False, True, True),
    4: (False, False, True),
    5: (True, False, False),
    6: (True, True, False),
    7: (True, True, True),
    8: (True, False, True),
}
DECODING_ERRORS = (
    OSError,
    SyntaxError,
    ValueError,
    EOFError,
    LookupError,
    TypeError,
    struct.error,
    webp.WebPError,
)


def reader_for(data: bytes) -> type[ImageFile.ImageFile] | None:
    """Return the one class that may read a file, going by its first bytes, or None if it is no picture."""
    if data.startswith(b"\x89PNG\r\n\x1a\n"):
        return PngImagePlugin.PngImageFile
    if data.startswith(b"\xff\xd8\xff"):
        return JpegImagePlugin.JpegImageFile
    if data.startswith(b"RIFF") and data[8:12] == b"WEBP":
        return WebPImagePlugin.WebPImageFile
    return None


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except Unreadable:
        raise
    except DECODING_ERRORS:
        raise Unreadable(DAMAGED) from None


def _check_size(width: int, height: int) -> None:
    if width * height > MAX_PIXELS or max(width, height) > LONGEST_SIDE:
        raise Unreadable(
            f"This picture is {words.number(width)} × {words.number(height)} pixels. One can have at most "
            f"{MAX_PIXELS // 10**6} million, and {words.number(LONGEST_SIDE)} along a side. Make it smaller."
        )


class _InTwoPasses:
    """A progressive JPEG, as its brightness at full size and its colour at half size.

    Its decoder holds six bytes a pixel, which leaves no room for the whole picture in colour as well.
    """

    def __init__(self, data: bytes) -> None:
        self._light, self._colour = (JpegImagePlugin.JpegImageFile(io.BytesIO(data)) for _ in range(2))
        self.size, self.getexif = self._light.size, self._light.getexif
        self._light.draft("L", None)
        self._colour.draft("RGB", (self.size[0] // 2, self.size[1] // 2))
        self._light.load()
        self._colour.load()

    def crop(self, box: Box) -> Image.Image:
        light, (left, top, right, bottom) = self._light.crop(box), box
        halved = (left / 2, top / 2, right / 2, bottom / 2)
        _, *colour = (
            self._colour.resize(light.size, Image.Resampling.BILINEAR, halved).convert("YCbCr").split()
        )
        return Image.merge("YCbCr", [light, *colour])


def _decoded(data: bytes) -> Image.Image | _InTwoPasses:
    """Return a file's first frame, as it is stored."""
    reader = reader_for(data)
    if reader is None:
        raise Unreadable(WRONG_KIND)
    if reader is WebPImagePlugin.WebPImageFile and data[12:16] == b"VP8X":
        # Opening one sets aside room for its whole canvas.
        _check_size(*(1 + int.from_bytes(data[start : start + 3], "little") for start in (24, 27)))
    header = reader(io.BytesIO(data))
    _check_size(*header.size)
    if reader is JpegImagePlugin.JpegImageFile and data.count(b"\xff\xda\x00") > MAX_SCANS:
        raise Unreadable(DAMAGED)
    is_progressive = reader is JpegImagePlugin.JpegImageFile and header.info.get("progressive")
    if is_progressive and header.mode == "RGB" and header.width * header.height > MAX_PROGRESSIVE_PIXELS:
        return _InTwoPasses(data)
    if reader is PngImagePlugin.PngImageFile:
        reader(io.BytesIO(data)).verify()  # its checksums
    if isinstance(header, WebPImagePlugin.WebPImageFile):
        if not (data[12:16] == b"VP8X" and data[20] & WEBP_IS_ANIMATED):
            return _still_webp(data, header)
        if header.width * header.height > MAX_ANIMATED_PIXELS:
            raise Unreadable("This picture is too large to be an animation. Save one frame of it.")
    header.load()
    return header


def _still_webp(data: bytes, header: Image.Image) -> Image.Image:
    """Return a WebP's pixels. Pillow would hold four copies, and stop every other thread meanwhile."""
    pixels = webp.WebPData.from_buffer(data).decode(webp.WebPColorMode.RGBA)
    image = Image.fromarray(pixels)
    image.info = header.info
    return image


def _orientation(image: Image.Image | _InTwoPasses) -> int:
    """Return the EXIF orientation. Sound pixels are not refused for damaged notes."""
    try:
        return int(image.getexif().get(ExifTags.Base.Orientation, 1))
    except DECODING_ERRORS:
        return 1


def _as_rgb(part: Image.Image) -> Image.Image:
    if part.mode.startswith("I"):  # 16-bit grey, which Pillow would clip and not scale
        part = Image.fromarray((np.asarray(part) >> 8).astype(np.uint8))
    if not part.has_transparency_data:
        return part.convert("RGB")
    return Image.alpha_composite(Image.new("RGBA", part.size, PAPER), part.convert("RGBA")).convert("RGB")


class Upright:
    """A decoded picture. It is turned and made RGB a part at a time, since a copy doubles the memory."""

    def __init__(self, data: bytes) -> None:
        """Raises Unreadable."""
        with _refusing_damage():
            self._stored = _decoded(data)
        self._turn = TURNS.get(_orientation(self._stored), (False, False, False))
        width, height = self._stored.size
        self.size = (height, width) if self._turn[0] else (width, height)

    def crop(self, box: Box) -> Image.Image:
        (left, top, right, bottom), (is_swapped, is_mirrored, is_flipped) = box, self._turn
        if is_mirrored:
            left, right = self.size[0] - right, self.size[0] - left
        if is_flipped:
            top, bottom = self.size[1] - bottom, self.size[1] - top
        stored_box = (top, left, bottom, right) if is_swapped else (left, top, right, bottom)
        with _refusing_damage():
            part = _as_rgb(self._stored.crop(stored_box))
        ways = (Image.Transpose.TRANSPOSE, Image.Transpose.FLIP_LEFT_RIGHT, Image.Transpose.FLIP_TOP_BOTTOM)
        for is_needed, way in zip(self._turn, ways, strict=True):
            if is_needed:
                part = part.transpose(way)
        part.info = {}  # a comment or a profile would be saved with it
        return part
