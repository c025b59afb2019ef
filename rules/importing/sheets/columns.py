"""The columns of a roster sheet, and the headings that people give them."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache

from rules.calculators.inputs import Exact, InputSpec, input_specs
from rules.importing.names import before_brackets, gist
from rules.interface.system import System
from rules.loads.stats import Kind

# An export uses the first heading of each.
HEADINGS = {
    "name": ("Name", "character", "who", "character name"),
    "bearer": ("Carried by", "owner", "bearer", "carrier", "held by"),
    "key": ("Key",),
    "kind": ("Kind",),
    "type": ("Type", "species", "race"),
    "group": ("Group", "party", "team"),
    "rides": ("Rides", "mount", "aboard", "riding"),
    "pulls": ("Pulls",),
    "hidden": ("Hidden",),
    "shared": ("Shared",),
    "item": ("Item", "gear", "equipment", "item name"),
    "item_key": ("Item key",),
    "quantity": ("Quantity", "qty", "count", "number", "amount"),
    "weight": ("Weight", "enc", "encumbrance", "cn", "lb", "wt", "load", "weight each", "unit weight"),
    "total": (
        "Total weight",
        "weight total",
        "total wt",
        "total enc",
        "total encumbrance",
        "total cn",
        "total lb",
    ),
    "in": ("In", "container", "inside"),
    "state": ("State", "status"),
    "place": ("Place",),
    "value": ("Value", "worth", "value each"),
    "holds": ("Holds things",),
    "capacity": ("Holds up to",),  # “Capacity” is a stat of vehicles and vessels
    "has_weightless_contents": ("Weightless contents",),
    "food_days": ("Food days",),
    "eaten": ("Days eaten",),
    "counts_as": ("Counts as",),
    "is_magic": ("Is magic",),
    "weightless_when_worn": ("Weightless when worn",),
}
OF_AN_ITEM = ("item", "item_key", "quantity", "weight", "total", "in", "state", "place", "value", "holds")
# What a stat is called for short, where that is not its unit.
SHORT = {
    "movement": ("move", "mv"),
    "strength": ("str",),
    "agility": ("agi",),
    "dexterity": ("dex",),
    "constitution": ("con",),
    "max_hp": ("hp", "hit points"),
    "base_mr": ("mr", "movement rate"),
    "feet_per_turn": ("speed", "move", "movement", "mv"),
    "rate": ("move", "movement", "mv"),
}
_BY_GIST = {gist(heading): column for column, headings in HEADINGS.items() for heading in headings}
_UNIT_AFTER = re.compile(r"(?: in)?[ _](?:cn|lbs?|enc|gp|gc)\.?$", re.IGNORECASE)

Stat = Mapping[Kind, str]  # the field that a column fills, for each kind that has it


def column_of(heading: str) -> str | None:
    """Return the column that a heading means, if it is known."""
    head = before_brackets(heading)
    if "total" in heading.removeprefix(head).lower():  # “Value (total)” is not the value of one
        head += " total"
    forms = (heading, head, _UNIT_AFTER.sub("", heading))
    return next(filter(None, map(_BY_GIST.get, map(gist, forms))), None)


def stat_of(system: System, heading: str) -> Stat | None:
    stats = _stats_by_gist(system)
    return stats.get(gist(heading)) or stats.get(gist(before_brackets(heading)))


@lru_cache(maxsize=128)
def stat_headings(system: System, kind: Kind) -> Mapping[str, str]:
    """Return each stat's heading, by its field. Two stats of one label are told apart by their units."""
    declared = input_specs(system.catalogues[kind].stat_block)
    labels = [spec.label for spec in declared.values()]
    return {
        name: spec.label if labels.count(spec.label) == 1 else f"{spec.label} ({unit_of(spec)})"
        for name, spec in declared.items()
    }


def unit_of(spec: InputSpec) -> str:
    return spec.unit if isinstance(spec, Exact) else ""


@lru_cache(maxsize=128)
def _stats_by_gist(system: System) -> Mapping[str, Stat]:
    found: dict[str, dict[Kind, str]] = defaultdict(dict)
    for kind, catalogue in system.catalogues.items():
        headings = stat_headings(system, kind)
        for name, heading in headings.items():
            found[gist(heading)][kind] = name
        for name, spec in input_specs(catalogue.stat_block).items():
            for other in other_names(name, spec):
                found[gist(other)].setdefault(kind, name)
    return dict(found)


def other_names(name: str, spec: InputSpec) -> Sequence[str]:
    letters = [unit_of(spec)] if unit_of(spec)[:1].isupper() else []
    return [name, before_brackets(spec.label), *letters, *SHORT.get(name, ())]
