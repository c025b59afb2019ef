"""Backups, restores and crashes, with the real command."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPException
from itertools import count
from queue import Queue
from unittest import mock

import pytest

from movement_site.hosting.backup import restore
from movement_site.hosting.environment import HostingProblem
from movement_site.hosting.storage import locks
from tests.server import manage, refusal, run, serving
from tests.site.hosting.stored import CAMPAIGN, DATABASE, contents, groups, kept_in, sql
from tests.visitor import Visitor


@contextmanager
def writing(server):
    """Three people rename a campaign until the server is killed. Gives a queue of the names acknowledged."""
    acknowledged, cookies = Queue(), Visitor(server).sign_in().cookies

    def write(writer):
        visitor = Visitor(server)
        visitor.cookies.update(cookies)
        for name in (f"{writer}{number}" for number in count()):
            try:
                visitor.do(CAMPAIGN + "settings/", name=name)
            except (OSError, HTTPException):
                return
            acknowledged.put(name)

    with ThreadPoolExecutor(3) as pool:
        writers = pool.map(write, "abc")
        try:
            yield acknowledged
        finally:
            server.process.kill()
        list(writers)


def assert_holds_whole(path, names):
    """Each renaming is in the log, which has no gap, and ends as the campaign stands."""
    log = sql(path, "SELECT revision, sentence FROM campaigns_event WHERE campaign_id = 1 ORDER BY 1")
    [(revision, name)] = sql(path, "SELECT revision, name FROM campaigns_campaign WHERE id = 1")
    assert {f"Renamed the campaign to {name}." for name in names} <= {sentence for _, sentence in log}
    assert [number for number, _ in log] == list(range(1, revision + 1))
    assert log[-1][1] == f"Renamed the campaign to {name}."
    assert sql(path, "PRAGMA integrity_check") == [("ok",)]


def test_a_round_trip_keeps_every_row_and_the_password(data, backup, tmp_path):
    assert "kept" not in run("restore", backup, "--data-dir", tmp_path / "new")
    assert contents(tmp_path / "new" / DATABASE) == contents(data / DATABASE)
    assert contents(tmp_path / "new" / DATABASE)["pictures_tile"]
    with serving(tmp_path / "new") as server:
        assert "Bögenhafen’s 🐴" in Visitor(server).sign_in().get(CAMPAIGN).text


def test_a_restore_keeps_what_it_replaces_and_can_be_taken_back(data, backup):
    sql(data / DATABASE, "UPDATE roster_group SET name = 'Later'")
    kept = kept_in(run("restore", backup, "--data-dir", data))
    assert groups(data / DATABASE) == groups(backup) != {"Later"}
    run("restore", kept, "--data-dir", data)
    assert groups(data / DATABASE) == {"Later"}


def test_a_restore_mends_a_ruined_database_and_keeps_the_ruin(data, backup, tmp_path):
    for part in data.glob(f"{DATABASE}-*"):
        part.unlink()
    (data / DATABASE).write_bytes(ruin := b"ruined " * 1000)
    assert "not a database" in refusal("backup", tmp_path / "new", "--data-dir", data)
    assert not (tmp_path / "new").exists()
    assert (data / kept_in(run("restore", backup, "--data-dir", data))).read_bytes() == ruin
    assert contents(data / DATABASE) == contents(backup)


def test_a_backup_taken_amid_writes_is_whole(data, tmp_path):
    with serving(data) as server, writing(server) as acknowledged:
        earlier = [acknowledged.get(timeout=60) for _ in range(10)]
        run("backup", tmp_path / "live", "--data-dir", data)
    assert [path.name for path in tmp_path.iterdir() if path != data] == ["live"]
    assert_holds_whole(tmp_path / "live", earlier)


def test_a_server_killed_amid_writes_loses_nothing_that_it_acknowledged(data, tmp_path):
    with serving(data) as server, writing(server) as acknowledged:
        names = [acknowledged.get(timeout=60) for _ in range(30)]
    names += acknowledged.queue
    run("restore", data / DATABASE, "--data-dir", tmp_path / "salvaged")
    assert_holds_whole(tmp_path / "salvaged" / DATABASE, names)
    with serving(data) as server:
        assert Visitor(server).sign_in().get(CAMPAIGN).status == 200
    assert_holds_whole(data / DATABASE, names)


def test_a_restore_is_refused_until_the_site_has_stopped(data, backup):
    with serving(data) as server:
        Visitor(server).sign_in().do(CAMPAIGN + "groups/new/", name="Later")
        assert refusal("restore", backup, "--data-dir", data) == "The site is running. Stop it, then restore."
        assert "Later" in groups(data / DATABASE)
        server.process.kill()
    run("restore", backup, "--data-dir", data)
    assert contents(data / DATABASE) == contents(backup)


def test_a_backup_overwrites_nothing(data, backup):
    backup.write_bytes(b"precious")
    assert "exists already" in refusal("backup", backup, "--data-dir", data)
    assert backup.read_bytes() == b"precious"


def test_a_mistyped_path_is_named(data, tmp_path):
    typo = tmp_path / "typo"
    assert refusal("backup", tmp_path / "new", "--data-dir", typo).startswith("There is nothing to back up")
    assert refusal("backup", typo / "new", "--data-dir", data).startswith(f"Cannot write {typo}")
    assert refusal("restore", typo, "--data-dir", data).startswith(f"Cannot read {typo}")
    assert list(tmp_path.iterdir()) == [data]


def rewritten(change):
    return lambda path: path.write_bytes(change(path.read_bytes()))


def edited(*statements):
    return lambda path: [sql(path, statement) for statement in statements]


def another_programs(path):
    path.unlink()
    sql(path, "CREATE TABLE recipes (name)")


UNSEAL = "PRAGMA user_version = 0"
FROM_LATER = (
    "INSERT INTO django_migrations (app, name, applied) VALUES ('roster', '9999_later', '2099-01-01')"
)
SPOILT = {
    "empty": (rewritten(lambda _: b""), "is not a Marching Order backup"),
    "text": (rewritten(lambda _: b"name,kind\n"), "is not a Marching Order backup"),
    "another's": (another_programs, "is not a Marching Order backup"),
    "cut short": (rewritten(lambda whole: whole[: len(whole) // 2]), "is damaged"),
    "header only": (rewritten(lambda whole: whole[:40]), "is damaged"),
    "bad header": (rewritten(lambda whole: whole[:47] + b"\xff" + whole[48:]), "is damaged"),
    "one letter": (rewritten(lambda whole: whole.replace(b"genhafen", b"genhafan", 1)), "is damaged"),
    "lost table": (edited("DROP TABLE django_session", UNSEAL), "is damaged"),
    "lost rows": (edited("DELETE FROM roster_entry", UNSEAL), "is damaged"),
    "later": (edited(FROM_LATER), "is from a later release"),
}


@pytest.mark.parametrize(("spoil", "reason"), SPOILT.values(), ids=SPOILT)
def test_a_bad_file_is_refused_before_the_site_is_touched(backup, spoil, reason, django_db_blocker, settings):
    spoil(backup)
    settings.DATA_DIR = backup.parent
    with (
        django_db_blocker.unblock(),
        mock.patch.object(locks, "turn", side_effect=AssertionError("The file was accepted.")),
        pytest.raises(HostingProblem, match=f"^{re.escape(str(backup))} {reason}"),
    ):
        restore(backup)
    assert list(backup.parent.iterdir()) == [backup]


def test_a_bad_file_gets_one_line_and_changes_nothing(data, backup):
    edited("DROP TABLE django_session", UNSEAL)(backup)  # the last check finds this
    before = contents(data / DATABASE), sorted(data.iterdir())
    assert refusal("restore", backup, "--data-dir", data) == f"{backup} is damaged. Nothing was changed."
    assert (contents(data / DATABASE), sorted(data.iterdir())) == before


def test_a_later_releases_database_is_not_served_but_can_be_rolled_back(data, backup):
    sql(data / DATABASE, FROM_LATER)
    assert "from a later release" in refusal("--port", "0", "--data-dir", data)
    run("restore", backup, "--data-dir", data)
    assert "/reset/" in run("reset-link", "gm", "--data-dir", data)


def test_nothing_is_migrated_under_a_running_site(data, either):
    with serving(data, **either):
        manage(data, "migrate", "sessions", "zero", **either)
        assert "is still serving" in refusal("--port", "0", "--data-dir", data, **either)


def test_a_site_moves_to_postgresql_and_back_with_nothing_lost(data, backup, new_postgresql, tmp_path):
    postgresql = new_postgresql()
    run("restore", backup, "--data-dir", data, **postgresql)
    run("backup", tmp_path / "back", "--data-dir", data, **postgresql)
    assert as_values(tmp_path / "back") == as_values(backup)

    [(spent,)] = sql(backup, "SELECT seq FROM sqlite_sequence WHERE name = 'roster_group'")
    with serving(data, **postgresql) as server:
        Visitor(server).sign_in().do(CAMPAIGN + "groups/new/", name="Later")
        assert "The site is running" in refusal("restore", backup, "--data-dir", tmp_path / "b", **postgresql)
    kept = kept_in(run("restore", backup, "--data-dir", data, **postgresql))
    assert sql(kept, "SELECT id FROM roster_group WHERE name = 'Later'") == [(spent + 1,)]
    with serving(data, **postgresql) as server:
        assert "Later" not in Visitor(server).sign_in().get(CAMPAIGN).text


def as_values(path):
    """PostgreSQL puts JSON's keys in an order of its own, and counts only the ids that it has given out."""
    tables = contents(path)
    tables["sqlite_sequence"] = [row for row in tables["sqlite_sequence"] if row[1] and row[0] in tables]
    return {name: [[_parsed(cell) for cell in row] for row in rows] for name, rows in tables.items()}


def _parsed(cell):
    try:
        return json.loads(cell)
    except (TypeError, ValueError):
        return cell


def test_a_postgresql_backup_taken_amid_writes_is_whole(data, backup, new_postgresql, tmp_path):
    postgresql = new_postgresql()
    run("restore", backup, "--data-dir", data, **postgresql)
    with serving(data, **postgresql) as server, writing(server) as acknowledged:
        earlier = [acknowledged.get(timeout=60) for _ in range(10)]
        run("backup", tmp_path / "live", "--data-dir", data, **postgresql)
    assert_holds_whole(tmp_path / "live", earlier)


def test_a_restore_that_postgresql_rejects_changes_nothing(data, backup, new_postgresql, tmp_path):
    postgresql = new_postgresql()
    run("restore", backup, "--data-dir", data, **postgresql)
    before = groups(backup)
    edited("UPDATE roster_group SET name = hex(zeroblob(500))", UNSEAL)(backup)
    assert "too long" in refusal("restore", backup, "--data-dir", data, **postgresql)
    run("backup", tmp_path / "after", "--data-dir", data, **postgresql)
    assert groups(tmp_path / "after") == before
