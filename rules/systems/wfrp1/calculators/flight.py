"""One round in the air."""

from fractions import Fraction
from typing import Annotated

from rules.calculators.calculator import Answer, Calculator, Step, core, ruling
from rules.calculators.inputs import Exact, Inputs, Whole
from rules.calculators.keyed_tables import KeyedRows, KeyedTable
from rules.calculators.results import Figure, Result, YesNo
from rules.calculators.ruleset import Ruleset
from rules.systems.wfrp1.calculators.profile import FURTHEST
from rules.text.refusals import Refused
from rules.text.words import count, number, span

HEIGHT_STEP = 10
MAX_CLIMB = 100
MAX_ALONG = 1000


# A row of the flight table: one kind of flyer's limits, in yards a round.
class Flyer(Inputs):
    most_climb: Annotated[int, Whole("Climbs at most", "yards", most=MAX_CLIMB, step=HEIGHT_STEP)]
    most_dive: Annotated[
        int, Whole("Dives at most", "yards", least=HEIGHT_STEP, most=MAX_CLIMB, step=HEIGHT_STEP)
    ]
    climbing_least: Annotated[int, Whole("Least forward, climbing", "yards", most=MAX_ALONG)]
    climbing_most: Annotated[int, Whole("Most forward, climbing", "yards", most=MAX_ALONG)]
    diving_least: Annotated[int, Whole("Least forward, diving", "yards", most=MAX_ALONG)]
    diving_most: Annotated[int, Whole("Most forward, diving", "yards", most=MAX_ALONG)]
    level_least: Annotated[int, Whole("Least forward, level", "yards", most=MAX_ALONG)]
    level_most: Annotated[int, Whole("Most forward, level", "yards", least=1, most=MAX_ALONG)]

    def reach(self, height_change: int) -> tuple[int, int]:
        """Return the least and the most yards flown along, for a change of height."""
        least, most = _reach_columns(height_change)
        return getattr(self, least), getattr(self, most)


def _reach_columns(height_change: int) -> tuple[str, str]:
    manner = "climbing" if height_change > 0 else "diving" if height_change < 0 else "level"
    return f"{manner}_least", f"{manner}_most"


def _check_flyers(flyers: KeyedRows[Flyer]) -> None:
    for kind, flyer in flyers.items():
        for change in (HEIGHT_STEP, -HEIGHT_STEP, 0):
            least, most = flyer.reach(change)
            if most < least:
                message = f"The most cannot be under the least, which is {number(least)}."
                raise Refused(message, kind, _reach_columns(change)[1])


FLYERS = KeyedTable(
    "flyers",
    "Flyers",
    Flyer,
    KeyedRows.of(
        Flyer,
        list(Flyer.model_fields),
        {
            "swooper": ("Swooper (strong)", 20, 20, 8, 16, 25, 56, 12, 32),
            "hoverer": ("Hoverer (weak)", 10, 20, 1, 4, 1, 24, 1, 20),
            "lander": ("Lander (clumsy)", 10, 10, 8, 8, 28, 32, 8, 20),
        },
    ),
    noun="flyer",
    help="All are yards in one round.",
    check=_check_flyers,
)


# The move that a flyer means to make in one round.
class FlightInput(Inputs):
    flyer: Annotated[str, FLYERS.choice("Flyer")] = "swooper"
    horizontal_yards: Annotated[Fraction, Exact("Distance forward", "yards", most=FURTHEST, example=24)]
    climb_yards: Annotated[int, Whole("Height gained", "yards", most=FURTHEST, step=HEIGHT_STEP)] = 0
    dive_yards: Annotated[int, Whole("Height lost", "yards", most=FURTHEST, step=HEIGHT_STEP)] = 0
    height_yards: Annotated[
        int | None,
        Whole(
            "Height now",
            "yards",
            most=FURTHEST,
            step=HEIGHT_STEP,
            help="Give this to see its height after the move.",
        ),
    ] = None

    @property
    def height_change(self) -> int:
        return self.climb_yards - self.dive_yards


# Whether the move is allowed, with its limits and the height that it ends at.
class FlightResult(Result):
    legal: Annotated[bool, YesNo("Allowed")]
    min_yards: Annotated[int, Figure("Shortest move forward", "yards")]
    max_yards: Annotated[int, Figure("Longest move forward", "yards")]
    turn_radius_yards: Annotated[Fraction, Figure("Radius of a turn", "yards")]
    height_change: Annotated[int, Figure("Change of height", "yards")]
    height_yards: Annotated[int | None, Figure("Height afterwards", "yards")]


def _breach(given: FlightInput, ruleset: Ruleset) -> Step | None:
    """Return the first rule that this flight breaks, or None if it is allowed."""
    flyer = ruleset[FLYERS][given.flyer]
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
        return ruling(f"It cannot dive that far, because it is only {number(given.height_yards)} yards up.")
    return None


def _changed_limits(kind: str, ruleset: Ruleset) -> list[Step]:
    """Return a step for how far a flyer can climb and dive, if that is not as in the book."""
    flyer, book = ruleset[FLYERS][kind], FLYERS.book[kind]
    if (flyer.most_climb, flyer.most_dive) == (book.most_climb, book.most_dive):
        return []
    step = core(f"In a round, a {kind} can climb {flyer.most_climb} yards or dive {flyer.most_dive}.")
    return [FLYERS.mark(step, ruleset, row=kind, book=f"{book.most_climb} and {book.most_dive}")]


def flight(given: FlightInput, ruleset: Ruleset) -> Answer[FlightResult]:
    """Return whether a round's flight is allowed, and how tightly it can turn."""
    change, breach = given.height_change, _breach(given, ruleset)
    least, most = ruleset[FLYERS][given.flyer].reach(change)
    radius = given.horizontal_yards / 2
    manner = (
        f"climbing {change} yards" if change > 0 else f"diving {-change} yards" if change else "staying level"
    )
    reach = core(f"While {manner}, a {given.flyer} flies {span(least, most)} yards forward in a round.")
    book_reach = f"{span(*FLYERS.book[given.flyer].reach(change))} yards"
    steps = [
        FLYERS.mark(reach, ruleset, *_reach_columns(change), row=given.flyer, book=book_reach),
        core("A flyer cannot turn on the spot. The radius of its turn is half its forward move."),
    ]
    if given.climb_yards and given.dive_yards:
        steps.insert(
            0,
            ruling(
                "When it both climbs and dives, its net change of height decides how far forward it can fly."
            ),
        )
    if breach:
        steps.append(breach)
    if given.climb_yards or given.dive_yards:
        steps += _changed_limits(given.flyer, ruleset)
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
        breach.text
        if breach
        else f"It flies {flown} forward, {manner}, and can turn on a radius of {count(radius, 'yard')}.",
        steps,
        [
            "Taking off or landing uses the whole round. Once aloft, a flyer may fight, "
            "shoot and cast as usual."
        ],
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
