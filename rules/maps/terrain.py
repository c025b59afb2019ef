"""What a rule system must say about a map: which of its legs each kind of ground is."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

from rules.calculators.calculator import Step, house_rule, ruling
from rules.calculators.results import Table
from rules.calculators.ruleset import FollowsRuleset
from rules.calculators.screen import ScreenPanel
from rules.calculators.tables import RuleTable
from rules.journeys.legs import Leg, LegTiming, SystemConditions
from rules.loads.group_speed import TravelMode
from rules.maps.hexmap import WATER
from rules.maps.terrain_table import USUAL_LAND, WATER_COLOUR, WATER_NAME, TerrainTable, within_sentence


class HalfStep(NamedTuple):
    """Half a step: from the middle of a hex to its edge, or from the edge to the middle."""

    mode: TravelMode
    terrain: str = ""
    road: bool = False
    guided: bool = False  # by a trail or a river
    coast: int = 0  # on water: how many of the six neighbours are land
    flow: int = 0  # on a river: 1 downstream, −1 upstream


AIR = HalfStep(TravelMode.AIR)
SEAS = [HalfStep(TravelMode.WATER, coast=coast) for coast in range(7)]
DOWNSTREAM, UPSTREAM = HalfStep(TravelMode.WATER, flow=1), HalfStep(TravelMode.WATER, flow=-1)


class ExpectedCost(NamedTuple):
    """What a leg is expected to cost. Each part adds up along a route."""

    days: Fraction
    wrecks: Fraction = Fraction(0)
    encounters: Fraction = Fraction(0)


@dataclass(frozen=True, eq=False, kw_only=True)
class TerrainRules(FollowsRuleset, ABC):
    """A system's rules for a map: its terrains, the leg that each kind of ground makes, and its cost."""

    table: ClassVar[TerrainTable[Any]]
    more_tables: ClassVar[Sequence[RuleTable[Any]]] = ()  # such as a river's current
    is_table_on_its_panel: ClassVar[bool] = True  # and not on another of the system's own
    has_dangers: ClassVar[bool] = False  # wrecks or encounters, so that a route can be the safest

    @cached_property
    def names(self) -> Mapping[str, str]:
        """The name of every terrain, and of water, by key and in the order of a legend."""
        labels = self.ruleset[self.table].labels
        return {key: labels[key] for key in (*USUAL_LAND, *labels) if key in labels} | {WATER: WATER_NAME}

    @cached_property
    def offered(self) -> Mapping[str, str]:
        """Those `names` that a map offers. That leaves out a book's row for any other terrain."""
        catch_alls = self.table.book.keys() - USUAL_LAND.keys()
        return {key: name for key, name in self.names.items() if key not in catch_alls}

    @cached_property
    def colours(self) -> Mapping[str, str]:
        """The colour of every terrain, and of water, by key."""
        return {key: row.colour for key, row in self.ruleset[self.table].items()} | {WATER: WATER_COLOUR}

    @cached_property
    def ashore(self) -> Sequence[HalfStep]:
        """Every half step that a walker could try, which includes those into water."""
        return [
            HalfStep(TravelMode.LAND, terrain, road, guided)
            for terrain in self.names
            for road, guided in [(False, False), (True, False), (False, True)]
        ]

    def in_words(self, terrain: str) -> str:
        """Return a terrain's name as it stands in a sentence."""
        return within_sentence(self.names[terrain])

    def title_of(self, half_step: HalfStep) -> str:
        """Return what some ground is called: "Forest road", or "Upriver"."""
        if half_step.mode is TravelMode.LAND:
            way = " road" if half_step.road else " trail" if half_step.guided else ""
            return self.names[half_step.terrain] + way
        if half_step.flow:
            return "Downriver" if half_step.flow > 0 else "Upriver"
        if half_step.mode is TravelMode.AIR:
            return "By air"
        return "Coastal water" if half_step.coast else "Open water"

    def names_by_figure(self, column: str) -> dict[Any, list[str]]:
        """Return the terrains that have each figure in a column, as their names stand in a sentence."""
        rows, found = self.ruleset[self.table], defaultdict(list)
        for key in self.names:
            if key in rows:
                found[getattr(rows[key], column)].append(self.in_words(key))
        return dict(found)

    @abstractmethod
    def sentences(self) -> Sequence[str]:
        """Return its rulings in words, with no full stops. There are as many under any ruleset."""

    @cached_property
    def rulings(self) -> Sequence[Step]:
        """Its rulings, each marked as a house rule if it is not as the book has it."""
        return [
            ruling(f"{ours}.") if ours == books else house_rule(f"{ours}.", f"“{books}”")
            for ours, books in zip(self.sentences(), self.book.sentences(), strict=True)
        ]

    @property
    def panel(self) -> ScreenPanel:
        """Its part of the GM's screen."""
        title = "Terrain on maps"
        if not self.is_table_on_its_panel:
            return ScreenPanel(title, self.rulings, editable=self.more_tables)
        columns = {column: spec.label for column, spec in self.table.columns.items() if column != "colour"}
        rows = [
            [name, *(self.table.cell_text(column, getattr(row, column)) for column in columns)]
            for name, row in self.ruleset[self.table].labelled.values()
        ]
        shown = Table(("Terrain", *columns.values()), rows)
        return ScreenPanel(title, self.rulings, [shown], editable=[self.table, *self.more_tables])

    @abstractmethod
    def by_land(self, miles: Fraction, half_step: HalfStep) -> Leg: ...

    @abstractmethod
    def by_water(self, miles: Fraction, half_step: HalfStep) -> Leg: ...

    def by_air(self, miles: Fraction) -> Leg | None:
        return None

    def leg(self, miles: Fraction, half_step: HalfStep) -> Leg | None:
        """Return a leg of so many miles over this ground; None by air, if the system has no such leg."""
        if half_step.mode is TravelMode.AIR:
            return self.by_air(miles)
        if half_step.mode is TravelMode.LAND:
            return self.by_land(miles, half_step)
        return self.by_water(miles, half_step)

    def expected_cost(self, leg: Leg, conditions: SystemConditions, timing: LegTiming) -> ExpectedCost:
        """Return a leg's expected cost, by which routes are ranked. By default that is only its time."""
        return ExpectedCost(timing.days)
