"""The file as it travels: JSON, or a zip of that and the pictures. Only one picture is ever in memory."""

import io
import re
import shutil
import time
import zipfile
import zlib
from collections.abc import Iterator, Mapping, Sequence
from typing import IO, Any, cast

from movement_site.accounts.models import User
from movement_site.pictures import storing
from movement_site.pictures.models import KEY, Picture, Pictured
from movement_site.transfer.campaign_file.layout import MAX_UNPACKED, Document
from movement_site.transfer.campaign_file.parsing import NOT_A_CAMPAIGN, PIECE, parse_in_rows, parse_whole
from movement_site.transfer.campaign_file.reading import Contents, place_of
from movement_site.transfer.campaign_file.spool import Spool
from rules.text import words
from rules.text.files import MAX_BYTES, ZIP, Unreadable, decode

DOCUMENT_NAME = "campaign.json"
# Someone who unpacks the zip and packs it again may put it all in a folder.
PICTURE_NAME = re.compile(rf"(?:[^/]+/)?pictures/({KEY.pattern})\.\w+")
DAMAGED = "The archive is damaged, or has a password."
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)


class _Outbox(io.RawIOBase):
    """Holds what a zip has written until it is taken."""

    held = b""

    def write(self, data: Any) -> int:
        self.held += data
        return len(data)

    def take(self) -> bytes:
        taken, self.held = self.held, b""
        return taken


def streamed(text: IO[bytes], pictures: Sequence[Picture]) -> Iterator[bytes]:
    """Yield, piece by piece, a zip of a campaign's JSON and its pictures. It closes `text`."""
    document = zipfile.ZipInfo(DOCUMENT_NAME, time.localtime()[:6])
    document.compress_type, document.file_size = zipfile.ZIP_DEFLATED, text.seek(0, io.SEEK_END)
    text.seek(0)
    with text, zipfile.ZipFile(outbox := _Outbox(), "w") as archive:
        with archive.open(document, "w") as part:
            while piece := text.read(PIECE):
                part.write(piece)
                yield outbox.take()
        for picture in pictures:
            data, suffix = storing.as_file(picture)
            with archive.open(f"pictures/{picture.key}.{suffix}", "w") as part:
                for start in range(0, len(data), PIECE):
                    part.write(data[start : start + PIECE])
                    yield outbox.take()
    yield outbox.take()


class _InPieces:
    """A file that refuses a long read. A zip's list of parts is read at once, into many times its size."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self.seek, self.tell, self.seekable = file, file.seek, file.tell, file.seekable

    def read(self, size: int = -1) -> bytes:
        if size > 2 * PIECE:
            raise Unreadable(NOT_A_CAMPAIGN)
        return self._file.read(size)


class _Guarded(io.RawIOBase):
    """A part of a zip, which raises Unreadable where it is damaged."""

    def __init__(self, part: IO[bytes]) -> None:
        self._part = part

    def readable(self) -> bool:
        return True

    def read(self, size: int = -1) -> bytes:
        try:
            return self._part.read(size)
        except ZIP_ERRORS:
            raise Unreadable(DAMAGED) from None


class CampaignUpload:
    """A campaign's file as it was sent. Raises Unreadable."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._document: zipfile.ZipInfo | None = None
        self._parts: Mapping[str, zipfile.ZipInfo] = {}
        self.json_size = file.seek(0, io.SEEK_END)
        file.seek(0)
        if file.read(len(ZIP)) != ZIP:
            return
        try:
            self._archive = zipfile.ZipFile(_InPieces(file))
        except ZIP_ERRORS:
            raise Unreadable("The file is damaged or cut short. Save it again.") from None
        parts = [part for part in self._archive.infolist() if not part.filename.startswith("__MACOSX")]
        self._parts = {found[1]: part for part in parts if (found := PICTURE_NAME.fullmatch(part.filename))}
        documents = [part for part in parts if part.filename.endswith(".json")]
        if len(documents) != 1:
            raise Unreadable(NOT_A_CAMPAIGN)
        self._document, self.json_size = documents[0], documents[0].file_size

    def document(self, spool: Spool) -> Document:
        """Return the campaign's JSON, unchecked. A large one must be in UTF-8, and its rows are spooled."""
        self._file.seek(0)
        source = _Guarded(self._opened(self._document, MAX_UNPACKED) if self._document else self._file)
        if self.json_size <= MAX_BYTES:
            # With no size, a zip that understates its part would be unpacked whole.
            return parse_whole(decode(source.read(MAX_BYTES)))
        try:
            with io.TextIOWrapper(cast(IO[bytes], source), "utf-8-sig") as text:
                return parse_in_rows(text, spool)
        except UnicodeDecodeError:
            raise Unreadable("This is not text in UTF-8. Save it as that.") from None

    def store_pictures(self, contents: Contents, user: User) -> list[Picture]:
        """Check and keep the pictures that the rows and the log name, until the import is confirmed.

        One that only the log names may be missing, since a GM can delete those.
        """
        named = {
            state["picture"]
            for event in contents.events
            for row in event["rows"]
            for state in (row["before"], row["after"])
            if state and issubclass(row["model"], Pictured)
        }
        for model, rows in contents.rows.items():
            for row_id, values in rows.items() if issubclass(model, Pictured) else ():
                named.add(values["picture"])
                if values["picture"] and values["picture"] not in self._parts:
                    raise Unreadable(
                        f"{place_of(model, row_id)}: Its picture is not in the file. Import the whole zip."
                    )
        parts = {key: part for key, part in self._parts.items() if key in named}
        if len(parts) > storing.MAX_PER_CAMPAIGN:
            raise Unreadable(f"A campaign holds at most {storing.MAX_PER_CAMPAIGN} pictures.")
        if sum(part.file_size for part in parts.values()) > storing.MAX_IMPORTED_BYTES:
            raise Unreadable(storing.CAMPAIGN_LIMIT)
        files = ((key, self._unpacked(part)) for key, part in parts.items())
        return storing.store_for_import(user, files) if parts else []

    def _unpacked(self, part: zipfile.ZipInfo) -> bytes:
        unpacked = io.BytesIO()
        shutil.copyfileobj(_Guarded(self._opened(part, storing.MAX_IMPORTED_BYTES)), unpacked, PIECE)
        return unpacked.getvalue()

    def _opened(self, part: zipfile.ZipInfo, most: int) -> IO[bytes]:
        if part.file_size > most:
            raise Unreadable(f"The file unpacks to more than {words.number(most >> 20)} MB.")
        # Other methods are unpacked without any limit.
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Unreadable("The archive is packed in an unusual way. Import it as it was exported.")
        try:
            return self._archive.open(part)
        except ZIP_ERRORS:
            raise Unreadable(DAMAGED) from None
