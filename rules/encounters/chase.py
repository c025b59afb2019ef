"""Who catches whom and when, if all keep their present pace over open ground."""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from rules.encounters.intents import Aim, Intent
from rules.encounters.line import Line
from rules.encounters.order import in_order, next_round, round_of
from rules.encounters.scene import Combatant, Scene, StateT
from rules.encounters.turn import Turn, TurnRules
from rules.text.words import Number, listed, number


class Runner(NamedTuple):
    """A combatant in a chase, with the distance that it covers in each coming turn."""

    name: str
    at: Fraction
    round: int  # that of its next turn
    place: int  # in the order of turns
    speeds: tuple[Number, ...]
    heading: int
    is_aloft: bool
    is_vessel: bool
    intent: Intent

    def flees_from(self, other: "Runner") -> bool:
        """Return whether it has been told to flee, or last moved in flight, away from another."""
        leads_away = (other.at - self.at) * self.heading < 0
        return self.intent.aim is Aim.FLEE and (self.intent.is_order or leads_away)


class ChaseOutcome(NamedTuple):
    """When one of those who flee is caught, and by whom."""

    quarry: str
    round: int | None = None  # in which they are caught, if ever
    pursuer: str = ""
    is_now: bool = False
    divider: str = ""  # what keeps a pursuer off, if nobody else ever catches them


class Chase(NamedTuple):
    """The forecast of a chase: an outcome for each of those who flee."""

    outcomes: Sequence[ChaseOutcome]  # the soonest first
    # While initiative could change them, those are the best for the quarry, and these are the worst.
    at_worst: Sequence[ChaseOutcome] = ()

    @property
    def figure(self) -> str:
        if self.at_worst:
            return "It depends on who moves first"
        first = self.outcomes[0]
        if first.round is None:
            return "Out of reach for now" if first.divider else "Never caught"
        return "Caught" if first.is_now else f"Caught in round {number(first.round)}"

    @property
    def lines(self) -> list[str]:
        """The forecast as sentences, for both ways that initiative may fall if that matters."""
        if not self.at_worst:
            return _sentences(self.outcomes)
        return [
            "If those who flee win the initiative:",
            *_sentences(self.outcomes),
            "If the pursuers win it:",
            *_sentences(self.at_worst),
        ]


def _sentences(outcomes: Sequence[ChaseOutcome]) -> list[str]:
    """Return some outcomes as sentences. Those caught in the same round by the same pursuer share one."""
    alike: dict[ChaseOutcome, list[str]] = {}
    for outcome in outcomes:
        alike.setdefault(outcome._replace(quarry=""), []).append(outcome.quarry)
    return [_told(outcome, listed(names, most=4)) for outcome, names in alike.items()]


def _told(outcome: ChaseOutcome, names: str) -> str:
    if outcome.divider:
        return f"{outcome.pursuer} cannot reach {names}, with {outcome.divider} between them."
    if outcome.round is None:
        return f"Nobody ever catches {names}."
    if outcome.is_now:
        return f"{outcome.pursuer} has caught up with {names}."
    return f"{outcome.pursuer} catches {names} in round {number(outcome.round)}."


def turns_to_close(
    gap: Fraction, pursuer: Sequence[Number], quarry: Sequence[Number], lead: int
) -> int | None:
    """Return how many turns the pursuer needs to close a gap; None if it never does.

    Each sequence gives the distance in each turn, and its last holds for ever. The quarry has `lead` turns
    before the pursuer's first.
    """
    turns = max(len(pursuer), len(quarry) - lead + 1, 1)
    chased, fled = (list(accumulate(speeds, initial=0)) for speeds in (pursuer, quarry))

    def gone(totals: Sequence[Number], speeds: Sequence[Number], turns: int) -> Number:
        listed_turns = min(max(turns, 0), len(speeds))
        return totals[listed_turns] + max(turns - listed_turns, 0) * speeds[-1]

    for turn in range(1, turns + 1):
        left = gap + gone(fled, quarry, lead + turn - 1) - gone(chased, pursuer, turn)
        if left <= 0:
            return turn
    gain = pursuer[-1] - quarry[-1]
    return turns + math.ceil(left / gain) if gain > 0 else None


