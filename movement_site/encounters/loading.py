"""From the rows that a seat may see to the scene that `rules` plays."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from movement_site.campaigns.access import Seat
from movement_site.encounters.models import Combatant, Encounter, Feature
from movement_site.roster.loading import Roster, load_roster
from movement_site.roster.models import Entry, Item
from rules.delving.goers import parted_from
from rules.encounters import scene, track
from rules.encounters.loads import droppable
from rules.encounters.turn import TurnRules
from rules.loads.party import Bearer, Party
from rules.loads.stats import Kind


@dataclass(frozen=True)
class LoadedEncounter:
    """An encounter's rows, and the scene that they make."""

    seat: Seat
    encounter: Encounter
    rows: dict[int, Combatant]
    scene: scene.Scene[Any]
    roster: Roster
    revision: int  # the campaign's, before any of this was read

    @property
    def rules(self) -> TurnRules[Any]:
        return self.seat.system.rounds

    def row_with_stats(self, bearer_id: int) -> Entry | Combatant:
        """Return the row that holds a bearer's stats: its entry, or the combatant made on the spot."""
        if bearer_id in self.roster.entries:
            return self.roster.entries[bearer_id]
        return next(row for row in self.rows.values() if row.bearer_id == bearer_id)


def load_encounter(
    seat: Seat, encounter: Encounter, *, after: LoadedEncounter | None = None
) -> LoadedEncounter:
    """Return an encounter as the seat may see it.

    It takes six queries, however large it is; or one `after` a step that left the roster as it was.
    """
    roster = after.roster if after else load_roster(seat)
    rows = {row.pk: row for row in seat.visible(Combatant).filter(encounter=encounter)}
    features = after.scene.features if after else _features(seat, encounter)
    played = scene_of(roster, encounter, rows, features)
    loads = after.scene.loads if after else _loads(roster, played.combatants)
    return LoadedEncounter(
        seat, encounter, rows, replace(played, loads=loads).gathered(), roster, seat.campaign.revision
    )


def scene_of(
    roster: Roster, encounter: Encounter, rows: dict[int, Combatant], features: Sequence[track.Feature] = ()
) -> scene.Scene[Any]:
    """Return the scene of an encounter and its combatants, saved or not, with no loads to drop."""
    seat, rules = roster.seat, roster.seat.system.rounds
    bearers = list(roster.party.bearers.values())
    for row in list(rows.values()):
        row.campaign = seat.campaign
        if row.entry_id is None:
            outfit = row.stand_in.outfit
            bearers.append(
                Bearer(row.bearer_id, row.name, Kind(row.kind), outfit.stats, type=row.type, outfit=outfit)
            )
        elif row.entry_id in roster.entries:
            row.entry = roster.entries[row.entry_id]
        else:
            del rows[row.pk]  # its entry came into being between the two queries
    groups = {row.entry.group_id for row in rows.values() if row.entry and row.side == scene.Side.PARTY}
    party = parted_from(Party(bearers, roster.party.unit), groups, encounter.kinds_left_outside)
    combatants = [
        scene.Combatant(
            row.pk,
            row.bearer_id,
            party,
            scene.Side(row.side),
            Fraction(row.at),
            rules.state.model_validate(row.memory),
            row.heading,
            row.round,
            row.is_out,
            row.is_unseen,
        )
        for row in rows.values()
    ]
    return scene.Scene(
        party,
        combatants,
        features,
        rules.setting.model_validate(encounter.setting),
        scene.Side(encounter.quarry) if encounter.quarry else None,
        roster.system.ruleset,
        {},
        {pk for pk, entry in roster.entries.items() if entry.is_unseen},
    )


def _features(seat: Seat, encounter: Encounter) -> list[track.Feature]:
    return [_feature(seat.system.rounds, row) for row in seat.visible(Feature).filter(encounter=encounter)]


def _feature(rules: TurnRules[Any], row: Feature) -> track.Feature:
    details = rules.features[row.kind].model_validate(row.details)
    return track.Feature(
        row.pk, row.kind, Fraction(row.start), Fraction(row.length), details, row.name, row.hidden
    )


def _loads(
    roster: Roster, combatants: Sequence[scene.Combatant[Any]]
) -> dict[int, list[scene.DroppableStack]]:
    """Return the stacks that this seat may have the combatants drop, by bearer."""
    near = {bearer for who in combatants for bearer in (who.bearer, who.mover.bearer.id)}
    mine = {
        pk
        for pk, entry in roster.entries.items()
        if pk in near and (entry.is_shared or roster.seat.may_edit(entry))
    }
    names = dict(roster.seat.visible(Item).filter(bearer__in=mine).values_list("pk", "name"))
    return droppable([stack for stack in roster.stacks if stack.id in names], names)
