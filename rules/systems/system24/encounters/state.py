"""What is kept about a combatant, a feature and the whole encounter; and how a turn opens."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from fractions import Fraction
from typing import Annotated

from rules.calculators.inputs import Exact, Flag, Inputs, Whole, input_specs
from rules.calculators.rolling import Outcome, affected
from rules.encounters.features import FeatureKind
from rules.encounters.options import ActionResult, Option
from rules.encounters.turn import Turn
from rules.systems.system24.calculators import profile
from rules.systems.system24.calculators.check import TERRAIN_DCS, obstacle_choice
from rules.systems.system24.calculators.climb import ClimbInput
from rules.systems.system24.calculators.move import stamina_spent
from rules.systems.system24.calculators.swim import SWIMMING, SwimInput

HIGHEST = 1000


# What is kept about a combatant, most of it about this turn's Leg action.
class CombatantState(Inputs):
    begun: Annotated[bool, Flag("Is in the middle of a turn")] = False
    moved: Annotated[Fraction, Exact("Moved this turn", "points", most=10 * profile.FASTEST)] = Fraction(0)
    penalty: Annotated[int, Whole("Terrain has cut this move by", "MR", most=profile.FASTEST)] = 0
    leg_spent: Annotated[bool, Flag("The Leg action is spent")] = False
    sprinted: Annotated[bool, Flag("Has sprinted this turn")] = False
    held: Annotated[bool, Flag("Holds the Leg action")] = False
    can_dodge: Annotated[bool, Flag("Can Dodge")] = True
    slips_enemies: Annotated[bool, Flag("Ignores defence actions this turn")] = False
    climbed: Annotated[Fraction, Exact("Climbed so far", "points", most=HIGHEST)] = Fraction(0)
    submerged: Annotated[bool, Flag("Under water")] = False
    airless: Annotated[int, Whole("Without air for", "rounds", most=profile.MAX_STAMINA)] = 0
    carrying: Annotated[bool, input_specs(SwimInput)["carrying"]] = False
    sprints: Annotated[bool, Flag("The chase forecast assumes a sprint")] = True
    # The enemies on whom an action skill has been tried this turn, and those on whom it worked. These are
    # names, since ids change when a campaign is imported.
    tried_on: tuple[str, ...] = ()
    got_past: tuple[str, ...] = ()


# The details of rough ground: the MR that it costs, and any check that it calls for.
class Rough(Inputs):
    penalty: profile.TerrainPenalty = 2
    terrain: Annotated[str | None, obstacle_choice("Dangerous terrain", TERRAIN_DCS)] = None
    dc: Annotated[
        int | None, Whole("Or an Athletics check at", "DC", most=profile.HARDEST, when={"terrain": [None]})
    ] = None


# The details of a gap, drop or wall.
class Height(Inputs):
    height: Annotated[Fraction, Exact("Height", "points", above=0, most=HIGHEST)] = Fraction(3)
    surface: Annotated[str, input_specs(ClimbInput)["surface"]] = "rough_wall"
    fixed_gear: Annotated[bool, input_specs(ClimbInput)["fixed_gear"]] = False


# The details of a body of water.
class Water(Inputs):
    dc: Annotated[int, input_specs(SwimInput)["dc"]] = SWIMMING.book.calm_dc
    under_pressure: Annotated[bool, Flag("Hard going", help="A fight, a current or waves.")] = False
    no_air: Annotated[bool, Flag("No air above it", help="A flooded tunnel, or ice.")] = False


# What the GM sets for the whole encounter.
class EncounterOptions(Inputs):
    double_pressure: Annotated[bool, Flag("Each point of Pressure adds 2 to the DC")] = False


def lacks_air(turn: Turn[CombatantState]) -> bool:
    """Return whether the combatant is under water, or in water that has no air above it."""
    water = None if turn.me.is_craft else turn.scene.under(turn.me, FeatureKind.WATER)
    return bool(water and (turn.state.submerged or water.details_as(Water).no_air))


def start_turn(turn: Turn[CombatantState]) -> Turn[CombatantState]:
    """Return the turn once it has begun, with a new Leg action and Dodge up again."""
    if turn.state.begun or not turn.is_own:
        return turn
    is_airless = lacks_air(turn)
    return turn.with_state(
        begun=True,
        moved=Fraction(0),
        penalty=0,
        leg_spent=False,
        sprinted=False,
        held=False,
        can_dodge=True,
        slips_enemies=False,
        tried_on=(),
        got_past=(),
        submerged=is_airless and turn.state.submerged,
        airless=turn.state.airless + 1 if is_airless else 0,
    )


Offer = Callable[[Turn[CombatantState]], Iterable[Option]]


def with_turn_start(offer: Offer) -> Offer:
    """Wrap a source of options, so that they are worked out for a turn that has begun.

    A turn begun without air costs 1 stamina. The options are worked out as if that were paid already, and
    whichever is taken first pays it.
    """

    def offered(turn: Turn[CombatantState]) -> Iterable[Option]:
        now = start_turn(turn)
        if now is turn or not now.state.airless or not turn.scene.drives(turn.me):
            return offer(now)
        cost, me = stamina_spent(1), now.me
        gasping = replace(me.mover.bearer, stats=me.stats.model_copy(update=affected(me.stats, [cost])))
        party = now.scene.with_bearers((me.party.bearers | {gasping.id: gasping}).values()).party

        def pay(action_result: ActionResult) -> ActionResult:
            assert action_result.who
            paid = action_result.after(Outcome(f"Without air: {cost.text}.", effects=[cost]))
            return replace(paid, who=replace(action_result.who, party=me.party))

        return [option.then(pay) for option in offer(replace(now, me=replace(me, party=party)))]

    return offered
