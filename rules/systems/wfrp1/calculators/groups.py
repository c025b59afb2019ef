"""Who counts as being together."""

from fractions import Fraction
from typing import Annotated

from rules.calculators.calculator import Answer, Calculator, core
from rules.calculators.inputs import Exact, Inputs
from rules.calculators.lists import ListOf
from rules.calculators.results import Result, Series, Table
from rules.calculators.ruleset import Ruleset
from rules.calculators.tables import SingleFigure
from rules.encounters.line import Line
from rules.text.words import count, listed, number

GROUP_YARDS = SingleFigure(
    "group_yards", Exact("Neighbours are one group within", "yards", most=1000), Fraction(4)
)
FURTHEST_APART = 1_000_000
MAX_FIGURES = 500


# Where each figure stands along a line.
class GroupsInput(Inputs):
    positions_yards: Annotated[
        tuple[Fraction, ...],
        ListOf(
            "Where each figure stands, along a line",
            "figure",
            Exact("Stands at", "yards", least=-FURTHEST_APART, most=FURTHEST_APART, example=0),
            least=0,
            most=MAX_FIGURES,
            example=[0, 3, 6, 15],
        ),
    ]


# The groups, each as a list of indexes into the positions.
class GroupsResult(Result):
    groups: Annotated[list[list[int]], Series("Groups", of={"type": "array", "items": {"type": "integer"}})]


def groups(given: GroupsInput, ruleset: Ruleset) -> Answer[GroupsResult]:
    """Return the groups that the figures form."""
    found = Line(()).clusters(given.positions_yards, ruleset[GROUP_YARDS])
    rows = []
    for group in found:
        ends = dict.fromkeys(number(pick(given.positions_yards[at] for at in group)) for pick in (min, max))
        rows.append([listed([str(index + 1) for index in group], most=len(group)), " to ".join(ends)])
    step = core(f"Neighbours within {count(ruleset[GROUP_YARDS], 'yard')} of each other belong to one group.")
    return Answer(
        GroupsResult(groups=found),
        count(len(found), "group"),
        f"They form {count(len(found), 'group')}. Each acts on its own, at its slowest member’s speed.",
        [GROUP_YARDS.mark(step, ruleset)],
        tables=[Table(("Figures in the group", "Position (yards)"), rows)],
    )


GROUPS = Calculator(
    "groups",
    "Groups",
    "Who is still with whom?",
    GroupsInput,
    GroupsResult,
    groups,
    keywords="split party together apart straggler scout formation",
)
