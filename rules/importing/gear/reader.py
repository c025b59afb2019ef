"""The one reader of a line of gear, wherever gear is named."""

import re
from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from functools import lru_cache
from math import prod

from rules.importing.entry_types import type_finder
from rules.importing.gear.allowance import Allowance
from rules.importing.gear.animals import FindsType, ListedAnimal, listed_animal
from rules.importing.gear.brackets import IN, Brackets, sort_brackets
from rules.importing.gear.figures import Columns, figures_of
from rules.importing.gear.index import GearIndex
from rules.importing.gear.item_names import fitted
from rules.importing.gear.joining import regroup
from rules.importing.gear.line import LineContext
from rules.importing.gear.naming import UNKNOWN
from rules.importing.gear.phrases import Phrase, parse
from rules.importing.gear.things import Thing, apart_by_price, coins_in, source_of, thing_in
from rules.importing.gear.tokens import Token, TokenKind
from rules.importing.questions import SKIP, Answers, Question
from rules.interface.records import ItemRecord, LookedUp
from rules.interface.system import System
from rules.loads.equipment import Equipment
from rules.loads.gear import SCALE, State
from rules.text import words
from rules.text.files import Unreadable
from rules.text.limits import MAX_ENTRIES, MAX_ITEMS

# By the word that opens a container, the joiners after which things are still in it.
REACH = {
    TokenKind.WITH: {TokenKind.AND, TokenKind.WITH},
    TokenKind.CONTAINING: {TokenKind.AND, TokenKind.WITH, TokenKind.COMMA, TokenKind.GAP},
    TokenKind.COLON: {TokenKind.AND, TokenKind.WITH, TokenKind.COMMA},
}

_MINUS = re.compile(r"\s*[-–\N{MINUS SIGN}](?=\d)")


@lru_cache(maxsize=32)
def gear_index(system: System, remembered: tuple[Equipment, ...] = ()) -> GearIndex:
    return GearIndex(system.equipment, system.kits, remembered)


@lru_cache(maxsize=8192)
def listed_as(system: System, name: str) -> Equipment | None:
    """Return the catalogue's line that an item's name most likely means: a sword for “Biter +1 (sword)”."""
    things, _ = GearReader(system).try_out(name)
    return things[0].listed if things else None


@lru_cache(maxsize=8192)
def is_ordinary_gear(system: System, name: str, worth: int) -> bool:
    """Return whether an item has its worth, in thousandths, only because the list prices things for use.

    One that was given a higher worth than the list's, as a jewelled sword may be, is treasure.
    """
    listed = listed_as(system, name) if worth else None
    if not listed or listed.is_treasure or not listed.worth:
        return False
    things, _ = GearReader(system).try_out(name)  # an odd length of rope has its share of the price
    return worth <= max(listed.worth * SCALE, things[0].item.worth if listed.feet else 0)


