"""What a reader is unsure of, and what the user has said about it.

A reader never stops to wait. It asks, carries on with the user's answer or else its own guess, and the whole
text is read again whenever an answer changes.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from rules.calculators.inputs import Exact
from rules.importing.names import gist, quoted
from rules.text.digest import digest
from rules.text.typed import read_number
from rules.text.typed_units import without_unit

SKIP = "skip"


@dataclass
class NumberBox:
    """A number that the user may type, under a name that a form can post."""

    name: str
    spec: Exact
    text: str = ""
    value: Fraction | None = None
    error: str = ""


@dataclass
class Question:
    """Something that a reader is unsure of, with the answer that it has gone on with."""

    name: str  # the same for every line with those words
    about: str  # the words, as they were written
    text: str
    options: Mapping[str, str]  # the values are labels
    answer: str  # the user's choice, or else our guess
    box: NumberBox | None = None
    line_count: int = 0

    @property
    def typed(self) -> Fraction | None:
        return self.box.value if self.box else None

    def as_sentence(self) -> str:
        taken = self.options.get(self.answer)
        return f"{quoted(self.about)}: {self.text}" + (f" Taken as: {taken}." if taken else "")


class Answers:
    """The user's answers so far, as a form posts them, and every question that has been asked."""

    def __init__(self, given: Mapping[str, str] | None = None, *, suggests: bool = True) -> None:
        self.given = given or {}
        self.asked: dict[str, Question] = {}
        self.boxes: dict[str, NumberBox] = {}
        self.suggests = suggests  # near names, which are slow to find

    @property
    def questions(self) -> list[Question]:
        return list(self.asked.values())

    @property
    def has_errors(self) -> bool:
        return any(box.error for box in self.boxes.values())

    def ask(
        self,
        topic: str,
        about: str,
        text: str,
        options: Mapping[str, str],
        *,
        guess: str | None = None,
        box: Exact | None = None,
    ) -> Question:
        """Return the question with its answer. Unless a guess is named, it is the first option."""
        name = f"{topic}-{digest(gist(about))}"
        if name not in self.asked:
            answer = self.choice(name, options) or guess or next(iter(options))
            number_box = self.box(f"{name}-n", box) if box else None
            self.asked[name] = Question(name, about, text, options, answer, number_box)
        self.asked[name].line_count += 1
        return self.asked[name]

    def choice(self, name: str, options: Mapping[str, object]) -> str | None:
        """Return what was chosen under this name, if it is one of the options."""
        chosen = self.given.get(name)
        return chosen if chosen in options else None

    def box(self, name: str, spec: Exact) -> NumberBox:
        """Return the box of this name, with what was typed in it or what is wrong with that."""
        box = self.boxes[name] = NumberBox(name, spec, self.given.get(name, "").strip())
        if box.text:
            try:
                box.value = Fraction(spec.check(read_number(without_unit(box.text, spec.unit))))
            except ValueError as error:
                box.error = str(error)
        return box
