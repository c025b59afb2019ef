"""The real command when it is stopped, killed, or short of room."""

import shutil
import signal

import pytest

from movement_site.hosting.storage import scratch
from tests.server import killed_at, manage, run, serving
from tests.site.hosting.stored import CAMPAIGN, DATABASE, contents, groups, kept_in
from tests.visitor import Visitor

# Its tables have been made by then, and Django's own command has committed them.
RECORDING_A_MIGRATION = (
    "django.db.migrations.recorder.MigrationRecorder.record_applied",
    "arguments[1] == 'maps'",
)
# Migrating backwards is only a way to get an older database, whose tables could not hold these.
FORGET_THE_NEWER_ROWS = """
from django.apps import apps
apps.get_model("roster.item").objects.filter(bearer=None).delete()
for label in ("maps.step", "campaigns.event"):
    apps.get_model(label).objects.all().delete()
"""


def working_copies(folder):
    return list(folder.rglob(f"{scratch.PREFIX}*"))


@pytest.mark.parametrize("database", ["SQLite", pytest.param("PostgreSQL", marks=pytest.mark.postgres)])
def test_a_first_start_that_was_killed_starts_again(request, database, tmp_path):
    settings = {} if database == "SQLite" else request.getfixturevalue("new_postgresql")()
    killed_at(*RECORDING_A_MIGRATION, "--port", "0", "--data-dir", tmp_path, **settings)
    with serving(tmp_path, **settings) as server:
        assert Visitor(server).claim().get("/").status == 200
    assert not (tmp_path / "backups").exists()


def test_an_upgrade_is_backed_up_first_and_survives_a_kill_and_its_backup_restores(data, either, tmp_path):
    manage(data, "shell", "-c", FORGET_THE_NEWER_ROWS, **either)
    assert "journeys_leg" in contents(kept_in(manage(data, "migrate", "journeys", "zero", **either)))
    killed_at(*RECORDING_A_MIGRATION, "--port", "0", "--data-dir", data, **either)
    with serving(data, **either) as server:
        older = kept_in(server.printed)
        assert Visitor(server).sign_in().get(CAMPAIGN + "maps/").status == 200
    assert "journeys_leg" not in contents(older)
    run("reset-link", "gm", "--data-dir", data, **either)  # opens the database as a start does
    assert len(list((data / "backups").iterdir())) == 3

    run("restore", older, "--data-dir", tmp_path / "new")
    assert contents(tmp_path / "new" / DATABASE)["journeys_leg"] == []
    assert "Bögenhafen’s 🐴" in groups(tmp_path / "new" / DATABASE)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM], ids=["Ctrl+C", "SIGTERM"])
def test_a_stopped_site_leaves_one_whole_file(data, tmp_path, stop):
    with serving(data) as server:
        Visitor(server).sign_in().do(CAMPAIGN + "groups/new/", name="Later")
        server.process.send_signal(stop)
        assert server.process.wait(60) == 0
    assert [path.name for path in data.glob(f"{DATABASE}*")] == [DATABASE]
    assert "Later" in groups(shutil.copy(data / DATABASE, tmp_path))


def test_a_backup_needs_no_room_in_the_data_folder(data, backup, tmp_path):
    # SQLite follows no link to make one of these, so it fails to make them, as it does on a full disk.
    for name in ("turn.lock-journal", "secret_key.lock-journal", f"{DATABASE}-shm"):
        (data / name).symlink_to(tmp_path / "nowhere")
    run("backup", tmp_path / "rescued", "--data-dir", data)
    assert contents(tmp_path / "rescued") == contents(backup)


def test_a_killed_backup_or_restore_is_cleared_away_by_the_next(data, backup, tmp_path):
    sealing = ("movement_site.hosting.storage.files.seal", "True")
    killed_at(*sealing, "backup", tmp_path / "new", "--data-dir", data)
    killed_at(*sealing, "restore", backup, "--data-dir", data)
    assert {path.parent for path in working_copies(tmp_path)} == {tmp_path, data, data / "backups"}
    run("backup", tmp_path / "new", "--data-dir", data)
    assert working_copies(tmp_path) == []


def test_a_working_copy_that_is_in_use_is_not_cleared(tmp_path):
    with scratch.folder_in(tmp_path) as folder:
        scratch.clear_abandoned(tmp_path)
        assert folder.exists()
