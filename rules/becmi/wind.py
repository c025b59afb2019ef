"""One day at sea."""

from fractions import Fraction
from typing import Annotated

from rules.becmi.vessels import VESSELS, VesselKind, VesselStats
from rules.calculator import Answer, Calculator, Readings, Step, Switch, core, ruling
from rules.inputs import Choice, Flag, Inputs, Whole
from rules.results import Chance, Figure, Result
from rules.words import count, number, percent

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

LIGHT_WINDS = Switch(
    "light_winds",
    "The table of light winds",
    {"corrected": "the lighter wind is slower", "printed": "3 is half speed and 4 a third, as printed"},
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


def sail_and_oars(vessel: VesselStats, roll: int) -> tuple[Fraction, Fraction]:
    """The miles that each would make, in any wind short of a gale."""
    tired = roll == BECALMED and vessel.rowers_tire
    return vessel.sailing_miles_per_day * WINDS[roll][1], vessel.rowing_miles_per_day * (
        TIRED_ROWERS if tired else 1
    )


def shipping_water_chance(vessel: VesselStats) -> Fraction:
    return Fraction(1 if vessel.is_sailing_ship else 2, 10)


def gale_wreck(vessel: VesselStats, tactic: str, coast: int, open_shore: bool) -> tuple[Fraction, Step]:
    """The chance that a gale wrecks the vessel, and why."""
    if vessel.is_sailing_ship and tactic == "ride_out":
        return SINKS_IN_GALE, core("A sailing ship that rides out a gale sinks 8 times in 10.")
    if vessel.is_sailing_ship:
        return Fraction(coast, 6) * BREAKS_UP_ON_COAST, ruling(
            f"Running before a gale, it meets land {coast} times in 6, and then breaks up 3 times in 4."
        )
    if not coast:
        return SINKS_IN_GALE, core("A gale swamps an oared vessel 8 times in 10.")
    if open_shore:
        return Fraction(0), core("In a gale, an oared vessel always reaches an open shore.")
    return (1 - REACHES_BEACH) * SINKS_IN_GALE, core(
        "In a gale, an oared vessel reaches the beach 2 times in 6; if not, it is swamped 8 times in 10."
    )


class WindInput(Inputs):
    vessel: VesselKind
    roll: Annotated[int, Whole("Wind roll", "2d6", least=2, most=12, example=9)]
    damaged: Annotated[bool, Flag("Already shipping water")] = False
    gale: GaleTactic = "run"
    coast: Coast = 0
    open_shore: OpenShore = False


class WindResult(Result):
    miles: Annotated[Fraction, Figure("Along the route", "miles")]
    damage_chance: Annotated[Fraction, Chance("Shipping water")]
    wreck_chance: Annotated[Fraction, Chance("Wreck")]


def wind(given: WindInput, readings: Readings) -> Answer[WindResult]:
    vessel = VESSELS[given.vessel]
    if given.roll == GALE:
        wreck, why = gale_wreck(vessel, given.gale, given.coast, given.open_shore)
        return Answer(
            WindResult(miles=Fraction(0), damage_chance=Fraction(0), wreck_chance=wreck),
            f"{percent(wreck)} wreck",
            f"A gale! The day is lost, and the chance of wreck is {percent(wreck)}.",
            [why, ruling("A gale day makes no miles along the route.")],
        )

    name = WINDS[given.roll][0]
    roll = PRINTED_ROLLS.get(given.roll, given.roll) if readings[LIGHT_WINDS.id] == "printed" else given.roll
    sailed, rowed = sail_and_oars(vessel, roll)
    steps = [core(f"{name}: {number(WINDS[roll][1])} × sailing speed, {count(sailed, 'mile')}.")]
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
    )


WIND = Calculator(
    "wind", "Wind and gale", "What does today’s wind bring?", WindInput, WindResult, wind, [LIGHT_WINDS]
)
