"""The rolls that a campaign has kept."""

from fractions import Fraction

from django.db import models

from movement_site.campaigns.columns import MALFORMED, FractionField, check_minute
from movement_site.campaigns.models import HIDDEN, Tracked
from movement_site.roster.models import Entry
from rules.dates.clock import MAKING_CAMP, Clock
from rules.text.limits import LONGEST_NAME
from rules.text.refusals import require


class Roll(Tracked):
    """A roll that was kept. It is all in words, so that it reads the same whatever changes later."""

    day = models.PositiveIntegerField()  # of the campaign
    minute = FractionField(default=str(MAKING_CAMP))
    entry = models.ForeignKey(Entry, models.SET_NULL, null=True, related_name="rolls")
    name = models.CharField(max_length=LONGEST_NAME, blank=True)  # who rolled
    title = models.CharField(max_length=LONGEST_NAME)  # for what
    dice = models.TextField(blank=True)
    outcome = models.TextField()
    effects = models.JSONField(default=dict)  # how much it changed each of its entry's stats
    hidden = models.BooleanField(default=False)

    max_per_campaign = 100_000
    mark = HIDDEN
    hidden_with = ["entry"]

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.name}: {self.outcome}" if self.name else self.outcome

    def clean(self) -> None:
        check_minute(self.minute)
        require(isinstance(self.effects, dict), MALFORMED)
        require(all(type(amount) is int for amount in self.effects.values()), MALFORMED)

    @property
    def clock(self) -> Clock:
        return Clock(self.day, Fraction(self.minute))

    @clock.setter
    def clock(self, clock: Clock) -> None:
        self.day, self.minute = clock.day, str(clock.minute)

    def is_editable_by(self, user_id: int) -> bool:
        return self.entry is None or self.entry.is_editable_by(user_id)
