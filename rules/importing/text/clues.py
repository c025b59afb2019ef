"""What a line of a character sheet is, as far as its own words tell."""

import re
from functools import cache

from rules.importing.entry_types import type_finder
from rules.importing.gear.reader import GearReader
from rules.importing.gear.things import Thing
from rules.importing.gear.vocabulary import PREPOSITIONS
from rules.importing.names import before_brackets, stems, word_set
from rules.importing.text.labels import LABEL_WORDS, Part, part_of, split_label, whereabouts
from rules.importing.text.lines import TextLine
from rules.importing.text.stats import has_a_stat_among_figures, is_a_line_of_scores, scores_in
from rules.loads.stats import Kind

CLASSES = word_set(
    "acrobat assassin barbarian bard cleric druid fighter hireling henchman illusionist knight level mage "
    "monk mystic paladin priest ranger retainer rogue thief torchbearer user warrior wizard"
)
TACK = word_set("saddle saddlebag bridle barding")
FOR_SPELLS = word_set("component ingredient")  # “Spell components” are things, and no heading over spells
# Words that sentences have, and lists of gear do not.
PROSE_WORDS = frozenset(stems("he she they was were is are be been had who when but because not never"))
MAX_WORDS_IN_A_TITLE = 10
MAX_WORDS_IN_A_THING = 7
GLANCE = 300  # characters, which are enough to tell whether a line is gear

_LABEL_WITHOUT_COLON = re.compile(
    r"((?:character )?name|class|race|species|career|alignment|title|player|languages|skills|talents"
    r"|equipment|gear|inventory|trappings|weapons|money|wealth) +(\w.*)",
    re.IGNORECASE,
)
_CLAUSE_END = re.compile(r"[,;.]\s+|\s(?=[A-Za-z]+:)")