class GearReader:
    """Reads the lines of one text. Its questions gather in `answers`."""

    def __init__(
        self, system: System, answers: Answers | None = None, remembered: Sequence[Equipment] = ()
    ) -> None:
        self.system, self.answers, self.remembered = system, answers or Answers(), tuple(remembered)
        self.index = gear_index(system, self.remembered)
        self.finds_type: FindsType | None = None  # set where a list may name a mule, which is then no item
        self._allowance = Allowance()
        self._recognised: dict[str, Thing | None] = {}

    def read(self, text: str, source: str = "", columns: Columns | None = None) -> list[Thing]:
        """Return the things in a line. The columns are taken to be about the first."""
        line = self._line(text, source)
        tokens = self._allowance.counted(self.index.scanner.tokens(text), text)
        phrases = parse(tokens)
        if phrases and _is_negative(phrases[0], line):
            return self._things(phrases[1:], line)
        return self._things(phrases, line, columns)

    def try_out(self, text: str) -> tuple[list[Thing], bool]:
        """Return the things in a line, and whether it raised no question. Nothing is asked of the user."""
        things, questions = self._trial(text)
        return things, not questions

    def recognise(self, name: str) -> Thing | None:
        """Return the one thing that a name means, if the catalogue has it."""
        if name not in self._recognised:
            things, questions = self._trial(name)
            is_known = len(things) == 1 and things[0].listed and not things[0].contents
            is_guessed = any(question.name.startswith(UNKNOWN) for question in questions)
            self._recognised[name] = things[0] if is_known and not is_guessed else None
        return self._recognised[name]

    def by_name(self, name: str, *, is_weighed: bool) -> LookedUp | None:
        """Return what another program's name for a thing means. Its figures are that program's to give."""
        thing = self.recognise(name)
        if not (thing or is_weighed):
            line = self._line(name, "")
            tokens = [Token(TokenKind.WORD, word[0], word.start()) for word in re.finditer(r"\S+", name)]
            head = Phrase(TokenKind.STOP, tokens, [], len(name))
            if not (thing := thing_in(head, Brackets(), line, Columns(quantity=1))):
                return None
        if not thing:
            return LookedUp(ItemRecord(name), is_counted=True)
        listed = thing.listed
        is_counted = not listed or listed.is_supply or listed.is_coin
        return LookedUp(replace(thing.item, name=name), is_counted)

    def _line(self, text: str, source: str) -> LineContext:
        return LineContext(
            text, source, self.index, self.answers, self.system.weight_unit, type_finder(self.system)
        )

    def _trial(self, text: str) -> tuple[list[Thing], list[Question]]:
        """Return a line's things and questions, leaving this reader's answers as they were."""
        trial = copy(self)
        trial.answers, trial.finds_type = Answers(suggests=False), None
        trial._allowance = Allowance()
        try:
            return trial.read(text), trial.answers.questions
        except Unreadable:
            return [], []
        finally:
            self._allowance.count_trial(trial._allowance)

    def _things(
        self, phrases: Sequence[Phrase], line: LineContext, columns: Columns | None = None
    ) -> list[Thing]:
        """Return the things that the phrases name, each inside the container that it follows."""
        found: list[Thing] = []
        holders: list[tuple[Thing, TokenKind]] = []  # the open containers, each with the word that opened it
        last = None
        for phrase in regroup(phrases, line):
            things = self._things_in(phrase, line, None if found else columns)
            if last and last.can_hold and phrase.joiner in REACH:
                holders.append((last, phrase.joiner))
            else:
                while holders and not _is_still_inside(*holders[-1], phrase, things):
                    holders.pop()
            (holders[-1][0].contents if holders else found).extend(things)
            last = things[0] if things else None
        return found

    def _things_in(self, phrase: Phrase, line: LineContext, columns: Columns | None) -> list[Thing]:
        """Return what one phrase names: usually one thing, but a kit or a sum of money may be several."""
        if not (phrase.stems or phrase.asides or phrase.tokens != phrase.words):
            return []  # only a mark, such as an asterisk
        self._allowance.count_thing()
        head, container = _apart_from_container(phrase, line)
        animal = self.finds_type and not line.index.match(head) and listed_animal(head, line, self.finds_type)
        if head.is_money and not columns:
            things = self._money(head, line)
        elif kit := line.index.kit(head.stems):
            things = self._kit(kit, head, line)
        elif animal:
            things = [self._entry(animal, line)]
        else:
            things, in_brackets = self._one_thing(head, line, columns)
            container = container or in_brackets
        if container:
            holder = thing_in(container, sort_brackets(container, line, holds=True), line)
            for thing in things:
                thing.container = holder
        return things

    def _money(self, head: Phrase, line: LineContext) -> list[Thing]:
        """Return the coins in a phrase, and any things in its brackets."""
        coin = line.index.by_name[head.having(TokenKind.MONEY)[-1].unit]
        asides = [aside for aside in head.asides if not _only_names(aside, coin, line)]
        if all(aside.only_describes and not aside.asides for aside in asides):
            return [coins for coins in coins_in(replace(head, asides=asides), line) if coins.item.quantity]
        return [*coins_in(replace(head, asides=[]), line), *self._things(asides, line)]

    def _one_thing(
        self, head: Phrase, line: LineContext, columns: Columns | None
    ) -> tuple[list[Thing], Phrase | None]:
        """Return a thing with those that go with it, and the container that its brackets put it in."""
        if head.is_money:  # a cell of a sheet, which is read as coins by name so that its columns count too
            head = _as_words(head)
        holds = line.index.holds(head)
        brackets = sort_brackets(head, line, holds=holds)
        if holds and (money := [token for token in head.having(TokenKind.MONEY) if not token.is_price]):
            brackets.contents.insert(0, Phrase(TokenKind.STOP, money, [], money[-1].end))
            head = replace(head, tokens=[token for token in head.tokens if token not in money])
        thing = thing_in(head, brackets, line, columns)
        inner = self._things([aside for aside in brackets.contents if not aside.is_money_in_each], line)
        for aside in brackets.contents:
            if aside.is_money_in_each:
                inner += [replace(coins, is_per_container=True) for coins in self._money(aside, line)]
        beside = self._things(brackets.companions, line)
        if not thing:
            return [*inner, *beside], None
        if not thing.listed:  # an unknown thing with gear in its brackets is taken to hold it
            inner, beside = [*inner, *beside], []
        thing.contents = inner
        return [*apart_by_price(thing), *beside], brackets.container

    def _kit(self, kit: str, head: Phrase, line: LineContext) -> list[Thing]:
        """Return the things of a kit, once for each that is named."""
        count = min(int(prod(figures_of(head, []).counts)), MAX_ITEMS)
        things = [thing for at in range(count) for thing in self.read(kit, f"{source_of(head, line)}.{at}")]
        return things + self._things(head.asides, line)

    def _entry(self, animal: ListedAnimal, line: LineContext) -> Thing:
        """Return “2 mules (saddlebags)” as a thing whose contents are the gear of each."""
        entry_type, name, head = animal
        numbers = [
            aside
            for aside in head.asides
            if not aside.words and aside.having(TokenKind.NUMBER, TokenKind.TIMES)
        ]
        figures = figures_of(head, numbers)
        count = int(prod([*figures.counts, *(bare.token.value for bare in figures.bare)]))
        if count > MAX_ENTRIES:
            raise Unreadable(f"That is more than {words.number(MAX_ENTRIES)} entries.")
        label = self.system.catalogues[entry_type[0]].labels[entry_type[1]]
        item = ItemRecord(fitted(label), count, source=source_of(head, line))
        gear = self._things([aside for aside in head.asides if aside not in numbers], line)
        return Thing(item, contents=gear, entry_type=entry_type, entry_name=name)


