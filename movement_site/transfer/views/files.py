"""Files on their way in and out."""

from collections.abc import Iterator, Sequence

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpResponse, StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from movement_site.transfer.models import NO_LONGER_WAITING, Upload
from movement_site.ui.http import Request, as_id
from rules.importing.sheets import writer, xlsx

CONTENT_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "json": "application/json",
    "zip": "application/zip",
}


def _saved_as(name: str, suffix: str) -> dict[str, str]:
    disposition = content_disposition_header(True, f"{slugify(name, allow_unicode=True)}.{suffix}")
    return {"Content-Type": CONTENT_TYPES[suffix], "Content-Disposition": disposition or ""}


def download(data: bytes, name: str, suffix: str) -> HttpResponse:
    return HttpResponse(data, headers=_saved_as(name, suffix))


def download_in_pieces(pieces: Iterator[bytes], name: str, suffix: str) -> StreamingHttpResponse:
    return StreamingHttpResponse(pieces, headers=_saved_as(name, suffix))


def download_sheet(rows: Sequence[Sequence[writer.Cell]], name: str, suffix: str) -> HttpResponse:
    """Return rows as a CSV file or a workbook to download."""
    return download(writer.as_csv(rows) if suffix == "csv" else xlsx.write(rows, "Roster"), name, suffix)


def pending_upload(request: Request, uploads: QuerySet[Upload]) -> Upload | None:
    """Return the upload that the address names. If it is gone, return None and say so in a notice."""
    upload = uploads.filter(pk=as_id(request.GET.get("upload", "")) or 0).first()
    if upload is None:
        messages.error(request, NO_LONGER_WAITING)
    return upload


def take(upload: Upload) -> bool:
    """Mark an upload as saved, and return False if another request has saved it already.

    Call it within the transaction that saves it.
    """
    return bool(Upload.objects.filter(pk=upload.pk).exclude(data=b"").update(data=b"", answers={}))
