"""Stat blocks. Weight slows nobody, so each has one rate at any load."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Annotated, ClassVar

from rules.calculators.calculator import Step, ruling
from rules.calculators.inputs import Choice, Exact, Whole
from rules.calculators.ruleset import Ruleset
from rules.loads.bands import Bands
from rules.loads.gear import Stack, State
from rules.loads.stats import (
    TEAM_STEP,
    Catalogue,
    DraughtAnimal,
    Kind,
    Listing,
    Mobility,
    SelfMoving,
    Situation,
    Speed,
    StatBlock,
    behind,
)
from rules.systems.system24.calculators import profile
from rules.systems.system24.calculators.rate import (
    HUMAN_MR,
    IMMOBILIZED,
    WORST_STEP,
    Hindrances,
    feet,
    feet_step,
    injuries,
    movement_rate,
    rate_steps,
)
from rules.systems.system24.loads import burden
from rules.text.words import listed, number, sentence

HEAVIEST = 1_000_000_000

UNWRITTEN = "The playtest leaves crawling, winged flight and supernatural flight unwritten."
OWN_MR_STEP = ruling(
    f"{UNWRITTEN} The GM may give a creature an MR for each, as a house rule. Armour, "
    "pack and injuries do not cut it."
)
STARTING_STEP = ruling(
    "The playtest gives only a human’s MR. The other figures are our suggestions, and the GM can change them."
)
CAPACITY_STEP = ruling("A load over capacity brings a warning, and costs no speed.")

Body = Annotated[Fraction, Exact("Weight when carried", "lb", most=HEAVIEST, rare=True)]


def human_mr(ruleset: Ruleset) -> int:
    """Return the MR of the human among a ruleset's types, or the playtest's if that type is removed."""
    human = ruleset[CHARACTERS.table].get("human")
    return human.base_mr if isinstance(human, Stats) else HUMAN_MR


def _base_mr_help(mr: int) -> str:
    return f"An unburdened human has {number(mr)}."


BASE_MR = Whole(
    "Base MR",
    least=1,
    most=profile.FASTEST,
    help=_base_mr_help(HUMAN_MR),
    follows=lambda ruleset: {"help": _base_mr_help(human_mr(ruleset))},
)


def load_step(ruleset: Ruleset) -> Step:
    limits, book = ruleset[burden.PACK_WEIGHTS], burden.PACK_WEIGHTS.book
    step = ruling(
        "Weight alone slows nobody: only the heaviest armour worn and the pack count. "
        f"With its contents, a pack is light up to {number(limits.light)} lb, "
        f"medium up to {number(limits.medium)} lb, "
        "and then heavy, unless the GM gives it a class."
    )
    return burden.PACK_WEIGHTS.mark(step, ruleset, book=f"{number(book.light)} and {number(book.medium)} lb")


def _house_rule(label: str) -> Whole:
    """Return the input for an MR that the playtest leaves unwritten."""
    return Whole(f"{label} (house rule)", most=profile.FASTEST, rare=True, help=f"0 for none. {UNWRITTEN}")


def _at_any_load(mr: int) -> Bands:
    return Bands({}, above=mr)


# What every stat block of this system has, and all that a vessel needs.
class Stats(StatBlock):
    base_mr: Annotated[int, BASE_MR] = HUMAN_MR
    capacity: Annotated[
        Fraction | None, Exact("Capacity", "lb", above=0, most=HEAVIEST, help="Passing it brings a warning.")
    ] = None
    body: Body = Fraction(500)

    @property
    def mr(self) -> int:
        return self.base_mr

    def mobility(self, team: Sequence[DraughtAnimal]) -> Mobility:
        return Mobility(_at_any_load(self.mr), capacity=self.capacity)

    def cargo_weight(self) -> Fraction:
        return self.body

    def speed(self, rate: Fraction) -> Speed:
        return Speed(f"MR {number(rate)}", f"{feet(rate, self.ruleset)} a Leg action")

    def particulars(self) -> list[str]:
        """Return the phrases that follow the base MR in the summary."""
        return [] if self.capacity is None else [f"capacity {number(self.capacity)} lb"]

    def summary(self) -> str:
        return " · ".join([f"Base MR {number(self.base_mr)}", *self.particulars()])

    def working(self, team: Sequence[DraughtAnimal]) -> list[Step]:
        return [STARTING_STEP, *([] if self.capacity is None else [CAPACITY_STEP]), feet_step(self.ruleset)]


# What creatures and vehicles share: by house rule, either may fly.
class LandStats(Stats):
    winged_mr: Annotated[int, _house_rule("Winged flight MR")] = 0
    supernatural_mr: Annotated[int, _house_rule("Supernatural flight MR")] = 0

    @property
    def flying_mr(self) -> int:
        """The better of the two flying MRs, or 0 for someone immobilised."""
        return max(self.winged_mr, self.supernatural_mr) if self.mr else 0

    def own_rates(self) -> dict[str, int]:
        """Return the house-ruled MRs, keyed by their kind of movement."""
        return {"winged flight": self.winged_mr, "supernatural flight": self.supernatural_mr}

    def mobility(self, team: Sequence[DraughtAnimal]) -> Mobility:
        flying_mr = min([self.flying_mr, *(animal.stats_as(LandStats).flying_mr for animal in team)])
        return replace(super().mobility(team), flying=_at_any_load(flying_mr) if flying_mr else None)

    def particulars(self) -> list[str]:
        own = [f"{mode} MR {number(mr)} (house rule)" for mode, mr in self.own_rates().items() if mr]
        return [*super().particulars(), *own]

    def working(self, team: Sequence[DraughtAnimal]) -> list[Step]:
        return [*([OWN_MR_STEP] if any(self.own_rates().values()) else []), *super().working(team)]


# A cart, wagon or coach, which needs a team unless it moves by itself.
class VehicleStats(LandStats):
    self_moving: SelfMoving = False

    def mobility(self, team: Sequence[DraughtAnimal]) -> Mobility:
        return behind(team, super().mobility(team), self.self_moving)

    def working(self, team: Sequence[DraughtAnimal]) -> list[Step]:
        return [TEAM_STEP, *super().working(team)]


# A character or an animal, whose MR is cut by armour, pack and leg injuries.
class CreatureStats(LandStats):
    gear_stats: ClassVar[Sequence[str]] = ("armour", "pack")
    passing_stats: ClassVar[Sequence[str]] = ("leg_injuries", "immobilized", "dropped_pack")
    unworn_roles: ClassVar[Collection[str]] = {*burden.ARMOUR_ROLES, *burden.PACK_ROLES}

    armour: profile.Armour = "none"
    pack: profile.Pack = "none"
    athletics: profile.Athletics = 0
    stamina: profile.Stamina = 3
    leg_injuries: profile.LegInjuries = 0
    immobilized: profile.Immobilized = False
    acrobatic_finesse: profile.AcrobaticFinesse = False
    crawling_mr: Annotated[int, _house_rule("Crawling MR")] = 0
    body: Body = Fraction(170)
    # Only for a pack that is no item: an item keeps its own state.
    dropped_pack: Annotated[str, Choice("Dropped pack", profile.CLASSES, rare=True)] = "none"

    @property
    def hindrances(self) -> Hindrances:
        return Hindrances(self.armour, self.pack, self.leg_injuries)

    @property
    def mr(self) -> int:
        return movement_rate(self.base_mr, self.hindrances.total(self.ruleset), self.immobilized)

    def own_rates(self) -> dict[str, int]:
        return {"crawling": self.crawling_mr, **super().own_rates()}

    def particulars(self) -> list[str]:
        borne = [
            f"{kind} {thing}"
            for thing, kind in [("armour", self.armour), ("pack", self.pack)]
            if kind != "none"
        ]
        trait = ["Acrobatic Finesse"] if self.acrobatic_finesse else []
        scores = [f"Athletics {self.athletics}", f"stamina {number(self.stamina)}"]
        return [*borne, *scores, *trait, *super().particulars()]

    def working(self, team: Sequence[DraughtAnimal]) -> list[Step]:
        steps = rate_steps(self.base_mr, self.hindrances, self.immobilized, self.ruleset)
        return [*steps, WORST_STEP, load_step(self.ruleset), *super().working(team)]

    def hindrance(self) -> str:
        if self.immobilized:
            return IMMOBILIZED
        if self.mr == self.base_mr:
            return ""
        causes = listed([*self.hindrances.cuts(self.ruleset)])
        where = " on the ground" if self.flying_mr else ""
        return f"MR {number(self.base_mr)} is cut to {number(self.mr)}{where} by {causes}."

    def from_gear(self, stacks: Sequence[Stack]) -> dict[str, object]:
        classes = {"armour": burden.armour_class(stacks), "pack": burden.pack_class(stacks, self.ruleset)}
        return {name: found for name, found in classes.items() if found}

    def overridden(self, stacks: Sequence[Stack], overrides: Mapping[str, object]) -> dict[str, object]:
        figures = super().overridden(stacks, overrides)
        # A dropped pack has no class, even if the GM gave it one: else dropping it would gain nothing.
        is_dropped = any(pack.state == State.DROPPED for pack in self.packs(stacks))
        if is_dropped and burden.pack_class(stacks, self.ruleset) == "none":
            figures["pack"] = "none"
        return figures

    def packs(self, stacks: Sequence[Stack]) -> list[Stack]:
        return burden.packs(stacks)

    def dropping_pack(self) -> dict[str, object]:
        return {} if self.pack == "none" else {"pack": "none", "dropped_pack": self.pack}

    def picking_up_pack(self) -> dict[str, object]:
        can_pick_up = self.pack == "none" and self.dropped_pack != "none"
        return {"pack": self.dropped_pack, "dropped_pack": "none"} if can_pick_up else {}

    def warnings(self) -> list[str]:
        found = [IMMOBILIZED] if self.immobilized else []
        if self.leg_injuries:
            found.append(sentence(f"hurt: {injuries(self.leg_injuries)}"))
        if self.stamina <= 0:
            found.append(f"Spent: stamina is {number(self.stamina)}.")
        return found

    def calculators(self) -> Sequence[str]:
        return ("move", "check", "swim", "climb", "leap")

    def known_inputs(self, situation: Situation) -> dict[str, object]:
        return {**dict(self), "mr": self.mr, "rank": self.athletics}


# A creature with a mount's starting MR and weight.
class MountStats(CreatureStats):
    base_mr: Annotated[int, BASE_MR] = 8
    body: Body = Fraction(1000)


CHARACTERS = Catalogue(
    Kind.CHARACTER,
    CreatureStats,
    {
        "human": Listing("Human", CreatureStats()),
        "scout": Listing("Scout", CreatureStats(armour="light", pack="light", athletics=2)),
        "soldier": Listing("Soldier", CreatureStats(armour="medium", pack="medium", athletics=1)),
        "knight": Listing("Knight", CreatureStats(armour="heavy", pack="light", athletics=1)),
        "porter": Listing("Porter", CreatureStats(pack="heavy", athletics=1)),
    },
)