class Clues:
    """Tells gear from labels, names and scores, by trying a line out on the reader of gear."""

    def __init__(self, reader: GearReader) -> None:
        self.reader, self.types = reader, type_finder(reader.system)
        self._try_out = cache(reader.try_out)  # a line is looked at from several sides

    def glance_at(self, text: str) -> tuple[list[Thing], bool]:
        """Return the things at the start of a text, and whether they raise no question."""
        return self._try_out(text[:GLANCE])

    def part_of(self, label: str) -> Part | None:
        """Return what a label introduces. “Spell book” looks like a label, but is a thing."""
        words, index = stems(before_brackets(label)), self.reader.index
        is_listed = len(words) > 1 and (index.find(words) or index.kit(words))
        is_a_thing = is_listed and not label.lower().endswith(("weapons", " worn"))
        has_a_figure = re.search(r"\d", before_brackets(label).lower().replace("thac0", ""))
        return None if is_a_thing or (has_a_figure and "level" not in words) else part_of(label)

    def is_surely_a_label(self, text: str) -> bool:
        """Return whether it is one even with no colon, as “Magic items” is and “Fishing gear” is not."""
        words = stems(before_brackets(text.removesuffix(whereabouts(text))))
        return all(word in LABEL_WORDS or word in CLASSES for word in words)

    def is_gear_despite_its_words(self, text: str) -> bool:
        """Return whether a line that looks like a label is gear, as “dagger, spell book” is.

        “Sword skills” and “Gems and jewellery” are labels.
        """
        if not FOR_SPELLS.isdisjoint(stems(text)):
            return True
        is_a_label = self.is_surely_a_label(text)
        if is_a_label and not re.search("[,(]", text):
            return False
        things, is_sure = self.glance_at(text)
        if is_a_label:
            return is_sure and self.is_all_gear(text)
        return (is_sure or len(things) > 1) and any(map(self._is_known, things))

    def has_gear_in_brackets(self, text: str) -> bool:
        """Return whether it is “Armour (chain mail)” or “Coins (30)”, and so no mere heading."""
        label, _, inner = text.rstrip(")").partition("(")
        is_counted = inner[:1].isdigit() and self.reader.index.find(stems(label))
        return bool(is_counted or (inner and self.begins_with_gear(inner)))

    def with_colon(self, text: str) -> str:
        """Return “Class Dwarf” or “Money (23 gp)” with a colon, and any other line as it is."""
        label, _, inner = text.removesuffix(")").partition(" (")
        if (
            inner
            and part_of(label) is Part.SOME_GEAR
            and self.is_surely_a_label(label)
            and self.is_money(inner)
        ):
            return f"{label}: {inner}"
        found = _LABEL_WITHOUT_COLON.fullmatch(text)
        if not found or ":" in text or self.is_surely_a_label(text):
            return text
        is_over_gear = part_of(found[1]) in (Part.GEAR, Part.SOME_GEAR)
        if self.reader.recognise(text) or (is_over_gear and not self.begins_with_gear(found[2])):
            return text
        return f"{found[1]}: {found[2]}"

    def with_animals_gear_in_brackets(self, text: str) -> str:
        """Return “Mule (Bess): tent, rope” as “Mule "Bess" (tent, rope)”, and any other line as it is."""
        label, value = split_label(text)
        animal, _, name = label.rstrip(")").partition("(")
        is_only_a_name = not name or (name[0].isupper() and not self.count_gear(name))
        if not (label and is_only_a_name and self.types.beast_or_craft(stems(animal))):
            return text
        animal = f'{animal.strip()} "{name}"' if name else animal.strip()
        if not value:
            return f"{animal}:"
        return f"{animal} ({value})" if self.count_gear(value) else text

    def holds_spells(self, label: str) -> bool:
        """Return whether a label is a thing, such as a spell book, under which are spells and not things."""
        return "spell" in label.lower() and self.begins_with_gear(label)

    def begins_with_gear(self, text: str) -> bool:
        things, _ = self.glance_at(text)
        return bool(things) and self._is_known(things[0])

    def count_gear(self, text: str) -> int:
        return sum(map(self._is_known, self.glance_at(text)[0]))

    def is_all_gear(self, text: str) -> bool:
        things, _ = self.glance_at(text)
        return bool(things) and all(map(self._is_known, things))

    def _is_known(self, thing: Thing) -> bool:
        """Return whether it is surely gear, as a sack of wool is, though the catalogue cannot weigh it."""
        container, of, _ = thing.item.name.partition(" of ")
        found = self.reader.index.find(stems(container)) if of and not thing.listed else None
        return bool(thing.listed or (found and found.thing.is_container))

    def is_money(self, text: str) -> bool:
        things, is_sure = self.glance_at(text)
        return is_sure and bool(things) and all(thing.listed and thing.listed.is_coin for thing in things)

    def is_scores(self, line: TextLine) -> bool:
        text, system = line.text, self.reader.system
        if is_a_line_of_scores(text, system):
            return not self.begins_with_gear(text)
        return has_a_stat_among_figures(text[:GLANCE], system) and not self.count_gear(text)

    def is_a_stat(self, text: str) -> bool:
        """Return whether it gives a stat that this system has."""
        return any(scores_in([TextLine(0, text)], self.reader.system, Kind.CHARACTER, []))

    def split_scores(self, text: str) -> tuple[str, str]:
        """Return the scores, and the gear or skills after them, in “AC 4; hp 9. Chain mail, mace”."""
        for gap in _CLAUSE_END.finditer(text[:GLANCE]):
            scores, rest = text[: gap.start()], text[gap.end() :]
            if scores.count("(") > scores.count(")") or is_a_line_of_scores(rest, self.reader.system):
                continue
            label, _ = split_label(rest)
            is_a_list = part_of(label) in (Part.GEAR, Part.SOME_GEAR, Part.SKILLS)
            if is_a_list or (not label and self.begins_with_gear(rest)):
                return scores, rest
        return text, ""

    def is_a_sentence(self, text: str) -> bool:
        clauses = [stems(clause) for clause in re.split("[,;]", before_brackets(text[:GLANCE]))]
        has_one = any(
            len(words) > MAX_WORDS_IN_A_THING and PROSE_WORDS.intersection(words) for words in clauses
        )
        return has_one and not self.begins_with_gear(text)

    def names_a_type(self, text: str) -> bool:
        """Return whether a species, a class, an animal or a craft is named anywhere in it."""
        return not CLASSES.isdisjoint(stems(text)) or bool(self.types.among(text))

    def describes_someone(self, text: str) -> bool:
        """Return whether it is such a line as “Level 3 dwarf fighter”."""
        words = stems(text)
        if len(words) > MAX_WORDS_IN_A_TITLE:
            return False
        found = self.types.among(text)
        has_species = found is not None and found.kind is Kind.CHARACTER and found.is_exact
        if not has_species and CLASSES.isdisjoint(words):
            return False
        return not self.begins_with_gear(text) and self.count_gear(text.partition(",")[2]) == 0

    def may_be_a_name(self, label: str) -> bool:
        words = stems(label)
        is_capitalised = bool(words) and label[0].isupper() and words[0] not in PREPOSITIONS
        if not is_capitalised or len(words) > MAX_WORDS_IN_A_TITLE:
            return False
        things, is_sure = self.glance_at(label)
        return not any(thing.listed for thing in things) or (not is_sure and self.names_a_type(label))
