"""One row of the file, checked column by column. A ValueError says what is wrong."""

import json
import re
from datetime import UTC, datetime
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models

from movement_site.transfer.campaign_file.layout import Column, Document, Model, columns
from rules.importing.names import quoted
from rules.text import words

# Well short of what a column can hold, so that adding to one never overflows.
LARGEST = 10**9
LARGEST_BIG = 10**15
_encode = json.JSONEncoder(allow_nan=False, ensure_ascii=False).encode
_NUL = re.compile(r"(?<!\\)(?:\\\\)*\\u0000")


def checked(model: Model, given: object) -> Document:
    """Return a row's checked values, with the default for each column that it lacks."""
    if not isinstance(given, dict):
        raise ValueError("It is not an object.")
    if unknown := given.keys() - columns(model).keys():
        raise ValueError(f"{quoted(ascii(min(unknown))[1:-1])} is not one of its fields.")
    values = {}
    for name, field in columns(model).items():
        try:
            values[name] = _value(field, given[name] if name in given else field.get_default())
        except ValidationError as error:
            raise ValueError(f"“{name}” is wrong. {error.messages[0]}") from None
        except ValueError as error:
            raise ValueError(f"“{name}” {error}") from None
    return values


def whole(value: object, least: int, most: int) -> int:
    """Return the value, if it is a whole number within the bounds."""
    if type(value) is not int or not least <= value <= most:
        raise ValueError(f"must be a whole number from {words.number(least)} to {words.number(most)}.")
    return value


def _value(field: Column, value: Any) -> Any:
    """Return the value for one column, if it is of the column's type and within its limits."""
    if value is None:
        if field.null:
            return None
        raise ValueError("is missing.")
    match field:
        case models.ForeignKey():
            return whole(value, 1, LARGEST)
        case models.BooleanField():
            if not isinstance(value, bool):
                raise ValueError("must be true or false.")
        case models.IntegerField():
            most = LARGEST_BIG if isinstance(field, models.BigIntegerField) else LARGEST
            whole(value, 0 if field.get_internal_type().startswith("Positive") else -most, most)
        case models.DateTimeField():
            return _moment(value)
        case models.CharField() | models.TextField():
            if not isinstance(value, str):
                raise ValueError("must be text.")
            if not (value or field.blank or field.get_internal_type() == "TextField"):
                raise ValueError("is empty.")
            _check_storable(value)
        case models.JSONField():
            _check_storable(value)
        case _:
            raise TypeError(f"{field} is of a type that an import cannot check.")
    if field.choices and value != "":
        field.validate(value, None)
    field.run_validators(value)
    return value


def _check_storable(value: object) -> None:
    """Reject what a database cannot hold: NaN, a lone surrogate or a null character."""
    if isinstance(value, str) and value.isprintable():
        return
    try:
        text = _encode(value)
        text.encode()
    except (ValueError, RecursionError):
        raise ValueError("holds something that is neither text nor a number.") from None
    if "\\u0000" in text and _NUL.search(text):
        raise ValueError("holds a null character.")


def _moment(value: Any) -> datetime:
    try:
        moment = datetime.fromisoformat(value)
    except (TypeError, ValueError):
        raise ValueError("must be a time, such as 2026-01-31T20:15:00Z.") from None
    if not 1970 < moment.year < 3000:
        raise ValueError("is too far from now.")
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
