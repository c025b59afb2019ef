"""Which phrases are several things, though no comma parts them."""

from rules.importing.gear.line import LineContext
from rules.importing.gear.phrases import Phrase
from rules.importing.gear.tokens import TokenKind
from rules.importing.names import is_plural

LEADING_FIGURES = (TokenKind.NUMBER, TokenKind.TIMES, TokenKind.LENGTH, TokenKind.DAYS)


def split_up(phrase: Phrase, line: LineContext) -> list[Phrase]:
    """Return a phrase for each thing in this one. Nearly always, that is only itself."""
    return _container_and_contents(phrase, line) or _run_on_list(phrase, line) or [phrase]


def _container_and_contents(phrase: Phrase, line: LineContext) -> list[Phrase]:
    """Return the two phrases of “a quiver of 20 arrows”, or none."""
    is_one_name = line.index.find(phrase.stems) and not line.index.holds(phrase)  # “pack of cards”
    halves = None if is_one_name else phrase.split_at("of")
    if not (halves and line.index.holds(halves[0])):
        return []
    contents = halves[1]
    # A barrel of ale holds more than the catalogue's one measure of it.
    return [*halves] if contents.is_money or (line.index.match(contents) and not contents.is_in_bulk) else []


def _run_on_list(phrase: Phrase, line: LineContext) -> list[Phrase]:
    """Return the phrases of “6 torches 2 oil” or “sword 60 shield 100”, or none if any part is in doubt."""
    if len(phrase.words) < 2 or line.index.match(phrase):
        return []
    pieces = [phrase]
    for at in reversed(_places_to_split(phrase)):
        pieces[:1] = pieces[0].split(at)
    is_a_list = len(pieces) > 1 and all(_is_plainly_a_thing(piece, line) for piece in pieces)
    return pieces if is_a_list else []


def _places_to_split(phrase: Phrase) -> list[int]:
    """Return where each thing but the first begins. Figures go before their nouns, or all go after."""
    tokens = phrase.tokens
    figures_follow = tokens[0].kind is TokenKind.WORD and tokens[-1].kind is not TokenKind.WORD
    places = []
    for at in range(1, len(tokens)):
        before, kind = tokens[at - 1].kind, tokens[at].kind
        if figures_follow:
            begins = kind is TokenKind.WORD and before is not TokenKind.WORD
        else:
            begins = kind in LEADING_FIGURES and before not in LEADING_FIGURES
        if begins:
            places.append(at)
    return places


def _is_plainly_a_thing(piece: Phrase, line: LineContext) -> bool:
    if not (match := line.index.match(piece)):
        return False
    # The 60 of “sword 60 shield” does not count shields.
    first = piece.tokens[0]
    is_several = first.kind is TokenKind.NUMBER and first.value > 1
    return not is_several or match.thing.is_supply or is_plural(piece.as_written)
