"""From a file's text to its JSON. A large one is read a row at a time, so no table is whole in memory."""

import sys
from collections.abc import Iterator
from typing import IO, Any

import ijson

from movement_site.transfer.campaign_file import layout
from movement_site.transfer.campaign_file.layout import Document
from movement_site.transfer.campaign_file.spool import Spool, SpooledRows
from rules.text import words
from rules.text.files import TOO_DEEP, Unreadable, json_documents

NOT_A_CAMPAIGN = "This is not a campaign’s file. A sheet or an actor is imported from a campaign’s roster."
PIECE = 1024 * 1024
MAX_TABLES = 1000
WHOLE_PARTS = ("format", "version", "campaign", "deleted_secrets")

Token = tuple[str, Any]  # one of ijson's events, such as ("start_map", None) or ("number", 3)


def parse_whole(text: str) -> Document:
    """Return a small file's document. Unlike ijson, this can say in which column the JSON is broken."""
    match json_documents(text):
        case [dict(document)]:
            return document
    raise Unreadable(NOT_A_CAMPAIGN)


def parse_in_rows(text: IO[str], spool: Spool) -> Document:
    """Return a large file's document, in which the log and each table are `SpooledRows`."""
    lines = _Lines(text)
    try:
        return _Spooler(lines, spool).document()
    except ijson.JSONError as error:
        if "overflow" in str(error).partition("\n")[0]:
            raise Unreadable(f"A number at line {lines.number} is too large.") from None
        raise Unreadable(f"The JSON is broken or cut short at line {lines.number}.") from None
    except RecursionError:
        raise Unreadable(TOO_DEEP) from None


class _Lines:
    """Hands a text to ijson a line at a time, since ijson neither counts lines nor limits a value's size."""

    def __init__(self, text: IO[str]) -> None:
        self._text, self._has_line_ended = text, True
        self.number = 0
        self.row_size = 0  # the characters read since a row was last finished

    def read(self, size: int) -> bytes:
        if not size:  # ijson asks for nothing, to learn whether it is given bytes
            return b""
        piece = self._text.readline(size)
        if self._has_line_ended:
            self.number += 1
        self._has_line_ended = piece.endswith("\n")
        self.row_size += len(piece)
        if self.row_size > layout.MAX_READ_AT_ONCE:
            raise Unreadable(f"One row or log line is larger than {layout.MAX_READ_AT_ONCE >> 20} MB.")
        return piece.encode()


class _Spooler:
    """Builds a document from ijson's tokens, and puts each row into the spool as soon as it is whole."""

    def __init__(self, lines: _Lines, spool: Spool) -> None:
        self._lines, self._spool = lines, spool
        self._tokens: Iterator[Token] = ijson.basic_parse(lines, buf_size=PIECE, use_float=True)
        self._table_count = self._row_count = 0

    def document(self) -> Document:
        if next(self._tokens)[0] != "start_map":
            raise Unreadable(NOT_A_CAMPAIGN)
        document: Document = {}
        for key, first in self._members():
            if key == "tables" and first[0] == "start_map":
                document[key] = {name: self._table(opening) for name, opening in self._members()}
            elif key == "log":
                document[key] = self._table(first)
            elif key in WHOLE_PARTS:
                document[key] = self._row(first)
            else:
                self._row(first)
        next(self._tokens, None)  # which raises if anything follows the document
        return document

    def _table(self, first: Token) -> SpooledRows | None:
        """Return a list, spooled, or None for any other value."""
        self._table_count += 1
        if self._table_count > MAX_TABLES:
            raise Unreadable(NOT_A_CAMPAIGN)
        if first[0] != "start_array":
            self._row(first)
            return None
        rows = self._spool.new_rows()
        for opening in self._elements():
            self._row_count += 1
            if self._row_count > layout.MAX_ROWS:
                most = words.number(layout.MAX_ROWS)
                raise Unreadable(f"The file has more than {most} rows and log lines.")
            rows.put(self._row_count, self._row(opening))
        return rows

    def _row(self, first: Token) -> Any:
        value = self._value(first)
        self._lines.row_size = 0
        return value

    def _value(self, first: Token) -> Any:
        kind, scalar = first
        if kind == "start_map":
            # A line of the log can repeat the same keys for thousands of rows.
            return {sys.intern(key): self._value(opening) for key, opening in self._members()}
        if kind == "start_array":
            return [self._value(opening) for opening in self._elements()]
        return scalar

    def _members(self) -> Iterator[tuple[str, Token]]:
        """Yield each key of the object that has just opened, with the first token of its value."""
        for _, key in iter(self._tokens.__next__, ("end_map", None)):
            yield key, next(self._tokens)

    def _elements(self) -> Iterator[Token]:
        """Return the first token of each value in the list that has just opened."""
        return iter(self._tokens.__next__, ("end_array", None))
