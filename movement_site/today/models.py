"""What a group has in hand besides travel: a delve with its lights and timers, and an encounter."""

from collections.abc import Iterator
from fractions import Fraction

from django.db import models

from movement_site.campaigns.columns import MALFORMED, FractionField, check_minute
from movement_site.campaigns.models import HIDDEN, Campaign, GmOnly, Tracked
from movement_site.campaigns.table_keys import KeyUse
from movement_site.encounters.models import Encounter
from movement_site.journeys.models import Day
from movement_site.roster.models import Entry, Group, Place
from rules.dates.calendar import LAST_DAY
from rules.dates.clock import Clock
from rules.delving.lights import Flame
from rules.delving.turns import DelveState
from rules.encounters.meetings import Surprise
from rules.encounters.numbers_met import MAX_COUNT
from rules.encounters.places import FURTHEST
from rules.loads import equipment
from rules.loads.stats import Kind
from rules.maps.hexmap import WATER
from rules.text.limits import LONGEST_NAME, MAX_GROUPS
from rules.text.refusals import require

FUELS = {"torch": equipment.Light.TORCH, "lantern": equipment.Light.OIL}
SURPRISES = {
    Surprise.NOBODY.value: "Nobody is surprised",
    Surprise.PARTY.value: "The party is surprised",
    Surprise.FOES.value: "They are surprised",
    Surprise.BOTH.value: "Both sides are surprised",
}


class Happening(Tracked):
    """A line of the chronicle that is neither a day nor a roll, such as the end of an encounter."""

    group = models.ForeignKey(Group, models.SET_NULL, null=True, related_name="happenings")
    day = models.PositiveIntegerField()  # of the campaign
    minute = FractionField()
    text = models.TextField()
    encounter = models.ForeignKey(Encounter, models.SET_NULL, null=True, related_name="happenings")
    entry = models.ForeignKey(Entry, models.SET_NULL, null=True, related_name="happenings")  # that it names
    hidden = models.BooleanField(default=False)

    max_per_campaign = 100_000
    mark = HIDDEN
    hidden_with = ["group", "encounter", "entry"]
    is_log_subject = False

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.text

    def clean(self) -> None:
        require(1 <= self.day <= LAST_DAY, "Its date cannot be read.")
        check_minute(self.minute)

    @property
    def clock(self) -> Clock:
        return Clock(self.day, Fraction(self.minute))


class Delve(Tracked):
    """A group's time underground or indoors. It lasts from entering a place until leaving it."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="delves")
    name = models.CharField(max_length=LONGEST_NAME)  # which the players know, even if its place is hidden
    place = models.ForeignKey(Place, models.SET_NULL, null=True, related_name="delves")
    with_animals = models.BooleanField(default=False)
    minutes = models.PositiveIntegerField(default=0)
    distance = FractionField(default="0")  # to the way out
    turns_since_rest = models.PositiveIntegerField(default=0)
    dice = models.TextField(blank=True)  # of the last turn, for the GM

    max_per_campaign = MAX_GROUPS
    hidden_with = ["group"]

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        require(FractionField.accepts(self.distance, digits=15), "Its distance cannot be read.")

    @classmethod
    def check_arrangement(cls, campaign: Campaign) -> None:
        delves = Delve.objects.filter(campaign=campaign)
        require(
            delves.values("group").distinct().count() == delves.count(), "A group would be in two places."
        )

    @property
    def state(self) -> DelveState:
        return DelveState(self.minutes, Fraction(self.distance), self.turns_since_rest)

    @state.setter
    def state(self, state: DelveState) -> None:
        self.minutes, self.turns_since_rest = state.minutes, state.turns_since_rest
        self.distance = str(state.distance)


class Light(Tracked):
    """A torch or a lantern's oil that has been lit, and so is no longer among its bearer's gear."""

    bearer = models.ForeignKey(Entry, models.CASCADE, related_name="lights")
    kind = models.CharField(max_length=10, choices={kind: kind.capitalize() for kind in FUELS})
    minutes_left = models.PositiveIntegerField()
    is_lit = models.BooleanField(default=True)

    max_per_campaign = 1000
    hidden_with = ["bearer"]

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.bearer}’s {self.kind}"

    def is_editable_by(self, user_id: int) -> bool:
        return self.bearer.is_editable_by(user_id)

    @property
    def flame(self) -> Flame:
        return Flame(FUELS[self.kind], self.minutes_left, self.is_lit)


class Timer(Tracked):
    """Something that runs out as a delve's time goes by, such as a spell.

    One that has run out stays until more time passes, so that Today can say so.
    """

    delve = models.ForeignKey(Delve, models.CASCADE, related_name="timers")
    name = models.CharField(max_length=LONGEST_NAME)
    minutes_left = models.PositiveIntegerField()
    hidden = models.BooleanField(default=False)

    max_per_campaign = 1000
    mark = HIDDEN
    hidden_with = ["delve"]

    class Meta:
        ordering = ["minutes_left", "pk"]

    def __str__(self) -> str:
        return self.name


class Meeting(GmOnly):
    """An encounter that has come up, until it is over. It goes to the tracker only for a chase or a fight."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="meetings")
    day = models.ForeignKey(Day, models.CASCADE, null=True, related_name="meetings")  # that brought it
    name = models.CharField(max_length=LONGEST_NAME, blank=True)  # empty until the GM says what it is
    count = models.PositiveIntegerField(default=1)
    distance = models.PositiveIntegerField()  # in `MeetingRules.distance_unit`
    surprise = models.CharField(max_length=10, blank=True, choices=SURPRISES)
    is_underground = models.BooleanField(default=False)
    is_at_night = models.BooleanField(default=False)
    terrain = models.SlugField(blank=True, db_index=False)
    vessel = models.ForeignKey(
        Entry, models.SET_NULL, null=True, related_name="meetings"
    )  # if they are afloat
    hired_vessel = models.SlugField(blank=True, db_index=False, default="")  # or a type from the catalogue
    dice = models.TextField(blank=True)
    evasion_failed = models.BooleanField(default=False)
    encounter = models.ForeignKey(Encounter, models.SET_NULL, null=True, related_name="meetings")

    max_per_campaign = 1000
    key_columns = ["terrain", "hired_vessel"]

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return "The encounter"

    def clean(self) -> None:
        require(1 <= self.count <= MAX_COUNT and self.distance <= FURTHEST, MALFORMED)
        self.check_keys(self.campaign.system)

    def key_uses(self) -> Iterator[KeyUse]:
        nouns = "encounter on Today", "encounters on Today"
        if self.terrain not in ("", WATER):
            yield KeyUse("terrain", self.terrain, *nouns)
        if self.hired_vessel:
            yield KeyUse("hired_vessel", self.hired_vessel, *nouns, [Kind.VESSEL])
