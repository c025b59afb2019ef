"""The weather: its tables, which every system shares, and how a day's is rolled."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Annotated, Any

from rules.calculators.inputs import Exact, Flag, Inputs, Text, Whole
from rules.calculators.lists import RowsOf
from rules.calculators.rolling import DiceRoller
from rules.calculators.ruleset import Ruleset
from rules.calculators.tables import FigureSet, OrderedTable
from rules.text.refusals import require
from rules.text.typed import read_number
from rules.text.words import GLYPHS, Number, number

PARTS_OF_A_DAY = 12  # a speed is a whole number of these, which is what lets a forecast be exact
FASTEST = 2
LEAST_MEAN_SPEED = Fraction(1, 4)
MAX_KINDS = 12
MAX_WEIGHT = 100
LONGEST_KIND = 100
_SEED_BYTES = 8


class Twelfths(Exact):
    """A multiple of a twelfth. JSON may give it as the text of a fraction, as few are exact decimals."""

    def check(self, value: object) -> Number:
        exact = super().check(read_number(value) if isinstance(value, str) else value)
        if PARTS_OF_A_DAY % exact.denominator:
            raise ValueError(f"Enter a multiple of 1/{PARTS_OF_A_DAY}, such as 0.5, 2/3 or 0.75.")
        return exact

    def text(self, value: Number) -> str:
        has_glyph = (value.numerator % value.denominator, value.denominator) in GLYPHS
        return number(value) if has_glyph else str(value)

    def json_schema(self) -> dict[str, object]:
        allowed = [Fraction(parts, PARTS_OF_A_DAY) for parts in range(self.most * PARTS_OF_A_DAY + 1)]
        return {"type": ["number", "string"], "enum": [*map(float, allowed), *map(str, allowed)]}


SPEED = Twelfths("Speed", "× usual", most=FASTEST, example=Fraction(1, 2))


# One kind of weather. Its chance is its share of its table's weights.
class Weather(Inputs):
    name: Annotated[str, Text("Weather", longest=LONGEST_KIND, example="Rain")]
    weight: Annotated[int, Whole("Weight", least=1, most=MAX_WEIGHT, example=1)]
    speed: Annotated[Fraction, SPEED]

    def told(self, *, is_felt: bool) -> str:
        """Return it as a sentence, with what it does to the day's travel if it `is_felt`."""
        if not is_felt or self.speed == 1:
            return f"Weather: {self.name}."
        if not self.speed:
            return f"Weather: {self.name}, which stops all travel."
        return f"Weather: {self.name}, at {SPEED.text(self.speed)} × speed."


def die_sides(kinds: Sequence[Weather]) -> int:
    """Return the sides of the die that is rolled on a table of weather."""
    return sum(kind.weight for kind in kinds)


def mean_speed(kinds: Sequence[Weather]) -> Fraction:
    return sum((kind.weight * kind.speed for kind in kinds), Fraction(0)) / die_sides(kinds)


def with_faces(kinds: Sequence[Weather]) -> Iterator[tuple[Weather, range]]:
    """Yield each kind of weather, with the faces of the die that give it."""
    lowest = 1
    for kind in kinds:
        yield kind, range(lowest, lowest + kind.weight)
        lowest += kind.weight


def weather_on_face(kinds: Sequence[Weather], face: int) -> Weather:
    return next(kind for kind, faces in with_faces(kinds) if face in faces)


def roll_weather(kinds: Sequence[Weather], dice_roller: DiceRoller) -> Weather:
    """Roll on a table of weather. One with a single kind takes no die."""
    if len(kinds) == 1:
        return kinds[0]
    return weather_on_face(kinds, dice_roller.total("Weather", 1, die_sides(kinds)))


