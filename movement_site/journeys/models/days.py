"""The days that were played, the food that they took, and who went without."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import ClassVar

from django.db import models

from movement_site.campaigns.columns import MALFORMED, FractionField, check_minute
from movement_site.campaigns.models import HIDDEN, Campaign, Tracked
from movement_site.campaigns.table_keys import KeyUse
from movement_site.journeys.models.plans import Journey
from movement_site.roster.models import Entry, Group, Item
from rules.dates.calendar import LAST_DAY
from rules.dates.clock import SETTING_OUT, Clock
from rules.journeys.legs import StageKey
from rules.journeys.morning import LEFT, RIGHT, Activity, Morning
from rules.journeys.remaining import Mishap
from rules.loads.stats import Kind
from rules.text.limits import LONGEST_NAME
from rules.text.refusals import Refused, require

LONGEST_NOTE = 5000
MAX_PROGRESS_DIGITS = 300
ACTIVITIES = {activity.value: activity.capitalize() for activity in Activity}


class Told(models.TextChoices):
    """Who hears a line of a day's account."""

    TO_ALL = "all"
    TO_GM = "gm"
    TO_PLAYERS = "players"  # in place of a line for the GM, whose figures count what is hidden
    TRUTH = "truth"  # the GM, and the players once they know it
    BELIEF = "belief"  # the players, until then


def _is_line(line: object) -> bool:
    """Whether this is a line of a day's account: a sentence, and who is Told it."""
    return isinstance(line, list) and len(line) == 2 and isinstance(line[0], str) and line[1] in Told.values


