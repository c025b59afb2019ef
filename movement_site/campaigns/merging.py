"""Two changes to one piece of JSON. Both are kept, and only a value that both changed is a conflict."""

from typing import Any

_ABSENT = object()


def merge(start: Any, mine: Any, theirs: Any) -> tuple[Any, bool]:
    """Return the JSON that has the changes of both, and whether they conflict. Where they do, mine stands.

    Objects are merged key by key. A list is one value.
    """
    if mine == start:
        return theirs, False
    if theirs in (start, mine):
        return mine, False
    versions = (start, mine, theirs)
    if not all(isinstance(version, dict) for version in versions):
        return mine, True
    parts = {key: merge(*(version.get(key, _ABSENT) for version in versions)) for key in mine | theirs}
    merged = {key: value for key, (value, _) in parts.items() if value is not _ABSENT}
    return merged, any(has_conflict for _, has_conflict in parts.values())
