"""An import from start to end.

Until it is confirmed, its campaign has no name and no member, so nobody sees it, and an `Upload` stands
for it. A nameless campaign that has lost its upload is swept away.
"""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from typing import IO

from django.db import transaction

from movement_site.accounts.models import User
from movement_site.campaigns.models import Campaign, Role
from movement_site.campaigns.purging import purge
from movement_site.pictures.models import Picture
from movement_site.transfer.campaign_file import checking, reading, saving
from movement_site.transfer.campaign_file.archive import CampaignUpload
from movement_site.transfer.campaign_file.layout import label
from movement_site.transfer.campaign_file.spool import Spool
from movement_site.transfer.models import NO_LONGER_WAITING, Upload
from rules.text.files import Unreadable

WAITING = b"waiting"  # an upload's data, until it is confirmed: its file is not kept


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
        if not Upload.objects.filter(pk=upload.pk, data=WAITING).update(data=b""):
            return
        assert upload.campaign
        Campaign.objects.filter(pk=upload.campaign.pk).update(name=upload.answers["name"])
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
    """Delete the campaigns of imports that failed, were replaced, or were not confirmed within a day.

    That also finishes any deletion that was cut short.
    """
    waiting = Upload.objects.filter(data=WAITING).exclude(campaign=None).values("campaign")
    for campaign in Campaign.objects.filter(name="", memberships=None).exclude(pk__in=waiting):
        purge(campaign)
