"""A campaign, its members and its log, and the base class of all the rows that belong to it."""

import json
import secrets
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, ClassVar

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from movement_site.campaigns.columns import MALFORMED
from movement_site.campaigns.table_keys import KeyUse
from rules.dates.calendar import Calendar
from rules.dates.presets import calendar_title
from rules.dates.texts import CalendarTexts, read_calendar
from rules.interface.system import System
from rules.journeys.weather import SEASONS, Weather, weather_in
from rules.registry import SYSTEMS
from rules.text.limits import LONGEST_NAME
from rules.text.refusals import Refused, require

SEASON_CHOICES = {season: season.capitalize() for season in SEASONS}
# The log never holds these columns, so that no undo can change them.
UNLOGGED = ("weather_seed",)


@lru_cache(maxsize=64)
def _system_under(stored: str) -> System:
    """Return the system that a campaign's slug, switches and tables give. As JSON, they can key a cache."""
    slug, switches, tables = json.loads(stored)
    return SYSTEMS[slug].under(SYSTEMS[slug].read_ruleset(tables, switches))


def new_token() -> str:
    return secrets.token_urlsafe(16)


class Campaign(models.Model):
    """One table's game, under one rule system."""

    name = models.CharField(max_length=LONGEST_NAME)
    system_slug = models.SlugField(db_index=False)
    switches = models.JSONField(default=dict)  # the readings that are not the defaults
    tables = models.JSONField(default=dict)  # its house rules, as a `System`'s `changed_tables`
    calendar_texts = models.JSONField(default=dict)  # a CalendarTexts by name, or empty for no calendar
    season = models.CharField(max_length=10, choices=SEASON_CHOICES, default="spring")  # with no calendar
    weather_seed = models.CharField(max_length=32, default=new_token)  # it foretells, so no page shows it
    revision = models.PositiveBigIntegerField(default=0)  # raised by every change

    _ruled: tuple[object, System] | None = None

    class Meta:
        ordering = ["name", "pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("roster", args=[self.pk])

    def clean(self) -> None:
        require(self.system_slug in SYSTEMS, "This site does not have its rule system.")
        require(isinstance(self.calendar_texts, dict), MALFORMED)
        require(self.calendar_texts.keys() <= set(CalendarTexts._fields), MALFORMED)
        require(all(isinstance(text, str) for text in self.calendar_texts.values()), MALFORMED)
        read_calendar(CalendarTexts(**self.calendar_texts))
        require(isinstance(self.switches, dict), MALFORMED)
        readings = {switch.id: switch.readings for switch in SYSTEMS[self.system_slug].switches}
        require(
            all(
                isinstance(reading, str) and reading in readings.get(switch, ())
                for switch, reading in self.switches.items()
            ),
            "It reads a rule in a way that its system does not offer.",
        )
        try:
            SYSTEMS[self.system_slug].read_ruleset(self.tables)
        except Refused as refusal:
            raise Refused(f"Its house rules are wrong at {ascii(refusal.field)[:80]}. {refusal}") from None

    @property
    def system(self) -> System:
        """Its rule system, under its own readings and house rules."""
        stored = (self.system_slug, self.switches, self.tables)
        # A page asks hundreds of times. Comparing is quick while these are the same objects.
        if self._ruled is None or self._ruled[0] != stored:
            self._ruled = stored, _system_under(json.dumps(stored))
        return self._ruled[1]

    @property
    def calendar(self) -> Calendar:
        return read_calendar(CalendarTexts(**self.calendar_texts))

    @property
    def calendar_title(self) -> str:
        return calendar_title(self.calendar)

    def season_on(self, date: int) -> str:
        return self.calendar.season(date) or self.season

    def kinds_of_weather(self, date: int) -> tuple[Weather, ...]:
        """Return the table on which a date's weather is rolled. It is empty if weather is off."""
        return weather_in(self.season_on(date), self.system.ruleset)


class Role(models.TextChoices):
    """What a member is in a campaign."""

    GM = "gm", "GM"
    PLAYER = "player"


class Membership(models.Model):
    """An account's role in one campaign."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=10, choices=Role)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="one_role_in_a_campaign")]

    def __str__(self) -> str:
        return f"{self.user} in {self.campaign}"

    def get_absolute_url(self) -> str:
        return reverse("today", args=[self.campaign_id])


class Invite(models.Model):
    """A link that lets anyone who has it join, until it expires or is revoked."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="invites")
    token = models.CharField(max_length=32, unique=True, default=new_token)
    role = models.CharField(max_length=10, choices=Role)
    expires = models.DateTimeField()
    made_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"An invite to {self.campaign}"

    def get_absolute_url(self) -> str:
        return reverse("join", args=[self.token])

    @classmethod
    def open(cls) -> "models.QuerySet[Invite]":
        """Return the invites that have not expired."""
        return cls.objects.filter(expires__gt=timezone.now())


class Event(models.Model):
    """One change to a campaign: a line of its log, and all that is needed to undo it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="events")
    revision = models.PositiveBigIntegerField()
    at = models.DateTimeField(default=timezone.now)
    actor = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    actor_name = models.CharField(max_length=150, blank=True)  # in an imported log, which has no accounts
    sentence = models.TextField()
    hidden = models.BooleanField(default=False)  # from players, whatever its subjects are
    by_player = models.BooleanField(default=False)  # and so worded from no more than its author could see
    rows = models.JSONField()  # each {"model", "id", "before", "after"}
    request_key = models.CharField(max_length=64)
    undoes = models.ForeignKey("self", models.SET_NULL, null=True, related_name="undone_by")
    also_undoes = models.JSONField(default=list)  # the revisions of the rest, if it undoes several as one

    class Meta:
        ordering = ["-revision"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "revision"], name="one_event_a_revision"),
            models.UniqueConstraint(fields=["campaign", "request_key"], name="one_event_a_request"),
        ]

    def __str__(self) -> str:
        return self.sentence


class Subject(models.Model):
    """A row that an event is about. While that row is hidden from the players, so is the event."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="subjects")
    model = models.CharField(max_length=50)  # its label, such as "roster.entry"
    row_id = models.PositiveBigIntegerField()  # no foreign key: the row may be deleted, and restored by Undo

    class Meta:
        indexes = [models.Index(fields=["model", "row_id", "event"], name="events_about_a_row")]

    def __str__(self) -> str:
        return f"{self.model} {self.row_id}"


class DeletedSecret(models.Model):
    """A row that was hidden when it was deleted. The events about it are hidden until Undo restores it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="deleted_secrets")
    model = models.CharField(max_length=50)
    row_id = models.PositiveBigIntegerField()

    def __str__(self) -> str:
        return f"{self.model} {self.row_id}"


HIDDEN: Mapping[str, bool] = {"hidden": True}


class Tracked(models.Model):
    """A row of a campaign. It is read through `access.Seat`, and written only through `changes.Change`.

    Its `clean` checks a row from a file, whose columns are of the right types but whose JSON may be anything.
    It raises only Refused, and makes no query.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    version = models.PositiveIntegerField(default=0)  # raised by every write

    is_gm_only: bool  # on rows that come from `Seat.visible_with_marks`

    max_per_campaign: ClassVar[int]
    mark: ClassVar[Mapping[str, bool]] = {}  # the values that hide a row, if it can be hidden by itself
    hidden_with: ClassVar[Sequence[str]] = ()  # links: a row is hidden for as long as what they point at is
    # More conditions, each made from a lookup's path. A higher app adds them, for links that point this way.
    hidden_when: ClassVar[Sequence[Callable[[str], models.Q]]] = ()
    is_log_subject: ClassVar[bool] = True  # if it has a mark
    is_undone_by_gm_only: ClassVar[bool] = False  # since undoing it would let a player roll again
    undone_apart: ClassVar[
        Sequence[str]
    ] = ()  # columns whose changes, and the rest's, never block each other
    key_columns: ClassVar[Sequence[str]] = ()  # all that `key_uses` reads

    class Meta:
        abstract = True

    def is_editable_by(self, user_id: int) -> bool:
        """Whether that player may edit this row. A GM may edit anything."""
        return False

    def has_rolled_dice(self) -> bool:
        """Whether it keeps a roll that a player may not take back, and so make again."""
        return False

    @classmethod
    def secrets(cls, path: str = "") -> models.Q:
        """Return the condition that matches the rows which players may not see.

        `path` leads to this model from the one that is queried, such as "bearer__" from an item.
        """
        condition = models.Q(**{path + name: value for name, value in cls.mark.items()})
        for link in cls.hidden_with:
            target: Any = cls._meta.get_field(link).related_model
            condition |= target.secrets(f"{path}{link}__")
        for more in cls.hidden_when:
            condition |= more(path)
        return condition

    def key_uses(self) -> Iterator[KeyUse]:
        """Yield each terrain or type that this row names. It makes no query."""
        yield from ()

    def replace_key(self, use: KeyUse, key: str) -> None:
        """Make this instance name another terrain or type, in place of one of its `key_uses`."""
        setattr(self, use.column, key)

    def check_keys(self, system: System) -> None:
        """Refuse if this row names a terrain or type that the system's tables lack."""
        for use in self.key_uses():
            use.require_in(system)

    @classmethod
    def check_written(cls, campaign: Campaign, pairs: Sequence[tuple[Any, Any]]) -> None:
        """Raises Refused if a change may not leave these rows, each given as it was before and after."""

    @classmethod
    def check_arrangement(cls, campaign: Campaign) -> None:
        """Raises Refused if these rows cannot stand together. It runs whenever their links have changed."""


class GmOnly(Tracked):
    """A row that no player ever sees. An operation whose sentence tells of one sets `change.is_secret`."""

    class Meta:
        abstract = True

    @classmethod
    def secrets(cls, path: str = "") -> models.Q:
        return models.Q(**{f"{path}pk__isnull": False})
