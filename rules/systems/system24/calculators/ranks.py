"""The dice of each rank, and what comes of a check."""

from collections.abc import Sequence
from enum import Enum
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from rules.calculators import dice
from rules.calculators.calculator import Step, added, core, ruling
from rules.calculators.rolling import DiceRoller, Effect, Outcome
from rules.text.words import number, percent


class Pool(NamedTuple):
    """What a rank rolls: the sides of its two dice, and the bonus added to them."""

    first: int
    second: int
    bonus: int

    @property
    def text(self) -> str:
        pair = f"2d{self.first}" if self.first == self.second else f"d{self.first} + d{self.second}"
        return f"{pair} + {self.bonus}" if self.bonus else pair

    def highest_faces(self, first: int, second: int) -> int:
        """Return how many of the two dice show their highest face."""
        return [first == self.first, second == self.second].count(True)


POOLS = {
    0: Pool(12, 12, 0),
    1: Pool(10, 12, 2),
    2: Pool(10, 10, 4),
    3: Pool(8, 10, 6),
    4: Pool(8, 8, 8),
    5: Pool(6, 8, 10),
    6: Pool(6, 6, 12),
}


class Crit(Enum):
    """A kind of critical roll. Its value is the number of dice that show their highest face."""

    NONE = 0
    PARTIAL = 1
    DOUBLE = 2


CRIT_NEWS = {
    Crit.PARTIAL: "A Partial Crit: during a move, enemies’ defence actions can be ignored.",
    Crit.DOUBLE: "A Double Crit: during a move, enemies’ defence actions can be ignored, "
    "and it looks magnificent.",
}
CRIT_LIMITS = "A crit adds no distance, and the terrain still has its effect."
CRIT_STEPS = [
    added("A roll is a Partial Crit if at least one die shows its highest face."),
    ruling("It is a Double Crit if both dice do. A roll can be a crit and still fail."),
    core(f"During a move, either crit lets you ignore enemies’ defence actions. {CRIT_LIMITS}"),
]
LISTED_DC_STEP = ruling(
    "The game’s skills page lowers every DC by 2. We do not, "
    "so that these DCs are on the same scale as the playtest’s DC for swimming. The GM may set another DC."
)
LEG_INJURY = Effect("leg_injuries", 1, "A leg injury", optional=True)


@cache
def success_chance(rank: int, dc: int) -> Fraction:
    pool = POOLS[rank]
    return dice.pair(pool.first, pool.second, lambda first, second: first + second + pool.bonus >= dc)


@cache
def crit_chance(rank: int, crit: Crit) -> Fraction:
    """Return the chance of that crit or a better one, whether or not the check succeeds."""
    pool = POOLS[rank]
    return dice.pair(pool.first, pool.second, lambda *faces: pool.highest_faces(*faces) >= crit.value)


def under_pressure(dc: int, pressure: int, doubled: bool) -> int:
    """Return the DC once Pressure has raised it."""
    return dc + pressure * (2 if doubled else 1)


def pressure_steps(dc: int, pressure: int, doubled: bool) -> list[Step]:
    if not pressure:
        return []
    per_point, raised = under_pressure(0, 1, doubled), under_pressure(dc, pressure, doubled)
    return [
        added(
            f"Each point of Pressure adds {per_point}, "
            f"so Pressure {number(pressure)} raises the DC to {number(raised)}."
        )
    ]


def odds_step(rank: int, dc: int) -> Step:
    chance = percent(success_chance(rank, dc))
    return added(f"Rank {rank} rolls {POOLS[rank].text}, and gets {number(dc)} or more {chance} of the time.")


def own_dc_step(dc: int) -> Step:
    return ruling(f"The GM sets DC {number(dc)}.")


class CheckRoll(NamedTuple):
    """A check that has been rolled: the pool, the two faces and the DC."""

    pool: Pool
    first: int
    second: int
    dc: int

    @property
    def total(self) -> int:
        return self.first + self.second + self.pool.bonus

    @property
    def succeeds(self) -> bool:
        return self.total >= self.dc

    @property
    def crit(self) -> Crit:
        return Crit(self.pool.highest_faces(self.first, self.second))

    def outcome(
        self, success: str, failure: str, costs: Sequence[Effect] = (), *, is_a_move: bool = True
    ) -> Outcome:
        """Return an outcome that tells the dice, what follows and any crit.

        `costs` come only with a failure, and a crit counts only in a move.
        """
        parts = " + ".join(str(part) for part in (self.first, self.second, self.pool.bonus) if part)
        follows = success if self.succeeds else failure
        sentence = f"{parts} = {self.total} against DC {number(self.dc)}: {follows}."
        if is_a_move and self.crit is not Crit.NONE:
            sentence = f"{sentence} {CRIT_NEWS[self.crit]} {CRIT_LIMITS}"
        return Outcome(sentence, failed=not self.succeeds, effects=() if self.succeeds else costs)


def roll(dice_roller: DiceRoller, skill: str, rank: int, dc: int) -> CheckRoll:
    pool = POOLS[rank]
    first, second = dice_roller.throw(
        f"{skill}, {pool.text} against DC {number(dc)}", pool.first, pool.second
    )
    return CheckRoll(pool, first, second, dc)
