"""Keeping pictures, reading them back, and the room that they take."""

from collections.abc import Iterable
from datetime import timedelta
from itertools import islice

from django.apps import apps
from django.db import transaction
from django.db.models import QuerySet, Sum
from django.utils import timezone
from PIL import Image

from movement_site.accounts.models import User
from movement_site.campaigns.models import Campaign
from movement_site.pictures import cutting
from movement_site.pictures.decoding import MAX_FILE_BYTES, TOO_LARGE
from movement_site.pictures.models import Picture, Pictured, Tile
from rules.text.files import Unreadable

MEGABYTE = 1024 * 1024
MAX_CAMPAIGN_BYTES = 200 * MEGABYTE
CAMPAIGN_LIMIT = f"A campaign holds {MAX_CAMPAIGN_BYTES // MEGABYTE} MB of pictures."
# A full campaign must import again, and its pictures do not encode to quite the same size a second time.
MAX_IMPORTED_BYTES = MAX_CAMPAIGN_BYTES * 11 // 10
MAX_PER_CAMPAIGN = 500
TILES_A_WRITE = 8  # so that nobody else's write waits long
STRAY_AFTER = timedelta(hours=1)


def store_picture(campaign: Campaign, data: bytes) -> Picture:
    """Keep a PNG, JPEG or WebP file as one of a campaign's pictures. Raises Unreadable.

    It takes seconds, so call it outside any transaction. Unless a row then names the picture, it is swept up.
    """
    if len(data) > MAX_FILE_BYTES:
        raise Unreadable(TOO_LARGE)
    cut = cutting.cut(data)
    sweep()
    with transaction.atomic():
        if not Campaign.objects.select_for_update().filter(pk=campaign.pk).values_list("pk"):
            raise Unreadable("This campaign has just been deleted.")
        _check_room(campaign, cut.stored_bytes)
        picture = campaign.pictures.create(**cut.pyramid._asdict(), stored_bytes=cut.stored_bytes)
    _store_tiles(picture, cut)
    return picture


def store_for_import(user: User, files: Iterable[tuple[str, bytes]]) -> list[Picture]:
    """Keep pictures, each given after its key, for a campaign that is not yet made. Raises Unreadable.

    They take the place of any that the user has waiting.
    """
    sweep()
    Picture.objects.filter(importer=user).delete()
    pictures = list[Picture]()
    try:
        for key, data in files:
            try:
                cut = cutting.cut(data)
            except Unreadable as cause:
                raise Unreadable(f"The picture {key}: {cause}") from None
            if sum(picture.stored_bytes for picture in pictures) + cut.stored_bytes > MAX_IMPORTED_BYTES:
                raise Unreadable(CAMPAIGN_LIMIT)
            figures = {**cut.pyramid._asdict(), "stored_bytes": cut.stored_bytes}
            pictures.append(Picture.objects.create(importer=user, key=key, **figures))
            _store_tiles(pictures[-1], cut)
    except Unreadable:
        for picture in pictures:
            discard_if_unused(picture)
        raise
    return pictures


def _store_tiles(picture: Picture, cut: cutting.CutPicture) -> None:
    tiles = (Tile(picture=picture, **square._asdict(), data=data) for square, data in cut.tiles.items())
    while batch := list(islice(tiles, TILES_A_WRITE)):
        Tile.objects.bulk_create(batch)


def open_picture(campaign: Campaign, key: str, longest: int) -> Image.Image:
    """Return a whole picture in RGB, hidden parts too, reduced until no side is over `longest` pixels."""
    picture = campaign.pictures.get(key=key)
    pyramid = picture.pyramid
    large_enough = (level for level in range(pyramid.top + 1) if max(pyramid.size(level)) >= longest)
    level = max(large_enough, default=0)
    whole = _whole_level(picture, level)
    if max(pyramid) <= longest:
        return whole
    width, height = (max(round(side * longest / max(pyramid)), 1) for side in pyramid)
    covered = (0, 0, pyramid.width / 2**level, pyramid.height / 2**level)
    return whole.resize((width, height), Image.Resampling.BOX, covered)


def as_file(picture: Picture) -> tuple[bytes, str]:
    """Return a picture at its full size as one file, and the suffix for that.

    It is encoded as its tiles are, with the same blocks, so next to nothing more is lost.
    """
    is_exact = picture.pyramid.first_exact == 0
    with cutting.WHOLE_PICTURE:
        return cutting.encoded(_whole_level(picture, 0), is_exact=is_exact), "png" if is_exact else "jpg"


def _whole_level(picture: Picture, level: int) -> Image.Image:
    tiles = list(picture.tiles.filter(level=level).values_list("across", "down", "data"))
    if not tiles:
        raise Picture.DoesNotExist("It has just been deleted.")
    return cutting.joined(picture.pyramid, level, tiles)


def bytes_in(pictures: QuerySet[Picture]) -> int:
    return pictures.aggregate(total=Sum("stored_bytes"))["total"] or 0


def removed_pictures(campaign: Campaign) -> QuerySet[Picture]:
    """Return the pictures that are kept only so that their removal can be undone."""
    pictures = campaign.pictures.filter(was_used=True)
    for model in apps.get_models():
        if issubclass(model, Pictured):
            pictures = pictures.exclude(
                key__in=model._default_manager.filter(campaign=campaign).values("picture")
            )
    return pictures


def discard_if_unused(picture: Picture) -> None:
    Picture.objects.filter(pk=picture.pk, was_used=False).delete()


def sweep() -> None:
    """Delete what was left by an import that was never confirmed, or by a process that was stopped."""
    for stray in Picture.objects.filter(was_used=False, stored_at__lt=timezone.now() - STRAY_AFTER):
        discard_if_unused(stray)


def _check_room(campaign: Campaign, adding: int) -> None:
    advice = (
        "Remove a map’s picture or a floor plan, and then free the room of removed pictures on the Maps page."
    )
    if campaign.pictures.count() >= MAX_PER_CAMPAIGN:
        raise Unreadable(f"A campaign holds at most {MAX_PER_CAMPAIGN} pictures. {advice}")
    free = max(MAX_CAMPAIGN_BYTES - bytes_in(campaign.pictures.all()), 0)
    if adding > free:
        raise Unreadable(
            f"{CAMPAIGN_LIMIT} This one needs {adding / MEGABYTE:.1f} MB, "
            f"and {free / MEGABYTE:.1f} MB is free. {advice}"
        )
