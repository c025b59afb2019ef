"""Hex maps, the paths on them, and where parties go on them."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import pairwise
from typing import Any

from django.db import models
from django.urls import reverse

from movement_site.campaigns.columns import FractionField, check_minute
from movement_site.campaigns.models import HIDDEN, Campaign, Tracked
from movement_site.campaigns.table_keys import KeyUse
from movement_site.journeys.models import Day, Journey
from movement_site.roster.models import Entry, Group
from rules.dates.clock import Clock
from rules.journeys.morning import LEFT, RIGHT
from rules.loads.gear import from_thousandths, to_thousandths
from rules.maps import chunks
from rules.maps.exploring import PartWay
from rules.maps.geometry import DIRECTIONS, FURTHEST, STEPS, Hex, hex_number, read_hex
from rules.maps.hexmap import LONGEST_LABEL, MAX_PATH_HEXES, PATHS, WATER, Path
from rules.text.limits import LONGEST_NAME
from rules.text.refusals import Refused, require

WIDEST_HEX = 1000  # miles
SEEN, UNSEEN = "1", "0"
HEADINGS = {heading: heading.capitalize() for heading in DIRECTIONS}


def as_numbers(hexes: Iterable[Hex]) -> str:
    """Return hexes as they are stored: "0203 0204"."""
    return " ".join(map(hex_number, hexes))


def as_hexes(numbers: str) -> list[Hex]:
    """Return the hexes that `as_numbers` stored."""
    return [*map(read_hex, numbers.split())]


def _checked_hexes(numbers: object, least: int = 1, most: int = MAX_PATH_HEXES) -> list[Hex]:
    """Return stored hexes, or refuse unless there are enough and each is next to the last."""
    try:
        hexes = as_hexes(numbers) if isinstance(numbers, str) else []
    except ValueError:
        hexes = []
    is_unbroken = all(after - before in STEPS for before, after in pairwise(hexes))
    require(least <= len(hexes) <= most and is_unbroken, "Its hexes cannot be read.")
    return hexes


def _is_doubled(rows: models.QuerySet[Any], *fields: str) -> bool:
    """Whether two rows are the same in all these fields."""
    return rows.order_by().values(*fields).distinct().count() < rows.count()


class Map(Tracked):
    """A hex map. Its terrain is in its chunks, and its paths are its lines."""

    name = models.CharField(max_length=LONGEST_NAME)
    scale = models.PositiveIntegerField()  # thousandths of a mile a hex
    is_revealed = models.BooleanField(default=False)  # all of it, whatever its chunks say
    hidden = models.BooleanField(default=False)

    max_per_campaign = 50
    mark = HIDDEN

    class Meta:
        ordering = ["name", "pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("map", args=[self.campaign_id, self.pk])

    def clean(self) -> None:
        require(0 < self.scale <= to_thousandths(WIDEST_HEX), "Its scale cannot be read.")

    @property
    def hex_miles(self) -> Fraction:
        return from_thousandths(self.scale)


class Chunk(Tracked):
    """A square of a map. It holds secrets, so pages read it only through `loading.load_visible_map`."""

    map = models.ForeignKey(Map, models.CASCADE, related_name="chunks")
    across = models.IntegerField()  # these two count squares, not hexes
    down = models.IntegerField()
    terrain = models.TextField(default=chunks.NOTHING * chunks.SIDE**2)  # as `chunks.pack` gives it
    revealed = models.TextField(default=UNSEEN * chunks.SIDE**2)
    labels = models.JSONField(default=dict, blank=True)  # by the hex's number

    max_per_campaign = 10_000
    hidden_with = ["map"]
    key_columns = ["terrain"]

    class Meta:
        verbose_name = "part of the map"
        verbose_name_plural = "parts of maps"

    def __str__(self) -> str:
        return "A part of the map"

    def clean(self) -> None:
        furthest = FURTHEST // chunks.SIDE + 1
        require(all(-furthest <= index < furthest for index in self.square), "Its place cannot be read.")
        has_marks = len(self.revealed) == chunks.SIDE**2 and {*self.revealed} <= {SEEN, UNSEEN}
        require(has_marks and chunks.is_packed(self.terrain), "Its terrain cannot be read.")
        self.check_keys(self.campaign.system)
        require(
            isinstance(self.labels, dict)
            and self.labels.keys() <= {*map(hex_number, self.hexes)}
            and all(
                isinstance(label, str) and 0 < len(label) <= LONGEST_LABEL for label in self.labels.values()
            ),
            "Its labels cannot be read.",
        )

    def key_uses(self) -> Iterator[KeyUse]:
        for key, amount in chunks.count_hexes(self.terrain).items():
            if key != WATER:
                yield KeyUse("terrain", key, "hex", "hexes", amount=amount)

    def replace_key(self, use: KeyUse, key: str) -> None:
        hexes = {place: key if kind == use.key else kind for place, kind in self.hexes.items()}
        self.terrain = chunks.pack(self.square, hexes)

    @property
    def square(self) -> chunks.Square:
        return self.across, self.down

    @property
    def hexes(self) -> dict[Hex, str]:
        """The terrain of each of its hexes."""
        return chunks.unpack(self.square, self.terrain)

    @property
    def revealed_hexes(self) -> set[Hex]:
        marks = zip(chunks.hexes_of(self.square), self.revealed, strict=True)
        return {place for place, mark in marks if mark == SEEN}

    @classmethod
    def check_arrangement(cls, campaign: Campaign) -> None:
        if _is_doubled(Chunk.objects.filter(campaign=campaign), "map", "across", "down"):
            raise Refused("That part of the map has been painted again since.")


class Line(Tracked):
    """A road, a trail or a river."""

    map = models.ForeignKey(Map, models.CASCADE, related_name="lines")
    kind = models.CharField(max_length=10)
    name = models.CharField(max_length=LONGEST_LABEL, blank=True)
    hexes = models.TextField()

    max_per_campaign = 20_000
    hidden_with = ["map"]

    class Meta:
        ordering = ["pk"]
        verbose_name = "path"

    def __str__(self) -> str:
        return self.name or f"A {self.kind}"

    def clean(self) -> None:
        require(self.kind in PATHS, "Its kind cannot be read.")
        _checked_hexes(self.hexes, least=2)

    @property
    def path(self) -> Path:
        return Path(self.kind, as_hexes(self.hexes), self.name)


class Route(Tracked):
    """Where on a map a journey goes. One with no legs is a record of exploring, from the first release."""

    map = models.ForeignKey(Map, models.CASCADE, related_name="routes")
    journey = models.ForeignKey(Journey, models.CASCADE, related_name="routes")
    hexes = models.TextField()
    legs = models.JSONField(default=list, blank=True)  # each a leg's key, and how many half steps it covers
    is_followed = models.BooleanField(default=False)  # by the players, even while its journey is hidden

    max_per_campaign = Journey.max_per_campaign
    mark = {"is_followed": False}  # which hides it only while its journey is hidden too

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return "A route"

    def get_absolute_url(self) -> str:
        return f"{self.map.get_absolute_url()}?journey={self.journey_id}"

    def clean(self) -> None:
        unreadable = "Its legs cannot be read."
        require(isinstance(self.legs, list), unreadable)
        require(
            all(isinstance(leg, list) and [*map(type, leg)] == [str, int] for leg in self.legs), unreadable
        )
        halves = [count for _, count in self.legs]
        require(min(halves, default=0) >= 0, unreadable)
        require(sum(halves) == 2 * (len(_checked_hexes(self.hexes)) - 1), unreadable)

    @classmethod
    def secrets(cls, path: str = "") -> models.Q:
        unfollowed = models.Q(**{f"{path}journey__hidden": True}) & super().secrets(path)
        return Map.secrets(f"{path}map__") | Group.secrets(f"{path}journey__group__") | unfollowed


def _explores_a_hidden_map(path: str) -> models.Q:
    """Return the condition for such a journey: it bears the map's name, and its days tell of its hexes."""
    exploring = Route.objects.filter(journey=models.OuterRef(f"{path}pk"), legs=[], map__hidden=True)
    return models.Q(models.Exists(exploring))


