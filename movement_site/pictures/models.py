"""Pictures and their tiles, which are outside the log, and the base class of rows that name one."""

import re
import secrets
from collections.abc import Sequence
from typing import Any

from django.conf import settings
from django.db import models
from django.utils import timezone

from movement_site.campaigns.models import Campaign, Tracked
from movement_site.pictures.pyramid import Pyramid
from rules.text.refusals import require

KEY = re.compile(r"[0-9a-f]{32}")


def new_key() -> str:
    """Return a random key. One made from the pixels would tell a player something of those that they lack."""
    return secrets.token_hex(16)


class Picture(models.Model):
    """An upright picture. Its pixels never change."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, related_name="pictures")
    # In place of a campaign, while the file that it came in waits to be confirmed.
    importer = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    key = models.CharField(max_length=32, default=new_key)
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()
    stored_bytes = models.PositiveBigIntegerField()
    stored_at = models.DateTimeField(default=timezone.now)
    was_used = models.BooleanField(default=False)  # so a row names it, or an undo could bring back one

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_picture_a_key")]

    def __str__(self) -> str:
        return f"A picture of {self.width} × {self.height} pixels"

    @property
    def pyramid(self) -> Pyramid:
        return Pyramid(self.width, self.height)


class Tile(models.Model):
    """One square of a picture, at one level of its pyramid."""

    picture = models.ForeignKey(Picture, models.CASCADE, related_name="tiles", db_index=False)
    level = models.PositiveSmallIntegerField()
    across = models.PositiveSmallIntegerField()
    down = models.PositiveSmallIntegerField()
    data = models.BinaryField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["picture", "level", "across", "down"], name="one_tile_a_square")
        ]

    def __str__(self) -> str:
        return f"Tile {self.level}/{self.across}/{self.down}"


class Pictured(Tracked):
    """A row that may have a picture."""

    picture = models.CharField(max_length=32, blank=True, default="")  # its key, among the campaign's

    class Meta:
        abstract = True

    def clean(self) -> None:
        require(not self.picture or bool(KEY.fullmatch(self.picture)), "Its picture cannot be read.")

    def stored_picture(self) -> Picture | None:
        if not self.picture:
            return None
        return Picture.objects.filter(campaign=self.campaign_id, key=self.picture).first()

    @classmethod
    def check_written(cls, campaign: Campaign, pairs: Sequence[tuple[Any, Any]]) -> None:
        """Refuse to name a picture that is gone, and keep one that is now named."""
        if keys := {
            after["picture"] for before, after in pairs if after["picture"] != before.get("picture")
        } - {""}:
            require(
                campaign.pictures.filter(key__in=keys).update(was_used=True) == len(keys),
                "That needs a picture which has been deleted for good, to free its room.",
            )
