"""The three paces along the track, alone or in a group."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from rules.calculators.rolling import DiceRoller
from rules.calculators.ruleset import Ruleset
from rules.encounters.options import ActionResult, Given, Option, odds
from rules.encounters.scene import Combatant, Scene, Side
from rules.encounters.track import Feature, FeatureKind
from rules.encounters.turn import TrackMove, Turn, is_rough
from rules.systems.wfrp1.calculators.groups import together
from rules.systems.wfrp1.calculators.pace import PaceInput, pace
from rules.systems.wfrp1.calculators.risk import pace_modifier, pass_chance, take_tests
from rules.systems.wfrp1.calculators.run import yards_in_round
from rules.systems.wfrp1.calculators.speeds import (
    DIFFICULT_GROUND_SPEED,
    OBSTACLE_SPEED,
    yards_per_round,
)
from rules.systems.wfrp1.calculators.transport import speed_factor
from rules.systems.wfrp1.encounters.flying import is_aloft
from rules.systems.wfrp1.encounters.state import CombatantState, EncounterOptions
from rules.systems.wfrp1.loads.stat_blocks import CraftStats
from rules.text.words import Number, count, listed, percent

LABELS = {"running": "Run", "standard": "Standard pace", "cautious": "Cautious pace"}
VERBS = {"running": "Runs", "standard": "Goes", "cautious": "Creeps"}


def _groups(scene: Scene[CombatantState], side: Side) -> list[list[Combatant[CombatantState]]]:
    """Return one side's groups on foot, by where everyone stood when the round began.

    Combatants move one at a time, so their present positions would split a group in mid-round.
    """
    current_round = min((combatant.round for combatant in scene.active), default=1)
    afoot = [
        combatant
        for combatant in scene.active
        if combatant.side is side
        and not (is_aloft(combatant) or combatant.state.climbed)
        and not (scene.under(combatant, FeatureKind.WATER) or scene.under(combatant, FeatureKind.GAP))
    ]

    def began_at(who: Combatant[CombatantState]) -> Fraction:
        driver = scene.driver_of(who)
        before = driver.state.set_off_from
        return before if before is not None and driver.round > current_round else who.at

    return [[afoot[index] for index in group] for group in together(scene.ruleset, [*map(began_at, afoot)])]


def groups(scene: Scene[CombatantState]) -> Iterator[tuple[str, str]]:
    """Yield a heading and a list of names for each side that has more than one combatant on foot."""
    for side in Side:
        side_groups = _groups(scene, side)
        if sum(map(len, side_groups)) > 1:
            names = [listed([member.name for member in group], most=6) for group in side_groups]
            yield f"{side.label}: {count(len(side_groups), 'group')} this round", f"{'; '.join(names)}."


def _companions(turn: Turn[CombatantState]) -> list[tuple[Combatant[CombatantState], int]]:
    """Return those who set this combatant's pace, each with the rounds run before this round."""
    scene, me = turn.scene, turn.me
    group = next(
        (group for group in _groups(scene, me.side) if any(member.id == me.id for member in group)), []
    )
    companions = [(me, me.state.rounds_run)]
    for member in group:
        if member.id != me.id and scene.drives(member):
            rounds_run = member.state.rounds_run
            has_moved = member.round > me.round
            companions.append((member, max(rounds_run - 1, 0) if has_moved else rounds_run))
    return companions


def _yards(ruleset: Ruleset, who: Combatant[CombatantState], pace: str, already_run: int) -> Number:
    """Return the yards that a combatant covers in a round at a pace. A craft has no running pace."""
    if who.is_craft:
        return who.stats_as(CraftStats).standard_yards(who.mover.rate) * speed_factor(ruleset, pace)[0]
    if pace == "running":
        return yards_in_round(ruleset, int(who.mover.rate), already_run)
    return yards_per_round(ruleset, who.mover.rate, pace)


