"""A large roster goes in and comes out in bulk."""

from benchmarks.large_roster import import_and_export


def test_the_queries_of_an_import_and_an_export_do_not_follow_the_entries(db):
    small, large = import_and_export(2), import_and_export(20)
    assert large["XLSX"][1] == small["XLSX"][1]
    assert large["import"][1] < small["import"][1] + 12  # SQLite takes about 50 rows in one statement
