"""What holds for every calculator."""

import json
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from rules.inputs import Choice, Flag, Whole, asks
from rules.registry import SYSTEMS
from rules.results import Chance
from tests.rules.helpers import becmi, wfrp1

CALCULATORS = {f"{slug} {each.slug}": each for slug in SYSTEMS for each in SYSTEMS[slug].calculators}


def allowed(name, ask):
    if isinstance(ask, Flag):
        return st.booleans()
    if isinstance(ask, Choice):
        return st.sampled_from(list(ask.options))
    most = 6 if name == "sections" else ask.most  # a raft's real limit depends on another field
    if isinstance(ask, Whole):
        return st.integers(ask.least, most)
    return st.fractions(
        ask.least if ask.above is None else ask.above + Fraction(1, 8), most, max_denominator=8
    )


@pytest.mark.parametrize("name", CALCULATORS)
@settings(max_examples=25)
@given(data=st.data())
def test_any_allowed_input_gets_an_exact_answer_with_its_working(name, data):
    calculator = CALCULATORS[name]
    fields = {field: allowed(field, ask) for field, ask in asks(calculator.inputs).items()}
    answer = calculator.answer(calculator.inputs(**data.draw(st.fixed_dictionaries(fields))))
    assert all([answer.figure, answer.sentence, answer.steps, answer.result.facts()])
    for figure, value in answer.result.figures():
        assert not isinstance(value, float)
        assert not isinstance(figure, Chance) or 0 <= value <= 1
    for _, odds, _ in answer.result.distributions():
        assert sum(odds.values()) == 1
        assert min(odds.values()) > 0
    assert json.loads(answer.result.model_dump_json()).keys() == calculator.result.model_fields.keys()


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
    assert ("At least", "1 yard") in wfrp1.ask("leap", movement=2, gap_yards=2).facts()