def seeded_weather(kinds: Sequence[Weather], seed: str, date: int) -> Weather:
    """Return the weather that a secret seed gives a date. No number of dates gives away another's."""
    drawn = hashlib.blake2b(f"{date} {seed}".encode(), digest_size=_SEED_BYTES).digest()
    # Scaled, where a remainder would give every date new weather at the least change to a weight.
    return weather_on_face(kinds, int.from_bytes(drawn, "big") * die_sides(kinds) // 256**_SEED_BYTES + 1)


def _require_progress(kinds: Sequence[Weather]) -> None:
    require(
        not kinds or mean_speed(kinds) >= LEAST_MEAN_SPEED,
        f"The weather’s mean speed must be at least {number(LEAST_MEAN_SPEED)}. "
        "Raise a speed, or give the better weather more weight.",
    )


class _WeatherRows(RowsOf):
    def check(self, value: object) -> tuple[Any, ...]:
        _require_progress(kinds := super().check(value))
        return kinds


_HELP = (
    "A kind of weight 2 comes twice as often as one of weight 1. At a speed of 2/3, the party goes two "
    f"thirds as far that day. A speed must be a multiple of 1/{PARTS_OF_A_DAY}."
)
WEATHER_INPUT = _WeatherRows(
    "Weather", "kind of weather", Weather, least=0, most=MAX_KINDS, help=f"Optional. {_HELP}"
)


# Whether a campaign has weather.
class WeatherInUse(Inputs):
    is_on: Annotated[bool, Flag("Roll the weather each morning")] = False


WEATHER = FigureSet("weather", "Weather, on or off", WeatherInUse)

_TEMPERATE = {
    "spring": [
        ("Fair", 9, 1),
        ("Showers", 5, 1),
        ("Steady rain", 3, "3/4"),
        ("Fog", 1, "2/3"),
        ("Downpour", 2, "1/2"),
    ],
    "summer": [("Fair", 12, 1), ("Showers", 3, 1), ("Great heat", 3, "3/4"), ("Thunderstorms", 2, "1/2")],
    "autumn": [
        ("Fair", 7, 1),
        ("Showers", 4, 1),
        ("Steady rain", 4, "3/4"),
        ("Fog", 2, "2/3"),
        ("Downpour", 2, "1/2"),
        ("Storm", 1, 0),
    ],
    "winter": [
        ("Clear and cold", 7, 1),
        ("Sleet", 4, "3/4"),
        ("Fog", 2, "2/3"),
        ("Snow", 4, "1/2"),
        ("Deep snow", 2, "1/4"),
        ("Blizzard", 1, 0),
    ],
}
SEASONS = {
    season: OrderedTable(
        f"{season}_weather",
        f"Weather in {season}",
        Weather,
        rows,
        most=MAX_KINDS,
        help=_HELP,
        check=_require_progress,
    )
    for season, rows in _TEMPERATE.items()
}


def weather_in(season: str, ruleset: Ruleset) -> tuple[Weather, ...]:
    """Return a season's kinds of weather, or none if the weather is off."""
    return ruleset[SEASONS[season]] if ruleset[WEATHER].is_on else ()


@dataclass(frozen=True)
class WeatherAhead:
    """What is known of the weather on a journey. With no kinds, there is none."""

    kinds: tuple[Weather, ...] = ()
    season: str = ""  # whose kinds they are, in a campaign
    first: Weather | None = None  # that of the next day, if it is known already

    def __bool__(self) -> bool:
        return bool(self.kinds)

    @property
    def later(self) -> "WeatherAhead":
        """What is known of the days after the next."""
        return replace(self, first=None) if self.first else self

    @property
    def untroubled(self) -> Weather | None:
        """The weather of a day with no bad luck or good: the slowest that is no hindrance, or the best."""
        unhindered = [kind for kind in self.kinds if kind.speed >= 1]
        if unhindered:
            return min(unhindered, key=lambda kind: kind.speed)
        return max(self.kinds, key=lambda kind: kind.speed, default=None)


NO_WEATHER = WeatherAhead()
