"""What an item is called: the user’s own words, without the figures for its count and weight."""

from collections.abc import Sequence
from itertools import dropwhile

from rules.importing.gear.amounts import Amount
from rules.importing.gear.index import Match
from rules.importing.gear.naming import Identity
from rules.importing.gear.phrases import Phrase, meaningful
from rules.importing.gear.tokens import Token, TokenKind, joined
from rules.importing.gear.vocabulary import DESCRIBING, FILLERS, MEASURES, STATES
from rules.importing.names import before_brackets, gist, singular, stems, tidy
from rules.loads.equipment import Equipment
from rules.text.limits import LONGEST_NAME
from rules.text.words import capitalised


def item_name(parts: Sequence[Phrase], identity: Identity, amount: Amount, *, is_plural: bool) -> str:
    """Return the name. Where the user’s words add nothing to the catalogue’s name, it is that."""
    listed = identity.listed
    kept = [_kept(part, identity, amount) for part in parts]
    said = meaningful(stem for part in kept for word in _words(part) for stem in stems(word.text))
    if listed and (identity.takes_listed_name or _adds_nothing(said, listed, identity.match)):
        kept = [[token for token in part if token.kind is not TokenKind.WORD] for part in kept]
        name = f"{listed.name} {joined(kept[0])}".rstrip()
    elif listed and listed.is_coin and not identity.match:  # “30 gp for bribes”
        name = f"{listed.name} {joined(kept[0])}".rstrip()
    else:
        name = joined(_in_the_singular(kept[0], identity.match) if is_plural else kept[0])
        if listed and (amount.figures.length or amount.figures.days) and "(" not in name:
            name += " " + listed.name.removeprefix(before_brackets(listed.name))
    if amount.measure:
        name = f"{before_brackets(name)} ({amount.measure})"
    remarks = ", ".join(joined(part) for part in kept[1:] if part)
    if not (name and remarks):
        return fitted(name or remarks)
    return fitted(f"{name[:-1]}, {remarks})" if name.endswith(" ft)") else f"{name} ({remarks})")


def fitted(name: str) -> str:
    """Return a name with a capital, cut to the greatest length."""
    name = tidy(name)
    name = capitalised(name)
    return name if len(name) <= LONGEST_NAME else f"{name[: LONGEST_NAME - 1].rstrip()}…"


def _words(tokens: Sequence[Token]) -> list[Token]:
    return [token for token in tokens if token.kind is TokenKind.WORD]


def _in_the_singular(tokens: Sequence[Token], match: Match | None) -> list[Token]:
    """Return “Throwing Knives” as “Throwing Knife”. Only the words that found it in the catalogue change."""
    naming, spellings = (match.used, stems(match.thing.name)) if match else ((), ())
    return [
        token._replace(text=_singular(token.text, spellings)) if gist(token.text) in naming else token
        for token in tokens
    ]


def _singular(word: str, spellings: Sequence[str]) -> str:
    """Return a word in the singular, in its own case, and as the catalogue spells it if it does."""
    lowered = singular(word.lower())
    if f"{lowered}e" in spellings:
        lowered += "e"
    return lowered.upper() if word.isupper() else word[:1] + lowered[1:]


def _adds_nothing(said: Sequence[str], listed: Equipment, match: Match | None) -> bool:
    """Return whether the words say no more than the catalogue's name does."""
    if listed.is_coin and match:
        return not DESCRIBING.intersection(said).difference(match.used)
    return set(stems(listed.name)).issuperset(said) or "".join(said) == gist(before_brackets(listed.name))


def _kept(part: Phrase, identity: Identity, amount: Amount) -> list[Token]:
    """Return the tokens that belong in a name. The others have gone into a count or a state."""
    spent = set(STATES)
    if STATES.keys() & part.stems:
        spent.add("not")
    if identity.listed:
        spent |= MEASURES.difference(stems(identity.listed.name))
    kinds = {TokenKind.WORD, TokenKind.NOTE, TokenKind.BONUS}
    if not (amount.figures.is_rolled and identity.listed):
        kinds.add(TokenKind.DICE)
    places = {token.start for token in amount.in_name}
    tokens = [
        token
        for token in part.tokens
        if token.start in places or (token.kind in kinds and gist(token.text) not in spent)
    ]
    tokens = list(dropwhile(lambda token: gist(token.text) in FILLERS, tokens))
    return tokens[:-1] if tokens and gist(tokens[-1].text) == "of" else tokens
