"""The GM's creatures and encounter tables, as they go into and come out of a file of house rules."""

from movement_site.campaigns.access import Seat
from movement_site.campaigns.changes import Change
from movement_site.encounters.bestiary import own_creatures
from movement_site.encounters.operations.lists import put_creatures, put_tables, tables_by_terrain
from rules.encounters.own_creatures import CREATURE_KINDS, OwnCreature
from rules.encounters.tables import read_table
from rules.importing.house_rules import HouseRules
from rules.importing.lists.encounters import name_key, table_terrains
from rules.interface.system import System


def shared_lists(seat: Seat) -> tuple[list[OwnCreature], dict[str, str]]:
    """Return the GM's creatures, and the text of each terrain's table. A player's seat gets none.

    A place's table is left out, since no other campaign has that place.
    """
    creatures = [row.listed for _, row in sorted(own_creatures(seat).items())]
    rows = tables_by_terrain(seat)
    return creatures, {key: rows[key].text for key in table_terrains(seat.system) if key in rows}


def list_differences(seat: Seat, rules: HouseRules) -> list[tuple[str, str, str]]:
    """Return what `adopt_lists` would change: each thing, as it is now (empty if new) and as it would be."""
    system, differences = seat.system, []
    known = {
        name_key(shipped.name): OwnCreature(shipped.name, shipped.speed)
        for shipped in system.meetings.creatures
    }
    known |= {key: row.listed for key, row in own_creatures(seat).items()}
    for creature in rules.creatures:
        now = known.get(name_key(creature.name))
        after = _creature_text(creature.over(now) if now else creature, system)
        differences.append((f"Creature: {creature.name}", _creature_text(now, system) if now else "", after))
    rows, labels = tables_by_terrain(seat), table_terrains(system.under(rules.ruleset))
    for terrain, text in rules.encounter_tables.items():
        present = _table_text(rows[terrain].text) if terrain in rows else ""
        differences.append((f"Encounter table: {labels[terrain]}", present, _table_text(text)))
    return [(what, present, after) for what, present, after in differences if present != after]


def adopt_lists(change: Change, rules: HouseRules) -> None:
    """Add a file's creatures and tables, in place of any of the same name or terrain. Nothing is removed.

    Call it once the campaign has the file's terrains. It does not hide the change's line of the log.
    """
    put_creatures(change, rules.creatures)
    put_tables(change, rules.encounter_tables)


def _creature_text(creature: OwnCreature, system: System) -> str:
    parts = [system.meetings.speed_text(creature.speed), CREATURE_KINDS.get(creature.kind, "").lower()]
    return ", ".join(filter(None, [*parts, creature.plural and f"plural “{creature.plural}”"]))


def _table_text(text: str) -> str:
    lines = text.splitlines()
    return "; ".join(" ".join(lines[line.line_number - 1].split()) for line in read_table(text).lines)
