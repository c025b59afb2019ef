"""All that goes when some rows are deleted, and the secrets that must outlast them."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import Any

from django.db import models

from movement_site.campaigns import secrecy
from movement_site.campaigns.models import Campaign, DeletedSecret, Tracked
from movement_site.campaigns.secrecy import Snapshot
from movement_site.hosting.storage.bulk import among
from rules.text.refusals import Refused


class Deletion:
    """What deleting some rows would take with it. It is worked out before anything is written."""

    def __init__(self, campaign: Campaign, model: type[models.Model], ids: Collection[int]) -> None:
        self.campaign = campaign
        self.doomed: dict[type[models.Model], dict[int, Snapshot]] = defaultdict(dict)
        self._links: list[tuple[Any, list[int], str]] = []
        self._collect(model, model._default_manager.filter(pk__in=among(ids)))
        self.asked_for = {pk: self.doomed[model][pk] for pk in ids if pk in self.doomed[model]}
        self._doomed_secrets = [
            (marked, row_id)
            for marked in secrecy.markable_models()
            if self.doomed.get(marked)
            for row_id in secrecy.secret_ids(campaign, marked).filter(pk__in=among(self.doomed[marked]))
        ]
        # Only the loss of a secret can reveal another, and few deletions lose one.
        self._unmarked_secrets = {
            marked: set(secrecy.secret_ids(campaign, marked).exclude(**marked.mark))
            for marked in (secrecy.markable_models() if self._doomed_secrets else ())
        }

    def _collect(self, model: type[models.Model], rows: models.QuerySet[Any]) -> None:
        found = {row["id"]: row for row in rows.values() if row["id"] not in self.doomed[model]}
        if any(row["campaign_id"] != self.campaign.pk for row in found.values()):
            raise Refused("That belongs to another campaign.")
        self.doomed[model] |= found
        ids = among(found)
        for link in model._meta.related_objects if found else ():
            other: Any = link.related_model
            pointing = other._default_manager.filter(**{f"{link.field.name}__in": ids})
            if link.on_delete is models.SET_NULL:
                self._links.append((other, list(pointing.values_list("pk", flat=True)), link.field.name))
            else:
                self._collect(other, pointing)

    def unlinked(self) -> Iterator[tuple[list[Tracked], str]]:
        """Yield the rows that stay but point at one that goes, freshly read, with the name of their link."""
        for model, ids, link in self._links:
            if staying := set(ids) - self.doomed.get(model, {}).keys():
                yield list(model._default_manager.filter(pk__in=among(staying))), link

    def exposed(self) -> Iterator[list[Tracked]]:
        """Yield, model by model, the rows that were hidden only through what has now been deleted.

        Models come in the apps' order, so marking entries as they are yielded spares their rolls a mark.
        """
        for model, were_secret in self._unmarked_secrets.items():
            staying = were_secret - self.doomed.get(model, {}).keys()
            if staying and (lost := staying - set(secrecy.secret_ids(self.campaign, model))):
                yield list(model._default_manager.filter(pk__in=among(lost)))

    def remember_secrets(self) -> None:
        """Note which rows were hidden as they went, so that the lines about them stay hidden."""
        DeletedSecret.objects.bulk_create(
            DeletedSecret(campaign=self.campaign, model=model._meta.label_lower, row_id=row_id)
            for model, row_id in self._doomed_secrets
            if model.is_log_subject
        )
