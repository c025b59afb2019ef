"""A character's rate, from class, armour, silence and load."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated, NamedTuple

from rules.calculators.calculator import Answer, Calculator, Step, Switch, core, ruling
from rules.calculators.inputs import Choice, Exact, Flag, Inputs
from rules.calculators.results import Figure, Result
from rules.calculators.ruleset import Ruleset
from rules.calculators.tables import FigureSet
from rules.systems.adnd.calculators import measures
from rules.systems.adnd.calculators.measures import FASTEST, inches
from rules.systems.adnd.calculators.stamina import STEADY_RATE, steady_step
from rules.systems.adnd.loads.armour import ARMOUR_RATES, TRUE_ARMOURS, armour_name
from rules.text.words import count, number

CLASSES = {"other": "Any other", "monk": "Monk", "barbarian": "Barbarian", "thief": "Thief"}
SWIFT_CLASSES = ("monk", "barbarian")


def _rate_of(who: str, help: str = "") -> Exact:
    return Exact(who, "inches", above=0, most=FASTEST, help=help)


class OtherRates(Inputs):
    swift: Annotated[Fraction, _rate_of("A monk or barbarian")] = Fraction(15)
    magic: Annotated[Fraction, _rate_of("Any magic armour", "Magic never slows an armour.")] = Fraction(12)
    silent_in_boots: Annotated[Fraction, _rate_of("A silent thief in Boots of Elvenkind")] = Fraction(9)
    silent: Annotated[Fraction, _rate_of("A silent thief")] = Fraction(6)
    encumbered: Annotated[Fraction, _rate_of("Anyone encumbered")] = Fraction(4)


OTHER_RATES = FigureSet("other_rates", "Rates for class, magic, silence and load", OtherRates)

CLASS_IN_ARMOUR = Switch(
    "class_in_armour",
    "A monk’s or barbarian’s rate",
    {"keeps_speed": "the same in any armour", "slowed": "set by armour, like anyone else’s"},
    f"The source gives both classes {inches(OTHER_RATES.book.swift)}, "
    "and does not say whether armour takes that away.",
    affects_journeys=True,
)

LOWEST_STEP = ruling(
    "Class and armour set the rate. Moving silently or being encumbered may lower it, but never raise it."
)
MAGIC_CLOTHING_STEP = ruling("Magic clothing or bracers give the same rate as ordinary ones.")


class Limit(NamedTuple):
    """One cap on a rate, with the step that explains it."""

    rate: Fraction
    step: Step


def _limit(who: str, column: str, ruleset: Ruleset) -> Limit:
    """Return the limit that one of the `OTHER_RATES` sets."""
    rate, book = getattr(ruleset[OTHER_RATES], column), getattr(OTHER_RATES.book, column)
    return Limit(
        rate, OTHER_RATES.mark(core(f"{who} moves at {inches(rate)}."), ruleset, column, book=inches(book))
    )


def encumbrance(ruleset: Ruleset) -> Limit:
    return _limit("Anyone encumbered", "encumbered", ruleset)


def armour_limit(armour: str, is_magic: bool, ruleset: Ruleset) -> Limit:
    """Return the limit that an armour sets. Magic never makes it slower."""
    name, rate = armour_name(armour, ruleset), ruleset[ARMOUR_RATES][armour].rate
    if is_magic and armour in TRUE_ARMOURS and ruleset[OTHER_RATES].magic >= rate:
        return _limit(f"Anyone in magic {name}", "magic", ruleset)
    step, book = core(f"Anyone in {name} moves at {inches(rate)}."), inches(ARMOUR_RATES.book[armour].rate)
    return Limit(rate, ARMOUR_RATES.mark(step, ruleset, "rate", row=armour, book=book))


def lowest(limits: Sequence[Limit]) -> Limit:
    return min(limits, key=lambda limit: limit.rate)


def limit_steps(limits: Sequence[Limit]) -> list[Step]:
    """Return the step for each limit and, if there are several, the ruling that the lowest holds."""
    return [*(limit.step for limit in limits), *([LOWEST_STEP] if len(limits) > 1 else [])]


# What sets a character's rate, apart from load. The calculator and the stat block share it.
class Walker(Inputs):
    character_class: Annotated[str, Choice("Class", CLASSES)] = "other"
    armour: Annotated[str, ARMOUR_RATES.choice("Armour", example="chain")] = "clothing"
    magic_armour: Annotated[bool, Flag("The armour is magic", when={"armour": TRUE_ARMOURS})] = False
    moving_silently: Annotated[bool, Flag("Moving silently", when={"character_class": ["thief"]})] = False
    elven_boots: Annotated[bool, Flag("Boots of Elvenkind", when={"character_class": ["thief"]})] = False

    def is_swift(self, ruleset: Ruleset) -> bool:
        """Return whether class sets the rate, whatever the armour."""
        return self.character_class in SWIFT_CLASSES and ruleset[CLASS_IN_ARMOUR] == "keeps_speed"

    def class_and_armour(self, ruleset: Ruleset) -> Limit:
        """Return the limit that class and armour set."""
        if self.is_swift(ruleset):
            return _limit(f"A {self.character_class}", "swift", ruleset)
        return armour_limit(self.armour, self.magic_armour, ruleset)

    def silence(self, ruleset: Ruleset) -> list[Limit]:
        """Return the limit on a thief who is moving silently, or an empty list."""
        if self.character_class != "thief" or not self.moving_silently:
            return []
        if self.elven_boots:
            return [_limit("A silent thief in Boots of Elvenkind", "silent_in_boots", ruleset)]
        return [_limit("A silent thief", "silent", ruleset)]


class RateInput(Walker):
    encumbered: Annotated[bool, Flag("Encumbered", help="Carrying all that their Strength allows.")] = False


class RateResult(Result):
    rate: Annotated[Fraction, Figure("Rate", "inches")]
    feet_per_minute: Annotated[Fraction, Figure("In a round", "ft")]
    feet_per_segment: Annotated[Fraction, Figure("In a segment", "ft")]
    miles_per_day: Annotated[Fraction, Figure("In a day", "miles")]


def rate(given: RateInput, ruleset: Ruleset) -> Answer[RateResult]:
    """Return a character's rate, and what it comes to in feet and miles."""
    limits = [given.class_and_armour(ruleset), *given.silence(ruleset)]
    if given.encumbered:
        limits.append(encumbrance(ruleset))
    found, steps, notes = lowest(limits).rate, limit_steps(limits), [measures.ADJUSTMENT]
    if given.magic_armour and given.armour not in TRUE_ARMOURS:
        steps.append(MAGIC_CLOTHING_STEP)
    if found > ruleset[STEADY_RATE]:
        notes.append(f"Keeping this up for hours is a forced pace. {steady_step(ruleset).text}")
    result = RateResult(
        rate=found,
        feet_per_minute=found * measures.FEET_PER_MINUTE,
        feet_per_segment=found * measures.FEET_PER_SEGMENT,
        miles_per_day=measures.miles_per_day(found, ruleset),
    )
    return Answer(
        result,
        inches(found),
        f"You move {number(result.feet_per_minute)} feet a round, and {count(result.miles_per_day, 'mile')} "
        "a day.",
        [*steps, measures.inch_step(ruleset), measures.ROUND_STEP],
        notes,
    )


RATE = Calculator(
    "rate",
    "Movement rate",
    "How fast do I move in this armour?",
    RateInput,
    RateResult,
    rate,
    [CLASS_IN_ARMOUR],
    keywords="speed inches encumbered monk barbarian thief silently elven boots magic mail plate segment",
    personal=list(RateInput.model_fields),
)
