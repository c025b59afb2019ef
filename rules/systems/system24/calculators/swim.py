"""Swimming, for anyone out of their depth."""

from dataclasses import replace
from fractions import Fraction
from typing import Annotated

from rules.calculators.calculator import Answer, Calculator, Step, core, ruling
from rules.calculators.inputs import Flag, Inputs, Whole
from rules.calculators.results import Figure, Result, YesNo
from rules.calculators.rolling import DiceRoller, Outcome
from rules.calculators.ruleset import BOOK, Ruleset
from rules.calculators.tables import FigureSet
from rules.systems.system24.calculators import profile, ranks, rate
from rules.systems.system24.calculators.move import stamina_spent
from rules.text.words import count, listed, number, percent

LEAST_TOW_PRESSURE = 2  # a saved hazard holds this input, so its bounds cannot follow a table


def _pressure(source: str, least: int = 0) -> Whole:
    return Whole(source, "Pressure", least=least, most=profile.HARDEST)


class Swimming(Inputs):
    mr: Annotated[int, Whole("A swimmer’s MR", least=1, most=profile.FASTEST)] = 1
    calm_dc: Annotated[int, Whole("DC in calm water", most=profile.HARDEST)] = 10
    light_burden: Annotated[int, _pressure("Light armour or pack")] = 0
    medium_burden: Annotated[int, _pressure("Medium armour or pack")] = 1
    heavy_burden: Annotated[int, _pressure("Heavy armour or pack")] = 2
    tow: Annotated[int, _pressure("Someone in tow", LEAST_TOW_PRESSURE)] = 2

    def pressure_of(self, weight_class: str) -> int:
        """Return the Pressure for a class of armour or pack."""
        return 0 if weight_class == "none" else int(getattr(self, f"{weight_class}_burden"))


SWIMMING = FigureSet(
    "swimming", "Swimming", Swimming, check=lambda figures: rate.require_heavier_is_worse(figures, "burden")
)

EASY_STEP = core(
    "A swimmer need not roll unless the GM says that the going is hard, as with a fight, a current, waves, "
    "a wound, panic "
    "or a great weight."
)
FORCED_STEP = ruling(
    "A swimmer must always roll when in heavy armour, carrying a heavy pack, towing someone or without air."
)
FAILURE_STEP = ruling("A swimmer who fails makes no headway, and the GM says what else follows.")


def speed_step(ruleset: Ruleset) -> Step:
    step = core(f"Anyone swimming out of their depth has MR {number(ruleset[SWIMMING].mr)}.")
    return SWIMMING.mark(step, ruleset, "mr", book=f"MR {SWIMMING.book.mr}")


def mark_calm_dc(step: Step, ruleset: Ruleset) -> Step:
    return SWIMMING.mark(step, ruleset, "calm_dc", book=f"DC {SWIMMING.book.calm_dc}")


