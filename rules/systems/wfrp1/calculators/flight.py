"""One round in the air."""

from fractions import Fraction
from typing import Annotated, NamedTuple

from rules.calculators.calculator import Answer, Calculator, Step, core, ruling
from rules.calculators.inputs import Choice, Exact, Inputs, Whole
from rules.calculators.results import Figure, Result, YesNo
from rules.calculators.ruleset import Ruleset
from rules.systems.wfrp1.calculators.profile import FURTHEST
from rules.text.words import count, number, span

HEIGHT_STEP = 10


class Flyer(NamedTuple):
    """A row of the flight table: one kind of flyer's limits, in yards a round."""

    label: str
    most_climb: int
    most_dive: int
    climbing: tuple[int, int]  # the least and the most yards along
    diving: tuple[int, int]
    level: tuple[int, int]

    def reach(self, height_change: int) -> tuple[int, int]:
        """Return the least and the most yards flown along, for a change of height."""
        return self.climbing if height_change > 0 else self.diving if height_change < 0 else self.level


FLYERS = {
    "swooper": Flyer("Swooper (strong)", 20, 20, (8, 16), (25, 56), (12, 32)),
    "hoverer": Flyer("Hoverer (weak)", 10, 20, (1, 4), (1, 24), (1, 20)),
    "lander": Flyer("Lander (clumsy)", 10, 10, (8, 8), (28, 32), (8, 20)),
}
FLYER_LABELS = {kind: flyer.label for kind, flyer in FLYERS.items()}


# The move that a flyer means to make in one round.
class FlightInput(Inputs):
    flyer: Annotated[str, Choice("Flyer", FLYER_LABELS)] = "swooper"
    horizontal_yards: Annotated[Fraction, Exact("Along", "yards", most=FURTHEST, example=24)]
    climb_yards: Annotated[int, Whole("Climbing", "yards", most=FURTHEST, step=HEIGHT_STEP)] = 0
    dive_yards: Annotated[int, Whole("Diving", "yards", most=FURTHEST, step=HEIGHT_STEP)] = 0
    height_yards: Annotated[
        int | None,
        Whole("Height now", "yards", most=FURTHEST, step=HEIGHT_STEP, help="To keep a record of it."),
    ] = None

    @property
    def height_change(self) -> int:
        return self.climb_yards - self.dive_yards


# Whether the move is allowed, with its limits and the height that it ends at.
class FlightResult(Result):
    legal: Annotated[bool, YesNo("Allowed")]
    min_yards: Annotated[int, Figure("Along, at least", "yards")]
    max_yards: Annotated[int, Figure("Along, at most", "yards")]
    turn_radius_yards: Annotated[Fraction, Figure("Radius of a turn", "yards")]
    height_change: Annotated[int, Figure("Change of height", "yards")]
    height_yards: Annotated[int | None, Figure("Height afterwards", "yards")]


def _breach(given: FlightInput) -> Step | None:
    """Return the first rule that this flight breaks, or None if it is allowed."""
    flyer = FLYERS[given.flyer]
    least, most = flyer.reach(given.height_change)
    if given.climb_yards > flyer.most_climb:
        return core(f"A {given.flyer} climbs at most {flyer.most_climb} yards a round.")
    if given.dive_yards > flyer.most_dive:
        return core(f"A {given.flyer} dives at most {flyer.most_dive} yards a round.")
    if given.climb_yards + given.dive_yards > (together := max(flyer.most_climb, flyer.most_dive)):
        return ruling(f"Climb and dive together may not pass {together} yards.")
    if given.horizontal_yards < least:
        return core(f"That is too slow: it must fly at least {count(least, 'yard')}.")
    if given.horizontal_yards > most:
        return core(f"That is too far: it flies at most {count(most, 'yard')}.")
    if given.height_yards is not None and given.height_yards + given.height_change < 0:
        return ruling(f"It is only {number(given.height_yards)} yards up.")
    return None


def flight(given: FlightInput, ruleset: Ruleset) -> Answer[FlightResult]:
    """Return whether a round's flight is allowed, and how tightly it can turn."""
    change, breach = given.height_change, _breach(given)
    least, most = FLYERS[given.flyer].reach(change)
    radius = given.horizontal_yards / 2
    manner = f"climbing {change}" if change > 0 else f"diving {-change}" if change else "level"
    steps = [
        core(f"{manner.split()[0].capitalize()}, a {given.flyer} flies {span(least, most)} yards a round."),
        core("Half the move is the radius of any turn; there is no turning on the spot."),
    ]
    if given.climb_yards and given.dive_yards:
        steps.insert(0, ruling("When it both climbs and dives, the net change decides how far it flies."))
    flown = count(given.horizontal_yards, "yard")
    return Answer(
        FlightResult(
            legal=breach is None,
            min_yards=least,
            max_yards=most,
            turn_radius_yards=radius,
            height_change=change,
            height_yards=None if breach or given.height_yards is None else given.height_yards + change,
        ),
        "Not allowed" if breach else flown,
        breach.text if breach else f"It flies {flown}, {manner}, and turns on a radius of {number(radius)}.",
        [*steps, breach] if breach else steps,
        ["Taking off or landing uses the whole round. Once aloft, it may fight, shoot and cast as usual."],
    )


FLIGHT = Calculator(
    "flight",
    "Flight",
    "Can it fly like that?",
    FlightInput,
    FlightResult,
    flight,
    keywords="wings air dive swoop hover land take off altitude turning",
    personal=["flyer"],
)
