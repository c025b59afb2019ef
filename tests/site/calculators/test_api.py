import json
import re
from pathlib import Path

import pytest
from django.test import Client
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.calculators.inputs import input_specs
from rules.registry import SYSTEMS
from tests.strategies import JUNK, bodies

CASES = [
    pytest.param(path.stem, case, id=f"{path.stem}: {case['name']}")
    for path in sorted(Path(__file__).with_name("cases").glob("*.json"))
    for case in json.loads(path.read_text())
]
CALCULATORS = [
    pytest.param(system, calculator, id=f"{system.slug}/{calculator.slug}")
    for system in SYSTEMS.values()
    for calculator in system.calculators
]
MANUAL = (Path(__file__).parents[3] / "docs/api.md").read_text(encoding="utf-8")


def call(path, body):
    return Client().post(f"/api/v1/{path}", body, content_type="application/json")


@pytest.mark.parametrize(("system", "case"), CASES)
def test_a_worked_example(system, case):
    response = call(f"{system}/{case['calculator']}", case["input"])
    if "refused" in case:
        assert response.status_code == 422
        assert response.json()["detail"][0]["field"].startswith(case["refused"])
    else:
        for name, expected in case["expect"].items():
            found = response.json()["result"][name]
            assert found == expected or found == pytest.approx(expected)


def test_the_examples_in_the_docs():
    examples = re.findall(r"curl \S+/api/v1/(\S+) .*? -d '(.*?)'.*?```json\n(.*?)```", MANUAL, re.DOTALL)
    assert len(examples) == MANUAL.count("curl ") > 1
    for path, body, reply in examples:
        found = json.loads(call(path, body).text, parse_float=lambda text: round(float(text), 4))
        assert json.loads(reply).items() <= found.items()


@pytest.mark.parametrize(("system", "calculator"), CALCULATORS)
def test_the_docs_list_every_calculator(system, calculator):
    assert re.search(rf"^\| `{system.slug}` \|.*`{calculator.slug}`", MANUAL, re.MULTILINE)


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ('{"load": true}', "load"),
        ('{"load": "870"}', "load"),
        ('{"load": NaN}', "load"),
        ('{"load": 1e999}', "load"),
        ("{}", "load"),
        ('{"load": 1, "switches": {"nonsense": "on"}}', "switches.nonsense"),
        ('{"load": 1, "switches": {"light_winds": "odd"}}', "switches.light_winds"),
    ],
)
def test_bad_input_names_its_field(body, field):
    response = call("becmi/speed", body)
    assert (response.status_code, response.json()["detail"][0]["field"]) == (422, field)


@pytest.mark.parametrize(
    ("body", "status"),
    [("{", 400), ("[]", 422), ("", 422), (" " * 2**21, 413)],
    ids=["broken", "list", "empty", "huge"],
)
def test_an_unreadable_body_is_refused(body, status):
    response = call("becmi/speed", body)
    assert response.status_code == status
    assert "detail" in response.json()


def test_the_description_has_each_calculators_own_fields(client):
    schemas = client.get("/api/v1/openapi.json").json()["components"]["schemas"]
    assert schemas["becmi_speed_input"]["properties"]["load"]["minimum"] == 0
    assert schemas["wfrp1_fall_input"]["properties"]["kind"]["enum"] == ["fall", "jump"]
    assert schemas["wfrp1_fall_result"]["properties"]["wounds"]["type"] == "object"


@pytest.mark.parametrize(("system", "calculator"), CALCULATORS)
@settings(max_examples=25)
@given(data=st.data())
def test_whatever_is_sent_gets_an_answer_or_a_refusal_that_names_a_field(system, calculator, data):
    declared = input_specs(calculator.inputs)
    body = data.draw(bodies(calculator.inputs))
    rows = [
        row for value in body.values() if isinstance(value, list) for row in value if isinstance(row, dict)
    ]
    if data.draw(st.booleans()):
        spoilt = data.draw(st.sampled_from([body, *filter(None, rows)]))
        spoilt[data.draw(st.sampled_from(list(declared if spoilt is body else spoilt)))] = data.draw(JUNK)
    response = call(f"{system.slug}/{calculator.slug}", body)
    if response.status_code == 200:
        assert response.json()["result"].keys() == calculator.result.model_fields.keys()
    else:
        assert response.status_code == 422
        assert response.json()["detail"][0]["field"].split(".")[0] in declared


def test_the_docs_list_every_switch_with_its_readings_in_order():
    manual = (Path(__file__).parents[3] / "docs/rules.md").read_text(encoding="utf-8")
    listed = {
        name: list(readings)
        for name, *readings in re.findall(r"^\| `(\w+)` \| `(\w+)`.*\| `(\w+)`", manual, re.M)
    }
    assert listed == {
        switch.id: list(switch.readings) for system in SYSTEMS.values() for switch in system.switches
    }


def test_a_body_may_carry_tables_which_its_other_fields_then_follow():
    tables = {"terrains": {"glacier": {"speed": 0.25, "lost_in_six": 4, "encounter_in_six": 1}}}
    reply = call("becmi/wilderness", {"feet_per_turn": 120, "terrain": "glacier", "tables": tables}).json()
    assert reply["result"]["miles_per_day"] == 6
    assert [step["origin"] for step in reply["steps"]] == ["core", *["house rule"] * 3]


def test_tables_reach_a_journeys_legs_and_leave_its_switches_alone():
    body = {
        "legs": [{"miles": 12, "terrain": "glacier", "guide": True}],
        "feet_per_turn": 120,
        "tables": {"terrains": {"glacier": {"speed": 0.25}}},
        "switches": {"light_winds": "printed"},
    }
    assert call("becmi/journey", body).json()["result"]["travel_days"] == 2


@pytest.mark.parametrize(
    ("tables", "field"),
    [
        ([], "tables"),
        ({"road_speed": 5}, "tables.road_speed"),
        ({"load_bands": [{}]}, "tables.load_bands.0.up_to"),
    ],
)
def test_a_bad_table_is_named(tables, field):
    response = call("becmi/speed", {"load": 1, "tables": tables})
    assert (response.status_code, response.json()["detail"][0]["field"]) == (422, field)
