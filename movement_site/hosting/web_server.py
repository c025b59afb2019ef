"""Waitress, with room for a full campaign's browsers, long addresses and uploads that are too large."""

import socket
import sys
from typing import Any

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.urls import Resolver404, resolve
from waitress.buffers import OverflowableBuffer
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import BaseWSGIServer, create_server

MAX_CONNECTIONS = 1500  # a campaign may have 200 people, and a browser holds up to six
MAX_CONNECTIONS_ON_WINDOWS = 500  # it has no poll(), and its select() takes 512 sockets
FILES_FOR_A_CONNECTION = 3  # its socket, and a large request and reply that are spooled to disk
SPARE_FILES = 64  # for the database, locks and templates
LARGEST_HEADERS = 1024 * 1024  # a calculator's address holds all its rows, and htmx sends the last one too


class CappedBuffer(OverflowableBuffer):
    """A request's body, which past its limit is counted but not kept."""

    def __init__(self, overflow: int, limit: int) -> None:
        super().__init__(overflow)
        self.size, self.limit = 0, limit

    def append(self, s: bytes) -> None:
        self.size += len(s)
        if self.size <= self.limit:
            super().append(s)

    def __len__(self) -> int:
        return self.size


class Parser(HTTPRequestParser):
    """Reads any body to its end, so that the site can refuse it in its own words.

    At its own limit waitress hangs up, and a browser that is still sending shows only a broken connection.
    """

    path: str  # once the header is parsed

    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        if self.body_rcv is not None:
            self.body_rcv.buf = CappedBuffer(self.adj.inbuf_overflow, _body_limit(self.path))


def _body_limit(path: str) -> int:
    """Return the most bytes that may be sent to an address."""
    try:
        name = resolve(path).url_name
    except Resolver404:
        name = None
    return settings.LARGER_REQUESTS.get(name or "", settings.DATA_UPLOAD_MAX_MEMORY_SIZE)


class Channel(HTTPChannel):
    """A connection whose requests are read by `Parser`."""

    parser_class = Parser


def create(application: WSGIHandler, listener: socket.socket, **options: Any) -> BaseWSGIServer:
    """Return a server for one listening socket. `options` are waitress's."""
    server = create_server(
        application,
        sockets=[listener],
        connection_limit=_make_room_for_connections(),
        asyncore_use_poll=True,  # select() fails on a file numbered over 1,023
        max_request_header_size=LARGEST_HEADERS,
        max_request_body_size=sys.maxsize,  # CappedBuffer is the limit
        recv_bytes=64 * 1024,  # each read costs a look at every connection
        **options,
    )
    assert isinstance(server, BaseWSGIServer)
    server.channel_class = Channel
    return server


def _make_room_for_connections() -> int:
    """Raise the process's limit on open files as needed, and return the connections that it then allows."""
    if sys.platform == "win32":
        return MAX_CONNECTIONS_ON_WINDOWS
    import resource  # Windows has none

    wanted = MAX_CONNECTIONS * FILES_FOR_A_CONNECTION + SPARE_FILES
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    if soft != resource.RLIM_INFINITY and soft < allowed:
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    return (allowed - SPARE_FILES) // FILES_FOR_A_CONNECTION
