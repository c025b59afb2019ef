"""Getting away, on land and at sea."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated

from rules.calculators.calculator import Answer, Calculator, Step, Switch, added, core
from rules.calculators.inputs import Choice, Exact, Flag, Inputs, Whole
from rules.calculators.results import Chance, Result
from rules.calculators.rolling import DiceRoller, Outcome
from rules.calculators.ruleset import Ruleset
from rules.calculators.tables import FigureSet, OrderedTable, require_not_rising, require_rising
from rules.systems.becmi.calculators.speed import FASTEST
from rules.text.refusals import Refused
from rules.text.words import count, number, percent, signed

LARGEST_SIDE = 100_000


def _head_count(label: str) -> Whole:
    return Whole(label, least=1, most=LARGEST_SIDE)


def _percentage(label: str, least: int = 0) -> Whole:
    return Whole(label, "per cent", least=least, most=100)


# One size of party: how many pursuers count as few or some, and the chance against each.
class EvasionRow(Inputs):
    party_up_to: Annotated[int, _head_count("Party up to")]
    few_up_to: Annotated[int, _head_count("Few pursuers are up to")]
    some_up_to: Annotated[int, _head_count("Some are up to")]
    against_few: Annotated[int, _percentage("Against few")]
    against_some: Annotated[int, _percentage("Against some")]
    against_many: Annotated[int, _percentage("Against many")]

    @property
    def percents(self) -> tuple[int, int, int]:
        return self.against_few, self.against_some, self.against_many


def _check_evasion(rows: Sequence[EvasionRow]) -> None:
    require_rising(rows, "party_up_to", "Each party must be larger than the last.")
    for index, row in enumerate(rows):
        if row.some_up_to <= row.few_up_to:
            raise Refused(
                f"Some must be more than few, which is {number(row.few_up_to)}.", index, "some_up_to"
            )


EVASION_ROWS = OrderedTable(
    "evasion",
    "Evasion",
    EvasionRow,
    [
        (4, 1, 3, 90, 70, 50),
        (12, 3, 8, 70, 50, 35),
        (24, 6, 16, 50, 35, 25),
        (LARGEST_SIDE, 10, 30, 35, 25, 10),
    ],
    most=20,
    help="The last row holds for any larger party too.",
    check=_check_evasion,
)


class EvasionModifiers(Inputs):
    wooded: Annotated[int, _percentage("Wooded country", -100)] = 25
    featureless: Annotated[int, _percentage("Featureless country", -100)] = -15
    evaders: Annotated[int, _percentage("The evaders twice as fast", -100)] = 25
    pursuers: Annotated[int, _percentage("The pursuers twice as fast", -100)] = -25
    scouts: Annotated[int, _percentage("Pursuers’ scouts", -100)] = -15


class EvasionLimits(Inputs):
    least: Annotated[int, _percentage("The chance is at least")] = 5
    most: Annotated[int, _percentage("The chance is at most")] = 100

    @property
    def text(self) -> str:
        return f"{self.least}% and {self.most}%"


def _check_limits(limits: EvasionLimits) -> None:
    if limits.most < limits.least:
        raise Refused(f"This is less than the least chance, which is {limits.least}%.", "most")


EVASION_MODIFIERS = FigureSet("evasion_modifiers", "Modifiers to evasion", EvasionModifiers)
EVASION_LIMITS = FigureSet("evasion_limits", "Limits of evasion", EvasionLimits, check=_check_limits)
COVER = {"ordinary": "Ordinary country", "wooded": "Wooded country", "featureless": "Featureless country"}
TWICE_AS_FAST = {"neither": "Neither side", "evaders": "The evaders", "pursuers": "The pursuers"}


class SeaEvasionRow(Inputs):
    lead_up_to: Annotated[
        Fraction, Exact("Pursuer faster by up to", "ft a round", least=-FASTEST, most=FASTEST)
    ]
    percent: Annotated[int, _percentage("Getting away")]


def _check_sea_evasion(rows: Sequence[SeaEvasionRow]) -> None:
    require_rising(rows, "lead_up_to", "Each difference must be more than the last.")
    require_not_rising(rows, "percent", "A faster pursuer cannot be easier to lose.")


SEA_EVASION_ROWS = OrderedTable(
    "sea_evasion",
    "Evasion at sea",
    SeaEvasionRow,
    [(0, 80), (30, 50), (60, 40), (90, 35), (120, 25), (FASTEST, 10)],
    most=20,
    help="The last row holds for any faster pursuer too.",
    check=_check_sea_evasion,
)

EVASION_TABLE = Switch(
    "evasion_table",
    "The evasion table",
    {
        "inverted": "few pursuers are easier to lose, as the source has it",
        "published": "many pursuers are easier to lose, as published",
    },
    "The source’s author reversed the book’s table on purpose.",
)
EQUAL_SPEED_AT_SEA = Switch(
    "equal_speed_at_sea",
    "Equal speed at sea",
    {"evader": "it favours the evader", "even": "an even chance, as published"},
    "When the two vessels are equally fast, the source gives the evader both an 80% and a 50% chance.",
)


class EvasionInput(Inputs):
    party_size: Annotated[int, Whole("Number in the party", least=1, most=LARGEST_SIDE, example=6)]
    pursuers: Annotated[int, Whole("Number of pursuers", least=1, most=LARGEST_SIDE, example=8)]
    cover: Annotated[str, Choice("Cover", COVER)] = "ordinary"
    twice_as_fast: Annotated[str, Choice("Who is twice as fast", TWICE_AS_FAST)] = "neither"
    scouts: Annotated[bool, Flag("The pursuers have scouts in place")] = False


class EvasionResult(Result):
    chance: Annotated[Fraction, Chance("Chance to escape")]


def _a_chance(chance: Fraction) -> str:
    """Return "a 50% chance" or "an 80% chance"."""
    figure = percent(chance)
    return f"{'an' if figure.startswith(('8', '11', '18')) else 'a'} {figure} chance"


def limits_step(ruleset: Ruleset) -> Step:
    step = added(f"The chance to escape is always between {ruleset[EVASION_LIMITS].text}.")
    return EVASION_LIMITS.mark(step, ruleset, book=EVASION_LIMITS.book.text)


def _from_the_table(given: EvasionInput, rows: Sequence[EvasionRow], reading: str) -> int:
    """Return the table's percentage for a party against its pursuers."""
    row = next((row for row in rows if given.party_size <= row.party_up_to), rows[-1])
    against_few, against_some, against_many = row.percents if reading == "inverted" else row.percents[::-1]
    if given.pursuers <= row.few_up_to:
        return against_few
    return against_some if given.pursuers <= row.some_up_to else against_many


