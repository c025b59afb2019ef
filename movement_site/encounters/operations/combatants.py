"""Adding, changing and removing the combatants of an encounter."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from itertools import islice

from movement_site.campaigns.changes import Change
from movement_site.encounters.loading import LoadedEncounter, load_encounter
from movement_site.encounters.models import Combatant, Encounter, distance_text
from movement_site.encounters.operations import boards
from movement_site.encounters.operations.steps import record
from movement_site.roster import folding
from movement_site.roster.models import Entry
from rules.encounters.order import round_of
from rules.encounters.scene import Side
from rules.loads.party import Party
from rules.loads.stats import Kind
from rules.text import words
from rules.text.refusals import Refused, require


def members(party: Party, group_id: int) -> list[int]:
    """Return the ids of a group's characters, and of whatever goes along with no character on it."""
    found = []
    for leader in party.leaders(group_id):
        people = [
            aboard.bearer.id for aboard in leader.with_all_aboard() if aboard.bearer.kind is Kind.CHARACTER
        ]
        found += people or [leader.bearer.id]
    return found


def copies(figures: Mapping[str, object], how_many: int, taken: Collection[str] = ()) -> list[Combatant]:
    """Return unsaved combatants made on the spot, numbered if they would share a name."""
    name = str(figures["name"])
    names = [name] if how_many == 1 and name not in taken else islice(folding.numbered(name, taken), how_many)
    return [Combatant(**{**figures, "name": copy_name}) for copy_name in names]


def own_side(loaded: LoadedEncounter, entry: Entry) -> str:
    """Return the side that an entry joins, unless the GM says otherwise.

    That is the one that its group is on. Or else it is the party for whoever a player plays, for their
    groups, and for the campaign's first group that is in sight.
    """
    entries, group_id = loaded.roster.entries.values(), entry.group_id
    company = [other for other in entries if other.group_id == group_id] if group_id else [entry]
    ids = {other.pk for other in company}
    if sides := Counter(row.side for row in loaded.rows.values() if row.entry_id in ids):
        return sides.most_common(1)[0][0]
    first = next((pk for pk, group in loaded.roster.groups.items() if not group.hidden), 0)
    is_party = group_id == first or any(other.owner_id for other in company)
    return (Side.PARTY if is_party else Side.FOES).value


def _order_with(loaded: LoadedEncounter, newcomers: Sequence[Combatant], side: str) -> list[Combatant]:
    """Return the order of turns with newcomers among their side: by marching order, or else last of it."""
    order, precedence_of = list(loaded.rows.values()), loaded.encounter.precedence_of
    marching = {pk: index for index, pk in enumerate(loaded.roster.entries)}
    for row in newcomers:
        row.side = side
        fellows = [index for index, other in enumerate(order) if other.side == side]
        behind = (
            index
            for index in fellows
            if (other := order[index]).pk
            and row.entry_id
            and marching.get(other.entry_id or 0, -1) > marching.get(row.entry_id, len(marching))
        )
        if fellows:
            order.insert(next(behind, fellows[-1] + 1), row)
        else:
            goes_first = order and precedence_of(side) < precedence_of(order[0].side)
            order.insert(0 if goes_first else len(order), row)
    return order


def _join(
    change: Change,
    loaded: LoadedEncounter,
    rows: Sequence[Combatant],
    side: str,
    at: Fraction | None,
    *,
    is_opening: bool = False,
) -> None:
    """Save new combatants on one side.

    They take their places in its order, and have a turn in this round. With no `at`, they stand with it.
    """
    encounter, scene = loaded.encounter, loaded.scene
    fellows = (who for who in scene.public.active if who.side == side)
    usual, heading = next(((who.at, who.heading) for who in fellows), encounter.start_of(side))
    # While an encounter is set up, a side that is surprised must not make it seem to be round 2.
    round = 1 if is_opening else max(round_of(loaded.rules, view) for view in (scene, scene.public))
    newcomers = {id(row) for row in rows}
    for place, row in enumerate(_order_with(loaded, rows, side)):
        if id(row) in newcomers:
            where = distance_text(usual if at is None else at)
            change.save(
                row, encounter=encounter, side=side, at=where, heading=heading, round=round, place=place
            )
        elif row.place != place:
            subjects = set(change.subjects)
            change.save(row, place=place)
            change.subjects = subjects  # the log's line tells of nobody who only made room
    boards.settle(change, encounter, [row.pk for row in rows])


def begin(
    change: Change,
    encounter: Encounter,
    sides: Mapping[Side, Sequence[Combatant]],
    *,
    on_the_line: bool = False,
) -> str:
    """Save a new encounter and its sides. A fight opens on a grid, unless it is wanted `on_the_line`."""
    change.save(encounter)
    loaded = load_encounter(change.seat, encounter, whole_roster=True)
    for side in sorted(sides, key=encounter.precedence_of):
        _join(change, loaded, sides[side], side, None, is_opening=True)
        loaded = load_encounter(change.seat, encounter, whole_roster=True)
    if not (on_the_line or encounter.quarry):
        boards.open_on_grid(change, encounter)
    change.mention_only(encounter)
    return f"Set up {encounter}."


def add(
    change: Change, encounter: Encounter, rows: Sequence[Combatant], side: str, at: Fraction | None
) -> str:
    """Add combatants to an encounter, but for those who are in it. With no side, each joins its own."""
    loaded = load_encounter(change.seat, change.fresh(encounter), whole_roster=True)
    present = {row.entry_id for row in loaded.rows.values()} - {None}
    gone = [row for row in rows if row.entry_id and row.entry_id not in loaded.roster.entries]
    require(not gone, "One of them has just been removed from the roster. Look again.")
    if not (rows := [row for row in rows if row.entry_id not in present]):
        raise Refused("They are in this encounter already.")
    sides = [side or own_side(loaded, loaded.roster.entries[row.entry_id or 0]) for row in rows]
    for joined in dict.fromkeys(sides):
        _join(
            change, loaded, [row for row, own in zip(rows, sides, strict=True) if own == joined], joined, at
        )
        loaded = load_encounter(change.seat, loaded.encounter, whole_roster=True)
    return record(change, loaded.encounter, f"Added {words.listed([*map(str, rows)])}.", hidden=True)


def overrule(change: Change, row: Combatant, values: Mapping[str, object], changed: Sequence[str]) -> str:
    """Set a combatant's state at the GM's word. `changed` says what differs, for the log."""
    row = change.claim(row, as_loaded=True)
    took_turns, was_hidden = row.takes_turns, row.hidden
    if not changed:
        return ""
    now = round_of(change.seat.system.rounds, load_encounter(change.seat, row.encounter).scene)
    change.save(row, **values)
    if row.takes_turns and not took_turns:
        change.save(row, round=max(row.round, now))
    boards.settle(change, row.encounter, [row.pk])
    told = f"The GM overrules {row}: {', '.join(changed)}."
    return record(change, row.encounter, told, hidden=was_hidden != row.hidden, combatant=row)


def restat(change: Change, row: Combatant, values: Mapping[str, object]) -> str:
    """Change the stats of a combatant made on the spot."""
    change.save(row := change.claim(row, as_loaded=True), **values)
    return record(change, row.encounter, f"Changed {row}’s stats.", hidden=True) if change.differences else ""


def remove(change: Change, row: Combatant) -> str:
    row = change.fresh(row)
    change.delete(row)
    return record(change, row.encounter, f"Took {row} out of the encounter.", hidden=True)
