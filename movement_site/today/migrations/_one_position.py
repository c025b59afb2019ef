"""Gives each group of a first-release campaign its date and its position.

It works on plain rows, so that a database and an exported file are upgraded alike. The log is wound back a
line at a time, and each line is given the clocks and the steps that it would have changed, so that what was
played can still be undone.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any

Row = dict[str, Any]
Owner = tuple[int, int | None]  # a route's id, and the id of one of its days, or None for its first hex
CAMPAIGN, GROUP, ENTRY = "campaigns.campaign", "roster.group", "roster.entry"
JOURNEY, LEG, DAY = "journeys.journey", "journeys.leg", "journeys.day"
MAP, ROUTE, STEP = "maps.map", "maps.route", "maps.step"
TABLES = (GROUP, ENTRY, JOURNEY, LEG, DAY, MAP, ROUTE, STEP)
REMOVED = {CAMPAIGN: ("day",), DAY: ("stage",), STEP: ("previous_id", "clock", "veer")}
MORNING, EVENING = 480, 1080  # in minutes


def _by(rows: Iterable[Row], link: str) -> defaultdict[int | None, list[Row]]:
    found = defaultdict(list)
    for row in rows:
        found[row.get(link)].append(row)
    return found


def _exact(number: object) -> Fraction:
    """Return a stored number. A file is not yet checked, and a huge exponent would take hours to read."""
    if re.search(r"[eE][-+]?[\d_]{4}", str(number)):
        raise ValueError(number)
    return Fraction(str(number))


def _hex_index(along: Fraction) -> int:
    return (int(along) + 1) // 2


class Stored:
    """What the first release stored, before any of it is changed."""

    def __init__(self, tables: Mapping[str, list[Row]], log: Sequence[list[Row]]) -> None:
        self.present = {label: {row["id"]: dict(row) for row in tables.get(label, [])} for label in TABLES}
        # Every row as it is now, or as it last was.
        self.known: dict[str, dict[int, Row]] = {label: {} for label in TABLES}
        for row in (row for line in log for row in line if row["model"] in TABLES):
            self.known[row["model"]][row["id"]] = {**(row["after"] or row["before"]), "id": row["id"]}
        for label in TABLES:
            self.known[label] = dict(sorted((self.known[label] | self.present[label]).items()))
        self.days = _by(self.known[DAY].values(), "journey_id")
        self.routes = _by(self.known[ROUTE].values(), "journey_id")
        self.steps = _by(self.known[STEP].values(), "day_id")
        # The log may hold a leg from before legs had keys, which no day can name.
        legs = [leg for leg in self.known[LEG].values() if "key" in leg]
        legs.sort(key=lambda leg: leg["position"])
        # A journey that has been deleted comes back with legs that have been deleted too.
        self.legs = _by(
            (
                leg
                for leg in legs
                if self.exists(LEG, leg["id"]) or not self.exists(JOURNEY, leg["journey_id"])
            ),
            "journey_id",
        )
        days = sorted(self.present[DAY].values(), key=lambda day: day["id"])
        self.last_day = {day["journey_id"]: day for day in days}
        self.last_journey = {self.group_of(day): day["journey_id"] for day in days}

    def exists(self, label: str, row_id: int | None) -> bool:
        return row_id in self.present[label]

    def group_of(self, row: Row) -> int | None:
        """Return the id of the group whose journey a day or a route belongs to."""
        return self.known[JOURNEY][row["journey_id"]].get("group_id")

    def is_followed_only(self, journey_id: int) -> bool:
        """Return whether the players see a journey's track on a map, although its plan is hidden."""
        is_followed = any(route.get("is_followed") for route in self.routes[journey_id])
        return is_followed and bool(self.known[JOURNEY][journey_id].get("hidden"))

    def is_played_in_sight(self, journey_id: int) -> bool:
        """Return whether all who can see a journey's group have seen its days pass."""
        journey = self.known[JOURNEY][journey_id]
        if self.known[GROUP].get(journey.get("group_id") or 0, {}).get("hidden"):
            return True
        routes = self.routes[journey_id]
        is_map_hidden = any(self.known[MAP][route["map_id"]].get("hidden") for route in routes)
        if journey.get("hidden"):
            return self.is_followed_only(journey_id) and not is_map_hidden
        return not (is_map_hidden and self.is_exploring(journey_id))

    def is_exploring(self, journey_id: int) -> bool:
        return any(not route.get("legs") for route in self.routes[journey_id])


