"""How many there are of a thing, and what each weighs and is worth."""

import re
from fractions import Fraction
from math import prod

from rules.calculators.inputs import Whole
from rules.importing.gear.figures import Bare, Figures, Stated
from rules.importing.gear.line import LineContext
from rules.importing.gear.scanner import DOTTED_THOUSANDS
from rules.importing.gear.tokens import Token, TokenKind
from rules.importing.gear.vocabulary import POUNDS, USUAL_YARDS
from rules.importing.names import quoted, stems
from rules.loads.equipment import Equipment
from rules.loads.gear import MAX_IN_A_STACK, State
from rules.text import words

A_FEW = 4  # “Dagger (2)” is two daggers, with no question
A_LIKELY_COUNT = 12
A_LIKELY_LENGTH = 10  # “50 rope” is more likely 50 feet than 50 ropes
YARD = 3
LEFT_OF = re.compile(r"(\d+)/\d+")  # “Arrows 17/20”
HOLDS_AT_LEAST = 5  # times its own weight, so a smaller figure beside a container is not its capacity


class Amount:
    """One thing's figures, settled in order: each step may use those before it."""

    def __init__(self, figures: Figures, listed: Equipment | None, about: str, line: LineContext) -> None:
        self.figures, self.listed, self.about, self.line = figures, listed, about, line
        self.count = Fraction(prod(figures.counts))
        self.is_counted = bool(figures.counts)
        self.weight = Fraction(listed.weight) if listed else None  # of one, as the next two are
        self.worth = Fraction(listed.worth if listed else 0)
        self.food_days = Fraction(listed.food_days if listed else 0)
        self.prices: list[Fraction] = []  # one for each, where they are not all worth the same
        self.measure = ""  # “30 ft” or “a day”, where one is not the size that the catalogue’s is
        self.in_name: list[Token] = []  # figures that are only part of its name

    def settle(self, *, is_plural: bool, has_unit: bool) -> None:
        """Work out the count, weight, worth and food, asking about any figure that is in doubt.

        `has_unit` says that the words give the size of one, as “Iron rations (a week)” does.
        """
        self._count_as_length(has_unit)
        for bare in self.figures.bare:
            self._bare_number(bare, is_plural)
        self._uses()
        self._strays()
        self._length()
        self._days(has_unit)
        self._coins_by_value()
        self._count_by_prices(is_plural)
        if not has_unit:
            self._missing_yards()
        self._missing_count(is_plural)
        self._capacity()
        self._stated_weight()
        self._stated_worth()

    @property
    def _is_coin(self) -> bool:
        return bool(self.listed and self.listed.is_coin)

    @property
    def _is_supply(self) -> bool:
        return bool(self.listed and self.listed.is_supply)

    @property
    def _feet(self) -> Fraction:
        return Fraction(self.listed.feet if self.listed else 0)

    def _ask(self, topic: str, text: str, options: dict[str, str], guess: str | None = None) -> str:
        return self.line.answers.ask(topic, self.about, text, options, guess=guess).answer

    def _multiply(self, factor: Fraction) -> None:
        self.count, self.is_counted = self.count * factor, True

    def _weigh(self, number: Token) -> None:
        self.figures.weight = Stated(number._replace(unit=""), None)

    def _count_as_length(self, has_unit: bool) -> None:
        """Ask whether “50 rope” is 50 feet of it."""
        figures = self.figures
        has_size = has_unit or figures.length or figures.weight
        if has_size or self._feet <= YARD or self.count < A_LIKELY_LENGTH:
            return
        shown = words.number(self.count)
        options = {"feet": f"{shown} ft of it", "count": f"There are {shown}"}
        if self._ask("length", f"What is {quoted(shown)} here?", options) == "feet":
            figures.length = Token(TokenKind.LENGTH, shown, 0, self.count)
            self.count = Fraction(1)

    def _bare_number(self, bare: Bare, is_plural: bool) -> None:
        token, number = bare.token, bare.token.value
        if self.is_counted and number == self.count:
            return
        if self.is_counted:
            self._number_after_count(token)
        elif self._is_coin:
            self._multiply(number)
        elif self._is_supply and (left := LEFT_OF.fullmatch(token.text)):
            self._ask_about(token._replace(value=Fraction(left[1])), guess="count")
        elif self._is_its_weight(number) and not is_plural and not self.figures.weight:
            self._weigh(token)
        elif number.denominator > 1:
            self._ask_about(token, guess="weight")
        elif self._is_plainly_a_count(bare, is_plural):
            self._multiply(number)
        else:
            is_likely_a_count = is_plural or number <= A_LIKELY_COUNT or self._is_supply
            self._ask_about(token, guess="count" if is_likely_a_count else "weight")

    def _number_after_count(self, token: Token) -> None:
        """Settle the 120 of “6 torches (120)”, or the 3 of “6 torches (3 left)”."""
        if self._is_its_weight(token.value) and not self.figures.weight:
            self._weigh(token)
        elif self._is_coin or (self.weight and 2 * token.value < self.weight):
            self._ask_about(token, guess="name")
        else:
            self._ask_about(token, guess="weight")

    def _is_its_weight(self, number: Fraction) -> bool:
        return self.weight is not None and number != 1 and number in (self.weight, self.weight * self.count)

    def _is_plainly_a_count(self, bare: Bare, is_plural: bool) -> bool:
        listed, number = self.listed, bare.token.value
        if is_plural:
            return not self._is_its_weight(number)
        if number == 1:
            return bool(listed or self.figures.weight)
        if not (listed and bare.is_set_off):
            return False
        # A figure beside armour may be its class, and one that is near a thing’s weight may be that.
        is_small = number <= A_FEW and 2 * number < listed.weight and listed.state is not State.WORN
        return listed.is_supply or is_small

    def _uses(self) -> None:
        if not (uses := self.figures.uses):
            return
        if self._is_supply and not self.is_counted and uses.value > 1:
            self._ask_about(uses, guess="count")
        else:
            self.in_name.append(uses)

    def _strays(self) -> None:
        for stray in self.figures.strays:
            if self.listed or stray.kind in (TokenKind.WEIGHT, TokenKind.TIMES):
                self._ask_about(stray, guess="name")
            else:  # “Room 12 key” is asked about as a whole
                self.in_name.append(stray)

    def _ask_about(self, number: Token, guess: str) -> None:
        """Ask whether a figure is a count, a weight or part of the name, and take it as that."""
        shown = words.number(number.value)
        options = {"name": "Only part of the name"}
        options["count"] = f"{shown} times as many" if self.count != 1 else f"There are {shown}"
        if number.kind is TokenKind.NUMBER and not self.figures.weight:
            options["weight"] = f"The weight, in {self.line.weight_unit}"
        topic, text = f"figure{float(number.value):g}", f"What is {quoted(number.text)} here?"
        answer = self._ask(topic, text, options, guess if guess in options else "name")
        if answer == "count":
            self._multiply(number.value)
        elif answer == "weight":
            self._weigh(number)
        else:
            self.in_name.append(number)

    def _resize(self, share: Fraction, measure: str) -> None:
        """Make one of it a share of the catalogue’s one."""
        if self.weight:
            self.weight *= share
        self.worth *= share
        self.food_days *= share
        self.measure = measure

    def _whole_weight(self) -> None:
        """Take a weight beside “100 ft” or “5 days” to be of all that, however it is then counted out."""
        if (stated := self.figures.weight) and (stated.per is TokenKind.EACH or self.count == 1):
            total = stated.token._replace(value=stated.token.value * self.count)
            self.figures.weight = Stated(total, TokenKind.TOTAL)

    def _length(self) -> None:
        if not (length := self.figures.length):
            return
        if not self._feet:
            self.in_name.append(length)
        elif (share := length.value / self._feet).denominator == 1:
            self._whole_weight()
            self._multiply(share)
        else:
            self._resize(share, f"{words.number(length.value)} ft")
            self.is_counted = True

    def _days(self, has_unit: bool) -> None:
        stated = self.figures.days
        if stated and not self.food_days:
            if self.listed:
                self._ask_about(stated, guess="count" if self.listed.is_supply else "name")
            else:
                self.in_name.append(stated)
        elif stated:
            self._whole_weight()
            self._count_days(self.count * stated.value)
        elif self.food_days > 1 and self.is_counted and self.count and not has_unit and self._counts_days():
            self._whole_weight()
            self._count_days(self.count)

    def _counts_days(self) -> bool:
        """Return whether “3 iron rations” is three days of them, where the catalogue’s one is a week."""
        figures = self.figures
        if figures.weight and figures.weight.per and self.weight:
            of_one = figures.weight.token.value / (self.count if figures.weight.per is TokenKind.TOTAL else 1)
            return 2 * of_one < self.weight
        if figures.has_quantity_column and self.count == 1:
            return False
        days, lots = words.count(self.count, "day"), words.count(self.count * self.food_days, "day")
        options = {"days": f"Food for {days}", "lots": f"Food for {lots}"}
        guess = "days" if self.count > 2 and not figures.has_quantity_column else "lots"
        return self._ask(f"food{self.count}", "How much food is it?", options, guess) == "days"

    def _count_days(self, days: Fraction) -> None:
        if days % self.food_days:
            self._resize(1 / self.food_days, "a day")
        self.count, self.is_counted = days / self.food_days, True

    def _sums(self) -> list[Fraction]:
        """Return each sum of money that is named, in the chief coin. Coins that get smaller are one sum."""
        sums: list[Fraction] = []
        previous = Fraction(0)
        for stated in self.figures.money:
            coin = Fraction(self.line.index.by_name[stated.token.unit].worth)
            if coin >= previous:
                sums.append(Fraction(0))
            sums[-1] += stated.token.value * coin
            previous = coin
        return sums

    def _count_by_prices(self, is_plural: bool) -> None:
        """Count “gems (50 gp, 500 gp)”."""
        if is_plural and not self.is_counted and len(sums := self._sums()) > 1:
            self._multiply(Fraction(len(sums)))

    def _coins_by_value(self) -> None:
        """Count “Silver (40 gp)”."""
        if self._is_coin and self.figures.money and not self.is_counted and self.worth:
            self._multiply(sum(self._sums()) / self.worth)
            self.figures.money = []

    def _missing_yards(self) -> None:
        """Ask how long a bare “rope” is, where the game weighs it by the yard."""
        figures = self.figures
        if not self.listed or self._feet != YARD or figures.length or figures.weight:
            return
        # A large count is of yards already, and a small one may be of ropes.
        if self.count >= A_LIKELY_LENGTH or (figures.has_quantity_column and self.count > 1):
            return
        usual = self.count * USUAL_YARDS.get(stems(self.listed.name)[0], 1)
        self._ask_count("How many yards are there?", usual)

    def _missing_count(self, is_plural: bool) -> None:
        needs_count = (is_plural or self._is_coin) and not self.is_counted
        stated = self.figures.weight
        is_weighed_whole = stated is not None and stated.per is not TokenKind.EACH
        is_rolled = self.figures.is_rolled and (is_plural or self._is_coin or bool(self.food_days))
        if is_rolled or (self.listed and needs_count and not is_weighed_whole):
            self._ask_count("How many are there?", Fraction(1))
        elif needs_count and stated and self.weight:
            implied = stated.token.value / self.weight  # “Torches (120 cn)” is six of them
            if implied.denominator == 1:
                self.count = implied

    def _ask_count(self, text: str, usual: Fraction) -> None:
        options = {"usual": f"{words.number(usual)}, unless a number is typed"}
        box = Whole("How many", most=MAX_IN_A_STACK)
        typed = self.line.answers.ask("count", self.about, text, options, box=box).typed
        self.count, self.is_counted = usual if typed is None else typed, True

    def _capacity(self) -> None:
        """Ask whether “Backpack (400 cn)” weighs that much or holds that much."""
        stated, listed = self.figures.weight, self.listed
        # A sheet's column of weights leaves no doubt, and has no text.
        if not (stated and stated.token.text and listed and listed.is_container):
            return
        if stated.token.value > HOLDS_AT_LEAST * listed.weight * self.count:
            options = {"weight": "What it weighs, with what is in it", "capacity": "What it can hold"}
            if self._ask("capacity", f"What is {quoted(stated.token.text)} here?", options) == "capacity":
                self.figures.weight = None
                self.in_name.append(stated.token)

    def _stated_weight(self) -> None:
        if not (stated := self.figures.weight) or (weight := self._in_our_unit(stated.token)) is None:
            return
        per, usual = stated.per, self.weight
        if per is None and weight == usual:
            per = TokenKind.EACH
        elif per is None and usual is not None and weight == usual * self.count:
            per = TokenKind.TOTAL
        # Whether it is nearer, as a ratio, to the weight of one than to that of them all.
        is_likely_each = usual is not None and weight**2 <= usual**2 * self.count
        shown = f"{words.number(weight)} {self.line.weight_unit}"
        self.weight = self._of_one(weight, per, "weight", shown, is_likely_each)

    def _in_our_unit(self, token: Token) -> Fraction | None:
        """Return a stated weight in the system's unit, or None if the catalogue's is to stand."""
        ours, weight = self.line.weight_unit, self._without_doubtful_dot(token)
        if token.unit in ("", ours) or (token.unit == "enc" and ours == "cn"):
            return weight
        readings: dict[str, Fraction | None] = {"listed": None, "same": weight}
        if token.unit in POUNDS and ours in POUNDS:
            readings["converted"] = converted = weight * POUNDS[token.unit] / POUNDS[ours]
            if self.weight and converted in (self.weight, self.weight * self.count):
                return converted
        options = {
            reading: self._listed_weight() if value is None else f"{words.number(value)} {ours}"
            for reading, value in readings.items()
        }
        guess = "converted" if "converted" in readings and not self.listed else "listed"
        return readings[self._ask("unit", f"Weights here are in {ours}. What does it weigh?", options, guess)]

    def _without_doubtful_dot(self, token: Token) -> Fraction:
        """Return a weight's value, asking whether “1.500” is one and a half or fifteen hundred."""
        thousands = token.value * 1000
        if not DOTTED_THOUSANDS.search(token.text) or thousands % 10:
            return token.value
        options = {"thousands": words.number(thousands), "decimal": words.number(token.value)}
        answer = self._ask("dot", f"What is {quoted(token.text)}?", options)
        return thousands if answer == "thousands" else token.value

    def _listed_weight(self) -> str:
        if self.weight is None:
            return "Nothing, until it is given a weight"
        return f"The catalogue’s {words.number(self.weight)} {self.line.weight_unit} each"

    def _stated_worth(self) -> None:
        # In “50 gp each, 100 gp in all”, the total says all that the rest does.
        totals = [stated for stated in self.figures.money if stated.per is TokenKind.TOTAL]
        money = self.figures.money = totals or self.figures.money
        if not money:
            return
        sums = self._sums()
        are_several = len(sums) > 1
        per = None if are_several and not totals else money[0].per
        if are_several and len(sums) == self.count and not self._is_coin:
            self.prices = sums
        if self.prices or self._is_coin:
            per = TokenKind.TOTAL
        shown = (" + " if are_several else " ").join(stated.token.text for stated in money)
        self.worth = self._of_one(
            Fraction(sum(sums)), per, "worth", shown, not (self._is_supply or are_several)
        )

    def _of_one(
        self, figure: Fraction, per: TokenKind | None, what: str, shown: str, is_likely_each: bool
    ) -> Fraction:
        """Return a weight or a worth for one, asking if it may be of them all."""
        if per is None and self.count > 1 and figure:
            options = {"each": f"{shown} each", "total": f"{shown} in all"}
            guess = "each" if is_likely_each else "total"
            answer = self._ask(what, f"Is that the {what} of each?", options, guess)
            per = TokenKind.EACH if answer == "each" else TokenKind.TOTAL
        return figure / self.count if per is TokenKind.TOTAL and self.count else figure
