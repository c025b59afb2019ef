"""Who acts when, and surprise."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Annotated

from rules.calculators.calculator import Answer, Calculator, added, core, ruling
from rules.calculators.inputs import Flag, Inputs, Text, Whole
from rules.calculators.lists import RowsOf
from rules.calculators.results import Result, Series, Table
from rules.calculators.ruleset import Ruleset
from rules.systems.wfrp2.calculators.profile import Agility
from rules.text.words import listed, numbers

MAX_COMBATANTS = 1000
MAX_READ_OUT = 8

SCORE_STEP = added("Initiative is Agility + 1d10, rolled once for the whole fight.")
ORDER_STEP = core("The highest initiative acts first.")
TIE_STEP = added("In a tie, the higher Agility goes first.")
DEAD_HEAT_STEP = ruling("If Agility ties too, they act in the order listed.")
SURPRISE_STEP = core("Anyone who is surprised misses their turn in round 1, and acts as usual from round 2.")
MARKING_SURPRISE = (
    "The GM decides who is surprised. It is usually a whole side, but the GM may make exceptions."
)


# One row of the initiative calculator: someone in the fight, and their roll.
class Combatant(Inputs):
    name: Annotated[str, Text("Name", example="Bandit")]
    agility: Agility
    roll: Annotated[int, Whole("Roll", "d10", least=1, most=10, dice=(10,), example=5)]
    surprised: Annotated[bool, Flag("Surprised")] = False

    @property
    def initiative(self) -> int:
        return self.agility + self.roll

    def acts_in(self, round: int) -> bool:
        return round > 1 or not self.surprised


def precedence(initiative: int, agility: int) -> tuple[int, int]:
    """Return the sort key for the order of turns. The lower key acts first."""
    return -initiative, -agility


def in_order(combatants: Sequence[Combatant]) -> list[Combatant]:
    return sorted(combatants, key=lambda combatant: precedence(combatant.initiative, combatant.agility))


EXAMPLE = [
    {"name": "Roadwarden", "agility": 31, "roll": 7},
    {"name": "Bandit chief", "agility": 42, "roll": 4, "surprised": True},
    {"name": "Rat catcher", "agility": 36, "roll": 2},
    {"name": "Lookout", "agility": 28, "roll": 5},
]


# Everyone in the fight.
class InitiativeInput(Inputs):
    combatants: Annotated[
        tuple[Combatant, ...],
        RowsOf("Combatants", "combatant", Combatant, most=MAX_COMBATANTS, example=EXAMPLE),
    ]


# Their names in order of initiative, and those who act in round 1.
class InitiativeResult(Result):
    order: Annotated[list[str], Series("Order", of={"type": "string"})]
    first_round: Annotated[list[str], Series("Acting in round 1", of={"type": "string"})]


def initiative(given: InitiativeInput, ruleset: Ruleset) -> Answer[InitiativeResult]:
    """Return the order in which the combatants act."""
    order = in_order(given.combatants)
    acting = [combatant.name for combatant in order if combatant.acts_in(1)]
    surprised = [combatant.name for combatant in order if combatant.surprised]
    ties = [(first, second) for first, second in pairwise(order) if first.initiative == second.initiative]

    steps = [SCORE_STEP, ORDER_STEP]
    if ties:
        steps.append(TIE_STEP)
    if any(first.agility == second.agility for first, second in ties):
        steps.append(DEAD_HEAT_STEP)
    if surprised:
        steps.append(SURPRISE_STEP)
    return Answer(
        InitiativeResult(order=[combatant.name for combatant in order], first_round=acting),
        f"{acting[0]} first" if acting else "All surprised",
        _read_out(acting, surprised),
        steps,
        [MARKING_SURPRISE] if surprised else [],
        tables=[_order_table(order)],
    )


def _read_out(acting: Sequence[str], surprised: Sequence[str]) -> str:
    """Return the order of turns as a sentence for the GM to read out."""
    order = listed(acting or surprised, MAX_READ_OUT)
    if not surprised:
        return f"Each round, the order is {order}."
    if not acting:
        return f"Nobody acts in round 1. In round 2, the order is {order}."
    return f"In round 1, the order is {order}. Caught by surprise, {listed(surprised)} must wait for round 2."


def _order_table(order: Sequence[Combatant]) -> Table:
    rows = [
        [
            f"{place}. {combatant.name}",
            *numbers(combatant.agility, combatant.roll, combatant.initiative),
            "surprised" if combatant.surprised else "acts",
        ]
        for place, combatant in enumerate(order, 1)
    ]
    return Table(("Combatant", "Agility", "d10", "Initiative", "Round 1"), rows)


INITIATIVE = Calculator(
    "initiative",
    "Initiative",
    "Who acts first?",
    InitiativeInput,
    InitiativeResult,
    initiative,
    keywords="order combat fight round surprise ambush agility tie",
)
