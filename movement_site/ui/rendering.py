"""Django's templates, without its localising of numbers. The site's own filters put numbers into words."""

from typing import Any

from django.http import HttpRequest
from django.template.backends import django
from django.template.context import make_context
from django.utils.safestring import SafeString


class Template(django.Template):
    def render(self, context: Any = None, request: HttpRequest | None = None) -> SafeString:
        # Localising took a twentieth of a page's time, all of it on ids and coordinates.
        return self.template.render(make_context(context, request, use_l10n=False))


class Templates(django.DjangoTemplates):
    def get_template(self, template_name: str) -> Template:
        return Template(super().get_template(template_name).template, self)
