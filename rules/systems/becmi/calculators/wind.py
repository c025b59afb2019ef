"""One day at sea: the wind, shipping water and gales."""

from fractions import Fraction
from typing import Annotated, NamedTuple, Protocol

from rules.calculators.calculator import Answer, Calculator, Step, Switch, core, ruling
from rules.calculators.inputs import Choice, Flag, Whole
from rules.calculators.results import Chance, Figure, Result
from rules.calculators.rolling import DiceRoller, Outcome
from rules.calculators.ruleset import Ruleset
from rules.systems.becmi.loads.vessels import ChosenVessel, VesselStats
from rules.text.words import count, number, percent

BECALMED, EXTREME_WINDS, GALE = 2, 11, 12
WINDS = {
    BECALMED: ("Becalmed", Fraction(0)),
    3: ("Extreme light breeze", Fraction(1, 3)),
    4: ("Light breeze", Fraction(1, 2)),
    5: ("Moderate breeze", Fraction(2, 3)),
    6: ("Normal winds", Fraction(1)),
    7: ("Normal winds", Fraction(1)),
    8: ("Normal winds", Fraction(1)),
    9: ("Strong breeze", Fraction(4, 3)),
    10: ("High winds", Fraction(3, 2)),
    EXTREME_WINDS: ("Extreme high winds", Fraction(2)),
}
PRINTED_ROLLS = {3: 4, 4: 3}
TIRED_ROWERS = Fraction(1, 3)
DAMAGED_SPEED = Fraction(2, 3)
SINKS_IN_GALE = Fraction(8, 10)
BREAKS_UP_ON_COAST = Fraction(3, 4)
REACHES_BEACH = Fraction(2, 6)
RUNNING_SPEED = 3
DIRECTIONS = ("north", "north-east", "south-east", "south", "south-west", "north-west")

LIGHT_WINDS = Switch(
    "light_winds",
    "The table of light winds",
    {"corrected": "the lighter wind is slower", "printed": "3 is half speed and 4 a third, as printed"},
    "As the source prints it, the lightest breeze is faster than the next one up.",
    affects_journeys=True,
)

