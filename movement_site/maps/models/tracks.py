"""Where journeys go on a map, and where groups have been."""

from fractions import Fraction
from operator import ne

from django.db import models

from movement_site.campaigns.columns import FractionField, check_minute
from movement_site.campaigns.models import HIDDEN, Campaign, Tracked
from movement_site.journeys.models import Day, Journey
from movement_site.maps.models.maps import Map, as_hexes, checked_hexes
from movement_site.roster.models import Entry, Group
from rules.dates.clock import Clock
from rules.journeys.morning import LEFT, RIGHT
from rules.maps.exploring import PartWay
from rules.maps.geometry import DIRECTIONS, Hex, hex_number, read_hex
from rules.maps.road_following import Course
from rules.maps.roadmap import Whereabouts
from rules.text.refusals import require

HEADINGS = {heading: heading.capitalize() for heading in DIRECTIONS}
OTHER_KIND = "A route or a track is of the wrong kind for its map."


def read_whereabouts(place: str, on_road: list[str], *, as_believed: bool = False) -> Whereabouts:
    """Return where a step is on a map of places and roads, from its columns."""
    if not on_road:
        return Whereabouts.at(read_hex(place))
    start, end, road, share, believed_share = on_road
    return Whereabouts(
        read_hex(start), read_hex(end), road, Fraction(believed_share if as_believed else share)
    )


def as_on_road(true: Whereabouts, believed: Whereabouts) -> list[str]:
    """Return a step's `on_road`, for two points on one road."""
    if true.start == true.end:
        return []
    return [hex_number(true.start), hex_number(true.end), true.road, str(true.share), str(believed.share)]


def _are_texts(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(text, str) for text in value)


class Route(Tracked):
    """Where on a map a journey goes. One with no legs is a record of exploring, from the first release."""

    map = models.ForeignKey(Map, models.CASCADE, related_name="routes")
    journey = models.ForeignKey(Journey, models.CASCADE, related_name="routes")
    hexes = models.TextField()
    legs = models.JSONField(default=list, blank=True)  # each a leg's key, and how many half steps it covers
    # On a map with no hexes, `hexes` has places' spots, and this the key of each road between; empty by air.
    roads = models.JSONField(default=list, blank=True)
    begins_at = FractionField(default="0")  # half steps along the first of those, for a party in mid-road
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
        require(_are_texts(self.roads) and FractionField.accepts(self.begins_at), "Its roads cannot be read.")
        if self.roads:
            spots = [checked_hexes(number, most=1)[0] for number in self.hexes.split()]
            is_joined = len(spots) == len(self.roads) + 1 and all(map(ne, spots, spots[1:]))
            require(is_joined and Fraction(self.begins_at) < 2, "Its roads cannot be read.")
        else:
            spots = checked_hexes(self.hexes)
            require(not Fraction(self.begins_at), "Its roads cannot be read.")
        require(sum(halves) == 2 * (len(spots) - 1), unreadable)

    @property
    def course(self) -> Course:
        """Its places and roads. Only for a route on a map with no hexes."""
        return Course(as_hexes(self.hexes), self.roads)

    @classmethod
    def check_arrangement(cls, campaign: Campaign) -> None:
        by_road = ~models.Q(roads=[])
        misplaced = by_road & models.Q(map__has_hexes=True) | ~by_road & models.Q(map__has_hexes=False)
        require(not Route.objects.filter(misplaced, campaign=campaign).exists(), OTHER_KIND)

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
    One with no group and the number 0 is only the GM's word on where a vessel is moored.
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
    # On a map with no hexes, where `place` is the nearest place's spot: the spots that it is going from and
    # to, the road's key, and the share of it that is behind, truly and as believed. Empty if put there.
    on_road = models.JSONField(default=list, blank=True)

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
        checked_hexes(self.place, most=1)
        checked_hexes(self.believed, most=1)
        require(FractionField.accepts(self.along), "Its progress cannot be read.")
        check_minute(self.began_at)
        is_share = FractionField.accepts(self.share) and 0 <= Fraction(self.share) < 1
        require(is_share and self.veer in (0, LEFT, RIGHT), "Its progress cannot be read.")
        require(_are_texts(self.on_road) and len(self.on_road) in (0, 5), "Its road cannot be read.")
        if self.on_road:
            start, end = (checked_hexes(number, most=1) for number in self.on_road[:2])
            are_shares = all(FractionField.accepts(text) and Fraction(text) <= 1 for text in self.on_road[3:])
            is_written = [*map(hex_number, start + end)] == self.on_road[:2]
            require(is_written and start != end and are_shares, "Its road cannot be read.")

    @classmethod
    def check_arrangement(cls, campaign: Campaign) -> None:
        on_a_road, exploring = ~models.Q(on_road=[]), ~models.Q(heading="", unfinished="")
        misplaced = on_a_road & models.Q(map__has_hexes=True) | exploring & models.Q(map__has_hexes=False)
        require(not Step.objects.filter(misplaced, campaign=campaign).exists(), OTHER_KIND)

    @property
    def hex(self) -> Hex:
        return read_hex(self.place)

    @property
    def believed_hex(self) -> Hex:
        """Where the group thinks that it is."""
        return read_hex(self.believed if self.day and self.day.is_secret else self.place)

    def spot_reached(self, *, as_believed: bool = False) -> Hex | None:
        """Return the hex or the spot that it is at, or None if it is part of the way along a road."""
        if not self.on_road:
            return self.believed_hex if as_believed else self.hex
        return self.whereabouts(as_believed=as_believed).place

    def whereabouts(self, *, as_believed: bool = False) -> Whereabouts:
        """Return where it is on a map with no hexes."""
        is_deceived = as_believed and self.day is not None and self.day.is_secret
        return read_whereabouts(self.place, self.on_road, as_believed=is_deceived)

    @property
    def is_astray(self) -> bool:
        """Whether the group believes that it is in another hex, or further along its road."""
        if self.on_road:
            return self.whereabouts(as_believed=True) != self.whereabouts()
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
