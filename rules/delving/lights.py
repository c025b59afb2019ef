"""Torches and lanterns as they burn down. They count minutes, since some systems' time does."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from rules.calculators.ruleset import Ruleset
from rules.delving.turns import MINUTES_IN_A_TURN
from rules.loads.equipment import Light
from rules.loads.light import turns_of_burning, turns_of_light, usable_fuels
from rules.text.refusals import require


class Flame(NamedTuple):
    """A torch or a flask of oil that has been lit, and so has left its bearer's gear."""

    fuel: Light
    minutes_left: int
    is_lit: bool = True  # one that is put out keeps what it had left

    @property
    def is_failing(self) -> bool:
        """Whether it is burning, and will be gone by the end of the next turn."""
        return self.is_lit and self.minutes_left <= MINUTES_IN_A_TURN

    def after(self, minutes: int) -> "Flame":
        """Return it as it is some minutes later. With nothing left, it is out."""
        if not self.is_lit:
            return self
        left = max(self.minutes_left - minutes, 0)
        return Flame(self.fuel, left, left > 0)


def kindle(fuel: Light, carried: Mapping[Light, int], ruleset: Ruleset) -> Flame:
    """Return a new flame, or refuse if what is carried cannot make one. The caller uses up the fuel."""
    require(fuel in turns_of_burning(ruleset), "Light a torch or a flask of oil.")
    require(carried.get(fuel), "There is none of that left to light.")
    require(fuel in usable_fuels(carried), "Oil burns only in a lantern.")
    return Flame(fuel, turns_of_burning(ruleset)[fuel] * MINUTES_IN_A_TURN)


def light_turns(flames: Iterable[Flame], carried: Mapping[Light, int], ruleset: Ruleset) -> int:
    """Return the whole turns of light in these flames and in the unlit fuel, burnt one at a time."""
    in_flames = sum(flame.minutes_left for flame in flames) // MINUTES_IN_A_TURN
    return in_flames + turns_of_light(carried, ruleset)
