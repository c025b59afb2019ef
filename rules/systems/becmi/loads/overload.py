"""What a load above its capacity does to an animal or a vehicle."""

from fractions import Fraction
from typing import Annotated

from rules.calculators.calculator import Origin, Step, core, ruling
from rules.calculators.inputs import Exact, Inputs
from rules.calculators.ruleset import Ruleset
from rules.calculators.tables import FigureSet
from rules.loads.bands import Bands
from rules.text.words import Number, number, spelt


class Overload(Inputs):
    most_load: Annotated[Fraction, Exact("It can move with up to", "× capacity", least=1, most=100)] = (
        Fraction(2)
    )
    speed: Annotated[Fraction, Exact("Speed when overloaded", "× usual", most=1)] = Fraction(1, 2)

    @property
    def is_allowed(self) -> bool:
        """Whether anything moves with more than its capacity."""
        return self.most_load > 1 and self.speed > 0

    @property
    def pace(self) -> str:
        """Its speed in words: "half speed"."""
        names = {Fraction(1): "full", Fraction(1, 2): "half"}
        return f"{names.get(self.speed) or f'{number(self.speed)} ×'} speed"

    @property
    def multiple(self) -> str:
        """Its most load in words: "twice"."""
        return "twice" if self.most_load == 2 else f"{spelt(self.most_load)} times"


OVERLOAD = FigureSet("overload", "Overloaded animals and vehicles", Overload)


def burden_bands(capacity: Number, feet_per_turn: Number, ruleset: Ruleset) -> Bands:
    """Return speed by load: full up to the capacity, less when overloaded, and then none."""
    overload = ruleset[OVERLOAD]
    if not overload.is_allowed:
        return Bands({capacity: feet_per_turn}, above=0)
    overloaded = {overload.most_load * capacity: overload.speed * feet_per_turn}
    return Bands(
        overloaded if overload.speed == 1 else {Fraction(capacity): feet_per_turn, **overloaded}, above=0
    )


def burden_steps(capacity: Number, ruleset: Ruleset, origin: Origin = Origin.CORE) -> list[Step]:
    """Return the working that explains `burden_bands`."""
    overload, text = ruleset[OVERLOAD], f"Full speed up to {number(capacity)} cn"
    if overload.is_allowed:
        text += f", and {overload.pace} up to {number(overload.most_load * capacity)} cn"
    return [_marked(Step(f"{text}.", origin), ruleset), ruling("Above that, it does not move.")]


def overload_rules(ruleset: Ruleset) -> list[Step]:
    """Return the same rules for any animal, as the GM's screen has them."""
    overload = ruleset[OVERLOAD]
    if not overload.is_allowed:
        return [_marked(ruling("Above its capacity, an animal does not move."), ruleset)]
    step = core(
        f"An animal that carries more than its capacity, up to {overload.multiple} that, "
        f"goes at {overload.pace}."
    )
    limit = ruling(f"With more than {overload.multiple} its capacity, it cannot move.")
    return [_marked(step, ruleset), OVERLOAD.mark(limit, ruleset, "most_load")]


def _marked(step: Step, ruleset: Ruleset) -> Step:
    return OVERLOAD.mark(
        step, ruleset, book=f"{OVERLOAD.book.pace} up to {OVERLOAD.book.multiple} the capacity"
    )
