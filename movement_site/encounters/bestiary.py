"""The creatures that a campaign knows, and the table that applies where a group is."""

from fractions import Fraction

from movement_site.campaigns.access import Seat
from movement_site.campaigns.changes import Change
from movement_site.encounters import models
from movement_site.roster.models import Place
from rules.encounters.meetings import Creature
from rules.encounters.tables import EncounterTable
from rules.importing.lists.encounters import name_key
from rules.importing.names import tidy
from rules.loads.stats import Kind
from rules.text.nouns import plural_of, singular_of
from rules.text.words import Number, capitalised


def made_up(name: str, speed: Number) -> Creature:
    """Return a creature of the GM's own. "gnolls" makes a Gnoll."""
    typed = tidy(name)
    one = singular_of(typed)
    plural = plural_of(one) if one == typed else typed
    # A capital that only opens the name is dropped within a sentence. "Black Riders" keeps its own.
    if plural[1:].islower():
        plural = plural.lower()
    return Creature(capitalised(one), plural, Fraction(speed))


def creatures_by_key(seat: Seat) -> dict[str, Creature]:
    """Return the known creatures by `name_key`. A shipped one that the GM has changed keeps its stats."""
    known = {name_key(creature.name): creature for creature in seat.system.meetings.creatures}
    by_plural = {}  # one that a GM gives may be like no singular, as “lice” is
    for row in seat.visible(models.Creature):
        key, speed = name_key(row.name), Fraction(row.speed)
        creature = known[key]._replace(speed=speed) if key in known else made_up(row.name, speed)
        if row.kind and row.kind != creature.kind:  # its type and stats were those of the other kind
            creature = Creature(creature.name, creature.plural, speed, Kind(row.kind))
        known[key] = creature._replace(plural=row.plural or creature.plural)
        if row.plural:
            by_plural[name_key(row.plural)] = key
    return {plural: known[key] for plural, key in by_plural.items()} | known


def known_creatures(seat: Seat) -> list[Creature]:
    """Return the system's creatures and the GM's own, by name. A player's seat gets only the system's."""
    by_name = {creature.name: creature for creature in creatures_by_key(seat).values()}
    return sorted(by_name.values(), key=lambda creature: creature.name.casefold())


def find_creature(seat: Seat, name: str) -> Creature | None:
    """Return the creature of this name, in any case, singular or plural."""
    return creatures_by_key(seat).get(name_key(name))


def own_creatures(seat: Seat) -> dict[str, models.Creature]:
    """Return the rows of the GM's own creatures, by `name_key`."""
    return {name_key(row.name): row for row in seat.visible(models.Creature)}


def own_creature(seat: Seat, name: str) -> models.Creature | None:
    """Return the row of the GM's own creature of this name, if there is one."""
    return own_creatures(seat).get(name_key(name))


def remember_creature(change: Change, name: str, speed: Number) -> None:
    """Save a creature as the GM's own, or change its speed. One that is known at this speed is left alone.

    It does not hide the change's line of the log, which is about whatever else the change does.
    """
    if (known := find_creature(change.seat, name)) and known.speed == speed:
        return
    row = own_creature(change.seat, known.name if known else name) or models.Creature(
        campaign=change.campaign, name=(known or made_up(name, speed)).name
    )
    row.speed = str(speed)
    row.clean()
    change.save(row)


def table_for(
    seat: Seat, *, place: Place | None, terrain: str, is_underground: bool
) -> EncounterTable | None:
    """Return the place's table, or else that for underground or the terrain, or else that for anywhere."""
    rows = {(row.place_id, row.terrain): row for row in seat.visible(models.EncounterTable)}
    wanted: list[tuple[int | None, str]] = [(place.pk, "")] if place else []
    wanted += [(None, models.UNDERGROUND if is_underground else terrain), (None, "")]
    return next((rows[where].table for where in wanted if where in rows), None)
