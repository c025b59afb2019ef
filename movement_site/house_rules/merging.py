"""Two GMs editing one table. Each keeps their changes, and only a cell that both changed is a conflict."""

from typing import Any


def merge(start: Any, mine: Any, theirs: Any) -> tuple[Any, bool]:
    """Return the JSON that has the changes of both, and whether they conflict. Where they do, mine stands.

    Objects are merged key by key, and None stands for a key that is not there. A list is one value.
    """
    if mine == start:
        return theirs, False
    if theirs in (start, mine):
        return mine, False
    if not all(isinstance(version, dict) for version in (start, mine, theirs)):
        return mine, True
    parts = {key: merge(start.get(key), mine.get(key), theirs.get(key)) for key in mine | theirs}
    merged = {key: value for key, (value, _) in parts.items() if value is not None}
    return merged, any(has_conflict for _, has_conflict in parts.values())
