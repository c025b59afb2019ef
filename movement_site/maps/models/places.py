"""The roster's places on a map, and the roads between them."""

from collections.abc import Iterator

from django.db import models
from django.urls import reverse

from movement_site.campaigns.models import Campaign, Tracked
from movement_site.campaigns.table_keys import KeyUse
from movement_site.journeys.models.plans import new_key
from movement_site.maps.models.maps import Map, checked_hexes, is_doubled
from movement_site.maps.models.tracks import Step
from movement_site.roster.models import Place
from rules.calculators.keyed_tables import LONGEST_KEY
from rules.loads.gear import to_thousandths
from rules.maps.geometry import Hex, hex_number, read_hex
from rules.maps.hexmap import CLEAR, LONGEST_LABEL, ROAD, TRAIL, WATER
from rules.maps.roadmap import LONGEST_ROAD, MAX_BENDS, MAX_ROADS, ROAD_KINDS
from rules.text.refusals import require

FURTHEST_POINT = 100_000  # in a map's units, either side of 0
FURTHEST_BEND = 3000  # a little way off the paper


class Marker(Tracked):
    """Where one of the roster's places is on a map."""

    map = models.ForeignKey(Map, models.CASCADE, related_name="markers")
    place = models.ForeignKey(Place, models.CASCADE, related_name="markers")
    # What a step or a route calls it, as a hex is stored. On a map with no hexes this is only an identity,
    # which no other marker there has had, and which stays when the marker is moved.
    spot = models.CharField(max_length=12)
    x = models.IntegerField(default=0)  # these two are for a map with no hexes, in its units
    y = models.IntegerField(default=0)
    # Whether its place, while hidden, is revealed by a group's getting there; and the step that did so.
    is_findable = models.BooleanField(default=False)
    found_by = models.ForeignKey(Step, models.SET_NULL, null=True, blank=True, related_name="finds")

    max_per_campaign = 5000
    hidden_with = ["map", "place"]

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return "A place on the map"

    def get_absolute_url(self) -> str:
        return f"{reverse('map', args=[self.campaign_id, self.map_id])}?place={self.place_id}"

    def clean(self) -> None:
        require(hex_number(checked_hexes(self.spot, most=1)[0]) == self.spot, "Its place cannot be read.")
        require(max(abs(self.x), abs(self.y)) <= FURTHEST_POINT, "Its place cannot be read.")

    @property
    def hex(self) -> Hex:
        return read_hex(self.spot)

    @property
    def point(self) -> tuple[int, int]:
        """Where it is on a map with no hexes."""
        return self.x, self.y

    @property
    def is_secret_until_found(self) -> bool:
        """Whether a group's getting there would reveal it. One that is hidden after it was found stays so."""
        return self.is_findable and self.place.hidden and self.found_by_id is None

    @classmethod
    def check_arrangement(cls, campaign: Campaign) -> None:
        markers = Marker.objects.filter(campaign=campaign)
        require(not is_doubled(markers, "map", "place"), "That place is on the map already.")
        # A hex can hold several places, such as a town and the hoard that is buried in it.
        is_shared = is_doubled(markers.filter(map__has_hexes=False), "map", "spot")
        require(not is_shared, "Another place has been put there since.")


class Road(Tracked):
    """A road, trail, river or sea lane between two places, on a map with no hexes."""

    map = models.ForeignKey(Map, models.CASCADE, related_name="roads")
    key = models.SlugField(default=new_key, db_index=False)  # by which routes and steps know it
    start = models.ForeignKey(Marker, models.CASCADE, related_name="roads_out")  # a river flows from here
    end = models.ForeignKey(Marker, models.CASCADE, related_name="roads_in")
    kind = models.CharField(max_length=10)  # "road", "trail", "river" or "sea"
    terrain = models.CharField(max_length=LONGEST_KEY, default=CLEAR)
    name = models.CharField(max_length=LONGEST_LABEL, blank=True)
    bends = models.JSONField(default=list, blank=True)  # each [x, y], from the start to the end
    typed_length = models.PositiveIntegerField(default=0)  # thousandths of a mile; 0 is as it is drawn

    max_per_campaign = 10_000
    hidden_with = ["start", "end"]
    key_columns = ["terrain"]

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name or f"A {self.kind}"

    def clean(self) -> None:
        require(self.kind in ROAD_KINDS, "Its kind cannot be read.")
        is_dry = self.terrain != WATER and (self.terrain == CLEAR or self.kind in (ROAD, TRAIL))
        require(is_dry, "Its terrain cannot be read.")
        self.check_keys(self.campaign.system)
        require(self.typed_length <= to_thousandths(LONGEST_ROAD), "Its length cannot be read.")
        require(
            isinstance(self.bends, list)
            and len(self.bends) <= MAX_BENDS
            and all(isinstance(bend, list) and [*map(type, bend)] == [int, int] for bend in self.bends)
            and all(max(map(abs, bend)) <= FURTHEST_BEND for bend in self.bends),
            "Its bends cannot be read.",
        )

    def key_uses(self) -> Iterator[KeyUse]:
        if self.kind in (ROAD, TRAIL):
            yield KeyUse("terrain", self.terrain, "road on a map", "roads on maps")

    @property
    def points(self) -> list[tuple[int, int]]:
        """Both its ends, and the bends between."""
        return [self.start.point, *((x, y) for x, y in self.bends), self.end.point]

    @classmethod
    def check_arrangement(cls, campaign: Campaign) -> None:
        own_map, roads = models.F("map"), Road.objects.filter(campaign=campaign)
        sound = roads.filter(start__map=own_map, end__map=own_map).exclude(start=models.F("end"))
        require(sound.count() == roads.count(), "A road must join two places on its own map.")
        is_crowded = (
            roads.order_by().values("map").annotate(count=models.Count("pk")).filter(count__gt=MAX_ROADS)
        )
        require(not is_crowded.exists(), f"A map holds at most {MAX_ROADS:,} roads.")