class Moment:
    """The campaign just after some line of its log. It begins at the present, and is wound back."""

    def __init__(self, stored: Stored, today: int) -> None:
        self.stored, self.date = stored, today
        self.rows: dict[str, dict[int, Row]] = {label: {} for label in (GROUP, DAY, ROUTE, STEP)}
        self.days_on: dict[tuple[int | None, int], set[int]] = defaultdict(set)  # ids, by group and date
        self.first_days: dict[int, set[int]] = defaultdict(set)  # ids, by journey
        for label in self.rows:
            for row_id, row in stored.present[label].items():
                self._put(label, row_id, row)

    def _put(self, label: str, row_id: int, row: Row | None) -> None:
        old = self.rows[label].pop(row_id, None)
        if row:
            self.rows[label][row_id] = {**row, "id": row_id}
        if label == DAY and old:
            self.days_on[self.stored.group_of(old), old["date"]].discard(row_id)
            self.first_days[old["journey_id"]].discard(row_id)
        if label == DAY and row:
            self.days_on[self.stored.group_of(row), row["date"]].add(row_id)
            if row["number"] == 1:
                self.first_days[row["journey_id"]].add(row_id)

    def rewind(self, line: Sequence[Row]) -> None:
        for row in line:
            if row["model"] in self.rows:
                self._put(row["model"], row["id"], row["before"])
            elif row["model"] == CAMPAIGN and row["before"]:
                self.date = row["before"].get("day", self.date)

    def clock_of(self, group_id: int) -> Row:
        """Return a group's date and time: evening if it has travelled, unless it explores and has light left.

        What was played in secret takes no time, since the players would see it pass.
        """
        days = [self.rows[DAY][day_id] for day_id in sorted(self.days_on[group_id, self.date])]
        days = [day for day in days if self.stored.is_played_in_sight(day["journey_id"])]
        spent = Fraction(bool(days))
        if days and (steps := [step for step in self.stored.steps[days[-1]["id"]] if self._has(step)]):
            days_since_setting_out = max(_exact(step["clock"]) for step in steps)
            spent = min(max(days_since_setting_out - days[-1]["number"] + 1, Fraction(0)), spent)
        return {"day": self.date, "minute": str(MORNING + spent * (EVENING - MORNING))}

    def _has(self, step: Row) -> bool:
        return step["id"] in self.rows[STEP]


