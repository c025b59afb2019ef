"""The GM's screen."""

from fractions import Fraction

from rules.calculators.calculator import Step, added, core, ruling
from rules.calculators.results import Table
from rules.calculators.ruleset import BOOK, Ruleset
from rules.calculators.screen import ScreenPanel
from rules.delving.screen import delving_panel
from rules.encounters.screen import meetings_panel
from rules.interface.system import System
from rules.loads.equipment import weight_tables
from rules.systems.wfrp1.calculators import climb, fall, load, risk, run, speeds, swim, transport
from rules.systems.wfrp1.calculators.flight import FLYERS, HEIGHT_STEP
from rules.systems.wfrp1.calculators.groups import GROUP_YARDS
from rules.systems.wfrp1.loads.equipment import crown_step
from rules.systems.wfrp1.loads.stat_blocks import BOATS, MOUNTS, VEHICLES, CreatureStats
from rules.text.words import count, number, numbers, scales, signed, span

USES = {
    "cautious": "underground, indoors, in formation",
    "standard": "open ground and roads",
    "running": "emergencies",
}


def _paces(ruleset: Ruleset) -> Table:
    paces = ruleset[speeds.PACES]
    rows = [[name.capitalize(), f"{getattr(paces, name)} × M", use] for name, use in USES.items()]
    return Table(("Pace", "Yards a round", "For"), rows)


def _mph_cell(ruleset: Ruleset, movement: int, pace: str) -> str:
    """Return a speed for the table, starred if it is lost from the source and rebuilt."""
    speed = number(speeds.mph(ruleset, movement, pace))
    return f"{speed}*" if speeds.is_rebuilt(ruleset, movement, pace) else speed


def _mph(ruleset: Ruleset) -> Table:
    rows = [[key, *(_mph_cell(ruleset, int(key), pace) for pace in USES)] for key in ruleset[speeds.MPH]]
    return Table(("M", *map(str.capitalize, USES)), rows)


def _transport(ruleset: Ruleset) -> Table:
    rows = [
        [
            row.label,
            number(movement := row.stats.movement),
            number(speeds.yards_per_round(ruleset, movement, "standard")),
            number(speeds.mph(ruleset, movement, "standard")),
        ]
        for row in transport.transport_types(ruleset).values()
    ]
    return Table(("Transport", "M", "Yards a round", "mph"), rows)


def _capacity(ruleset: Ruleset) -> Table:
    rows = [[load.CARRIERS[kind], f"S × {number(points)}"] for kind, points in ruleset[load.CAPACITY]]
    return Table(("Carrier", "Capacity"), rows)


def _flight(ruleset: Ruleset) -> Table:
    rows = [
        [
            label,
            *numbers(flyer.most_climb, flyer.most_dive),
            *(span(*flyer.reach(change)) for change in (HEIGHT_STEP, -HEIGHT_STEP, 0)),
        ]
        for label, flyer in ruleset[FLYERS].labelled.values()
    ]
    columns = ("Flyer", "Climb", "Dive", "Climbing", "Diving", "Level")
    return Table(columns, rows, "Yards a round: the most up and down, then along")


def _animals_step(ruleset: Ruleset) -> Step:
    profiles = [
        f"{row.label.lower()} S {row.stats.strength}, W {row.stats.wounds}"
        for row in transport.transport_types(ruleset).values()
        if isinstance(row.stats, CreatureStats)
    ]
    step = added(f"Animals’ profiles: {'; '.join(profiles)}.")
    return MOUNTS.table.mark(step, ruleset, "strength", "wounds")


def _current_and_wind_step(ruleset: Ruleset) -> Step:
    figures = ruleset[transport.CURRENT_AND_WIND]
    wind = "so does the wind" if figures.wind == figures.current else f"the wind {figures.wind}%"
    best, worst = (number(transport.water_factor(ruleset, way, way)) for way in ("with", "against"))
    step = core(
        f"A current adds or takes off {figures.current}% for a boat, and {wind} for a sail. The two add "
        f"up, to × {best} at best and × {worst} at worst. Neither affects land transport."
    )
    book = transport.CURRENT_AND_WIND.book
    return transport.CURRENT_AND_WIND.mark(
        step, ruleset, book=f"{book.current}% for a current and {book.wind}% for the wind"
    )


