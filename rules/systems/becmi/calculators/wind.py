"""One day at sea: the wind, shipping water and gales."""

from fractions import Fraction
from typing import Annotated, NamedTuple, Protocol

from rules.calculators.calculator import Answer, Calculator, Step, Switch, core, ruling
from rules.calculators.inputs import Choice, Flag, Whole
from rules.calculators.results import Chance, Figure, Result
from rules.calculators.rolling import DiceRoller, Outcome
from rules.calculators.ruleset import Ruleset
from rules.systems.becmi.calculators.chances import comes_up, times_in
from rules.systems.becmi.calculators.sea_tables import (
    BECALMED,
    EXTREME_WINDS,
    GALE,
    GALES,
    SHIPPING_WATER,
    TIRED_ROWERS,
    WINDS,
    Gales,
)
from rules.systems.becmi.loads.vessels import ChosenVessel, VesselStats
from rules.text.words import count, number, percent

PRINTED_ROLLS = {3: 4, 4: 3}
DIRECTIONS = ("north", "north-east", "south-east", "south", "south-west", "north-west")

LIGHT_WINDS = Switch(
    "light_winds",
    "The table of light winds",
    {
        "corrected": "the lighter wind is slower",
        "printed": "a wind roll of 3 gives half speed and 4 a third, as printed",
    },
    "As the source prints it, the lightest breeze is faster than the next one up.",
    affects_journeys=True,
)

GaleTactic = Annotated[
    str,
    Choice(
        "In a gale",
        {"run": "Run before it", "ride_out": "Ride it out"},
        help="Only a sailing ship has this choice.",
        rare=True,
    ),
]
COASTS = {
    0: "Open sea",
    1: "Land in sight (1 side of 6)",
    2: "Off a headland (2 sides of 6)",
    3: "Along a coast (3 sides of 6)",
    4: "In a bay (4 sides of 6)",
    5: "Narrow waters (5 sides of 6)",
    6: "Land all around",
}
Coast = Annotated[int, Whole("Waters", most=6, names=COASTS)]
OpenShore = Annotated[bool, Flag("An open shore to beach on", rare=True)]


def wind_name(roll: int, ruleset: Ruleset) -> str:
    return ruleset[WINDS][str(roll)].wind


def _speed_row(roll: int, ruleset: Ruleset) -> str:
    """Return the key of the row that gives a roll its speed."""
    return str(PRINTED_ROLLS.get(roll, roll) if ruleset[LIGHT_WINDS] == "printed" else roll)


def sailing_factor(roll: int, ruleset: Ruleset) -> Fraction:
    """Return what a wind roll multiplies the sailing speed by."""
    return ruleset[WINDS][_speed_row(roll, ruleset)].speed


def sail_and_oars(vessel: VesselStats, roll: int, ruleset: Ruleset) -> tuple[Fraction, Fraction]:
    """Return the miles under sail and the miles under oars, in any wind short of a gale."""
    rowers = ruleset[TIRED_ROWERS] if roll == BECALMED and vessel.rowers_tire else 1
    return vessel.sailing_miles_per_day * sailing_factor(roll, ruleset), vessel.rowing_miles_per_day * rowers


def shipping_water_chance(vessel: VesselStats, ruleset: Ruleset) -> Fraction:
    """Return the chance that extreme high winds damage the vessel."""
    return ruleset[SHIPPING_WATER].sailing_ship if vessel.is_sailing_ship else ruleset[SHIPPING_WATER].oared


def shipping_water_step(vessel: VesselStats, ruleset: Ruleset) -> Step:
    step = core(f"It ships water {percent(shipping_water_chance(vessel, ruleset))} of the time.")
    return SHIPPING_WATER.mark(step, ruleset, "sailing_ship" if vessel.is_sailing_ship else "oared")


def damage_step(ruleset: Ruleset) -> Step:
    step = core(f"Shipped water cuts speed to {number(ruleset[SHIPPING_WATER].speed)}.")
    return SHIPPING_WATER.mark(step, ruleset, "speed")


