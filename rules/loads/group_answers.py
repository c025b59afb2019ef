"""A calculator filled in from the roster, for one entry or for each of several."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

from pydantic import ValidationError

from rules.calculators.calculator import Answer, Calculator, Readings, ResultT
from rules.calculators.inputs import Exact, Inputs, InputT, input_specs, problem
from rules.loads.group_speed import GroupSpeed, TravelMode
from rules.loads.party import Party
from rules.loads.stats import Kind, Situation, StatBlock
from rules.text.words import listed, percent

MAX_NAMED = 6


class Member(NamedTuple):
    """An entry of the roster, as a calculator sees it."""

    id: int
    name: str
    known: Mapping[str, object]  # what it can tell a calculator


def members(party: Party, ids: Iterable[int]) -> list[Member]:
    """Return these entries, each with the inputs that it can fill in.

    Each one's group is taken to be ashore. One that is in no group is alone.
    """

    @cache
    def rate_and_characters(group: int | None) -> tuple[Fraction | None, list[tuple[str, StatBlock]]]:
        if group is None or not (leaders := (landed := party.ashore(group)).leaders(group)):
            return None, []
        people = [
            (other.name, other.stats) for other in landed.bearers.values() if other.kind is Kind.CHARACTER
        ]
        return GroupSpeed(leaders, TravelMode.LAND).rate, people

    found = []
    for loaded in map(party.loaded_bearers.__getitem__, ids):
        bearer = loaded.bearer
        group_rate, people = rate_and_characters(bearer.group)
        situation = Situation(
            bearer.type,
            loaded.load,
            loaded.rate,
            loaded.rate if group_rate is None else group_rate,
            people or [(bearer.name, bearer.stats)],
        )
        found.append(Member(bearer.id, bearer.name, bearer.stats.known_inputs(situation)))
    return found


def able(party: Party, group: int | None, calculator: str, *, animals: bool = False) -> list[int]:
    """Return the ids of a group's characters whom a calculator concerns.

    With `animals`, every other kind of entry that it concerns is included too.
    """
    return [
        bearer.id
        for bearer in party.bearers.values()
        if bearer.group == group
        and (animals or bearer.kind is Kind.CHARACTER)
        and calculator in bearer.stats.calculators()
    ]


@dataclass(frozen=True)
class MemberAnswer:
    """One member's inputs and answer, or the reason that there is no answer."""

    member: Member
    given: Inputs | None = None
    answer: Answer[Any] | None = None  # of any calculator: only its words and its risk are read
    problem: str = ""  # why there is no answer


@dataclass(frozen=True)
class GroupAnswers:
    """One calculator's answers for several members, and what they come to for the group."""

    attempts: Sequence[MemberAnswer]

    @property
    def anyone_fails(self) -> Fraction | None:
        """The chance that at least one fails, each rolling alone. None if nothing can go wrong."""
        mishaps = [attempt.answer.mishap for attempt in self.attempts if attempt.answer]
        chances = [chance for chance in mishaps if chance is not None]
        return 1 - Fraction(math.prod(1 - chance for chance in chances)) if chances else None

    @property
    def likeliest_to_fail(self) -> list[str]:
        """The names of those at the greatest risk. Empty if all run the same risk."""
        risks = [
            (attempt.member.name, attempt.answer.mishap or 0) for attempt in self.attempts if attempt.answer
        ]
        worst = max((risk for _, risk in risks), default=0)
        if all(risk == worst for _, risk in risks):
            return []
        return [name for name, risk in risks if risk == worst]

    @property
    def figure(self) -> str:
        """The headline: the group's risk, or else the figure that all share."""
        if (chance := self.anyone_fails) is not None:
            return f"{percent(chance)} risk"
        figures = {attempt.answer.figure for attempt in self.attempts if attempt.answer}
        if not figures:
            return "No answer"
        return figures.pop() if len(figures) == 1 else "Each their own"

    @property
    def sentence(self) -> str:
        if (chance := self.anyone_fails) is None:
            told = [
                f"{attempt.member.name}: {attempt.answer.figure}"
                for attempt in self.attempts
                if attempt.answer
            ]
            return f"{'; '.join(told[:MAX_NAMED])}{'…' if told[MAX_NAMED:] else '.'}" if told else ""
        worst = f" Most at risk: {listed(names)}." if (names := self.likeliest_to_fail) else ""
        return f"The chance that anyone fails or is hurt is {percent(chance)}.{worst}"


def answer_for_group(
    calculator: Calculator[InputT, ResultT],
    who: Sequence[Member],
    shared: Mapping[str, object],
    chosen: Readings | None = None,
) -> GroupAnswers:
    """Return a calculator's answer for each member. `shared` holds the inputs that are not personal."""
    answers: dict[InputT, Answer[ResultT]] = {}  # hirelings are much alike
    schema = calculator.inputs
    attempts = []
    for member in who:
        own = {name: member.known[name] for name in calculator.personal or () if name in member.known}
        try:
            given = schema.model_validate({**shared, **own})
        except ValidationError as error:
            name, message = problem(error.errors()[0])
            if spec := input_specs(schema).get(name):
                bounds = message if isinstance(spec, Exact) else ""
                message = f"{spec.label} is outside these rules. {bounds}".strip()
            attempts.append(MemberAnswer(member, problem=message))
            continue
        if reason := calculator.why_barred(given):
            attempts.append(MemberAnswer(member, problem=reason))
            continue
        if given not in answers:
            answers[given] = calculator.answer(given, chosen)
        attempts.append(MemberAnswer(member, given, answers[given]))
    return GroupAnswers(attempts)
