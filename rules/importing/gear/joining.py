"""Which phrases are one thing. A comma parts “sword, shield”, but not “sack, large”."""

from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile

from rules.importing.gear.line import LineContext
from rules.importing.gear.phrases import Phrase
from rules.importing.gear.splitting import split_up
from rules.importing.gear.tokens import Token, TokenKind
from rules.importing.gear.vocabulary import (
    LABELS,
    LIQUIDS,
    MEASURES,
    MONEY,
    OPTIONAL,
    TREASURE,
    TWO_MEANINGS,
    UNARMED,
    VESSELS,
)
from rules.importing.names import is_absent, is_plural, quoted
from rules.loads.gear import State

FULL_OF = ("full of", "filled with")
MAX_JOINED = 24  # tokens and asides; it keeps the time linear, and no real phrase comes near it


def regroup(phrases: Sequence[Phrase], line: LineContext) -> list[Phrase]:
    """Return one phrase for each thing."""
    unbroken = _merge(phrases, lambda last, phrase: _runs_on(last, phrase, line))
    things: list[Phrase] = []
    named = list(_without_labels(unbroken, line))
    purse_start = len(named) - len(list(takewhile(lambda phrase: phrase.is_money, reversed(named))))
    for at, phrase in enumerate(named):
        ends_a_list = at >= purse_start and len(things) > 1
        last = things[-1] if things and things[-1].size < MAX_JOINED else None
        if (
            last
            and _is_a_beginning(last, line)
            and phrase.joiner in (TokenKind.COMMA, TokenKind.COLON, TokenKind.AND)
        ):
            last.extend(phrase)
        elif last and _fills(last, phrase, line):
            last.tokens.append(Token(TokenKind.WORD, "of", last.end + 1))
            last.extend(phrase)
        elif last and phrase.joiner is TokenKind.WITH and _is_weighed_with(last, phrase, line):
            last.end = phrase.end
        elif last and _qualifies(last, phrase, line, is_a_pair=len(unbroken) == 2, ends_a_list=ends_a_list):
            last.asides.append(phrase)
            last.end = phrase.end
        else:
            things += split_up(phrase, line)
    return things


def _merge(phrases: Sequence[Phrase], is_one: Callable[[Phrase, Phrase], bool]) -> list[Phrase]:
    merged: list[Phrase] = []
    for phrase in phrases:
        if merged and merged[-1].size < MAX_JOINED and is_one(merged[-1], phrase):
            merged[-1].extend(phrase)
        else:
            merged.append(Phrase(phrase.joiner, [*phrase.tokens], [*phrase.asides], phrase.end))
    return merged


def _is_a_beginning(phrase: Phrase, line: LineContext) -> bool:
    """Return whether it waits for its noun, as “6” and “a large” do."""
    is_a_load = phrase.is_money or phrase.having(TokenKind.WEIGHT)
    return phrase.only_describes and not (is_a_load or phrase.asides or line.index.match(phrase))


def _fills(last: Phrase, phrase: Phrase, line: LineContext) -> bool:
    """Return whether it is “barrel full of ale”, which is to be read as “barrel of ale” is."""
    if phrase.joiner is not TokenKind.WITH or not phrase.is_in_bulk:
        return False
    can_be_filled = line.index.holds(last) or not VESSELS.isdisjoint(last.stems[-1:])
    return line.text[last.end : phrase.start].strip().lower() in FULL_OF and can_be_filled


def _is_weighed_with(last: Phrase, phrase: Phrase, line: LineContext) -> bool:
    """Return whether it is the water of “waterskin with water”, where the catalogue's skin is a full one."""
    is_a_drink = phrase.is_in_bulk and LIQUIDS.issuperset(phrase.stems)
    return is_a_drink and (skin := line.index.match(last)) is not None and "(full)" in skin.thing.name


def _names_something(phrase: Phrase, line: LineContext) -> bool:
    """Return whether it does so alone or with its brackets, as “Ball (firearm)” does."""
    in_brackets = phrase.asides[0].stems if phrase.words and phrase.asides else ()
    return bool(line.index.match(phrase) or (in_brackets and line.index.find(phrase.stems + in_brackets)))


