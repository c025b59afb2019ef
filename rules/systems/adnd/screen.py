"""The GM's screen: every AD&D rule in panels, built from the tables that the calculators use."""

from fractions import Fraction

from rules.calculators.calculator import Step, added, core, ruling
from rules.calculators.results import Table
from rules.calculators.ruleset import Ruleset
from rules.calculators.screen import ScreenPanel
from rules.delving.screen import delving_panel
from rules.encounters.screen import meetings_panel
from rules.interface.system import System
from rules.loads.equipment import weight_tables
from rules.loads.stats import Catalogue, Kind
from rules.systems.adnd.calculators import combat_move, distance, measures, rate, stamina
from rules.systems.adnd.calculators.checks import CHECK_DICE, fail_chance, mark_dice, totals
from rules.systems.adnd.calculators.endurance import collapse_step
from rules.systems.adnd.calculators.measures import inches
from rules.systems.adnd.loads import transport
from rules.systems.adnd.loads.armour import ARMOUR_RATES, armour_name
from rules.systems.adnd.loads.equipment import coin_step
from rules.text.words import count, number, numbers, percent, span

HEXES = Table(("Hexes", "Feet"), [numbers(hexes, hexes * distance.FEET_PER_HEX) for hexes in range(1, 16)])


def _rates_in_use(ruleset: Ruleset) -> list[Fraction]:
    """Return each rate that an armour or another cause gives, the fastest first."""
    of_armours = {armour.rate for armour in ruleset[ARMOUR_RATES].values()}
    return sorted(of_armours | {figure for _, figure in ruleset[rate.OTHER_RATES]}, reverse=True)


def _who_has(row: Fraction, ruleset: Ruleset) -> str:
    """Return, in words, the armours and other causes that give this rate."""
    armours = [
        armour_name(slug, ruleset) for slug, armour in ruleset[ARMOUR_RATES].items() if armour.rate == row
    ]
    labels = [
        rate.OTHER_RATES.columns[cause].label for cause, figure in ruleset[rate.OTHER_RATES] if figure == row
    ]
    return "; ".join(filter(None, [", ".join(armours), *(label[0].lower() + label[1:] for label in labels)]))


def _rates(ruleset: Ruleset) -> Table:
    return Table(
        ("Rate", "Who moves at it"), [(inches(row), _who_has(row, ruleset)) for row in _rates_in_use(ruleset)]
    )


def _speeds(ruleset: Ruleset) -> Table:
    rows = [
        [
            inches(row),
            *numbers(row * measures.FEET_PER_MINUTE, row * measures.FEET_PER_SEGMENT),
            number(measures.miles_per_day(row, ruleset)),
        ]
        for row in _rates_in_use(ruleset)
    ]
    return Table(("Rate", "Feet a round", "Feet a segment", "Miles a day"), rows)


def _combat_moves(ruleset: Ruleset) -> Table:
    rows = [
        [
            inches(row.rate),
            span(0, row.acting),
            span(row.acting + 1, row.moving) if row.moving > row.acting else "–",
            span(row.moving + 1, row.running),
        ]
        for row in ruleset[combat_move.COMBAT_MOVES]
    ]
    return Table(
        ("Rate", "With a blow or shot", "Moving only", "Running"), rows, "Hexes or squares in a round"
    )


def _checks(ruleset: Ruleset) -> Table:
    scores = totals(ruleset[CHECK_DICE])
    return Table(
        ("Ability score", "Chance to pass"),
        [(number(score), percent(1 - fail_chance(score, ruleset))) for score in scores],
    )


def _barbarian_step(ruleset: Ruleset) -> Step:
    hours = count(ruleset[stamina.ENDURANCE_HOURS].barbarian_hours, "hour")
    step = core(
        f"An unhurt barbarian can keep up {inches(stamina.FAST)} for {hours}, "
        "and a hurt one for a share of that time."
    )
    return stamina.ENDURANCE_HOURS.mark(step, ruleset, "barbarian_hours")


def _starting_figures(catalogue: Catalogue, load_field: str, load_heading: str) -> Table:
    types = [(listing.label, dict(listing.stats)) for listing in catalogue.listings.values()]
    rows = [(label, inches(stats["rate"]), f"{number(stats[load_field])} lb") for label, stats in types]
    return Table((catalogue.kind.capitalize(), "Rate", load_heading), rows)


