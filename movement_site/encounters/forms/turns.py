"""The options that are open to one combatant, or to the GM, as one form with a button for each."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property, partial
from typing import Any, NamedTuple

from django.urls import reverse

from movement_site.encounters.forms.cells import CellsField
from movement_site.encounters.loading import LoadedEncounter
from movement_site.encounters.models import Combatant
from movement_site.encounters.operations.steps import Dice
from movement_site.ui.fields import NumberField, field_for
from movement_site.ui.forms import Form, prefixed
from rules.calculators.inputs import Exact
from rules.calculators.rolling import DiceRoller
from rules.encounters import engine, order
from rules.encounters.cells import Cell
from rules.encounters.options import NOT_NOW, Option
from rules.encounters.paces import Effort
from rules.encounters.places import FURTHEST
from rules.encounters.reach import MAX_WAYPOINTS, Substitute
from rules.encounters.scene import Combatant as Who
from rules.encounters.scene import Scene
from rules.encounters.turn import TurnRules
from rules.text.refusals import Refused
from rules.text.words import listed


class OptionForm(NamedTuple):
    """An option, and the form for its inputs."""

    option: Option
    form: Form  # what it asks


class ActionPanel:
    """The options of one combatant, or with no row those of the GM.

    Buttons named `option` act. One named `ask` opens the tray for an option, which is then `chosen`.
    """

    barred_heading = NOT_NOW

    def __init__(self, loaded: LoadedEncounter, row: Combatant | None, sent: Mapping[str, str]) -> None:
        self.loaded, self.row, self.sent = loaded, row, sent
        self.who: Who[Any] | None = loaded.scene.find(row.pk) if row else None
        # A form for another moment is another element, so nothing typed in the last one lingers.
        self.id = f"turn-{row.pk}-{row.version}" if row else "calls"
        self.offer = engine.Offer(order.turn_of(loaded.rules, loaded.scene, self.who)) if self.who else None
        self.aim_form = Form(sent, auto_id=f"{self.id}-%s")  # how far on the line, or where to on a grid
        if row and loaded.encounter.is_on_grid:
            help = "Tap a shaded cell, or name it."
            self.aim_form.fields["to"] = CellsField(
                loaded.encounter.paper, MAX_WAYPOINTS + 1, label="Go to", help_text=help, required=False
            )
        elif row:
            spec = Exact("Go no further than", loaded.rules.unit.many, above=0, most=FURTHEST)
            self.aim_form.fields["limit"] = NumberField(spec, required=False)
        self.aim = self.aim_form.cleaned_data if self.aim_form.is_valid() else {}
        self.key = (
            sent.get("option") or sent.get("ask") or ("" if "cancel" in sent else sent.get("chosen", ""))
        )

    @property
    def version(self) -> int:
        """The moment that the options are for: the combatant's version, or the campaign's revision."""
        return self.row.version if self.row else self.loaded.revision

    @property
    def address(self) -> str:
        view, row = ("take_turn", self.row) if self.row else ("make_call", self.loaded.encounter)
        return reverse(view, args=[row.campaign_id, row.pk])

    @cached_property
    def substitute(self) -> Substitute | None:
        """Where to go in place of the cell that was picked, such as next to whoever is in it."""
        cells, reach = self.aim.get("to"), self.offer and self.offer.reach
        return reach.instead_of(cells[-1]) if cells and reach else None

    @property
    def through(self) -> Sequence[Cell]:
        """The cells to go through on a grid: any waypoints, and then the last."""
        cells = self.aim.get("to", [])
        return [*cells[:-1], self.substitute.cell] if self.substitute else list(cells)

    @cached_property
    def options(self) -> list[Option]:
        if self.row is None:
            return list(self.loaded.rules.calls(self.loaded.scene))
        return self.offer.options(self.aim.get("limit"), self.through) if self.offer else []

    @property
    def reach(self) -> Mapping[Cell, Effort]:
        """Each cell of a grid in which a move can end, with the least effort that it takes."""
        return self.offer.reach.cells if self.offer and self.offer.reach else {}

    @property
    def go(self) -> Option | None:
        """The easiest option for going to the cell that was picked."""
        return next((option for option in self.options if option.path and not option.barred), None)

    @property
    def path(self) -> Sequence[Cell]:
        return self.go.path if self.go else ()

    @property
    def why_not_there(self) -> str:
        """Why no move leads to the cell that was picked; empty if one does, or none was."""
        reach = self.offer and self.offer.reach
        return reach.why_not(self.through) if reach and self.through and not self.go else ""

    @cached_property
    def choices(self) -> dict[str, OptionForm]:
        """The options that are not barred, by key."""
        return {
            option.key: OptionForm(option, self._form(option)) for option in self.options if not option.barred
        }

    def _form(self, option: Option) -> Form:
        opening = prefixed(option.key, {name: spec.example for name, spec in option.input_specs.items()})
        form = Form({**opening, **self.sent}, prefix=option.key, auto_id=f"{self.id}-%s")
        form.fields = {
            name: field_for(spec, required=spec.example is not None)
            for name, spec in option.input_specs.items()
        }
        return form

    @property
    def folds(self) -> dict[str, list[OptionForm]]:
        """The choices by heading. The first has none, and is in plain sight."""
        found: dict[str, list[OptionForm]] = {"": []}
        for choice in self.choices.values():
            if not choice.option.question:
                found.setdefault(choice.option.fold, []).append(choice)
        return found

    @property
    def answers(self) -> list[OptionForm]:
        """The choices that answer a question which is being asked now."""
        return [choice for choice in self.choices.values() if choice.option.question]

    @property
    def fold_at_fault(self) -> str:
        """The heading under which a form has errors."""
        return next((option.fold for option, form in self.choices.values() if form.errors), "")

    @property
    def has_moves(self) -> bool:
        is_aimed = any(self.sent.get(name) for name in self.aim_form.fields)
        return is_aimed or bool(self.reach) or any(option.to is not None for option in self.options)

    def _reasons(self, *, are_folded: bool) -> dict[str, str]:
        """Return the names of the barred options, by the reason that they share."""
        labels: dict[str, dict[str, None]] = {}
        for option in self.options:
            if option.barred and option.key not in self.choices and bool(option.fold) == are_folded:
                labels.setdefault(option.barred, {})[option.label] = None
        return {reason: listed([*names], most=len(names)) for reason, names in labels.items()}

    @property
    def hindrances(self) -> dict[str, str]:
        """The barred options that one would expect to have, unless a way has been found without them."""
        return {} if self.go else self._reasons(are_folded=False)

    @property
    def other_barred(self) -> dict[str, str]:
        return self._reasons(are_folded=True)

    @cached_property
    def _pressed(self) -> OptionForm | None:
        """The option that was pressed, if it is on offer. A step needs no form for any other."""
        option = next(
            (option for option in self.options if option.key == self.key and not option.barred), None
        )
        return OptionForm(option, self._form(option)) if option else None

    @property
    def is_valid(self) -> bool:
        return self.aim_form.is_valid() and (self._pressed is None or self._pressed.form.is_valid())

    def step(self, rules: TurnRules[Any], scene: Scene[Any], dice_roller: DiceRoller) -> engine.Played[Any]:
        """Play the option that was pressed. It is worked out again only if the scene has changed."""
        if scene is not self.loaded.scene or (self.row and not self.offer):
            return engine.act(rules, scene, self.action, dice_roller)
        turn = self.offer.turn if self.offer else None
        option = engine.named(self.options, self.key, turn)
        return engine.take(rules, scene, turn, option, self.action.given, dice_roller)

    @cached_property
    def action(self) -> engine.Action:
        given = self._pressed.form.cleaned_data if self._pressed and self._pressed.form.is_valid() else {}
        return engine.Action(
            self.row.pk if self.row else None, self.key, given, self.aim.get("limit"), self.through
        )

    @property
    def chosen(self) -> OptionForm | None:
        """The option whose dice are being typed."""
        is_typing = "ask" in self.sent or "chosen" in self.sent
        return self._pressed if is_typing and self.is_valid else None

    @cached_property
    def tray(self) -> Dice:
        """The dice that the action calls for, as far as they have been typed."""
        dice = Dice({**self.sent, "dice": ""})
        with suppress(Refused):  # then there is nothing to roll, and pressing the button says why
            dice.play(partial(self.step, self.loaded.rules, self.loaded.scene))
        return dice
