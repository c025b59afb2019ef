"""Checks a wheel, and the command that was installed from it. `scripts/check-wheel` runs this."""

import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from rules.registry import SYSTEMS
from tests.server import run, serving
from tests.visitor import Visitor

SOURCES = ["movement_site", "rules", "templates"]


def check_contents(wheel):
    listing = ["git", "ls-files", "--cached", "--others", "--exclude-standard", *SOURCES]
    wanted = {
        re.sub("^templates/", "movement_site/templates/", name): Path(name).read_bytes()
        for name in subprocess.check_output(listing, encoding="utf-8").splitlines()
        if Path(name).exists()
    }
    with ZipFile(wheel) as archive:
        held = {name: archive.read(name) for name in archive.namelist() if ".dist-info/" not in name}
    wrong = sorted(name for name in wanted | held if wanted.get(name) != held.get(name))
    assert not wrong, f"Missing from the wheel, stale or stray: {wrong}"


def check_site(command, folder):
    with serving(folder / "data", command=command) as server:
        gm, assets = Visitor(server).claim(), set()
        for slug, system in SYSTEMS.items():
            campaign = gm.do(f"/campaigns/sample/{slug}/").removesuffix("today/")
            tabs = set(re.findall(rf'href="({campaign}[a-z-]+/)"', gm.get(campaign).text))
            assert tabs
            for path in ["/", "/rules/", f"/rules/{slug}/{system.calculators[0].slug}/", campaign, *tabs]:
                page = gm.get(path)
                assert page.status == 200, (path, page.status)
                assets.update(re.findall(r'(?:href|src)="(/static/[^"#]+)', page.text))
        assert "/static/ui/site.css" in assets
        assert [path for path in assets if gm.get(path).status != 200] == []
        run("backup", folder / "backup", "--data-dir", folder / "data", command=command)
    run("restore", folder / "backup", "--data-dir", folder / "restored", command=command)


if __name__ == "__main__":
    wheel, command = sys.argv[1:]
    check_contents(wheel)
    with TemporaryDirectory() as folder:
        check_site(command, Path(folder))
    print(f"{Path(wheel).name} matches the checkout, and serves the site.")
