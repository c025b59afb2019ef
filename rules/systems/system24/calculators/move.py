"""One Leg action, and the techniques that ride on it."""

from collections.abc import Collection
from dataclasses import replace
from typing import Annotated

from rules.calculators.calculator import Answer, Calculator, Step, core, ruling
from rules.calculators.inputs import Flag, Inputs, Whole
from rules.calculators.lists import Several
from rules.calculators.results import Figure, Result, YesNo
from rules.calculators.rolling import DiceRoller, Effect, Outcome
from rules.calculators.ruleset import Ruleset
from rules.calculators.tables import FigureSet
from rules.systems.system24.calculators import profile, rate
from rules.systems.system24.loads.stat_blocks import BASE_MR, human_mr
from rules.text.words import count, listed, number


class Sprinting(Inputs):
    bonus: Annotated[int, Whole("A sprint adds", "points", least=1, most=profile.FASTEST)] = 2
    stamina: Annotated[int, Whole("A sprint costs", "stamina", most=profile.MAX_STAMINA)] = 1


SPRINTING = FigureSet("sprinting", "Sprinting", Sprinting)

TECHNIQUES = {
    "sprint": "Sprint",
    "leap": "Leap",
    "tumble": "Tumble",
    "navigate": "Navigate",
    "stealth": "Stealth",
}
BARRED_BY_HEAVY_PACK = {"sprint": "sprinting", "leap": "leaping", "tumble": "tumbling"}
COSTS_DODGE = {"sprint", "leap"}

OFF_TURN = "A sprint can only be made on your own turn."
PACK_OFF = "It takes a Hand action to shed a pack."
SPLIT = "The move can be split, with other actions in between."
STAYING_PUT = "If you do not move, you keep the Leg action for defence."
GM_DECIDES = (
    "A technique is part of the move, and costs no extra action. The GM may ask for an Athletics, "
    "Stealth or contested check, or forbid a technique because of armour, pack, injury or terrain."
)
OVERDRAWN_STEP = ruling("Stamina can go below 0.")
ACROBATICS_STEP = ruling(
    "Where the playtest says that a heavy pack forbids acrobatics, we take that to mean the Tumble technique."
)
KEEPS_DODGE_STEP = core("A move with no sprint or leap leaves you your Dodge reaction.")
LOSES_DODGE_STEP = core("After a sprint or leap there is no Dodge until your next turn.")
FINESSE_STEP = core("A trait such as Acrobatic Finesse keeps Dodge through a sprint or leap.")
PROVOKES_STEP = core(
    "An enemy who is next to you when you start to move may spend a defence action against you."
)
DISENGAGED_STEP = core(
    "To deny the enemy that defence action, first break away with a shove, tumble or feint, "
    "as a separate action."
)
TUMBLE_STEP = ruling("Using the Tumble technique during the move does not stop the enemy’s defence action.")


def sprint_step(ruleset: Ruleset) -> Step:
    sprint, book = ruleset[SPRINTING], SPRINTING.book
    step = core(
        f"A sprint adds {count(sprint.bonus, 'point')} to the move, "
        f"and costs {number(sprint.stamina)} stamina."
    )
    return SPRINTING.mark(step, ruleset, book=f"{book.bonus}, for {book.stamina} stamina")


def objections(techniques: Collection[str], pack: str, immobilized: bool, own_turn: bool = True) -> list[str]:
    """Return the reasons why a move is not legal, or none if it is."""
    if immobilized:
        return [rate.IMMOBILIZED]
    found = [OFF_TURN] if "sprint" in techniques and not own_turn else []
    if pack == "heavy" and (
        barred := [doing for technique, doing in BARRED_BY_HEAVY_PACK.items() if technique in techniques]
    ):
        found.append(f"A heavy pack rules out {listed(barred)}.")
    return found


def stamina_spent(points: int) -> Effect:
    return Effect("stamina", -points, f"{number(points)} stamina spent")


# One Leg action: who takes it, with which techniques, and beside whom.
class MoveInput(Inputs):
    base_mr: Annotated[int, replace(BASE_MR, default_under=human_mr)] = rate.HUMAN_MR
    armour: profile.Armour = "none"
    pack: profile.Pack = "none"
    leg_injuries: profile.LegInjuries = 0
    terrain_penalty: profile.TerrainPenalty = 0
    techniques: Annotated[
        tuple[str, ...], Several("Techniques", "technique", options=TECHNIQUES, example=["sprint"])
    ] = ()
    own_turn: Annotated[bool, Flag("On your own turn")] = True
    adjacent_enemy: Annotated[bool, Flag("Starting next to an enemy")] = False
    disengaged: Annotated[
        bool, Flag("Broke away with a shove, tumble or feint", when={"adjacent_enemy": [True]})
    ] = False
    immobilized: profile.Immobilized = False
    acrobatic_finesse: profile.AcrobaticFinesse = False

    @property
    def hindrances(self) -> rate.Hindrances:
        return rate.Hindrances(self.armour, self.pack, self.leg_injuries, self.terrain_penalty)

    @property
    def objections(self) -> list[str]:
        return objections(self.techniques, self.pack, self.immobilized, self.own_turn)

    @property
    def used(self) -> set[str]:
        """The techniques that take effect. A move that is not legal is worked out as a plain one."""
        return set() if self.objections else set(self.techniques)


