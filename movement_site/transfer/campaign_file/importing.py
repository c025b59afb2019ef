"""An import from start to end.

Until it is confirmed, its campaign has no name and no member, so nobody sees it, and an `Upload` stands
for it. A nameless campaign that has lost its upload is swept away.
"""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from typing import IO, Any

from django.db import transaction

from movement_site.accounts.models import User
from movement_site.campaigns.models import Campaign, DeletedSecret, Event, Role, Subject
from movement_site.hosting.storage import bulk
from movement_site.pictures.models import Picture
from movement_site.transfer.campaign_file import checking, reading, saving
from movement_site.transfer.campaign_file.archive import CampaignUpload
from movement_site.transfer.campaign_file.layout import Model, in_link_order, label, own_links
from movement_site.transfer.campaign_file.spool import Spool
from movement_site.transfer.models import NO_LONGER_WAITING, Upload
from rules.text.files import Unreadable

WAITING = b"waiting"  # an upload's data, since its file is not kept


def prepare(file: IO[bytes], user: User) -> Upload:
    """Read, check and store a campaign's file, in place of any that the user has waiting. Raises Unreadable.

    The upload's `answers` then hold its name, the sizes of its tables, its warnings and its pictures.
    """
    sent = CampaignUpload(file)
    with closing(Spool()) as spool:
        contents = reading.read(reading.upgraded(sent.document(spool), sent.json_size), spool)
        checking.check(contents)
        with transaction.atomic():
            Upload.objects.filter(user=user, campaign__name="").delete()
            campaign = Campaign.objects.create(**contents.campaign | {"name": ""})
            upload = Upload.keep(WAITING, user, campaign)
        try:
            sweep()
            saving.fill(campaign, contents, partial(_holding, upload))
            upload.answers = {
                "name": contents.campaign["name"],
                "sizes": {label(model): len(rows) for model, rows in contents.rows.items()},
                "lines": len(contents.events),
                "warnings": contents.warnings,
                "pictures": [picture.pk for picture in sent.store_pictures(contents, user)],
            }
            with _holding(upload):
                upload.save(update_fields=["answers"])
        except Exception:
            upload.delete()
            sweep()
            raise
    return upload


def confirm(upload: Upload) -> None:
    """Give a prepared campaign its name, its pictures and its GM, unless that is done. Raises Unreadable."""
    with _holding(upload):
        if not Campaign.objects.filter(pk=upload.campaign_id or 0, name="").update(
            name=upload.answers["name"]
        ):
            return
        assert upload.campaign
        pictures = upload.answers["pictures"]
        waiting = Picture.objects.filter(importer=upload.user, pk__in=pictures)
        if waiting.update(campaign=upload.campaign, importer=None, was_used=True) < len(pictures):
            raise Unreadable(NO_LONGER_WAITING)
        upload.campaign.memberships.create(user=upload.user, role=Role.GM)


@contextmanager
def _holding(upload: Upload) -> Iterator[None]:
    """Open a transaction in which the upload cannot go, and so its campaign cannot be swept away."""
    with transaction.atomic():
        if not Upload.objects.select_for_update().filter(pk=upload.pk).values_list("pk"):
            raise Unreadable(NO_LONGER_WAITING)
        yield


def sweep() -> None:
    """Delete the campaigns of imports that failed, were replaced, or were not confirmed within a day."""
    waiting = Upload.objects.exclude(campaign=None).values("campaign")
    for campaign in Campaign.objects.filter(name="", memberships=None).exclude(pk__in=waiting):
        _delete_in_batches(Subject, event__campaign=campaign)
        for model in reversed(list[Model]([*in_link_order(), Event, DeletedSecret])):
            _delete_in_batches(model, campaign=campaign)
        campaign.delete()


def _delete_in_batches(model: Model, **owner: Any) -> None:
    rows = model._default_manager.filter(**owner).order_by()
    for link in own_links(model):
        rows.exclude(**{link: None}).update(**{link: None})
    while ids := list(rows.values_list("pk", flat=True)[: saving.ROWS_A_WRITE]):
        started = time.monotonic()
        with transaction.atomic():
            bulk.delete(model, ids)
        time.sleep(time.monotonic() - started)  # SQLite keeps no queue, so others need a gap to get the lock
