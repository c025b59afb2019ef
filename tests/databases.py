"""A pytest plugin for running on either database. `-m database` picks the tests that use one."""

import os
import secrets
from urllib.parse import urlsplit

import psycopg
import pytest

FIXTURES = {"db", "transactional_db", "new_postgresql"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if FIXTURES.intersection(item.fixturenames) or item.get_closest_marker("django_db"):
            item.add_marker("database")


@pytest.fixture
def new_postgresql():
    """Makes empty databases beside the one in DATABASE_URL, and gives the setting that selects each."""
    if not (url := os.environ.get("DATABASE_URL")):
        pytest.skip("It needs PostgreSQL: scripts/test-postgres runs it.")
    names = []
    with psycopg.connect(url, autocommit=True) as cluster:

        def create(encoding="UTF8"):
            names.append(f"test_{secrets.token_hex(8)}")
            cluster.execute(f"CREATE DATABASE {names[-1]} TEMPLATE template0 ENCODING {encoding}")
            return {"DATABASE_URL": urlsplit(url)._replace(path=f"/{names[-1]}").geturl()}

        yield create
        for name in names:
            cluster.execute(f"DROP DATABASE {name} WITH (FORCE)")