def tired_rowers_step(vessel: VesselStats, ruleset: Ruleset) -> Step:
    origin = core if vessel.rig == "galley" else ruling
    return TIRED_ROWERS.mark(
        origin(f"Tired rowers make {number(ruleset[TIRED_ROWERS])} of their speed."), ruleset
    )


class Waters(Protocol):
    """Where a vessel is and what it does in a gale, which decide the chance of wreck."""

    gale: str
    coast: int
    open_shore: bool


def gale_wreck(vessel: VesselStats, waters: Waters, ruleset: Ruleset) -> tuple[Fraction, Step]:
    """Return the chance that a gale wrecks the vessel, and the step that says why."""
    coast, gales = waters.coast, ruleset[GALES]
    if vessel.is_sailing_ship and waters.gale == "ride_out":
        step = core(f"A sailing ship that rides out a gale sinks {times_in(gales.sinks, 10)}.")
        return gales.sinks, GALES.mark(step, ruleset, "sinks")
    if vessel.is_sailing_ship:
        step = ruling(
            f"Running before a gale, it meets land {coast} times in 6, "
            f"and then breaks up {times_in(gales.breaks_up, 4)}."
        )
        return Fraction(coast, 6) * gales.breaks_up, GALES.mark(step, ruleset, "breaks_up")
    if not coast:
        step = core(f"A gale swamps an oared vessel {times_in(gales.swamped, 10)}.")
        return gales.swamped, GALES.mark(step, ruleset, "swamped")
    if waters.open_shore:
        return Fraction(0), core("In a gale, an oared vessel always reaches an open shore.")
    step = core(
        f"In a gale, an oared vessel reaches the beach {times_in(gales.reaches_beach, 6)}; "
        f"if not, it is swamped {times_in(gales.swamped, 10)}."
    )
    book = f"{times_in(GALES.book.reaches_beach, 6)}, and {times_in(GALES.book.swamped, 10)}"
    step = GALES.mark(step, ruleset, "reaches_beach", "swamped", book=book)
    return (1 - gales.reaches_beach) * gales.swamped, step


class SeaDay(NamedTuple):
    """What one day at sea brought."""

    miles: Fraction
    account: str
    ships_water: bool = False
    wrecked: bool = False


def sail(
    vessel: VesselStats, roll: int, damaged: bool, waters: Waters, ruleset: Ruleset, dice_roller: DiceRoller
) -> SeaDay:
    """Return the day that follows from a wind roll, rolling for damage or wreck if it calls for that."""
    gales, damaged_speed = ruleset[GALES], ruleset[SHIPPING_WATER].speed
    share = damaged_speed if damaged else 1
    if roll == GALE:
        driven = gales.running_speed * share * (vessel.sailing_miles_per_day or vessel.rowing_miles_per_day)
        wrecked, account = _weather_gale(vessel, waters, driven, gales, dice_roller)
        return SeaDay(Fraction(0), f"A gale! {account}", wrecked=wrecked)
    miles = max(sail_and_oars(vessel, roll, ruleset)) * share
    at_risk, name = roll == EXTREME_WINDS and not damaged, wind_name(roll, ruleset)
    if at_risk and comes_up(dice_roller, "Ships water", shipping_water_chance(vessel, ruleset), 10):
        account = f"{name}. It ships water: {number(damaged_speed)} speed from tomorrow."
        return SeaDay(miles, account, ships_water=True)
    return SeaDay(miles, f"{name}.{' It ships no water.' if at_risk else ''}")


