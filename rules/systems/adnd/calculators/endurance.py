"""The calculator for a forced pace: how long it is safe, and the chance of collapse after that."""

import math
from fractions import Fraction
from typing import Annotated, Self

from pydantic import model_validator

from rules.calculators import dice
from rules.calculators.calculator import Answer, Calculator, Step, core, ruling
from rules.calculators.inputs import Exact, Flag, Inputs, Whole, locating_refusals
from rules.calculators.results import Chance, Chart, Distribution, Figure, Result, Table
from rules.calculators.rolling import DiceRoller, Outcome
from rules.calculators.ruleset import Ruleset
from rules.systems.adnd.calculators import stamina
from rules.systems.adnd.calculators.checks import (
    CHECK_DICE,
    Constitution,
    check_step,
    fail_chance,
    fails,
    mark_dice,
)
from rules.systems.adnd.calculators.measures import FASTEST, inches, mph, mph_step
from rules.systems.adnd.calculators.stamina import (
    BARBARIAN_SHARE,
    ENDURANCE_HOURS,
    FAST,
    MAX_HOURS,
    STEADY_RATE,
    miles_in_bursts,
)
from rules.text.refusals import Refused
from rules.text.words import count, number, percent

MAX_HP = 10_000
FAINT_DICE, FAINT_SIDES, FAINT_BONUS = 3, 10, 5
UNCONSCIOUS_ROUNDS = dice.odds(FAINT_DICE, FAINT_SIDES, lambda total: total + FAINT_BONUS)
IF_BARBARIAN = {"barbarian": [True]}


def collapse_step(ruleset: Ruleset) -> Step:
    step = core(
        "Whoever pushes on past the safe time must pass a Constitution check on "
        f"{ruleset[CHECK_DICE].text}, or collapse. They are then unconscious for {FAINT_DICE}d{FAINT_SIDES} "
        f"+ {FAINT_BONUS} rounds, and must rest for {count(ruleset[ENDURANCE_HOURS].rest_hours, 'hour')}."
    )
    return ENDURANCE_HOURS.mark(mark_dice(step, ruleset), ruleset, "rest_hours")


class EnduranceInput(Inputs):
    hours: Annotated[Fraction, Exact(f"Time at {inches(FAST)}", "hours", most=MAX_HOURS, example=6)]
    constitution: Constitution
    barbarian: Annotated[bool, Flag("A barbarian", example=True)] = False
    max_hp: Annotated[
        int | None, Whole("Maximum hit points", least=1, most=MAX_HP, example=45, when=IF_BARBARIAN)
    ] = None
    damage: Annotated[int, Whole("Damage taken", most=MAX_HP, example=23, when=IF_BARBARIAN)] = 0
    rate: Annotated[
        Fraction,
        Exact(
            "Movement rate",
            "inches",
            above=0,
            most=FASTEST,
            rare=True,
            help="The fastest that armour and load allow.",
        ),
    ] = Fraction(FAST)

    @model_validator(mode="after")
    @locating_refusals
    def _barbarian_has_hit_points(self) -> Self:
        if self.barbarian and self.max_hp is None:
            raise Refused("A barbarian’s endurance needs the maximum hit points.", "max_hp")
        return self

    def safe_hours(self, ruleset: Ruleset) -> Fraction:
        """Return how long the pace can be kept up without a check."""
        if self.barbarian and self.max_hp:
            return stamina.barbarian_hours(self.max_hp, self.damage, ruleset)
        return ruleset[ENDURANCE_HOURS].usual_hours

    def safe_steps(self, ruleset: Ruleset) -> list[Step]:
        if self.barbarian and self.max_hp:
            steps = stamina.barbarian_steps(self.max_hp, self.damage, ruleset)
            return [*steps, stamina.recovery_step(ruleset), stamina.BARBARIAN_RECOVERY_STEP]
        return [stamina.usual_step(ruleset), stamina.recovery_step(ruleset)]


class EnduranceResult(Result):
    safe_hours: Annotated[Fraction, Figure("Safe time", "hours")]
    checks: Annotated[int, Figure("Constitution checks")]
    collapse_chance: Annotated[Fraction, Chance("Chance of collapse")]
    unconscious_rounds: Annotated[dice.Odds, Distribution("Rounds unconscious after a collapse")]

    def charts(self) -> list[Chart]:
        return super().charts() if self.collapse_chance else []


