"""Keeps what this release stores, for every later one to open: `python -m tests.releases.make NAME`.

Run it when a release adds a migration or changes the export. Never remake a folder that has been released.
"""

import gzip
import json
import sys
import tempfile
from pathlib import Path

from benchmarks.stage import site
from tests.server import run
from tests.visitor import PASSWORD

folder = Path(__file__).with_name(sys.argv[1])
folder.mkdir()
with site(), tempfile.TemporaryDirectory() as scratch:
    from django.conf import settings
    from django.contrib.sessions.models import Session

    from movement_site.accounts.models import User
    from movement_site.journeys.models import Journey
    from rules.registry import SYSTEMS
    from tests.releases.tracks import seen_by_each_role
    from tests.site.table import Table, everything_stored, sign_up
    from tests.site.test_access import make_rows
    from tests.site.test_secrets import hide_secrets

    gm = User.objects.create_user("gm", password=PASSWORD, is_owner=True)
    tracks = {}
    for slug in SYSTEMS:
        table = Table.new_campaign(gm, slug, sample=True)
        table.do("set_out_on", Journey.objects.get(campaign=table.campaign))
        table.do("play_day", table.group)
        player = table.seat_player(User.objects.filter(username="player").first() or sign_up("player"))
        hide_secrets(table, player)
        if table.campaign.pk == 1:
            make_rows(table, player)
            (folder / "campaign.json.gz").write_bytes(gzip.compress(table.get("export_campaign").content))
        tracks[slug] = seen_by_each_role(table.seat)
    folder.with_name(f"tracks-{folder.name}.json").write_text(json.dumps(tracks, indent=2) + "\n")
    Session.objects.all().delete()
    run("backup", backup := Path(scratch, "backup"), "--data-dir", settings.DATA_DIR)
    (folder / "backup.sqlite3.gz").write_bytes(gzip.compress(backup.read_bytes()))
    stored = everything_stored()
    counts = {
        "site": {name: len(rows) for name, rows in stored.items()},
        "export": {name: sum(row["campaign_id"] == 1 for row in rows) for name, rows in stored.items()},
    }
    (folder / "counts.json").write_text(json.dumps(counts, indent=2) + "\n")
