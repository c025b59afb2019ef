"""The form with which a GM sets a day's weather."""

from collections.abc import Mapping
from typing import Any

from movement_site.campaigns.models import Campaign
from movement_site.ui.dates import DateField
from movement_site.ui.fields import NumberField, SelectField
from movement_site.ui.forms import Form
from rules.calculators.inputs import Whole
from rules.journeys.weather import MAX_KINDS, MAX_WEIGHT, SEASONS, SPEED, Weather, die_sides, weather_on_face

BY_CHANCE = "chance"


class WeatherForm(Form):
    """A date, and its weather by name or by a die. Once valid, `weather` is that, or None for chance."""

    prefix = "weather"
    weather: Weather | None

    def __init__(
        self, campaign: Campaign, today: int, usual_date: int, data: Mapping[str, str] | None
    ) -> None:
        super().__init__(data, initial={"date": campaign.calendar.date(usual_date, today)})
        self.campaign, ruleset, season = campaign, campaign.system.ruleset, campaign.season_on(usual_date)
        self.kinds = dict[str, Weather]()
        choices: dict[str, Any] = {"": "Choose one"}
        for name in dict.fromkeys([season, *SEASONS]):
            kinds = {f"{name}:{kind.name}:{kind.speed}": kind for kind in ruleset[SEASONS[name]]}
            self.kinds |= kinds
            choices[name.capitalize()] = {
                key: f"{kind.name} (speed × {SPEED.text(kind.speed)})" for key, kind in kinds.items()
            }
        die = f"A d{die_sides(ruleset[SEASONS[season]])} in {season}."
        self.fields = {
            "date": DateField(campaign.calendar, today, "On which day"),
            "kind": SelectField(
                label="Weather", choices=choices | {BY_CHANCE: "Leave it to chance again"}, required=False
            ),
            "face": NumberField(
                Whole("Or what your die shows", least=1, most=MAX_KINDS * MAX_WEIGHT, help=die),
                required=False,
            ),
        }

    def clean(self) -> dict[str, Any]:
        given = super().clean()
        if self.errors:
            return given
        kinds = self.campaign.kinds_of_weather(given["date"])
        if not kinds:
            self.add_error(None, "Weather is off.")
        elif bool(given["kind"]) == bool(given["face"]):
            self.add_error("kind", "Either choose the weather, or type what the die shows.")
        elif given["kind"]:
            self.weather = self.kinds.get(given["kind"])
        elif given["face"] > (sides := die_sides(kinds)):
            self.add_error("face", f"A d{sides} shows 1 to {sides}.")
        else:
            self.weather = weather_on_face(kinds, given["face"])
        return given
