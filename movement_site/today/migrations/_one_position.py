"""Gives each group of a first-release campaign its date and its position.

It works on plain rows, so that a database and an exported file are upgraded alike. A row is given the same new
columns wherever the log has it, so that whatever could be undone still can be.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any

Row = dict[str, Any]
CAMPAIGN, GROUP, ENTRY = "campaigns.campaign", "roster.group", "roster.entry"
JOURNEY, LEG, DAY = "journeys.journey", "journeys.leg", "journeys.day"
ROUTE, STEP = "maps.route", "maps.step"
TABLES = (GROUP, ENTRY, JOURNEY, LEG, DAY, ROUTE, STEP)
REMOVED = {CAMPAIGN: ("day",), DAY: ("stage",), STEP: ("previous_id", "clock", "veer")}
MORNING, EVENING = 480, 1080  # in minutes


class Upgrade:
    """One campaign's upgrade.

    `tables` and `log` are changed in place. Each line of the log is a list of rows, and the oldest comes first.
    `create_step` stores a new step, and returns its id and its columns as the log holds them.
    """

    def __init__(
        self,
        today: int,
        tables: Mapping[str, list[Row]],
        log: Sequence[list[Row]],
        create_step: Callable[[Row], tuple[int, Row]],
    ) -> None:
        self.today, self.tables, self.log, self.create_step = today, tables, log, create_step
        # Every row as it is now, or as it last was.
        self.known: dict[str, dict[int, Row]] = {label: {} for label in TABLES}
        for row in (row for line in log for row in line if row["model"] in TABLES):
            self.known[row["model"]][row["id"]] = {**(row["after"] or row["before"]), "id": row["id"]}
        for label in TABLES:
            self.known[label] |= {row["id"]: dict(row) for row in tables.get(label, [])}
        self.days, self.legs = self._by(DAY, "journey_id"), self._by(LEG, "journey_id")
        self.steps = self._by(STEP, "route_id")
        self.last_day = {
            journey: max(days, key=lambda day: day["number"]) for journey, days in self.days.items()
        }
        played = sorted(self.last_day, key=lambda journey: self.last_day[journey]["id"])
        self.last_journey = {self._group_of(journey): journey for journey in played}
        self.route_of = {route["journey_id"]: route for route in tables.get(ROUTE, [])}
        self.first_step: dict[int, int] = defaultdict(int)  # by route: its number among its group's steps

    def _by(self, label: str, link: str) -> dict[int, list[Row]]:
        found = defaultdict(list)
        for row in self.tables.get(label, []):
            found[row[link]].append(dict(row))
        return dict(found)

    def _group_of(self, journey_id: int) -> int | None:
        return self.known[JOURNEY].get(journey_id, {}).get("group_id")

    def run(self) -> None:
        new_steps = self._lay_steps()
        self._date_the_groups()
        upgrades = {JOURNEY: self._journey, DAY: self._day, STEP: self._step}
        states = [(label, row["id"], row) for label in upgrades for row in self.tables.get(label, [])]
        for row in (row for line in self.log for row in line):
            states += [(row["model"], row["id"], row[when]) for when in ("before", "after") if row[when]]
        for label, row_id, state in states:
            if label in upgrades:
                state |= upgrades[label](row_id, state)
            for name in REMOVED.get(label, ()):
                state.pop(name, None)
        for line in self.log:
            line += [*self._steps_coming_or_going(line, new_steps)]

    # Dates

    def _minute(self, group_id: int, date: int) -> str:
        """Return a group's time on a date: evening if it travelled, but for an explorer with daylight left."""
        journey = self.last_journey.get(group_id)
        if journey is None or self.last_day[journey]["date"] != date:
            return str(MORNING)
        steps = self.steps.get(self.route_of.get(journey, {}).get("id", 0), [])
        clock = Fraction(max(steps, key=lambda step: step["number"])["clock"]) if steps else None
        spent = Fraction(1) if clock is None else min(max(clock - self.last_day[journey]["number"] + 1, 0), 1)
        return str(MORNING + spent * (EVENING - MORNING))

    def _date_the_groups(self) -> None:
        """Give every group the campaign's day. An event that moved that day now moves every group's."""

        def dated(group_id: int, group: Row, date: int) -> Row:
            return group | {"day": date, "minute": self._minute(group_id, date)}

        groups = {group["id"]: dict(group) for group in self.tables.get(GROUP, [])}
        for group in self.tables.get(GROUP, []):
            group |= dated(group["id"], group, self.today)
        date = self.today
        for line in reversed(self.log):
            moved = next((row for row in line if row["model"] == CAMPAIGN and row["before"]), None)
            dates = {"after": date, "before": moved["before"].get("day", date) if moved else date}
            logged = {row["id"]: row for row in line if row["model"] == GROUP}
            for group_id in groups.keys() - logged.keys() if dates["before"] != date else ():
                columns = {name: value for name, value in groups[group_id].items() if name != "id"}
                logged[group_id] = {"model": GROUP, "id": group_id, "before": columns, "after": columns}
                line.append(logged[group_id])
            for group_id, row in logged.items():
                groups.pop(group_id, None)
                groups |= {group_id: row["before"]} if row["before"] else {}
                row |= {when: row[when] and dated(group_id, row[when], dates[when]) for when in dates}
            date = dates["before"]

    def _journey(self, journey_id: int, journey: Row) -> Row:
        """Make current the journey that each group played last, and turn a deadline into a date."""
        group, last = self._group_of(journey_id), self.last_day.get(journey_id)
        is_current = bool(group and self.last_journey.get(group) == journey_id and journey_id in self.legs)
        if last:
            day_zero = last["date"] - last["number"]
        else:
            day_zero = self.today - 1 if self._minute(group or 0, self.today) == str(MORNING) else self.today
        deadline = journey.get("deadline")
        return {
            "is_current": is_current,
            "deadline": None if deadline is None else max(day_zero + deadline, 1),
        }

    # Days

    def _day(self, day_id: int, day: Row) -> Row:
        journey = self.known[JOURNEY].get(day["journey_id"], {})
        kind, _, vessel_name = self.known[DAY][day_id].get("stage", "").partition(" ")
        legs = [leg for leg in self.legs.get(day["journey_id"], []) if leg["kind"] == kind]

        def name_of(leg: Row) -> str:
            return str(
                self.known[ENTRY].get(leg.get("vessel_id") or 0, {}).get("name")
                or leg.get("hired_vessel", "")
            )

        # If the vessel has been renamed since, it is that of the last such leg that was begun.
        begun = [leg for leg in legs if leg["key"] in day["done"]]
        leg = next((leg for leg in legs if name_of(leg) == vessel_name), (begun[-1:] or legs[:1] or [{}])[0])
        # The days of a hidden plan whose track is followed are now shown, but these never were.
        was_unseen = journey.get("hidden") and self.route_of.get(day["journey_id"], {}).get("is_followed")
        return {
            "group_id": journey.get("group_id"),
            "hidden": bool(was_unseen),
            "leg_kind": kind or ("land" if day.get("marched") else ""),
            "vessel_id": leg.get("vessel_id"),
            "hired_vessel": leg.get("hired_vessel", ""),
        }

    # Steps

    def _step(self, step_id: int, step: Row) -> Row:
        route = self.known[ROUTE][step["route_id"]]
        number = self.first_step[route["id"]] + step["number"]
        return {"group_id": self._group_of(route["journey_id"]), "map_id": route["map_id"], "number": number}

    def _lay_steps(self) -> dict[tuple[str, int], list[tuple[int, Row]]]:
        """Store the steps that were only derived until now, and return them by the row that they go with."""
        laid, next_number = defaultdict(list), defaultdict[int | None, int](lambda: 1)
        routes = self.tables.get(ROUTE, [])
        for route in sorted(
            routes, key=lambda route: self.last_day.get(route["journey_id"], {}).get("id", 0)
        ):
            group = self._group_of(route["journey_id"])
            number = self.first_step[route["id"]] = next_number[group]
            for step in self._steps_of(route):
                owner = (DAY, step["day_id"]) if step["day_id"] else (ROUTE, route["id"])
                where = {
                    "group_id": group,
                    "map_id": route["map_id"],
                    "route_id": route["id"],
                    "number": number,
                }
                laid[owner].append(self.create_step(step | where))
                number += 1
            next_number[group] = number + max(
                (step["number"] for step in self.steps.get(route["id"], [])), default=0
            )
        return laid

    def _steps_of(self, route: Row) -> Iterator[Row]:
        """Yield a route's first hex, once it is begun, and then every hex of every day along it."""
        hexes, days = route["hexes"].split(), self.days.get(route["journey_id"], [])
        if days or not route["legs"]:
            yield {"day_id": None, "place": hexes[0], "believed": hexes[0], "along": "0"}
        along, here, thought = Fraction(0), 0, 0
        for day in sorted(days, key=lambda day: day["number"]) if route["legs"] else ():
            along = max(along, self._along(route, day["done"]))
            there = believed = (int(along) + 1) // 2
            if day.get("is_secret"):
                believed = max(
                    there, min((int(self._along(route, day["believed"])) + 1) // 2, len(hexes) - 2)
                )
            for count in range(1, max(there - here, believed - thought, 1) + 1):
                index = min(here + count, there)
                yield {
                    "day_id": day["id"],
                    "place": hexes[index],
                    "believed": hexes[min(thought + count, believed)],
                    "along": str(along if index == there else 2 * index),
                }
            here, thought = there, believed

    def _along(self, route: Row, done: Mapping[str, str]) -> Fraction:
        """Return the half steps of a route that so much progress covers."""
        lengths = {leg["key"]: leg["details"].get("miles") for leg in self.legs.get(route["journey_id"], [])}
        behind, reached = 0, Fraction(0)
        for key, halves in route["legs"]:
            if key in done and lengths.get(key):
                reached = behind + halves * min(Fraction(done[key]) / Fraction(str(lengths[key])), 1)
            behind += halves
        return reached

    def _steps_coming_or_going(
        self, line: list[Row], new_steps: Mapping[tuple[str, int], Sequence[tuple[int, Row]]]
    ) -> Iterator[Row]:
        """Yield a row of the log for each new step whose day or route an event made or deleted."""
        for row in line:
            for step_id, step in new_steps.get((row["model"], row["id"]), ()):
                if not (row["before"] and row["after"]):
                    states = {when: row[when] and dict(step) for when in ("before", "after")}
                    yield {"model": STEP, "id": step_id, **states}
