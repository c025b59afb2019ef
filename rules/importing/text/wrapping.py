"""Whether a line is more of the section above it, which a page's edge may have broken."""

import re

from rules.importing.names import gist, quoted, word_set
from rules.importing.text.clues import GLANCE, Clues
from rules.importing.text.labels import Part, split_label
from rules.importing.text.lines import TextLine
from rules.importing.text.parts import Section

SPELLS_AND_THINGS = word_set("charm shield")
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
    if section.part is Part.SKILLS and line.depth <= first.depth and clues.is_all_gear(line.text):
        return False
    if section.part in (Part.SKILLS, Part.RULES) and line.indent <= first.indent:
        return not _is_said_to_be_gear(section, line, clues)
    return True


def _is_said_to_be_gear(section: Section, line: TextLine, clues: Clues) -> bool:
    """Return whether a line under “Spells: sleep” begins a list of gear, asking if half of it may."""
    pieces = re.split("[,;] | and ", line.text[:GLANCE])
    things = [gist(piece) for piece in pieces if clues.reader.recognise(piece)]
    if 2 * len(things) < len(pieces):
        return False
    lists_weapons = clues.is_all_gear(section.lines[0].text)  # as “Proficiencies: dagger, staff” does
    guess = "more" if lists_weapons or SPELLS_AND_THINGS.issuperset(things) else "gear"
    options = {"gear": "Gear", "more": f"More of {quoted(section.label)}"}
    text = f"Is it gear, or more of {quoted(section.label)}?"
    return clues.reader.answers.ask("wrapped", line.text, text, options, guess=guess).answer == "gear"


def goes_on_with_rules(section: Section, line: TextLine, clues: Clues) -> bool:
    """Return whether a line is more of the skills, spells or saves, which a PDF may break anywhere."""
    last = section.lines[-1]
    if last.text.endswith(",") or line.text.startswith("(") or _SAVE_OR_SPELL_LEVEL.match(line.text):
        return True
    if line.starts_block or "," not in last.text or split_label(line.text)[0]:
        return False
    return line.text.count(",") > 2 * clues.count_gear(line.text)  # “Charm” is a skill and a thing
