"""From one phrase to the thing that it names, with its figures settled."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import takewhile

from rules.importing.gear.amounts import Amount
from rules.importing.gear.brackets import Brackets
from rules.importing.gear.figures import Columns, Figures, add_columns, figures_of
from rules.importing.gear.index import is_plural_name
from rules.importing.gear.item_names import fitted, item_name
from rules.importing.gear.line import LineContext
from rules.importing.gear.naming import Identity, identify
from rules.importing.gear.phrases import Phrase
from rules.importing.gear.tokens import Token, TokenKind
from rules.importing.gear.vocabulary import MAGICAL, MEASURES, PLURAL_FOR_ONE, STATES
from rules.importing.names import is_plural, quoted, stems
from rules.interface.records import ItemRecord
from rules.loads.equipment import Equipment
from rules.loads.gear import DEAREST, HEAVIEST, MAX_DAYS_OF_FOOD, MAX_IN_A_STACK, SCALE, State
from rules.loads.stats import Kind
from rules.text import words
from rules.text.files import Unreadable

BAGGAGE = "Baggage"


@dataclass
class Thing:
    """An item, before it is given its place among a bearer’s."""

    item: ItemRecord
    listed: Equipment | None = None
    stated_state: State | None = None
    contents: list["Thing"] = field(default_factory=list)
    container: "Thing | None" = None  # that it is said to be in, which may be listed elsewhere
    is_per_container: bool = False  # “2 quivers (20 arrows each)”
    entry_type: tuple[Kind, str] | None = None  # if it is no item at all, but a mule or a cart
    entry_name: str = ""  # if that has a name of its own
    prices: Sequence[Fraction] = ()  # one for each, as in “2 gems (50 gp, 500 gp)”

    @property
    def can_hold(self) -> bool:
        return self.item.is_container or self.listed is None


def apart_by_price(thing: Thing) -> list[Thing]:
    """Return “2 gems (50 gp, 500 gp)” as two things, and any other as the one that it is."""
    item = thing.item
    if thing.contents or len(thing.prices) != item.quantity or not thing.prices:
        return [thing]
    items = (
        replace(item, quantity=1, worth=round(price * SCALE), source=f"{item.source}.{at}")
        for at, price in enumerate(thing.prices)
    )
    return [replace(thing, item=one, contents=[], prices=()) for one in items]


def source_of(place: Phrase | Token, line: LineContext) -> str:
    """Return what tells a thing from every other in its file."""
    return f"{line.source}.{place.start}"


def coins_in(phrase: Phrase, line: LineContext) -> list[Thing]:
    """Return the coins of “23 gp 40 sp”. Whatever else the phrase says is said of the last."""
    *others, last = phrase.having(TokenKind.MONEY)
    own = [token for token in phrase.tokens if token is last or token.kind is not TokenKind.MONEY]
    return [
        *(_coins(money, Phrase(TokenKind.STOP, [money], [], money.end), line) for money in others),
        _coins(last, Phrase(TokenKind.STOP, own, phrase.asides, phrase.end), line),
    ]


def _coins(money: Token, phrase: Phrase, line: LineContext) -> Thing:
    listed = line.index.by_name[money.unit]
    counted = [token._replace(kind=TokenKind.TIMES) if token is money else token for token in phrase.tokens]
    head = Phrase(phrase.joiner, counted, phrase.asides, phrase.end)
    parts = [head, *head.asides]
    amount = Amount(figures_of(head, head.asides), listed, line.written(phrase), line)
    amount.settle(is_plural=True, has_unit=True)
    name = item_name(parts, Identity(listed), amount, is_plural=False)
    return _thing(name, parts, Identity(listed), amount, source_of(money, line))


def thing_in(
    head: Phrase, brackets: Brackets, line: LineContext, columns: Columns | None = None
) -> Thing | None:
    """Return what a phrase names, or None if the user has said to leave it out."""
    parts = [head, *sorted(brackets.qualifiers + brackets.titles, key=lambda part: part.start)]
    figures = figures_of(head, parts[1:])
    if columns:
        add_columns(figures, columns)
    if not any(part.stems for part in parts):
        return _only_figures(head, figures, line)
    identity = identify(head, brackets.qualifiers, line, is_weighed=bool(figures.weight), hint=brackets.hint)
    if identity.is_skipped:
        return None
    plural = _is_plural(head, identity)
    if "pair" in head.stems and _noun_is_plural(head, identity):
        figures.counts.append(Fraction(2))
    amount = Amount(figures, identity.listed, line.written(head), line)
    # A row that gives its own weight, and “robes” with no figure, have left out no count.
    is_one_lot = bool(columns and columns.weight) or (
        not figures.bare and not PLURAL_FOR_ONE.isdisjoint(head.stems)
    )
    has_unit = any("(" in word.text for word in head.words)
    amount.settle(is_plural=plural and not is_one_lot, has_unit=has_unit)
    if identity.weight is not None:
        amount.weight = identity.weight
    name = item_name(parts, identity, amount, is_plural=plural) or fitted(line.written(head))
    return _thing(name, parts, identity, amount, source_of(head, line))


def _only_figures(head: Phrase, figures: Figures, line: LineContext) -> Thing | None:
    """Return a lump of baggage for “300 cn”. Any other figure with no word is a thing that is not known."""
    if figures.weight:
        name, identity = BAGGAGE, Identity(None)
    else:
        name, identity = fitted(line.written(head)), identify(head, [], line, is_weighed=False)
        figures = Figures()
    amount = Amount(figures, identity.listed, line.written(head), line)
    amount.settle(is_plural=False, has_unit=False)
    amount.weight = amount.weight if identity.weight is None else identity.weight
    return None if identity.is_skipped else _thing(name, [head], identity, amount, source_of(head, line))


def _is_plural(head: Phrase, identity: Identity) -> bool:
    """Return whether the words say that there are several, as “torches” and “flasks of oil” do."""
    measures = [word for word in head.words if MEASURES.issuperset(stems(word.text))]
    if identity.listed and any(is_plural(word.text) for word in measures):
        return True
    return _noun_is_plural(head, identity)


def _noun_is_plural(head: Phrase, identity: Identity) -> bool:
    """Return whether the noun is a plural that means several. Boots and thieves’ tools are one thing."""
    listed, match = identity.listed, identity.match
    if (listed and is_plural_name(listed.name)) or (match and match.is_plural_by_nature):
        return False
    nouns = [word for word in head.words if not match or {*match.used} & {*stems(word.text)}]
    # The noun of “potions of healing” is before the “of”, and that of “pair of daggers” is after it.
    before_of = [
        word for word in takewhile(lambda word: word.text.lower() != "of", head.words) if word in nouns
    ]
    return any(is_plural(word.text) for word in (*before_of[-1:], *nouns[-1:]))


def _thing(name: str, parts: Sequence[Phrase], identity: Identity, amount: Amount, source: str) -> Thing:
    usual, count = identity.listed or Equipment(name, 0), amount.count
    weight, worth, food_days = amount.weight or Fraction(0), amount.worth, amount.food_days
    # Weights are kept to three decimal places, so 3 things that weigh 100 in all are one item.
    is_uneven = amount.figures.weight and not _is_exact(weight) and _is_exact(weight * count)
    if count.denominator > 1 or (is_uneven and not usual.is_coin):
        name = fitted(f"{words.number(count)} × {name}")
        count, weight, worth, food_days = Fraction(1), weight * count, worth * count, food_days * count
    limits = {
        "count": (count, MAX_IN_A_STACK),
        "weight": (weight, HEAVIEST),
        "worth": (max([worth, *amount.prices]), DEAREST),
        "days of food": (food_days, MAX_DAYS_OF_FOOD),
    }
    for what, (figure, most) in limits.items():
        if figure > most:
            raise Unreadable(f"{quoted(amount.about)}: its {what} may be at most {words.number(most)}.")
    said = [stem for part in parts for stem in part.stems]
    has_bonus = any(token.text.startswith("+") for part in parts for token in part.having(TokenKind.BONUS))
    is_said_to_be_magic = has_bonus or not MAGICAL.isdisjoint(said)
    item = ItemRecord(
        name,
        quantity=int(count),
        weight=round(weight * SCALE),
        worth=round(worth * SCALE),
        state=usual.state,
        is_container=usual.is_container,
        capacity=round(usual.capacity * SCALE),
        has_weightless_contents=usual.has_weightless_contents,
        food_days=round(food_days * SCALE),
        counts_as=usual.counts_as,
        is_magic=usual.is_magic or (usual.state is State.WORN and is_said_to_be_magic),
        weightless_when_worn=usual.weightless_when_worn,
        needs_weight=amount.weight is None,
        source=source,
    )
    says_each = bool(parts[0].having(TokenKind.EACH))
    return Thing(
        item,
        identity.listed,
        _stated_state(said, identity.listed),
        is_per_container=says_each,
        prices=amount.prices,
    )


def _is_exact(weight: Fraction) -> bool:
    return (weight * SCALE).denominator == 1


def _stated_state(said: Sequence[str], listed: Equipment | None) -> State | None:
    """Return the state that the words give, if they give one."""
    state = next((STATES[stem] for stem in said if stem in STATES), None)
    if state is not State.WORN:
        return state
    if "not" in said:
        return State.CARRIED
    return listed.state if listed else state  # an equipped sword is carried
