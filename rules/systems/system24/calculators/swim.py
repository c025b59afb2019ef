"""Swimming, for anyone out of their depth."""

from dataclasses import replace
from fractions import Fraction
from typing import Annotated

from rules.calculators.calculator import Answer, Calculator, Step, core, ruling
from rules.calculators.inputs import Flag, Inputs, Whole
from rules.calculators.results import Figure, Result, YesNo
from rules.calculators.rolling import DiceRoller, Outcome
from rules.calculators.ruleset import Ruleset
from rules.systems.system24.calculators import profile, ranks, rate
from rules.systems.system24.calculators.move import stamina_spent
from rules.text.words import count, listed, number, percent

SWIMMING_MR = 1
CALM_DC = 10
TOW_PRESSURE = 2

SPEED_STEP = core(f"Out of their depth, anyone has MR {SWIMMING_MR}.")
EASY_STEP = core(
    "There is no roll unless the GM calls it hard going: a fight, a current, waves, a wound, panic "
    "or a great weight."
)
FORCED_STEP = ruling("Heavy armour, a heavy pack, a tow or a round without air is enough to force the roll.")
FAILURE_STEP = ruling("A swimmer who fails makes no headway, and the GM says what else follows.")


# A swimmer, the state of the water, and whatever adds Pressure.
class SwimInput(Inputs):
    rank: profile.Athletics
    stamina: profile.Stamina
    armour: profile.Armour = "none"
    pack: profile.Pack = "none"
    under_pressure: Annotated[
        bool,
        Flag("Hard going", example=True, help="A fight, a current, waves, a wound, panic or great weight."),
    ] = False
    carrying: Annotated[bool, Flag("Someone in tow")] = False
    tow_pressure: Annotated[
        int,
        Whole("Pressure for the tow", least=TOW_PRESSURE, most=profile.HARDEST, when={"carrying": [True]}),
    ] = TOW_PRESSURE
    dc: Annotated[int, Whole("DC", most=profile.HARDEST, help=f"Calm water is {CALM_DC}.")] = CALM_DC
    rounds_without_air: Annotated[int, Whole("Rounds begun without air", most=profile.MAX_STAMINA)] = 0
    double_pressure: profile.DoublePressure = False
    immobilized: profile.Immobilized = False

    @property
    def stamina_left(self) -> int:
        return self.stamina - self.rounds_without_air

    @property
    def pressures(self) -> dict[str, int]:
        """The points of Pressure, keyed by their source."""
        sources = rate.burden(self.armour, self.pack) | {
            "the tow": self.tow_pressure if self.carrying else 0,
            "stamina below 0": max(-self.stamina_left, 0),
        }
        return {source: points for source, points in sources.items() if points}

    @property
    def pressure(self) -> int:
        return sum(self.pressures.values())

    @property
    def target(self) -> int:
        """The DC to reach, with Pressure."""
        return ranks.under_pressure(self.dc, self.pressure, self.double_pressure)

    @property
    def check_needed(self) -> bool:
        forced = "heavy" in (self.armour, self.pack) or self.carrying or self.rounds_without_air > 0
        return (self.under_pressure or forced) and not self.immobilized


# Whether a check is needed, its odds, and the stamina left.
class SwimResult(Result):
    mr: profile.Mr
    check_needed: Annotated[bool, YesNo("A check is needed")]
    stamina: Annotated[int, Figure("Stamina left")]
    pressure: Annotated[int, Figure("Pressure")]
    dc: profile.Dc
    success_chance: profile.Success


def swim(given: SwimInput, ruleset: Ruleset) -> Answer[SwimResult]:
    """Return whether a swimmer must roll, and the chance of making headway."""
    pace = f"{rate.points_and_feet(SWIMMING_MR)} a Leg action"
    if given.immobilized:
        success, figure, sentence = Fraction(0), "Cannot swim", rate.IMMOBILIZED
        steps = [core(rate.IMMOBILIZED), *_air_steps(given)]
    elif given.check_needed:
        success = ranks.success_chance(given.rank, given.target)
        figure = f"{percent(success)} to swim"
        sentence = f"Roll Athletics against DC {number(given.target)} to swim {pace}."
        steps = [SPEED_STEP, *_check_steps(given), rate.FEET_STEP]
    else:
        success, figure, sentence = Fraction(1), "No roll", f"You swim {pace}, with nothing to roll."
        steps = [SPEED_STEP, EASY_STEP, rate.FEET_STEP]
    if given.rounds_without_air:
        sentence += f" Lack of air leaves your stamina at {number(given.stamina_left)}."
    result = SwimResult(
        mr=0 if given.immobilized else SWIMMING_MR,
        check_needed=given.check_needed,
        stamina=given.stamina_left,
        pressure=given.pressure,
        dc=given.target if given.check_needed else None,
        success_chance=success,
    )
    return Answer(result, figure, sentence, steps, mishap=1 - success)


def _air_steps(given: SwimInput) -> list[Step]:
    if not given.rounds_without_air:
        return []
    rounds, left = count(given.rounds_without_air, "round"), number(given.stamina_left)
    return [core(f"Stamina {number(given.stamina)}, less 1 a round for {rounds} without air, leaves {left}.")]


def _check_steps(given: SwimInput) -> list[Step]:
    steps = [core("Hard going calls for Athletics.") if given.under_pressure else FORCED_STEP]
    steps.append(core(f"Calm water is DC {CALM_DC}.") if given.dc == CALM_DC else ranks.own_dc_step(given.dc))
    steps += _air_steps(given)
    if sources := [f"{number(points)} for {source}" for source, points in given.pressures.items()]:
        steps.append(core(f"Pressure is {listed(sources)}."))
    return [
        *steps,
        *ranks.pressure_steps(given.dc, given.pressure, given.double_pressure),
        ranks.odds_step(given.rank, given.target),
        FAILURE_STEP,
    ]


def resolve(given: SwimInput, ruleset: Ruleset, dice_roller: DiceRoller) -> Outcome:
    """Roll any check for one Leg action of swimming, and spend the stamina for lack of air."""
    if given.immobilized:
        outcome = Outcome(rate.IMMOBILIZED, failed=True)
    elif given.check_needed:
        rolled = ranks.roll(dice_roller, "Athletics", given.rank, given.target)
        outcome = rolled.outcome("swims on", "makes no headway, and the GM says what else follows")
    else:
        outcome = Outcome("Swims on, with nothing to roll.")
    if not given.rounds_without_air:
        return outcome
    cost = stamina_spent(given.rounds_without_air)
    return replace(outcome, sentence=f"{outcome.sentence} Without air, {cost.text}.", effects=[cost])


SWIM = Calculator(
    "swim",
    "Swim",
    "Can I swim it?",
    SwimInput,
    SwimResult,
    swim,
    keywords="water river ford drown breath air stamina tow rescue current pressure athletics",
    resolve=resolve,
    personal=["rank", "stamina", "armour", "pack", "immobilized"],
)
