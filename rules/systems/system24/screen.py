"""The GM's screen."""

from rules.calculators.calculator import Step, added, core, ruling
from rules.calculators.keyed_tables import KeyedRows
from rules.calculators.results import Table
from rules.calculators.ruleset import Ruleset
from rules.calculators.screen import ScreenPanel
from rules.delving.screen import delving_panel
from rules.encounters.screen import meetings_panel
from rules.interface.system import System
from rules.loads.equipment import weight_tables
from rules.loads.stats import Kind
from rules.systems.system24.calculators import check, climb, leap, move, ranks, rate, swim
from rules.systems.system24.calculators.profile import CLASSES
from rules.systems.system24.calculators.ranks import POOLS, Crit
from rules.systems.system24.journeys import legs
from rules.systems.system24.loads import burden, stat_blocks
from rules.text.words import count, listed, number, numbers, percent, signed

COMMON_DCS = range(8, 21, 2)
CARRIER_KINDS = (Kind.MOUNT, Kind.VEHICLE, Kind.VESSEL)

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


def _dcs(heading: str, obstacles: KeyedRows[check.Obstacle]) -> Table:
    return Table((heading, "DC"), [[label, number(row.dc)] for label, row in obstacles.labelled.values()])


def _burdens(ruleset: Ruleset) -> Table:
    rows = []
    for weight_class, label in CLASSES.items():
        armour, pack = (
            signed(-ruleset[rate.PENALTIES].of(weight_class, thing)) for thing in ("armour", "pack")
        )
        rows.append([label, armour if armour == pack else f"armour {armour}, pack {pack}"])
    return Table(("Armour or pack", "Change to MR"), rows)


def _pressures(ruleset: Ruleset) -> Table:
    swimming = ruleset[swim.SWIMMING]
    rows = [
        [f"{label} armour or pack", number(points)]
        for weight_class, label in CLASSES.items()
        if (points := swimming.pressure_of(weight_class)) or swim.SWIMMING.book.pressure_of(weight_class)
    ]
    rows.append(["Someone in tow", f"{number(swimming.tow)}, or more at the GM’s word"])
    return Table(("Cause", "Pressure added"), [*rows, ["Each point of stamina below 0", "1"]])


def _leaps(ruleset: Ruleset) -> Table:
    return Table(("Gap up to (ft)", "DC"), [numbers(row.up_to, row.dc) for row in ruleset[leap.LEAP_DCS]])


def _carriers(system: System) -> Table:
    types = [
        (listing.label, dict(listing.stats))
        for kind in CARRIER_KINDS
        for listing in system.catalogues[kind].listings.values()
    ]
    rows = [
        [label, number(stats["base_mr"]), number(stats["capacity"]) if stats["capacity"] else "–"]
        for label, stats in types
    ]
    return Table(("Type", "MR", "Capacity, lb"), rows)


def _human_step(ruleset: Ruleset) -> Step:
    mr = number(stat_blocks.human_mr(ruleset))
    step = core(
        f"One Leg action moves you up to your Movement Rate (MR), in points. An unburdened human has MR {mr}."
    )
    if stat_blocks.human_mr(ruleset) == rate.HUMAN_MR:
        return step
    return stat_blocks.CHARACTERS.table.mark(step, ruleset, book=number(rate.HUMAN_MR))


def _injury_step(ruleset: Ruleset) -> Step:
    cut = number(ruleset[rate.PENALTIES].leg_injury)
    step = core(
        f"Each leg injury takes a further {cut} off MR. Difficult terrain takes off as much as the GM says."
    )
    return rate.PENALTIES.mark(step, ruleset, "leg_injury", book=number(rate.PENALTIES.book.leg_injury))


def _contested_step(ruleset: Ruleset) -> Step:
    step = added(
        f"In a contested check, the DC is {number(ruleset[check.CONTESTED_DC])} plus the defender’s rank."
    )
    return check.CONTESTED_DC.mark(step, ruleset)


def _calm_water_step(ruleset: Ruleset) -> Step:
    dc = number(ruleset[swim.SWIMMING].calm_dc)
    return swim.mark_calm_dc(
        core(f"A swimmer rolls Athletics, against DC {dc} in calm water. Pressure raises the DC."), ruleset
    )


