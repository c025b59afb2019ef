"""Plays an encounter by name, with loaded dice."""

from dataclasses import replace
from fractions import Fraction

import pytest

from rules.calculators.calculator import with_readings
from rules.encounters import chase, engine
from rules.encounters.scene import Combatant, Scene, Side
from rules.encounters.track import LEFT, RIGHT, THICKNESS, Feature, FeatureKind
from rules.encounters.turn import Turn
from rules.text.refusals import Refused
from tests.rules.helpers import fixed_dice, id_of


class Fight:
    def __init__(self, game, quarry=None, readings=None, **setting):
        self.game, self.rules = game, game.system.rounds
        ruleset = with_readings(game.system.ruleset, game.system.switches, readings)
        self.scene = Scene(game.party(), [], [], self.rules.setting(**setting), quarry, ruleset)

    def bring(self, bearer):
        self.scene = self.scene.with_bearers([*self.scene.party.bearers.values(), bearer])

    def add(
        self, name, at=0, type="human", *, side=Side.PARTY, heading=RIGHT, hidden=False, state=(), **stats
    ):
        self.bring(self.game.bearer(name, type, **stats))
        state = self.rules.state(**dict(state))
        who = Combatant(
            id_of(name), id_of(name), self.scene.party, side, Fraction(at), state, heading, hidden=hidden
        )
        self.scene = replace(self.scene, combatants=[*self.scene.combatants, who]).gathered()
        return self

    def foe(self, name, at, type="human", **more):
        return self.add(
            name, at, type, side=Side.FOES, **{"heading": RIGHT if self.scene.quarry else LEFT, **more}
        )

    def place(self, kind, start, length=THICKNESS, *, name="", hidden=False, **details):
        kind, features = FeatureKind(kind), self.scene.features
        given = self.rules.features[kind](**details)
        feature = Feature(len(features), kind, Fraction(start), Fraction(length), given, name, hidden)
        self.scene = replace(self.scene, features=[*features, feature])
        return self

    def __getitem__(self, name):
        return self.scene.find(id_of(name))

    @property
    def now(self):
        who = engine.whose_turn(self.rules, self.scene)
        return engine.round_of(self.rules, self.scene), who and who.name

    def options(self, name=None, limit=None):
        turn = engine.turn_of(self.rules, self.scene, self[name or self.now[1]], limit)
        return {option.key: option for option in engine.options(turn) if not option.barred}

    def offer(self, key, **asked):
        option = self.options(**asked)[key]
        return option.figure, option.odds

    def attempt(self, key, *faces, by=None, limit=None, call=False, **given):
        action = engine.Action(None if call else id_of(by or self.now[1]), key, given, limit)
        result = engine.act(self.rules, self.scene, action, dice_roller := fixed_dice(faces))
        assert sum(len(throw.dice) for throw in dice_roller.throws) == len(faces)
        return result

    def do(self, key, *faces, **how):
        """Returns what is told of it."""
        played = self.attempt(key, *faces, **how)
        assert isinstance(played, engine.Played), played
        self.scene = played.scene
        return " ".join(action_result.text for action_result in played.action_results)

    def why_not(self, key, **how):
        with pytest.raises(Refused) as refusal:
            self.attempt(key, **how)
        return str(refusal.value)

    def marks(self, name):
        who = self[name]
        return list(self.rules.marks(Turn(self.rules, self.scene, who, who.heading, name == self.now[1])))

    @property
    def facts(self):
        return dict(self.rules.facts(self.scene))

    @property
    def chase(self):
        return chase.forecast(self.rules, self.scene).lines
