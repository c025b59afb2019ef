from dataclasses import replace
from fractions import Fraction

import pytest

from rules.dates.clock import Clock
from rules.journeys.legs import Impassable, StageKey
from rules.journeys.morning import Activity, Morning
from rules.journeys.remaining import Mishap
from rules.maps.exploring import ExploredDay, Position, roll_morning, take_step
from rules.maps.geometry import DIRECTIONS, read_hex
from tests.rules.helpers import fixed_dice, wfrp1
from tests.rules.maps.hex_worlds import becmi_walkers, column, field, numbers, travellers

START = Position(read_hex("0305"), read_hex("0305"), Clock(1))
FOREST = field(5, 9, "forest")
ON_COURSE, LOST, QUIET, ENCOUNTER = 3, 2, 6, 1


def go(position, heading, *faces, hex_map=FOREST, who=None, activity=Activity.TRAVEL, throws=None):
    """All of the dice must be used."""
    dice_roller, who = fixed_dice(faces), who or becmi_walkers()
    taken = take_step(
        hex_map,
        who,
        position,
        DIRECTIONS[heading],
        lambda date, way: roll_morning(who, way, activity, dice_roller),
    )
    assert len(dice_roller.throws) == len(faces)
    if throws is not None:
        throws += dice_roller.throws
    return taken


def where(position):
    return numbers([position.place, position.believed])


def days_spent(position):
    """Return the days of travel since the first morning."""
    return position.clock.day - position.clock.daylight


def test_the_rolls_are_made_once_a_day():
    first = go(START, "north", ON_COURSE, ENCOUNTER)
    assert [day.morning.mishaps for day in first.days] == [{Mishap.ENCOUNTER}]
    second = go(first.position, "north").position
    assert (where(second), days_spent(second), second.clock.day) == ("0303 0303", Fraction(12, 16), 1)
    third = go(second, "north", ON_COURSE, QUIET).position
    assert (days_spent(third), third.clock.day) == (Fraction(18, 16), 2)


@pytest.mark.parametrize(("die", "truth"), [(1, "0204"), (3, "0204"), (4, "0404"), (6, "0404")])
def test_a_lost_party_veers_left_on_1_to_3_and_right_on_4_to_6(die, truth):
    assert where(go(START, "north", LOST, QUIET, die).position) == f"{truth} 0304"


def test_it_veers_for_the_rest_of_the_day_and_stays_astray_after():
    hex_map = field(9, 9)
    position = go(START, "south", 1, QUIET, 1, hex_map=hex_map).position
    for _ in range(3):
        position = go(position, "south", hex_map=hex_map).position
    assert (where(position), days_spent(position)) == ("0707 0309", 1)
    assert where(go(position, "north", ON_COURSE, QUIET, hex_map=hex_map).position) == "0706 0308"


def test_nobody_is_lost_along_a_trail():
    hex_map = field(5, 9, "forest", "0305-0304 trail")
    assert where(go(START, "north", QUIET, hex_map=hex_map).position) == "0304 0304"


def test_a_party_that_was_lost_this_morning_keeps_to_a_trail():
    hex_map = field(5, 9, "forest", "0204-0203 trail")
    lost = go(START, "north", LOST, QUIET, 1, hex_map=hex_map).position
    assert where(go(lost, "north", hex_map=hex_map).position) == "0203 0303"


def test_water_turns_a_lost_party_back_on_to_its_course():
    hex_map = field(5, 9, "forest", lake="0204")
    assert where(go(START, "north", LOST, QUIET, 1, hex_map=hex_map).position) == "0304 0304"


def test_a_step_of_several_days_has_rolls_for_each():
    taken = go(START, "north", ON_COURSE, QUIET, LOST, QUIET, 6, who=becmi_walkers(miles=24))
    assert (where(taken.position), days_spent(taken.position)) == ("0404 0304", Fraction(3, 2))


def test_a_day_of_rest_delays_the_step():
    sixth_day = ExploredDay(6, Morning(), StageKey("land", None), marched=6)
    weary = replace(START, clock=Clock(6).after_travel(Fraction(1)), last_day=sixth_day)
    taken = go(weary, "north", ON_COURSE, QUIET, who=becmi_walkers(rest_days=True))
    assert (days_spent(taken.position), taken.position.clock.day) == (7 + Fraction(6, 16), 8)
    assert [day.morning.activity for day in taken.days] == [Activity.REST, Activity.TRAVEL]


def test_a_system_without_daily_dice_only_counts_the_time():
    taken = go(START, "north", who=travellers(wfrp1, wfrp1.bearer("Ann", "human")))
    assert (where(taken.position), days_spent(taken.position)) == ("0304 0304", Fraction(6, 7))


def test_a_step_that_cannot_be_made_says_why():
    with pytest.raises(Impassable, match="At 0304: Walkers cannot enter water"):
        go(START, "north", hex_map=field(5, 9, lake="0304"))
    with pytest.raises(Impassable, match="The map ends south of 0305"):
        go(START, "south", hex_map=field(5, 5))


def test_a_mornings_dice_do_not_repeat_its_day():
    go(START, "north", ON_COURSE, QUIET, throws=(throws := []))
    assert [throw.text for throw in throws] == ["Lost on 1–2: rolled 3", "An encounter on 1–2: rolled 6"]


SEA = column("clear", "ocean", "ocean", "ocean", "clear")
AT_SEA = Position(read_hex("0102"), read_hex("0102"), Clock(1), berth=read_hex("0102"))


def sail(position, *mornings):
    """Take a step south by sail boat, with these mornings in turn. It makes 72 miles a day."""
    coming = iter(mornings)
    return take_step(
        SEA, becmi_walkers("sail_boat"), position, DIRECTIONS["south"], lambda date, way: next(coming)
    )


def test_a_vessel_goes_with_the_party_at_its_own_speed():
    taken = sail(AT_SEA, Morning())
    assert (where(taken.position), numbers([taken.position.berth])) == ("0103 0103", "0103")
    assert (days_spent(taken.position), taken.is_afloat) == (Fraction(6, 72), True)


def test_a_gale_costs_the_whole_day():
    taken = sail(AT_SEA, Morning(mishaps=frozenset({Mishap.GALE})), Morning())
    assert days_spent(taken.position) == 1 + Fraction(6, 72)


def test_a_wreck_leaves_the_party_where_it_was_and_the_vessel_goes_no_further():
    wrecked = sail(AT_SEA, Morning(mishaps=frozenset({Mishap.GALE, Mishap.WRECK}))).position
    assert where(wrecked) == "0102 0102"
    with pytest.raises(Impassable, match="The vessel is wrecked"):
        sail(wrecked, Morning())


def test_damage_slows_a_vessel_from_the_next_day():
    first = sail(AT_SEA, Morning(mishaps=frozenset({Mishap.DAMAGE}))).position
    assert days_spent(sail(first).position) == Fraction(12, 72)
    assert days_spent(sail(replace(first, clock=Clock(2)), Morning()).position) == 1 + Fraction(6, 48)


def test_a_vessel_that_lies_elsewhere_cannot_be_boarded():
    ashore = Position(read_hex("0101"), read_hex("0101"), Clock(1), berth=read_hex("0104"))
    with pytest.raises(Impassable, match="The vessel lies at 0104"):
        sail(ashore, Morning())
