"""A fight or a chase: who takes part, and what lies on its board."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property

from django.db import models
from django.urls import reverse

from movement_site.campaigns.columns import MALFORMED, FractionField, refusing_invalid
from movement_site.campaigns.models import HIDDEN, Campaign, Tracked
from movement_site.campaigns.table_keys import KeyUse
from movement_site.pictures.models import Pictured
from movement_site.roster.models import Entry
from rules.calculators.inputs import FINEST, Inputs, to_json
from rules.delving.goers import CRAFT
from rules.encounters.cells import MAX_SIDE, CellShape, Paper, is_packed
from rules.encounters.features import GRID_KINDS, LINE_KINDS, FeatureKind
from rules.encounters.intents import Intent
from rules.encounters.meetings import Surprise
from rules.encounters.places import FURTHEST, LEFT, RIGHT
from rules.encounters.scene import LAST_ROUND, Side
from rules.loads.stats import Kind
from rules.pictures.placement import is_placement
from rules.text.limits import LONGEST_NAME
from rules.text.refusals import require

SIDES = {side.value: side.label for side in Side}
HEADINGS = {RIGHT: "To the right", LEFT: "To the left"}
SURPRISED = {
    Surprise.PARTY.value: "The party is surprised",
    Surprise.FOES.value: "The foes are surprised",
    Surprise.BOTH.value: "Both sides are surprised",
}
# What the party has not brought into the place where an encounter is. Nobody rides on it there.
CRAFT_OUTSIDE, ANIMALS_OUTSIDE = "craft", "animals"
LEFT_OUTSIDE = {CRAFT_OUTSIDE: "Vehicles and vessels", ANIMALS_OUTSIDE: "Animals, vehicles and vessels"}
LONGEST_FRACTION = 30
LONGEST_ENDING = 200
CELL_SHAPES = {shape.value: shape.label for shape in CellShape}
FIRST_STAND_IN_ID = 2**63  # beyond any id that the database can give to an entry


def distance_text(distance: Fraction) -> str:
    """Return a distance as it is stored: "40/3" stays exact, as no float would."""
    return str(distance.limit_denominator(FINEST))


def _is_distance(text: str) -> bool:
    """Whether stored text is a place on the board.

    Play may carry a mover well past the furthest place that can be typed.
    """
    return FractionField.accepts(text, signed=True) and abs(Fraction(text)) <= 10 * FURTHEST


def _check_crowding(model: "type[Combatant | Feature]", campaign: Campaign) -> None:
    """Refuse if any encounter has more rows of this model than it may."""
    counts = (
        model.objects.filter(campaign=campaign)
        .order_by()
        .values("encounter")
        .annotate(rows=models.Count("pk"))
    )
    most = model.max_per_encounter
    require(
        not counts.filter(rows__gt=most).exists(),
        f"An encounter holds at most {most} {model._meta.verbose_name_plural}.",
    )


def as_json(declared: Inputs) -> dict[str, object]:
    """Return the inputs that differ from their defaults, for a JSON column."""
    fields = type(declared).model_fields
    return {name: to_json(value) for name, value in declared if value != fields[name].default}


class Encounter(Pictured):
    """A fight or a chase, played round by round on a line or a grid. Its picture is a floor plan.

    It keeps its grid while it is on the line, so moving from one board to the other loses nothing.
    """

    name = models.CharField(max_length=LONGEST_NAME)
    quarry = models.CharField(max_length=10, choices=SIDES, blank=True)  # who flees; empty in a fight
    gap = models.PositiveIntegerField()  # between the sides, at the start
    setting = models.JSONField(default=dict)  # as the system declares it
    # Only where the system's rounds have no rule for surprise, and so no mark for it on a combatant.
    surprise = models.CharField(max_length=10, choices=SURPRISED, blank=True, default="")
    left_outside = models.CharField(max_length=10, choices=LEFT_OUTSIDE, blank=True, default="")
    is_by_side = models.BooleanField(default=False)  # a side's members take their turns in any order
    ending = models.CharField(max_length=LONGEST_ENDING, blank=True, default="")  # empty while it goes on
    hidden = models.BooleanField(default=False)

    is_on_grid = models.BooleanField(default=False)
    cell_shape = models.CharField(max_length=12, choices=CELL_SHAPES, default=CellShape.SQUARES.value)
    columns = models.PositiveSmallIntegerField(default=0)  # 0 until it has had a grid
    rows = models.PositiveSmallIntegerField(default=0)
    placement_figures = models.JSONField(default=list, blank=True)  # those of a Placement, with a picture

    max_per_campaign = 500
    mark = HIDDEN

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("encounter", args=[self.campaign_id, self.pk])

    def clean(self) -> None:
        with refusing_invalid():
            self.campaign.system.rounds.setting.model_validate(self.setting)
        require(self.gap <= FURTHEST, "Its sides start too far apart.")
        super().clean()
        is_placed = is_placement(self.placement_figures) if self.picture else self.placement_figures == []
        require(is_placed, "Where its floor plan lies cannot be read.")
        least = 1 if self.is_on_grid else 0
        require(
            all(least <= side <= MAX_SIDE for side in (self.columns, self.rows)),
            f"A grid has from 1 to {MAX_SIDE} cells each way.",
        )

    @property
    def paper(self) -> Paper:
        """Its grid, with nothing on it."""
        return Paper(CellShape(self.cell_shape), self.columns, self.rows)

    @property
    def feature_kinds(self) -> tuple[FeatureKind, ...]:
        """What can lie on its present board."""
        return GRID_KINDS if self.is_on_grid else LINE_KINDS

    @property
    def summary(self) -> str:
        return f"A chase, with {SIDES[self.quarry].lower()} in flight" if self.quarry else "A fight"

    @property
    def kinds_left_outside(self) -> tuple[Kind, ...]:
        return {"": (), CRAFT_OUTSIDE: CRAFT, ANIMALS_OUTSIDE: (Kind.MOUNT, *CRAFT)}[self.left_outside]

    def precedence_of(self, side: str) -> tuple[bool, bool]:
        """Return a key for the sides' first order: the surprised go last, or else those who flee go first."""
        return side == self.surprise, side != self.quarry

    def start_on_the_line(self, side: str) -> tuple[Fraction, int]:
        """Where a side starts on the line, and its heading. A chase runs to the right."""
        if not self._is_in_front(side):
            return Fraction(0), RIGHT
        return Fraction(self.gap), RIGHT if self.quarry else LEFT

    def start_of(self, side: str) -> tuple[Fraction, int]:
        """Where a side starts on the present board, and its heading.

        On a grid that is open already, it is a quarter of the way in from the left or the right.
        """
        at, heading = self.start_on_the_line(side)
        if self.is_on_grid:
            column = self.columns * (3 if self._is_in_front(side) else 1) // 4
            at = Fraction(self.paper.shape.cell_at(column, self.rows // 2))
        return at, heading

    def _is_in_front(self, side: str) -> bool:
        return side == (self.quarry or Side.FOES)


class Combatant(Tracked):
    """An entry of the roster, or someone made on the spot, who exists only here."""

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="combatants")
    entry = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="combatants")
    # With no entry, these four are as an entry's.
    name = models.CharField(max_length=LONGEST_NAME, blank=True)
    kind = models.CharField(
        max_length=10, blank=True, choices=[(kind.value, kind.capitalize()) for kind in Kind]
    )
    type = models.SlugField(blank=True, db_index=False)
    overrides = models.JSONField(default=dict)

    side = models.CharField(max_length=10, choices=SIDES)
    place = models.IntegerField(default=0)  # in the GM's order
    at = FractionField(max_length=LONGEST_FRACTION, default="0")  # along the line, or its cell's number
    heading = models.SmallIntegerField(default=RIGHT)  # a direction on its board
    round = models.PositiveIntegerField(default=1)  # of its next turn
    memory = models.JSONField(default=dict)  # the combatant's state, as `TurnRules.state` declares it
    intent = models.JSONField(default=dict)  # its last move or its side's order, as an `Intent`
    is_out = models.BooleanField(default=False)
    hidden = models.BooleanField(default=False)

    max_per_campaign = 30_000
    max_per_encounter = 150
    mark = HIDDEN
    hidden_with = ["entry", "encounter"]
    undone_apart = ["place"]  # the GM changes the order unseen, so that must not stop a player's undo
    key_columns = ["kind", "type"]

    class Meta:
        ordering = ["place", "pk"]

    def __str__(self) -> str:
        return self.entry.name if self.entry else self.name

    def clean(self) -> None:
        with refusing_invalid():
            self.campaign.system.rounds.state.model_validate(self.memory)
            Intent.model_validate(self.intent)
        require(_is_distance(self.at), "It is not on the board.")
        require(
            any(self.heading in shape.directions for shape in CellShape),
            "The way that it faces cannot be read.",
        )
        require(0 < self.round <= LAST_ROUND, "Its round is out of range.")
        if not self.entry_id:
            require(self.name and self.kind, "It needs an entry, or a name and a kind of its own.")
            self.stand_in.clean()
        require(self.kind or not self.type, MALFORMED)
        self.check_keys(self.campaign.system)

    def key_uses(self) -> Iterator[KeyUse]:
        if self.type:
            nouns = "combatant on the tracker", "combatants on the tracker"
            yield KeyUse("type", self.type, *nouns, [Kind(self.kind)])

    def replace_key(self, use: KeyUse, key: str) -> None:
        self.type = key
        self.stand_in.replace_key(use, key)  # which refuses a type that its figures do not suit

    @classmethod
    def check_arrangement(cls, campaign: Campaign) -> None:
        _check_crowding(Combatant, campaign)
        enlisted = Combatant.objects.filter(campaign=campaign, entry__isnull=False).order_by()
        places = enlisted.values("encounter", "entry").distinct()
        require(places.count() == enlisted.count(), "Someone would be in an encounter twice.")

    def is_editable_by(self, user_id: int) -> bool:
        return self.entry is not None and self.entry.is_editable_by(user_id)

    @property
    def awaits_rider(self) -> bool:
        return Intent.model_validate(self.intent).awaits_rider

    @property
    def takes_turns(self) -> bool:
        return not (self.is_out or self.awaits_rider)

    @property
    def is_unseen(self) -> bool:
        """Whether it, or its entry, is hidden from the players."""
        return self.hidden or bool(self.entry and self.entry.is_unseen)

    @property
    def bearer_id(self) -> int:
        """Its id in the party that `rules` is given: its entry's, or one that no entry can have."""
        return self.entry_id or FIRST_STAND_IN_ID + self.pk

    @cached_property
    def stand_in(self) -> Entry:
        """The entry that one made on the spot would be. It is never saved."""
        figures = {name: getattr(self, name) for name in ("name", "kind", "type", "overrides")}
        return Entry(campaign=self.campaign, **figures)


