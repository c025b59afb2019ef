"""Stat blocks and catalogues for what goes by land."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Annotated

from rules.calculators.calculator import Origin, Step, added, core, ruling
from rules.calculators.inputs import Exact
from rules.calculators.ruleset import BOOK, Ruleset
from rules.loads.bands import Bands
from rules.loads.stats import Catalogue, DraughtAnimal, Kind, Listing, Mobility, Situation, Speed, StatBlock
from rules.systems.becmi.calculators.speed import (
    FASTEST,
    HEAVIEST,
    LOAD_BANDS,
    daily,
    feet_per_round,
    load_bands,
    miles_per_day,
)
from rules.systems.becmi.calculators.wilderness import road_needed_steps
from rules.systems.becmi.loads.animals import ANIMALS, MULE_ROUND_RATE, PRINTED_MULE_FEET
from rules.systems.becmi.loads.overload import burden_bands, burden_steps
from rules.text.words import count, number

Body = Annotated[Fraction, Exact("Weight as cargo", "cn", most=HEAVIEST, rare=True)]
Unladen = Annotated[Fraction, Exact("Full speed", "ft a turn", most=FASTEST)]


class LandStats(StatBlock):
    """What characters, mounts and vehicles share: a rate in feet a turn."""

    def speed(self, rate: Fraction) -> Speed:
        detail = f"{number(rate)} ft a turn, {number(self.encounter_speed(rate))} a round"
        return Speed(daily(miles_per_day(rate)), detail)

    def encounter_speed(self, rate: Fraction) -> Fraction:
        """Return the feet a round at this rate."""
        return feet_per_round(rate)

    def calculators(self) -> Sequence[str]:
        return ("evasion", "wilderness")

    def known_inputs(self, situation: Situation) -> dict[str, object]:
        return {
            "party_size": len(situation.company),
            "feet_per_turn": situation.group_rate,
            "load": situation.load,
        }


class CharacterStats(LandStats):
    """A character, whose speed follows the walker's load table."""

    feet_per_turn: Unladen = load_bands(BOOK).best
    body: Annotated[Fraction, Exact("Body weight", "cn", most=HEAVIEST, help="What a mount must carry.")] = (
        Fraction(1500)
    )

    @property
    def is_usual_walker(self) -> bool:
        """Whether its full speed is that of the first load band."""
        return self.feet_per_turn == load_bands(self.ruleset).best

    def mobility(self, team: Sequence[DraughtAnimal]) -> Mobility:
        bands = load_bands(self.ruleset)
        return Mobility(bands if self.is_usual_walker else bands.scaled(self.feet_per_turn / bands.best))

    def cargo_weight(self) -> Fraction:
        return self.body

    def summary(self) -> str:
        return f"{number(self.feet_per_turn)} ft a turn unladen · body {number(self.body)} cn"

    def working(self, team: Sequence[DraughtAnimal]) -> list[Step]:
        step = core(f"Feet a turn: {_bands_in_words(self.ruleset)}; beyond that, 0.")
        steps = [LOAD_BANDS.mark(step, self.ruleset, book=_bands_in_words(BOOK))]
        if not self.is_usual_walker:
            steps.append(ruling(f"Each is scaled to a full speed of {number(self.feet_per_turn)}."))
        return steps

    def calculators(self) -> Sequence[str]:
        # The speed calculator knows only the usual walker, and would contradict the roster about any other.
        return [*super().calculators(), "speed"] if self.is_usual_walker else super().calculators()


def _bands_in_words(ruleset: Ruleset) -> str:
    return ", ".join(f"{number(feet)} up to {number(limit)} cn" for limit, feet in load_bands(ruleset).rows)


class MountStats(LandStats):
    """A riding, pack or draught animal."""

    feet_per_turn: Unladen = Fraction(120)
    capacity: Annotated[Fraction, Exact("Capacity", "cn", above=0, most=HEAVIEST)] = Fraction(3000)
    flying_feet_per_turn: Annotated[
        Fraction, Exact("Flying speed", "ft a turn", most=FASTEST, help="0 if it cannot fly.")
    ] = Fraction(0)
    draught: Annotated[
        Fraction, Exact("Pulls as much as", "draught horses", above=0, most=100, rare=True)
    ] = Fraction(1, 2)
    body: Body = Fraction(10_000)
    price: Annotated[Fraction, Exact("Price", "gp", most=HEAVIEST, rare=True)] = Fraction(0)
    round_share: Fraction = feet_per_round(1)  # of its feet a turn; only a switch changes it

    def encounter_speed(self, rate: Fraction) -> Fraction:
        return rate * self.round_share

    def mobility(self, team: Sequence[DraughtAnimal]) -> Mobility:
        walking = burden_bands(self.capacity, self.feet_per_turn, self.ruleset)
        if not self.flying_feet_per_turn:
            return Mobility(walking)
        return Mobility(walking, burden_bands(self.capacity, self.flying_feet_per_turn, self.ruleset))

    def cargo_weight(self) -> Fraction:
        return self.body

    def summary(self) -> str:
        flying = f", {number(self.flying_feet_per_turn)} flying" if self.flying_feet_per_turn else ""
        price = f" · {number(self.price)} gp" if self.price else ""
        return f"{number(self.feet_per_turn)} ft a turn{flying} · capacity {number(self.capacity)} cn{price}"

    def working(self, team: Sequence[DraughtAnimal]) -> list[Step]:
        return burden_steps(self.capacity, self.ruleset)


