"""A stage by sea, on which the wind decides each day's miles.

The forecast is computed, not sampled. Tomorrow depends only on how far the vessel has come and whether it has
shipped water, so a voyage is a Markov chain. This module sets that chain up. It lists the distance that each
wind gives a sound vessel and a damaged one, and cuts the route into cells as long as the greatest common
divisor of those distances, so that every day's run is a whole number of cells. `sea_chain` then follows the
chance of being in each cell from day to day.

A GM's own speeds or winds can make that divisor so small that the cells would cost too much time or memory.
Then longer cells are used, a run that ends between two is shared between them so that its mean is kept, and
the forecast says that it is approximate.
"""

from fractions import Fraction
from itertools import accumulate, groupby
from math import ceil, gcd, lcm
from typing import NamedTuple

from rules.calculators.rolling import DiceRoller
from rules.calculators.ruleset import Ruleset
from rules.journeys.forecast import Exposure, Stage
from rules.journeys.morning import Morning
from rules.journeys.remaining import Mishap, RemainingJourney, RemainingLeg
from rules.systems.becmi.calculators import wind
from rules.systems.becmi.calculators.sea_tables import (
    EXTREME_WINDS,
    GALE,
    SHIPPING_WATER,
    TIRED_ROWERS,
    WINDS,
)
from rules.systems.becmi.calculators.wilderness import off_land_encounter_chance
from rules.systems.becmi.journeys import sea_chain
from rules.systems.becmi.journeys.legs import SeaLeg
from rules.systems.becmi.journeys.sea_chain import DAMAGED, SOUND, Transition
from rules.systems.becmi.journeys.sea_pace import WIND_ODDS, sea_pace
from rules.systems.becmi.loads.vessels import VesselStats

# The book's vessels need at most 90 cells a day, but two odd speeds of a GM's own could need millions.
MAX_CELLS = 72_000  # in one stage, to bound memory
MAX_CELL_DAYS = 24_000_000  # over a whole journey, to bound time
STAGE_OVERHEAD = 60  # days: what even the shortest stage costs, as it is followed through all its bad luck
CELLS_FOR_ONE_SPEED = 18  # a day: halves, thirds, and two thirds of those
APPROXIMATE = (
    "A vessel’s rowing and sailing speeds are in no simple ratio, so the odds at sea are close, not exact."
)
APPROXIMATE_WINDS = (
    "The speeds in different winds are in no simple ratio, so the odds at sea are close, not exact."
)


class DayAtSea(NamedTuple):
    """One outcome of a day without a gale, in miles."""

    before: int  # SOUND or DAMAGED
    after: int
    miles: Fraction
    chance: float


