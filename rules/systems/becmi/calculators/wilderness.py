"""A day in the wilderness: distance, getting lost, food and encounters."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Annotated, NamedTuple

from rules.calculators.calculator import Answer, Calculator, Step, added, core, ruling
from rules.calculators.inputs import Choice, Exact, Flag, Inputs, Whole
from rules.calculators.keyed_tables import KeyedRows
from rules.calculators.results import Chance, Result
from rules.calculators.rolling import DiceRoller, Outcome
from rules.calculators.ruleset import Ruleset
from rules.calculators.tables import FigureSet, SingleFigure
from rules.maps.terrain_table import TerrainRow, TerrainTable
from rules.systems.becmi.calculators.chances import DieChance, comes_up, times_in
from rules.systems.becmi.calculators.speed import FASTEST, MilesPerDay, daily, miles_per_day
from rules.text.words import count, listed, number, percent

MAX_FACTOR = 4


# One row of the wilderness table.
class WildernessRow(TerrainRow):
    speed: Annotated[Fraction, Exact("Speed", "× usual", above=0, most=MAX_FACTOR)] = Fraction(1)
    lost_in_six: Annotated[int, Whole("Lost", "in 6", most=5)] = 2
    encounter_in_six: Annotated[int, Whole("Encounter", "in 6", most=6)] = 2
    stops_wheels: Annotated[bool, Flag("A vehicle needs a road")] = False


TERRAINS = TerrainTable(
    WildernessRow,
    ("speed", "lost_in_six", "encounter_in_six", "stops_wheels"),
    {
        "clear": (1, 1, 1, False),
        "grassland": (1, 1, 1, False),
        "forest": (Fraction(2, 3), 2, 2, True),
        "hills": (Fraction(2, 3), 2, 2, False),
        "broken": (Fraction(2, 3), 2, 2, False),
        "desert": (Fraction(2, 3), 3, 2, True),
        "mountain": (Fraction(1, 2), 2, 3, True),
        "jungle": (Fraction(1, 2), 3, 3, True),
        "swamp": (Fraction(1, 2), 3, 3, True),
        "other": (1, 2, 2, False),
    },
    more_land={"other": ("Other terrain", "#d6d2c8")},
)
ROAD_SPEED = SingleFigure(
    "road_speed", Exact("Good road", "× speed", above=0, most=MAX_FACTOR), Fraction(3, 2)
)
FORAGING_SPEED = SingleFigure(
    "foraging_speed", Exact("Foraging", "× speed", above=0, most=MAX_FACTOR), Fraction(2, 3)
)
OFF_LAND_ENCOUNTERS = SingleFigure(
    "off_land_encounter_in_six", Whole("Encounter on water or in the air", "in 6", most=6), 2
)


class FoodChances(Inputs):
    forage: Annotated[Fraction, DieChance("Foragers find food")] = Fraction(1, 3)
    hunt: Annotated[Fraction, DieChance("Hunters find food")] = Fraction(1)
    bigger_game: Annotated[Fraction, DieChance("Hunters who do also find bigger game")] = Fraction(1, 4)

    def food_chance(self, activity: str) -> Fraction:
        return {"forage": self.forage, "hunt": self.hunt}.get(activity, Fraction(0))

    @property
    def big_game_chance(self) -> Fraction:
        """The chance that a day's hunting brings bigger game."""
        return self.hunt * self.bigger_game

    @property
    def hunting_odds(self) -> str:
        """What follows "food" in a sentence on hunting."""
        bigger = f"bigger game {times_in(self.bigger_game)}"
        return f", and {bigger}" if self.hunt == 1 else f" {times_in(self.hunt)}, and with it {bigger}"


FOOD_CHANCES = FigureSet("food_chances", "Finding food", FoodChances)


def off_land_encounter_chance(ruleset: Ruleset) -> Fraction:
    return Fraction(ruleset[OFF_LAND_ENCOUNTERS], 6)


