"""What is common to every file that a user brings: its size, its encoding, and refusing it."""

import codecs
import io
import json
import re
import zipfile

from rules import words

MOST_BYTES = 5 * 1024 * 1024
TOO_LARGE = "The file is larger than 5 MB."
ZIP = b"PK\x03\x04"
CAMPAIGN_FORMAT = "marching-order-campaign"

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_SIGNATURES = {
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
    ZIP: "a workbook or a zip archive",
    b"\x1f\x8b": "a compressed archive",
    b"{\\rtf": "a word processor's document",
    b"SQLite format": "a database",
}
_NOT_SPACE = re.compile(r"\S")
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19]")


class Unreadable(Exception):
    """A file is refused. The message names the cause, and the row or line if there is one."""


def check_size(data: bytes) -> None:
    if len(data) > MOST_BYTES:
        raise Unreadable(TOO_LARGE)


def open_archive(data: bytes, most_unpacked: int) -> zipfile.ZipFile:
    """A part that is larger than it says fails when it is read."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise Unreadable("The file is damaged or cut short. Save it again.") from None
    if sum(part.file_size for part in archive.infolist()) > most_unpacked:
        raise Unreadable(f"The file unpacks to more than {words.number(most_unpacked >> 20)} MB.")
    return archive


def json_documents(text: str) -> list[object]:
    """One document, a list of them, or one on each line."""
    documents: list[object] = []
    decoder, at = json.JSONDecoder(), 0
    try:
        while start := _NOT_SPACE.search(text, at):
            document, at = decoder.raw_decode(text, start.start())
            documents += document if isinstance(document, list) else [document]
    except json.JSONDecodeError as error:
        raise Unreadable(
            f"The JSON is broken or cut short at line {error.lineno}, column {error.colno}."
        ) from None
    except (RecursionError, ValueError):
        raise Unreadable("The JSON is nested too deep, or has a number that is too long.") from None
    return documents


def decode(data: bytes) -> str:
    """By its byte order mark; else UTF-16, UTF-8 or cp1252. Every line then ends in a plain newline."""
    check_size(data)
    for signature, kind in _SIGNATURES.items():
        if data.startswith(signature):
            raise Unreadable(f"This is {kind}, not a text file.")
    text = _text(data).lstrip("\ufeff").rstrip("\x00\x1a")  # old Windows tools end a file with Ctrl-Z
    if _BINARY.search(text):
        raise Unreadable("This is not a text file.")
    if not text.strip():
        raise Unreadable("The file is empty.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _text(data: bytes) -> str:
    marked = next((encoding for mark, encoding in _MARKS if data.startswith(mark)), None)
    for encoding in [marked] if marked else [*_unmarked_utf16(data), "utf-8", "cp1252"]:
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    raise Unreadable("This is not text in a known encoding. Save it as UTF-8.")


def _unmarked_utf16(data: bytes) -> list[str]:
    """Latin text in UTF-16 has a zero in most of its high bytes."""
    start = data[:400]
    high_bytes = {"utf-16-le": start[1::2], "utf-16-be": start[::2]}
    return [encoding for encoding, high in high_bytes.items() if high.count(0) * 2 > len(high)]
