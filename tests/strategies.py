"""Inputs for any calculator, and figures for any table, made from their declarations alone."""

from contextlib import suppress
from fractions import Fraction
from math import ceil

from hypothesis import strategies as st

from rules.calculators.inputs import Choice, Exact, Flag, Text, Whole, input_specs
from rules.calculators.lists import KindsOf, ListOf, RowsOf, Several
from rules.journeys.weather import Twelfths
from rules.text.refusals import Refused

LONGEST_LIST = 4

JUNK = st.sampled_from(
    [
        None,
        True,
        -1,
        0.5,
        10**30,
        1e308,
        5e-324,
        "",
        "1",
        "\x00\ud800",
        "x" * 500,
        [],
        [[]],
        [None],
        {},
        {"": {}},
    ]
)


def allowed(spec):
    """Within its bounds: at an edge, as small as in real play, or anywhere."""
    match spec:
        case Twelfths():
            return st.sampled_from(spec.json_schema()["enum"])
        case Exact():
            least = (
                spec.least if spec.above is None else spec.above + (1 if isinstance(spec, Whole) else 1e-6)
            )
            anywhere = (st.integers if isinstance(spec, Whole) else st.floats)(least, spec.most)
            usual = st.integers(max(int(least), spec.above is not None), min(max(int(least), 30), spec.most))
            return usual | usual | st.sampled_from([least, spec.most]) | anywhere
        case Choice():
            return st.sampled_from(list(spec.options))
        case Text():
            return st.text(min_size=1, max_size=spec.longest).filter(str.strip)
        case Several():
            element = st.sampled_from(list(spec.options))
        case ListOf():
            element = allowed(spec.element_spec)
        case RowsOf():
            element = bodies(spec.schema)
        case KindsOf():
            element = st.one_of(bodies(schema, kind=st.just(slug)) for slug, schema in spec.kinds.items())
        case _:
            return st.booleans()
    return st.lists(element, min_size=spec.least, max_size=LONGEST_LIST)


def bodies(schema, **more):
    fields = {name: allowed(spec) for name, spec in input_specs(schema).items()}
    required = {
        name: strategy for name, strategy in fields.items() if schema.model_fields[name].is_required()
    }
    optional = {name: strategy for name, strategy in fields.items() if name not in required}
    return st.fixed_dictionaries(required | more, optional=optional)


def _figure(spec, usual, random):
    """Return a figure within a column's bounds: as often at an edge as not."""
    match spec:
        case Exact():
            least = spec.least if spec.above is None else spec.above + Fraction(1, 1000)
            near = (usual or 1) * random.choice([Fraction(1, 2), 2, 3])
            figure = random.choice([least, spec.most, near, near])
            return ceil(figure) if isinstance(spec, Whole) else Fraction(figure)
        case Choice():
            return random.choice(list(spec.options))
        case Flag():
            return not usual
    return usual


def _changed_once(table, rows, random):
    """Return a table's rows with one changed, added or removed."""
    rows, key = dict(rows), random.choice(list(rows))
    action = random.choice(["change"] * 4 + ["add", "remove"])
    if action == "remove" and len(rows) > 1:
        del rows[key]
    elif action == "add" and getattr(table, "most_own", 0):
        own = f"own_{table.id}_{len(rows)}"
        rows[own] = rows[key] | {"name": own}
    else:
        column = random.choice(list(table.columns))
        rows[key] = rows[key] | {column: _figure(table.columns[column], rows[key][column], random)}
    return rows


def random_ruleset(system, random):
    """Return a ruleset in which most tables are changed within their bounds."""
    values = {}
    for table in system.tables.values():
        rows = {
            key: {column: row.figures[column] for column in table.columns}
            for key, row in table.rows(table.book).items()
        }
        for _ in range(random.choice([0, 2, 4, 12])):
            with suppress(Refused):
                changed = _changed_once(table, rows, random)
                values[table], rows = table.from_rows(changed), changed
    return system.ruleset.changing(values)
