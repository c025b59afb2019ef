"""The stats that a character sheet gives, in a system's own terms."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import dropwhile
from typing import Any

from rules.calculators.inputs import Choice, Exact, Flag, input_specs, to_json
from rules.importing.names import Index, gist, quoted, stems, word_set
from rules.importing.sheets.columns import stat_of
from rules.importing.text.labels import LONGEST_FIELDS, split_label
from rules.importing.text.lines import TextLine
from rules.interface.system import System
from rules.loads.stats import Kind
from rules.text.spelt_numbers import SMALL_NUMBERS
from rules.text.typed import read_number

BODY = "body"  # it comes with a unit, so it is not read as the other figures are
# What any of the games may put on a line of figures, whether or not it bears on movement.
SCORES = word_set(
    "str int wis dex con cha chr strength intelligence wisdom dexterity constitution charisma "
    "ac aac hp hd thac0 mv move movement xp level lvl ml al hitpoint armourclass speed init initiative "
    "ws bs s t w i a m ld cl wp fel ag sb tb mag ip fp mr toughness agility athletics stamina"
)
_PAIR = re.compile(
    r"""(?<![^\W\d]) (?:([^\W\d]{1,15})[ ])? ([^\W\d]{1,15}|thac0)  # a label, and the word before it
    \.? [ \t:=]{0,6}
    (\d{1,6}(?:[.,]\d{1,3})?) (?![\dd]|\.\d)  # a figure that is not dice
    (?:[ ]?/[ ]?(\d{1,4}))?  # and a second, as in 7/9
    """,
    re.IGNORECASE | re.VERBOSE,
)
_SCORE = re.compile(r"[-+–—]?\d{0,4}[%*]?(?: ?\([-+]?\d\d?\))?")
_STRENGTH = re.compile(r"(?<![\w/])(?:s|str|strength)\.?[ \t:=]{0,6}\d", re.IGNORECASE)
_TOUGHNESS = re.compile(r"(?<![\w/])(?:t|toughness)\.?[ \t:=]{0,6}([1-9])\d(?!\d)", re.IGNORECASE)
_INITIAL = re.compile(r"\b(d|dx|c|co|cn)(?=[ :=]{0,3}\d)", re.IGNORECASE)

_COUNT_FIRST = re.compile(
    rf"(?:^|(?<=[,;.] ))(\d\d?|{'|'.join(SMALL_NUMBERS)}) ([^\W\d]+ [^\W\d]+)(?=[,;.]|$)", re.IGNORECASE
)
_MENTION = re.compile(r"(?<![\w'’])(?:([^\W\d]+) )?([^\W\d]+)(?=[ \t:=(+-]{1,4}(?:rank |of |is )?\d(?!d))")


def is_a_line_of_scores(text: str, system: System) -> bool:
    """Return whether it begins with a score, as “STR 11” does and “A 3-legged stool” does not."""
    if not (found := _PAIR.match(text)):
        return False
    label = " ".join(filter(None, found.groups()[:2]))
    if label.lower() in ("a", "i") and not _PAIR.match(text[found.end() :].lstrip(" ,;\t")):
        return False
    return gist(label) in SCORES or label.lower() in SCORES or bool(_field(system, Kind.CHARACTER, label))


def has_a_stat_among_figures(text: str, system: System) -> bool:
    """Return whether it is “Stealth 2, Athletics 3” or “One leg injury”, where a system has such a stat."""
    line = TextLine(0, _with_counts_last(text, system, Kind.CHARACTER))
    return bool(_PAIR.match(line.text)) and any(scores_in([line], system, Kind.CHARACTER, []))


def start_of_scores(text: str, system: System) -> int | None:
    """Return where the scores begin in “Dwarf F/T 3/3 S 16 I 9”, if it has any. A level is not one."""
    for word in re.finditer(r"(?<![^\s(])[^\W\d]+", text):
        rest = text[word.start() :]
        is_a_level = word[0].lower() in ("level", "lvl")
        is_a_class = len(word[0]) == 1 and word.start() and count_scores(rest.partition(")")[0]) < 2  # “(T3)”
        if not (is_a_level or is_a_class) and is_a_line_of_scores(rest, system):
            return word.start()
    return None


def _with_initials_spelt_out(text: str) -> str:
    """Return “S 16 I 9 W 10 D 17 C 16” with Dex and Con, for which D and C stand only after a Strength."""
    if not (strength := _STRENGTH.search(text)) or len(_PAIR.findall(text)) < 3:
        return text
    scores = re.split(r"(?i)(?=\b(?:dmg|damage|att))", text[strength.start() :], maxsplit=1)
    scores[0] = _INITIAL.sub(lambda found: "Dex" if found[0][0] in "dD" else "Con", scores[0])
    return text[: strength.start()] + "".join(scores)


def _with_counts_last(text: str, system: System, kind: Kind) -> str:
    """Return “One leg injury” as “leg injury 1”, if that is a stat."""

    def turned(found: re.Match[str]) -> str:
        count = SMALL_NUMBERS.get(found[1].lower(), found[1])
        return f"{found[2]} {count}" if _field(system, kind, found[2]) else found[0]

    return _COUNT_FIRST.sub(turned, text)


def gives_strength(lines: Sequence[TextLine]) -> bool:
    return any(_STRENGTH.search(line.text) for line in lines)


def count_scores(text: str) -> int:
    """Return how many scores are among its first words."""
    return sum(pair[2].lower() in SCORES for pair in _PAIR.finditer(text[:200]))


def chosen_stat(text: str, system: System, kind: Kind = Kind.CHARACTER) -> tuple[str, str] | None:
    """Return the field and the option of such a line as “Pack: medium”."""
    label, value = split_label(text)
    name = (stat_of(system, label) or {}).get(kind, "") if value else ""
    if isinstance(ask := input_specs(system.catalogues[kind].stat_block).get(name), Choice):
        chosen = next(
            (option for option, shown in ask.options.items() if gist(value) in (gist(option), gist(shown))),
            None,
        )
        return (name, chosen) if chosen else None
    return None


def _names(header: TextLine) -> list[str]:
    return [name for name in header.cells or header.text.split() if name]


def is_a_profile_header(line: TextLine) -> bool:
    """Return whether it is the names of scores with no figures: “M WS BS S T W”."""
    known = sum(name.lower() in SCORES for name in _names(line))
    return (
        known >= 3
        and 2 * known >= len(_names(line))
        and not re.search(r"\d", line.text.lower().replace("thac0", ""))
    )


def profile(header: TextLine, rows: Sequence[TextLine]) -> tuple[str, int] | None:
    """Return a profile, whose scores stand under their names, as “M 4 WS 33”, and how many rows it took."""
    if not is_a_profile_header(header):
        return None
    names = list(dropwhile(lambda name: name.lower() not in SCORES, _names(header)))
    current, taken = None, 0
    for row in rows:
        scores = (row.cells or re.sub(r" \(", "(", row.text).split())[-len(names) :]
        if len(scores) < len(names) or not all(map(_SCORE.fullmatch, scores)):
            break
        taken += 1
        if not any(score.startswith("+") for score in scores):  # a row of advances is not a profile
            current = scores
    if not current:
        return None
    return "  ".join(f"{name} {score}" for name, score in zip(names, current, strict=True)), taken


def _field(system: System, kind: Kind, label: str) -> str | None:
    """Return the stat that a label means. A sheet’s “Damage 4” is not our field of that name."""
    name = (stat_of(system, label) or {}).get(kind)
    stat_block = system.catalogues[kind].stat_block
    if (
        name is None
        or name == BODY
        or name in stat_block.gear_stats
        or not isinstance(ask := input_specs(stat_block)[name], Exact)
    ):
        return None
    is_its_label = gist(ask.label.removesuffix(" rank").replace("Maximum", "Max")) == gist(name)
    return name if gist(label) != gist(name) or is_its_label or name == "max_hp" else None


def _field_of_words(system: System, kind: Kind, before: str | None, label: str) -> str | None:
    """Return the stat that a label names together with the word before it, or else alone."""
    return (before and _field(system, kind, f"{before} {label}")) or _field(system, kind, label)


def scores_in(
    lines: Sequence[TextLine], system: System, kind: Kind, warnings: list[str]
) -> Iterator[tuple[str, Any, str]]:
    """Yield each stat’s field, its value, and the words that gave it."""
    declared = input_specs(system.catalogues[kind].stat_block)
    for line in lines:
        if chosen := chosen_stat(line.text, system, kind):
            yield *chosen, line.text
        for pair in _PAIR.finditer(_with_initials_spelt_out(_with_counts_last(line.text, system, kind))):
            before, label, figure, most = pair.groups()
            if name := _field_of_words(system, kind, before, label):
                # Of “HP 7/9” we want the 9, but “Dex 18/50” and “Move 120/40” lead with what counts.
                is_a_pool = most and name in ("max_hp", "wounds")
                try:
                    value = max(map(read_number, (figure, most))) if is_a_pool else read_number(figure)
                    yield name, to_json(declared[name].check(value)), f"{label} {figure}"
                except ValueError as error:
                    warnings.append(f"Line {line.number}: {quoted(pair[0])} was left out. {error}")
    if "toughness_bonus" in declared:  # last, so that a bonus which the sheet states is the one that is kept
        for toughness in _TOUGHNESS.finditer("\n".join(line.text for line in lines)):
            yield "toughness_bonus", int(toughness[1]), toughness[0]


def stats_mentioned(text: str, system: System, kind: Kind, *, by_initials: bool) -> dict[str, str]:
    """Return the label, by its field, of each stat that a text seems to give, however loosely."""
    declared = input_specs(system.catalogues[kind].stat_block)
    text = _with_counts_last(text[:LONGEST_FIELDS], system, kind)
    names = [
        _field_of_words(system, kind, before, label)
        for before, label in _MENTION.findall(text)
        if len(label) > 2 or (by_initials and label[0].isupper())
    ]
    names += [name for name, words in _talents(system, kind) if " " in words and words in text.casefold()]
    return {name: declared[name].label for name in names if name}


@lru_cache(maxsize=128)
def _talents(system: System, kind: Kind) -> list[tuple[str, str]]:
    """Return the field and the words of each tick box that is for a skill, a talent or a named trait."""
    talents = []
    for name, ask in input_specs(system.catalogues[kind].stat_block).items():
        words = re.sub(" (?:skill|talent)$", "", ask.label)
        if isinstance(ask, Flag) and (words != ask.label or words.istitle()):
            talents.append((name, words.casefold()))
    return talents


def choices_in(type_words: str, skill_words: str, system: System, kind: Kind) -> Iterator[tuple[str, Any]]:
    """Yield the class that a sheet names, and the skills and talents that the system has a tick box for."""
    skills = " ".join(["", *(stem for part in re.split("[,;\n]", skill_words) for stem in stems(part)), ""])
    for name, words in _talents(system, kind):
        if f" {' '.join(stems(words))} " in skills:
            yield name, True
    for name, ask in input_specs(system.catalogues[kind].stat_block).items():
        if isinstance(ask, Choice) and stems(ask.label)[-1] == "class":
            options = Index((label, value) for value, label in ask.options.items())
            if chosen := next(filter(None, map(options.find, stems(type_words))), None):
                yield name, chosen
