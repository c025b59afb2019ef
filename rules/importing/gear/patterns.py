"""How each kind of token is written. Of two patterns that fit at one place, the earlier wins.

No pattern can backtrack more than a few characters, so reading takes time in proportion to the text.
No pattern has a capturing group, as the scanner tells them apart by groups of its own.
"""

import re
from collections.abc import Iterable, Sequence

from rules.importing.gear import vocabulary
from rules.importing.gear.tokens import TokenKind
from rules.importing.names import stems
from rules.text.spelt_numbers import MULTIPLIERS, SMALL_NUMBERS, TENS

Pattern = tuple[TokenKind, str]


def any_of(patterns: Iterable[str]) -> str:
    """Return a pattern for any of these, which tries the longest first."""
    return f"(?:{'|'.join(sorted(patterns, key=len, reverse=True))})"


_LETTER = r"[^\W\d_]"
_END = rf"(?!{_LETTER})"

_FORMS_OF_DIGITS = (
    r"(?:\d{1,9} )?\d{1,3}/[1-9]\d?(?![\d/])",  # 2 1/2
    r"\d{0,9} ?[¼-¾⅐-⅞]",
    r"[1-9]\d{0,2}(?:[,.'\u00a0\u202f]\d{3}){1,4}(?:\.\d{1,6})?(?!\d)",  # 4,000
    # A plain space groups thousands only where no other reading is left: “2 100 gp gems” is two gems.
    r"[1-9]\d{0,2}(?: \d{3}){1,3}(?= ?[a-z]{0,3}(?: ?[,;).\n]|$))",
    r"[1-9]\d{0,2} 000",
    r"\d{1,9},\d\d?(?= ?(?:cn|lb|kg|enc))",  # a decimal comma
    r"\d{0,12}\.\d{1,9}",
    r"\d{1,15}",
)
DIGITS = f"(?:{'|'.join(_FORMS_OF_DIGITS)})"
_SMALL = any_of(SMALL_NUMBERS)
_BELOW_100 = rf"(?:{any_of(TENS)}(?:[ -]{_SMALL})?|{_SMALL}){_END}"
_MULTIPLIER = any_of(MULTIPLIERS) + _END
_BEFORE_MULTIPLIER = (
    rf"half(?: a|-a)?(?=[ -]doz)|a(?= {_MULTIPLIER})|(?=dozen{_END}|(?:brace|couple|score|trio) of )"
)
NUMBER = (
    rf"(?:(?:{DIGITS}|{_BELOW_100}|{_BEFORE_MULTIPLIER})"
    rf"(?:[ -]?{_MULTIPLIER}(?:(?<=hundred) (?:and )?{_BELOW_100})?){{0,2}})"
)
_SOME = rf"(?:{NUMBER}|half an?{_END}|(?:an?|per)(?= ))"
_ONE_ROLL = r"(?:\d{0,3}d(?:\d{1,3}|%)(?: ?[-+]\d\d?)?|\d{1,3}[-–]\d{1,3}(?!\d))"
_DICE = rf"{_ONE_ROLL}(?:/{_ONE_ROLL})?"

WORTH = r"(?:worth|valued?(?: at)?|costs?|price)"
_WEIGHS = r"(?:wt\.?|weight|weighs|weighing|enc(?:umbrance)?\.?)[ :=]{0,3}"
_WEIGHT_UNIT = any_of(vocabulary.WEIGHT_UNITS) + _END
_PERIOD = any_of(vocabulary.DAYS)
_NO_NOUN = r"(?! (?!weigh|wt|enc|worth|value|and |with )[a-z])"

_STAT = r"(?:a?ac|ap|thac0|dmg|dam|damage|sb|rof|speed factor|level|lvl|charges?|to[ -]hit)"
_RATING = rf"(?:{_DICE}|(?:\d/)?[-+−]?\d{{1,3}}(?: ?\[[-+]?\d\d?\])?)"  # 1d6, 0/1 or 7 [12]
_BODY_PARTS = rf"(?:(?:,? |/| and | & | on | to )(?:all over|head|body|arms|legs){_END}){{0,4}}"
_RANGE = r"\d[-–\d']{0,10}(?: ?/ ?\d[-–\d']{0,10})"
_WHOSE = r"(?:(?:an?|the|his|her|my) )?"
_SHEATH = r"(?:(?:boot|wrist|leather)[ -])?(?:sheath|scabbard)"
_ON_THE_BODY = rf"(?:back|belt|boot|hands?|hip|neck|shoulder|waist|{_SHEATH})"

