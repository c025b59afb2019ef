"""A creature as a GM lists it."""

from fractions import Fraction
from typing import NamedTuple

from rules.loads.stats import Kind
from rules.text.limits import LONGEST_NAME
from rules.text.refusals import Refused

MAX_OWN_CREATURES = 500
CREATURE_KINDS = {Kind.CHARACTER.value: "Person", Kind.MOUNT.value: "Animal"}


class OwnCreature(NamedTuple):
    """A creature of a GM's own, or the GM's figures for one that the system ships."""

    name: str
    speed: Fraction
    plural: str = ""  # if it is not the usual one
    kind: str = ""  # one of `CREATURE_KINDS`. With none it is a person, or whatever the system says

    def over(self, other: "OwnCreature") -> "OwnCreature":
        """Return it with the plural and kind of another, where it has none."""
        return self._replace(plural=self.plural or other.plural, kind=self.kind or other.kind)

    def check_words(self) -> None:
        """Refuse, at the field, a name, plural or kind that cannot be stored."""
        for field, text in (("name", self.name), ("plural", self.plural or self.name)):
            if not (any(map(str.isalpha, text)) and text.isprintable() and len(text) <= LONGEST_NAME):
                reason = f"A creature’s {field} has a letter in it, and at most {LONGEST_NAME} characters."
                raise Refused(reason, field)
        if self.kind not in ("", *CREATURE_KINDS):
            raise Refused(f"A creature’s kind is one of: {', '.join(CREATURE_KINDS)}.", "kind")