class Day(Tracked):
    """A day that a group played, on a journey or off any. Later changes to the plan or roster leave it be."""

    group = models.ForeignKey(Group, models.SET_NULL, null=True, related_name="days")
    borrowed = models.ForeignKey(Group, models.SET_NULL, null=True, related_name="days_borrowed")  # by a leg
    journey = models.ForeignKey(Journey, models.SET_NULL, null=True, related_name="days")
    # The journey's day before. This link is what stops a day from being undone from under the next.
    previous = models.ForeignKey("self", models.SET_NULL, null=True, related_name="following")
    number = models.PositiveIntegerField()  # of the journey; 1 with none
    date = models.PositiveIntegerField()  # the campaign's day
    minute = FractionField(default=str(SETTING_OUT))  # at which it began
    place = models.CharField(max_length=LONGEST_NAME)  # where it began, such as a leg's title
    lines = models.JSONField()  # each a sentence, and who is Told it
    dice = models.TextField(blank=True)
    note = models.TextField(blank=True)
    note_hidden = models.BooleanField(default=False)
    hidden = models.BooleanField(default=False)

    # Its Morning. An empty activity is whatever the plan had them do.
    activity = models.CharField(max_length=10, blank=True, choices=ACTIVITIES, default="")
    mishaps = models.JSONField(default=list)
    fed = models.BooleanField(default=False)
    big_game = models.BooleanField(default=False)
    speed = FractionField(default="1")
    weather = models.TextField(blank=True, default="")
    veer = models.IntegerField(default=0)
    sky = models.TextField(blank=True, default="")
    is_night_due = models.BooleanField(default=False)  # a day of exploring has that check once it is over

    done = models.JSONField()  # how far along each leg, as a fraction by the leg's key
    believed = models.JSONField()  # the same, as the party thinks
    has_day_in_hand = models.BooleanField(default=False)  # as a `RemainingJourney` has it
    days_astray = models.PositiveIntegerField(default=0)  # lost on this stage without knowing it
    is_secret = models.BooleanField(default=False)  # whether players still see what is believed

    # Its stage, and what lasts for as long as that does.
    leg_kind = models.SlugField(blank=True, db_index=False, default="")
    vessel = models.ForeignKey(Entry, models.SET_NULL, null=True, related_name="days_sailed")
    hired_vessel = models.SlugField(blank=True, db_index=False, default="")
    marched = models.PositiveIntegerField(default=0)  # days on the move since the last rest
    damaged = models.BooleanField(default=False)

    max_per_campaign = 20_000
    mark = HIDDEN
    hidden_with = ["group"]
    is_log_subject = False  # a line is about a day's group and journey
    is_undone_by_gm_only = True
    key_columns = ["hired_vessel"]
    # Conditions under which a day is seen although its journey is hidden. A higher app adds them.
    shown_when: ClassVar[Sequence[Callable[[str], models.Q]]] = ()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Day {self.number}"

    @classmethod
    def beginning(cls, clock: Clock, dice: str = "") -> "Day":
        """Return an unsaved day that begins at this time."""
        return cls(date=clock.day, minute=str(clock.minute), dice=dice)

    @classmethod
    def secrets(cls, path: str = "") -> models.Q:
        of_a_hidden_journey = Journey.secrets(f"{path}journey__")
        for shown in cls.shown_when:
            of_a_hidden_journey &= ~shown(path)
        return super().secrets(path) | of_a_hidden_journey

    def clean(self) -> None:
        require(self.previous or not self.previous_id, MALFORMED)
        eve = (self.previous.journey_id, self.previous.number) if self.previous else (self.journey_id, 0)
        require(eve == (self.journey_id, self.number - 1), "It does not follow the day before.")
        require(self.days_astray <= self.number, "It counts more days than were played.")
        require(self.marched <= self.max_per_campaign, "It counts more days than were played.")
        require(1 <= self.date <= LAST_DAY, "Its date cannot be read.")
        check_minute(self.minute)
        require(FractionField.accepts(self.speed, digits=MAX_PROGRESS_DIGITS), MALFORMED)  # 0 if becalmed
        self.check_keys(self.campaign.system)
        require(self.veer in (LEFT, 0, RIGHT), "Its heading cannot be read.")
        require(
            isinstance(self.lines, list)
            and isinstance(self.mishaps, list)
            and all(map(_is_line, self.lines))
            and all(mishap in list(Mishap) for mishap in self.mishaps),
            "Its account is not of the right form.",
        )
        require(isinstance(self.done, dict) and isinstance(self.believed, dict), MALFORMED)
        for length in (*self.done.values(), *self.believed.values()):
            require(
                FractionField.accepts(length, digits=MAX_PROGRESS_DIGITS), "Its progress is not a fraction."
            )

    def key_uses(self) -> Iterator[KeyUse]:
        # Its account is in words, and stays. Its stage must still match its leg's, or damage is forgotten.
        if self.hired_vessel:
            yield KeyUse("hired_vessel", self.hired_vessel, "day played", "days played", [Kind.VESSEL])

    @property
    def heading(self) -> str:
        """Which day of which journey it is, or else whose."""
        return f"{self.journey}, day {self.number}" if self.journey else str(self.group or "A group")

    @property
    def clock(self) -> Clock:
        """When it began."""
        return Clock(self.date, Fraction(self.minute))

    @clock.setter
    def clock(self, clock: Clock) -> None:
        self.date, self.minute = clock.day, str(clock.minute)

    @property
    def morning(self) -> Morning:
        activity = Activity(self.activity or Activity.TRAVEL)
        found = (self.fed, self.big_game)
        return Morning(
            activity, frozenset(self.events), *found, Fraction(self.speed), self.weather, self.veer, self.sky
        )

    @morning.setter
    def morning(self, morning: Morning) -> None:
        self.activity, self.fed, self.big_game = morning.activity.value, morning.fed, morning.big_game
        self.mishaps = [mishap.value for mishap in Mishap if mishap in morning.mishaps]
        self.speed, self.weather, self.veer = str(morning.speed), morning.weather, morning.veer
        self.sky = morning.sky

    @property
    def stage(self) -> StageKey:
        return StageKey(self.leg_kind, self.hired_vessel or self.vessel_id)

    @stage.setter
    def stage(self, stage: StageKey) -> None:
        self.leg_kind = stage.kind
        self.vessel_id = stage.vessel if isinstance(stage.vessel, int) else None
        self.hired_vessel = stage.vessel if isinstance(stage.vessel, str) else ""

    @property
    def _heard(self) -> Sequence[Told]:
        """The kinds of line that the players hear."""
        return Told.TO_ALL, Told.TO_PLAYERS, Told.BELIEF if self.is_secret else Told.TRUTH

    def keep_secrets(self) -> None:
        """Turns this instance, which must not then be saved, into what a player may know."""
        self.lines = [[text, Told.TO_ALL] for text, told in self.lines if told in self._heard]
        if self.is_secret:
            self.done, self.mishaps = (
                self.believed,
                [mishap for mishap in self.mishaps if mishap != Mishap.LOST],
            )
        # Dice that were shown on most days would tell a tale by their absence on one.
        self.dice, self.note = "", "" if self.note_hidden else self.note
        self.is_secret, self.days_astray, self.note_hidden, self.veer = False, 0, False, 0

    @property
    def true_lines(self) -> list[str]:
        """What really happened, in order, as far as this instance holds it."""
        return [text for text, told in self.lines if told not in (Told.BELIEF, Told.TO_PLAYERS)]

    @property
    def account(self) -> str:
        return " ".join(self.true_lines)

    @property
    def players_account(self) -> str:
        """What the players are told."""
        return " ".join(text for text, told in self.lines if told in self._heard)

    @property
    def gms_account(self) -> str:
        """What really happened that the players are not told."""
        return " ".join(text for text, told in self.lines if told not in (*self._heard, Told.BELIEF))

    @property
    def belief(self) -> str:
        """What the players think happened, while that is not the truth."""
        mistaken = (text for text, told in self.lines if told == Told.BELIEF and text not in self.true_lines)
        return " ".join(mistaken) if self.is_secret else ""

    @property
    def progress(self) -> dict[str, Fraction]:
        """How far along each leg the party is, by the leg's key."""
        return {key: Fraction(text) for key, text in self.done.items()}

    @property
    def events(self) -> Sequence[Mishap]:
        return [*map(Mishap, self.mishaps)]

    @classmethod
    def check_arrangement(cls, campaign: Campaign) -> None:
        days = Day.objects.filter(campaign=campaign).exclude(journey=None).order_by()
        if days.values("journey", "number").distinct().count() < days.count():
            raise Refused("That day has been played again since. Take the new one back first.")


