"""The GM's pages for a grid's size and its floor plan, and the plan's tiles."""

from dataclasses import replace
from functools import partial

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from movement_site.campaigns.access import Seat, campaign_view
from movement_site.campaigns.changes import Change
from movement_site.campaigns.submit import submit
from movement_site.encounters.floor_plan import load_floor_plan, trial_grid
from movement_site.encounters.forms.paper import AS_NOW, COUNTED, LineUpForm, PaperForm
from movement_site.encounters.models import Encounter
from movement_site.encounters.operations import paper
from movement_site.pictures.forms import PictureForm
from movement_site.pictures.models import Picture
from movement_site.pictures.pyramid import Square
from movement_site.pictures.views import submit_picture, tile_response
from movement_site.ui.http import Request, posted, queried
from movement_site.ui.live import render_live
from rules.encounters.floor_plans import PlanGrid
from rules.pictures.placement import first_placement
from rules.text.refusals import Refused


@campaign_view("GET", "POST", gm_only=True)
def resize(request: Request, seat: Seat, encounter_id: int) -> HttpResponse:
    encounter = seat.get(Encounter, encounter_id)
    form = PaperForm(encounter.paper, seat.system.rounds.cell_shapes, posted(request))
    if submit(request, seat, lambda change: paper.resize(change, encounter, form.paper()), form):
        return redirect(encounter)
    return _grid_page(request, seat, encounter, form, PictureForm())


@campaign_view("GET", "POST", gm_only=True)
def change_plan(request: Request, seat: Seat, encounter_id: int) -> HttpResponse:
    """Add a floor plan, or replace it. Then show the grid on it, to be checked."""
    encounter, form = seat.get(Encounter, encounter_id), PictureForm(posted(request), request.FILES or None)

    def set_plan(change: Change, picture: Picture) -> str:
        return paper.set_plan(change, encounter, picture, form.cleaned_data["file"].name)

    if submit_picture(request, seat, form, set_plan):
        return redirect("line_up_plan", seat.campaign.pk, encounter.pk)
    size_form = PaperForm(encounter.paper, seat.system.rounds.cell_shapes, None)
    return _grid_page(request, seat, encounter, size_form, form)


def _grid_page(
    request: Request, seat: Seat, encounter: Encounter, form: PaperForm, picture_form: PictureForm
) -> HttpResponse:
    if not encounter.is_on_grid:
        messages.error(request, paper.NOT_ON_A_GRID)
        return redirect(encounter)
    context = {"seat": seat, "encounter": encounter, "form": form, "picture_form": picture_form}
    context["backdrop"] = load_floor_plan(encounter)
    status = 422 if form.errors or picture_form.errors else 200
    return render(request, "encounters/paper.html", context, status=status)


@campaign_view("POST", gm_only=True)
def remove_plan(request: Request, seat: Seat, encounter_id: int) -> HttpResponse:
    submit(request, seat, partial(paper.remove_plan, encounter=seat.get(Encounter, encounter_id)))
    return redirect("encounter_grid", seat.campaign.pk, encounter_id)


@campaign_view("GET", "POST", gm_only=True)
def line_up(request: Request, seat: Seat, encounter_id: int) -> HttpResponse:
    """Show the grid that the form gives over the floor plan; or save it, and go back to the tracker."""
    encounter = seat.get(Encounter, encounter_id)
    if (backdrop := load_floor_plan(encounter)) is None:
        messages.error(request, "There is no floor plan to line up.")
        return redirect("encounter_grid", seat.campaign.pk, encounter.pk)
    size, present = backdrop.picture.pyramid, PlanGrid(encounter.paper, backdrop.placement)
    opening = {
        "method": COUNTED if present.starts_at_the_corner else AS_NOW,
        "cell_shape": encounter.cell_shape,
        "columns": str(present.cells_across(size)),
    }
    sent = posted(request) or opening | queried(request)
    form = LineUpForm(size, present, seat.system.rounds.cell_shapes, sent)

    def save(change: Change) -> str:
        if form.grid is None:
            raise Refused(
                f"Click {'two corners' if form.has_squares else 'the centres of two hexes'} or more."
            )
        return paper.line_up(change, encounter, form.grid)

    form.is_valid()
    if request.method == "POST" and "preview" not in request.POST and submit(request, seat, save, form):
        return redirect(encounter)
    # The picture keeps still, as it was uploaded, and the grid moves over it.
    shown = first_placement(*size)
    context = {
        "seat": seat,
        "encounter": encounter,
        "form": form,
        "backdrop": replace(backdrop, placement=shown),
        "pixel_size": repr(shown.a),
        "frame": "0 0 {:.0f} {:.0f}".format(*shown.on_map(size)),
        "pins": {click: "{:.1f} {:.1f}".format(*shown.on_map(pixel)) for click, pixel in form.clicks.items()},
        "trial": trial_grid(form.grid) if form.grid else None,
    }
    return render_live(request, "encounters/line_up.html", context, [form], redraw=True)


@campaign_view("GET")
def tile(request: Request, seat: Seat, encounter_id: int, level: int, across: int, down: int) -> HttpResponse:
    backdrop = load_floor_plan(seat.get(Encounter, encounter_id))
    return tile_response(request, backdrop, Square(level, across, down))
