"""Surprise and initiative."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

from rules.calculators.lists import Several
from rules.calculators.rolling import DiceRoller, Outcome, WaitingForDie
from rules.encounters.options import ActionResult, Given, Option
from rules.encounters.scene import Combatant, Scene, Side
from rules.systems.wfrp2.calculators import initiative
from rules.systems.wfrp2.encounters.state import CombatantState
from rules.systems.wfrp2.loads.stat_blocks import CreatureStats
from rules.text.words import count, listed, number


def _agility(who: Combatant[CombatantState]) -> int:
    """Return a combatant's Agility, which is 0 for a vehicle or boat."""
    stats = who.own.bearer.stats
    return stats.agility if isinstance(stats, CreatureStats) else 0


def precedence_of(who: Combatant[CombatantState]) -> tuple[int, ...]:
    """Return the sort key for the order of turns. Whoever has no initiative yet comes last."""
    if (score := who.state.initiative) is None:
        return (1,)
    return initiative.precedence(score, _agility(who))


def first_round(state: CombatantState) -> int:
    """Return the first round in which a combatant may act."""
    return 2 if state.surprised else 1


def awaits_initiative(who: Combatant[CombatantState]) -> bool:
    return who.state.initiative is None


def _unrolled(scene: Scene[CombatantState]) -> list[Combatant[CombatantState]]:
    return [combatant for combatant in scene.active if awaits_initiative(combatant)]


def awaited(scene: Scene[CombatantState]) -> str:
    """Return a sentence naming those whose initiative is still to be rolled, or "" if there are none."""
    names = [combatant.name for combatant in _unrolled(scene)]
    return f"Initiative is still to be rolled for {listed(names)}." if names else ""


def calls(scene: Scene[CombatantState]) -> Iterator[Option]:
    """Yield the GM's options: to roll initiative and, until someone has acted, to surprise a side."""
    if unrolled := _unrolled(scene):
        play = partial(_roll, unrolled)
        yield Option("initiative", "Roll initiative", play, figure=count(len(unrolled), "combatant"))
    if all(combatant.round == 1 and not combatant.state.taken for combatant in scene.active):
        for side in Side:
            if members := [combatant for combatant in scene.active if combatant.side is side]:
                names = {str(combatant.id): combatant.name for combatant in members}
                yield Option(
                    f"surprise-{side}",
                    f"Surprise {side.label.lower()}",
                    partial(_surprise, members),
                    note="All but those whom you tick as alert lose their turn in round 1.",
                    fold="Surprise",
                    input_specs={
                        "alert": Several(
                            f"Of {side.label.lower()}, these are alert",
                            "exception",
                            options=names,
                            example=[],
                        )
                    },
                )


def _roll(
    unrolled: Sequence[Combatant[CombatantState]], dice_roller: DiceRoller, given: Given
) -> list[ActionResult]:
    """Roll initiative for each of these combatants."""
    action_results = []
    for who in unrolled:
        with suppress(WaitingForDie):  # so that the table is asked for all its dice at once
            roll = dice_roller.total(f"{who.name}, added to Agility {number(_agility(who))}", 1, 10)
            score = initiative.Combatant(name=who.name, agility=_agility(who), roll=roll).initiative
            told = Outcome(f"Initiative {number(score)}.")
            action_results.append(
                ActionResult(who.with_state(initiative=score), told, dice=dice_roller.throws[-1].text)
            )
    if len(action_results) < len(unrolled):
        raise WaitingForDie
    return action_results


def _surprise(
    side: Sequence[Combatant[CombatantState]], dice_roller: DiceRoller, given: Given
) -> list[ActionResult]:
    """Mark a side as surprised, except for those whom the GM named as alert."""
    caught = {who.id for who in side if str(who.id) not in given["alert"]}
    return [
        ActionResult(
            who.with_state(surprised=who.id in caught),
            Outcome("Surprised." if who.id in caught else "Alert."),
        )
        for who in side
    ]
