from django.conf import settings
from django.db import models
from django.urls import reverse

from movement_site.campaigns.models import Tracked
from movement_site.roster.models import Entry, Group
from movement_site.ui.fields import LONGEST_NAME


class Journey(Tracked):
    """A plan. Its travel time is always derived from the roster as it is now."""

    name = models.CharField(max_length=LONGEST_NAME)
    group = models.ForeignKey(Group, models.SET_NULL, null=True, related_name="journeys")
    options = models.JSONField(default=dict)  # checked by the system's travel options
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    hidden = models.BooleanField(default=False)

    most_in_a_campaign = 500
    hidden_lookup = "hidden"

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("journey", args=[self.campaign_id, self.pk])


class Leg(Tracked):
    journey = models.ForeignKey(Journey, models.CASCADE, related_name="legs")
    position = models.PositiveIntegerField()
    name = models.CharField(max_length=LONGEST_NAME, blank=True)
    kind = models.SlugField(db_index=False)  # one of the system's kinds of leg
    details = models.JSONField()  # checked by that kind
    group = models.ForeignKey(Group, models.SET_NULL, null=True, related_name="legs")  # if not the journey's
    vessel = models.ForeignKey(Entry, models.SET_NULL, null=True, related_name="legs")
    hired_vessel = models.SlugField(blank=True, db_index=False)  # or a type from the catalogue
    extra_load = models.PositiveBigIntegerField(default=0)  # in thousandths

    most_in_a_campaign = 20_000
    hidden_lookup = "journey__hidden"

    class Meta:
        ordering = ["position"]

    def __str__(self) -> str:
        return self.name or f"Leg {self.position + 1}"
