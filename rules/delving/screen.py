"""The rules for time underground in words, and their panel on a GM's screen."""

from rules.calculators.calculator import Step, added, ruling
from rules.calculators.screen import ScreenPanel
from rules.delving.tables import CHECK_DIE
from rules.delving.turns import MINUTES_IN_A_TURN, DelveRules
from rules.loads.light import BURNING_TIMES
from rules.text.words import count, number

CALCULATOR_SLUG = "delve"


def light_step(rules: DelveRules) -> Step:
    times, book = rules.ruleset[BURNING_TIMES], BURNING_TIMES.book
    step = added(
        f"A torch burns for {count(times.torch, 'turn')}, "
        f"and a flask of oil in a lantern for {number(times.oil)}."
    )
    return BURNING_TIMES.mark(step, rules.ruleset, book=f"{book.torch} and {book.oil}")


def rest_step(rules: DelveRules) -> Step:
    turns, book = rules.turns_before_rest, rules.rests.book
    step = added(f"One turn in {number(turns + 1)} is spent resting." if turns else "Nobody need rest.")
    return rules.rests.mark(
        step, rules.ruleset, book=f"a rest one turn in {book + 1}" if book else "no rests"
    )


def check_step(rules: DelveRules) -> Step:
    if turns := rules.turns_between_checks:
        step = added(
            f"A wandering check comes {_every(turns)}, rests included, "
            f"and brings something {count(rules.met_in_six, 'time')} in {CHECK_DIE}."
        )
    else:
        step = added("There are no wandering checks.")
    book = rules.checks.book
    usual = (
        f"{book.met_in_six} in {CHECK_DIE}, {_every(book.turns_between)}" if book.turns_between else "none"
    )
    return rules.checks.mark(step, rules.ruleset, book=usual)


def _every(turns: int) -> str:
    return "every turn" if turns == 1 else f"every {count(turns, 'turn')}"


def delving_panel(rules: DelveRules) -> ScreenPanel:
    by_minutes = ", or a minute at a time" if rules.counts_minutes else ""
    steps = [
        ruling(
            f"Underground, time passes in turns of {MINUTES_IN_A_TURN} minutes{by_minutes}. "
            "Each is spent moving, searching, resting or fighting."
        ),
        rules.move_step,
    ]
    if rules.turns_before_rest or rules.book.turns_before_rest:
        steps.append(rest_step(rules))
    if rules.turns_between_checks or rules.book.turns_between_checks:
        steps.append(check_step(rules))
    return ScreenPanel(
        "Underground and indoors",
        [*steps, light_step(rules)],
        calculator=CALCULATOR_SLUG if rules.rate_input else "",
        editable=[
            *([rules.move_table] if rules.move_table else []),
            rules.rests,
            rules.checks,
            BURNING_TIMES,
        ],
    )
