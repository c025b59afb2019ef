"""The options that a combatant is offered, and the results of taking them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from fractions import Fraction
from typing import Any, NamedTuple

from rules.calculators.inputs import Inputs, InputSpec
from rules.calculators.rolling import DiceRoller, Outcome, WaitingForDie
from rules.encounters.cells import Cell
from rules.encounters.paces import Effort
from rules.encounters.places import Place
from rules.encounters.scene import Combatant, DroppableStack, Side
from rules.loads.gear import State
from rules.text.words import percent

# An answer for each thing that an option asks. Its type is whatever that `InputSpec` has checked it to be.
Given = Mapping[str, Any]
NOT_NOW = "Not possible now"  # the fold of a barred option


class Drop(NamedTuple):
    """So many of a bearer's stack, to be dropped."""

    bearer: int
    load: DroppableStack
    quantity: int


class Boarding(NamedTuple):
    """A change in what a combatant is on."""

    carrier: int | None  # the bearer that it is now on, if any
    left: int | None = None  # the bearer that it leaves with nobody on it, to stay on the board
    replaces: int | None = None  # the carrier's own combatant, which its rider now stands for


class Involved(NamedTuple):
    """The ids of the other combatants and the features that an action's account may tell of."""

    combatants: Sequence[int] = ()
    features: Sequence[int] = ()


@dataclass(frozen=True)
class ActionResult:
    """What an action does to one combatant, or to everyone."""

    who: Combatant[Inputs] | None  # as it is afterwards; None for what concerns everyone
    outcome: Outcome  # its effects fall on whatever does the moving
    _: KW_ONLY
    ends_turn: bool = False
    stats: Mapping[str, object] = field(default_factory=dict)  # figures that are set outright, likewise
    drops: Sequence[Drop] = ()
    gear_states: Mapping[int, State] = field(default_factory=dict)  # for the mover's stacks, by id
    boarding: Boarding | None = None
    escaped: Side | None = None  # the side that has got away, so that the encounter is over
    # The engine fills in the rest.
    dice: str = ""
    round: int = 1
    involved: Involved = field(default_factory=Involved)
    path: Sequence[Cell] = ()  # the cells that it went through, on a grid

    @property
    def text(self) -> str:
        return f"{self.who.name}: {self.outcome.sentence}" if self.who else self.outcome.sentence

    def after(self, first: Outcome) -> "ActionResult":
        """Return this result with an earlier outcome put in front of its own."""
        return replace(self, outcome=joined(first, self.outcome))


Play = Callable[[DiceRoller, Given], ActionResult | Sequence[ActionResult]]


@dataclass(frozen=True)
class Option:
    """One thing that a combatant or the GM can do: how it is shown, and how it is played."""

    key: str
    label: str
    play: Play
    _: KW_ONLY
    figure: str = ""  # most often, the distance
    odds: str = ""
    note: str = ""
    fold: str = ""  # the heading under which it is tucked away
    input_specs: Mapping[str, InputSpec] = field(
        default_factory=dict
    )  # with no example, it may be left empty
    to: Place | None = None  # where it leads, if all goes well
    path: Sequence[Cell] = ()  # on a grid, the cells that it goes through
    effort: Effort = Effort.MOVE
    mishap: Fraction = Fraction(0)  # the chance, where one of several paths or paces must be picked
    barred: str = ""  # why it is not legal now
    is_crossing: bool = False  # a leap, a climb or the like: at no pace, and in a straight line
    is_deliberate: bool = False  # an order to a whole side never takes it
    question: str = ""  # what it is an answer to, if that is asked at once, in turn or out of it
    is_idle: bool = False  # what someone does who holds. The first that is offered is taken.

    def then(self, follow: Callable[[ActionResult], ActionResult], note: str = "") -> "Option":
        """Return this option with `follow` applied to each of its results."""

        def play(dice_roller: DiceRoller, given: Given) -> list[ActionResult]:
            return [*map(follow, self.action_results(dice_roller, given))]

        return replace(self, play=play, note=f"{self.note} {note}".strip())

    @property
    def has_dice(self) -> bool:
        """Whether playing it, with its example answers, calls for a die."""
        try:
            self.play(
                DiceRoller(lambda key, sides: None),
                {name: spec.example for name, spec in self.input_specs.items()},
            )
        except WaitingForDie:
            return True
        return False

    def action_results(self, dice_roller: DiceRoller, given: Given) -> Sequence[ActionResult]:
        done = self.play(dice_roller, given)
        return [done] if isinstance(done, ActionResult) else done


def always(action_result: ActionResult) -> Play:
    """Return a play that has this result, with no dice."""
    return lambda dice_roller, given: action_result


def barred(key: str, label: str, reason: str) -> Option:
    """Return an option that cannot be taken, with its reason folded away."""
    return Option(key, label, lambda dice_roller, given: (), barred=reason, fold=NOT_NOW)


def hindered(key: str, label: str, reason: str, *, is_crossing: bool = False) -> Option:
    """Return a barred option that one would expect to have, so that its reason is in plain sight."""
    return replace(barred(key, label, reason), fold="", is_crossing=is_crossing)


def odds(mishap: Fraction | None, otherwise: str) -> str:
    """Return the chance that all goes well, followed by `otherwise`; empty where there is no risk."""
    return f"{percent(1 - mishap)} {otherwise}" if mishap else ""


def joined(*parts: Outcome | str | None) -> Outcome:
    """Return several outcomes or sentences as one outcome, without their optional effects."""
    outcomes = [Outcome(part) if isinstance(part, str) else part for part in parts if part]
    return Outcome(
        " ".join(outcome.sentence for outcome in outcomes),
        failed=any(outcome.failed for outcome in outcomes),
        effects=[effect for outcome in outcomes for effect in outcome.effects if not effect.optional],
        drops_held=any(outcome.drops_held for outcome in outcomes),
    )
