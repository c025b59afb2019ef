"""Transport that is hired for one leg: what is on offer, who rides it, and when it is overloaded."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import count

from rules.calculators.calculator import Step, ruling
from rules.loads.gear import total
from rules.loads.party import Bearer, LoadedBearer, Party
from rules.loads.stats import Catalogue, DraughtAnimal, Kind, StatBlock
from rules.text import words

LAND_KINDS = (Kind.VEHICLE, Kind.MOUNT)
USUAL_TEAM = 2
LARGEST_TEAM = 20


@dataclass(frozen=True)
class Hire:
    """What a land leg hires: one vehicle with its team, or a mount for each character on foot."""

    kind: Kind
    label: str
    stats: StatBlock
    stated_capacity: Fraction | None = None
    team: Sequence["Hire"] = ()
    type: str = ""  # its key in the catalogue

    def as_bearer(self, id: int, name: str, group: int | None) -> Bearer:
        return Bearer(id, name, self.kind, self.stats, group=group, stated_capacity=self.stated_capacity)


@dataclass(frozen=True)
class HiredParty:
    """A group with the transport that it has hired, and what is to be said of that."""

    party: Party
    step: Step
    warnings: Sequence[str]


def land_types(catalogues: Mapping[Kind, Catalogue]) -> dict[str, Kind]:
    """Return the kind of each type that a land leg can hire. Of two with one key, the book's has it."""
    types: dict[str, Kind] = {}
    for kind in LAND_KINDS:
        for type in catalogues[kind].listings:
            if type not in types or type in catalogues[kind].book.listings:
                types[type] = kind
    return types


def hire(catalogues: Mapping[Kind, Catalogue], type: str) -> Hire:
    """Return one of the `land_types` as it is hired. A vehicle comes with its team."""
    kind = land_types(catalogues)[type]
    team = _team(catalogues[Kind.VEHICLE], catalogues[Kind.MOUNT], type) if kind is Kind.VEHICLE else ()
    return replace(_alone(catalogues[kind], type), team=team)


def _alone(catalogue: Catalogue, type: str) -> Hire:
    label = catalogue.labels[type].lower()
    return Hire(catalogue.kind, label, catalogue.stats(type), catalogue.stated_capacity(type), type=type)


def _team(vehicles: Catalogue, mounts: Catalogue, type: str) -> tuple[Hire, ...]:
    """Return the team that a vehicle is hired with: the book's, or none if it moves by itself.

    Failing that it is of the usual draught animal, or else the first, and grows while more can pull more.
    """
    vehicle = vehicles.stats(type)
    if vehicle.mobility([]).bands.best:
        return ()
    wanted, size = vehicles.hired_teams.get(type, ("", USUAL_TEAM))
    if wanted in mounts.listings:
        return (_alone(mounts, wanted),) * size
    usual = [animal for animal, _ in vehicles.hired_teams.values() if animal in mounts.listings]
    animal = _alone(mounts, [*usual, *mounts.listings][0])
    drawing = DraughtAnimal(animal.stats, animal.stats.mobility([]).bands.best)
    most = vehicle.mobility([drawing] * LARGEST_TEAM).limits
    while size < LARGEST_TEAM and vehicle.mobility([drawing] * size).limits != most:
        size += 1
    return (animal,) * size


def take_up(party: Party, group: int | None, hired: Hire, extra_load: Fraction) -> HiredParty | None:
    """Return a group ashore, with all who were on foot riding, and the extra load on what is hired.

    Its own animals and vehicles go alongside. None if mounts are hired and nobody is on foot.
    """
    landed = party.ashore(group)
    walkers = [leader for leader in landed.leaders(group) if leader.bearer.kind is Kind.CHARACTER]
    ids, bearers = count(max(party.bearers, default=0) + 1), dict(landed.bearers)
    if hired.kind is Kind.VEHICLE:
        vehicle = replace(hired.as_bearer(next(ids), f"The {hired.label}", group), gear=extra_load)
        for animal in hired.team:
            drawing = animal.as_bearer(next(ids), f"The hired {animal.label}", group)
            bearers[drawing.id] = replace(drawing, hitched_to=vehicle.id)
        carriers, seats = [vehicle], [vehicle] * len(walkers)
        team = f", behind {words.count(len(hired.team), hired.team[0].label)}," if hired.team else ""
        said = f"A hired {hired.label}{team} takes all who are on foot and any extra load."
    elif walkers:
        shares = _levelled([walker.weight for walker in walkers], extra_load)
        carriers = seats = [
            replace(hired.as_bearer(next(ids), f"{walker.name}’s hired {hired.label}", group), gear=share)
            for walker, share in zip(walkers, shares, strict=True)
        ]
        said = f"Each character on foot rides a hired {hired.label}. Those mounts share any extra load."
    else:
        return None
    for walker, seat in zip(walkers, seats, strict=True):
        bearers[walker.bearer.id] = replace(walker.bearer, carried_by=seat.id)
    riding = Party([*bearers.values(), *carriers], party.unit)
    laden = [riding.loaded_bearers[carrier.id] for carrier in carriers]
    return HiredParty(riding, ruling(said), [text for one in laden for text in _overload_warnings(one)])


def _levelled(loads: Sequence[Fraction], extra: Fraction) -> list[Fraction]:
    """Return each load's share of some extra weight, which goes to the lightest until they are level."""
    lightest = sorted(loads)
    level = min((total(lightest[:sharers]) + extra) / sharers for sharers in range(1, len(loads) + 1))
    return [max(level - load, Fraction(0)) for load in loads]


def _overload_warnings(hired: LoadedBearer) -> list[str]:
    if hired.is_overloaded:
        return [_overloaded(hired, hired.load, hired.mobility.limits[0])]
    return stated_capacity_warnings(hired, hired.load)


def stated_capacity_warnings(hired: LoadedBearer, load: Fraction) -> list[str]:
    """Return a warning if a load is past the figure that is stated for a type with no capacity."""
    limit = hired.bearer.stated_capacity
    return [_overloaded(hired, load, limit)] if limit is not None and load > limit else []


def _overloaded(hired: LoadedBearer, load: Fraction, limit: Fraction) -> str:
    carried, fit_for = hired.weighed(load), hired.weighed(limit)
    return f"{hired.name} is overloaded: it carries {carried}, and is fit for {fit_for}."
