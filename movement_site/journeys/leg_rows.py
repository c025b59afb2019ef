"""What the row of each leg says while its form is closed."""

import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from django import forms

from movement_site.journeys.forecast import JourneyForecast
from movement_site.journeys.forms.editing import PlanEdit
from movement_site.journeys.forms.plans import LegForm, PlanForms
from movement_site.roster.loading import Roster
from movement_site.ui.conflicts import described
from movement_site.ui.fields import NumberField, as_text
from movement_site.ui.forms import submitted_values
from rules.journeys.itinerary import TimedLeg
from rules.text import words
from rules.text.typed import read_number

# Drawing boxes is most of what a long plan costs, so a leg after these gets its own only when asked.
LEGS_WITH_BOXES = 20


@dataclass(frozen=True)
class LegRow:
    """A leg's form, with its timing if it has one."""

    form: LegForm
    timed: TimedLeg | None
    time: str
    is_open: bool
    has_boxes: bool

    @property
    def values(self) -> dict[str, str]:
        """What the boxes of the leg and its stops would send, for a row that is drawn without them."""
        return submitted_values([self.form, *self.form.stops])

    @cached_property
    def captions(self) -> dict[str, str]:
        """The texts of the row, by the last part of their elements' ids."""
        texts = {"called": self.form.called, "particulars": " · ".join(self._particulars())}
        texts |= _timing_captions(self.timed, self.time)
        return texts | {"trouble": fault} if (fault := self.form.fault) else texts

    def _particulars(self) -> list[str]:
        """Return the leg's length, and then each choice that was made for it."""
        form, shown = self.form, described(self.form)
        measure = form.kind.measure
        length = form.cleaned_data.get(measure)
        said = [words.about(length, measure.removesuffix("s"))] if length else []
        for field in form.visible_fields():
            label, box = str(field.label), field.field
            is_usual = as_text(field.value()) == as_text(box.initial)
            if field.name in ("name", measure) or label not in shown or field.errors or is_usual:
                continue
            if isinstance(box, forms.BooleanField):
                said.append(label)
            elif isinstance(box, NumberField) and box.spec.unit:
                amount = read_number(as_text(field.value()).strip())
                said.append(f"{label}: {words.number(amount)} {words.unit_for(amount, box.spec.unit)}")
            elif box.required or field.name == "group":
                said.append(shown[label])
            else:
                said.append(f"{label}: {shown[label]}")
        return [*said, words.count(len(form.stops), "stop")] if form.stops else said


def _timing_captions(timed: TimedLeg | None, time: str) -> dict[str, str]:
    """Return the texts of a row that can change although its own boxes do not."""
    daily = timed.timing.miles / timed.timing.days if timed and timed.timing else 0
    return {
        "days": time,
        "daily": f"{words.about(daily, 'mile')} a day" if daily else "",
        "trouble": (timed.problem or " ".join(timed.warnings)) if timed else "",
    }


def leg_rows(
    roster: Roster, edit: PlanEdit, journey_forecast: JourneyForecast | None, with_boxes: Collection[str]
) -> list[LegRow]:
    """Return a row for each leg's form. One is open if it was just added to, is at fault, or is alone.

    `with_boxes` has the keys of the legs whose boxes are on the page already. Those keep them.
    """
    legs, timed = list(edit.forms.legs), _timed_legs(roster, edit.forms, journey_forecast)
    in_hand, were_rearranged = edit.leg_in_hand, edit.were_rearranged
    wanted = [
        *(leg for leg in legs if leg.key == in_hand),
        *(leg for leg in legs if leg.fault and not were_rearranged),
        *(legs if len(legs) == 1 else []),
    ]
    boxed = {*with_boxes, *(leg.key for leg in legs[:LEGS_WITH_BOXES]), in_hand}
    rows = []
    for leg in legs:
        timed_leg, time = timed.get(leg.key, (None, ""))
        has_boxes = leg.key in boxed or bool(leg.fault)
        rows.append(LegRow(leg, timed_leg, time, is_open=leg in wanted[:1], has_boxes=has_boxes))
    return rows


def captions_json(
    roster: Roster, edit: PlanEdit, journey_forecast: JourneyForecast | None, rows: Sequence[LegRow]
) -> str:
    """Return the legs' texts by their elements' ids, for a reply that holds only the result."""
    captions = {row.form.prefix: row.captions for row in rows}
    if as_saved := edit.forms.as_saved:
        timed = _timed_legs(roster, edit.forms, journey_forecast)
        captions |= {prefix: _timing_captions(*timed[key]) for prefix, key in as_saved.items()}
    texts = {f"{prefix}-{name}": text for prefix, said in captions.items() for name, text in said.items()}
    return json.dumps(texts, ensure_ascii=False)


def _timed_legs(
    roster: Roster, plan_forms: PlanForms, journey_forecast: JourneyForecast | None
) -> dict[str, tuple[TimedLeg, str]]:
    """Return each leg's timing, and that in words, by key. A mistake in one leaves the others theirs."""
    if journey_forecast:
        plan, itinerary = journey_forecast.plan, journey_forecast.itinerary
    elif plan_forms.journey.is_valid():
        sound = [leg.draft() for leg in plan_forms.legs if leg.is_valid()]
        plan = replace(plan_forms.saved, journey=plan_forms.journey.draft(), legs=sound)
        itinerary = plan.itinerary(roster)
    else:
        return {}
    timings = zip(itinerary.legs, itinerary.times, strict=True)
    return {leg.key: timing for leg, timing in zip(plan.ahead, timings, strict=True)}
