"""The list of maps, and making, importing, exporting and deleting one."""

from functools import partial

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import slugify

from movement_site.campaigns.access import Seat, campaign_view
from movement_site.campaigns.submit import submit
from movement_site.maps.forms.maps import (
    BlankForm,
    ImportForm,
    MapForm,
    SettingsForm,
    UploadForm,
    packed_text,
)
from movement_site.maps.loading import load_visible_map
from movement_site.maps.models import Map
from movement_site.maps.operations import keys, maps
from movement_site.maps.overlay import Overlay
from movement_site.maps.tiles import tiles
from movement_site.maps.views import pictures, road_tables
from movement_site.pictures.forms import PictureForm, is_picture
from movement_site.ui.http import Request, attachment, posted
from rules.maps import text_mapper
from rules.maps.imported import ImportedMap
from rules.text import words


@campaign_view("GET")
def index(request: Request, seat: Seat) -> HttpResponse:
    return _index_page(request, seat)


def _index_page(request: Request, seat: Seat, **refused: object) -> HttpResponse:
    terrain = seat.system.terrain
    forms = {"upload_form": UploadForm(terrain), "blank_form": BlankForm(terrain), **refused}
    context = {"seat": seat, "maps": seat.visible(Map), **forms, **pictures.room_context(seat)}
    return render(request, "maps/index.html", context, status=422 if refused else 200)


def _create(
    request: Request, seat: Seat, form: MapForm, imported: ImportedMap, then: str
) -> HttpResponse | None:
    """Save a map, and redirect to the view named `then`. Return None if that is refused."""
    map = Map(**form.values())
    if not submit(request, seat, partial(keys.create, map=map, imported=imported), form):
        return None
    # A request that was repeated made nothing.
    return redirect(then, seat.campaign.pk, map.pk) if map.pk else redirect("maps", seat.campaign.pk)


@campaign_view("POST", gm_only=True)
def new(request: Request, seat: Seat) -> HttpResponse:
    form = BlankForm(seat.system.terrain, posted(request))
    made = form.is_valid() and _create(request, seat, form, ImportedMap(form.hex_map(), []), "draw_map")
    return made or _index_page(request, seat, blank_form=form)


@campaign_view("POST", gm_only=True)
def upload(request: Request, seat: Seat) -> HttpResponse:
    """Make a map of a picture. Of any other file, show what it holds and save nothing."""
    if is_picture(request.FILES.get("file")):
        picture_form = PictureForm(posted(request), request.FILES)
        made = pictures.new_map(request, seat, picture_form)
        return made or _index_page(request, seat, upload_form=_refused_upload(seat, picture_form))
    if road_tables.has_road_table(request):
        return road_tables.table_page(request, seat, Map(has_hexes=False))
    form = UploadForm(seat.system.terrain, posted(request), request.FILES)
    if not form.is_valid():
        return _index_page(request, seat, upload_form=form)
    if len(form.blocks) > 1:
        return render(request, "maps/which.html", {"seat": seat, "blocks": form.blocks})
    next_form = ImportForm(initial=form.next)
    next_form.offer_layouts(form.imported_map.hex_map)
    return _import_page(request, seat, next_form, form.imported_map)


def _refused_upload(seat: Seat, picture_form: PictureForm) -> UploadForm:
    """Return the upload form, with the reasons for which a picture was refused beside its box."""
    form = UploadForm(seat.system.terrain, {})
    form.errors["file"] = form.error_class(
        [str(error) for errors in picture_form.errors.values() for error in errors]
    )
    return form


@campaign_view("POST", gm_only=True)
def confirm(request: Request, seat: Seat) -> HttpResponse:
    """Save the map that `upload` showed."""
    form = ImportForm(posted(request))
    if (imported_map := form.imported_map(seat.system.terrain)) is None:
        return _index_page(request, seat, upload_form=UploadForm(seat.system.terrain, {}))
    if imported_map.warnings:  # so a terrain has been removed since the map was shown
        form = ImportForm({**request.POST.dict(), "packed": packed_text(imported_map)})
    form.offer_layouts(imported_map.hex_map)
    if imported_map.warnings:
        form.add_error(None, "The campaign’s terrains have changed. Look the map over, and save it again.")
    made = form.is_valid() and _create(request, seat, form, form.as_laid(imported_map), "map")
    return made or _import_page(request, seat, form, imported_map)


def _import_page(request: Request, seat: Seat, form: ImportForm, imported_map: ImportedMap) -> HttpResponse:
    context = {"seat": seat, "form": form, "imported_map": imported_map, "tiles": tiles(imported_map.hex_map)}
    context["overlay"] = Overlay(imported_map.hex_map, seat.system.terrain, None)
    return render(request, "maps/import.html", context, status=422 if form.errors else 200)


@campaign_view("GET", "POST", gm_only=True)
def settings(request: Request, seat: Seat, map_id: int) -> HttpResponse:
    map = seat.get(Map, map_id)
    form = SettingsForm(map, posted(request))
    if submit(request, seat, lambda change: maps.edit(change, map, **form.values()), form):
        return redirect(map)
    context = {"seat": seat, "map": map, "form": form, "picture_form": PictureForm()}
    return render(request, "maps/settings.html", context, status=422 if form.errors else 200)


@campaign_view("POST", gm_only=True)
def remove(request: Request, seat: Seat, map_id: int) -> HttpResponse:
    submit(request, seat, partial(maps.remove, map=seat.get(Map, map_id)))
    return redirect("maps", seat.campaign.pk)


@campaign_view("GET")
def export(request: Request, seat: Seat, map_id: int) -> HttpResponse:
    """Download what the seat may know of a map, as a Text Mapper file or a table of roads."""
    map = seat.get(Map, map_id)
    if not map.has_hexes:
        return road_tables.export(seat, map)
    heading = f"{map}: {words.count(map.hex_miles, 'mile')} a hex"
    text = text_mapper.write(load_visible_map(seat, map).hex_map, heading, seat.system.terrain.colours)
    return attachment(text, "text/plain; charset=utf-8", f"{slugify(map.name) or 'map'}.txt")
