"""The vessel calculator: a line of the table, as built."""

from fractions import Fraction
from typing import Annotated

from pydantic import ValidationInfo, field_validator

from rules.calculators.calculator import Answer, Calculator, core, ruling
from rules.calculators.inputs import Flag, Inputs, Whole
from rules.calculators.results import Figure, Result
from rules.calculators.ruleset import Ruleset
from rules.systems.becmi.calculators.speed import daily
from rules.systems.becmi.loads.vessels import (
    VESSEL_CATALOGUE,
    WARSHIPS,
    VesselKind,
    VesselStats,
    check_sections,
)
from rules.text.words import number


class VesselInput(Inputs):
    kind: VesselKind
    warship: Annotated[bool, Flag("Fitted as a warship", when={"kind": WARSHIPS})] = False
    home_made: Annotated[bool, Flag("Home-made", when={"kind": ["raft"]})] = False
    sections: Annotated[int, Whole("Sections of 10 × 10 ft", least=1, most=1000, when={"kind": ["raft"]})] = 1

    @field_validator("sections")
    @classmethod
    def _few_enough(cls, sections: int, info: ValidationInfo) -> int:
        if info.data.get("kind") != "raft":
            return 1
        return check_sections(sections, info.data.get("home_made", False))


class VesselResult(Result):
    rowing_miles_per_day: Annotated[Fraction | None, Figure("Rowing", "miles a day")]
    sailing_miles_per_day: Annotated[Fraction | None, Figure("Sailing", "miles a day")]
    rowing_feet_per_round: Annotated[Fraction | None, Figure("Rowing in an encounter", "ft a round")]
    sailing_feet_per_round: Annotated[Fraction | None, Figure("Sailing in an encounter", "ft a round")]
    rowers: Annotated[int, Figure("Rowers")]
    sailors: Annotated[int, Figure("Sailors")]
    marines: Annotated[int, Figure("Marines")]
    hull_min: Annotated[Fraction, Figure("Hull points, least")]
    hull_max: Annotated[Fraction, Figure("Hull points, most")]
    armour_class: Annotated[int, Figure("Armour class")]
    price: Annotated[Fraction, Figure("Price", "gp")]
    capacity: Annotated[Fraction, Figure("Capacity", "cn")]


def vessel(given: VesselInput, ruleset: Ruleset) -> Answer[VesselResult]:
    """Return a vessel's figures, allowing for a warship's fittings or a raft's sections."""
    catalogue = VESSEL_CATALOGUE.under(ruleset)
    built = catalogue.stats(given.kind, given.model_dump(include={"warship", "home_made", "sections"}))
    assert isinstance(built, VesselStats)
    steps = [*VESSEL_CATALOGUE.under(ruleset).type_steps(given.kind), *built.working([])]
    if built.warship:
        steps.append(core("A warship carries marines, and has a third more price and hull points."))
    if built.home_made:
        steps.append(core("A home-made raft holds half as much, and takes 1–3 days a section to build."))
        steps.append(ruling("It costs nothing."))
    if given.kind == "longship" and not built.rowers:
        steps.append(core("Its sailors row and fight too."))
    if built.body:
        steps.append(core(f"Carried, it weighs {number(built.body)} cn."))
    best = max(built.sailing_miles_per_day, built.rowing_miles_per_day)
    return Answer(
        VesselResult(
            rowing_miles_per_day=built.rowing_miles_per_day or None,
            sailing_miles_per_day=built.sailing_miles_per_day or None,
            rowing_feet_per_round=built.rowing_feet_per_round or None,
            sailing_feet_per_round=built.sailing_feet_per_round or None,
            rowers=built.rowers,
            sailors=built.sailors,
            marines=built.marines_carried,
            hull_min=built.as_built(built.hull_min),
            hull_max=built.as_built(built.hull_max),
            armour_class=built.armour_class,
            price=built.cost,
            capacity=built.hold,
        ),
        daily(best),
        f"The {catalogue.labels[given.kind].lower()} carries {number(built.hold)} cn.",
        steps,
    )


VESSEL = Calculator(
    "vessel",
    "Vessels",
    "What does a vessel carry, cost and need?",
    VesselInput,
    VesselResult,
    vessel,
    keywords="ship boat galley raft canoe longship crew rowers sailors hull cargo price portage",
)