class Tracks:
    """The steps that the first release only worked out: a route's first hex, and each day's along it."""

    def __init__(self, stored: Stored, create_step: Callable[[Row], tuple[int, Row]]) -> None:
        self.stored, self.create_step = stored, create_step
        self.hexes = {route_id: route["hexes"].split() for route_id, route in stored.known[ROUTE].items()}
        self.created: dict[tuple[object, ...], tuple[int, Row]] = {}  # by their columns
        # A group's routes follow each other in the order in which they were last played. Each day is given
        # numbers enough for a whole route, since the log may hold it in several states.
        self.first_number: dict[Owner, int] = {}
        next_number: dict[int | None, int] = defaultdict(lambda: 1)
        moves = _by(stored.known[STEP].values(), "route_id")
        for route in sorted(stored.known[ROUTE].values(), key=self._last_played):
            group_id, route_id = stored.group_of(route), route["id"]
            self.first_number[route_id, None] = next_number[group_id]
            next_number[group_id] += 1 + max((move["number"] for move in moves[route_id]), default=0)
            for day in stored.days[route["journey_id"]] if route.get("legs") else ():
                self.first_number[route_id, day["id"]] = next_number[group_id]
                next_number[group_id] += len(self.hexes[route_id])
        self.present_days = defaultdict[int | None, list[int]](list)  # ids, by group
        for day in stored.present[DAY].values():
            self.present_days[stored.group_of(day)].append(day["id"])

    def _last_played(self, route: Row) -> int:
        return int(self.stored.last_day.get(route["journey_id"], {}).get("id", 0))

    def owners_in(self, line: Sequence[Row]) -> set[Owner]:
        """Return those whose steps a line of the log may have changed."""
        owners: set[Owner] = set()
        for row in line:
            if row["model"] == ROUTE:
                days = self.stored.days[self.stored.known[ROUTE][row["id"]]["journey_id"]]
                owners |= {(row["id"], None), *((row["id"], day["id"]) for day in days)}
            elif row["model"] == DAY:
                for route in self.stored.routes[self.stored.known[DAY][row["id"]]["journey_id"]]:
                    owners |= {(route["id"], None), (route["id"], row["id"])}
        return owners & self.first_number.keys()

    def steps_of(self, owner: Owner, moment: Moment) -> dict[int, Row]:
        """Return an owner's steps at some moment, by id. Each is stored when it is first wanted."""
        route_id, day_id = owner
        if route_id not in moment.rows[ROUTE]:
            return {}
        route = self.stored.known[ROUTE][route_id]
        where = {"group_id": self.stored.group_of(route), "map_id": route["map_id"], "route_id": route_id}
        found = {}
        steps = self._start(route, moment) if day_id is None else self._day(route, day_id, moment)
        for number, step in enumerate(steps, self.first_number[owner]):
            columns = step | where | {"number": number}
            if (key := tuple(columns.values())) not in self.created:
                self.created[key] = self.create_step(columns)
            step_id, found_step = self.created[key]
            found[step_id] = found_step
        return found

    def _start(self, route: Row, moment: Moment) -> Iterator[Row]:
        """Yield a route's first hex, once it is begun. Like any step, it is of its group's latest day."""
        first_days, place = moment.first_days[route["journey_id"]], self.hexes[route["id"]][0]
        if not route.get("legs"):
            yield {"day_id": None, "place": place, "believed": place, "along": "0"}
        elif first_days:
            first_day, days = min(first_days), self.present_days[self.stored.group_of(route)]
            eve = max((day_id for day_id in days if day_id < first_day), default=None)
            yield {"day_id": eve, "place": place, "believed": place, "along": "0"}

    def _day(self, route: Row, day_id: int, moment: Moment) -> Iterator[Row]:
        """Yield a day's steps, of which there is at least one. The true and believed go on side by side."""
        if (day := moment.rows[DAY].get(day_id)) is None:
            return
        hexes = self.hexes[route["id"]]
        start, thought_before = self._progress(route, moment.rows[DAY].get(day.get("previous_id") or 0))
        end, thought = self._progress(route, day)
        here, there = _hex_index(start), _hex_index(end)
        for count in range(1, max(there - here, thought - thought_before, 1) + 1):
            index = min(here + count, there)
            yield {
                "day_id": day_id,
                "place": hexes[index],
                "believed": hexes[min(thought_before + count, thought)],
                "along": str(end if index == there else 2 * index),
            }

    def _progress(self, route: Row, day: Row | None) -> tuple[Fraction, int]:
        """Return the half steps of a route behind a party after a day, and which hex it thinks it is in."""
        along = self._along(route, day["done"] if day else {})
        if not (day and day.get("is_secret")):
            return along, _hex_index(along)
        # However long they are lost, they cannot believe that they have arrived.
        thought = min(_hex_index(self._along(route, day["believed"])), len(self.hexes[route["id"]]) - 2)
        return along, max(_hex_index(along), thought)

    def _along(self, route: Row, done: Mapping[str, str]) -> Fraction:
        """Return the half steps of a route that so much progress covers."""
        lengths = {leg["key"]: leg["details"].get("miles") for leg in self.stored.legs[route["journey_id"]]}
        behind, reached = 0, Fraction(0)
        for key, halves in route["legs"]:
            if key in done and lengths.get(key):
                reached = behind + halves * min(_exact(done[key]) / _exact(lengths[key]), 1)
            behind += halves
        return reached


