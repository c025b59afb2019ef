from pathlib import Path

from rules.registry import SYSTEMS

ROOT = Path(__file__).parents[2]


def test_the_site_names_no_rule_system():
    sources = [
        *ROOT.glob("movement_site/**/*.py"),
        *ROOT.glob("movement_site/*/static/*/*.*"),
        *ROOT.glob("templates/**/*.html"),
    ]
    # An upgrade needs a frozen copy of what each system said in the release that it starts from.
    sources = [
        path for path in sources if not (path.match("migrations/_version_*.py") or path.match("*.webp"))
    ]
    assert sources
    assert [
        (path.name, slug) for path in sources for slug in SYSTEMS if slug in path.read_text("utf-8").lower()
    ] == []
