"""A plan's forms as one person has them open, merged with whatever others have saved since.

The page's hidden input `opened` holds, as JSON by name, the text that each box started from.
"""

import json
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import count

from django import forms

from movement_site.journeys.forms.plans import JourneyForm, LegForm, PlanForms, saved_data
from movement_site.journeys.forms.stops import StopForm
from movement_site.journeys.loading import Plan
from movement_site.journeys.merging import Clash, Conflict, Part, merge
from movement_site.roster.loading import Roster
from movement_site.ui.conflicts import both_versions, described
from movement_site.ui.fields import SelectField, as_text
from rules.calculators.results import Table

PartForm = JourneyForm | LegForm | StopForm
Path = tuple[str, ...]  # no key for the journey, a leg's for the leg, and then a stop's
LISTS = ("legs", "stops")  # the name of the rows at each depth
BOX_NAME = re.compile(r"(?:(legs-\d+)-(?:(stops-\d+)-)?)?(.*)", re.DOTALL)


class PlanEdit:
    """The forms to draw and save for one request, and what their boxes started from."""

    def __init__(
        self, roster: Roster, saved: Plan, data: Mapping[str, str] | None, untouched: Collection[str] = ()
    ) -> None:
        """With no `data` they hold the saved plan. Data with no `opened` is taken to start from that too.

        For a reply that draws no boxes, `untouched` has the prefixes of the legs that were not typed in.
        """
        self._roster, self._plan = roster, saved
        self.conflicts: Sequence[Conflict] = ()
        self._start = _read_opened(data["opened"]) if data and "opened" in data else self._saved
        if data is None:
            self._yours = self.forms = self._theirs
            return
        # While someone types there is seldom anything to merge, and the saved plan then needs no forms.
        stored = _read_boxes(self._data_of(saved))
        is_typing = "save" not in data and self._start.is_within(stored)
        as_saved = _legs_as_saved(data, stored, untouched) if is_typing else {}
        self._yours = self.forms = PlanForms(roster, saved, data, as_saved)
        if is_typing and self._yours.is_valid() and not (as_saved and self._yours.were_rearranged):
            return
        if as_saved:
            self._yours = self.forms = PlanForms(roster, saved, data)
        if self._yours.error:  # a list is over its limit
            return
        sent = _as_part(self._yours)
        merged, start, conflicts = merge(self._start, sent, self._saved)
        if not merged.says_the_same(sent):
            together = PlanForms(roster, saved, _as_data(merged, self._yours))
            if together.error:  # the sender's rows stay as they are, until there is room for both people's
                self._yours.legs.error = f"Someone else has added to this plan. {together.error}"
                return
            self.forms = together
        self._start, self.conflicts = start, conflicts

    def _data_of(self, saved: Plan) -> dict[str, str]:
        return saved_data(saved, self._roster.seat.campaign.calendar)

    def _forms_of(self, saved: Plan) -> PlanForms:
        return PlanForms(self._roster, saved, self._data_of(saved))

    @cached_property
    def _theirs(self) -> PlanForms:
        return self._forms_of(self._plan)

    @cached_property
    def _saved(self) -> Part:
        return _as_part(self._theirs, as_drawn=True)

    @property
    def were_rearranged(self) -> bool:
        return self._yours.were_rearranged

    @property
    def leg_in_hand(self) -> str | None:
        """The key of the leg that the sender has just added, asked to edit, or changed the stops of."""
        legs = list(self._yours.legs)
        if self._yours.has_new_leg:
            return legs[-1].key
        asked = (leg for leg in legs if leg.stops.were_rearranged or leg.prefix == self._yours.leg_to_edit)
        return next((leg.key for leg in asked), None)

    @property
    def opened(self) -> str:
        """Return the JSON for the page to send back."""
        return json.dumps(_as_data(self._start, self.forms), ensure_ascii=False, separators=(",", ":"))

    def acknowledge(self) -> None:
        """Start again from the saved plan, as the conflicts are being shown. The next save settles them."""
        self._start = self._saved

    def restart(self, saved: Plan) -> None:
        """Hold a plan that has just been saved. Its boxes keep their names, as typing may have gone on."""
        self._start = _as_part(self._forms_of(saved), as_drawn=True)
        self.forms = PlanForms(self._roster, saved, _as_data(self._start, self.forms))
        self.conflicts = ()

    def both_versions(self) -> Table | None:
        """Return the table of conflicts, or None if there are none."""
        return both_versions([*map(self._in_words, self.conflicts)]) if self.conflicts else None

    def _in_words(self, conflict: Conflict) -> list[str]:
        """Return what a conflict is about, their version, and the sender's."""
        path = conflict.path
        theirs, yours = _by_path(self._theirs), _by_path(self._yours)
        if conflict.clash is Clash.SENDER_REMOVED:
            return [_place(theirs, path), _summary(theirs[path]), "Removed"]
        place = _place(_by_path(self.forms), path)
        if conflict.clash is Clash.THEY_REMOVED:
            is_behind = any((leg.key,) == path for leg in self.forms.saved.behind)
            fate = "Travelled already, so it can no longer be changed" if is_behind else "Removed"
            return [place, fate, _summary(yours[path])]
        if conflict.clash is Clash.ORDER:
            label, versions = f"Order of {LISTS[len(path)]}", [_order(side, path) for side in (theirs, yours)]
        else:
            label = str(yours[path][conflict.box].label)
            empty = "no" if isinstance(yours[path].fields[conflict.box], forms.BooleanField) else "(empty)"
            versions = [described(side[path]).get(label, empty) for side in (theirs, yours)]
        return [f"{place}: {label.lower()}" if place else label, *versions]


