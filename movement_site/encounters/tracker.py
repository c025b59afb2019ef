"""All that an encounter's page shows to one seat."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from movement_site.encounters.drawing import Drawing, draw
from movement_site.encounters.forms.turns import ActionPanel
from movement_site.encounters.grid import GridDrawing
from movement_site.encounters.loading import LoadedEncounter
from movement_site.encounters.models import Combatant
from rules.calculators.inputs import Choice, Exact, Inputs, input_specs
from rules.encounters import chase, order, sides
from rules.encounters.board import Board
from rules.encounters.features import Feature
from rules.encounters.grid import Grid
from rules.encounters.intents import Aim
from rules.encounters.places import Place
from rules.encounters.scene import Combatant as Who
from rules.encounters.scene import Side
from rules.encounters.turn import Turn
from rules.text import words
from rules.text.units import Unit


class TurnOrderRow(NamedTuple):
    """One combatant in the order of turns."""

    who: Who[Any]
    marks: Sequence[str]
    is_current: bool
    has_gone: bool  # this round
    may_be_picked: bool  # by this seat, to act now in place of the current one
    place: str  # as its board names it


class FeatureInView(NamedTuple):
    """A feature, and its particulars in words."""

    feature: Feature
    text: str


class Secrets(NamedTuple):
    """What is hidden near a turn's moves, and the buttons that reveal it."""

    names: str
    buttons: Sequence[tuple[str, str]]  # what each reveals, in words and as its value


