"""The GM's screen: every AD&D rule in panels, built from the tables that the calculators use."""

from collections.abc import Mapping

from rules.calculators.calculator import added, core, ruling
from rules.calculators.results import Table
from rules.calculators.screen import ScreenPanel
from rules.delving.screen import delving_panel
from rules.encounters.screen import meetings_panel
from rules.interface.system import System
from rules.loads.equipment import weight_tables
from rules.systems.adnd.calculators import combat_move, distance, measures, rate, stamina
from rules.systems.adnd.calculators.checks import CHECK, TOTALS, fail_chance
from rules.systems.adnd.calculators.endurance import COLLAPSE_STEP
from rules.systems.adnd.calculators.measures import inches
from rules.systems.adnd.loads import transport
from rules.systems.adnd.loads.armour import ARMOURS
from rules.systems.adnd.loads.equipment import coin_step
from rules.text.words import number, numbers, percent, span

BESIDES_ARMOUR = {
    rate.SWIFT: "a monk or barbarian",
    rate.MAGIC: "any magic armour",
    rate.SILENT_IN_BOOTS: "a silent thief in Boots of Elvenkind",
    rate.SILENT: "a silent thief",
    rate.ENCUMBERED: "anyone encumbered",
}


def _who_has(row: int) -> str:
    """Return, in words, the armours and other causes that give this rate."""
    armours = ", ".join(armour.name for armour in ARMOURS.values() if armour.rate == row)
    return "; ".join(filter(None, [armours, BESIDES_ARMOUR[row]]))


def _starting_figures(heading: str, load: str, table: Mapping[str, transport.TransportRow]) -> Table:
    rows = [(row.label, inches(row.rate), f"{number(row.load)} lb") for row in table.values()]
    return Table((heading, "Rate", load), rows)


RATES = Table(("Rate", "For"), [(inches(row), _who_has(row)) for row in BESIDES_ARMOUR])
SPEEDS = Table(
    ("Rate", "Feet a round", "Feet a segment", "Miles a day"),
    [
        [
            inches(row),
            *numbers(
                row * measures.FEET_PER_MINUTE, row * measures.FEET_PER_SEGMENT, row * measures.MILES_PER_DAY
            ),
        ]
        for row in BESIDES_ARMOUR
    ],
)
REACH = Table(
    ("Rate", "With a blow or shot", "Moving only", "Running"),
    [
        [inches(row), span(0, reach.acting), *numbers(reach.moving, reach.running)]
        for row, reach in combat_move.REACH.items()
    ],
    "Hexes or squares in a round",
)
HEXES = Table(("Hexes", "Feet"), [numbers(hexes, hexes * distance.FEET_PER_HEX) for hexes in range(1, 16)])
CHECKS = Table(("Score", "Passes"), [(number(score), percent(1 - fail_chance(score))) for score in TOTALS])


def panels(system: System) -> list[ScreenPanel]:
    return [
        ScreenPanel(
            "Movement rates",
            [
                core("To be encumbered is to carry all that one’s Strength allows."),
                rate.LOWEST_STEP,
                rate.MAGIC_CLOTHING_STEP,
                ruling("Only a thief is slowed by moving silently."),
                ruling("The GM sets each character’s maximum load. That much or more is encumbered."),
                coin_step(system),
            ],
            [RATES],
            "rate",
        ),
        ScreenPanel(
            "Time and travel",
            [
                core("A segment lasts 6 seconds, and a turn 10 minutes."),
                measures.ROUND_STEP,
                measures.INCH_STEP,
                core(measures.ADJUSTMENT),
                ruling("A leg’s factors, for terrain or current and for weather, multiply its miles a day."),
                measures.DAY_STEP,
                stamina.STEADY_STEP,
            ],
            [SPEEDS],
            "journey",
        ),
        ScreenPanel(
            "Moving in a fight",
            [
                combat_move.TURN_STEP,
                combat_move.RUN_STEP,
                combat_move.SLOW_RUN_STEP,
                ruling("Any other rate uses the nearest row below it, or the last row if there is none."),
            ],
            [REACH],
            "combat_move",
        ),
        ScreenPanel("Hexes and feet", [distance.HEX_STEP, core(distance.MISPRINT)], [HEXES], "distance"),
        ScreenPanel(
            "A forced pace",
            [
                stamina.USUAL_STEP,
                core(f"A barbarian can for {stamina.BARBARIAN_HOURS} hours, or for part of that when hurt."),
                stamina.RECOVERY_STEP,
                COLLAPSE_STEP,
                ruling("Each hour begun after the safe time takes one check, as it begins."),
                stamina.BARBARIAN_RECOVERY_STEP,
                stamina.CLAMP_STEP,
                measures.MPH_STEP,
            ],
            calculator="endurance",
        ),
        ScreenPanel(
            "Ability checks", [added(f"A check passes if {CHECK} comes to the score or less.")], [CHECKS]
        ),
        ScreenPanel(
            "Mounts, vehicles and vessels",
            [
                ruling("Each has the rate that the GM gives it. These figures are only a start."),
                transport.LADEN_MOUNT_STEP,
                transport.CAPACITY_STEP,
                ruling("A vehicle is never faster than its team."),
            ],
            [
                _starting_figures("Mount", "Maximum load", transport.ANIMALS),
                _starting_figures("Vehicle", "Capacity", transport.CARRIAGES),
                _starting_figures("Vessel", "Capacity", transport.BOATS),
            ],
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
        ),
    ]
