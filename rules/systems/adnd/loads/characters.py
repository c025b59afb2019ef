"""The stat block and catalogue for characters."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Annotated, ClassVar

from rules.calculators.calculator import Step, ruling
from rules.calculators.inputs import Exact, Whole
from rules.calculators.ruleset import Ruleset
from rules.loads.gear import Stack, worn
from rules.loads.stats import Catalogue, DraughtAnimal, Kind, Listing, Situation
from rules.systems.adnd.calculators import stamina
from rules.systems.adnd.calculators.checks import Constitution, Dexterity
from rules.systems.adnd.calculators.endurance import MAX_HP
from rules.systems.adnd.calculators.measures import FASTEST, MARCHING_HOURS, inches
from rules.systems.adnd.calculators.rate import (
    CLASS_IN_ARMOUR,
    CLASSES,
    OTHER_RATES,
    Limit,
    Walker,
    armour_limit,
    encumbrance,
    limit_steps,
    lowest,
)
from rules.systems.adnd.calculators.stamina import BARBARIAN_SHARE, ENDURANCE_HOURS, STEADY_RATE
from rules.systems.adnd.loads.armour import ARMOUR_RATES, ARMOURS, TRUE_ARMOURS, armour_name
from rules.systems.adnd.loads.stat_blocks import Body, CreatureStats
from rules.text.words import count, number

BODY_WEIGHTS = {
    "human": 175,
    "dwarf": 150,
    "elf": 100,
    "gnome": 80,
    "half_elf": 130,
    "halfling": 60,
    "half_orc": 150,
}


class CharacterStats(CreatureStats, Walker):
    """A character, whose rate follows from class, armour and load unless the GM sets it."""

    gear_stats: ClassVar[Sequence[str]] = ("armour", "magic_armour")
    passing_stats: ClassVar[Sequence[str]] = ("damage", "moving_silently")

    dexterity: Dexterity = 10
    constitution: Constitution = 10
    max_hp: Annotated[int, Whole("Maximum hit points", least=1, most=MAX_HP)] = 8
    damage: Annotated[int, Whole("Damage taken", most=MAX_HP)] = 0
    body: Body = Fraction(BODY_WEIGHTS["human"])
    rate: Annotated[
        Fraction | None,
        Exact(
            "Movement rate",
            "inches",
            above=0,
            most=FASTEST,
            rare=True,
            help="Empty goes by class and armour.",
        ),
    ] = None

    @property
    def is_barbarian(self) -> bool:
        return self.character_class == "barbarian"

    def from_gear(self, stacks: Sequence[Stack]) -> dict[str, object]:
        armours = [stack for stack in worn(stacks) if stack.counts_as in ARMOURS]
        if not armours:
            return {}
        slowest = min(
            armours, key=lambda stack: armour_limit(stack.counts_as, stack.is_magic, self.ruleset).rate
        )
        is_magic = slowest.is_magic and slowest.counts_as in TRUE_ARMOURS
        return {"armour": slowest.counts_as, "magic_armour": is_magic}

    def overridden(self, stacks: Sequence[Stack], overrides: Mapping[str, object]) -> dict[str, object]:
        from_gear = self.from_gear(stacks)
        if "armour" in overrides and overrides["armour"] != from_gear.get("armour"):
            return dict(overrides)  # the magic of what is worn does not pass to another armour
        return {**from_gear, **overrides}

    def limits(self) -> list[Limit]:
        """Return every limit on the rate except that of load."""
        if self.rate is None:
            return [self.class_and_armour(self.ruleset), *self.silence(self.ruleset)]
        return [
            Limit(self.rate, ruling(f"The GM set a rate of {inches(self.rate)}.")),
            *self.silence(self.ruleset),
        ]

    def unladen_rate(self) -> Fraction:
        return lowest(self.limits()).rate

    def safe_hours(self) -> Fraction:
        """Return how long a forced pace can be kept up without a check."""
        if self.is_barbarian:
            return stamina.barbarian_hours(self.max_hp, self.damage, self.ruleset)
        return self.ruleset[ENDURANCE_HOURS].usual_hours

    def steady(self, rate: Fraction) -> Fraction:
        return stamina.steady_rate(rate, self.safe_hours() >= self.ruleset[MARCHING_HOURS], self.ruleset)

    def mark_steady(self, step: Step) -> Step:
        return stamina.mark_steady(step, self.ruleset)

    def summary(self) -> str:
        magic = "magic " if self.magic_armour and self.armour in TRUE_ARMOURS else ""
        who = "In" if self.character_class == "other" else f"{CLASSES[self.character_class]} in"
        armour = armour_name(self.armour, self.ruleset)
        return (
            f"{who} {magic}{armour} · Dex {self.dexterity} · Con {self.constitution} · "
            f"{number(self.max_hp)} hp · maximum load {number(self.max_load)} lb"
        )

    def working(self, team: Sequence[DraughtAnimal]) -> list[Step]:
        steps = [*limit_steps([*self.limits(), encumbrance(self.ruleset)]), self.load_step()]
        if self.unladen_rate() > self.ruleset[STEADY_RATE]:
            if self.is_barbarian:
                steps += stamina.barbarian_steps(self.max_hp, self.damage, self.ruleset)
            elif self.safe_hours() >= self.ruleset[MARCHING_HOURS]:
                steps.append(stamina.usual_step(self.ruleset))
            steps.append(stamina.steady_step(self.ruleset))
        return [*steps, *self.mileage_steps()]

    def hindrance(self) -> str:
        limit, ruleset = lowest(self.limits()), self.ruleset
        unhindered = (
            ruleset[OTHER_RATES].swift if self.is_swift(ruleset) else ruleset[ARMOUR_RATES]["clothing"].rate
        )
        return limit.step.text if limit.rate < unhindered else ""

    def warnings(self) -> list[str]:
        if not self.damage:
            return []
        hurt = f"Hurt: {number(max(self.max_hp - self.damage, 0))} of {number(self.max_hp)} hp left."
        if self.is_barbarian and self.unladen_rate() >= stamina.FAST:
            return [f"{hurt} Safe at {inches(stamina.FAST)} for {count(self.safe_hours(), 'hour')}."]
        return [hurt]

    def calculators(self) -> Sequence[str]:
        # The rate calculator knows nothing of a rate that the GM set, and would contradict the roster.
        return ("combat_move", "endurance", *(["rate"] if self.rate is None else []))

    def known_inputs(self, situation: Situation) -> dict[str, object]:
        own = {"barbarian": self.is_barbarian, "encumbered": situation.load >= self.max_load}
        return super().known_inputs(situation) | own


def _as_read(type: str, ruleset: Ruleset) -> Mapping[str, object]:
    """Return the readings that a character's speed rests on, so that a roster knows to try the others.

    They are not stats: the stat block reads them from its ruleset.
    """
    return {switch.id: ruleset[switch] for switch in (CLASS_IN_ARMOUR, BARBARIAN_SHARE)}


CHARACTERS = Catalogue(
    Kind.CHARACTER,
    CharacterStats,
    {
        species: Listing(species.replace("_", "-").capitalize(), CharacterStats(body=Fraction(body)))
        for species, body in BODY_WEIGHTS.items()
    },
    type_label="Species",
    as_read=_as_read,
)
