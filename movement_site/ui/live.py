"""Pages whose result follows the typing. Their templates define the partials `workbench` and `result`."""

import json
from collections.abc import Mapping, Sequence
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.cache import patch_vary_headers
from django_htmx.http import replace_url

from movement_site.ui.forms import submitted_values
from movement_site.ui.http import Request

# A browser drops a reply with 256 KB of headers, and so does the proxy in docs/hosting.md.
LONGEST_ADDRESS = 240 * 1024


def render_live(
    request: Request,
    template: str,
    context: Mapping[str, Any],
    filled: Sequence[forms.Form],
    *,
    redraw: bool = False,
    whole: bool = False,
    link: Mapping[str, str] | None = None,
) -> HttpResponse:
    """Render the whole page; or for htmx the result alone, or with `redraw` the form and the result.

    With `whole`, htmx gets the whole page too. `link` is what the address holds besides the forms.
    """
    faults = [field for form in filled for field in form if field.errors]
    objections = [message for form in filled for message in form.non_field_errors()]
    messages = json.dumps({field.auto_id: field.errors[0] for field in faults})
    if request.htmx and not whole:
        template += "#workbench" if redraw else "#result"
    response = render(
        request,
        template,
        {**context, "faults": faults, "objections": objections, "fault_messages": messages},
        status=422 if faults or objections else 200,
    )
    patch_vary_headers(response, ["HX-Request"])
    if request.htmx and request.method == "GET" and response.status_code == 200:
        address = f"{request.path}?{urlencode(submitted_values(filled) | dict(link or {}))}"
        if len(address) <= LONGEST_ADDRESS:
            replace_url(response, address)
    return response
