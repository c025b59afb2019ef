"""Leaping a gap."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Annotated

from rules.calculators.calculator import Answer, Calculator, Step, added, core
from rules.calculators.inputs import Exact, Inputs, Whole
from rules.calculators.results import Result
from rules.calculators.rolling import DiceRoller, Outcome
from rules.calculators.ruleset import BOOK, Ruleset
from rules.calculators.tables import OrderedTable, require_rising
from rules.systems.system24.calculators import move, profile, ranks
from rules.text.refusals import Refused
from rules.text.words import Number, number, percent

WIDEST = 100_000


class LeapRow(Inputs):
    up_to: Annotated[Fraction, Exact("Gap up to", "ft", above=0, most=WIDEST)]
    dc: Annotated[int, Whole("DC", most=profile.HARDEST)]


def _check_leap_dcs(rows: Sequence[LeapRow]) -> None:
    require_rising(rows, "up_to", "Each gap must be wider than the last.")
    for index, (above, row) in enumerate(pairwise(rows), 1):
        if row.dc < above.dc:
            raise Refused(f"A wider gap cannot be easier. The row above has {number(above.dc)}.", index, "dc")


LEAP_DCS = OrderedTable(
    "leap_dcs",
    "DCs of leaping",
    LeapRow,
    [(5, 8), (8, 10), (10, 12), (12, 14), (15, 16), (20, 18), (25, 20)],
    most=20,
    help="Nobody clears more than the last gap.",
    check=_check_leap_dcs,
)


def leap_dc(feet: Number, ruleset: Ruleset) -> int | None:
    """Return the DC of leaping a gap, or None if it is too wide for anyone."""
    return next((row.dc for row in ruleset[LEAP_DCS] if feet <= row.up_to), None)


def too_far_step(ruleset: Ruleset) -> Step:
    widest, by_the_book = ruleset[LEAP_DCS][-1].up_to, LEAP_DCS.book[-1].up_to
    step = added(f"No leap clears more than {number(widest)} ft.")
    return step if widest == by_the_book else LEAP_DCS.mark(step, ruleset, book=f"{number(by_the_book)} ft")


def _gap_step(feet: Fraction, dc: int, ruleset: Ruleset) -> Step:
    step, by_the_book = added(f"A gap of {number(feet)} ft is DC {number(dc)}."), leap_dc(feet, BOOK)
    if dc == by_the_book:
        return step
    return LEAP_DCS.mark(
        step, ruleset, book="no leap so long" if by_the_book is None else f"DC {by_the_book}"
    )


# A leaper, and the gap to be cleared.
class LeapInput(Inputs):
    rank: profile.Athletics
    feet: Annotated[Fraction, Exact("Gap", "feet", most=WIDEST, example=10)]
    pack: profile.Pack = "none"
    dc: profile.OwnDc = None
    immobilized: profile.Immobilized = False

    def target(self, ruleset: Ruleset) -> int | None:
        """Return the DC to reach: the GM's own, or else the listed one."""
        return leap_dc(self.feet, ruleset) if self.dc is None else self.dc

    @property
    def objection(self) -> str:
        """Why this leaper cannot leap at all, or "" if they can."""
        return " ".join(move.objections(["leap"], self.pack, self.immobilized))


# The DC, and the chance of clearing the gap.
class LeapResult(Result):
    dc: profile.Dc
    success_chance: profile.Success


def leap(given: LeapInput, ruleset: Ruleset) -> Answer[LeapResult]:
    """Return the chance of clearing a gap."""
    dc, gap = given.target(ruleset), f"{number(given.feet)} ft"
    hopeless = LeapResult(dc=dc, success_chance=Fraction(0))
    if dc is None:
        return Answer(
            hopeless, "Too far", f"Nobody can leap {gap}.", [too_far_step(ruleset)], mishap=Fraction(1)
        )
    success = ranks.success_chance(given.rank, dc)
    if given.objection:
        unladen = f"{move.PACK_OFF} Without it, the chance is {percent(success)}."
        notes = [] if given.immobilized else [unladen]
        return Answer(
            hopeless, "Cannot leap", given.objection, [core(given.objection)], notes, mishap=Fraction(1)
        )
    listed = [_gap_step(given.feet, dc, ruleset), ranks.LISTED_DC_STEP]
    return Answer(
        LeapResult(dc=dc, success_chance=success),
        f"{percent(success)} to clear",
        f"Roll Athletics against DC {number(dc)} to clear {gap}.",
        [*(listed if given.dc is None else [ranks.own_dc_step(dc)]), ranks.odds_step(given.rank, dc)],
        [f"{move.LOSES_DODGE_STEP.text} {move.FINESSE_STEP.text}"],
        mishap=1 - success,
    )


def resolve(given: LeapInput, ruleset: Ruleset, dice_roller: DiceRoller) -> Outcome:
    """Roll a leap. A failure offers the GM a leg injury."""
    if given.objection:
        return Outcome(given.objection, failed=True)
    if (dc := given.target(ruleset)) is None:
        return Outcome(f"Falls short. {too_far_step(ruleset).text}", failed=True, effects=[ranks.LEG_INJURY])
    rolled = ranks.roll(dice_roller, "Athletics", given.rank, dc)
    return rolled.outcome(f"clears {number(given.feet)} ft", "falls short", [ranks.LEG_INJURY])


LEAP = Calculator(
    "leap",
    "Leap",
    "Do I clear the gap?",
    LeapInput,
    LeapResult,
    leap,
    keywords="jump across chasm pit rooftop feet athletics",
    resolve=resolve,
    personal=["rank", "pack", "immobilized"],
)
