"""Shorthands for asking calculators, and for building rosters whose entries are linked by name."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import count, product
from random import Random
from zlib import crc32

from rules.calculators.rolling import DiceRoller, WaitingForDie
from rules.journeys import itinerary
from rules.loads.gear import Stack, loads, to_thousandths
from rules.loads.group_speed import GroupSpeed
from rules.loads.outfit import Outfit
from rules.loads.party import Bearer, Party
from rules.systems.adnd.system import ADND
from rules.systems.becmi.system import BECMI
from rules.systems.system24.system import SYSTEM24
from rules.systems.wfrp1.system import WFRP1
from rules.systems.wfrp2.system import WFRP2

COMPANY, OTHERS = 1, 2


def id_of(name):
    return None if name is None else crc32(name.encode())


def sample_stacks(items, ids, inside=None):
    for item in items:
        listed, id = item.equipment, next(ids)
        state, weight = item.state or listed.state, to_thousandths(listed.weight)
        yield Stack(id, 0, inside, state, item.quantity, weight, listed.counts_as, listed.is_magic)
        yield from sample_stacks(item.contents, ids, id)


class Game:
    """A rule system, with shorthands for its calculators, bearers and legs."""

    def __init__(self, system):
        self.system = system

    def __repr__(self):
        return self.system.slug

    def with_tables(self, **tables):
        """The same game under house rules, which are given as the API takes them."""
        return Game(self.system.under(self.system.read_ruleset(tables)))

    def answer(self, slug, readings=None, **given):
        calculator = self.system.calculator(slug)
        return calculator.answer(calculator.inputs(**given), readings)

    def ask(self, slug, readings=None, **given):
        return self.answer(slug, readings, **given).result

    def roll(self, slug, *faces, readings=None, **given):
        """What comes of dice that show these faces, all of which must be used."""
        calculator, dice_roller = self.system.calculator(slug), fixed_dice(faces)
        outcome = calculator.outcome(calculator.inputs(**given), readings, dice_roller)
        assert sum(len(throw.dice) for throw in dice_roller.throws) == len(faces)
        return outcome

    def rolled_odds(self, slug, measure, readings=None, **given):
        """The odds of some measure of the outcome, by rolling it in every way that it can go."""
        calculator = self.system.calculator(slug)
        inputs = calculator.inputs(**given)
        return odds_by_rolling(lambda dice_roller: measure(calculator.outcome(inputs, readings, dice_roller)))

    def bearer(self, name, type, gear=0, *, on=None, pulling=None, group=COMPANY, **stats):
        kind, catalogue = next(pair for pair in self.system.catalogues.items() if type in pair[1].listings)
        figures = catalogue.stats(type, stats)
        return Bearer(
            id_of(name), name, kind, figures, Fraction(gear), id_of(on), id_of(pulling), group, type
        )

    def equipped(self, name, type, *stacks, on=None, pulling=None, group=COMPANY, **stats):
        """A bearer whose load and stats follow from these stacks."""
        bare = self.bearer(name, type, on=on, pulling=pulling, group=group, **stats)
        own = [stack._replace(bearer=bare.id) for stack in stacks]
        outfit = Outfit(self.system.catalogues[bare.kind], type, stats, stacks=own)
        return replace(bare, stats=outfit.stats, gear=loads(own).get(bare.id, Fraction(0)), outfit=outfit)

    def sample_bearer(self, entry, group):
        """One of the sample's entries, with its gear."""
        links = {"on": entry.carried_by or None, "pulling": entry.hitched_to or None, "group": group}
        return self.equipped(
            entry.name, entry.type, *sample_stacks(entry.items, count(1)), **links, **entry.stats
        )

    def team(self, vehicle, type, heads):
        return [self.bearer(f"{type} {head}", type, pulling=vehicle) for head in range(heads)]

    def party(self, *bearers):
        return Party(bearers, self.system.weight_unit)

    def loaded(self, first, *others):
        """Return the first of these bearers, loaded with its gear and its riders."""
        return self.party(first, *others).loaded_bearers[first.id]

    def group_speed(self, *bearers):
        return GroupSpeed.of(self.party(*bearers).leaders(COMPANY))

    def leg(self, kind, *, name="", group=COMPANY, vessel=None, extra_load=0, **fields):
        leg = self.system.leg_kinds[kind](**fields)
        return itinerary.PlannedLeg(leg, group, name, vessel, Fraction(extra_load))

    def plan(self, bearers, *legs, **options):
        return itinerary.plan(
            self.party(*bearers), legs, self.system.travel_options(**options), self.system.ruleset
        )


becmi = Game(BECMI)
wfrp1 = Game(WFRP1)
wfrp2 = Game(WFRP2)
adnd = Game(ADND)
system24 = Game(SYSTEM24)


def origin_of(words, steps):
    """Where the one step that holds these words says that it comes from."""
    (step,) = [step for step in steps if words in step.text]
    return step.origin


def hazards(leg):
    return {hazard.label: hazard.chance for hazard, _ in leg.hazards}


def at_least_once(leg):
    return {hazard.label: chance for hazard, chance in leg.hazards}


def enumerated(outcome, *sides):
    """The odds of an outcome, by going through every way that dice with these sides can land."""
    outcomes = [outcome(*roll) for roll in product(*(range(1, most + 1) for most in sides))]
    return {value: Fraction(outcomes.count(value), len(outcomes)) for value in set(outcomes)}


def seeded_dice(seed):
    """Return a dice roller whose random faces are the same for the same seed."""
    random = Random(seed)
    return DiceRoller(lambda key, sides: random.randint(1, sides))


def fixed_dice(faces):
    """Return a dice roller that shows these faces in turn, and then waits for a die."""
    left = iter(faces)
    return DiceRoller(lambda key, sides: next(left, None))


def odds_by_rolling(play, faces=()):
    """The odds of what `play` returns, where one die may call for others."""
    dice_roller = fixed_dice(faces)
    try:
        return {play(dice_roller): Fraction(1)}
    except WaitingForDie:
        sides = next(die.sides for die in dice_roller.throws[-1].dice if die.face is None)
    odds = Counter()
    for face in range(1, sides + 1):
        odds.update({value: share / sides for value, share in odds_by_rolling(play, (*faces, face)).items()})
    return dict(odds)
