"""Evasion in an encounter, with its inputs taken from the two sides."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from typing import Annotated

from rules.calculators.calculator import Calculator
from rules.calculators.inputs import Flag, Inputs, InputT, Whole, input_specs
from rules.calculators.rolling import DiceRoller
from rules.calculators.ruleset import Ruleset
from rules.encounters.meetings import Evasion
from rules.encounters.options import ActionResult, Given, Option, joined, odds
from rules.encounters.scene import Combatant, Scene, Side
from rules.loads.stats import Kind
from rules.systems.becmi.calculators.evasion import (
    EVASION,
    LARGEST_SIDE,
    SEA_EVASION,
    EvasionInput,
    EvasionResult,
    SeaEvasionInput,
    roll_evasion,
)
from rules.systems.becmi.encounters.moving import CombatantState, top_speed


def _head_count_spec(label: str) -> Whole:
    return Whole(
        label, least=1, most=LARGEST_SIDE, rare=True, help="Leave it empty to count those in the encounter."
    )


class EncounterOptions(Inputs):
    """What the GM says about the whole encounter that bears on evasion."""

    cover: Annotated[str, input_specs(EvasionInput)["cover"]] = "ordinary"
    scouts: Annotated[bool, input_specs(EvasionInput)["scouts"]] = False
    evaders: Annotated[int | None, _head_count_spec("Number fleeing")] = None
    pursuers: Annotated[int | None, _head_count_spec("Number pursuing")] = None
    evasion_failed: Annotated[bool, Flag("The party has failed its evasion roll")] = False


def _count(side: Sequence[Combatant[CombatantState]]) -> int:
    """Return the size of a side: its characters or, for a pack of beasts, all of them."""
    return sum(combatant.own.bearer.kind is Kind.CHARACTER for combatant in side) or len(side)


def _twice_as_fast(evader_speed: Fraction, pursuer_speed: Fraction) -> str:
    """Return which side, if either, is at least twice as fast as the other."""
    if evader_speed == pursuer_speed:  # both may be 0
        return "neither"
    if evader_speed >= 2 * pursuer_speed:
        return "evaders"
    return "pursuers" if pursuer_speed >= 2 * evader_speed else "neither"


def _by(
    side: Side, calculator: Calculator[InputT, EvasionResult], given: InputT, ruleset: Ruleset
) -> Evasion:
    answer = calculator.under(ruleset).answer(given)
    return Evasion(side, calculator.title, answer, partial(roll_evasion, answer))


def evasion_in(scene: Scene[CombatantState]) -> Evasion | None:
    """Return the attempt of whoever flees; None if a side is empty.

    The evaders go at the speed of their slowest. So do pursuers on land; at sea the fastest counts.
    """
    side, setting = scene.quarry or Side.PARTY, scene.setting_as(EncounterOptions)
    evaders = [combatant for combatant in scene.active if combatant.side is side]
    pursuers = [combatant for combatant in scene.active if combatant.side is not side]
    if not (evaders and pursuers):
        return None
    fleeing = [top_speed(evader) for evader in evaders if evader.is_vessel]
    following = [top_speed(pursuer) for pursuer in pursuers if pursuer.is_vessel]
    if fleeing and following:
        speeds = SeaEvasionInput(pursuer_speed=max(following), evader_speed=min(fleeing))
        return _by(side, SEA_EVASION, speeds, scene.ruleset)
    given = EvasionInput(
        party_size=setting.evaders or _count(evaders),
        pursuers=setting.pursuers or _count(pursuers),
        cover=setting.cover,
        twice_as_fast=_twice_as_fast(min(map(top_speed, evaders)), min(map(top_speed, pursuers))),
        scouts=setting.scouts,
    )
    return _by(side, EVASION, given, scene.ruleset)


def _has_failed(scene: Scene[CombatantState]) -> bool:
    """Whether it is the party that would evade, and it has had its roll."""
    return scene.quarry is not Side.FOES and scene.setting_as(EncounterOptions).evasion_failed


def facts(scene: Scene[CombatantState]) -> Iterator[tuple[str, str]]:
    """Yield a heading with the chance of evasion, and its working."""
    if _has_failed(scene):
        yield "Evasion has failed", "The party failed its evasion roll, and gets no second one."
    elif attempt := evasion_in(scene):
        side, title, answer, _ = attempt
        heading = f"{title}: {answer.figure} for {side.label.lower()}"
        yield heading, " ".join(step.text for step in answer.steps)


def switch_notes(scene: Scene[CombatantState]) -> Iterator[str]:
    """Yield the chance of evasion under each other reading of the source that would change it."""
    if not _has_failed(scene) and (attempt := evasion_in(scene)):
        yield from attempt.answer.notes


def calls(scene: Scene[CombatantState]) -> Iterator[Option]:
    """Yield the GM's option to roll for evasion."""
    if not _has_failed(scene) and (attempt := evasion_in(scene)):
        side, _, answer, roll = attempt

        def play(dice_roller: DiceRoller, given: Given) -> ActionResult:
            outcome = joined(f"{side.label}: evasion.", roll(dice_roller))
            if outcome.failed:
                return ActionResult(None, outcome)
            if any(who.hidden for who in scene.active):  # an ending would give the secret roll away
                return ActionResult(
                    None,
                    joined(
                        outcome,
                        "The roll is secret, as it counted hidden combatants. End the chase yourself.",
                    ),
                )
            return ActionResult(None, outcome, escaped=side)

        chance = odds(answer.mishap, "to get away")
        yield Option("evade", "Roll evasion", play, figure=side.label, odds=chance)