Journey.hidden_when = [*Journey.hidden_when, _explores_a_hidden_map]


def _is_on_a_followed_route(path: str) -> models.Q:
    """Return the condition for a day of a journey that the players follow, even if its plan is hidden."""
    followed = Route.objects.filter(is_followed=True, map__hidden=False).exclude(journey__group__hidden=True)
    return models.Q(models.Exists(followed.filter(journey=models.OuterRef(f"{path}journey"))))


Day.shown_when = [*Day.shown_when, _is_on_a_followed_route]


class Step(Tracked):
    """A hex that a group has been in. Its last step is where it is, unless it has left the map since.

    A step belongs to the group's latest day at the time, and goes when that is taken back.
    """

    group = models.ForeignKey(Group, models.SET_NULL, null=True, related_name="steps")
    map = models.ForeignKey(Map, models.CASCADE, related_name="steps")
    day = models.ForeignKey(Day, models.CASCADE, null=True, blank=True, related_name="steps")
    number = models.PositiveIntegerField()  # among its group's
    place = models.CharField(max_length=12)
    believed = models.CharField(max_length=12)  # for as long as its day is secret
    vessel = models.ForeignKey(Entry, models.SET_NULL, null=True, related_name="steps")  # left lying here
    hidden = models.BooleanField(default=False)
    # On a route: which, and how many half steps along it.
    route = models.ForeignKey(Route, models.SET_NULL, null=True, related_name="steps")
    along = FractionField(default="0")
    # Off one: the direction that was meant, and when the group set off, so that it can be played again.
    heading = models.CharField(max_length=12, blank=True, default="", choices=HEADINGS)
    began_on = models.PositiveIntegerField(default=1)
    began_at = FractionField(default="0")
    # Part of the way to the next hex: in which direction, what share is done, and the side veered to if lost.
    unfinished = models.CharField(max_length=12, blank=True, default="", choices=HEADINGS)
    share = FractionField(default="0")
    veer = models.SmallIntegerField(default=0)

    max_per_campaign = 200_000
    mark = HIDDEN
    hidden_with = ["map", "group", "route"]
    is_log_subject = False
    is_undone_by_gm_only = True

    class Meta:
        ordering = ["number", "pk"]

    def __str__(self) -> str:
        return f"Step {self.number}"

    def clean(self) -> None:
        _checked_hexes(self.place, most=1)
        _checked_hexes(self.believed, most=1)
        require(FractionField.accepts(self.along), "Its progress cannot be read.")
        check_minute(self.began_at)
        is_share = FractionField.accepts(self.share) and 0 <= Fraction(self.share) < 1
        require(is_share and self.veer in (0, LEFT, RIGHT), "Its progress cannot be read.")

    @property
    def hex(self) -> Hex:
        return read_hex(self.place)

    @property
    def believed_hex(self) -> Hex:
        """Where the group thinks that it is."""
        return read_hex(self.believed if self.day and self.day.is_secret else self.place)

    @property
    def is_astray(self) -> bool:
        """Whether the group believes that it is in another hex."""
        return self.believed_hex != self.hex

    @property
    def unknown_veer(self) -> int:
        """The side to which an unfinished step has veered, until the group learns that it was lost."""
        return self.veer if self.day and self.day.is_secret else 0

    @property
    def part_way(self) -> PartWay | None:
        if not self.unfinished:
            return None
        return PartWay(DIRECTIONS[self.unfinished], Fraction(self.share), self.unknown_veer)

    @property
    def began(self) -> Clock:
        return Clock(self.began_on, Fraction(self.began_at))


def _is_spent_exploring_a_hidden_map(path: str) -> models.Q:
    """Return the condition for such a day, whose account tells of the map's hexes."""
    steps = Step.objects.filter(day=models.OuterRef(f"{path}pk"), map__hidden=True).exclude(heading="")
    return models.Q(models.Exists(steps))


Day.hidden_when = [*Day.hidden_when, _is_spent_exploring_a_hidden_map]
