"""What each release stored opens whole in this one."""

import gzip
import html
import json
import re
from itertools import groupby, permutations
from pathlib import Path

import pytest

from movement_site.roster.loading import load_roster
from tests.releases.tracks import seen_by_each_role
from tests.server import manage, run, serving
from tests.site.transfer.test_campaign import imported, stored_in
from tests.visitor import Visitor

RELEASES = sorted(path.parent for path in (Path(__file__).parents[1] / "releases").glob("*/counts.json"))
every_release = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
TABS = ("", "today/", "journeys/", "maps/", "encounters/", "log/", "log/chronicle/", "people/")
COUNT_ROWS = """
import json
from django.apps import apps
print(json.dumps({model.__name__: model.objects.count() for model in apps.get_models()}))
"""
LIST_SPEEDS = """
import json
from movement_site.campaigns.access import Seat
from movement_site.campaigns.models import Membership
from movement_site.roster.loading import load_roster
speeds = {}
for gm in Membership.objects.filter(role="gm"):
    bearers = load_roster(Seat(gm.campaign, gm.user, gm.role)).party.loaded_bearers.values()
    speeds[gm.campaign.system_slug] = sorted(f"{one.name}: {one.load}, {one.rate}" for one in bearers)
print(json.dumps(speeds))
"""
LIST_TRACKS = """
import json
from movement_site.campaigns.access import Seat
from movement_site.campaigns.models import Membership
from tests.releases.tracks import seen_by_each_role
seats = [Seat(gm.campaign, gm.user, gm.role) for gm in Membership.objects.filter(role="gm")]
print(json.dumps({seat.campaign.system_slug: seen_by_each_role(seat) for seat in seats}))
"""


def recorded_speeds(release):
    """By system, each entry's name, load and rate, as that release itself worked them out."""
    return json.loads(release.with_name(f"speeds-{release.name}.json").read_text("utf-8"))


def counted(release, part):
    return json.loads((release / "counts.json").read_text())[part]


def assert_rows_kept(release, part, counts):
    """Steps only grow, since the first release worked out those on a route. Their tracks are checked."""
    recorded = counted(release, part)
    assert counts["Step"] >= recorded.pop("Step")
    assert recorded.items() <= counts.items()


def assert_sees_the_same(release, system, seen):
    """Each role has the days, hexes and tracks that the release itself showed it, and no others.

    The first release had a track for each of a group's journeys. They now follow each other as one.
    """
    recorded = json.loads(release.with_name(f"tracks-{release.name}.json").read_text("utf-8"))[system]
    for role, then in recorded.items():
        for map_then, map_now in zip(then["maps"], seen[role]["maps"], strict=True):
            tracks_then, tracks_now = map_then.pop("tracks"), map_now.pop("tracks")
            assert tracks_now.keys() == tracks_then.keys(), (system, role)
            for group, [track] in tracks_now.items():
                assert track in map(joined, permutations(tracks_then[group])), (system, role)
    assert seen == recorded, system


def joined(tracks):
    return " ".join(place for place, _ in groupby(" ".join(tracks).split()))


def pages(get, root):
    """A campaign's tabs, and each journey, map and encounter that they list."""
    for tab in TABS:
        yield (page := get(root + tab))
        yield from map(get, set(re.findall(rf'href="({root}{tab}\d+/[\w/]*)"', html.unescape(page.text))))


def test_the_first_release_left_rows_of_every_model():
    assert all(counted(RELEASES[0], "site").values())


@every_release
@pytest.mark.parametrize("how", ["as the database", "by restoring"])
def test_its_database_opens(release, how, tmp_path):
    file = tmp_path / ("marching-order.sqlite3" if how == "as the database" else "backup")
    file.write_bytes(gzip.decompress((release / "backup.sqlite3.gz").read_bytes()))
    if how == "by restoring":
        run("restore", file, "--data-dir", tmp_path)
    with serving(tmp_path) as server:
        gm = Visitor(server).sign_in()
        roots = re.findall(r'href="(/campaigns/\d+/)today/"', gm.get("/").text)
        assert (len(roots), {page.status for root in roots for page in pages(gm.get, root)}) == (5, {200})
    rows = json.loads(manage(tmp_path, "shell", "-v0", "-c", COUNT_ROWS))
    assert_rows_kept(release, "site", rows)
    for system, seen in json.loads(manage(tmp_path, "shell", "-v0", "-c", LIST_TRACKS)).items():
        assert_sees_the_same(release, system, seen)
    assert json.loads(manage(tmp_path, "shell", "-v0", "-c", LIST_SPEEDS)) == recorded_speeds(release)


@every_release
@pytest.mark.postgres
def test_its_export_opens(release, db):
    table = imported(gzip.decompress((release / "campaign.json.gz").read_bytes()))
    assert_rows_kept(release, "export", {name: len(rows) for name, rows in stored_in(table).items()})
    assert_sees_the_same(release, table.campaign.system_slug, seen_by_each_role(table.seat))
    assert {page.status_code for page in pages(table.client.get, table.url("roster"))} == {200}
    loaded_bearers = load_roster(table.seat).party.loaded_bearers.values()
    speeds = sorted(f"{one.name}: {one.load}, {one.rate}" for one in loaded_bearers)
    assert speeds == recorded_speeds(release)[table.campaign.system_slug]
