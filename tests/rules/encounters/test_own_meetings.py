"""A campaign's own figures for meeting something."""

import pytest

from rules.encounters.meetings import Opening, Surprise
from rules.loads.stats import Kind
from rules.text.refusals import Refused
from tests.rules.encounters.test_meetings import rate_of
from tests.rules.helpers import adnd, becmi, fixed_dice, system24, wfrp1, wfrp2


def test_surprise_follows_its_figure():
    meetings = adnd.with_tables(surprised_in_six=3).system.meetings
    assert meetings.opening(fixed_dice([3, 4, 2]), is_underground=False) == Opening(20, Surprise.PARTY)


def test_the_distance_follows_its_dice():
    dice = {"outdoors": {"dice": 1, "sides": 20, "times": 5}}
    meetings = becmi.with_tables(surprised_in_six=0, encounter_distances=dice).system.meetings
    assert meetings.opening(fixed_dice([17]), is_underground=False) == Opening(85, Surprise.NOBODY)


def test_dice_that_could_pass_the_end_of_the_track_are_refused():
    with pytest.raises(Refused, match="4d100 × 100 can come to more than 30,000"):
        becmi.with_tables(encounter_distances={"outdoors": {"sides": 100, "times": 100}})


@pytest.mark.parametrize("game", [wfrp1, wfrp2, system24], ids=repr)
def test_the_other_systems_start_at_the_campaigns_gap(game):
    meetings = game.with_tables(usual_gap=33).system.meetings
    assert meetings.opening(fixed_dice([]), is_underground=False).distance == 33


def test_a_creature_that_is_a_vessel_has_the_speed_of_its_type():
    system = becmi.with_tables(vessels={"longship": {"sailing_miles_per_day": 100}}).system
    (longship,) = [creature for creature in system.meetings.creatures if creature.name == "Longship"]
    assert (longship.speed, rate_of(system, longship)) == (500, 500)
    assert system.meetings.overrides(longship)["rowing_miles_per_day"] == 18


@pytest.mark.parametrize("game", [becmi, adnd, wfrp1, wfrp2, system24], ids=repr)
def test_a_vessel_whose_type_is_removed_can_still_be_met(game):
    ships = [creature for creature in game.system.meetings.creatures if creature.kind is Kind.VESSEL]
    system = game.with_tables(vessels={ship.type: None for ship in ships}).system
    made_up = [creature for creature in system.meetings.creatures if creature.kind is Kind.VESSEL]
    assert [(ship.type, rate_of(system, ship)) for ship in made_up] == [("", ship.speed) for ship in ships]
