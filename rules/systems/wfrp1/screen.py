"""The GM's screen."""

from rules.calculators.calculator import added, core, ruling
from rules.calculators.results import Table
from rules.calculators.screen import ScreenPanel
from rules.delving.screen import delving_panel
from rules.encounters.screen import meetings_panel
from rules.interface.system import System
from rules.loads.equipment import weight_tables
from rules.systems.wfrp1.calculators import climb, load, pace, swim, transport
from rules.systems.wfrp1.calculators.fall import ACROBATICS_BONUS
from rules.systems.wfrp1.calculators.flight import FLYERS, HEIGHT_STEP
from rules.systems.wfrp1.calculators.groups import GROUP_YARDS
from rules.systems.wfrp1.calculators.risk import pass_percent
from rules.systems.wfrp1.loads.equipment import crown_step
from rules.text.words import number, numbers, signed, span

USES = {
    "cautious": "underground, indoors, in formation",
    "standard": "open ground and roads",
    "running": "emergencies",
}
PACES = Table(
    ("Pace", "Yards a round", "For"),
    [[name.capitalize(), f"{yards} × M", USES[name]] for name, yards in pace.YARDS_PER_MOVEMENT.items()],
)


def _mph_cell(movement: int, pace_name: str) -> str:
    """Return a speed for the table, starred if it is lost from the source and rebuilt."""
    speed = number(pace.mph(movement, pace_name))
    return f"{speed}*" if movement in pace.REBUILT[pace_name] else speed


MPH = Table(
    ("M", *map(str.capitalize, USES)),
    [[str(movement), *(_mph_cell(movement, name) for name in USES)] for movement in pace.MPH if movement],
)
TRANSPORT = Table(
    ("Transport", "M", "Yards a round", "mph"),
    [
        [
            transport.LABELS[kind],
            *numbers(movement, pace.yards_per_round(movement, "standard"), pace.mph(movement, "standard")),
        ]
        for kind, movement in transport.MOVEMENTS.items()
    ],
)
CAPACITY = Table(
    ("Carrier", "Capacity"),
    [[load.CARRIERS[kind], f"S × {points}"] for kind, points in load.CAPACITY_PER_STRENGTH.items()],
)
FLIGHT = Table(
    ("Flyer", "Climb", "Dive", "Climbing", "Diving", "Level"),
    [
        [
            row.label,
            str(row.most_climb),
            str(row.most_dive),
            span(*row.climbing),
            span(*row.diving),
            span(*row.level),
        ]
        for row in FLYERS.values()
    ],
    "Yards a round: the most up and down, then along",
)

_ANIMALS = [
    f"{transport.LABELS[kind].lower()} S {row.strength}, W {row.wounds}"
    for kind, row in transport.ANIMALS.items()
]


