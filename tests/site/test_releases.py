"""What each release stored opens whole in this one."""

import gzip
import html
import json
import re
from itertools import groupby, permutations
from pathlib import Path

import pytest

from tests.releases.roles import loads_seen_by, shown_to_each_role
from tests.releases.tracks import seen_by_each_role
from tests.server import manage, run, serving
from tests.site.test_secrets import MARKER
from tests.site.transfer.test_campaign import imported, stored_in
from tests.visitor import Visitor

RELEASES = sorted(path.parent for path in (Path(__file__).parents[1] / "releases").glob("*/counts.json"))
every_release = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
TABS = ("", "today/", "journeys/", "maps/", "encounters/", "log/", "log/chronicle/", "people/")
READ_BACK = """
import json
from django.apps import apps
from movement_site.campaigns.access import Seat
from movement_site.campaigns.models import Membership
from tests.site.test_releases import facts_of
seats = [Seat(gm.campaign, gm.user, gm.role) for gm in Membership.objects.filter(role="gm")]
rows = {model.__name__: model.objects.count() for model in apps.get_models()}
print(json.dumps([rows, {seat.campaign.system_slug: facts_of(seat) for seat in seats}]))
"""


def facts_of(seat):
    return {
        "speeds": loads_seen_by(seat),
        "tracks": seen_by_each_role(seat),
        "roles": shown_to_each_role(seat),
    }


def recorded(release, name):
    """By system, one kind of fact as that release itself worked it out."""
    return json.loads(release.with_name(f"{name}-{release.name}.json").read_text("utf-8"))


def export_of(release):
    [file] = release.glob("campaign.*")
    return gzip.decompress(file.read_bytes()) if file.suffix == ".gz" else file.read_bytes()


def counted(release, part):
    return json.loads((release / "counts.json").read_text())[part]


def assert_rows_kept(release, part, counts):
    """Steps only grow, since the first release worked out those on a route. Their tracks are checked."""
    then = counted(release, part)
    assert counts["Step"] >= then.pop("Step")
    assert then.items() <= counts.items()


def assert_same_facts(release, system, facts):
    assert facts["speeds"] == recorded(release, "speeds")[system]
    assert_sees_the_same(release, system, facts["tracks"])
    for role, then in recorded(release, "roles")[system].items():
        if (release.name, role) == ("1", "player"):
            # The first release showed players a member of a hidden group, who is now hidden with it.
            then["loads"] = [load for load in then["loads"] if not load.startswith("Turncoat:")]
            then["rows of Entry"] -= 1
        assert {name: facts["roles"][role][name] for name in then} == then, (system, role)


def assert_opens_and_keeps_secrets(get, root, status):
    """Every page opens for a GM and for a player, and only the GM's have the mark of what is hidden."""
    for prefix, is_marked in (("", True), ("/as/player", False)):
        opened = list(pages(get, prefix + root))
        assert {getattr(page, status) for page in opened} == {200}
        assert any(MARKER in page.text.lower() for page in opened) is is_marked, prefix + root


def assert_sees_the_same(release, system, seen):
    """Each role has the days, hexes and tracks that the release itself showed it, and no others.

    The first release had a track for each of a group's journeys. They now follow each other as one.
    """
    by_role = recorded(release, "tracks")[system]
    for role, then in by_role.items():
        for map_then, map_now in zip(then["maps"], seen[role]["maps"], strict=True):
            tracks_then, tracks_now = map_then.pop("tracks"), map_now.pop("tracks")
            assert tracks_now.keys() == tracks_then.keys(), (system, role)
            for group, [track] in tracks_now.items():
                assert track in map(joined, permutations(tracks_then[group])), (system, role)
    assert seen == by_role, system


def joined(tracks):
    return " ".join(place for place, _ in groupby(" ".join(tracks).split()))


def pages(get, root):
    """A campaign's tabs, and each journey, map and encounter that they list."""
    for tab in TABS:
        yield (page := get(root + tab))
        yield from map(get, set(re.findall(rf'href="({root}{tab}\d+/[\w/]*)"', html.unescape(page.text))))


def test_both_releases_are_kept():
    assert [release.name for release in RELEASES] == ["1", "2"]


@every_release
def test_it_left_rows_of_every_model(release):
    assert all(counted(release, "site").values())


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
        assert len(roots) == 5
        for root in roots:
            assert_opens_and_keeps_secrets(gm.get, root, "status")
    rows, facts = json.loads(manage(tmp_path, "shell", "-v0", "-c", READ_BACK))
    assert_rows_kept(release, "site", rows)
    assert facts.keys() == recorded(release, "speeds").keys()
    for system in facts:
        assert_same_facts(release, system, facts[system])


@every_release
@pytest.mark.postgres
def test_its_export_opens(release, db):
    table = imported(export_of(release))
    assert_rows_kept(release, "export", {name: len(rows) for name, rows in stored_in(table).items()})
    assert_same_facts(release, table.campaign.system_slug, facts_of(table.seat))
    assert_opens_and_keeps_secrets(table.client.get, table.url("roster"), "status_code")
