"""What a morning settles about a day: what the party does with it, and what its dice decided."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction

from rules.journeys.remaining import Mishap

LEFT, RIGHT = -1, 1
MET_BY_DAY, MET_AT_NIGHT = "An encounter!", "An encounter at night!"
MISHAPS = {
    Mishap.LOST: "Lost",
    Mishap.ENCOUNTER: "An encounter",
    Mishap.NIGHT_ENCOUNTER: "An encounter at night",
    Mishap.GALE: "A gale",
    Mishap.DAMAGE: "Shipping water",
    Mishap.WRECK: "Wrecked",
}
AT_SEA = {
    Mishap.GALE: "A gale!",
    Mishap.DAMAGE: "The vessel ships water.",
    Mishap.WRECK: "The vessel is wrecked.",
}


class Activity(StrEnum):
    """How a group spends a day."""

    TRAVEL = "travel"
    FORAGE = "forage"
    HUNT = "hunt"
    REST = "rest"

    @property
    def is_on_the_move(self) -> bool:
        return self in (Activity.TRAVEL, Activity.FORAGE)


@dataclass(frozen=True)
class Morning:
    """A day's activity and the outcome of its rolls. All else about the day follows from these."""

    activity: Activity = Activity.TRAVEL
    mishaps: frozenset[Mishap] = frozenset()
    fed: bool = False  # by what is found on the way
    big_game: bool = False
    speed: Fraction = Fraction(1)  # as a share of a usual day's
    weather: str = ""  # at sea: the wind in words, with whatever it did to the vessel
    veer: int = 0  # LEFT or RIGHT, for a lost party that has no route to keep to
    sky: str = ""  # the line that tells what was rolled on a table of weather

    @property
    def is_lost(self) -> bool:
        return Mishap.LOST in self.mishaps

    @property
    def makes_way(self) -> bool:
        """Whether the party gets anywhere. One that is lost off a route does, but not where it means to."""
        if self.mishaps & {Mishap.GALE, Mishap.WRECK} or not self.activity.is_on_the_move:
            return False
        return bool(self.veer) or not self.is_lost

    @property
    def opening(self) -> list[str]:
        """The lines with which the day's account begins."""
        activities = {Activity.REST: "A day of rest.", Activity.HUNT: "A day of hunting."}
        return [*filter(None, [activities.get(self.activity), self.sky, self.weather])]

    @property
    def loss(self) -> str:
        """The line that tells of being lost, which the party may not know. Empty if it is not."""
        if self.veer:
            return f"Lost: they veer {'left' if self.veer == LEFT else 'right'} today."
        return "Lost: no progress." if self.is_lost else ""

    @property
    def findings(self) -> list[str]:
        """The lines that tell what was found or met on the way."""
        found = {
            "Food is found.": self.fed,
            "There is bigger game too.": self.big_game,
            MET_BY_DAY: Mishap.ENCOUNTER in self.mishaps,
        }
        return [line for line, happened in found.items() if happened]

    @property
    def night(self) -> str:
        """The line with which the day's account ends. Empty if the night was quiet."""
        return MET_AT_NIGHT if Mishap.NIGHT_ENCOUNTER in self.mishaps else ""

    def found_again(self) -> "Morning":
        """Return the morning for a party that is no longer lost."""
        return replace(self, mishaps=self.mishaps - {Mishap.LOST}, veer=0)

    def overruled(self, mishaps: Collection[Mishap], fed: bool) -> "Morning":
        """Return the morning with the GM's word in place of some of its rolls. The rest of it stays."""
        ruled = replace(self, mishaps=frozenset(mishaps), fed=fed, big_game=self.big_game and fed)
        if ruled.mishaps & AT_SEA.keys() != self.mishaps & AT_SEA.keys():
            ruled = replace(ruled, weather=" ".join(AT_SEA[mishap] for mishap in AT_SEA if mishap in mishaps))
        return ruled if ruled.is_lost else replace(ruled, veer=0)
