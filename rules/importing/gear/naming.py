"""Which line of the catalogue a phrase means, asking where it may be several or none."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import takewhile
from typing import NamedTuple

from rapidfuzz import fuzz

from rules.calculators.inputs import Exact
from rules.importing.gear.index import Match, Stems
from rules.importing.gear.line import LineContext
from rules.importing.gear.phrases import Phrase, meaningful
from rules.importing.gear.tokens import TokenKind, joined
from rules.importing.gear.vocabulary import GOODS, MATERIALS, MEASURES, PREPOSITIONS, REMARKS, TWO_MEANINGS
from rules.importing.names import before_brackets, gist, stems
from rules.importing.questions import SKIP
from rules.loads.equipment import Equipment
from rules.loads.gear import HEAVIEST, State
from rules.text import words

UNKNOWN = "what"  # the topic of a question about a name that the catalogue does not have
OWN = "own"
NOT_LISTED = "It is not in the catalogue."
DOUBTFUL = "It could be more than one thing."
FILLED = "The catalogue has the weight of an empty one only."
MISSPELT = 70  # out of 100. Words that are this like a name were meant for it, and are not kept
SURELY_MISSPELT = 86  # and if they are this like it, it is our guess
MAX_SUGGESTED = 500  # questions. Suggesting is slow, and a text that raises more is no list of gear


class Identity(NamedTuple):
    """What a phrase was taken to be, by its words or by the user's answer."""

    listed: Equipment | None  # None for a thing of its own
    match: Match | None = None  # if the words themselves name it
    takes_listed_name: bool = False
    weight: Fraction | None = None  # that the user typed
    is_skipped: bool = False


def identify(
    head: Phrase,
    qualifiers: Sequence[Phrase],
    line: LineContext,
    *,
    is_weighed: bool,
    hint: Match | None = None,
) -> Identity:
    """Return what a phrase is. A hint is a thing in its brackets, as in “Biter (sword)”."""
    parts = [head, *qualifiers]
    all_words = _stems(parts)
    has_length = any(part.having(TokenKind.LENGTH) for part in parts)
    about = _about(head, qualifiers) or line.written(head)
    without_remarks = [part for part in qualifiers if not REMARKS.issuperset(part.stems)]
    match = (
        line.index.find(all_words, has_length)
        or line.index.find(_stems([head, *without_remarks]), has_length)
        or line.index.titled(head)
    )
    if _is_filled(head, match, line):
        return Identity(None) if is_weighed else _ask_what(about, all_words, None, line, FILLED)
    if match and match.thing.is_container and not is_weighed and _may_name_its_goods(qualifiers, match):
        return _ask_what(about, all_words, match, line, FILLED)
    if match and _is_doubtful(match, all_words, parts):
        is_treasure = _has_material(match, all_words) or has_length or match.thing.is_coin
        guess = None if is_treasure else match
        return Identity(None) if is_weighed else _ask_what(about, all_words, guess, line, DOUBTFUL)
    if match:
        return _which(parts, match, line)
    guess = hint or _noun(head, line)
    # Its weight is all that matters about most things, but armour and food do more.
    if is_weighed and not (guess and (guess.thing.counts_as or guess.thing.food_days)):
        return Identity(None)
    return _ask_what(about, all_words, guess, line)


def _stems(parts: Sequence[Phrase]) -> Stems:
    return tuple(stem for part in parts for stem in part.stems)


def _about(head: Phrase, qualifiers: Sequence[Phrase]) -> str:
    """Return the words alone, so that one answer serves for “Pack (medium)” and “2 packs (medium)”."""
    brackets = ", ".join(part.as_written for part in qualifiers if part.as_written)
    return f"{head.as_written} ({brackets})".lstrip() if brackets else head.as_written


def _is_filled(head: Phrase, match: Match | None, line: LineContext) -> bool:
    """Return whether it is “sack of wool”, which is no woollen sack and does not weigh what a sack does."""
    halves = head.split_at("of")
    if not (halves and halves[1].stems and line.index.holds(halves[0])):
        return False
    return not match or (match.thing.is_container and {*match.used}.isdisjoint(halves[1].stems))


def _may_name_its_goods(qualifiers: Sequence[Phrase], container: Match) -> bool:
    return any(len(part.stems) == 1 and part.stems[0] in GOODS - {*container.used} for part in qualifiers)


def _has_material(match: Match, all_words: Stems) -> bool:
    return bool(MATERIALS.intersection(all_words).difference(match.used))


