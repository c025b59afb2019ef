"""A character's rate, from class, armour, silence and load."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated, NamedTuple

from rules.calculators.calculator import Answer, Calculator, Step, Switch, core, ruling
from rules.calculators.inputs import Choice, Flag, Inputs
from rules.calculators.results import Figure, Result
from rules.calculators.ruleset import Ruleset
from rules.systems.adnd.calculators import measures
from rules.systems.adnd.calculators.measures import inches
from rules.systems.adnd.calculators.stamina import STEADY, STEADY_STEP
from rules.systems.adnd.loads.armour import ARMOURS, TRUE_ARMOURS
from rules.text.words import Number, count, number

CLASSES = {"other": "Any other", "monk": "Monk", "barbarian": "Barbarian", "thief": "Thief"}
SWIFT_CLASSES = ("monk", "barbarian")
SWIFT, MAGIC, SILENT_IN_BOOTS, SILENT, ENCUMBERED = 15, 12, 9, 6, 4

CLASS_IN_ARMOUR = Switch(
    "class_in_armour",
    "A monk’s or barbarian’s rate",
    {"keeps_speed": f"{inches(SWIFT)} in any armour", "slowed": "set by armour, like anyone else’s"},
    f"The source gives both classes {inches(SWIFT)}, and does not say whether armour takes that away.",
    affects_journeys=True,
)

LOWEST_STEP = ruling("Class and armour set the rate. Silence and load may lower it, but never raise it.")
MAGIC_CLOTHING_STEP = ruling("Magic makes no difference to clothing or bracers.")


class Limit(NamedTuple):
    """One cap on a rate, with the step that explains it."""

    rate: Fraction
    step: Step


def _limit(cause: str, rate: Number) -> Limit:
    return Limit(Fraction(rate), core(f"{cause} moves at {inches(rate)}."))


ENCUMBRANCE = _limit("Anyone encumbered", ENCUMBERED)


def lowest(limits: Sequence[Limit]) -> Limit:
    return min(limits, key=lambda limit: limit.rate)


def limit_steps(limits: Sequence[Limit]) -> list[Step]:
    """Return the step for each limit and, if there are several, the ruling that the lowest holds."""
    return [*(limit.step for limit in limits), *([LOWEST_STEP] if len(limits) > 1 else [])]


# What sets a character's rate, apart from load. The calculator and the stat block share it.
class Walker(Inputs):
    character_class: Annotated[str, Choice("Class", CLASSES)] = "other"
    armour: Annotated[
        str, Choice("Armour", {slug: armour.label for slug, armour in ARMOURS.items()}, example="chain")
    ] = "clothing"
    magic_armour: Annotated[bool, Flag("The armour is magic", when={"armour": TRUE_ARMOURS})] = False
    moving_silently: Annotated[bool, Flag("Moving silently", when={"character_class": ["thief"]})] = False
    elven_boots: Annotated[bool, Flag("Boots of Elvenkind", when={"character_class": ["thief"]})] = False

    def class_and_armour(self, reading: str) -> Limit:
        """Return the limit that class and armour set, under a reading of `CLASS_IN_ARMOUR`."""
        armour = ARMOURS[self.armour]
        if self.character_class in SWIFT_CLASSES and reading == "keeps_speed":
            return _limit(f"A {self.character_class}", SWIFT)
        if self.magic_armour and self.armour in TRUE_ARMOURS:
            return _limit(f"Anyone in magic {armour.name}", MAGIC)
        return _limit(f"Anyone in {armour.name}", armour.rate)

    def silence(self) -> list[Limit]:
        """Return the limit on a thief who is moving silently, or an empty list."""
        if self.character_class != "thief" or not self.moving_silently:
            return []
        if self.elven_boots:
            return [_limit("A silent thief in Boots of Elvenkind", SILENT_IN_BOOTS)]
        return [_limit("A silent thief", SILENT)]


class RateInput(Walker):
    encumbered: Annotated[bool, Flag("Encumbered", help="Carrying all that their Strength allows.")] = False


class RateResult(Result):
    rate: Annotated[Fraction, Figure("Rate", "inches")]
    feet_per_minute: Annotated[Fraction, Figure("In a round", "ft")]
    feet_per_segment: Annotated[Fraction, Figure("In a segment", "ft")]
    miles_per_day: Annotated[Fraction, Figure("In a day", "miles")]


def rate(given: RateInput, ruleset: Ruleset) -> Answer[RateResult]:
    """Return a character's rate, and what it comes to in feet and miles."""
    limits = [given.class_and_armour(ruleset[CLASS_IN_ARMOUR]), *given.silence()]
    if given.encumbered:
        limits.append(ENCUMBRANCE)
    found, steps, notes = lowest(limits).rate, limit_steps(limits), [measures.ADJUSTMENT]
    if given.magic_armour and given.armour not in TRUE_ARMOURS:
        steps.append(MAGIC_CLOTHING_STEP)
    if found > STEADY:
        notes.append(f"Keeping this up for hours is a forced pace. {STEADY_STEP.text}")
    result = RateResult(
        rate=found,
        feet_per_minute=found * measures.FEET_PER_MINUTE,
        feet_per_segment=found * measures.FEET_PER_SEGMENT,
        miles_per_day=found * measures.MILES_PER_DAY,
    )
    return Answer(
        result,
        inches(found),
        f"You move {number(result.feet_per_minute)} feet a round, and {count(result.miles_per_day, 'mile')} "
        "a day.",
        [*steps, measures.INCH_STEP, measures.ROUND_STEP],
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
