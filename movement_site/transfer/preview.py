"""What an import would read from a file, as plain data. It needs no database and no settings."""

from pathlib import Path

from rules.calculators.inputs import to_json
from rules.importing import loads, map_files, opening
from rules.importing.gear.reader import GearReader
from rules.interface.system import System
from rules.loads.gear import from_thousandths
from rules.registry import SYSTEMS
from rules.text import words
from rules.text.files import MAX_BYTES, Unreadable


def preview(path: Path, system_slug: str | None) -> dict[str, object]:
    """Return the map or the roster in a file. With no system named, the likeliest is taken."""
    if system_slug is not None and system_slug not in SYSTEMS:
        raise Unreadable(f"There is no system “{system_slug}”. Choose one of: {', '.join(SYSTEMS)}.")
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Unreadable(f"{path} cannot be read: {error.strerror}.") from None
    if imported_map := map_files.read_if_a_map(data):
        return imported_map.as_json()
    return _roster(data, SYSTEMS[system_slug] if system_slug else None)


def _roster(data: bytes, chosen: System | None) -> dict[str, object]:
    """Return the entries in a file with their loads and speeds, and any warnings."""
    opened = opening.open_file(data)
    system, *others = [chosen] if chosen else opening.likeliest(opened, SYSTEMS.values())
    reader = GearReader(system)
    roster_record = opening.read(opened, reader)
    if others:
        fitting = words.listed([fit.short_name for fit in (system, *others)], len(SYSTEMS))
        guess = f"The sheet fits {fitting}, and was read as {system.short_name}. Choose with --system."
        roster_record.warnings.insert(0, guess)
    entries = [
        {
            "name": entry.name,
            "kind": entry.kind.value,
            "load": to_json(loaded.load),
            "miles_per_day": to_json(loads.miles_per_day(loaded, system)),
            "food_days": to_json(loads.food_days(entry)),
            "items": [
                {
                    "name": item.name,
                    "quantity": item.quantity,
                    "weight": to_json(from_thousandths(item.weight)),
                }
                for item in entry.items
            ],
        }
        for entry, loaded in zip(
            roster_record.entries, loads.loaded_bearers(roster_record, system), strict=True
        )
    ]
    questions = [question.as_sentence() for question in reader.answers.questions]
    return {"entries": entries, "warnings": [*roster_record.warnings, *questions]}
