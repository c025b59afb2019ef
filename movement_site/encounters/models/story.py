"""What has happened in an encounter, step by step, and whom each step tells of."""

from django.db import models

from movement_site.campaigns.models import HIDDEN, Tracked
from movement_site.encounters.models.board import Combatant, Encounter, Feature
from movement_site.rolls.models import Roll


class EncounterStep(Tracked):
    """A line of an encounter's story. Undoing the event that wrote it takes it away."""

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="steps")
    event_number = models.PositiveBigIntegerField()  # that event's revision
    round = models.PositiveIntegerField(null=True)  # None for the GM's arrangements
    combatant = models.ForeignKey(Combatant, models.SET_NULL, null=True, related_name="steps")
    roll = models.ForeignKey(Roll, models.SET_NULL, null=True, related_name="steps")
    sentence = models.TextField()
    failed = models.BooleanField(default=False)
    hidden = models.BooleanField(default=False)

    max_per_campaign = 200_000
    mark = HIDDEN
    hidden_with = ["encounter", "combatant"]
    is_log_subject = False  # a line is about what its steps are about

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.sentence

    def has_rolled_dice(self) -> bool:
        return bool(self.roll and self.roll.dice)

    @classmethod
    def secrets(cls, path: str = "") -> models.Q:
        mentions = Mention.objects.filter(Mention.secrets(), step=models.OuterRef(f"{path}pk"))
        has_hidden_roll = models.Q(**{f"{path}roll__hidden": True})
        return super().secrets(path) | has_hidden_roll | models.Q(models.Exists(mentions))


class Mention(Tracked):
    """Another combatant, or a feature, that a step tells of. While that is hidden, so is the step."""

    step = models.ForeignKey(EncounterStep, models.CASCADE, related_name="mentions")
    combatant = models.ForeignKey(Combatant, models.CASCADE, null=True, related_name="mentions")
    feature = models.ForeignKey(Feature, models.CASCADE, null=True, related_name="mentions")

    max_per_campaign = 1_000_000
    hidden_with = ["combatant", "feature"]

    def __str__(self) -> str:
        return "A mention"


def _is_of_a_hidden_step(path: str) -> models.Q:
    """Return the condition for a roll that was made in a step which is hidden."""
    steps = EncounterStep.objects.filter(EncounterStep.secrets(), roll=models.OuterRef(f"{path}pk"))
    return models.Q(models.Exists(steps))


Roll.hidden_when = [*Roll.hidden_when, _is_of_a_hidden_step]
