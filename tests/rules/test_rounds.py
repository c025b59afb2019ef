"""What holds in every system."""

import json
from fractions import Fraction
from random import Random

import pytest

from rules.inputs import to_json
from rules.rounds import chase, engine
from rules.rounds.scene import Side
from rules.rounds.track import FURTHEST, Ground
from rules.stats import Kind
from tests.rules.helpers import adnd, becmi, id_of, seeded_cup, system24, wfrp1, wfrp2
from tests.rules.rounds_table import Fight

GAMES = [wfrp1, wfrp2, adnd, system24, becmi]
ODD_STATS = {
    wfrp1: [{"flyer": "lander"}, {"flyer": "hoverer"}, {"can_swim": True}, {"movement": 0}, {"movement": 20}],
    wfrp2: [{"movement": 0}, {"plate": True}],
    adnd: [{"gear": 500}, {"rate": 1000}],
    system24: [{"immobilized": True}, {"pack": "heavy"}, {"stamina": -1000}],
    becmi: [{"gear": 900}, {"gear": 9000}],
}


def started(fight):
    if fight.rules.awaited(fight.scene):
        fight.do("initiative", *[5] * len(fight.scene.combatants), call=True)
    return fight


def random_fight(game, random):
    fight = Fight(game, random.choice([None, *Side]))
    for number in range(4):
        name, kind = f"No. {number}", random.choice([Kind.CHARACTER, *Kind])
        type, stats = random.choice([*game.system.catalogues[kind].listings]), {}
        if kind is Kind.CHARACTER:
            stats = random.choice([{}, *ODD_STATS[game]])
        elif random.random() < 0.5:
            fight.bring(game.bearer(f"Under {name}", type))
            type, stats = "human", {"on": f"Under {name}"}
        fight.add(name, random.randint(0, 20), type, side=random.choice([*Side]), **stats)
    for ground in random.choices([*Ground], k=6):
        fight.place(
            ground, random.randint(-5, 25), Fraction(random.randint(1, 12), 2) if ground.has_length else 1
        )
    return started(fight)


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_whatever_is_offered_can_be_done_and_stored_and_nobody_is_ever_stuck(game):
    done = set()
    for seed in range(10):
        random = Random(seed)
        fight = random_fight(game, random)
        for step in range(20):
            if not (name := fight.now[1]):
                break
            assert fight.options(), (seed, name)
            limit = random.choice([None, None, Fraction(random.randint(1, 40), 3)])
            open_to = {each.name: fight.options(each.name, limit) for each in fight.scene.active}
            if not (offered := [(who, each) for who, found in open_to.items() for each in found.values()]):
                continue  # a flyer that is asked to go too slowly
            who, option = random.choice(offered)
            action, cup = engine.Action(id_of(who), option.key, limit=limit), seeded_cup(step)
            fight.scene = engine.act(fight.rules, fight.scene, action, cup).scene
            assert bool(cup.throws) == option.has_dice
            memory = fight[who].memory
            assert (
                type(memory)(**json.loads(json.dumps({key: to_json(each) for key, each in memory}))) == memory
            )
            assert all(fight.marks(who))
            chase.forecast(fight.rules, fight.scene), fight.facts
            done.add(option.key)
    assert len(done) > 8


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_what_is_hidden_changes_nothing_for_those_in_sight(game):
    def offers(fight):
        return [(each.label, each.figure, each.odds, each.note) for each in fight.options("Ann").values()]

    plain = started(Fight(game).add("Ann").foe("Orc", 500))
    secret = (
        Fight(game).foe("Spy", 1, hidden=True).add("Snail", hidden=True, gear=2000).add("Ann").foe("Orc", 500)
    )
    started(secret.place("gap", 0, 3, hidden=True))
    assert (secret.now, offers(secret)) == ((1, "Spy"), offers(plain))
    secret.do("end", by="Ann")
    assert (secret.now, engine.whose_turn(secret.rules, secret.scene.public).name) == ((1, "Spy"), "Orc")


def test_a_move_stops_at_an_enemy_and_at_the_end_of_the_track():
    assert Fight(becmi).add("Ann").foe("Orc", 50).do("running-right") == "Ann: Runs 50 ft, to Orc."
    assert Fight(becmi).add("Ann", FURTHEST - 5).options()["running-right"].to == FURTHEST


def test_the_slowest_is_caught_first_and_the_fastest_never():
    fight = Fight(wfrp1, Side.PARTY).add("Elf", 60, movement=5).add("Dwarf", 50, movement=3).foe("Orc", 0)
    assert fight.chase == ["Orc catches Dwarf in round 4.", "Nobody ever catches Elf."]


def test_a_pursuer_who_acts_first_needs_only_reach_the_quarry():
    assert Fight(becmi, Side.PARTY).foe("Orc", 0).add("Ann", 120).chase == ["Orc catches Ann in round 1."]
    assert Fight(becmi, Side.PARTY).add("Ann", 120).foe("Orc", 0).chase == ["Nobody ever catches Ann."]


def test_a_fresh_runner_gains_on_a_tired_one_only_for_a_while():
    def outcome(gap):
        return Fight(wfrp1, Side.PARTY).add("Ann", gap, memory={"rounds_run": 2}).foe("Orc", 0).chase

    # 2 yards a round for 47 rounds, 1 in the next, and then both are down to 16.
    assert (outcome(95), outcome(96)) == (["Orc catches Ann in round 48."], ["Nobody ever catches Ann."])


@pytest.mark.parametrize(
    ("game", "keys", "slow", "gap"),
    [
        (wfrp1, ["running-right"], {"movement": 3}, 200),
        (wfrp2, ["run-right"], {"movement": 3}, 45),
        (adnd, ["running-right"], {"armour": "chain", "dexterity": 24}, 14),
        (system24, ["sprint-right", "end"], {"armour": "heavy"}, 15),
        (becmi, ["running-right"], {"gear": 500}, 400),
    ],
    ids=lambda each: repr(each) if each in GAMES else "",
)
def test_the_forecast_is_what_happens_when_the_chase_is_played(game, keys, slow, gap):
    fast = {"dexterity": 24} if game is adnd else {}
    fight = started(Fight(game, Side.PARTY).add("Ann", gap, **slow).foe("Orc", 0, **fast))
    foretold = {*fight.chase}
    while fight["Orc"].at < fight["Ann"].at:
        foretold |= {*fight.chase}
        round = fight.now[0]
        for key in keys:
            fight.do(key)
    assert (foretold, round > 5) == ({f"Orc catches Ann in round {round}."}, True)
    assert fight.chase == ["Orc has caught up with Ann."]