def panels(system: System) -> list[ScreenPanel]:
    return [
        ScreenPanel(
            "Pace",
            [
                core("M is Movement, S Strength, T Toughness and W Wounds."),
                core(
                    f"A round is 10 seconds, and a turn {pace.ROUNDS_PER_TURN} rounds. A tabletop inch is "
                    f"{pace.YARDS_PER_INCH} yards. Yards may be read as metres."
                ),
                core(
                    "A runner loses a yard each round, down to standard pace, "
                    "and is wide open to traps and ambush."
                ),
                core(
                    "Difficult ground halves every figure. The GM decides what counts: "
                    "anything wet (bog, mud, sewers, a ford), overgrown (woodland, scrub), "
                    "loose (sand, dust, rubble, boulders) or steep (bad slopes, stairs, ladders)."
                ),
                core(
                    "An obstacle halves that round’s move, on top of difficult ground: mounting or dismounting, "
                    "a ditch or crack, a wall, fence or hedge below 2 metres, a door or window."
                ),
                core(
                    f"Neighbours within {GROUP_YARDS} yards are one group, which acts on its own "
                    "and keeps to its slowest member’s speed."
                ),
            ],
            [PACES],
            "pace",
        ),
        ScreenPanel(
            "Risk tests",
            [
                core(
                    "At standard or running pace, a test is called for underground, on difficult ground and "
                    f"at an obstacle; at {signed(pace.RUNNING_MODIFIER)} when running. A failure wounds."
                ),
                core("The GM may waive the test for standard pace underground."),
                added(f"A Risk test passes on a d100 roll of at most {pass_percent(0)} plus its modifier."),
                added("Each failed Risk test costs D3 W; armour does not help."),
                ruling(
                    "Being underground, difficult ground and an obstacle each call for a test of their own."
                ),
            ],
            calculator="risk",
        ),
        ScreenPanel(
            "Encumbrance",
            [
                load.OVERLOAD_STEP,
                core("A creature that is carried weighs (S + T) × 100."),
                *map(ruling, load.COUNTED_AS.values()),
                ruling("A carried creature’s own load comes on top of its body."),
            ],
            [CAPACITY],
            "load",
        ),
        ScreenPanel(
            "Miles per hour",
            [
                added("A starred speed is lost from the source, and rebuilt from the yards a round."),
                ruling("A day’s travel is 8 hours, unless the GM says otherwise."),
                ruling(
                    "A journey crosses difficult ground at half of cautious pace, unless its tests are waived."
                ),
            ],
            [MPH],
            "journey",
        ),
        ScreenPanel(
            "Transport",
            [
                core("Cautious pace halves these."),
                core(
                    "A current adds or takes off 25% for a boat, and so does the wind for a sail. The two add "
                    "up, to × 1½ at best and × ½ at worst. Neither affects land transport."
                ),
                added(f"Animals’ profiles: {'; '.join(_ANIMALS)}."),
                ruling("Transport makes the miles per hour of a walker with the same M."),
                ruling("Vehicles and boats have no load limit until the GM sets one."),
            ],
            [TRANSPORT],
            "transport",
        ),
        ScreenPanel(
            "Falling and leaping",
            [
                core("A jump is deliberate. It costs its height in yards, rounded up, less a D6, in W."),
                core("A fall is an accident or a push, and counts the rounded height twice."),
                core("Armour and Toughness do not help. Half of those who are hurt drop what they hold."),
                core(
                    "A leap is 2 × M less a D6 with a run-up of 2 yards, or less 2D6 without; never under 1 yard."
                ),
                core("A leap shorter than the gap is a fall."),
                core(
                    f"Acrobatics adds {ACROBATICS_BONUS} to the die in a jump or fall, "
                    f"and {ACROBATICS_BONUS} yards to a leap."
                ),
                core("Jumping, falling, leaping and climbing each take the whole round."),
            ],
            calculator="fall",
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
                core(
                    f"Abseiling descends {climb.ABSEIL_YARDS_PER_ROUND} yards a round, "
                    f"with one more test for each full {climb.ABSEIL_YARDS_PER_TEST} yards."
                ),
                ruling("Climbing down goes at half rate off ropes and ladders too."),
                ruling(
                    "One test serves for a whole climb. Every surface but a fixed ladder needs two hands."
                ),
                ruling("A rolled slip falls the whole height, unless the GM gives another."),
            ],
            calculator="climb",
        ),
        ScreenPanel(
            "Swimming and drowning",
            [
                core("Only the Swim skill lets one swim, at two thirds of cautious pace."),
                core(
                    "Calm water needs no test. "
                    f"Rough water or tied hands call for a Risk test at {signed(swim.HAZARD_MODIFIER)}."
                ),
                core(
                    f"Armour calls for a Risk test at {signed(swim.MODIFIER_PER_ARMOUR_POINT)} a point. "
                    "The GM may add a modifier for baggage."
                ),
                core("Whoever cannot swim, or fails, lasts T rounds, then loses 1 W a round and dies at 0."),
                ruling("An armoured swimmer in rough water must pass both tests."),
            ],
            calculator="swim",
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
            [FLIGHT],
            "flight",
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
        ),
    ]
