"""Adding many creatures or encounter tables at once, from pasted rows or a file."""

from collections.abc import Mapping, Sequence

from movement_site.campaigns.access import Seat
from movement_site.campaigns.changes import Change
from movement_site.encounters.bestiary import made_up, own_creatures
from movement_site.encounters.models import Creature, EncounterTable
from rules.encounters.own_creatures import OwnCreature
from rules.importing.lists.encounters import name_key
from rules.text.words import count, listed


def tables_by_terrain(seat: Seat) -> dict[str, EncounterTable]:
    """Return the encounter tables that are not for a place."""
    return {row.terrain: row for row in seat.visible(EncounterTable).filter(place=None)}


def put_creatures(change: Change, creatures: Sequence[OwnCreature]) -> None:
    """Save creatures as the GM's own. One of the same name is changed, and keeps what is not given."""
    rows, added = own_creatures(change.seat), []
    for creature in creatures:
        row = rows.get(name_key(creature.name)) or Creature(name=made_up(creature.name, creature.speed).name)
        _, speed, row.plural, row.kind = creature.over(row.listed) if row.pk else creature
        row.campaign, row.speed = change.campaign, str(speed)
        row.clean()
        if row.pk:
            change.save(row)
        else:
            added.append(row)
    change.create(added)


def put_tables(change: Change, texts: Mapping[str, str]) -> list[EncounterTable]:
    """Save and return a table for each of some terrains, in place of any that it has."""
    rows, saved = tables_by_terrain(change.seat), []
    for terrain, text in texts.items():
        row = rows.get(terrain) or EncounterTable(terrain=terrain)
        row.campaign, row.text = change.campaign, text
        row.clean()
        saved.append(change.save(row))
    return saved


def paste_creatures(change: Change, creatures: Sequence[OwnCreature]) -> str:
    change.is_secret = True
    put_creatures(change, creatures)
    return f"Saved {count(len(creatures), 'creature')}: {listed([creature.name for creature in creatures])}."


def paste_tables(change: Change, texts: Mapping[str, str]) -> str:
    change.is_secret = True
    had = tables_by_terrain(change.seat)
    rows = put_tables(change, texts)
    sentence = f"Saved {count(len(rows), 'encounter table')}, for {listed([row.where for row in rows], 6)}."
    replaced = listed([row.where for row in rows if row.terrain in had], 6)
    return f"{sentence} That replaces what there was for {replaced}." if replaced else sentence