def panels(system: System) -> list[ScreenPanel]:
    ruleset, catalogues = system.ruleset, system.catalogues
    return [
        ScreenPanel(
            "Movement rates",
            [
                core("A character is encumbered when carrying all that their Strength allows."),
                rate.LOWEST_STEP,
                rate.MAGIC_CLOTHING_STEP,
                ruling("Only a thief is slowed by moving silently."),
                ruling(
                    "The GM sets each character’s maximum load. "
                    "A character who carries that much or more is encumbered."
                ),
                coin_step(system),
            ],
            [_rates(ruleset)],
            "rate",
            [ARMOUR_RATES, rate.OTHER_RATES, catalogues[Kind.CHARACTER].table],
        ),
        ScreenPanel(
            "Time and travel",
            [
                core("A segment lasts 6 seconds, and a turn 10 minutes."),
                measures.ROUND_STEP,
                measures.inch_step(ruleset),
                core(measures.ADJUSTMENT),
                ruling(
                    "On each leg of a journey, the miles a day are multiplied by a factor for the terrain "
                    "or current, and by another for the weather."
                ),
                measures.day_step(ruleset),
                stamina.steady_step(ruleset),
            ],
            [_speeds(ruleset)],
            "journey",
            [measures.MILES_PER_INCH, measures.MARCHING_HOURS, stamina.STEADY_RATE],
        ),
        ScreenPanel(
            "Moving in a fight",
            [
                combat_move.turn_step(ruleset),
                combat_move.run_step(ruleset),
                combat_move.SLOW_RUN_STEP,
                ruling(
                    "A rate that is not in the table uses the row of the next slower rate, "
                    "or the last row if none is slower."
                ),
            ],
            [_combat_moves(ruleset)],
            "combat_move",
            [combat_move.COMBAT_MOVES, combat_move.TURNING_HEXES],
        ),
        ScreenPanel("Hexes and feet", [distance.HEX_STEP, core(distance.MISPRINT)], [HEXES], "distance"),
        ScreenPanel(
            "A forced pace",
            [
                stamina.usual_step(ruleset),
                _barbarian_step(ruleset),
                stamina.recovery_step(ruleset),
                collapse_step(ruleset),
                ruling("Once the safe time is over, a check is made at the start of each further hour."),
                stamina.BARBARIAN_RECOVERY_STEP,
                stamina.CLAMP_STEP,
                measures.mph_step(ruleset),
            ],
            calculator="endurance",
            editable=[stamina.ENDURANCE_HOURS],
        ),
        ScreenPanel(
            "Ability checks",
            [
                mark_dice(
                    added(
                        f"A check passes if {ruleset[CHECK_DICE].text} comes to the ability score or less."
                    ),
                    ruleset,
                )
            ],
            [_checks(ruleset)],
            editable=[CHECK_DICE],
        ),
        ScreenPanel(
            "Mounts, vehicles and vessels",
            [
                ruling(
                    "These rates and loads are our suggestions. The GM can give any mount, "
                    "vehicle or vessel its own."
                ),
                transport.laden_mount_step(ruleset),
                transport.CAPACITY_STEP,
                ruling("A vehicle is never faster than its team."),
            ],
            [
                _starting_figures(catalogues[Kind.MOUNT], "max_load", "Maximum load"),
                _starting_figures(catalogues[Kind.VEHICLE], "capacity", "Capacity"),
                _starting_figures(catalogues[Kind.VESSEL], "capacity", "Capacity"),
            ],
            editable=[catalogues[kind].table for kind in (Kind.MOUNT, Kind.VEHICLE, Kind.VESSEL)],
        ),
        delving_panel(system.delving),
        meetings_panel(system.meetings),
        ScreenPanel(
            "Equipment",
            [
                added("The weights of equipment come from the rest of the game."),
                ruling("The weights under “Our figures” are our own estimates."),
            ],
            weight_tables(system.equipment, "Weight (lb)"),
            editable=[system.equipment_table],
        ),
    ]
