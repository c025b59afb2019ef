"""From the rows that a seat may see to the scene that `rules` plays."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from django.db.models import F

from movement_site.campaigns.access import Seat
from movement_site.encounters.droppable import DroppableLoads
from movement_site.encounters.models import Combatant, Encounter, Feature
from movement_site.roster.loading import Roster, load_roster
from movement_site.roster.models import Entry
from rules.delving.goers import parted_from
from rules.encounters import features as ground
from rules.encounters import order, placing, scene
from rules.encounters.board import Board
from rules.encounters.cells import unpack
from rules.encounters.grid import Grid
from rules.encounters.intents import Intent
from rules.encounters.line import Line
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
    seat: Seat,
    encounter: Encounter,
    *,
    after: LoadedEncounter | None = None,
    as_stored: bool = False,
    whole_roster: bool = False,
) -> LoadedEncounter:
    """Return an encounter as the seat may see it.

    It takes five queries, however large it is; or one `after` a step that left the roster as it was.
    Unless `as_stored`, whoever an imported file has put off the grid is brought on to it.
    Unless `whole_roster`, its roster has only the groups of those who take part.
    """
    found = list(seat.visible(Combatant).filter(encounter=encounter).annotate(group_id=F("entry__group")))
    rows: dict[int, Combatant] = {row.pk: row for row in found}
    groups = None if whole_roster else {row.group_id for row in found if row.entry_id}
    roster = after.roster if after else load_roster(seat, of_groups=groups)
    played = scene_of(roster, encounter, rows, after.scene.board if after else _board(seat, encounter))
    near = {bearer for who in played.combatants for bearer in (who.bearer, who.mover.bearer.id)}
    loads = after.scene.loads if after else DroppableLoads(roster, near)
    played = replace(played, loads=loads, is_ambush_open=_is_ambush_open(seat, encounter, played))
    if not as_stored:
        played = placing.brought_in(played).gathered()
    return LoadedEncounter(seat, encounter, rows, played, roster, seat.campaign.revision)


def _is_ambush_open(seat: Seat, encounter: Encounter, seen: scene.Scene[Any]) -> bool:
    """Whether someone whom a player cannot see has still to act in round 1, while the surprised wait.

    The surprised know that they have lost that round, so this gives nothing away.
    """
    rules = seat.system.rounds
    if seat.is_gm or not any(order.is_surprised(rules, who) for who in seen.active):
        return False
    yet_to_act = seat.with_all_sight().visible(Combatant).filter(encounter=encounter, round=1)
    unseen = yet_to_act.exclude(pk__in=[who.id for who in seen.combatants])
    states = map(rules.state.model_validate, (row.memory for row in unseen if row.takes_turns))
    return any(rules.first_round(state) == 1 for state in states)


def scene_of(
    roster: Roster, encounter: Encounter, rows: dict[int, Combatant], board: Board | None = None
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
            del rows[row.pk]  # its entry was removed or moved between the two queries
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
            Intent.model_validate(row.intent),
        )
        for row in rows.values()
    ]
    return scene.Scene(
        party,
        combatants,
        board or Line((), rules.unit),
        rules.setting.model_validate(encounter.setting),
        scene.Side(encounter.quarry) if encounter.quarry else None,
        roster.system.ruleset,
        {},
        {pk for pk, entry in roster.entries.items() if entry.is_unseen},
        encounter.is_by_side,
        fixed_bearers={
            bearer.id
            for bearer in bearers
            if bearer.id not in roster.entries
            or (bearer.group in groups and bearer.kind in encounter.kinds_left_outside)
        },
    )


def _board(seat: Seat, encounter: Encounter) -> Board:
    rules = seat.system.rounds
    features = features_of(rules, encounter, seat.visible(Feature).filter(encounter=encounter))
    return (
        Grid(features, encounter.paper, Fraction(rules.cell))
        if encounter.is_on_grid
        else Line(features, rules.unit)
    )


def features_of(rules: TurnRules[Any], encounter: Encounter, rows: Iterable[Feature]) -> list[ground.Feature]:
    """Return those of an encounter's features that belong on its present board."""
    return [
        ground.Feature(
            row.pk,
            row.kind,
            Fraction(row.start),
            Fraction(row.length),
            rules.features[row.kind].model_validate(row.details),
            row.name,
            row.hidden,
            unpack(encounter.paper.shape, row.cells) if encounter.is_on_grid else frozenset(),
        )
        for row in rows
        if (row.kind in ground.GRID_KINDS if encounter.is_on_grid else row.is_on_the_line)
    ]