def _is_one_name(last: Phrase, phrase: Phrase, line: LineContext) -> bool:
    """Return whether the words of both go to make one name in the catalogue."""
    both = line.index.find(last.stems + phrase.stems)
    if not (both and {*both.used} & {*last.stems} and {*both.used} & {*phrase.stems}):
        return False
    # “Leather armour, chain mail” has the words of “chain mail armour”, but that would lose the leather.
    first, second = line.index.find(last.stems), line.index.find(phrase.stems)
    return not (first and second) or {*first.used, *second.used} <= {*both.used}


def _runs_on(last: Phrase, phrase: Phrase, line: LineContext) -> bool:
    """Return whether a gap falls inside one thing, as it does where a page broke the line."""
    if phrase.joiner is not TokenKind.GAP or (phrase.is_money and not _is_a_beginning(last, line)):
        return False
    # The 6 of “Torches: 6” or “Torches, 6” does not count what is on the next line.
    if last.having(TokenKind.NUMBER) and not (last.words or last.asides):
        begins_anew = line.text[phrase.start].isupper() and not phrase.only_describes
        if last.joiner is TokenKind.COLON or (last.joiner is TokenKind.COMMA and begins_anew):
            return False
    return (
        "of" in (token.text.lower() for token in (*last.tokens[-1:], *phrase.tokens[:1]))
        or _is_a_beginning(last, line)
        or (phrase.only_describes and not _names_something(phrase, line))
        or (not phrase.having(TokenKind.NUMBER) and _is_one_name(last, phrase, line))
    )


def _without_labels(phrases: Sequence[Phrase], line: LineContext) -> Iterator[Phrase]:
    """Yield the things in “Weapons: sword” and “Hand weapon (sword)”, without their labels."""
    after_label = False
    for phrase, following in zip(phrases, [*phrases[1:], None], strict=False):
        if after_label:
            phrase.joiner, after_label = TokenKind.STOP, False
        is_before_colon = following is not None and following.joiner is TokenKind.COLON and not phrase.asides
        if following and is_before_colon and _labels(phrase, following, line):
            after_label = True
        elif phrase.asides and _labels_its_brackets(phrase, line):
            yield from phrase.asides
        elif not _is_nothing(phrase, line):
            yield phrase


def _labels_its_brackets(phrase: Phrase, line: LineContext) -> bool:
    """Return whether it is “Armour (chain mail)” or “Money (23 gp)”. “Tools (5 gp)” gives a price."""
    first = phrase.asides[0]
    if first.is_money and phrase.stems and MONEY.issuperset(phrase.stems) and phrase.tokens == phrase.words:
        return not any(aside.having(TokenKind.WEIGHT) for aside in phrase.asides)
    return bool(line.index.match(first)) and _labels(phrase, first, line)


def _is_nothing(phrase: Phrase, line: LineContext) -> bool:
    """Return whether it says that there is none: “n/a”, “no shield”, “unarmoured”."""
    said = phrase.stems
    if said and phrase.tokens == phrase.words and not phrase.asides:
        is_denied = said[0] == "no" and (line.index.find(said[1:]) or LABELS.intersection(said[1:]))
        if is_denied or UNARMED.issuperset(said):
            return True
    return is_absent(line.written(phrase))


def _labels(phrase: Phrase, following: Phrase, line: LineContext) -> bool:
    """Return whether a phrase only says what sort of thing follows it."""
    if not LABELS.intersection(phrase.stems[-1:]) or phrase.tokens != phrase.words:
        return False
    own, other = line.index.find(phrase.stems), line.index.match(following)
    if own and len(own.things) == 1 and len(phrase.stems) > 1 and phrase.stems[-1] != "weapon":
        return False  # “Leather armour (…)” is a thing itself
    if _is_one_name(phrase, following, line):
        both = line.index.find(phrase.stems + following.stems)
        return bool(both and other and both.thing is other.thing)
    is_only_a_figure = following.only_describes and not (following.is_money or other)
    return not (own and is_only_a_figure)


