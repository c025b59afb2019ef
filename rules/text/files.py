"""What is common to every file that a user brings: its size, its encoding, and refusing it."""

import io
import json
import re
import zipfile

from rules.text import words

MAX_BYTES = 5 * 1024 * 1024
TOO_LARGE = "The file is larger than 5 MB."
TOO_DEEP = "The JSON is nested too deep, or has a number that is too long."
IS_HOUSE_RULES = "This is a file of house rules. Import it from a campaign’s house rules."
ZIP = b"PK\x03\x04"
CAMPAIGN_FORMAT = "marching-order-campaign"
HOUSE_RULES_FORMAT = "marching-order-house-rules"

# Without this list, chardet takes short cp1252 files for other code pages.
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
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
_HOUSE_RULES = re.compile(rf'\s*\{{(?s:.*?)"format"\s*:\s*"{HOUSE_RULES_FORMAT}"')
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19]")
# chardet calls a text binary if it has a Ctrl-Z or a terminal's colour code.
_CONTROLS_TO_SPACES = bytes.maketrans(b"\x1a\x1b", b"  ")


class Unreadable(Exception):
    """A file is refused. The message names the cause, and the row or line if there is one."""


def as_bytes(data: bytes | str) -> bytes:
    """Return a file as it is, or pasted text as a file whose encoding is in no doubt."""
    return data if isinstance(data, bytes) else data.encode("utf-8-sig", "replace")


def check_size(data: bytes) -> None:
    if len(data) > MAX_BYTES:
        raise Unreadable(TOO_LARGE)


def refuse_house_rules(text: str) -> None:
    """Say what a file of house rules is, where it was brought as something else."""
    if _HOUSE_RULES.match(text):
        raise Unreadable(IS_HOUSE_RULES)


def open_archive(data: bytes, most_unpacked: int) -> zipfile.ZipFile:
    """Return a zip archive, unless it is too large. A part that understates its size fails when read."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise Unreadable("The file is damaged or cut short. Save it again.") from None
    if sum(part.file_size for part in archive.infolist()) > most_unpacked:
        raise Unreadable(f"The file unpacks to more than {words.number(most_unpacked >> 20)} MB.")
    return archive


def broken_json(line: int, column: int) -> Unreadable:
    return Unreadable(f"The JSON is broken or cut short at line {line}, column {column}.")


def json_documents(text: str) -> list[object]:
    """Return the documents in a text that has one, a list of them, or one on each line."""
    documents: list[object] = []
    decoder, position = json.JSONDecoder(), 0
    try:
        while start := _NOT_SPACE.search(text, position):
            document, position = decoder.raw_decode(text, start.start())
            documents += document if isinstance(document, list) else [document]
    except json.JSONDecodeError as error:
        raise broken_json(error.lineno, error.colno) from None
    except (RecursionError, ValueError):
        raise Unreadable(TOO_DEEP) from None
    return documents


def decode(data: bytes) -> str:
    """Return the text of a file in Unicode or cp1252, with every line ending in a plain newline."""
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
    """Return the bytes as text, in whichever known encoding they seem to be."""
    import chardet  # large, and needed only when a file comes

    # Only in UTF-16 and UTF-32 are zeros part of the text. Elsewhere they are padding.
    unpadded = data.rstrip(b"\x00")
    sample = (data if b"\x00" in unpadded else unpadded).translate(_CONTROLS_TO_SPACES) or b" "
    encoding = chardet.detect(sample, include_encodings=_ENCODINGS, max_bytes=len(sample))["encoding"]
    if encoding is None:
        raise Unreadable("This is not a text file.")
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        raise Unreadable("This is not text in a known encoding. Save it as UTF-8.") from None
