"""Tags and filters that every template has without loading."""

import secrets
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from html import escape
from typing import Any

from django import template
from django.template.loader import render_to_string
from django.urls import get_script_prefix, reverse
from django.utils.html import format_html
from django.utils.safestring import mark_safe

from movement_site.ui import drawings
from rules.calculators.calculator import Step
from rules.dates.clock import duration
from rules.delving.turns import in_turns
from rules.text import words

register = template.Library()

register.filter("number", words.number)
register.filter("rounded", words.rounded)
register.filter("percent", words.percent)
register.filter("count", words.count)
register.filter("about", words.about)
register.filter("duration", duration)
register.filter("in_turns", in_turns)
register.filter("plot", drawings.plot)
register.filter("strip", drawings.strip)


@register.simple_tag
def address(view: str, *arguments: object) -> str:
    """Return what the `url` tag would, but cached: reversing is slow in a long list."""
    return _reversed(get_script_prefix(), view, arguments)


@lru_cache(maxsize=4096)
def _reversed(prefix: str, view: str, arguments: tuple[object, ...]) -> str:
    """Return a view's address. `reverse` reads the prefix for itself, so that must be in the cache's key."""
    return reverse(view, args=arguments)


@register.filter
def working(steps: Sequence[Step]) -> str:
    """Return an answer's steps as an HTML list. A plan has scores, and a template's loop is slow."""
    return mark_safe(f'<ol class="steps">{"".join(map(_step, steps))}</ol>')


@lru_cache(maxsize=4096)
def _step(step: Step) -> str:
    return format_html(
        '<li><span>{0}</span> <span class="origin {1}">{2}</span></li>',
        step.text,
        step.origin.name.lower(),
        step.origin,
    )


@register.filter
@lru_cache(maxsize=256)
def tick_marks(ticks: tuple[drawings.Tick, ...]) -> str:
    """Return a load bar's ticks as markup. It is cached, as most of a roster's bars have the same."""
    return render_to_string("ui/parts.html#ticks", {"ticks": ticks})


@register.filter
def attributes(attrs: Mapping[str, object]) -> str:
    """Return a widget's attributes as HTML, each after a space."""
    given = ((name, value) for name, value in attrs.items() if value is not False)
    return mark_safe(
        "".join(f" {name}" if value is True else f' {name}="{escape(str(value))}"' for name, value in given)
    )


@register.filter
def options(groups: Sequence[tuple[str | None, Sequence[Mapping[str, Any]], int]]) -> str:
    """Return a select's options as HTML."""
    parts = []
    for label, group, _ in groups:
        listed = "".join(map(_option, group))
        parts.append(f'<optgroup label="{escape(label)}">{listed}</optgroup>' if label else listed)
    return mark_safe("".join(parts))


def _option(option: Mapping[str, Any]) -> str:
    value, label = escape(str(option["value"])), escape(str(option["label"]))
    return f'\n<option value="{value}"{attributes(option["attrs"])}>{label}</option>'


@register.simple_tag
@cache
def icon(name: str) -> str:
    return format_html('<svg class="icon" aria-hidden="true"><use href="#icon-{}"/></svg>', name)


@register.simple_tag
def link(view: str, *arguments: object) -> str:
    """Return a link's attributes, to be followed by htmx if it is there and by the browser if not."""
    return format_html('href="{0}" hx-get="{0}"', address(view, *arguments))


@register.simple_tag
def post(view: str, *arguments: object) -> str:
    """Return a form's attributes, to be posted by htmx if it is there and by the browser if not."""
    return format_html(
        'method="post" action="{0}" hx-post="{0}" autocomplete="off" novalidate',
        address(view, *arguments),
    )


@register.simple_tag
def press(view: str, *arguments: object) -> str:
    """Return the attributes of a button that posts its form to an address of its own."""
    return format_html('formaction="{0}" hx-post="{0}"', address(view, *arguments))


@register.simple_tag(takes_context=True)
def write_tokens(context: template.Context) -> str:
    """Return a writing form's hidden fields: the CSRF token, and the key that makes a repeat harmless."""
    return format_html(
        '<input type="hidden" name="csrfmiddlewaretoken" value="{}">'
        '<input type="hidden" name="request_key" value="{}">',
        context["csrf_token"],
        secrets.token_hex(8),
    )
