import pytest


@pytest.fixture
def ann(table):
    return table.add("Ann")
