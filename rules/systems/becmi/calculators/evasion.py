"""Getting away, on land and at sea."""

from fractions import Fraction
from typing import Annotated, NamedTuple

from rules.calculators.calculator import Answer, Calculator, Switch, added, core
from rules.calculators.inputs import Choice, Exact, Flag, Inputs, Whole
from rules.calculators.results import Chance, Result
from rules.calculators.rolling import DiceRoller, Outcome
from rules.calculators.ruleset import Ruleset
from rules.loads.bands import Bands
from rules.systems.becmi.calculators.speed import FASTEST
from rules.text.words import count, number, percent, signed

LARGEST_SIDE = 100_000


class EvasionRow(NamedTuple):
    """One size of party: how many pursuers count as few or some, and the chance against each."""

    party_up_to: int
    few_up_to: int
    some_up_to: int
    percents: tuple[int, int, int]  # against few, some and many


EVASION_ROWS = [
    EvasionRow(4, 1, 3, (90, 70, 50)),
    EvasionRow(12, 3, 8, (70, 50, 35)),
    EvasionRow(24, 6, 16, (50, 35, 25)),
    EvasionRow(LARGEST_SIDE, 10, 30, (35, 25, 10)),
]
COVER = {
    "ordinary": ("Ordinary country", 0),
    "wooded": ("Wooded country", 25),
    "featureless": ("Featureless country", -15),
}
TWICE_AS_FAST = {
    "neither": ("Neither side", 0),
    "evaders": ("The evaders", 25),
    "pursuers": ("The pursuers", -25),
}
SCOUTS = -15
SEA_PERCENTS = Bands({0: 80, 30: 50, 60: 40, 90: 35, 120: 25}, above=10)  # by the pursuer's lead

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
    "The source lists a difference of 0 in two rows: 80% and 50%.",
)


class EvasionInput(Inputs):
    party_size: Annotated[int, Whole("In the party", least=1, most=LARGEST_SIDE, example=6)]
    pursuers: Annotated[int, Whole("Pursuers", least=1, most=LARGEST_SIDE, example=8)]
    cover: Annotated[str, Choice("Cover", {name: row[0] for name, row in COVER.items()})] = "ordinary"
    twice_as_fast: Annotated[
        str, Choice("Twice as fast", {name: row[0] for name, row in TWICE_AS_FAST.items()})
    ] = "neither"
    scouts: Annotated[bool, Flag("The pursuers have scouts in place")] = False


class EvasionResult(Result):
    chance: Annotated[Fraction, Chance("Getting away")]


def _a_chance(chance: Fraction) -> str:
    """Return "a 50% chance" or "an 80% chance". Every chance here is a multiple of 5%."""
    figure = percent(chance)
    return f"{'an' if figure.startswith('8') else 'a'} {figure} chance"


def evasion(given: EvasionInput, ruleset: Ruleset) -> Answer[EvasionResult]:
    """Return the chance that a party gets away on land."""
    row = next(row for row in EVASION_ROWS if given.party_size <= row.party_up_to)
    percents = row.percents if ruleset[EVASION_TABLE] == "inverted" else row.percents[::-1]
    against_few, against_some, against_many = percents
    if given.pursuers <= row.few_up_to:
        crowd, total = "few", against_few
    elif given.pursuers <= row.some_up_to:
        crowd, total = "some", against_some
    else:
        crowd, total = "many", against_many
    steps = [core(f"Against {crowd} pursuers, the table gives a party of this size {total}%.")]

    faster, speed_modifier = TWICE_AS_FAST[given.twice_as_fast]
    modifiers = [
        COVER[given.cover],
        (f"{faster} are twice as fast", speed_modifier),
        ("Scouts", SCOUTS if given.scouts else 0),
    ]
    for reason, modifier in modifiers:
        if modifier:
            total += modifier
            steps.append(core(f"{reason}: {signed(modifier)}."))
    if not 5 <= total <= 100:
        steps.append(added("The chance stays between 5% and 100%."))

    chance = Fraction(min(max(total, 5), 100), 100)
    sentence = (
        f"A party of {number(given.party_size)} has {_a_chance(chance)} "
        f"to escape {count(given.pursuers, 'pursuer')}."
    )
    return Answer(EvasionResult(chance=chance), percent(chance), sentence, steps, mishap=1 - chance)


class SeaEvasionInput(Inputs):
    pursuer_speed: Annotated[Fraction, Exact("The pursuer’s speed", "ft a round", most=FASTEST, example=150)]
    evader_speed: Annotated[Fraction, Exact("The evader’s speed", "ft a round", most=FASTEST, example=120)]


def sea_evasion(given: SeaEvasionInput, ruleset: Ruleset) -> Answer[EvasionResult]:
    """Return the chance that a vessel gets away from another."""
    lead = given.pursuer_speed - given.evader_speed
    even = lead == 0 and ruleset[EQUAL_SPEED_AT_SEA] == "even"
    chance = Fraction(50 if even else SEA_PERCENTS.at(lead), 100)
    edge = f"faster by {number(lead)} ft a round" if lead > 0 else "no faster"
    return Answer(
        EvasionResult(chance=chance),
        percent(chance),
        f"The vessel has {_a_chance(chance)} to escape.",
        [core(f"The pursuer is {edge}: {percent(chance)}.")],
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
