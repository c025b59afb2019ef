"""The tag that finds a new campaign's first steps, for `home/first_steps.html`."""

from typing import Any

from django import template

from movement_site.home.first_steps import steps_to_show

register = template.Library()


@register.simple_tag(takes_context=True)
def first_steps(context: template.Context) -> dict[str, Any]:
    """Return `all` the steps to show, and the `next` one that is not done."""
    is_roster_empty = "roster" in context and not context["roster"].entries
    steps = steps_to_show(context["request"].session, context["seat"], is_roster_empty=is_roster_empty)
    return {"all": steps, "next": next((step for step in steps if not step.is_done), None)}
