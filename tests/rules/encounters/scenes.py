"""Plays an encounter by name, with loaded dice."""

from dataclasses import replace
from fractions import Fraction
from functools import partial

import pytest

from rules.calculators.calculator import with_readings
from rules.encounters import chase, engine, order, sides
from rules.encounters.cells import CellShape, Paper
from rules.encounters.features import THICKNESS, Feature, FeatureKind
from rules.encounters.grid import Grid
from rules.encounters.intents import Aim
from rules.encounters.line import Line
from rules.encounters.places import LEFT, RIGHT
from rules.encounters.scene import Combatant, Scene, Side
from rules.encounters.turn import Turn
from rules.text.refusals import Refused
from tests.rules.helpers import fixed_dice, id_of

WHAT_A_GROUP_IS = "Allies within 4 yards of each other keep to the speed of their slowest."


def whose_turn(rules, scene):
    return next(iter(order.ready(rules, scene)), None)


class Fight:
    def __init__(self, game, quarry=None, readings=None, **setting):
        self.game, self.rules = game, game.system.rounds
        ruleset = with_readings(game.system.ruleset, game.system.switches, readings)
        self.scene = Scene(
            game.party(), [], Line([], self.rules.unit), self.rules.setting(**setting), quarry, ruleset
        )

    def bring(self, bearer):
        self.scene = self.scene.with_bearers([*self.scene.party.bearers.values(), bearer])

    def add(
        self, name, at=0, type="human", *, side=Side.PARTY, heading=RIGHT, hidden=False, state=(), **stats
    ):
        self.bring(self.game.bearer(name, type, **stats))
        state = self.rules.state(**dict(state))
        who = Combatant(
            id_of(name),
            id_of(name),
            self.scene.party,
            side,
            self.place_named(at),
            state,
            heading,
            hidden=hidden,
        )
        self.scene = replace(self.scene, combatants=[*self.scene.combatants, who]).gathered()
        return self

    def place_named(self, at):
        return Fraction(self.cells(at)[0] if isinstance(at, str) else at)

    def foe(self, name, at, type="human", **more):
        return self.add(
            name, at, type, side=Side.FOES, **{"heading": RIGHT if self.scene.quarry else LEFT, **more}
        )

    def place(self, kind, start, length=THICKNESS, *, name="", hidden=False, **details):
        kind, features = FeatureKind(kind), self.scene.board.features
        given = self.rules.features[kind](**details)
        feature = Feature(len(features), kind, Fraction(start), Fraction(length), given, name, hidden)
        self.scene = replace(self.scene, board=replace(self.scene.board, features=[*features, feature]))
        return self

    def __getitem__(self, name):
        return self.scene.find(id_of(name))

    @property
    def now(self):
        who = whose_turn(self.rules, self.scene)
        return order.round_of(self.rules, self.scene), who and who.name

    def open_to(self, name=None):
        return engine.Offer(order.turn_of(self.rules, self.scene, self[name or self.now[1]]))

    def cells(self, names):
        return self.scene.board.paper.read(names) if names else ()

    def options(self, name=None, limit=None, to=""):
        offered = self.open_to(name).options(limit, self.cells(to))
        return {option.key: option for option in offered if not option.barred}

    def offer(self, key, **asked):
        option = self.options(**asked)[key]
        return option.figure, option.odds

    def attempt(self, key, *faces, by=None, limit=None, to="", call=False, **given):
        action = engine.Action(None if call else id_of(by or self.now[1]), key, given, limit, self.cells(to))
        result = engine.act(self.rules, self.scene, action, dice_roller := fixed_dice(faces))
        assert sum(len(throw.dice) for throw in dice_roller.throws) == len(faces)
        return result

    def do(self, key, *faces, **how):
        """Returns what is told of it."""
        played = self.attempt(key, *faces, **how)
        assert isinstance(played, engine.Played), played
        self.scene = played.scene
        return " ".join(action_result.text for action_result in played.action_results)

    def tell(self, side, aim, *faces, **how):
        """Gives a side an order, or with no side repeats the round, and returns what is told."""
        step = partial(sides.order_side, side=Side(side), aim=Aim(aim), **how) if side else sides.repeat_round
        self.scene, results = step(self.rules, self.scene, fixed_dice(faces))
        return [result.text for result in results]

    def why_not(self, key, **how):
        with pytest.raises(Refused) as refusal:
            self.attempt(key, **how)
        return str(refusal.value)

    def marks(self, name):
        who = self[name]
        return list(self.rules.marks(Turn(self.rules, self.scene, who, name == self.now[1])))

    @property
    def facts(self):
        return dict(self.rules.facts(self.scene))

    @property
    def chase(self):
        return chase.forecast(self.rules, self.scene).lines


LEGEND = {"#": "solid", ":": "rough", "D": "door", "~": "water", "O": "gap"}


class GridFight(Fight):
    """A fight on a grid that is drawn as text. `more` gives other letters, each a kind and its details."""

    def __init__(self, game, *rows, shape=CellShape.SQUARES, more=(), **options):
        super().__init__(game, **options)
        paper, features = Paper(shape, len(rows[0]), len(rows)), []
        for letter, (kind, details) in (
            {key: (kind, {}) for key, kind in LEGEND.items()} | dict(more)
        ).items():
            cells = {
                shape.cell_at(x, y)
                for y, row in enumerate(rows)
                for x, found in enumerate(row)
                if found == letter
            }
            details, kind = dict(details), FeatureKind(kind)
            hidden = details.pop("hidden", False)
            if cells:
                given = self.rules.features[kind](**details)
                features.append(
                    Feature(
                        len(features), kind, Fraction(0), Fraction(0), given, "", hidden, frozenset(cells)
                    )
                )
        self.scene = replace(self.scene, board=Grid(features, paper, Fraction(self.rules.cell)))

    def where(self, name):
        return self.scene.board.name_of(self[name].at)

    def path(self, key, to):
        return " ".join(map(self.scene.board.shape.name_of, self.options(to=to)[key].path))

    def shaded(self, name=None):
        """Each row, with 1 to move and still strike, 2 to move only, 3 to run, and @ for the mover."""
        offer, paper = self.open_to(name), self.scene.board.paper
        marks = {cell: str(effort.value) for cell, effort in offer.reach.cells.items()} | {
            offer.turn.me.at: "@"
        }
        return [
            "".join(marks.get(paper.shape.cell_at(x, y), ".") for x in range(paper.columns))
            for y in range(paper.rows)
        ]