class VehicleStats(LandStats):
    """A cart or wagon, whose speed and capacity depend on its team."""

    small_team: Annotated[Fraction, Exact("Least team", "draught horses", above=0, most=100)] = Fraction(1)
    capacity: Annotated[Fraction, Exact("Capacity behind it", "cn", above=0, most=HEAVIEST)] = Fraction(4000)
    full_capacity: Annotated[Fraction, Exact("Capacity behind twice that", "cn", above=0, most=HEAVIEST)] = (
        Fraction(8000)
    )
    own_feet_per_turn: Annotated[
        Fraction,
        Exact("Speed with no team", "ft a turn", most=FASTEST, rare=True, help="For a handcart, or magic."),
    ] = Fraction(0)
    body: Body = Fraction(3000)

    def capacity_behind(self, team: Sequence[DraughtAnimal]) -> Fraction:
        """Return its capacity when this team pulls it.

        The book gives two sizes of team. Other sizes are in proportion, and more adds nothing.
        """
        teams = Fraction(sum(animal.stats_as(MountStats).draught for animal in team)) / self.small_team
        if teams <= 1:
            return self.capacity * (teams or 1)
        return self.capacity + max(self.full_capacity - self.capacity, Fraction(0)) * min(
            teams - 1, Fraction(1)
        )

    def mobility(self, team: Sequence[DraughtAnimal]) -> Mobility:
        best = min((animal.rate for animal in team), default=self.own_feet_per_turn)
        if not best:
            return Mobility(Bands({}, above=0))
        return Mobility(burden_bands(self.capacity_behind(team), best, self.ruleset))

    def cargo_weight(self) -> Fraction:
        return self.body

    def summary(self) -> str:
        return (
            f"{number(self.capacity)} cn behind {count(self.small_team, 'draught horse')} · "
            f"{number(self.full_capacity)} cn behind {number(2 * self.small_team)}"
        )

    def working(self, team: Sequence[DraughtAnimal]) -> list[Step]:
        horses = sum(animal.stats_as(MountStats).draught for animal in team)
        in_the_book = horses in (self.small_team, 2 * self.small_team)
        return [
            added(
                f"It goes at its team’s speed. The team pulls as much as {count(horses, 'draught horse')}."
            ),
            *burden_steps(
                self.capacity_behind(team), self.ruleset, Origin.ADDED if in_the_book else Origin.RULING
            ),
            *road_needed_steps(self.ruleset, "It needs a road", "It needs one"),
        ]


def _character_as_read(type: str, ruleset: Ruleset) -> Mapping[str, object]:
    """Return the first load band's speed, for a type of character that has no full speed of its own."""
    stats = ruleset[CHARACTERS.table].get(type) or CharacterStats()
    has_its_own = dict(stats)["feet_per_turn"] != load_bands(BOOK).best
    return {} if has_its_own else {"feet_per_turn": load_bands(ruleset).best}


def _mount_as_read(type: str, ruleset: Ruleset) -> Mapping[str, object]:
    """Return the stats that the campaign's switches change for this type of mount."""
    if type == "mule" and ruleset[MULE_ROUND_RATE] == "printed":
        return {"round_share": Fraction(PRINTED_MULE_FEET, ANIMALS[type].feet_per_turn)}
    return {}


BODIES = {"human": 1500, "dwarf": 1450, "elf": 1150, "halfling": 600}
HEAVY_HORSES = ("draught_horse", "war_horse")

CHARACTERS: Catalogue = Catalogue(
    Kind.CHARACTER,
    CharacterStats,
    {
        species: Listing(species.capitalize(), CharacterStats(body=Fraction(body)))
        for species, body in BODIES.items()
    },
    type_label="Species",
    as_read=_character_as_read,
)
MOUNTS: Catalogue = Catalogue(
    Kind.MOUNT,
    MountStats,
    {
        kind: Listing(
            row.label,
            MountStats.model_validate(
                {name: figure for name, figure in row._asdict().items() if name != "label"}
                | ({"draught": 1} if kind in HEAVY_HORSES else {})
            ),
        )
        for kind, row in ANIMALS.items()
    },
    as_read=_mount_as_read,
)
VEHICLES = Catalogue(
    Kind.VEHICLE,
    VehicleStats,
    {
        "cart": Listing("Cart", VehicleStats()),
        "wagon": Listing(
            "Wagon",
            VehicleStats.model_validate(
                {"small_team": 2, "capacity": 15_000, "full_capacity": 25_000, "body": 8000}
            ),
        ),
    },
    hired_teams={"cart": ("draught_horse", 2), "wagon": ("draught_horse", 4)},  # the book's larger teams
)


def mount_types(ruleset: Ruleset) -> dict[str, MountStats]:
    """Return the figures of each type of mount."""
    listings = MOUNTS.under(ruleset).listings
    return {
        kind: listing.stats for kind, listing in listings.items() if isinstance(listing.stats, MountStats)
    }
