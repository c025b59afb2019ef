import json
from fractions import Fraction

import pytest

from rules.encounters.meetings import Creature
from rules.loads.party import Bearer, Party
from rules.registry import SYSTEMS
from rules.text.nouns import plural_of, singular_of
from tests.rules.encounters.scenes import Fight
from tests.rules.helpers import Game, fixed_dice


def rate_of(system, creature):
    overrides = json.loads(json.dumps(system.meetings.overrides(creature)))
    stats = system.catalogues[creature.kind].stats(creature.type, overrides)
    return Party([Bearer(1, creature.name, creature.kind, stats)], system.weight_unit).loaded_bearers[1].rate


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_every_creature_moves_at_its_speed(system):
    meetings = system.meetings
    assert len({creature.name for creature in meetings.creatures}) >= 24
    for creature in [*meetings.creatures, Creature("Thing", "things", Fraction(5))]:
        for speed in (creature.speed, Fraction(1), Fraction(7), Fraction(meetings.speed.most)):
            assert rate_of(system, creature._replace(speed=speed)) == speed, creature
        assert singular_of(creature.plural) == singular_of(creature.name).lower() == creature.name.lower()


@pytest.mark.parametrize(
    ("one", "many"),
    [
        ("dire wolf", "dire wolves"),
        ("zombie", "zombies"),
        ("harpy", "harpies"),
        ("man-at-arms", "men-at-arms"),
        ("human", "humans"),
        ("octopus", "octopuses"),
        ("horse", "horses"),
        ("merfolk", "merfolk"),
        ("witch of the fen", "witches of the fen"),
    ],
)
def test_singulars_and_plurals(one, many):
    assert (plural_of(one), singular_of(many), singular_of(one)) == (many, one, one)


@pytest.mark.parametrize("system", ["becmi", "adnd"])
@pytest.mark.parametrize(
    ("is_underground", "faces", "opening"),
    [
        (False, [3, 6, 1, 2, 3, 4], (100, "")),
        (True, [3, 3, 5, 6], (110, "")),
        (False, [2, 3, 4], (40, "party")),
        (True, [3, 1, 2], (20, "foes")),
        (True, [1, 2, 1], (10, "both")),
    ],
)
def test_surprise_and_distance_are_rolled(system, is_underground, faces, opening):
    assert SYSTEMS[system].meetings.opening(fixed_dice(faces), is_underground=is_underground) == opening


def test_other_systems_start_at_the_usual_gap():
    meetings = SYSTEMS["system24"].meetings
    assert meetings.opening(fixed_dice([]), is_underground=True) == (8, "")
    assert meetings.distance_unit(True).many == "points"


@pytest.mark.parametrize(
    ("system", "gaps"), [("becmi", [300, 100]), ("adnd", [90, 30]), ("wfrp1", [100, 100])]
)
def test_a_distance_in_the_trackers_units(system, gaps):
    assert [SYSTEMS[system].meetings.gap(100, is_underground) for is_underground in (False, True)] == gaps


def test_terrain_gives_cover_in_becmi():
    settings = [SYSTEMS["becmi"].meetings.setting(terrain) for terrain in ("jungle", "desert", "hills", "")]
    assert settings == [{"cover": "wooded"}, {"cover": "featureless"}, {}, {}]


def test_evasion_has_odds_and_a_roll():
    becmi = SYSTEMS["becmi"]
    scene = Fight(Game(becmi), evaders=7, pursuers=8).add("Rolf").foe("Gnoll", 90).scene
    evasion = becmi.meetings.evasion(scene)
    assert evasion.answer.sentence == "A party of 7 has a 50% chance to escape 8 pursuers."
    assert [evasion.roll(fixed_dice([face])).failed for face in (50, 51)] == [False, True]
