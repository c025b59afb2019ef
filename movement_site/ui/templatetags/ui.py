"""Tags and filters that every template has without loading."""

import secrets

from django import template
from django.urls import reverse
from django.utils.html import format_html

from movement_site.ui import drawings
from rules import words

register = template.Library()

register.filter("number", words.number)
register.filter("rounded", words.rounded)
register.filter("percent", words.percent)
register.filter("count", words.count)
register.filter("about", words.about)
register.filter("plot", drawings.plot)
register.filter("strip", drawings.strip)


@register.simple_tag
def icon(name: str) -> str:
    return format_html('<svg class="icon" aria-hidden="true"><use href="#icon-{}"/></svg>', name)


@register.simple_tag
def link(view: str, *arguments: object) -> str:
    """A link's attributes, to be followed by htmx if it is there and by the browser if not."""
    return format_html('href="{0}" hx-get="{0}"', reverse(view, args=arguments))


@register.simple_tag
def post(view: str, *arguments: object) -> str:
    """The same for a form."""
    return format_html(
        'method="post" action="{0}" hx-post="{0}" autocomplete="off" novalidate',
        reverse(view, args=arguments),
    )


@register.simple_tag(takes_context=True)
def write_tokens(context: template.Context) -> str:
    """For a form that changes a campaign: the CSRF token, and the key that makes a repeat harmless."""
    return format_html(
        '<input type="hidden" name="csrfmiddlewaretoken" value="{}">'
        '<input type="hidden" name="request_key" value="{}">',
        context["csrf_token"],
        secrets.token_hex(8),
    )
