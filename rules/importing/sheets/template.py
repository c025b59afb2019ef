"""A sheet to start from: the usual columns, and a rider, a mount and a cart to show their use."""

from rules.calculators.inputs import input_specs
from rules.importing.sheets.columns import stat_headings
from rules.importing.sheets.writer import Cell, tabulate
from rules.interface.system import System
from rules.loads.equipment import Equipment
from rules.loads.gear import State
from rules.loads.stats import Kind

COLUMNS = (
    "name",
    "kind",
    "type",
    "group",
    "rides",
    "pulls",
    "item",
    "quantity",
    "weight",
    "in",
    "state",
    "value",
)


def template(system: System) -> list[list[Cell]]:
    def entry(name: str, kind: Kind, type: str = "") -> dict[str, Cell]:
        labels = system.catalogues[kind].labels
        label = labels.get(type) or next(iter(labels.values()))
        return {"name": name, "kind": kind.value, "type": label, "group": "The party"}

    def item(listed: Equipment, quantity: int = 1) -> dict[str, Cell]:
        return {
            "item": listed.name,
            "quantity": quantity,
            "weight": listed.weight,
            "value": listed.worth or "",
        }

    # They are chosen by the book, since a campaign may have made anything of any of them.
    things = list(zip(system.book.equipment, system.equipment, strict=False))
    weapon = next(thing for by_the_book, thing in things if by_the_book.is_weapon)
    pack = next(thing for by_the_book, thing in things if by_the_book.is_container)
    rows: list[dict[str, Cell]] = [
        entry("Aldith", Kind.CHARACTER) | {"rides": "Bramble"} | item(weapon) | {"state": State.KEPT.value},
        item(pack),
        item(system.coin, 50) | {"in": pack.name},
        entry("Bramble", Kind.MOUNT),
        entry("Thistle", Kind.MOUNT, "mule") | {"pulls": "The cart"},
        entry("The cart", Kind.VEHICLE) | {"item": "Sack of turnips", "quantity": 2, "weight": 40},
    ]
    declared = input_specs(system.catalogues[Kind.CHARACTER].stat_block)
    headings = stat_headings(system, Kind.CHARACTER)
    return tabulate(rows, [*COLUMNS, *(headings[name] for name, spec in declared.items() if not spec.rare)])
