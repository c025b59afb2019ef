"""The GM's pages: each is a form or two, and leads back to the tracker."""

from functools import partial

from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render

from movement_site.campaigns.access import Seat, campaign_view
from movement_site.campaigns.changes import Change
from movement_site.campaigns.submit import submit
from movement_site.encounters.drawing import draw
from movement_site.encounters.forms.combatants import EnlistForm, MakeForm, OverruleForm
from movement_site.encounters.forms.setting_up import EncounterForm, FeatureForm, NewEncounterForm
from movement_site.encounters.loading import load_encounter
from movement_site.encounters.models import Combatant, Encounter, Feature
from movement_site.encounters.operations import boards, combatants, encounters
from movement_site.roster.forms.entries import EntryForm
from movement_site.roster.loading import load_roster
from movement_site.ui.forms import Form
from movement_site.ui.http import Request, posted
from rules.encounters.scene import Side
from rules.loads.stats import Kind

ENCOUNTERS_A_PAGE = 20


def _show(
    request: Request, seat: Seat, page: str, encounter: Encounter, form: Form, **more: object
) -> HttpResponse:
    context = {"seat": seat, "encounter": encounter, "form": form, **more}
    if not encounter.is_on_grid:
        context["drawing"] = draw(load_encounter(seat, encounter).scene, None)
    return render(request, f"encounters/{page}.html", context, status=422 if form.errors else 200)


@campaign_view("GET", "POST", gm_writes=True)
def index(request: Request, seat: Seat) -> HttpResponse:
    """List the encounters. A post sets up a new one."""
    form = NewEncounterForm(load_roster(seat), posted(request)) if seat.is_gm else None
    if form and form.is_valid():
        new = form.encounter()
        on_the_line = bool(form.cleaned_data.get("board"))
        if submit(
            request,
            seat,
            partial(combatants.begin, encounter=new, sides=form.sides(), on_the_line=on_the_line),
            form,
        ):
            return redirect(new if new.pk else request.path)  # a repeated request makes nothing
    listed = seat.visible(Encounter)
    page = Paginator(listed.exclude(ending=""), ENCOUNTERS_A_PAGE).get_page(request.GET.get("page"))
    context = {"seat": seat, "form": form, "under_way": listed.filter(ending=""), "page": page}
    status = 422 if form and form.errors else 200
    return render(request, "encounters/index.html", context, status=status)


@campaign_view("GET", "POST", gm_only=True)
def settings(request: Request, seat: Seat, encounter_id: int) -> HttpResponse:
    encounter = seat.get(Encounter, encounter_id)
    form = EncounterForm(seat, encounter, posted(request))
    if submit(request, seat, lambda change: encounters.edit(change, encounter, form.values()), form):
        return redirect(encounter)
    return _show(request, seat, "settings", encounter, form)


@campaign_view("POST", gm_only=True)
def change_board(request: Request, seat: Seat, encounter_id: int) -> HttpResponse:
    encounter, to_grid = seat.get(Encounter, encounter_id), request.POST.get("board") == "grid"
    if quarry := next((side for side in Side if side == request.POST.get("quarry")), None):
        submit(request, seat, partial(boards.go_on_as_a_chase, encounter=encounter, quarry=quarry))
    else:
        submit(request, seat, partial(boards.change_board, encounter=encounter, to_grid=to_grid))
    return redirect(encounter)


@campaign_view("POST", gm_only=True)
def remove(request: Request, seat: Seat, encounter_id: int) -> HttpResponse:
    submit(request, seat, partial(encounters.remove, encounter=seat.get(Encounter, encounter_id)))
    return redirect("encounters", seat.campaign.pk)


@campaign_view("GET", "POST", gm_only=True)
def add(request: Request, seat: Seat, encounter_id: int, kind: str = "") -> HttpResponse:
    """Add combatants from the roster, or with a kind make them on the spot."""
    loaded, sent = load_encounter(seat, seat.get(Encounter, encounter_id), whole_roster=True), posted(request)
    if kind and kind not in seat.system.catalogues:
        raise Http404
    form = MakeForm(loaded, Kind(kind), sent) if kind else EnlistForm(loaded, sent)

    def join(change: Change) -> str:
        return combatants.add(
            change, loaded.encounter, form.rows(), form.cleaned_data["side"], form.cleaned_data["at"]
        )

    if submit(request, seat, join, form):
        return redirect(loaded.encounter)
    return _show(request, seat, "add", loaded.encounter, form, kind=kind)


@campaign_view("GET", "POST", gm_only=True)
def overrule(request: Request, seat: Seat, combatant_id: int) -> HttpResponse:
    row = seat.get(Combatant, combatant_id)
    form = OverruleForm(seat, row, posted(request))
    if submit(
        request, seat, lambda change: combatants.overrule(change, row, form.values(), form.changes()), form
    ):
        return redirect(row.encounter)
    return _show(request, seat, "combatant", row.encounter, form, row=row)


@campaign_view("GET", "POST", gm_only=True)
def stats(request: Request, seat: Seat, combatant_id: int) -> HttpResponse:
    """Edit the stats of one made on the spot. For an entry, go to its page on the roster."""
    row = seat.get(Combatant, combatant_id)
    if row.entry_id:
        return redirect("entry_stats", seat.campaign.pk, row.entry_id)
    form = EntryForm(row.stand_in, posted(request), has_gear=False)
    if submit(request, seat, lambda change: combatants.restat(change, row, form.entry_values()), form):
        return redirect(row.encounter)
    return _show(request, seat, "combatant", row.encounter, form, row=row, is_stats=True)


@campaign_view("POST", gm_only=True)
def remove_combatant(request: Request, seat: Seat, combatant_id: int) -> HttpResponse:
    row = seat.get(Combatant, combatant_id)
    submit(request, seat, partial(combatants.remove, row=row))
    return redirect(row.encounter)


@campaign_view("GET", "POST", gm_only=True)
def new_feature(request: Request, seat: Seat, encounter_id: int, feature_kind: str) -> HttpResponse:
    encounter = seat.get(Encounter, encounter_id)
    if feature_kind not in encounter.feature_kinds:
        raise Http404
    return _feature(request, seat, Feature(encounter=encounter, ground=feature_kind))


@campaign_view("GET", "POST", gm_only=True)
def feature(request: Request, seat: Seat, feature_id: int) -> HttpResponse:
    return _feature(request, seat, seat.get(Feature, feature_id))


def _feature(request: Request, seat: Seat, row: Feature) -> HttpResponse:
    form, is_new = FeatureForm(seat, row, posted(request)), row.pk is None
    if submit(request, seat, lambda change: encounters.save_feature(change, row, form.values()), form):
        return redirect(row.encounter)
    more = {"row": row, "is_new": is_new, "feature_kinds": row.encounter.feature_kinds}
    return _show(request, seat, "feature", row.encounter, form, **more)


@campaign_view("POST", gm_only=True)
def remove_feature(request: Request, seat: Seat, feature_id: int) -> HttpResponse:
    row = seat.get(Feature, feature_id)
    submit(request, seat, partial(encounters.remove_feature, feature=row))
    return redirect(row.encounter)