class Meal(Tracked):
    """What a day took from one stack of food, so that it can be put back."""

    day = models.ForeignKey(Day, models.CASCADE, related_name="meals")
    item = models.ForeignKey(Item, models.SET_NULL, null=True, related_name="meals")
    amount = models.PositiveBigIntegerField()  # thousandths of a day's food
    # Enough to make the stack again, should it be gone.
    bearer = models.ForeignKey(Entry, models.SET_NULL, null=True, related_name="meals")
    name = models.CharField(max_length=LONGEST_NAME)
    weight = models.PositiveBigIntegerField()
    food_days = models.PositiveBigIntegerField()

    max_per_campaign = 200_000
    hidden_with = ["day"]

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        require(self.food_days, "What was eaten is not food.")
        Item(weight=self.weight, food_days=self.food_days).check_figures()


class Hunger(Tracked):
    """Someone who went without food on a day.

    With 0 days they ate. That is written only if it ends their hunger, or if they then left the group.
    """

    day = models.ForeignKey(Day, models.CASCADE, related_name="hungers")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="hungers")
    days = models.PositiveIntegerField()  # in a row, this one included

    date: int  # its day's, on rows that come from `latest_hungers`

    max_per_campaign = 200_000
    hidden_with = ["day", "entry"]

    def __str__(self) -> str:
        return "A day without food" if self.days else "A day with food"
