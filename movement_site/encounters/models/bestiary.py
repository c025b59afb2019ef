"""The GM's own creatures, and the tables of what can be met."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property

from django.db import models

from movement_site.campaigns.columns import FractionField
from movement_site.campaigns.models import GmOnly
from movement_site.campaigns.table_keys import KeyUse
from movement_site.encounters.models.board import LONGEST_FRACTION
from movement_site.roster.models import Place
from rules.calculators.keyed_tables import LONGEST_KEY
from rules.encounters import tables
from rules.encounters.own_creatures import CREATURE_KINDS, MAX_OWN_CREATURES, OwnCreature
from rules.importing.lists import encounters as encounter_lists
from rules.maps.terrain_table import within_sentence
from rules.text.limits import LONGEST_NAME
from rules.text.refusals import Refused, require

UNDERGROUND = encounter_lists.UNDERGROUND
SET_ASIDE = "(aside)"  # which can be no terrain's key
NOT_TERRAINS = {**encounter_lists.NOT_TERRAINS, SET_ASIDE: "Set aside"}


class Creature(GmOnly):
    """A creature of the GM's own, or the GM's speed for one that the system ships."""

    name = models.CharField(max_length=LONGEST_NAME)
    speed = FractionField(max_length=LONGEST_FRACTION)  # a rate, in the system's own measure
    plural = models.CharField(max_length=LONGEST_NAME, blank=True, default="")  # if it is not the usual one
    kind = models.CharField(max_length=10, choices=CREATURE_KINDS, blank=True, default="")

    max_per_campaign = MAX_OWN_CREATURES

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def listed(self) -> OwnCreature:
        """The row as a plain value."""
        return OwnCreature(self.name, Fraction(self.speed), self.plural, self.kind)

    def clean(self) -> None:
        require(FractionField.accepts(self.speed), "Its speed is not a number of the right form.")
        self.listed.check_words()
        try:
            self.campaign.system.meetings.speed.check(Fraction(self.speed))
        except ValueError as error:
            raise Refused(f"Its speed is wrong. {error}", "speed") from None


class EncounterTable(GmOnly):
    """What can be met at a place, in a terrain or underground. With none, it is for anywhere else.

    One that is set aside is never rolled.
    """

    terrain = models.CharField(max_length=LONGEST_KEY, blank=True)
    place = models.ForeignKey(Place, models.CASCADE, null=True, related_name="encounter_tables")
    text = models.TextField(max_length=tables.LONGEST_TABLE)

    max_per_campaign = 200
    key_columns = ["terrain"]

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        if self.place:
            return self.place.name
        return NOT_TERRAINS.get(self.terrain) or self.campaign.system.terrain.names[self.terrain]

    @property
    def where(self) -> str:
        """Where it applies, as that stands in a sentence."""
        if self.terrain == SET_ASIDE:
            return "later use"
        return str(self) if self.place else within_sentence(str(self))

    @cached_property
    def table(self) -> tables.EncounterTable:
        return tables.read_table(self.text)

    def clean(self) -> None:
        self.check_keys(self.campaign.system)
        require(not (self.terrain and self.place_id), "It is for a terrain or for a place, not both.")
        tables.read_table(self.text)

    def key_uses(self) -> Iterator[KeyUse]:
        if self.terrain not in NOT_TERRAINS:
            one = "encounter table (set aside if the replacement has its own)"
            yield KeyUse("terrain", self.terrain, one, "encounter tables")

    def replace_key(self, use: KeyUse, key: str) -> None:
        """Give the table to another terrain, or set it aside if that has one already."""
        is_taken = EncounterTable.objects.filter(campaign=self.campaign_id, terrain=key).exists()
        self.terrain = SET_ASIDE if is_taken else key
