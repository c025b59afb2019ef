"""Moving an encounter from one board to the other, and keeping everyone on a cell of their own."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from fractions import Fraction

from movement_site.campaigns.changes import Change
from movement_site.encounters.loading import LoadedEncounter, load_encounter
from movement_site.encounters.models import Encounter, distance_text
from movement_site.encounters.operations.steps import record
from rules.encounters import placing
from rules.encounters.cells import Paper, pack, unpack
from rules.encounters.scene import Side


def stand(change: Change, loaded: LoadedEncounter, stances: Mapping[int, placing.Stance]) -> None:
    """Save new stances, given by the combatants' ids."""
    for pk, (at, heading) in stances.items():
        loaded.rows[pk].at, loaded.rows[pk].heading = distance_text(at), heading
    change.save_all([loaded.rows[pk] for pk in stances])


def settle(change: Change, encounter: Encounter, newcomers: Collection[int] = ()) -> None:
    """Move whoever is off the grid, in a wall or in another's cell. The log's line tells of none of them."""
    if encounter.is_on_grid:
        loaded, subjects = load_encounter(change.seat, encounter, as_stored=True), set(change.subjects)
        stand(change, loaded, placing.resettled(loaded.scene, newcomers))
        change.subjects = subjects


def _lay_out(change: Change, encounter: Encounter, *, in_files: bool) -> None:
    """Put an encounter that is on the line on a grid: the one that it had, if it had one. Raises Refused."""
    loaded = load_encounter(change.seat, encounter)
    paper = encounter.paper if encounter.columns else Paper(loaded.rules.cell_shapes[0], 0, 0)
    paper, stances, bands = placing.onto_grid(
        loaded.scene, paper, Fraction(loaded.rules.cell), in_files=in_files
    )
    change.save(
        encounter, is_on_grid=True, cell_shape=paper.shape.value, columns=paper.columns, rows=paper.rows
    )
    stand(change, loaded, stances)
    for feature in encounter.features.filter(pk__in=bands):
        cells = pack(paper.shape, bands[feature.pk] | unpack(paper.shape, feature.cells))
        change.save(feature, cells=cells, start="0", length="0")
    settle(change, encounter)


def _line_up(change: Change, encounter: Encounter) -> None:
    """Put an encounter that is on a grid on the line."""
    loaded = load_encounter(change.seat, encounter)
    stand(change, loaded, placing.onto_line(loaded.scene))
    change.save(encounter, is_on_grid=False)


def open_on_grid(change: Change, encounter: Encounter) -> None:
    """Put a fight whose sides are lined up on a grid, unless they are too far apart for one."""
    with suppress(placing.TooFarApart):
        _lay_out(change, encounter, in_files=True)


def change_board(change: Change, encounter: Encounter, *, to_grid: bool) -> str:
    """Move an encounter to a grid or to the line, with the sides as far apart as they were."""
    encounter = change.fresh(encounter)
    if encounter.is_on_grid == to_grid:
        return ""
    if to_grid:
        _lay_out(change, encounter, in_files=False)
    else:
        _line_up(change, encounter)
    change.mention_only(encounter)
    return record(
        change, encounter, f"Moved {encounter} to {'a grid' if to_grid else 'the line'}.", hidden=False
    )


def go_on_as_a_chase(change: Change, encounter: Encounter, quarry: Side) -> str:
    """Move an encounter from a grid to the line, as a chase in which `quarry` flees."""
    encounter = change.fresh(encounter)
    if not encounter.is_on_grid:
        return ""
    change.save(encounter, quarry=quarry.value)
    _line_up(change, encounter)
    change.mention_only(encounter)
    told = f"{encounter} goes on as a chase on the line, with {quarry.label.lower()} in flight."
    return record(change, encounter, told, hidden=False)