def _pace_rules(ruleset: Ruleset) -> list[Step]:
    tiring = core(
        f"A runner loses {run.yards_lost(ruleset)} each round, down to standard pace, "
        "and is wide open to traps and ambush."
    )
    obstacle = core(
        f"An obstacle {scales('that round’s move', ruleset[speeds.OBSTACLE_SPEED])}, on top of difficult "
        "ground: mounting or dismounting, a ditch or crack, a wall, fence or hedge below 2 metres, "
        "a door or window."
    )
    groups = core(
        f"Neighbours within {count(ruleset[GROUP_YARDS], 'yard')} are one group, which acts on its own "
        "and keeps to its slowest member’s speed."
    )
    return [
        core("M is Movement, S Strength, T Toughness and W Wounds."),
        core(
            f"A round is 10 seconds, and a turn {speeds.ROUNDS_PER_TURN} rounds. A tabletop inch is "
            f"{speeds.YARDS_PER_INCH} yards. Yards may be read as metres."
        ),
        speeds.PACES.mark(tiring, ruleset, "tiring", book=run.yards_lost(BOOK)),
        speeds.difficult_ground_step(
            ruleset,
            "every figure",
            " The GM decides what counts: anything wet (bog, mud, sewers, a ford), overgrown (woodland, "
            "scrub), loose (sand, dust, rubble, boulders) or steep (bad slopes, stairs, ladders).",
        ),
        speeds.OBSTACLE_SPEED.mark(obstacle, ruleset),
        GROUP_YARDS.mark(groups, ruleset),
    ]


def _risk_rules(ruleset: Ruleset) -> list[Step]:
    figures = ruleset[risk.RISK_TEST]
    called_for = core(
        "At standard or running pace, a test is called for underground, on difficult ground and "
        f"at an obstacle; at {signed(figures.running_modifier)} when running. A failure wounds."
    )
    passes = added(f"A Risk test passes on a d100 roll of at most {figures.base} plus its modifier.")
    return [
        risk.RISK_TEST.mark(called_for, ruleset, "running_modifier"),
        core("The GM may waive the test for standard pace underground."),
        risk.RISK_TEST.mark(passes, ruleset, "base"),
        risk.wounds_step(ruleset, "failed Risk test"),
        ruling("Being underground, difficult ground and an obstacle each call for a test of their own."),
    ]


def _crossing_step(ruleset: Ruleset) -> Step:
    factor = ruleset[speeds.DIFFICULT_GROUND_SPEED]
    share = "half of" if factor == Fraction(1, 2) else f"{number(factor)} ×"
    step = ruling(
        f"A journey crosses difficult ground at {share} cautious pace, unless its tests are waived."
    )
    return speeds.DIFFICULT_GROUND_SPEED.mark(step, ruleset)


def _falling_rules(ruleset: Ruleset) -> list[Step]:
    falling, leaping = ruleset[fall.FALLING], ruleset[fall.LEAPING]
    times = {1: "once", 2: "twice"}.get(falling.fall_factor, f"{falling.fall_factor} times")
    a_fall = core(f"A fall is an accident or a push, and counts the rounded height {times}.")
    a_leap = core(
        f"A leap is {leaping.yards_per_movement} × M less a D6 with a run-up of "
        f"{count(leaping.run_up, 'yard')}, or less 2D6 without; never under 1 yard."
    )
    acrobatics = core(
        f"Acrobatics adds {falling.acrobatics} to the die in a jump or fall, "
        f"and {count(leaping.acrobatics, 'yard')} to a leap."
    )
    changed = fall.FALLING if falling.acrobatics != fall.FALLING.book.acrobatics else fall.LEAPING
    book = f"{fall.FALLING.book.acrobatics} and {count(fall.LEAPING.book.acrobatics, 'yard')}"
    return [
        core("A jump is deliberate. It costs its height in yards, rounded up, less a D6, in W."),
        fall.FALLING.mark(a_fall, ruleset, "fall_factor"),
        fall.dropping_step(ruleset, "Armour and Toughness do not help. "),
        fall.LEAPING.mark(a_leap, ruleset, "yards_per_movement", "run_up"),
        core("A leap shorter than the gap is a fall."),
        changed.mark(acrobatics, ruleset, "acrobatics", book=book),
        core("Jumping, falling, leaping and climbing each take the whole round."),
    ]


