"""The real command under a public URL, with the test as its proxy; and several on one database."""

import shutil
import signal
import time
from contextlib import ExitStack
from urllib.parse import urlsplit

import psycopg
import pytest

from tests.server import manage, once_ready, refusal, run, serving, starting
from tests.visitor import PASSWORD, Visitor

PUBLIC = "https://march.example.org"
HOSTED = {"MARCHING_ORDER_URL": PUBLIC}


def through_proxy(server, client="192.0.2.1", **headers):
    forwarded = {"X-Forwarded-For": client, "X-Forwarded-Proto": "https"}
    return Visitor(server, {"Host": "march.example.org", "Origin": PUBLIC, **forwarded, **headers})


def guess(visitor, password="wrong"):
    return visitor.post("/sign-in/", username="gm", password=password).status


@pytest.fixture(scope="module")
def folder(original, tmp_path_factory):
    return shutil.copytree(original / "unclaimed", tmp_path_factory.mktemp("hosted") / "data")


@pytest.fixture(scope="module")
def hosted(folder):
    with serving(folder, **HOSTED) as server:
        through_proxy(server).claim()
        yield server


def test_djangos_deployment_checks_pass(tmp_path):
    assert "no issues" in manage(tmp_path, "check", "--deploy", "--fail-level", "WARNING", **HOSTED)


def test_cookies_and_browsers_are_kept_to_https(hosted):
    gm = through_proxy(hosted).sign_in()
    assert [gm.cookies[name]["secure"] for name in ("sessionid", "csrftoken")] == [True, True]
    assert gm.get("/").headers["Strict-Transport-Security"] == "max-age=31536000"
    assert Visitor(hosted).get("/rules/").headers["Location"] == f"{PUBLIC}/rules/"


def test_a_health_check_needs_no_proxy(hosted):
    assert Visitor(hosted).get("/healthz").status == 200


def test_other_hosts_and_origins_are_refused(hosted):
    assert through_proxy(hosted, Host="other.example.org").get("/").status == 400
    assert guess(through_proxy(hosted, Origin="https://other.example.org"), PASSWORD) == 403


def test_every_link_has_the_public_url_however_the_site_was_reached(hosted, folder):
    gm = through_proxy(hosted, Host="localhost").sign_in()
    people = gm.do("/campaigns/sample/becmi/").removesuffix("today/") + "people/"
    assert f"{PUBLIC}/join/" in gm.get(gm.do(people, role="player", days=7)).text
    assert hosted.claim_link.startswith(f"{PUBLIC}/claim/")
    assert run("reset-link", "gm", "--data-dir", folder).startswith(f"{PUBLIC}/reset/")


def test_a_strangers_guesses_do_not_lock_out_the_gm(hosted):
    # The stranger gives the GM's address, and the proxy adds the true one.
    stranger = through_proxy(hosted, "192.0.2.1, 198.51.100.7")
    assert [guess(stranger) for _ in range(5)] == [200, 200, 200, 200, 429]
    assert guess(stranger, PASSWORD) == 429
    assert guess(through_proxy(hosted, "192.0.2.1"), PASSWORD) == 302


def test_only_the_proxy_is_believed_about_the_scheme(data):
    with serving(data, "--proxy", "127.0.0.2", **HOSTED) as server:
        assert through_proxy(server).get("/").status == 301


def test_with_no_proxy_nobody_is_believed_about_their_address(data):
    with serving(data) as server:
        guesses = [guess(Visitor(server, {"X-Forwarded-For": f"192.0.2.{number}"})) for number in range(1, 6)]
    assert guesses == [200, 200, 200, 200, 429]


def assert_serve_as_one(folders, **settings):
    with ExitStack() as stack:
        processes = [stack.enter_context(starting(folder, **settings)) for folder in folders]
        first, *others = [once_ready(process) for process in processes]
        gm = Visitor(first).claim()
        campaign = gm.do("/campaigns/sample/becmi/").removesuffix("today/")
        for number, gm.server in enumerate(others):
            assert urlsplit(gm.server.claim_link).path == urlsplit(first.claim_link).path
            gm.do(campaign + "groups/new/", name=f"Scouts {number}")
        gm.server = first
        assert all(f"Scouts {number}" in gm.get(campaign).text for number in range(len(others)))


def test_processes_started_together_share_a_new_data_folder(tmp_path):
    assert_serve_as_one([tmp_path] * 3)


def test_processes_with_folders_of_their_own_share_a_new_postgresql(tmp_path, new_postgresql):
    assert_serve_as_one([tmp_path / name for name in "abc"], **new_postgresql())
    assert not list(tmp_path.rglob("*.sqlite3"))


OTHERS = "FROM pg_stat_activity WHERE datname = current_database() AND pid != pg_backend_pid()"


def test_a_site_outlives_its_connections_to_postgresql_and_still_keeps_a_restore_out(
    tmp_path, backup, new_postgresql
):
    postgresql, own, another = new_postgresql(), tmp_path / "own", tmp_path / "another"
    with (
        serving(own, **postgresql) as server,
        psycopg.connect(postgresql["DATABASE_URL"], autocommit=True) as database,
    ):
        gm = Visitor(server).claim()
        server.process.send_signal(signal.SIGSTOP)  # so that it cannot reconnect yet
        try:
            database.execute(f"SELECT pg_terminate_backend(pid, 60000) {OTHERS}")
            assert "is running" in refusal("restore", backup, "--data-dir", own, **postgresql)
        finally:
            server.process.send_signal(signal.SIGCONT)

        marks = f"SELECT 1 FROM pg_locks WHERE mode = 'ShareLock' AND pid IN (SELECT pid {OTHERS})"
        give_up = time.monotonic() + 120
        while not database.execute(marks).fetchall():
            assert time.monotonic() < give_up, "With no visitor, the site never reconnected."
            time.sleep(0.1)
        assert "is running" in refusal("restore", backup, "--data-dir", another, **postgresql)
        assert all("Your campaigns" in gm.get("/").text for _ in range(8))


def test_a_postgresql_that_cannot_hold_every_name_is_refused(tmp_path, new_postgresql):
    assert "UTF8" in refusal("--port", "0", "--data-dir", tmp_path, **new_postgresql("LATIN1"))
