"""No known thing goes missing from a character sheet in silence, whatever its order and its layout."""

import random
import re

import pytest

from rules.importing.gear.reader import GearReader
from rules.importing.names import stems
from rules.registry import SYSTEMS
from tests.rules.importing.sheets import read

SHEETS = 150
TOPS = [
    "",
    "Name: Mirabel\n",
    "Name: Mirabel\n\n",
    "## Mirabel\n",
    "Name: Mirabel\nClass: Fighter\n",
    "Mirabel, dwarf fighter 2\n",
    "Name: Mirabel\nStr 9 Dex 12 Con 11\n",
    "Name: Mirabel\nHeight: 6'  Age: 30\n",
    "Name: Mirabel\nSkills: Haggle\n\n",
    "Name: Mirabel\nSpells: sleep\n",
    "Name: Mirabel\nSpells: sleep, charm person\n",
    "Name: Mirabel\nSkills: Haggle, Swim\n",
    "Name: Mirabel\nAlignment: Lawful\n",
    "Name: Mirabel\nNotes: brave, loud\n",
    "Name: Mirabel\nMoney: none\n",
    "Mirabel\n",
    "Mirabel:\n",
]


def plain_names(system):
    """The catalogue's names that are one thing, and raise no question, when they stand alone."""
    reader = GearReader(SYSTEMS[system])
    names = [listed.name for listed in reader.system.equipment if not re.search(",| and ", listed.name)]
    return [name for name in names if reader.recognise(name) and reader.try_out(name)[1]]


def random_sheet(names, chance):
    """A text, and the names that are in it."""
    chosen = chance.sample(names, chance.randint(1, 6))
    written = [chance.choice([name, name.lower(), f"1 {name.lower()}"]) for name in chosen]
    bullet, lines = chance.choice(["", "", "- "]), []
    while written:
        size = chance.randint(1, 3)
        lines.append(bullet + chance.choice([", ", ", ", "; ", " and "]).join(written[:size]))
        written = written[size:]
    label = chance.choice(["", "", "Gear:\n", "Gear:\n" if bullet else "Gear: "])
    return chance.choice(TOPS) + label + chance.choice(["\n", "\n", "\n\n"]).join(lines), chosen


def lost_in(text, names, system):
    """The names that are neither among the items nor in a question or a warning."""
    roster, reader = read(text, system), GearReader(SYSTEMS[system])
    items = [reader.recognise(item.name) for entry in roster.entries for item in entry.items]
    found = {thing.listed for thing in items if thing}
    said = set(stems(" ".join(roster.warnings)))
    return [
        name
        for name in names
        if reader.recognise(name).listed not in found and not said.issuperset(stems(name))
    ]


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_known_thing_is_read_or_asked_about(system):
    names, chance = plain_names(system), random.Random(1)
    for _ in range(SHEETS):
        text, chosen = random_sheet(names, chance)
        assert lost_in(text, chosen, system) == [], text
