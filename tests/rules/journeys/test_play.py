"""What one day does to a journey. The party makes 18 miles a day in the clear, and its boat 72."""

from dataclasses import replace
from fractions import Fraction

import pytest

from rules.journeys.morning import LEFT, Activity, Morning
from rules.journeys.play import believed_day, play_day, roll_day
from rules.journeys.remaining import Mishap
from rules.journeys.travel import Travel
from rules.systems.becmi.journeys.daily_travel import TRAVEL
from tests.rules.helpers import fixed_dice
from tests.rules.journeys.test_forecast import course_of, land, sea

TREK, VOYAGE = course_of([land(45, "clear")]), course_of([sea(200, "sail_boat")])
STAY = {"kind": "stay", "days": 2}


def morning_with(*mishaps, **more):
    return Morning(mishaps=frozenset(mishaps), **more)


@pytest.mark.parametrize(
    ("activity", "miles", "marched"),
    [(Activity.TRAVEL, 18, 4), (Activity.FORAGE, 12, 4), (Activity.HUNT, 0, 3), (Activity.REST, 0, 0)],
)
def test_the_activity_sets_the_miles_and_the_days_since_a_rest(activity, miles, marched):
    day = play_day(TRAVEL, replace(TREK, marched=3), Morning(activity))
    assert (day.miles, day.remaining.marched) == (miles, marched)


def test_a_day_of_foraging_does_not_slow_the_days_after_it():
    assert play_day(TRAVEL, TREK, Morning(Activity.FORAGE)).remaining.travel_days == Fraction(33, 18)


def test_the_last_day_takes_only_the_time_that_it_needs():
    day = play_day(TRAVEL, course_of([land(9, "clear")]), Morning())
    assert (day.miles, day.spent, day.remaining.remaining_legs) == (9, Fraction(1, 2), [])


def test_half_the_daylight_is_half_the_miles():
    assert play_day(TRAVEL, TREK, Morning(), daylight=Fraction(1, 2)).miles == 9


def test_a_new_stage_waits_for_the_morning_only_where_stages_take_whole_days():
    journey = course_of([land(9, "clear"), sea(200, "sail_boat")])
    assert play_day(TRAVEL, journey, Morning()).miles == 9
    assert play_day(Travel(), journey, Morning()).miles == 9 + 36


def test_the_next_stage_begins_rested_and_sound():
    journey = replace(course_of([sea(10, "sail_boat"), sea(10, "canoe")]), damaged=True)
    day = play_day(TRAVEL, journey, Morning())
    assert (day.damaged, day.remaining.damaged, day.is_on_same_stage) == (True, False, False)


def test_a_lost_party_gets_nowhere_on_a_route_but_marches_on_off_one():
    assert play_day(TRAVEL, TREK, morning_with(Mishap.LOST)).miles == 0
    assert play_day(TRAVEL, TREK, morning_with(Mishap.LOST, veer=LEFT)).miles == 18


def test_the_wind_multiplies_the_days_run():
    assert play_day(TRAVEL, VOYAGE, Morning(speed=Fraction(3, 2))).miles == 108


def test_a_stay_goes_by_even_on_a_day_of_rest():
    day = play_day(TRAVEL, course_of([STAY, land(9, "clear")]), Morning(Activity.REST))
    assert day.remaining.remaining_legs[0].left == 1


def test_a_gale_that_is_ruled_to_wreck_nobody_still_makes_no_miles():
    ruled = morning_with(Mishap.GALE, Mishap.WRECK).overruled([Mishap.GALE], fed=False)
    day = play_day(TRAVEL, VOYAGE, ruled)
    assert (day.miles, day.account) == (0, ["A gale!"])


def test_an_overruled_day_of_rest_is_still_one():
    ruled = Morning(Activity.REST).overruled([Mishap.ENCOUNTER], fed=False)
    assert play_day(TRAVEL, TREK, ruled).account == ["A day of rest.", "An encounter!"]


def test_the_gms_miles_run_over_into_the_next_leg_but_not_past_a_stay():
    journey = course_of([land(9, "clear"), land(9, "swamp"), STAY, land(9, "clear")])
    assert play_day(TRAVEL, journey, Morning(), miles=Fraction(12)).miles == 12
    assert play_day(TRAVEL, journey, Morning(), miles=Fraction(100)).miles == 18


def test_a_rest_that_is_due_is_taken_unless_the_party_chooses_to_go_on():
    weary = replace(course_of([land(45, "clear", guide=True)], rest_days=True), marched=6)
    assert roll_day(TRAVEL, weary, fixed_dice([])).account == ["A day of rest."]
    assert roll_day(TRAVEL, weary, fixed_dice([6]), Activity.TRAVEL).miles == 18


def test_an_activity_that_is_not_on_offer_is_as_planned():
    assert roll_day(Travel(), TREK, fixed_dice([]), Activity.HUNT).morning.activity is Activity.TRAVEL


def belief_of(journey, lead, *mishaps, **more):
    return believed_day(TRAVEL, play_day(TRAVEL, journey, morning_with(*mishaps, **more)), Fraction(lead))


@pytest.mark.parametrize(("lead", "left"), [(0, 27), (36, Fraction(18, 4)), (42, 3), (162, Fraction(18, 4))])
def test_a_lost_party_believes_that_it_has_gone_on_but_never_that_it_has_arrived(lead, left):
    assert belief_of(TREK, lead, Mishap.LOST).remaining.miles == left


@pytest.mark.parametrize("lead", [0, 36, 162])
def test_every_day_of_a_lost_party_reads_alike(lead):
    assert belief_of(TREK, lead, Mishap.LOST).account == "18 miles covered."


@pytest.mark.parametrize(("lead", "miles"), [(0, 9), (9, 9), (15, 15), (18, 9), (50, 9)])
def test_a_lost_party_is_told_the_pace_of_the_country_that_it_woke_in(lead, miles):
    journey = course_of([land(18, "swamp"), land(36, "clear")])
    assert belief_of(journey, lead, Mishap.LOST).account == f"{miles} miles covered."


def test_a_party_that_was_lost_is_told_the_true_miles_of_a_day_on_course():
    belief = belief_of(course_of([land(18, "swamp"), land(36, "clear")]), 27)
    assert (belief.account, belief.remaining.miles) == ("9 miles covered.", 18)


@pytest.mark.parametrize(
    ("activity", "account", "left"), [(Activity.FORAGE, "12 miles covered.", 27), (Activity.HUNT, "", 39)]
)
def test_a_belief_goes_on_by_the_miles_of_the_days_activity(activity, account, left):
    belief = belief_of(TREK, 6, Mishap.LOST, activity=activity)
    assert (belief.account, belief.remaining.miles) == (account, left)
