"""Stats as people write them, and the warning for one that could not be read."""

import pytest

from tests.rules.importing.sheets import read


@pytest.mark.parametrize(
    "top",
    [
        "Lotte - halfling herbalist, M 3, S 2, T 2, W 6",
        "## Lotte - halfling herbalist, M 3, S 2, T 2, W 6",
        "Name: Lotte, halfling herbalist, M 3, S 2, T 2, W 6",
        "Name: Lotte\nHalfling herbalist. M 3 S 2 T 2 W 6",
    ],
)
def test_scores_may_follow_a_career_that_is_not_known(top):
    roster = read(f"{top}\nsling", "wfrp1")
    [entry] = roster.entries
    assert (entry.name, entry.type, len(entry.items)) == ("Lotte", "halfling", 1)
    assert entry.overrides == {"movement": 3, "strength": 2, "toughness": 2, "wounds": 6}
    assert roster.warnings == []


@pytest.mark.parametrize(
    "lines",
    [
        "Dwarf Shieldbreaker. Ag 24 T 47 W 13 M 3. Talents: Sturdy",
        "Dwarf shieldbreaker, Ag 24 T 47 W 13 M 3. Talents: Sturdy",
        "Dwarf Shieldbreaker\nAg 24 T 47 W 13 M 3, Talents: Orientation, Sturdy",
    ],
)
def test_talents_may_follow_scores(lines):
    [entry] = read(f"Name: Bardin\n{lines}", "wfrp2").entries
    assert entry.type == "dwarf"
    assert entry.overrides == {
        "agility": 24,
        "toughness_bonus": 4,
        "wounds": 13,
        "movement": 3,
        "sturdy": True,
    }


def test_a_stated_toughness_bonus_is_kept():
    assert read("Name: Bardin\nT 47 TB 5", "wfrp2").entries[0].overrides == {"toughness_bonus": 5}


@pytest.mark.parametrize(
    ("line", "overrides"),
    [
        ("Athletics 3, Stealth 2, Stamina 6", {"athletics": 3, "stamina": 6}),
        ("Stealth 2, Athletics 3, Stamina 6", {"athletics": 3, "stamina": 6}),
        ("Skills: Stealth 2, Athletics 3", {"athletics": 3}),
        ("Traits: Acrobatic Finesse", {"acrobatic_finesse": True}),
        ("MR 7, athletics 2, stamina 5", {"base_mr": 7, "athletics": 2, "stamina": 5}),
        (
            "Athletics rank 1. Stamina 8/10. One leg injury.",
            {"athletics": 1, "stamina": 8, "leg_injuries": 1},
        ),
        ("2 leg injuries", {"leg_injuries": 2}),
    ],
)
@pytest.mark.parametrize("gear", ["Gear: bow", "bow"])
def test_ranks_traits_and_injuries_are_read(line, overrides, gear):
    [entry] = read(f"Name: Kes\n{line}\n{gear}", "system24").entries
    assert entry.overrides == overrides
    assert [item.name for item in entry.items] == ["Bow"]


@pytest.mark.parametrize(
    ("system", "line", "stat"),
    [
        ("system24", "Notes: tired, with stamina 4 today", "Stamina"),
        ("system24", "Skills: Swim, Athletics +3", "Athletics rank"),
        ("system24", "Special: Acrobatic Finesse", "Acrobatic Finesse"),
        ("wfrp1", "Description: a small woman with W 6", "Wounds"),
        ("adnd", "Notes: has a Con of 15", "Constitution"),
    ],
)
def test_a_stat_that_was_left_out_is_pointed_out(system, line, stat):
    assert (
        f"Line 2 seems to give {stat}, which could not be read there. "
        "After saving, open Kes on the roster and look under Stats."
    ) in read(f"Name: Kes\n{line}\nGear: dagger", system).warnings


@pytest.mark.parametrize(
    ("system", "lines"),
    [
        ("wfrp1", "Notes: her sister's 3 children live in Altdorf"),
        ("wfrp1", "W 6\nNotes: had W 5 before her last advance"),
        ("wfrp2", "Skills: Ride Ag 35"),
        ("wfrp2", "Build: sturdy"),
        ("adnd", "Damage: 3"),
    ],
)
def test_words_that_only_look_like_a_missing_stat_raise_no_warning(system, lines):
    assert read(f"Name: Kes\n{lines}\nGear: dagger", system).warnings == []


@pytest.mark.parametrize(("system", "body"), [("adnd", 190), ("system24", 190), ("becmi", 1900)])
@pytest.mark.parametrize(
    "lines",
    [
        "HP 34  AC 2  Wt 190 lbs",
        "Height: 6'  Weight: 190 lbs  Age: 30",
        "Height: 6'\nWeight: 190 lbs\nAge: 30",
        "Height 6', Weight 190 lbs, Age 30",
        "Height/Weight: 6' / 190 lbs",
        "Age 30, weight 13 st 8",
        "Body weight: 190 lb",
    ],
)
def test_a_body_weight_is_read_in_the_systems_unit(system, body, lines):
    roster = read(f"Name: Ann\n{lines}\ndagger", system)
    [entry] = roster.entries
    assert entry.overrides["body"] == body
    assert [item.name for item in entry.items] == ["Dagger"]
    assert roster.warnings == []


@pytest.mark.parametrize(
    "line", ["HP 9  Max weight 150 lbs", "Total weight: 150 lbs", "Age: 30\nWeight carried: 150 lbs"]
)
def test_a_stated_load_is_no_body_weight(line):
    assert "body" not in read(f"Name: Ann\n{line}\nGear: dagger", "adnd").entries[0].overrides


@pytest.mark.parametrize(
    ("lines", "taken"),
    [
        ("Weight: 190 lbs\nGear: dagger", "A body weight of 190 lb"),
        ("Gear: dagger\nWeight: 190 lbs", "The weight of the gear"),
        ("HP 9  AC 2  Wt 45 lbs", "The weight of the gear"),
    ],
)
def test_a_weight_that_may_be_the_bodys_or_the_gears_is_a_question(lines, taken):
    roster = read(f"Name: Ann\n{lines}", "adnd")
    [warning] = roster.warnings
    assert warning.endswith(f"Which weight is that? Taken as: {taken}.")
    assert ("body" in roster.entries[0].overrides) == ("body" in taken)
