"""The rules for time underground in words, and their panel on a GM's screen."""

from rules.calculators.calculator import Step, added, ruling
from rules.calculators.screen import ScreenPanel
from rules.delving.turns import CHECK_DIE, MINUTES_IN_A_TURN, DelveRules
from rules.loads.equipment import Light
from rules.loads.light import TURNS_OF_BURNING
from rules.text.words import count

CALCULATOR_SLUG = "delve"
LIGHT_STEP = added(
    f"A torch burns for {count(TURNS_OF_BURNING[Light.TORCH], 'turn')}, "
    f"and a flask of oil in a lantern for {TURNS_OF_BURNING[Light.OIL]}."
)


def rest_step(rules: DelveRules) -> Step:
    return added(f"One turn in {rules.turns_before_rest + 1} is spent resting.")


def check_step(rules: DelveRules) -> Step:
    return added(
        f"A wandering check comes every {count(rules.turns_between_checks, 'turn')}, rests included, "
        f"and brings something {count(rules.met_in_six, 'time')} in {CHECK_DIE}."
    )


def delving_panel(rules: DelveRules) -> ScreenPanel:
    by_minutes = ", or a minute at a time" if rules.counts_minutes else ""
    steps = [
        ruling(
            f"Time below goes in turns of {MINUTES_IN_A_TURN} minutes{by_minutes}. "
            "Each is spent moving, searching, resting or fighting."
        ),
        rules.move_step,
    ]
    if rules.turns_before_rest:
        steps.append(rest_step(rules))
    if rules.turns_between_checks:
        steps.append(check_step(rules))
    calculator = CALCULATOR_SLUG if rules.rate_input else ""
    return ScreenPanel("Underground and indoors", [*steps, LIGHT_STEP], calculator=calculator)
