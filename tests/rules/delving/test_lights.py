import pytest

from rules.calculators.ruleset import BOOK
from rules.delving.lights import Flame, kindle, light_turns
from rules.loads.equipment import Light
from rules.text.refusals import Refused

CARRIED = {Light.TORCH: 2, Light.OIL: 1, Light.LANTERN: 1}


@pytest.mark.parametrize(("fuel", "turns"), [(Light.TORCH, 6), (Light.OIL, 24)])
def test_a_light_warns_in_its_last_turn_and_then_goes_out(fuel, turns):
    flames = [kindle(fuel, CARRIED, BOOK).after(10 * passed) for passed in range(turns - 2, turns + 2)]
    assert [flame.minutes_left for flame in flames] == [20, 10, 0, 0]
    assert [flame.is_failing for flame in flames] == [False, True, False, False]
    assert [flame.is_lit for flame in flames] == [True, True, False, False]


def test_a_light_that_is_put_out_keeps_what_it_had_left():
    assert Flame(Light.TORCH, 35, is_lit=False).after(60).minutes_left == 35


@pytest.mark.parametrize(
    ("fuel", "message"),
    [(Light.TORCH, "none of that left"), (Light.OIL, "only in a lantern"), (Light.LANTERN, "a torch or")],
)
def test_what_cannot_be_lit_is_refused(fuel, message):
    with pytest.raises(Refused, match=message):
        kindle(fuel, {Light.TORCH: 0, Light.OIL: 3}, BOOK)


def test_the_light_left_counts_flames_and_fuel():
    assert light_turns([Flame(Light.TORCH, 25), Flame(Light.OIL, 18, is_lit=False)], CARRIED, BOOK) == 40