# How far the move goes, and what it costs in stamina and defence.
class MoveResult(Result):
    legal: Annotated[bool, YesNo("Allowed")]
    mr: profile.Mr
    distance: Annotated[int, Figure("Distance", "points")]
    stamina_cost: Annotated[int, Figure("Stamina cost")]
    can_dodge: Annotated[bool, YesNo("Can still Dodge")]
    provokes: Annotated[bool, YesNo("An enemy may react")]


def work_out(given: MoveInput, ruleset: Ruleset) -> MoveResult:
    """Return the figures of a move, without the wording."""
    mr = rate.movement_rate(given.base_mr, given.hindrances.total(ruleset), given.immobilized)
    sprints = "sprint" in given.used
    return MoveResult(
        legal=not given.objections,
        mr=mr,
        distance=mr + ruleset[SPRINTING].bonus if sprints else mr,
        stamina_cost=ruleset[SPRINTING].stamina if sprints else 0,
        can_dodge=given.acrobatic_finesse or not given.used & COSTS_DODGE,
        provokes=given.adjacent_enemy and not (given.disengaged or given.immobilized),
    )


def move(given: MoveInput, ruleset: Ruleset) -> Answer[MoveResult]:
    """Return how far one Leg action goes, and what it costs."""
    result = work_out(given, ruleset)
    steps = rate.rate_steps(given.base_mr, given.hindrances, given.immobilized, ruleset)
    if given.immobilized:
        return Answer(result, "No move", rate.IMMOBILIZED, steps)
    notes = [PACK_OFF] if given.pack == "heavy" else []
    if given.used:
        notes.append(GM_DECIDES)
    lead = "You move" if result.legal else " ".join([*given.objections, "A plain move goes"])
    distance = f"{count(result.distance, 'point')}, {rate.feet(result.distance, ruleset)}"
    return Answer(
        result,
        distance if result.legal else "Not allowed",
        f"{lead} up to {rate.points_and_feet(result.distance, ruleset)}{_price(result)}",
        [*steps, *_steps(given, ruleset), rate.feet_step(ruleset)],
        [*notes, SPLIT, STAYING_PUT],
    )


def _price(result: MoveResult) -> str:
    """Return the end of the answer's sentence: the cost in stamina, Dodge and enemy reactions."""
    cost = f" for {result.stamina_cost} stamina" if result.stamina_cost else ""
    dodge = "can still Dodge" if result.can_dodge else "cannot Dodge until your next turn"
    enemy = " The enemy beside you may spend a defence action." if result.provokes else ""
    return f"{cost}. You {dodge}.{enemy}"


def _steps(given: MoveInput, ruleset: Ruleset) -> list[Step]:
    penalties = ruleset[rate.PENALTIES]
    both_count = penalties.of(given.armour, "armour") and penalties.of(given.pack, "pack")
    steps = [rate.WORST_STEP] if both_count else []
    steps += map(core, given.objections)
    if given.pack == "heavy" and "tumble" in given.techniques:
        steps.append(ACROBATICS_STEP)
    if "sprint" in given.used:
        steps += [sprint_step(ruleset), OVERDRAWN_STEP]
    if given.used & COSTS_DODGE:
        steps.append(FINESSE_STEP if given.acrobatic_finesse else LOSES_DODGE_STEP)
    else:
        steps.append(KEEPS_DODGE_STEP)
    if given.adjacent_enemy:
        steps.append(PROVOKES_STEP)
        if given.disengaged:
            steps.append(DISENGAGED_STEP)
        elif "tumble" in given.used:
            steps.append(TUMBLE_STEP)
    return steps


def resolve(given: MoveInput, ruleset: Ruleset, dice_roller: DiceRoller) -> Outcome | None:
    """Return the stamina that a sprint spends, or None for a move that costs nothing."""
    result = work_out(given, ruleset)
    if not result.stamina_cost:
        return None
    cost = stamina_spent(result.stamina_cost)
    distance = rate.points_and_feet(result.distance, ruleset)
    return Outcome(f"Sprints up to {distance}: {cost.text}.", effects=[cost])


MOVE = Calculator(
    "move",
    "Move",
    "How far can I move, and what does it cost?",
    MoveInput,
    MoveResult,
    move,
    keywords="mr movement rate speed leg action sprint run tumble stealth dodge armour pack injury disengage",
    resolve=resolve,
    personal=["base_mr", "armour", "pack", "leg_injuries", "immobilized", "acrobatic_finesse"],
)
