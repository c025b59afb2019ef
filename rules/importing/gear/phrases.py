"""From tokens to phrases. A phrase is what stands between two commas, with its brackets."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import dropwhile, takewhile

from rules.importing.gear.tokens import Token, TokenKind, joined
from rules.importing.gear.vocabulary import FILLERS, MEASURES, OPTIONAL, SIZES, VESSELS
from rules.importing.names import gist, is_plural, stems
from rules.loads.nesting import DEEPEST
from rules.text.files import Unreadable

JOINERS = {
    TokenKind.COMMA,
    TokenKind.STOP,
    TokenKind.COLON,
    TokenKind.AND,
    TokenKind.WITH,
    TokenKind.CONTAINING,
    TokenKind.GAP,
}
TOO_DEEP = f"Brackets and containers may be at most {DEEPEST} deep."
PURPOSE = ("for", "from")  # “30 gp for bribes” is still coins
ADJECTIVES = (OPTIONAL | SIZES) - VESSELS
MAX_TOKENS = 60  # a name of the greatest length has fewer


@dataclass
class Phrase:
    """The tokens that stand between two separators, and the phrases in their brackets.

    Once `parse` has returned it, only `extend` may change its tokens.
    """

    joiner: TokenKind  # what came before it
    tokens: list[Token] = field(default_factory=list)
    asides: list["Phrase"] = field(default_factory=list)
    end: int = 0  # in the text, after its last bracket

    @property
    def start(self) -> int:
        return min([token.start for token in self.tokens[:1]] + [aside.start for aside in self.asides[:1]])

    @cached_property
    def words(self) -> list[Token]:
        return [token for token in self.tokens if token.kind is TokenKind.WORD]

    @cached_property
    def stems(self) -> tuple[str, ...]:
        """Its words as they are looked up, without those that mean nothing."""
        return meaningful(stem for word in self.words for stem in stems(word.text))

    @property
    def only_describes(self) -> bool:
        """Whether it has no noun, as “large”, “50 ft” and “3 pints” have none."""
        return ADJECTIVES.issuperset(self.stems)

    @property
    def is_money(self) -> bool:
        """Whether it is coins, as “23 gp” is and “worth 23 gp” is not."""
        sums = self.having(TokenKind.MONEY)
        is_price = any(token.is_price for token in sums)
        if not sums or is_price or self.having(TokenKind.EACH):
            return False
        return MEASURES.issuperset(takewhile(lambda stem: stem not in PURPOSE, self.stems))

    @property
    def is_money_in_each(self) -> bool:
        """Whether it would be coins but for an “each”, as in “2 sacks (600 gp each)”."""
        rest = [token for token in self.tokens if token.kind is not TokenKind.EACH]
        return rest != self.tokens and Phrase(self.joiner, rest, [], self.end).is_money

    @property
    def is_in_bulk(self) -> bool:
        """Whether it has no figure and is no plural, as “ale” is and “arrows” is not."""
        return self.size == len(self.words) and not is_plural(self.as_written)

    @property
    def size(self) -> int:
        return len(self.tokens) + len(self.asides)

    @property
    def as_written(self) -> str:
        """Its words as the user spelt them, without its figures or a leading “a”."""
        return joined(list(dropwhile(lambda word: gist(word.text) in FILLERS, self.words)))

    def extend(self, other: "Phrase") -> None:
        """Run the next phrase on to the end of this one."""
        self.tokens += other.tokens
        self.asides += other.asides
        self.end = other.end
        for derived in ("words", "stems"):
            vars(self).pop(derived, None)

    def having(self, *kinds: TokenKind) -> list[Token]:
        return [token for token in self.tokens if token.kind in kinds]

    def split_at(self, word: str) -> "tuple[Phrase, Phrase] | None":
        """Return what stands before a word, and what stands after it with the brackets."""
        at = next((at for at, token in enumerate(self.tokens) if token.text.lower() == word), None)
        if at is None or not self.tokens[at + 1 :]:
            return None
        before, after = self.split(at)
        return before, Phrase(TokenKind.WITH, after.tokens[1:], after.asides, after.end)

    def split(self, at: int) -> "tuple[Phrase, Phrase]":
        """Return the phrase as two, each with its own brackets. The second begins with this token."""
        start = self.tokens[at].start
        earlier = [aside for aside in self.asides if aside.start < start]
        return (
            Phrase(self.joiner, self.tokens[:at], earlier, start),
            Phrase(TokenKind.GAP, self.tokens[at:], self.asides[len(earlier) :], self.end),
        )


def meaningful(words: Iterable[str]) -> tuple[str, ...]:
    """Return the words without “a”, “the” and their like."""
    return tuple(word for word in words if word not in FILLERS)


def parse(tokens: Iterator[Token], depth: int = 0) -> list[Phrase]:
    """Return the phrases up to a closing bracket or the end. A bracket that has no partner does no harm."""
    if depth > DEEPEST:
        raise Unreadable(TOO_DEEP)
    phrases, is_after_bracket = [Phrase(TokenKind.STOP)], False
    for token in tokens:
        current = phrases[-1]
        if token.kind is TokenKind.CLOSE:
            if depth:
                break
        elif token.kind is TokenKind.OPEN:
            if asides := parse(tokens, depth + 1):
                current.asides += asides
                current.end = asides[-1].end + 1
        elif token.kind in JOINERS:
            if current.tokens or current.asides:
                phrases.append(Phrase(token.kind))
            elif token.kind is not TokenKind.GAP and phrases[1:]:
                current.joiner = token.kind
        else:
            # “Torches (6) Rope” may have lost a comma, and nothing has a name that is endless.
            has_ended = is_after_bracket and token.kind is TokenKind.WORD and current.having(TokenKind.WORD)
            if has_ended or len(current.tokens) >= MAX_TOKENS:
                phrases.append(current := Phrase(TokenKind.GAP))
            current.tokens.append(token)
            current.end = token.end
        is_after_bracket = token.kind is TokenKind.OPEN
    return [phrase for phrase in phrases if phrase.tokens or phrase.asides]
