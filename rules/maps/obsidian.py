"""The Text Mapper blocks in an Obsidian note."""

import re
from typing import NamedTuple

QUOTE_MARKS = re.compile(r"[ \t>]*")  # a block may be in a callout or a list
FENCE = re.compile(r"(`{3,}|~{3,})\s*([^`]*)")
HEADING = re.compile(r"#{1,6}\s+(.*)")


class Block(NamedTuple):
    """One map in a note."""

    heading: str  # the nearest above it; empty if there is none
    first_line: int  # of the note, counted from 1
    text: str


def blocks(note: str) -> list[Block]:
    """Return a note's `text-mapper` blocks. One that is never closed runs to the end, as Obsidian has it."""
    found, heading, fence = list[tuple[str, int, list[str]]](), "", ""
    lines = list[str]()
    for number, whole_line in enumerate(note.split("\n"), 1):
        line = QUOTE_MARKS.sub("", whole_line, count=1).rstrip()
        marks = FENCE.fullmatch(line)
        if fence and marks and marks[1].startswith(fence) and not marks[2]:
            fence = ""
        elif fence:
            lines.append(line)
        elif marks:
            fence, lines = marks[1], []
            if marks[2].lower().split()[:1] == ["text-mapper"]:
                found.append((heading, number + 1, lines))
        elif title := HEADING.fullmatch(line):
            heading = title[1].strip("# ")
    return [Block(title, first, "\n".join(lines)) for title, first, lines in found if any(lines)]
