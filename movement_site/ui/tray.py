"""The dice tray: dice rolled by the site or typed in from the table, and what follows from them.

It keeps nothing. Each die is a box named `die-<key>`, and the rule is run again from those. A button named
`dice` asks to roll `all`, to roll the `rest`, to `ask` for those that are missing, or to `clear` them.
"""

import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from rules.calculators.rolling import DiceRoller, Throw, WaitingForDie

OutcomeT = TypeVar("OutcomeT")

PREFIX = "die-"
MARKED_FROM_ZERO = (10, 100)  # on these, 0 or 00 is the top face
MAX_DICE = 4000
MAX_THROWS_UNFOLDED = 30
MAX_DICE_IN_A_LINK = 200


def _roll(sides: int) -> int:
    return secrets.randbelow(sides) + 1


def site_dice() -> DiceRoller:
    """Return a roller whose dice are all the site's, for a rule that has no tray."""
    return DiceRoller(lambda key, sides: _roll(sides))


class DieBox(NamedTuple):
    """The text box for one die."""

    name: str
    sides: int
    text: str
    is_wrong: bool


@dataclass(frozen=True)
class Hand(Generic[OutcomeT]):
    """One roller's dice."""

    name: str
    owner: int
    throws: Sequence[Throw]
    boxes: Sequence[tuple[str, Sequence[DieBox]]]  # for each throw, under its label
    outcome: OutcomeT | None  # None while a die is missing

    @property
    def is_long(self) -> bool:
        return self.outcome is not None and len(self.throws) > MAX_THROWS_UNFOLDED

    @property
    def dice_text(self) -> str:
        return "; ".join(throw.text for throw in self.throws)

    @property
    def complaint(self) -> str:
        """Return a message about the first die that was mistyped, or ""."""
        wrong = (box.sides for _, boxes in self.boxes for box in boxes if box.is_wrong)
        return next((f"A d{sides} shows 1 to {sides}." for sides in wrong), "")


class Tray(Generic[OutcomeT]):
    """The dice of one page: a hand for each time that `play` runs a rule."""

    def __init__(self, values: Mapping[str, str]) -> None:
        self.action = values.get("dice", "")
        typed = {
            name.removeprefix(PREFIX): text.strip()
            for name, text in values.items()
            if name.startswith(PREFIX)
        }
        self.is_new = self.action in ("all", "clear")  # the dice that were sent are put away
        self._typed = {} if self.is_new else typed
        self.rolls = self.action in ("all", "rest")
        self.is_open = bool(typed) or self.action in ("all", "rest", "ask", "clear")
        self.hands: list[Hand[OutcomeT]] = []
        self._dice = 0

    def play(
        self, rule: Callable[[DiceRoller], OutcomeT | None], name: str = "", owner: int = 0
    ) -> OutcomeT | None:
        """Run a rule with the tray's dice, and return its outcome, or None while a die is missing.

        A rule that gives None has nothing to roll, and leaves no hand.
        """
        dice_roller = DiceRoller(self._face, str(owner), self._typed)
        try:
            if (outcome := rule(dice_roller)) is None:
                return None
        except WaitingForDie:
            outcome = None
        if self.error:
            self.hands.clear()
            return None
        boxes = [
            (throw.label, [self._box(die.key, die.sides, die.face) for die in throw.dice])
            for throw in dice_roller.throws
        ]
        self.hands.append(Hand(name, owner, dice_roller.throws, boxes, outcome))
        return outcome

    def _face(self, key: str, sides: int) -> int | None:
        """Return a die's face, typed or rolled, or None if it is missing or mistyped."""
        self._dice += 1
        if self.error:
            return None
        text = self._typed.get(key, "")
        if not text and self.rolls:
            return _roll(sides)
        if not (len(text) <= 4 and text.isdecimal()):
            return None
        face = int(text) or (sides if sides in MARKED_FROM_ZERO else 0)
        return face if 1 <= face <= sides else None

    def _box(self, key: str, sides: int, face: int | None) -> DieBox:
        typed = self._typed.get(key, "")
        return DieBox(PREFIX + key, sides, typed or str(face or ""), bool(typed) and face is None)

    @property
    def error(self) -> str:
        return f"The tray holds at most {MAX_DICE:,} dice." if self._dice > MAX_DICE else ""

    @property
    def has_dice(self) -> bool:
        return bool(self.error) or any(hand.throws for hand in self.hands)

    @property
    def is_settled(self) -> bool:
        """Return whether there are hands, and every one has its outcome."""
        return bool(self.hands) and all(hand.outcome is not None for hand in self.hands)

    @property
    def _boxes(self) -> dict[str, str]:
        boxes = (box for hand in self.hands for _, boxes in hand.boxes for box in boxes)
        return {box.name: box.text for box in boxes} if self.is_open else {}

    @property
    def has_faces(self) -> bool:
        """Return whether any die has been rolled or typed."""
        return any(self.values.values())

    @property
    def set_aside(self) -> dict[str, str]:
        """Return the dice that were sent and have no box now, such as those of someone who is unticked.

        The form carries them unseen, so that they are there when they are needed again.
        """
        boxes = self._boxes
        return {PREFIX + key: text for key, text in self._typed.items() if text and PREFIX + key not in boxes}

    @property
    def values(self) -> dict[str, str]:
        """Return the form values that would give the same dice again."""
        return self._boxes | self.set_aside

    @property
    def fits_in_a_link(self) -> bool:
        return len(self.values) <= MAX_DICE_IN_A_LINK

    @property
    def link(self) -> dict[str, str]:
        """Return `values` for the page's address, or nothing if there are too many dice."""
        return self.values if self.fits_in_a_link else {}
