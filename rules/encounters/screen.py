"""The panel of a GM's screen on meeting something."""

from rules.calculators.calculator import Step, added, ruling
from rules.calculators.results import Table
from rules.calculators.screen import ScreenPanel
from rules.encounters.meetings import MeetingRules
from rules.encounters.openings import DISTANCES, SURPRISE, SURPRISE_DIE
from rules.text.words import listed, span

CREATURES_NOTE = (
    "The speeds of these creatures are our suggestions. "
    "The GM can change them, or add creatures, under Encounters, in Creatures and tables."
)


def _opening_steps(rules: MeetingRules) -> list[Step]:
    ruleset = rules.ruleset
    if not rules.rolled:
        gap = rules.rounds.unit.text(rules.usual_gap)
        marking = " The GM says who is surprised, before the first turn." if rules.surprised else ""
        step = ruling(f"An encounter starts with the party and its foes {gap} apart.{marking}")
        return [rules.gap_table.mark(step, ruleset)]
    in_six, dice = ruleset[SURPRISE], ruleset[DISTANCES]
    surprise = added(
        f"Roll a d{SURPRISE_DIE} for each side. That side is surprised on {span(1, in_six)}."
        if in_six
        else "Nobody is surprised."
    )
    outdoors, underground = rules.distance_unit(False).many, rules.distance_unit(True).many
    distance = added(
        f"The sides start {dice['outdoors'].text} {outdoors} apart outdoors, "
        f"and {dice['underground'].text} {underground} underground. "
        f"If either side is surprised, they start {dice['after_surprise'].text} {outdoors} apart outdoors, "
        f"and {dice['after_surprise'].text} {underground} underground."
    )
    in_the_book = [
        f"{row.text} {label.lower()}"
        for key, (label, row) in DISTANCES.book.labelled.items()
        if row != dice[key]
    ]
    return [SURPRISE.mark(surprise, ruleset), DISTANCES.mark(distance, ruleset, book=listed(in_the_book))]


def meetings_panel(rules: MeetingRules) -> ScreenPanel:
    rows = sorted([creature.name, rules.speed_text(creature.speed)] for creature in rules.creatures)
    return ScreenPanel(
        "Meeting something",
        [*_opening_steps(rules), ruling(CREATURES_NOTE)],
        [Table(("Creature", rules.speed.label), rows)],
        editable=[SURPRISE, DISTANCES] if rules.rolled else [rules.gap_table],
    )
