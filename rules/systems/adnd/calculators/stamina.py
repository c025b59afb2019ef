"""How long 15″ can be kept up, and what a walker makes instead."""

import math
from fractions import Fraction
from typing import Annotated

from rules.calculators.calculator import Step, Switch, core, ruling
from rules.calculators.inputs import Exact, Inputs
from rules.calculators.ruleset import Ruleset
from rules.calculators.tables import FigureSet, SingleFigure
from rules.systems.adnd.calculators.measures import FASTEST, MARCHING_HOURS, inches, mph
from rules.text.words import Number, count, number

FAST = 15  # what is meant by a forced pace
MAX_HOURS = 240


class Endurance(Inputs):
    usual_hours: Annotated[Fraction, Exact("Safe time for most people", "hours", most=MAX_HOURS)] = Fraction(
        1
    )
    barbarian_hours: Annotated[
        Fraction, Exact("Safe time for an unhurt barbarian", "hours", most=MAX_HOURS)
    ] = Fraction(9)
    walking_hours: Annotated[Fraction, Exact("Recovery by walking", "hours", above=0, most=MAX_HOURS)] = (
        Fraction(4)
    )
    walking_rate: Annotated[Fraction, Exact("Rate of that walk", "inches", most=FAST)] = Fraction(6)
    sleeping_hours: Annotated[Fraction, Exact("Recovery by sleeping", "hours", above=0, most=MAX_HOURS)] = (
        Fraction(2)
    )
    rest_hours: Annotated[Fraction, Exact("Rest after a collapse", "hours", most=MAX_HOURS)] = Fraction(4)


ENDURANCE_HOURS = FigureSet("endurance", "Endurance at a forced pace", Endurance)
STEADY_RATE = SingleFigure(
    "steady_rate", Exact("Fastest that a walker goes all day", "inches", above=0, most=FASTEST), Fraction(12)
)

BARBARIAN_SHARE = Switch(
    "barbarian_share",
    "A hurt barbarian’s endurance",
    {
        "remaining": "in proportion to the hit points left",
        "printed": "in proportion to the damage, as the source works it",
    },
    "The source’s example, with 45 hit points and 23 damage, works from the damage and gets 4.59 hours. By "
    "that method, a worse wound lets a barbarian run for longer. "
    "Working from the hit points left gives 4.4 hours.",
    affects_journeys=True,
)

BARBARIAN_RECOVERY_STEP = ruling(
    "Once the safe time is over, a barbarian follows the same rules as anyone else."
)
CLAMP_STEP = ruling("Damage beyond the maximum hit points counts as that maximum.")


def usual_step(ruleset: Ruleset) -> Step:
    hours = count(ruleset[ENDURANCE_HOURS].usual_hours, "hour")
    step = core(f"Anyone but a barbarian can safely keep up {inches(FAST)} for {hours}.")
    book = count(ENDURANCE_HOURS.book.usual_hours, "hour")
    return ENDURANCE_HOURS.mark(step, ruleset, "usual_hours", book=book)


def recovery_step(ruleset: Ruleset) -> Step:
    figures = ruleset[ENDURANCE_HOURS]
    step = core(
        f"Before moving at {inches(FAST)} again, they must walk at {inches(figures.walking_rate)} for "
        f"{count(figures.walking_hours, 'hour')}, or sleep for {count(figures.sleeping_hours, 'hour')}."
    )
    return ENDURANCE_HOURS.mark(step, ruleset, "walking_hours", "walking_rate", "sleeping_hours")


def who_sustains(ruleset: Ruleset) -> str:
    """Return, in words, the walkers who can go faster than the steady rate all day."""
    hours = ruleset[MARCHING_HOURS]
    who = "anyone" if ruleset[ENDURANCE_HOURS].usual_hours >= hours else "a barbarian"
    return f"{who} who can safely keep up a forced pace for {count(hours, 'hour')}"


def mark_steady(step: Step, ruleset: Ruleset) -> Step:
    return STEADY_RATE.mark(step, ruleset, book=f"a steady {inches(STEADY_RATE.book)}")


def steady_step(ruleset: Ruleset) -> Step:
    step = ruling(
        f"A journey holds walkers to a steady {inches(ruleset[STEADY_RATE])}. "
        f"Only a mount, or {who_sustains(ruleset)}, goes faster all day."
    )
    return MARCHING_HOURS.mark(mark_steady(step, ruleset), ruleset)


def barbarian_share(max_hp: int, damage: int, reading: str) -> Fraction:
    """Return the share of the safe hours that a hurt barbarian keeps.

    The printed reading uses the share of hit points lost, rounded to two places.
    """
    lost = Fraction(min(damage, max_hp), max_hp)
    if lost and reading == "printed":
        return Fraction(math.floor(lost * 100 + Fraction(1, 2)), 100)
    return 1 - lost


def barbarian_hours(max_hp: int, damage: int, ruleset: Ruleset) -> Fraction:
    return ruleset[ENDURANCE_HOURS].barbarian_hours * barbarian_share(
        max_hp, damage, ruleset[BARBARIAN_SHARE]
    )


def barbarian_steps(max_hp: int, damage: int, ruleset: Ruleset) -> list[Step]:
    unhurt = count(ruleset[ENDURANCE_HOURS].barbarian_hours, "hour")
    step = core(f"An unhurt barbarian can keep up {inches(FAST)} for {unhurt}.")
    steps = [ENDURANCE_HOURS.mark(step, ruleset, "barbarian_hours")]
    if damage > max_hp:
        steps.append(CLAMP_STEP)
    if lost := min(damage, max_hp):
        if ruleset[BARBARIAN_SHARE] == "printed":
            share = f"{number(lost)} ÷ {number(max_hp)}, the share of hit points lost, taken to two places"
        else:
            share = f"{number(max_hp - lost)} ÷ {number(max_hp)}, the share of hit points left"
        hours = count(barbarian_hours(max_hp, damage, ruleset), "hour")
        steps.append(core(f"Wounds multiply that by {share}: {hours}."))
    return steps


def steady_rate(rate: Fraction, sustained: bool, ruleset: Ruleset) -> Fraction:
    """Return the rate for a whole day: the steady one at most, unless a faster one can be sustained."""
    return rate if sustained else min(rate, ruleset[STEADY_RATE])


def miles_in_bursts(
    hours: Fraction, burst: Fraction, pause: Fraction, pause_rate: Number, ruleset: Ruleset
) -> Fraction:
    """Return the miles made by alternating `burst` hours at 15″ with `pause` hours at `pause_rate`."""
    cycles, left = divmod(hours, burst + pause)
    fast = cycles * burst + min(left, burst)
    return fast * mph(FAST, ruleset) + (hours - fast) * mph(pause_rate, ruleset)