def checks_for(hours: Fraction, safe: Fraction) -> int:
    """Return the number of Constitution checks: one for each hour begun after the safe time."""
    return max(math.ceil(hours - safe), 0)


def _choices(hours: Fraction, safe: Fraction, collapse: Fraction, ruleset: Ruleset) -> Table:
    """Return a table of the miles made in this time by each safe plan, and by pushing on."""
    figures, steady = ruleset[ENDURANCE_HOURS], ruleset[STEADY_RATE]
    without_risk = {
        f"A steady {inches(steady)}": hours * mph(steady, ruleset),
        f"Bursts at {inches(FAST)}, walking between": miles_in_bursts(
            hours, safe, figures.walking_hours, figures.walking_rate, ruleset
        ),
        f"Bursts at {inches(FAST)}, sleeping between": miles_in_bursts(
            hours, safe, figures.sleeping_hours, 0, ruleset
        ),
    }
    rows = [(choice, number(miles), percent(0)) for choice, miles in without_risk.items()]
    rows.append(("Pushing on, if no check fails", number(hours * mph(FAST, ruleset)), percent(collapse)))
    return Table(
        ("Plan", "Miles covered", "Chance of collapse"), rows, f"Ways to travel for {count(hours, 'hour')}"
    )


def too_slow(given: EnduranceInput) -> str:
    """Return why someone cannot make a forced pace at all, or "" if they can."""
    if given.rate >= FAST:
        return ""
    return (
        f"Someone whose rate is {inches(given.rate)} cannot make a forced pace of {inches(FAST)}, "
        "so nothing is rolled."
    )


def endurance(given: EnduranceInput, ruleset: Ruleset) -> Answer[EnduranceResult]:
    """Return the safe time at a forced pace, and the chance of collapse over the time given."""
    safe = given.safe_hours(ruleset)
    checks = checks_for(given.hours, safe)
    collapse = dice.at_least_once(fail_chance(given.constitution, ruleset), checks)
    steps, cost = given.safe_steps(ruleset), "takes no check"
    if checks:
        cost = (
            f"takes {count(checks, 'Constitution check')}, and the chance of collapse is {percent(collapse)}"
        )
        steps += [
            collapse_step(ruleset),
            ruling(
                "Once the safe time is over, a check is made at the start of each further hour: "
                f"{number(checks)} in all."
            ),
            check_step(given.constitution, ruleset),
        ]
    return Answer(
        EnduranceResult(
            safe_hours=safe, checks=checks, collapse_chance=collapse, unconscious_rounds=UNCONSCIOUS_ROUNDS
        ),
        f"{count(safe, 'hour')} safe",
        f"You can keep up {inches(FAST)} safely for {count(safe, 'hour')}. "
        f"Going for {count(given.hours, 'hour')} {cost}.",
        [*steps, mph_step(ruleset)],
        tables=[_choices(given.hours, safe, collapse, ruleset)],
        mishap=collapse,
    )


def resolve(given: EnduranceInput, ruleset: Ruleset, dice_roller: DiceRoller) -> Outcome | None:
    """Roll the checks until one fails, or return None if none is needed."""
    safe = given.safe_hours(ruleset)
    if not (checks := checks_for(given.hours, safe)):
        return None
    for passed in range(checks):
        if fails(dice_roller, f"Constitution check {passed + 1}", given.constitution, ruleset):
            rounds = (
                dice_roller.total(f"Rounds unconscious, plus {FAINT_BONUS}", FAINT_DICE, FAINT_SIDES)
                + FAINT_BONUS
            )
            return Outcome(
                f"Collapses after {count(safe + passed, 'hour')}: unconscious for {count(rounds, 'round')}, "
                f"and must then rest for {count(ruleset[ENDURANCE_HOURS].rest_hours, 'hour')}.",
                failed=True,
            )
    return Outcome(f"Keeps up {inches(FAST)} for {count(given.hours, 'hour')}.")


ENDURANCE = Calculator(
    "endurance",
    "Forced pace",
    f"How long can I keep up {inches(FAST)}?",
    EnduranceInput,
    EnduranceResult,
    endurance,
    [BARBARIAN_SHARE],
    keywords="endurance march stamina fatigue exhaustion collapse barbarian constitution rest sleep",
    resolve=resolve,
    personal=["constitution", "barbarian", "max_hp", "damage", "rate"],
    barred=too_slow,
)