def evasion(given: EvasionInput, ruleset: Ruleset) -> Answer[EvasionResult]:
    """Return the chance that a party gets away on land."""
    total = _from_the_table(given, ruleset[EVASION_ROWS], ruleset[EVASION_TABLE])
    party, pursuers = number(given.party_size), count(given.pursuers, "pursuer")
    odds = _a_chance(Fraction(total, 100))
    step = core(f"By the table, a party of {party} has {odds} to escape {pursuers}.")
    by_the_book = _from_the_table(given, EVASION_ROWS.book, ruleset[EVASION_TABLE])
    steps = [step if total == by_the_book else EVASION_ROWS.mark(step, ruleset, book=f"{by_the_book}%")]

    modifiers, book = dict(ruleset[EVASION_MODIFIERS]), dict(EVASION_MODIFIERS.book)
    reasons = {
        given.cover: COVER[given.cover],
        given.twice_as_fast: f"{TWICE_AS_FAST[given.twice_as_fast]} are twice as fast",
        **({"scouts": "The pursuers have scouts"} if given.scouts else {}),
    }
    for column, reason in reasons.items():
        if column in modifiers:
            total += modifiers[column]
            step = core(f"{reason}: {signed(modifiers[column])} percentage points.")
            steps.append(EVASION_MODIFIERS.mark(step, ruleset, column, book=signed(book[column])))
    limits = ruleset[EVASION_LIMITS]
    if any(not one.least <= total <= one.most for one in (limits, EVASION_LIMITS.book)):
        steps.append(limits_step(ruleset))

    chance = Fraction(min(max(total, limits.least), limits.most), 100)
    sentence = (
        f"A party of {number(given.party_size)} has {_a_chance(chance)} "
        f"to escape {count(given.pursuers, 'pursuer')}."
    )
    return Answer(EvasionResult(chance=chance), percent(chance), sentence, steps, mishap=1 - chance)


class SeaEvasionInput(Inputs):
    pursuer_speed: Annotated[Fraction, Exact("The pursuer’s speed", "ft a round", most=FASTEST, example=150)]
    evader_speed: Annotated[Fraction, Exact("The evader’s speed", "ft a round", most=FASTEST, example=120)]


def _chance_at_sea(lead: Fraction, rows: Sequence[SeaEvasionRow]) -> Fraction:
    return Fraction(next((row for row in rows if lead <= row.lead_up_to), rows[-1]).percent, 100)


def sea_evasion(given: SeaEvasionInput, ruleset: Ruleset) -> Answer[EvasionResult]:
    """Return the chance that a vessel gets away from another."""
    lead = given.pursuer_speed - given.evader_speed
    even = lead == 0 and ruleset[EQUAL_SPEED_AT_SEA] == "even"
    chance = Fraction(1, 2) if even else _chance_at_sea(lead, ruleset[SEA_EVASION_ROWS])
    edge = f"faster by {number(lead)} ft a round" if lead > 0 else "no faster"
    step = core(f"The pursuer is {edge}, which gives {_a_chance(chance)} to escape.")
    if not even and chance != (by_the_book := _chance_at_sea(lead, SEA_EVASION_ROWS.book)):
        step = SEA_EVASION_ROWS.mark(step, ruleset, book=percent(by_the_book))
    return Answer(
        EvasionResult(chance=chance),
        percent(chance),
        f"The vessel has {_a_chance(chance)} to escape.",
        [step],
        mishap=1 - chance,
    )


def roll_evasion(answer: Answer[EvasionResult], dice_roller: DiceRoller) -> Outcome:
    if dice_roller.happens("Away", answer.result.chance, 100):
        return Outcome("They get away.")
    return Outcome("The pursuers stay on them.", failed=True)


EVASION = Calculator(
    "evasion",
    "Evasion",
    "Can we get away?",
    EvasionInput,
    EvasionResult,
    evasion,
    [EVASION_TABLE],
    keywords="flee escape chase pursuit run hide scouts",
    resolve=lambda given, ruleset, dice_roller: roll_evasion(evasion(given, ruleset), dice_roller),
)
SEA_EVASION = Calculator(
    "sea_evasion",
    "Evasion at sea",
    "Can our vessel shake off theirs?",
    SeaEvasionInput,
    EvasionResult,
    sea_evasion,
    [EQUAL_SPEED_AT_SEA],
    keywords="flee escape chase pursuit pirates ship boat",
    resolve=lambda given, ruleset, dice_roller: roll_evasion(sea_evasion(given, ruleset), dice_roller),
)