def _gives_chase(turn: Turn[StateT]) -> bool:
    """Return whether one of the pursuing side is a pursuer: able to act, and not left with the baggage."""
    me = turn.me
    if me.is_baggage and me.intent.aim is not Aim.CLOSE:
        return False
    return turn.rules.can_act(turn)


def forecast(rules: TurnRules[StateT], scene: Scene[StateT]) -> Chase | None:
    """Return the forecast of a chase; None unless one side is fleeing and the other is there to follow.

    A grid has none: its edge and its walls would make nonsense of one.
    """
    if not isinstance(board := scene.board, Line):
        return None
    order = in_order(rules, scene)
    if not (unrolled := [who for who in order if who.takes_turns and rules.awaits_initiative(who)]):
        outcomes = _outcomes(rules, scene, board, order)
        return Chase(outcomes) if outcomes else None
    rolled = [who for who in order if not rules.awaits_initiative(who)]
    fleeing = [who for who in unrolled if who.side is scene.quarry]
    pursuing = [who for who in unrolled if who.side is not scene.quarry]
    at_best = _outcomes(rules, scene, board, [*fleeing, *rolled, *pursuing])
    at_worst = _outcomes(rules, scene, board, [*pursuing, *rolled, *fleeing])
    is_settled = {(one.quarry, one.round) for one in at_best} == {(one.quarry, one.round) for one in at_worst}
    return Chase(at_best, () if is_settled else at_worst) if at_best else None


def _outcomes(
    rules: TurnRules[StateT], scene: Scene[StateT], board: Line, order: Sequence[Combatant[StateT]]
) -> list[ChaseOutcome]:
    """Return what becomes of each who flees, the soonest caught first, if turns are taken in this order."""
    quarries: list[Runner] = []
    pursuers: list[Runner] = []
    has_idle_pursuers = False
    for place, who in enumerate(order):
        if scene.quarry and who.takes_turns and scene.drives(who):
            turn = Turn(rules, scene, who)
            if who.side is not scene.quarry and not _gives_chase(turn):
                has_idle_pursuers = True
                continue
            speeds = tuple(rules.speeds(turn))
            runner = Runner(
                who.name,
                who.at,
                next_round(rules, who),
                place,
                speeds,
                who.heading,
                rules.is_aloft(who),
                who.is_vessel,
                who.intent,
            )
            (quarries if who.side is scene.quarry else pursuers).append(runner)
    if not (quarries and (pursuers or has_idle_pursuers)):
        return []
    now, needed = round_of(rules, scene), cache(turns_to_close)  # foes are much alike

    def closing(gap: Fraction, one: Runner, other: Runner, *, head_on: bool) -> int | None:
        """Return the round in which a move of `one` closes the gap; None if none does."""
        lead = one.round - other.round
        if other.place < one.place:
            lead += 1
        turns = needed(
            gap, one.speeds, tuple(-speed for speed in other.speeds) if head_on else other.speeds, lead
        )
        return turns and one.round + turns - 1

    def outcome_for(quarry: Runner) -> ChaseOutcome:
        found = []
        for pursuer in pursuers:
            if pursuer.flees_from(quarry) or (quarry.is_aloft and not pursuer.is_aloft):
                continue
            is_hindered = not (pursuer.is_aloft or pursuer.is_vessel)
            if is_hindered and (divider := board.divider(pursuer.at, quarry.at)):
                found.append(ChaseOutcome(quarry.name, pursuer=pursuer.name, divider=divider.called))
                continue
            if (gap := abs(quarry.at - pursuer.at) - rules.reach) <= 0:
                return ChaseOutcome(quarry.name, now, pursuer.name, is_now=True)
            head_on = (pursuer.at - quarry.at) * quarry.heading > 0
            pairs = [(pursuer, quarry), (quarry, pursuer)] if head_on else [(pursuer, quarry)]
            found += [
                ChaseOutcome(quarry.name, round, pursuer.name)
                for pair in pairs
                if (round := closing(gap, *pair, head_on=head_on))
            ]
        return min(found, key=_soonest, default=ChaseOutcome(quarry.name))

    return sorted(map(outcome_for, quarries), key=_soonest)


def _soonest(outcome: ChaseOutcome) -> tuple[bool, int, bool, bool]:
    return outcome.round is None, outcome.round or 0, not outcome.is_now, not outcome.divider