def _furthest_move(turn: Turn[CombatantState], yards: Number) -> TrackMove:
    """Return the furthest move that so many yards allow.

    Rough ground counts for more than its length. One obstacle can be crossed, if the move that it leaves
    will clear it.
    """
    ruleset = turn.scene.ruleset

    def cost(feature: Feature) -> Number:
        return 1 / ruleset[DIFFICULT_GROUND_SPEED] if is_rough(feature) else 1

    plain = turn.go(yards, is_rough, cost)
    door = next((seen for seen in turn.ahead if seen.feature.kind is FeatureKind.DOOR), None)
    if door and not turn.me.is_craft:
        left = yards * ruleset[OBSTACLE_SPEED]
        over = turn.go(left, lambda feature: is_rough(feature) or feature is door.feature, cost)
        if over.distance >= door.far:
            return over
    return plain


def paces(turn: Turn[CombatantState]) -> Iterator[Option]:
    """Yield a move at each pace with the group, and another alone where that would go further."""
    ruleset, group = turn.scene.ruleset, _companions(turn)
    for pace_name, label in LABELS.items():
        if pace_name == "running" and turn.me.is_craft:
            continue
        slowest, rounds_run = min(group, key=lambda member: _yards(ruleset, member[0], pace_name, member[1]))
        with_group = _furthest_move(turn, _yards(ruleset, slowest, pace_name, rounds_run))
        alone = _furthest_move(turn, _yards(ruleset, turn.me, pace_name, turn.state.rounds_run))
        is_held_back = alone.distance > with_group.distance
        if with_group.distance:
            note = f"Keeps to {slowest.name}’s speed." if is_held_back else ""
            yield _move(turn.with_state(alone=False), pace_name, pace_name, label, with_group, note)
        if is_held_back:
            key = f"{pace_name}_alone"
            yield _move(turn.with_state(alone=True), key, pace_name, f"{label}, breaking away", alone, "")


def _move(
    turn: Turn[CombatantState], key: str, pace_name: str, label: str, move: TrackMove, note: str
) -> Option:
    """Return the option to make a move at a pace, with the Risk tests that it calls for."""
    conditions = PaceInput(
        movement=int(turn.me.mover.rate),
        pace="cautious" if turn.me.is_craft else pace_name,  # a craft takes no Risk tests
        difficult_ground=move.over(FeatureKind.ROUGH),
        obstacle=move.over(FeatureKind.DOOR),
        underground=turn.scene.setting_as(EncounterOptions).underground,
    )
    over = f"Crosses {listed([feature.called for feature in move.crossed])}." if move.crossed else ""
    ruleset = turn.scene.ruleset
    modifier = pace_modifier(ruleset, conditions.pace)
    tests = f"{count(conditions.risk_tests, 'Risk test')} at {percent(pass_chance(ruleset, modifier))}."

    def play(dice_roller: DiceRoller, given: Given) -> ActionResult:
        return turn.action_result(
            move.told(VERBS[pace_name]),
            over,
            take_tests(ruleset, dice_roller, modifier, conditions.risk_tests),
            to=move.to,
            pace=pace_name,
            run_up=move.distance,
            rounds_run=turn.state.rounds_run + 1 if pace_name == "running" else 0,
        )

    notes = " ".join(filter(None, [note, over, tests if conditions.risk_tests else "", move.note]))
    unhurt = odds(pace(conditions, ruleset).mishap, "unhurt")
    return Option(key, label, play, figure=move.text, odds=unhurt, note=notes, to=move.to)


def speeds(turn: Turn[CombatantState]) -> Sequence[Number]:
    """Return the yards run in each coming round, until tiring stops."""
    ruleset, me, pace_name = turn.scene.ruleset, turn.me, turn.state.pace
    group = [(me, me.state.rounds_run)] if me.state.alone else _companions(turn)
    distinct = {
        (member.is_craft, member.mover.rate, rounds_run): (member, rounds_run) for member, rounds_run in group
    }.values()
    tiring_rounds = int(yards_per_round(ruleset, me.mover.rate, "running")) if pace_name == "running" else 0
    return [
        min(_yards(ruleset, member, pace_name, rounds_run + later) for member, rounds_run in distinct)
        for later in range(tiring_rounds + 1)
    ]