def _legs_as_saved(data: Mapping[str, str], stored: Part, prefixes: Collection[str]) -> dict[str, str]:
    """Return the keys, by prefix, of those among some legs that were sent just as they are saved.

    There are none if the legs have been added to or reordered.
    """
    sent = _read_boxes(data).rows if prefixes else {}
    if list(sent) != list(stored.rows):
        return {}
    keys = {prefix: data.get(f"{prefix}-key", "") for prefix in prefixes}
    return {
        prefix: key for prefix, key in keys.items() if key in sent and sent[key].is_within(stored.rows[key])
    }


def _by_path(plan: PlanForms) -> dict[Path, PartForm]:
    """Return a plan's forms in the order of the page."""
    found: dict[Path, PartForm] = {(): plan.journey}
    for leg in plan.legs:
        found[(leg.key,)] = leg
        found.update({(leg.key, stop.key): stop for stop in leg.stops})
    return found


def _as_part(plan: PlanForms, *, as_drawn: bool = False) -> Part:
    """Return what a plan's forms hold.

    `as_drawn` gives what a browser would send back, in which a choice that is not on offer is no choice.
    """

    def boxes(form: PartForm) -> dict[str, str]:
        texts = {field.name: as_text(field.value()) for field in form}
        for name, field in form.fields.items() if as_drawn else ():
            if isinstance(field, SelectField) and not field.valid_value(texts[name]):
                texts[name] = ""
        return texts

    legs = {
        leg.key: Part(boxes(leg), {stop.key: Part(boxes(stop)) for stop in leg.stops}) for leg in plan.legs
    }
    return Part(boxes(plan.journey), legs)


def _as_data(whole: Part, like: PlanForms) -> dict[str, str]:
    """Return a plan's boxes by their names on the page. A row that is in `like` is named as it is there."""
    prefixes = {path: f"{form.prefix}-" for path, form in _by_path(like).items() if path}
    taken = set(prefixes.values())

    def named(part: Part, path: Path, prefix: str) -> Iterator[tuple[str, str]]:
        yield from ((prefix + name, text) for name, text in part.boxes.items())
        free = (new for number in count() if (new := f"{prefix}{LISTS[len(path)]}-{number}-") not in taken)
        for key, row in part.rows.items():
            yield from named(row, (*path, key), prefixes.get((*path, key)) or next(free))

    return dict(named(whole, (), ""))


def _read_opened(text: str) -> Part:
    """Return the plan that a page started from. If that cannot be read, every difference is a conflict."""
    try:
        opened = json.loads(text)
    except (ValueError, RecursionError):
        opened = {}
    return _read_boxes(opened if isinstance(opened, dict) else {})


def _read_boxes(named: Mapping[str, object]) -> Part:
    """Return a plan from its boxes, by their names on the page."""
    boxes: dict[str, dict[str, dict[str, str]]] = {"": {"": {}}}  # by the prefixes of leg and stop
    for name, value in named.items():
        if match := BOX_NAME.fullmatch(name):
            leg, stop, box = match.groups("")
            boxes.setdefault(leg, {"": {}}).setdefault(stop, {})[box] = as_text(value)
    journey, legs = boxes.pop("")[""], {}
    for stops in boxes.values():
        if "key" in (own := stops.pop("")):
            legs[own["key"]] = Part(
                own, {stop["key"]: Part(stop) for stop in stops.values() if "key" in stop}
            )
    return Part(journey, legs)


def _rows_of(plan: Mapping[Path, PartForm], path: Path) -> list[Path]:
    return [other for other in plan if other and other[:-1] == path]


def _place(plan: Mapping[Path, PartForm], path: Path) -> str:
    """Return where a row is, as in "Leg 2, stop 1"."""
    numbers = [_rows_of(plan, path[:depth]).index(path[: depth + 1]) + 1 for depth in range(len(path))]
    return ", ".join(f"{noun} {number}" for noun, number in zip(("Leg", "stop"), numbers, strict=False))


def _order(plan: Mapping[Path, PartForm], path: Path) -> str:
    return ", ".join(plan[row].called for row in _rows_of(plan, path))


def _summary(form: PartForm) -> str:
    """Return all that a row's own boxes hold, in words."""
    return "; ".join(f"{label}: {text}" for label, text in described(form).items()) or form.called
