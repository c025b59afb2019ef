"""The forms with which a GM directs a group from Today."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from django import forms

from movement_site.campaigns.access import Seat
from movement_site.maps.forms.fields import PlaceField
from movement_site.maps.transport import hire_field, vessel_field
from movement_site.roster.models import Group
from movement_site.today.loading import Situation, Transport
from movement_site.today.meetings import MeetingSides
from movement_site.today.models import SURPRISES
from movement_site.ui.dates import DateField
from movement_site.ui.fields import FlagField, NameField, NumberField, SelectField
from movement_site.ui.forms import Form
from rules.calculators.inputs import Exact, Whole
from rules.dates.clock import MINUTES_IN_A_DAY, MINUTES_IN_AN_HOUR, Clock, read_time
from rules.delving.calculator import FURTHEST as DEEPEST
from rules.delving.turns import MINUTES_IN_A_TURN, DelveRules, TurnAction
from rules.encounters.numbers_met import LONGEST_TEXT, read_met
from rules.encounters.places import FURTHEST
from rules.maps.hexmap import HexMap
from rules.maps.roadmap import RoadMap
from rules.text.refusals import Refused

Data = Mapping[str, str] | None
MINUTES_IN = {"turns": MINUTES_IN_A_TURN, "minutes": 1, "hours": MINUTES_IN_AN_HOUR, "days": MINUTES_IN_A_DAY}


class ClockForm(Form):
    """The date and time until which a group waits, or to which its clock is put back."""

    prefix = "clock"

    def __init__(self, seat: Seat, group: Group, data: Data) -> None:
        super().__init__(data)
        self.group = group
        self.fields = {
            "date": DateField(seat.campaign.calendar, group.day, "Date", required=False),
            "time": NameField("Time", required=False),
            "is_fed": FlagField("They are fed meanwhile, and eat nothing of their own"),
        }
        self.fields["time"].widget.attrs["placeholder"] = "8:00"

    def clean_time(self) -> int | None:
        try:
            return read_time(text) if (text := self.cleaned_data["time"]) else None
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from None

    def clean(self) -> dict[str, Any]:
        if not self.errors and self.cleaned_data["date"] is None and self.cleaned_data["time"] is None:
            self.add_error("date", "Give a date, a time or both.")
        return super().clean()

    @property
    def clock(self) -> Clock:
        """A date alone means its morning, and a time alone the next such time."""
        date, minute = self.cleaned_data["date"], self.cleaned_data["time"]
        if minute is None:
            return Clock(date)
        clock = Clock(date or self.group.day, Fraction(minute))
        return clock if date or clock >= self.group.clock else clock.after(MINUTES_IN_A_DAY)


class PutForm(Form):
    """The hex in which, or the place at which, the GM puts a group."""

    prefix = "put"

    def __init__(self, chart: HexMap | RoadMap, data: Data, *, has_vessels: bool = True) -> None:
        super().__init__(data)
        self.fields = {"place": PlaceField(chart, "Put them at")}
        if has_vessels:
            self.fields["with_vessels"] = FlagField("With their vessels", initial=True)


class HeadForForm(Form):
    """The hex or the place that a group is to make for, and what it goes by."""

    prefix = "head"

    def __init__(self, situation: Situation, chart: HexMap | RoadMap, data: Data) -> None:
        super().__init__(data, initial=situation.transport._asdict())
        self.fields = {"place": PlaceField(chart, "Where to"), "hire": hire_field(situation.roster)}
        if isinstance(chart, RoadMap):  # among hexes, the vessel is whichever they are exploring in
            self.fields["vessel"] = vessel_field(situation.roster)

    @property
    def transport(self) -> Transport:
        return Transport(self.cleaned_data.get("vessel", ""), self.cleaned_data["hire"])


class EnterForm(Form):
    """The place that a group goes into."""

    prefix = "enter"

    name = NameField("The place", help_text="The players see its name, but nothing that is hidden there.")
    with_animals = FlagField("The animals go in too")

    def __init__(self, data: Data, suggestion: str = "") -> None:
        super().__init__(data, initial={"name": suggestion})
        self.fields["name"].widget.attrs["list"] = "campaign-places"


class LeaveBehindForm(Form):
    """The place at which what a group has dropped is left."""

    prefix = "left"

    place = NameField("Or leave it at")

    def __init__(self, data: Data, suggestion: str = "") -> None:
        super().__init__(data, initial={"place": suggestion})


class TurnForm(Form):
    """What a group spends its next turn on. A button gives the action."""

    def __init__(self, rules: DelveRules, data: Data) -> None:
        super().__init__(data)
        self.fields["action"] = SelectField(choices={action.value: action.value for action in TurnAction})
        if len(rules.paces) > 1:
            paces = {key: pace.label for key, pace in rules.paces.items()}
            self.fields["pace"] = SelectField(label="Pace", choices=paces, required=False)
        if rules.counts_minutes:
            lengths = {str(MINUTES_IN_A_TURN): f"A turn of {MINUTES_IN_A_TURN} minutes", "1": "A minute"}
            self.fields["minutes"] = SelectField(label="Time spent", choices=lengths, required=False)

    def values(self) -> tuple[TurnAction, str, int]:
        given = self.cleaned_data
        return (
            TurnAction(given["action"]),
            given.get("pace", ""),
            int(given.get("minutes") or MINUTES_IN_A_TURN),
        )


class DistanceForm(Form):
    """How far off the way out is."""

    prefix = "way"

    def __init__(self, rules: DelveRules, data: Data) -> None:
        super().__init__(data)
        self.fields["distance"] = NumberField(Exact("Distance to the way out", rules.unit.many, most=DEEPEST))


class TimerForm(Form):
    """Something that will run out, and when."""

    prefix = "timer"

    name = NameField("Spell or effect")
    length = NumberField(Whole("Lasts for", least=1, most=10_000))
    unit = SelectField(label="Unit of time", choices={unit: unit for unit in MINUTES_IN})
    hidden = FlagField("Hidden from the players")

    @property
    def minutes(self) -> int:
        length: int = self.cleaned_data["length"]
        return length * MINUTES_IN[self.cleaned_data["unit"]]


class MeetingForm(Form):
    """What is met, how far off it is, and who is surprised."""

    prefix = "meeting"

    def __init__(self, sides: MeetingSides, data: Data) -> None:
        meeting, rules = sides.meeting, sides.rules
        met = sides.what if meeting.name else ""
        super().__init__(
            data, initial={"met": met, "distance": meeting.distance, "surprise": meeting.surprise}
        )
        unit = rules.distance_unit(meeting.is_underground).many
        self.fields = {
            "met": NameField(
                "What, and how many", LONGEST_TEXT, error_messages={"required": "Say what is met."}
            ),
            "speed": NumberField(rules.speed, required=False),
            "distance": NumberField(Whole("How far off", unit, most=FURTHEST // 10)),
            "surprise": SelectField(label="Surprise", choices=SURPRISES, required=False),
        }
        self.fields["met"].widget.attrs |= {"placeholder": "2d6 bandits", "list": "creatures"}
        self.fields["speed"].help_text = (
            f"Needed for “{meeting.name}”. It will be remembered."
            if sides.needs_speed
            else "Needed for a creature that is new to this campaign. For a known one, it changes its speed."
        )

    def clean_met(self) -> str:
        met: str = self.cleaned_data["met"]
        try:
            read_met(met)
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from None
        return met
