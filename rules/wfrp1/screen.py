"""The GM's screen."""

from rules.calculator import added, core, ruling
from rules.results import Table
from rules.screen import Panel
from rules.wfrp1 import climb, load, pace, swim, transport
from rules.wfrp1.fall import ACROBATICS_BONUS
from rules.wfrp1.flight import FLYERS, HEIGHT_STEP
from rules.wfrp1.groups import GROUP_YARDS
from rules.wfrp1.risk import risk_step
from rules.words import number, numbers, signed, span

USES = {
    "cautious": "underground, indoors, in formation",
    "standard": "open ground and roads",
    "running": "emergencies",
}
PACES = Table(
    ("Pace", "Yards a round", "For"),
    [[name.capitalize(), f"{yards} × M", USES[name]] for name, yards in pace.YARDS_PER_MOVEMENT.items()],
)
MPH = Table(
    ("M", *map(str.capitalize, USES)),
    [
        [str(m), *(number(pace.mph(m, name)) + "*" * (m in pace.REBUILT[name]) for name in USES)]
        for m in pace.MPH
        if m
    ],
)
TRANSPORT = Table(
    ("Transport", "M", "Yards a round", "mph"),
    [
        [
            transport.LABELS[kind],
            *numbers(m, pace.yards_per_round(m, "standard"), pace.mph(m, "standard")),
        ]
        for kind, m in transport.MOVEMENTS.items()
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

SCREEN = [
    Panel(
        "Pace",
        [
            core(
                f"A round is 10 seconds, and a turn {pace.ROUNDS_PER_TURN} rounds. A tabletop inch is "
                f"{pace.YARDS_PER_INCH} yards. Yards may be read as metres."
            ),
            core(
                "A runner loses a yard each round, down to standard pace, and is wide open to traps and "
                "ambush."
            ),
            core(
                "Difficult ground halves every figure: anything wet (bog, mud, sewers, a ford), overgrown "
                "(woodland, "
                "scrub), loose (sand, dust, rubble, boulders) or steep (bad slopes, stairs, ladders)."
            ),
            core(
                "An obstacle halves that round’s move too: mounting or dismounting, a ditch or crack, "
                "a wall, fence or hedge below 2 metres, a door or window."
            ),
            core(
                f"Neighbours within {GROUP_YARDS} yards are one group, which keeps to its slowest member’s "
                "speed."
            ),
        ],
        [PACES],
        "pace",
    ),
    Panel(
        "Risk tests",
        [
            core(
                "At standard or running pace, a test is called for underground, on difficult ground and "
                "at an "
                f"obstacle; at {signed(pace.RUNNING_MODIFIER)} when running."
            ),
            risk_step(),
            added("Each failed Risk test costs D3 W; armour does not help."),
            ruling(
                "Each of the three causes is a test of its own. The GM may waive standard pace’s test "
                "underground."
            ),
            ruling(
                "A journey crosses difficult ground at half of cautious pace, unless its tests are waived."
            ),
        ],
        calculator="risk",
    ),
    Panel(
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
    Panel(
        "Miles per hour",
        [added("A starred speed is lost from the source, and rebuilt from the yards a round.")],
        [MPH],
        "journey",
    ),
    Panel(
        "Transport",
        [
            core(
                "Cautious pace halves these. A current adds or takes off 25% for a boat, and so does the "
                "wind for a sail."
            ),
            added("The animals’ Strength and Wounds."),
            ruling("Transport makes the miles per hour of a walker with the same M."),
            ruling("Vehicles and boats have no load limit until the GM sets one."),
        ],
        [TRANSPORT],
        "transport",
    ),
    Panel(
        "Falling and leaping",
        [
            core(
                "A jump costs its height in yards, rounded up, less a D6, in W. A fall counts the height "
                "twice."
            ),
            core("Armour and Toughness do not help. Half of those who are hurt drop what they hold."),
            core(
                "A leap is 2 × M less a D6 with a run-up of 2 yards, or less 2D6 without; never under 1 yard."
            ),
            core(
                f"Acrobatics adds {ACROBATICS_BONUS} to the die in a fall, and {ACROBATICS_BONUS} yards to "
                "a leap."
            ),
            core("Jumping, falling, leaping and climbing each take the whole round."),
        ],
        calculator="fall",
    ),
    Panel(
        "Climbing",
        [
            core("Climbing goes at half rate and takes a Risk test; failure is a fall."),
            core("A sheer surface needs ropes, grapples or the Scale Sheer Surface skill."),
            core("A fixed ladder needs one free hand. Ropes and loose ladders need two."),
            core(
                f"Abseiling descends {climb.ABSEIL_YARDS_PER_ROUND} yards a round, with one more test for "
                "each full "
                f"{climb.ABSEIL_YARDS_PER_TEST} yards."
            ),
            ruling(
                "One test serves for a whole climb, up or down. Every surface but a fixed ladder needs "
                "two hands."
            ),
            ruling("A rolled slip falls the whole height, unless the GM gives another."),
        ],
        calculator="climb",
    ),
    Panel(
        "Swimming and drowning",
        [
            core("Only the Swim skill lets one swim, at two thirds of cautious pace."),
            core(
                f"Rough water or tied hands call for a Risk test at {signed(swim.HAZARD_MODIFIER)}; armour "
                "for one at "
                f"{signed(swim.MODIFIER_PER_ARMOUR_POINT)} a point. The GM may add a modifier for baggage."
            ),
            core("Whoever cannot swim, or fails, lasts T rounds, then loses 1 W a round and dies at 0."),
            ruling("An armoured swimmer in rough water must pass both tests."),
        ],
        calculator="swim",
    ),
    Panel(
        "Flight",
        [
            core(f"Height changes in steps of {HEIGHT_STEP} yards. A flyer must move at least its minimum."),
            core("Half the move is the radius of any turn. Taking off or landing uses the whole round."),
            core("Once aloft, it may fight, shoot and cast as usual."),
            ruling(
                "A flyer may climb and dive in one round, the two together within the larger limit. "
                "The net change picks the column."
            ),
        ],
        [FLIGHT],
        "flight",
    ),
]
