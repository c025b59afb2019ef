import io
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook
from pydantic import ValidationError

from rules.calculators.inputs import Choice, Exact, Whole, input_specs, to_json
from rules.importing.sheets import writer, xlsx
from rules.importing.sheets.template import template
from rules.interface.records import EntryRecord, GroupRecord, ItemRecord, RosterRecord
from rules.loads.gear import State
from rules.loads.stats import Kind
from rules.registry import SYSTEMS
from tests.rules.importing.sheets import read

SAVERS = {"csv": writer.as_csv, "xlsx": lambda rows: xlsx.write(rows, "Roster")}
NAMES = st.sampled_from(
    [
        *("Mule", "mule", "Mule #1", "Backpack", "iron rations", "Chain mail", "Gold coins", "Zoë; Ann, Bo"),
        "Bag of holding",
        *("=1+1", "'=1+1", "-", "@x", "+1", '"', "Total", "None", "Name", "character", "007", "1,200", "# x"),
    ]
)
AMOUNTS = st.sampled_from([0, 1, 500, 1125, 1200, 1_200_000, 9_999_999_999])
DAYS = st.sampled_from([0, 1125, 7000])


def value_of(spec):
    if isinstance(spec, Exact):
        finer = [] if isinstance(spec, Whole) else [Fraction(4, 3), Fraction(9, 8)]
        return st.sampled_from([spec.most, *finer]).map(to_json)
    return st.sampled_from(list(spec.options)) if isinstance(spec, Choice) else st.booleans()


@st.composite
def gear(draw, system):
    things = st.builds(
        ItemRecord,
        *(NAMES, st.integers(0, 2000), AMOUNTS, AMOUNTS, st.sampled_from(State), NAMES | st.just("")),
        is_container=st.booleans(),
        capacity=AMOUNTS,
        has_weightless_contents=st.booleans(),
        food_days=DAYS,
        eaten=DAYS,
        counts_as=st.sampled_from(["", *system.gear_roles]),
        is_magic=st.booleans(),
        weightless_when_worn=st.booleans(),
    )
    items = draw(st.lists(things, max_size=4))
    order = draw(st.permutations(range(len(items))))
    for rank, at in enumerate(order):
        holders = [other for other in order[:rank] if items[other].is_container]
        items[at].inside = draw(st.sampled_from([None, *holders]))
    return items


@st.composite
def rosters(draw, system):
    groups = draw(st.lists(st.builds(GroupRecord, NAMES, st.booleans()), max_size=3))
    entries = []
    for kind in draw(st.lists(st.sampled_from(Kind), min_size=1, max_size=5)):
        catalogue = system.catalogues[kind]
        stats = {name: value_of(spec) for name, spec in input_specs(catalogue.stat_block).items()}
        entry = EntryRecord(draw(NAMES), kind, draw(st.sampled_from(["", *catalogue.listings])))
        entry.overrides, entry.items = draw(st.fixed_dictionaries({}, optional=stats)), draw(gear(system))
        try:
            catalogue.stats(entry.type, entry.overrides)
        except ValidationError:
            entry.overrides = {}  # no roster can hold such figures
        entry.hidden, entry.is_shared = draw(st.booleans()), draw(st.booleans())
        entry.group = draw(st.sampled_from([None, *range(len(groups))]))
        entries.append(entry)
    order = draw(st.permutations(range(len(entries))))
    for rank, at in enumerate(order):
        if (parent := draw(st.sampled_from([None, *order[:rank]]))) is not None:
            pulls = (entries[at].kind, entries[parent].kind) == (Kind.MOUNT, Kind.VEHICLE)
            setattr(entries[at], "hitched_to" if pulls else "carried_by", parent)
            entries[at].group = entries[parent].group
    return RosterRecord(entries, groups)


@pytest.mark.parametrize("form", SAVERS)
@pytest.mark.parametrize("slug", SYSTEMS)
@settings(max_examples=25, derandomize=True, deadline=None)
@given(data=st.data())
def test_any_roster_reads_back_the_same(slug, form, data):
    roster = data.draw(rosters(SYSTEMS[slug]))
    back = read(SAVERS[form](writer.rows_of(roster, SYSTEMS[slug])), slug)
    assert (back.entries, back.groups, back.warnings) == (roster.entries, roster.groups, [])


def test_a_container_that_is_as_the_catalogue_has_it_needs_no_more_columns():
    pack = ItemRecord("Backpack", weight=20_000, is_container=True, capacity=400_000)
    header, _ = writer.rows_of(RosterRecord([EntryRecord("Ann", items=[pack])]), SYSTEMS["becmi"])
    assert not {"Holds up to", "Weightless contents"} & {*header}


def test_without_those_columns_a_container_holds_what_the_catalogue_says():
    sheet = b"Name,Item,Holds things,Food days\nAnn,Backpack,,\nAnn,Bag of holding,,\nAnn,Backpack,no,\n"
    items = read(sheet, "becmi").entries[0].items
    figures = [(item.capacity, item.has_weightless_contents) for item in items]
    assert figures == [(400_000, False), (10_000_000, True), (0, False)]


def test_a_name_like_a_formula_stays_text():
    rows = writer.rows_of(RosterRecord([EntryRecord("=1+1")]), SYSTEMS["becmi"])
    cell = load_workbook(io.BytesIO(SAVERS["xlsx"](rows))).active["A2"]
    assert cell.value == "=1+1"
    assert cell.data_type == "s"
    assert cell.quotePrefix is True
    assert SAVERS["csv"](rows).splitlines()[1].startswith(b"'=1+1,")


@pytest.mark.parametrize("form", SAVERS)
@pytest.mark.parametrize("slug", SYSTEMS)
def test_each_template_imports_with_no_warning(slug, form):
    roster = read(SAVERS[form](template(SYSTEMS[slug])), slug)
    links = [(entry.carried_by, entry.hitched_to) for entry in roster.entries]
    assert (links, roster.warnings) == ([(1, None), (None, None), (None, 3), (None, None)], [])
