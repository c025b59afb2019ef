"""Boats and ships: their stat block and their table."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated, ClassVar

from pydantic import ValidationInfo, field_validator

from rules.calculators.calculator import Step, added, core, ruling
from rules.calculators.inputs import Choice, Exact, Flag, Inputs, Whole
from rules.calculators.ruleset import Ruleset
from rules.loads.bands import Bands
from rules.loads.stats import Catalogue, DraughtAnimal, Kind, Listing, Mobility, Situation, Speed, StatBlock
from rules.systems.becmi.calculators.speed import FASTEST, HEAVIEST, daily, miles_per_day
from rules.text.words import Number, number

RIGS = {
    "sailing": "Sailing ship",
    "longship": "Sailing ship with a rowing crew",
    "galley": "Galley",
    "oared": "Other oared craft",
}
WARSHIPS = ["large_sailing_ship", "small_sailing_ship"]
WARSHIP_FACTOR = Fraction(4, 3)
MAX_HANDS = 100_000
OWN_FIGURES = {"sailing_miles_per_day", "rowing_miles_per_day", "rig"}


def check_sections(sections: int, home_made: bool) -> int:
    """Return the number of sections, or raise ValueError if a raft cannot have so many."""
    most = 6 if home_made else 12
    if sections > most:
        raft = "home-made raft" if home_made else "raft"
        raise ValueError(f"A {raft} has at most {most} sections.")
    return sections


class VesselStats(StatBlock):
    """A boat or ship."""

    passing_stats: ClassVar[Sequence[str]] = ("crew",)

    sailing_miles_per_day: Annotated[Fraction, Exact("Sailing", "miles a day", most=FASTEST)] = Fraction(72)
    rowing_miles_per_day: Annotated[Fraction, Exact("Rowing", "miles a day", most=FASTEST)] = Fraction(0)
    capacity: Annotated[Fraction, Exact("Capacity", "cn", most=HEAVIEST)] = Fraction(20_000)
    crew: Annotated[
        int | None, Whole("Crew aboard", most=MAX_HANDS, help="Rowers and sailors. Empty means a full crew.")
    ] = None
    warship: Annotated[bool, Flag("Fitted as a warship", when={"type": WARSHIPS})] = False
    home_made: Annotated[bool, Flag("Home-made", when={"type": ["raft"]})] = False
    sections: Annotated[
        int,
        Whole(
            "Sections",
            least=1,
            most=1000,
            when={"type": ["raft"]},
            help="Capacity, hull and price are for each.",
        ),
    ] = 1
    rig: Annotated[str, Choice("In rough weather", RIGS, rare=True)] = "sailing"
    sailing_feet_per_round: Annotated[Fraction, Exact("Sailing", "ft a round", most=FASTEST, rare=True)] = (
        Fraction(120)
    )
    rowing_feet_per_round: Annotated[Fraction, Exact("Rowing", "ft a round", most=FASTEST, rare=True)] = (
        Fraction(0)
    )
    rowers: Annotated[int, Whole("Rowers needed", most=MAX_HANDS, rare=True)] = 0
    sailors: Annotated[int, Whole("Sailors needed", most=MAX_HANDS, rare=True)] = 1
    marines: Annotated[int, Whole("Marines", most=MAX_HANDS, rare=True)] = 0
    warship_marines: Annotated[
        int, Whole("Marines as a warship", most=MAX_HANDS, rare=True, when={"type": WARSHIPS})
    ] = 0
    hull_min: Annotated[int, Whole("Hull points, least", most=100_000, rare=True)] = 20
    hull_max: Annotated[int, Whole("Hull points, most", most=100_000, rare=True)] = 40
    armour_class: Annotated[int, Whole("Armour class", least=-100, most=100, rare=True)] = 8
    price: Annotated[Fraction, Exact("Price", "gp", most=HEAVIEST, rare=True)] = Fraction(0)
    body: Annotated[Fraction, Exact("Weight as cargo", "cn", most=HEAVIEST, rare=True)] = Fraction(0)

    @field_validator("sections")
    @classmethod
    def _few_enough(cls, sections: int, info: ValidationInfo) -> int:
        return check_sections(sections, info.data.get("home_made", False))

    @property
    def is_sailing_ship(self) -> bool:
        return self.rig in ("sailing", "longship")

    @property
    def rowers_tire(self) -> bool:
        return self.rig in ("galley", "longship")

    @property
    def hold(self) -> Fraction:
        """Its capacity in cn, for all its sections."""
        return self.capacity * self.sections / (2 if self.home_made else 1)

    @property
    def marines_carried(self) -> int:
        return self.warship_marines if self.warship else self.marines

    @property
    def cost(self) -> Fraction:
        return Fraction(0) if self.home_made else self.as_built(self.price)

    def as_built(self, figure: Number) -> Fraction:
        """Return hull points or a price, scaled for all its sections or for a warship."""
        return Fraction(figure) * self.sections * (WARSHIP_FACTOR if self.warship else 1)

    def mobility(self, team: Sequence[DraughtAnimal]) -> Mobility:
        best = max(self.sailing_miles_per_day, self.rowing_miles_per_day)
        return Mobility(Bands({}, above=best / miles_per_day(1)), capacity=self.hold)

    def cargo_weight(self) -> Fraction:
        return self.body

    def speed(self, rate: Fraction) -> Speed:
        if self.rowing_miles_per_day >= self.sailing_miles_per_day:
            return Speed(daily(miles_per_day(rate)), "rowed")
        oars = f", {number(self.rowing_miles_per_day)} rowed" if self.rowing_miles_per_day else ""
        return Speed(daily(miles_per_day(rate)), f"under sail{oars}")

    def summary(self) -> str:
        hull = dict.fromkeys(number(self.as_built(points)) for points in (self.hull_min, self.hull_max))
        hands = {"rowers": self.rowers, "sailors": self.sailors, "marines": self.marines_carried}
        parts = [f"hull {'–'.join(hull)}", f"AC {number(self.armour_class)}"]
        parts += [f"{job} {number(heads)}" for job, heads in hands.items() if heads]
        return " · ".join([*parts, f"{number(self.cost)} gp"] if self.cost else parts)

    def working(self, team: Sequence[DraughtAnimal]) -> list[Step]:
        steps = [
            core(f"It holds {number(self.hold)} cn."),
            ruling(
                "The crew weighs nothing. The rules give no speed for a vessel overloaded or short of crew."
            ),
        ]
        if self.rowing_miles_per_day and self.sailing_miles_per_day:
            steps.append(added("Of the source’s two speeds, the first is rowing and the second sailing."))
        return steps

    def warnings(self) -> list[str]:
        needed = self.rowers + self.sailors
        if self.crew is not None and self.crew < needed:
            return [f"{number(needed - self.crew)} short of its crew of {number(needed)}."]
        return []

    def calculators(self) -> Sequence[str]:
        return ("wind", "sea_evasion")

    def known_inputs(self, situation: Situation) -> dict[str, object]:
        types = vessel_types(self.ruleset)
        kind = next(kind for kind in (situation.type, "sail_boat", *types) if kind in types)
        usual = dict(types[kind])
        return {
            "evader_speed": max(self.sailing_feet_per_round, self.rowing_feet_per_round),
            "vessel": kind,
            **{name: own for name, own in self if name in OWN_FIGURES and own != usual[name]},
        }


_COLUMNS = (
    "rig",
    "rowing_miles_per_day",
    "rowing_feet_per_round",
    "sailing_miles_per_day",
    "sailing_feet_per_round",
    "rowers",
    "sailors",
    "marines",
    "hull_min",
    "hull_max",
    "armour_class",
    "price",
    "capacity",
    "body",
)
_TABLE = {
    "small_sailing_ship": ("sailing", 0, 0, 90, 150, 0, 10, 25, 60, 90, 8, 5000, 100_000, 0),
    "large_sailing_ship": ("sailing", 0, 0, 72, 120, 0, 20, 50, 120, 180, 7, 20_000, 300_000, 0),
    "sail_boat": ("sailing", 0, 0, 72, 120, 0, 1, 0, 20, 40, 8, 2000, 20_000, 0),
    "longship": ("longship", 18, 90, 90, 150, 0, 75, 0, 60, 80, 8, 15_000, 30_000, 0),
    "small_galley": ("galley", 18, 90, 90, 150, 60, 10, 20, 80, 100, 8, 10_000, 40_000, 0),
    "large_galley": ("galley", 18, 90, 72, 120, 180, 20, 50, 100, 120, 7, 30_000, 60_000, 0),
    "war_galley": ("galley", 12, 60, 72, 120, 300, 30, 75, 120, 150, 7, 60_000, 80_000, 0),
    "riverboat": ("oared", 36, 60, 0, 0, 8, 2, 0, 20, 40, 8, 4000, 40_000, 0),
    "canoe": ("oared", 18, 60, 0, 0, 0, 0, 0, 5, 10, 9, 50, 6000, 1000),
    "lifeboat": ("oared", 18, 30, 0, 0, 0, 0, 0, 10, 20, 9, 1000, 15_000, 5000),
    "raft": ("oared", 12, 30, 0, 0, 0, 0, 0, 5, 5, 9, 100, 10_000, 0),
}


def _from_table(kind: str) -> VesselStats:
    figures = dict(zip(_COLUMNS, _TABLE[kind], strict=True))
    if kind in WARSHIPS:
        figures["warship_marines"] = figures.pop("marines")
    return VesselStats.model_validate(figures)


VESSEL_CATALOGUE = Catalogue(
    Kind.VESSEL,
    VesselStats,
    {kind: Listing(kind.replace("_", " ").capitalize(), _from_table(kind)) for kind in _TABLE},
)
VesselKind = Annotated[str, VESSEL_CATALOGUE.table.choice("Vessel")]


def vessel_types(ruleset: Ruleset) -> dict[str, VesselStats]:
    """Return the figures of each type of vessel."""
    listings = VESSEL_CATALOGUE.under(ruleset).listings
    return {
        kind: listing.stats for kind, listing in listings.items() if isinstance(listing.stats, VesselStats)
    }


class ChosenVessel(Inputs):
    """One from the table, with any of the GM's own figures in place of the book's."""

    vessel: VesselKind
    sailing_miles_per_day: Annotated[
        Fraction | None, Exact("Its own sailing speed", "miles a day", most=FASTEST, rare=True)
    ] = None
    rowing_miles_per_day: Annotated[
        Fraction | None, Exact("Its own rowing speed", "miles a day", most=FASTEST, rare=True)
    ] = None
    rig: Annotated[str | None, Choice("In rough weather", RIGS, blank="As usual for its kind", rare=True)] = (
        None
    )

    def stats(self) -> VesselStats:
        """Return the table's stats for the vessel, with the GM's own figures put in."""
        own = {name: figure for name, figure in self if name in OWN_FIGURES and figure is not None}
        return vessel_types(self.ruleset)[self.vessel].model_copy(update=own)

    def type_steps(self) -> list[Step]:
        """Return a step that says so, if it goes by figures that the campaign has given its type."""
        from_type = sorted(name for name in OWN_FIGURES if getattr(self, name) is None)
        return VESSEL_CATALOGUE.under(self.ruleset).type_steps(self.vessel, *from_type) if from_type else []
