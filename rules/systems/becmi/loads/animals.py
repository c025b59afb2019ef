"""The book's table of animals, from which the catalogue of mounts starts."""

from typing import NamedTuple

from rules.calculators.calculator import Switch


class Animal(NamedTuple):
    """One row of the animal table. Weights are in cn, and the price in gp."""

    label: str
    price: int
    capacity: int
    feet_per_turn: int
    body: int
    flying_feet_per_turn: int = 0


ANIMALS = {
    "riding_horse": Animal("Riding horse", 75, 3000, 240, 10_000),
    "war_horse": Animal("War horse", 250, 4000, 120, 10_000),
    "draught_horse": Animal("Draught horse", 40, 4500, 90, 10_000),
    "mule": Animal("Mule", 30, 3000, 120, 8000),
    "pony": Animal("Pony", 35, 2000, 210, 5000),
    "camel": Animal("Camel", 100, 3000, 150, 12_000),
    "pegasus": Animal("Pegasus", 0, 3000, 240, 10_000, flying_feet_per_turn=480),
    "unicorn": Animal("Unicorn", 0, 2000, 240, 10_000),
}

MULE_ROUND_RATE = Switch(
    "mule_round_rate",
    "The mule’s speed a round",
    {"corrected": "40 ft, as in the published game", "printed": "60 ft, as the source prints it"},
    "In a round, every other animal covers a third of its feet a turn, but the source gives the mule half.",
)
PRINTED_MULE_FEET = 60
