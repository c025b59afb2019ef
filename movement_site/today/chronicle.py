"""The story so far: the days played, what else happened and the rolls kept, by the campaign's day."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from django.db.models import Q, QuerySet

from movement_site.campaigns.access import Seat
from movement_site.journeys.loading import read_days
from movement_site.journeys.models import Day, Journey
from movement_site.rolls.models import Roll
from movement_site.roster.models import Group
from movement_site.today.models import Happening

# Whatever Markdown would act on within a line. No line begins with a user's text but a note's.
MARKUP = re.compile(r"[\\`*_\[\]<>&~|#$]")
SECRET = "**(Secret)** "
LIST_OR_RULE = re.compile(r"^(\d*)([-+=.)])")


StoryPart = Day | Happening | Roll


@dataclass
class ChronicleDay:
    """All that happened on one day of the campaign, in order."""

    number: int
    date: str
    parts: list[StoryPart] = field(default_factory=list)


def _rolls(seat: Seat) -> QuerySet[Roll]:
    """Return the rolls that have a line of their own. An encounter that has ended has one for all of its."""
    ended = seat.visible(Happening).exclude(encounter=None).values("encounter")
    return seat.visible_with_marks(Roll).exclude(steps__encounter__in=ended)


def in_order(parts: Iterable[StoryPart]) -> list[StoryPart]:
    """Return days, happenings and rolls by their times. A day comes after whatever was done as it began."""
    return sorted(
        parts, key=lambda part: (part.clock, isinstance(part, Day), isinstance(part, Happening), part.pk)
    )


def dates(seat: Seat, journey: Journey | None = None) -> list[int]:
    """Return the campaign's days on which anything happened, or on which one journey was played, in order."""
    if journey:
        return sorted(set(seat.visible(Day).filter(journey=journey).values_list("date", flat=True)))
    travelled = seat.visible(Day).order_by().values_list("date", flat=True)
    others = [
        rows.order_by().values_list("day", flat=True) for rows in (_rolls(seat), seat.visible(Happening))
    ]
    return sorted(travelled.union(*others))


def chronicle(seat: Seat, numbers: Collection[int], journey: Journey | None = None) -> list[ChronicleDay]:
    """Return what happened on these days of the campaign. With a journey, that is only to its group."""
    calendar, between = seat.campaign.calendar, (min(numbers, default=0), max(numbers, default=0))
    found = {number: ChronicleDay(number, calendar.dated(number)) for number in numbers}
    days = seat.visible_with_marks(Day).filter(date__range=between)
    happenings = seat.visible_with_marks(Happening).filter(day__range=between)
    rolls = _rolls(seat).filter(day__range=between)
    if journey:
        days, happenings = days.filter(journey=journey), happenings.filter(group=journey.group_id)
        rolls = rolls.filter(entry__group=journey.group_id or 0)
    for part in in_order([*titled(seat, days), *happenings, *rolls]):
        if part.clock.day in found:
            found[part.clock.day].parts.append(part)
    return list(found.values())


def titled(seat: Seat, days: QuerySet[Day]) -> list[Day]:
    """Return days as the seat may know them. One whose journey the seat may not see has none."""
    found = read_days(seat, days.select_related("journey", "group"))
    for day in () if seat.is_gm else found:
        if day.journey and day.journey.hidden:
            day.journey = None
    return found


def lately(seat: Seat, group: Group, most: int) -> list[StoryPart]:
    """Return the last few things that happened to a group, the latest first."""
    days = seat.visible_with_marks(Day).filter(Q(group=group) | Q(borrowed=group)).reverse()[:most]
    happenings = seat.visible_with_marks(Happening).filter(group=group).reverse()[:most]
    rolls = seat.visible_with_marks(Roll).filter(entry__group=group, steps=None).reverse()[:most]
    return in_order([*titled(seat, days), *happenings, *rolls])[::-1][:most]


def as_markdown(title: str, story: Sequence[ChronicleDay]) -> str:
    """Return the story as Markdown, with a mark before each part that the players cannot see."""
    blocks = [f"# {_plain(title)}"]
    for date in story:
        blocks.append(f"## {_plain(date.date)}")
        for is_day, parts in groupby(date.parts, lambda part: isinstance(part, Day)):
            if is_day:
                blocks += [block for day in parts if isinstance(day, Day) for block in _day_blocks(day)]
            else:
                blocks.append("\n".join(_line(part) for part in parts if not isinstance(part, Day)))
    return "\n\n".join(blocks) + "\n"


def _day_blocks(day: Day) -> Iterator[str]:
    """Yield a day's account, then what the GM alone knows of it, then its note."""
    is_all_secret = day.is_gm_only
    heading = f"**{_plain(day.heading)}: {_plain(day.place)}.**"
    if is_all_secret:
        yield f"{SECRET}{heading} {_plain(day.account)}{_dice(day.dice)}"
    else:
        yield f"{heading} {_plain(day.players_account)}"
        untold = "" if day.gms_account in day.players_account else day.gms_account
        if secrets := f"{_plain(untold)}{_dice(day.dice)}".strip():
            yield SECRET + secrets
    if day.note:
        lines = [LIST_OR_RULE.sub(r"\1\\\2", _plain(line.strip())) for line in day.note.splitlines()]
        mark = SECRET if is_all_secret or day.note_hidden else ""
        yield "\n".join(f"> {line}".rstrip() for line in [mark + lines[0], *lines[1:]])


def _line(part: Roll | Happening) -> str:
    mark = SECRET if part.is_gm_only else ""
    if isinstance(part, Happening):
        return f"- {mark}**{part.clock.time}.** {_plain(part.text)}"
    return f"- {mark}**{_plain(part.title)}.** {_plain(str(part))}{_dice(part.dice)}"


def _plain(text: str) -> str:
    """Return text with its Markdown escaped."""
    return MARKUP.sub(r"\\\g<0>", text)


def _dice(text: str) -> str:
    return f" *({_plain(text)})*" if text else ""
