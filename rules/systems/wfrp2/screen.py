"""The GM's screen."""

from rules.calculators.calculator import Step, added, core, ruling
from rules.calculators.results import Table
from rules.calculators.ruleset import Ruleset
from rules.calculators.screen import ScreenPanel
from rules.delving.screen import delving_panel
from rules.encounters.screen import meetings_panel
from rules.interface.system import System
from rules.loads.equipment import weight_tables
from rules.systems.wfrp1.calculators.load import OVERLOAD_STEP
from rules.systems.wfrp2.calculators import extended, fall, initiative, move, turn
from rules.systems.wfrp2.calculators.actions import ACTIONS
from rules.systems.wfrp2.calculators.profile import FASTEST
from rules.systems.wfrp2.journeys import legs
from rules.systems.wfrp2.loads import stat_blocks
from rules.systems.wfrp2.loads.catalogues import BOATS, MOUNTS, VEHICLES
from rules.text.words import count, number, numbers, percent

EVERY_MOVEMENT = range(1, FASTEST + 1)
TRANSPORT = (MOUNTS, VEHICLES, BOATS)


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


def _in_combat(ruleset: Ruleset) -> Table:
    rows = [
        numbers(
            movement,
            *(move.yards(ruleset, movement, action) for action in ("move", "charge", "run")),
            move.yards(ruleset, movement, "move", True),
        )
        for movement in EVERY_MOVEMENT
    ]
    return Table(
        ("M", "Move", "Charge", "Run", "Move in difficult terrain"), rows, "Yards covered by one action"
    )


def _out_of_combat(ruleset: Ruleset) -> Table:
    rows = [
        numbers(
            movement,
            *(move.yards_per_minute(ruleset, movement, pace) for pace in move.PACES),
            *(move.mph(ruleset, movement, pace) for pace in move.PACES),
        )
        for movement in EVERY_MOVEMENT
    ]
    columns = [f"{pace.capitalize()}, {unit}" for unit in ("yards a minute", "mph") for pace in move.PACES]
    return Table(("M", *columns), rows)


def _long_days(ruleset: Ruleset) -> Table:
    rows = [
        [
            number(hour),
            percent(legs.share_of_speed(ruleset, hour)),
            count(legs.hours_at_full_speed(ruleset, hour), "hour"),
        ]
        for hour in range(min(ruleset[legs.LONG_DAYS].fresh_hours, legs.USUAL_HOURS), legs.LONGEST_DAY + 1)
    ]
    return Table(("Hour of travel", "Speed in that hour", "Day so far, at full speed"), rows)


def _later_hours_step(ruleset: Ruleset) -> Step:
    longest = f"no day is longer than {legs.LONGEST_DAY} hours"
    if legs.tires(ruleset):
        return added(f"On a long day each extra hour is slower than the last, and {longest}.")
    return legs.LONG_DAYS.mark(added(f"Later hours are no slower, but {longest}."), ruleset)


def _transport(ruleset: Ruleset) -> Table:
    rows = [
        [listing.label, *numbers(movement := listing.stats.movement, move.mph(ruleset, movement, "standard"))]
        for catalogue in TRANSPORT
        for listing in catalogue.under(ruleset).listings.values()
        if isinstance(listing.stats, stat_blocks.Stats)
    ]
    return Table(("Transport", "M", "mph"), rows)


def _falls(ruleset: Ruleset) -> Table:
    rows = [[f"Up to {number(band.up_to)}", number(band.damage)] for band in ruleset[fall.FALLING_DAMAGE]]
    return Table(("Height (yards)", "Damage"), [*rows, ["Higher", number(fall.damage_from_higher(ruleset))]])


def panels(system: System) -> list[ScreenPanel]:
    ruleset = system.ruleset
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
                added("The table’s actions, and how long each takes, come from the rest of the game."),
            ],
            [ACTION_LISTS],
            "turn",
        ),
        ScreenPanel(
            "Extended actions",
            [
                core(
                    "An action that takes longer than one turn is an extended action. Reloading a pistol, "
                    "for example, takes two full actions."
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
                move.squares_step(ruleset),
                move.charging_step(ruleset),
                added(move.LEAVING_MELEE),
                move.terrain_step(ruleset),
                move.plate_step(ruleset),
                move.PLATE_FLOOR_STEP,
            ],
            [_in_combat(ruleset)],
            "move",
            [move.COMBAT_MOVES, move.PLATE_COST],
        ),
        ScreenPanel(
            "Moving out of combat",
            [move.minute_step(ruleset)],
            [_out_of_combat(ruleset)],
            "move",
            [move.YARDS_A_MINUTE, move.MPH],
        ),
        ScreenPanel(
            "A day’s travel",
            [
                ruling(
                    "A day’s miles are the party’s mph × its hours of travel. "
                    f"It travels for {legs.USUAL_HOURS} hours, unless the GM says otherwise."
                ),
                _later_hours_step(ruleset),
                ruling("Part of an hour counts in proportion."),
            ],
            [_long_days(ruleset)],
            "journey",
            [legs.LONG_DAYS],
        ),
        ScreenPanel(
            "Load and transport",
            [
                stat_blocks.NO_LIMIT_STEP,
                stat_blocks.overload_step(ruleset),
                stat_blocks.TRANSPORT_STEP,
                ruling("A vehicle is never faster than its team."),
                legs.BOAT_STEP,
            ],
            [_transport(ruleset)],
            editable=[OVERLOAD_STEP, *(catalogue.table for catalogue in TRANSPORT)],
        ),
        ScreenPanel(
            "Falling",
            [
                added(
                    "A faller loses Wounds equal to Damage + 1d10 − Toughness Bonus, "
                    "but never fewer than 0. Armour does not help."
                ),
                added(fall.ON_A_TEN),
            ],
            [_falls(ruleset)],
            "fall",
            [fall.FALLING_DAMAGE, fall.HIGHEST_FALL_DAMAGE],
        ),
        delving_panel(system.delving),
        meetings_panel(system.meetings),
        ScreenPanel(
            "Equipment",
            [
                ruling("Most equipment has the encumbrance that it has in the 1st edition."),
                added(
                    "Full suits of armour, leather leggings, hand and great weapons, the demilance, "
                    "the main gauche and the firearm have the 2nd edition’s figures."
                ),
                ruling("The weights under “Our figures” are our own estimates."),
            ],
            weight_tables(system.equipment, "Encumbrance"),
            editable=[system.equipment_table],
        ),
    ]
