"""A site to measure: a throwaway one that this process fills, served by the real command on loopback."""

import gzip
import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

import django
from django.core.files.base import ContentFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, Client, encode_multipart

from tests.server import Server, serving

SETTINGS = {"DJANGO_SETTINGS_MODULE": "benchmarks.settings", "PYTHONPATH": str(Path(__file__).parents[1])}
CSRF_TOKEN = "b" * 32


class Reply(NamedTuple):
    status_code: int
    sent: bytes  # as it came over the wire
    is_compressed: bool
    revision: str | None
    seconds: float
    location: str | None
    has_event: bool  # for htmx, such as that the campaign has changed

    @property
    def content(self) -> bytes:
        return gzip.decompress(self.sent) if self.is_compressed else self.sent

    @property
    def text(self) -> str:
        return self.content.decode()


@contextmanager
def site(processes: int = 1) -> Iterator[list[Server]]:
    """The models can be imported once this is entered. With DATABASE_URL set, that database is filled."""
    settings = SETTINGS | {name: os.environ[name] for name in ["DATABASE_URL"] if name in os.environ}
    with tempfile.TemporaryDirectory() as folder, ExitStack() as running:
        servers = [running.enter_context(serving(folder, **settings)) for _ in range(processes)]
        os.environ.update(settings, MARCHING_ORDER_DATA_DIR=folder)
        django.setup()
        from django.conf import settings as loaded

        from movement_site.hosting.storage import opening

        loaded.ALLOWED_HOSTS.append("testserver")
        opening.share_secret_key()
        yield servers


class Browser:
    """One signed-in connection that is kept open, and asks for compression, as a browser does."""

    def __init__(self, server: Server, client: Client) -> None:
        self.connection = HTTPConnection(urlsplit(server.url).netloc, timeout=1200)
        self.cookie = f"sessionid={client.cookies['sessionid'].value}; csrftoken={CSRF_TOKEN}"

    def ask(self, path: str, posted: dict[str, object] | None = None, *, htmx: bool = False) -> Reply:
        headers = {"HX-Request": "true"} if htmx else {}
        body = None if posted is None else urlencode(posted | {"csrfmiddlewaretoken": CSRF_TOKEN}).encode()
        if body:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
        return self._send(path, body, headers)

    def upload(self, path: str, data: bytes) -> Reply:
        """Send a file as a form does."""
        posted = {"csrfmiddlewaretoken": CSRF_TOKEN, "file": ContentFile(data, "upload")}
        return self._send(path, encode_multipart(BOUNDARY, posted), {"Content-Type": MULTIPART_CONTENT})

    def _send(self, path: str, body: bytes | None, headers: dict[str, str]) -> Reply:
        headers |= {"Cookie": self.cookie, "Accept-Encoding": "gzip"}
        start = time.perf_counter()
        self.connection.request("POST" if body else "GET", path, body, headers)
        response = self.connection.getresponse()
        sent, seconds = response.read(), time.perf_counter() - start
        is_compressed = response.getheader("Content-Encoding") == "gzip"
        revision, location = response.getheader("Campaign-Revision"), response.getheader("Location")
        has_event = "HX-Trigger" in response.headers
        return Reply(response.status, sent, is_compressed, revision, seconds, location, has_event)


def megabytes(server: Server, *, peak: bool = False) -> float:
    """Return its resident memory, now or at its peak. Only Linux is asked."""
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(status.partition("VmHWM:" if peak else "VmRSS:")[2].split()[0]) * 1024 / 1e6
