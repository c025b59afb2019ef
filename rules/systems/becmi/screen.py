"""The GM's screen: every BECMI rule in panels, built from the tables that the calculators use."""

from rules.calculators.calculator import added, core, ruling
from rules.calculators.results import Table
from rules.calculators.ruleset import Ruleset
from rules.calculators.screen import ScreenPanel
from rules.delving.screen import delving_panel
from rules.encounters.screen import meetings_panel
from rules.interface.system import System
from rules.loads.equipment import weight_tables
from rules.systems.becmi import screen_rules
from rules.systems.becmi.calculators import evasion
from rules.systems.becmi.calculators.sea_tables import (
    GALE,
    GALES,
    SHIPPING_WATER,
    TIRED_ROWERS,
    WINDS,
)
from rules.systems.becmi.calculators.speed import LOAD_BANDS, feet_per_round, miles_per_day
from rules.systems.becmi.calculators.wilderness import (
    FOOD_CHANCES,
    FORAGING_SPEED,
    OFF_LAND_ENCOUNTERS,
    ROAD_SPEED,
    TERRAINS,
    foraging_step,
    hunting_step,
)
from rules.systems.becmi.journeys.legs import DAYS_BEFORE_REST, rest_step
from rules.systems.becmi.loads.equipment import weightless_wear_step
from rules.systems.becmi.loads.overload import OVERLOAD, overload_rules
from rules.systems.becmi.loads.stat_blocks import CHARACTERS, MOUNTS, VEHICLES, mount_types
from rules.systems.becmi.loads.vessels import VESSEL_CATALOGUE, VesselStats, vessel_types
from rules.text.words import Number, number, numbers, span


def _speed_pair(first: Number, second: Number) -> str:
    return f"{number(first)} / {number(second)}" if first else "–"


def _evasion_rows(ruleset: Ruleset) -> list[list[str]]:
    rows, least = [], 1
    for row in ruleset[evasion.EVASION_ROWS]:
        party = f"{least}+" if row is ruleset[evasion.EVASION_ROWS][-1] else span(least, row.party_up_to)
        crowds = (span(1, row.few_up_to), span(row.few_up_to + 1, row.some_up_to), f"{row.some_up_to + 1}+")
        rows.append([party, *(f"{crowd}: {odds}%" for crowd, odds in zip(crowds, row.percents, strict=True))])
        least = row.party_up_to + 1
    return rows


def _vessel_row(label: str, vessel: VesselStats) -> list[str]:
    return [
        label,
        _speed_pair(vessel.rowing_miles_per_day, vessel.rowing_feet_per_round),
        _speed_pair(vessel.sailing_miles_per_day, vessel.sailing_feet_per_round),
        *map(number, (vessel.rowers, vessel.sailors, vessel.marines + vessel.warship_marines)),
        span(vessel.hull_min, vessel.hull_max),
        *numbers(vessel.armour_class, vessel.price, vessel.capacity),
    ]


def _on_foot(ruleset: Ruleset) -> Table:
    rows = [
        numbers(band.up_to, feet := band.feet_per_turn, feet_per_round(feet), miles_per_day(feet))
        for band in ruleset[LOAD_BANDS]
    ]
    return Table(("Load up to (cn)", "Ft a turn", "Ft a round", "Miles a day"), rows)


def _terrains(ruleset: Ruleset) -> Table:
    rows = [
        [label, f"× {number(row.speed)}", _on_a_die(row.lost_in_six), _on_a_die(row.encounter_in_six)]
        for label, row in ruleset[TERRAINS].labelled.values()
    ]
    return Table(("Terrain", "Speed", "Lost on (d6)", "Encounter on (d6)"), rows)


def _on_a_die(most: int) -> str:
    return span(1, most) if most else "never"


def _animals(ruleset: Ruleset) -> Table:
    rows = [
        [
            ruleset[MOUNTS.table].labels[kind],
            number(row.price) if row.price else "–",
            *numbers(row.capacity, row.feet_per_turn, feet_per_round(row.feet_per_turn), row.body),
        ]
        for kind, row in mount_types(ruleset).items()
    ]
    return Table(("Animal", "Price (gp)", "Capacity (cn)", "Ft a turn", "Ft a round", "As cargo (cn)"), rows)


def _evasion_at_sea(ruleset: Ruleset) -> Table:
    *limited, last = ruleset[evasion.SEA_EVASION_ROWS]
    rows = [[f"up to {number(row.lead_up_to)}", f"{row.percent}%"] for row in limited]
    rows.append(["more" if limited else "any", f"{last.percent}%"])
    return Table(("Pursuer faster by (ft a round)", "Chance to escape"), rows)


def _winds(ruleset: Ruleset) -> Table:
    rows = [[roll, row.wind, f"× {number(row.speed)}"] for roll, row in ruleset[WINDS].items()]
    return Table(("2d6", "Wind", "Sailing speed"), [*rows, [str(GALE), "Gale", "–"]])


def _fleet(ruleset: Ruleset) -> Table:
    labels = ruleset[VESSEL_CATALOGUE.table].labels
    crew = ("Rowers", "Sailors", "Marines")
    return Table(
        ("Vessel", "Rowing", "Sailing", *crew, "Hull", "AC", "Price (gp)", "Holds (cn)"),
        [_vessel_row(labels[kind], vessel) for kind, vessel in vessel_types(ruleset).items()],
        "Speeds are miles a day / feet a round",
    )


