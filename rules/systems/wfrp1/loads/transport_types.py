"""The book's mounts, vehicles and boats. A rule reads the catalogues, which a campaign can change."""

from typing import NamedTuple

from rules.calculators.calculator import Switch


class Animal(NamedTuple):
    """A mount's row in the table of profiles."""

    movement: int
    strength: int
    wounds: int


ANIMALS = {
    "riding_horse": Animal(8, 3, 5),
    "warhorse": Animal(8, 5, 11),
    "draft_horse": Animal(6, 4, 5),
    "pony": Animal(7, 2, 5),
    "mule": Animal(7, 2, 5),
}
VEHICLES = {"cart": 6, "wagon": 3, "coach": 4}
BOATS = {"rowing_boat": 3, "small_sailing_boat": 4, "barge": 2, "sailing_ship": 5}
UNDER_SAIL = ("small_sailing_boat", "sailing_ship")
MOVEMENTS = {kind: animal.movement for kind, animal in ANIMALS.items()} | VEHICLES | BOATS
LABELS = {kind: kind.replace("_", " ").capitalize() for kind in MOVEMENTS}

PRINTED_SHIP_YARDS = 50

SHIP_ROUND_RATE = Switch(
    "ship_round_rate",
    "The sailing ship’s speed a round",
    {"corrected": "20 yards, as its M implies", "printed": "50 yards, as the source prints it"},
    "The source’s figure for a round agrees with neither the ship’s M nor its 120 yards a turn.",
)
