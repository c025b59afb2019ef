"""The GM's screen: every BECMI rule in panels, built from the tables that the calculators use."""

from rules.calculators.calculator import added, core, ruling
from rules.calculators.results import Table
from rules.calculators.ruleset import Ruleset
from rules.calculators.screen import ScreenPanel
from rules.delving.screen import delving_panel
from rules.encounters.screen import meetings_panel
from rules.interface.system import System
from rules.loads.equipment import weight_tables
from rules.systems.becmi.calculators import animals, evasion, wind
from rules.systems.becmi.calculators.speed import LOAD_BANDS, feet_per_round, miles_per_day
from rules.systems.becmi.calculators.wilderness import FORAGING_SPEED, ROAD_SPEED, TERRAINS
from rules.systems.becmi.journeys.land_stage import DAYS_BEFORE_REST
from rules.systems.becmi.loads.equipment import weightless_wear_step
from rules.systems.becmi.loads.stat_blocks import BODIES, VEHICLES
from rules.systems.becmi.loads.vessels import VESSEL_CATALOGUE, VESSELS, VesselStats
from rules.text.words import Number, number, numbers, signed, span


def _speed_pair(first: Number, second: Number) -> str:
    return f"{number(first)} / {number(second)}" if first else "–"


def _evasion_rows() -> list[list[str]]:
    rows, least = [], 1
    for row in evasion.EVASION_ROWS:
        party = f"{least}+" if row is evasion.EVASION_ROWS[-1] else span(least, row.party_up_to)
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
    return Table(("Terrain", "Speed", "Lost (d6)", "Encounter (d6)"), rows)


def _on_a_die(most: int) -> str:
    return span(1, most) if most else "never"


ANIMALS = Table(
    ("Animal", "Price (gp)", "Capacity (cn)", "Ft a turn", "Ft a round", "As cargo (cn)"),
    [
        [
            row.label,
            number(row.price) if row.price else "–",
            *numbers(row.capacity, row.feet_per_turn, feet_per_round(row.feet_per_turn), row.body),
        ]
        for row in animals.ANIMALS.values()
    ],
)
AT_SEA = Table(
    ("Pursuer faster by (ft a round)", "Getting away"),
    [
        *([f"up to {number(lead)}", f"{odds}%"] for lead, odds in evasion.SEA_PERCENTS.rows),
        ["more", f"{evasion.SEA_PERCENTS.above}%"],
    ],
)
WINDS = Table(
    ("2d6", "Wind", "Sailing speed"),
    [
        *([str(roll), name, f"× {number(factor)}"] for roll, (name, factor) in wind.WINDS.items()),
        [str(wind.GALE), "Gale", "–"],
    ],
)
FLEET = Table(
    ("Vessel", "Rowing", "Sailing", "Rowers", "Sailors", "Marines", "Hull", "AC", "Price (gp)", "Holds (cn)"),
    [_vessel_row(VESSEL_CATALOGUE.labels[kind], vessel) for kind, vessel in VESSELS.items()],
    "Speeds are miles a day / feet a round",
)
_MODIFIERS = [
    *(f"{label.lower()} {signed(change)}" for label, change in evasion.COVER.values() if change),
    *(
        f"{side.lower()} twice as fast {signed(change)}"
        for side, change in evasion.TWICE_AS_FAST.values()
        if change
    ),
    f"pursuers’ scouts {signed(evasion.SCOUTS)}",
]

_BODIES = [f"{species} {number(body)}" for species, body in BODIES.items()]
_CARGO = [
    f"{vehicle.label.lower()} {number(vehicle.stats.cargo_weight())}"
    for vehicle in VEHICLES.listings.values()
]