def _miles_step(ruleset: Ruleset) -> Step:
    miles = count(ruleset[legs.MILES_PER_MR], "mile")
    step = ruling(
        f"{legs.NO_OVERLAND_RULES}. A traveller covers {miles} a day for each point of MR, "
        "unless the GM sets another figure."
    )
    return legs.MILES_PER_MR.mark(step, ruleset)


def panels(system: System) -> list[ScreenPanel]:
    ruleset = system.ruleset
    return [
        ScreenPanel(
            "Movement Rate",
            [
                _human_step(ruleset),
                rate.WORST_STEP,
                _injury_step(ruleset),
                rate.FLOOR_STEP,
                core(f"{rate.IMMOBILIZED} With no move, enemies get no defence action."),
                rate.feet_step(ruleset),
                stat_blocks.load_step(ruleset),
            ],
            [_burdens(ruleset)],
            "move",
            [rate.PENALTIES, burden.PACK_WEIGHTS, rate.FEET_PER_POINT, stat_blocks.CHARACTERS.table],
        ),
        ScreenPanel(
            "Techniques",
            [
                core(f"The techniques are {listed([*move.TECHNIQUES.values()], most=len(move.TECHNIQUES))}."),
                core(move.GM_DECIDES),
                core(f"{move.SPLIT} {move.STAYING_PUT}"),
                move.sprint_step(ruleset),
                core(move.OFF_TURN),
                move.OVERDRAWN_STEP,
                core(f"A heavy pack rules out sprinting, leaping and acrobatics. {move.PACK_OFF}"),
                move.ACROBATICS_STEP,
            ],
            calculator="move",
            editable=[move.SPRINTING],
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
                added(
                    "Roll the dice for your rank in the skill. "
                    "You succeed if the total is at least the DC (difficulty class)."
                ),
                added("Each point of Pressure adds 1 to the DC, or 2 if the GM prefers."),
                _contested_step(ruleset),
                *ranks.CRIT_STEPS,
                core("A Double Crit also looks magnificent."),
            ],
            [ROLLS, ODDS],
            "check",
            [check.CONTESTED_DC],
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
            [_dcs("Terrain", ruleset[check.TERRAIN_DCS])],
            "check",
            [check.TERRAIN_DCS],
        ),
        ScreenPanel(
            "Swimming",
            [
                swim.speed_step(ruleset),
                swim.EASY_STEP,
                swim.FORCED_STEP,
                _calm_water_step(ruleset),
                rate.WORST_STEP,
                core("Each round that begins without air costs 1 stamina."),
                swim.FAILURE_STEP,
            ],
            [_pressures(ruleset)],
            "swim",
            [swim.SWIMMING],
        ),
        ScreenPanel(
            "Climbing",
            [added("Roll Athletics against the surface’s DC."), climb.speed_step(ruleset)],
            [_dcs("Surface", ruleset[climb.CLIMBING_DCS])],
            "climb",
            [climb.CLIMBING_DCS, climb.CLIMBING_SPEED],
        ),
        ScreenPanel(
            "Leaping",
            [added("Roll Athletics against the gap’s DC."), leap.too_far_step(ruleset)],
            [_leaps(ruleset)],
            "leap",
            [leap.LEAP_DCS],
        ),
        ScreenPanel(
            "Crawling and flight",
            [
                stat_blocks.OWN_MR_STEP,
                ruling(
                    "A flyer with both a winged and a supernatural MR uses the higher. "
                    "A group flies only if every member can."
                ),
            ],
        ),
        ScreenPanel(
            "Travel (house rule)",
            [
                _miles_step(ruleset),
                ruling(f"Terrain cuts a walker’s MR, to no less than {rate.LEAST_MR}. Flyers ignore it."),
                ruling("Current and wind add to a vessel’s MR, or take from it."),
            ],
            calculator="journey",
            editable=[legs.MILES_PER_MR],
        ),
        ScreenPanel(
            "Mounts, vehicles and vessels",
            [
                stat_blocks.STARTING_STEP,
                ruling("A vehicle is never faster than its team."),
                stat_blocks.CAPACITY_STEP,
            ],
            [_carriers(system)],
            editable=[system.catalogues[kind].table for kind in CARRIER_KINDS],
        ),
        delving_panel(system.delving),
        meetings_panel(system.meetings),
        ScreenPanel(
            "Equipment",
            [ruling("The playtest lists no equipment, so every weight and class of armour here is ours.")],
            weight_tables(system.equipment, "Weight (lb)"),
            editable=[system.equipment_table],
        ),
    ]
