"""What the models of every app share: the field for a fraction, and the checks that `clean` makes of JSON."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from django.db import models
from pydantic import ValidationError

from rules.calculators.inputs import problem
from rules.dates.clock import MINUTES_IN_A_DAY
from rules.text.refusals import Refused, require

MALFORMED = "Its details are not of the right form."

if TYPE_CHECKING:
    CharField = models.CharField[str, str]
else:
    CharField = models.CharField


class FractionField(CharField):
    """An exact fraction as text, such as "40/3". It stays text in Python too, since the log is JSON.

    To the database and to migrations it is a plain CharField, or a TextField if it has no `max_length`.
    """

    def get_internal_type(self) -> str:
        return "CharField" if self.max_length else "TextField"

    def deconstruct(self) -> Any:
        name, _, args, kwargs = super().deconstruct()
        return name, f"django.db.models.{self.get_internal_type()}", args, kwargs

    @staticmethod
    def accepts(value: object, *, signed: bool = False, digits: int = 999) -> bool:
        """Whether a value is a fraction as it is stored, in this field or inside JSON."""
        sign = "-?" if signed else ""
        pattern = rf"{sign}[0-9]{{1,{digits}}}(/[1-9][0-9]{{0,{digits}}})?"
        return isinstance(value, str) and re.fullmatch(pattern, value) is not None


def check_minute(minute: str) -> None:
    """Refuse stored text that is not a time of day."""
    require(FractionField.accepts(minute) and Fraction(minute) < MINUTES_IN_A_DAY, "Its time cannot be read.")


@contextmanager
def refusing_invalid() -> Iterator[None]:
    """Raise Refused for whatever a schema or an InputSpec rejects within the block."""
    try:
        yield
    except ValidationError as error:
        name, message = problem(error.errors()[0])
        raise Refused(f"“{ascii(name)[1:-1][:40]}” is wrong. {message}" if name else message) from None
    except Refused:
        raise
    except ValueError:
        raise Refused(MALFORMED) from None
