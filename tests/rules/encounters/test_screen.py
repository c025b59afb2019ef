"""The GM screen's panel on meeting something."""

from rules.encounters.screen import meetings_panel
from tests.rules.helpers import becmi


def test_each_distance_has_its_unit():
    assert [step.text for step in meetings_panel(becmi.system.meetings).rules[:2]] == [
        "Roll a d6 for each side. That side is surprised on 1–2.",
        "The sides start 4d6 × 10 yards apart outdoors, and 2d6 × 10 ft underground. "
        "If either side is surprised, they start 1d4 × 10 yards apart outdoors, and 1d4 × 10 ft underground.",
    ]