# What is said of a thing and has no bearing on its load.
_NOTES = (
    rf"{_STAT}[ :.]{{0,2}}{_RATING}(?!\d){_BODY_PARTS}",
    # The 3 of “3 level 1 scrolls” and of “3 spell books” is a count.
    rf"{_RATING} ?{_STAT}{_END}(?!(?<=level) \d){_BODY_PARTS}",
    rf"{_RATING} ?(?:hours?|hrs?|turns?|spells?)(?! ?(?!of |each)[a-z])",
    r"(?<=\()[-+]?\d armou?r(?=[,)])",
    r"(?:i|d|p|ws|bs) ?[-+−]\d0?(?!\d)",  # a weapon's modifiers in WFRP
    rf"\d ?(?:/|x/|x? per )day{_END}",
    rf"(?:range:? )?{_RANGE}{{2}}|range:? (?:{_RANGE}|\d{{1,3}}'?)|\d{{1,3}}(?:'| ft) radius",
    rf"(?:holds|capacity|max\.?):? (?:up to )?{NUMBER} ?(?:{_WEIGHT_UNIT}|coins)",
    r"[-+−][1-5] (?:vs\.?|versus|against) [^,;()\n]{1,40}",
    rf"(?:on|in|at|over|a?round) {_WHOSE}{_ON_THE_BODY}(?! ?[\w:-])",
    rf"(?:(?:with|w/|and|&) {_WHOSE}{_SHEATH}|with {_WHOSE}hood)(?! ?[\w-])",
)
FIGURES: Sequence[Pattern] = (
    *((TokenKind.NOTE, note) for note in _NOTES),
    (TokenKind.USES, rf"{NUMBER} uses?{_END}|uses[ :]{{0,2}}\d{{1,3}}"),
    # Before a plural, a plus sign means “and”: “sling +5 stones”.
    (TokenKind.BONUS, r"(?:[+−]|(?<!\w)-)[1-5](?![\d.,]?\d| [a-z]{3,20}[^\Ws]s\b)"),
    (TokenKind.BONUS, r"\+ [1-5](?= ?(?:[,;()\n]|$))"),
    (TokenKind.DICE, _DICE),
    (TokenKind.WEIGHT, rf"{_WEIGHS}{NUMBER}(?: ?(?:{_WEIGHT_UNIT}|(?:coins|gp){_END}))?"),
    (TokenKind.WEIGHT, rf"{NUMBER}[ -]?{_WEIGHT_UNIT}"),
    (TokenKind.LENGTH, rf"{NUMBER}[ -]?{any_of(vocabulary.FEET)}(?:(?<=')|{_END})(?: long{_END})?"),
    (TokenKind.DAYS, rf"(?:for )?{_SOME}[ -]?{_PERIOD}(?:'s?)?{_END}(?: (?:worth|supply){_END})?"),
    (TokenKind.DAYS, rf"{_PERIOD}(?:'s(?: worth)?|(?= of ))"),
)
COUNTS_AND_WORDS: Sequence[Pattern] = (
    (TokenKind.TIMES, rf"(?:[x×*]|qty\.?:?|quantity:?) ?{NUMBER}|{NUMBER} ?(?:x{_END}|[×*])"),
    (TokenKind.TIMES, rf"(?:packets?|box(?:es)?) of {NUMBER}(?<=\w)(?= [a-z]{{3}}|\))"),
    (TokenKind.TIMES, r"(?<=\()(?:pack of \d{1,3}|\d{1,3}[ -]pack)(?=\))"),
    # The numbers in “2-handed axe”, “3-legged stool” and “four-leaf clover” are parts of words.
    (TokenKind.WORD, rf"(?:[12][ -]?handed|[12][ -]?h|\d\d?-(?:[a-z]{{3,12}}ed|man|person)){_END}"),
    (TokenKind.NUMBER, rf"{NUMBER}(?!(?<=[a-z])-[a-z])(?<=\w)(?: (?:left|remaining)(?! ?[a-z]))?"),
    (TokenKind.EACH, rf"(?:each|ea\.?|apiece){_END}{_NO_NOUN}|@"),
    (TokenKind.TOTAL, rf"(?:(?:in )?total|in all|altogether){_END}{_NO_NOUN}"),
    (TokenKind.AND, rf"(?:and|plus){_END}|[&+]"),
    (TokenKind.WITH, rf"(?:(?:filled )?with|full of){_END}|w/"),
    (TokenKind.CONTAINING, rf"(?:containing|contains|(?<!of )holding|holds|contents|including){_END}:?"),
    (TokenKind.STOP, r"\.(?=\s|$)"),
    (TokenKind.COLON, r"[:=—–]|(?<!\w)-{1,2}|-(?!\w)|\.{2,80}|…"),
    (TokenKind.WORD, rf"{_LETTER}{{1,100}}(?:['-]{_LETTER}{{1,100}}){{0,5}}(?:(?<=s)')?|\S"),
)
# Nothing else begins as these do, so they are tried first, which is quick.
PUNCTUATION: Sequence[Pattern] = (
    (TokenKind.OPEN, r"[(\[{]"),
    (TokenKind.CLOSE, r"[)\]}]"),
    (TokenKind.COMMA, r"[,、•·|][, |]*|(?<= )/(?= )"),
    (TokenKind.STOP, r";"),
    (TokenKind.GAP, r"(?:[\n\t]| {3})\s*"),
)

