"""Uploaded files that wait to be imported."""

from datetime import timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone

from movement_site.accounts.models import User
from movement_site.campaigns.models import Campaign

KEPT_FOR = timedelta(days=1)
MAX_FOR_A_USER = 5
NO_LONGER_WAITING = "That file is no longer waiting. Choose it again."


class Upload(models.Model):
    """A file that has been read, and waits for its sender to say that it is to be saved."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    # That it is bound for. A whole campaign's file has one of its own, nameless until it is confirmed.
    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, related_name="+")
    data = models.BinaryField()  # emptied once it is saved, which makes a second press harmless
    # The preview's boxes as they were last sent, for a reload; or what a whole campaign's file held.
    answers = models.JSONField(default=dict)
    at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.user}’s upload"

    @classmethod
    def keep(cls, data: bytes, user: User, campaign: Campaign) -> "Upload":
        """Store a file, and delete the expired uploads and the user's oldest beyond the limit."""
        surplus = cls.objects.filter(user=user).order_by("-pk").values_list("pk")[MAX_FOR_A_USER - 1 :]
        cls.objects.filter(models.Q(pk__in=surplus) | models.Q(at__lt=timezone.now() - KEPT_FOR)).delete()
        return cls.objects.create(user=user, campaign=campaign, data=data)
