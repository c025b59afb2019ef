"""What the views of maps and floor plans share: taking a picture, and sending its tiles."""

from collections.abc import Callable
from functools import partial

from django.http import Http404, HttpResponse

from movement_site.campaigns.access import Seat
from movement_site.campaigns.submit import submit
from movement_site.pictures import storing
from movement_site.pictures.backdrop import Backdrop
from movement_site.pictures.forms import PictureForm
from movement_site.pictures.pyramid import Square
from movement_site.ui.http import Request
from rules.text.files import Unreadable

KEPT_BY_THE_BROWSER = "private, max-age=31536000, immutable"


def submit_picture(request: Request, seat: Seat, form: PictureForm, operation: Callable[..., str]) -> bool:
    """Store a form's picture with no lock held, then commit an operation that takes it as `picture`."""
    if not form.is_valid():
        return False
    file = form.cleaned_data["file"]
    try:
        picture = storing.store_picture(seat.campaign, file.read())
    except Unreadable as cause:
        form.add_error("file", str(cause))
        return False
    try:
        return submit(request, seat, partial(operation, picture=picture), form)
    finally:
        storing.discard_if_unused(picture)


def tile_response(request: Request, backdrop: Backdrop | None, square: Square) -> HttpResponse:
    """Return what a seat may see of one tile. It may be kept if its address has the present mark."""
    if backdrop is None or not backdrop.picture.pyramid.has(square):
        raise Http404
    response = HttpResponse(*backdrop.tile(square))
    if request.GET.get("v") == backdrop.mark:
        response["Cache-Control"] = KEPT_BY_THE_BROWSER
    return response
