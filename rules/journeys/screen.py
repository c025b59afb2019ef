"""The weather and the night check in words, and their panels on every system's GM's screen."""

from fractions import Fraction

from rules.calculators.calculator import Step, ruling
from rules.calculators.results import Table
from rules.calculators.ruleset import Ruleset
from rules.calculators.screen import ScreenPanel
from rules.journeys.night import NIGHT_CHECK, night_step
from rules.journeys.travel import Travel
from rules.journeys.weather import SEASONS, SPEED, WEATHER, Weather, die_sides, with_faces
from rules.text.words import percent, span


def _in_use_step(ruleset: Ruleset) -> Step:
    if not ruleset[WEATHER].is_on:
        return ruling("Weather is off until a GM turns it on. These tables are for a temperate land.")
    step = ruling("Weather is on. It is rolled each morning on the season’s table, once for all groups.")
    return WEATHER.mark(step, ruleset, book="no weather")


def _season_table(season: str, kinds: tuple[Weather, ...]) -> Table:
    sides = die_sides(kinds)
    rows = [
        (kind.name, span(faces[0], faces[-1]), percent(Fraction(kind.weight, sides)), SPEED.text(kind.speed))
        for kind, faces in with_faces(kinds)
    ]
    return Table((season.capitalize(), f"d{sides}", "Chance", "× speed"), rows)


def weather_panel(travel: Travel, ruleset: Ruleset) -> ScreenPanel:
    steps = [
        _in_use_step(ruleset),
        ruling("The weather’s speed multiplies the day’s progress."),
        travel.weather_step,
    ]
    tables = [_season_table(season, ruleset[table]) for season, table in SEASONS.items()]
    return ScreenPanel("Weather", steps, tables, "journey", [WEATHER, *SEASONS.values()])


def night_panel(ruleset: Ruleset) -> ScreenPanel:
    return ScreenPanel("Encounters at night", [night_step(ruleset)], editable=[NIGHT_CHECK])
