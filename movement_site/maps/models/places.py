"""The roster's places on a map, and the roads between them."""

from django.db import models

from movement_site.campaigns.models import Tracked
from movement_site.journeys.models.plans import new_key
from movement_site.maps.models.maps import Map
from movement_site.roster.models import Place
from rules.calculators.keyed_tables import LONGEST_KEY
from rules.maps.geometry import Hex, read_hex
from rules.maps.hexmap import CLEAR, LONGEST_LABEL


class Marker(Tracked):
    """Where one of the roster's places is on a map."""

    map = models.ForeignKey(Map, models.CASCADE, related_name="markers")
    place = models.ForeignKey(Place, models.CASCADE, related_name="markers")
    # What a step or a route calls it, as a hex is stored. On a map with no hexes this is only an identity,
    # which no other marker there has had, and which stays when the marker is moved.
    spot = models.CharField(max_length=12)
    x = models.IntegerField(default=0)  # these two are for a map with no hexes, in its units
    y = models.IntegerField(default=0)

    max_per_campaign = 5000
    hidden_with = ["map", "place"]

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return "A place on the map"

    @property
    def hex(self) -> Hex:
        return read_hex(self.spot)


class Road(Tracked):
    """A road, trail, river or sea lane between two places, on a map with no hexes."""

    map = models.ForeignKey(Map, models.CASCADE, related_name="roads")
    key = models.SlugField(default=new_key, db_index=False)  # by which routes and steps know it
    start = models.ForeignKey(Marker, models.CASCADE, related_name="+")  # a river flows from here
    end = models.ForeignKey(Marker, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=10)  # "road", "trail", "river" or "sea"
    terrain = models.CharField(max_length=LONGEST_KEY, default=CLEAR)
    name = models.CharField(max_length=LONGEST_LABEL, blank=True)
    bends = models.JSONField(default=list, blank=True)  # each [x, y], from the start to the end
    typed_length = models.PositiveIntegerField(default=0)  # thousandths of a mile; 0 is as it is drawn

    max_per_campaign = 10_000
    hidden_with = ["start", "end"]

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name or f"A {self.kind}"