def panels(system: System) -> list[ScreenPanel]:
    ruleset = system.ruleset
    return [
        ScreenPanel(
            "On foot",
            [
                core("Weight is in coins (cn). With more than the last load, nobody moves."),
                core(
                    "Feet a round are a third of feet a turn; a runner covers the whole figure in one round."
                ),
                core("Miles a day are a fifth of feet a turn."),
            ],
            [_on_foot(ruleset)],
            "speed",
            [LOAD_BANDS],
        ),
        ScreenPanel(
            "Animals",
            [
                core("Between its capacity and twice that, an animal goes at half speed."),
                ruling("Above twice its capacity, it does not move."),
                *(
                    core(
                        f"A {row.label.lower()} flies {row.flying_feet_per_turn} ft a turn, "
                        f"{number(feet_per_round(row.flying_feet_per_turn))} a round."
                    )
                    for row in map(animals.ANIMALS.__getitem__, animals.FLYERS)
                ),
                added("A rider’s body counts, with all that the rider carries."),
                ruling(f"Bodies in cn: {', '.join(_BODIES)}."),
                ruling("The animals’ weights as cargo are our own figures."),
            ],
            [ANIMALS],
            "animal",
        ),
        ScreenPanel(
            "Carts and wagons",
            [
                *(
                    added(f"{vehicle.label}: {vehicle.stats.summary()}.")
                    for vehicle in VEHICLES.listings.values()
                ),
                added("Two mules equal a horse."),
                added("A vehicle goes at its team’s speed, and is overloaded as an animal is."),
                added("A vehicle needs a road through desert, forest, mountain and swamp."),
                ruling("A vehicle needs a road through jungle too."),
                ruling(
                    "A smaller team, or one between those sizes, draws in proportion: one mule, 2,000 cn."
                ),
                ruling(f"As cargo, in cn: {', '.join(_CARGO)}."),
            ],
        ),
        ScreenPanel(
            "Wilderness",
            [
                ROAD_SPEED.mark(core(f"A good road is {number(ruleset[ROAD_SPEED])} × speed."), ruleset),
                core("Foraging is a further ⅔ × speed, and finds the day’s food 1 time in 3."),
                core("Hunting means no travel. It finds food, and bigger game 1 time in 4."),
                added("An encounter comes as the table shows; on water and in the air, on 1–2."),
                added("Nobody gets lost on a road, or following a guide, trail or river."),
                ruling("A road’s factor replaces the terrain’s. Hunters do not get lost."),
            ],
            [_terrains(ruleset)],
            "wilderness",
            [TERRAINS, ROAD_SPEED, FORAGING_SPEED],
        ),
        ScreenPanel(
            "Journeys",
            [
                added(
                    f"A party may rest for a day after every {DAYS_BEFORE_REST} on the move by land, "
                    "lost days included."
                ),
                ruling(
                    "Neighbouring legs of one kind, and on one vessel, form a stage, which takes whole days. "
                    "Where the party wakes decides the day’s rolls."
                ),
                ruling(
                    "Within a stage, what is left of a day carries into the next leg; at sea, spare miles do."
                ),
                ruling("A lost day makes no progress. Days of rest and stays bring no encounter roll."),
                ruling("Flyers ignore terrain, and do not get lost."),
                ruling(
                    "On a river a vessel makes its rowing speed, or else its sailing speed, plus the current. "
                    "There is no wind roll."
                ),
            ],
            calculator="journey",
        ),
        ScreenPanel(
            "Evasion",
            [core(f"Modifiers: {', '.join(_MODIFIERS)}."), added("The chance stays between 5% and 100%.")],
            [Table(("Party", "Few pursuers", "Some", "Many"), _evasion_rows())],
            "evasion",
        ),
        ScreenPanel("Evasion at sea", [], [AT_SEA], "sea_evasion"),
        ScreenPanel(
            "Wind and gale",
            [
                core("Becalmed, only oars serve, and a galley’s tired rowers make ⅓ of their speed."),
                core(
                    "On an 11, a sailing ship ships water 1 time in 10 and an oared vessel 2: "
                    "⅔ speed, by sail or oar, until repaired."
                ),
                core(
                    "In a gale a sailing ship rides it out, and sinks 8 times in 10; or runs at three times "
                    "its speed in a random direction, and breaks up 3 times in 4 if that meets a coast."
                ),
                core(
                    "An oared vessel is swamped 8 times in 10. In sight of a coast it first reaches the beach "
                    "2 times in 6, or always on an open shore."
                ),
                added(
                    "The sail boat, both sailing ships and the longship are sailing ships; "
                    "all else, galleys included, is oared."
                ),
                ruling("Wind scales only sail. A vessel makes the better of sail and oars."),
                ruling("A longship’s rowers tire too."),
                ruling("Shipped water slows a vessel from the next day until the stage ends, and only once."),
                ruling(
                    "The GM says how many of the six directions meet land, and a run meets it that many times "
                    "in 6. If any does, a coast is in sight."
                ),
                ruling(
                    "A gale day makes no miles along the route. When it is rolled, the run’s direction and "
                    "distance are shown for the GM to use."
                ),
            ],
            [WINDS],
            "wind",
        ),
        ScreenPanel(
            "Vessels",
            [
                core(
                    "The two sailing ships carry marines only as warships, "
                    "which have a third more price and hull."
                ),
                core("A longship’s sailors also row and fight."),
                core("A lifeboat takes 5,000 cn of its ship’s capacity."),
                core("Carried overland, a canoe weighs 1,000 cn for one bearer, or 300 each for two."),
                core("A raft’s hull, price and capacity are for each 10 × 10 ft section, up to 12 (3 × 4)."),
                core(
                    "A home-made raft has half the capacity and up to 6 sections (2 × 3), "
                    "each taking 1–3 days to build."
                ),
                added("Of a galley’s two speeds, the first is rowing and the second sailing."),
                ruling("Small craft with one speed are rowed."),
                ruling("A home-made raft costs nothing. A warship’s figures are not rounded."),
                ruling("A crew is a head count, full unless the GM changes it, and weighs nothing."),
                ruling("A vessel overloaded or short of crew gets a warning, and keeps its speed."),
            ],
            [FLEET],
            "vessel",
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
        ),
    ]