def foraging_step(opening: str, ruleset: Ruleset) -> Step:
    """Return the rule for foraging, given the clause on its speed."""
    chance, book = ruleset[FOOD_CHANCES].forage, FOOD_CHANCES.book.forage
    step = core(f"{opening}, and finds the day’s food {times_in(chance)}.")
    if chance == book:
        return FORAGING_SPEED.mark(step, ruleset)
    return FOOD_CHANCES.mark(
        step, ruleset, book=f"{number(FORAGING_SPEED.book)} × speed, and food {times_in(book)}"
    )


def hunting_step(opening: str, ruleset: Ruleset) -> Step:
    """Return the rule for hunting, given its words up to the finding of food."""
    step, book = core(f"{opening}{ruleset[FOOD_CHANCES].hunting_odds}."), FOOD_CHANCES.book
    in_the_book = f"food {times_in(book.hunt)}, and bigger game {times_in(book.bigger_game)}"
    return FOOD_CHANCES.mark(step, ruleset, "hunt", "bigger_game", book=in_the_book)


def roll_for_food(
    food_chance: Fraction, big_game_chance: Fraction, dice_roller: DiceRoller
) -> tuple[bool, bool]:
    """Return whether food is found, and whether bigger game is. That comes only with food."""
    if not comes_up(dice_roller, "Food", food_chance, 6):
        return False, False
    return True, comes_up(dice_roller, "Bigger game", big_game_chance / food_chance, 4)


TerrainName = Annotated[str, TERRAINS.choice("Terrain", example="forest")]
Road = Annotated[bool, Flag("On a good road")]
Guide = Annotated[bool, Flag("Guide, trail or river", when={"road": [False]})]


class WildernessResult(Result):
    miles_per_day: MilesPerDay
    lost_chance: Annotated[Fraction, Chance("Chance of getting lost")]
    food_chance: Annotated[Fraction, Chance("Chance of food")]
    big_game_chance: Annotated[Fraction, Chance("Chance of bigger game")]
    encounter_chance: Annotated[Fraction, Chance("Chance of an encounter")]


@lru_cache(maxsize=1024)  # a plan asks again for each leg, forecast and reading
def wilderness_day(
    ruleset: Ruleset, feet_per_turn: Fraction, terrain: str, *, road: bool, guide: bool, activity: str
) -> tuple[WildernessResult, Sequence[Step]]:
    """Return a day's miles and odds in one terrain, with the working."""
    row, miles = ruleset[TERRAINS][terrain], miles_per_day(feet_per_turn)
    steps = [core(f"{number(feet_per_turn)} ft a turn is {daily(miles)}.")]
    if road:
        miles *= (factor := ruleset[ROAD_SPEED])
        step = ruling(
            f"On a good road the party moves at {number(factor)} × speed, whatever the terrain: "
            f"{daily(miles)}."
        )
        steps.append(ROAD_SPEED.mark(step, ruleset))
    else:
        miles *= row.speed
        step = core(
            f"{ruleset[TERRAINS].labels[terrain]}: the party moves at {number(row.speed)} × speed, "
            f"or {daily(miles)}."
        )
        steps.append(TERRAINS.mark(step, ruleset, "speed", row=terrain))
    if activity == "forage":
        miles *= (factor := ruleset[FORAGING_SPEED])
        steps.append(
            foraging_step(
                f"A foraging party moves at {number(factor)} × that speed, or {daily(miles)}", ruleset
            )
        )

    lost = Fraction(0)
    if activity == "hunt":
        miles = Fraction(0)
        steps.append(hunting_step("A party that hunts does not travel that day. It finds food", ruleset))
        steps.append(ruling("Hunters do not get lost."))
    elif road or guide:
        steps.append(added("Nobody gets lost on a road, or with a guide."))
    else:
        lost = Fraction(row.lost_in_six, 6)
        step = core(f"The chance of getting lost is {row.lost_in_six} in 6 each day.")
        steps.append(TERRAINS.mark(step, ruleset, "lost_in_six", row=terrain))
    step = added(f"The chance of an encounter is {row.encounter_in_six} in 6 each day.")
    steps.append(TERRAINS.mark(step, ruleset, "encounter_in_six", row=terrain))

    day = WildernessResult(
        miles_per_day=miles,
        lost_chance=lost,
        food_chance=ruleset[FOOD_CHANCES].food_chance(activity),
        big_game_chance=ruleset[FOOD_CHANCES].big_game_chance if activity == "hunt" else Fraction(0),
        encounter_chance=Fraction(row.encounter_in_six, 6),
    )
    return day, tuple(steps)


