"""An encounter that has come up, in words and as the tracker would have it."""

from functools import cached_property

from movement_site.encounters.bestiary import find_creature
from movement_site.encounters.loading import scene_of
from movement_site.encounters.models import ANIMALS_OUTSIDE, CRAFT_OUTSIDE, Combatant, Encounter, as_json
from movement_site.encounters.operations.combatants import copies, members
from movement_site.roster.loading import Roster
from movement_site.today.models import SURPRISES, Delve, Meeting
from rules.delving.goers import kinds_left_outside, party_inside
from rules.encounters.meetings import Creature, Evasion, Surprise
from rules.encounters.scene import Side
from rules.loads.stats import Kind
from rules.maps.hexmap import WATER
from rules.text import words
from rules.text.limits import LONGEST_NAME


class MeetingSides:
    """A meeting with its creature looked up, and the two sides that it makes."""

    def __init__(self, roster: Roster, meeting: Meeting) -> None:
        self.roster, self.meeting, self.rules = roster, meeting, roster.seat.system.meetings

    @cached_property
    def creature(self) -> Creature | None:
        """What is met, or None while the GM has still to name it or give its speed."""
        return find_creature(self.roster.seat, self.meeting.name) if self.meeting.name else None

    @property
    def what(self) -> str:
        """What is met and how many, as it stands in a sentence: "7 gnolls"."""
        return self._counted(self.meeting.count)

    @property
    def what_was_seen(self) -> str:
        """What is met, without any who are hidden on the tracker."""
        encounter = self.meeting.encounter
        made_for_it = {"side": Side.FOES.value, "entry": None}
        hidden = encounter.combatants.filter(hidden=True, **made_for_it).count() if encounter else 0
        return self._counted(self.meeting.count - hidden)

    def _counted(self, count: int) -> str:
        return (
            f"{words.number(count)} {self._noun(count)}" if self.meeting.name and count > 0 else "something"
        )

    def _noun(self, count: int) -> str:
        if (creature := self.creature) is None:
            return self.meeting.name
        one = creature.name.lower() if creature.plural.islower() else creature.name
        return one if count == 1 else creature.plural

    @property
    def how_far(self) -> str:
        return self.rules.distance_unit(self.meeting.is_underground).text(self.meeting.distance)

    @property
    def surprise(self) -> str:
        return SURPRISES[self.meeting.surprise]

    @property
    def speed(self) -> str:
        return self.rules.speed_text(self.creature.speed) if self.creature else ""

    @property
    def needs_speed(self) -> bool:
        """Whether what is met has a name, but is new to the campaign."""
        return bool(self.meeting.name) and self.creature is None

    @property
    def where(self) -> str:
        """A sentence on the terrain that holds, which need not be that of the group's hex by evening."""
        terrain = self.meeting.terrain
        if terrain == WATER:
            return "It is on the water."
        if not terrain:
            return ""
        when = ", where the day began" if self.meeting.day_id and not self.meeting.is_at_night else ""
        return f"The terrain is {self.roster.system.terrain.in_words(terrain)}{when}."

    @cached_property
    def delve(self) -> Delve | None:
        """The delve that it comes up in, if any."""
        delves = self.roster.seat.visible(Delve).filter(group=self.meeting.group_id)
        return delves.first() if self.meeting.is_underground else None

    def _left_outside(self) -> str:
        if not self.delve:
            return ""
        kinds = kinds_left_outside(
            self.roster.party, self.delve.group_id, with_animals=self.delve.with_animals
        )
        return ANIMALS_OUTSIDE if Kind.MOUNT in kinds else CRAFT_OUTSIDE

    def _own_side(self, creature: Creature, *, is_chase: bool) -> list[Combatant]:
        """Return the party's combatants. In a place, they are those who went in.

        Afloat, their vessel meets another and runs a chase, but any other fight is on its deck.
        """
        meeting, party = self.meeting, self.roster.party
        goes_by_vessel = creature.kind is Kind.VESSEL or is_chase
        if goes_by_vessel and meeting.vessel_id in self.roster.entries:
            return [Combatant(entry_id=meeting.vessel_id)]
        if goes_by_vessel and meeting.hired_vessel:
            label = self.roster.seat.system.catalogues[Kind.VESSEL].labels[meeting.hired_vessel]
            return [
                Combatant(name=f"Hired {label.lower()}", kind=Kind.VESSEL.value, type=meeting.hired_vessel)
            ]
        if self.delve:
            party = party_inside(party, meeting.group_id, with_animals=self.delve.with_animals)
        everyone = members(party, meeting.group_id)
        on_deck = [pk for pk in everyone if pk != meeting.vessel_id]
        return [Combatant(entry_id=pk) for pk in on_deck or everyone]

    def encounter(self, quarry: Side | None) -> Encounter:
        """Return the unsaved encounter, in which `quarry` flees. With none, it is a fight."""
        meeting = self.meeting
        return Encounter(
            # With no count, which would give away any whom the GM then hides.
            name=words.capitalised(self._noun(meeting.count))[:LONGEST_NAME],
            quarry=quarry.value if quarry else "",
            gap=self.rules.gap(meeting.distance, meeting.is_underground),
            setting=self.rules.setting(meeting.terrain, has_evasion_failed=meeting.evasion_failed),
            surprise="" if self.rules.surprised else meeting.surprise,
            left_outside=self._left_outside(),
            hidden=self.roster.groups[meeting.group_id].hidden,
        )

    def _figures(self, creature: Creature) -> dict[str, object]:
        """Return a creature as a combatant's columns. If its type was removed, it has that type's figures."""
        type, overrides = creature.type, self.rules.overrides(creature)
        catalogue = self.roster.system.catalogues[creature.kind]
        if type and type not in catalogue.listings:
            type, overrides = "", as_json(catalogue.book.stats(type)) | overrides
        return {"name": creature.name, "kind": creature.kind.value, "type": type, "overrides": overrides}

    def sides(self, *, is_chase: bool = False) -> dict[Side, list[Combatant]]:
        """Return the unsaved combatants. Of a host too large for the tracker, as many as fit take part."""
        creature, meeting = self.creature, self.meeting
        assert creature
        own_side = self._own_side(creature, is_chase=is_chase)
        room = max(Combatant.max_per_encounter - len(own_side), 1)
        sides = {
            Side.PARTY: own_side,
            Side.FOES: copies(self._figures(creature), min(meeting.count, room)),
        }
        for side, rows in sides.items():
            for row in rows:
                row.side = side.value
                if meeting.surprise in (side.value, Surprise.BOTH):
                    row.memory = dict(self.rules.surprised)
        return sides

    @cached_property
    def evasion(self) -> Evasion | None:
        """The party's chance to get away, in a system that has one."""
        if not (self.rules.evasion and self.creature):
            return None
        rows = dict(enumerate((row for side in self.sides().values() for row in side), 1))
        for number, row in rows.items():
            row.pk = number
        return self.rules.evasion(scene_of(self.roster, self.encounter(Side.PARTY), rows))
