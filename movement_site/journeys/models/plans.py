"""The plan of a journey: its legs, and the stops on them."""

import secrets
from collections.abc import Iterator

from django.conf import settings
from django.db import models
from django.urls import reverse

from movement_site.campaigns.columns import MALFORMED, refusing_invalid
from movement_site.campaigns.models import HIDDEN, Campaign, Tracked
from movement_site.campaigns.table_keys import KeyUse
from movement_site.roster.models import Entry, Group
from rules.calculators.inputs import Inputs, input_specs
from rules.dates.calendar import LAST_DAY
from rules.journeys.hiring import LAND_KINDS, land_types
from rules.journeys.legs import MAX_LEGS, StageKey
from rules.loads.group_speed import TravelMode
from rules.loads.stats import Kind
from rules.text.limits import LONGEST_NAME
from rules.text.refusals import Refused, require


def new_key() -> str:
    """Return a random key for a new leg."""
    return secrets.token_hex(4)


class Journey(Tracked):
    """A plan, and the days played of it. What lies ahead is always derived from the roster as it is now."""

    name = models.CharField(max_length=LONGEST_NAME)
    group = models.ForeignKey(Group, models.SET_NULL, null=True, related_name="journeys")
    options = models.JSONField(default=dict)  # checked by the system's travel options
    deadline = models.PositiveIntegerField(null=True)  # a day of the campaign
    occasion = models.CharField(max_length=LONGEST_NAME, blank=True)  # what the deadline is
    animals_eat = models.BooleanField(default=False)
    crew = models.PositiveIntegerField(default=0)  # eaters who are not on the roster
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    hidden = models.BooleanField(default=False)
    is_current = models.BooleanField(default=False)  # its group is on it, or is still at its end

    max_per_campaign = 500
    mark = HIDDEN
    hidden_with = ["group"]

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("journey", args=[self.campaign_id, self.pk])

    def clean(self) -> None:
        with refusing_invalid():
            self.campaign.system.travel_options.model_validate(self.options)
        require(self.deadline is None or 1 <= self.deadline <= LAST_DAY, "Its deadline is not a date.")

    def is_editable_by(self, user_id: int) -> bool:
        """Whether that player may edit the plan.

        A draft is its author's until the GM sets out on it.
        """
        return self.owner_id == user_id and not (self.is_current or self.days.exists())


class Leg(Tracked):
    """One part of a journey, of one of its system's kinds."""

    journey = models.ForeignKey(Journey, models.CASCADE, related_name="legs")
    key = models.SlugField(default=new_key, db_index=False)  # by which days know it, wherever it is moved
    position = models.PositiveIntegerField()
    name = models.CharField(max_length=LONGEST_NAME, blank=True)
    kind = models.SlugField(db_index=False)  # one of the system's kinds of leg
    details = models.JSONField()  # checked by that kind
    group = models.ForeignKey(Group, models.SET_NULL, null=True, related_name="legs")  # if not the journey's
    vessel = models.ForeignKey(Entry, models.SET_NULL, null=True, related_name="legs")
    hired_vessel = models.SlugField(blank=True, db_index=False)  # or a type from the catalogue
    extra_load = models.PositiveBigIntegerField(default=0)  # in thousandths
    hired_transport = models.SlugField(blank=True, db_index=False, default="")  # a type of vehicle or mount
    is_fed = models.BooleanField(default=False)  # by inns or a ship's table, and not from the packs

    max_per_campaign = 20_000
    hidden_with = ["journey"]
    key_columns = ["details", "hired_vessel", "hired_transport"]

    class Meta:
        ordering = ["position"]

    def __str__(self) -> str:
        return self.name or f"Leg {self.position + 1}"

    def is_editable_by(self, user_id: int) -> bool:
        return self.journey.is_editable_by(user_id)

    def clean(self) -> None:
        system = self.campaign.system
        require(self.kind in system.leg_kinds, "Its system has no such kind of leg.")
        with refusing_invalid():
            system.leg_kinds[self.kind].model_validate(self.details)
        require(
            self.hired_vessel in ("", *system.catalogues[Kind.VESSEL].listings), "No such vessel is for hire."
        )
        if self.hired_transport:
            require(self.hired_transport in land_types(system.catalogues), "No such transport is for hire.")
            require(system.leg_kinds[self.kind].mode is TravelMode.LAND, "Only a land leg can hire that.")
        require(self.vessel or not self.vessel_id, MALFORMED)
        require(not self.vessel or self.vessel.kind == Kind.VESSEL, "What it goes aboard is not a vessel.")

    def key_uses(self) -> Iterator[KeyUse]:
        nouns = "leg of a journey", "legs of journeys"
        if terrain := self.details.get("terrain"):
            yield KeyUse("details", terrain, *nouns)
        if self.hired_vessel:
            yield KeyUse("hired_vessel", self.hired_vessel, *nouns, [Kind.VESSEL])
        if self.hired_transport:
            yield KeyUse("hired_transport", self.hired_transport, *nouns, LAND_KINDS)

    def replace_key(self, use: KeyUse, key: str) -> None:
        setattr(self, use.column, self.details | {"terrain": key} if use.column == "details" else key)

    @classmethod
    def check_arrangement(cls, campaign: Campaign) -> None:
        plans = Leg.objects.filter(campaign=campaign).order_by().values("journey")
        counts = plans.annotate(legs=models.Count("pk"), keys=models.Count("key", distinct=True))
        if counts.exclude(legs=models.F("keys"), legs__lte=MAX_LEGS).exists():
            raise Refused(f"A journey would have the same leg twice, or more than {MAX_LEGS}.")

    @property
    def stage(self) -> StageKey:
        return StageKey(self.kind, self.hired_vessel or self.vessel_id)


class Stop(Tracked):
    """A place on a leg where play halts: a toll, an ambush, or a hazard to roll for."""

    leg = models.ForeignKey(Leg, models.CASCADE, related_name="stops")
    position = models.PositiveIntegerField()
    name = models.CharField(max_length=LONGEST_NAME, blank=True)
    # In thousandths of a mile, or of a day. Empty is the leg's end.
    at = models.PositiveBigIntegerField(null=True)
    hazard = models.SlugField(blank=True, db_index=False)  # one of the system's
    details = models.JSONField(default=dict)  # the hazard's inputs that are the same for everyone
    with_animals = models.BooleanField(default=False)
    hidden = models.BooleanField(default=False)

    max_per_campaign = 20_000
    mark = HIDDEN
    hidden_with = ["leg"]

    class Meta:
        ordering = ["position", "pk"]

    def __str__(self) -> str:
        return self.name or "A stop"

    def is_editable_by(self, user_id: int) -> bool:
        return self.leg.is_editable_by(user_id)

    def clean(self) -> None:
        system = self.campaign.system
        require(self.hazard in ("", *system.hazards), "Its system has no such hazard.")
        calculator = system.calculator(self.hazard)
        schema: type[Inputs] = calculator.inputs if calculator else Inputs
        declared = input_specs(schema)
        require(isinstance(self.details, dict), MALFORMED)
        require(self.details.keys() <= declared.keys(), "It has a detail that its hazard does not ask for.")
        with refusing_invalid():
            for name, value in self.details.items():
                declared[name].check(value)
