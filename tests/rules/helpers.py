"""Shorthands for asking calculators, and for building rosters whose entries are linked by name."""

from fractions import Fraction
from itertools import product
from zlib import crc32

from rules import itinerary
from rules.march import March
from rules.party import Bearer, Party
from rules.registry import SYSTEMS

COMPANY, OTHERS = 1, 2


def id_of(name):
    return None if name is None else crc32(name.encode())


class Game:
    def __init__(self, slug):
        self.system = SYSTEMS[slug]

    def __repr__(self):
        return self.system.slug

    def answer(self, slug, readings=None, **given):
        calculator = self.system.calculator(slug)
        return calculator.answer(calculator.inputs(**given), readings)

    def ask(self, slug, readings=None, **given):
        return self.answer(slug, readings, **given).result

    def bearer(self, name, type, gear=0, *, on=None, pulling=None, group=COMPANY, **stats):
        kind, catalogue = next(pair for pair in self.system.catalogues.items() if type in pair[1].listings)
        figures = catalogue.stats(type, stats)
        return Bearer(id_of(name), name, kind, figures, Fraction(gear), id_of(on), id_of(pulling), group)

    def team(self, vehicle, type, heads):
        return [self.bearer(f"{type} {head}", type, pulling=vehicle) for head in range(heads)]

    def party(self, *bearers):
        return Party(bearers, self.system.weight_unit)

    def standing(self, first, *others):
        """How the first of these bearers stands."""
        return self.party(first, *others).standings[first.id]

    def march(self, *bearers):
        return March.of(self.party(*bearers).leaders(COMPANY))

    def leg(self, kind, *, name="", group=COMPANY, vessel=None, extra_load=0, **fields):
        leg = self.system.leg_kinds[kind](**fields)
        return itinerary.PlannedLeg(leg, group, name, vessel, Fraction(extra_load))

    def plan(self, bearers, *legs, **options):
        return itinerary.plan(self.party(*bearers), legs, self.system.travel_options(**options))


becmi = Game("becmi")
wfrp1 = Game("wfrp1")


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
