"""Whether a line is more of the section above it, which a page's edge may have broken."""

import re

from rules.importing.text.clues import Clues
from rules.importing.text.labels import Part, split_label
from rules.importing.text.lines import TextLine
from rules.importing.text.parts import Section

_SAVE_OR_SPELL_LEVEL = re.compile(
    r"(?:death|poison|(?:magic )?wands|paraly|petrif|(?:dragon )?breath|rods)\D{0,30}\d\d?$"
    r"|(?:level \d|\d(?:st|nd|rd|th)(?: level)?) ?:",
    re.IGNORECASE,
)


def goes_on(section: Section, line: TextLine, clues: Clues) -> bool:
    """Return whether a line is more of a field, such as “Class”, whose value began beside its label."""
    first, last = section.lines[0], section.lines[-1]
    is_wrapped = last.text.endswith(",") or ("," in last.text and line.text[0].islower())
    if line.starts_block or not (is_wrapped or line.depth > first.depth):
        return False
    if section.part in (Part.NAME, Part.TYPE, Part.LOAD):
        return section.part is not Part.NAME and not clues.count_gear(line.text)
    if section.part is Part.SKILLS and line.depth <= first.depth:
        return not clues.is_all_gear(line.text)
    return True


def goes_on_with_rules(section: Section, line: TextLine, clues: Clues) -> bool:
    """Return whether a line is more of the skills, spells or saves, which a PDF may break anywhere."""
    last = section.lines[-1]
    if last.text.endswith(",") or line.text.startswith("(") or _SAVE_OR_SPELL_LEVEL.match(line.text):
        return True
    if line.starts_block or "," not in last.text or split_label(line.text)[0]:
        return False
    return line.text.count(",") > 2 * clues.count_gear(line.text)  # “Charm” is a skill and a thing
