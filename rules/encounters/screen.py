"""The panel of a GM's screen on meeting something."""

from rules.calculators.calculator import Step, added, ruling
from rules.calculators.results import Table
from rules.calculators.screen import ScreenPanel
from rules.encounters.meetings import SURPRISE_DIE, MeetingRules
from rules.text.words import span


def _opening_steps(rules: MeetingRules) -> list[Step]:
    if not (rolled := rules.rolled):
        marking = " The GM marks who is surprised." if rules.surprised else ""
        return [
            ruling(f"Sides that meet start {rules.rounds.unit.text(rules.rounds.usual_gap)} apart.{marking}")
        ]
    outdoors, underground = rules.distance_unit(False).many, rules.distance_unit(True).many
    return [
        added(f"Each side is surprised on {span(1, rolled.surprised_in_six)} of a d{SURPRISE_DIE}."),
        added(
            f"The sides start {rolled.outdoors.text} {outdoors} apart outdoors, "
            f"and {rolled.underground.text} {underground} underground. "
            f"If either is surprised, it is {rolled.after_surprise.text}."
        ),
    ]


def meetings_panel(rules: MeetingRules) -> ScreenPanel:
    rows = sorted([creature.name, rules.speed_text(creature.speed)] for creature in rules.creatures)
    return ScreenPanel(
        "Meeting something",
        [*_opening_steps(rules), ruling("These creatures’ speeds are a start. A campaign can set its own.")],
        [Table(("Creature", rules.speed.label), rows)],
    )