GaleTactic = Annotated[
    str,
    Choice(
        "In a gale", {"run": "Run before it", "ride_out": "Ride it out"}, help="For sailing ships.", rare=True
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


def sailing_factor(roll: int, ruleset: Ruleset) -> Fraction:
    """Return what a wind roll multiplies the sailing speed by."""
    return WINDS[PRINTED_ROLLS.get(roll, roll) if ruleset[LIGHT_WINDS] == "printed" else roll][1]


def sail_and_oars(vessel: VesselStats, roll: int, ruleset: Ruleset) -> tuple[Fraction, Fraction]:
    """Return the miles under sail and the miles under oars, in any wind short of a gale."""
    rowers = TIRED_ROWERS if roll == BECALMED and vessel.rowers_tire else 1
    return vessel.sailing_miles_per_day * sailing_factor(roll, ruleset), vessel.rowing_miles_per_day * rowers


def shipping_water_chance(vessel: VesselStats) -> Fraction:
    """Return the chance that extreme high winds damage the vessel."""
    return Fraction(1 if vessel.is_sailing_ship else 2, 10)


class Waters(Protocol):
    """Where a vessel is and what it does in a gale, which decide the chance of wreck."""

    gale: str
    coast: int
    open_shore: bool


def gale_wreck(vessel: VesselStats, waters: Waters) -> tuple[Fraction, Step]:
    """Return the chance that a gale wrecks the vessel, and the step that says why."""
    coast = waters.coast
    if vessel.is_sailing_ship and waters.gale == "ride_out":
        return SINKS_IN_GALE, core("A sailing ship that rides out a gale sinks 8 times in 10.")
    if vessel.is_sailing_ship:
        return Fraction(coast, 6) * BREAKS_UP_ON_COAST, ruling(
            f"Running before a gale, it meets land {coast} times in 6, and then breaks up 3 times in 4."
        )
    if not coast:
        return SINKS_IN_GALE, core("A gale swamps an oared vessel 8 times in 10.")
    if waters.open_shore:
        return Fraction(0), core("In a gale, an oared vessel always reaches an open shore.")
    return (1 - REACHES_BEACH) * SINKS_IN_GALE, core(
        "In a gale, an oared vessel reaches the beach 2 times in 6; if not, it is swamped 8 times in 10."
    )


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
    share = DAMAGED_SPEED if damaged else 1
    if roll == GALE:
        driven = RUNNING_SPEED * share * (vessel.sailing_miles_per_day or vessel.rowing_miles_per_day)
        wrecked, account = _weather_gale(vessel, waters, driven, dice_roller)
        return SeaDay(Fraction(0), f"A gale! {account}", wrecked=wrecked)
    miles = max(sail_and_oars(vessel, roll, ruleset)) * share
    at_risk = roll == EXTREME_WINDS and not damaged
    if at_risk and dice_roller.happens("Ships water", shipping_water_chance(vessel), 10):
        return SeaDay(miles, f"{WINDS[roll][0]}. It ships water: ⅔ speed from tomorrow.", ships_water=True)
    return SeaDay(miles, f"{WINDS[roll][0]}.{' It ships no water.' if at_risk else ''}")


def _weather_gale(
    vessel: VesselStats, waters: Waters, driven: Fraction, dice_roller: DiceRoller
) -> tuple[bool, str]:
    """Roll for a gale, and return whether the vessel is wrecked and what happened."""
    if vessel.is_sailing_ship and waters.gale == "run":
        run = f"It is driven {count(driven, 'mile')} {DIRECTIONS[dice_roller.total('Direction', 1, 6) - 1]}"
        if not dice_roller.happens("Land lies that way", Fraction(waters.coast, 6), 6):
            return False, f"{run}, over open water."
        if dice_roller.happens("Breaks up", BREAKS_UP_ON_COAST, 4):
            return True, f"{run}, and breaks up on the coast."
        return False, f"{run}, and finds shelter on the coast."
    if vessel.is_sailing_ship:
        sinks = dice_roller.happens("Sinks", SINKS_IN_GALE, 10)
        return sinks, "It sinks." if sinks else "It rides it out."
    if waters.coast and (waters.open_shore or dice_roller.happens("Reaches the beach", REACHES_BEACH, 6)):
        return False, "It reaches the beach in time."
    swamped = dice_roller.happens("Swamped", SINKS_IN_GALE, 10)
    return swamped, "It is swamped." if swamped else "It stays afloat."


# A vessel, its waters and the wind that was rolled.
class WindInput(ChosenVessel):
    roll: Annotated[int, Whole("Wind roll", "2d6", least=2, most=12, example=9, dice=(6, 6))]
    damaged: Annotated[bool, Flag("Already shipping water")] = False
    gale: GaleTactic = "run"
    coast: Coast = 0
    open_shore: OpenShore = False


class WindResult(Result):
    miles: Annotated[Fraction, Figure("Along the route", "miles")]
    damage_chance: Annotated[Fraction, Chance("Shipping water")]
    wreck_chance: Annotated[Fraction, Chance("Wreck")]


def wind(given: WindInput, ruleset: Ruleset) -> Answer[WindResult]:
    """Return the day's miles, and the chances of damage and wreck, for a wind already rolled."""
    vessel = given.stats()
    if given.roll == GALE:
        wreck, why = gale_wreck(vessel, given)
        return Answer(
            WindResult(miles=Fraction(0), damage_chance=Fraction(0), wreck_chance=wreck),
            f"{percent(wreck)} wreck",
            f"A gale! The day is lost, and the chance of wreck is {percent(wreck)}.",
            [why, ruling("A gale day makes no miles along the route.")],
            mishap=wreck,
        )

    name = WINDS[given.roll][0]
    sailed, rowed = sail_and_oars(vessel, given.roll, ruleset)
    factor = number(sailing_factor(given.roll, ruleset))
    steps = [core(f"{name}: {factor} × sailing speed, {count(sailed, 'mile')}.")]
    if rowed < vessel.rowing_miles_per_day:
        origin = core if vessel.rig == "galley" else ruling
        steps.append(origin("Tired rowers make ⅓ of their speed."))
    if rowed > sailed:
        steps.append(ruling(f"The oars do better: {count(rowed, 'mile')}."))
    miles, damage = max(sailed, rowed), Fraction(0)
    if given.damaged:
        miles *= DAMAGED_SPEED
        steps.append(core("Shipped water cuts speed to ⅔."))
    elif given.roll == EXTREME_WINDS:
        damage = shipping_water_chance(vessel)
        steps.append(core(f"It ships water {percent(damage)} of the time."))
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
