"""All that the site knows about a rule system."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

from rules.calculators.calculator import Calculator, Readings, Switch, with_readings
from rules.calculators.keyed_tables import KeyedTable
from rules.calculators.ruleset import BOOK, FollowsRuleset, Ruleset
from rules.calculators.screen import MarkedTable, ScreenPanel, marked
from rules.calculators.tables import Difference, RuleTable, refusing_at
from rules.delving.turns import DelveRules
from rules.encounters.meetings import MeetingRules
from rules.encounters.turn import TurnRules
from rules.interface.records import ForeignFile
from rules.interface.sample import Sample
from rules.journeys.legs import Leg, TravelOptions
from rules.journeys.night import night_chance
from rules.journeys.screen import night_panel, weather_panel
from rules.journeys.travel import Travel
from rules.journeys.weather import WEATHER
from rules.loads.equipment import Equipment
from rules.loads.equipment_table import EquipmentTable
from rules.loads.gear import SCALE
from rules.loads.money import in_coins_text, lesser_coins
from rules.loads.stats import Catalogue, Kind
from rules.maps.terrain import TerrainRules
from rules.text import words
from rules.text.refusals import Refused, require

# One registry holds every system, and each has its own inputs, results and combatant state, so those types
# are erased here. The site only hands them back to their own system, inside which they are checked.
AnyCalculator: TypeAlias = Calculator[Any, Any]
AnyTurnRules: TypeAlias = TurnRules[Any]


class Preset(NamedTuple):
    """A file of house rules that comes with a system."""

    title: str
    summary: str  # one sentence
    text: str  # the file


@dataclass(frozen=True, eq=False)
class System(FollowsRuleset):
    """A rule system: its calculators and catalogues, and its rules for journeys, maps and encounters.

    It is declared as the book has it. A campaign plays its version `under` the campaign's ruleset.
    """

    slug: str
    name: str
    short_name: str
    credit: str
    weight_unit: str
    money_unit: str
    calculators: Sequence[AnyCalculator]
    catalogues: Mapping[Kind, Catalogue]
    equipment: Sequence[Equipment]
    coin: Equipment  # what a haul is taken to be until the GM says otherwise
    legs: Sequence[type[Leg]]  # the first is the ordinary overland one
    travel_options: type[TravelOptions]
    travel: Travel
    terrain: TerrainRules  # what a map means to it
    rounds: AnyTurnRules
    meetings: MeetingRules  # its creatures, and how an encounter opens
    delving: DelveRules
    panels: Callable[["System"], Sequence[ScreenPanel]]  # lays out its GM's screen
    sample: Sample
    quick_party: Sequence[tuple[str, int]]  # the types and loads that the front page opens with
    quick_stats: Sequence[str] = ()  # what it must ask of walkers and animals, besides their load
    # Where money is not written as a decimal: the mark and worth of each lesser coin, the dearest first.
    small_change: Sequence[tuple[str, Fraction]] = ()
    # What a thing can count as, where gear is more to speed than a weight. The values are labels.
    gear_roles: Mapping[str, str] = field(default_factory=dict)
    magic_roles: Sequence[str] = ()  # those of them in which being magic makes a difference
    kits: Mapping[str, str] = field(default_factory=dict)  # by name, each as a line of gear
    hazards: Mapping[str, str] = field(default_factory=dict)  # calculators for a leg, with names for them
    foreign_file: ForeignFile | None = None  # what it can import, besides sheets
    presets: Mapping[str, Preset] = field(default_factory=dict)  # by slug

    def fields_under(self, ruleset: Ruleset) -> dict[str, Any]:
        equipment = self.equipment_table.things(ruleset)
        return {
            "equipment": equipment,
            "coin": next(thing for thing in equipment if thing.key == self.coin.key),
            "calculators": [calculator.under(ruleset) for calculator in self.calculators],
            "catalogues": {kind: catalogue.under(ruleset) for kind, catalogue in self.catalogues.items()},
            "legs": [leg.under(ruleset) for leg in self.legs],
            "travel_options": self.travel_options.under(ruleset),
            "rounds": self.rounds.under(ruleset),
            "terrain": self.terrain.under(ruleset),
            "meetings": self.meetings.under(ruleset),
            "delving": self.delving.under(ruleset),
        }

    @cached_property
    def screen(self) -> Sequence[ScreenPanel]:
        shared = [self.terrain.panel, weather_panel(self.travel, self.ruleset), night_panel(self.ruleset)]
        return [*self.panels(self), *shared]

    @cached_property
    def equipment_table(self) -> EquipmentTable:
        """Its equipment list, as a table that a campaign can change and add to."""
        if self is not self.book:
            return self.book.equipment_table
        return EquipmentTable(
            self.equipment, self.weight_unit, self.money_unit, self.gear_roles, self.as_cost
        )

    @cached_property
    def lists(self) -> Sequence[KeyedTable[Any]]:
        """Its long tables, to which a campaign adds things of its own."""
        return [self.equipment_table, *(catalogue.table for catalogue in self.catalogues.values())]

    @cached_property
    def tables(self) -> Mapping[str, RuleTable[Any]]:
        """Every table that a campaign can change, by id."""
        on_screen = [table for panel in self.book.screen for table in panel.editable]
        return {table.id: table for table in (*on_screen, *self.lists)}

    @cached_property
    def marked_screen(self) -> list[tuple[ScreenPanel, list[MarkedTable]]]:
        """Each panel of its screen, with its tables set beside the book's."""
        return [
            (panel, [marked(*pair) for pair in zip(panel.tables, book.tables, strict=True)])
            for panel, book in zip(self.screen, self.book.screen, strict=True)
        ]

    def keys_taken(self, table: KeyedTable[Any]) -> set[str]:
        """Return the keys that a table's new row cannot have. A hired leg names a type by its key alone."""
        types = [catalogue.table for catalogue in self.catalogues.values()]
        sharing = types if table in types else [table]
        return {key for other in sharing for key in (*other.book, *self.ruleset[other])}

    def differences(self, other: Ruleset) -> dict[RuleTable[Any], list[Difference]]:
        """Return what would change in each table if it played by another ruleset."""
        return {
            table: table.comparison(self.ruleset[table], other[table])
            for table in self.tables.values()
            if self.ruleset[table] != other[table]
        }

    def overlaid(self, other: Ruleset) -> Ruleset:
        """Return its ruleset with another's house rules on top. Raises Refused if they do not fit."""
        tables, added = self.changed_tables, self.under(other)
        for id, changes in added.changed_tables.items():
            tables[id] = {**tables.get(id, {}), **changes} if isinstance(changes, dict) else changes
        return self.read_ruleset(tables, self.changed_readings | added.changed_readings)

    def read_ruleset(self, tables: object, readings: Readings | None = None) -> Ruleset:
        """Return the ruleset that some JSON of changed tables gives. Raises Refused, with the cell's path."""
        if not isinstance(tables, dict):
            raise Refused("Give an object, with a key for each table that differs from the book.")
        values = {}
        for id, given in tables.items():
            with refusing_at(id):
                require(id in self.tables, f"There is no such table. Choose from: {', '.join(self.tables)}.")
                values[self.tables[id]] = self.tables[id].read(given)
        return with_readings(BOOK.changing(values), self.switches, readings)

    @property
    def changed_tables(self) -> dict[str, Any]:
        """The tables that its ruleset changes, as the JSON that `read_ruleset` takes."""
        return {
            id: table.write(self.ruleset[table])
            for id, table in self.tables.items()
            if self.ruleset.changes(table)
        }

    @cached_property
    def switches(self) -> Sequence[Switch]:
        """Every switch that any of its calculators has, once each."""
        return list(
            {switch.id: switch for calculator in self.calculators for switch in calculator.switches}.values()
        )

    @property
    def readings(self) -> dict[str, str]:
        """The reading in force of every switch, by id."""
        return {switch.id: self.ruleset[switch] for switch in self.switches}

    @property
    def changed_readings(self) -> dict[str, str]:
        """Those of them that are not the default."""
        return {switch.id: self.ruleset[switch] for switch in self.switches if self.ruleset.changes(switch)}

    @cached_property
    def leg_kinds(self) -> Mapping[str, type[Leg]]:
        return {leg.slug: leg for leg in self.legs}

    @cached_property
    def has_weightless_wear(self) -> bool:
        """Whether its rules let anything weigh nothing while it is worn."""
        return any(thing.weightless_when_worn for thing in self.equipment)

    @property
    def has_weather(self) -> bool:
        return self.ruleset[WEATHER].is_on

    @property
    def has_night_check(self) -> bool:
        return bool(night_chance(self.ruleset))

    def calculator(self, slug: str) -> AnyCalculator | None:
        return next((calculator for calculator in self.calculators if calculator.slug == slug), None)

    def weighed(self, amount: words.Number) -> str:
        return f"{words.number(amount)} {self.weight_unit}"

    def priced(self, amount: words.Number) -> str:
        return f"{words.number(amount)} {self.money_unit}"

    def as_money(self, worth: Fraction) -> str:
        """Return the exact worth of some coins as the books write it: "87.96 gp", or "8 GC 19s 10p"."""
        is_decimal = not self.small_change and SCALE % worth.denominator == 0
        return self.priced(worth) if is_decimal else self.as_cost(worth)

    def as_cost(self, worth: Fraction) -> str:
        """Return a cost in coins, as a price list writes it: "5 sp", "16⅔ cp" or "2s 6p"."""
        return in_coins_text(
            worth, self.money_unit, self.small_change or lesser_coins(self.book.equipment, worth)
        )