class Feature(Tracked):
    """Ground or an obstacle, such as water or a door: a stretch of the line, cells of the grid, or both."""

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="features")
    # The kind of feature. Read it as `kind`.
    ground = models.CharField(max_length=10, choices=[(kind.value, kind.label) for kind in FeatureKind])
    name = models.CharField(max_length=LONGEST_NAME, blank=True)
    start = FractionField(max_length=LONGEST_FRACTION, default="0")
    length = FractionField(max_length=LONGEST_FRACTION, default="0")  # 0 if it is not on the line
    cells = models.TextField(blank=True, default="")  # as `rules.encounters.cells.pack` writes them
    details = models.JSONField(default=dict)  # as the system declares them
    hidden = models.BooleanField(default=False)

    max_per_campaign = 20_000
    max_per_encounter = 40
    mark = HIDDEN
    hidden_with = ["encounter"]

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name or self.kind.label

    @property
    def kind(self) -> FeatureKind:
        return FeatureKind(self.ground)

    @property
    def is_on_the_line(self) -> bool:
        return self.kind in LINE_KINDS and Fraction(self.length) > 0

    def clean(self) -> None:
        schemas = self.campaign.system.rounds.features
        require(self.ground in schemas, MALFORMED)
        with refusing_invalid():
            schemas[self.kind].model_validate(self.details)
        require(_is_distance(self.start) and _is_distance(self.length), "It is not on the board.")
        require(Fraction(self.length) >= 0, "Its length is below 0.")
        require(is_packed(self.cells), "Its cells cannot be read.")

    @classmethod
    def check_arrangement(cls, campaign: Campaign) -> None:
        _check_crowding(Feature, campaign)
