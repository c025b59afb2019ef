"""Groups, and the entries in them."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any, ClassVar

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.db.models.functions import Coalesce

from movement_site.campaigns.columns import MALFORMED, FractionField, check_minute, refusing_invalid
from movement_site.campaigns.models import HIDDEN, Campaign, Tracked
from movement_site.campaigns.table_keys import KeyUse
from rules.calculators.inputs import input_specs
from rules.dates.calendar import LAST_DAY
from rules.dates.clock import SETTING_OUT, Clock
from rules.loads import nesting
from rules.loads.gear import (
    Stack,
)
from rules.loads.outfit import Outfit
from rules.loads.stats import Catalogue, Kind, StatBlock
from rules.text.limits import LONGEST_NAME, MAX_ENTRIES, MAX_GROUPS
from rules.text.refusals import Refused, require


class Group(Tracked):
    """Entries that travel together, and so have one date and time."""

    name = models.CharField(max_length=LONGEST_NAME)
    hidden = models.BooleanField(default=False)
    day = models.PositiveIntegerField(default=1)  # of the campaign
    minute = FractionField(default=str(SETTING_OUT))  # since midnight
    players_may_move = models.BooleanField(default=False)

    max_per_campaign = MAX_GROUPS
    mark = HIDDEN

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        require(1 <= self.day <= LAST_DAY, f"Its days count from 1 to {LAST_DAY:,}.")
        check_minute(self.minute)

    @property
    def clock(self) -> Clock:
        return Clock(self.day, Fraction(self.minute))

    @clock.setter
    def clock(self, clock: Clock) -> None:
        require(clock.day <= LAST_DAY, "That would pass the last day that can be counted.")
        self.day, self.minute = clock.day, str(clock.minute)


class Entry(Tracked):
    """Anything that moves or carries. Its speed is always derived, never stored."""

    name = models.CharField(max_length=LONGEST_NAME)
    kind = models.CharField(max_length=10, choices=[(kind.value, kind.capitalize()) for kind in Kind])
    type = models.SlugField(blank=True, db_index=False)  # in the system's catalogue; empty if made up
    overrides = models.JSONField(default=dict)  # the stats that the GM set, over its type's and its gear's
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    hidden = models.BooleanField(default=False)
    is_shared = models.BooleanField(default=False)  # its gear is the party's baggage
    group = models.ForeignKey(Group, models.SET_NULL, null=True, related_name="entries")
    position = models.IntegerField(default=0)  # in the marching order
    carried_by = models.ForeignKey("self", models.SET_NULL, null=True, related_name="riders")
    hitched_to = models.ForeignKey("self", models.SET_NULL, null=True, related_name="team")

    max_per_campaign = MAX_ENTRIES
    mark = HIDDEN
    hidden_with = ["group"]
    key_columns = ["kind", "type"]

    class Meta:
        ordering = ["position", "pk"]
        verbose_name_plural = "entries"
        constraints = [
            models.CheckConstraint(
                condition=Q(carried_by=None) | Q(hitched_to=None), name="carried_or_hitched"
            )
        ]

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        require(self.kind in self.campaign.system.catalogues, MALFORMED)
        require(not self.type or self.type in self.catalogue.listings, "Its type is not in the catalogue.")
        require(not (self.carried_by_id and self.hitched_to_id), "It is both carried and hitched.")
        require(isinstance(self.overrides, dict), MALFORMED)
        require(
            self.overrides.keys() <= input_specs(self.catalogue.stat_block).keys(), "It has an unknown stat."
        )
        with refusing_invalid():
            self.catalogue.stat_block.model_validate(self.overrides)  # even those that its type ignores
            self.catalogue.stats(self.type, self.overrides)

    def key_uses(self) -> Iterator[KeyUse]:
        if self.type:
            nouns = f"{self.kind} on the roster", f"{self.kind}s on the roster"
            yield KeyUse("type", self.type, *nouns, [Kind(self.kind)])

    def replace_key(self, use: KeyUse, key: str) -> None:
        self.type = key
        try:
            self.clean()
        except Refused as refusal:
            raise Refused(f"{self} has figures of its own that do not suit that type. {refusal}") from None

    def is_editable_by(self, user_id: int) -> bool:
        return self.owner_id == user_id

    @property
    def is_unseen(self) -> bool:
        """Whether it, or its group, is hidden from the players."""
        return self.hidden or bool(self.group and self.group.hidden)

    @property
    def catalogue(self) -> Catalogue:
        """Its system's types for entries of its kind."""
        return self.campaign.system.catalogues[Kind(self.kind)]

    @cached_property
    def stacks(self) -> Sequence[Stack]:
        """Its gear. This costs a query, so `load_roster` fills it in for all entries at once."""
        return [*map(Stack._make, self.items.values_list(*Stack._fields))] if self.pk else []

    @cached_property
    def outfit(self) -> Outfit:
        return Outfit(self.catalogue, self.type, self.overrides, self.stacks)

    @property
    def stats(self) -> StatBlock:
        return self.outfit.stats

    @property
    def stats_without_gear(self) -> StatBlock:
        """Its type's figures and its overrides, which need no query."""
        return self.catalogue.stats(self.type, self.overrides)

    @property
    def type_label(self) -> str:
        return self.catalogue.listings[self.type].label if self.type else self.kind.capitalize()

    @property
    def parent_id(self) -> int | None:
        return self.carried_by_id or self.hitched_to_id

    @classmethod
    def parents(cls, campaign: Campaign) -> dict[int, int]:
        """Return the id of what carries each entry, or of what it draws."""
        linked = Entry.objects.filter(campaign=campaign).annotate(parent=Coalesce("carried_by", "hitched_to"))
        return dict(linked.exclude(parent=None).values_list("pk", "parent"))

    @classmethod
    def check_arrangement(cls, campaign: Campaign) -> None:
        parents = cls.parents(campaign)
        if culprit := nesting.tangled(parents):
            raise Refused(
                f"{cls._named(culprit)} would end up carrying itself, "
                f"or in a pile more than {nesting.DEEPEST} high."
            )
        groups = dict(Entry.objects.filter(campaign=campaign).values_list("pk", "group"))
        for rider, carrier in parents.items():
            if groups[rider] != groups[carrier]:
                raise Refused(f"{cls._named(rider)} would be on something in another group.")
        hitched = Entry.objects.filter(campaign=campaign, hitched_to__isnull=False)
        if hitched.exclude(kind=Kind.MOUNT, hitched_to__kind=Kind.VEHICLE).exists():
            raise Refused("Only an animal can be hitched, and only to a vehicle.")

    @staticmethod
    def _named(entry_id: int) -> str:
        """Return an entry's name for a refusal, which a player may read."""
        entry = Entry.objects.get(pk=entry_id)
        return "Something" if entry.is_unseen else entry.name


class KindManager(models.Manager[Any]):
    """A manager of the entries of one kind."""

    def __init__(self, kind: Kind) -> None:
        super().__init__()
        self.kind = kind

    def get_queryset(self) -> models.QuerySet[Any]:
        return super().get_queryset().filter(kind=self.kind)


class Character(Entry):
    """An entry that is a person."""

    objects: ClassVar[KindManager] = KindManager(Kind.CHARACTER)

    class Meta:
        proxy = True


class Mount(Entry):
    """An entry that is an animal."""

    objects: ClassVar[KindManager] = KindManager(Kind.MOUNT)

    class Meta:
        proxy = True


class Vehicle(Entry):
    """An entry that is a cart, a wagon or the like."""

    objects: ClassVar[KindManager] = KindManager(Kind.VEHICLE)

    class Meta:
        proxy = True


class Vessel(Entry):
    """An entry that is a boat or a ship."""

    objects: ClassVar[KindManager] = KindManager(Kind.VESSEL)

    class Meta:
        proxy = True
