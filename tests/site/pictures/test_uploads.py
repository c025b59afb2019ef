"""Uploading a picture: what is read, what is refused, and the room that it takes."""

import struct
import zlib
from datetime import timedelta

import numpy as np
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone
from PIL import Image, ImageOps, PngImagePlugin

from movement_site.maps.models import Map
from movement_site.pictures import decoding, storing
from movement_site.pictures.models import Picture, Tile
from movement_site.pictures.storing import open_picture, store_picture
from rules.text.refusals import Refused
from tests.site.pictures.drawn import add_picture_map, file_of, give_picture, noise, upload_picture
from tests.site.table import message_beside, text_of

SMALL = noise(60, 40)


def read_back(table, data, longest=5000):
    return open_picture(table.campaign, store_picture(table.campaign, data).key, longest)


def claiming(width, height):
    """Return a small PNG whose header claims another size."""
    data, header = file_of(SMALL), b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


def test_a_picture_becomes_a_concealed_map_and_leads_to_the_two_ways(table):
    response = upload_picture(table, file_of(noise(1000, 600)))
    map = Map.objects.get()
    assert (map.name, map.is_revealed, map.placement) == ("The old world", False, (2, 0, 0, 2, 0, 0))
    assert response.url == table.url("map_ways", map)
    assert "Hexes over the picture" in text_of(table.client.get(response.url))
    assert 'data-frame="0 0 2000 1200"' in table.get("map", map).text


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"<svg/>", "not a PNG, JPEG or WebP"),
        (file_of(SMALL, "GIF"), "not a PNG, JPEG or WebP"),
        (b"", "empty"),
        *((file_of(SMALL, kind)[:-400], "damaged") for kind in ("PNG", "JPEG", "WEBP")),
        *((file_of(SMALL, kind)[:14], "damaged") for kind in ("PNG", "JPEG", "WEBP")),
        (file_of(SMALL)[:200] + b"x" + file_of(SMALL)[201:], "damaged"),
        (claiming(10_000, 8001), "at most 80 million"),
        (claiming(70_000, 1), "65,000 along a side"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_beside_its_box_and_leaves_nothing(table, data, reason):
    response = upload_picture(table, data)
    assert response.status_code == 422
    assert reason in message_beside(response, "file")
    assert not Map.objects.exists()
    assert not Picture.objects.exists()


def test_a_picture_may_be_30_megabytes_and_no_more(table):
    largest = file_of(SMALL).ljust(30 << 20, b"\0")
    assert upload_picture(table, largest).status_code == 302
    assert "at most 30 MB" in message_beside(upload_picture(table, largest + b"\0"), "file")
    assert "at most 30 MB" in text_of(upload_picture(table, largest + bytes(7 << 20)))


@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_picture_is_turned_as_its_exif_says(table, orientation):
    image = noise(700, 530)
    (exif := image.getexif())[0x0112] = orientation
    upright = read_back(table, file_of(image, exif=exif))
    assert np.array_equal(upright, ImageOps.exif_transpose(image))


RED, BLUE = Image.new("RGB", (20, 20), (200, 0, 0)), Image.new("RGB", (20, 20), (0, 0, 200))


@pytest.mark.parametrize(
    ("data", "colour"),
    [
        (file_of(RED.quantize()), (200, 0, 0)),
        (file_of(RED.quantize(), transparency=0), (255, 255, 255)),
        (file_of(Image.new("RGBA", (20, 20), (0, 0, 0, 128))), (127, 127, 127)),
        (file_of(Image.new("LA", (20, 20), (0, 0))), (255, 255, 255)),
        (file_of(Image.new("1", (20, 20), 1)), (255, 255, 255)),
        (file_of(Image.new("I;16", (20, 20), 0x4000)), (64, 64, 64)),
        (file_of(RED.convert("CMYK"), "JPEG"), (200, 0, 0)),
        (file_of(RED, "JPEG", progressive=True), (200, 0, 0)),
        (file_of(RED, "WEBP"), (200, 0, 0)),
        (file_of(Image.new("RGBA", (20, 20), (0, 0, 0, 128)), "WEBP"), (127, 127, 127)),
        *((file_of(RED, kind, save_all=True, append_images=[BLUE]), (200, 0, 0)) for kind in ("PNG", "WEBP")),
    ],
    ids=lambda _: "",
)
def test_every_mode_is_read_in_its_own_colours(table, data, colour):
    assert read_back(table, data).getpixel((9, 9)) == pytest.approx(colour, abs=4)


def test_a_large_progressive_jpeg_is_read_in_two_passes_to_the_same_picture(table, monkeypatch):
    image = noise(30, 20).resize((701, 531))
    (exif := image.getexif())[0x0112] = 6
    data = file_of(image, "JPEG", progressive=True, subsampling=0, exif=exif)
    in_one = np.asarray(read_back(table, data), int)
    monkeypatch.setattr(decoding, "MAX_PROGRESSIVE_PIXELS", 1000)
    assert 0 < abs(in_one - read_back(table, data)).mean() < 1.5


def test_nothing_but_the_pixels_is_kept(table):
    (notes := PngImagePlugin.PngInfo()).add_text("Comment", "the lair")
    store_picture(table.campaign, file_of(SMALL, pnginfo=notes, icc_profile=b"the lair") + b"the lair")
    assert bytes(Tile.objects.get().data) == file_of(SMALL, compress_level=3)


def test_a_picture_is_opened_at_the_size_asked_for(table):
    assert read_back(table, file_of(noise(1500, 1000)), 600).size == (600, 400)


def test_an_upload_that_is_sent_twice_is_kept_once(table):
    for _ in range(2):
        upload_picture(table, file_of(SMALL), request_key="once")
    assert (Map.objects.count(), Picture.objects.count()) == (1, 1)


def test_a_picture_that_never_became_a_map_is_swept_up(table):
    used = add_picture_map(table, file_of(SMALL))
    store_picture(table.campaign, file_of(SMALL))
    Picture.objects.update(stored_at=timezone.now() - timedelta(hours=2))
    latest = store_picture(table.campaign, file_of(SMALL))
    assert {*Picture.objects.values_list("key", flat=True)} == {used.picture, latest.key}


@pytest.mark.postgres
def test_a_removed_picture_takes_room_until_it_is_freed_and_then_cannot_come_back(table, monkeypatch):
    map = add_picture_map(table, file_of(SMALL))
    monkeypatch.setattr(storing, "MAX_CAMPAIGN_BYTES", Picture.objects.get().stored_bytes + 100)
    table.do("remove_map_picture", map)
    table.undo()
    assert table.get("map_picture_tile", map, 0, 0, 0).status_code == 200
    table.do("remove_map", map)
    removal = table.campaign.events.first()
    assert "free the room" in message_beside(upload_picture(table, file_of(SMALL)), "file")
    assert "Delete removed pictures for good" in text_of(table.get("maps"))
    table.do("free_picture_room")
    assert "deleted for good, to free its room" in table.undo(removal)
    assert not Map.objects.exists()
    assert upload_picture(table, file_of(SMALL)).status_code == 302


def test_freeing_room_spares_the_pictures_in_use(table):
    map = add_picture_map(table, file_of(SMALL))
    give_picture(table, map)
    table.do("free_picture_room")
    assert Picture.objects.get().key == map.picture


def test_a_sharper_copy_lies_where_the_old_picture_did(table):
    map = add_picture_map(table, file_of(SMALL))
    Map.objects.update(placement_figures=[4, 0, 0, 6, 10, 20])
    give_picture(table, map, noise(120, 80))
    assert map.placement == (2, 0, 0, 3, 10, 20)


def test_a_refused_replacement_leaves_the_picture(table):
    map = add_picture_map(table, file_of(SMALL))
    response = table.post("map_picture", map, file=SimpleUploadedFile("map.png", b"text"))
    assert "not a PNG" in message_beside(response, "file")
    assert Map.objects.get().picture == map.picture


@pytest.mark.parametrize(
    ("picture", "figures"),
    [
        ("../x", [1, 0, 0, 1, 0, 0]),
        ("", [1, 0, 0, 1, 0, 0]),
        *(("a" * 32, figures) for figures in ([], {}, [1] * 6, ["1"] * 6, [float("nan"), 0, 0, 1, 0, 0])),
    ],
)
def test_a_map_whose_picture_cannot_be_placed_is_unsound(picture, figures):
    with pytest.raises(Refused, match="picture"):
        Map(scale=6000, picture=picture, placement_figures=figures).clean()
