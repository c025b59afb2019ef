"""What an import would read from a file, as plain data. It needs no database and no settings."""

from pathlib import Path

from rules.files import MOST_BYTES, Unreadable, decode


def preview(path: Path, system_slug: str | None) -> dict[str, object]:
    try:
        with path.open("rb") as file:
            decode(file.read(MOST_BYTES + 1))
    except OSError as error:
        raise Unreadable(f"{path} cannot be read: {error.strerror}.") from None
    raise Unreadable("This kind of file is not known.")
