"""Movement Rate, and what cuts it."""

from fractions import Fraction
from itertools import pairwise
from typing import Annotated, NamedTuple

from rules.calculators.calculator import Step, core, ruling
from rules.calculators.inputs import Exact, Inputs, Whole
from rules.calculators.ruleset import BOOK, Ruleset
from rules.calculators.tables import FigureSet, SingleFigure
from rules.systems.system24.calculators.profile import FASTEST
from rules.text.refusals import Refused
from rules.text.words import Number, count, listed, number

HUMAN_MR = 6
LEAST_MR = 1
WEIGHT_CLASSES = ("light", "medium", "heavy")


def _cut(cause: str) -> Whole:
    return Whole(cause, "MR off", most=FASTEST)


class Penalties(Inputs):
    light_armour: Annotated[int, _cut("Light armour")] = 0
    medium_armour: Annotated[int, _cut("Medium armour")] = 1
    heavy_armour: Annotated[int, _cut("Heavy armour")] = 2
    light_pack: Annotated[int, _cut("A light pack")] = 0
    medium_pack: Annotated[int, _cut("A medium pack")] = 1
    heavy_pack: Annotated[int, _cut("A heavy pack")] = 2
    leg_injury: Annotated[int, _cut("Each leg injury")] = 1

    def of(self, weight_class: str, thing: str) -> int:
        """Return the cut for a class of "armour" or of "pack"."""
        return 0 if weight_class == "none" else int(getattr(self, f"{weight_class}_{thing}"))


def require_heavier_is_worse(figures: Inputs, thing: str) -> None:
    """Refuse, at the cell, if a class costs less than a lighter one. Only the heaviest ever counts."""
    for lighter, heavier in pairwise(WEIGHT_CLASSES):
        least, column = getattr(figures, f"{lighter}_{thing}"), f"{heavier}_{thing}"
        if getattr(figures, column) < least:
            raise Refused(
                f"{heavier.capitalize()} cannot cost less than {lighter}, which has {number(least)}.", column
            )


def _check_penalties(figures: Penalties) -> None:
    require_heavier_is_worse(figures, "armour")
    require_heavier_is_worse(figures, "pack")


PENALTIES = FigureSet("penalties", "Armour, pack and injury penalties", Penalties, check=_check_penalties)
FEET_PER_POINT = SingleFigure(
    "feet_per_point", Exact("A point of MR in a fight", "ft", above=0, most=100), Fraction(5)
)

IMMOBILIZED = "Immobilised: MR is 0, and no move can be made."
FLOOR_STEP = core(f"MR never falls below {LEAST_MR}, except for someone immobilised.")
WORST_STEP = core("The penalties for armour and pack do not add up: only the worse one counts.")


def feet_step(ruleset: Ruleset) -> Step:
    length = "1 foot" if ruleset[FEET_PER_POINT] == 1 else f"{number(ruleset[FEET_PER_POINT])} feet"
    return FEET_PER_POINT.mark(
        ruling(f"The playtest names no unit, so a point of MR is shown as {length}."), ruleset
    )


def worse_burden(armour: str, for_armour: int, pack: str, for_pack: int) -> dict[str, int]:
    """Return the figure for the worse of armour and pack, keyed by its name. Empty if neither counts."""
    name, figure = (f"a {pack} pack", for_pack) if for_pack > for_armour else (f"{armour} armour", for_armour)
    return {name: figure} if figure else {}


def injuries(how_many: int) -> str:
    return "a leg injury" if how_many == 1 else f"{number(how_many)} leg injuries"


class Hindrances(NamedTuple):
    """Whatever may cut someone's MR."""

    armour: str
    pack: str
    leg_injuries: int
    terrain_penalty: int = 0

    def cuts(self, ruleset: Ruleset) -> dict[str, int]:
        """Return each cut in MR, keyed by its cause."""
        table = ruleset[PENALTIES]
        burden = worse_burden(
            self.armour, table.of(self.armour, "armour"), self.pack, table.of(self.pack, "pack")
        )
        cuts = burden | {
            injuries(self.leg_injuries): self.leg_injuries * table.leg_injury,
            "difficult terrain": self.terrain_penalty,
        }
        return {cause: cut for cause, cut in cuts.items() if cut}

    def total(self, ruleset: Ruleset) -> int:
        return sum(self.cuts(ruleset).values())


def movement_rate(base_mr: int, cut: int, immobilized: bool = False) -> int:
    return 0 if immobilized else max(base_mr - cut, LEAST_MR)


def _in_words(cuts: dict[str, int]) -> str:
    return listed([f"{number(points)} for {cause}" for cause, points in cuts.items()])


def rate_steps(base_mr: int, hindrances: Hindrances, immobilized: bool, ruleset: Ruleset) -> list[Step]:
    """Return the working that leads from a base MR to the MR after its cuts."""
    if immobilized:
        return [core(IMMOBILIZED)]
    cuts, cut = hindrances.cuts(ruleset), hindrances.total(ruleset)
    step = core(
        f"MR {number(base_mr)}, less {_in_words(cuts)}, leaves MR {number(movement_rate(base_mr, cut))}."
        if cuts
        else f"No penalty applies, so MR stays at {number(base_mr)}."
    )
    if (by_the_book := hindrances.cuts(BOOK)) != cuts:
        step = PENALTIES.mark(step, ruleset, book=_in_words(by_the_book) or "no cut")
    return [step, FLOOR_STEP] if base_mr - cut < LEAST_MR else [step]


def feet(points: Number, ruleset: Ruleset) -> str:
    return f"{number(points * ruleset[FEET_PER_POINT])} ft"


def points_and_feet(points: Number, ruleset: Ruleset) -> str:
    return f"{count(points, 'point')} ({feet(points, ruleset)})"
