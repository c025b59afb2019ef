"""The stated limits, on the real server, directly and behind the documented nginx."""

import json
import resource
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from http.client import HTTPConnection, HTTPSConnection
from urllib.parse import urlencode, urlsplit

import pytest

from movement_site.campaigns.operations.people import MAX_MEMBERS
from movement_site.ui.forms import has_rows
from movement_site.ui.rows import as_data
from rules.calculators.inputs import input_specs
from rules.calculators.lists import KindsOf
from rules.registry import SYSTEMS
from tests import nginx
from tests.server import serving
from tests.site.table import HTMX
from tests.visitor import Reply

LISTS = {
    f"/rules/{system.slug}/{calculator.slug}/": (name, spec)
    for system in SYSTEMS.values()
    for calculator in system.calculators
    for name, spec in input_specs(calculator.inputs).items()
    if has_rows(spec)
}
HUGE = b"x" * 30_000_000


@contextmanager
def open_files_limited_to(soft):
    before = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (soft, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, before)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with ExitStack() as stack:
        with open_files_limited_to(1024):  # as most shells and systemd start it
            running = stack.enter_context(
                serving(tmp_path_factory.mktemp("data"), MARCHING_ORDER_URL=f"https://{nginx.HOST}")
            )
        yield running


@pytest.fixture(scope="module")
def direct(server):
    return partial(HTTPConnection, urlsplit(server.url).netloc, timeout=120)


@pytest.fixture(scope="module")
def proxied(server, tmp_path_factory):
    with nginx.proxying(tmp_path_factory.mktemp("nginx"), server) as (address, trust):
        yield partial(HTTPSConnection, address, context=trust, timeout=120)


def send(connect, address, body=None, headers=None):
    usual = {"Host": nginx.HOST, "X-Forwarded-Proto": "https"}
    with closing(connect()) as connection:
        connection.request("GET" if body is None else "POST", address, body, usual | (headers or {}))
        response = connection.getresponse()
        return Reply(response.status, response.headers, response.read().decode())


def test_everyone_in_a_full_campaign_may_hold_six_connections(direct):
    with open_files_limited_to(2048), ExitStack() as stack:
        for _ in range(MAX_MEMBERS * 6):
            stack.enter_context(closing(direct())).connect()
        assert send(direct, "/rules/").status == 200


@pytest.mark.parametrize("path", LISTS)
def test_a_list_works_to_its_limit_behind_nginx(proxied, monkeypatch, path):
    monkeypatch.setattr("http.client._MAXLINE", 256 * 1024)  # as long a header as Chromium takes
    name, spec = LISTS[path]
    row = {"name": "龍" * 100, "miles": "1", "roll": "5"}
    if isinstance(spec, KindsOf):
        row["kind"] = max(spec.kinds, key=lambda kind: len(input_specs(spec.kinds[kind])))
    rows = min(spec.most, 200)
    typed = send(proxied, f"{path}?{urlencode(as_data(name, [row] * rows))}", headers=HTMX)
    assert typed.status == 200
    address = typed.headers["HX-Replace-Url"]
    assert f"{name}-{rows - 1}-" in address
    # This has every box of every row, and htmx sends it twice.
    again = send(proxied, address, headers=HTMX | {"HX-Current-URL": f"https://{nginx.HOST}{address}"})
    assert again.status == 200
    assert again.headers["HX-Replace-Url"] == address


@pytest.mark.parametrize("route", ["direct", "proxied"])
@pytest.mark.parametrize("is_chunked", [False, True])
def test_a_body_of_any_size_is_refused_in_our_own_words(request, route, is_chunked):
    connect = request.getfixturevalue(route)
    page = send(connect, "/campaigns/1/import/", iter([HUGE]) if is_chunked else HUGE)
    assert page.status == 413
    assert "A file or a pasted text can be at most 5&nbsp;MB" in page.text


@pytest.mark.parametrize("route", ["direct", "proxied"])
def test_a_body_too_large_for_a_picture_is_refused_in_our_own_words(request, route):
    page = send(request.getfixturevalue(route), "/campaigns/1/maps/upload/", HUGE + bytes(10_000_000))
    assert page.status == 413
    assert "A picture can be at most 30&nbsp;MB" in page.text


def test_the_api_refuses_a_body_of_any_size_in_json(proxied):
    reply = send(proxied, "/api/v1/becmi/speed", HUGE, {"Content-Type": "application/json"})
    assert reply.status == 413
    assert json.loads(reply.text) == {"detail": "The body is over the limit of 1 MB."}
