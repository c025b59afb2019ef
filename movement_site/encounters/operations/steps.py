"""Taking a step, and writing it down."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from movement_site.campaigns.changes import Change
from movement_site.encounters.endings import ESCAPES, set_ending
from movement_site.encounters.loading import LoadedEncounter, load_encounter
from movement_site.encounters.models import (
    Combatant,
    Encounter,
    EncounterStep,
    Mention,
    as_json,
    distance_text,
)
from movement_site.encounters.operations import riding
from movement_site.encounters.operations.passing import pass_the_hidden
from movement_site.rolls.models import Roll
from movement_site.roster.clocks import clock_for
from movement_site.roster.models import Item
from movement_site.roster.operations import items
from movement_site.ui.http import as_id
from movement_site.ui.tray import Tray
from rules.calculators.inputs import Inputs
from rules.calculators.rolling import DiceRoller
from rules.dates.clock import Clock
from rules.encounters.engine import Played, changed_stats
from rules.encounters.options import ActionResult
from rules.encounters.scene import Scene
from rules.encounters.turn import TurnRules
from rules.text.limits import LONGEST_NAME
from rules.text.refusals import Refused, require
from rules.text.words import count

Dice = Tray[Played[Inputs]]
# An action or an order, which has still to be played on a scene.
Step = Callable[[TurnRules[Any], Scene[Any], DiceRoller], Played[Any]]
MAX_TOLD = 6  # results in one line of the log. The story has them all.


def record(change: Change, encounter: Encounter, sentence: str, *, hidden: bool, **values: object) -> str:
    """Add a sentence to an encounter's story, and return it for the log. A `hidden` one is the GM's."""
    change.is_secret |= hidden
    _add_step(change, encounter, sentence, hidden=hidden, **values)
    return sentence


def _add_step(change: Change, encounter: Encounter, sentence: str, **values: object) -> EncounterStep:
    step = EncounterStep(encounter=encounter, event_number=change.campaign.revision + 1, sentence=sentence)
    return change.save(step, **values)


def play(
    change: Change, loaded: LoadedEncounter, row: Combatant | None, version: str, step: Step, dice: Dice
) -> str:
    """Take a step for a combatant, or with no row for the GM, and save all that follows from it.

    `version` is the panel's when the option was offered, so that two screens cannot both take it.
    """
    if row and str(change.claim(row).version) != version:
        raise Refused(f"Things have just changed for {row}. Look again.")
    if row is None and has_step_after(loaded.encounter, as_id(version) or 0):
        raise Refused("A step has just been taken. Look again.")
    if loaded.revision != change.campaign.revision:
        loaded = load_encounter(change.seat, change.fresh(loaded.encounter))
    require(not loaded.encounter.ending, f"“{loaded.encounter}” is over.")
    played = dice.play(partial(step, loaded.rules, loaded.scene))
    if played is None:
        raise Refused(dice.error or dice.hands[-1].complaint)

    _save_combatants(change, loaded, played)
    warnings = pass_the_hidden(change, loaded, played)
    # A call such as initiative has a result for everyone. The log tells of those that the players can see.
    told = [result for result in played.action_results if not (result.who and result.who.hidden)]
    told = told or list(played.action_results)
    change.mention_only()
    for action_result in played.action_results:
        subjects = set(change.subjects)
        _apply(change, loaded, action_result)
        _write_down(change, loaded, action_result)
        if not any(action_result is result for result in told):
            change.subjects = subjects
    if warnings:
        subjects = set(change.subjects)
        _add_step(change, loaded.encounter, " ".join(warnings), hidden=True, failed=True)
        change.subjects = subjects
    story = " ".join(result.text for result in told[:MAX_TOLD])
    if told[MAX_TOLD:]:
        story += f" {count(len(told) - MAX_TOLD, 'more step')} followed."
    if escaped := played.action_results[-1].escaped:
        over = set_ending(change, change.fresh(loaded.encounter), ESCAPES[escaped])
        story += f" {record(change, loaded.encounter, over, hidden=False)}"
    return f"{loaded.encounter}, round {told[0].round:,}. {story}"


def _save_combatants(change: Change, loaded: LoadedEncounter, played: Played[Inputs]) -> None:
    """Save whoever a step has changed. A hidden passenger is left, since it follows from its driver."""
    actors = {result.who.id for result in played.action_results if result.who}
    before = {who.id: who for who in loaded.scene.combatants}
    for who in played.scene.combatants:
        was = before.get(who.id, who)
        if who.id in actors or who.intent != was.intent or (who.at != was.at and not who.hidden):
            change.save(
                loaded.rows[who.id],
                at=distance_text(who.at),
                heading=who.heading,
                round=who.round,
                is_out=who.is_out,
                memory=as_json(who.state),
                intent=who.intent.model_dump(mode="json", exclude_defaults=True),
            )


def _apply(change: Change, loaded: LoadedEncounter, action_result: ActionResult) -> None:
    """Write an action's wounds, stamina, dropped loads and change of mount to the roster."""
    if action_result.who and (stats := changed_stats(action_result)):
        row = change.fresh(loaded.row_with_stats(action_result.who.mover.bearer.id))
        overrides = row.overrides | stats
        if action_result.stats and (outfit := action_result.who.mover.bearer.outfit):
            overrides = replace(outfit, overrides=overrides).overrides_with(action_result.stats)
        change.save(row, overrides=overrides)
    for pk, item in Item.objects.in_bulk(action_result.gear_states).items():
        change.save(change.claim(item), state=action_result.gear_states[pk])
    stacks = Item.objects.in_bulk([drop.load.id for drop in action_result.drops])
    for _, load, quantity in action_result.drops:
        some = None if quantity == load.quantity else quantity
        items.move(change, stacks[load.id], items.GROUND, some)
    if action_result.who and action_result.boarding:
        riding.board(change, loaded, loaded.rows[action_result.who.id], action_result.boarding)


def _write_down(change: Change, loaded: LoadedEncounter, action_result: ActionResult) -> None:
    """Add an action to the story, and keep its roll if it had one."""
    row = loaded.rows[action_result.who.id] if action_result.who else None
    roll = None
    if action_result.dice or action_result.outcome.effects:
        name = loaded.encounter.name[: LONGEST_NAME - len(", round 100,000")]
        roll = Roll(
            entry=row.entry if row else None,
            name=str(row or ""),
            title=f"{name}, round {action_result.round:,}",
            dice=action_result.dice,
            outcome=action_result.outcome.sentence,
        )
        change.save(roll, clock=_time_of(loaded))
    told = {
        "round": action_result.round,
        "combatant": row,
        "roll": roll,
        "failed": action_result.outcome.failed,
    }
    step = _add_step(change, loaded.encounter, action_result.text, **told)
    involved = action_result.involved
    change.create(
        [
            *(Mention(step=step, combatant_id=pk) for pk in involved.combatants),
            *(Mention(step=step, feature_id=pk) for pk in involved.features),
        ]
    )


def _time_of(loaded: LoadedEncounter) -> Clock:
    """Return the time of an encounter, by the groups in it that the players can see."""
    seen = (row.entry for row in loaded.rows.values() if row.entry and not row.entry.is_unseen)
    clocks = [entry.group.clock for entry in seen if entry.group]
    return max(clocks) if clocks else clock_for(loaded.seat)


def has_step_after(encounter: Encounter, revision: int) -> bool:
    return encounter.steps.filter(event_number__gt=revision).exists()