def _is_negative(first: Phrase, line: LineContext) -> bool:
    """Return whether a line begins with a count below zero, asking if the dash is only a bullet."""
    minus = _MINUS.match(line.text)
    if not minus or first.start != minus.end() or "\n" in line.text.strip():
        return False  # the dash of “-1 sword” is part of the phrase
    options = {SKIP: "Leave it out", "bullet": "The dash is only a bullet, so add it"}
    text = "A count cannot be below zero. What should be done?"
    return line.answers.ask("minus", f"-{line.written(first)}", text, options).answer == SKIP


def _is_still_inside(holder: Thing, opened_by: TokenKind, phrase: Phrase, things: Sequence[Thing]) -> bool:
    # Nobody who writes “a quiver with 20 arrows and chain mail” keeps the mail in the quiver.
    is_worn = any(thing.item.state is State.WORN for thing in things) and not holder.entry_type
    return phrase.joiner in REACH[opened_by] and (opened_by is TokenKind.COLON or not is_worn)


def _only_names(aside: Phrase, coin: Equipment, line: LineContext) -> bool:
    """Return whether brackets only repeat a coin's name, as in “18 gold pieces (gp)”."""
    found = line.index.find(aside.stems)
    return bool(found and found.thing is coin and aside.tokens == aside.words and not aside.asides)


def _apart_from_container(phrase: Phrase, line: LineContext) -> tuple[Phrase, Phrase | None]:
    """Return the two halves of “23 gp in a pouch”."""
    for word in IN:
        if (halves := phrase.split_at(word)) and halves[0].tokens and line.index.holds(halves[1]):
            return replace(halves[0], asides=phrase.asides), replace(halves[1], asides=[])
    return phrase, None


def _as_words(phrase: Phrase) -> Phrase:
    """Return “23 gp” as “23 Gold coins”."""
    money = phrase.having(TokenKind.MONEY)[0]
    named = [money._replace(kind=TokenKind.TIMES), money._replace(kind=TokenKind.WORD, text=money.unit)]
    return replace(phrase, tokens=[*named, *(token for token in phrase.tokens if token is not money)])