def _qualifies(
    last: Phrase, phrase: Phrase, line: LineContext, *, is_a_pair: bool, ends_a_list: bool
) -> bool:
    """Return whether a phrase says more about the thing before it."""
    # A loose phrase, such as “large” or “50 ft”, cannot stand alone.
    is_loose = phrase.only_describes and not (phrase.is_money or _names_something(phrase, line))
    if phrase.joiner is TokenKind.COLON:
        return is_loose or not (line.index.holds(last) or last.is_money or _is_its_load(last, phrase, line))
    if phrase.joiner in (TokenKind.WITH, TokenKind.CONTAINING):
        return not line.index.holds(last) and (is_loose or bool(line.index.titled(last)))
    if last.is_money or phrase.joiner is TokenKind.STOP:
        return False
    if phrase.joiner is TokenKind.AND and phrase.is_money and _has_one_price_for_several(last):
        return _ask(last, phrase, line, "The worth of another", "Coins as well")
    if phrase.joiner is TokenKind.AND:
        return is_loose and not phrase.having(TokenKind.WEIGHT)
    if phrase.is_money:
        return _is_its_worth(last, phrase, line, ends_a_list=ends_a_list)
    if not is_loose:
        return _is_an_adjective(last, phrase, line, is_a_pair=is_a_pair)
    thing, weights = line.index.match(last), phrase.having(TokenKind.WEIGHT)
    if thing and weights and not is_a_pair and weights[0].value != thing.thing.weight:
        return not _ask(last, phrase, line, "More load", "Its weight")
    return True


def _has_one_price_for_several(phrase: Phrase) -> bool:
    """Return whether it is “2 gems worth 50 gp”, which may go on with “and 500 gp”."""
    is_priced = any(token.is_price for token in phrase.having(TokenKind.MONEY))
    are_several = any(token.value > 1 for token in phrase.having(TokenKind.NUMBER))
    return is_priced and are_several and not phrase.having(TokenKind.EACH, TokenKind.TOTAL)


def _is_its_load(last: Phrase, phrase: Phrase, line: LineContext) -> bool:
    """Return whether it is gear after an animal or a craft, as in “On the mule: tent”."""
    is_gear = phrase.is_money or line.index.match(phrase)
    return bool(is_gear and not line.index.match(last) and line.types.beast_or_craft(last.stems))


def _is_its_worth(last: Phrase, money: Phrase, line: LineContext, *, ends_a_list: bool) -> bool:
    """Return whether money after a comma is a price, as it may be in “Gem, 50 gp”."""
    is_priced = TREASURE.intersection(last.stems) or any(
        part.having(TokenKind.WEIGHT) for part in last.asides
    )
    is_in_a_column = money.joiner is TokenKind.GAP and "\n" not in line.text[last.end : money.start]
    if not (is_priced or is_in_a_column):
        return False
    is_likelier = is_in_a_column or not ends_a_list  # people list their purse last
    return _ask(last, money, line, "Its worth", "Coins as well", is_likelier)


def _is_an_adjective(last: Phrase, phrase: Phrase, line: LineContext, *, is_a_pair: bool) -> bool:
    """Return whether words that could stand alone describe the thing before, as in “Backpack, leather”."""
    if VESSELS.intersection(phrase.stems) and OPTIONAL.issuperset(phrase.stems):  # “Oil, 3 flasks”
        return not LIQUIDS.isdisjoint(last.stems) and "empty" not in phrase.stems
    could_describe = (
        phrase.only_describes or TWO_MEANINGS.issuperset(phrase.stems) or not line.index.match(phrase)
    )
    if could_describe and not is_plural(line.written(phrase)) and _is_one_name(last, phrase, line):
        return True
    if not (phrase.only_describes and (match := line.index.match(last))):
        return False
    if MEASURES.issuperset(phrase.stems):
        return match.thing.is_supply and not any(aside.words for aside in phrase.asides)
    may_be_made_of_it = match.thing.is_container or (is_a_pair and match.thing.state is State.WORN)
    if may_be_made_of_it and phrase.tokens == phrase.words and not phrase.asides:
        return _ask(last, phrase, line, "What it is made of", "Another thing", is_first_likelier=is_a_pair)
    return False


def _ask(
    last: Phrase, phrase: Phrase, line: LineContext, first: str, second: str, is_first_likelier: bool = True
) -> bool:
    """Return whether the phrase is the first of two things that it may be."""
    about, options = f"{line.written(last)}, {line.written(phrase)}", {"first": first, "second": second}
    guess = "first" if is_first_likelier else "second"
    text = f"What is {quoted(line.written(phrase))} here?"
    return line.answers.ask("join", about, text, options, guess=guess).answer == "first"
