"""A model's `clean` raises only Refused, whatever is in its JSON."""

import json
from contextlib import closing, suppress

import pytest

from movement_site.transfer.campaign_file import checking, layout, reading
from movement_site.transfer.campaign_file.spool import Spool
from rules.registry import SYSTEMS
from rules.text.refusals import Refused
from tests.site.transfer.test_campaign import played

ODD_VALUES = [None, True, 0, -1, 1.5, 10**400, "", "x", [], [[]], [{}], [["x"]], [["x", []]], {}, {"x": []}]


def damaged(value):
    """Yield the value with each of its parts in turn replaced by each odd value."""
    yield from ODD_VALUES
    if isinstance(value, dict):
        for key, part in value.items():
            yield from (value | {key: odd} for odd in damaged(part))
    elif isinstance(value, list) and value:
        yield from ([odd, *value[1:]] for odd in damaged(value[0]))


@pytest.mark.parametrize("system", SYSTEMS)
def test_json_of_any_shape_is_accepted_or_refused(db, django_assert_num_queries, system):
    table = played(system, days=1)
    table.do("encounters", gap=30, party=table.group.pk, foes="")
    text = table.get("export_campaign").text
    with closing(Spool()) as spool, django_assert_num_queries(0):
        contents = reading.read(json.loads(text), spool)
        unsaved = checking._UnsavedRows(contents)
        rows = [
            unsaved.linked(model, values, unsaved.campaign)
            for model, found in (*contents.rows.items(), *contents.remembered.items())
            for values in found
        ]
        for row in (unsaved.campaign, *rows):
            for name, field in layout.columns(type(row)).items():
                if field.get_internal_type() == "JSONField":
                    sound = getattr(row, name)
                    for odd in damaged(sound):
                        setattr(row, name, odd)
                        vars(row).pop("stand_in", None)
                        with suppress(Refused):
                            row.clean()
                    setattr(row, name, sound)