class Tracker:
    """The parts of an encounter's page, each worked out when the template asks for it."""

    aims = tuple(Aim)

    def __init__(
        self, loaded: LoadedEncounter, sent: ActionPanel | None = None, picked: int | None = None
    ) -> None:
        """`sent` is a panel to show as it was sent, if it is still open.

        `picked` is the id of the combatant to show, if turns go by side and it is one of those who may act.
        """
        self.loaded, self.sent = loaded, sent
        self.rules, self.scene, self.seat = loaded.rules, loaded.scene, loaded.seat
        self.round = order.round_of(self.rules, self.scene)
        self.ready = [] if loaded.encounter.ending else order.ready(self.rules, self.scene)
        self._ready_ids = {who.id for who in self.ready}
        picked = sent.who.id if sent and sent.who else picked
        self.current = min(
            self.ready,
            key=lambda who: (who.id != picked, not self.seat.may_edit(loaded.rows[who.id])),
            default=None,
        )
        self.awaited = order.awaited(self.rules, self.scene)

    def _panel(self, row: Combatant | None) -> ActionPanel | None:
        """Return the panel of a combatant, or with None the GM's, if the seat has options in it."""
        if not (self.seat.may_edit(row) if row else self.seat.is_gm):
            return None
        panel = self.sent if self.sent and self.sent.row == row else ActionPanel(self.loaded, row, {})
        return panel if panel.choices else None

    @cached_property
    def turn(self) -> ActionPanel | None:
        """The panel of the combatant whose turn it is."""
        return self._panel(self.loaded.rows[self.current.id]) if self.current else None

    @cached_property
    def calls(self) -> ActionPanel | None:
        """The GM's panel, of options that concern no one combatant."""
        return self._panel(None)

    @cached_property
    def _other_panels(self) -> list[ActionPanel]:
        able = (who for who in self.scene.active if who is not self.current and self.rules.may_react(who))
        return [panel for who in able if (panel := self._panel(self.loaded.rows[who.id]))]

    @property
    def questions(self) -> list[ActionPanel]:
        """The panels of those, besides the current one, who are being asked something."""
        return [panel for panel in self._other_panels if panel.answers]

    @property
    def reactions(self) -> list[ActionPanel]:
        """The panels of those who may act out of turn."""
        others = (panel for panel in self._other_panels if panel.row and panel.row.pk not in self._ready_ids)
        return [panel for panel in others if not panel.answers]

    @cached_property
    def order(self) -> list[TurnOrderRow]:
        return [
            TurnOrderRow(
                who,
                list(self._marks(who)),
                who is self.current,
                not who.takes_turns or order.next_round(self.rules, who) > self.round,
                who.id in self._ready_ids
                and who is not self.current
                and self.seat.may_edit(self.loaded.rows[who.id]),
                self.scene.board.name_of(who.at),
            )
            for who in order.in_order(self.rules, self.scene)
        ]

    def _marks(self, who: Who[Any]) -> Iterator[str]:
        """Yield short notes on a combatant's state."""
        if not who.takes_turns:
            yield "Out of action" if who.is_out else "Takes no turns"
            return
        if who.mover is not who.own:
            yield f"{'On' if self.scene.drives(who) else 'Carried on'} {who.mover.name}"
        if self.seat.is_gm and sides.has_order(self.rules, who):
            yield f"Will {who.intent.aim.label}"
        yield from self.rules.marks(Turn(self.rules, self.scene, who, who.id in self._ready_ids))

    @property
    def sides_to_act(self) -> dict[Side, bool]:
        """For the GM, whether each side that has anyone in it has a turn left in this round.

        The party is always first, so that its buttons stay where they are when the order of turns changes.
        """
        if not (self.seat.is_gm and self.current):
            return {}
        left = {who.side for who in sides.still_to_act(self.rules, self.scene)}
        present = {who.side for who in self.scene.active}
        return {side: side in left for side in Side if side in present}

    @property
    def can_repeat(self) -> bool:
        return sides.can_repeat(self.rules, self.scene)

    @property
    def can_go_on(self) -> bool:
        return sides.can_go_on(self.rules, self.scene)

    @property
    def fled_to_the_edge(self) -> dict[Side, str]:
        """The names of those whose flight the edge of the grid stops, for each side that has any."""
        return {
            side: words.listed([who.name for who in stopped], most=3)
            for side, stopped in sides.fled_to_the_edge(self.scene).items()
        }

    @property
    def lying_in_wait(self) -> str:
        """The names of the hidden who hold when their side is given an order."""
        return words.listed([who.name for who in sides.lying_in_wait(self.scene)], most=3)

    @cached_property
    def revealable(self) -> set[int]:
        """The ids of the combatants who are hidden here, and not on the roster."""
        return {pk for pk, row in self.loaded.rows.items() if row.hidden and not self.loaded.encounter.ending}

    @property
    def may_reorder(self) -> bool:
        return self.seat.is_gm and self.rules.precedence is None and not self.loaded.encounter.ending

    @property
    def current_marks(self) -> Sequence[str]:
        return next((line.marks for line in self.order if line.is_current), ())

    @property
    def gap(self) -> str:
        """A sentence on the distance between the two nearest enemies."""
        gap = self.scene.gap
        if gap is None:
            return ""
        has_met = gap <= self.scene.board.melee_distance(self.rules.reach)
        return (
            "The sides have met."
            if has_met
            else f"The sides are {self.rules.unit_on(self.scene.board).text(gap)} apart."
        )

    @property
    def secrets_in_reach(self) -> Secrets | None:
        """The hidden features and enemies that this turn's moves could reach.

        They are for the GM, since what is hidden stops nobody who is in sight.
        """
        if not (self.turn and self.current) or self.current.hidden or self.scene.public is self.scene:
            return None
        board, panel = self.scene.board, self.turn
        reached = [*map(Place, panel.path or panel.reach)] or [
            option.to for option in panel.options if option.to is not None
        ]
        passed = [self.current.at, *reached]
        hidden = [enemy for enemy in self.scene.enemies_of(self.current) if enemy.hidden]
        met = board.passed_by(passed, {enemy.at for enemy in hidden})
        features = [feature for feature in board.features_touched(passed) if feature.hidden]
        enemies = [enemy for enemy in hidden if enemy.at in met]
        buttons = [(feature.called, f"features {feature.id}") for feature in features]
        if own := [enemy for enemy in enemies if enemy.id in self.revealable]:
            ids = " ".join(str(enemy.id) for enemy in own)
            buttons.append((words.listed([enemy.name for enemy in own], most=3), f"combatants {ids}"))
        names = [*(feature.called for feature in features), *(enemy.name for enemy in enemies)]
        return Secrets(words.listed(names), buttons) if names else None

    @cached_property
    def chase(self) -> chase.Chase | None:
        return chase.forecast(self.rules, self.scene)

    @property
    def facts(self) -> list[tuple[str, str]]:
        return list(self.rules.facts(self.scene))

    @property
    def switch_notes(self) -> list[str]:
        return list(self.rules.switch_notes(self.scene)) if self.seat.is_gm else []

    @property
    def drawing(self) -> Drawing:
        return draw(self.scene, self.current)

    @property
    def grid(self) -> GridDrawing:
        own = {who.id for who in self.ready if self.seat.may_edit(self.loaded.rows[who.id])}
        return GridDrawing(self.loaded, self.current, own if len(own) > 1 else (), self.turn)

    @property
    def features_in_view(self) -> list[FeatureInView]:
        """The features on the board, and on the line from left to right."""
        features = sorted(self.scene.board.features, key=lambda feature: feature.start)
        is_on_grid = self.loaded.encounter.is_on_grid
        if is_on_grid and not self.seat.is_gm:  # a brush that has not been used is not there yet
            features = [feature for feature in features if feature.cells]
        return [
            FeatureInView(feature, " · ".join(_particulars(feature, self.scene.board, self.rules.unit)))
            for feature in features
        ]


def _particulars(feature: Feature, board: Board, unit: Unit) -> Iterator[str]:
    """Yield where a feature is, and each detail that is set."""
    start, end = words.numbers(feature.start, feature.end)
    if isinstance(board, Grid):
        where = f"in {words.count(len(feature.cells), 'cell')}"
    else:
        where = (
            f"from {start} to {end} {unit.many}"
            if feature.kind.has_length
            else f"at {board.name_of(feature.start)}"
        )
    yield f"{feature.kind.label} {where}" if feature.name else where.capitalize()
    schema: type[Inputs] = type(feature.details)
    for name, spec in input_specs(schema).items():
        if value := getattr(feature.details, name):
            if isinstance(spec, Exact):
                yield f"{spec.label} {words.number(value)} {spec.unit}".strip()
            else:
                yield spec.options[value] if isinstance(spec, Choice) else spec.label