def forecast(stage: RemainingJourney, journey_days: Fraction) -> Stage:
    """Return the odds for a stage by sea, assuming that the party reaches its start.

    `journey_days` is the length of the whole journey, whose stages share one budget of work.
    """
    vessel, ruleset = _vessel(stage.remaining_legs[0]), stage.remaining_legs[0].conditions.ruleset
    runs = _runs(vessel, ruleset)
    cell = Fraction(
        gcd(*(run.miles.numerator for run in runs)), lcm(*(run.miles.denominator for run in runs))
    )
    usual = sea_pace(vessel, ruleset).usual
    affordable = _max_cells_a_day(vessel, ruleset, stage.travel_days, journey_days)
    if is_approximate := usual / cell > affordable:
        # Half as many, since runs that end between cells make twice the transitions.
        cell = usual / (max(affordable // 2 // CELLS_FOR_ONE_SPEED, 1) * CELLS_FOR_ONE_SPEED)

    leg_ends = accumulate(remaining_leg.left for remaining_leg in stage.remaining_legs)
    sea_legs = map(_sea_leg, stage.remaining_legs)
    voyage = sea_chain.sail(
        tuple(_transitions(runs, cell)),
        ends=tuple(ceil(miles / cell) for miles in leg_ends),
        wrecks=tuple(float(wind.gale_wreck(vessel, leg, ruleset)[0]) for leg in sea_legs),
        damaged=stage.damaged,
    )
    stays_dry = voyage.survival if stage.damaged else voyage.arrives_sound
    return Stage(
        voyage.arrivals,
        voyage.survival,
        {
            Mishap.GALE: Exposure(1 - voyage.meets_no_gale, voyage.meets_no_gale),
            Mishap.DAMAGE: Exposure(voyage.ships_water, stays_dry),
        },
        encounters=voyage.days_afloat * float(off_land_encounter_chance(ruleset)),
        notes=[_why_approximate(ruleset)] if is_approximate else [],
        days_unwrecked=voyage.days_afloat,
    )


def _why_approximate(ruleset: Ruleset) -> str:
    has_own_winds = ruleset.changes(WINDS) or ruleset.changes(SHIPPING_WATER) or ruleset.changes(TIRED_ROWERS)
    return APPROXIMATE_WINDS if has_own_winds else APPROXIMATE


def _vessel(remaining_leg: RemainingLeg) -> VesselStats:
    assert isinstance(remaining_leg.conditions.vessel, VesselStats)
    return remaining_leg.conditions.vessel


def _sea_leg(remaining_leg: RemainingLeg) -> SeaLeg:
    assert isinstance(remaining_leg.leg, SeaLeg)
    return remaining_leg.leg


def _runs(vessel: VesselStats, ruleset: Ruleset) -> list[DayAtSea]:
    """Return each outcome of a day without a gale, for a sound vessel and for a damaged one."""
    by_roll = sea_pace(vessel, ruleset).by_roll
    leak = float(WIND_ODDS[EXTREME_WINDS] * wind.shipping_water_chance(vessel, ruleset))
    runs = [DayAtSea(SOUND, DAMAGED, by_roll[EXTREME_WINDS], leak)]
    for miles, alike in groupby(by_roll, by_roll.__getitem__):
        rolls = list(alike)
        chance = sum(float(WIND_ODDS[roll]) for roll in rolls)
        stays_sound = chance - leak if EXTREME_WINDS in rolls else chance
        runs.append(DayAtSea(SOUND, SOUND, miles, stays_sound))
        runs.append(DayAtSea(DAMAGED, DAMAGED, miles * ruleset[SHIPPING_WATER].speed, chance))
    return runs


def _max_cells_a_day(vessel: VesselStats, ruleset: Ruleset, days: Fraction, journey_days: Fraction) -> int:
    """Return the most cells that a usual day's run may be cut into, within the limits on time and memory.

    The stage's last day may overshoot by two days' run.
    """
    pace = sea_pace(vessel, ruleset)
    # The limits allow for a voyage that takes twice its planned days. House rules can make one slower yet.
    slowness = max(pace.usual / (2 * pace.mean * ruleset[SHIPPING_WATER].speed), Fraction(1))
    days_followed = slowness * days + max(pace.days_of_bad_luck, Fraction(STAGE_OVERHEAD))
    affordable = min(MAX_CELLS // ceil(days + 2), MAX_CELL_DAYS // ceil(journey_days * days_followed))
    return max(affordable, CELLS_FOR_ONE_SPEED)


def _transitions(runs: list[DayAtSea], cell: Fraction) -> list[Transition]:
    """Return the runs in whole cells.

    A run that ends between two cells is shared between them, so that its mean is kept.
    """
    transitions = []
    for before, after, miles, chance in runs:
        cells, over = divmod(miles, cell)
        further = float(over / cell) if over else 0
        transitions.append(Transition(before, after, cells, chance * (1 - further)))
        if over:
            transitions.append(Transition(before, after, cells + 1, chance * further))
    return transitions


def morning(stage: RemainingJourney, dice_roller: DiceRoller) -> Morning:
    """Roll one day's wind, and return what follows from it."""
    remaining_leg = stage.remaining_legs[0]
    roll = dice_roller.total("Wind", 2, 6)
    sea = wind.sail(
        _vessel(remaining_leg),
        roll,
        stage.damaged,
        _sea_leg(remaining_leg),
        remaining_leg.conditions.ruleset,
        dice_roller,
    )
    happened = {Mishap.GALE: roll == GALE, Mishap.DAMAGE: sea.ships_water, Mishap.WRECK: sea.wrecked}
    mishaps = frozenset(mishap for mishap, did in happened.items() if did)
    # A gale makes no miles whatever its speed. Should the GM overrule it, the day is a usual one.
    speed = Fraction(1) if roll == GALE else sea.miles / remaining_leg.daily
    return Morning(mishaps=mishaps, speed=speed, weather=sea.account)
