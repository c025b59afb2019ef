"""The GM's screen."""

from rules.calculators.calculator import added, core, ruling
from rules.calculators.results import Table
from rules.calculators.screen import ScreenPanel
from rules.delving.screen import delving_panel
from rules.encounters.screen import meetings_panel
from rules.interface.system import System
from rules.loads.equipment import weight_tables
from rules.systems.wfrp1.calculators.transport import LABELS, MOVEMENTS
from rules.systems.wfrp2.calculators import extended, fall, initiative, move, turn
from rules.systems.wfrp2.calculators.actions import ACTIONS
from rules.systems.wfrp2.calculators.profile import FASTEST
from rules.systems.wfrp2.journeys import legs
from rules.systems.wfrp2.loads import stat_blocks
from rules.text.words import count, number, numbers, percent

EVERY_MOVEMENT = range(1, FASTEST + 1)


def _actions(length: str, advanced: bool) -> str:
    """Return the names of the basic or the advanced actions of one length."""
    return ", ".join(
        action.label for action in ACTIONS.values() if (action.length, action.advanced) == (length, advanced)
    )


ACTION_LISTS = Table(
    ("Length", "Basic", "Advanced"),
    [
        [length.capitalize(), _actions(length, False), _actions(length, True)]
        for length in ("half", "full", "varies")
    ],
)
IN_COMBAT = Table(
    ("M", "Move", "Charge", "Run", "Move, if difficult"),
    [
        numbers(
            movement,
            *(move.yards(movement, action) for action in ("move", "charge", "run")),
            move.yards(movement, "move", True),
        )
        for movement in EVERY_MOVEMENT
    ],
    "Yards",
)
OUT_OF_COMBAT = Table(
    ("M", *(f"{pace.capitalize()}, {unit}" for unit in ("yards a minute", "mph") for pace in move.MPH)),
    [
        numbers(
            movement,
            *(rate(movement, pace) for rate in (move.yards_per_minute, move.mph) for pace in move.MPH),
        )
        for movement in EVERY_MOVEMENT
    ],
)
LONG_DAYS = Table(
    ("Hour", "Its speed", "The day is worth"),
    [
        [number(hour), percent(legs.share_of_speed(hour)), count(legs.hours_at_full_speed(hour), "hour")]
        for hour in range(legs.FRESH_HOURS, legs.LONGEST_DAY + 1)
    ],
)
TRANSPORT = Table(
    ("Transport", "M", "mph"),
    [
        [LABELS[kind], *numbers(movement, move.mph(movement, "standard"))]
        for kind, movement in MOVEMENTS.items()
    ],
)
FALLS = Table(
    ("Yards", "Damage"),
    [
        *([f"Up to {yards}", number(damage)] for yards, damage in fall.DAMAGE_UP_TO_YARDS.items()),
        ["Higher", number(fall.DAMAGE_FROM_HIGHER)],
    ],
)


def panels(system: System) -> list[ScreenPanel]:
    return [
        ScreenPanel(
            "Initiative and surprise",
            [
                core("A round is 10 seconds."),
                initiative.ORDER_STEP,
                initiative.SCORE_STEP,
                initiative.TIE_STEP,
                initiative.DEAD_HEAT_STEP,
                core(initiative.MARKING_SURPRISE),
                initiative.SURPRISE_STEP,
            ],
            calculator="initiative",
        ),
        ScreenPanel(
            "A turn",
            [
                turn.TURN_STEP,
                turn.ONCE_STEP,
                core(turn.FREE_ACTIONS),
                turn.HELPLESS_STEP,
                core(turn.KEEP_TO_BASICS),
                added("The lists of actions, and the length of each."),
            ],
            [ACTION_LISTS],
            "turn",
        ),
        ScreenPanel(
            "Extended actions",
            [
                core(
                    "Most actions are over within the turn. Reloading a pistol, at two full actions, is not."
                ),
                extended.UNBROKEN_STEP,
                extended.ABANDONED_STEP,
                core(extended.FREE_ACTIONS_PASS),
            ],
            calculator="extended",
        ),
        ScreenPanel(
            "Moving in combat",
            [
                move.SQUARES_STEP,
                added(move.CHARGING),
                added(move.LEAVING_MELEE),
                move.TERRAIN_STEP,
                move.PLATE_STEP,
                move.PLATE_FLOOR_STEP,
            ],
            [IN_COMBAT],
            "move",
        ),
        ScreenPanel("Moving out of combat", [move.MINUTE_STEP], [OUT_OF_COMBAT], "move"),
        ScreenPanel(
            "A day’s travel",
            [
                ruling(
                    f"A day’s miles are mph × hours: {legs.FRESH_HOURS} hours, unless the GM says otherwise."
                ),
                added(f"Later hours are ever slower, and no day is longer than {legs.LONGEST_DAY} hours."),
                ruling("Part of an hour counts in proportion."),
            ],
            [LONG_DAYS],
            "journey",
        ),
        ScreenPanel(
            "Load and transport",
            [
                stat_blocks.NO_LIMIT_STEP,
                stat_blocks.OVERLOAD_STEP,
                stat_blocks.TRANSPORT_STEP,
                ruling("A vehicle is never faster than its team."),
                legs.BOAT_STEP,
            ],
            [TRANSPORT],
        ),
        ScreenPanel(
            "Falling",
            [
                added("Wounds are Damage + 1d10 − Toughness Bonus, and never below 0. Armour does not help."),
                added(fall.ON_A_TEN),
            ],
            [FALLS],
            "fall",
        ),
        delving_panel(system.delving),
        meetings_panel(system.meetings),
        ScreenPanel(
            "Equipment",
            [
                ruling("Equipment weighs what it does in the 1st edition, but for what follows."),
                added(
                    "Full suits of armour, leather leggings, hand and great weapons, the demilance, "
                    "the main gauche and the firearm have the 2nd edition’s figures."
                ),
                ruling("The weights under “Our figures” are our own estimates."),
            ],
            weight_tables(system.equipment, "Encumbrance"),
        ),
    ]
