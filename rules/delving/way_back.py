"""Can we get out before the light does?"""

import math
from fractions import Fraction
from typing import Annotated

from rules.calculators.calculator import Answer, Step, ruling
from rules.calculators.dice import at_least_once
from rules.calculators.results import Chance, Figure, Result
from rules.delving.screen import check_step, light_step, rest_step
from rules.delving.turns import DelveRules
from rules.text.words import Number, count, number, percent

MAX_TURNS = 10_000


class DelveResult(Result):
    turns: Annotated[int, Figure("The way out", "turns")]
    checks: Annotated[int, Figure("Wandering checks")]
    encounter_chance: Annotated[Fraction, Chance("Meeting something")]
    light_turns: Annotated[int, Figure("Light", "turns")]
    turns_in_dark: Annotated[int, Figure("In the dark", "turns")]


def moves_and_rests(
    rules: DelveRules, rate: Number, distance: Number, turns_since_rest: int, pace: str = ""
) -> tuple[int, int]:
    """Return the turns of moving that a distance takes at a pace, and the rests among them."""
    moves = math.ceil(distance / rules.distance(rate, pace))
    if not (moves and rules.turns_before_rest):
        return moves, 0
    # An overdue rest is still only one rest, and none is taken after the last move.
    return moves, (moves + min(turns_since_rest, rules.turns_before_rest) - 1) // rules.turns_before_rest


def way_back(
    rules: DelveRules, rate: Number, distance: Number, light_turns: int, turns_since_rest: int, pace: str = ""
) -> Answer[DelveResult]:
    """Return how long the way out takes, whether the light lasts, and the chance of meeting something.

    The rate must be above 0, and the system must have paces. An empty pace is the usual one.
    """
    moves, rests = moves_and_rests(rules, rate, distance, turns_since_rest, pace)
    turns = moves + rests
    checks = rules.checks_in(turns)
    result = DelveResult(
        turns=turns,
        checks=checks,
        # Beyond this many checks the power is slow to work out, and no figure shown could change.
        encounter_chance=at_least_once(rules.check_chance, min(checks, MAX_TURNS)),
        light_turns=light_turns,
        turns_in_dark=max(turns - light_turns, 0),
    )
    steps = [
        rules.move_step,
        ruling(
            f"{rules.unit.text(distance)} at {rules.unit.text(rules.distance(rate, pace))} a turn takes "
            f"{count(moves, 'turn')} of moving, rounded up."
        ),
    ]
    if rests:
        steps.append(_with(rest_step(rules), f"That adds {count(rests, 'turn')}."))
    elif rules.ruleset.changes(rules.rests):
        steps.append(rest_step(rules))
    if rules.turns_between_checks:
        steps.append(_with(check_step(rules), f"That makes {count(checks, 'check')}."))
    elif rules.book.turns_between_checks:
        steps.append(check_step(rules))
    enough = f"One light at a time, there is enough for {count(light_turns, 'turn')}."
    steps.append(_with(light_step(rules), enough))
    return Answer(result, count(turns, "turn"), _sentence(result, rules.pace_name(pace), rests), steps)


def _with(rule: Step, consequence: str) -> Step:
    """Return a rule with what follows from it. A house rule still ends with what the book has."""
    said, opening, in_the_book = rule.text.partition(" The book has ")
    return Step(f"{said} {consequence}{opening}{in_the_book}", rule.origin)


def _sentence(result: DelveResult, pace_name: str, rests: int) -> str:
    if not result.turns:
        return "You are at the way out."
    if not result.light_turns:
        light = "and you have no light"
    elif result.turns_in_dark:
        light = f"and your light fails with {count(result.turns_in_dark, 'turn')} still to go"
    elif spare := result.light_turns - result.turns:
        light = f"and your light lasts with {count(spare, 'turn')} to spare"
    else:
        light = "and your light only just lasts"
    at_pace = f" at {pace_name}" if pace_name else ""
    resting = f" ({number(rests)} of them resting)" if rests else ""
    sentence = f"The way out takes {count(result.turns, 'turn')}{at_pace}{resting}, {light}."
    if result.checks:
        sentence += f" The chance of meeting something on the way is {percent(result.encounter_chance)}."
    return sentence
