from rules.delving.goers import characters_first, party_inside, slowest
from tests.rules.helpers import COMPANY, OTHERS, becmi

ANN, MULE = becmi.bearer("Ann", "human"), becmi.bearer("Mule", "mule")


def goers(*bearers, with_animals):
    return characters_first(party_inside(becmi.party(*bearers), COMPANY, with_animals=with_animals))


def names(*bearers, with_animals):
    return [loaded.bearer.name for loaded in goers(*bearers, with_animals=with_animals)]


def test_animals_go_in_only_if_they_are_taken_and_vessels_and_strangers_never():
    others = becmi.bearer("Gull", "canoe"), becmi.bearer("Spy", "human", group=OTHERS)
    assert names(ANN, MULE, *others, with_animals=False) == ["Ann"]
    assert names(ANN, MULE, *others, with_animals=True) == ["Ann", "Mule"]


def test_a_group_with_no_character_sends_its_animals():
    assert names(MULE, with_animals=False) == ["Mule"]


def test_a_rider_sets_the_pace_only_once_the_mount_is_left_outside():
    rider = becmi.bearer("Bo", "human", 1000, on="Mule")
    assert slowest(goers(rider, MULE, with_animals=True)).bearer.name == "Mule"
    assert slowest(goers(ANN, rider, MULE, with_animals=False)).bearer.name == "Bo"


def test_nobody_sets_the_pace_of_an_empty_group():
    assert slowest(goers(with_animals=True)) is None
