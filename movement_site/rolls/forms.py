"""The forms for a calculator that a whole group tries, and for applying a roll's effects."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from django import forms

from movement_site.calculators.forms import CalculatorForm
from movement_site.campaigns.access import Seat
from movement_site.rolls.operations import AgreedRoll
from movement_site.roster.loading import Roster
from movement_site.roster.models import Entry, Item
from movement_site.ui.fields import FlagField, SelectField, TicksField, as_text
from movement_site.ui.forms import Form
from movement_site.ui.tray import Hand
from rules.calculators.calculator import Calculator
from rules.calculators.inputs import input_specs
from rules.calculators.rolling import Effect, Outcome
from rules.loads.gear import State
from rules.loads.group_answers import GroupAnswers, Member, answer_for_group, members
from rules.text.digest import digest

MAX_AT_ONCE = 100
ROLLERS_CHOICES = ("effect-", "drop-")  # how the names of ApplyForm's fields for one roller begin


class GroupCalculatorForm(CalculatorForm):
    """Who tries, and the inputs that are the same for all of them."""

    def __init__(
        self,
        roster: Roster,
        calculator: Calculator[Any, Any],
        values: Mapping[str, str],
        usual: Sequence[int],
    ) -> None:
        super().__init__(
            calculator,
            {"who": as_text(usual[:MAX_AT_ONCE]), **values},
            without=calculator.personal or (),
        )
        self.roster = roster
        able = {
            pk: entry.name
            for pk, entry in roster.entries.items()
            if calculator.slug in entry.stats.calculators()
        }
        self.fields["who"] = TicksField(label="Who", choices=able)

    def clean_who(self) -> list[int]:
        if len(who := {*map(int, self.cleaned_data["who"])}) > MAX_AT_ONCE:
            raise forms.ValidationError(f"Tick at most {MAX_AT_ONCE}.")
        return [pk for pk in self.roster.entries if pk in who]

    def answer_for_group(self) -> GroupAnswers | None:
        """Return the answer for everyone who is ticked, or None if the form is not valid."""
        if not self.is_valid():
            return None
        who = members(self.roster.party, self.cleaned_data["who"])
        return answer_for_group(self.calculator, who, self.given(), self.readings)


def _effect_name(entry: Entry, effect: Effect) -> str:
    """Return the name of an effect's checkbox, which stays the same when a die changes its size."""
    return f"effect-{entry.pk}-{effect.stat}"


class ApplyForm(Form):
    """Which of some rolls' effects to apply. Its fields are part of the calculator's form.

    A die may be retyped and applied before the page has drawn its effects, so what is not sent is as usual.
    """

    def __init__(
        self,
        seat: Seat,
        rolled: Sequence[tuple[Entry | None, Hand[Outcome]]],
        values: Mapping[str, str],
        *,
        is_new: bool,
    ) -> None:
        """A roll that `is_new` forgets what was chosen for the one before, but stays as secret."""
        self.chosen = {
            name: text
            for name, text in values.items()
            if name == "hidden" or (name.startswith(ROLLERS_CHOICES) and not is_new)
        }
        super().__init__({})
        self.rolled = [(entry, hand, hand.outcome) for entry, hand in rolled if hand.outcome]
        droppers = [entry for entry, _, outcome in self.rolled if entry and outcome.drops_held]
        at_hand = seat.visible(Item).filter(
            inside=None, state__in=[State.CARRIED, State.KEPT], quantity__gt=0
        )
        self.items = {str(item.pk): item for item in at_hand.filter(bearer__in=droppers)}
        for entry, _, outcome in self.rolled:
            if entry is None:
                continue
            for effect in outcome.effects:
                if effect.stat in input_specs(type(entry.stats)):
                    field = FlagField(f"{entry}: {effect.text}", initial=not effect.optional)
                    self.fields[_effect_name(entry, effect)] = field
            if held := {key: item.name for key, item in self.items.items() if item.bearer_id == entry.pk}:
                self.fields[f"drop-{entry.pk}"] = SelectField(
                    label=f"{entry} drops", required=False, choices={"": "Nothing was in hand", **held}
                )
        self.has_effects = bool(self.fields)
        if seat.is_gm:
            self.fields["hidden"] = FlagField("Keep the roll from the players", initial=False)
        self._usual = {name: as_text(field.initial) for name, field in self.fields.items()}
        self.data = self._usual | self.chosen

    @property
    def departures(self) -> dict[str, str]:
        """Return the choices that are not the usual ones, for the page's address."""
        return {name: text for name, text in self.chosen.items() if text != self._usual.get(name)}

    @property
    def set_aside(self) -> dict[str, str]:
        """Return the choices that have no field now, as when a die's box is empty. The form carries them."""
        drawn = self.fields if self.rolled else {}
        return {name: text for name, text in self.chosen.items() if name not in drawn}

    def agreed_rolls(self) -> list[AgreedRoll]:
        """Return each roll with the effects that were ticked, and the item that was chosen to drop."""
        agreed = []
        for entry, hand, outcome in self.rolled:
            if entry is None:
                agreed.append(AgreedRoll(entry, hand))
                continue
            effects = [
                effect for effect in outcome.effects if self.cleaned_data.get(_effect_name(entry, effect))
            ]
            dropped = self.items.get(self.cleaned_data.get(f"drop-{entry.pk}", ""))
            agreed.append(AgreedRoll(entry, hand, effects, dropped))
        return agreed


def stats_shown(who: Iterable[Member], personal: Collection[str]) -> dict[str, str]:
    """Return a hidden value for each roller, which changes with the stats that their dice are read by."""
    return {f"stats-{member.id}": digest([member.known.get(name) for name in personal]) for member in who}
