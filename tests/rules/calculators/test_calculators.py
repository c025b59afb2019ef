"""What holds for every calculator."""

import json

import pytest
from hypothesis import HealthCheck, given, reject, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from rules.calculators.results import Chance
from rules.registry import SYSTEMS
from tests.rules.helpers import becmi, seeded_dice, wfrp1
from tests.strategies import bodies

CALCULATORS = {
    f"{slug} {calculator.slug}": calculator for slug in SYSTEMS for calculator in SYSTEMS[slug].calculators
}


def drawn_inputs(data, calculator):
    try:
        return calculator.inputs(**data.draw(bodies(calculator.inputs)))
    except ValidationError:
        reject()  # the fields do not go together


@pytest.mark.parametrize("name", CALCULATORS)
@settings(max_examples=25, suppress_health_check=[HealthCheck.filter_too_much])
@given(data=st.data())
def test_any_allowed_input_gets_an_exact_answer_with_its_working(name, data):
    calculator = CALCULATORS[name]
    answer = calculator.answer(drawn_inputs(data, calculator))
    assert all([answer.figure, answer.sentence, answer.steps, answer.result.facts() or answer.tables])
    for figure, value in answer.result.figures():
        assert not isinstance(value, float)
        assert not isinstance(figure, Chance) or 0 <= value <= 1
    for chart in answer.result.charts():
        # A forecast alone is worked out in floating point.
        whole = pytest.approx(answer.result.arrive_chance) if calculator.slug == "journey" else 1
        assert sum(chart.odds.values()) == whole
        assert all(chance > 0 for chance in chart.odds.values())
    assert json.loads(answer.result.model_dump_json()).keys() == calculator.result.model_fields.keys()


@pytest.mark.parametrize("name", CALCULATORS)
@settings(max_examples=15, suppress_health_check=[HealthCheck.filter_too_much])
@given(data=st.data(), seed=st.integers())
def test_wherever_there_is_a_chance_it_can_be_rolled(name, data, seed):
    calculator = CALCULATORS[name]
    inputs = drawn_inputs(data, calculator)
    result = calculator.answer(inputs).result
    chances = [value for figure, value in result.figures() if isinstance(figure, Chance)]
    is_uncertain = any(0 < chance < 1 for chance in chances) or any(
        len(chart.odds) > 1 for chart in result.charts()
    )
    dice_roller = seeded_dice(seed)
    outcome = calculator.outcome(inputs, None, dice_roller)
    if name == "wfrp1 risk" and inputs.tests == 0:
        # The page still gives the chance of passing one test, but there is none to take.
        assert outcome is None
    else:
        assert not is_uncertain or (outcome.sentence and dice_roller.throws)


@pytest.mark.parametrize(
    ("game", "switches"),
    [
        (
            becmi,
            {
                "mule_round_rate": ["corrected", "printed"],
                "evasion_table": ["inverted", "published"],
                "equal_speed_at_sea": ["evader", "even"],
                "light_winds": ["corrected", "printed"],
            },
        ),
        (wfrp1, {"ship_round_rate": ["corrected", "printed"], "climb_rate": ["half_cautious", "half_score"]}),
    ],
    ids=["becmi", "wfrp1"],
)
def test_each_switch_has_two_readings_with_the_default_first(game, switches):
    assert {switch.id: list(switch.readings) for switch in game.system.switches} == switches


@pytest.mark.parametrize(
    ("game", "slug", "fields", "fault"),
    [
        (becmi, "speed", {"load": -1}, "load"),
        (becmi, "evasion", {"party_size": 0, "pursuers": 1}, "party_size"),
        (becmi, "evasion", {"party_size": 1, "pursuers": 0}, "pursuers"),
        (becmi, "wind", {"vessel": "canoe", "roll": 1}, "roll"),
        (becmi, "wind", {"vessel": "canoe", "roll": 13}, "roll"),
        (becmi, "wind", {"vessel": "canoe", "roll": 12, "coast": 7}, "coast"),
        (wfrp1, "pace", {"movement": 21}, "movement"),
        (wfrp1, "transport", {"kind": "cart", "pace": "running"}, "pace"),
        (wfrp1, "fall", {"yards": 0}, "yards"),
        (wfrp1, "climb", {"movement": 4, "yards": 0}, "yards"),
    ],
)
def test_a_value_outside_the_game_is_refused(game, slug, fields, fault):
    with pytest.raises(ValidationError) as caught:
        game.ask(slug, **fields)
    assert [error["loc"] for error in caught.value.errors()] == [(fault,)]


def test_a_figure_of_one_has_a_singular_unit():
    assert ("Shortest leap", "1 yard") in wfrp1.ask("leap", movement=2, gap_yards=2).facts()