def _calm_water(ruleset: Ruleset) -> str:
    return f"Calm water is DC {number(ruleset[SWIMMING].calm_dc)}."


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
        Whole(
            "Pressure for the tow",
            least=LEAST_TOW_PRESSURE,
            most=profile.HARDEST,
            when={"carrying": [True]},
            default_under=lambda ruleset: ruleset[SWIMMING].tow,
        ),
    ] = SWIMMING.book.tow
    dc: Annotated[
        int,
        Whole(
            "DC",
            most=profile.HARDEST,
            help=_calm_water(BOOK),
            follows=lambda ruleset: {"help": _calm_water(ruleset)},
            default_under=lambda ruleset: ruleset[SWIMMING].calm_dc,
        ),
    ] = SWIMMING.book.calm_dc
    rounds_without_air: Annotated[int, Whole("Rounds begun without air", most=profile.MAX_STAMINA)] = 0
    double_pressure: profile.DoublePressure = False
    immobilized: profile.Immobilized = False

    @property
    def stamina_left(self) -> int:
        return self.stamina - self.rounds_without_air

    def pressures(self, ruleset: Ruleset) -> dict[str, int]:
        """Return the points of Pressure, keyed by their source."""
        pressure_of = ruleset[SWIMMING].pressure_of
        burden = rate.worse_burden(self.armour, pressure_of(self.armour), self.pack, pressure_of(self.pack))
        sources = burden | {
            "the tow": self.tow_pressure if self.carrying else 0,
            "stamina below 0": max(-self.stamina_left, 0),
        }
        return {source: points for source, points in sources.items() if points}

    def pressure(self, ruleset: Ruleset) -> int:
        return sum(self.pressures(ruleset).values())

    def target(self, ruleset: Ruleset) -> int:
        """Return the DC to reach, with Pressure."""
        return ranks.under_pressure(self.dc, self.pressure(ruleset), self.double_pressure)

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
    mr, target = ruleset[SWIMMING].mr, given.target(ruleset)
    pace = f"{rate.points_and_feet(mr, ruleset)} with each Leg action"
    if given.immobilized:
        success, figure, sentence = Fraction(0), "Cannot swim", rate.IMMOBILIZED
        steps = [core(rate.IMMOBILIZED), *_air_steps(given)]
    elif given.check_needed:
        success = ranks.success_chance(given.rank, target)
        figure = f"{percent(success)} to swim"
        sentence = f"Roll Athletics against DC {number(target)} to swim {pace}."
        steps = [speed_step(ruleset), *_check_steps(given, ruleset), rate.feet_step(ruleset)]
    else:
        success, figure, sentence = Fraction(1), "No roll", f"You swim {pace}, with nothing to roll."
        steps = [speed_step(ruleset), EASY_STEP, rate.feet_step(ruleset)]
    if given.rounds_without_air:
        sentence += f" Lack of air leaves your stamina at {number(given.stamina_left)}."
    result = SwimResult(
        mr=0 if given.immobilized else mr,
        check_needed=given.check_needed,
        stamina=given.stamina_left,
        pressure=given.pressure(ruleset),
        dc=target if given.check_needed else None,
        success_chance=success,
    )
    return Answer(result, figure, sentence, steps, mishap=1 - success)


def _air_steps(given: SwimInput) -> list[Step]:
    if not given.rounds_without_air:
        return []
    rounds, left = count(given.rounds_without_air, "round"), number(given.stamina_left)
    return [core(f"Stamina {number(given.stamina)}, less 1 a round for {rounds} without air, leaves {left}.")]


def _in_words(pressures: dict[str, int]) -> str:
    return listed([f"{number(points)} for {source}" for source, points in pressures.items()])


def _pressure_steps(given: SwimInput, ruleset: Ruleset) -> list[Step]:
    """Return the step that names the sources of Pressure, if there are any here or by the book."""
    pressures, by_the_book = given.pressures(ruleset), given.pressures(BOOK)
    if given.carrying and given.tow_pressure == ruleset[SWIMMING].tow:
        by_the_book["the tow"] = SWIMMING.book.tow
    step = core(f"Pressure is {_in_words(pressures)}." if pressures else "There is no Pressure.")
    if pressures != by_the_book:
        return [SWIMMING.mark(step, ruleset, book=_in_words(by_the_book) or "none")]
    return [step] if pressures else []


def _check_steps(given: SwimInput, ruleset: Ruleset) -> list[Step]:
    steps = [
        core("The going is hard, so the swimmer must roll Athletics.")
        if given.under_pressure
        else FORCED_STEP
    ]
    if given.dc == ruleset[SWIMMING].calm_dc:
        steps.append(mark_calm_dc(core(f"Calm water is DC {number(given.dc)}."), ruleset))
    else:
        steps.append(ranks.own_dc_step(given.dc))
    steps += [*_air_steps(given), *_pressure_steps(given, ruleset)]
    return [
        *steps,
        *ranks.pressure_steps(given.dc, given.pressure(ruleset), given.double_pressure),
        ranks.odds_step(given.rank, given.target(ruleset)),
        FAILURE_STEP,
    ]


def resolve(given: SwimInput, ruleset: Ruleset, dice_roller: DiceRoller) -> Outcome:
    """Roll any check for one Leg action of swimming, and spend the stamina for lack of air."""
    if given.immobilized:
        outcome = Outcome(rate.IMMOBILIZED, failed=True)
    elif given.check_needed:
        rolled = ranks.roll(dice_roller, "Athletics", given.rank, given.target(ruleset))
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
