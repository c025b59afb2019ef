"""From a file's text to its JSON, a row at a time, so that no table is ever whole in memory."""

import json
import re
from collections.abc import Iterator
from typing import IO, Any

from movement_site.transfer.campaign_file import layout
from movement_site.transfer.campaign_file.layout import Document
from movement_site.transfer.campaign_file.spool import Spool
from rules.text import words
from rules.text.files import TOO_DEEP, Unreadable, broken_json

NOT_A_CAMPAIGN = "This is not a campaign’s file. A sheet or an actor is imported from a campaign’s roster."
PIECE = 1024 * 1024
MARGIN = 16  # a value that ends, or breaks, so near the end of what has been read may only have been cut
MAX_KEYS = 1000
WHOLE_PARTS = ("format", "version", "campaign", "deleted_secrets")
_NOT_SPACE = re.compile(r"\S")


class Parser:
    """Reads a campaign's document. Its log, and each of its tables, becomes `SpooledRows`."""

    def __init__(self, source: IO[str], spool: Spool) -> None:
        self._source, self._spool, self._decoder = source, spool, json.JSONDecoder()
        self._text, self._at = "", 0
        self._line, self._column = 1, 1  # where `_text` starts
        self._rows = self._keys = 0
        self.size = 0  # the characters read so far

    def document(self) -> Document:
        """Return the document, or raise Unreadable."""
        if self._next() != "{":
            raise Unreadable(NOT_A_CAMPAIGN)
        document: Document = {}
        for key in self._object_keys():
            if key == "tables" and self._next() == "{":
                document[key] = {name: self._list() for name in self._object_keys()}
            elif key == "log":
                document[key] = self._list()
            elif key in WHOLE_PARTS:
                document[key] = self._value()
            else:
                self._value()
        if self._next():
            self._value()
            raise Unreadable(NOT_A_CAMPAIGN)
        return document

    def _object_keys(self) -> Iterator[str]:
        """Yield each key of an object. The caller reads its value."""
        for _ in self._members("}"):
            self._keys += 1
            if self._keys > MAX_KEYS:
                raise Unreadable(NOT_A_CAMPAIGN)
            if self._next() != '"':
                raise self._broken(self._at)
            key = self._value()
            self._pass(":")
            yield key

    def _list(self) -> Any:
        """Return a list, spooled, or None for any other value."""
        if self._next() != "[":
            self._value()
            return None
        rows = self._spool.new_rows()
        for _ in self._members("]"):
            self._rows += 1
            if self._rows > layout.MAX_ROWS:
                raise Unreadable(
                    f"The file has more than {words.number(layout.MAX_ROWS)} rows and log lines."
                )
            rows.put(self._rows, self._value())
        return rows

    def _members(self, closer: str) -> Iterator[None]:
        """Stop before each member of the object or list that opens here."""
        self._at += 1
        if self._next() != closer:
            yield
            while self._next() == ",":
                self._at += 1
                yield
        self._pass(closer)

    def _pass(self, mark: str) -> None:
        if self._next() != mark:
            raise self._broken(self._at)
        self._at += 1

    def _next(self) -> str:
        """Go to the next character that is not a space, and return it, or "" at the end."""
        while not (found := _NOT_SPACE.search(self._text, self._at)):
            self._at = len(self._text)
            if not self._read_more():
                return ""
        self._at = found.start()
        return found[0]

    def _value(self) -> Any:
        self._next()
        while True:
            try:
                value, end = self._decoder.raw_decode(self._text, self._at)
            except json.JSONDecodeError as error:
                is_cut = error.pos > len(self._text) - MARGIN or error.msg.startswith("Unterminated")
                if not (is_cut and self._read_more()):
                    raise self._broken(error.pos) from None
            except (RecursionError, ValueError):
                raise Unreadable(TOO_DEEP) from None
            else:
                if end <= len(self._text) - MARGIN or not self._read_more():
                    self._at = end
                    return value

    def _read_more(self) -> bool:
        """Drop what has been parsed, and read at least as much again as is left. Return False at the end."""
        left = len(self._text) - self._at
        if left >= layout.MAX_READ_AT_ONCE:
            raise Unreadable(f"One row or log line is larger than {layout.MAX_READ_AT_ONCE >> 20} MB.")
        if not (more := self._source.read(min(max(left, PIECE), layout.MAX_READ_AT_ONCE - left))):
            return False
        self._line, self._column = self._place_of(self._at)
        self._text, self._at = self._text[self._at :] + more, 0
        self.size += len(more)
        return True

    def _place_of(self, position: int) -> tuple[int, int]:
        """Return the line and column in the file of a position in `_text`."""
        if lines := self._text.count("\n", 0, position):
            return self._line + lines, position - self._text.rindex("\n", 0, position)
        return self._line, self._column + position

    def _broken(self, position: int) -> Unreadable:
        return broken_json(*self._place_of(position))
