"""One site, made once by the real command, whose copies spare each test a first start."""

import shutil

import pytest

from tests.server import run, serving
from tests.site.hosting.stored import CAMPAIGN, DATABASE, sql
from tests.site.pictures.drawn import file_of, noise
from tests.visitor import Visitor


@pytest.fixture(scope="session")
def original(tmp_path_factory):
    """A data folder and its backup. The newest group was disbanded, so that its id is spent."""
    folder = tmp_path_factory.mktemp("original")
    with serving(folder / "data") as server:
        shutil.copytree(folder / "data", folder / "unclaimed")
        gm = Visitor(server).claim()
        for system in ("becmi", "wfrp1"):
            gm.do(f"/campaigns/sample/{system}/")
        gm.do(CAMPAIGN + "groups/new/", name="Bögenhafen’s 🐴")
        gm.do(CAMPAIGN + "groups/new/", name="Brief")
        [(newest,)] = sql(folder / "data" / DATABASE, "SELECT max(id) FROM roster_group")
        gm.do(f"{CAMPAIGN}groups/{newest}/disband/")
        # With its padding, it is larger than most addresses take.
        gm.upload(CAMPAIGN + "maps/upload/", "world.png", file_of(noise(60, 40)) + bytes(25 << 20))
    run("backup", folder / "backup", "--data-dir", folder / "data")
    return folder


@pytest.fixture
def data(original, tmp_path):
    return shutil.copytree(original / "data", tmp_path / "a GM’s data #1")


@pytest.fixture
def backup(original, tmp_path):
    return shutil.copyfile(original / "backup", tmp_path / "backup")


@pytest.fixture(params=["SQLite", pytest.param("PostgreSQL", marks=pytest.mark.postgres)])
def either(request, data, backup):
    """The settings for a site with the original's data, in each kind of database."""
    if request.param == "SQLite":
        return {}
    settings = request.getfixturevalue("new_postgresql")()
    run("restore", backup, "--data-dir", data, **settings)
    return settings
