"""Rows that a GM pastes into a campaign's own lists."""

from rules.importing.lists.rows import PastedRows, read_rows

__all__ = ["PastedRows", "read_rows"]