def _is_doubtful(match: Match, all_words: Stems, parts: Sequence[Phrase]) -> bool:
    """Return whether it may be something else of that name, as a silver plate and a gold crown may."""
    head, noun = parts[0], match.used[-1]
    notes = [stem for part in parts for note in part.having(TokenKind.NOTE) for stem in stems(note.text)]
    if "ac" in notes and match.thing.state is not State.WORN and all_words == (noun,):
        return True  # “Ring (AC 7)” is ring mail
    if noun not in TWO_MEANINGS or match.thing.feet:
        return False
    is_plural = any(word.text.lower() == f"{noun}s" for word in head.words)
    if match.thing.is_coin:
        return not (is_plural or any(part.having(TokenKind.NUMBER, TokenKind.TIMES) for part in parts))
    if len(match.used) > 1:
        return False
    is_several = is_plural or any(token.value > 1 for token in head.having(TokenKind.TIMES))
    return (
        _has_material(match, all_words)
        or (is_several and not match.thing.is_supply)
        or any(part.having(TokenKind.MONEY, TokenKind.LENGTH) for part in parts)
    )


def _noun(head: Phrase, line: LineContext) -> Match | None:
    """Return the likeliest meaning of words that name nothing: a sword belt is a belt."""
    if found := line.index.find(head.stems):
        return found
    written = [*stems(head.as_written)]
    if written[1:2] == ["of"] and written[0] in MEASURES:  # the noun of “flask of rare oil” is oil
        written = written[2:]
    if written[:2] == ["two", "handed"]:  # the plain thing of that name is for one hand
        return line.index.find(("two", "handed", "weapon")) or line.index.find(tuple(written[2:]))
    nouns = meaningful(takewhile(lambda word: word not in PREPOSITIONS, written))
    found = next((match for match in line.index.parts(nouns) if match.used[-1] == nouns[-1]), None)
    if not found or TWO_MEANINGS.issuperset(found.used):
        return None
    # A sack of turnips does not weigh what a sack does.
    return None if found.thing.is_container and "of" in written else found


def _label(thing: Equipment, line: LineContext) -> str:
    return f"{thing.name}, {words.number(thing.weight)} {line.weight_unit}"


def _effect(thing: Equipment) -> tuple[object, ...]:
    """Return all that a thing means for a load or a speed."""
    return thing.weight, thing.food_days, thing.counts_as, thing.state, thing.is_container


def _which(parts: Sequence[Phrase], match: Match, line: LineContext) -> Identity:
    """Return which of its things a match means, asking only if it matters and none has that very name."""
    said = "".join(match.used)
    named = [thing for thing in match.things if gist(before_brackets(thing.name)) == said]
    things = named or match.things
    if len({_effect(thing) for thing in things}) == 1:
        return Identity(things[0], match)
    naming = [word for part in parts for word in part.words if {*match.used} & {*stems(word.text)}]
    options = {thing.name: _label(thing, line) for thing in things}
    question = line.answers.ask("which", joined(naming), "Which kind is it?", options)
    return Identity(line.index.by_name[question.answer], match, takes_listed_name=_stems(parts) == match.used)


def _likeness(about: str, thing: Equipment) -> float:
    return fuzz.ratio(gist(about), gist(before_brackets(thing.name)))


def _ask_what(
    about: str, all_words: Stems, guess: Match | None, line: LineContext, trouble: str = NOT_LISTED
) -> Identity:
    """Return what the user says that some words are, or else our guess."""
    suggests = line.answers.suggests and len(line.answers.asked) < MAX_SUGGESTED
    near = line.index.near(all_words) if suggests else []
    guessed = [*guess.things] if guess else []
    if trouble == NOT_LISTED:
        guessed += [thing for thing in near if _likeness(about, thing) >= SURELY_MISSPELT]
    own = {OWN: "A thing of its own, which weighs 0 until it is given a weight"}
    listed_things = {thing.name: _label(thing, line) for thing in (*guessed, *near)}
    guess_first = listed_things | own if guessed else own | listed_things
    options = guess_first | {SKIP: "Leave it out"}
    question = line.answers.ask(
        UNKNOWN,
        about,
        f"{trouble} What is it?",
        options,
        box=Exact("Weight of one", line.weight_unit, most=HEAVIEST),
    )
    if question.answer in (OWN, SKIP):
        return Identity(None, weight=question.typed, is_skipped=question.answer == SKIP)
    listed = line.index.by_name[question.answer]
    is_named = any(listed in match.things for match in line.index.parts(all_words))
    is_misspelt = not is_named and _likeness(about, listed) >= MISSPELT
    match = guess if guess and listed in guess.things else None
    return Identity(listed, match, takes_listed_name=is_misspelt, weight=question.typed)
