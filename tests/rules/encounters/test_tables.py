import pytest

from rules.encounters.tables import read_table, roll_met
from rules.text.refusals import Refused
from tests.rules.helpers import fixed_dice

TABLE = "d8\tCreature\n1-2 2d6 gnolls\n3 an ogre\n\n4–6: 1d4+1 wolves\n7. 3 bandits\n8,d4,Giant rats"


@pytest.mark.parametrize(
    ("faces", "met"),
    [
        ([2, 3, 4], (7, "gnolls")),
        ([3], (1, "ogre")),
        ([5, 4], (5, "wolves")),
        ([7], (3, "bandits")),
        ([8, 2], (2, "Giant rats")),
    ],
)
def test_a_table_is_rolled(faces, met):
    assert read_table(TABLE).roll(fixed_dice(faces)) == met


@pytest.mark.parametrize(
    ("text", "dice", "names"),
    [
        ("01-95 orcs\n96-00 a dragon", "d100", ["orcs", "dragon"]),
        ("2d6 Encounter\n8-12 orcs\n2 to 7 - elves", "2d6", ["elves", "orcs"]),
        (
            "| Roll | What | No. |\n|---|---|---|\n| 1-3 | orcs | 2d4 |\n| 4 | elves | 3 |",
            "d4",
            ["orcs", "elves"],
        ),
        ("1) orcs\n2:3 elves", "d2", ["orcs", "elves"]),
    ],
)
def test_tables_as_people_write_them(text, dice, names):
    table = read_table(text)
    assert (table.dice_text, table.names) == (dice, names)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "Type a line for each roll"),
        ("1-2 orcs\n4-6 elves", "Line 2: No line covers a roll of 3."),
        ("1-3 orcs\n\n3-6 elves", "Line 3: A roll of 3 is on line 1 too."),
        ("2-6 orcs", "Line 1: The rolls cover 2–6."),
        ("6-1 orcs", "Line 1: Put the lower roll first."),
        ("1 orcs\nelves", "Line 2: Start with the roll"),
        ("1 orcs\n2.5 elves", "Line 2: Start with the roll"),
        ("1 orcs\n2", "Line 2: Say what is met"),
        ("d8 Forest\n1-6 orcs", "Line 1: The lines below are for d6"),
        ("1-6 2-8 orcs", "Line 1: Give one number, or dice"),
        ("\n".join(f"{roll} orcs" for roll in range(1, 102)), "at most 100 lines"),
    ],
)
def test_a_faulty_table_is_refused(text, message):
    with pytest.raises(Refused, match=message):
        read_table(text)


@pytest.mark.parametrize(
    ("text", "faces", "met"),
    [
        ("2D6 + 1 gnolls", [1, 2], (4, "gnolls")),
        ("gnolls (2d6)", [1, 2], (3, "gnolls")),
        ("1,000 gnolls", [], (1000, "gnolls")),
        ("Two ogres", [], (2, "ogres")),
        ("a dozen brigands", [], (12, "brigands")),
        ("Half a dozen brigands", [], (6, "brigands")),
        ("2 dozen brigands", [], (24, "brigands")),
        ("a score of brigands", [], (20, "brigands")),
        ("a pair of ogres", [], (2, "ogres")),
        ("fifteen orcs", [], (15, "orcs")),
        ("twenty-four orcs", [], (24, "orcs")),
        ("two hundred and fifty orcs", [], (250, "orcs")),
        ("a seven-headed hydra", [], (1, "seven-headed hydra")),
        ("An Ogre", [], (1, "Ogre")),
        ("gnolls", [], (1, "gnolls")),
        ("a 10th-level wizard", [], (1, "10th-level wizard")),
    ],
)
def test_what_a_gm_types(text, faces, met):
    assert roll_met(text, fixed_dice(faces)) == met


@pytest.mark.parametrize(
    "text",
    [
        "",
        "7",
        "2d6",
        "0 orcs",
        "100001 orcs",
        "1d4-1 orcs",
        "2d6 x 10 orcs",
        "a dozen",
        "dozens of orcs",
        "a few orcs",
        "three or four orcs",
        "one thousand two hundred orcs",
        "a dozen orcs and 2 ogres",
        "3 orcs and 1 ogre",
        "1d0 orcs",
    ],
)
def test_what_cannot_be_read_is_refused(text):
    with pytest.raises(Refused):
        roll_met(text, fixed_dice([]))
