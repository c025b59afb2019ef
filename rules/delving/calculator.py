"""The `delve` calculator, for any system that counts its turns underground in feet."""

from fractions import Fraction
from typing import Annotated, Any, ClassVar, Self, TypeVar

from pydantic import model_validator

from rules.calculators.calculator import Answer, Calculator
from rules.calculators.inputs import Exact, Inputs, Whole, locating_refusals
from rules.calculators.rolling import DiceRoller, Outcome
from rules.calculators.ruleset import BOOK, Ruleset
from rules.delving.screen import CALCULATOR_SLUG
from rules.delving.tables import CHECK_DIE, LONGEST_INTERVAL, RESTS
from rules.delving.turns import DelveRules
from rules.delving.way_back import MAX_TURNS, DelveResult, moves_and_rests, way_back
from rules.loads.equipment import Light
from rules.loads.light import turns_of_burning, turns_of_light
from rules.text.refusals import Refused
from rules.text.words import count

DelveInputT = TypeVar("DelveInputT", bound="DelveInput")

FURTHEST = 1_000_000
MAX_LIGHTS = 10_000


def _lit_turns_bounds(ruleset: Ruleset) -> dict[str, Any]:
    return {"most": max(turns_of_burning(ruleset).values())}


def _since_rest_bounds(ruleset: Ruleset) -> dict[str, Any]:
    """Return the bounds of the turns since a rest. Every system that has this calculator has `RESTS`."""
    return {"most": ruleset[RESTS] or LONGEST_INTERVAL}


# What every system asks. Each adds its rate, under the name that its `DelveRules.rate_input` gives.
class DelveInput(Inputs):
    book_rules: ClassVar[DelveRules]

    feet: Annotated[Fraction, Exact("Distance to the way out", "ft", most=FURTHEST, example=1000)]
    torches: Annotated[int, Whole("Unlit torches", most=MAX_LIGHTS, example=1)] = 0
    oil_flasks: Annotated[int, Whole("Flasks of oil", most=MAX_LIGHTS, help="For a lantern.")] = 0
    lit_turns: Annotated[
        int,
        Whole("The burning light lasts", "turns", follows=_lit_turns_bounds, **_lit_turns_bounds(BOOK)),
    ] = 0
    turns_since_rest: Annotated[
        int,
        Whole("Time since the last rest", "turns", follows=_since_rest_bounds, **_since_rest_bounds(BOOK)),
    ] = 0

    @property
    def rules(self) -> DelveRules:
        return self.book_rules.under(self.ruleset)

    @property
    def group_rate(self) -> Fraction:
        return Fraction(getattr(self, self.rules.rate_input))

    @model_validator(mode="after")
    @locating_refusals
    def _is_short_enough(self) -> Self:
        if sum(moves_and_rests(self.rules, self.group_rate, self.feet, self.turns_since_rest)) > MAX_TURNS:
            raise Refused(f"At that speed, this would take more than {count(MAX_TURNS, 'turn')}.", "feet")
        return self


def delve(given: DelveInput, ruleset: Ruleset) -> Answer[DelveResult]:
    """Return the way back for a party with these lights."""
    carried = {Light.TORCH: given.torches, Light.OIL: given.oil_flasks, Light.LANTERN: 1}
    light_turns = given.lit_turns + turns_of_light(carried, ruleset)
    return way_back(given.rules, given.group_rate, given.feet, light_turns, given.turns_since_rest)


def roll_checks(given: DelveInput, ruleset: Ruleset, dice_roller: DiceRoller) -> Outcome | None:
    """Make the wandering checks of the way out, until one brings something. None if there are none."""
    rules, checks = given.rules, delve(given, ruleset).result.checks
    for check in range(1, checks + 1):
        turn = check * rules.turns_between_checks
        with dice_roller.prefixed(f"Turn {turn}"):
            if dice_roller.happens("An encounter", rules.check_chance, CHECK_DIE):
                return Outcome(f"Something is met on turn {turn} of the way out.", failed=True)
    return Outcome("Nothing is met on the way out.") if checks else None


def delve_calculator(inputs: type[DelveInputT]) -> Calculator[DelveInputT, DelveResult]:
    return Calculator(
        CALCULATOR_SLUG,
        "The way out",
        "Can we get out before the light does?",
        inputs,
        DelveResult,
        delve,
        resolve=roll_checks,
        keywords="delve dungeon underground torch lantern oil dark wandering monster",
    )
