"""Saving and removing the GM's encounter tables and creatures. The players read none of it in the log."""

from movement_site.campaigns.changes import Change
from movement_site.encounters.bestiary import made_up, own_creature
from movement_site.encounters.models import SET_ASIDE, Creature, EncounterTable
from movement_site.roster.models import Place
from rules.text.refusals import Refused
from rules.text.words import Number


def save_table(change: Change, row: EncounterTable, terrain: str, place: Place | None, text: str) -> str:
    change.is_secret = True
    row, place = change.fresh(row) if row.pk else row, change.fresh(place) if place else None
    others = change.seat.visible(EncounterTable).exclude(pk=row.pk)
    if terrain != SET_ASIDE and others.filter(terrain=terrain, place=place).exists():
        raise Refused("There is a table for that already. Edit it, or choose somewhere else.", "where")
    change.save(row, campaign=change.campaign, terrain=terrain, place=place, text=text)
    row.check_keys(change.campaign.system)  # before its terrain is named
    return f"Saved the encounter table for {row.where}."


def remove_table(change: Change, row: EncounterTable) -> str:
    change.is_secret = True
    row = change.fresh(row)
    sentence = f"Removed the encounter table for {row.where}."
    change.delete(row)
    return sentence


def save_creature(change: Change, row: Creature, name: str, speed: Number, plural: str, kind: str) -> str:
    change.is_secret = True
    row = change.fresh(row) if row.pk else row
    if (namesake := own_creature(change.seat, name)) and namesake.pk != row.pk:
        raise Refused(f"{namesake} is one of your creatures already.", "name")
    row.campaign, row.name, row.speed = change.campaign, made_up(name, speed).name, str(speed)
    row.plural, row.kind = plural, kind
    row.clean()
    change.save(row)
    return f"Saved the creature {row}."


def remove_creature(change: Change, row: Creature) -> str:
    change.is_secret = True
    change.delete(row := change.fresh(row))
    return f"Removed the creature {row}."
