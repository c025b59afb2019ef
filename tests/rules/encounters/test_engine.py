"""What holds in every system."""

import json
from fractions import Fraction
from random import Random

import pytest

from rules.calculators.inputs import to_json
from rules.encounters import chase, engine
from rules.encounters.features import LINE_KINDS
from rules.encounters.places import FURTHEST
from rules.encounters.scene import Side
from rules.loads.stats import Kind
from tests.rules.encounters.scenes import Fight, whose_turn
from tests.rules.helpers import adnd, becmi, id_of, seeded_dice, system24, wfrp1, wfrp2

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
    for kind in random.choices(LINE_KINDS, k=6):
        fight.place(
            kind, random.randint(-5, 25), Fraction(random.randint(1, 12), 2) if kind.has_length else 1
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
            open_to = {
                combatant.name: fight.options(combatant.name, limit) for combatant in fight.scene.active
            }
            if not (
                offered := [(who, option) for who, found in open_to.items() for option in found.values()]
            ):
                continue  # a flyer that is asked to go too slowly
            who, option = random.choice(offered)
            action, dice_roller = engine.Action(id_of(who), option.key, limit=limit), seeded_dice(step)
            fight.scene = engine.act(fight.rules, fight.scene, action, dice_roller).scene
            assert bool(dice_roller.throws) == option.has_dice
            state = fight[who].state
            assert (
                type(state)(**json.loads(json.dumps({key: to_json(value) for key, value in state}))) == state
            )
            assert all(fight.marks(who))
            chase.forecast(fight.rules, fight.scene), fight.facts
            done.add(option.key)
    assert len(done) > 8


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_what_is_hidden_changes_nothing_for_those_in_sight(game):
    def offers(fight):
        return [
            (option.label, option.figure, option.odds, option.note)
            for option in fight.options("Ann").values()
        ]

    plain = started(Fight(game).add("Ann").foe("Orc", 500))
    secret = (
        Fight(game).foe("Spy", 1, hidden=True).add("Snail", hidden=True, gear=2000).add("Ann").foe("Orc", 500)
    )
    started(secret.place("gap", 0, 3, hidden=True))
    assert (secret.now, offers(secret)) == ((1, "Spy"), offers(plain))
    secret.do("end", by="Ann")
    assert (secret.now, whose_turn(secret.rules, secret.scene.public).name) == ((1, "Spy"), "Orc")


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
        return Fight(wfrp1, Side.PARTY).add("Ann", gap, state={"rounds_run": 2}).foe("Orc", 0).chase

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
    ids=lambda value: repr(value) if value in GAMES else "",
)
def test_the_forecast_is_what_happens_when_the_chase_is_played(game, keys, slow, gap):
    fast = {"dexterity": 24} if game is adnd else {}
    fight = started(Fight(game, Side.PARTY).add("Ann", gap, **slow).foe("Orc", 0, **fast))
    foretold = {*fight.chase}
    while fight["Ann"].at - fight["Orc"].at > fight.rules.reach:
        foretold |= {*fight.chase}
        round = fight.now[0]
        for key in keys:
            fight.do(key)
    assert foretold == {f"Orc catches Ann in round {round}."}
    assert round > 5
    assert fight.chase == ["Orc has caught up with Ann."]


def test_whoever_is_in_melee_has_been_caught():
    assert started(Fight(wfrp2, Side.PARTY).add("Ann", 2).foe("Orc", 0)).chase == [
        "Orc has caught up with Ann."
    ]
    assert started(Fight(wfrp2, Side.PARTY).add("Ann", 3).foe("Orc", 0)).chase == ["Nobody ever catches Ann."]


@pytest.mark.parametrize(("at", "round"), [(120, 1), (240, 1), (241, 2), (480, 2), (481, 3)])
def test_one_who_flees_towards_a_pursuer_meets_them(at, round):
    """Each runs 120 ft a round, whichever goes first."""
    met = [f"Orc catches Ann in round {round}."]
    assert Fight(becmi, Side.PARTY).add("Ann").foe("Orc", at).chase == met
    assert Fight(becmi, Side.PARTY).foe("Orc", at).add("Ann").chase == met


def test_only_a_flyer_catches_one_who_is_aloft():
    aloft = {"state": {"height": 10}}
    fight = Fight(wfrp1, Side.PARTY).add("Ann", 10, flyer="hoverer", **aloft).foe("Orc", 0)
    assert fight.chase == ["Nobody ever catches Ann."]
    assert fight.foe("Harpy", 0, flyer="swooper", **aloft).chase == ["Harpy catches Ann in round 1."]


@pytest.mark.parametrize(("game", "mark"), [(wfrp2, "In melee with Orc"), (system24, "Next to Orc")], ids=str)
def test_nobody_is_next_to_an_enemy_through_a_door(game, mark):
    fight = started(Fight(game).add("Ann").foe("Orc", 1))
    assert mark in fight.place("door", 1).marks("Ann")
    assert mark not in fight.place("door", 0).marks("Ann")


@pytest.mark.parametrize(
    ("game", "stats"), [(wfrp1, {"can_swim": True}), (system24, {})], ids=["wfrp1", "24"]
)
def test_a_swimmer_must_climb_out_of_a_gap_unless_the_water_leads_on(game, stats):
    def offered(water):
        fight = Fight(game).add("Ann", 1, **stats).place("gap", 0, 2).place("water", 0, water)
        return {"swim-right", "climb-right"} & fight.options().keys()

    assert (offered(2), offered(9)) == ({"climb-right"}, {"swim-right", "climb-right"})


def test_nobody_is_caught_through_a_closed_gate():
    fight = started(Fight(wfrp2, Side.PARTY).add("Ann", 1).foe("Orc", 0).place("door", 0, name="the gate"))
    assert fight.chase == ["Orc cannot reach Ann, with the gate between them."]
    assert chase.forecast(fight.rules, fight.scene).figure == "Out of reach for now"


@pytest.mark.parametrize(
    ("game", "stats", "water"),
    [
        (wfrp1, {}, True),
        (wfrp1, {"wounds_lost": 7}, False),
        (wfrp2, {"wounds_lost": 11}, False),
        (adnd, {"damage": 8}, False),
    ],
    ids=["drowning", "wfrp1", "wfrp2", "adnd"],
)
def test_a_pursuer_who_cannot_act_catches_nobody(game, stats, water):
    fight = started(
        Fight(game, Side.PARTY).add("Ann", 1, **({"can_swim": True} if water else {})).foe("Orc", 1, **stats)
    )
    assert (fight.place("water", 0, 5) if water else fight).chase == ["Nobody ever catches Ann."]


@pytest.mark.parametrize("game", [wfrp1, system24], ids=repr)
def test_an_animal_climbs_no_rope_with_or_without_a_rider(game):
    fight = Fight(game).place("wall", 0, height=5, surface="rope")
    fight.bring(game.bearer("Nag", "mule"))
    assert fight.add("Ann", on="Nag").why_not("climb-right") == "Nag has no hands to climb with."