# “5/6” is five shillings and sixpence, but “1/2” is a half unless it follows crowns.
_SHILLINGS = r"(?:(?<=gc )|(?![1-3]/[2-4]))[1-9]\d?/(?:[-–]|(?=(?:1[01]|\d)(?! ?[\w/])))"
_PENCE_AFTER_SHILLINGS = r"(?<=\d/)\d\d?"


def money(coin_names: Sequence[str], *, has_shillings: bool) -> list[Pattern]:
    """Return the patterns for a number and then a coin, “23 gp”, and for “worth 23”."""
    coin = any_of(map(_coin, coin_names)) + _END
    # “3 silver” is money, but “3 silver daggers” is not.
    surely_a_coin = any_of(_coin(name) for name in coin_names if len(name) == 2 or " " in name) + _END
    no_noun = rf"(?! ?(?!(?:and|each|ea|in|total|plus|apiece){_END}){_LETTER}|-\w)"
    price = rf"(?:{WORTH}[ :=]{{0,3}})?{NUMBER} ?(?:{surely_a_coin}|{coin}{no_noun})(?: value{_END})?"
    without_a_coin = rf"{WORTH}[ :=]{{0,3}}(?!\d{{1,3}}/)(?>{NUMBER})(?<=\w){no_noun}"
    forms = [price, without_a_coin, *([r"\d{1,9} ?[sdp](?![\w'-])"] if has_shillings else [])]
    return [(TokenKind.MONEY, form) for form in forms]


def money_that_opens_a_phrase(coin_names: Sequence[str], *, has_shillings: bool) -> list[Pattern]:
    """Return the patterns for “GP: 23” and “5/6”, which are something else after a thing's name."""
    coin = any_of(map(_coin, coin_names)) + _END
    # In “gold 23 sp” and “gold 3d6”, the number belongs to what follows it.
    belongs_to_next = rf" ?{coin}(?![ :=]{{0,4}}\d)| ?[dx]\b|d\d"
    forms = [rf"{coin}[ :=]{{0,4}}(?>{NUMBER})(?<=\w)(?!{belongs_to_next})"]
    if has_shillings:
        forms += [_SHILLINGS, _PENCE_AFTER_SHILLINGS]
    return [(TokenKind.MONEY, form) for form in forms]


def _coin(name: str) -> str:
    """Return a pattern for a coin's name: “gp”, “g.p.”, “gold piece” or “gold pieces”."""
    if len(name) == 2:
        return rf"{name[0]}\.{name[1]}\.?|{name}s?"
    return "[ -]?".join(any_of({re.escape(word), f"{stems(word)[0]}s?"}) for word in name.lower().split())


_WOULD_BE_SPLIT = re.compile(r"[\d(),&]|\b(?:and|with|holding|one|two)\b", re.IGNORECASE)
_WRITTEN_TWO_WAYS = {"and": "(?:and|&)", "&": "(?:and|&)", "two": "(?:two|2)", "one": "(?:one|1)"}


def whole_names(names: Iterable[str]) -> list[Pattern]:
    """Return a pattern that makes one word of each name with a figure, a bracket or an “and” in it."""
    patterns = [_whole_name(name) for name in names if _WOULD_BE_SPLIT.search(name)]
    return [(TokenKind.WORD, any_of(patterns))] if patterns else []


def _whole_name(name: str) -> str:
    parts = re.findall(r"\w+|[^\w\s-]", name.lower())
    pattern = "[ -]?".join(_WRITTEN_TWO_WAYS.get(part, re.escape(part)) for part in parts)
    # “3 stakes and mallet” is three stakes and one mallet.
    after_no_count = r"(?<!\d )" if "and" in parts and parts[0].endswith("s") else ""
    return rf"{after_no_count}{pattern}(?:(?<=\w)s)?(?!\w)"
