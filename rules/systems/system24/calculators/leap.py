"""Leaping a gap."""

from fractions import Fraction
from typing import Annotated

from rules.calculators.calculator import Answer, Calculator, added, core
from rules.calculators.inputs import Exact, Inputs
from rules.calculators.results import Result
from rules.calculators.rolling import DiceRoller, Outcome
from rules.calculators.ruleset import Ruleset
from rules.systems.system24.calculators import move, profile, ranks
from rules.text.words import Number, number, percent

# The DC of a leap of up to so many feet.
LEAP_DCS = {5: 8, 8: 10, 10: 12, 12: 14, 15: 16, 20: 18, 25: 20}

TOO_FAR_STEP = added(f"No leap clears more than {max(LEAP_DCS)} ft.")


def leap_dc(feet: Number) -> int | None:
    """Return the DC of leaping a gap, or None if it is too wide for anyone."""
    return next((dc for most, dc in LEAP_DCS.items() if feet <= most), None)


# A leaper, and the gap to be cleared.
class LeapInput(Inputs):
    rank: profile.Athletics
    feet: Annotated[Fraction, Exact("Gap", "feet", most=100_000, example=10)]
    pack: profile.Pack = "none"
    dc: profile.OwnDc = None
    immobilized: profile.Immobilized = False

    @property
    def target(self) -> int | None:
        """The DC to reach: the GM's own, or else the listed one."""
        return leap_dc(self.feet) if self.dc is None else self.dc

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
    dc, gap = given.target, f"{number(given.feet)} ft"
    hopeless = LeapResult(dc=dc, success_chance=Fraction(0))
    if dc is None:
        return Answer(hopeless, "Too far", f"Nobody can leap {gap}.", [TOO_FAR_STEP], mishap=Fraction(1))
    success = ranks.success_chance(given.rank, dc)
    if given.objection:
        unladen = f"{move.PACK_OFF} Without it, the chance is {percent(success)}."
        notes = [] if given.immobilized else [unladen]
        return Answer(
            hopeless, "Cannot leap", given.objection, [core(given.objection)], notes, mishap=Fraction(1)
        )
    listed = [added(f"A gap of {gap} is DC {dc}."), ranks.LISTED_DC_STEP]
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
    if given.target is None:
        return Outcome(f"Falls short. {TOO_FAR_STEP.text}", failed=True, effects=[ranks.LEG_INJURY])
    rolled = ranks.roll(dice_roller, "Athletics", given.rank, given.target)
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
