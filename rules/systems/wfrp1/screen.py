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
    "cautious": "dungeons, buildings and formations",
    "standard": "open ground and roads",
    "running": "emergencies",
}


def _paces(ruleset: Ruleset) -> Table:
    paces = ruleset[speeds.PACES]
    rows = [[name.capitalize(), f"{getattr(paces, name)} × M", use] for name, use in USES.items()]
    return Table(("Pace", "Yards a round", "Used for"), rows)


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
    return Table(("Carrier", "Capacity (encumbrance points)"), rows)


def _flight(ruleset: Ruleset) -> Table:
    rows = [
        [
            label,
            *numbers(flyer.most_climb, flyer.most_dive),
            *(span(*flyer.reach(change)) for change in (HEIGHT_STEP, -HEIGHT_STEP, 0)),
        ]
        for label, flyer in ruleset[FLYERS].labelled.values()
    ]
    columns = ("Flyer", "Up", "Down", "Climbing", "Diving", "Level")
    return Table(
        columns,
        rows,
        "Yards a round: the most up or down, and how far forward while climbing, diving or level",
    )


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
    wind = (
        "the wind does the same"
        if figures.wind == figures.current
        else f"the wind does so by {figures.wind}%"
    )
    best, worst = (number(transport.water_factor(ruleset, way, way)) for way in ("with", "against"))
    step = core(
        f"A current speeds or slows a boat by {figures.current}%, and {wind} if it has a sail. "
        f"Together they give {best} × its speed at best, and {worst} × at worst. "
        "Neither affects land transport."
    )
    book = transport.CURRENT_AND_WIND.book
    return transport.CURRENT_AND_WIND.mark(
        step, ruleset, book=f"{book.current}% for a current and {book.wind}% for the wind"
    )


def _pace_rules(ruleset: Ruleset) -> list[Step]:
    tiring = core(
        f"A runner covers {run.yards_lost(ruleset)} less each round than in the last, "
        "down to standard pace. Runners are wide open to traps and ambush."
    )
    obstacle = core(
        f"An obstacle {scales('that round’s move', ruleset[speeds.OBSTACLE_SPEED])}, on top of difficult "
        "ground. Obstacles include a ditch or crack, a door or window, a wall, "
        "fence or hedge under 2 metres high, and mounting or dismounting."
    )
    groups = core(
        f"Characters within {count(ruleset[GROUP_YARDS], 'yard')} of each other form a group. "
        "Each group acts separately, at its slowest member’s speed."
    )
    return [
        core("M is Movement, S Strength, T Toughness and W Wounds."),
        core(
            f"A round is 10 seconds, and a turn is {speeds.ROUNDS_PER_TURN} rounds. A tabletop inch is "
            f"{speeds.YARDS_PER_INCH} yards. Yards may be read as metres."
        ),
        speeds.PACES.mark(tiring, ruleset, "tiring", book=run.yards_lost(BOOK)),
        speeds.difficult_ground_step(
            ruleset,
            "speed",
            " The GM decides what counts: anything wet (bog, mud, sewers, a ford), overgrown (woodland, "
            "scrub), loose (sand, dust, rubble, boulders) or steep (bad slopes, stairs, ladders).",
        ),
        speeds.OBSTACLE_SPEED.mark(obstacle, ruleset),
        GROUP_YARDS.mark(groups, ruleset),
    ]


def _risk_rules(ruleset: Ruleset) -> list[Step]:
    figures = ruleset[risk.RISK_TEST]
    called_for = core(
        "Anyone at standard or running pace takes a Risk test in each round spent underground, "
        "on difficult ground or crossing an obstacle. "
        f"A runner tests at {signed(figures.running_modifier)}. A failure wounds."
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
        f"A journey crosses difficult ground at {share} cautious pace, unless the GM waives the Risk tests."
    )
    return speeds.DIFFICULT_GROUND_SPEED.mark(step, ruleset)


