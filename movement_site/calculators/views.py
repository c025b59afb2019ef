from collections.abc import Mapping
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from movement_site.calculators.forms import CalculatorForm
from movement_site.ui.http import Request, queried
from movement_site.ui.live import render_live
from rules.calculator import Calculator
from rules.registry import SYSTEMS

TEMPLATE = "calculators/page.html"


@require_safe
def index(request: Request) -> HttpResponse:
    return render(request, "calculators/index.html", {"systems": SYSTEMS.values()})


@require_safe
def page(request: Request, system_slug: str, slug: str) -> HttpResponse:
    system = SYSTEMS.get(system_slug)
    if system is None or (calculator := system.calculator(slug)) is None:
        raise Http404
    return render_calculator(request, TEMPLATE, calculator, queried(request), {"system": system})


def render_calculator(
    request: Request,
    template: str,
    calculator: Calculator[Any, Any],
    values: Mapping[str, str],
    context: Mapping[str, object],
) -> HttpResponse:
    """`template` is TEMPLATE or one that extends it. A partial is not inherited, so htmx gets TEMPLATE's."""
    form = CalculatorForm(calculator, values)
    context = {**context, "calculator": calculator, "form": form, "answer": form.answer()}
    return render_live(request, TEMPLATE if request.htmx else template, context, [form])
