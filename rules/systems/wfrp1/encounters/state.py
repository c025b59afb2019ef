"""What is kept about a combatant, a feature and the whole encounter."""

from fractions import Fraction
from typing import Annotated

from rules.calculators.inputs import Choice, Exact, Flag, Inputs, Whole, input_specs
from rules.encounters.board import PlaceSpec
from rules.encounters.features import Feature, FeatureKind
from rules.encounters.turn import Turn
from rules.systems.wfrp1.calculators.climb import SURFACES, ClimbInput
from rules.systems.wfrp1.calculators.flight import HEIGHT_STEP
from rules.systems.wfrp1.calculators.pace import PaceInput
from rules.systems.wfrp1.calculators.profile import FURTHEST
from rules.systems.wfrp1.calculators.run import MAX_ROUNDS
from rules.systems.wfrp1.calculators.swim import SwimInput

HIGHEST = 1000
LOWEST_CLIMB = 2  # yards
IN_WATER = {"afloat": "Afloat", "under": "Gone under"}


# What is kept about a combatant from one round to the next.
class CombatantState(Inputs):
    pace: Annotated[str, input_specs(PaceInput)["pace"]] = "running"
    rounds_run: Annotated[int, Whole("Running for", "rounds", most=MAX_ROUNDS)] = 0
    run_up: Annotated[Fraction, Exact("Run-up", "yards", most=FURTHEST)] = Fraction(0)
    alone: Annotated[bool, Flag("Does not wait for the group")] = False
    height: Annotated[
        int, Whole("Flying at", "yards", most=FURTHEST, step=HEIGHT_STEP, help="0 is on the ground.")
    ] = 0
    climbed: Annotated[Fraction, Exact("Climbed so far", "yards", most=HIGHEST)] = Fraction(0)
    abseiling: Annotated[bool, Flag("Abseiling", rare=True)] = False
    in_water: Annotated[str | None, Choice("In water", IN_WATER, blank="Not yet tested")] = None
    rounds_under: Annotated[
        int, Whole("Under for", "rounds", most=10 * MAX_ROUNDS, when={"in_water": ["under"]})
    ] = 0
    free_hands: Annotated[int, Whole("Free hands", most=100, rare=True)] = 2
    baggage_modifier: Annotated[int, input_specs(SwimInput)["baggage_modifier"]] = 0
    has_mounted: Annotated[bool, Flag("Has got on or off something this round", rare=True)] = False
    fumbled: Annotated[bool, Flag("Dropped something in a fall", rare=True)] = False
    set_off_from: Annotated[Fraction | None, PlaceSpec("Began the last turn at")] = None


def start_turn(turn: Turn[CombatantState]) -> Turn[CombatantState]:
    """Return the turn as it begins, with whatever lasted only from the previous one forgotten."""
    turn = turn.with_state(set_off_from=turn.me.at, run_up=Fraction(0), fumbled=False)
    is_wet = turn.scene.under(turn.me, FeatureKind.WATER)
    return turn if is_wet else turn.with_state(in_water=None, rounds_under=0)


# The details of a gap, drop or wall.
class Height(Inputs):
    height: Annotated[Fraction, Exact("Height", "yards", above=0, most=HIGHEST)] = Fraction(4)
    surface: Annotated[
        str, Choice("Surface", {slug: label for slug, label in SURFACES.items() if slug != "abseil"})
    ] = "ordinary"
    has_gear: Annotated[bool, input_specs(ClimbInput)["has_gear"]] = False


def is_obstacle(feature: Feature) -> bool:
    """Return whether a feature is crossed in one's stride: a door, or a wall or drop that is low."""
    if feature.kind in (FeatureKind.WALL, FeatureKind.DROP):
        return feature.details_as(Height).height < LOWEST_CLIMB
    return feature.kind is FeatureKind.DOOR


# The details of a body of water.
class Water(Inputs):
    hazardous: Annotated[bool, Flag("Rough water")] = False


# What the GM sets for the whole encounter.
class EncounterOptions(Inputs):
    underground: Annotated[bool, input_specs(PaceInput)["underground"]] = False
