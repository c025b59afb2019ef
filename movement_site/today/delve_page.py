"""What Today says of a group underground or indoors. Each part is worked out when it is asked for."""

from fractions import Fraction
from functools import cached_property

from movement_site.roster.models import Item
from movement_site.roster.operations.haul import there_for_the_taking
from movement_site.today.loading import LightStack
from movement_site.today.models import FUELS, Timer
from movement_site.today.page import TodayPage
from rules.calculators.calculator import Answer
from rules.delving.goers import slowest
from rules.delving.turns import MINUTES_IN_A_TURN
from rules.delving.way_back import DelveResult, way_back
from rules.loads.light import usable_fuels
from rules.loads.party import LoadedBearer


class DelvePage:
    """The part of Today that is about the place that a group is in."""

    def __init__(self, page: TodayPage, pace: str = "") -> None:
        """`pace` is the one that the GM has chosen. Any that the system lacks means the usual one."""
        assert page.situation.delve
        self.page, self.situation, self.delve = page, page.situation, page.situation.delve
        self.seat, self.rules = page.seat, page.system.delving
        self.pace = pace if pace in self.rules.paces else ""

    @cached_property
    def pacesetter(self) -> LoadedBearer | None:
        return slowest(self.situation.goers)

    @property
    def turns_move(self) -> str:
        """How far a turn takes the group; empty in a system that keeps only the time."""
        if not (self.rules.paces and self.pacesetter):
            return ""
        return self.rules.unit.text(self.rules.distance(self.pacesetter.rate, self.pace))

    @property
    def pace_name(self) -> str:
        return self.rules.pace_name(self.pace)

    @property
    def way_out(self) -> str:
        return self.rules.unit.text(Fraction(self.delve.distance)) if self.rules.paces else ""

    @cached_property
    def way_back(self) -> Answer[DelveResult] | None:
        rate, state = self.pacesetter.rate if self.pacesetter else 0, self.delve.state
        if not (self.rules.paces and rate and state.distance):
            return None
        return way_back(
            self.rules,
            rate,
            state.distance,
            self.page.figures.turns_of_light,
            state.turns_since_rest,
            self.pace,
        )

    @property
    def is_rest_due(self) -> bool:
        return self.rules.is_rest_due(self.delve.turns_since_rest)

    @property
    def light_warning(self) -> str:
        burning = [light for light in self.situation.lights if light.is_lit]
        if not burning:
            return "No light is burning."
        if all(light.flame.is_failing for light in burning):
            return f"{burning[-1]} will fail by the end of the next turn."
        return ""

    @cached_property
    def kindling(self) -> list[tuple[LightStack, str]]:
        """The stacks that the seat may light, each with what it makes."""
        kinds = {fuel: kind for kind, fuel in FUELS.items() if fuel in usable_fuels(self.situation.unlit)}
        fuels = (stack for stack in self.situation.light_gear.values() if stack.kind in kinds)
        return [
            (stack, kinds[stack.kind]) for stack in fuels if self.seat.may_edit(Item(bearer=stack.bearer))
        ]

    @cached_property
    def _all_timers(self) -> list[Timer]:
        return list(self.seat.visible(Timer).filter(delve=self.delve))

    @property
    def timers(self) -> list[Timer]:
        """The timers that are still running."""
        return [timer for timer in self._all_timers if timer.minutes_left]

    @property
    def timers_ending(self) -> list[Timer]:
        """The timers that have just run out, and then those that will by the end of the next turn."""
        return [timer for timer in self._all_timers if timer.minutes_left <= MINUTES_IN_A_TURN]

    @cached_property
    def hoard(self) -> list[Item]:
        """For the GM, what lies at the place that the group is in."""
        if not (self.seat.is_gm and self.delve.place):
            return []
        return there_for_the_taking(self.seat, self.delve.place, self.situation.group)
