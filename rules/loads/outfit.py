"""An entry's type, gear and overrides, and the stats that follow from them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from rules.calculators.inputs import Choice, InputSpec, input_specs
from rules.loads import gear
from rules.loads.gear import Stack, State
from rules.loads.stats import Catalogue, StatBlock


@dataclass(frozen=True)
class Outfit:
    """All that one entry's stats are derived from, so that they can be derived again when gear changes."""

    catalogue: Catalogue
    type: str
    overrides: Mapping[str, object] = field(default_factory=dict)
    stacks: Sequence[Stack] = ()

    @cached_property
    def stats(self) -> StatBlock:
        return self.catalogue.stats(self.type, self.overrides, self.stacks)

    @cached_property
    def usual_stats(self) -> StatBlock:
        """Its stats as they would be with no overrides."""
        return self.catalogue.stats(self.type, None, self.stacks)

    @property
    def droppable_packs(self) -> list[Stack]:
        return [pack for pack in self.stats.packs(self.stacks) if pack.state in (State.CARRIED, State.WORN)]

    @property
    def dropped_packs(self) -> list[Stack]:
        return [pack for pack in self.stats.packs(self.stacks) if pack.state == State.DROPPED]

    def dropping_pack(self) -> dict[str, object]:
        """Return the stats that change when it drops its pack. There are none if that pack is an item."""
        has_item = any(pack.state not in gear.SET_DOWN for pack in self.stats.packs(self.stacks))
        return {} if has_item else self.stats.dropping_pack()

    def with_states(self, states: Mapping[int, State]) -> "Outfit":
        return replace(self, stacks=gear.with_states(self.stacks, states))

    def overrides_with(self, figures: Mapping[str, object]) -> dict[str, object]:
        """Return its overrides with these figures set, less any that only repeats the type or gear."""
        repeated = {name for name, value in figures.items() if value == getattr(self.usual_stats, name)}
        return {name: value for name, value in {**self.overrides, **figures}.items() if name not in repeated}

    def disagreements(self) -> list[str]:
        """Return a sentence for each override that says otherwise than the gear."""
        declared, dropped_pack_stats = input_specs(type(self.stats)), self.stats.picking_up_pack()
        return [
            f"“{declared[name].label}” is set to {_in_words(declared[name], own)} under Stats. "
            f"From the gear, it would be {_in_words(declared[name], usual)}."
            for name in self.stats.gear_stats
            if name in self.overrides
            and name not in dropped_pack_stats
            and (own := getattr(self.stats, name)) != (usual := getattr(self.usual_stats, name))
        ]


def _in_words(spec: InputSpec, value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(spec, Choice):
        label = spec.options[str(value)]
        return label.lower() if label[1:].islower() else label
    return str(value)
