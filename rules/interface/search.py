"""Finding the calculators and rules that speak of something."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from rules.calculators.calculator import Step
from rules.calculators.screen import ScreenPanel
from rules.interface.system import AnyCalculator, System

MAX_TERMS = 12
# A question may be typed whole, and these say nothing about its subject.
STOP_WORDS = re.compile(
    r"an?|and|are|at|by|can|do|does|for|get|how|i[fnst]?|my|o[fn]|our|the|this|to|we|what|when|will"
)
ENDING = re.compile(r"(?<=\w{3})(?:(\w)\1(?:ing|ed)|ing|ed|e?s|e)$")


@dataclass(frozen=True)
class SearchResults:
    """The calculators and rules of one system that match a query."""

    system: System
    calculators: Sequence[AnyCalculator]
    rules: Sequence[tuple[ScreenPanel, Step]]

    def __bool__(self) -> bool:
        return bool(self.calculators or self.rules)


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


@lru_cache(maxsize=4096)
def _vocabulary(*texts: str) -> str:
    """Return the words of some texts, each after a space, so that a word's start is easy to find."""
    return "".join(f" {word}" for text in texts for word in _words(text))


def search(system: System, query: str) -> SearchResults:
    """Return the calculators and rules that match a query. An empty query finds every calculator.

    Each word of the query, less its ending, must begin a word of the text.
    """
    stems = [ENDING.sub(r"\1", word) for word in _words(query)[:MAX_TERMS] if not STOP_WORDS.fullmatch(word)]

    def holds(*texts: str) -> bool:
        vocabulary = _vocabulary(system.short_name, system.name, *texts)
        return all(f" {stem}" in vocabulary for stem in stems)

    rules = [(panel, rule) for panel in system.screen for rule in panel.rules if stems and holds(rule.text)]
    spoken_of = {panel.calculator for panel, _ in rules}
    named = [
        calculator
        for calculator in system.calculators
        if holds(calculator.title, calculator.question, calculator.keywords)
    ]
    related = [
        calculator
        for calculator in system.calculators
        if calculator.slug in spoken_of and calculator not in named
    ]
    return SearchResults(system, [*named, *related], [] if holds() else rules)
