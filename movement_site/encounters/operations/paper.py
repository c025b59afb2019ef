"""Changing a grid's size, its shape and the floor plan under it."""

from movement_site.campaigns.changes import Change
from movement_site.encounters.floor_plan import load_floor_plan
from movement_site.encounters.loading import LoadedEncounter, load_encounter
from movement_site.encounters.models import Encounter
from movement_site.encounters.operations import boards
from movement_site.encounters.operations.encounters import has_begun
from movement_site.encounters.operations.steps import record
from movement_site.pictures.models import Picture
from rules.encounters import floor_plans, repapering
from rules.encounters.cells import Paper
from rules.encounters.floor_plans import PlanGrid, size_in_words
from rules.encounters.placing import Stance
from rules.encounters.scene import Side
from rules.text.refusals import Refused, require

NOT_ON_A_GRID = "This encounter is on the line. Move it to a grid first."


def resize(change: Change, encounter: Encounter, paper: Paper) -> str:
    """Give a grid another size or shape. Everyone and all paint keep their columns and rows."""
    encounter = change.claim(encounter, as_loaded=True)
    _repaper(change, encounter, paper, forms_up=False)
    return _record(change, encounter, f"The grid of {encounter} is now {size_in_words(paper)}.")


def set_plan(change: Change, encounter: Encounter, picture: Picture, file_name: str) -> str:
    """Put a picture under the grid, which takes its size. Before any turn, the sides form up on it."""
    encounter = change.fresh(encounter)
    old = load_floor_plan(encounter)
    same_place = old.placement.for_copy(old.picture.pyramid, picture.pyramid) if old else None
    kept = PlanGrid(encounter.paper, same_place) if same_place else None
    try:
        grid = floor_plans.first_grid(encounter.paper.shape, picture.pyramid, file_name, kept)
    except Refused as refusal:
        raise Refused(f"{refusal} If the size in its name is wrong, rename it.", "file") from None
    _repaper(change, encounter, grid.paper, forms_up=grid is not kept and not has_begun(encounter))
    change.save(encounter, picture=picture.key, placement_figures=[*grid.placement])
    encounter.clean()
    return _record(change, encounter, f"Gave {encounter} {'a new' if old else 'a'} floor plan.")


def line_up(change: Change, encounter: Encounter, grid: PlanGrid) -> str:
    """Lay a grid over the floor plan. The sides form up again unless someone has been moved since."""
    encounter = change.claim(encounter, as_loaded=True)
    _repaper(change, encounter, grid.paper, forms_up=_is_as_formed_up(change, encounter))
    change.save(encounter, placement_figures=[*grid.placement])
    return _record(change, encounter, f"Lined up {grid} with the floor plan of {encounter}.")


def remove_plan(change: Change, encounter: Encounter) -> str:
    encounter = change.save(change.fresh(encounter), picture="", placement_figures=[])
    return _record(change, encounter, f"Removed the floor plan of {encounter}.")


def _record(change: Change, encounter: Encounter, sentence: str) -> str:
    return record(change, encounter, sentence, hidden=True) if change.differences else ""


def _repaper(change: Change, encounter: Encounter, paper: Paper, *, forms_up: bool) -> None:
    require(encounter.is_on_grid, NOT_ON_A_GRID)
    if (old := encounter.paper.shape) is not paper.shape:
        loaded = load_encounter(change.seat, encounter)
        stances = {
            pk: repapering.in_shape(stance, old, paper.shape) for pk, stance in _stances(loaded).items()
        }
        boards.stand(change, loaded, stances)
    change.save(encounter, cell_shape=paper.shape.value, columns=paper.columns, rows=paper.rows)
    if forms_up:
        loaded = load_encounter(change.seat, encounter)
        boards.stand(change, loaded, _formed_up(loaded))
    boards.settle(change, encounter)


def _stances(loaded: LoadedEncounter) -> dict[int, Stance]:
    return {who.id: Stance(who.at, who.heading) for who in loaded.scene.combatants}


def _formed_up(loaded: LoadedEncounter) -> dict[int, Stance]:
    starts = {side: Stance(*loaded.encounter.start_on_the_line(side)) for side in Side}
    return repapering.at_the_start(loaded.scene, starts)


def _is_as_formed_up(change: Change, encounter: Encounter) -> bool:
    if has_begun(encounter):
        return False
    loaded = load_encounter(change.seat, encounter)
    return _stances(loaded) == _formed_up(loaded)