def _falling_rules(ruleset: Ruleset) -> list[Step]:
    falling, leaping = ruleset[fall.FALLING], ruleset[fall.LEAPING]
    times = {1: "once", 2: "twice"}.get(falling.fall_factor, f"{falling.fall_factor} times")
    a_fall = core(f"For a fall, by accident or from a push, count the rounded height {times}.")
    a_leap = core(
        f"A leap covers {leaping.yards_per_movement} × M yards, minus D6 after a run-up of "
        f"{count(leaping.run_up, 'yard')} or minus 2D6 without one. It is never under 1 yard."
    )
    acrobatics = core(
        f"Acrobatics adds {falling.acrobatics} to the die in a jump or fall, "
        f"and {count(leaping.acrobatics, 'yard')} to a leap."
    )
    changed = fall.FALLING if falling.acrobatics != fall.FALLING.book.acrobatics else fall.LEAPING
    book = f"{fall.FALLING.book.acrobatics} and {count(fall.LEAPING.book.acrobatics, 'yard')}"
    return [
        core(
            "Whoever jumps down on purpose loses Wounds equal to the height in yards, rounded up, minus D6."
        ),
        fall.FALLING.mark(a_fall, ruleset, "fall_factor"),
        fall.dropping_step(ruleset, "Armour and Toughness do not help. "),
        fall.LEAPING.mark(a_leap, ruleset, "yards_per_movement", "run_up"),
        core("A leaper who does not clear the gap falls."),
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
        f"A swimmer in armour takes a Risk test, at {signed(figures.armour_modifier)} for each armour point. "
        "The GM may add a modifier for baggage."
    )
    return [
        swim.speed_step(ruleset),
        swim.SWIMMING.mark(
            hazard, ruleset, "hazard_modifier", book=signed(swim.SWIMMING.book.hazard_modifier)
        ),
        swim.SWIMMING.mark(armour, ruleset, "armour_modifier"),
        core(
            "Whoever cannot swim, or fails a test, goes under. After T rounds they lose 1 W a round, "
            "and die at 0 W."
        ),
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
                ruling("Whoever carries a creature also carries that creature’s load."),
            ],
            [_capacity(ruleset)],
            "load",
            [load.CAPACITY, load.OVERLOAD_STEP, load.BODY_WEIGHT],
        ),
        ScreenPanel(
            "Miles per hour",
            [
                added(
                    "A speed marked * is missing from the source text, "
                    "so we worked it out from the yards a round."
                ),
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
                core("These speeds are for standard pace. Cautious pace halves them."),
                _current_and_wind_step(ruleset),
                _animals_step(ruleset),
                ruling("A mount, vehicle or boat makes the same miles per hour as a walker with its M."),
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
                core("A climber moves at half rate, up or down, and must pass a Risk test or fall."),
                core("A sheer surface needs ropes, grapples or the Scale Sheer Surface skill."),
                core(
                    "A fixed ladder needs one free hand. "
                    "Ropes, rope ladders, knotted blankets and loose ladders need two."
                ),
                climb.abseiling_step(ruleset),
                ruling("The half rate applies to climbing down any surface, not only a rope or ladder."),
                ruling(
                    "One test serves for a whole climb. Every surface but a fixed ladder needs two hands."
                ),
                ruling(
                    "A climber who fails falls the whole height of the climb, "
                    "unless the GM sets another height."
                ),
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
                core(f"A flyer climbs or dives in steps of {HEIGHT_STEP} yards. Keep a note of its height."),
                core(
                    "Each round, a flyer must go forward by a distance within the table’s range. "
                    "It may both climb and dive in that round."
                ),
                core("A flyer cannot turn on the spot. The radius of its turn is half its forward move."),
                core("Taking off or landing uses the whole round."),
                core("Once aloft, a flyer may fight, shoot and cast as usual."),
                ruling(
                    "If a flyer both climbs and dives, each must be within its own limit, and their sum "
                    "within the larger limit. Its net change of height decides which forward range applies."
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
