"""Deleting a whole campaign, in transactions so short that other campaigns go on playing."""

import time
from array import array

from django.apps import apps
from django.db import models, transaction

from movement_site.campaigns.models import Campaign
from movement_site.hosting.storage import bulk


def purge(campaign: Campaign) -> None:
    """Delete a campaign that nobody can reach any longer. If this is cut short, it can be run again."""
    for model, lookup in reversed(_lookups().items()):
        rows, size = model._base_manager.order_by(), bulk.batch_size(model)
        ids = array("q", rows.filter(**{lookup: campaign.pk}).values_list("pk", flat=True).iterator())
        for start in range(0, len(ids), size):
            with transaction.atomic():
                Campaign.objects.select_for_update().filter(pk=campaign.pk).first()  # two may purge at once
                started = time.monotonic()
                rows.filter(pk__in=bulk.among(ids[start : start + size])).only("pk").delete()
            time.sleep(time.monotonic() - started)  # SQLite keeps no queue, so others need a gap for the lock


def _lookups() -> dict[type[models.Model], str]:
    """Return the lookup from each model to its campaign's id. A model comes after those that it points at."""
    lookups: dict[type[models.Model], str] = {Campaign: "pk"}
    for model in bulk.in_link_order(model for model in apps.get_models() if not model._meta.proxy):
        for field in model._meta.concrete_fields:
            if isinstance(field, models.ForeignKey) and field.related_model in lookups:
                lookups.setdefault(model, f"{field.name}__{lookups[field.related_model]}")
    return lookups
