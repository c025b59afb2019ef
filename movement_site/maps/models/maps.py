"""Maps, their hexes, and the paths across those."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from itertools import pairwise
from typing import Any

from django.db import models
from django.urls import reverse

from movement_site.campaigns.models import HIDDEN, Campaign, Tracked
from movement_site.campaigns.table_keys import KeyUse
from movement_site.pictures.models import Pictured
from rules.loads.gear import from_thousandths, to_thousandths
from rules.maps import chunks
from rules.maps.geometry import FURTHEST, STEPS, Hex, hex_number, read_hex
from rules.maps.hexmap import LONGEST_LABEL, MAX_PATH_HEXES, PATHS, WATER, Path
from rules.maps.layout import USUAL_LAYOUT, Layout
from rules.pictures.placement import Placement, is_placement
from rules.text.limits import LONGEST_NAME
from rules.text.refusals import Refused, require

WIDEST_HEX = 1000  # miles
SPAN = 100  # of the units of a map with no hexes
SEEN, UNSEEN = "1", "0"
# Where a hex's terrain came from. One that is only there to be guessed counts as guessed.
PAINTED, GUESSED, UNSURE = "p", "g", "?"


def as_numbers(hexes: Iterable[Hex]) -> str:
    """Return hexes as they are stored: "0203 0204"."""
    return " ".join(map(hex_number, hexes))


def as_hexes(numbers: str) -> list[Hex]:
    """Return the hexes that `as_numbers` stored."""
    return [*map(read_hex, numbers.split())]


def checked_hexes(numbers: object, least: int = 1, most: int = MAX_PATH_HEXES) -> list[Hex]:
    """Return stored hexes, or refuse unless there are enough and each is next to the last."""
    try:
        hexes = as_hexes(numbers) if isinstance(numbers, str) else []
    except ValueError:
        hexes = []
    is_unbroken = all(after - before in STEPS for before, after in pairwise(hexes))
    require(least <= len(hexes) <= most and is_unbroken, "Its hexes cannot be read.")
    return hexes


def is_doubled(rows: models.QuerySet[Any], *fields: str) -> bool:
    """Whether two rows are the same in all these fields."""
    return rows.order_by().values(*fields).distinct().count() < rows.count()


def _is_layout(figures: object) -> bool:
    usual = USUAL_LAYOUT._asdict()
    return isinstance(figures, dict) and all(
        name in usual and type(figure) is type(usual[name]) and abs(figure) <= FURTHEST
        for name, figure in figures.items()
    )


class Map(Pictured):
    """A map of hexes, or else of places and roads. Either may lie over a picture.

    A hex map's terrain is in its chunks, and its paths are its lines. On the other kind, the hexes are not
    drawn and have no terrain: the chunks say only what is revealed.
    """

    name = models.CharField(max_length=LONGEST_NAME)
    scale = models.PositiveIntegerField()  # thousandths of a mile a hex; or with no hexes, in `SPAN` units
    has_hexes = models.BooleanField(default=True)
    layout_figures = models.JSONField(default=dict, blank=True)  # those of a Layout that are not as usual
    placement_figures = models.JSONField(default=list, blank=True)  # those of a Placement, with a picture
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
        super().clean()
        is_placed = is_placement(self.placement_figures) if self.picture else self.placement_figures == []
        require(is_placed, "Where its picture lies cannot be read.")
        require(_is_layout(self.layout_figures), "Its layout cannot be read.")
        require(self.has_hexes or self.layout == USUAL_LAYOUT, "Its layout cannot be read.")

    @property
    def hex_miles(self) -> Fraction:
        return from_thousandths(self.scale)

    @property
    def unit_miles(self) -> Fraction:
        """The miles in one of its units, if it has no hexes."""
        return from_thousandths(self.scale) / SPAN

    @property
    def layout(self) -> Layout:
        return Layout(**self.layout_figures)

    @property
    def placement(self) -> Placement | None:
        return Placement(*self.placement_figures) if self.placement_figures else None


class Chunk(Tracked):
    """A square of a map. It holds secrets, so pages read it only through `loading.load_visible_map`."""

    map = models.ForeignKey(Map, models.CASCADE, related_name="chunks")
    across = models.IntegerField()  # these two count squares, not hexes
    down = models.IntegerField()
    terrain = models.TextField(default=chunks.NOTHING * chunks.SIDE**2)  # as `chunks.pack` gives it
    revealed = models.TextField(default=UNSEEN * chunks.SIDE**2)
    origins = models.TextField(default=PAINTED * chunks.SIDE**2)  # a letter a hex, like `revealed`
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
        has_origins = len(self.origins) == chunks.SIDE**2 and {*self.origins} <= {PAINTED, GUESSED, UNSURE}
        require(has_marks and has_origins and chunks.is_packed(self.terrain), "Its terrain cannot be read.")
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

    def hexes_from(self, origin: str) -> set[Hex]:
        """Return those of its hexes that are `PAINTED`, or `GUESSED`, or `UNSURE`."""
        if origin not in self.origins:
            return set()
        marks = zip(chunks.hexes_of(self.square), self.origins, strict=True)
        return {place for place, mark in marks if mark == origin} & self.hexes.keys()

    def origins_with(self, changed: Mapping[Hex, str]) -> str:
        """Return its `origins` column, with a new origin for some hexes."""
        return "".join(map(changed.get, chunks.hexes_of(self.square), self.origins))

    @classmethod
    def check_arrangement(cls, campaign: Campaign) -> None:
        if is_doubled(Chunk.objects.filter(campaign=campaign), "map", "across", "down"):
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
        checked_hexes(self.hexes, least=2)

    @property
    def path(self) -> Path:
        return Path(self.kind, as_hexes(self.hexes), self.name)
