"""The type of a request, and helpers that read what it sent and that send a file."""

from urllib.parse import parse_qsl, urlsplit

from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django_htmx.middleware import HtmxDetails


class Request(HttpRequest):
    """What a view receives, once the middleware has run."""

    htmx: HtmxDetails
    looking_as: str | None  # whose eyes a GM has borrowed, as the address names them
    revision_made: int  # once it has changed a campaign


def posted(request: HttpRequest) -> dict[str, str] | None:
    """Return the data to bind a form to, or None if the request is not a post.

    A checkbox follows a hidden "false", so the last value of a name is the one that counts.
    """
    return {name: request.POST.get(name, "") for name in request.POST} if request.method == "POST" else None


def queried(request: HttpRequest) -> dict[str, str]:
    """Return the query string's last value for each name."""
    return {name: request.GET.get(name, "") for name in request.GET}


def query_of_open_page(request: Request) -> dict[str, str]:
    """Return the query of the page from which htmx sent a request. Empty for any other request."""
    return dict(parse_qsl(urlsplit(request.htmx.current_url or "").query))


def body_size(request: HttpRequest) -> int:
    """Return the bytes in a request's body, without reading it."""
    return as_id(request.headers.get("Content-Length", "")) or 0


def as_id(text: str) -> int | None:
    """Return text as a row's id, or None if it is not a number."""
    digits = text[:18]  # as many as a 64-bit column is sure to hold
    return int(digits) if digits.isdecimal() else None


def attachment(content: str | bytes, content_type: str, filename: str) -> HttpResponse:
    """Return a reply that the browser saves as a file."""
    disposition = content_disposition_header(True, filename) or ""
    return HttpResponse(content, content_type, headers={"Content-Disposition": disposition})
