"""What the file holds. It follows the models, so a new one or a new column is in it unasked."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, TypeAlias

from django.apps import apps
from django.db import models

from movement_site.accounts.models import User
from movement_site.campaigns.models import Campaign, Event, Tracked
from movement_site.transfer.campaign_file import upgrades

Document = dict[str, Any]
Model = type[models.Model]
Column: TypeAlias = "models.Field[Any, Any]"

# Each takes a file of that version to the next. A new column with a default needs none.
UPGRADES: dict[int, Callable[[Document], None]] = {1: upgrades.to_version_2}
VERSION = 1 + len(UPGRADES)

MAX_UNPACKED = 1024 * 1024 * 1024
MAX_ROWS = 5_000_000  # with the lines of the log
MAX_READ_AT_ONCE = 64 * 1024 * 1024  # a row, a line of the log, or all of a file that needs upgrading
CAMPAIGN_ID = 1  # in the file


def label(model: Model) -> str:
    """Return a model's name in the file, such as "roster.entry"."""
    return model._meta.label_lower


@cache
def tables() -> Mapping[str, type[Tracked]]:
    """Return the models whose rows the file holds, by label."""
    found = (model for model in apps.get_models() if issubclass(model, Tracked) and not model._meta.proxy)
    return {label(model): model for model in found}


@cache
def columns(model: Model) -> Mapping[str, Column]:
    """Return the columns of a model that the file holds, by name.

    That is all but a row's id, its links to the campaign and to accounts, and the key of a request.
    """
    return {
        field.attname: field
        for field in model._meta.concrete_fields
        if not field.primary_key
        and field.related_model not in (Campaign, User)
        and (model, field.name) != (Event, "request_key")
    }


@cache
def links(model: Model) -> Mapping[str, Model]:
    """Return the model that each foreign key points at."""
    return {
        name: field.related_model._meta.concrete_model or field.related_model
        for name, field in columns(model).items()
        if isinstance(field.related_model, type)
    }
