"""The three paces, alone or in a group."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from rules.calculators.rolling import DiceRoller
from rules.calculators.ruleset import Ruleset
from rules.encounters.features import Feature, FeatureKind, is_rough
from rules.encounters.options import ActionResult, Given, Option, odds
from rules.encounters.paces import Allowance, Effort, Pace
from rules.encounters.places import Place
from rules.encounters.scene import Combatant, Scene, Side
from rules.encounters.turn import Move, Turn
from rules.systems.wfrp1.calculators.groups import GROUP_YARDS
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
from rules.systems.wfrp1.encounters.state import CombatantState, EncounterOptions, is_obstacle
from rules.systems.wfrp1.loads.stat_blocks import CraftStats
from rules.text.words import Number, count, listed, percent

LABELS = {"running": "Run", "standard": "Standard pace", "cautious": "Cautious pace"}
VERBS = {"running": "Runs", "standard": "Goes", "cautious": "Creeps"}
ALONE = "_alone"  # ends the key of a pace at which someone leaves their group

Runner = tuple[Combatant[CombatantState], int]  # with the rounds that it has run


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

    def began_at(who: Combatant[CombatantState]) -> Place:
        driver = scene.driver_of(who)
        before = driver.state.set_off_from
        return before if before is not None and driver.round > current_round else who.at

    clusters = scene.board.clusters([*map(began_at, afoot)], scene.ruleset[GROUP_YARDS])
    return [[afoot[index] for index in cluster] for cluster in clusters]


def groups(scene: Scene[CombatantState]) -> Iterator[tuple[str, str]]:
    """Yield the groups of each side that has more than one combatant on foot, and then what a group is."""
    has_groups = False
    for side in Side:
        side_groups = _groups(scene, side)
        if sum(map(len, side_groups)) > 1:
            names = [listed([member.name for member in group], most=6) for group in side_groups]
            yield f"{side.label}: {count(len(side_groups), 'group')} this round", f"{'; '.join(names)}."
            has_groups = True
    if has_groups:
        within = count(scene.ruleset[GROUP_YARDS], "yard")
        yield "Groups", f"Allies within {within} of each other keep to the speed of their slowest."


def _companions(turn: Turn[CombatantState]) -> list[Runner]:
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


def _unlike(group: Sequence[Runner]) -> list[Runner]:
    """Return the first of each kind of runner in a group, since those who are alike go alike."""
    found: dict[object, Runner] = {}
    for member, rounds_run in group:
        found.setdefault((member.is_craft, member.mover.rate, rounds_run), (member, rounds_run))
    return [*found.values()]


def _yards(ruleset: Ruleset, who: Combatant[CombatantState], pace: str, already_run: int) -> Number:
    """Return the yards that a combatant covers in a round at a pace. A craft has no running pace."""
    if who.is_craft:
        return who.stats_as(CraftStats).standard_yards(who.mover.rate) * speed_factor(ruleset, pace)[0]
    if pace == "running":
        return yards_in_round(ruleset, int(who.mover.rate), already_run)
    return yards_per_round(ruleset, who.mover.rate, pace)


def _allowances(turn: Turn[CombatantState], yards: Number) -> list[Allowance]:
    """Return what so many yards allow: the whole of them, or a part of them and one obstacle.

    Rough ground counts for more than its length.
    """
    ruleset = turn.scene.ruleset

    def cost(feature: Feature) -> Number:
        return 1 / ruleset[DIFFICULT_GROUND_SPEED] if is_rough(feature) else 1

    plain, left = Allowance(yards, is_rough, cost), yards * ruleset[OBSTACLE_SPEED]
    if turn.state.has_mounted:  # which was this round's obstacle
        return [Allowance(left, is_rough, cost)]
    if turn.me.is_craft or not any(map(is_obstacle, turn.scene.board.features)):
        return [plain]
    return [
        plain,
        Allowance(
            left, lambda feature: is_rough(feature) or is_obstacle(feature), cost, only_one=is_obstacle
        ),
    ]


def _paces_and_setters(turn: Turn[CombatantState]) -> Iterator[tuple[Pace, Combatant[CombatantState]]]:
    """Yield each pace with the group, and alone if that is faster, with whoever sets its speed."""
    ruleset, group = turn.scene.ruleset, _unlike(_companions(turn))
    for name in LABELS:
        if name == "running" and turn.me.is_craft:
            continue
        effort = Effort.RUN if name == "running" else Effort.MOVE
        slowest, rounds_run = min(group, key=lambda member: _yards(ruleset, member[0], name, member[1]))
        with_group = _yards(ruleset, slowest, name, rounds_run)
        yield Pace(name, effort, _allowances(turn, with_group)), slowest
        if (alone := _yards(ruleset, turn.me, name, turn.state.rounds_run)) > with_group:
            yield Pace(name + ALONE, effort, _allowances(turn, alone)), turn.me


def paces(turn: Turn[CombatantState]) -> list[Pace]:
    return [pace for pace, _ in _paces_and_setters(turn)]


def moves(turn: Turn[CombatantState]) -> Iterator[Option]:
    """Yield a move at each pace with the group, and another alone where that would go further."""
    found = {pace.key: (turn.go(*pace.allowances), setter) for pace, setter in _paces_and_setters(turn)}
    # The furthest first, so that a run heads the list only where it gains something.
    names = [name for name in LABELS if name in found]
    for name in sorted(names, key=lambda name: (-found[name][0].distance, name == "running")):
        label = LABELS[name]
        with_group, slowest = found[name]
        alone, _ = found.get(name + ALONE, found[name])
        is_held_back = alone.distance > with_group.distance
        if with_group.distance:
            note = f"The group keeps to the speed of its slowest, {slowest.name}." if is_held_back else ""
            yield _move(turn.with_state(alone=False), name, name, label, with_group, note)
        if is_held_back:
            note = f"{turn.me.name} does not wait for {slowest.name}, the slowest of the group."
            option = _move(
                turn.with_state(alone=True), name + ALONE, name, f"{label}, leaving the group", alone, note
            )
            yield replace(option, is_deliberate=not turn.state.alone)


def _move(turn: Turn[CombatantState], key: str, pace_name: str, label: str, move: Move, note: str) -> Option:
    """Return the option to make a move at a pace, with the Risk tests that it calls for."""
    conditions = PaceInput(
        movement=int(turn.me.mover.rate),
        pace="cautious" if turn.me.is_craft else pace_name,  # a craft takes no Risk tests
        difficult_ground=move.over(FeatureKind.ROUGH),
        obstacle=turn.state.has_mounted or any(map(is_obstacle, move.crossed)),
        underground=turn.scene.setting_as(EncounterOptions).underground,
    )
    over = f"Crosses {listed([feature.called for feature in move.crossed])}." if move.crossed else ""
    ruleset = turn.scene.ruleset
    modifier = pace_modifier(ruleset, conditions.pace)
    chance = percent(pass_chance(ruleset, modifier))
    tests = f"Takes {count(conditions.risk_tests, 'Risk test')}, with a pass chance of {chance}."

    def play(dice_roller: DiceRoller, given: Given) -> ActionResult:
        return turn.action_result(
            move.told(VERBS[pace_name]),
            over,
            take_tests(ruleset, dice_roller, modifier, conditions.risk_tests),
            to=move.to,
            pace=pace_name,
            run_up=move.distance,
            has_mounted=False,
            rounds_run=turn.state.rounds_run + 1 if pace_name == "running" else 0,
        )

    notes = " ".join(filter(None, [note, over, tests if conditions.risk_tests else "", move.note]))
    mishap = pace(conditions, ruleset).mishap or Fraction(0)
    unhurt = odds(mishap, "unhurt")
    return Option(key, label, play, figure=move.text, odds=unhurt, note=notes, to=move.to, mishap=mishap)


def speeds(turn: Turn[CombatantState]) -> Sequence[Number]:
    """Return the yards run in each coming round, until tiring stops."""
    ruleset, me, pace_name = turn.scene.ruleset, turn.me, turn.state.pace
    distinct = [(me, me.state.rounds_run)] if me.state.alone else _unlike(_companions(turn))
    tiring_rounds = int(yards_per_round(ruleset, me.mover.rate, "running")) if pace_name == "running" else 0
    return [
        min(_yards(ruleset, member, pace_name, rounds_run + later) for member, rounds_run in distinct)
        for later in range(tiring_rounds + 1)
    ]