def road_needed_steps(ruleset: Ruleset, opening: str, again: str) -> list[Step]:
    """Return the rule on where a vehicle needs a road. `again` opens its second sentence, if it has one."""
    needed, in_the_book = _stopping_wheels(ruleset[TERRAINS]), _stopping_wheels(TERRAINS.book)
    if needed == in_the_book:
        published = [name for name in needed if name != "jungle"]
        return [added(f"{opening} through {_all_of(published)}."), ruling(f"{again} through jungle too.")]
    step = added(f"{opening} through {_all_of(needed) or 'no terrain'}.")
    return [TERRAINS.mark(step, ruleset, book=_all_of(in_the_book))]


def _stopping_wheels(terrains: KeyedRows[WildernessRow]) -> list[str]:
    return sorted(label.lower() for label, row in terrains.labelled.values() if row.stops_wheels)


def _all_of(names: Sequence[str]) -> str:
    return listed(names, most=len(names))


class DayRolls(NamedTuple):
    """The results of one day's rolls in the wilderness."""

    lost: bool = False
    food: bool = False
    big_game: bool = False
    encounter: bool = False

    @classmethod
    def roll(cls, day: WildernessResult, dice_roller: DiceRoller) -> "DayRolls":
        return cls(
            dice_roller.happens("Lost", day.lost_chance, 6),
            *roll_for_food(day.food_chance, day.big_game_chance, dice_roller),
            dice_roller.happens("An encounter", day.encounter_chance, 6),
        )

    @property
    def account(self) -> list[str]:
        """A sentence for each thing that happened."""
        said = ("Lost: no progress today.", "Food is found.", "So is bigger game.", "An encounter!")
        return [text for text, happened in zip(said, self, strict=True) if happened]


class WildernessInput(Inputs):
    feet_per_turn: Annotated[Fraction, Exact("Speed", "ft a turn", most=FASTEST, example=120)]
    terrain: TerrainName
    road: Road = False
    guide: Guide = False
    activity: Annotated[
        str, Choice("The day is spent", {"travel": "Travelling", "forage": "Foraging", "hunt": "Hunting"})
    ] = "travel"


def wilderness(given: WildernessInput, ruleset: Ruleset) -> Answer[WildernessResult]:
    """Return a day's miles, and the odds of getting lost, food and an encounter."""
    day, steps = wilderness_day(
        ruleset,
        given.feet_per_turn,
        given.terrain,
        road=given.road,
        guide=given.guide,
        activity=given.activity,
    )
    lost = f"gets lost {percent(day.lost_chance)} of the time" if day.lost_chance else "cannot get lost"
    sentence = f"The party {lost}, and the chance of an encounter is {percent(day.encounter_chance)}."
    return Answer(day, daily(day.miles_per_day), sentence, steps, mishap=day.lost_chance)


def resolve(given: WildernessInput, ruleset: Ruleset, dice_roller: DiceRoller) -> Outcome:
    """Roll one day in the wilderness."""
    day = wilderness(given, ruleset).result
    rolls = DayRolls.roll(day, dice_roller)
    progress = (
        [f"The party covers {count(day.miles_per_day, 'mile')}."]
        if day.miles_per_day and not rolls.lost
        else []
    )
    return Outcome(" ".join([*progress, *rolls.account]) or "Nothing happens.", failed=rolls.lost)


WILDERNESS = Calculator(
    "wilderness",
    "Wilderness day",
    "How far do we get in a day, and do we get lost?",
    WildernessInput,
    WildernessResult,
    wilderness,
    keywords="terrain forest desert swamp mountain road guide forage hunt food encounter overland",
    resolve=resolve,
)
