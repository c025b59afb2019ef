"""The GM's screen."""

from collections.abc import Mapping

from rules.calculators.calculator import added, core, ruling
from rules.calculators.results import Table
from rules.calculators.screen import ScreenPanel
from rules.delving.screen import delving_panel
from rules.encounters.screen import meetings_panel
from rules.interface.system import System
from rules.loads.equipment import weight_tables
from rules.systems.system24.calculators import check, climb, leap, move, ranks, rate, swim
from rules.systems.system24.calculators.profile import CLASSES
from rules.systems.system24.calculators.ranks import POOLS, Crit
from rules.systems.system24.journeys import legs
from rules.systems.system24.loads import catalogues, stat_blocks
from rules.text.words import listed, number, numbers, percent, signed

COMMON_DCS = range(8, 21, 2)


def _dcs(heading: str, obstacles: Mapping[str, check.Obstacle]) -> Table:
    return Table((heading, "DC"), [[label, number(dc)] for label, dc in obstacles.values()])


BURDENS = Table(
    ("Armour or pack", "MR"), [[CLASSES[kind], signed(-cut)] for kind, cut in rate.BURDEN.items()]
)
ROLLS = Table(
    ("Rank", "Roll", "Partial Crit", "Double Crit"),
    [
        [
            number(rank),
            pool.text,
            *(percent(ranks.crit_chance(rank, crit)) for crit in (Crit.PARTIAL, Crit.DOUBLE)),
        ]
        for rank, pool in POOLS.items()
    ],
)
ODDS = Table(
    ("Rank", *numbers(*COMMON_DCS)),
    [[number(rank), *(percent(ranks.success_chance(rank, dc)) for dc in COMMON_DCS)] for rank in POOLS],
    "The chance of success, by DC",
)
PRESSURES = Table(
    ("Source", "Pressure"),
    [
        *(
            [f"{CLASSES[kind]} armour or pack", number(points)]
            for kind, points in rate.BURDEN.items()
            if points
        ),
        ["Someone in tow", f"{swim.TOW_PRESSURE}, or more at the GM’s word"],
        ["Each point of stamina below 0", "1"],
    ],
)
LEAPS = Table(("Feet, up to", "DC"), [numbers(*row) for row in leap.LEAP_DCS.items()])
CARRIERS = Table(
    ("Type", "MR", "Capacity, lb"),
    [
        [carrier.label, *numbers(carrier.base_mr, carrier.capacity)]
        for carrier in (catalogues.ANIMALS | catalogues.WHEELED | catalogues.BOATS).values()
    ],
)


def panels(system: System) -> list[ScreenPanel]:
    return [
        ScreenPanel(
            "Movement Rate",
            [
                core(
                    f"One Leg action moves you up to your MR. For an unburdened human that is {rate.HUMAN_MR}."
                ),
                rate.WORST_STEP,
                core("Each leg injury takes off 1 more, and difficult terrain as much as the GM says."),
                rate.FLOOR_STEP,
                core(f"{rate.IMMOBILIZED} No enemy is provoked."),
                rate.FEET_STEP,
                stat_blocks.LOAD_STEP,
            ],
            [BURDENS],
            "move",
        ),
        ScreenPanel(
            "Techniques",
            [
                core(f"The techniques are {listed([*move.TECHNIQUES.values()], most=len(move.TECHNIQUES))}."),
                core(move.GM_DECIDES),
                core(f"{move.SPLIT} {move.STAYING_PUT}"),
                move.SPRINT_STEP,
                core(move.OFF_TURN),
                move.OVERDRAWN_STEP,
                core(f"A heavy pack rules out sprinting, leaping and acrobatics. {move.PACK_OFF}"),
                move.ACROBATICS_STEP,
            ],
            calculator="move",
        ),
        ScreenPanel(
            "Dodging and breaking away",
            [
                move.KEEPS_DODGE_STEP,
                move.LOSES_DODGE_STEP,
                move.FINESSE_STEP,
                move.PROVOKES_STEP,
                move.DISENGAGED_STEP,
                move.TUMBLE_STEP,
            ],
            calculator="move",
        ),
        ScreenPanel(
            "Checks",
            [
                added("Roll your rank’s dice, and reach the DC to succeed."),
                added("Each point of Pressure adds 1 to the DC, or 2 if the GM prefers."),
                added(f"A contested DC is {check.CONTESTED_DC} plus the defender’s rank."),
                *ranks.CRIT_STEPS,
                core("A Double Crit also looks magnificent."),
            ],
            [ROLLS, ODDS],
            "check",
        ),
        ScreenPanel(
            "Terrain",
            [
                check.DANGER_STEP,
                check.DIFFICULT_STEP,
                added("These DCs come from the rest of the game."),
                ranks.LISTED_DC_STEP,
                ruling("After a failed terrain check, climb or leap, the GM may give a leg injury."),
            ],
            [_dcs("Terrain", check.TERRAINS)],
            "check",
        ),
        ScreenPanel(
            "Swimming",
            [
                swim.SPEED_STEP,
                swim.EASY_STEP,
                swim.FORCED_STEP,
                core(f"The roll is Athletics, against DC {swim.CALM_DC} in calm water, plus Pressure."),
                rate.WORST_STEP,
                core("Each round that begins without air costs 1 stamina."),
                swim.FAILURE_STEP,
            ],
            [PRESSURES],
            "swim",
        ),
        ScreenPanel(
            "Climbing",
            [added("Roll Athletics against the surface’s DC."), climb.SPEED_STEP],
            [_dcs("Surface", climb.SURFACES)],
            "climb",
        ),
        ScreenPanel(
            "Leaping", [added("Roll Athletics against the gap’s DC."), leap.TOO_FAR_STEP], [LEAPS], "leap"
        ),
        ScreenPanel(
            "Crawling and flight",
            [
                stat_blocks.OWN_MR_STEP,
                ruling("A flyer uses the better of its two flying MRs. A group flies only if all in it do."),
            ],
        ),
        ScreenPanel(
            "Travel (house rule)",
            [
                ruling(
                    f"{legs.NO_OVERLAND_RULES}. Each point of MR makes {legs.MILES_PER_MR} miles a day, "
                    "unless the GM sets another figure."
                ),
                ruling(f"Terrain cuts a walker’s MR, to no less than {rate.LEAST_MR}. Flyers ignore it."),
                ruling("Current and wind add to a vessel’s MR, or take from it."),
            ],
            calculator="journey",
        ),
        ScreenPanel(
            "Mounts, vehicles and vessels",
            [
                stat_blocks.STARTING_STEP,
                ruling("A vehicle is held to its team’s MR."),
                stat_blocks.CAPACITY_STEP,
            ],
            [CARRIERS],
        ),
        delving_panel(system.delving),
        meetings_panel(system.meetings),
        ScreenPanel(
            "Equipment",
            [ruling("The playtest lists no equipment, so every weight and class of armour here is ours.")],
            weight_tables(system.equipment, "Weight (lb)"),
        ),
    ]
