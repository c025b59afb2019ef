from django.http import HttpRequest
from django_htmx.middleware import HtmxDetails


class Request(HttpRequest):
    """What a view receives, once the middleware has run."""

    htmx: HtmxDetails
    revision_made: int  # once it has changed a campaign


def posted(request: HttpRequest) -> dict[str, str] | None:
    """What to bind a form to. A checkbox follows a hidden "false", so the last value is the one."""
    return {name: request.POST.get(name, "") for name in request.POST} if request.method == "POST" else None


def queried(request: HttpRequest) -> dict[str, str]:
    return {name: request.GET.get(name, "") for name in request.GET}


def as_id(text: str) -> int | None:
    digits = text[:18]  # as many as a 64-bit column is sure to hold
    return int(digits) if digits.isdecimal() else None