class Upgrade:
    """One campaign's upgrade.

    `tables` and `log` are changed in place. Each line of the log is a list of rows, and the oldest comes
    first. `create_step` stores a new step, and returns its id and its columns as the log holds them.
    """

    def __init__(
        self,
        today: int,
        tables: Mapping[str, list[Row]],
        log: Sequence[list[Row]],
        create_step: Callable[[Row], tuple[int, Row]],
    ) -> None:
        self.today, self.tables, self.log = today, tables, log
        self.stored = Stored(tables, log)
        self.tracks = Tracks(self.stored, create_step)
        self.now = Moment(self.stored, today)

    def run(self) -> set[int]:
        """Upgrade the rows. Return the ids of the new steps that only the log holds, to be deleted again."""
        states = [(label, row["id"], row) for label in TABLES for row in self.tables.get(label, [])]
        for row in (row for line in self.log for row in line):
            states += [(row["model"], row["id"], row[when]) for when in ("before", "after") if row[when]]
        steps = {owner: self.tracks.steps_of(owner, self.now) for owner in self.tracks.first_number}
        present_steps = {step_id for found in steps.values() for step_id in found}
        for group in self.tables.get(GROUP, []):
            group |= self.now.clock_of(group["id"])
        self._rewind_the_log(steps)

        upgrades = {JOURNEY: self._journey, DAY: self._day, STEP: self._step}
        for label, row_id, state in states:
            if label in upgrades:
                state |= upgrades[label](row_id, state)
            for name in REMOVED.get(label, ()):
                state.pop(name, None)
        return {step_id for step_id, _ in self.tracks.created.values()} - present_steps

    def _rewind_the_log(self, steps: dict[Owner, dict[int, Row]]) -> None:
        """Add to each line the clocks and the steps that it changed. `steps` begin as they are now."""
        moment = Moment(self.stored, self.today)
        for line in reversed(self.log):
            if not any(row["model"] in (CAMPAIGN, *moment.rows) for row in line):
                continue
            owners = sorted(self.tracks.owners_in(line), key=self.tracks.first_number.__getitem__)
            clocks = {group_id: moment.clock_of(group_id) for group_id in moment.rows[GROUP]}
            moment.rewind(line)
            self._log_clocks(line, clocks, moment)
            for owner in owners:
                after, before = steps[owner], self.tracks.steps_of(owner, moment)
                line += [
                    {"model": STEP, "id": step_id, "before": before.get(step_id), "after": after.get(step_id)}
                    for step_id in sorted(before.keys() ^ after.keys())
                ]
                steps[owner] = before

    @staticmethod
    def _log_clocks(line: list[Row], clocks_after: Mapping[int, Row], before: Moment) -> None:
        logged = {row["id"]: row for row in line if row["model"] == GROUP}
        for group_id, group in before.rows[GROUP].items():
            if group_id not in logged and before.clock_of(group_id) != clocks_after[group_id]:
                columns = {name: value for name, value in group.items() if name != "id"}
                logged[group_id] = {"model": GROUP, "id": group_id, "before": columns, "after": columns}
                line.append(logged[group_id])
        for group_id, row in logged.items():
            clock = before.clock_of(group_id)
            row["before"] = row["before"] and row["before"] | clock
            row["after"] = row["after"] and row["after"] | clocks_after.get(group_id, clock)

    def _journey(self, journey_id: int, journey: Row) -> Row:
        """Make current the journey that each group played last, and turn a deadline into a date.

        A deadline was a day of the journey. It is left as many days of travel off as it was.
        """
        stored, group_id, deadline = self.stored, journey.get("group_id"), journey.get("deadline")
        is_last = group_id is not None and stored.last_journey.get(group_id) == journey_id
        if deadline is not None:
            has_played_today = group_id is not None and self.now.days_on[group_id, self.today]
            days_left = deadline - stored.last_day.get(journey_id, {}).get("number", 0)
            deadline = max((self.today if has_played_today else self.today - 1) + days_left, 1)
        return {"is_current": is_last and bool(stored.legs[journey_id]), "deadline": deadline}

    def _day(self, day_id: int, day: Row) -> Row:
        journey_id, moves = day["journey_id"], self.stored.steps[day_id]
        if self.stored.is_exploring(journey_id):
            # The one system whose stages matter here counted each day on foot, and rolled in the air.
            kind = "land" if day.get("marched") else "air" if day.get("dice") else ""
            stage: Row = {"leg_kind": kind, "vessel_id": None, "hired_vessel": ""}
        else:
            stage = self._stage(day)
        return stage | {
            "group_id": self.stored.group_of(day),
            # The days of a hidden plan whose track is followed are now shown, but these never were.
            "hidden": self.stored.is_followed_only(journey_id),
            "veer": moves[0].get("veer", 0) if moves and "lost" in day.get("mishaps", ()) else 0,
        }

    def _stage(self, day: Row) -> Row:
        """Return a day's stage by ids. It was a kind of leg and a vessel's name, or empty on arriving."""
        kind, _, vessel_name = day.get("stage", "").partition(" ")
        legs = [leg for leg in self.stored.legs[day["journey_id"]] if leg["kind"] == kind or not kind]

        def is_named(leg: Row) -> bool:
            vessel = self.stored.known[ENTRY].get(leg.get("vessel_id") or 0, {})
            return bool(vessel.get("name", leg.get("hired_vessel", "")) == vessel_name)

        def is_ahead(leg: Row) -> bool:
            length = leg["details"].get("miles") or leg["details"].get("days") or 0
            return _exact(day["done"].get(leg["key"], 0)) < _exact(length)

        if kind:  # if no vessel has that name, it has been renamed
            legs = [*filter(is_named, legs)] or legs
            leg = next(filter(is_ahead, legs), legs[-1] if legs else {})
        else:
            leg = next((leg for leg in reversed(legs) if leg["key"] in day["done"]), {})
        return {
            "leg_kind": kind or leg.get("kind", ""),
            "vessel_id": leg["vessel_id"] if self.stored.exists(ENTRY, leg.get("vessel_id")) else None,
            "hired_vessel": leg.get("hired_vessel", ""),
        }

    def _step(self, step_id: int, step: Row) -> Row:
        route = self.stored.known[ROUTE][step["route_id"]]
        number = self.tracks.first_number[route["id"], None] + step["number"]
        return {"group_id": self.stored.group_of(route), "map_id": route["map_id"], "number": number}
