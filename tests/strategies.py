"""Inputs for any calculator, made from its declaration alone, as JSON would bring them."""

from hypothesis import strategies as st

from rules.calculators.inputs import Choice, Exact, Text, Whole, input_specs
from rules.calculators.lists import KindsOf, ListOf, RowsOf, Several
from rules.journeys.weather import Twelfths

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