def _swimming_rules(ruleset: Ruleset) -> list[Step]:
    figures = ruleset[swim.SWIMMING]
    hazard = core(
        "Calm water needs no test. "
        f"Rough water or tied hands call for a Risk test at {signed(figures.hazard_modifier)}."
    )
    armour = core(
        f"Armour calls for a Risk test at {signed(figures.armour_modifier)} a point. "
        "The GM may add a modifier for baggage."
    )
    return [
        swim.speed_step(ruleset),
        swim.SWIMMING.mark(
            hazard, ruleset, "hazard_modifier", book=signed(swim.SWIMMING.book.hazard_modifier)
        ),
        swim.SWIMMING.mark(armour, ruleset, "armour_modifier"),
        core("Whoever cannot swim, or fails, lasts T rounds, then loses 1 W a round and dies at 0."),
        ruling("An armoured swimmer in rough water must pass both tests."),
    ]


def panels(system: System) -> list[ScreenPanel]:
    ruleset = system.ruleset
    return [
        ScreenPanel(
            "Pace",
            _pace_rules(ruleset),
            [_paces(ruleset)],
            "pace",
            [speeds.PACES, speeds.DIFFICULT_GROUND_SPEED, speeds.OBSTACLE_SPEED, GROUP_YARDS],
        ),
        ScreenPanel("Risk tests", _risk_rules(ruleset), calculator="risk", editable=[risk.RISK_TEST]),
        ScreenPanel(
            "Encumbrance",
            [
                load.overload_step(ruleset),
                load.body_step(ruleset, "A creature that is carried"),
                *map(ruling, load.COUNTED_AS.values()),
                ruling("A carried creature’s own load comes on top of its body."),
            ],
            [_capacity(ruleset)],
            "load",
            [load.CAPACITY, load.OVERLOAD_STEP, load.BODY_WEIGHT],
        ),
        ScreenPanel(
            "Miles per hour",
            [
                added("A starred speed is lost from the source, and rebuilt from the yards a round."),
                ruling("A day’s travel is 8 hours, unless the GM says otherwise."),
                _crossing_step(ruleset),
            ],
            [_mph(ruleset)],
            "journey",
            [speeds.MPH],
        ),
        ScreenPanel(
            "Transport",
            [
                core("Cautious pace halves these."),
                _current_and_wind_step(ruleset),
                _animals_step(ruleset),
                ruling("Transport makes the miles per hour of a walker with the same M."),
                ruling("Vehicles and boats have no load limit until the GM sets one."),
            ],
            [_transport(ruleset)],
            "transport",
            [transport.CURRENT_AND_WIND, MOUNTS.table, VEHICLES.table, BOATS.table],
        ),
        ScreenPanel(
            "Falling and leaping",
            _falling_rules(ruleset),
            calculator="fall",
            editable=[fall.FALLING, fall.LEAPING],
        ),
        ScreenPanel(
            "Climbing",
            [
                core("Climbing goes at half rate, up or down, and takes a Risk test; failure is a fall."),
                core("A sheer surface needs ropes, grapples or the Scale Sheer Surface skill."),
                core(
                    "A fixed ladder needs one free hand. "
                    "Ropes, rope ladders, knotted blankets and loose ladders need two."
                ),
                climb.abseiling_step(ruleset),
                ruling("Climbing down goes at half rate off ropes and ladders too."),
                ruling(
                    "One test serves for a whole climb. Every surface but a fixed ladder needs two hands."
                ),
                ruling("A rolled slip falls the whole height, unless the GM gives another."),
            ],
            calculator="climb",
            editable=[climb.ABSEILING],
        ),
        ScreenPanel(
            "Swimming and drowning",
            _swimming_rules(ruleset),
            calculator="swim",
            editable=[swim.SWIMMING],
        ),
        ScreenPanel(
            "Flight",
            [
                core(f"Height changes in steps of {HEIGHT_STEP} yards; keep a record of it."),
                core("A flyer must move at least its minimum. It may both climb and dive in one round."),
                core("There is no turning on the spot: half the move is the radius of any turn."),
                core("Taking off or landing uses the whole round."),
                core("Once aloft, it may fight, shoot and cast as usual."),
                ruling(
                    "A flyer that climbs and dives keeps each within its own limit, and the two together "
                    "within the larger. The net change picks the column."
                ),
            ],
            [_flight(ruleset)],
            "flight",
            [FLYERS],
        ),
        delving_panel(system.delving),
        meetings_panel(system.meetings),
        ScreenPanel(
            "Equipment",
            [
                added("The encumbrance of equipment comes from the rest of the game."),
                crown_step(system),
                ruling("The weights under “Our figures” are our own estimates."),
            ],
            weight_tables(system.equipment, "Encumbrance"),
            editable=[system.equipment_table],
        ),
    ]