def panels(system: System) -> list[ScreenPanel]:
    ruleset = system.ruleset
    off_land = f"on {span(1, in_six)}" if (in_six := ruleset[OFF_LAND_ENCOUNTERS]) else "on no roll"
    return [
        ScreenPanel(
            "On foot",
            [
                core(
                    "Weight is measured in coins (cn). "
                    "Anyone who carries more than the table’s heaviest load cannot move."
                ),
                core(
                    "In a round of an encounter, a character covers a third of their feet a turn, "
                    "or all of it by running."
                ),
                core("To get miles a day, divide the feet a turn by 5."),
            ],
            [_on_foot(ruleset)],
            "speed",
            [LOAD_BANDS],
        ),
        ScreenPanel(
            "Animals",
            [
                *overload_rules(ruleset),
                *screen_rules.flight(ruleset),
                added("A mount’s load includes its rider’s body, and all that the rider carries."),
                screen_rules.weights("A rider’s body weighs, in cn", CHARACTERS, ruleset),
                ruling("The animals’ weights as cargo are our own figures."),
            ],
            [_animals(ruleset)],
            "animal",
            [MOUNTS.table, OVERLOAD, CHARACTERS.table],
        ),
        ScreenPanel("Carts and wagons", screen_rules.vehicles(ruleset), editable=[VEHICLES.table]),
        ScreenPanel(
            "Wilderness",
            [
                ROAD_SPEED.mark(
                    core(f"On a good road, a party moves at {number(ruleset[ROAD_SPEED])} × its speed."),
                    ruleset,
                ),
                foraging_step(
                    f"A foraging party moves at {number(ruleset[FORAGING_SPEED])} × its speed for the "
                    "terrain",
                    ruleset,
                ),
                hunting_step("A party that hunts does not travel that day. It finds food", ruleset),
                OFF_LAND_ENCOUNTERS.mark(
                    added(
                        "Roll a d6 each day for an encounter. On land, use the table. "
                        f"On water and in the air, one comes {off_land}."
                    ),
                    ruleset,
                ),
                added("Nobody gets lost on a road, or following a guide, trail or river."),
                ruling(
                    "On a good road, the terrain does not change the party’s speed. Hunters do not get lost."
                ),
            ],
            [_terrains(ruleset)],
            "wilderness",
            [TERRAINS, ROAD_SPEED, FORAGING_SPEED, FOOD_CHANCES, OFF_LAND_ENCOUNTERS],
        ),
        ScreenPanel(
            "Journeys",
            [
                rest_step(ruleset),
                ruling(
                    "Legs that follow one another, and are of the same kind and on the same vessel, form a "
                    "stage. A stage takes a whole number of days. "
                    "Each day’s rolls are those of the leg on which the party wakes."
                ),
                ruling(
                    "If a leg ends part-way through a day, the rest of the day is spent on the stage’s "
                    "next leg. At sea, the day’s unused miles carry over instead."
                ),
                ruling(
                    "A party makes no progress on a day when it is lost. "
                    "It rolls for no encounter on a day of rest, or during a stay."
                ),
                ruling("Flyers ignore terrain, and do not get lost."),
                ruling(
                    "On a river a vessel makes its rowing speed, or else its sailing speed, "
                    "plus the current. There is no wind roll."
                ),
            ],
            calculator="journey",
            editable=[DAYS_BEFORE_REST],
        ),
        ScreenPanel(
            "Evasion",
            [screen_rules.evasion_modifiers(ruleset), evasion.limits_step(ruleset)],
            [
                Table(
                    ("Party size", "Few pursuers", "Some", "Many"),
                    _evasion_rows(ruleset),
                    "The number of pursuers, and the chance to escape them",
                )
            ],
            "evasion",
            [evasion.EVASION_ROWS, evasion.EVASION_MODIFIERS, evasion.EVASION_LIMITS],
        ),
        ScreenPanel(
            "Evasion at sea", [], [_evasion_at_sea(ruleset)], "sea_evasion", [evasion.SEA_EVASION_ROWS]
        ),
        ScreenPanel(
            "Wind and gale",
            [
                *screen_rules.rough_weather(ruleset),
                screen_rules.sailing_ships(ruleset),
                ruling(
                    "The wind changes only the sailing speed. A vessel uses sail or oars, "
                    "whichever is faster that day."
                ),
                ruling("A longship’s rowers tire in a calm, as a galley’s do."),
                ruling(
                    "A vessel that ships water is slowed from the next day until the stage ends. "
                    "Shipping more does not slow it further."
                ),
                ruling(
                    "The GM says in how many of the six directions there is land. A ship that runs before "
                    "a gale meets land that many times in 6. If there is any land, a coast is in sight."
                ),
                ruling(
                    "In a gale, a vessel makes no progress along its route. If it runs before the gale, "
                    "the site shows the GM how far it is driven, and which way."
                ),
            ],
            [_winds(ruleset)],
            "wind",
            [WINDS, TIRED_ROWERS, SHIPPING_WATER, GALES],
        ),
        ScreenPanel(
            "Vessels",
            [
                *screen_rules.particular_vessels(ruleset),
                added(
                    "The source gives a galley two speeds. The first is for rowing, "
                    "and the second for sailing."
                ),
                ruling("Small craft with one speed are rowed."),
                ruling("A home-made raft costs nothing. A warship’s price and hull points are not rounded."),
                ruling(
                    "A vessel has a full crew unless the GM changes the number. "
                    "The crew adds nothing to its load."
                ),
                ruling("A vessel overloaded or short of crew gets a warning, and keeps its speed."),
            ],
            [_fleet(ruleset)],
            "vessel",
            [VESSEL_CATALOGUE.table],
        ),
        delving_panel(system.delving),
        meetings_panel(system.meetings),
        ScreenPanel(
            "Equipment",
            [
                added("The weights of equipment come from the rest of the game."),
                weightless_wear_step(system),
                ruling("The weights under “Our figures” are our own estimates."),
            ],
            weight_tables(system.equipment, "Weight (cn)"),
            editable=[system.equipment_table],
        ),
    ]