def _weather_gale(
    vessel: VesselStats, waters: Waters, driven: Fraction, gales: Gales, dice_roller: DiceRoller
) -> tuple[bool, str]:
    """Roll for a gale, and return whether the vessel is wrecked and what happened."""
    if vessel.is_sailing_ship and waters.gale == "run":
        run = f"It is driven {count(driven, 'mile')} {DIRECTIONS[dice_roller.total('Direction', 1, 6) - 1]}"
        if not dice_roller.happens("Land lies that way", Fraction(waters.coast, 6), 6):
            return False, f"{run}, over open water."
        if comes_up(dice_roller, "Breaks up", gales.breaks_up, 4):
            return True, f"{run}, and breaks up on the coast."
        return False, f"{run}, and finds shelter on the coast."
    if vessel.is_sailing_ship:
        sinks = comes_up(dice_roller, "Sinks", gales.sinks, 10)
        return sinks, "It sinks." if sinks else "It rides it out."
    if waters.coast and (
        waters.open_shore or comes_up(dice_roller, "Reaches the beach", gales.reaches_beach, 6)
    ):
        return False, "It reaches the beach in time."
    swamped = comes_up(dice_roller, "Swamped", gales.swamped, 10)
    return swamped, "It is swamped." if swamped else "It stays afloat."


# A vessel, its waters and the wind that was rolled.
class WindInput(ChosenVessel):
    roll: Annotated[int, Whole("Wind roll", "2d6", least=2, most=12, example=9, dice=(6, 6))]
    damaged: Annotated[bool, Flag("Already shipping water")] = False
    gale: GaleTactic = "run"
    coast: Coast = 0
    open_shore: OpenShore = False


class WindResult(Result):
    miles: Annotated[Fraction, Figure("Progress today", "miles")]
    damage_chance: Annotated[Fraction, Chance("Chance of shipping water")]
    wreck_chance: Annotated[Fraction, Chance("Chance of wreck")]


def wind(given: WindInput, ruleset: Ruleset) -> Answer[WindResult]:
    """Return the day's miles, and the chances of damage and wreck, for a wind already rolled."""
    vessel = given.stats()
    if given.roll == GALE:
        wreck, why = gale_wreck(vessel, given, ruleset)
        return Answer(
            WindResult(miles=Fraction(0), damage_chance=Fraction(0), wreck_chance=wreck),
            f"{percent(wreck)} wreck",
            f"A gale! The day is lost, and the chance of wreck is {percent(wreck)}.",
            [*given.type_steps(), why, ruling("In a gale, a vessel makes no progress along its route.")],
            mishap=wreck,
        )

    name = wind_name(given.roll, ruleset)
    sailed, rowed = sail_and_oars(vessel, given.roll, ruleset)
    factor = number(sailing_factor(given.roll, ruleset))
    step = core(f"{name}: the vessel sails at {factor} × its speed, which is {count(sailed, 'mile')}.")
    steps = [*given.type_steps(), WINDS.mark(step, ruleset, "speed", row=_speed_row(given.roll, ruleset))]
    if given.roll == BECALMED and vessel.rowers_tire and vessel.rowing_miles_per_day:
        steps.append(tired_rowers_step(vessel, ruleset))
    if rowed > sailed:
        steps.append(ruling(f"Rowing is faster, and covers {count(rowed, 'mile')}."))
    miles, damage = max(sailed, rowed), Fraction(0)
    if given.damaged:
        miles *= ruleset[SHIPPING_WATER].speed
        steps.append(damage_step(ruleset))
    elif given.roll == EXTREME_WINDS:
        damage = shipping_water_chance(vessel, ruleset)
        steps.append(shipping_water_step(vessel, ruleset))
    return Answer(
        WindResult(miles=miles, damage_chance=damage, wreck_chance=Fraction(0)),
        count(miles, "mile"),
        f"{name}: the vessel makes {count(miles, 'mile')} today.",
        steps,
        mishap=damage,
    )


def resolve(given: WindInput, ruleset: Ruleset, dice_roller: DiceRoller) -> Outcome | None:
    """Roll what the wind leaves to chance, or return None if it leaves nothing."""
    day = sail(given.stats(), given.roll, given.damaged, given, ruleset, dice_roller)
    return Outcome(day.account, failed=day.wrecked or day.ships_water) if dice_roller.throws else None


WIND = Calculator(
    "wind",
    "Wind and gale",
    "What does today’s wind bring?",
    WindInput,
    WindResult,
    wind,
    [LIGHT_WINDS],
    keywords="weather storm sail sea ship sink wreck becalmed swamped",
    resolve=resolve,
)
