"""Stat blocks."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated, ClassVar

from rules.calculators.calculator import Step, ruling
from rules.calculators.inputs import Exact, Flag
from rules.calculators.ruleset import Ruleset
from rules.loads.gear import Stack, worn
from rules.loads.stats import (
    TEAM_STEP,
    DraughtAnimal,
    Mobility,
    SelfMoving,
    Situation,
    Speed,
    StatBlock,
    behind,
)
from rules.systems.wfrp1.calculators.load import OVERLOAD_STEP, load_bands
from rules.systems.wfrp1.calculators.profile import HEAVIEST, Wounds, WoundsLost
from rules.systems.wfrp1.loads.stat_blocks import wound_warnings
from rules.systems.wfrp2.calculators.move import armour_steps, armoured, mph, yards
from rules.systems.wfrp2.calculators.profile import Agility, Movement, Plate, ToughnessBonus
from rules.text.words import count, number

NO_LIMIT_STEP = ruling("Load slows nobody until the GM gives them a capacity.")
TRANSPORT_STEP = ruling(
    "Mounts, vehicles and boats have their M from the 1st edition, unless the GM changes it."
)
SPECIES_STEP = ruling("A character starts from typical figures for the species.")

CargoWeight = Annotated[Fraction, Exact("Weight when carried", "enc", most=HEAVIEST, rare=True)]


def overload_step(ruleset: Ruleset) -> Step:
    step = ruling(
        f"A carrier loses 1 M for every {count(ruleset[OVERLOAD_STEP], 'point')} over capacity, "
        "rounding up, down to M 0."
    )
    return OVERLOAD_STEP.mark(step, ruleset, book=count(OVERLOAD_STEP.book, "point"))


# What every stat block of this system has, and all that a boat needs.
class Stats(StatBlock):
    movement: Movement = 4
    capacity: Annotated[
        Fraction | None, Exact("Capacity", "enc", most=HEAVIEST, help="Empty means that load never slows.")
    ] = None
    body: CargoWeight = Fraction(2000)

    @property
    def unladen(self) -> int:
        """The M before any load is counted."""
        return self.movement

    def mobility(self, team: Sequence[DraughtAnimal]) -> Mobility:
        return Mobility(load_bands(self.unladen, self.capacity, self.ruleset[OVERLOAD_STEP]))

    def cargo_weight(self) -> Fraction:
        return self.body

    def speed(self, rate: Fraction) -> Speed:
        hourly, a_move = mph(self.ruleset, rate, "standard"), yards(self.ruleset, int(rate), "move")
        return Speed(f"M {rate}", f"{number(hourly)} mph, {a_move} yd a Move")

    def summary(self) -> str:
        limit = [] if self.capacity is None else [f"capacity {number(self.capacity)} enc"]
        return " · ".join([f"M {self.movement}", *self._scores(), *limit])

    def working(self, team: Sequence[DraughtAnimal]) -> list[Step]:
        if self.capacity is None:
            return [*self._unladen_steps(), NO_LIMIT_STEP]
        given = ruling(f"The GM set a capacity of {number(self.capacity)} points.")
        return [*self._unladen_steps(), given, overload_step(self.ruleset)]

    def _scores(self) -> list[str]:
        return []

    def _unladen_steps(self) -> list[Step]:
        return [TRANSPORT_STEP]


# A cart, wagon or coach, which needs a team unless it moves by itself.
class VehicleStats(Stats):
    self_moving: SelfMoving = False

    def mobility(self, team: Sequence[DraughtAnimal]) -> Mobility:
        return behind(team, super().mobility(team), self.self_moving)

    def working(self, team: Sequence[DraughtAnimal]) -> list[Step]:
        return [*super().working(team), TEAM_STEP]


# The profile of a mount, which characters build on.
class CreatureStats(Stats):
    passing_stats: ClassVar[Sequence[str]] = ("wounds_lost",)

    body: CargoWeight = Fraction(600)
    agility: Agility = 30
    toughness_bonus: ToughnessBonus = 3
    wounds: Wounds = 11
    wounds_lost: WoundsLost = 0

    def warnings(self) -> list[str]:
        return wound_warnings(self.wounds, self.wounds_lost)

    def calculators(self) -> Sequence[str]:
        return ("move", "fall")

    def known_inputs(self, situation: Situation) -> dict[str, object]:
        return {"plate": False, "sturdy": False, **dict(self), "movement": situation.rate}

    def _scores(self) -> list[str]:
        return [f"Ag {number(self.agility)}", f"TB {self.toughness_bonus}", f"W {number(self.wounds)}"]


# A creature that plate armour can slow.
class CharacterStats(CreatureStats):
    gear_stats: ClassVar[Sequence[str]] = ("plate",)

    plate: Plate = False
    sturdy: Annotated[bool, Flag("Sturdy talent", help="Plate armour costs no Movement.")] = False

    @property
    def unladen(self) -> int:
        return armoured(self.ruleset, self.movement, self.plate, self.sturdy)

    def from_gear(self, stacks: Sequence[Stack]) -> dict[str, object]:
        return {"plate": True} if any(stack.counts_as == "plate" for stack in worn(stacks)) else {}

    def hindrance(self) -> str:
        lost = self.movement - self.unladen
        return f"Plate armour costs {lost} M." if lost else ""

    def calculators(self) -> Sequence[str]:
        return (*super().calculators(), "initiative")

    def known_inputs(self, situation: Situation) -> dict[str, object]:
        # The rate has paid for plate already, and the calculator will charge for it again.
        refund = self.movement - self.unladen if situation.rate else 0
        return super().known_inputs(situation) | {
            "movement": situation.rate + refund,
            "combatants": [
                {"name": name, "agility": stats.agility}
                for name, stats in situation.company
                if isinstance(stats, CharacterStats)
            ],
        }

    def _scores(self) -> list[str]:
        marks = {"plate": self.plate, "Sturdy": self.sturdy}
        return [*super()._scores(), *(mark for mark, holds in marks.items() if holds)]

    def _unladen_steps(self) -> list[Step]:
        return [SPECIES_STEP, *armour_steps(self.ruleset, self.movement, self.plate, self.sturdy)]
