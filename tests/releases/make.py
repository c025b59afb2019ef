"""Keeps what this release stores, for every later one to open: `python -m tests.releases.make NAME`.

Run it when a release adds a migration or changes the export. To make one again before it is released, delete
its folder first. Never remake one that has been released.
"""

import gzip
import json
import sys
import tempfile
from pathlib import Path

from django.test.utils import setup_test_environment

from benchmarks.stage import site
from tests.server import run
from tests.visitor import PASSWORD


def record(path, facts):
    path.write_text(json.dumps(facts, indent=1, ensure_ascii=False) + "\n", "utf-8")


folder = Path(__file__).with_name(sys.argv[1])
folder.mkdir()
with site(), tempfile.TemporaryDirectory() as scratch:
    from django.conf import settings
    from django.contrib.sessions.models import Session

    from movement_site.accounts.models import User
    from rules.registry import SYSTEMS
    from tests.releases.campaigns import add_every_feature, played_sample
    from tests.releases.roles import loads_seen_by, shown_to_each_role
    from tests.releases.tracks import seen_by_each_role
    from tests.site.table import everything_stored, sign_up

    setup_test_environment()  # some of the tests' steps read a page's context
    gm, guest = User.objects.create_user("gm", password=PASSWORD, is_owner=True), sign_up("player")
    seats = {}
    for slug in SYSTEMS:
        table, player = played_sample(gm, guest, slug)
        if table.campaign.pk == 1:
            add_every_feature(table, player)
            (folder / "campaign.zip").write_bytes(table.get("export_campaign").getvalue())
        table.campaign.refresh_from_db()
        seats[slug] = table.seat
    for name, read in {
        "speeds": loads_seen_by,
        "tracks": seen_by_each_role,
        "roles": shown_to_each_role,
    }.items():
        record(folder.with_name(f"{name}-{folder.name}.json"), {slug: read(seats[slug]) for slug in seats})
    Session.objects.all().delete()
    run("backup", backup := Path(scratch, "backup"), "--data-dir", settings.DATA_DIR)
    (folder / "backup.sqlite3.gz").write_bytes(gzip.compress(backup.read_bytes()))
    stored = everything_stored()
    counts = {
        "site": {name: len(rows) for name, rows in stored.items()},
        "export": {name: sum(row["campaign_id"] == 1 for row in rows) for name, rows in stored.items()},
    }
    record(folder / "counts.json", counts)
